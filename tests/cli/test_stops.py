import json

import pytest
from program import GAS, HEAD_ON, LANES, carom, read_csv, read_json, scene_file, summary


def test_until_includes_the_events_at_that_time():
    assert summary(scene_file(HEAD_ON), "--until", 0.999)["collisions"] == 0
    assert summary(scene_file(HEAD_ON), "--until", 1)["collisions"] == 1


def test_the_first_limit_reached_stops_the_run():
    by_count = summary(scene_file(GAS), "--until", 1e9, "--collisions", "1e3")
    assert (by_count["stop"], by_count["collisions"]) == ("collisions", 1000)
    by_time = summary(scene_file(GAS), "--until", 2, "--collisions", "1e9")
    assert (by_time["stop"], by_time["time"]) == ("until", 2)


def test_the_scenes_until_applies_only_when_no_option_gives_a_stop():
    scene = scene_file(GAS | {"until": 0.5})
    assert summary(scene)["time"] == 0.5
    assert summary(scene, "--until", 3)["time"] == 3
    assert summary(scene, "--collisions", 5000)["collisions"] == 5000


@pytest.mark.parametrize("warmup", [0, 10000])
def test_the_default_stop_is_100_events_per_disk_and_says_so(warmup):
    done = carom("run", scene_file(GAS), "--warmup", warmup, "--json")
    result = json.loads(done.stdout)
    assert result["collisions"] + result["wall_collisions"] + result["crossings"] == 6400
    assert "100 events per disk" in done.stderr


def test_a_warmup_is_left_out_of_the_counts_but_not_the_trajectory():
    start = summary(scene_file(GAS), "--collisions", 300)
    whole = summary(scene_file(GAS), "--collisions", 1000)
    rest = summary(scene_file(GAS), "--warmup", 300, "--collisions", 700, "--events", "events.csv")
    assert rest["fingerprint"] == whole["fingerprint"]
    assert rest["collisions"] == 700
    assert rest["wall_collisions"] == whole["wall_collisions"] - start["wall_collisions"]
    assert rest["warmup"] == {"collisions": 300, "time": start["time"]}
    assert len(read_csv("events.csv")) == 700 + rest["wall_collisions"]


def test_a_run_that_ends_in_its_warmup_says_so():
    result = summary(scene_file(GAS), "--warmup", 1e9, "--until", 1)
    assert (result["time"], result["collisions"], result["collisions_per_second"]) == (1, 0, 0)
    assert "warm-up" in result["note"]


@pytest.mark.parametrize("limit", ["--until", "--collisions"])
def test_a_limit_of_zero_gives_the_start(limit):
    result = summary(scene_file(GAS), limit, 0)
    assert (result["time"], result["collisions"]) == (0, 0)


def test_a_run_with_no_further_event_ends_and_says_so():
    done = carom("run", scene_file(HEAD_ON), "--json")
    assert json.loads(done.stdout)["time"] == 1
    assert "No further event" in done.stderr


def test_waiting_for_a_collision_that_never_comes_gives_up_and_writes_the_state():
    done = carom("run", scene_file(LANES), "--collisions", 1, "--final", "final.json", status=3)
    assert "--until" in done.stderr
    assert len(read_json("final.json")["disks"]) == 2


def test_a_crush_ends_with_status_3_and_writes_the_state():
    box = {"min": [0, 0], "max": [4, 4], "wall_velocity": {"right": -1}}
    scene = scene_file({"box": box, "disks": [{"position": [2, 2]}]})
    assert summary(scene, "--until", 10, "--final", "final.json", status=3)["stop"] == "stuck"
    assert read_json("final.json")["disks"][0]["position"][0] == pytest.approx(0.5, abs=0.02)


def test_a_jam_is_not_blamed_on_a_piston_that_draws_back():
    box = {"min": [0, 0], "max": [4, 1], "wall_velocity": {"right": 1}}
    scene = scene_file({"box": box, "disks": [{"position": [2, 0.5], "velocity": [0, 1]}]})
    assert "jammed" in carom("run", scene, "--until", 10, status=3).stderr


def test_the_walls_of_an_empty_box_do_not_pass_each_other():
    scene = scene_file({"box": {"min": [0, 0], "max": [4, 4], "wall_velocity": {"top": -1}}})
    assert summary(scene, "--until", 3)["stop"] == "until"
    assert "would meet" in carom("run", scene, "--until", 5, "--final", "final.json", status=3).stderr
    carom("run", "final.json", "--until", 0)
