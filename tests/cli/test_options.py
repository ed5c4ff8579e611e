import json
import re

import pytest
from program import GAS, HEAD_ON, LANES, carom, scene_file, summary

EXAMPLES = [line.split()[0] for line in carom("examples").stdout.splitlines()]


def test_the_summary_of_a_head_on_collision():
    result = summary(scene_file(HEAD_ON), "--until", 2)
    expected = {"disks": 2, "time": 2, "collisions": 1, "wall_collisions": 0, "energy": 2, "momentum": [2, 0]}
    assert {key: result[key] for key in expected} == expected
    assert result["collisions_per_second"] == pytest.approx(1 / result["seconds"])
    text = carom("run", "scene.json", "--until", 2).stdout
    assert re.search(r"momentum +\(2, 0\)", text)
    assert result["fingerprint"] in text
    assert "ledger" not in text


def test_the_ledger_shows_the_energy_that_a_collision_lost():
    # The loss is (1 − e²) μ u² / 2, with reduced mass μ = 3/4 and closing speed u = 2.
    words = [scene_file(HEAD_ON), "--until", 2, "--set", "restitution=0.5"]
    ledger = summary(*words)["ledger"]
    assert (ledger["initial"], ledger["lost"], ledger["drift"]) == pytest.approx((2, 1.125, 0), abs=1e-14)
    assert re.search(r"lost in collisions +-1\.125", carom("run", *words).stdout)


def test_a_title_cannot_command_the_terminal():
    assert "\x1b" not in carom("run", scene_file(HEAD_ON | {"title": "a\x1b[2Jb"})).stdout


@pytest.mark.parametrize(
    "words", [["--engine", "reference"], ["--simd", "off"], ["--threads", 4], ["--events", "events.csv"]]
)
def test_how_a_run_is_computed_leaves_its_bits_alone(words):
    plain = summary(scene_file(GAS), "--collisions", 20000)
    assert summary("scene.json", "--collisions", 20000, *words)["fingerprint"] == plain["fingerprint"]


def test_set_can_be_repeated_and_can_come_before_the_scene():
    result = summary("--set", "disks.0.mass=5", "--set", "disks.1.velocity=[0,2]", scene_file(HEAD_ON))
    assert result["momentum"] == pytest.approx([5, 2])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--until", "-1"], "--until"),
        (["--until", "nan"], "--until"),
        (["--until", "inf"], "--until"),
        (["--until", "1,5"], "--until"),
        (["--until", ""], "--until"),
        (["--until"], "--until"),
        (["--collisions", "1.5"], "whole number"),
        (["--collisions", "1e30"], "whole number"),
        (["--warmup", "-3"], "--warmup"),
        (["--threads", "0"], "--threads"),
        (["--engine", "slow"], "reference"),
        (["--simd", "mmx"], "off"),
        (["--set", "restitution"], "KEY=VALUE"),
        (["--set", "bounce=1"], "bounce"),
        (["--final", "state.doc"], ".json"),
        (["--events", "events.json"], ".csv"),
        (["--untill", "1"], "--untill"),
    ],
)
def test_a_bad_option_gets_status_2_and_a_message(words, message):
    done = carom("run", scene_file(HEAD_ON), *words, status=2)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("words", "message"),
    [([], "Usage"), (["walk"], "explain"), (["run"], "SCENE"), (["run", "absent.json"], "absent.json")],
)
def test_bad_usage_gets_status_2_and_a_message(words, message):
    assert message in carom(*words, status=2).stderr


@pytest.mark.parametrize("name", ["run", "explain", "examples"])
def test_help_describes_each_command(name):
    assert name in carom("--help").stdout
    assert f"Usage: carom {name}" in carom(name, "--help").stdout


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_without_options_and_as_a_file(name, tmp_path):
    result = summary(name)
    assert result["collisions"] + result["wall_collisions"] > 0
    (tmp_path / "copy.json").write_text(carom("examples", name).stdout)
    assert summary("copy.json")["fingerprint"] == result["fingerprint"]


def test_explain_gives_the_numbers_of_step_3():
    numbers = json.loads(carom("explain", scene_file(HEAD_ON), "--collision", 1, "--json").stdout)
    expected = {"time": 1, "P": [1, 0], "v1r": 1, "v2r": -1, "v_tmp": 0.5, "dV1": [-1, 0], "dV2": [3, 0]}
    assert {key: numbers[key] for key in expected} == expected
    assert "v_tmp" in carom("explain", "scene.json").stdout


def test_explain_counts_collisions_as_run_does():
    numbers = json.loads(carom("explain", scene_file(GAS), "--collision", "1e3", "--json").stdout)
    assert numbers["time"] == summary("scene.json", "--collisions", 1000)["time"]


@pytest.mark.parametrize("scene", [HEAD_ON, LANES])
def test_explain_says_when_the_collision_never_comes(scene):
    done = carom("explain", scene_file(scene), "--collision", 2, status=3)
    assert "collision 2 is not reached" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(("setting", "home"), [("packing=0.7", "gas"), ("periodic=true", "box")])
def test_a_key_at_the_wrong_level_is_told_where_it_belongs(setting, home):
    assert f'belongs in "{home}"' in carom("run", "gas", "--set", setting, status=2).stderr


def test_the_packing_of_a_gas_that_overfills_a_ring_is_that_of_the_ring():
    scene = {"obstacles": [{"ring": {"center": [0, 0], "radius": 5}}], "gas": {"disks": 110}}
    assert "packing of 1.1." in carom("run", scene_file(scene), status=2).stderr


def test_an_option_without_its_value_or_with_two_is_named():
    assert "--until needs a value" in carom("run", "gas", "--until", status=2).stderr
    assert (
        "--until is given more than once" in carom("run", "gas", "--until", 1, "--until", 2, status=2).stderr
    )
