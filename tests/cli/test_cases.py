"""Scenes and files with their answers: from closed forms, from an all-pairs run in 80-digit arithmetic, or,
in released-COMMIT.json, from that released commit.

Under `summary` and `final`, a dotted path maps to [value, tolerance]. `summary_if_given` is the same for a
key that may be left out, and the summary must leave out those in `absent`.
"""

import json
import re
from pathlib import Path

import pytest
from program import ROOT, carom, read_csv, read_json

CASES = [case for file in sorted((ROOT / "tests" / "cases").glob("*.json")) for case in read_json(file)]


def input_file(case):
    file = case.get("file") or {"name": "scene.json", "text": json.dumps(case["scene"])}
    Path(file["name"]).write_bytes(file["text"].encode(file.get("encoding", "utf-8")))
    return file["name"]


def look_up(tree, path):
    """The number at the end of the path, the value of an estimate there, or None."""
    for step in path.split("."):
        try:
            tree = tree[int(step) if isinstance(tree, list) else step]
        except (LookupError, TypeError):
            return None
    return tree.get("value") if isinstance(tree, dict) else tree


def check_paths(expect, summary, final):
    for key, source in (("summary", summary), ("summary_if_given", summary), ("final", final)):
        for path, (wanted, within) in expect.get(key, {}).items():
            found = look_up(source, path)
            if found is not None or key != "summary_if_given":
                assert found == pytest.approx(wanted, rel=0, abs=within), path
    for path in expect.get("absent", []):
        assert look_up(summary, path) is None, path


def check_disks(expect, disks):
    for field, key in (("position", "positions"), ("velocity", "velocities"), ("spin", "spins")):
        for number, wanted in enumerate(expect.get(key, [])):
            found = disks[number].get(field, 0)
            if not isinstance(found, list):  # absent, or a spin about the last axis
                found = [0] * (len(wanted) - 1) + [found]
            assert found == pytest.approx(wanted, rel=0, abs=expect["within"][field]), f"{field} {number}"
    if "kinds" in expect:
        assert [disk.get("kind", "") for disk in disks] == expect["kinds"]


# These take a million collisions or more, which is too many for the reference engine.
LONG = {
    "equilibrium",
    "equipartition",
    "transport",
    "pile-11",
    "pile-12",
    "channel",
    "half-rough",
    "long-and-dense",
}
RUNS = [
    pytest.param(case, engine, id=f"{case['name']}-{engine}")
    for case in CASES
    for engine in (["fast"] if case["name"] in LONG else ["fast", "reference"])
]


@pytest.mark.parametrize(("case", "engine"), RUNS)
def test_case_has_its_known_answer(case, engine):
    expect = case["expect"]
    words = ["run", input_file(case), "--until", case["until"], "--engine", engine, *case.get("options", [])]
    words += ["--json", "--final", "final.json"] + (["--events", "events.csv"] if "times" in expect else [])
    done = carom(*words, status=expect.get("status", 0))
    for pattern in expect.get("message", []):
        assert re.search(pattern, done.stderr, re.IGNORECASE)
    if done.returncode != 0:
        return

    summary, final = json.loads(done.stdout), read_json("final.json")
    for key in expect.keys() & {"disks", "collisions", "wall_collisions", "fingerprint"}:
        assert summary[key] == expect[key], key
    if "times" in expect:
        times = [float(row["time"]) for row in read_csv("events.csv")]
        assert times == pytest.approx(expect["times"], rel=0, abs=1e-8 * case["until"])
    check_paths(expect, summary, final)
    check_disks(expect, final.get("disks", []))
