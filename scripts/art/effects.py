"""The pool of lamplight and the chimney smoke."""

import math

from PIL import Image

from canvas import Canvas, box, oval
from palette import SNOW, WHITE, fade

# For each frame, the puff's lobes as (x, y, radius).
PUFFS = (
    ((8, 9, 2.8), (9.5, 7.5, 2)),
    ((6, 9, 3.2), (10, 9, 3), (8, 6.5, 3.4)),
    ((4.5, 9, 3.4), (11.5, 9.5, 3.4), (7, 5, 3.8), (11, 5.5, 2.8), (8, 10, 3.4)),
    ((3, 10, 2.4), (12.5, 10.5, 2.6), (5.5, 4, 3), (12, 3.5, 2), (8, 13.5, 1.4)),
)


def glow() -> Image.Image:
    """White, with alpha falling smoothly to zero at the rim."""
    c = Canvas()
    for x, y in box(0, 0, 64, 64):
        r = min(1, math.hypot(x - 31.5, y - 31.5) / 31.5)
        c.put(x, y, fade(WHITE, round(255 * (1 - r * r) ** 2.6)))
    return c.image()


def smoke() -> Image.Image:
    """Four frames of a puff that swells and breaks up."""
    c = Canvas()
    for i, (lobes, alpha) in enumerate(zip(PUFFS, (235, 215, 180, 125))):
        for x, y, r in lobes:
            c.fill(oval(16 * i + x, y, r, r), fade(SNOW[1], alpha * 3 // 4))
        for x, y, r in lobes:
            c.fill(oval(16 * i + x - 0.4, y - 0.5, r - 0.5, r - 0.5), fade(SNOW[3], alpha))
    return c.image((0, 0, 64, 16))
