import itertools
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import GAS, PATIENCE, ROOT, carom, command, folder_contents, scene_file, summary

CHECKPOINT = ["--checkpoint", "run.carom"]
WALL_FEATURES = ["piston", "thermal"]
OTHER_FEATURES = ["obstacles", "gravity", "inelastic", "changes"]


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in itertools.combinations(items, size)]


WORLDS = [
    "-".join((edges, *features))
    for edges in ("walls", "channel", "torus", "ring")
    for features in subsets(OTHER_FEATURES + (WALL_FEATURES if edges in ("walls", "channel") else []))
]


def world(name):
    edges, *features = name.split("-")
    scene = {
        "disks": [{"position": [5, 5], "radius": 1, "mass": 3, "kind": "big"}],
        "gas": {"disks": 11, "kind": "small"},
        "obstacles": [],
    }
    if edges == "ring":
        scene["obstacles"].append({"ring": {"center": [5, 5], "radius": 5}})
    else:
        scene["box"] = {"min": [0, 0], "max": [10, 10], "periodic": [edges != "walls", edges == "torus"]}
    if "piston" in features:
        scene["box"]["wall_velocity"] = {"top": 0.01}
    if "thermal" in features:
        scene["box"]["wall_temperature"] = {"bottom": 2}
    if "obstacles" in features:
        scene["obstacles"] += [
            {"segment": [[2.5, 3.5], [4, 2.5]]},
            {"circle": {"center": [7, 7], "radius": 0.5}},
        ]
    if "gravity" in features:
        scene["gravity"] = [0, -0.05]
    if "inelastic" in features:
        scene |= {"restitution": 0.95, "wall_restitution": 0.97}
    if "changes" in features:
        scene["changes"] = [{"time": 3, "remove_disk": 2}]
        scene["changes"] += [{"time": 1.5**step, "scale_velocities": -1.01} for step in range(4, 24)]
    return scene


def version_of(path):
    return Path(path).stat().st_mtime_ns if Path(path).exists() else None


def stop_after_a_checkpoint(words, number, delay=0):
    """Runs an endless command until it has saved anew, and then for `delay` seconds."""
    before = version_of("run.carom")
    deadline = time.monotonic() + PATIENCE
    with subprocess.Popen(command(*words), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            while version_of("run.carom") == before:
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.0005)
            time.sleep(delay)
            process.send_signal(number)
            return process.communicate(timeout=PATIENCE)[0], process.returncode
        finally:
            process.kill()


def untimed(result):
    """Without what tells only how fast it went. A resumed run chooses its neighbour search anew."""
    of_speed = ("seconds", "collisions_per_second", "neighbour_search")
    return {key: value for key, value in result.items() if key not in of_speed}


def outputs():
    """Less the checkpoint, and what a kill leaves of one."""
    paths = (path for path in Path().rglob("*.*") if path.suffix not in (".carom", ".partial"))
    return {str(path): path.read_bytes() for path in paths}


@pytest.mark.parametrize("name", WORLDS)
def test_a_run_killed_at_random_moments_resumes_to_the_same_results_and_files(name):
    dice = random.Random(name)
    words = [scene_file(world(name)), "--warmup", dice.choice([0, 10]), "--events", "events.csv"]
    words += ["--trajectory", f"frames.{dice.choice(['csv', 'xyz', 'gsd'])}", "--every", 4]
    words += ["--measure", "all,psi6_disks", "--measure-every", 2, "--measure-bins", 8, "--measure-lags", 4]
    words += ["--final", "final.json", "--report", "report.html"]
    for _ in range(2):
        endless = ["run", *words, *CHECKPOINT, "--checkpoint-seconds", 0.002, "--until", 1e8]
        assert stop_after_a_checkpoint(endless, signal.SIGKILL, dice.uniform(0, 0.005))[1] == -signal.SIGKILL

    series = Path("measurements/series.csv")
    rows = series.read_text().split("\n")[1:-1] if series.exists() else []
    words += ["--until", 60 + (float(rows[-1].split(",")[0]) if rows else 0)]
    done = carom("run", *words, *CHECKPOINT, "--json")
    assert "resuming" in done.stderr
    resumed = outputs()

    os.mkdir("unbroken")
    shutil.copy("scene.json", "unbroken")
    os.chdir("unbroken")
    assert untimed(summary(*words)) == untimed(json.loads(done.stdout))
    assert outputs() == resumed


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_saves_the_very_moment_at_which_the_run_stops(number, status):
    words = ["run", scene_file(GAS), "--until", 1e9, *CHECKPOINT, "--checkpoint-seconds", 0.02, "--json"]
    output, returned = stop_after_a_checkpoint(words, number, 0.005)
    assert returned == status
    stopped = json.loads(output)
    assert (
        "already counted"
        in carom("run", "run.carom", "--collisions", stopped["collisions"] - 1, status=2).stderr
    )
    later = ["--until", stopped["time"] + 10]
    assert untimed(summary("run.carom", *later)) == untimed(summary("scene.json", *later))


def test_a_finished_job_that_is_run_again_changes_nothing():
    words = [scene_file(GAS), "--warmup", 500, "--collisions", 3000, *CHECKPOINT, "--events", "events.csv"]
    first, files = summary(*words), folder_contents()
    assert untimed(summary(*words)) == untimed(first)
    assert folder_contents() == files


def test_the_checkpoint_of_another_scene_is_left_alone():
    carom("run", scene_file(GAS), "--until", 1, *CHECKPOINT)
    before = folder_contents()
    assert "another scene" in carom("run", "scene.json", "--set", "gas.seed=2", *CHECKPOINT, status=2).stderr
    assert folder_contents() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:], "damaged"),
        (lambda data: data[:8] + bytes([data[8] + 1]) + data[9:], "newer carom"),
    ],
)
@pytest.mark.parametrize("words", [["run.carom"], ["scene.json", *CHECKPOINT]])
def test_a_spoilt_checkpoint_gives_status_2_and_is_kept(spoil, cause, words):
    carom("run", scene_file(GAS), "--until", 1, *CHECKPOINT)
    Path("run.carom").write_bytes(spoil(Path("run.carom").read_bytes()))
    before = folder_contents()
    message = carom("run", *words, "--until", 2, status=2).stderr
    assert "run.carom: " in message and cause in message
    assert folder_contents() == before


def test_a_full_disk_gives_status_1_and_leaves_the_last_checkpoint_whole():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    carom("run", scene_file(GAS), "--until", 1, *CHECKPOINT)
    before = folder_contents()
    done = carom("run", "scene.json", "--until", 2, *CHECKPOINT, status=1, preexec_fn=limit_file_size)
    assert "cannot write run.carom" in done.stderr
    assert folder_contents() == before


def test_a_file_that_lost_rows_is_not_continued():
    words = ["run", scene_file(GAS), *CHECKPOINT, "--events", "events.csv"]
    carom(*words, "--until", 1)
    os.truncate("events.csv", 200)
    assert "cannot continue events.csv" in carom(*words, "--until", 2, status=2).stderr


OLD_WORDS = ["--until", 400, "--measure-every", 8, "--measure-bins", 2, "--measure-lags", 2, "--report"]


def resumed_and_unbroken(version):
    """Never write a fixture anew: it stands for the files that users have."""
    fixture = ROOT / "tests" / "files" / f"format-{version}.carom"
    assert fixture.read_bytes()[8:12] == bytes([version, 0, 0, 0])
    scene = scene_file(
        world("channel-obstacles-gravity-inelastic-changes-piston-thermal") | {"simultaneous": "in_turn"}
    )
    resumed = summary(fixture, *OLD_WORDS, "resumed.html")
    return untimed(resumed), untimed(summary(scene, "--warmup", 10, *OLD_WORDS, "unbroken.html"))


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_checkpoint_goes_on_as_its_scene_does_and_begins_its_sampled_means_anew(version):
    resumed, unbroken = resumed_and_unbroken(version)
    for key in ("fingerprint", "collisions", "wall_collisions", "warmup", "energy", "ledger", "rules"):
        assert resumed[key] == unbroken[key], key
    assert "temperature" in resumed["notes"][-1] and "earlier release" in resumed["notes"][-1]
    assert "pressure" not in resumed
    if version == 2:
        assert [surface["hits"] for surface in resumed["surfaces"].values()] == [
            surface["hits"] for surface in unbroken["surfaces"].values()
        ]


def test_converting_a_checkpoint_to_a_checkpoint_refuses_an_option_that_would_change_it():
    carom("convert", "glancing", "first.carom")
    refusal = carom("convert", "first.carom", "second.carom", "--radius", 0.1, status=2)
    assert "cannot be changed" in refusal.stderr
    assert not Path("second.carom").exists()
