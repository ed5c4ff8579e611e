"""Runs the built program as a user would. Each test has an empty working folder (conftest.py)."""

import csv
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CAROM", ROOT / "build" / "carom")).resolve()
PATIENCE = 60  # seconds, after which a run counts as a hang

HEAD_ON = {
    "disks": [{"position": [0, 0], "velocity": [1, 0], "mass": 3}, {"position": [3, 0], "velocity": [-1, 0]}]
}
GAS = {"box": {"periodic": [True, False]}, "gas": {"disks": 64, "packing": 0.3, "seed": 1}}
LANES = {
    "box": {"min": [0, 0], "max": [10, 10]},
    "disks": [{"position": [2, 2], "velocity": [1, 0]}, {"position": [5, 8], "velocity": [-2, 0]}],
}
# They never meet. By time 2 the first has crossed the periodic edge.
THREE_DISKS = {
    "box": {"min": [0, 0], "max": [10, 8], "periodic": [True, False]},
    "disks": [
        {"position": [9, 1], "velocity": [1, 0], "kind": "light"},
        {"position": [5, 4], "radius": 1, "mass": 4, "kind": "heavy", "color": "#d55e00"},
        {"position": [5, 7], "velocity": [-0.5, 0], "radius": 0.25, "mass": 2, "kind": "light"},
    ],
}


def command(*words):
    return [str(word) for word in (PROGRAM, *words)]


def carom(*words, status=0, **options):
    done = subprocess.run(
        command(*words), capture_output=True, text=True, timeout=PATIENCE, check=False, **options
    )
    assert done.returncode == status, done.stderr
    return done


def summary(*words, status=0):
    return json.loads(carom("run", *words, "--json", status=status).stdout)


def scene_file(scene, name="scene.json"):
    Path(name).write_text(json.dumps({"format": 1} | scene))
    return name


def read_json(name):
    return json.loads(Path(name).read_text())


def read_csv(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


def folder_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}
