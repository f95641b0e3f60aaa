"""Redraw everything under assets/: python3 scripts/art/build.py"""

from pathlib import Path

import digger
import drifts
import effects
import font
import ground
import particles
import platformer
import props
import scroller
import village
import villagers
from canvas import save

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def main() -> None:
    """Write every picture and the village's plan."""
    drawn = props.all_props()
    picture, snow, entries = props.pack(drawn)
    images = {
        "font": font.sheet(),
        "villagers": villagers.sheet(),
        "ground": ground.sheet(),
        "props": picture,
        "props_snow": snow,
        "glow": effects.glow(),
        "smoke": effects.smoke(),
        "particles": particles.sheet(),
    }
    for scene in (drifts, platformer, scroller, digger):
        images |= {f"{scene.__name__}/{name}": image for name, image in scene.all_images().items()}
    for name, image in images.items():
        save(image, ASSETS / f"{name}.png")
    (ASSETS / "village.json").write_text(village.document(drawn, entries), encoding="utf-8")


if __name__ == "__main__":
    main()
