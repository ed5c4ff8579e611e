import math
from pathlib import Path

import carom
import numpy as np
import pandas as pd
import pytest


def head_on():
    """They touch at time 1. The centre of mass moves at 1/2, so they leave at 0 and 2."""
    return carom.Simulation(
        positions=[[1, 1], [4, 1]], velocities=[[1, 0], [-1, 0]], masses=[3, 1], box=(10, 2)
    )


def test_a_head_on_collision_follows_the_closed_form():
    sim = head_on()
    run = sim.run(until=2)
    assert sim.positions.dtype == sim.velocities.dtype == np.float64
    assert sim.positions.tolist() == [[2, 1], [5, 1]]
    assert sim.velocities.tolist() == [[0, 0], [2, 0]]
    assert (sim.time, sim.collisions, sim.energy, sim.momentum.tolist()) == (2, 1, 2, [2, 0])
    assert (run.stop, run.fingerprint) == ("until", sim.fingerprint)


def test_events_are_the_rows_of_the_csv_file_and_pandas_takes_them():
    table = pd.DataFrame(carom.Simulation("sinai").run(until=20, events=True).events)
    table = pd.concat([table, pd.DataFrame(carom.Simulation("box").run(until=20, events=True).events)])
    files = []
    for name in ("sinai", "box"):
        carom.Simulation(name).run(until=20, events=f"{name}.csv")
        files.append(pd.read_csv(f"{name}.csv", dtype={"second": str}))
    file = pd.concat(files)

    assert all((table[column] >= 0).any() for column in ("second", "wall", "obstacle"))
    names = [
        str(row.second)
        if row.second >= 0
        else carom.WALLS[row.wall]
        if row.wall >= 0
        else f"obstacle {row.obstacle}"
        for row in table.itertuples()
    ]
    assert names == list(file.pop("second"))
    np.testing.assert_array_equal(table[file.columns], file)


def test_frames_come_at_round_times_by_iteration_and_as_arrays():
    frames = list(head_on().frames(0.1, until=2))
    stacked = head_on().run(until=2, every=0.1).frames
    assert [frame.time for frame in frames] == stacked.times.tolist() == [k / 10 for k in range(21)]
    np.testing.assert_array_equal([frame.positions for frame in frames], stacked.positions)
    np.testing.assert_allclose(stacked.positions[:, 0, 0], 1 + np.minimum(stacked.times, 1))


def test_a_removed_disk_keeps_its_column():
    sim = carom.Simulation(positions=[[0, 0], [5, 0]], changes=[{"time": 0.5, "remove_disk": 0}])
    frames = sim.run(until=1, every=1).frames
    np.testing.assert_array_equal(frames.positions[:, :, 0], [[0, 5], [np.nan, 5]])
    assert sim.numbers.tolist() == [1]


def test_arrays_are_read_only_snapshots():
    sim = head_on()
    positions = sim.positions
    run = sim.run(until=2, every=1, events=True, measure="series")
    data = carom.batch("box", until=1, events=True, images=(4, 4))
    arrays = [
        getattr(sim, name) for name in ("velocities", "radii", "masses", "kinds", "momentum", "box", "psi6")
    ]
    arrays += [positions, run.events, run.frames.positions, *run.tables["series"].values(), sim.image(4, 4)]
    arrays += [data.positions, data.events, data.images, *carom.collide([1, 0], [1, 0], [0, 0], 1, 1)]
    for array in arrays:
        with pytest.raises(ValueError, match="read-only"):
            array[...] = array
    for name in ("positions", "gravity"):
        with pytest.raises(AttributeError):
            setattr(sim, name, [0, 0])
    assert positions.tolist() == [[1, 1], [4, 1]]


def test_an_empty_scene_gives_empty_arrays():
    sim = carom.Simulation({})
    run = sim.run(until=1, every=1, events=True)
    assert (sim.positions.shape, run.frames.positions.shape, run.events.shape) == ((0, 2), (2, 0, 2), (0,))


def test_the_pressure_of_a_thin_gas_follows_the_virial_series():
    sim = carom.Simulation(gas={"disks": 400, "packing": 0.05}, periodic=True)
    assert sim.measurements == {}
    z = sim.run(warmup=4000, collisions=1e5).measurements["compressibility"]
    assert z.error < 0.001
    assert z.value == pytest.approx(1 + 2 * 0.05 + 3.128 * 0.05**2 + 4.258 * 0.05**3, abs=4 * z.error)
    assert z == sim.measurements["compressibility"]
    assert np.mean(sim.history["compressibility"]) == pytest.approx(z.value, abs=0.001)


def test_measurements_can_start_afresh_after_a_change():
    sim = carom.Simulation(gas={"disks": 50, "packing": 0.2, "temperature": 1}, periodic=True)
    sim.run(until=5)
    sim.change(scale_velocities=3)
    sim.reset_measurements()
    assert sim.run(until=10).measurements["temperature"].value == pytest.approx(9)


def test_tables_are_the_command_lines_files(command_line):
    command_line("run", "mixing", "--until", 5, "--measure", "gr", "--measure-bins", 20)
    run = carom.Simulation("mixing").run(until=5, measure=["gr"], measure_bins=20, report="report.html")
    file = pd.read_csv("measurements/gr.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(run.tables["gr"]), file, check_dtype=False)
    assert "Pair distribution" in Path("report.html").read_text()


def test_files_of_a_run_read_back():
    sim = carom.Simulation("box")
    sim.run(until=2, trajectory="run.xyz", every=1, final="end.json")
    assert carom.convert("run.xyz", "run.csv") == 3
    assert carom.Simulation("run.csv", frame=0).fingerprint == carom.Simulation("box").fingerprint
    assert carom.Simulation("end.json").fingerprint == sim.fingerprint
    with pytest.raises(ValueError, match=r"end\.json"):
        carom.Simulation("end.json").run(until=1, final="end.json")


def test_changes_are_made_all_or_none():
    sim = head_on()
    with pytest.raises(ValueError, match="overlap"):
        sim.change(scale_velocities=2, add_disk={"position": [1.2, 1]})
    assert (sim.scene, sim.energy) == (head_on().scene, 2)
    sim.change(add_disk={"position": [8, 1], "mass": math.inf})
    assert sim.masses.tolist() == [3, 1, math.inf]


def test_any_collision_is_explained_as_on_the_command_line_and_nothing_moves(command_line):
    sim = carom.Simulation("box")
    sim.run(collisions=5)
    before = sim.fingerprint
    for number, explanation in ((2, sim.explain(2)), (6, sim.explain()), (9, sim.explain(9))):
        assert explanation.details == command_line("explain", "box", "--collision", number)
    assert sim.fingerprint == before
    first = head_on().explain()
    assert (first.v_tmp, first.dV1.tolist(), first.dV2.tolist()) == (0.5, [-1, 0], [3, 0])


def test_a_collision_that_never_comes_raises_and_keeps_the_record():
    sim = carom.Simulation(positions=[[1, 1]], velocities=[[1, 0]], box=(3, 3))
    with pytest.raises(carom.CannotGoOn, match="until=") as caught:
        sim.run(collisions=1, events=True)
    assert len(caught.value.run.events) == sim.wall_collisions > 0
    with pytest.raises(carom.CannotGoOn, match="collision 1 is not reached"):
        sim.explain()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"until": math.nan}, "until must be"),
        ({"until": math.inf}, "until must be"),
        ({"until": 0.5}, "already at time 1"),
        ({"collisions": 2.5}, "collisions must be a whole number"),
        ({"collisions": -1}, "collisions must be a whole number"),
        ({"until": 2, "every": 0}, "time between frames"),
        ({"until": 1e6, "every": 1e-5}, "the recording needs"),
        ({"collisions": 1e14, "events": True}, "the recording needs"),
        ({"until": 2, "trajectory": "run.gsd"}, "needs every="),
        ({"until": 2, "final": "missing/end.json"}, "missing"),
        ({"until": 2, "measure": "entropy"}, "entropy"),
    ],
)
def test_a_bad_run_is_refused_before_anything_moves(keywords, message):
    sim = head_on()
    sim.run(until=1)
    with pytest.raises(ValueError, match=message):
        sim.run(**keywords)
    assert sim.time == 1


def test_a_full_disk_is_an_os_error():
    with pytest.raises(OSError, match="/dev/full"):
        carom.Simulation("box").run(until=50, events="/dev/full")
