"""The dusk palette: ramps run dark to light, from violet shadow towards warm light."""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]


def ramp(codes: str) -> Ramp:
    """Parse space-separated RRGGBB codes."""
    return tuple((int(c[:2], 16), int(c[2:4], 16), int(c[4:], 16), 255) for c in codes.split())


def tone(colours: Ramp, level: float) -> Colour:
    """The ramp's entry nearest to `level`."""
    return colours[max(0, min(len(colours) - 1, round(level)))]


def mix(a: Colour, b: Colour, t: float) -> Colour:
    """Move `a` towards `b`, keeping its alpha."""
    red, green, blue = (round(a[i] + (b[i] - a[i]) * t) for i in range(3))
    return red, green, blue, a[3]


def fade(colour: Colour, alpha: int) -> Colour:
    """The same colour at another alpha."""
    return colour[0], colour[1], colour[2], alpha


INK, SHADOW, WHITE = ramp("171329 111446 ffffff")

GRASS = ramp("223847 28434e 2f4f55 395f5c 49736a 6f949b")
DIRT = ramp("37334a 51465a 605261 695a66 77666e 8f7f84")
COBBLE = ramp("322f4b 43415f 555473 5f6080 6d6f90 8486a6")
ICE = ramp("2a3c66 46629a 5a7db0 6689ba 7fa3cb a9c9e6")
SNOW = ramp("6f78b2 a5b0de c8d2f1 dfe6fa f1f5ff")

WOOD = ramp("24172b 3d2636 593640 7a4d48 9d6a54 c28f62")
BARK = ramp("1d172d 32263d 493549 624a58 80646a 9d8280")
STONE = ramp("25233f 3f3d5c 585777 706f8f 8c89a5 ada7b9")
PLASTER = ramp("463c5e 6f6283 968499 b7a2a8 d0bab2 e6d2bd")
ROSE = ramp("432c4e 6b4565 925f78 b07a85 c99692 e0b5a3")
IRON = ramp("14132a 22223f 343659 4c5178 6d759c 98a2c2")

RED = ramp("2e162f 54223c 7c2d41 a23f47 c25a50 df8462")
SLATE = ramp("1a1b3a 293059 384576 495d92 6079ab 85a0c8")
TEAL = ramp("14223a 1b3c50 245864 317577 4a948a 7ab8a2")
PLUM = ramp("1f1733 352649 4b365e 634873 7f6089 a485a4")
STRAW = ramp("32202f 583a3c 7d5645 a0764f c0975c dcba78")
FIR = ramp("0f1a2e 142d3b 1a4247 235951 35745c 579470")
SPRUCE = ramp("111933 182a47 1f3e58 2a5669 3d747e 62989a")
PINE = ramp("0c1329 102036 153042 1b424c 255657 386d64")
GLOW = ramp("9c4530 dc7a36 f9a845 ffcb66 ffe59a fff7d6")

SCARLET = ramp("3d1533 7a1f3f b52f45 e04a4c f57a5f ffb088")
AZURE = ramp("1a1c4a 273c86 3560b8 4b8ade 7ab6f0 b8e0ff")
GREEN = ramp("12293a 17504b 22795a 3fa564 7ccb74 c0e898")
GOLD = ramp("4a2430 8f4c30 cc812f f0b03c ffd666 fff0a8")
VIOLET = ramp("26174a 4b2a7d 7440a8 9d5fca c58be2 e9bff5")
PINK = ramp("471a45 862c62 c44a82 ec739d fba3b9 ffd4d8")
CREAM = ramp("4b4166 8a7f9f bdb0bd e6dad2 f8f0e0 fffcf2")
