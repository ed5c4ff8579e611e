"""Gymnasium environments on an `Ensemble`. They need the extra `gym`.

Describe a game as a `Task`. `VectorEnv(task, 1000)` then steps a thousand of them at once, and `Env(task)` is
a single one.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "carom.gym needs Gymnasium: pip install 'carom[gym]'", name=error.name
    ) from None
from gymnasium.vector.utils import batch_space

from carom._ensemble import Ensemble
from carom._errors import InputError
from carom._records import CannotGoOn
from carom._scene import Source

__all__ = ["Env", "Task", "VectorEnv"]

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Info = dict[str, Any]


class Task(ABC):
    """A game. Its methods take and give arrays with a row for each scene of the ensemble."""

    scene: Source
    """Each episode runs it with a new seed, so a `gas` gives a random start."""
    dt: float
    """The time of a step."""
    most_steps: int
    """After which an episode is truncated."""
    action_space: gymnasium.Space[Any]
    """Of one scene, as is the next."""
    observation_space: gymnasium.Space[Any]

    @abstractmethod
    def act(self, many: Ensemble, actions: Array) -> None:
        """Turns the actions into changes, before a step."""

    @abstractmethod
    def observe(self, many: Ensemble) -> Array:
        """What the agents see."""

    @abstractmethod
    def score(self, many: Ensemble, events: NDArray[np.void]) -> tuple[Array, Mask]:
        """The rewards of the step that had these events, and whether each episode is over."""


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """An episode that has ended is reset by the next step, whose action has no effect on it.

    One whose scene cannot go on is truncated. `reset` takes the option "reset_mask".
    """

    def __init__(
        self, task: Task, num_envs: int, *, threads: int | None = None, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode must be None or "rgb_array", not {render_mode!r}.')
        self.task, self.num_envs, self.render_mode = task, num_envs, render_mode
        self.metadata = {
            "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP,
            "render_modes": ["rgb_array"],
            "render_fps": max(round(1 / task.dt), 1),
        }
        self.single_action_space = task.action_space
        self.single_observation_space = task.observation_space
        self.action_space = batch_space(task.action_space, num_envs)
        self.observation_space = batch_space(task.observation_space, num_envs)
        self.ensemble = Ensemble(task.scene, num_envs, threads=threads)
        self._steps = np.zeros(num_envs, np.int64)
        self._have_ended: Mask = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._start(np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool))))
        return self.task.observe(self.ensemble), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self.task.act(self.ensemble, np.asarray(actions))
        try:
            events = self.ensemble.advance(self.task.dt)
        except CannotGoOn as error:
            assert error.events is not None
            events = error.events
        rewards, are_over = self.task.score(self.ensemble, events)
        self._steps += 1
        goes_on = ~self._have_ended
        terminated = are_over & goes_on
        truncated = ((self._steps >= self.task.most_steps) | self.ensemble.stuck) & goes_on & ~terminated
        self._start(~goes_on)
        self._have_ended = terminated | truncated
        return self.task.observe(self.ensemble), np.where(goes_on, rewards, 0.0), terminated, truncated, {}

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self.ensemble[index].image(400) for index in range(self.num_envs))

    def _start(self, mask: Mask) -> None:
        if count := np.count_nonzero(mask):
            self.ensemble.reset(mask, self.np_random.integers(2**53, size=count))
            self._steps[mask] = 0
            self._have_ended = self._have_ended & ~mask


class Env(gymnasium.Env[Array, Array]):
    """One scene of a task."""

    def __init__(self, task: Task, *, render_mode: str | None = None) -> None:
        self._vector = VectorEnv(task, 1, threads=1, render_mode=render_mode)
        self.metadata = {key: self._vector.metadata[key] for key in ("render_modes", "render_fps")}
        self.render_mode = render_mode
        self.action_space, self.observation_space = task.action_space, task.observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._vector.np_random = self.np_random
        return self._vector.reset()[0][0], {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        seen, rewards, terminated, truncated, _ = self._vector.step(np.asarray(action)[np.newaxis])
        return seen[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def render(self) -> Any:
        frames = self._vector.render()
        return None if frames is None else frames[0]
