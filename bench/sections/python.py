"""The Python package: a long run beside the command line's, and batches of ten-disk scenes."""

import time
from functools import partial
from typing import Any

from bench.harness import Table, best_speeds, gas, run

TEN_DISKS = {"box": {}, "gas": {"disks": 10, "packing": 0.3}}


def long_runs(quick: bool) -> None:
    import carom

    collisions = 100_000 if quick else 4_000_000
    scene = gas(1024, 0.5)

    # Both are timed from outside, so that whatever Python adds to the engine's own time counts.
    def command_line() -> float:
        return collisions / run(scene, "--collisions", collisions).wall_seconds

    def python() -> float:
        began = time.perf_counter()
        carom.Simulation(scene, threads=1).run(collisions=collisions)
        return collisions / (time.perf_counter() - began)

    table = Table("disks", "command line, millions/s", "Python, millions/s", "ratio")
    outside, inside = best_speeds([command_line, python], 1 if quick else 7)
    table.row(1024, f"{outside / 1e6:.2f}", f"{inside / 1e6:.2f}", f"{inside / outside:.3f}")


def batches(quick: bool) -> None:
    import carom

    size = 200 if quick else 10_000

    def scenes_per_second(**plan: Any) -> float:
        began = time.perf_counter()
        carom.batch(TEN_DISKS, range(size), **plan)
        return size / (time.perf_counter() - began)

    table = Table(
        f"{size:,} scenes of 10 disks, each with", "scenes/s, one core", "all cores", "set-up's share"
    )
    set_up = partial(scenes_per_second, collisions=1, threads=1)  # one collision, so that the engine is built
    plans: dict[str, dict[str, Any]] = {
        "100 collisions": {"collisions": 100},
        "100 frames, events": {"until": 9.9, "every": 0.1, "events": True},
        "10 images of 32 by 32": {"until": 9, "every": 1, "images": (32, 32)},
    }
    for name, plan in plans.items():
        contenders = [
            set_up,
            partial(scenes_per_second, **plan, threads=1),
            partial(scenes_per_second, **plan),
        ]
        bare, one, every = best_speeds(contenders, 1 if quick else 2)
        table.row(name, f"{one:,.0f}", f"{every:,.0f}", f"{one / bare:.0%}")


def measure(quick: bool) -> None:
    long_runs(quick)
    print()
    batches(quick)
