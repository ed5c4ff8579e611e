"""Polygons with as many corners as a scene may have."""

import math

import pytest
from program import carom, read_json, scene_file, summary


def filled(corners, radius_of):
    angles = [math.tau * corner / corners for corner in range(corners)]
    points = [
        [radius_of(i) * math.cos(angle), radius_of(i) * math.sin(angle)] for i, angle in enumerate(angles)
    ]
    return {"obstacles": [{"polygon": points}], "gas": {"disks": 20}}


def test_a_gas_fills_a_polygon_of_the_most_corners():
    result = summary(scene_file(filled(100_000, lambda _: 20)), "--until", 20)
    assert result["area"]["value"] == pytest.approx(
        100_000 * 20**2 * math.sin(math.tau / 100_000) / 2, rel=1e-9
    )


def test_a_fine_membrane_lets_a_disk_in_and_keeps_it():
    """It enters along the x axis, and is sent back by the far side when its centre is at x = 19.5."""
    [outline] = filled(20_000, lambda _: 20)["obstacles"]
    disk = {"position": [-30, 0], "velocity": [1, 0]}
    name = scene_file({"obstacles": [outline | {"passes": {"from": "outside"}}], "disks": [disk]})
    carom("run", name, "--until", 50, "--final", "end.json")
    assert read_json("end.json")["disks"][0]["position"] == pytest.approx([19, 0], abs=1e-3)


def test_no_direction_of_an_edge_hides_the_inside():
    """The sweep for chambers turns the plane by 0.4 radians, which would leave two of these edges upright."""
    c, s = 10 * math.cos(0.4), -10 * math.sin(0.4)
    square = {"obstacles": [{"polygon": [[0, 0], [c, s], [c - s, s + c], [-s, c]]}], "gas": {"disks": 9}}
    assert summary(scene_file(square), "--until", 20)["area"]["value"] == pytest.approx(100)


def test_a_tangled_outline_is_not_called_open():
    star = filled(20_000, lambda corner: 20 if corner % 2 else 10)
    assert "too tangled" in carom("run", scene_file(star), status=2).stderr
