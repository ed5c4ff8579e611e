import carom
import numpy as np
import pandas as pd
import pytest

TEN = carom.Scene(gas={"disks": 10, "packing": 0.3}, periodic=False)


@pytest.mark.parametrize("threads", [1, 3])
def test_each_row_is_the_run_of_that_seed(threads):
    seeds = [5, 2**64 - 1, 0, 7]
    data = carom.batch(TEN, seeds, start=1, until=3, every=0.5, events=True, images=(12, 8), threads=threads)
    assert data.images.shape == (4, 5, 8, 12, 3)
    assert len(set(data.fingerprints)) == 4
    events = pd.DataFrame(data.events)
    for row, seed in enumerate(seeds):
        sim = carom.Simulation(TEN.with_seed(seed))
        sim.run(until=1)
        run = sim.run(until=3, every=0.5, events=True)
        assert (data.fingerprints[row], data.collisions[row]) == (sim.fingerprint, sim.collisions)
        np.testing.assert_array_equal(data.times[row], run.frames.times)
        np.testing.assert_array_equal(data.positions[row], run.frames.positions)
        np.testing.assert_array_equal(data.velocities[row], run.frames.velocities)
        np.testing.assert_array_equal(data.images[row, -1], sim.image(12, 8))
        np.testing.assert_array_equal(
            events[events.scene == row].drop(columns="scene"), pd.DataFrame(run.events)
        )


def test_scenes_of_different_sizes_are_padded():
    data = carom.batch(
        [carom.Scene([[0, 0]], [[1, 0]]), {"disks": [{"position": [k, 0]} for k in (3, 5)]}], until=2
    )
    np.testing.assert_array_equal(data.positions[:, 0, :, 0], [[2, np.nan], [3, 5]])
    np.testing.assert_array_equal(data.radii, [[0.5, np.nan], [0.5, 0.5]])
    with pytest.raises(AttributeError, match="events=True"):
        _ = data.events


def test_a_count_stops_each_scene_at_its_own_time():
    data = carom.batch(TEN, np.arange(3), collisions=20)
    assert data.collisions.tolist() == [20] * 3
    assert len(set(data.times[:, 0])) == 3


@pytest.mark.parametrize(
    ("scenes", "keywords", "message"),
    [
        ([], {"until": 1}, "no scene"),
        ([TEN, TEN], {"seeds": [1, 2, 3]}, "2 scenes and 3 seeds"),
        ("head-on", {"seeds": [1, 2]}, "every seed would give the same run"),
        (TEN, {"seeds": [-1]}, "seeds must be a whole number"),
        (TEN, {"seeds": range(10**12)}, "at most ten million"),
        (TEN, {"collisions": 5, "every": 1}, "Give until"),
        (TEN, {"until": 1, "images": (0, 4)}, "width must be"),
        (TEN, {"seeds": range(10**5), "until": 1e3, "every": 1, "images": (512, 512)}, "the recording needs"),
        ([TEN, {"box": {"min": [0, 0], "max": [2, 2]}, "gas": {"disks": 9}}], {"until": 1}, "scene 1: "),
    ],
)
def test_a_bad_batch_is_refused(scenes, keywords, message):
    with pytest.raises(ValueError, match=message):
        carom.batch(scenes, **keywords)


def test_a_scene_that_cannot_go_on_is_named():
    with pytest.raises(carom.CannotGoOn, match="scene 1: no collision can come"):
        carom.batch([TEN, carom.Scene([[1, 1]], [[1, 0]], box=(3, 3))], collisions=1)


def test_a_sweep_is_the_command_lines(command_line):
    words = [
        "--vary",
        "gas.packing=0.2,0.4",
        "--vary",
        "gas.disks=16:36:20",
        "--seeds",
        2,
        "--collisions",
        2000,
    ]
    expected = command_line("sweep", "gas", *words)
    result = carom.sweep(
        "gas", {"gas.packing": np.array([0.2, 0.4]), "gas.disks": "16:36:20"}, seeds=2, collisions=2000
    )
    assert result.runs["fingerprint"].tolist() == [row["fingerprint"] for row in expected["runs"]]
    for column in ("gas.packing", "gas.disks", "pressure"):
        assert result.means[column].tolist() == [row[column] for row in expected["means"]]


def test_the_images_of_a_scene_in_the_open_plane_share_one_view():
    """A disk that moves evenly crosses the picture in even steps."""
    scene = carom.Scene([[0, 0]], [[1, 0]])
    [masks] = carom.batch([scene], until=8, every=2, images=(200, 40), masks=True).masks
    columns = [np.nonzero(mask == 0)[1].mean() for mask in masks]
    assert columns[-1] - columns[0] > 150
    assert np.diff(columns) == pytest.approx((columns[-1] - columns[0]) / 4, abs=1)
