"""The village's buildings. The origin is the middle of the front wall's foot."""

from canvas import Canvas, box, oval
from palette import CREAM, GLOW, GOLD, INK, IRON, PLASTER, PLUM, RED, ROSE, SLATE, STONE, STRAW, TEAL, WOOD, Ramp
from roofs import chimney, gable, roof, spire
from walls import (
    beam,
    brace,
    door,
    garland,
    lancet,
    lantern,
    logs,
    masonry,
    peaked,
    planks,
    plaster,
    plinth,
    studs,
    window,
)

TANKARD = ".WWWW... WWWWWW.. Wyyyo... .yYyoooo .yYyo..o .yYyo..o .yyyooo. .oooo..."
LOAF = "........ ..yYYy.. .yoYoYy. yYYoYoYy yyyyyyyo .oooooo."
BELL = "...oo... ..yYyo.. ..yYyo.. ..yYyo.. .yYyyyo. yyyyyooo ...oo..."
BRASS = {"W": CREAM[4], "y": GOLD[3], "Y": GOLD[5], "o": GOLD[2]}


def _finish(c: Canvas, x: int, w: int, depth: int) -> Canvas:
    """Outline a building, shadow the ground and set its footprint."""
    c.outline()
    slant = [(i + (j < 0) * 3 + 2, j) for i, j in box(x - 4, -depth + 12, w + 8, depth - 7)]
    c.ground_shadow(p for p in slant if p[1] < 3 or x < p[0] < x + w + 3)
    c.solid = (x, -depth, w, depth)
    return c


def _sign(c: Canvas, x: int, y: int, emblem: str, hues: Ramp) -> None:
    """A painted board on an iron bracket that reaches right from `x`."""
    c.rect(x, y, 17, 1, IRON[4])
    c.stamp(x, y + 1, "..i..i.......i .i...i.......i i", {"i": IRON[3]})
    c.rect(x + 3, y + 3, 14, 12, WOOD[4])
    c.rect(x + 4, y + 4, 12, 10, hues[1])
    c.stamp(x + 6, y + 5, emblem, BRASS)
    c.cap(x + 1, y, 16)


def _dormer(c: Canvas, cx: int, base: int, hues: Ramp) -> None:
    """A small gabled window standing on a roof."""
    c.shade(box(cx - 7, base - 12, 18, 14))
    plaster(c, peaked(cx, base, 8, 11, 0.7), PLASTER)
    studs(c, (cx - 8, cx + 6), base - 12, 12)
    gable(c, cx, base - 9, 11, 8, 11, hues, "slate")
    window(c, cx - 4, base - 9, 7, 7)


def inn() -> Canvas:
    """Two storeys, timber over stone, with a gable above the door."""
    c = Canvas()
    masonry(c, box(-56, -32, 112, 32))
    plaster(c, box(-58, -58, 116, 26), PLASTER)
    studs(c, (-58, -47, -27, 25, 45, 56), -58, 26)
    for x0, x1 in ((-56, -48), (55, 47)):
        brace(c, x0, -35, x1, -52)
    beam(c, -59, -34, 118)
    c.shade(box(-56, -31, 112, 3))
    roof(c, -63, -55, 126, 44, RED, "scallop", 11)
    chimney(c, -44, -82, 24)
    chimney(c, 36, -86, 20)
    c.shade(box(20, -56, 4, 24))
    plaster(c, peaked(0, -32, 21, 28, 0.85), PLASTER)
    studs(c, (-21, 19), -60, 28)
    studs(c, (-1,), -78, 22)
    beam(c, -21, -57, 42)
    brace(c, -10, -58, -2, -66)
    brace(c, 8, -58, 0, -66)
    beam(c, -22, -34, 44)
    gable(c, 0, -56, 26, 22, 19, RED, "slate")
    for x in (-41, 31):
        window(c, x, -48, 9, 10)
    window(c, -10, -50, 19, 11, TEAL, holly=True)
    for x in (-46, 27):
        window(c, x, -22, 19, 12, holly=True)
    door(c, -8, WOOD, 16, 24, STONE)
    lantern(c, -19, -24)
    lantern(c, 14, -24)
    garland(c, -56, -33, 2, 17)
    garland(c, 22, -33, 2, 17)
    _sign(c, 58, -44, TANKARD, TEAL)
    return _finish(c, -56, 112, 56)


def chapel() -> Canvas:
    """A stone nave with a bell tower over the door."""
    c = Canvas()
    masonry(c, box(-44, -40, 88, 38))
    c.shade(box(-44, -7, 88, 5), 0.2)
    roof(c, -48, -38, 96, 38, SLATE, "slate", 6)
    for x in (-34, 27):
        lancet(c, x, -29, 7, 17)
    for x in (-46, 41):
        masonry(c, box(x, -20, 5, 20), STONE, 6, 4)
        c.bands(x, -22, 5, (STONE[5], STONE[5], STONE[2]))
        c.cap(x, -21, 5, 3)
    c.shade(box(16, -76, 6, 74))
    t = Canvas()
    masonry(t, box(-16, -84, 32, 84))
    t.tint(box(-16, -84, 3, 84), PLASTER[5], 0.2)
    t.shade(box(13, -84, 3, 84), 0.25)
    for y in (-35, -59):
        t.shade(box(-16, y + 3, 32, 1))
        t.bands(-17, y, 34, (STONE[5], STONE[4], STONE[2]))
        t.cap(-17, y, 34)
    t.fill(oval(0, -72, 8, 7) + box(-8, -72, 16, 12), STONE[5])
    t.fill(oval(0, -72, 6, 5.5) + box(-6, -72, 12, 12), INK)
    t.warm(0, -62, 8, 10)
    t.rect(-1, -77, 2, 5, WOOD[2])
    t.stamp(-4, -72, BELL, BRASS)
    lancet(t, -6, -52, 11, 11)
    door(t, -8, RED, 16, 26, STONE[1:])
    t.outline()
    c.paste(t)
    spire(c, 0, -82, 21, 31, TEAL)
    c.stamp(-3, -122, "..Y.. ..Y.. YYWYy .yYy. .y.o. ..o.. ..o..", BRASS)
    c.lights.append((0, 8, 30))
    return _finish(c, -46, 92, 46)


def townhouse(walls: Ramp, tiles: Ramp, trim: Ramp) -> Canvas:
    """A tall timber frame with its gable to the street."""
    c = Canvas()
    plaster(c, peaked(0, 0, 31, 40, 0.9), walls)
    studs(c, (-31, -4, 29), -40, 36)
    studs(c, (-13, 11), -58, 24)
    beam(c, -14, -57, 28)
    brace(c, -24, -36, -14, -47)
    brace(c, 22, -36, 12, -47)
    beam(c, -32, -35, 64)
    plinth(c, -31, 62)
    gable(c, 0, -36, 37, 33, 38, tiles, "slate")
    chimney(c, 15, -72, 22, ROSE)
    window(c, -5, -49, 9, 10, holly=True)
    window(c, 7, -24, 14, 12, trim, holly=True)
    door(c, -23, trim)
    return _finish(c, -31, 62, 50)


def bakery() -> Canvas:
    """A shop with a broad window under a striped awning."""
    c = Canvas()
    masonry(c, box(-42, -42, 84, 42), ROSE, 6, 4)
    plinth(c, -42, 84)
    studs(c, (-42, 40), -42, 36)
    roof(c, -47, -40, 94, 42, TEAL, "scallop", 9)
    chimney(c, 24, -68, 24, ROSE)
    _dormer(c, -20, -48, TEAL)
    _dormer(c, 8, -48, TEAL)
    window(c, -34, -23, 34, 14)
    for x in range(-34, 0, 5):
        c.stamp(x, -12, ".yy. yYyo oooo", {"y": GLOW[1], "Y": GLOW[2], "o": GLOW[0]})
    for i in range(42):
        hues = (RED[2:], CREAM[1:])[i // 5 % 2] if 0 < i < 41 else RED[1:]
        drop = (0, 1, 1, 2, 2, 2, 3, 1, 1) + (1,) * (0 < i % 5 < 4)
        c.bands(i - 38, -33, 1, (hues[level] for level in drop))
    c.cap(-38, -28, 42, 5)
    door(c, 13, TEAL)
    lantern(c, 32, -26)
    _sign(c, 42, -34, LOAF, PLUM)
    return _finish(c, -42, 84, 48)


def cottage() -> Canvas:
    """Low, limewashed and thatched."""
    c = Canvas()
    plaster(c, box(-38, -38, 76, 38), PLASTER)
    studs(c, (-38, 36), -38, 34)
    plinth(c, -38, 76)
    roof(c, -44, -34, 88, 42, STRAW, "thatch", 15)
    chimney(c, -24, -62, 22)
    for x in (-28, 19):
        window(c, x, -23, 9, 10, SLATE[1:], holly=True)
    door(c, -7, RED, 14, 23)
    return _finish(c, -38, 76, 44)


def cabin(tiles: Ramp) -> Canvas:
    """Logs under a broad, shallow gable."""
    c = Canvas()
    logs(c, peaked(0, 0, 34, 35, 0.55))
    gable(c, 0, -32, 41, 23, 36, tiles, "slate")
    chimney(c, -26, -58, 21)
    window(c, -4, -43, 7, 7)
    window(c, -24, -22, 14, 11, holly=True)
    door(c, 3, TEAL, 14, 23)
    lantern(c, 22, -24)
    return _finish(c, -34, 68, 46)


def farmhouse(tiles: Ramp, boards: Ramp) -> Canvas:
    """A stone range with a boarded wing that stands forward."""
    c = Canvas()
    masonry(c, box(-52, -42, 70, 38))
    c.shade(box(-52, -7, 70, 3), 0.2)
    roof(c, -56, -40, 90, 38, tiles, "slate", 4)
    chimney(c, -44, -66, 22)
    window(c, -43, -28, 9, 11, boards)
    window(c, -17, -28, 9, 11, boards)
    c.shade(box(2, -40, 3, 36))
    planks(c, peaked(28, 0, 24, 36, 0.8), boards)
    c.posts(4, -36, 36, PLASTER[4:2:-1])
    c.posts(50, -36, 36, PLASTER[3:1:-1])
    plinth(c, 4, 48, 3)
    gable(c, 28, -33, 29, 23, 32, tiles, "slate")
    window(c, 24, -42, 7, 7)
    door(c, 21, WOOD, 14, 23, PLASTER)
    lantern(c, 41, -24)
    return _finish(c, -52, 104, 46)


def all_houses() -> dict[str, Canvas]:
    """Every building by name."""
    return {
        "inn": inn(),
        "chapel": chapel(),
        "townhouse": townhouse(PLASTER, SLATE, RED),
        "rose_house": townhouse(ROSE, RED, TEAL),
        "bakery": bakery(),
        "cottage": cottage(),
        "cabin": cabin(PLUM),
        "lodge": cabin(TEAL),
        "farmhouse": farmhouse(SLATE, RED),
    }
