import json
import math
import signal
import statistics
import subprocess
import time
from pathlib import Path

import pytest
from program import GAS, HEAD_ON, PATIENCE, carom, command, folder_contents, read_csv, scene_file, summary


def sweep(*words, status=0):
    return json.loads(carom("sweep", *words, "--json", status=status).stdout)


def test_each_row_is_the_run_with_those_settings():
    limits = ["--warmup", 100, "--collisions", 9000]
    varied = ["--vary", "gas.packing=0.1:0.3:0.1", "--vary", "gravity=[0, 0],[0, -1]", "--seeds", 2]
    carom("sweep", scene_file(GAS), *varied, *limits, "-o", "runs.csv")
    rows = read_csv("runs.csv")
    assert [(row["gas.packing"], row["gravity"], row["seed"]) for row in rows] == [
        (packing, gravity, seed)
        for packing in ("0.1", "0.2", "0.3")
        for gravity in ("[0, 0]", "[0, -1]")
        for seed in "12"
    ]
    for row in rows:
        settings = (f"--set=gas.packing={row['gas.packing']}", f"--set=gravity={row['gravity']}")
        alone = summary("scene.json", *settings, f"--set=gas.seed={row['seed']}", *limits)
        assert row["fingerprint"] == alone["fingerprint"]
        assert [float(row["collision_rate"]), float(row["collision_rate_error"])] == [
            *alone["collision_rate"].values()
        ][:2]
        assert bool(row["pressure"]) == ("pressure" in alone) == ("No pressure" not in row["note"])
    assert folder_contents().keys() == {path.name for path in Path().iterdir()} == {"scene.json", "runs.csv"}
    assert (
        carom("sweep", "scene.json", *varied, *limits, "--threads", 5).stdout == Path("runs.csv").read_text()
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("-0.3:0.1:0.1", [-0.3, -0.2, -0.1, 0, 0.1]),
        ("0.67:0.676:0.002", [0.67, 0.672, 0.674, 0.676]),
        ("3:0.5:-1", [3, 2, 1]),
        ("1e-9:2e-9:5e-10, 7", [1e-9, 1.5e-9, 2e-9, 7]),
        ("2:2:1", [2]),
    ],
)
def test_a_range_gives_the_numbers_that_one_would_type(text, values):
    runs = sweep(scene_file(HEAD_ON), "--vary", f"disks.0.velocity.1={text}")["runs"]
    assert [run["disks.0.velocity.1"] for run in runs] == values
    assert "pressure" not in runs[0]


def test_seeds_are_averaged_with_the_larger_of_the_stated_and_the_seen_error():
    result = sweep(scene_file(GAS), "--vary", "gas.packing=0.1:0.5:0.1", "--seeds", 3, "--collisions", 9000)
    assert len(result["means"]) == 5
    for mean in result["means"]:
        runs = [run for run in result["runs"] if run["gas.packing"] == mean["gas.packing"]]
        values = [run["pressure"] for run in runs]
        stated = math.hypot(*(run["pressure_error"] for run in runs)) / 3
        assert mean["pressure"] == pytest.approx(statistics.mean(values))
        assert mean["pressure_error"] == pytest.approx(max(stated, statistics.stdev(values) / math.sqrt(3)))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_goes_on_without_redoing_finished_runs(number):
    words = ["sweep", scene_file(GAS), "--vary", "until=1,2,8000", "--threads", 1]
    kept = ["-o", "runs.csv", "--checkpoint-seconds", 0.01]
    folder = Path("runs.csv.progress")
    deadline = time.monotonic() + PATIENCE
    with subprocess.Popen(command(*words, *kept), stdout=subprocess.DEVNULL) as process:
        while len(list(folder.glob("*.outcome"))) < 2 or not list(folder.glob("*.carom")):
            assert time.monotonic() < deadline
            time.sleep(0.001)
        process.send_signal(number)
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    if number == signal.SIGINT:
        assert [row["until"] for row in read_csv("runs.csv")] == ["1", "2"]
    assert "2 of 3 runs are finished" in carom(*words, *kept).stderr
    assert Path("runs.csv").read_text() == carom(*words).stdout
    assert not folder.exists()


def test_a_kept_folder_serves_the_runs_that_a_changed_sweep_shares():
    words = ["sweep", scene_file(GAS), "--checkpoint", "kept"]
    carom(*words, "--vary", "gas.packing=0.1,0.2")
    written = {path: path.stat().st_mtime_ns for path in Path("kept").iterdir()}
    assert "1 of 4 runs" in carom(*words, "--vary", "gas.packing=0.2,0.3", "--seeds", 2).stderr
    assert "resuming" not in carom(*words, "--vary", "gas.packing=0.1,0.2", "--until", 3).stderr
    assert all(path.stat().st_mtime_ns == then for path, then in written.items())

    damaged = next(iter(written))
    damaged.write_bytes(damaged.read_bytes()[:-1])
    assert damaged.name in carom(*words, "--vary", "gas.packing=0.1,0.2", status=2).stderr


def test_a_sweep_says_when_runs_end_in_their_warm_up():
    message = carom("sweep", scene_file(GAS), "--vary", "until=1,2,50", "--warmup", 500).stderr
    assert "2 of 3 runs" in message and "until=1: The run ended during the warm-up" in message


def test_a_run_that_cannot_start_or_go_on_has_its_row_and_the_rest_are_done():
    runs = sweep(scene_file(HEAD_ON), "--vary", "disks.0.radius=3,1", status=2)["runs"]
    assert [run["stop"] for run in runs] == ["refused", "no_more_events"]
    assert "overlap" in runs[0]["note"]
    crowded = HEAD_ON | {"changes": [{"time": 1, "add_disk": {"position": [2, 0]}}]}
    result = sweep(scene_file(crowded), "--vary", "changes.0.time=1,20", "--until", 30, status=3)
    assert [run["stop"] for run in result["runs"]] == ["stuck", "until"]
    assert [mean["runs"] for mean in result["means"]] == [0, 1]


@pytest.mark.parametrize(
    ("scene", "words", "cause"),
    [
        (GAS, "", "nothing varies"),
        (GAS, "--vary gas.packing", "KEY=FROM:TO:STEP"),
        (GAS, "--vary gas.packing=0.1,,0.2", "empty value"),
        (GAS, "--vary gas.packing=0.1:0.2", "three numbers"),
        (GAS, "--vary gas.packing=0.1:0.2:0", "too small"),
        (GAS, "--vary gas.packing=0.2:0.1:0.5", "steps away"),
        (GAS, "--vary gas.seed=0:1e9:1", "100,000"),
        (GAS, "--vary gas.mass=1:1000:1 --seeds 1000", "100,000"),
        (GAS, "--vary gas.pakcing=0.1", "pakcing"),
        (GAS, "--vary gas.packing=0.1,2 --collisions 1e15", "gas.packing=2"),
        (GAS, "--vary gas.mass=1 --vary gas.mass=2", "twice"),
        (GAS, "--vary gas.mass=1,2 --vary gas.disks=9 --zip", "equally many"),
        (GAS, "--vary gas.seed=1,2 --seeds 2", "repeat runs"),
        (GAS, "--seeds 2 --report absent/report.html", "no folder"),
        (GAS, "--seeds 2 --means runs.csv", "two outputs"),
        (GAS, "--seeds 2 --checkpoint scene.json", "is a file"),
        (HEAD_ON, "--seeds 2", "same run"),
        (HEAD_ON, "--vary disks.0.radius=3,4", "overlap"),
    ],
)
def test_a_bad_sweep_is_refused_and_touches_no_output(scene, words, cause):
    Path("runs.csv").write_text("older")
    assert cause in carom("sweep", scene_file(scene), "-o", "runs.csv", *words.split(), status=2).stderr
    assert Path("runs.csv").read_text() == "older"
    assert {path.name for path in Path().iterdir()} == {"scene.json", "runs.csv"}
