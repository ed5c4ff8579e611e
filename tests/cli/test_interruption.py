import json
import os
import pty
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from program import GAS, PATIENCE, carom, command, folder_contents, read_csv, read_json, scene_file


@contextmanager
def endless_run(*words, **options):
    words = command("run", scene_file(GAS), "--collisions", "1e11", "--json", *words)
    with subprocess.Popen(words, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_rows():
    deadline = time.monotonic() + PATIENCE
    while not any(path.stat().st_size for path in Path().glob("*.partial")):
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_stops_the_run_and_the_outputs_agree(number, status):
    with endless_run("--final", "final.json", "--events", "events.csv") as process:
        wait_for_rows()
        process.send_signal(number)
        process.send_signal(number)  # as `timeout` does
        result = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert (process.returncode, result["stop"]) == (status, "interrupted")
    assert len(read_csv("events.csv")) == result["collisions"] + result["wall_collisions"] > 0
    assert len(read_json("final.json")["disks"]) == 64
    assert folder_contents().keys() == {"scene.json", "final.json", "events.csv"}


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2])
def test_a_hangup_or_a_schedulers_warning_leaves_a_checkpoint(number):
    with endless_run("--checkpoint", "c.carom", "--events", "e.csv") as process:
        while not Path("e.csv").exists() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(number)
        result = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert process.returncode == 128 + number
    assert (
        result["fingerprint"]
        in carom("run", "c.carom", "--collisions", result["collisions"], "--until", result["time"]).stdout
    )


def test_a_kill_leaves_the_older_file_whole():
    Path("events.csv").write_text("older")
    with endless_run("--events", "events.csv"):
        wait_for_rows()
    assert Path("events.csv").read_text() == "older"


def test_a_terminal_shows_progress_and_the_time_left():
    screen, terminal = pty.openpty()
    with endless_run(stderr=terminal) as process:
        shown = b""
        while b"Interrupted" not in shown:
            assert select.select([screen], [], [], PATIENCE)[0]
            if not shown:
                process.send_signal(signal.SIGINT)
            shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert re.match(rb"\r\[-+\] +0% .* left .* collisions", shown)
    assert b"\r\x1b[Kcarom: Interrupted" in shown  # the bar is wiped first


def test_a_pipe_gets_no_progress():
    assert carom("run", scene_file(GAS), "--collisions", "2e6").stderr == ""
