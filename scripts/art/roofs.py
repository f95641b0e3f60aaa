"""Roofs and chimneys, each with the snow it would carry."""

import math

from canvas import Canvas, box, chance, noise, oval
from palette import INK, STONE, WOOD, Ramp, tone
from walls import masonry


def _shingle(along: int, down: int, seed: int, style: str) -> tuple[float, float]:
    """A roof pixel's step from the base tone, and how well it holds snow."""
    if style == "thatch":
        down += int(noise(along / 2, down // 9, seed) * 2.6)
        row, v = divmod(down, 9)
        straw = chance(along, (down + int(chance(along, seed) * 5)) // 5, seed)
        step = (-1.4, -0.7, -0.2, 0, 0, 0.2, 0.4, 0.7, 0.7)[v] + (straw > 0.8) * 0.8 - (straw < 0.2) * 0.8
        return step, v / 8
    h, w = (5, 6) if style == "scallop" else (4, 7)
    row, v = divmod(down, h)
    column, u = divmod(along + row % 2 * 3, w)
    luck = chance(column, row, seed)
    step = (luck > 0.86) * 0.8 - (luck < 0.16) * 0.8
    if style == "scallop":
        if v == 4 and u in (0, 1, 5) or v == 3 and u == 0:
            return -1.7, 0
        if v == 0 and u in (2, 3, 4) or u == 0:
            return -1, 0.1
        return step + (v == 4 and u < 4 or v == 3 and u == 1) * 0.8, v / 4
    if v == 0:
        return -1.3, 0
    if u == 0:
        return -0.9, 0.3
    return step + (v == 3 and u < 5) * 0.7, v / 3


def _readiness(x: int, y: int, hold: float, height: float, seed: int) -> float:
    """Snow spreads down from the ridge in drifts, taking the lips of the shingles first."""
    return 0.2 * hold + 0.46 * height + 0.56 * noise(x / 14, y / 11, seed) - 0.08


def icicles(c: Canvas, x: int, y: int, w: int) -> None:
    """Icicles that appear under an eave once all else is white."""
    for i in range(x + 2, x + w - 2, 3):
        luck = chance(i, y, 3)
        for j in range(int(luck * 9) - 4):
            c.settle([(i, y + j)], 0.08 - 0.02 * j, 2)


def roof(c: Canvas, x: int, eave: int, w: int, h: int, hues: Ramp, style: str, hip: int = 3) -> None:
    """A slope that faces the viewer; `hip` is how far the ridge is drawn in at each end."""
    top, seed = eave - h, w + h
    c.shade(box(x, eave, w, 5), 0.28)
    c.shade(box(x, eave, w, 3), 0.3)
    for j in range(h):
        rise = 1 - j / (h - 1)
        inset = round(hip * (rise**2.6 if style == "thatch" else rise**0.85))
        inset += style == "thatch" and max(0, j - h + 3)
        for i in range(inset, w - inset):
            px, py = x + i, top + j
            step, hold = _shingle(i, j - h + 2, seed, style)
            level = 2.55 + 0.75 * rise + 0.3 - 0.6 * i / w + step
            if i - inset < 2:
                level = 4 - (i - inset) * (j % 4 == 0)
            elif w - inset - i <= 2:
                level = 2 - (j % 4 == 0)
            if j < 4:
                level = (4, 5, 3, 1)[j] - (j < 3 and i % 6 == 0) * 1.2
            if j >= h - 2:
                level = 1 + (j == h - 2) * (style == "thatch")
            c.put(px, py, tone(hues, level))
            lip = h - 2 - 4.5 * noise(px / 6, eave, seed) * abs(math.cos(px / 5))
            if j < lip:
                drift = noise(px / 17, j / 4.5, seed + 1) + 0.45 * (j / h) + 0.2 * i / w
                lee = w - inset - i < 3 + 3 * noise(j / 4, 0, seed)
                crest = j < 2 + 5 * noise(px / 9, 0, seed)
                shade = 2 if lee or drift > 1.06 or j > lip - 4 else 4 if crest or drift < 0.36 else 3
                c.settle([(px, py)], _readiness(px, py, hold, 1.3 if j < 3 else rise, seed), shade)
    icicles(c, x, eave - 1, w)


def gable(c: Canvas, cx: int, eave: int, half: int, rise: int, depth: int, hues: Ramp, style: str) -> None:
    """Two slopes running away from the viewer."""
    seed = half + depth
    board = 4 if half > 18 else 3
    for x in range(cx - half, cx + half):
        left = x < cx
        d = cx - 1 - x if left else x - cx
        front = eave - rise + round(d * rise / half)
        c.shade(box(x, front, 1, board + 1), 0.26)
        c.shade(box(x, front, 1, board - 1), 0.28)
        start = front - depth
        for y in range(start, front):
            step, hold = _shingle(front - y, d + 2, seed + left, style)
            level = (3.6 if left else 2.3) - 0.7 * d / half + step
            if d < 2:
                level = (5 - d if left else 3 - d * 2) - ((front - y) % 6 == 0)
            elif d == half - 1:
                level = 2 if left else 1
            elif y == start:
                level = 4 if left else 2.6
            c.put(x, y, tone(hues, level))
            edge = front - board - 0.5 - 2.6 * noise(x / 4, eave, seed)
            if y < edge:
                drift = noise((front - y) / 13, d / 4.5, seed + left) + 0.55 * d / half
                crest = d < 1 + 4 * noise(y / 6, 0, seed)
                shade = (4 if crest or drift < 0.4 else 3) if left else 3 if crest else 2
                shade -= drift > 1.04 or d >= half - 2
                c.settle([(x, y)], _readiness(x, y, hold, 1.3 if d < 2 else 1 - d / half, seed), shade)
        trim = (hues[1], WOOD[5 if left else 4], WOOD[4 if left else 3], WOOD[1])
        c.bands(x, front - board, 1, trim[4 - board :])
        c.shade(box(x, start - 1, 1, 1), 0.4)
    c.shade(box(cx + half, eave - depth, 3, depth), 0.35)
    c.shade(box(cx - half - 1, eave - depth, 1, depth), 0.4)


def chimney(c: Canvas, x: int, base: int, h: int, hues: Ramp = STONE) -> None:
    """A stack 10 wide standing on a roof, and the place its smoke starts."""
    c.shade(box(x + 3, base - h + 8, 11, h - 6))
    s, top = Canvas(), base - h
    masonry(s, box(x, top + 6, 10, h - 6), hues, 5, 3)
    s.shade(box(x + 7, top, 3, h), 0.3)
    s.shade(box(x, top + 7, 10, 1))
    s.bands(x - 1, top, 12, (hues[i] for i in (4, 4, 4, 4, 5, 3, 2)))
    s.rect(x + 1, top + 1, 8, 3, hues[1])
    s.rect(x + 2, top + 2, 6, 2, INK)
    s.outline()
    s.settle(set(box(x - 1, top, 12, 5)) - set(box(x + 1, top + 1, 8, 3)), 0.5)
    c.paste(s)
    for i in range(-1, 11):
        heap = range(base - round(2.4 * noise(i / 3, base)), base + 1)
        c.settle([(x + i, y) for y in heap], 0.3, 3 if i < 7 else 2)
    c.chimneys.append((x + 5, top + 1))


def spire(c: Canvas, cx: int, eave: int, half: int, h: int, hues: Ramp) -> None:
    """A pointed roof that flares at the eaves."""
    c.shade(box(cx - half + 3, eave, 2 * half - 6, 3), 0.4)
    s = Canvas()
    for j in range(h):
        t = j / (h - 1)
        reach = round(1 + (half - 1) * (0.62 * t + 0.38 * t**4))
        for i in range(-reach, reach):
            step, hold = _shingle(i, j, 4, "slate")
            side = (i + 0.5) / reach
            level = 1 if j == h - 1 else step * 0.8 + (4.2 if side < -0.5 else 3.2 if side < 0.45 else 1.9)
            s.put(cx + i, eave - h + j, tone(hues, level))
            if h * 0.3 + 7 * noise(i / 2, 1) + i * 0.6 < j < h - 1 - 2 * noise(i / 3, 0):
                s.settle([(cx + i, eave - h + j)], 0.4 * hold + 0.6 * t, 3 if side < 0.45 else 2)
    s.fill(oval(cx, eave - h, 2, 2), hues[5])
    s.outline()
    c.paste(s)
