"""carom.exe under Wine, against the program for this system. ./dev windows runs these."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NATIVE = [ROOT / "build" / "carom"]
WINDOWS = ["wine", ROOT / "build-windows" / "carom" / "carom.exe"]


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output(program, *words, status=0, **options):
    done = subprocess.run(
        [*program, *map(str, words)], capture_output=True, timeout=120, check=False, **options
    )
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr.decode()


def fingerprint(program, *words, **options):
    return json.loads(output(program, "run", *words, "--json", **options))["fingerprint"]


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "examples").glob("*.json")))
def test_each_example_has_the_same_bits(name):
    assert fingerprint(WINDOWS, name) == fingerprint(NATIVE, name)


def test_threads_keep_the_bits():
    words = ["gas", "--set", "gas.disks=40000", "--collisions", 200_000]
    assert fingerprint(WINDOWS, *words, "--threads", 2) == fingerprint(NATIVE, *words, "--threads", 1)


@pytest.mark.parametrize(("first", "second"), [(WINDOWS, WINDOWS), (NATIVE, WINDOWS), (WINDOWS, NATIVE)])
def test_a_checkpoint_resumes_with_its_files_in_a_folder_with_a_japanese_name(first, second):
    Path("実験").mkdir()
    Path("実験/気体.json").write_bytes(output(NATIVE, "examples", "brownian"))
    whole = fingerprint(NATIVE, "brownian", "--until", 6, "--events", "whole.csv")
    outputs = ["--events", "実験/衝突.csv", "--checkpoint", "実験/途中.carom"]
    output(first, "run", "実験/気体.json", "--until", 3, *outputs)
    assert fingerprint(second, "実験/途中.carom", "--until", 6, *outputs) == whole
    assert Path("実験/衝突.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert sorted(os.listdir("実験")) == sorted(["気体.json", "衝突.csv", "途中.carom"])


@pytest.mark.parametrize("name", ["a.gsd", "a.xyz"])
def test_a_trajectory_has_the_same_bytes_and_reads_back(name):
    output(NATIVE, "run", "gas", "--until", 1, "--every", 0.25, "--trajectory", name)
    expected = Path(name).read_bytes()
    output(WINDOWS, "run", "gas", "--until", 1, "--every", 0.25, "--trajectory", name)
    assert Path(name).read_bytes() == expected
    assert fingerprint(WINDOWS, name, "--until", 1) == fingerprint(NATIVE, name, "--until", 1)


@pytest.mark.parametrize("encoding", ["shift_jis", "cp932", "utf-16", "utf-16be", "euc-jp"])
def test_a_table_is_decoded(encoding):
    Path("t.csv").write_bytes("kind,x,y,radius\n赤,1,2,1\n青,5,2,1\n".encode(encoding))
    output(WINDOWS, "convert", "t.csv", "t.json", "--encoding", encoding)
    assert [disk["kind"] for disk in json.loads(Path("t.json").read_text())["disks"]] == ["赤", "青"]


def test_standard_streams_are_files():
    scene = output(NATIVE, "examples", "head-on")
    assert fingerprint(WINDOWS, "/dev/stdin", input=scene) == fingerprint(NATIVE, "head-on")
    tables = [output(program, "run", "head-on", "--events", "/dev/stdout") for program in (WINDOWS, NATIVE)]
    assert tables[0].splitlines(True)[:2] == tables[1].splitlines(True)[:2]


def test_a_sweep_gives_the_same_table():
    words = ["sweep", "gas", "--vary", "gas.disks=30,40", "--until", 5]
    output(WINDOWS, *words, "-o", "表.csv")
    output(NATIVE, *words, "-o", "table.csv")
    assert [line.split(",")[:3] for line in Path("表.csv").read_text().splitlines()] == [
        line.split(",")[:3] for line in Path("table.csv").read_text().splitlines()
    ]


def test_measurements_go_into_a_folder_with_a_japanese_name():
    output(
        WINDOWS,
        "run",
        "gas",
        "--until",
        2,
        "--measure",
        "speeds",
        "--measure-dir",
        "測定",
        "--report",
        "報告.html",
    )
    assert sorted(os.listdir()) == ["報告.html", "測定"]
    assert os.listdir("測定") == ["speeds.csv"]


def test_the_applet_is_inside():
    output(WINDOWS, "applet", "pool", "-o", "授業.html")
    output(NATIVE, "applet", "pool", "-o", "lesson.html")
    assert Path("授業.html").read_bytes() == Path("lesson.html").read_bytes()


def test_errors_name_the_file_and_the_cause():
    assert "ない.json: there is no such file" in output(WINDOWS, "run", "ない.json", status=2)
    assert "there is no folder" in output(WINDOWS, "run", "gas", "--final", "ない/a.json", status=2)
    assert "ffmpeg, which is not on the PATH" in output(WINDOWS, "render", "pool", "-o", "a.gif", status=1)


def test_a_film_is_fed_to_the_program_on_the_path():
    """Debian has no ffmpeg for Windows. This stand-in copies its input to the file that it is to make."""
    Path("道具").mkdir()
    compiler = ["x86_64-w64-mingw32-g++-posix", "-static", "-o", "道具/ffmpeg.exe"]
    subprocess.run([*compiler, Path(__file__).with_name("ffmpeg_stand_in.cpp")], check=True)
    path = {"WINEPATH": str(Path("道具").resolve())}
    output(WINDOWS, "render", "pool", "-o", "a.mp4", "--until", 0.1, "--seconds", 0.2, env=os.environ | path)
    assert Path("a.mp4").read_bytes().count(b"P6\n") == 6


@pytest.mark.parametrize(("milliseconds", "status"), [(3000, 0), (15_000, 1)])
def test_a_finished_file_outlasts_a_scanner_that_holds_its_target(milliseconds, status):
    compiler = ["x86_64-w64-mingw32-g++-posix", "-static", "-o", "hold.exe"]
    subprocess.run([*compiler, Path(__file__).with_name("hold_open.cpp")], check=True)
    Path("end.json").write_text("older")
    with subprocess.Popen(
        ["wine", "hold.exe", "end.json", str(milliseconds)], stdout=subprocess.PIPE
    ) as scanner:
        assert scanner.stdout.readline().strip() == b"held"
        output(WINDOWS, "run", "head-on", "--final", "end.json", status=status)
    [finished] = Path().glob("end-*.json" if status else "end.json")
    assert len(json.loads(finished.read_text())["disks"]) == 2
    assert (Path("end.json").read_text() == "older") == bool(status)
