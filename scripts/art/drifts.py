"""The side-view night scene. Solid things are fully opaque, since snow heaps on their pixels."""

import math
import random

from PIL import Image

from canvas import Canvas, box, chance, line, noise, oval
from furniture import lamp_post
from palette import BARK, DIRT, FIR, GRASS, IRON, PLASTER, RED, SHADOW, STONE, TEAL, WOOD, Ramp, fade, mix, ramp, tone
from walls import beam, brace, door, garland, lantern, masonry, peaked, plaster, plinth, studs, window

SKY = ramp("0a0b22 10153a 1b2250 2c3166 46407a")
PEAKS = ramp("232a58 2a3263 353f74 434f86")
WOODS = ramp("1d244d 171d40 121734")
MOON = ramp("aab3dc ccd2ec e9ebf5 fdfaee")


def _slope(c: Canvas, x: int, y: int, along: int, lit: bool) -> None:
    """One column of a tiled roof seen end on, with its bargeboard."""
    joint = along % 5 == 0
    c.shade(box(x, y + 6, 1, 3), 0.4)
    tiles = (RED[4 + lit - joint], RED[3 + lit - 2 * joint], RED[2], RED[1])
    c.bands(x, y, 1, (*tiles, WOOD[4 + lit], WOOD[2]))


def house() -> Image.Image:
    """A timber-framed gable end with a porch; 84x70."""
    c = Canvas()
    masonry(c, box(14, -66, 9, 24), STONE, 5, 3)
    c.shade(box(20, -66, 3, 24), 0.3)
    c.bands(13, -69, 11, (STONE[5], STONE[4], STONE[2]))
    plaster(c, peaked(33, 0, 26, 40, 0.58), PLASTER)
    studs(c, (7, 34, 57), -38, 34)
    studs(c, (23, 41), -50, 18)
    brace(c, 14, -35, 22, -43)
    brace(c, 50, -35, 42, -43)
    beam(c, 7, -34, 52)
    plinth(c, 7, 52, 5)
    c.shade(box(7, -58, 52, 58), 0.16)
    window(c, 29, -46, 7, 8)
    window(c, 14, -22, 14, 11, TEAL, holly=True)
    door(c, 40, RED, 13, 22)
    garland(c, 9, -32, 3)
    c.bands(59, -3, 21, (WOOD[4], WOOD[2], STONE[2]))
    c.posts(76, -26, 23, (WOOD[4], WOOD[2]))
    brace(c, 69, -27, 75, -21)
    c.bands(59, -13, 17, (WOOD[4], WOOD[2]))
    for x in (62, 67, 72):
        c.rect(x, -11, 1, 8, WOOD[3])
    for x in range(59, 83):
        _slope(c, x, -35 + (x - 59) // 4, x, lit=False)
    for x in range(1, 65):
        d = int(abs(x - 32.5))
        _slope(c, x, -60 + round(d * 0.58), d, lit=x < 33)
    c.outline()
    c.rect(65, -27, 1, 3, IRON[3])
    lantern(c, 63, -24)
    return c.image((0, -70, 84, 70))


def tree() -> Image.Image:
    """A fir whose level tiers hold snow; 48x76."""
    c = Canvas()
    c.posts(21, 30, 46, (BARK[i] for i in (3, 4, 3, 2, 2, 1)))
    c.rect(19, 74, 10, 2, BARK[2])
    for top, half, rise in ((51, 23, 8), (39, 19, 8), (28, 15, 7), (18, 11, 6), (10, 7, 5), (1, 4, 7)):
        tier = Canvas()
        for x in range(24 - half, 24 + half):
            d = abs(x - 23.5) / half
            upper = top + round(rise * (1 - (1 - d) ** 1.9))
            fringe = (0, 1, 2, 1)[(x + top) % 4] + (chance(x // 4, top) > 0.5)
            lower = top + rise + 1 + round((1 - d**3) * (half / 9 + fringe))
            for y in range(upper, lower + 1):
                needle = (abs(x - 23.5) - (y - top) * 0.9) % 4 < 1.4
                level = 2.5 + (x < 24) * 0.7 + needle * 0.8 + (y == upper) * 1.2 - (lower - y < 2) * 1.1
                tier.put(x, y, tone(FIR, level))
        c.fill(box(24 - half // 3, top + rise, half // 3 * 2, 6), FIR[1])
        c.shade({(x, y + j) for x, y in tier.pixels for j in (1, 2, 3)}, 0.4)
        c.paste(tier)
    c.outline()
    return c.image((0, 0, 48, 76))


def lamp() -> Image.Image:
    """The village's street lamp; 13x44."""
    c = Canvas()
    lamp_post(c, 44)
    c.pixels = {p: IRON[IRON.index(v) + 1] if v in IRON[:5] else v for p, v in c.pixels.items()}
    return c.image((-6, -44, 13, 44))


def ledge() -> Image.Image:
    """A nailed plank; 48x2."""
    c = Canvas()
    for x in range(48):
        grain = noise(x / 4, 0) > 0.62
        c.bands(x, 0, 1, (WOOD[5 - grain], IRON[4] if x in (3, 44) else WOOD[3 - (x % 16 == 15)]))
    return c.image()


def ground() -> Image.Image:
    """Frosty turf over stony earth; 32x16, repeating sideways."""
    c = Canvas()
    for x, y in box(0, 0, 32, 16):
        turf = 3 + (0, 1, 2, 0, 1, 3, 1, 0)[x % 8] * (chance(x // 4) > 0.25)
        depth = y + 4 * noise(x / 4, 0, 2, 8)
        earth = mix(DIRT[0], SHADOW, 0.6 if y <= turf + 1 else 0 if depth < 12 else 0.25 if depth < 15 else 0.45)
        c.put(x, y, earth if y > turf else GRASS[5 if y == 0 else 4 if y == 1 else 3 if y < turf else 1])
    for x, y, grid in ((3, 9, ".221. 21110 .000."), (15, 12, "21 10"), (22, 8, ".21. 2110 .00."), (28, 13, "11")):
        c.stamp(x, y, grid, {str(i): colour for i, colour in enumerate(STONE)})
    return c.image()


def _treeline(c: Canvas, base: int, tallest: int, gap: int, colours: Ramp, layer: int) -> None:
    """A rolling hill of fir silhouettes that wraps at 320."""
    rng = random.Random(layer)
    for x in range(320):
        y = base - round(12 * noise(x / 64, 0, layer, 5))
        c.rect(x, y, 1, 110 - y, colours[layer])
        if x % gap == 0 and noise(x / 32, 1, layer, 10) > 0.25:
            h, cx = rng.randint(tallest // 2, tallest), x + rng.randint(-2, 2)
            for j in range(h + 3):
                reach = round(j * 0.24 + (j % 4 - 1.5) * min(0.5, j / 16))
                c.fill([((cx + i) % 320, y - h + j) for i in range(-reach, reach + 1)], colours[layer])


def hills() -> Image.Image:
    """Moonlit peaks behind three lines of forest; 320x110, repeating sideways."""
    c = Canvas()
    for cx, top, slope in (
        (110, 26, 0.6),
        (205, 22, 0.7),
        (300, 30, 0.6),
        (52, 6, 0.78),
        (252, 12, 0.74),
        (156, 34, 0.62),
    ):
        for dx in range(-110, 111):
            crag = (noise(dx / 7, 0, cx) - 0.5) * min(7, abs(dx) * 0.6)
            for y in range(round(top + abs(dx) * slope + crag), 110):
                drop = y - top
                lit = dx > (noise(y / 5, 0, cx) - 0.5) * min(14, drop * 1.4) - drop * 0.16
                gully = noise((dx - math.copysign(drop * 0.6, dx)) / 3.5, y / 16, cx)
                capped = drop < 6 + 26 * gully - top * 0.16
                c.put((cx + dx) % 320, y, PEAKS[lit + 2 * capped])
    for layer, (base, tallest, gap) in enumerate(((82, 10, 4), (96, 17, 6), (112, 27, 10))):
        _treeline(c, base, tallest, gap, WOODS, layer)
    return c.image((0, 0, 320, 110))


def sky() -> Image.Image:
    """Night, paling towards the horizon; 1x64."""
    c = Canvas()
    for y in range(64):
        i, t = divmod(y / 64 * (len(SKY) - 1), 1)
        c.put(0, y, mix(SKY[int(i)], SKY[int(i) + 1], t))
    return c.image()


def moon() -> Image.Image:
    """A full moon in a soft halo; 40x40."""
    c = Canvas()
    for x, y in oval(20, 20, 20, 20):
        out = max(0, (math.hypot(x - 19.5, y - 19.5) - 9) / 11)
        c.put(x, y, fade(MOON[0], round(96 * (1 - out) ** 2)))
    c.fill(oval(20, 20, 10, 10), MOON[2])
    c.fill(oval(21, 19, 8.6, 8.6), MOON[3])
    for x, y, rx, ry in ((17, 17, 3, 2.6), (23, 23, 2.6, 2), (23.5, 15, 1.6, 1.4), (16, 24, 1.5, 1.5)):
        c.fill(oval(x, y, rx, ry), MOON[1])
        c.fill(oval(x - 0.5, y + 0.7, rx - 0.7, ry - 0.7), mix(MOON[1], MOON[2], 0.5))
    c.fill(line(12, 24, 15, 27), MOON[1])
    return c.image((0, 0, 40, 40))


def all_images() -> dict[str, Image.Image]:
    """Every picture of the scene by name."""
    return {draw.__name__: draw() for draw in (house, tree, lamp, ledge, ground, hills, sky, moon)}
