"""Steps in a user's own loop, from Python: one scene, and an ensemble beside pymunk."""

import importlib
import time
from collections.abc import Callable
from typing import Any

from bench.harness import Json, Table, best_speeds

DT = 1 / 60
HOCKEY: Json = {
    "box": {"min": [-0.5, -1], "max": [0.5, 1]},
    "restitution": 0.9,
    "wall_restitution": 0.9,
    "disks": [
        {"position": [0, -0.7], "radius": 0.05, "mass": 1},
        {"position": [0, 0.7], "velocity": [0.7, -0.4], "radius": 0.05, "mass": 1},
        {"position": [0.1, 0], "velocity": [1, 1.5], "radius": 0.03, "mass": 0.1},
    ],
}
GOALS = [{"segment": [[-0.2, y], [0.2, y]], "absorbs": True} for y in (-0.96, 0.96)]


def seconds_each(step: Callable[[int], object], count: int) -> float:
    began = time.perf_counter()
    for number in range(count):
        step(number)
    return (time.perf_counter() - began) / count


def measure_one_scene(carom: Any, np: Any, steps: int) -> None:
    """Early is the mean of the first thousand steps, and late that of the last."""
    table = Table("a step with its positions".rjust(52), "steps", "early, µs", "late, µs")
    for disks, sets, records in [
        (10, False, True),
        (10, True, True),
        (10, True, False),
        (10_000, True, False),
    ]:
        count = steps if disks == 10 else max(steps // 500, 40)
        part = min(1000, count // 4)
        sim = carom.Simulation({"box": {}, "gas": {"disks": disks, "packing": 0.3}}, record_changes=records)
        velocities = np.random.default_rng(1).normal(size=(16, disks, 2))

        def step(number: int, sim: Any = sim, sets: bool = sets, velocities: Any = velocities) -> object:
            if sets:
                sim.set_velocities(velocities[number % 16])
            sim.advance(DT)
            return sim.positions

        early, _, late = (seconds_each(step, each) for each in (part, count - 2 * part, part))
        name = f"{disks:,} disks" + ", new velocities for all" * sets + ", no record" * (not records)
        table.row(name, f"{count:,}", f"{early * 1e6:.1f}", f"{late * 1e6:.1f}")


def ensemble_speed(carom: Any, scene: Json, actions: Any, threads: int | None, steps: int) -> float:
    many = carom.Ensemble(scene, actions.shape[1], threads=threads)

    def step(number: int) -> object:
        many.set_velocities(actions[number % len(actions)], disks=[0])
        return many.advance(DT), many.positions

    return len(many) / seconds_each(step, steps)


def pymunk_speed(pymunk: Any, actions: Any, steps: int) -> float:
    """A space for each table, and one time step for each of ours. It multiplies two shapes' elasticities."""
    (left, bottom), (right, top) = HOCKEY["box"]["min"], HOCKEY["box"]["max"]
    corners = [(left - 1, bottom - 1), (right + 1, bottom - 1), (right + 1, top + 1), (left - 1, top + 1)]
    tables = []
    for _ in range(actions.shape[1]):
        space = pymunk.Space()
        shapes = [pymunk.Segment(space.static_body, corners[side - 1], corners[side], 1) for side in range(4)]
        bodies = [pymunk.Body(disk["mass"], float("inf")) for disk in HOCKEY["disks"]]
        for body, disk in zip(bodies, HOCKEY["disks"]):
            body.position, body.velocity = disk["position"], disk.get("velocity", (0, 0))
            shapes.append(pymunk.Circle(body, disk["radius"]))
        for shape in shapes:
            shape.elasticity = HOCKEY["restitution"] ** 0.5
        space.add(*bodies, *shapes)
        tables.append((space, bodies))

    def step(number: int) -> object:
        positions = []
        for (space, bodies), action in zip(tables, actions[number % len(actions), :, 0].tolist()):
            bodies[0].velocity = action
            space.step(DT)
            positions.append([body.position for body in bodies])
        return positions

    return len(tables) / seconds_each(step, steps)


def measure(quick: bool) -> None:
    carom, np, pymunk = map(importlib.import_module, ("carom", "numpy", "pymunk"))
    measure_one_scene(carom, np, 10_000 if quick else 1_000_000)
    actions = np.random.default_rng(2).uniform(-2, 2, (64, 1000, 1, 2))
    crowd = np.random.default_rng(3).uniform(-2, 2, (64, 16_000, 1, 2))
    steps = 20 if quick else 600
    cloth = {"table": {"g": 9.81, "sliding": 0.005}}
    contenders = {
        "pymunk": lambda: pymunk_speed(pymunk, actions, steps // 10),
        "one core": lambda: ensemble_speed(carom, HOCKEY, actions, 1, steps),
        "all cores": lambda: ensemble_speed(carom, HOCKEY, actions, None, steps),
        "one core, goals that absorb": lambda: ensemble_speed(
            carom, HOCKEY | {"obstacles": GOALS}, actions, 1, steps
        ),
        "one core, friction of a table": lambda: ensemble_speed(carom, HOCKEY | cloth, actions, 1, steps),
        "16,000 tables, one core": lambda: ensemble_speed(carom, HOCKEY, crowd, 1, steps // 2),
        "16,000 tables, all cores": lambda: ensemble_speed(carom, HOCKEY, crowd, None, steps // 2),
    }
    speeds = best_speeds(list(contenders.values()), 1 if quick else 3)
    table = Table("1,000 air-hockey tables".rjust(30), "steps a second", "ratio")
    for name, speed in zip(contenders, speeds):
        table.row(name, f"{speed:,.0f}", f"{speed / speeds[0]:.1f}")
