"""The village's plan. Positions are the props' feet, in world pixels."""

import json
import math
import random

from canvas import Canvas, Point, line, noise
from props import Entry, frame

WIDTH, HEIGHT, TILE = 1280, 960, 16
Placement = tuple[str, int, int]

# Ellipses as (x, y, rx, ry).
SQUARE = ((640, 490, 150, 74), (540, 450, 90, 36), (750, 450, 84, 36))
POND = ((850, 616, 92, 46), (912, 650, 80, 50))
# Each road: its half width, then the points it winds through.
ROADS: tuple[tuple[int, tuple[Point, ...]], ...] = (
    (19, ((640, 440), (640, 340), (612, 280), (630, 210), (690, 150), (700, 110))),
    (19, ((520, 490), (420, 490), (340, 510), (260, 496), (190, 450), (120, 450))),
    (19, ((760, 486), (880, 490), (970, 510), (1060, 480), (1160, 490))),
    (19, ((650, 540), (664, 620), (630, 700), (650, 780), (700, 850))),
    (13, ((372, 450), (380, 496))),
    (13, ((900, 450), (896, 490))),
    (13, ((408, 626), (420, 650), (470, 640), (500, 590), (540, 540))),
    (13, ((612, 280), (540, 256), (450, 268), (380, 256), (290, 300), (272, 400), (260, 496))),
    (13, ((630, 230), (720, 256), (820, 246), (920, 280), (1010, 320), (1024, 400), (1010, 496))),
    (13, ((640, 750), (540, 790), (440, 780), (330, 740), (260, 660), (260, 496))),
    (13, ((650, 780), (780, 810), (900, 800), (1020, 750), (1070, 660), (1050, 490))),
)
LANDMARKS: dict[str, tuple[Point, ...]] = {
    "inn": ((520, 420),),
    "chapel": ((752, 428),),
    "townhouse": ((388, 452), (806, 228), (540, 764)),
    "bakery": ((882, 452),),
    "cottage": ((408, 618), (1092, 452), (790, 786)),
    "cabin": ((500, 236), (192, 640), (1106, 640)),
    "rose_house": ((196, 424), (960, 268)),
    "farmhouse": ((352, 240), (400, 756)),
    "festive_tree": ((640, 500),),
    "well": ((724, 548),),
    "stall_red": ((538, 516),),
    "stall_blue": ((778, 506),),
    "lamp": ((594, 440), (690, 440), (600, 574), (700, 612), (450, 478), (836, 528), (334, 490), (946, 484), (590, 290), (660, 726), (236, 530), (1040, 520), (700, 240), (300, 700), (920, 826), (430, 292)),
    "bench": ((574, 556), (790, 568), (980, 590)),
    "barrels": ((448, 428), (1146, 458)),
    "barrel": ((506, 512), (832, 458), (586, 766)),
    "crates": ((812, 506), (420, 246)),
    "woodpile": ((350, 620), (552, 238), (244, 428), (1054, 636)),
    "cart": ((470, 534), (300, 250)),
    "snowman": ((556, 622), (860, 260), (850, 790)),
    "sledge": ((584, 634),),
    "signpost": ((630, 604), (654, 290)),
    "cabbages": ((372, 666), (372, 684), (740, 330), (740, 312)),
    "reeds": ((758, 612), (766, 636), (776, 644), (908, 580), (924, 590), (990, 660), (850, 690)),
    "rock": ((752, 628), (890, 572), (500, 650), (950, 708), (150, 520)),
    "holly": ((700, 420), (806, 434), (462, 620), (424, 460), (936, 456), (846, 232), (500, 768)),
    "bush": ((344, 458), (610, 394), (722, 650), (868, 556), (342, 548), (740, 790), (452, 240)),
    "bare_tree": ((934, 560), (684, 366), (318, 400), (720, 720)),
    "bare_tree_small": ((506, 618), (850, 352), (560, 180)),
    "fir_large": ((436, 366), (950, 390), (318, 600), (586, 330)),
    "fir_medium": ((822, 380), (344, 366), (736, 690), (476, 700), (900, 350), (984, 440)),
    "spruce_large": ((396, 340), (800, 340), (536, 706)),
    "spruce_medium": ((476, 326), (324, 668), (584, 700), (926, 338)),
    "fir_small": ((596, 376), (366, 548), (712, 664), (960, 540), (712, 372)),
}
# Each fence: its first piece and how many follow, rightwards or downwards.
FENCES = (("fence", 394, 528, 2), ("fence", 872, 524, 2), ("fence", 520, 590, 2), ("fence", 350, 700, 3), ("fence_side", 338, 684, 2), ("fence", 716, 292, 3), ("fence", 1080, 690, 3), ("fence", 160, 690, 3))
FOREST = ("fir_large", "spruce_large", "fir_medium", "spruce_medium", "fir_large", "spruce_large")
SCRUB = ("fir_medium", "fir_small", "bare_tree", "bush", "fir_small", "spruce_medium", "holly", "rock", "bare_tree_small")


def _within(shapes: tuple[tuple[int, int, int, int], ...], x: int, y: int) -> bool:
    """Whether a point lies in any of the ellipses."""
    return any(math.hypot((x - cx) / rx, (y - cy) / ry) <= 1 for cx, cy, rx, ry in shapes)


def ground() -> list[str]:
    """The terrain at each corner of the tile grid."""
    road: set[Point] = set()
    for half, points in ROADS:
        for a, b in zip(points, points[1:]):
            for x, y in line(*a, *b)[::3]:
                near = ((x // TILE + i, y // TILE + j) for i in range(-1, 3) for j in range(-1, 3))
                road.update(p for p in near if math.dist((p[0] * TILE, p[1] * TILE), (x, y)) <= half)

    def terrain(i: int, j: int) -> str:
        x, y = i * TILE, j * TILE
        return "i" if _within(POND, x, y) else "c" if _within(SQUARE, x, y) else "p" if (i, j) in road else "."

    return ["".join(terrain(i, j) for i in range(WIDTH // TILE + 1)) for j in range(HEIGHT // TILE + 1)]


def _woods(planned: list[Placement], props: dict[str, Canvas], corners: list[str]) -> list[Placement]:
    """Trees on a jittered grid, thickening to a wall at the world's edge."""
    rng = random.Random(11)
    taken = [(x + (b := props[name].bounds())[0], y + b[1], b[2], b[3]) for name, x, y in planned]
    woods = []
    for row, gy in enumerate(range(10, HEIGHT + 60, 26)):
        for gx in range(row % 2 * 17 - 10, WIDTH + 20, 34):
            x, y = gx + rng.randint(-9, 9), gy + rng.randint(-7, 7)
            out = (abs((x - 640) / 640) ** 3 + abs((y - 505) / 490) ** 3) ** (1 / 3)
            out += 0.16 * (noise(x / 90, y / 90, 3) - 0.5)
            edge = min(x, WIDTH - x, y - 20, HEIGHT + 20 - y) < 56
            if not edge and rng.random() > max(0.13, (out - 0.66) * 4.4):
                continue
            name = rng.choice(FOREST if edge or out > 0.8 else SCRUB)
            _, top, w, _ = props[name].bounds()
            under = {
                corners[max(0, min(60, round((y + j) / TILE)))][max(0, min(80, round((x + i) / TILE)))]
                for i in (-14, 0, 14)
                for j in (top // 2, -8, 8)
            }
            hides = any(abs(x - bx - bw / 2) < (w + bw) / 2 - 6 and by + bh * 0.4 < y < by + bh - top for bx, by, bw, bh in taken)
            opening_view = 300 < x < 980 and 300 < y < 660 - top
            if edge or under == {"."} and not hides and not opening_view:
                woods.append((name, x, y))
    return woods


def document(props: dict[str, Canvas], entries: dict[str, Entry]) -> str:
    """The text of village.json, one entry to a line."""
    corners = ground()
    placed = [(name, x, y) for name, feet in LANDMARKS.items() for x, y in feet]
    for name, x, y, count in FENCES:
        placed += [(name, x + 24 * i, y) if name == "fence" else (name, x, y + 16 * i) for i in range(count)]
    placed += _woods(placed, props, corners)
    origins = {name: frame(name, prop) for name, prop in props.items()}
    placed.sort(key=lambda p: (p[2], p[1]))
    sections = (
        ('"props": {', [f'"{name}": {json.dumps(entry)}' for name, entry in entries.items()], "}"),
        ('"ground": [', [json.dumps(row) for row in corners], "]"),
        ('"placed": [', [json.dumps([n, x + origins[n][0], y + origins[n][1]]) for n, x, y in placed], "]"),
    )
    body = (f"  {start}\n    " + ",\n    ".join(rows) + f"\n  {end}" for start, rows, end in sections)
    return "{\n" + ",\n".join(body) + "\n}\n"
