"""The stated errors (their root mean square) over the scatter of the means, with 40 seeds: ideally 1."""

import json
import math
import statistics
import subprocess

from bench.harness import PROGRAM, Table

NAMES = ("pressure", "collision_rate", "mean_free_path")


def measure(quick: bool) -> None:
    table = Table("disks", "edges", "packing", "collisions", *(name.replace("_", " ") for name in NAMES))
    for disks, edges, collisions in (64, "periodic", 10**5), (1024, "periodic", 10**6), (256, "walls", 10**6):
        for packing in 0.3, 0.6:
            count = 100 * disks if quick else collisions
            scene = f"--set gas.disks={disks} --set gas.packing={packing}"
            scene += f" --set box.periodic={json.dumps(edges == 'periodic')}"
            words = f"sweep gas {scene} --seeds 40 --warmup {count // 5} --collisions {count} --json".split()
            runs = json.loads(subprocess.check_output([PROGRAM, *words]))["runs"]
            stated = [math.sqrt(statistics.mean(run[f"{name}_error"] ** 2 for run in runs)) for name in NAMES]
            scatter = [statistics.stdev(run[name] for run in runs) for name in NAMES]
            ratios = (f"{one / other:.2f}" for one, other in zip(stated, scatter))
            table.row(f"{disks:,}", edges, packing, f"{count:,}", *ratios)
