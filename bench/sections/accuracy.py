"""Relative energy drift and the worst overlap, in diameters, after a long run of 1,024 disks."""

import itertools
import json
import math
import tempfile
from pathlib import Path

from bench.harness import Json, Table, gas, run


def energy(state: Json) -> float:
    return math.fsum(v * v for disk in state["disks"] for v in disk["velocity"]) / 2  # the masses are 1


def worst_overlap(state: Json) -> float:
    """Over all pairs and their nearest periodic images, for disks of diameter 1."""
    width, height = (high - low for low, high in zip(state["box"]["min"], state["box"]["max"]))
    pairs = itertools.combinations((disk["position"] for disk in state["disks"]), 2)
    closest = min(
        math.hypot(math.remainder(a[0] - b[0], width), math.remainder(a[1] - b[1], height)) for a, b in pairs
    )
    return max(0.0, 1 - closest)


def state_after(scene: Json, collisions: int) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        final = Path(folder, "final.json")
        run(scene, "--collisions", collisions, "--final", final)
        state: Json = json.loads(final.read_text())
    return state


def measure(quick: bool) -> None:
    collisions = 10**5 if quick else 10**8
    table = Table("packing", " collisions", "energy drift", "worst overlap")
    for packing in (0.3, 0.7, 0.85):
        start, end = (state_after(gas(1024, packing), count) for count in (0, collisions))
        drift = abs(energy(end) - energy(start)) / energy(start)
        table.row(packing, f"{collisions:,}", f"{drift:.1e}", f"{worst_overlap(end):.1e}")
