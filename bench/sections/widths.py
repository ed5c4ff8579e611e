"""Each instruction set that this machine has, as a ratio to none."""

import re
from functools import partial

from bench.harness import Table, best_speeds, execute, gas, speed

SCENES = [(16384, 0.1), (16384, 0.3), (1024, 0.7), (16384, 0.7)]


def instruction_sets() -> list[str]:
    """The best first, and "off" last."""
    help_text = execute("run", "--help").output.decode()
    return [
        name for name in ("avx512", "avx2", "sse4", "neon", "off") if re.search(rf"\b{name}\b", help_text)
    ]


def measure(quick: bool) -> None:
    names = instruction_sets()
    table = Table("disks", "packing", "off, millions/s", *names[:-1])
    for disks, packing in SCENES:
        collisions = 20_000 if quick else 1_000_000
        contenders = [
            partial(speed, gas(disks, packing), disks, collisions, "--simd", name) for name in names
        ]
        *speeds, scalar = best_speeds(contenders, 1 if quick else 5)
        table.row(f"{disks:,}", packing, f"{scalar / 1e6:.2f}", *(f"{rate / scalar:.2f}" for rate in speeds))
