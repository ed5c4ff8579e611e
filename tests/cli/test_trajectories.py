import signal
import subprocess
import time
from pathlib import Path

import gsd.hoomd
import pytest
from program import GAS, carom, command, folder_contents, read_csv, read_json, scene_file


def frame_of(name, frame):
    carom("convert", name, "frame.json", "--frame", frame)
    return read_json("frame.json")


def state_at(until):
    carom("run", "scene.json", "--until", until, "--final", "state.json")
    return read_json("state.json")


def test_a_trajectory_keeps_every_bit_through_every_format():
    carom("run", scene_file(GAS), "--until", 2, "--trajectory", "a.gsd", "--every", 0.1)
    for source, target in [("a.gsd", "b.xyz"), ("b.xyz", "c.csv"), ("c.csv", "d.tsv"), ("d.tsv", "e.gsd")]:
        carom("convert", source, target)
    assert frame_of("e.gsd", 7) == state_at(0.7)
    assert sorted({float(row["time"]) for row in read_csv("c.csv")}) == [i / 10 for i in range(21)]


@pytest.mark.parametrize("extension", ["gsd", "xyz", "csv"])
def test_the_frames_written_before_a_kill_can_be_read(extension):
    path = Path(f"run.{extension}")
    words = command("run", scene_file(GAS), "--until", 1e6, "--trajectory", path, "--every", 0.5)
    with subprocess.Popen(words) as process:
        while process.poll() is None and (not path.exists() or path.stat().st_size < 400_000):
            time.sleep(0.002)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert frame_of(path, 20) == state_at(10)
    assert len(frame_of(path, -1)["disks"]) == 64
    if extension == "gsd":
        with gsd.hoomd.open(path) as file:
            assert file[-1].log["time"] == [(len(file) - 1) / 2]


def test_no_command_overwrites_its_input():
    carom("convert", scene_file(GAS), "a.csv")
    Path("link.csv").symlink_to("a.csv")
    Path("link.svg").symlink_to("a.csv")
    before = folder_contents()
    for words in [
        ("convert", "a.csv", "link.csv"),
        ("run", "a.csv", "--final", "./a.csv"),
        ("run", "a.csv", "--trajectory", "a.csv", "--every", 1),
        ("render", "a.csv", "-o", "link.svg"),
    ]:
        assert "overwrite the input" in carom(*words, status=2).stderr
    assert folder_contents() == before


def test_a_name_is_not_a_formula_to_a_spreadsheet():
    kinds = ["=1+1", "+1", "-1", "@SUM(A1)", "Total"]
    scene = {"disks": [{"position": [2 * i, 0], "kind": kind} for i, kind in enumerate(kinds)]}
    carom("convert", scene_file(scene), "a.csv")
    assert [row["kind"] for row in read_csv("a.csv")] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "Total"]
    assert [disk["kind"] for disk in frame_of("a.csv", 0)["disks"]] == kinds
