import json
import os
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from program import HEAD_ON, LANES, PATIENCE, carom, command, folder_contents, scene_file

SVG = "{http://www.w3.org/2000/svg}"
# At 10 pixels to the unit, the disk's centre is in column 20 + 10 t of row 20.
DRIFT = {"disks": [{"position": [2, 2], "velocity": [1, 0], "radius": 1, "color": "#000000"}]}
VIEW = ("--view", "10,4", "--width", 100)


def centre_of_ink(image):
    left, top, right, bottom = image.convert("L").point(lambda grey: grey < 128).getbbox()
    return (left + right) / 2, (top + bottom) / 2


def columns_in(name):
    with Image.open(name) as film:
        return [film.seek(frame) or centre_of_ink(film)[0] for frame in range(film.n_frames)]


def test_a_png_shows_the_moment_asked_for():
    carom("render", scene_file(DRIFT), "-o", "a.png", "--until", 3, *VIEW)
    with Image.open("a.png") as image:
        assert image.size == (100, 40)
        assert centre_of_ink(image) == (50, 20)


def test_an_svg_at_a_collision_has_disks_that_touch_and_a_title_that_stays_text():
    title = '</title><script>alert("&")</script>'
    carom("render", scene_file(HEAD_ON | {"title": title}), "-o", "a.svg", "--collisions", 1)
    root = ElementTree.parse("a.svg").getroot()
    first, second = (circle.attrib for circle in root.iter(SVG + "circle"))
    assert float(second["cx"]) - float(first["cx"]) == pytest.approx(2 * float(first["r"]), abs=0.02)
    assert root.findtext(SVG + "title") == title


def test_the_diagram_has_the_numbers_of_the_collision():
    carom("render", scene_file(HEAD_ON), "-o", "a.svg", "--collision", 1)
    texts = [text.text for text in ElementTree.parse("a.svg").iter(SVG + "text")]
    # Masses 3 and 1 at velocities 1 and −1: the centre of mass moves at 1/2.
    assert "ΔV1 = (-1, 0),\u2003V1′ = (0, 0)" in texts
    assert "ΔV2 = (3, 0),\u2003V2′ = (2, 0)" in texts


def test_a_gif_covers_its_interval_evenly_whatever_its_name():
    name = "./-a: $(b) %d.gif"
    carom("render", scene_file(DRIFT), "-o", name, "--from", 1, "--until", 5, "--seconds", 0.2, *VIEW)
    assert columns_in(name) == [30, 40, 50, 60, 70]


def test_an_mp4_plays_for_the_seconds_asked_for():
    carom("render", "glancing", "-o", "a.mp4", "--seconds", 0.5, "--fps", 12, "--width", 120, "--arrows")
    probe = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", "a.mp4"])
    (stream,) = json.loads(probe)["streams"]
    assert (stream["width"], stream["nb_frames"], stream["pix_fmt"]) == (120, "6", "yuv420p")
    assert float(stream["duration"]) == 0.5


def test_a_trajectory_is_drawn_from_its_stored_frames():
    carom("run", scene_file(DRIFT), "--until", 6, "--trajectory", "run.gsd", "--every", 2)
    carom("render", "run.gsd", "-o", "a.gif", "--from", 1, *VIEW)
    assert columns_in("a.gif") == [40, 60, 80]
    for options, column in [("", 80), ("--at 5", 60), ("--frame 1", 40), ("--frame 1 --until 1", 50)]:
        carom("render", "run.gsd", "-o", "a.png", *options.split(), *VIEW)
        assert columns_in("a.png") == [column], options


def test_without_a_box_a_film_keeps_every_disk_in_view():
    carom("render", scene_file(DRIFT), "-o", "a.gif", "--until", 8, "--seconds", 0.08, "--width", 104)
    assert columns_in("a.gif") == [12, 92]  # from x = 1 to 11, and a fiftieth of that on each side


@pytest.mark.parametrize(
    ("script", "message"),
    [(None, "films need the program ffmpeg"), ("#!/bin/sh\necho no encoder >&2\nexit 1", "no encoder")],
)
def test_a_missing_or_failing_ffmpeg_is_reported_and_leaves_the_older_film(tmp_path, script, message):
    if script:
        Path("ffmpeg").write_text(script)
        Path("ffmpeg").chmod(0o755)
    Path("a.mp4").write_text("older")
    before = folder_contents()
    assert message in carom("render", "gas", "-o", "a.mp4", status=1, env={"PATH": str(tmp_path)}).stderr
    assert folder_contents() == before


def test_an_interrupted_film_leaves_nothing_behind(tmp_path):
    words = command("render", "gas", "-o", "a.gif", "--seconds", 1e4, "--width", 50)
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        while process.poll() is None and not list(Path().glob("carom-film-*")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
    assert list(Path().iterdir()) == []


def test_a_collision_that_never_comes_gives_status_3():
    carom("render", scene_file(LANES), "-o", "a.svg", "--collision", 1, status=3)
    carom("render", "scene.json", "-o", "a.gif", "--collisions", 1, status=3)
    assert list(folder_contents()) == ["scene.json"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o a.jpg", ".svg, .png, .gif or .mp4"),
        ("-o a.png --width 1e9", "at most 8192"),
        ("-o a.png --from 1", "for films"),
        ("-o a.png --color mass", "is not one of"),
        ("-o a.png --until 1 --trails 1 --trace 2", "no disk 2"),
        ("-o a.png --collision 1", "--collisions K"),
        ("-o a.gif --fps 60", "to 50 frames a second"),
        ("-o a.gif --seconds 1e9", "at most 1,000,000 frames"),
        ("-o a.gif --from 7", "start at time 7 and end at 6"),
        ("-o a.mp4 --width 101", "must be even"),
    ],
)
def test_a_bad_request_is_refused(options, message):
    assert message in carom("render", "glancing", *options.split(), status=2).stderr
    assert folder_contents() == {}
