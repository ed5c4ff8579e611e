"""Collisions per second in uneven scenes of 16,384 disks, as a ratio to an even gas at packing 0.4."""

import math
import random
from functools import partial

from bench.harness import Json, Table, best_speeds, gas, speed

SIDE = 128
DISKS = SIDE * SIDE


def periodic_square(half_side: float) -> Json:
    return {"min": [-half_side, -half_side], "max": [half_side, half_side], "periodic": [True, True]}


def giant() -> Json:
    """One disk 1000 times as wide as the others, which fill the rest of a box that just holds it."""
    disk = {"position": [0, 0], "radius": 500, "mass": 1e6}
    return {"box": periodic_square(510), "disks": [disk], "gas": {"disks": DISKS - 1, "start": "random"}}


def spread() -> Json:
    recipe = {"disks": DISKS, "packing": 0.4, "radius": 0.5, "max_radius": 15, "start": "random"}
    return {"box": {"periodic": [True, True]}, "gas": recipe}


def cluster() -> Json:
    """A square of disks at packing 0.7, free to expand."""
    spacing = math.sqrt(math.pi / 4 / 0.7)
    normal = random.Random(1).gauss
    disks = [
        {"position": [spacing * x, spacing * y], "velocity": [normal(0, 1), normal(0, 1)]}
        for x in range(SIDE)
        for y in range(SIDE)
    ]
    return {"disks": disks}


def measure(quick: bool) -> None:
    # The cluster flies apart after some tens of collisions per disk, so every run is shorter than that.
    collisions = DISKS * (2 if quick else 30)
    scenes = {
        "even gas": gas(DISKS, 0.4),
        "one giant, 1000:1": giant(),
        "radii spread 30:1": spread(),
        "cluster in an empty box": cluster() | {"box": periodic_square(100 * SIDE)},
        "cluster in the open plane": cluster(),
    }
    contenders = [partial(speed, scene, DISKS, collisions) for scene in scenes.values()]
    speeds = best_speeds(contenders, 1 if quick else 5)
    table = Table(f"{'scene':>25}", "millions/s", "ratio")
    for name, rate in zip(scenes, speeds):
        table.row(name, f"{rate / 1e6:.2f}", f"{rate / speeds[0]:.2f}")
