import math
from pathlib import Path

import freud
import numpy as np
import pytest
from program import GAS, HEAD_ON, carom, read_csv, scene_file, summary

SIDES = (24, 20)
TORUS = {"min": [0, 0], "max": SIDES, "periodic": [True, True]}


def measure(scene, names, *words):
    return summary(scene_file(scene), "--measure", names, *words)


def column(name, key, **wanted):
    rows = (row for row in read_csv(f"measurements/{name}.csv") if wanted.items() <= row.items())
    return np.array([float(row[key] or "nan") for row in rows])


def measured_frames(gas, names):
    """The box, and the frames that were measured, as freud takes them."""
    words = [
        "--warmup",
        3000,
        "--until",
        30,
        "--measure-every",
        2,
        "--measure-bins",
        50,
        "--measure-range",
        5,
    ]
    result = measure({"box": TORUS, "gas": gas}, names, *words, "--trajectory", "frames.csv", "--every", 2)
    points = [(float(row["x"]) - 12, float(row["y"]) - 10, 0) for row in read_csv("frames.csv")]
    frames = np.array(points).reshape(-1, result["disks"], 3)
    assert len(frames) > 5
    return freud.box.Box(*SIDES, is2D=True), frames


# freud works in single precision, which puts the odd pair in the next bin.
@pytest.mark.parametrize("disks", [180, 440])
def test_g_of_r_and_psi6_agree_with_freud(disks):
    box, frames = measured_frames({"disks": disks}, "gr,psi6,psi6_disks,psi6_correlation")
    pairs = freud.density.RDF(50, 5, normalization_mode="finite_size")
    correlation = freud.density.CorrelationFunction(50, 5)
    orders = []
    for points in frames:
        orders.append(freud.order.Hexatic(6).compute((box, points)).particle_order.copy())
        pairs.compute((box, points), reset=False)
        correlation.compute((box, points), orders[-1], reset=False)

    assert column("gr", "r") == pytest.approx(pairs.bin_centers)
    assert column("gr", "g") == pytest.approx(pairs.rdf, abs=1e-3)
    own = column("psi6_disks", "real") + 1j * column("psi6_disks", "imaginary")
    assert own == pytest.approx(np.concatenate(orders), abs=1e-4)
    assert column("psi6", "global") == pytest.approx(np.abs(np.mean(orders, axis=1)), abs=1e-5)
    assert column("psi6", "local") == pytest.approx(np.mean(np.abs(orders), axis=1), abs=1e-5)
    assert column("psi6_correlation", "g6") == pytest.approx(correlation.correlation.real[10:], abs=1e-3)


def test_g_of_r_between_two_kinds_agrees_with_freud():
    gas = [{"disks": 100, "kind": "big", "radius": 0.7}, {"disks": 150, "kind": "small", "radius": 0.4}]
    box, frames = measured_frames(gas, "gr")
    pairs = freud.density.RDF(50, 5)
    for points in frames:
        pairs.compute((box, points[:100]), query_points=points[100:], reset=False)
    assert column("gr", "g", kind="big", other_kind="small") == pytest.approx(pairs.rdf, abs=2e-3)


def test_points_between_walls_have_g_of_1():
    scene = {"box": {"min": [0, 0], "max": [10, 6]}, "gas": {"disks": 100, "radius": 0}}
    measure(scene, "gr", "--until", 2000, "--measure-every", 5, "--measure-bins", 5, "--measure-range", 3)
    assert column("gr", "g") == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("words", "lags"),
    [
        (["--measure-every", 10, "--measure-lags", 3], [0, 10, 20, 30]),
        (["--measure-every", 0.1, "--measure-log", 1], [0, 0.1, 1, 10, 100]),
    ],
)
def test_a_free_disk_is_followed_across_the_edges(words, lags):
    measure(
        {"box": TORUS, "disks": [{"position": [1, 1], "velocity": [3, -4]}]},
        "msd,vacf",
        "--until",
        100,
        *words,
    )
    assert list(column("msd", "lag")) == lags
    assert column("msd", "msd") == pytest.approx(25 * np.square(lags))
    assert column("vacf", "vacf") == pytest.approx(25)


def test_the_displacement_is_twice_the_double_integral_of_the_velocity_correlation():
    words = ["--until", 300, "--measure-every", 0.05, "--measure-lags", 60]
    measure({"box": TORUS, "gas": {"disks": 180}}, "msd,vacf", *words)
    lags = column("vacf", "lag")
    assert column("msd", "msd")[-1] == pytest.approx(
        2 * np.trapezoid((3 - lags) * column("vacf", "vacf"), lags), rel=0.05
    )


def test_each_kind_has_maxwells_speeds_at_the_common_temperature():
    gas = [{"disks": 100, "kind": "light", "temperature": 3}, {"disks": 100, "kind": "heavy", "mass": 4}]
    measure({"box": TORUS, "gas": gas}, "speeds,series", "--warmup", 1e4, "--until", 1500)
    for kind, mass in ("light", 1), ("heavy", 4):
        assert column("series", "temperature", kind=kind).mean() == pytest.approx(2, rel=0.01)
        speed, density, error = (column("speeds", key, kind=kind) for key in ("speed", "density", "error"))
        maxwell = mass / 2 * speed * np.exp(-mass * speed**2 / 4)
        common = maxwell > 0.05
        assert 0.6 < math.sqrt(np.mean(((density - maxwell)[common] / error[common]) ** 2)) < 1.6
        assert density.sum() * 2 * speed[0] == pytest.approx(1)


def test_an_ideal_atmosphere_thins_out_exponentially_at_one_temperature():
    box = {"min": [0, 0], "max": [10, 10], "periodic": [True, False], "wall_temperature": {"bottom": 2}}
    scene = {"box": box, "gravity": [0, -0.5], "gas": {"disks": 200, "radius": 0}}
    measure(scene, "profiles", "--until", 1e4, "--measure-every", 5, "--measure-bins", 5)
    edges = np.exp(-np.linspace(0, 10, 6) / 4)
    assert list(column("profiles", "position", axis="y")) == [1, 3, 5, 7, 9]
    assert column("profiles", "density", axis="y") == pytest.approx(
        -10 * np.diff(edges) / (1 - edges[-1]), rel=0.02
    )
    assert column("profiles", "temperature", axis="y") == pytest.approx(2, rel=0.03)


def test_sampling_changes_neither_the_trajectory_nor_the_means():
    plain = summary(scene_file(GAS), "--until", 200)
    sampled = measure(GAS, "all,psi6_disks", "--until", 200)
    assert [sampled[key] for key in ("fingerprint", "pressure")] == [
        plain[key] for key in ("fingerprint", "pressure")
    ]
    assert len(list(Path("measurements").iterdir())) == 9


def test_a_kind_stays_text_in_a_table():
    measure({"box": TORUS, "gas": [{"disks": 5, "kind": '=a,"b"'}, {"disks": 5}]}, "series", "--until", 0)
    assert [row["kind"] for row in read_csv("measurements/series.csv")] == ["all", '\'=a,"b"', "(no kind)"]


@pytest.mark.parametrize(
    ("scene", "words", "cause"),
    [
        (GAS, ["--measure", "rdf"], 'no measurement "rdf"'),
        (GAS, ["--measure", "gr", "--measure-range", 100], "half the box"),
        (GAS, ["--measure", "gr", "--measure-every", 0], "positive"),
        (GAS, ["--measure", "series", "--measure-every", 1e-9, "--until", 1000], "billion"),
        (GAS, ["--measure", "gr", "--measure-bins", 1e9], "bins"),
        (GAS, ["--measure-bins", 10], "need --measure"),
        (HEAD_ON, ["--measure", "gr"], "open plane"),
    ],
)
def test_a_measurement_that_cannot_be_made_is_refused_before_any_file(scene, words, cause):
    assert cause in carom("run", scene_file(scene), *words, status=2).stderr
    assert not Path("measurements").exists()


@pytest.mark.parametrize("box", [{}, {"box": {"min": [-5, -5], "max": [6, 5]}}])
def test_a_ring_is_the_container_of_its_gas(box):
    ring = {"obstacles": [{"ring": {"center": [0, 0], "radius": 4}}]}
    # Two points on diameters, at speed 2: each flight is 8 long.
    disks = [{"position": [0, 0], "velocity": velocity, "radius": 0} for velocity in ([2, 0], [0, 2])]
    scene = box | ring | {"disks": disks}
    result = measure(scene, "series", "--until", 400, "--measure-every", 100)
    assert result["temperature"]["value"] == pytest.approx(2)
    assert column("series", "temperature") == pytest.approx([2] * 5)
    assert result["mean_free_path"]["value"] == pytest.approx(8)
    assert result["area"]["value"] == pytest.approx(16 * math.pi)
    assert result["pressure"]["value"] == pytest.approx(2 * 2 / (16 * math.pi))
    opened = summary(scene_file(scene | {"changes": [{"time": 100, "remove_obstacle": 0}]}), "--until", 400)
    assert ("only 25% of the time" in " ".join(opened.get("notes", []))) == (not box)
