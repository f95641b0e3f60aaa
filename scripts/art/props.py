"""Gathers the props and packs them, and their snow, into matching sheets."""

from PIL import Image

import trees
from canvas import Box, Canvas
from furniture import all_furniture
from houses import all_houses
from palette import FIR, PINE, SPRUCE

SHEET_WIDTH = 512
Entry = dict[str, list[int] | list[list[int]]]


def all_props() -> dict[str, Canvas]:
    """Every prop by name."""
    return (
        all_houses()
        | all_furniture()
        | {
            "festive_tree": trees.festive_tree(),
            "fir_large": trees.fir(80, 29, 6, FIR, 1),
            "fir_medium": trees.fir(60, 23, 5, FIR, 2),
            "fir_small": trees.fir(40, 16, 4, FIR, 3),
            "spruce_large": trees.fir(86, 27, 7, SPRUCE, 4),
            "spruce_medium": trees.fir(64, 21, 5, SPRUCE, 6),
            "pine_large": trees.fir(92, 32, 6, PINE, 7),
            "pine_medium": trees.fir(72, 27, 5, PINE, 9),
            "bare_tree": trees.bare_tree(21, 3),
            "bare_tree_small": trees.bare_tree(16, 8),
            "bush": trees.bush(SPRUCE, berries=False),
            "holly": trees.bush(FIR, berries=True),
            "rock": trees.rock(8, 5),
            "room_tree": trees.room_tree(),
        }
    )


def frame(name: str, prop: Canvas) -> Box:
    """The part of a prop's canvas that goes on the sheet."""
    return prop.solid if name == "room_tree" else prop.bounds()


def pack(props: dict[str, Canvas]) -> tuple[Image.Image, Image.Image, dict[str, Entry]]:
    """Shelve the props a pixel apart: the picture, its snow, and each prop's entry."""
    frames = {name: frame(name, prop) for name, prop in props.items()}
    spots = {}
    x = y = shelf = 0
    for name in sorted(props, key=lambda n: -frames[n][3]):
        w, h = frames[name][2:]
        if x + w > SHEET_WIDTH:
            x, y, shelf = 0, y + shelf + 1, 0
        spots[name] = x, y
        x, shelf = x + w + 1, max(shelf, h)
    picture, snow = (Image.new("RGBA", (SHEET_WIDTH, y + shelf)) for _ in range(2))
    entries: dict[str, Entry] = {}
    for name, prop in props.items():
        left, top, w, h = frames[name]
        picture.paste(prop.image(frames[name]), spots[name])
        snow.paste(prop.snow_image(frames[name]), spots[name])
        sx, sy, sw, sh = prop.solid
        entry: Entry = {"rect": [*spots[name], w, h], "solid": [sx - left, sy - top, sw, sh]}
        if prop.chimneys:
            entry["chimneys"] = [[px - left, py - top] for px, py in prop.chimneys]
        if prop.lights:
            entry["lights"] = [[px - left, py - top, r] for px, py, r in prop.lights]
        entries[name] = entry
    return picture, snow, entries
