"""Carrom as a Gymnasium task: a step is one flick of the striker, played until all is at rest."""

import carom
import gymnasium
import numpy as np
from carom.gym import Array, Mask, Task, VectorEnv
from numpy.typing import NDArray

STRIKER = 0
TOP_SPEED = 3.0  # m/s


class Carrom(Task):
    """Each coin that drops gives 1. The game ends when the striker drops too, or after ten flicks."""

    scene = carom.load("carrom", {"changes": None})
    dt = 10.0
    most_steps = 10
    action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float64)  # the striker's velocity
    # For each disk its place, and whether it is still on the board.
    observation_space = gymnasium.spaces.Box(-1, 1, (len(carom.Simulation(scene)), 3), np.float64)

    def act(self, many: carom.Ensemble, actions: Array) -> None:
        many.strike(TOP_SPEED * np.clip(actions, -1, 1), [STRIKER])

    def observe(self, many: carom.Ensemble) -> Array:
        places = many.positions
        return np.concatenate([np.nan_to_num(places), ~np.isnan(places[..., :1])], axis=-1)

    def score(self, many: carom.Ensemble, events: NDArray[np.void]) -> tuple[Array, Mask]:
        drops = events[(events["event"] == carom.EVENTS.index("absorber")) & (events["first"] != STRIKER)]
        coins = np.bincount(drops["scene"], minlength=len(many)).astype(float)
        return coins, np.isnan(many.positions[:, STRIKER, 0])


def main() -> None:
    boards = VectorEnv(Carrom(), 500)
    boards.reset(seed=1)
    boards.action_space.seed(1)
    flicks = boards.action_space.sample()
    _, coins, *_ = boards.step(flicks)
    best = coins.argmax()
    print(f"of {len(coins)} random breaks, {np.count_nonzero(coins)} sink a coin")
    print(f"the best sinks {coins[best]:.0f}, with the velocity {np.round(TOP_SPEED * flicks[best], 2)}")


if __name__ == "__main__":
    main()
