"""Uses every public name and keyword of release 0.1.0. It needs ffmpeg, and writes files."""

import copy
import json
import math
import pickle
from pathlib import Path

import carom
import carom.plot
import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

GAS = {"box": {"periodic": True}, "gas": {"disks": 16, "packing": 0.3}}
FINGERPRINT, COLLISIONS, PRESSURE = "ed2874019ed0cb1e", 1859, 0.7728507208097065  # at time 100
LOOK = {"color": "speed", "arrows": True, "dark": True, "view": ((-2, -2), (6, 2)), "top_speed": 4}
FILM = {"width": 80, "height": 40, "start": 0, "seconds": 0.3, "fps": 10} | LOOK
COMPUTING = {"threads": 1, "engine": "reference", "simd": "off"}
EVENT = {"time": 1, "first": 0, "second": 1, "wall": -1, "obstacle": -1, "x1": 1, "y1": 0, "x2": 2, "y2": 0}
EVENT |= {"vx1_before": 1, "vy1_before": 0, "vx2_before": -1, "vy2_before": 0}
EVENT |= {"vx1_after": 0, "vy1_after": 0, "vx2_after": 2, "vy2_after": 0}

# They meet at time 1 and leave with velocities 0 and 2. The light one hits the right wall at time 3.
HEAD_ON = carom.Scene(
    [[0, 0], [3, 0]],
    [[1, 0], [-1, 0]],
    0.5,
    [3, 1],
    kinds=["heavy", "light"],
    colors="#ff0000",
    box=((-2, -2), (6.5, 2)),
    periodic=(False, True),
    separate=False,
    title="Head-on",
)


def raised(error, action):
    try:
        action()
    except error as caught:
        return caught
    raise AssertionError(f"no {error.__name__}")


def check_names():
    names = {
        "WALLS",
        "Batch",
        "CannotGoOn",
        "Estimate",
        "Explanation",
        "Frame",
        "Frames",
        "InputError",
        "Progress",
    }
    names |= {"Run", "Scene", "Simulation", "Sweep", "__version__", "applet", "batch", "collide", "convert"}
    assert names | {"examples", "load", "replay", "sweep"} <= set(carom.__all__)
    assert {"animate", "draw", "measurement", "sweep"} <= set(carom.plot.__all__)
    assert carom.WALLS == ("left", "right", "bottom", "top") and carom.__version__.count(".") >= 2
    assert carom.examples()["pool"] == "A pool break"


def check_collide():
    assert np.array_equal(carom.collide([1, 0], [1, 0], [-1, 0], 3, 1, 1), [[0, 0], [2, 0]])
    first, second = carom.collide(P=[1, 0], V1=[1, 0], V2=[-1, 0], m1=3, m2=[1, math.inf], restitution=0)
    assert first.tolist() == second.tolist() == [[0.5, 0], [-1, 0]]
    assert isinstance(raised(carom.InputError, lambda: carom.collide([1], [1], [1], 1, 1)), ValueError)


def check_scenes():
    HEAD_ON.save(path="scene.json")
    assert (
        carom.load(Path("scene.json")) == carom.load(HEAD_ON.to_dict()) == pickle.loads(pickle.dumps(HEAD_ON))
    )
    assert json.loads(HEAD_ON.to_json())["title"] == "Head-on" and "Head-on" in repr(HEAD_ON)
    assert len(HEAD_ON) == 2 and len({HEAD_ON, carom.load("scene.json")}) == 1
    assert carom.load(GAS).with_seed(seed=7) == carom.load(GAS, {"gas.seed": 7, "seed": 7})
    named = carom.Scene(positions=[[1, 1]], velocities=[1, 0], radii=0.25, masses=2, box=(4, 4))
    assert named.to_dict()["disks"] == [{"position": [1, 1], "velocity": [1, 0], "radius": 0.25, "mass": 2}]

    Path("table.txt").write_text("2,5;4\n4,25;4\n")
    reading = {"frame": 0, "box": (9, 9), "periodic": True, "radius": 1, "mass": 2, "columns": ["x", "y"]}
    reading |= {"decimal": "comma", "format": "csv", "separate": True, "overrides": {"title": "Two"}}
    table = carom.load(source="table.txt", **reading)
    assert carom.convert(source="table.txt", path="table.json", **reading) == 1
    opened = carom.Simulation(source="table.txt", **reading)
    assert table == carom.load("table.json") == opened.scene
    assert opened.masses.tolist() == [2, 2] and opened.positions[1, 0] - opened.positions[0, 0] >= 2


def check_state():
    sim = carom.Simulation(HEAD_ON)
    run = sim.run(4, events=True, every=2)
    assert isinstance(run, carom.Run) and run.fingerprint == sim.fingerprint in repr(run)
    assert (run.time, run.stop, run.collisions, run.wall_collisions) == (4, "until", 1, 1)
    assert run.summary["ledger"]["initial"] == 2 and run.collisions_per_second >= 0
    assert {name: run.events[0][name] for name in EVENT} == EVENT and carom.WALLS[
        run.events["wall"][1]
    ] == "right"

    frames = run.frames
    assert isinstance(frames, carom.Frames) and "3 of 2" in repr(frames) and len(frames) == 3
    assert frames.times.tolist() == [frame.time for frame in frames] == [0, 2, 4]
    assert frames.positions[1, 1, 0] == 4 and frames.velocities[1, 1, 0] == 2
    for state in (
        sim,
        frames[-1],
        carom.Frame(4, sim.positions, sim.velocities, frames.radii, frames.masses),
    ):
        assert state.time == 4 and state.positions.tolist() == [[1, 0], [4, 0]]
        assert state.velocities.tolist() == [[0, 0], [-2, 0]]
        assert state.radii.tolist() == [0.5, 0.5] and state.masses.tolist() == [3, 1]

    assert (len(sim), sim.collisions, sim.wall_collisions, sim.kinetic_energy, sim.energy) == (2, 1, 1, 2, 2)
    assert sim.numbers.tolist() == [0, 1] and sim.crossings.tolist() == [[0, 0], [0, 0]]
    assert sim.kinds.tolist() == ["heavy", "light"] and sim.colors.tolist() == ["#ff0000"] * 2
    assert sim.momentum.tolist() == [-2, 0] and sim.box.tolist() == [[-2, -2], [6.5, 2]]
    assert sim.psi6.shape == (2,) and "2 disks at time 4" in repr(sim) and not sim.positions.flags.writeable
    rebuilt = carom.Simulation(positions=sim.positions, velocities=sim.velocities, **sim.surroundings)
    assert rebuilt.fingerprint == carom.Simulation(sim.snapshot()).fingerprint == sim.fingerprint

    steps = sim.explain(collision=1, progress=False)
    assert isinstance(steps, carom.Explanation) and (steps.time, steps.first, steps.second) == (1, 0, 1)
    assert (steps.v1r, steps.v2r, steps.v_tmp, steps.details["factor"]) == (1, -1, 0.5, 2)
    assert np.array_equal([steps.P, steps.dV1, steps.dV2], [[1, 0], [-1, 0], [3, 0]])
    assert "<svg" in steps.svg and "v_tmp" in repr(steps) and "<img" in steps._repr_html_()


def check_changes():
    sim = carom.Simulation(HEAD_ON)
    assert [frame.time for frame in sim.frames(every=0.5, until=1)] == [0, 0.5, 1]
    sim.change(add_disk={"position": [5, 1]}, remove_disk=0, set_velocity={"disk": 2, "velocity": [0, 1]})
    sim.change(
        scale_velocities=2, add_obstacle={"circle": {"center": [0, 0], "radius": 1}}, remove_obstacle=0
    )
    sim.change(wall_temperature={"left": 2}, gravity=[-1, 0], restitution=0.5, wall_restitution=0.5)
    assert sim.numbers.tolist() == [1, 2] and sim.velocities.tolist() == [[4, 0], [0, 2]]
    assert sim.run(3).fingerprint == carom.Simulation(sim.scene).run(3).fingerprint
    sim.change(wall_velocity={"right": -5})
    ending = raised(carom.CannotGoOn, lambda: sim.run(10))
    assert isinstance(ending, RuntimeError) and ending.run.stop == "stuck"


def check_measurements():
    sim, seen = carom.Simulation(GAS, None, **COMPUTING), []
    run = sim.run(
        until=100,
        collisions=1e9,
        warmup=0,
        events="events.csv",
        every=50,
        trajectory="frames.gsd",
        measure=["gr", "msd", "profiles"],
        measure_dir="tables",
        measure_every=1,
        measure_bins=5,
        measure_range=2,
        measure_lags=4,
        final="final.json",
        report="run.html",
        checkpoint="run.carom",
        checkpoint_seconds=600,
        progress=seen.append,
    )
    assert (run.fingerprint, run.collisions) == (FINGERPRINT, COLLISIONS)
    assert len(Path("events.csv").read_text().splitlines()) == 1 + COLLISIONS
    assert FINGERPRINT in Path("run.html").read_text() and Path("tables/gr.csv").exists()
    assert (
        len(run.tables["gr"]["r"]) == 5
        and max(run.tables["gr"]["r"]) < 2
        and max(run.tables["msd"]["lag"]) == 4
    )
    assert carom.convert("frames.gsd", "frames.csv", None) == 3
    assert all(isinstance(progress, carom.Progress) for progress in seen)
    fraction, seconds, time, collisions, warming_up = progress = carom.Progress(0.5, 1, 2, 3, False)
    assert (progress.fraction, progress.seconds, progress.time) == (fraction, seconds, time)
    assert (progress.collisions, progress.warming_up) == (collisions, warming_up)

    pressure = run.measurements["pressure"]
    assert isinstance(pressure, carom.Estimate) and pressure == sim.measurements["pressure"]
    assert float(pressure) == pressure.value == PRESSURE and pressure.status == "steady"
    assert f"{pressure:.2f}" == f"0.77 ± {pressure.error:.2f}" and "±" in str(pressure)
    assert sim.history["start"][0] == 0 and sim.history["end"][0] == sim.history["start"][1]

    sim.save(path="saved.carom")
    twins = [sim.copy(), copy.copy(sim), copy.deepcopy(sim), pickle.loads(pickle.dumps(sim))]
    twins += [carom.Simulation(name) for name in ("saved.carom", "run.carom")]
    assert all(twin.measurements["pressure"] == pressure for twin in twins)
    assert carom.Simulation("final.json").fingerprint == FINGERPRINT

    _, ax = plt.subplots()
    assert (
        carom.plot.measurement(source=run, name="profiles", ax=ax, column="temperature") is ax
        and ax.has_data()
    )
    assert carom.plot.measurement(sim, "pressure", None).has_data()

    sim.reset_measurements()
    series = sim.run(200, None, measure="series", measure_every=1, measure_log=1).tables["series"]
    assert sim.history["start"][0] == 100 and series["time"].tolist() == [100, 101, 110, 200]


def check_batch():
    data = carom.batch(
        scenes=[HEAD_ON],
        seeds=None,
        until=2,
        every=0.5,
        start=0.5,
        events=True,
        images=(8, 4),
        progress=False,
        **COMPUTING,
        **LOOK,
    )
    assert isinstance(data, carom.Batch) and len(data) == 1 and "4 frames" in repr(data)
    assert data.times.tolist() == [[0.5, 1, 1.5, 2]] and data.images.shape == (1, 4, 4, 8, 3)
    assert data.positions[0, -1, 1, 0] == 4 and data.velocities[0, -1, 1, 0] == 2
    assert data.radii.tolist() == [[0.5, 0.5]] and data.masses.tolist() == [[3, 1]]
    assert {name: data.events[0][name] for name in ("scene", *EVENT)} == {"scene": 0} | EVENT
    seeded = carom.batch(GAS, [1, 0], until=100, collisions=1e9)
    assert (seeded.fingerprints[1], seeded.collisions[1]) == (FINGERPRINT, COLLISIONS)


def check_sweep():
    result = carom.sweep(
        scene=GAS,
        vary={"gas.packing": "0.2:0.3:0.1", "gas.disks": [9, 16]},
        until=100,
        collisions=1e9,
        warmup=0,
        seeds=2,
        zip=True,
        output="runs.csv",
        means="means.csv",
        report="sweep.html",
        checkpoint="kept",
        checkpoint_seconds=600,
        progress=False,
        **COMPUTING,
    )
    assert (
        isinstance(result, carom.Sweep)
        and result.varied == ("gas.packing",)
        and "gas.packing" in repr(result)
    )
    assert result.runs["fingerprint"][2] == FINGERPRINT and result.means["runs"].tolist() == [2, 2]
    assert all(Path(name).exists() for name in ("runs.csv", "means.csv", "sweep.html", "kept"))
    assert carom.sweep(GAS, {"until": [100]}).means["pressure"][0] == PRESSURE
    _, ax = plt.subplots()
    assert carom.plot.sweep(result=result, name="pressure", ax=ax) is ax and ax.has_data()


def check_pictures():
    sim = carom.Simulation(HEAD_ON)
    pixels = sim.image(width=80, height=40, **LOOK)
    sim.render("now.png", width=80, height=40, **LOOK)
    assert pixels.shape == (40, 80, 3) and np.array_equal(pixels, Image.open("now.png").convert("RGB"))
    sim.render(path="film.gif", until=2, collisions=5, progress=False, trails=1, trace=[1], **FILM)
    sim.copy().run(2, every=1, trajectory="pair.xyz")
    carom.replay(trajectory="pair.xyz", path="replay.gif", until=2, progress=False, format="xyz", **FILM)
    for name in ("film.gif", "replay.gif"):
        assert (Image.open(name).size, Image.open(name).n_frames) == ((80, 40), 3)

    _, ax = plt.subplots()
    assert carom.plot.draw(sim=sim, ax=ax, color="speed", arrows=True) is ax and ax.has_data()
    animation = carom.plot.animate(sim=sim, until=2, every=1, ax=None, color=[0, 1], arrows=True, fps=10)
    animation.save("animation.gif", writer="pillow", dpi=20)
    assert Image.open("animation.gif").n_frames == 3 and sim.time == 0


def check_applet():
    page = carom.applet(source=HEAD_ON, path="applet.html", until=1.5)
    assert "until=1.5" in page and Path("applet.html").read_text(encoding="utf-8") == page
    assert "<iframe" in HEAD_ON._repr_html_() and "<iframe" in carom.Simulation(HEAD_ON)._repr_html_()


check_names()
check_collide()
check_scenes()
check_state()
check_changes()
check_measurements()
check_batch()
check_sweep()
check_pictures()
check_applet()
print(carom.__version__)
