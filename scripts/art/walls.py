"""Wall textures and the things set into them."""

from collections.abc import Iterable

from canvas import Canvas, Point, box, chance, line, noise, oval
from palette import AZURE, FIR, GLOW, GOLD, IRON, SCARLET, STONE, WOOD, Ramp, tone

GREENERY = {"d": FIR[2], "g": FIR[4], "G": FIR[5], "r": SCARLET[3], "R": SCARLET[2], "y": GLOW[4]}
WREATH = "..gGg.. .Grdgg. gg...rd Gd...gd gr...gd .ggrgd. ..rRr.. ..R.R.."
LANTERN = "..i.. .iIi. iIIIi iyWyi iyWyi ioyoi .iii."
METAL = {"i": IRON[1], "I": IRON[3], "y": GLOW[3], "W": GLOW[5], "o": GLOW[2]}


def peaked(cx: int, base: int, half: int, h: int, slope: float) -> list[Point]:
    """A wall `h` tall at its corners that rises to a point."""
    tallest = h + round(half * slope)
    area = box(cx - half, base - tallest, 2 * half, tallest)
    return [(x, y) for x, y in area if base - y <= h + (half - abs(x + 0.5 - cx)) * slope]


def masonry(c: Canvas, area: Iterable[Point], hues: Ramp = STONE, w: int = 9, h: int = 5) -> None:
    """Coursed stones of uneven length."""
    for x, y in area:
        row, v = divmod(y, h)
        column, u = divmod(x + row * (w // 2) + int(chance(row) * 3), w)
        luck = chance(column, row)
        level = 3 + (luck > 0.8) - (luck < 0.2) * 0.4
        if v == h - 1 or u == 0:
            level = 1 if v == h - 1 and u < 2 or h < 4 else 2
        elif v == 0 and u < w - 2 and luck > 0.3:
            level += 1
        c.put(x, y, tone(hues, level))


def plaster(c: Canvas, area: Iterable[Point], hues: Ramp) -> None:
    """Limewash with a few weathered patches."""
    for x, y in area:
        c.put(x, y, hues[3 + (noise(x / 5, y / 3, 8) > 0.72)])


def logs(c: Canvas, area: list[Point]) -> None:
    """Round logs with their sawn ends showing at both corners."""
    for x, y in area:
        grain = y % 5 in (1, 2) and noise(x / 5, y, 2) > 0.74
        c.put(x, y, WOOD[(4, 3, 3, 2, 1)[y % 5] - grain])
    (left, right), bottom = (f(x for x, _ in area) for f in (min, max)), max(y for _, y in area)
    key = {str(i): colour for i, colour in enumerate(WOOD)}
    for y in range(bottom - 4, min(y for x, y in area if x == left), -5):
        for x in (left - 1, right - 3):
            c.stamp(x, y, "15541 55454 54344 44442 11111", key)


def planks(c: Canvas, area: Iterable[Point], hues: Ramp) -> None:
    """Upright boards."""
    for x, y in area:
        worn = noise(x, y / 7, 6) > 0.8
        c.put(x, y, hues[1 if x % 5 == 0 else 3 + (x % 5 == 1 and chance(x) > 0.4) - worn])


def beam(c: Canvas, x: int, y: int, w: int) -> None:
    """A level timber."""
    c.shade(box(x, y + 3, w, 1), 0.25)
    c.bands(x, y, w, (WOOD[3], WOOD[2], WOOD[1]))


def studs(c: Canvas, xs: Iterable[int], y: int, h: int) -> None:
    """Upright timbers."""
    for x in xs:
        c.shade(box(x + 2, y, 1, h), 0.22)
        c.posts(x, y, h, (WOOD[3], WOOD[1]))


def brace(c: Canvas, x0: int, y0: int, x1: int, y1: int) -> None:
    """A slanting timber."""
    c.fill(line(x0, y0, x1, y1), WOOD[2])
    c.fill(line(x0 + 1, y0, x1 + 1, y1), WOOD[1])


def plinth(c: Canvas, x: int, w: int, h: int = 6) -> None:
    """The stone footing of a wall."""
    masonry(c, box(x, -h, w, h), STONE, 7, 3)
    c.shade(box(x, -2, w, 2), 0.25)


def _arch(x: int, y: int, w: int, h: int) -> list[Point]:
    """A rectangle with a round top."""
    return oval(x + w / 2, y + w / 2, w / 2, w / 2) + box(x, y + w // 2, w, h - w // 2)


def window(c: Canvas, x: int, y: int, w: int = 9, h: int = 11, shutters: Ramp = (), holly: bool = False) -> None:
    """Lit panes with a sill; low windows also light the ground."""
    if shutters:
        for left in (x - 5, x + w + 1):
            c.bands(left, y - 1, 4, (shutters[3 - j % 2] for j in range(h + 2)))
            c.rect(left if left < x else left + 3, y - 1, 1, h + 2, shutters[1])
    c.warm(x + w / 2, y + h / 2 + 1, w / 2 + 8, h / 2 + 7)
    c.rect(x - 1, y - 1, w + 2, h + 2, WOOD[1])
    c.bands(x, y, w, (tone(GLOW, 1.7 + 2.4 * j / h) for j in range(h)))
    c.fill(oval(x + w / 2, y + h * 0.7, w * 0.36, h * 0.3), GLOW[4])
    c.fill(oval(x + w / 2, y + h * 0.72, w * 0.2, h * 0.16), GLOW[5])
    c.rect(x, y, w, 1, GLOW[1])
    for i in range(4 if w > 7 else 3, w - 1, 5):
        c.rect(x + i, y, 1, h, GLOW[0])
    c.rect(x, y + (h - 1) // 2, w, 1, GLOW[0])
    c.shade(box(x - 2, y + h + 2, w + 4, 1))
    c.bands(x - 2, y + h, w + 4, (WOOD[5], WOOD[2]))
    c.cap(x - 2, y + h, w + 4)
    if holly:
        for i in range(-2, w + 2, 4):
            c.stamp(x + i - 1, y + h + 1, "gGgd dgrd .dd.", GREENERY)
    if y > -34:
        c.lights.append((x + w // 2, 7, 16 + w))


def lancet(c: Canvas, x: int, y: int, w: int, h: int) -> None:
    """A round-headed window of stained glass in a stone surround; round when w == h."""
    shape = oval(x + w / 2, y + h / 2, w / 2, h / 2) if w == h else _arch(x, y, w, h)
    c.warm(x + w / 2, y + h / 2, w / 2 + 7, h / 2 + 6)
    for grow, colour in ((2, STONE[5]), (1, WOOD[1])):
        c.fill([(i + m, j + n) for i, j in shape for m, n in ((grow, 0), (-grow, 0), (0, grow), (0, -grow))], colour)
    for i, j in shape:
        u, v = abs(i - x - w // 2), j - y
        if w == h:
            v = abs(v - h // 2)
            lead = u * u + v * v > 3 and (u == 0 or v == 0)
            glass = GLOW[5] if u + v < 2 else SCARLET[4] if u == v and u > 2 else GLOW[3]
        else:
            lead = (u + v) % 5 == 4
            glass = (SCARLET[4], GLOW[3], GLOW[4], AZURE[4] if u > 1 else GLOW[5])[(u + v) // 5 % 4]
        c.put(i, j, GLOW[1] if lead else glass)
    if w != h:
        c.cap(x - 2, y + h + 1, w + 4)
        if y > -34:
            c.lights.append((x + w // 2, 7, 24))


def door(c: Canvas, x: int, hues: Ramp, w: int = 14, h: int = 24, frame: Ramp = WOOD) -> None:
    """A round-headed door with a wreath, a step and light under it."""
    top = -h - 1
    c.fill(_arch(x - 2, top - 2, w + 4, h + 2), frame[4])
    c.fill(_arch(x - 1, top - 1, w + 2, h + 1), WOOD[0])
    for i, j in _arch(x, top, w, h):
        c.put(i, j, hues[2 if (i - x) % 4 == 3 or j < top + 2 else 3])
    c.rect(x, -2, w, 1, GLOW[2])
    c.rect(x, -7, 5, 1, IRON[1])
    c.stamp(x + w - 3, -11, "y o", {"y": GOLD[4], "o": GOLD[1]})
    c.stamp(x + w // 2 - 4, top + 4, WREATH, GREENERY)
    c.bands(x - 2, -1, w + 4, (STONE[5], STONE[4], STONE[2]))
    c.cap(x - 2, 0, 5)
    c.cap(x + w - 2, 0, 4)


def lantern(c: Canvas, x: int, y: int) -> None:
    """A small lamp on a wall."""
    c.warm(x + 2.5, y + 4, 11, 11)
    c.stamp(x, y, LANTERN, METAL)
    c.lights.append((x + 2, 8, 32))


def garland(c: Canvas, x: int, y: int, swags: int, span: int = 16) -> None:
    """Swags of fir with small lights."""
    for i in range(swags * span):
        t = i % span / span
        sag = round(14 * t * (1 - t))
        c.bands(x + i, y + sag, 1, (FIR[4 + i % 2], FIR[3 - i % 2]))
        if i % 4 == 2:
            c.put(x + i, y + sag + 1, (GLOW[5], SCARLET[4], GLOW[3])[i // 4 % 3])
