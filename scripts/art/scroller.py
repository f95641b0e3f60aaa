"""What flies over the scroller's sea: clouds, the plane and its exhaust."""

import math

from PIL import Image

import scroller_sea
from canvas import Canvas, cells, chance, oval
from palette import AZURE, CREAM, GOLD, IRON, SCARLET, WHITE, fade, mix, ramp
from shapes import grid_sheet, key, overlay

VAPOUR = ramp("93a5d8 aebce8 cdd6f3 ebecf9 fffaf0")
# Each cloud's lobes as x,y,radius, back to front.
CLOUDS = (
    "50,22,18 73,26,15 30,31,14 91,36,12 15,40,10 55,38,17 76,44,13 34,46,12 101,43,7",
    "38,23,15 58,30,13 22,33,11 77,34,11 92,38,8 41,40,13 63,44,10 11,39,6 102,41,5",
    "62,24,14 44,30,11 77,34,11 31,38,8 59,39,12 44,43,8 89,40,6",
    "76,18,12 92,25,10 61,25,9 77,30,10 33,37,12 49,42,10 17,45,9 33,50,9 63,44,6",
)
# The left half of each part of the plane, from its tip to the centre line.
WING = """
....444444444444
..c4WW4333333333
.cWWWW3333333333
.cWWWW3333333333
.cWWWW3323333233
..cwww2212222122
.....22212222122
"""
TAILPLANE = "....444 ..W4333 .WW3333 .ww2222"
BODY = """
...yY...
...yo...
.IIIIii.
.YYyyyo.
.YYyyoo.
.443332.
.453332.
.453332.
.45BB32.
.4BBbb2.
.4Bbbb2.
.4bbbk2.
.4kkkk2.
.433332.
.443322.
..4332..
..4332..
..WWww..
..4332..
..4332..
..4Yo2..
..4Yo2..
...Yo...
...Yo...
...Yo...
...yo...
"""
KEY = (
    key("12345", SCARLET[1:])
    | key("Wwc", (CREAM[5], CREAM[2], CREAM[3]))
    | key("oyY", (GOLD[2], GOLD[3], GOLD[5]))
    | key("kbBiI", (AZURE[1], AZURE[3], AZURE[5], IRON[3], IRON[5]))
)
PUFFS = (
    "........ ........ ...WW... ..WWWW.. ..WWWs.. ...ss...",
    "........ ...WW... ..WWWWW. .WWWWWW. .WWWWWs. ..WWss.. ...ss...",
    "..WWW... .WWWWWW. WWWWWWWs WWWssWWs .Ws.sWWs .WWsWWs. ..sWss..",
    ".WW..W.. WWs..sW. Ws.....s ........ W.....Ws sW...WWs .s.s.ss.",
)


def cloud(index: int) -> Canvas:
    """Billows lit from the upper left, each with a scalloped crest, that merge into one shaded base."""
    c, crests = Canvas(), {}
    for n, lobe in enumerate(CLOUDS[index].split()):
        cx, cy, r = map(int, lobe.split(","))
        area = set(oval(cx, cy, r * 0.9, r * 0.7))
        count = max(5, round(r * 0.5))
        for i in range(count):
            angle, size = (i / count + n * 0.37) * math.tau, r * (0.4 + 0.12 * chance(i, n))
            squash = 0.56 if math.sin(angle) < 0 else 0.34
            area.update(oval(cx + math.cos(angle) * r * 0.68, cy + math.sin(angle) * r * squash, size, size * 0.9))
        for x, y in area:
            crests[x, y] = next(i for i in range(1, 64) if (x - i // 3, y - i) not in area) / r
    for (x, y), below_crest in crests.items():
        above_base = next(i for i in range(1, 64) if (x + i // 3, y + i) not in crests)
        level = 4 if below_crest < 0.62 else 3 if below_crest < 1.15 else 2
        c.put(x, y, VAPOUR[min(level, 0 if above_base < 2 else 1 if above_base < 4 else 2 if above_base < 7 else 4)])
    return c


def _wings(half: str, top: int, bank: int) -> Canvas:
    """Both halves of a wing: the one that dips is shorter and darker."""
    c, span = Canvas(), len(half.split()[0])
    marks = {(span - 1 - i, j): mark for i, j, mark in cells(half)}
    for side in (-1, 1):
        dip = side * bank
        scale = (1, 0.68, 0.88)[dip]
        for out, j in ((out, j) for out in range(span) for j in range(8)):
            if mark := marks.get((round(out / scale), j)):
                colour = mix(KEY[mark], *((WHITE, 0), (SCARLET[0], 0.3), (GOLD[5], 0.2))[dip])
                c.put(16 + out if side > 0 else 15 - out, top + j + dip * (out // 5), colour)
    return c


def plane(bank: int, frame: int) -> Canvas:
    """A red mail plane, nose up; `bank` is -1 for left and 1 for right."""
    c, body = _wings(WING, 9, bank), Canvas()
    c.paste(_wings(TAILPLANE, 23, bank))
    body.stamp(12, 3, BODY, KEY)
    # The canopy and the fin stand proud, so they swing towards the lower wing.
    proud = {
        (x, y): v for (x, y), v in body.pixels.items() if (10 < y < 16 and 13 < x < 18) or (y > 22 and 14 < x < 17)
    }
    body.fill(proud, SCARLET[3])
    for (x, y), colour in proud.items():
        body.put(x + bank, y, colour)
    overlay(c, body, 0.35)
    c.outline(0.78)
    for x, y in oval(16, 3.5, 7.5, 1.5):
        blade = y == 3 and (abs(x - 15.5) > 3.5) == bool(frame)
        if abs(x - 15.5) > 1:
            c.put(x, y, fade(CREAM[5], 235 if blade else 110 if (y == 2) == ((x < 16) == bool(frame)) else 50))
    return c


def puff(frame: int) -> Canvas:
    """Exhaust that swells and thins."""
    c, alpha = Canvas(), (255, 235, 185, 120)[frame]
    c.stamp(0, 0, PUFFS[frame], {"W": fade(WHITE, alpha), "s": fade(VAPOUR[2], alpha * 4 // 5)})
    return c


def all_images() -> dict[str, Image.Image]:
    """Every picture of the game by name."""
    return {
        "tiles": scroller_sea.sheet(),
        "clouds": grid_sheet([[cloud(i) for i in range(4)]], 112, 64),
        "plane": grid_sheet([[plane(bank, frame) for frame in range(2)] for bank in (-1, 0, 1)], 32, 32),
        "puff": grid_sheet([[puff(i) for i in range(4)]], 8, 8),
    }
