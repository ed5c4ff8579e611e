import os
import resource
import subprocess
from pathlib import Path

import pytest
from program import (
    GAS,
    HEAD_ON,
    LANES,
    carom,
    command,
    folder_contents,
    read_csv,
    read_json,
    scene_file,
    summary,
)

OUTPUTS = [("--final", "out.json"), ("--events", "out.csv")]
ENDLESS = ["--collisions", "1e15"]


def test_an_event_row_holds_the_positions_and_the_velocities_before_and_after():
    carom("run", scene_file(HEAD_ON), "--events", "out.csv")
    assert Path("out.csv").read_text().splitlines() == [
        "time,first,second,x1,y1,x2,y2,vx1_before,vy1_before,vx2_before,vy2_before,"
        "vx1_after,vy1_after,vx2_after,vy2_after,px,py,m1,m2,group",
        "1,0,1,1,0,2,0,1,0,-1,0,0,0,2,0,1,0,3,1,0",
    ]


def test_a_wall_is_named_in_the_events():
    carom("run", scene_file(LANES), "--until", 3, "--events", "out.csv")
    assert [(row["time"], row["first"], row["second"]) for row in read_csv("out.csv")] == [
        ("2.25", "1", "left")
    ]


def test_outputs_keep_every_bit():
    result = summary(scene_file(GAS), "--collisions", 20000, "--events", "out.csv", "--final", "out.json")
    rows = read_csv("out.csv")
    assert len(rows) == result["collisions"] + result["wall_collisions"]
    disk = read_json("out.json")["disks"][int(rows[-1]["first"])]
    assert disk["velocity"] == [float(rows[-1]["vx1_after"]), float(rows[-1]["vy1_after"])]
    assert summary("out.json", "--collisions", 0)["fingerprint"] == result["fingerprint"]


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1, "disks": [',
        '{"format": 1, "disks": [{"position": [0, 0]}, {"position": [0.5, 0]}]}',
        '{"format": 1, "box": {"min": [0, 0], "max": [5, 5]}, "gas": {"disks": 100}}',
    ],
)
def test_bad_input_touches_no_output(text):
    Path("scene.json").write_text(text)
    Path("out.json").write_text("older")
    before = folder_contents()
    assert "scene.json" in carom("run", "scene.json", *OUTPUTS[0], *OUTPUTS[1], status=2).stderr
    assert folder_contents() == before


@pytest.mark.parametrize("name", ["scene.json", "./scene.json", "link.json", "hard.json"])
def test_the_input_is_not_overwritten_under_any_name(name):
    os.symlink(scene_file(GAS), "link.json")
    os.link("scene.json", "hard.json")
    before = folder_contents()
    assert "overwrite the input" in carom("run", "scene.json", "--final", name, status=2).stderr
    assert folder_contents() == before


@pytest.mark.parametrize("option", ["--final", "--events"])
@pytest.mark.parametrize("path", ["absent/out", "folder", "scene.json/out", ""])
def test_a_path_that_cannot_be_written_is_refused_before_the_run(option, path):
    Path("folder").mkdir()
    assert (path or "empty") in carom("run", scene_file(GAS), *ENDLESS, option, path, status=2).stderr


def test_two_outputs_cannot_share_a_file():
    done = carom("run", scene_file(GAS), *ENDLESS, "--final", "out", "--events", "./out", status=2)
    assert "two outputs" in done.stderr


@pytest.mark.parametrize(("option", "name"), OUTPUTS)
def test_a_write_that_fails_gives_status_1_and_leaves_the_older_file(option, name):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    scene_file(GAS)
    Path(name).write_text("older")
    before = folder_contents()
    done = carom("run", "scene.json", option, name, status=1, preexec_fn=limit_file_size)
    assert f"cannot write {name}" in done.stderr
    assert folder_contents() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
def test_a_full_disk_under_standard_output_gives_status_1():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            command("examples"), stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_an_output_goes_through_a_link_and_keeps_its_permissions():
    Path("real.json").touch(0o600)
    os.symlink("real.json", "link.json")
    carom("run", scene_file(HEAD_ON), "--final", "link.json")
    assert Path("link.json").is_symlink()
    assert len(read_json("real.json")["disks"]) == 2
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


def test_events_can_go_down_a_pipe():
    assert carom("run", scene_file(HEAD_ON), "--events", "/dev/stdout").stdout.startswith("time,first")


@pytest.mark.parametrize("words", [["--events", "-"], ["--final", "-"], ["--trajectory", "-", "--every", 1]])
def test_a_dash_is_not_taken_for_the_name_of_a_file(words):
    carom("run", "head-on", *words, status=2)
    assert not folder_contents()


def test_colours_may_be_given_by_name():
    disks = [{"position": [0, 0], "color": "Red"}, {"position": [2, 0], "color": "#08f"}]
    carom("convert", scene_file({"disks": disks}), "out.json")
    assert [disk["color"] for disk in read_json("out.json")["disks"]] == ["#ff0000", "#0088ff"]
    assert "disks.0.color" in carom("run", "scene.json", "--set", "disks.0.color=reddish", status=2).stderr


def test_a_finished_file_that_cannot_take_its_name_is_kept():
    """The events go to a pipe, so the run waits for this test, which meanwhile takes the name."""
    os.mkfifo("pipe")
    words = [
        "run",
        "gas",
        "--collisions",
        5000,
        "--events",
        "events.csv",
        "--trajectory",
        "pipe",
        "--every",
        0.01,
    ]
    with subprocess.Popen(
        command(*words), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as running:
        with open("pipe") as frames:
            Path("events.csv/taken").mkdir(parents=True)
            frames.read()
        message = running.communicate()[1]
    [kept] = Path().glob("events-*.csv")
    assert running.returncode == 1 and f"{kept}, since it cannot replace events.csv" in message
    assert len(read_csv(kept)) >= 5000
