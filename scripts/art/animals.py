"""The cat, the robin and the geese."""

from canvas import Canvas, oval
from palette import CREAM, GOLD, INK, SCARLET, WOOD

COLOURS = {"o": GOLD[2], "O": GOLD[3], "w": CREAM[2], "W": CREAM[4], "k": INK, "r": SCARLET[4], "b": WOOD[4]}
CAT = """
O...o..... OOoOo..... OOOOo..... kOOko..... OWWOo....o .WWOoo...o .WOOOoo..o .OOooOo.o. .OOOOooo.. .WoWooo...
"""
ROBIN = "...bb. ...bkO bbbrr. .bWrr. ..Ww.."
GOOSE = "..WW...... OOkW...... ..WW...... ..Ww.....W .WWWWWWWWw .WWwWWWww. .wWWwwww.. ..wwwww... ...o.o.... ..oooo...."


def creature(grid: str) -> Canvas:
    """A small outlined animal."""
    c = Canvas()
    c.stamp(0, 0, grid, COLOURS)
    c.outline()
    return c


def geese() -> Canvas:
    """Two geese."""
    c = Canvas()
    for x, base in ((1, -4), (-12, 0)):
        c.paste(creature(GOOSE), x, base - 10)
        c.ground_shadow(oval(x + 5.5, base, 7, 2))
    c.solid = (-11, -6, 22, 6)
    return c
