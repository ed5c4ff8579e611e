"""Processor time and peak memory of whole commands that write, read and draw a gas at packing 0.5."""

import csv
import json
import os
import tempfile
from pathlib import Path

from bench.harness import Table, execute


def cost(*words: object) -> tuple[float, int]:
    done = execute(*words)
    return done.processor_seconds, done.peak_bytes


def write_algs4(table: Path, target: Path, disks: int) -> None:
    with table.open() as rows, target.open("w") as out:
        print(disks, file=out)
        for row in csv.DictReader(rows):
            print(*(row[key] for key in ("x", "y", "vx", "vy", "radius", "mass")), 0, 0, 0, file=out)


def prepare(folder: Path, disks: int) -> Path:
    """A checkpoint of the gas in the unit square, which algs4 needs."""
    gas = {"disks": disks, "radius": (0.5 / 3.14159 / disks) ** 0.5, "start": "lattice"}
    scene, saved = folder / "scene.json", folder / "gas.carom"
    scene.write_text(json.dumps({"format": 1, "box": {"min": [0, 0], "max": [1, 1]}, "gas": gas}))
    execute("run", scene, "--collisions", 2 * disks, "--checkpoint", saved)
    return saved


def states(folder: Path, disks: int) -> dict[str, tuple[float, int, int]]:
    """Seconds, peak bytes and the file's size. A checkpoint is at the other end of each conversion."""
    saved, back = prepare(folder, disks), folder / "back.carom"
    costs = {}
    for name in ("gsd", "xyz", "csv", "json"):
        path = folder / f"gas.{name}"
        costs[f"write {name}"] = (*cost("convert", saved, path), os.path.getsize(path))
        costs[f"read {name}"] = (*cost("convert", path, back), os.path.getsize(path))
    path = folder / "gas.txt"
    write_algs4(folder / "gas.csv", path, disks)
    costs["read algs4"] = (*cost("convert", path, back), os.path.getsize(path))
    path = folder / "gas.png"
    for color in ("speed", "psi6"):
        costs[f"PNG by {color}"] = (
            *cost("render", saved, "-o", path, "--color", color),
            os.path.getsize(path),
        )
    return costs


def measure(quick: bool) -> None:
    few, many = (2_000, 20_000) if quick else (100_000, 1_000_000)
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        small, large = states(Path(first), few), states(Path(second), many)
    table = Table(f"{many:,} disks", "file, MB", "seconds", "peak, MB", f"time / {few:,}'s", "peak / theirs")
    for name, (seconds, peak, size) in large.items():
        ratios = f"{seconds / small[name][0]:.1f}", f"{peak / small[name][1]:.1f}"
        table.row(name, round(size / 1e6), f"{seconds:.2f}", round(peak / 1e6), *ratios)

    print()
    table = Table(f"frames of {few:,} disks", "peak of a run to gsd, MB", "of gsd to xyz", "of xyz to csv")
    with tempfile.TemporaryDirectory() as name:
        saved = prepare(Path(name), few)
        gsd, xyz, csv_file = (f"{name}/run.{extension}" for extension in ("gsd", "xyz", "csv"))
        execute("convert", saved, start := f"{name}/start.gsd")
        for frames in (3, 30):
            costs = [
                cost("run", start, "--until", (frames - 0.5) * 1e-5, "--trajectory", gsd, "--every", 1e-5),
                cost("convert", gsd, xyz),
                cost("convert", xyz, csv_file),
            ]
            table.row(frames, *(round(peak / 1e6) for _, peak in costs))
