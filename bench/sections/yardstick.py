"""Collisions per second on one core, against bench/yardstick.cpp built with -O3 -march=native."""

import json
import subprocess
from functools import partial

from bench.harness import ROOT, Table, best_speeds, gas, speed

YARDSTICK = ROOT / "build" / "yardstick"
WORKLOADS = [
    (16384, 0.1),
    (1024, 0.3),
    (16384, 0.3),
    (1024, 0.7),
    (16384, 0.7),
    (16384, 0.85),
    (1048576, 0.7),
]


def yardstick_speed(disks: int, packing: float, collisions: int) -> float:
    output = subprocess.check_output([str(word) for word in (YARDSTICK, disks, packing, collisions)])
    return float(json.loads(output)["collisions_per_second"])


def measure(quick: bool) -> None:
    source = ROOT / "bench" / "yardstick.cpp"
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", source, "-o", YARDSTICK], check=True)
    collisions = 20_000 if quick else 1_000_000
    table = Table("disks", "packing", "yardstick, millions/s", "carom, millions/s", "ratio")
    for disks, packing in WORKLOADS[:-1] if quick else WORKLOADS:
        contenders = [
            partial(yardstick_speed, disks, packing, collisions),
            partial(speed, gas(disks, packing), disks, 2 * collisions),
        ]
        theirs, ours = best_speeds(contenders, 1 if quick else 3)
        table.row(f"{disks:,}", packing, f"{theirs / 1e6:.2f}", f"{ours / 1e6:.2f}", f"{ours / theirs:.2f}")
