"""The fox's animations: idle, run, jump, celebrate and freeze."""

import math
from dataclasses import replace

from PIL import Image

from canvas import Canvas, chance, line
from hero import Pose, fox
from palette import AZURE, GLOW, PINK, SNOW, WHITE, fade, mix, ramp, tone
from shapes import blend, grid_sheet, polygon, sparkle

FROST = ramp("2b4a8c 4f8fd0 7cc0ec b4e6fa e8fbff")
THROUGH_ICE = blend(ramp("1b2a66 2f58a8 62a8ec b4e6fa ffffff"), 2)

# One ankle's path through a stride, from the heel's strike.
STRIDE = (
    (10, -4.5, -25),
    (5, -3.5, 0),
    (-1, -3.5, 0),
    (-7, -5.5, 40),
    (-11, -10, 85),
    (-11, -13, 110),
    (-6, -12, 95),
    (1, -10, 55),
    (8, -11, 10),
    (12, -9, -25),
)
# Hip height, lean, near ankle, far ankle, near arm, far arm, tail, scarf, ears and face.
LEAP = (
    (-11, 22, (-4, -3.5, 0), (4, -3.5, 0), (-65, -40), (-40, -10), (-85, -70), -60, 14, "keen"),
    (-18, 6, (-5, -6, 60), (1, -6, 50), (45, 85), (95, 130), (-48, 5), -30, 30, "keen"),
    (-19, 4, (-6, -7, 70), (6, -11, 25), (-40, -15), (105, 140), (-42, -10), -35, 28, "keen"),
    (-19, 6, (-6, -9, 70), (7, -13, 15), (-60, -35), (105, 140), (-50, -25), -50, 20, "keen"),
    (-18, 12, (-2, -11, 50), (7, -12, 15), (-75, -60), (95, 120), (-62, -45), -70, 10, "calm"),
    (-17, 15, (2, -11, 25), (8, -11, 5), (-90, -85), (85, 105), (-76, -60), -88, 2, "calm"),
    (-18, 9, (1, -10, 20), (9, -10, 0), (-100, -115), (90, 110), (-90, -65), -105, -4, "calm"),
    (-18, 2, (-2, -8, 30), (8, -8, -10), (-112, -135), (95, 125), (-100, -65), -118, -8, "calm"),
    (-18, -2, (-3, -6, 35), (6, -6, 5), (-120, -145), (100, 130), (-105, -65), -125, -10, "calm"),
    (-10.5, 22, (-5, -3.5, 0), (5, -3.5, 0), (-50, -10), (50, 75), (-92, -25), -95, 26, "wince"),
    (-13.5, 9, (-4, -3.5, 0), (4, -3.5, 0), (-30, 5), (35, 55), (-68, -90), -55, 8, "calm"),
)
STARTLED = Pose(
    hip=(1, -15),
    lean=-6,
    feet=((-4, -3.5, 0), (8, -5, -30)),
    arms=((-95, -140), (85, 125)),
    tail=(-70, -125),
    scarf=-70,
    ears=4,
    face="shock",
)


def run(frame: int) -> Canvas:
    """One of ten frames: two strides."""
    t = frame / 10 * math.tau
    swing = 62 * math.cos(t + 0.4)
    pose = Pose(
        hip=(1, (-15, -13.5, -14.5, -16.5, -17)[frame % 5]),
        lean=15,
        feet=(STRIDE[frame], STRIDE[(frame + 5) % 10]),
        arms=((-swing - 8, 55 - swing), (swing, 55 + swing)),
        tail=(-80 + 10 * math.sin(2 * t), -42 - 34 * math.cos(2 * t)),
        scarf=-102,
        flutter=2 * t,
        ears=16 + 7 * math.sin(2 * t - 1.5),
        face="keen",
    )
    return fox(pose)


def jump(frame: int) -> Canvas:
    """One of eleven frames, from crouch to landing."""
    y, lean, near, far, near_arm, far_arm, tail, scarf, ears, face = LEAP[frame]
    return fox(Pose((0, y), lean, (near, far), (near_arm, far_arm), tail, scarf, frame * 1.2, ears, face))


def celebrate(frame: int) -> Canvas:
    """One of eleven frames of a star jump among sparks."""
    t = frame / 11 * math.tau
    y = (-11, -12.5, -16, -19, -20.5, -21, -20.5, -19, -16.5, -13.5, -11.5)[frame]
    spread = (1 - math.cos(t)) / 2
    foot = min(-3.5, y + 12 - 3 * spread)
    pose = Pose(
        hip=(0, y),
        lean=7 - 12 * spread,
        feet=((-4 - 5 * spread, foot, 55 * spread), (3 + 7 * spread, foot, -35 * spread)),
        arms=((-50 - 62 * spread, -100 - 50 * spread), (50 + 42 * spread, 110 + 5 * spread)),
        tail=(-62 + 14 * math.sin(t), -75 + 45 * math.sin(2 * t)),
        scarf=-60 + 22 * math.sin(t),
        flutter=2 * t,
        ears=12 + 12 * math.sin(t),
        face="glad",
    )
    c = fox(pose)
    for i, (x, top) in enumerate(((-23, -50), (24, -24), (21, -54), (-27, -38), (27, -40))):
        age = (frame + i * 9) % 11
        if age < 6:
            sparkle(c, x, top - age // 2, (1, 2, 3, 2, 1, 0)[age], GLOW[5], (GLOW[3], PINK[3], AZURE[4])[i % 3])
    return c


def _freeze(c: Canvas, height: float, gleam: int | None) -> None:
    """Grow a faceted block of ice round the fox, up to `height`."""
    block = polygon((-24, 0), (-28, -24), (-24, -47), (-14, -62), (10, -63), (22, -50), (26, -20), (23, 0))
    face = polygon((-19, -4), (-23, -24), (-20, -45), (-12, -57), (8, -58), (18, -48), (21, -20), (19, -4))
    ice = {(x, y) for x, y in block if -y < height + abs((x + 40) % 10 - 5) * 1.6 - abs(x) * 0.3}
    for x, y in ice:
        streak = (x + y) % 64 in (6, 7, 8, 11, 62, 63) or (gleam is not None and abs(x + y - gleam) < 4)
        beside = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        if not beside <= ice:
            colour = FROST[4 if beside <= block else 0]
        elif (x, y) in c.pixels:
            chilled = tone(THROUGH_ICE, sum(c.pixels[x, y][:3]) / 765 * len(THROUGH_ICE) - 1)
            colour = mix(mix(c.pixels[x, y], chilled, 0.88), FROST[4], 0.45 * streak)
        elif (x, y) in face:
            colour = fade(FROST[3 if streak else 2], 225 if streak else 190)
        else:
            shaded = y > -5 or (x > 0 and y > -20)
            colour = fade(FROST[4 if y < -47 and x < 9 else 1 if shaded else 3 if x < 0 else 2], 240)
        c.put(x, y, colour)
    for crack in ((-23, -24, -27, -24), (-19, -4, -22, -2), (8, -58, 9, -61), (18, -48, 20, -50), (21, -20, 24, -20)):
        c.fill(ice.intersection(line(*crack)), FROST[4])


def die(frame: int) -> Canvas:
    """One of twelve frames: a start, a shiver, then ice from the feet up."""
    if frame == 0:
        return fox(Pose(hip=(0, -12), lean=14, ears=35, face="wince", arms=((20, 120), (40, 120))))
    if frame < 3:
        y = -18 - frame
        feet = ((-6, y + 10, 50), (10, y + 8, -35))
        c = fox(replace(STARTLED, hip=(1, y), feet=feet, tail=(-85, -80), scarf=-50, flutter=frame, ears=12))
    else:
        c = fox(replace(STARTLED, hip=(1 + (frame < 8) * (frame % 2), -15), flutter=min(frame, 7)))
        _freeze(c, (6, 14, 24, 35, 46, 56, 80, 80, 80)[frame - 3], {9: -52, 10: -22}.get(frame))
    for i in range(10 if frame < 9 else 0):
        reach = 17 + frame * 1.6
        x, y = math.cos(i * 0.63) * reach, -30 + math.sin(i * 0.63) * reach
        if chance(i, frame) > 0.35:
            sparkle(c, round(x), round(y), int(i % 2 and frame < 6), WHITE, SNOW[1])
    if frame >= 10:
        sparkle(c, 17, -55, 5 if frame == 10 else 3, WHITE, FROST[3])
    return c


def sheet() -> Image.Image:
    """A row of 64x64 cells for each animation."""
    moves = ((run, 10), (jump, 11), (celebrate, 11), (die, 12))
    return grid_sheet([[fox(Pose())], *([move(i) for i in range(n)] for move, n in moves)], 64, 64, (32, 64))
