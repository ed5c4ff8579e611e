"""Spin in explanations and files."""

import json
from pathlib import Path

import pytest
from program import carom, read_json, scene_file

BOX = {"min": [0, 0], "max": [10, 10]}
SPINNING = {
    "box": BOX,
    "disks": [{"position": [2, 2], "velocity": [1, 0], "spin": -3, "mass": 2}, {"position": [7, 7]}],
}


def explained(scene):
    return json.loads(carom("explain", scene_file(scene), "--json").stdout)


def test_friction_is_the_fifth_step():
    disks = [{"position": [0, 0], "velocity": [1, 0], "spin": 6}, {"position": [2, 0]}]
    friction = explained({"disks": disks, "friction": 0.1})["friction"]
    assert (friction["slip"], friction["to_grip"]) == ([3, 0], 0.5)
    assert friction["impulse"] == pytest.approx([-0.1, 0])
    assert [spin[2] for spin in friction["spins_after"]] == pytest.approx([5.6, -0.4])
    assert "5. Friction" in carom("explain", "scene.json").stdout


def test_a_group_lists_its_impulses():
    disks = [{"position": [-2, 0], "velocity": [1, 0]}, *({"position": [0, y]} for y in (-0.5, 0.5))]
    group = explained({"disks": disks, "simultaneous": "together"})["group"]
    assert [contact["impulse"] for contact in group if contact["first"] == 0] == pytest.approx(
        [0.4 * 3**0.5] * 2
    )


@pytest.mark.parametrize("extension", ["json", "csv", "xyz", "gsd", "lammpstrj"])
def test_spin_comes_back_from_a_file(extension):
    carom("run", scene_file(SPINNING), "--until", 1, "--final", f"end.{extension}")
    carom("convert", f"end.{extension}", "back.json")
    assert [disk.get("spin", 0) for disk in read_json("back.json")["disks"]] == [-3, 0]


def test_spin_that_a_disk_cannot_have_is_left_out_with_a_note():
    Path("spheres.csv").write_text("x,y,radius,omegax,omegaz\n1,1,0.5,4,5\n")
    assert "left out" in carom("convert", "spheres.csv", "back.json").stderr
    assert read_json("back.json")["disks"][0]["spin"] == 5
