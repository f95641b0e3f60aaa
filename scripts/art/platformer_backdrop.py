"""The platformer's valley at dusk: sky, peaks, forest and a cabin."""

import math
import random

from PIL import Image

from canvas import Canvas, box, noise, oval
from palette import GLOW, Ramp, mix, ramp, tone
from shapes import blend, dither, polygon, sparkle

WIDTH, HEIGHT = 800, 416
SKY = blend(ramp("14163a 1f2252 313068 4c3f7e 765190 ab6896 dc8c94 f6b99a"), 3)
MIST = ramp("7a6aa6")[0]
# Rock in shadow and in light, then snow in shadow, in half light and in light.
FAR_PEAKS = ramp("80669e 94709f 9078ae b98bb0 dba3b2")
NEAR_PEAKS = ramp("4d4884 6f5a92 7473b2 bf96bd f3c3c6")
# Needles in shadow and in light, then snow in shadow and in light.
WOODS = (
    ramp("625a9a 625a9a 625a9a 6c64a3"),
    ramp("474884 4c4d8a 555796 6566a4"),
    ramp("2f386c 354174 4b5491 6169a6"),
    ramp("182244 203253 535f9c 8690c6"),
)
FIELD = ramp("434c89 4b5491 555e9b 626ba7")


def _sky(c: Canvas) -> None:
    """Bands with dithered seams, early stars, a crescent and streaks of cloud."""
    for x, y in box(0, 0, WIDTH, 330):
        glow = 1 + 0.07 * math.cos((x - 560) / 260)
        c.put(x, y, tone(SKY, (y / 275) ** 1.25 * glow * (len(SKY) - 1) + dither(x, y) * 0.55))
    rng = random.Random(3)
    for i in range(130):
        x, y = rng.randrange(WIDTH), int(rng.random() ** 1.5 * 140)
        sparkle(c, x, y, int(i % 14 == 0), GLOW[5] if i % 7 == 0 else SKY[13] if i % 2 else NEAR_PEAKS[2], SKY[11])
    c.fill(set(oval(655, 70, 17, 17)) - set(oval(648, 65, 15.5, 15.5)), GLOW[4])
    c.fill(set(oval(655, 70, 16.5, 16.5)) - set(oval(650, 66, 16, 16)), GLOW[5])
    for cx, cy, half in ((90, 104, 105), (370, 122, 75), (470, 164, 130), (730, 140, 95), (330, 186, 80)):
        level = (cy / 275) ** 1.25 * (len(SKY) - 1)
        for x in range(cx - half, cx + half):
            body = 1 - ((x - cx) / half) ** 2
            top = cy - round(body * (2 + 12 * noise(x / 24, 0, cx) ** 1.5))
            bottom = cy + round(body * 5 * noise(x / 40, 1, cx))
            for y in range(top, bottom):
                c.put(x, y, tone(SKY, level + (5 if y >= bottom - 2 else 3.5 if y >= cy - 2 else 2)))


def _peak(c: Canvas, cx: int, top: int, slope: float, hues: Ramp) -> None:
    """A mountain that catches the last light on its right, and sinks into mist."""
    for x in range(max(0, cx - 260), min(WIDTH, cx + 260)):
        dx = x - cx
        crag = (noise(dx / 26, 0, cx) - 0.5) * 24 + (noise(dx / 7, 1, cx) - 0.5) * 6
        for y in range(round(top + abs(dx) * slope + crag * min(1, abs(dx) / 36)), 345):
            drop = y - top
            spine = (noise(y / 17, 2, cx) - 0.5) * min(38, drop) + (noise(y / 4, 3, cx) - 0.5) * 4 + drop * 0.12
            run = dx - math.copysign(drop * 0.62, dx - spine)
            gully = noise(run / 13, y / 52, cx) * 0.7 + noise(run / 4, y / 13, cx) * 0.3
            lit, snowy = dx > spine, gully > 0.12 + drop / 165
            fold = noise(run / 10, y / 60, cx + 1) > 0.66
            colour = hues[(4 - fold if lit else 2) if snowy else lit and not fold]
            haze = max(0, min(5, round((y - 245) / 14 + dither(x, y) * 0.8)))
            c.put(x, y, mix(colour, MIST, haze / 5))


def _fir(c: Canvas, cx: int, base: int, h: int, hues: Ramp) -> None:
    """A fir of drooping, snowy tiers."""
    c.rect(cx - h // 50, base - h // 4, 1 + h // 50 * 2, h // 4, hues[0])
    tiers = 3 + h // 18
    for tier in range(tiers, 0, -1):
        half, rim = h * 0.24 * (tier + 0.3) / tiers, base - h + h * 0.88 * tier / tiers
        rise = h * 0.88 / tiers * (1 if tier == 1 else 1.7)
        for dx in range(-int(half), int(half) + 1):
            u = abs(dx) / half
            upper = rim - rise * (1 - u) ** 1.25
            lower = rim + (1 - u * u) * h / 50 + (0, 1, 2, 1)[(dx + tier) % 4] * min(1, h / 70)
            snowline = rim - 1 - rise * 0.42 * noise((cx + dx) / (2 + h / 50), tier, h) * (1 - u * u)
            for y in range(round(upper), round(lower) + 1):
                snowy = rim - rise * (0.62 if tier > 1 else 1) + u * 2 < y < snowline
                c.put(cx + dx, y, hues[2 * snowy + (dx > (y % 3) - half * 0.2)])


def _bank(c: Canvas, base: int, swell: int, hues: Ramp, seed: int) -> list[int]:
    """A rolling slope whose colours run down from its crest; returns the crest's heights."""
    crest = [base - round(swell * noise(x / 130, 0, seed)) for x in range(WIDTH)]
    for x, top in enumerate(crest):
        for y in range(top, HEIGHT):
            c.put(x, y, tone(hues, (y - top) ** 0.5 * 0.55 + dither(x, y) * 0.4))
    return crest


def _cabin(c: Canvas, x: int, y: int) -> None:
    """A distant log cabin with its lamps lit."""
    logs, snow = ramp("2c2850 42345c 513e64"), WOODS[3][2:]
    for reach in (34, 26, 18):
        c.tint(oval(x + 21, y + 2, reach, reach / 5), SKY[-2], 0.17)
    c.bands(x, y - 18, 42, (logs[(2, 1, 0)[j % 3]] for j in range(19)))
    c.fill(polygon((x, y - 17), (x + 11, y - 29), (x + 22, y - 17)), logs[1])
    c.rect(x + 22, y - 17, 1, 18, logs[0])
    c.rect(x + 30, y - 37, 5, 8, logs[1])
    c.rect(x + 29, y - 38, 7, 2, snow[1])
    for drop, colour in ((2, logs[0]), (1, snow[0]), (0, snow[1])):
        roof = ((-4, -16), (10, -32), (35, -32), (47, -16), (22, -16), (11, -28), (-1, -16))
        c.fill(polygon(*((x + i, y + j + drop) for i, j in roof)), colour)
    for left in (x + 4, x + 26, x + 34):
        c.stamp(left, y - 11, "44.44 44.44 ..... 33.33 22.22", {str(i): v for i, v in enumerate(GLOW)})
    c.rect(x + 13, y - 11, 6, 12, logs[0])
    for i in range(9):
        c.tint(oval(x + 32 - i * i * 0.3 + 2 * math.sin(i), y - 42 - i * 4, 2 + i * 0.5, 2.4), snow[1], 0.5 - i * 0.04)


def backdrop() -> Image.Image:
    """The whole view; 800x416."""
    c, rng = Canvas(), random.Random(8)
    _sky(c)
    for cx, top, slope in ((30, 190, 0.6), (375, 196, 0.62), (520, 214, 0.5), (770, 182, 0.66)):
        _peak(c, cx, top, slope, FAR_PEAKS)
    for cx, top, slope in ((95, 176, 0.8), (640, 164, 0.76), (218, 122, 0.86)):
        _peak(c, cx, top, slope, NEAR_PEAKS)
    for layer, (base, tallest, gap) in enumerate(((330, 20, 4), (356, 34, 7))):
        crest = _bank(c, base, 30, WOODS[layer][:1], layer)
        for x in range(0, WIDTH, gap):
            if noise(x / 50, layer, 5) > 0.08:
                _fir(
                    c,
                    x + rng.randint(-2, 2),
                    crest[x] + rng.randint(2, 12),
                    rng.randint(tallest // 2, tallest),
                    WOODS[layer],
                )
    crest = _bank(c, 380, 22, FIELD[::-1], 6)
    for x in (84, 112, 131, 160, 186, 292, 314, 333, 492, 513, 590, 612, 640, 668, 690, 716):
        _fir(c, x, crest[x] + rng.randint(3, 9), rng.randint(40, 70), WOODS[2])
    _cabin(c, 532, crest[550] + 6)
    _bank(c, 410, 18, FIELD[::-1], 11)
    for x, h in ((58, 122), (12, 188), (748, 112), (790, 172)):
        _fir(c, x, HEIGHT, h, WOODS[3])
    return c.image((0, 0, WIDTH, HEIGHT))
