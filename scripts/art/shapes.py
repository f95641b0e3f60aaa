"""Shapes at fractional positions, rounded shading and sprite sheets, for the games' art."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image

from canvas import Canvas, Point, box
from palette import INK, Colour, Ramp, mix, tone

Vec = tuple[float, float]

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def dither(x: int, y: int) -> float:
    """An ordered threshold in (-0.5, 0.5)."""
    return (BAYER[y % 4][x % 4] - 7.5) / 16


def step(start: Vec, degrees: float, length: float) -> Vec:
    """The point `length` away from `start`: 0 degrees is down, 90 right and 180 up."""
    angle = math.radians(degrees)
    return start[0] + math.sin(angle) * length, start[1] + math.cos(angle) * length


def _around(points: Sequence[Vec], margin: float) -> list[Point]:
    """The pixels of a rectangle that holds the points."""
    xs, ys = zip(*points)
    x, y = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
    return box(x, y, math.ceil(max(xs) + margin) - x + 1, math.ceil(max(ys) + margin) - y + 1)


def capsule(a: Vec, b: Vec, ra: float, rb: float) -> set[Point]:
    """The pixels of a round-ended stroke whose radius runs from `ra` to `rb`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    out = set()
    for x, y in _around((a, b), max(ra, rb)):
        px, py = x + 0.5 - a[0], y + 0.5 - a[1]
        t = max(0, min(1, (px * dx + py * dy) / (dx * dx + dy * dy or 1)))
        if math.hypot(px - dx * t, py - dy * t) <= ra + (rb - ra) * t:
            out.add((x, y))
    return out


def polygon(*corners: Vec) -> set[Point]:
    """The pixels whose centres lie in a polygon."""
    edges = list(zip(corners, (*corners[1:], corners[0])))
    out = set()
    for x, y in _around(corners, 0):
        px, py = x + 0.5, y + 0.5
        if (
            sum((ay > py) != (by > py) and px < ax + (py - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges)
            % 2
        ):
            out.add((x, y))
    return out


def rounded(c: Canvas, points: Iterable[Point], hues: Ramp, level: float = 3, depth: int = 2) -> None:
    """Paint a shape with a lit upper edge and a shadow `depth` pixels deep along its lower edge."""
    area = set(points)
    for x, y in area:
        lit = (x, y - 1) not in area and (x, y + 1) in area
        dark = (x, y + depth) not in area or (x - 1, y + depth - 1) not in area
        c.put(x, y, tone(hues, level + (1 if lit else -1 if dark else 0)))


def overlay(c: Canvas, part: Canvas, contour: float = 0.5) -> None:
    """Paint a part, and darken what lies beside it so that it stands clear."""
    ring = {p for x, y in part.pixels for p in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
    c.tint(ring, INK, contour)
    c.paste(part)


def key(marks: str, colours: Iterable[Colour]) -> dict[str, Colour]:
    """A text grid's key: one colour for each mark."""
    return dict(zip(marks, colours))


def blend(colours: Ramp, steps: int) -> Ramp:
    """A longer ramp with `steps` entries from each colour to the next."""
    return (*(mix(a, b, i / steps) for a, b in zip(colours, colours[1:]) for i in range(steps)), colours[-1])


def sparkle(c: Canvas, x: int, y: int, reach: int, core: Colour, rays: Colour) -> None:
    """A four-pointed glint."""
    for i in range(reach, -1, -1):
        c.fill(((x - i, y), (x + i, y), (x, y - i), (x, y + i)), rays if i == reach and i else core)


def grid_sheet(rows: Sequence[Sequence[Canvas]], w: int, h: int, origin: Point = (0, 0)) -> Image.Image:
    """Lay canvases in cells of `w` by `h`, each with its own (0, 0) at the cell's `origin`."""
    sheet = Image.new("RGBA", (w * max(map(len, rows)), h * len(rows)))
    for j, row in enumerate(rows):
        for i, c in enumerate(row):
            sheet.paste(c.image((-origin[0], -origin[1], w, h)), (i * w, j * h))
    return sheet
