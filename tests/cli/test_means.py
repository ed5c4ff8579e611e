"""The means of a summary: flow is no heat, a number without meaning is left out, and errors are honest."""

import math
import random

import pytest
from program import carom, read_csv, scene_file, summary

ROOM = {"min": [0, 0], "max": [20, 20]}
TORUS = {"min": [0, 0], "max": [100, 100], "periodic": True}


def means(scene, *words):
    return summary(scene_file(scene), *words)


def value(found, *path):
    for key in path:
        found = found[key]
    return found["value"]


def notes(found):
    return " ".join(found.get("notes", []))


def test_a_bouncing_ball_has_two_thirds_of_its_energy_in_height():
    scene = {"box": {"min": [0, 0], "max": [4, 4]}, "gravity": [0, -1], "disks": [{"position": [2, 2.5]}]}
    found = means(scene, "--until", 100)
    assert value(found, "temperature") == pytest.approx(2 / 3, rel=1e-9)
    assert value(found, "mean_free_path") == pytest.approx(4, rel=1e-9)
    assert "pressure" not in found and "gravity" in notes(found)


def test_a_puck_slides_to_rest_over_a_known_distance():
    """At a deceleration of 1 from the speed 3 it goes 4.5 in 3, with the mean energy 3 / 2 until then."""
    table = {"table": {"g": 10, "sliding": 0.1}, "box": {"min": [0, 0], "max": [5, 5]}}
    found = means(table | {"disks": [{"position": [2, 2], "velocity": [3, 0]}]}, "--until", 10)
    assert value(found, "temperature") == pytest.approx(1.5 * 3 / 10, rel=1e-9)
    assert value(found, "mean_free_path") == pytest.approx(4.5, rel=1e-9)
    assert not found.keys() & {"pressure", "compressibility"} and "table" in notes(found)


def test_a_gas_that_falls_through_a_torus_keeps_its_temperature():
    scene = {"box": {"periodic": True}, "gravity": [0, -3], "gas": {"disks": 5, "packing": 0.2}}
    assert value(means(scene, "--until", 50), "temperature") == pytest.approx(1, rel=1e-6)


@pytest.mark.parametrize("disks", [3, 30, 300])
@pytest.mark.parametrize("periodic", [False, True])
def test_an_equilibrium_keeps_its_exact_temperature(disks, periodic):
    peg = [{"circle": {"center": [15, 15], "radius": 2}}]
    scene = {"box": {"min": [0, 0], "max": [30, 30], "periodic": periodic}, "obstacles": peg}
    found = means(scene | {"gas": {"disks": disks}}, "--collisions", 100 * disks)
    assert value(found, "temperature") == pytest.approx(found["energy"] / disks, rel=1e-12)
    assert found["temperature"]["error"] == 0


def test_a_cue_ball_among_many_at_rest_is_no_flow():
    rack = [{"position": [10 + row, 5 + column], "radius": 0.4} for row in range(7) for column in range(7)]
    found = means({"box": ROOM, "disks": [*rack, {"position": [2, 8], "velocity": [10, 0]}]}, "--until", 0.5)
    assert value(found, "temperature") == pytest.approx(1, rel=1e-12)


@pytest.mark.parametrize(
    "flow", [lambda x, y: (6, -2), lambda x, y: (x, y), lambda x, y: (-y, x), lambda x, y: (y * y / 10, 0)]
)
def test_a_cloud_is_no_hotter_for_drifting_expanding_turning_or_shearing(flow):
    dice = random.Random(1)
    places = [(x - 15.5, y - 15.5) for x in range(32) for y in range(32)]
    own = [(dice.gauss(), dice.gauss()) for _ in places]
    disks = [
        {"position": place, "velocity": [u + v for u, v in zip(flow(*place), heat)], "radius": 0.1}
        for place, heat in zip(places, own)
    ]
    found = means({"box": {"min": [-99, -99], "max": [99, 99]}, "disks": disks}, "--until", 0.01)
    heat = sum(x * x + y * y for x, y in own) / 2 / len(own)
    assert value(found, "temperature") == pytest.approx(heat, rel=0.04)
    assert "local flow" in notes(found) and "not reached" in notes(found) and "pressure" not in found


def test_each_of_two_beams_has_its_own_flow_in_the_summary_and_in_the_tables():
    gas = [
        {"disks": 200, "radius": 0, "kind": kind, "drift": [drift, 0], "seed": seed}
        for seed, (kind, drift) in enumerate([("a", 5), ("b", -5)])
    ]
    words = ["--until", 300, "--measure", "series,profiles,maps", "--measure-bins", 2]
    assert value(means({"box": TORUS, "gas": gas}, *words), "temperature") == pytest.approx(1, abs=0.03)
    for name in "series", "profiles", "maps":
        for row in read_csv(f"measurements/{name}.csv"):
            assert float(row["temperature"]) == pytest.approx(1, abs=0.15), name


def test_a_few_tracers_are_measured_against_the_gas_that_carries_them():
    cloud = {"radius": 0, "drift": [5, 0], "region": {"min": [0, 40], "max": [20, 60]}}
    gas = [cloud | {"disks": 500, "kind": "gas"}, cloud | {"disks": 10, "kind": "dye", "seed": 1}]
    scene = {"box": TORUS | {"periodic": False}, "gas": gas, "kinds": [{"kind": "gas"}, {"kind": "dye"}]}
    assert value(means(scene, "--until", 0.1), "kinds", "dye", "temperature") == pytest.approx(1, abs=0.25)


def test_a_shear_too_faint_for_one_frame_is_taken_off_over_the_run():
    """The walls hold kT = 1. A flow of ±0.4 would add 0.4² / 6 to it, and its friction adds far less."""
    box = ROOM | {"periodic": [True, False], "wall_temperature": {"bottom": 1, "top": 1}}
    scene = {"box": box | {"wall_slide": {"bottom": -0.4, "top": 0.4}}, "gas": {"disks": 200}}
    found = means(scene, "--warmup-time", 200, "--until", 4000, "--measure", "profiles", "--measure-bins", 10)
    strips = [row for row in read_csv("measurements/profiles.csv") if row["axis"] == "y"]
    weights = [float(row["density"]) for row in strips]
    wanted = sum(float(row["temperature"]) * weight for row, weight in zip(strips, weights)) / sum(weights)
    assert value(found, "temperature") == pytest.approx(wanted, abs=0.005)
    assert "local flow" in notes(found)


def test_a_peg_does_not_bring_back_a_pressure_under_gravity():
    scene = {"box": ROOM, "gravity": [0, -1], "gas": {"disks": 30}}
    found = means(scene | {"obstacles": [{"circle": {"center": [10, 18], "radius": 0.5}}]}, "--until", 200)
    assert not found.keys() & {"pressure", "compressibility"} and "changes with height" in notes(found)


def test_osmosis_has_no_pressure_because_of_its_membrane():
    found = summary("osmosis")
    assert "pressure" not in found and "membrane" in notes(found) and "not reached" not in notes(found)


def test_the_ends_of_a_chain_rattle_until_the_middle_is_gone():
    disks = [
        {"position": [9, 10], "velocity": [1, 1]},
        {"position": [10.1, 10], "velocity": [0, -2], "kind": "middle"},
        {"position": [11.2, 10], "velocity": [-1, 1.1]},
    ]
    bonds = [{"disks": [0, 1], "length": 1.2}, {"disks": [1, 2], "length": 1.2}]
    scene = {"box": {"min": [7, 7], "max": [13, 13]}, "disks": disks, "bonds": bonds}
    scene["reactions"] = [{"from": ["middle"], "to": [], "after": 100}]
    whole, broken = means(scene, "--until", 99), means(scene, "--until", 1000)
    assert whole["collisions"] > 100 and value(whole, "collision_rate") == 0
    free = broken["collisions"] - means(scene, "--until", 100)["collisions"]
    assert free > 10 and value(broken, "collision_rate") == pytest.approx(2 * free / (3 * 100 + 2 * 900))


def test_a_pile_has_no_collision_rate_or_free_path():
    scene = {"box": {"min": [0, 0], "max": [3.3, 12]}, "gravity": [0, -10], "gas": {"disks": 9}}
    found = means(scene | {"restitution": 0.3, "wall_restitution": 0.3}, "--until", 10)
    assert not found.keys() & {"collision_rate", "mean_free_path"} and "rest on each other" in notes(found)


def test_a_spin_that_nothing_can_change_is_no_temperature():
    scene = {"box": ROOM, "disks": [{"position": [5, 5], "velocity": [1, 2], "spin": 3}]}
    assert "rotational_temperature" not in means(scene, "--until", 100)
    assert "rotational_temperature" in means(scene | {"wall_friction": 0.1}, "--until", 100)


def test_a_ball_has_three_ways_to_spin():
    scene = {"box": ROOM, "gas": {"disks": 40}, "thermostat": {"temperature": 2, "rate": 5}}
    found = means(
        scene | {"table": {"g": 1e-4, "sliding": 0.1, "rolling": 0}}, "--warmup-time", 2, "--until", 50
    )
    assert value(found, "rotational_temperature") == pytest.approx(2, rel=0.03)


@pytest.mark.parametrize(("packing", "status"), [(0.66, "steady"), (0.71, "correlated")])
def test_a_dense_gas_is_steady_only_if_it_forgets_its_structure(packing, status):
    scene = {"box": {"periodic": True}, "gas": {"disks": 256, "packing": packing + 1e-9}}
    found = means(scene, "--warmup", 3e5, "--collisions", 1e6)
    assert found["pressure"]["status"] == status
    assert ("forget its structure" in notes(found)) == (status == "correlated")


def test_g_of_r_is_the_same_after_a_resume_though_a_source_adds_smaller_disks():
    source = {"every": 0.5, "region": ROOM, "temperature": 1, "disk": {"radius": 0.02}, "count": 100}
    pegs = [{"circle": {"center": [x, y], "radius": 1}} for x in (5, 15) for y in (5, 15)]
    scene = scene_file(
        {"box": ROOM, "obstacles": pegs, "gas": {"disks": 2, "radius": 1}, "sources": [source]}
    )
    words = ["--measure", "gr", "--measure-every", 5, "--measure-range", 8, "--measure-bins", 2]
    carom("run", scene, *words, "--until", 600, "--measure-dir", "whole")
    for until in 60, 600:
        carom("run", scene, *words, "--until", until, "--checkpoint", "run.carom")
    rows = read_csv("measurements/gr.csv")
    assert rows == read_csv("whole/gr.csv")
    assert float(rows[1]["g"]) == pytest.approx(1, abs=0.02)


def test_a_change_of_friction_leaves_the_boundary_where_it_is():
    scene = {"box": ROOM, "disks": [{"position": [5, 5], "velocity": [3, 4]}]}
    words = ["--until", 20, "--measure", "boundary_map"]
    found = means(scene | {"changes": [{"time": 1, "wall_friction": 0.2}]}, *words)
    rows = read_csv("measurements/boundary_map.csv")
    assert len(rows) == found["wall_collisions"] > 3
    assert float(rows[0]["s"]) == pytest.approx(40 + 20 - (5 + 3 * 14.5 / 4)) and math.isfinite(
        float(rows[0]["p"])
    )
    freed = scene_file(scene | {"changes": [{"time": 1, "wall_mass": {"top": 5}}]})
    assert "stay as they are" in carom("run", freed, *words, status=2).stderr


def test_a_beam_presses_on_a_closed_vessel_whatever_its_temperature():
    """By the virial theorem, points with the energy E press on a ring of area A with E / A."""
    gas = {"disks": 100, "radius": 0, "drift": [10, 0], "region": {"min": [-1, -1], "max": [1, 1]}}
    found = means({"obstacles": [{"ring": {"center": [0, 0], "radius": 10}}], "gas": gas}, "--until", 4)
    assert value(found, "pressure") == pytest.approx(found["energy"] / (100 * math.pi))
    assert "local flow" in notes(found)


def test_a_drift_is_no_part_of_a_free_path():
    gas = {"box": {"min": [0, 0], "max": [30, 30], "periodic": True}, "gas": {"disks": 200, "drift": [5, 0]}}
    found = summary(scene_file(gas), "--until", 50)
    assert "mean_free_path" not in found
    assert any("No free path" in note for note in found["notes"])


def test_a_small_beam_has_its_own_flow():
    gases = [
        {"disks": 200, "radius": 0, "kind": "a"},
        {"disks": 20, "radius": 0, "kind": "b", "drift": [10, 0]},
    ]
    box = {"min": [0, 0], "max": [100, 100], "periodic": True}
    found = summary(
        scene_file({"box": box, "kinds": [{"kind": "a"}, {"kind": "b"}], "gas": gases}), "--until", 50
    )
    assert found["kinds"]["b"]["temperature"]["value"] == pytest.approx(1, abs=0.3)


def test_a_stream_too_thin_to_tell_from_heat_has_no_temperature():
    source = {"rate": 2.5, "disk": {"velocity": [5, 0], "radius": 0}, "temperature": 0.01}
    scene = {
        "box": {"min": [0, 0], "max": [50, 10]},
        "obstacles": [{"segment": [[45, 0], [45, 10]], "absorbs": True}],
        "sources": [source | {"region": {"min": [1, 1], "max": [1, 9]}}],
    }
    scene["sources"][0]["disk"] = source["disk"] | {"kind": "a"}
    found = summary(scene_file(scene | {"kinds": [{"kind": "a"}]}), "--until", 500)
    assert "temperature" not in found
    assert "temperature" not in found["kinds"]["a"]
