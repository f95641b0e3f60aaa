"""A sparse pixel canvas that carries a snow cap beside its colours."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from PIL import Image

from palette import GLOW, INK, SHADOW, SNOW, Colour, fade, mix, tone

Point = tuple[int, int]
Box = tuple[int, int, int, int]


def chance(*keys: int) -> float:
    """A repeatable value in [0, 1) for the given integers."""
    h = 0x9E3779B9
    for key in keys:
        h = (h ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        h = (h ^ h >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        h ^= h >> 13
    return h / 2**32


def noise(x: float, y: float, seed: int = 0, period: int = 1 << 20) -> float:
    """Smooth value noise in [0, 1) that repeats every `period` units."""
    i, j = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - i, y - j))
    a, b, c, d = (chance((i + m) % period, (j + n) % period, seed) for n in (0, 1) for m in (0, 1))
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v


def box(x: int, y: int, w: int, h: int) -> list[Point]:
    """The pixels of a rectangle."""
    return [(i, j) for j in range(y, y + h) for i in range(x, x + w)]


def oval(cx: float, cy: float, rx: float, ry: float) -> list[Point]:
    """The pixels whose centres lie in an ellipse."""
    area = box(math.floor(cx - rx), math.floor(cy - ry), int(2 * rx) + 2, int(2 * ry) + 2)
    return [(x, y) for x, y in area if math.hypot((x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry) <= 1]


def line(x0: float, y0: float, x1: float, y1: float) -> list[Point]:
    """The pixels of a line one pixel thick."""
    n = max(1, math.ceil(max(abs(x1 - x0), abs(y1 - y0))))
    return [(math.floor(x0 + (x1 - x0) * i / n + 0.5), math.floor(y0 + (y1 - y0) * i / n + 0.5)) for i in range(n + 1)]


def cells(grid: str) -> Iterator[tuple[int, int, str]]:
    """The marks of a text grid: whitespace separates rows and '.' is empty."""
    for y, row in enumerate(grid.split()):
        for x, mark in enumerate(row):
            if mark != ".":
                yield x, y, mark


def save(image: Image.Image, path: Path) -> None:
    """Write an optimised PNG."""
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)


class Canvas:
    """Unbounded pixels. Painting a pixel hides the snow that lay on it."""

    def __init__(self) -> None:
        self.pixels: dict[Point, Colour] = {}
        self.snow: dict[Point, tuple[float, int]] = {}
        self.solid: Box = (0, 0, 0, 0)
        self.chimneys: list[Point] = []
        self.lights: list[tuple[int, int, int]] = []

    def put(self, x: int, y: int, colour: Colour) -> None:
        """Paint one pixel."""
        self.pixels[x, y] = colour
        self.snow.pop((x, y), None)

    def fill(self, points: Iterable[Point], colour: Colour) -> None:
        """Paint many pixels."""
        for x, y in points:
            self.put(x, y, colour)

    def rect(self, x: int, y: int, w: int, h: int, colour: Colour) -> None:
        """Paint a rectangle."""
        self.fill(box(x, y, w, h), colour)

    def bands(self, x: int, y: int, w: int, colours: Iterable[Colour]) -> None:
        """Paint one row per colour, downwards."""
        for i, colour in enumerate(colours):
            self.rect(x, y + i, w, 1, colour)

    def posts(self, x: int, y: int, h: int, colours: Iterable[Colour]) -> None:
        """Paint one column per colour, rightwards."""
        for i, colour in enumerate(colours):
            self.rect(x + i, y, 1, h, colour)

    def stamp(self, x: int, y: int, grid: str, key: Mapping[str, Colour]) -> None:
        """Paint a text grid."""
        for i, j, mark in cells(grid):
            self.put(x + i, y + j, key[mark])

    def tint(self, points: Iterable[Point], colour: Colour, amount: float) -> None:
        """Shift pixels that are already painted towards a colour."""
        for p in points:
            if p in self.pixels:
                self.pixels[p] = mix(self.pixels[p], colour, amount)

    def shade(self, points: Iterable[Point], amount: float = 0.35) -> None:
        """Cast a shadow on what is painted, and on its snow."""
        for p in points:
            self.tint([p], SHADOW, amount)
            if p in self.snow:
                self.snow[p] = self.snow[p][0], min(2, self.snow[p][1])

    def warm(self, cx: float, cy: float, rx: float, ry: float) -> None:
        """Spill lamplight on what is painted, in two bands."""
        for scale in (1, 0.75):
            self.tint(oval(cx, cy, rx * scale, ry * scale), GLOW[2], 0.12)

    def settle(self, points: Iterable[Point], readiness: float, level: int = 3) -> None:
        """Let snow lie on pixels: readiness 1 whitens first and 0 last."""
        for p in points:
            self.snow[p] = readiness, level

    def cap(self, x: int, y: int, w: int, h: int = 2) -> None:
        """Lay a rounded pillow of snow whose lowest row is `y`."""
        for j in range(h):
            inset = max(0, j - h + 2) + (j == h - 1 and h > 3)
            for i in range(inset, w - inset):
                gather = 0.65 + 0.35 * noise((x + i) / 4, y)
                self.settle([(x + i, y - j)], gather * (1 - 0.7 * j / h))

    def outline(self, strength: float = 0.7) -> None:
        """Ring the picture with a dark shade of each neighbouring colour, and its snow with violet."""
        ring: dict[Point, Colour] = {}
        for (x, y), colour in self.pixels.items():
            for p in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if p not in self.pixels:
                    dark = mix(colour, INK, strength)
                    ring[p] = min(dark, ring.get(p, dark), key=sum)
        self.pixels.update(ring)
        for x, y in ring:
            beside = [p for p in ((x, y + 1), (x - 1, y), (x + 1, y)) if p in self.snow and p not in ring]
            if beside:
                self.snow[x, y] = self.snow[beside[0]][0] * 0.85, 0

    def ground_shadow(self, points: Iterable[Point]) -> None:
        """Slip a translucent shadow with a fainter rim under the picture."""
        area = set(points)
        for x, y in sorted(area):
            inner = {(x - 2, y), (x + 2, y), (x, y - 1), (x, y + 1)} <= area
            self.pixels.setdefault((x, y), fade(SHADOW, 84 if inner else 44))

    def halo(self, cx: float, cy: float, radius: float) -> None:
        """Slip rings of translucent lamplight behind the picture."""
        for scale, alpha in ((0.55, 70), (0.78, 36), (1, 15)):
            for p in oval(cx, cy, radius * scale, radius * scale):
                self.pixels.setdefault(p, fade(GLOW[3], alpha))

    def paste(self, other: "Canvas", dx: int = 0, dy: int = 0) -> None:
        """Paint another canvas, with its snow, over this one."""
        for (x, y), colour in other.pixels.items():
            if colour[3] == 255 or (x + dx, y + dy) not in self.pixels:
                self.put(x + dx, y + dy, colour)
        for (x, y), snow in other.snow.items():
            self.snow[x + dx, y + dy] = snow

    def bounds(self) -> Box:
        """The smallest rectangle that holds picture and snow."""
        xs, ys = zip(*self.pixels, *self.snow)
        return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def image(self, area: Box | None = None) -> Image.Image:
        """The picture within `area`."""
        return _render(self.pixels, area or self.bounds())

    def snow_image(self, area: Box) -> Image.Image:
        """The snow cap, shaded along its lower edges, with readiness as alpha."""
        out: dict[Point, Colour] = {}
        body = {p for p, (_, level) in self.snow.items() if level > 0}
        for (x, y), (readiness, level) in self.snow.items():
            above, below = (x, y - 1) in body, (x, y + 1) in body
            if above and not below:
                level = min(level, 1)
            elif above and (x, y + 2) not in body and (x, y - 3) in body:
                level = min(level, 2)
            elif below and not above and level == 3:
                level = 4
            alpha = 64 + round(max(0, min(1, readiness)) * 24) * 191 // 24
            out[x, y] = fade(tone(SNOW, level), alpha)
        return _render(out, area)


def _render(pixels: Mapping[Point, Colour], area: Box) -> Image.Image:
    """Crop sparse pixels into an image."""
    data = bytes(channel for p in box(*area) for channel in pixels.get(p, (0, 0, 0, 0)))
    return Image.frombytes("RGBA", area[2:], data)
