"""The digger's tunnels, earth, fruit and night sky."""

import math
import random

from PIL import Image

import digger_actors
from canvas import Canvas, box, chance, line, noise, oval
from palette import (
    AZURE,
    CREAM,
    GLOW,
    GREEN,
    INK,
    PINK,
    SCARLET,
    SNOW,
    STRAW,
    VIOLET,
    WHITE,
    WOOD,
    Ramp,
    ramp,
    tone,
)
from shapes import blend, capsule, dither, grid_sheet, key, overlay, sparkle

CELL = 24
TUNNEL = ramp("0e0a1a 171226 1e172e 2e2238")
STRATA = (
    ramp("6b4238 85563f 926146 a06e4e bd8c62"),
    ramp("5c3036 78423d 844a42 925548 b06f58"),
    ramp("452b44 5c3a52 67425a 734c63 926a7c"),
    ramp("2d2b4d 3e3c62 46456c 505078 6f7199"),
)
# What lies buried in the last variant of each stratum.
FINDS = (
    "44....... .044..... ..0044.4. ...4004.. ..40..04. ..0....04",
    "4.....4 4444444 4000004 0.....0",
    "..444.. .40004. 40.4404 40400.4 4044440 .40000. ..444..",
    "..4.. .443. .4330 .4330 4.330 ..00.",
)
NIGHT = blend(ramp("0a0b22 10153a 1b2250"), 3)


def _dug(mask: int, x: int, y: int) -> bool:
    """Whether a pixel, in the cell or just beyond it, is tunnel."""

    def rim(along: int, side: int) -> float:
        along %= CELL
        return 2 + min(1, along / 2, (CELL - 1 - along) / 2) * (2.4 * noise(along / 3, side, 3) - 1.2)

    up, right, down, left = y + 0.5 - rim(x, 0), 23.5 - x - rim(y, 1), 23.5 - y - rim(x, 2), x + 0.5 - rim(y, 3)
    gaps = (up, right, down, left)
    for side in range(4):
        after = (side + 1) % 4
        a, b, open_a, open_b = gaps[side], gaps[after], mask >> side & 1, mask >> after & 1
        if (a < 0 and not open_a) or (open_a and open_b and max(a, b) < 0):
            return False
        if not open_a and not open_b and math.hypot(max(0, 5 - a), max(0, 5 - b)) > 5:
            return False
    return True


def tunnel(mask: int) -> Canvas:
    """A burrow open on the sides in `mask`: up 1, right 2, down 4, left 8."""
    c = Canvas()
    for x, y in box(0, 0, CELL, CELL):
        if not _dug(mask, x, y):
            continue
        roof = not (_dug(mask, x, y - 1) and _dug(mask, x, y - 2))
        wall = not (_dug(mask, x - 1, y) and _dug(mask, x + 1, y) and _dug(mask, x, y + 1))
        c.put(x, y, TUNNEL[0 if roof else 3 if wall else 2 if chance(x // 2, y, mask) > 0.95 else 1])
    return c


def earth(stratum: int, variant: int) -> Canvas:
    """Soil whose grain is shared by all variants, with pebbles clear of the edges."""
    c, hues, rng = Canvas(), STRATA[stratum], random.Random(stratum * 7 + variant)
    for x, y in box(0, 0, CELL, CELL):
        inner = min(1, min(x, y, 23 - x, 23 - y) / 3)
        shared = noise(x / 4 + 0.5, y / 2 + 0.5, 4, 6)
        grain = shared * (1 - inner) + noise(x / 4, y / 2.2, 9 + stratum * 4 + variant) * inner
        c.put(x, y, hues[1 if grain < 0.27 else 3 if grain > 0.72 else 2])
    marks = key("01234", hues)
    spots = rng.sample([(2, 2), (13, 3), (3, 13), (14, 14)], 3)
    for i, (x, y) in enumerate(spots):
        if variant == 3 and i == 0:
            c.stamp(x, y, FINDS[stratum], marks)
        else:
            pebble = rng.choice((".44. 4331 .00.", "43 00", "4 0", "11", "4 0", "3.. ..1"))
            c.stamp(x + rng.randrange(5), y + rng.randrange(5), pebble, marks)
    return c


def _ball(c: Canvas, cx: float, cy: float, r: float, hues: Ramp) -> None:
    """A glossy sphere in front of what is painted."""
    ball = Canvas()
    for x, y in oval(cx, cy, r, r):
        d = math.hypot(x + 0.5 - cx + r * 0.35, y + 0.5 - cy + r * 0.4) / r
        ball.put(x, y, hues[5 if d < 0.25 else 4 if d < 0.6 else 3 if d < 1.1 else 2])
    overlay(c, ball, 0.6)


def berries(frame: int) -> Canvas:
    """Three blueberries, glinting in turn."""
    c = Canvas()
    c.stamp(
        6,
        3,
        ".444......... 44433...444.. .3332.t44333. ...22tt3322.. ......t......",
        key("234t", (*GREEN[2:5], WOOD[5])),
    )
    for x, y in ((7.5, 11.5), (16.5, 11.5), (12.5, 17.5)):
        _ball(c, x, y, 4.6, AZURE)
        c.stamp(int(x), int(y), ".k. kKk .k.", key("Kk", AZURE))
    c.outline(0.8)
    x, y, reach = ((6, 9, 0), (6, 9, 2), (15, 9, 3), (10, 15, 1))[frame]
    sparkle(c, x, y, reach, WHITE, AZURE[5])
    return c


def apple() -> Canvas:
    """A green apple that fills its cell."""
    c, hues = Canvas(), ramp("2c5238 487a38 6fa43c 9dc94a cbe573 f6fbd0")
    for x, y in oval(8.5, 12.5, 7.5, 8) + oval(15.5, 12.5, 7.5, 8) + oval(8.5, 16, 6, 7) + oval(15.5, 16, 6, 7):
        d = math.hypot(x - 7, (y - 9.5) * 0.85)
        c.put(x, y, tone(hues, 4.9 - d * 0.25 + dither(x, y) * 0.3))
    c.stamp(9, 6, "1....1 .1001.", key("01", hues))
    c.stamp(4, 8, ".WW WW. W.. W..", {"W": hues[5]})
    c.stamp(10, 1, "tt...444. .tt.44332 .tt43322. .tt...... .t.......", key("234t", (*GREEN[1:4], WOOD[3])))
    c.outline(0.8)
    return c


def nest() -> Canvas:
    """A glowing den of woven thorns, with eyes in it."""
    c, rng = Canvas(), random.Random(2)
    c.fill(oval(12, 13, 10, 10) + oval(12, 20, 11, 3), WOOD[2])
    for i in range(46):
        angle, radius = i * 2.4, rng.uniform(7.2, 9.6)
        ends = [(11.5 + math.cos(angle + t) * radius, 12.5 + math.sin(angle + t) * (radius + t)) for t in (-0.35, 0.35)]
        c.fill(line(*ends[0], *ends[1]), STRAW[rng.randint(2, 4) + (ends[0][1] < 11)])
    for x, y in capsule((12, 13), (12, 15), 6.2, 6.2):
        c.put(x, y, INK if y < 14 else tone(VIOLET, (y - 15) / 1.8 + dither(x, y)))
    for x, y in ((2, 4), (10, 1), (19, 3)):
        c.stamp(x, y, "4.. .43 .33" if x < 9 else ".4. .4. 433" if x < 15 else "..4 43. 33.", key("34", STRAW[3:5]))
    for i in range(14):
        x, y = 1 + i * 5 % 17, 19 + i % 3
        c.fill(line(x, y + i % 2, x + 5, y + 1 - i % 2), STRAW[(4, 2, 3, 5)[i % 4]])
    c.stamp(8, 11, "y......y Yy....yY YYy..yYY", key("yY", GLOW[3:]))
    c.outline(0.8)
    return c


def heart() -> Canvas:
    """One life."""
    c = Canvas()
    grid = ".443..333. 4554333333 4543333332 4433333332 3333333322 .33333322. ..333322.. ...3322... ....22...."
    c.stamp(7, 7, grid, key("2345", (*SCARLET[2:5], PINK[5])))
    c.outline(0.7)
    return c


def surface() -> Image.Image:
    """Night over a line of firs and snow; 456x24."""
    c, rng = Canvas(), random.Random(5)
    for x, y in box(0, 0, 456, 24):
        c.put(x, y, tone(NIGHT, y / 3.2 + dither(x, y) * 0.6))
    for _ in range(22):
        c.put(rng.randrange(150, 350), rng.randrange(1, 12), rng.choice((SNOW[0], SNOW[0], SNOW[2])))
    c.fill(set(oval(300, 7, 4, 4)) - set(oval(298, 6, 3.6, 3.6)), CREAM[4])
    for x in range(2, 456, 5):
        h = rng.randint(3, 6) + (150 < x < 350) * rng.randint(0, 6)
        for j in range(h if noise(x / 20, 0) > 0.3 else 0):
            reach = round(j * 0.36 - j % 2 * 0.4)
            c.rect(x - reach, 21 - h + j, 2 * reach + 1, 1, NIGHT[1])
    for x in range(456):
        top = 21 - round(1.4 * noise(x / 13, 1))
        c.bands(x, top, 1, (SNOW[4], SNOW[2], SNOW[2], SNOW[2]))
        c.put(x, 23, SNOW[1] if noise(x / 3, 2) > 0.4 else SNOW[0])
    return c.image((0, 0, 456, 24))


def all_images() -> dict[str, Image.Image]:
    """Every picture of the game by name."""
    rows = (
        [tunnel(mask) for mask in range(16)],
        [earth(stratum, variant) for stratum in range(4) for variant in range(4)],
        [*(berries(frame) for frame in range(4)), apple(), nest(), heart()],
    )
    return {"tiles": grid_sheet(rows, CELL, CELL), "actors": digger_actors.sheet(), "surface": surface()}
