"""Hard scenes whose answers come from closed forms or from an all-pairs run in 80-digit arithmetic."""

import json
import re

import pytest
from program import ROOT, carom, read_csv, read_json, scene_file

CASES = [case for file in sorted((ROOT / "tests" / "cases").glob("*.json")) for case in read_json(file)]


@pytest.mark.parametrize("engine", ["fast", "reference"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case_has_its_known_answer(case, engine):
    expect = case["expect"]
    words = ["run", scene_file(case["scene"]), "--until", case["until"], "--engine", engine]
    words += ["--json", "--final", "final.json"] + (["--events", "events.csv"] if "times" in expect else [])
    done = carom(*words, status=expect.get("status", 0))
    if done.returncode != 0:
        for pattern in expect["message"]:
            assert re.search(pattern, done.stderr, re.IGNORECASE)
        return

    summary = json.loads(done.stdout)
    for count in expect.keys() & {"collisions", "wall_collisions"}:
        assert summary[count] == expect[count]
    if "times" in expect:
        times = [float(row["time"]) for row in read_csv("events.csv")]
        assert times == pytest.approx(expect["times"], rel=0, abs=1e-8 * case["until"])
    disks = read_json("final.json")["disks"]
    for field, key in (("position", "positions"), ("velocity", "velocities")):
        for number, wanted in enumerate(expect.get(key, [])):
            assert disks[number].get(field, [0, 0]) == pytest.approx(
                wanted, rel=0, abs=expect["within"][field]
            )
