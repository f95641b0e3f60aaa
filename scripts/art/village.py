"""The village's plan. Positions are the props' feet, in world pixels."""

import json
import math
import random

from canvas import Canvas, Point, line, noise
from props import Entry, frame

WIDTH, HEIGHT, TILE = 1280, 960, 16
Placement = tuple[str, int, int]

# Ellipses as (x, y, rx, ry).
SQUARE = ((640, 492, 150, 80), (540, 450, 90, 36), (750, 450, 84, 36))
POND = ((848, 618, 92, 50), (896, 650, 92, 54))
# Each road: its half width, then the points it winds through.
ROADS: tuple[tuple[int, tuple[Point, ...]], ...] = (
    (19, ((644, 440), (656, 384), (644, 336), (616, 286), (630, 210), (690, 150), (700, 110))),
    (19, ((520, 490), (420, 484), (340, 506), (260, 496), (190, 450), (120, 450))),
    (19, ((760, 486), (880, 486), (970, 506), (1060, 480), (1160, 490))),
    (19, ((644, 540), (670, 610), (660, 650), (630, 700), (650, 780), (700, 850))),
    (13, ((372, 450), (380, 496))),
    (13, ((900, 450), (896, 490))),
    (13, ((408, 620), (412, 640), (464, 640), (500, 590), (540, 540))),
    (13, ((612, 280), (540, 256), (450, 268), (380, 256), (290, 300), (272, 400), (260, 496))),
    (13, ((630, 230), (720, 256), (820, 246), (920, 284), (1010, 320), (1024, 400), (1010, 496))),
    (13, ((640, 770), (540, 800), (440, 804), (330, 780), (264, 680), (260, 496))),
    (13, ((650, 780), (780, 810), (900, 800), (1010, 750), (1046, 660), (1040, 490))),
)
# fmt: off
LANDMARKS: dict[str, tuple[Point, ...]] = {
    "inn": ((520, 420),),
    "chapel": ((752, 430),),
    "townhouse": ((388, 452), (806, 228)),
    "rose_house": ((196, 424), (960, 268), (548, 780)),
    "bakery": ((882, 452),),
    "cottage": ((408, 618), (1092, 452)),
    "cabin": ((500, 236), (1112, 640)),
    "lodge": ((192, 640), (790, 786)),
    "farmhouse": ((352, 240), (416, 778)),
    "festive_tree": ((640, 500),),
    "well": ((722, 550),),
    "stall_red": ((538, 516),),
    "stall_blue": ((778, 506),),
    "brazier": ((590, 548),),
    "lamp": (
        (598, 444), (686, 444), (628, 604), (446, 474), (842, 530), (334, 484), (944, 478), (742, 606),
        (478, 582), (566, 246), (668, 726), (236, 530), (1064, 524), (684, 226), (304, 716), (920, 826),
    ),
    "bench": ((556, 570), (800, 562), (994, 606)),
    "barrels": ((446, 428), (1146, 458)),
    "barrel": ((506, 512), (832, 458), (592, 780)),
    "crates": ((816, 500), (420, 246)),
    "woodpile": ((352, 618), (552, 238), (244, 428), (1166, 642)),
    "cart": ((462, 526), (280, 246)),
    "snowman": ((560, 624), (866, 236), (850, 790)),
    "sledge": ((586, 634),),
    "signpost": ((698, 600), (656, 290)),
    "geese": ((812, 632), (1120, 676)),
    "cabbages": ((730, 202), (730, 182), (184, 672), (378, 682)),
    "reeds": ((760, 622), (768, 646), (780, 654), (906, 588), (932, 604), (990, 660), (850, 704)),
    "rock": ((752, 636), (888, 574), (500, 648), (950, 716), (150, 520)),
    "holly": ((700, 412), (810, 436), (460, 620), (424, 460), (846, 232), (504, 782)),
    "bush": ((346, 456), (606, 396), (714, 650), (866, 554), (338, 552), (740, 790), (452, 240)),
    "bare_tree": ((694, 366), (318, 410), (724, 736)),
    "bare_tree_small": ((934, 572), (856, 362), (560, 180)),
    "fir_large": ((438, 372), (956, 396), (314, 612), (586, 336)),
    "fir_medium": ((820, 384), (346, 372), (738, 694), (468, 712), (902, 352), (988, 446)),
    "fir_small": ((604, 372), (362, 548), (528, 610), (974, 548), (604, 668)),
    "spruce_large": ((392, 342), (806, 338), (526, 722)),
    "spruce_medium": ((486, 326), (318, 676), (580, 704), (936, 340)),
    "pine_medium": ((728, 330), (540, 318), (868, 322)),
}
# Each fence: its first piece and how many follow, rightwards or downwards.
FENCES = (
    ("fence", 392, 520, 2), ("fence", 876, 524, 2), ("fence", 360, 698, 2),
    ("fence", 716, 220, 2), ("fence_side", 704, 188, 3), ("fence", 1088, 694, 3), ("fence", 160, 690, 3),
)
# fmt: on
DEEP_FOREST = ("pine_large", "pine_large", "pine_medium", "pine_large", "spruce_large")
FOREST = ("fir_large", "spruce_large", "fir_medium", "spruce_medium", "pine_medium")
SCRUB = ("fir_medium", "fir_small", "bare_tree", "bush", "spruce_medium", "holly", "rock", "bare_tree_small")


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
    for row, gy in enumerate(range(10, HEIGHT + 60, 31)):
        for gx in range(row % 2 * 20 - 10, WIDTH + 20, 40):
            x, y = gx + rng.randint(-9, 9), gy + rng.randint(-7, 7)
            out = (abs((x - 640) / 640) ** 3 + abs((y - 505) / 490) ** 3) ** (1 / 3)
            out += 0.16 * (noise(x / 90, y / 90, 3) - 0.5)
            edge = min(x, WIDTH - x, y - 20, HEIGHT + 20 - y) < 56
            if not edge and rng.random() > max(0.3, (out - 0.66) * 4.4):
                continue
            name = rng.choice(DEEP_FOREST if out > rng.uniform(0.86, 1) else FOREST if edge or out > 0.8 else SCRUB)
            _, top, w, _ = props[name].bounds()
            under = {
                corners[max(0, min(60, round((y + j) / TILE)))][max(0, min(80, round((x + i) / TILE)))]
                for i in (-14, 0, 14)
                for j in (top // 2, -8, 8)
            }
            hides = any(
                abs(x - bx - bw / 2) < (w + bw) / 2 - 6 and by + bh * 0.4 < y < by + bh - top
                for bx, by, bw, bh in taken
            )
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
