"""The scroller's sea and islands, in 32x32 tiles of four frames."""

import math
from collections.abc import Callable

from PIL import Image

from canvas import Canvas, Point, box, cells, chance, noise, oval
from palette import CREAM, FIR, GLOW, IRON, SCARLET, SNOW, STONE, WOOD, ramp, tone
from shapes import grid_sheet, key, polygon

SEA = ramp("245d8f 276496 2f72a2 4189b3 79bbd3")
SHALLOWS = ramp("2b74a0 368fb0 55b2c2 a5dfe2 eafaf8")
SUNLIT = ramp("fff6e6")[0]
WAVELET = (".222.", "..33.. 32..23", "..343.. 33...33 ..000..", "2.....2 .23.32.")

FIR_TREE = "...W... ..WWs.. ..432.. .WWWs2. .43321. WW4Wss1 4332211 ...t..."
LIGHTHOUSE = """
....r....
...rrR...
..rrrRR..
..iYGyi..
..iyYyi..
.IIIIiii.
..WWWws..
..WWWws..
..orrRR..
..orrRR..
..WWkws..
.WWWWwws.
.oorrrRR.
.oorrrRR.
.WWWkkws.
.WWWkkws.
..WWkkw..
"""
HUT = """
....WWWWWIiW...
...WWWWWWIiWs..
..WWRWWWWWWWss.
.WWRrRWWWWWWWs.
WWRoyrRWsWWssss
WRoorrrRsssssss
.ooorrrrRRRRRR.
.ookkrrrRYyRRR.
.ookkrrrRyyRRR.
.ookkrrrRRRRRR.
"""
KEY = (
    key("1234t", (*FIR[2:], WOOD[2]))
    | key("WwsIik", (SUNLIT, CREAM[3], SNOW[1], IRON[4], IRON[2], WOOD[1]))
    | key("RroyYG", (*SCARLET[2:5], *GLOW[3:]))
)


def sea(frame: int) -> Canvas:
    """Long, faint swells and a few wavelets that rise and break in turn."""
    c = Canvas()
    for x, y in box(0, 0, 32, 32):
        ripple = 0.6 * math.sin((x / 16 + frame / 4) * math.tau)
        swell = y % 16 + ripple + 1.5 * math.sin((x / 32 + y // 16 / 2) * math.tau)
        strength = math.sin((x / 32 + y // 16 * 0.45) * math.tau + 1)
        trough, crest = 9 < swell < 11.4 + 1.6 * strength, 8 < swell <= 9 and strength > -0.3
        c.put(x, y, SEA[0 if trough else 2 if crest else 1])
    for phase, (x, y) in enumerate(((3, 2), (21, 18), (18, 1), (7, 17))):
        for i, j, mark in cells(WAVELET[(frame + phase) % 4]):
            c.put((x + i) % 32, (y + j) % 32, SEA[min(int(mark), 4 - phase % 2)])
    return c


def _shore(frame: int, land: set[Point], cliff: int, snowy: bool = True) -> Canvas:
    """Land on a cliff, ringed by shallows and surf that stop short of the tile's edge."""
    c = sea(frame)
    foot = {(x, y + j) for x, y in land for j in range(cliff + 1)}
    for x, y in set(box(1, 1, 30, 30)) - foot:
        d = min(math.hypot(x - i, y - j) for i, j in foot)
        wave = (3.6, 2.8, 2, 1.4)[(frame + (x > y)) % 4]
        if d < 4.2:
            level = 2 if d < 2.1 else 1 if d < 3.2 else 0
            if d < 1.1:
                level = 4 if wave < 2.5 or chance(x // 2, y // 2, frame) > 0.5 else 3
            elif abs(d - wave) < 0.5 and noise(x / 2.5, y / 2.5, 4) > 0.35:
                level = min(3, level + 2)
            c.put(x, y, SHALLOWS[level])
    for x, y in foot - land:
        c.put(x, y, tone(STONE, 1.6 + 1.5 * chance(x // 2, 7) + (x < 14) * 0.6 - ((x, y + 1) not in foot) * 1.2))
    for x, y in land:
        edge = (x, y + 1) not in land or (x + 1, y) not in land
        drift = noise(x / 4, y / 2.5, len(land))
        if snowy or drift > 0.62:
            c.put(x, y, SNOW[1] if edge else SNOW[2] if drift < 0.36 else SUNLIT)
        else:
            c.put(x, y, STONE[3 if edge or drift < 0.25 else 4 if (x, y - 1) in land else 5])
    return c


def _stand(c: Canvas, x: int, y: int, grid: str) -> None:
    """Stand something on an island, outlined, with its shadow to the right."""
    thing = Canvas()
    thing.stamp(x, y, grid, KEY)
    _, _, w, h = thing.bounds()
    c.shade(oval(x + w * 0.75, y + h - 0.5, w * 0.6, 2), 0.28)
    thing.outline(0.62)
    thing.pixels = {p: colour for p, colour in thing.pixels.items() if p[1] < y + h}
    c.paste(thing)


def pines(frame: int) -> Canvas:
    """A snowy island with a stand of firs."""
    c = _shore(frame, set(oval(15, 15, 10.5, 7) + oval(19, 19, 8.5, 5.5) + oval(10, 19, 5, 4)), 3)
    for x, y in ((13, 3), (6, 7), (19, 9), (11, 13)):
        _stand(c, x, y, FIR_TREE)
    return c


def lighthouse(frame: int) -> Canvas:
    """A bare rock whose lamp flashes."""
    c = _shore(frame, set(oval(15, 19, 8.5, 5) + oval(22, 21, 5, 3) + oval(7.5, 17, 2.6, 2)), 3, snowy=False)
    _stand(c, 11, 3, LIGHTHOUSE)
    if frame % 2:
        side = frame - 2
        for reach in (13, 11, 9, 7, 5):
            end = 15.5 + side * reach
            c.tint(polygon((15.5, 7), (end, 7 - reach * 0.3), (end, 7 + reach * 0.3)), GLOW[5], 0.2)
    elif frame == 0:
        for radius in (5.5, 3.5):
            c.tint(oval(15.5, 7, radius, radius), GLOW[5], 0.3)
    return c


def hut(frame: int) -> Canvas:
    """A fisher's red hut with a jetty and a smoking chimney."""
    c = _shore(frame, set(oval(15, 15, 10.5, 6.5) + oval(11, 19, 6.5, 4.5) + oval(22, 14, 5, 5)), 2)
    _stand(c, 7, 8, HUT)
    c.shade(box(20, 22, 4, 8), 0.3)
    c.bands(19, 20, 4, (WOOD[5 - j % 2] for j in range(8)))
    c.fill(((19, 28), (22, 28)), WOOD[1])
    c.fill(((11, 19), (13, 20), (15, 20), (17, 21)), SNOW[1])
    for age in (frame, frame + 4):
        c.tint(oval(17 + age * 0.9, 7 - age * 0.6, 1 + age * 0.15, 1 + age * 0.1), SNOW[4], 0.9 - age * 0.09)
    return c


def sheet() -> Image.Image:
    """A row for the sea and for each island; 128x128."""
    rows: tuple[Callable[[int], Canvas], ...] = (sea, pines, lighthouse, hut)
    return grid_sheet([[draw(frame) for frame in range(4)] for draw in rows], 32, 32)
