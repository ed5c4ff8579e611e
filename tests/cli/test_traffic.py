"""Membranes, absorbers, sources and changes that repeat. Expected values are closed forms."""

import math
import statistics

import pytest
from program import carom, read_csv, read_json, scene_file, summary

BOX = {"min": [0, 0], "max": [10, 10]}
MIDDLE = [[5, 0], [5, 10]]


def final(scene, until):
    found = summary(scene_file(scene), "--until", until, "--final", "final.json")
    assert found["ledger"]["drift"] == pytest.approx(0, abs=1e-9)
    return found, read_json("final.json")


def test_the_mean_time_of_escape_through_a_small_hole_is_pi_a_over_v_w():
    """Pegs make the flights chaotic. A point meets a length w of the boundary v w / (pi A) times a second."""
    pegs = [([3, 3], 1.7), ([7.3, 6.8], 2), ([2.2, 8], 1.1), ([8, 1.8], 1.3), ([0, 5.5], 0.9), ([5, 10], 0.8)]
    width, speed = 0.2, math.sqrt(2)
    hole = {"segment": [[9.999, 4], [9.999, 4 + width]], "absorbs": True, "name": "hole"}
    obstacles = [{"circle": {"center": center, "radius": radius}} for center, radius in pegs] + [hole]
    gas = {"disks": 2500, "radius": 0, "velocities": "equal_speed"}
    scene = scene_file({"box": BOX, "obstacles": obstacles, "gas": gas})
    found = summary(scene, "--until", 1e5, "--measure", "absorbed", "--measure-dir", "tables")
    rows = read_csv("tables/absorbed.csv")
    assert (found["disks"], found["surfaces"]["hole"]["hits"]) == (0, 2500)
    assert sorted(int(row["disk"]) for row in rows) == list(range(2500))
    area = 100 - math.pi * (1.7**2 + 2**2 + 1.1**2 + 1.3**2 + (0.9**2 + 0.8**2) / 2)
    mean = statistics.fmean(float(row["time"]) for row in rows)
    assert mean == pytest.approx(math.pi * area / (speed * width), rel=0.06)  # three standard errors


def test_a_source_and_a_decay_settle_at_their_ratio():
    source = {"rate": 40, "region": BOX, "temperature": 1, "disk": {"radius": 0, "kind": "A"}}
    scene = {"box": BOX, "sources": [source], "reactions": [{"from": ["A"], "to": [], "rate": 0.5}]}
    found, _ = final(scene, 1000)
    count = found["kinds"]["A"]["disks"]
    assert abs(count["value"] - 80) < 4 * count["error"] < 4
    assert found["temperature"]["value"] == pytest.approx(1, rel=0.03)


def test_a_source_without_room_is_skipped_and_the_final_scene_goes_on_in_step():
    source = {"every": 0.4, "count": 4, "disk": {"position": [0, 0], "velocity": [1, 0]}}
    found, end = final({"sources": [source]}, 1.5)
    assert (found["emitted"], found["skipped"]) == (2, 2)
    _, end = final(end, 8.5)
    assert [disk["position"][0] for disk in end["disks"]] == pytest.approx([10, 8.8, 7.6, 6.4])


def test_a_disk_thrown_up_through_a_one_way_floor_lands_on_it():
    floor = {"segment": [[-5, 2], [5, 2]], "passes": {"from": "right"}, "restitution": 0.2}
    scene = {"gravity": [0, -10], "obstacles": [floor], "disks": [{"position": [0, 0], "velocity": [0, 10]}]}
    _, end = final(scene, 10)
    assert end["disks"][0]["position"][1] == pytest.approx(2.5, abs=1e-3)


def test_a_porous_ring_has_two_sides():
    ring = {"ring": {"center": [0, 0], "radius": 2}, "passes": {"kind": "water"}}
    disks = [
        {"position": [-4, 0], "velocity": [1, 0], "kind": "salt"},
        {"position": [0, -5], "velocity": [0, 1], "kind": "water"},
    ]
    _, end = final({"obstacles": [ring], "disks": disks}, 10)
    assert [disk["position"] for disk in end["disks"]] == [[-11, 0], [0, 5]]


def test_a_partition_that_is_put_back_lets_the_disks_on_it_go_and_then_holds():
    disks = [{"position": [4.3, 2], "velocity": [1, 0]}, {"position": [2, 8], "velocity": [1, 0]}]
    scene = {"box": BOX, "disks": disks, "changes": [{"time": 0.5, "add_obstacle": {"segment": MIDDLE}}]}
    _, end = final(scene, 0.6)
    _, end = final(end, 8.6)
    assert [disk["position"][0] for disk in end["disks"]] == pytest.approx([5.5, 3.2], abs=1e-9)


def test_changes_repeat_and_a_repeated_removal_takes_the_next_number():
    changes = [
        {"time": 1, "every": 2, "add_obstacle": {"segment": MIDDLE}},
        {"time": 2, "every": 2, "remove_obstacle": 0},
        {"time": 0.5, "every": 1, "scale_velocities": 0.5},
    ]
    scene = {"box": BOX, "disks": [{"position": [1, 1], "velocity": [0, 1]}], "changes": changes}
    _, end = final(scene, 7.2)
    assert (len(end["obstacles"]), end["disks"][0]["velocity"]) == (1, [0, 2**-7])
    ended = carom("run", scene_file(scene | {"changes": changes[:2]}), "--collisions", 1, status=3)
    assert "no collision" in ended.stderr + ended.stdout


def test_a_scene_that_cannot_be_split_says_why():
    assert "that absorb" in summary("effusion", "--until", 1, "--threads", 2)["parallel"]["why_serial"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"obstacles": [{"segment": MIDDLE, "passes": {"kind": "watr"}}]}, 'The nearest is "water"'),
        ({"obstacles": [{"segment": MIDDLE, "passes": {"from": "inside"}}]}, "is no side of a segment"),
        ({"obstacles": [{"segment": MIDDLE, "absorbs": True, "restitution": 0}]}, "cannot also say how"),
        ({"sources": [{"disk": {"position": [5, 5]}}]}, 'needs either "every" or "rate"'),
        ({"sources": [{"every": 1, "disk": {"position": [15, 5]}}]}, "outside the box"),
        ({"changes": [{"time": 1, "every": 0, "gravity": [0, 0]}]}, "every is 0"),
    ],
)
def test_traffic_without_meaning_is_refused(fields, message):
    scene = {"box": BOX, "disks": [{"position": [1, 1], "kind": "water"}]} | fields
    assert message in carom("run", scene_file(scene), "--until", 1, status=2).stderr
