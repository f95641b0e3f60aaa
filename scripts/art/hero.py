"""The platformer's fox, drawn over a posed skeleton. The origin is between the feet."""

import math
from dataclasses import dataclass

from canvas import Canvas, Point, oval
from palette import CREAM, GOLD, INK, PINK, SCARLET, WHITE, WOOD, ramp
from shapes import Vec, capsule, key, overlay, polygon, rounded, step

FUR = ramp("3d1a2c 82332e bd5329 ea7d2f fba64a ffd083")
COAT = ramp("14223a 1a4660 1f7080 2a9d9b 5ccbb4 a8ecd2")

HEAD = """
.........llllllll...........
.......llllllllllll.........
.....oollllllllllllo........
....ooolllooooooolllo.......
...doooooooooooooooooo......
...doooooooooooooooooo......
..ddoooooooooooooooooo......
..ddooooooooooooooooool.....
.dddoooooooooooooooollll....
wwdddoooooooooooooooollllkhk
.wwwwdooooooooooooooooookkkk
..swwwwwooooowwwwwoooowwwkk.
.wwwwwwwwwwwwwwwwwwwwwwwww..
..sswwwwwwwwwwwwwwwwwwwws...
....sswwwwwwwwwwwwwwwss.....
......ssswwwwwwwwsss........
.........ssssssss...........
"""
# For each face: the near eye, the far eye and the mouth.
FACES = {
    "calm": (".kk. kWkk kWkk kkkk .kk.", "kk Wk kk kk", "m....... .mmmmm.."),
    "keen": (".kk. kkWk kkWk kkkk .kk.", "kk kW kk kk", "m....... .mmmmmm. ..mrrm.."),
    "glad": (".... .kk. k..k k..k", ".. kk .k", "m....... .mmmmmmm .mmrrmm. ..mrrm.."),
    "wince": ("k... .kk. ...k .kk. k...", ".k k. .k", "........ .mmmmm.."),
    "shock": (".WWW. WWWWW WWkkW WWkkW .WWW.", "WW WW Wk WW", "...mm... ..mmmm.. ..mrrm.. ...mm..."),
}
KEY = key("dolwskhWmr", (*FUR[2:5], CREAM[4], CREAM[2], INK, CREAM[1], WHITE, SCARLET[0], PINK[3]))
BONE = 6.2


@dataclass(frozen=True)
class Pose:
    """Positions are in pixels and angles in degrees. Pairs hold the near limb, then the far one."""

    hip: Vec = (0, -15)
    lean: float = 0
    # Each ankle's x and y, and how far the toe points down.
    feet: tuple[tuple[float, float, float], ...] = ((-4, -3.5, 0), (3, -3.5, 0))
    # The directions of each upper arm and forearm.
    arms: tuple[Vec, ...] = ((-22, 8), (25, 45))
    # The direction of the tail's root, and how far it turns by the tip.
    tail: Vec = (-56, -88)
    scarf: float = -38
    flutter: float = 0
    ears: float = 0
    face: str = "calm"


def _tail(pose: Pose) -> Canvas:
    """A brush with a ragged white tip."""
    c, at = Canvas(), (pose.hip[0] - 4, pose.hip[1] - 1)
    girths = (2, 3, 4.2, 5.1, 5.6, 5.6, 5.1, 4.1, 2.6, 0.7)
    area: set[Point] = set()
    for i, (ra, rb) in enumerate(zip(girths, girths[1:])):
        after = step(at, pose.tail[0] + pose.tail[1] * i / 8, 2.5)
        area |= capsule(at, after, ra, rb)
        at = after
    rounded(c, area, FUR, 3, 3)
    white = Canvas()
    rounded(white, area, CREAM, 4, 2)
    for x, y in area:
        dx, dy = x + 0.5 - at[0], y + 0.5 - at[1]
        if math.hypot(dx, dy) < 8 + 1.3 * math.sin(11 * (math.atan2(dx, dy) - math.radians(sum(pose.tail)))):
            c.put(x, y, white.pixels[x, y])
    return c


def _leg(pose: Pose, far: int) -> Canvas:
    """A leg whose knee bends forwards to reach its boot."""
    c = Canvas()
    hip, (x, y, toe) = (pose.hip[0] - 2 + 4 * far, pose.hip[1]), pose.feet[far]
    aim = math.degrees(math.atan2(x - hip[0], y - hip[1]))
    bend = math.degrees(math.acos(min(1, math.dist(hip, (x, y)) / (2 * BONE))))
    knee = step(hip, aim + bend, BONE)
    rounded(c, capsule(hip, knee, 3.2, 2.5) | capsule(knee, (x, y), 2.5, 2.1), FUR, 3 - far, 1)
    top, heel = step((x, y), aim - bend, -1.5), step((x, y), -toe, 0.6)
    rounded(c, capsule(top, heel, 2.5, 2.5) | capsule(heel, step(heel, 88 - toe, 3.6), 2.3, 2), WOOD, 3 - far, 1)
    cuff = step(top, aim - bend, -1)
    c.fill(capsule(step(cuff, aim - bend + 90, 2), step(cuff, aim - bend - 90, 2), 1.2, 1.2), CREAM[4 - 2 * far])
    return c


def _arm(pose: Pose, neck: Vec, far: int) -> Canvas:
    """A sleeve and a mitten."""
    c, (upper, fore) = Canvas(), pose.arms[far]
    shoulder = (neck[0] - 3.5 + 7 * far, neck[1] + 4)
    # Raised arms stretch, or the head would hide them.
    length = 4.6 + 2.2 * max(0, -math.cos(math.radians(upper)))
    elbow = step(shoulder, upper, length)
    wrist = step(elbow, fore, length - 1)
    rounded(c, capsule(shoulder, elbow, 2.5, 2.3) | capsule(elbow, wrist, 2.3, 2.2), COAT, 3 - far)
    rounded(c, oval(*step(wrist, fore, 2), 2.7, 2.7), GOLD, 4 - far)
    return c


def _coat(pose: Pose, neck: Vec) -> Canvas:
    """A flared coat with toggles and a fleece hem."""
    c, lean = Canvas(), math.radians(pose.lean)
    area = capsule(step(neck, -pose.lean, 4), pose.hip, 6, 8)
    for x, y in area:
        dx, dy = x + 0.5 - pose.hip[0], y + 0.5 - pose.hip[1]
        across, down = dx * math.cos(lean) + dy * math.sin(lean), dy * math.cos(lean) - dx * math.sin(lean)
        hem = down + (across / 8) ** 2
        if hem < -0.5:
            c.put(x, y, COAT[2 if across < -4 or 2 < across < 3 else 4 if 3 < across < 5.5 else 3])
        elif hem < 2.3:
            c.put(x, y, CREAM[2 if across < -4 else 3 if hem > 1.3 else 4])
    for rise in (3.5, 6.5):
        x, y = step(step(pose.hip, 180 - pose.lean, rise), 90 - pose.lean, 2)
        c.rect(math.floor(x), math.floor(y), 2, 1, GOLD[4])
    return c


def _streamer(pose: Pose, neck: Vec) -> Canvas:
    """The scarf's striped loose end."""
    c, at = Canvas(), (neck[0] - 5, neck[1] + 1)
    for i in range(8):
        after = step(at, pose.scarf + (8 + 3.5 * i) * math.sin(pose.flutter - i * 0.8), 2)
        c.fill(capsule(at, after, 1.9, 1.9), CREAM[4] if i in (4, 6) else SCARLET[3])
        at = after
    c.shade([(x, y) for x, y in c.pixels if (x, y + 1) not in c.pixels], 0.25)
    return c


def _head(pose: Pose, neck: Vec) -> Canvas:
    """Ears that swing behind a fixed three-quarter face."""
    c, x, y = Canvas(), round(neck[0]) - 11, round(neck[1]) - 17
    for root, angle, far in (((x + 16.5, y + 3), 168 + pose.ears, 1), ((x + 7.5, y + 4), 197 + pose.ears, 0)):
        ear, tip = Canvas(), step(root, angle, 13 - far)
        middle = step(root, angle, 6)
        sides = [(step(root, angle + s, 4.6), step(middle, angle + s, 3.8)) for s in (90, -90)]
        area = polygon(*sides[0], tip, *sides[1][::-1])
        ear.fill(area, FUR[3])
        inner = polygon(step(root, angle + 90, 2), step(root, angle, 9.5), step(root, angle - 90, 3))
        ear.fill(inner, FUR[1] if far else PINK[4])
        ear.fill([p for p in area if math.dist((p[0] + 0.5, p[1] + 0.5), tip) < 4.6], WOOD[2])
        overlay(c, ear)
    c.stamp(x, y, HEAD, KEY)
    near_eye, far_eye, mouth = FACES[pose.face]
    c.stamp(x + 11, y + 5, near_eye, KEY)
    c.stamp(x + 19, y + 5, far_eye, KEY)
    c.stamp(x + 15, y + 12, mouth, KEY)
    c.rect(x + 8, y + 11, 3, 2, PINK[4])
    return c


def fox(pose: Pose) -> Canvas:
    """The whole fox, back to front."""
    c, collar = Canvas(), Canvas()
    neck = step(pose.hip, 180 - pose.lean, 14)
    rounded(collar, capsule((neck[0] - 4.5, neck[1]), (neck[0] + 5, neck[1] + 0.5), 2.8, 2.8), SCARLET)
    for part in (
        _tail(pose),
        _streamer(pose, neck),
        _arm(pose, neck, 1),
        _leg(pose, 1),
        _leg(pose, 0),
        _coat(pose, neck),
        collar,
        _head(pose, neck),
        _arm(pose, neck, 0),
    ):
        overlay(c, part)
    c.outline(0.8)
    return c
