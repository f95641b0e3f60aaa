"""Street furniture and yard clutter. The origin is the middle of each thing's foot."""

from animals import CAT, ROBIN, creature, geese
from canvas import Canvas, box, line, noise, oval
from palette import (
    AZURE,
    CREAM,
    GLOW,
    GOLD,
    GREEN,
    INK,
    IRON,
    RED,
    SCARLET,
    SNOW,
    STONE,
    STRAW,
    VIOLET,
    WOOD,
    Ramp,
    tone,
)
from roofs import roof
from walls import GREENERY, LANTERN, METAL, masonry

TIMBER = {str(i): colour for i, colour in enumerate(WOOD)} | {"i": IRON[2], "I": IRON[4]}
LAMP_HEAD = """
.....I..... ....iIi.... ...iIIii... ..iIIIiii.. .iIIIIiiii. iiiiiiiiiii .ioyyyyyoi. .iyyWWWyyi.
.iyWWWWWyi. .iyWWWWWyi. ..iyWWWyi.. ..ioyyyoi.. ..iiiiiii.. ....Iii....
"""
SNOWMAN_FACE = """
...k...k.... ............ .....OOoo... ............ ............ .rrrrrrrRRR. ..RRRRRrrR.. .......rR...
.....k.rR... .......RR... ............ .....k...... ............ ............ .....k......
"""
FIRE_BASKET = """
IIIIIIIiiiii IoIyIoIoioii .IoIoIoioii. ..IIIiiiii.. ....Iii.....
....Iii..... ...I.i.i.... ..I..i..i... ..I..i..i... .II.....ii..
"""
BARREL = """
...444444... .4433333344. 443444444343 453444444343 345555554432 .iIIIIiiiii. 344434333221
345434333221 345434333221 344434333221 iIIIIIiiiiii 344434333221 .3443433321. ..33323221..
"""


def _finish(c: Canvas, half: int, depth: int) -> Canvas:
    """Outline a thing, shadow the ground and set its footprint."""
    c.outline()
    c.ground_shadow(oval(1.5, -1, half + 4, min(5, 2 + depth / 4)))
    c.solid = (-half, -depth, 2 * half, depth)
    return c


def lamp_post(c: Canvas, h: int) -> None:
    """An iron street lamp with a red bow."""
    c.posts(-1, -h + 13, h - 13, (IRON[4], IRON[2], IRON[1]))
    c.stamp(-3, -7, ".IIiii. ..Iii.. ..Iii.. .IIiii. .IIiii. IIIiiii IIiiiii", METAL)
    c.stamp(-5, -h, LAMP_HEAD, METAL)
    c.stamp(-3, -h + 16, "rr.g.rR rRrrRRR ..rgR.. .rR.RR. .r...R.", GREENERY)


def lamp() -> Canvas:
    """A street lamp with a halo."""
    c = Canvas()
    lamp_post(c, 42)
    c.settle([p for p in box(-5, -41, 11, 4) if p in c.pixels], 0.8)
    c.halo(0.5, -33.5, 13.5)
    c.ground_shadow(oval(1, -0.5, 7, 2.5))
    c.solid = (-3, -4, 7, 4)
    c.lights = [(0, 0, 52)]
    return c


def well() -> Canvas:
    """A stone well under a little tiled roof."""
    c = Canvas()
    masonry(c, oval(0, -6, 14, 6) + box(-14, -14, 28, 8), STONE, 6, 4)
    c.shade(box(7, -14, 8, 14), 0.25)
    c.fill(oval(0, -14, 14, 6), STONE[5])
    c.settle(oval(0, -14, 14, 6), 0.7)
    c.fill(oval(0, -14.5, 10, 3.8), STONE[1])
    c.fill(oval(0, -13, 8, 2.2), INK)
    for x in (-13, 10):
        c.posts(x, -34, 21, (WOOD[4], WOOD[3], WOOD[1]))
    c.bands(-10, -28, 20, (WOOD[4], WOOD[2]))
    c.stamp(-3, -28, ".5454. .4343. ...5.. ...5.. ..I.I. .I...I .45432 .iIIii .44321", TIMBER)
    c.stamp(13, -28, "III.. ..I.. ..I44", TIMBER)
    roof(c, -17, -32, 34, 15, RED, "scallop", 4)
    return _finish(c, 14, 13)


def _post(c: Canvas, x: int, base: int) -> None:
    """A fence post."""
    c.stamp(x, base - 14, "554 443 " + "432 " * 10 + "321 221", TIMBER)
    c.cap(x - 1, base - 13, 5, 3)


def fence() -> Canvas:
    """Rails between two posts; repeats every 24 pixels."""
    c = Canvas()
    for y in (-10, -5):
        c.bands(-12, y, 24, (WOOD[4], WOOD[2]))
        c.cap(-10, y, 21, 2 if y < -5 else 1)
    for x in (-13, 11):
        _post(c, x, 0)
    c.outline()
    c.ground_shadow(box(-11, -1, 24, 3))
    c.solid = (-13, -4, 27, 4)
    return c


def fence_side() -> Canvas:
    """A fence running away from the viewer; repeats every 16 pixels."""
    c = Canvas()
    _post(c, -1, -16)
    c.posts(0, -24, 12, (WOOD[5],))
    c.pixels = {(x, y): colour for (x, y), colour in c.pixels.items() if x == 0 or y < -20}
    c.settle(box(0, -23, 1, 9), 0.6)
    _post(c, -1, 0)
    c.outline()
    c.ground_shadow(box(1, -14, 5, 16))
    c.solid = (-2, -16, 5, 16)
    return c


def bench() -> Canvas:
    """Slats on iron legs."""
    c = Canvas()
    for x in (-12, 10):
        c.posts(x, -16, 16, (IRON[3], IRON[1]))
    c.bands(-14, -17, 28, (WOOD[i] for i in (5, 4, 3, 1, 4, 3)))
    c.bands(-14, -9, 28, (WOOD[i] for i in (3, 4, 3, 5, 2)))
    c.cap(-14, -17, 28)
    c.cap(-14, -6, 28, 4)
    return _finish(c, 14, 7)


def _barrel(c: Canvas, x: int, base: int) -> None:
    """One outlined barrel."""
    b = Canvas()
    b.stamp(x - 6, base - 14, BARREL, TIMBER)
    b.settle(oval(x, base - 12, 6, 3), 0.7)
    b.outline()
    c.paste(b)


def barrels(count: int) -> Canvas:
    """One barrel, or three in a huddle."""
    c = Canvas()
    for x, base in ((0, 0),) if count == 1 else ((1, -7), (-7, -1), (7, 0)):
        _barrel(c, x, base)
    half = 6 if count == 1 else 13
    c.ground_shadow(oval(1.5, -1, half + 4, 3.5))
    c.solid = (-half, -8, 2 * half, 8)
    return c


def _crate(c: Canvas, x: int, base: int) -> None:
    """One braced crate."""
    c.rect(x - 1, base - 17, 15, 17, WOOD[0])
    c.bands(x, base - 16, 13, (WOOD[i] for i in (5, 4, 5, 4, 5)))
    c.rect(x, base - 11, 13, 11, WOOD[3])
    c.rect(x + 2, base - 9, 9, 7, WOOD[2])
    c.rect(x + 2, base - 9, 9, 1, WOOD[1])
    c.fill(line(x + 2, base - 3, x + 9, base - 9) + line(x + 3, base - 3, x + 10, base - 9), WOOD[4])
    c.cap(x, base - 12, 13, 6)


def crates() -> Canvas:
    """Three crates, with a cat on top."""
    c = Canvas()
    for x, base in ((-14, -1), (1, 0), (-8, -12)):
        _crate(c, x, base)
    c.paste(creature(CAT), -6, -35)
    c.ground_shadow(oval(2, -1, 19, 4))
    c.solid = (-14, -9, 28, 9)
    return c


def woodpile() -> Canvas:
    """Logs stacked with their ends out."""
    c = Canvas()
    for row, count in enumerate((6, 5, 4)):
        for i in range(count):
            x, y = i * 5 - count * 5 // 2, -5 - row * 4
            c.posts(x, y - 5, 8, (WOOD[level] for level in (2, 3, 3, 2, 1)))
            c.cap(x, y - 1, 5, 5)
            c.stamp(x, y, "25541 55454 54344 44442 12221", TIMBER)
    return _finish(c, 15, 9)


def stall(cloth: Ramp, wares: tuple[Ramp, ...]) -> Canvas:
    """A market stall with a striped canopy and a lantern."""
    c = Canvas()
    c.rect(-20, -32, 40, 20, WOOD[1])
    c.bands(-20, -22, 40, (WOOD[3], WOOD[0]))
    for i, x in enumerate(range(-17, 17, 5)):
        hues = wares[i % len(wares)]
        c.bands(x, -26, 3, (CREAM[2], hues[3], hues[2], hues[2]))
    c.warm(0, -22, 24, 12)
    c.bands(-22, -16, 44, (WOOD[i] for i in (4, 4, 4, 5, 5, 2)))
    for x in range(-21, 21):
        c.rect(x, -10, 1, 10, WOOD[2 if x % 6 == 0 else 3])
        c.rect(x, -10, 1, 3 + (x % 7 in (2, 3, 4, 5)) + (x % 7 in (3, 4)), cloth[2])
    for hues, x in zip(wares, (-18, -5, 8)):
        key = {str(n): colour for n, colour in enumerate(hues)} | {"b": STRAW[4], "B": STRAW[2]}
        c.stamp(x, -19, "...43.43... .43324323.. 4324432432. 3223322322. bbbbbbbbbb. .BbBbBbBB..", key)
    for x in (-22, 20):
        c.posts(x, -32, 32, (WOOD[4], WOOD[2]))
    for j in range(18):
        half = 21 + min(j, 12) // 3
        for x in range(-half, half):
            stripe, u = divmod((x + 0.5) / half * 4.5 + 4.5, 1)
            hues = CREAM[:5] if stripe % 2 else cloth[:5]
            if j < 16 or abs(u - 0.5) < (0.4, 0.24)[j - 16]:
                c.put(x, j - 46, hues[4 if j == 12 else 2 if j > 12 or j < 2 else 3])
            if j < 12.5 - 3 * noise(x / 4, 0):
                c.settle([(x, j - 46)], j / 22 + 0.6 * noise(x / 6, j / 6), 3 - (x > half - 4))
    c.stamp(13, -29, LANTERN, METAL)
    c.lights = [(0, 6, 38)]
    return _finish(c, 22, 16)


def cart() -> Canvas:
    """A handcart loaded with sacks."""
    c = Canvas()
    c.bands(-16, -24, 30, (WOOD[i] for i in (4, 3, 2, 1, 1, 1, 1, 1)))
    for cx, cy in ((-9, -21), (7, -21), (-1, -23)):
        for x, y in oval(cx, cy, 6, 6):
            c.put(x, y, tone(STRAW, 3.6 - (x - cx + y - cy) / 4))
        c.settle(oval(cx, cy - 3.5, 5, 3), 0.7)
    c.bands(-17, -17, 32, (WOOD[i] for i in (5, 4, 3, 1, 4, 3, 3, 1, 3, 2)))
    c.cap(-17, -17, 32)
    for j, level in enumerate((4, 2)):
        c.fill(line(15, j - 11, 27, j - 7), WOOD[level])
    c.posts(11, -8, 8, (WOOD[3], WOOD[1]))
    c.fill(oval(-4.5, -7.5, 7.5, 7.5), IRON[2])
    c.fill(oval(-4.5, -7.5, 6.5, 6.5), WOOD[5])
    c.fill(oval(-4.5, -7.5, 5.3, 5.3), WOOD[0])
    for dx, dy in ((5, 0), (0, 5), (3, 3), (3, -3)):
        c.fill(line(-5 - dx, -8 - dy, -5 + dx, -8 + dy), WOOD[4])
    c.put(-5, -8, IRON[5])
    return _finish(c, 17, 10)


def snowman() -> Canvas:
    """A snowman in a hat and scarf."""
    c = Canvas()
    for cy, r in ((-7, 8.5), (-18, 6)):
        for x, y in oval(0, cy, r, r * 0.9):
            lit = ((x + 0.3 * r) ** 2 + (y - cy + 0.35 * r) ** 2) ** 0.5 / r
            c.put(x, y, tone(SNOW, 4.6 - 2.7 * lit))
    key = {"k": IRON[1], "K": IRON[3], "o": GLOW[1], "O": GLOW[2], "r": SCARLET[3], "R": SCARLET[2]}
    c.stamp(-6, -28, "...KKkkk.... ...KKkkk.... ...KKkkk.... ...rrRRR.... .KKKKkkkkk..", key)
    c.stamp(-6, -20, SNOWMAN_FACE, key)
    c.cap(-3, -28, 5)
    c.outline(0.55)
    c.fill(line(-8, -11, -14, -16) + line(-12, -14, -15, -13) + line(8, -11, 13, -17) + line(11, -15, 14, -14), WOOD[3])
    c.ground_shadow(oval(1, -0.5, 11, 3))
    c.solid = (-7, -6, 14, 6)
    return c


def signpost() -> Canvas:
    """Two boards pointing opposite ways."""
    c = Canvas()
    c.posts(-1, -26, 26, (WOOD[4], WOOD[3], WOOD[1]))
    c.stamp(-7, -24, "555555555555555.. 4422424222424444. 44444444444444443 333333333333333..", TIMBER)
    c.stamp(-9, -18, "..55555555555555 .444224222422444 4444444444444444 ..33333333333333", TIMBER)
    c.cap(-7, -24, 15, 3)
    c.paste(creature(ROBIN), 1, -29)
    return _finish(c, 2, 4)


def sledge() -> Canvas:
    """A child's sledge."""
    c = Canvas()
    c.bands(-9, -8, 16, (SCARLET[i] for i in (4, 2, 3, 3, 1)))
    for x in (-6, 3):
        c.posts(x, -3, 2, (WOOD[4], WOOD[2]))
    c.rect(-11, -1, 20, 1, WOOD[5])
    c.stamp(7, -8, ".55. 4..5 ...5 ...5 ...5 ...5 ..5.", TIMBER)
    c.cap(-9, -6, 16, 3)
    return _finish(c, 9, 5)


def reeds() -> Canvas:
    """Dry bulrushes for the pond's edge."""
    c = Canvas()
    for x, lean, h in ((-4, -3, 9), (-2, -1, 14), (0, 0, 10), (2, 1, 16), (4, 3, 11), (1, 5, 7)):
        c.fill(line(x, -1, x + lean, -h), STRAW[3 + h % 2])
        if h > 10:
            c.stamp(x + lean, -h - 3, "32 32 32 21", TIMBER)
            c.cap(x + lean, -h - 3, 2, 1)
    c.ground_shadow(oval(1, -0.5, 7, 2))
    c.solid = (-3, -2, 6, 2)
    return c


def cabbages() -> Canvas:
    """A garden bed of winter greens."""
    c = Canvas()
    c.bands(-19, -13, 38, (WOOD[i] for i in (4, 0, 1, 1, 1, 1, 1, 1, 1, 1, 5, 3, 2)))
    for x in (-19, 18):
        c.rect(x, -13, 1, 11, WOOD[4])
    c.cap(-19, -3, 38, 11)
    for i, x in enumerate(range(-17, 16, 9)):
        key = {str(n): colour for n, colour in enumerate((GREEN, VIOLET)[i == 2])}
        c.stamp(x, -12, "..344.. .34433. 2343323 3233232 1322321 .11111.", key)
        c.cap(x + 1, -11, 5)
    return _finish(c, 19, 9)


def brazier() -> Canvas:
    """A basket of fire to warm hands at."""
    c = Canvas()
    c.stamp(-6, -11, FIRE_BASKET, METAL)
    c.outline()
    flame = "....1..... ....21.... ...132..1. .1.232.... .21343.21. 123454232. 1345554321 2345554432"
    c.stamp(-5, -19, flame, {str(n): colour for n, colour in enumerate(GLOW)})
    c.halo(0, -14, 12)
    c.ground_shadow(oval(0, -1, 8, 2.5))
    c.solid = (-5, -5, 10, 5)
    c.lights = [(0, -2, 40)]
    return c


def all_furniture() -> dict[str, Canvas]:
    """Every small prop by name."""
    plain = (
        lamp,
        well,
        fence,
        fence_side,
        bench,
        crates,
        woodpile,
        cart,
        snowman,
        signpost,
        sledge,
        reeds,
        cabbages,
        geese,
        brazier,
    )
    return {draw.__name__: draw() for draw in plain} | {
        "barrel": barrels(1),
        "barrels": barrels(3),
        "stall_red": stall(SCARLET, (GOLD, GREEN, SCARLET)),
        "stall_blue": stall(AZURE, (SCARLET, CREAM, GOLD)),
    }
