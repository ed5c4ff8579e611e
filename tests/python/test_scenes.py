import math
import re
from pathlib import Path

import carom
import numpy as np
import pytest

TWO = [[1, 1], [4, 1]]


def test_arrays_a_dict_and_a_file_give_one_scene():
    scene = carom.Scene(
        np.asfortranarray(TWO, np.float32),
        [[1, 0], [0, 0]],
        0.25,
        [2, math.inf],
        kinds=np.array(["puck", "post"]),
        box=(10, 5),
        periodic=(True, False),
        restitution=np.float64(0.5),
    )
    written = {
        "box": {"min": [0, 0], "max": [10, 5], "periodic": [True, False]},
        "disks": [
            {"position": (1, 1), "velocity": [1, 0], "radius": 0.25, "mass": 2, "kind": "puck"},
            {"position": np.array([4, 1]), "radius": 0.25, "mass": math.inf, "kind": "post"},
        ],
        "restitution": 0.5,
    }
    scene.save(Path("scène.json"))
    assert scene == carom.load(written) == carom.load(Path("scène.json")) == carom.load(scene.to_dict())
    assert scene != carom.load(scene, {"disks.0.mass": 3})


def test_masses_come_from_the_density_if_none_are_given():
    assert carom.Simulation(positions=TWO, radii=[1, 0.5], density=2).masses == pytest.approx(
        [2 * np.pi, np.pi / 2]
    )


def test_a_gas_fills_a_box_around_listed_disks():
    sim = carom.Simulation(positions=[[2, 2]], gas={"disks": 99, "packing": 0.25}, periodic=False)
    assert len(sim) == len(sim.scene) == 100
    assert np.pi * np.sum(sim.radii**2) / np.prod(sim.box[1]) == pytest.approx(0.25)


def test_the_surroundings_and_new_arrays_make_a_new_scene():
    sim = carom.Simulation("galton")
    sim.run(until=1)
    rebuilt = carom.Scene(sim.positions, sim.velocities, sim.radii, sim.masses, **sim.surroundings)
    assert (
        carom.Simulation(rebuilt).fingerprint
        == carom.Simulation(sim.snapshot()).fingerprint
        == sim.fingerprint
    )
    assert rebuilt.to_dict()["obstacles"] == sim.scene.to_dict()["obstacles"]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"positions": [1, 2]}, "positions must have the shape (N, 2), not (2,)"),
        ({"positions": np.zeros((2, 3))}, "not (2, 3)"),
        ({"positions": [[1, 2], [3]]}, "positions must be an array of real numbers"),
        ({"positions": [[1j, 2]]}, "positions must be an array of real numbers"),
        ({"positions": TWO, "velocities": np.zeros((3, 2))}, "velocities must have the shape (2, 2)"),
        ({"positions": TWO, "radii": [1, 1, 1]}, "radii must have the shape (2,)"),
        ({"positions": TWO, "kinds": ["one"]}, "2 positions and 1 kinds"),
        ({"positions": [[1, 1], [math.nan, 0]]}, "disks.1.position"),
        ({"positions": TWO, "masses": [1, math.nan]}, "disks.1.mass"),
        ({"positions": TWO, "radii": -1}, "disks.0.radius"),
        ({"positions": TWO, "radii": 2}, "disks 0 and 1 overlap"),
        ({"positions": TWO, "box": (3, 3)}, "disk 1"),
        ({"positions": TWO, "box": (1, 2, 3)}, "box must be (width, height)"),
        ({"positions": TWO, "periodic": "xy"}, "periodic must be"),
        ({"positions": TWO, "gravity": [0, math.nan]}, "gravity.1 is nan"),
        ({"positions": TWO, "gravty": [0, 1]}, "gravty"),
        ({"radii": 1}, "need positions"),
        ({"threads": 0}, "threads must be a whole number from 1"),
        ({"engine": "slow"}, "engine must be 'fast' or 'reference'"),
        ({"source": "no such scene"}, "no such scene"),
        ({"source": "gas", "overrides": {"gas.packing": 2}}, "gas.packing"),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_cause(keywords, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        carom.Simulation(**keywords)


def test_an_error_carries_its_code_its_arguments_and_its_field():
    with pytest.raises(carom.InputError) as caught:
        carom.Scene(positions=[[0, 0]], radii=1, masses=-1)
    error = caught.value
    assert (error.code, error.arguments, error.field) == ("not_positive", (-1,), "disks.0.mass")


def test_separate_mends_overlaps_and_says_so(caplog):
    overlapping = {"disks": [{"position": [0, 0]}, {"position": [0.9, 0]}]}
    with pytest.raises(ValueError, match="separate=True"):
        carom.load(overlapping)
    positions = carom.Simulation(overlapping, separate=True).positions
    assert 1 - 1e-9 <= np.linalg.norm(positions[1] - positions[0]) < 1.05
    assert "moved 2 disks" in caplog.text


def test_a_files_errors_and_notes_name_pythons_keywords(caplog):
    Path("pucks.csv").write_text("x,y\n1,1\n1.9,1\n")
    with pytest.raises(ValueError, match="pass radius=R"):
        carom.load("pucks.csv")
    with pytest.raises(ValueError, match=r"(?s)pucks.csv:\d.*overlap.*separate=True"):
        carom.load("pucks.csv", radius=0.5)
    assert "box=(W, H)" in caplog.text
    sim = carom.Simulation("pucks.csv", radius=0.25, box=(4, 3), periodic=True)
    assert sim.surroundings["box"] == {"min": [0, 0], "max": [4, 3], "periodic": [True, True]}


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="radios"):
        carom.load("gas", radios=1)
    with pytest.raises(TypeError, match="untill"):
        carom.Simulation("box").run(untill=1)


def test_colours_may_be_given_by_name():
    scene = carom.Scene([[0, 0], [2, 0]], colors=["red", "#08f"])
    assert carom.Simulation(scene).colors.tolist() == ["#ff0000", "#0088ff"]
