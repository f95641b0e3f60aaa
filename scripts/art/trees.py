"""Firs, bare trees and bushes. The origin is the foot of the trunk."""

import math
import random

from canvas import Canvas, Point, box, chance, line, noise, oval
from palette import AZURE, BARK, FIR, GLOW, GOLD, PINK, SCARLET, STONE, Ramp, tone
from walls import masonry

STAR = "....y.... ....W.... ...yWy... yyyWWWyyo .yWWWWWo. ..yWWWo.. ..yWyWo.. .yyo.oyo. .o.....o."
# fmt: off
BAUBLES = (
    (-3, -85), (5, -73), (-9, -69), (-1, -56), (12, -59), (-16, -53), (-8, -41),
    (7, -41), (19, -45), (-23, -38), (-14, -25), (2, -24), (18, -28),
)
# fmt: on


def _bough(
    c: Canvas, root: tuple[float, float], tip: tuple[float, float], width: float, light: float, hues: Ramp
) -> None:
    """A drooping spray of needles with a pad of snow on its back."""
    dx, dy = tip[0] - root[0], tip[1] - root[1]
    length = math.hypot(dx, dy)
    reach = int(width) + 3
    area = box(
        int(min(root[0], tip[0])) - reach, int(root[1]) - reach, int(abs(dx)) + 2 * reach, int(dy) + 2 * reach + 2
    )
    body: dict[Point, tuple[float, float]] = {}
    for x, y in area:
        px, py = x + 0.5 - root[0], y + 0.5 - root[1]
        t = (px * dx + py * dy) / length**2
        py -= abs(dx) * 0.45 * t * (1 - t)
        t, s = (px * dx + py * dy) / length**2, (px * dy - py * dx) / length
        if 0 <= t <= 1 and abs(s) <= 0.5 + width * min(t / 0.7, (1 - t) / 0.3):
            body[x, y] = t, s
    for (x, y), (t, s) in list(body.items()):
        if (x, y + 1) not in body and x % 2 and t > 0.4:
            body[x, y + 1] = t, s
    c.shade({(x, y + j) for x, y in body for j in (1, 2)} - set(body), 0.3)
    for (x, y), (t, s) in body.items():
        needle = (t * length - abs(s) * 1.3) % 3.4 < 1.2
        under = (x, y + 1) not in body
        c.put(x, y, tone(hues, light - 2 + 3.4 * min(t, 0.8) + (0.4 if needle else -0.2) - 0.7 * under))
        if (x, y + 2) in body and not under and t < 0.84:
            pad = 1 - 0.75 * math.hypot((t - 0.66) / 0.42, s / width * 0.7) - 0.3 * chance(int(tip[0]), int(tip[1]))
            c.settle([(x, y)], pad + 0.1, 4 if light > 3.3 and pad > 0.55 else 3 if light > 2.6 else 2)


def _crown(c: Canvas, base: int, h: int, half: int, tiers: int, hues: Ramp, seed: int) -> None:
    """Rings of boughs from the lowest up, each drawn from its sides to its front."""
    rng = random.Random(seed)
    for tier in range(tiers):
        t = 1 - tier / tiers
        radius = half * (0.04 + 0.96 * t)
        rim = base - h + (h - half * 0.26) * (0.05 + 0.95 * t**1.12)
        top = max(base - h, rim - h / tiers * 1.25)
        ring = Canvas()
        c.fill(oval(0, rim - 1, radius * 0.7, radius * 0.26 + 1), hues[1])
        count = max(3, round(radius / 5) + 2)
        spread = sorted((2 * i / (count - 1) - 1 for i in range(count)), key=abs, reverse=True)
        for side in spread:
            angle = side * 1.4 + rng.uniform(-0.1, 0.1)
            across = side * 0.5 + math.sin(angle) * 0.5
            tip = (across * radius + rng.uniform(-1, 1), rim + math.cos(angle) * radius * 0.34 + rng.uniform(-1.4, 1.4))
            width = min(4.2, 1.2 + radius * 0.2)
            _bough(ring, (across * radius * 0.14, top), tip, width, 3 - across * 0.9 + (1 - t) * 0.6, hues)
        for drop in (2, 3):
            c.shade([(x, y + drop) for x, y in ring.pixels], 0.24)
        for x, y in ring.pixels:
            c.snow.pop((x, y + 2), None)
            c.snow.pop((x, y + 1), None)
        c.paste(ring)
    c.posts(-1, base - h - 1, 4, (hues[4], hues[3]))
    c.cap(-1, base - h + 2, 2, 2)


def fir(h: int, half: int, tiers: int, hues: Ramp = FIR, seed: int = 0) -> Canvas:
    """A fir on a short trunk."""
    c = Canvas()
    c.posts(-3, -12, 12, (BARK[i] for i in (2, 3, 3, 2, 1, 1)))
    c.rect(-4, -2, 8, 2, BARK[2])
    _crown(c, -6, h - 6, half, tiers, hues, seed)
    c.outline()
    c.ground_shadow(oval(2, -2, half * 0.92, half * 0.3))
    c.solid = (-half // 2, -10, half, 10)
    return c


def festive_tree() -> Canvas:
    """The square's great fir, hung with lights, in a ring of stone."""
    c = Canvas()
    masonry(c, oval(0, -8, 24, 8) + box(-24, -13, 48, 5), STONE, 7, 4)
    c.fill(oval(0, -13, 24, 8), STONE[4])
    c.settle(oval(0, -13, 24, 8), 0.7)
    c.fill(oval(0, -14, 19, 5.5), BARK[1])
    c.settle(oval(0, -14, 19, 5.5), 0.2, 1)
    c.posts(-3, -24, 12, (BARK[i] for i in (3, 4, 3, 2, 2, 1)))
    crown = Canvas()
    _crown(crown, -18, 88, 36, 7, FIR, 5)
    # A lighter load of snow than other firs carry keeps the lights against green.
    crown.snow = {p: (ready * 2 - 0.9, level) for p, (ready, level) in crown.snow.items() if ready > 0.66}
    c.paste(crown)
    for x, hues in ((-22, SCARLET), (-12, AZURE), (13, GOLD)):
        y = -12 + (x == -12) * 3 + (x == 13) * 2
        c.rect(x - 1, y - 1, 10, 10, hues[0])
        c.bands(x, y, 8, (hues[i] for i in (4, 4, 4, 2, 3, 3, 3, 2)))
        c.rect(x + 3, y, 2, 8, SCARLET[3] if hues is GOLD else GOLD[4])
        c.cap(x, y + 1, 8)
    c.outline()
    bulbs = []
    for y, radius in ((-92, 7), (-79, 12), (-65, 17), (-51, 23), (-36, 29)):
        for x in range(-radius, radius + 1):
            u = x / radius
            at = (x, round(y + radius * 0.26 * (1 - u * u) - u * 4))
            c.put(*at, GOLD[2])
            if (x + radius) % 5 == 1:
                bulbs.append(at)
    for x, y in bulbs:
        c.warm(x + 0.5, y + 0.5, 4.5, 4.5)
    for x, y in bulbs:
        c.stamp(x - 1, y - 1, ".o. oWy .y.", {"o": GLOW[2], "y": GLOW[3], "W": GLOW[5]})
    for i, (x, y) in enumerate(BAUBLES):
        hues = (SCARLET, AZURE, SCARLET, GOLD, PINK)[i % 5]
        c.stamp(x - 1, y, ".33. 3532 3322 .21.", {str(n): colour for n, colour in enumerate(hues)})
    c.stamp(-5, -113, STAR, {"o": GLOW[2], "y": GLOW[3], "W": GLOW[5]})
    c.halo(-0.5, -108.5, 12)
    c.ground_shadow(oval(2, -6, 33, 10))
    c.solid = (-24, -20, 48, 20)
    c.lights = [(0, -4, 84)]
    return c


def bare_tree(size: float, seed: int) -> Canvas:
    """A leafless tree that forks four times."""
    c, rng = Canvas(), random.Random(seed)
    wood: set[Point] = set()
    twigs: set[Point] = set()

    def grow(x: float, y: float, angle: float, length: float, depth: int) -> None:
        girth = (3.1, 1.9, 1.1, 0.5, 0.5)[depth]
        for _ in range(2):
            angle += rng.uniform(-0.2, 0.2)
            nx, ny = x + math.sin(angle) * length / 2, y - math.cos(angle) * length / 2
            for px, py in line(x, y, nx, ny):
                (wood if depth < 3 else twigs).update(oval(px, py, girth, girth) or [(px, py)])
            x, y = nx, ny
        if depth < 4:
            for turn in (-0.8, 0.05, 0.8) if depth == 0 else (-0.5, 0.5):
                grow(x, y, angle * 0.88 + turn + rng.uniform(-0.15, 0.15), length * rng.uniform(0.62, 0.84), depth + 1)

    grow(0, -3, 0, size, 0)
    wood.update(oval(0, -1, 5.5, 2))
    for x, y in wood:
        level = 4 if (x - 1, y) not in wood else 2 if (x + 2, y) not in wood else 3
        c.put(x, y, BARK[level - (noise(x, y / 4, seed) > 0.75)])
    c.outline(0.6)
    for x, y in twigs - wood:
        c.put(x, y, BARK[4 if x < 0 else 3])
    limbs = wood | twigs
    for x, y in sorted(limbs):
        if (x, y - 1) not in limbs and y < -8 and {(x - 1, y), (x + 1, y), (x - 1, y + 1), (x + 1, y + 1)} & limbs:
            c.settle([(x, y - 1)] + [(x, y)] * ((x, y) in wood), noise(x / 4, y / 4) + 0.2, 4)
    c.ground_shadow(oval(2, -1, size * 0.75, size * 0.22))
    c.solid = (-5, -6, 10, 6)
    return c


def _foliage(c: Canvas, clumps: tuple[tuple[float, float, float], ...], hues: Ramp) -> None:
    """Round clumps of leaves, back to front, lit from the upper left."""
    for cx, cy, r in clumps:
        c.shade(oval(cx, cy + 1, r + 0.6, r), 0.3)
        for x, y in oval(cx, cy, r, r * 0.9):
            u, v = (x + 0.5 - cx) / r, (y + 0.5 - cy) / r
            leaf = ((0.6, 0.6, 0, -0.5), (0, -0.5, -0.5, 0))[y % 2][(x + y // 2 * 2) % 4]
            c.put(x, y, tone(hues, 2.9 - 0.6 * u - 1.5 * v + leaf))
            if v < 0.02 + 0.2 * math.sin(x * 1.1 + cy):
                c.settle([(x, y)], 0.4 - v * 0.55 + leaf * 0.3, 3 - (u > 0.5))


def bush(hues: Ramp, berries: bool) -> Canvas:
    """A low evergreen."""
    c = Canvas()
    _foliage(c, ((0, -11, 6), (-6, -6, 5.5), (6, -6, 5.5), (0, -4, 5)), hues)
    for x, y in ((-8, -5), (-3, -9), (3, -11), (7, -5), (0, -3), (-4, -3)) if berries else ():
        c.stamp(x, y, "rR", {"r": SCARLET[4], "R": SCARLET[2]})
    c.outline()
    c.ground_shadow(oval(1, -1, 14, 4))
    c.solid = (-9, -7, 18, 7)
    return c


def room_tree() -> Canvas:
    """A dense round tree that fills a 32x32 cell."""
    c = Canvas()
    c.posts(-3, -8, 7, (BARK[i] for i in (3, 4, 3, 2, 2, 1)))
    c.rect(-4, -3, 8, 1, BARK[2])
    clumps = (
        (0, -24, 7.4),
        (-8, -21, 6.5),
        (8, -21, 6.5),
        (-9, -13, 6.4),
        (9, -13, 6.4),
        (0, -10, 6.4),
        (-1, -17, 6.6),
    )
    _foliage(c, clumps, FIR)
    c.outline()
    c.ground_shadow(oval(0, -5, 16, 5))
    c.solid = (-16, -32, 32, 32)
    return c


def rock(rx: int, ry: int) -> Canvas:
    """A boulder with a flat top."""
    c = Canvas()
    for x, y in oval(0, -ry, rx, ry) + oval(rx * 0.5, -ry * 0.6, rx * 0.7, ry * 0.6):
        facet = (y + ry) / ry + 0.35 * x / rx + 0.3 * chance(x // 3)
        c.put(x, y, STONE[4 if facet < -0.3 else 3 if facet < 0.3 else 2 if facet < 0.9 else 1])
        if facet < 0.15:
            c.settle([(x, y)], 0.4 - facet * 0.6)
    c.outline()
    c.ground_shadow(oval(2, -1, rx + 4, 3))
    c.solid = (-rx, -ry, 2 * rx, ry)
    return c
