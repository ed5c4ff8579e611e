import copy
import multiprocessing
import operator
import pickle
from pathlib import Path

import carom
import numpy as np
import pytest

GAS = {"box": {"periodic": True}, "gas": {"disks": 64, "packing": 0.4, "seed": 3}}


def through_a_file(sim):
    sim.save("saved.carom")
    return carom.Simulation("saved.carom")


def through_a_pickle(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("name", carom.examples())
def test_every_example_has_the_command_lines_bits_across_stops_copies_and_pickles(name, command_line):
    end = min(carom.load(name).to_dict().get("until", 30), 30)
    expected = command_line("run", name, "--until", end)

    straight = carom.Simulation(through_a_pickle(carom.load(name)))
    straight.run(until=end)
    sim = carom.Simulation(name)
    for step, carry in enumerate([copy.copy, through_a_pickle, copy.deepcopy, through_a_file], 1):
        sim.run(until=end * step / 5, collisions=sim.collisions + 777)
        sim = carry(sim)
    for _ in sim.frames(end / 7, until=end):
        pass

    for result in (straight, sim):
        assert (result.fingerprint, result.collisions) == (expected["fingerprint"], expected["collisions"])
        for quantity, estimate in result.measurements.items():
            assert estimate.value == expected[quantity]["value"]
            assert estimate.error == expected[quantity]["error"]


def test_a_summary_is_the_command_lines(command_line):
    expected = command_line("run", "gas", "--set", "gas.packing=0.6", "--warmup", 500, "--collisions", 3000)
    sim = carom.Simulation("gas", {"gas.packing": 0.6})
    summary = sim.run(warmup=500, collisions=3e3).summary
    for timing in ("seconds", "collisions_per_second"):
        summary[timing] = expected[timing]
    assert summary == expected
    assert sim.collisions == 3000


@pytest.mark.parametrize("options", [{"engine": "reference"}, {"simd": "off"}])
def test_options_change_no_bit(options):
    plain = carom.Simulation(GAS).run(collisions=2000)
    other = through_a_pickle(carom.Simulation(GAS, **options)).run(collisions=2000)
    assert (other.fingerprint, other.summary["simd"]) == (plain.fingerprint, "off")


def test_threads_share_a_large_scene_with_the_same_bits():
    scene = carom.load(GAS, {"gas.disks": 40_000})
    one, two = (carom.Simulation(scene, threads=threads).run(until=1) for threads in (1, 2))
    assert "parallel" not in one.summary
    assert two.summary["parallel"]["tiles"] == 2
    assert two.fingerprint == one.fingerprint


def test_a_copy_is_independent():
    sim = carom.Simulation(GAS)
    before = sim.fingerprint
    copy.copy(sim).run(until=1)
    assert (sim.time, sim.fingerprint) == (0, before)


def test_changes_replay_from_the_scene_on_the_command_line(command_line):
    sim = carom.Simulation("box")
    sim.run(collisions=5)
    sim.change(scale_velocities=2, remove_disk=0)
    sim.run(until=sim.time + 1)
    sim.change(set_velocity={"disk": np.int64(1), "velocity": np.array([1.0, 2.0])}, gravity=(0, -1))
    sim.run(until=sim.time + 5)
    sim.scene.save("changed.json")
    assert command_line("run", "changed.json", "--until", sim.time)["fingerprint"] == sim.fingerprint


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_simulations_and_results_travel_between_processes(method):
    sims = [carom.Simulation(carom.load(GAS).with_seed(seed)) for seed in range(2)]
    advance = operator.methodcaller("run", until=2, events=True)
    with multiprocessing.get_context(method).Pool(1) as pool:
        runs = pool.map(advance, sims)
        with pytest.raises(carom.InputError, match="until must be"):
            pool.apply(sims[0].run, [-1])
    assert runs[0].fingerprint != runs[1].fingerprint
    for run, sim in zip(runs, sims):
        np.testing.assert_array_equal(run.events, advance(sim).events)


def test_a_checkpoint_is_resumed_by_a_later_process_and_refused_by_another_scene():
    first = carom.Simulation(GAS)
    first.run(until=1, checkpoint="run.carom")
    again = carom.Simulation(GAS)
    assert again.run(until=2, checkpoint="run.carom", events=True).events["time"].min() > 1
    assert again.fingerprint == first.run(until=2).fingerprint

    again.change(scale_velocities=2)
    again.run(until=3, checkpoint="run.carom")
    saved = Path("run.carom").read_bytes()
    with pytest.raises(ValueError, match="another scene"):
        carom.Simulation("box").run(until=1, checkpoint="run.carom")
    assert Path("run.carom").read_bytes() == saved
