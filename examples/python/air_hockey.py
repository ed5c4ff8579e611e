"""Air hockey as a Gymnasium task. A thousand tables are played at once, by a rule and then at random."""

import carom
import gymnasium
import numpy as np
from carom.gym import Array, Mask, Task, VectorEnv
from numpy.typing import NDArray

OWN, RIVAL, PUCK = 0, 1, 2
TOP_SPEED = 2.0  # of a mallet, in m/s
HALF_GOAL = 0.2
HOMES = np.array([[0, -0.85], [0, 0.85]])


def chase(mallets: Array, puck: Array, home: Array) -> Array:
    """The velocity of a mallet that goes for the puck in its own half, and else goes home."""
    is_in_own_half = puck[:, 1:] * home[1] > 0
    return np.asarray(np.clip(10 * (np.where(is_in_own_half, puck, home) - mallets), -1, 1))


class AirHockey(Task):
    """The agent steers the lower mallet. A goal ends the game, and gives it 1 or −1."""

    scene = carom.Scene(
        HOMES,
        radii=0.05,
        masses=1,
        box=((-0.5, -1), (0.5, 1)),
        restitution=0.9,
        wall_restitution=0.9,
        gas={
            "disks": 1,
            "radius": 0.03,
            "mass": 0.02,
            "temperature": 0.02,
            "velocities": "free",
            "start": "random",
            "region": {"min": [-0.4, -0.3], "max": [0.4, 0.3]},
        },
    )
    dt = 1 / 60
    most_steps = 1200
    action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float64)
    observation_space = gymnasium.spaces.Box(-1, 1, (12,), np.float64)

    def act(self, many: carom.Ensemble, actions: Array) -> None:
        places = many.positions
        rival = chase(places[:, RIVAL], places[:, PUCK], HOMES[RIVAL]) / 2
        many.set_velocities(TOP_SPEED * np.stack([np.clip(actions, -1, 1), rival], axis=1), [OWN, RIVAL])

    def observe(self, many: carom.Ensemble) -> Array:
        return np.hstack([many.positions, np.tanh(many.velocities / 10)]).reshape(len(many), -1)

    def score(self, many: carom.Ensemble, events: NDArray[np.void]) -> tuple[Array, Mask]:
        at_an_end = events["wall"] >= carom.WALLS.index("bottom")
        goals = events[at_an_end & (events["first"] == PUCK) & (np.abs(events["x1"]) < HALF_GOAL)]
        rewards = np.zeros(len(many))
        rewards[goals["scene"]] = np.sign(goals["y1"])
        return rewards, rewards != 0


def main() -> None:
    tables = VectorEnv(AirHockey(), 1000)
    tables.action_space.seed(1)
    for name in ("by a rule", "at random"):
        seen, _ = tables.reset(seed=1)
        won = lost = 0
        for _ in range(600):
            by_rule = chase(seen[:, 0:2], seen[:, 4:6], HOMES[OWN])
            seen, rewards, *_ = tables.step(by_rule if name == "by a rule" else tables.action_space.sample())
            won, lost = won + np.sum(rewards > 0), lost + np.sum(rewards < 0)
        print(f"{name}: {won} goals for, {lost} against")


if __name__ == "__main__":
    main()
