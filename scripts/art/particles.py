"""The pictures that are built in for effects: a dot, a glow, a puff and a tumbling leaf."""

import math
from collections.abc import Callable

from PIL import Image

from canvas import noise

# The brightness and opacity at a point, each from 0 to 1. The picture reaches from -1 to 1.
Shader = Callable[[float, float], tuple[float, float]]

LEVELS = (4, 8, 16, 32, 64)
LEAF_FRAMES = 8


def paint(shader: Shader, side: int) -> Image.Image:
    """A grey picture, with enough samples in each pixel for smooth edges."""
    samples = max(4, 64 // side)
    fine = side * samples
    image = Image.new("RGBA", (fine, fine))
    for y in range(fine):
        for x in range(fine):
            light, alpha = shader((2 * x + 1) / fine - 1, (2 * y + 1) / fine - 1)
            grey = round(255 * light)
            image.putpixel((x, y), (grey, grey, grey, round(255 * alpha)))
    return image.reduce(samples)


def dot(x: float, y: float) -> tuple[float, float]:
    """A disc."""
    return 1, float(math.hypot(x, y) < 1)


def glow(x: float, y: float) -> tuple[float, float]:
    """Fades smoothly to nothing at its rim."""
    return 1, max(0, 1 - x * x - y * y) ** 2.6


def puff(x: float, y: float) -> tuple[float, float]:
    """A lumpy cloud with a soft edge."""
    lumps = sum(noise(f * (x + 3), f * (y + 3), seed=f) / f for f in (2, 4, 8)) / 0.875
    depth = min(1, max(0, 1.5 * (1 - math.hypot(x, y)) * (0.25 + 1.3 * lumps) - 0.08))
    return 0.72 + 0.28 * lumps, depth * depth * (3 - 2 * depth)


def leaf(frame: int) -> Shader:
    """A pointed leaf with a rib, turned about that rib."""
    turned = math.cos(2 * math.pi * (frame + 0.5) / LEAF_FRAMES)

    def shader(x: float, y: float) -> tuple[float, float]:
        across = (y + 0.18 * x * x - 0.08) / turned
        along = (x + 0.62) / 1.5
        width = 0.6 * math.sin(math.pi * along**0.75) if 0 < along < 1 else 0
        on_rib = abs(across * turned) < 0.06 and -0.9 < x < 0.7
        light = 0.6 if on_rib else (1 if across < 0 else 0.82) * (1 if turned > 0 else 0.8)
        return light, float(on_rib or abs(across) < width)

    return shader


def sheet() -> Image.Image:
    """Each copy of the first three lies as far from the start of its row as it is wide."""
    image = Image.new("RGBA", (256, 128))
    for shader, (x, y) in ((dot, (0, 0)), (glow, (128, 0)), (puff, (0, 64))):
        for side in LEVELS:
            image.paste(paint(shader, side), (x + side, y))
    for frame in range(LEAF_FRAMES):
        image.paste(paint(leaf(frame), 16), (128 + 16 * frame, 64))
    return image
