"""Steps and changes in a user's loop, ensembles, and Gymnasium's environments on them."""

import pickle
import runpy
import signal

import carom
import numpy as np
import pandas as pd
import pytest
from carom.gym import Env, VectorEnv
from gymnasium.utils.env_checker import check_env

GAS = {"box": {}, "gas": {"disks": 10, "packing": 0.3}}
CRUSHED = {
    "box": {"min": [0, 0], "max": [4, 4], "wall_velocity": {"right": -1}},
    "disks": [{"position": [2, 2]}],
}


def test_steps_give_the_bits_events_and_means_of_one_run():
    stepped, whole = carom.Simulation(GAS), carom.Simulation(GAS)
    events = np.concatenate([stepped.advance(0.25, events=True) for _ in range(2000)])
    run = whole.run(until=500, events=True)
    assert stepped.fingerprint == run.fingerprint
    assert len(events) > 1000
    assert events.tobytes() == run.events.tobytes()
    assert stepped.measurements == run.measurements
    assert stepped.advance(1) is None


def test_a_change_after_a_step_ends_the_means_and_says_so(caplog):
    sim = carom.Simulation(GAS)
    sim.advance(10)
    sim.set_velocities(2 * sim.velocities)
    sim.advance(10)
    assert sim.measurements == {}
    assert "between calls of advance" in caplog.text
    assert sim.run(until=40).measurements["temperature"].value == pytest.approx(sim.kinetic_energy / 10)


def test_all_velocities_are_one_change_that_the_command_line_replays(command_line):
    sim, random = carom.Simulation(GAS), np.random.default_rng(1)
    for _ in range(20):
        sim.advance(0.3)
        sim.set_velocities(random.normal(size=(2, 10)).T)  # not contiguous
        sim.apply_impulses([[1, 0], [0, 2]], disks=[7, 3])
    sim.advance(1)
    assert len(sim.scene.to_dict()["changes"]) == 40
    sim.scene.save("steered.json")
    assert command_line("run", "steered.json", "--until", repr(sim.time))["fingerprint"] == sim.fingerprint


def test_without_a_record_all_works_but_the_past():
    sim = carom.Simulation(GAS, record_changes=False)
    sim.advance(5)
    sim.change(restitution=0.9)
    twin = pickle.loads(pickle.dumps(sim))
    sim.run(until=9, measure="all", report="run.html", events="events.csv", trajectory="run.xyz", every=1)
    assert twin.run(until=9).fingerprint == sim.fingerprint
    assert sim.explain().time > 9
    assert "iframe" in sim._repr_html_()
    for past in (lambda: sim.scene, lambda: twin.scene, lambda: sim.explain(1)):
        with pytest.raises(carom.InputError) as refusal:
            past()
        assert refusal.value.code == "changes_not_recorded"


@pytest.mark.parametrize(
    "call",
    [
        lambda sim: sim.advance(-1),
        lambda sim: sim.advance(float("nan")),
        lambda sim: sim.set_velocities(np.full((10, 2), np.nan)),
        lambda sim: sim.set_velocities([[1, 0]], disks=[10]),
        lambda sim: sim.set_velocities([[1, 0]], disks=[-1]),
        lambda sim: sim.apply_impulses([[1, 0]], disks=[0.5]),
        lambda sim: sim.apply_impulses([[1, 0]] * 4, disks=[0, 1]),
    ],
)
def test_bad_input_changes_nothing(call):
    sim, many = carom.Simulation(GAS), carom.Ensemble(GAS, 3)
    for each in (sim, many):
        with pytest.raises(carom.InputError):
            call(each)
    assert sim.fingerprint == many.fingerprints[0] == carom.Simulation(GAS).fingerprint


def test_events_have_the_spins_of_the_file():
    rows = carom.Simulation("superball").run(contacts=4, events=True).events
    carom.Simulation("superball").run(contacts=4, events="events.csv")
    file = pd.read_csv("events.csv")
    spins = [name for name in file.columns if name.startswith("w")]
    assert len(spins) == 12
    assert all(file[name].tolist() == rows[name].tolist() for name in spins)
    assert (rows["wz1_after"] != rows["wz1_before"]).all()


def test_a_file_of_events_keeps_its_columns_when_a_change_brings_spin():
    sim = carom.Simulation(GAS)
    sim.run(until=5, events="events.csv")
    sim.change(friction=0.5)
    sim.run(until=10, events="events.csv")
    assert len(pd.read_csv("events.csv")) == sim.collisions + sim.wall_collisions


def test_each_copy_has_the_bits_of_its_seed():
    scene, random = carom.load(GAS), np.random.default_rng(2)
    many = carom.Ensemble(scene, count=30)
    each = [carom.Simulation(scene.with_seed(seed)) for seed in range(30)]
    for _ in range(5):
        actions = random.normal(size=(30, 1, 2))
        many.set_velocities(actions, disks=[0])
        many.apply_impulses([0, -1])
        events = many.advance(0.5)
        for index, sim in enumerate(each):
            sim.set_velocities(actions[index], disks=[0])
            sim.apply_impulses([[0, -1]] * 10)
            assert (
                events["time"][events["scene"] == index].tolist()
                == sim.advance(0.5, events=True)["time"].tolist()
            )
    assert many.fingerprints.tolist() == [sim.fingerprint for sim in each]
    assert (many.positions == [sim.positions for sim in each]).all()
    many.reset(np.arange(30) % 10 == 0)
    assert many.seeds[::10] == [30, 31, 32]
    assert many[10].fingerprint == carom.Simulation(scene.with_seed(31)).fingerprint
    assert many.times[:2].tolist() == [0, 2.5]


def test_disks_that_are_gone_are_nan_and_actions_pass_them_over():
    pair = {"disks": [{"position": [0, 0], "velocity": [1, 0]}, {"position": [0, 5]}]}
    hole = {"obstacles": [{"circle": {"center": [2, 0], "radius": 1}, "absorbs": True}]}
    many = carom.Ensemble([pair | hole, pair, {"disks": [{"position": [0, 0]}]}])
    many.advance(3)
    many.set_velocities(-many.velocities)
    many.advance(3)
    np.testing.assert_array_equal(many.positions[..., 0], [[np.nan, 0], [0, 0], [0, np.nan]])
    with pytest.raises(carom.InputError, match=r"velocities\.1\.0"):
        many.set_velocities(np.where(np.arange(3)[:, None, None] == 1, np.nan, np.zeros((3, 2, 2))))


def test_the_columns_grow_with_the_disks_of_a_source():
    many = carom.Ensemble({"sources": [{"disk": {"position": [0, 0], "velocity": [2, 0]}, "every": 1}]}, 2)
    many.advance(2.5)
    assert many.positions[..., 0].tolist() == [[5, 3, 1]] * 2


def test_a_strike_is_that_of_a_simulation():
    scene = carom.load("three-cushion", {"changes": None})
    many, sim = carom.Ensemble(scene, 2), carom.Simulation(scene)
    many.strike([1, 2], tips=[0.2, 0.3], where=[False, True])
    sim.change(strike={"disk": 0, "velocity": [1, 2], "tip": [0.2, 0.3]})
    many.advance(1)
    sim.advance(1)
    assert (many.spins[1] == sim.spins).all()
    assert sim.spins.any()
    assert not many.spins[0].any()


def test_a_stuck_scene_is_named_and_the_others_keep_their_events():
    many = carom.Ensemble([GAS, CRUSHED])
    with pytest.raises(carom.CannotGoOn, match="scene 1: the disks are crushed") as trouble:
        many.advance(5)
    scenes = trouble.value.events["scene"]
    assert np.count_nonzero(scenes == 0) == many[0].collisions + many[0].wall_collisions > 0
    assert 0 < np.count_nonzero(scenes == 1) < 100_000 < 4e6 < many[1].wall_collisions
    assert (many.stuck.tolist(), many.times[0]) == ([False, True], 5)


def test_a_crushed_step_has_its_events_up_to_the_jam_and_a_finite_burst_has_all():
    with pytest.raises(carom.CannotGoOn, match="crushed") as trouble:
        carom.Simulation(CRUSHED).advance(5, events=True)
    assert trouble.value.events["time"][0] == 1.5
    assert len(trouble.value.events) < 100_000
    gap = 2**-33  # so narrow that each bounce is a sign of a jam
    slot = {
        "box": {"min": [0, 0], "max": [1 + gap, 4]},
        "disks": [{"position": [0.5, 2], "velocity": [1, 0]}],
    }
    assert len(carom.Simulation(slot).advance(20_000.5 * gap, events=True)) == 20_000


@pytest.mark.parametrize("make", [carom.Simulation, lambda scene: carom.Ensemble(scene, 20)])
def test_ctrl_c_ends_an_endless_step_and_it_can_go_on(make):
    stepped = make(GAS)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            stepped.advance(1e15, events=False)
    finally:
        signal.signal(signal.SIGALRM, before)
    stepped.advance(1)
    sim = stepped if isinstance(stepped, carom.Simulation) else stepped[0]
    assert sim.time > 1
    assert sim.kinetic_energy == pytest.approx(carom.Simulation(GAS).kinetic_energy)


@pytest.fixture(params=[("air_hockey", "AirHockey"), ("carrom", "Carrom")])
def task(root, request):
    file, name = request.param
    return runpy.run_path(str(root / "examples" / "python" / f"{file}.py"))[name]()


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_an_environment_passes_gymnasiums_checker(task):
    check_env(Env(task, render_mode="rgb_array"))


def test_a_vector_environment_resets_in_the_step_after_an_end(task):
    task.most_steps = 3
    runs = []
    for threads in (1, 2):
        tables = VectorEnv(task, 6, threads=threads)
        tables.reset(seed=4)
        tables.action_space.seed(4)
        have_ended, steps = np.zeros(6, bool), np.zeros(6, int)
        for _ in range(9):
            seen, rewards, terminated, truncated, _ = tables.step(tables.action_space.sample())
            steps = np.where(have_ended, 0, steps + 1)
            assert seen in tables.observation_space
            assert ((tables.ensemble.times == 0) == have_ended).all()
            assert not rewards[have_ended].any()
            assert (truncated == ((steps == 3) & ~terminated)).all()
            have_ended = terminated | truncated
        runs.append(seen)
    assert (runs[0] == runs[1]).all()


def test_the_examples_play(root, capsys):
    for file in ("air_hockey", "carrom"):
        runpy.run_path(str(root / "examples" / "python" / f"{file}.py"), run_name="__main__")
    by_rule, at_random, breaks, _ = (
        [int(word) for word in line.split() if word.isdigit()]
        for line in capsys.readouterr().out.splitlines()
    )
    assert by_rule[0] > by_rule[1]
    assert at_random[0] < at_random[1]
    assert 0 < breaks[1] < breaks[0]
