"""Flow, sampling and endings in scenes that the plain gas does not prepare for."""

import math
import resource
from pathlib import Path

import numpy as np
import pytest
from program import GAS, LANES, carom, folder_contents, read_csv, read_json, scene_file, summary

RING = {"obstacles": [{"ring": {"center": [0, 0], "radius": 10}}]}


def flowing(flow, **scene):
    """Disks on a grid with kT = 1, and flow(x, y) on top."""
    places = [(x + 0.5, y + 0.5) for x in np.arange(0, 19, 1.25) for y in np.arange(1, 18.5, 1.25)]
    heat = np.random.default_rng(1).normal(size=(len(places), 2))
    heat -= heat.mean(axis=0)
    heat /= heat.std()
    disks = [
        {"position": place, "velocity": list(own + flow(*place)), "radius": 0.3}
        for place, own in zip(places, heat)
    ]
    return scene_file({"box": {"min": [0, 0], "max": [20, 20], "periodic": True}, "disks": disks} | scene)


def table(name):
    return read_csv(f"measurements/{name}.csv")


def numbers(rows, column):
    return np.array([float(row[column]) for row in rows])


def test_the_flow_along_a_channel_is_no_heat():
    scene = flowing(lambda x, y: (5, 0), obstacles=[{"segment": [[0, 0], [20, 0]]}])
    result = summary(scene, "--until", 200, "--measure", "series,profiles", "--measure-bins", 4)
    assert result["temperature"]["value"] == pytest.approx(1, abs=0.01)
    assert result["flow_x"]["value"] == pytest.approx(5, abs=1e-9)
    assert numbers(table("series"), "temperature") == pytest.approx(1, abs=0.04)
    assert numbers(table("series"), "flow_x") == pytest.approx(5, abs=1e-9)
    assert numbers(table("profiles"), "temperature") == pytest.approx(1, abs=0.08)
    assert numbers(table("profiles"), "flow_x") == pytest.approx(5, abs=0.08)


def test_each_strip_of_a_sheared_gas_has_its_own_flow():
    scene = flowing(lambda x, y: (4 if y < 10 else -4, 0))
    carom("run", scene, "--until", 0.01, "--measure", "profiles", "--measure-bins", 2)
    rows = [row for row in table("profiles") if row["axis"] == "y"]
    assert numbers(rows, "flow_x") == pytest.approx([4, -4], abs=0.2)
    assert numbers(rows, "temperature") == pytest.approx(1, abs=0.2)


def test_a_gas_that_turns_in_a_ring_is_no_hotter_for_it():
    scene = read_json(flowing(lambda x, y: (-0.3 * (y - 10), 0.3 * (x - 10))))
    scene = {"disks": scene["disks"], "obstacles": [{"ring": {"center": [10, 10], "radius": 15}}]}
    assert summary(scene_file(scene), "--until", 0)["temperature"]["value"] == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "space",
    [
        RING,
        {
            "box": {"min": [0, 0], "max": [20, 20]},
            "obstacles": [{"circle": {"center": [10, 4], "radius": 5}}],
        },
    ],
)
def test_an_ideal_gas_has_g_of_one_whatever_holds_it(space):
    scene = scene_file(space | {"gas": {"disks": 400, "radius": 0.01}})
    words = ["--measure", "gr", "--measure-range", 8, "--measure-bins", 4, "--measure-every", 10]
    carom("run", scene, "--until", 6000, "--warmup", 2000, *words)
    assert numbers(table("gr"), "g") == pytest.approx([1] * 4, abs=0.012)


def test_what_is_left_out_has_its_reason():
    result = summary(
        scene_file({"gas": {"disks": 9, "packing": 0.1}, "obstacles": [{"segment": [[-1, 0], [-1, 9]]}]})
    )
    assert "pressure" not in result and "nothing encloses" in result["notes"][0]
    assert result["surfaces"]["obstacles"]["hits"] == result["wall_collisions"] > 0


def test_the_default_sampling_follows_the_events_and_not_the_box():
    result = summary("atmosphere", "--set", "box.max.1=4000", "--measure", "series,msd")
    per_disk = (result["collisions"] + result["wall_collisions"]) / result["disks"]
    assert per_disk / 40 < len(table("series")) < per_disk
    assert len(table("msd")) > 20


def test_a_pile_is_sampled_after_its_warm_up():
    pile = {"box": {}, "gas": {"disks": 100, "packing": 0.3}, "gravity": [0, -1], "restitution": 0.5}
    carom("run", scene_file(pile), "--warmup", "5e5", "--collisions", "2e5", "--measure", "series")
    assert 50 < len(table("series")) < 2000


def test_an_empty_table_is_never_passed_over():
    words = ["--warmup", 100, "--collisions", 10, "--measure", "series", "--measure-every", 1000]
    assert "series has no rows" in carom("run", scene_file(GAS), *words).stderr
    assert "e.csv has no rows" in carom("run", scene_file(LANES), "--until", 0.1, "--events", "e.csv").stderr


def test_a_collision_across_an_edge_has_its_true_offset():
    disks = [{"position": [9.4, 5], "mass": 3}, {"position": [1.4, 5], "velocity": [-1, 0]}]
    scene = scene_file({"box": {"min": [0, 0], "max": [10, 10], "periodic": True}, "disks": disks})
    carom("run", scene, "--collisions", 1, "--events", "e.csv")
    (row,) = read_csv("e.csv")
    assert [float(cell) for cell in list(row.values())[-5:]] == pytest.approx([1, 0, 3, 1, 0])
    assert list(row)[-6:] == ["vy2_after", "px", "py", "m1", "m2", "group"]


@pytest.mark.parametrize("periodic", [True, [True, False]])
def test_a_gas_of_one_disk_moves_along_periodic_axes_too(periodic):
    lorentz = {
        "box": {"min": [0, 0], "max": [9, 9], "periodic": periodic},
        "gas": {"disks": 1, "temperature": 2},
    }
    result = summary(scene_file(lorentz), "--until", 0)
    assert result["energy"] == pytest.approx(2)
    assert 0 not in result["momentum"]


def test_free_velocities_are_independent_draws():
    gas = {"disks": 4000, "packing": 0.1, "temperature": 8, "mass": 2, "velocities": "free"}
    carom("run", scene_file({"box": {"periodic": True}, "gas": gas}), "--until", 0, "--final", "f.csv")
    speeds = numbers(read_csv("f.csv"), "vx")
    assert speeds.var() == pytest.approx(4, rel=4 * math.sqrt(2 / 4000))
    assert 1e-6 < abs(speeds.mean()) < 4 * 2 / math.sqrt(4000)


def test_a_gas_that_cools_to_the_rounding_of_its_momentum_ends():
    words = ["--set", "gas.disks=100", "--set", "restitution=0.9", "--collisions", "1e6"]
    result = summary("gas", *words, status=3)
    assert "common drift" in result["note"] and result["crossings"] < result["collisions"]


@pytest.mark.parametrize(("periodic", "slope"), [(True, 0), (False, 0), (True, 1)])
def test_separate_lanes_are_recognised_at_once(periodic, slope):
    disks = [
        disk | {"velocity": [disk["velocity"][0], slope * disk["velocity"][0]]} for disk in LANES["disks"]
    ]
    scene = scene_file({"disks": disks, "box": LANES["box"] | {"periodic": periodic}})
    result = summary(scene, "--collisions", 1, "--report", "r.html", status=3)
    assert "separate lanes" in result["note"]
    assert result["crossings"] + result["wall_collisions"] < 10_000


def test_a_change_that_does_not_fit_names_disks_by_their_numbers():
    changes = [{"time": 0, "remove_disk": 0}, {"time": 0, "add_disk": {"position": [5.5, 8]}}]
    assert "disks 1 and 2 overlap" in carom("run", scene_file(LANES | {"changes": changes}), status=3).stderr


@pytest.mark.parametrize(
    "words",
    [
        ["--events", "e.csv"],
        ["--trajectory", "t.xyz", "--every", 1],
        ["--measure", "series", "--measure-dir", "."],
    ],
)
def test_a_file_that_a_run_went_on_without_is_kept(words):
    job = ["run", scene_file(GAS), "--checkpoint", "c.carom", "--until"]
    carom(*job, 3, *words)
    carom(*job, 6)
    carom(*job, 7)
    before = folder_contents()
    assert "gone on without it" in carom(*job, 9, *words, status=2).stderr
    assert folder_contents() == before


def test_a_limit_on_addresses_refuses_a_scene_at_once():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    done = carom("run", "gas", "--set", "gas.disks=2e7", status=2, preexec_fn=limit)
    assert "only 1.0 GB" in done.stderr


def test_an_obstacles_name_stays_text_and_is_no_walls():
    peg = {"circle": {"center": [5, 5], "radius": 1}}
    assert "wall" in carom("run", scene_file(LANES | {"obstacles": [peg | {"name": "top"}]}), status=2).stderr
    scene = scene_file(LANES | {"obstacles": [peg | {"name": "<b>\x1b"}]})
    done = carom("run", scene, "--until", 5, "--report", "r.html", "--final", "f.json")
    assert "\x1b" not in done.stdout and "<b>" not in Path("r.html").read_text()
    assert read_json("f.json")["obstacles"][0]["name"] == "<b>\x1b"


def points_on_the_left(*obstacles):
    gas = {"disks": 100, "radius": 0, "region": {"min": [1, 1], "max": [4, 9]}}
    return scene_file({"box": {"min": [0, 0], "max": [10, 10]}, "gas": gas, "obstacles": obstacles})


def test_a_gas_that_has_yet_to_find_a_small_hole_has_no_headline_pressure():
    halves = [{"segment": [[5, 0], [5, 4.99999]]}, {"segment": [[5, 5.00001], [5, 10]]}]
    found = summary(points_on_the_left(*halves), "--until", 200)
    assert not found.keys() & {"pressure", "compressibility"} and "not reached" in found["notes"][0]
    assert found["surfaces"]["obstacles"]["pressure_left"]["value"] == pytest.approx(2, rel=0.3)


def test_a_segment_along_the_floor_leaves_the_headline_and_has_no_pressure_of_its_own():
    found = summary(points_on_the_left({"segment": [[0, 0], [6, 0]], "name": "mat"}), "--until", 500)
    assert found["pressure"]["value"] == pytest.approx(1) and "lie on each other" in found["notes"][0]
    floor = [found["surfaces"][name] for name in ("mat", "bottom")]
    assert not any(key.startswith("pressure") for surface in floor for key in surface)
    assert "pressure_bottom" not in found
    force = sum(surface["force_y"]["value"] for surface in floor)
    assert force == pytest.approx(-10 * found["pressure_top"]["value"], rel=0.02)
