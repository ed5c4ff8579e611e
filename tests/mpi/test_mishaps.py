"""Checkpoints pass between any numbers of ranks, and outlive a job that fails."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from job import job, job_command, job_summary
from program import PATIENCE, scene_file, summary

GAS = {"box": {"periodic": [True, False]}, "gas": {"disks": 10000, "packing": 0.6}}


def assert_checkpoint_is_good():
    collisions = summary("run.carom")["collisions"] + 1  # past the checkpoint, wherever that is
    resumed = summary("run.carom", "--collisions", collisions)
    assert resumed["fingerprint"] == summary("scene.json", "--collisions", collisions)["fingerprint"]


def test_checkpoint_resumes_on_any_number_of_ranks_or_threads():
    words = [scene_file(GAS), "--checkpoint", "run.carom", "--collisions"]
    job_summary(4, *words, 30000)
    summary(*words, 60000, "--threads", 3)
    job_summary(2, *words, 90000)
    resumed = job_summary(3, "run.carom", "--collisions", 120000)
    assert resumed["fingerprint"] == summary("scene.json", "--collisions", 120000)["fingerprint"]


def test_damaged_checkpoint_is_refused_whichever_rank_reads_the_damage():
    summary(scene_file(GAS), "--checkpoint", "run.carom", "--collisions", 100)
    data = bytearray(Path("run.carom").read_bytes())
    data[len(data) * 3 // 4] ^= 1
    Path("run.carom").write_bytes(data)
    assert "run.carom" in job(4, "run", "run.carom", status=2).stderr


def test_bad_scene_is_reported_once():
    scene = scene_file({"box": {}, "gas": {"disks": 20000, "packing": 0.95, "start": "lattice"}})
    assert job(4, "run", scene, status=2).stderr.count("carom: ") == 1


def ranks_of(launcher):
    return sorted(int(word) for word in subprocess.check_output(["pgrep", "-P", str(launcher.pid)]).split())


@pytest.mark.parametrize("rank", [0, 2])
def test_rank_that_dies_ends_the_job(rank):
    words = [
        "run",
        scene_file(GAS),
        "--collisions",
        1e12,
        "--checkpoint",
        "run.carom",
        "--checkpoint-seconds",
        0.02,
    ]
    with subprocess.Popen(
        job_command(3, *words), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as launcher:
        try:
            deadline = time.monotonic() + PATIENCE
            while not Path("run.carom").exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            os.kill(ranks_of(launcher)[rank], signal.SIGKILL)
            output, _ = launcher.communicate(timeout=PATIENCE)
        finally:
            launcher.terminate()
    assert launcher.returncode != 0
    assert b"signal 9" in output
    assert_checkpoint_is_good()


def test_full_disk_leaves_the_last_checkpoint():
    words = ["run", scene_file(GAS | {"gas": {"disks": 200000, "packing": 0.6}}), "--checkpoint", "run.carom"]
    job(2, *words, "--collisions", 100)
    good = Path("run.carom").read_bytes()

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(good) * 3 // 4,) * 2)

    assert "run.carom" in job(2, *words, "--collisions", 200, status=1, preexec_fn=limit_files).stderr
    assert Path("run.carom").read_bytes() == good
