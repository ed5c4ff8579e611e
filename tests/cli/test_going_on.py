"""A scene that --final writes goes on as the run would have."""

import math
from pathlib import Path

import pytest
from program import carom, read_csv, read_json, scene_file, summary

# The first disk infects the second at time 2.
ILLNESS = {
    "disks": [
        {"position": [0, 0], "velocity": [1, 0], "kind": "ill"},
        {"position": [3, 0], "kind": "well"},
    ],
    "reactions": [
        {"from": ["ill", "well"], "to": ["ill", "ill"]},
        {"from": ["ill"], "to": ["recovered"], "after": 12},
    ],
}


def recoveries(source, until=20):
    carom("run", source, "--until", until, "--events", "events.csv")
    return [float(row["time"]) for row in read_csv("events.csv") if row["event"] == "timer"]


@pytest.mark.parametrize("name", ["end.json", "end.csv", "end.xyz", "end.gsd"])
def test_the_ill_recover_on_time(name):
    carom("run", scene_file(ILLNESS), "--until", 5, "--final", name)
    assert recoveries(name) == pytest.approx([7, 9], abs=1e-12)
    carom("convert", name, "copy.csv")
    assert recoveries("copy.csv") == pytest.approx([7, 9], abs=1e-12)


def test_an_age_stays_with_its_disk_when_a_row_is_deleted():
    bystander = {"position": [0, 9], "kind": "recovered"}
    scene = ILLNESS | {"disks": [bystander, *ILLNESS["disks"]]}
    carom("run", scene_file(scene), "--until", 5, "--final", "end.csv")
    lines = Path("end.csv").read_text().splitlines(True)
    Path("end.csv").write_text("".join(lines[:2] + lines[3:]))
    assert recoveries("end.csv") == pytest.approx([9], abs=1e-12)


def test_an_age_follows_changes_sources_and_checkpoints():
    def ill(y, **more):
        return {"position": [0, y], "kind": "ill"} | more

    scene = {
        "disks": [ill(0, age=1), ill(2, age=1), ill(4, kind="well", age=1)],
        "sources": [{"start": 1, "every": 1, "count": 1, "disk": ill(6, age=0.5)}],
        "changes": [
            {"time": 2, "set_disk": {"disk": 1, "spin": 3}},
            {"time": 2, "set_disk": {"disk": 2, "kind": "ill"}},
            {"time": 3, "add_disk": ill(8, age=0.25)},
        ],
        "reactions": [ILLNESS["reactions"][1], {"from": ["ill"], "to": [], "rate": 1e-9}],
    }
    carom("run", scene_file(scene), "--until", 4, "--checkpoint", "run.carom")
    carom("run", "run.carom", "--until", 5, "--final", "end.json")
    assert [disk["age"] for disk in read_json("end.json")["disks"]] == [6, 6, 3, 4.5, 2.25]


def test_a_disk_that_is_past_its_time_reacts_at_once():
    scene = {"disks": [{"position": [0, 0], "kind": "ill", "age": 13}], "reactions": ILLNESS["reactions"][1:]}
    assert recoveries(scene_file(scene)) == [0]


def test_atoms_that_outlive_one_run_decay_in_the_next():
    scene = {
        "box": {"min": [0, 0], "max": [100, 100]},
        "gas": {"disks": 1600, "radius": 0, "kind": "U"},
        "reactions": [{"from": ["U"], "to": ["Th"], "rate": math.log(2)}],
    }
    source = scene_file(scene)
    for leg, share in enumerate([1 / 2, 1 / 4, 1 / 8]):
        left = summary(source, "--until", 1, "--final", f"{leg}.json")["kinds"]["U"]["at_stop"]
        assert abs(left - 1600 * share) < 4 * math.sqrt(1600 * share * (1 - share))
        source = f"{leg}.json"
