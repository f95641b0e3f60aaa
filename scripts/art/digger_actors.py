"""The digger's mole and its three pursuers, facing right in 24x24 cells."""

from PIL import Image

from canvas import Canvas, line
from palette import AZURE, CREAM, GLOW, GOLD, GREEN, INK, IRON, PINK, SCARLET, WHITE, Colour, ramp
from shapes import grid_sheet, key, overlay, sparkle

VELVET = ramp("2a2340 4f4670 756a98 9a8fb8 c0b6d6 e6dff0")
SKIN = ramp("4f2436 9c4f52 d17c68 f0a583 ffc9a0 ffe9cc")
COMMON = key("kWwr", (INK, WHITE, CREAM[3], SCARLET[1]))

MOLE = """
.......yYYYy..........
.....yYYYYyyy.II......
....yYYyyyyyyIGGL.....
....yYyyyyyyoIGGL.....
...ooooooooooooI......
....2222222222oo......
...233334443333.......
...2333444WWk333..PP..
..22333333Wkk3444pPPp.
..22333333Wkk44444ppp.
..2233333333344444....
..22233333344rW4......
.222333333444.W.......
.22bB33333Bb4.........
.2abBBBBBBBbb.........
.aabbbbbbbybb.........
..aabbbbbbbba.........
...aaabbbbaa..........
"""
NOSE = """
...344443...........
..34445543..........
..34444443..........
..344444443.........
..344444443.........
..2444444443........
..24444444443.......
..234444444543......
..2344444444543.....
..23444444444553....
..223444444444553...
..2333344444445554..
.233443334444p4554p.
.2344443244ppppppppq
.2344433233ppppppppq
.2233322233qqppppqq.
..2221kkk1222qqqqq..
....111111..2222....
"""
CUCUMBER = """
......yo....
.....343....
....34443...
...3454432..
...3444332..
..344433322.
..344333322.
..344333322.
..343333322.
..343333322.
..354333322.
..343333322.
.3443233221.
.3453235221.
.344323221..
3443233221..
345323521...
34323221....
.322211.....
"""
STRAWBERRY = """
.........g........
....G...gG...G....
....gG.gGg.GGg....
..GGggGGggGgggGG..
.Ggg3gggd3ggd3gdd.
..44433d3333d332..
.4454333333333322.
.4y43333333333322.
44433333333333332.
443333333333333322
43y333333333333322
.3333333333333322.
.333y333333333322.
..33333333333322..
..2333y33333322...
...22333333y22....
.....222y2221.....
.......2211.......
"""
PAWS = (
    "33334pPWW 22333ppp. ....qppWW .....qq..",
    "334..... 2334pP.. .23pppWW ...qpp.. ...W.W..",
    ".334 .233 pPp3 ppp. W.W.",
    "334.pPWW 2333ppp. .22qppWW",
)
MOLE_KEY = (
    COMMON
    | key("1234", VELVET[1:])
    | key("oyYIGL", (GOLD[2], GOLD[3], GOLD[4], IRON[4], GLOW[5], WHITE))
    | key("abBqpP", (*AZURE[2:5], *PINK[3:]))
)
# For each frame of a walk: the body's bob, then the far and the near foot's offsets.
GAIT = ((1, (3, 0), (-3, 0)), (0, (0, 0), (0, -1)), (1, (-3, 0), (3, 0)), (0, (0, -1), (0, 0)))


def _legs(x: int, frame: int, far: Colour, near: Colour) -> Canvas:
    """Two striding legs under hips at `x`."""
    c = Canvas()
    for hip, (dx, dy), colour in zip((x + 1, x - 1), GAIT[frame][1:], (far, near)):
        leg = Canvas()
        for i, j in line(hip, 17, hip + dx, 21 + dy):
            leg.rect(i, j, 2, 1, colour)
        leg.stamp(hip + dx, 21 + dy, "ooo. oooo", {"o": colour})
        overlay(c, leg)
    return c


def _part(c: Canvas, x: int, y: int, grid: str, marks: dict[str, Colour]) -> None:
    """Stamp a limb in front of the body."""
    part = Canvas()
    part.stamp(x, y, grid, marks)
    overlay(c, part, 0.45)


def mole(frame: int) -> Canvas:
    """A miner who scoops as it walks."""
    c, y = _legs(8, frame, PINK[3], PINK[4]), 1 + GAIT[frame][0]
    _part(c, 1, y, MOLE, MOLE_KEY)
    _part(c, *((10, y + 12), (8, y + 13), (5, y + 12), (8, y + 12))[frame], PAWS[frame], MOLE_KEY)
    c.outline(0.8)
    c.stamp(19, y, ("..y .y. ... YYy ... .y.", "... .Y. ... YY. ... .Y.")[frame % 2], key("yY", GLOW[3:]))
    return c


def dazed(frame: int) -> Canvas:
    """The mole sat down with its lamp out, seeing stars."""
    c, x = Canvas(), 1 + (0, 1, 1, 0)[frame]
    c.stamp(x, 5, MOLE, MOLE_KEY | key("GL", IRON[2:4]))
    c.stamp(
        x + 8, 11, "4kkkk3 kWWWWk kWkkWk kWkWW4 3kkk44" if frame % 2 else "4kkkk3 4WWWWk kWkkWk kWWkWk 3kk4k4", MOLE_KEY
    )
    c.stamp(x + 13, 16, "rr qq .q", MOLE_KEY)
    _part(c, 14, 18, "..Pp ..Pp bbpp aaqq", MOLE_KEY)
    _part(c, x + 3, 17, ".33. 233. pPp. ppp. W.W.", MOLE_KEY)
    c.outline(0.8)
    orbit = ((2, 4), (5, 2), (9, 1), (14, 1), (18, 2), (21, 4), (15, 5), (8, 5))
    for i in (0, 4):
        sparkle(c, *orbit[(frame + i) % 8], 1, WHITE, GLOW[3])
    return c


def nose(frame: int) -> Canvas:
    """A nose with a cold, which sniffs as it walks."""
    c, y = _legs(9, frame, SKIN[2], SKIN[3]), 1 + GAIT[frame][0]
    marks = COMMON | key("12345", SKIN[1:]) | key("qp", (SCARLET[3], SCARLET[4]))
    _part(c, 2, y, NOSE, marks)
    c.stamp(5, y + 2, "kk.....kk .kkk.kkk. .WWW2WWWW .WkW2WWkW .WkW2WWkW .WWW2WWW. .222.....", marks)
    if frame > 1:
        c.stamp(8, y + 15, "kkk", marks)
    c.outline(0.8)
    c.stamp(18, y + 18, ("B", "B b", "B B b", ". . B")[frame], key("bB", AZURE[4:]))
    return c


def cucumber(frame: int) -> Canvas:
    """A sour cucumber that sways on its legs."""
    c, y = _legs(10, frame, GREEN[2], GREEN[4]), GAIT[frame][0] + 1
    marks = COMMON | key("12345", GREEN[1:]) | key("oy", GOLD[3:5])
    body = Canvas()
    body.stamp(6, y, CUCUMBER, marks)
    body.stamp(10, y + 4, "kk...kk .kk.kk. WWW.WWW WkW.WkW .WW.WW.", marks)
    body.stamp(11, y + 10, ".kkkk kWkWk k...." if frame < 2 else "kkkkk kWrWk .kkk.", marks)
    sway = (1, 0, -1, 0)[frame]
    body.pixels = {(i + sway * (j < y + 4), j): colour for (i, j), colour in body.pixels.items()}
    c.stamp(16, y + 10 + frame % 2, "...44 33344" if frame < 2 else "33... .3344 ...44", marks)
    overlay(c, body)
    _part(c, 3, y + 10, "..444 .44.. 55... 55..." if frame < 2 else "55... 55444 ..44.", marks)
    c.outline(0.8)
    return c


def strawberry(frame: int) -> Canvas:
    """A strawberry that gnashes its teeth."""
    c, y = _legs(10, frame, GREEN[2], GREEN[3]), 1 + GAIT[frame][0]
    marks = COMMON | key("12345", SCARLET[1:]) | key("dgGy", (*GREEN[2:5], GOLD[4]))
    _part(c, 3, y, STRAWBERRY, marks)
    c.stamp(9, y + 6, "kk.......kk .kkk...kkk. .WWkk.kkWW. .WWkW.WWkW. ..WWW.WWW..", marks)
    jaws = ("kkkkkkkk kWWkWWkk .kkkkkk.", "kWkWWkWk kkkkkkkk .kWrrWk. ..kkkk..")
    c.stamp(10, y + 12, jaws[frame // 2], marks)
    c.outline(0.8)
    return c


def sheet() -> Image.Image:
    """Four frames for each actor; 96x120."""
    return grid_sheet([[draw(i) for i in range(4)] for draw in (mole, nose, cucumber, strawberry, dazed)], 24, 24)
