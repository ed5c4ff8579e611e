"""Each of the runs here would take long, most of them hours, if it were not stopped."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import carom
import pytest

GAS = {"box": {"periodic": True}, "gas": {"disks": 100, "packing": 0.4}}
SLOW_TO_PLACE = GAS | {"gas": {"disks": 20_000, "packing": 0.89, "start": "random"}}


@pytest.fixture
def ctrl_c_soon():
    """The timer's thread gets to send it only if the GIL is released."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_writes_the_files_and_leaves_the_simulation_usable(ctrl_c_soon):
    sim = carom.Simulation(GAS)
    with pytest.raises(KeyboardInterrupt):
        sim.run(collisions=1e12, checkpoint="run.carom")
    assert carom.Simulation("run.carom").fingerprint == sim.fingerprint
    goal = sim.collisions + 1000
    assert sim.run(collisions=goal).fingerprint == carom.Simulation(GAS).run(collisions=goal).fingerprint


def test_ctrl_c_keeps_the_events_and_frames_of_that_call(ctrl_c_soon):
    sim = carom.Simulation(GAS)
    with pytest.raises(KeyboardInterrupt) as stop:
        sim.run(collisions=5e6, events=True, every=10, progress=lambda _: time.sleep(0.1))
    run = stop.value.run
    whole = carom.Simulation(GAS).run(collisions=sim.collisions, events=True, every=10)
    assert 0 < len(run.events) == sim.collisions + sim.wall_collisions
    assert run.events.tobytes() == whole.events.tobytes()
    assert len(whole.frames.times) > 0
    assert (run.frames.positions[: len(whole.frames.times)] == whole.frames.positions).all()


def test_ctrl_c_keeps_the_finished_scenes_of_a_batch(ctrl_c_soon):
    short = GAS | {"until": 1}
    with pytest.raises(KeyboardInterrupt) as stop:
        carom.batch([short, GAS | {"until": 1e12}], threads=1)
    assert stop.value.batch.fingerprints.tolist() == [carom.Simulation(short).run().fingerprint, ""]
    assert (stop.value.batch.positions[0] == carom.batch([short]).positions[0]).all()


def test_ctrl_c_keeps_the_finished_runs_of_a_sweep(ctrl_c_soon):
    with pytest.raises(KeyboardInterrupt) as stop:
        carom.sweep(GAS, {"until": [1, 1e12]}, threads=1)
    assert stop.value.sweep.runs["time"].tolist() == [1]


@pytest.mark.parametrize(
    "work",
    [
        lambda: carom.batch(GAS, range(100), collisions=1e12),
        lambda: carom.sweep(GAS, {"gas.packing": [0.1, 0.2]}, collisions=1e12),
        lambda: carom.Simulation(GAS).explain(1e12),
        lambda: list(carom.Simulation(GAS).frames(1e9)),
        lambda: carom.Simulation(SLOW_TO_PLACE),
        lambda: carom.sweep(SLOW_TO_PLACE, {"gas.seed": [1]}),
    ],
    ids=["batch", "sweep", "explain", "frames", "set-up", "a sweep's set-up"],
)
def test_ctrl_c_ends_other_long_work(work, ctrl_c_soon):
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_progress_function_can_read_the_simulation_and_stop_it_but_not_change_it():
    sim = carom.Simulation(GAS)
    seen = []

    def watch(progress):
        seen.append((progress, sim.collisions))
        sim.change(scale_velocities=2)

    with pytest.raises(RuntimeError, match="is running"):
        sim.run(collisions=1e12, progress=watch)
    [(progress, collisions)] = seen
    assert progress.collisions == collisions == sim.collisions
    assert progress.fraction == collisions / 1e12


def test_progress_is_shown_when_asked(capsys):
    interrupt = threading.Timer(0.8, signal.raise_signal, [signal.SIGUSR1])
    signal.signal(signal.SIGUSR1, signal.default_int_handler)
    interrupt.start()
    with pytest.raises(KeyboardInterrupt):
        carom.Simulation(GAS).run(collisions=1e12, progress=True)
    assert "collisions" in capsys.readouterr().err


def test_a_second_thread_gets_a_clear_error():
    sim = carom.Simulation(GAS)
    running, tried = threading.Event(), threading.Event()

    def wait_then_stop(_):
        running.set()
        tried.wait(30)
        raise InterruptedError

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(sim.run, collisions=1e12, progress=wait_then_stop)
        running.wait(30)
        for use in (
            lambda: sim.positions,
            lambda: sim.run(until=1e9),
            sim.copy,
            lambda: sim.change(gravity=[0, 1]),
        ):
            with pytest.raises(RuntimeError, match="is running"):
                use()
        tried.set()
        assert isinstance(future.exception(), InterruptedError)
    assert sim.positions.shape == (100, 2)


def test_python_exits_cleanly_while_a_daemon_thread_runs():
    script = """
import carom, threading, time
class SlowToGo:
    def __del__(self, sleep=time.sleep): sleep(0.3)
slow = SlowToGo()
threading.Thread(target=carom.Simulation("gas").run, args=(None, 1e12), daemon=True).start()
time.sleep(0.1)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_write_that_fails_keeps_the_events_of_that_call():
    sim = carom.Simulation(GAS)
    with pytest.raises(OSError) as failure:
        sim.run(collisions=1000, events=True, final="/dev/full")
    assert len(failure.value.run.events) == sim.collisions == 1000
