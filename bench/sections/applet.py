"""The page in Chromium, with its snapshots and drawing, against carom run --simd off."""

import json
import subprocess
import sys
from functools import partial

from bench.harness import ROOT, Json, Table, best_speeds, gas, run, speed

DISKS = 16384


def page_speed(scene: Json, collisions: int, fingerprint: str) -> float:
    timed = json.loads(subprocess.check_output(["node", ROOT / "bench" / "applet.mjs", json.dumps(scene)]))
    if timed["fingerprint"] != fingerprint:
        sys.exit("the page and the program have simulated different things")
    return float(collisions / timed["seconds"])


def measure(quick: bool) -> None:
    subprocess.run([ROOT / "dev", "build", "applet"], check=True)
    scene = gas(DISKS, 0.7) | {"until": 2 if quick else 20}
    warmup = run(scene, "--until", scene["until"] / 10).summary["collisions"]
    whole = run(scene).summary
    collisions = whole["collisions"] - warmup
    contenders = [
        partial(speed, scene, warmup, collisions, "--simd", "off"),
        partial(page_speed, scene, collisions, whole["fingerprint"]),
    ]
    native, page = best_speeds(contenders, 1 if quick else 3)
    table = Table("disks", "packing", "native, millions/s", "page, millions/s", "ratio")
    table.row(f"{DISKS:,}", 0.7, f"{native / 1e6:.2f}", f"{page / 1e6:.2f}", f"{page / native:.2f}")
