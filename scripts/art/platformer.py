"""The platformer's floor, spikes and panel."""

import math
import random

from PIL import Image

import hero_moves
from canvas import Canvas, box, chance, line, noise, oval
from hero_moves import FROST
from palette import GOLD, ICE, INK, SLATE, SNOW, STONE, WHITE, Ramp, fade, mix, ramp, tone
from platformer_backdrop import backdrop
from shapes import blend, grid_sheet, key, overlay, polygon, rounded, sparkle

GRANITE = blend(STONE, 2)
BLUESTONE = blend(tuple(mix(a, b, 0.45) for a, b in zip(STONE, SLATE)), 2)
CLEAR_ICE = blend(ramp("22305c 35508a 4668a2 5a82b8 7fa8d2 b4d8ee"), 2)
# Each block's stones as (x, y, w, h).
COURSES = (
    ((0, 0, 40, 32),),
    ((0, 0, 40, 18), (0, 18, 17, 14), (17, 18, 23, 14)),
    ((0, 0, 40, 32),),
    ((0, 0, 23, 32), (23, 0, 17, 17), (23, 17, 17, 15)),
    ((0, 0, 40, 32),),
    ((0, 0, 15, 19), (15, 0, 25, 19), (0, 19, 40, 13)),
    ((0, 0, 40, 32),),
)
# Each spike's root, half width and tip, back to front.
SHARDS = (
    (4, 4, (2, 13)),
    (11, 5.5, (13, 0)),
    (17, 4.5, (25, 11)),
    (20, 4.5, (31, 27)),
    (7, 4, (7.5, 25)),
    (14, 4, (19, 29)),
)


def _stone(c: Canvas, left: int, top: int, w: int, h: int, hues: Ramp, seed: int) -> None:
    """A bevelled stone with worn corners."""
    for i, j in box(0, 0, w - 1, h - 1):
        across, down = min(i, w - 2 - i), min(j, h - 2 - j)
        if across + down < 1 + int(2 * chance(seed, i > w / 2, j > h / 2)):
            continue
        if hues is CLEAR_ICE:
            level = 3.4 + 2 * j / h + 2 * ((i + j + seed * 5) % 31 in (0, 1, 2, 3, 6))
        else:
            level = 3.3 + 1.7 * noise(i / 7, j / 4, seed) - j / h * 0.6 - 1.2 * (chance(i // 2, j, seed) > 0.97)
        bevel = -2 if j >= h - 3 or i == w - 2 else 2 if i == 0 or j == 0 else 0
        c.put(left + i, top + j, tone(hues, level + bevel))


def block(variant: int) -> Canvas:
    """A block of stone or ice under a lip of snow that meets its neighbours'."""
    c, rng = Canvas(), random.Random(variant)
    hues = (GRANITE, BLUESTONE, CLEAR_ICE, GRANITE, BLUESTONE, GRANITE, CLEAR_ICE)[variant]
    c.rect(0, 0, 40, 32, mix(STONE[0], INK, 0.4))
    for i, stone in enumerate(COURSES[variant]):
        _stone(c, *stone, hues, variant * 3 + i)
    if variant in (0, 6):
        for x, y in line(27, 8, 24, 15) + line(24, 15, 28, 20) + line(28, 20, 26, 26) + line(24, 15, 19, 18):
            c.posts(x - variant * 2, y, 1, (hues[8 if variant else 1], hues[6]))
    if variant == 4:
        arms = [line(19, 18, 19 + dx, 18 + dy) for dx, dy in ((0, 7), (0, -7), (6, 4), (-6, 4), (6, -4), (-6, -4))]
        for drop, level in ((1, 6), (0, 1)):
            c.fill([(x, y + drop) for arm in arms for x, y in arm], hues[level])
    for x in range(40):
        depth = 4 + round(min(1, x / 4, (39 - x) / 4) * (5 * noise(x / 5, 0, variant) - 1))
        c.shade(box(x, depth, 1, 2), 0.4)
        c.bands(x, 0, 1, (SNOW[4], *[SNOW[3]] * (depth - 3), SNOW[2], SNOW[1]))
    for x in rng.sample(range(4, 36, 5), 1 + variant % 3):
        top = next(y for y in range(32) if c.pixels[x, y] not in SNOW)
        length = rng.randint(3, 6)
        c.rect(x, top, 1, length, ICE[5])
        c.rect(x + 1, top - 1, 1, length // 2 + 1, ICE[4])
    return c


def spikes() -> Image.Image:
    """Shards of ice that lean towards the middle of the screen; 32x48."""
    c = Canvas()
    for root, half, tip in SHARDS:
        shard = Canvas()
        waist = (root + (tip[0] - root) * 0.5, (48 + tip[1]) / 2)
        area = polygon(
            (root - half, 48),
            (waist[0] - half * 0.8, waist[1]),
            tip,
            (waist[0] + half * 0.8, waist[1]),
            (root + half, 48),
        )
        for x, y in area:
            t = (48 - y) / (48 - tip[1])
            side = x + 0.5 - root - (tip[0] - root) * t
            shard.put(x, y, tone(FROST, 4 if abs(side) < 0.6 else (2.2 if side > 0 else 0.9) + t * 1.6))
        overlay(c, shard, 0.55)
    rounded(c, oval(7, 48, 10, 5) + oval(20, 49, 10, 4.5), SNOW, 3)
    c.outline(0.75)
    sparkle(c, 13, 8, 2, WHITE, FROST[3])
    return c.image((0, 0, 32, 48))


def panel() -> Image.Image:
    """A frosted frame with gold studs; 24x24, sliced at 8 and 16."""
    c = Canvas()
    for x, y in box(0, 0, 24, 24):
        i, j = min(x, 23 - x), min(y, 23 - y)
        depth = math.floor(5 - math.hypot(max(0, 4.5 - i), max(0, 4.5 - j))) if max(i, j) < 5 else min(i, j)
        if depth >= 0:
            rings = (INK, SNOW[3 if y < 20 else 1], SNOW[0], fade(INK, 240), fade(SLATE[0], 216))
            c.put(x, y, rings[min(depth, 4)])
    for x, y in ((0, 0), (17, 0), (0, 17), (17, 17)):
        c.stamp(x, y, "...k... ..k4k.. .k543k. k44332k .k332k. ..k2k.. ...k...", key("k2345", (INK, *GOLD[2:])))
    return c.image((0, 0, 24, 24))


def all_images() -> dict[str, Image.Image]:
    """Every picture of the game by name."""
    blocks = grid_sheet([[block(i) for i in range(7)]], 40, 32)
    return {"hero": hero_moves.sheet(), "blocks": blocks, "backdrop": backdrop(), "spikes": spikes(), "panel": panel()}
