"""Contacts per second, with surfaces too, in scenes far from an even gas, as a ratio to that gas."""

import math
from functools import partial

from bench.harness import Json, Table, best_speeds, gas, run

DISKS = 16384


def box(width: float, height: float) -> Json:
    return {"min": [0, 0], "max": [width, height]}


def pegs(side: int, radius: float) -> list[Json]:
    places = [5 * index + 2.5 for index in range(side)]
    return [{"circle": {"center": [x, y], "radius": radius}} for x in places for y in places]


def scenes() -> dict[str, Json]:
    angles = [math.tau * corner / 2000 for corner in range(2000)]
    polygon = {"polygon": [[105 * math.cos(angle), 105 * math.sin(angle)] for angle in angles]}
    heavy = {"position": [50, 50], "radius": 20, "mass": 1000}
    periodic = {"periodic": True}
    return {
        "even gas": gas(DISKS, 0.4),
        "20 disks in a polygon of 2,000 sides": {
            "obstacles": [polygon],
            "gas": {"disks": 20, "inside": [0, 0]},
        },
        "3 disks falling among 10,000 pegs": {
            "box": box(500, 520),
            "gravity": [0, -1],
            "obstacles": pegs(100, 1.5),
            "gas": {"disks": 3, "radius": 0.2},
        },
        "dust and 300 disks under gravity": {
            "box": box(100, 100),
            "gravity": [0, -0.1],
            "gas": [{"disks": DISKS, "radius": 0.01}, {"disks": 300}],
        },
        "points around one disk": {
            "box": box(100, 100),
            "disks": [heavy],
            "gas": {"disks": DISKS, "radius": 0},
        },
        "packing 0.003 under gravity": {
            "box": box(2000, 2000),
            "gravity": [0, -0.0005],
            "gas": {"disks": DISKS},
        },
        "100 disks 1,000 times as wide": {
            "box": box(100, 100),
            "gas": [{"disks": 100, "radius": 3}, {"disks": DISKS, "radius": 0.003}],
        },
        "384 disks 20 times as wide": {
            "box": periodic,
            "gas": [{"disks": 384, "radius": 10, "packing": 0.4}, {"disks": DISKS - 384}],
        },
        "a drift of 100 thermal speeds": {
            "box": periodic,
            "gas": {"disks": DISKS, "packing": 0.4, "drift": [100, 0]},
        },
        "a fall through a periodic box": gas(DISKS, 0.4) | {"gravity": [0, -1]},
        "5,000 disks between 60 free dividers": {
            "box": box(305, 60) | {"dividers": [{"x": 5 * place, "mass": 100} for place in range(1, 61)]},
            "gas": {"disks": 5000},
        },
        "a gas on a table": {
            "box": {},
            "table": {"g": 1, "sliding": 0.02, "rolling": 0.001},
            "gas": {"disks": DISKS, "packing": 0.3},
        },
        "packing 0.000001": {"box": box(1e5, 1e5), "gas": {"disks": DISKS}},
        "contacts taken together": gas(DISKS, 0.3) | {"simultaneous": "together"},
        "a pile of 500": {
            "box": box(26, 60),
            "gravity": [0, -10],
            "restitution": 0.5,
            "wall_restitution": 0.5,
            "gas": {"disks": 500},
        },
    }


def contact_rate(scene: Json, contacts: int) -> float:
    summary = run(scene, "--contacts", contacts).summary
    return float((summary["collisions"] + summary["wall_collisions"]) / summary["seconds"])


def measure(quick: bool) -> None:
    named = scenes()
    contenders = [partial(contact_rate, scene, 10_000 if quick else 500_000) for scene in named.values()]
    speeds = best_speeds(contenders, 1 if quick else 3)
    table = Table(f"{'scene':>36}", "millions/s", "ratio")
    for name, rate in zip(named, speeds):
        table.row(name, f"{rate / 1e6:.2f}", f"{rate / speeds[0]:.2f}")
