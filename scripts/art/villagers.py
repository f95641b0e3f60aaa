"""Eight villagers, each dressed from shared text grids 16 pixels wide.

Marks: 1-4 coat, a-d hat, x-z scarf, t/s/S skin, h/H hair, w/W fur, e eye, r cheek, g brass,
k/K boot, p trouser. Each part holds its views from the front, the right and the back.
"""

from dataclasses import dataclass

from PIL import Image

import palette as pal
from canvas import Canvas, oval
from palette import Colour, Ramp, mix, ramp

FRONT, SIDE, BACK = range(3)

HEAD = """
...hHHHHHHHHh... ...hhHHHHHHHH... ...hHHHHHHHHh...
..hHHHHHHHHHHh.. ..hhHHHHHHHHHH.. ..hHHHHHHHHHHh..
..hHHtHHHttHHh.. ..hhHHHHHtHHtH.. ..hHHHHHHHHHHh..
..hHsSSSSSSsHh.. ..hhHHHHsSSSS... ..hHHHHHHHHHhh..
..hsSeSSSSeSsh.. ..hhHssHSSSeS... ..hHHHHHHHHHhh..
..tsSeSSSSeSst.. ..hhhstsSSSeSS.. ..thHHhHHhHHht..
...srrSSSSrrs... ...hhhtsSrrSS... ...hhHhhHhhhh...
....ssSttSss.... ....hhttssSst... ....hhhhhhhh....
"""
COAT = """
....yzzzzzzy.... .....yzzzzzy.... ....yzzzzzzy....
...3xyyyyzyx2... ....yxyyyyyx.... ...3xxyyyyxx2...
...4332xxzy22... ...zy233332..... ...43xzy33322...
....433g3zy2.... ...zy233333..... ....43zy3322....
....43323yx2.... ...yx233333g.... ....43yx3322....
....333g3322.... ....22333333.... ....33333322....
....33323322.... ....22333332.... ....33332322....
...4333132221... ....22333332.... ...3333312221...
...wWWWwWWwww... ....wwWWWWWw.... ...wWWWWWWwww...
"""
SKIRT = """
...3333333222... ....22233333.... ...3333333222...
..433233232221.. ...2232333233... ..433233232221..
..wWWWWWWWWwww.. ...wwWWWWWWWw... ..wWWWWWWWWwww..
"""
BOBBLE = """
.......WW....... ....WW.......... .......WW.......
......WWWw...... ...WWWw......... ......WWWw......
.......ww....... ....wwccc....... .......ww.......
.....cddccb..... ....bccdddc..... .....cddccb.....
....cddccccb.... ...bccccddcc.... ....cddccccb....
...cWcWcWcwbw... ...wbWcWcWcWc... ...cWcWcWcwbw...
..cccccccccbbb.. ..bbcccccccccc.. ..cccccccccbbb..
..dcdcdcdcdbcb.. ..bcbdcdcdcdcd.. ..dcdcdcdcdbcb..
..cbcbcbcbcaba.. ..abacbcbcbcbc.. ..cbcbcbcbcaba..
"""
TOP_HAT = """
................ ................ ................
.....ccccbb..... .....bbcccc..... .....ccccbb.....
....cddcccbb.... ....bbccddcc.... ....cddcccbb....
....cdcccbba.... ....abbccdcb.... ....cdcccbba....
....cdcccbba.... ....abbccdcb.... ....cdcccbba....
....cdcccbba.... ....abbccdcb.... ....cdcccbba....
....yzzyygyx.... ....xxyyyzgy.... ....yzzyyyxx....
.cddddccccccbbb. .bbbcccccdddddc. .cddddccccccbbb.
..bbaaaaaaaaaa.. ..aaaaaaaaaabb.. ..bbaaaaaaaaaa..
"""
HOOD = """
................ ................ ................
................ ................ ................
.......cc....... ..cc............ .......dc.......
.....cddccb..... ..bccdddcc...... .....cddccb.....
....cddccccb.... ..bcccddddcc.... ....cddcbccb....
...cdccccccbb... ..bccccccccWW... ...cddccbccbb...
..cdcWWWWWWcbb.. .bbccccccWWWWW.. ..cddcccbcccbb..
.cccWWwwwwWWbbb. .bbcccccWWww.... .ccdccccbcccbbb.
.ccWw......wWbb. .bbccccWWw...... .cccccccbcccbbb.
.cWw........wwb. .bbccccWw....... .cccccccbccbbbb.
.cW..........wb. .bbccccW........ .cccccccbccbbba.
.cW..........wb. .abbcccW........ .bccccccbcbbbba.
.bW..........wa. .abbbccW........ .bbccccbbbbbbaa.
..Ww........ww.. ..abbbbWw....... ..bbbbbbbbbbaa..
...W........w... ...aabbww....... ...abbbbbaaaa...
"""
TRAPPER = """
................ ................ ................
................ ................ ................
................ ................ ................
.....cddccb..... .....bccddc..... .....cddccb.....
...ccddccccbb... ...bbcccddccc... ...ccddcbccbb...
..ccWWWWWWWwbb.. ..bbcccccWWWWW.. ..ccdcccbcccbb..
..cWWWWWWWWwwb.. ..bbcccccWWWWW.. ..ccccccbccbbb..
.WcwWwWWwWwwwbw. ..bbccccbwWwWw.. .Wcbbbbbbbbbbaw.
.Wc..........bw. ..wwWcccW....... .WcWWWWWWWWwwbw.
.Wc..........bw. ...wwcccW....... .WcwWwWWwWwwwbw.
.Wb..........aw. ....wbcbW....... .Wb..........aw.
.Ww..........ww. ....wWbWw....... .Ww..........ww.
..w..........w.. .....www........ ..w..........w..
"""
EARMUFFS = """
................ ................ ................
................ ................ ................
......hHHh...... ...hHHh......... ......hHHh......
.....hHHHHh..... ..hHHHHh........ .....hHHHHh.....
.....hhHHhh..... ..hhHHhHHH...... .....hHHHhh.....
....HcddcccH.... ...hhHdHHHHH.... ....HchhhhcH....
...ccHHHHHHbb... ...hHHcHHHHHH... ...ccHHHHHHbb...
..cHHHHHHHHHHb.. ..hhHHcHHHHHHH.. ..cHHHHHHHHHHb..
..c..........b.. ......c......... ..c..........b..
.dd..........cc. .....ddc........ .dd..........cc.
cddc........bccb ....cddcc....... cddc........bccb
cccb........bbbb ....ccccb....... cccb........bbbb
.bb..........ba. .....bbb........ .bb..........ba.
"""
CAP = """
................ ................ ................
................ ................ ................
................ ................ ................
.......cb....... ......bc........ .......cb.......
....ccddcccb.... ....bccdddc..... ....ccddcccb....
..ccdddccccccb.. ..bbccccdddcc... ..ccdddccccccb..
.ccdccccccccbbb. .bbccccccccccb.. .ccdccccccccbbb.
.bbbcddddccbbaa. .abbbbbbbbcdddd. .bbcccccccbbbaa.
...abbbbbbbaa... ..aaaa....abbb.. ..aabbbbbbaaaa..
"""
BEARD = """
...H........h... .......H........ ................
...HH.HHHH.Hh... .......HH..HHH.. ................
...hHHHttHHHh... .......hHHHHt... ................
....hHHHHHHh.... ........hHHHH... ................
.....hHHHhh..... .........hHHh... ................
.......hh....... ..........hh.... ................
"""
PLAITS = """
................ ................ ................
..H..........h.. ...hH........... ..H..........h..
.HHh........hHh. ..hHH........... .HHh........hHh.
.hH..........Hh. ..Hh............ .hH..........Hh.
.Hh..........hh. .hH............. .Hh..........hh.
.c............c. .cc............. .c............c.
"""
# Legs and arm seen from the right: stepping, standing, stepping with the other foot.
SIDE_LEGS = """
.....pp..pp..... ......ppp....... .....pp..pp.....
....kk....KK.... ......pKK....... ....KK....kk....
....kk....KKK... ......kKK....... ....KK....kkk...
.....kk...kk.... ......kKKK...... .....KK...kk....
"""
SIDE_ARM = """
......143....... ......143....... ......143.......
.....1431....... ......1431...... ......1443......
....1431........ ......1431...... .......1433.....
....zy1......... ......1zy1...... ........11zy....
....yx.......... .......yx....... ..........yx....
"""

FAIR, TAN = ramp("c07a72 eeb096 ffd3b0"), ramp("9c5c52 cc8c68 e8ad7e")
BROWN, DEEP = ramp("6e4042 a06648 bf8358"), ramp("55303a 82503f a06a4a")
GINGER, BLOND = ramp("9a3c2e dd7238"), ramp("b87c3c f2c468")
DARK, GREY, CHESTNUT = ramp("251a33 47304a"), ramp("9c98b8 e2e0ee"), ramp("4f2b33 864a3a")


@dataclass(frozen=True)
class Villager:
    """What one villager wears."""

    hat: str
    hat_colours: Ramp
    coat: Ramp
    scarf: Ramp
    skin: Ramp
    hair: Ramp
    whiskers: str = ""
    skirt: bool = False
    child: bool = False

    def key(self) -> dict[str, Colour]:
        """The colour of each grid mark."""
        return {
            **dict(zip("1234", self.coat[1:])),
            **dict(zip("abcd", self.hat_colours[1:])),
            **dict(zip("xyz", self.scarf[2:])),
            **dict(zip("tsS", self.skin)),
            **dict(zip("hH", self.hair)),
            **dict(zip("wW", pal.CREAM[2::2])),
            **dict(zip("kK", pal.WOOD[2:])),
            "e": pal.INK,
            "r": mix(self.skin[2], pal.SCARLET[3], 0.38),
            "g": pal.GOLD[4],
            "p": pal.IRON[2],
        }


CAST = (
    Villager(BOBBLE, pal.SCARLET, pal.AZURE, pal.GOLD, FAIR, CHESTNUT),
    Villager(HOOD, pal.SCARLET, pal.SCARLET, pal.CREAM, TAN, DARK, skirt=True),
    Villager(TOP_HAT, pal.IRON, pal.VIOLET, pal.SCARLET, FAIR, GREY, BEARD),
    Villager(EARMUFFS, pal.PINK, pal.GOLD, pal.TEAL, DEEP, DARK, skirt=True),
    Villager(TRAPPER, pal.WOOD, pal.GREEN, pal.SCARLET, FAIR, GINGER, BEARD),
    Villager(BOBBLE, pal.GREEN, pal.PINK, pal.CREAM, FAIR, BLOND, PLAITS, child=True),
    Villager(EARMUFFS, pal.AZURE, pal.TEAL[1:], pal.PINK, BROWN, GREY, skirt=True),
    Villager(CAP, pal.GOLD, pal.SCARLET, pal.AZURE, BROWN, DARK, child=True),
)


def _view(part: str, index: int) -> list[str]:
    """One of the three grids that a part holds side by side."""
    return part.split()[index::3]


def frame(who: Villager, view: int, step: int) -> Image.Image:
    """One 24x32 frame; `step` 1 stands, 0 and 2 stride."""
    c, key = Canvas(), who.key()

    def wear(rows: list[str], y: int) -> None:
        c.stamp(4, y, " ".join(rows), key)

    swing, dip = step - 1, int(step != 1)
    coat = _view(COAT, view)
    if who.skirt:
        coat = coat[:7] + _view(SKIRT, view)
    if who.child:
        coat = coat[:4] + coat[7:]
    neck = (19 if who.child else 16) + dip + 1
    if view == SIDE:
        wear(_view(SIDE_LEGS, step), 26)
    else:
        for x, lift in ((8, swing), (13, -swing)):
            c.stamp(x, 25 - lift, "ppp ppp ppp KKk KKk", key)
    wear(coat, neck)
    sleeve = 1 if who.child else 3
    if view == SIDE:
        arm = _view(SIDE_ARM, step)
        wear(arm[2:] if who.child else arm, neck + 2)
    else:
        c.stamp(6, neck + 2, ".4 " + "42 " * (sleeve + swing) + "zy yx", key)
        c.stamp(16, neck + 2, "2. " + "12 " * (sleeve - swing) + "yy xx", key)
    wear(_view(HEAD, view), neck - 8)
    wear(_view(who.whiskers, view), neck - 3)
    wear(_view(who.hat, view), neck - 15)
    c.outline(0.76)
    c.ground_shadow(oval(12, 29.5, 8, 2.6))
    return c.image((0, 0, 24, 32))


def sheet() -> Image.Image:
    """Three columns a villager; rows face up, right, down and left."""
    out = Image.new("RGBA", (72 * len(CAST), 128))
    for v, who in enumerate(CAST):
        for step in range(3):
            up, right, down = (frame(who, view, step) for view in (BACK, SIDE, FRONT))
            left = right.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            for row, image in enumerate((up, right, down, left)):
                out.paste(image, (72 * v + 24 * step, 32 * row))
    return out
