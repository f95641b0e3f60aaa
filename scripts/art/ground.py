"""Grass tiles and the dual-grid overlays for path, cobbles and ice."""

import math

from PIL import Image

from canvas import Canvas, box, cells, chance, noise
from palette import COBBLE, DIRT, GRASS, ICE, RED, SHADOW, STONE, STRAW, fade

TILE = box(0, 0, 16, 16)
BLADES = ("3.3 .3. .1.", ".3 33 1.", "3.. 3.3 131", "1.1 .1.", ".33. 1..3", "3..3 13.1", "11. ..1")
FEATURES = (
    "..4..4. 4.4.43. 34343.4 .33333. .11111.",
    ".qqp... qppo... 1oo1.qp .11..11",
    ".5... 454.5 .4..4 .1.43 ...1.",
    "..d..d d.c.c. .cc3c. .1331. ..11..",
    "4...4.. 34.43.4 .343.43 .11.131",
    ".r..... 1cr..4. .11.43. ....1..",
)
# What marks each variant of ice: a sheen, a crack, trapped bubbles and a skate's curve.
ICE_MARKS = """
. ..........3333 .........3333..3 ........3333..3 .......3343..3 ......3343..3 .....3343..3
....3333..3 ...3333..3 ..3333..3 .3333..3 3333

3 .3 .3 ..33 ....3 ....3 .....333 ........3 .........3 .........333 ............3 .............3

. . ...3 . . . . . . . ...........3 ..........3.3 ...........3 ........3

. . . . . . . . . 33 ..33 ....3333.....333 ........33333
"""
# A course of cobbles: its top, its height, and the joints that all variants share.
COURSES = ((0, 5, 3, 13), (5, 6, 0, 16), (11, 5, 4, 14))


def _cover(mask: int, x: float, y: float) -> float:
    """How far a point lies inside the terrain: 1 at its corners, 0 at the others."""
    u, v = x / 16, y / 16
    weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
    cover = sum(w for bit, w in enumerate(weights) if mask >> bit & 1)
    if mask.bit_count() % 2 == 0:
        return cover
    # Bilinear corners bulge into scallops, so lean towards a straight diagonal.
    odd = (mask if mask.bit_count() == 1 else 15 - mask).bit_length() - 1
    away = min(1, abs(u - odd % 2) + abs(v - odd // 2))
    return 0.5 * cover + 0.5 * (1 - away if mask.bit_count() == 1 else away)


def _depth(mask: int, x: int, y: int, variant: int, rough: float) -> float:
    """Depth inside a ragged edge on which all variants agree at the tile's border."""
    px, py = x + 0.5, y + 0.5
    inner = math.sin(px * math.pi / 16) * math.sin(py * math.pi / 16)
    wobble = (noise(px / 3.2, py / 3.2, 5, 5) - 0.5) * (1 - inner)
    wobble += (noise(px / 3, py / 3, variant * 16 + mask) - 0.5) * inner * 1.3
    return _cover(mask, px, py) + wobble * rough - 0.48


def grass(variant: int) -> Canvas:
    """A grass tile whose marks stay inside its border."""
    c = Canvas()
    c.fill(TILE, GRASS[2])
    key = {str(i): colour for i, colour in enumerate(GRASS)}
    key |= dict(zip("opq", STONE[1:])) | {"c": DIRT[3], "d": STRAW[2], "r": RED[2]}
    for i, (x, y) in enumerate(((0, 0), (8, 1), (1, 8), (8, 8))):
        if chance(variant, i) < (0.7 if variant < 10 else 0.3):
            blades = BLADES[int(chance(variant, i, 1) * len(BLADES))]
            dx, dy = (int(chance(variant, i, k) * 5) for k in (2, 3))
            c.stamp(x + dx, y + dy, blades, key)
    if variant >= 10:
        x, y = (1 + int(chance(variant, k, 9) * 8) for k in (0, 1))
        c.stamp(x, y, FEATURES[variant - 10], key)
    return c


def path(mask: int, variant: int) -> Canvas:
    """Trodden earth, a little sunk below the turf."""
    c = Canvas()
    for x, y in TILE:
        depth = _depth(mask, x, y, variant, 0.42)
        if depth > 0:
            bank = _depth(mask, x, y - 1, variant, 0.42) <= 0
            c.put(x, y, DIRT[0 if bank else 1 if depth < 0.09 else 2 if depth < 0.24 else 3])
        elif depth > -0.08:
            c.put(x, y, GRASS[3 if _cover(mask, x, y + 1) < _cover(mask, x, y) else 1])
    key = {str(i): colour for i, colour in enumerate(DIRT)}
    for i, mark in enumerate(("222. ..22", "44", ".22 2..", "444", "54 11" if variant == 0 else "2")):
        x, y = (int(chance(variant, mask, i, k) * 13) for k in (0, 1))
        if _cover(mask, x + 1, y + 1) > 0.8:
            c.stamp(x, y, mark, key)
    return c


def cobbles(mask: int, variant: int) -> Canvas:
    """Rounded setts that end stone by stone."""
    c = Canvas()
    if mask == 15:
        c.fill(TILE, COBBLE[1])
    for row, (top, h, first, last) in enumerate(COURSES):
        if last - first == 16:
            inner = ((5, 11), (8,), (6, 10), (7,))[variant]
        else:
            inner = ((first + 5,), (first + 4,), (first + 6,), (first + 5,))[(variant + row) % 4]
        joints = (last - 16, first, *inner, last, first + 16)
        for left, right in zip(joints, joints[1:]):
            shared = left < 0 or right > 16
            middle = max(0, min(16, left if left < 0 else right)) if shared else (left + right) / 2
            luck = 0.5 if shared else chance(variant, row, left, mask)
            if left == right or _cover(mask, middle, top + h / 2) < 0.36 + 0.3 * luck:
                continue
            level = 2 + row // 2 if shared else (2, 2, 3, 3, 4)[int(luck * 5)]
            w = right - left
            c.rect(left, top, w, h, COBBLE[1])
            c.rect(left + 1, top, w - 3, h - 1, COBBLE[level])
            c.rect(left, top + 1, w - 1, h - 3, COBBLE[level])
            c.rect(left + 1, top, w - 3, 1, COBBLE[level + 1])
            c.put(left, top + 1, COBBLE[level + 1])
            c.put(right - 1, top + h - 1, COBBLE[0])
    return c


def ice(mask: int, variant: int) -> Canvas:
    """Pond ice under a low bank, frosted at the rim and scored by skates."""
    c = Canvas()
    for x, y in TILE:
        depth = _depth(mask, x, y, variant, 0.2)
        if depth > 0:
            if _depth(mask, x, y - 2, variant, 0.2) <= 0:
                colour = DIRT[0]
            elif _depth(mask, x, y - 4, variant, 0.2) <= 0 and depth < 0.3:
                colour = ICE[1]
            else:
                colour = ICE[5 if depth < 0.07 else 4 if depth < 0.2 else 3 if depth < 0.42 else 2]
            c.put(x, y, colour)
        elif depth > -0.08:
            c.put(x, y, GRASS[5] if depth > -0.05 else GRASS[4])
        elif depth > -0.16:
            c.put(x, y, fade(SHADOW, 40))
    key = {str(i): colour for i, colour in enumerate(ICE)}
    for x, y, mark in cells(ICE_MARKS.split("\n\n")[variant]):
        if c.pixels.get((x, y)) == ICE[2]:
            c.put(x, y, key[mark])
    return c


def sheet() -> Image.Image:
    """Grass on row 0, then four rows for each overlay with the corner mask as column."""
    out = Image.new("RGBA", (256, 208))
    for column in range(16):
        tiles = [grass(column)]
        tiles += [draw(column, v) for draw in (path, cobbles, ice) for v in range(4) if column]
        for row, tile in enumerate(tiles):
            out.paste(tile.image((0, 0, 16, 16)), (16 * column, 16 * row))
    return out
