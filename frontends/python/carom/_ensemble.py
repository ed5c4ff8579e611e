"""Many scenes that are stepped together."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom import _core
from carom._errors import InputError
from carom._records import BATCH_EVENT, CannotGoOn, frozen
from carom._scene import Scene, Source, load
from carom._simulation import Simulation
from carom._values import Floats, disk_numbers, floats, real, to_json


class Ensemble:
    """S scenes that are stepped together on all cores, with arrays of actions in, and states and events out.

    >>> many = Ensemble(scene, count=1000)  # copy k has the bits of scene.with_seed(k)
    >>> many.set_velocities(actions, disks=[0])  # (1000, 1, 2)
    >>> events = many.advance(1 / 60)
    >>> many.positions  # (1000, N, 2)

    A disk's column is its number. It is NaN while the disk is not in that scene, and actions pass it over.

    Args:
        scenes: one scene, to copy `count` times; or several, each as for `load`, which keep their own seeds.
        seed: that of copy 0.
        threads: the most to use; by default all allowed cores. No number changes a bit.
        record_changes: as for `Simulation`, but off by default, so that memory stays constant.
    """

    __module__ = "carom"
    __slots__ = ("_copies", "_options")

    def __init__(
        self,
        scenes: Source | Iterable[Source],
        count: int | None = None,
        *,
        seed: int = 0,
        threads: int | None = None,
        engine: Literal["fast", "reference"] = "fast",
        simd: str = "auto",
        record_changes: bool = False,
    ) -> None:
        if isinstance(scenes, Scene | Mapping | str | os.PathLike):
            if count is None:
                raise InputError("one scene needs count=, the number of its copies.")
            scenes = [scenes]
        elif count is not None or seed != 0:
            raise InputError("count= and seed= are for one scene, and not for a list.")
        self._options: dict[str, Any] = {"engine": engine, "simd": simd, "record_changes": record_changes}
        settings = self._options | {"count": count, "seed": seed, "threads": threads}
        self._copies = _core.Ensemble.start(tuple(load(source)._scene for source in scenes), settings)

    def __len__(self) -> int:
        """The number of scenes, S."""
        return self._copies.size()

    def __getitem__(self, index: int) -> Simulation:
        """An independent copy of one scene as it is now, to draw it or to look ahead."""
        return Simulation._of(self._copies.session(self._place(index)), self._options)

    def set_velocities(
        self, velocities: ArrayLike, disks: ArrayLike | None = None, *, where: ArrayLike | None = None
    ) -> None:
        """Gives new velocities, (S, D, 2) or what broadcasts to that, as one change in each scene.

        `disks` has the numbers of the D disks, by default all. `where` is a mask of the scenes, (S,).
        """
        numbers = disk_numbers(disks)
        self._copies.set_velocities(self._rows(velocities, "velocities", numbers), numbers, self._mask(where))

    def apply_impulses(
        self, impulses: ArrayLike, disks: ArrayLike | None = None, *, where: ArrayLike | None = None
    ) -> None:
        """Adds to each disk's velocity its impulse over its mass. The rest is as for `set_velocities`."""
        numbers = disk_numbers(disks)
        self._copies.apply_impulses(self._rows(impulses, "impulses", numbers), numbers, self._mask(where))

    def strike(
        self,
        velocities: ArrayLike,
        disks: ArrayLike = (0,),
        *,
        tips: ArrayLike = (0, 0),
        where: ArrayLike | None = None,
    ) -> None:
        """Blows from a level cue, whose `tips` are so far right of the centre and above it, in radii."""
        numbers = disk_numbers(disks)
        rows = self._rows(velocities, "velocities", numbers), self._rows(tips, "tips", numbers)
        self._copies.strike(*rows, numbers, self._mask(where))

    def change(self, index: int, **actions: Any) -> None:
        """`Simulation.change` for one scene."""
        entries = [to_json({"time": 0, name: value}) for name, value in actions.items()]
        self._copies.change(self._place(index), entries)

    def advance(self, dt: float, *, events: bool = True) -> NDArray[np.void]:
        """Runs every scene on by `dt`, and returns their events: the fields of `Run.events`, after `scene`.

        With `events=False` that array is empty, and busy scenes run faster. Ctrl-C leaves each scene where
        it had got to; see `times`.

        Raises:
            CannotGoOn: if a scene is jammed or crushed. The others have taken their step, and the error has
                their `events`. It is `stuck` until it is reset.
        """
        rows, trouble = self._copies.advance(real(dt, "dt"), bool(events))
        if trouble:
            raise CannotGoOn(trouble, events=rows.view(BATCH_EVENT))
        return rows.view(BATCH_EVENT)

    def reset(self, mask: ArrayLike | None = None, seeds: ArrayLike | None = None) -> None:
        """Starts the scenes of a mask, (S,), afresh at time 0; by default all.

        Each takes a seed above all that have been used, unless `seeds` has one for each of them.
        """
        chosen = self._mask(mask)
        chosen = np.ones(len(self), np.uint8) if chosen is None else chosen
        if seeds is not None and np.size(seeds) != chosen.sum():
            raise InputError(f"{chosen.sum()} scenes are reset, but there are {np.size(seeds)} seeds.")
        self._copies.reset(chosen, {"seeds": seeds})

    @property
    def positions(self) -> Floats:
        """(S, N, 2)"""
        return self._copies.positions()

    @property
    def velocities(self) -> Floats:
        """(S, N, 2)"""
        return self._copies.velocities()

    @property
    def spins(self) -> Floats:
        """(S, N, 3)"""
        return self._copies.spins()

    @property
    def times(self) -> Floats:
        """(S,): since each scene's last reset."""
        return frozen(self._copies.times(), float)

    @property
    def stuck(self) -> NDArray[np.bool_]:
        """(S,): whether it cannot go on."""
        return self._copies.stuck()

    @property
    def seeds(self) -> list[int | None]:
        """Of each scene's present run; None for one of a list that still has its own."""
        return self._copies.seeds()

    @property
    def fingerprints(self) -> NDArray[np.str_]:
        """(S,)"""
        return frozen(self._copies.fingerprints(), str)

    def copy(self) -> Self:
        """An independent ensemble with the same future."""
        twin = type(self).__new__(type(self))
        twin._copies, twin._options = self._copies.copy(), self._options
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> NoReturn:
        raise TypeError(
            "an Ensemble cannot be pickled. Make one in each process, or pickle its scenes, many[k]."
        )

    def __repr__(self) -> str:
        return f"<carom.Ensemble: {len(self):,} scenes, {self._copies.columns():,} disks>"

    def _place(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no scene {index}: the ensemble has {len(self)}.")
        return operator.index(index) % len(self)

    def _rows(self, values: ArrayLike, name: str, disks: NDArray[np.uint32] | None) -> Floats:
        shape = (len(self), self._copies.columns() if disks is None else len(disks), 2)
        rows = floats(values, name)
        if rows.shape == shape:
            return rows
        if rows.shape == (len(self), 2) and shape[1] == 1:
            return rows
        try:
            if rows.shape[-1:] == (2,):
                return np.ascontiguousarray(np.broadcast_to(rows, shape))
        except ValueError:
            pass
        raise InputError(f"{name} must have the shape {shape}, not {rows.shape}.")

    def _mask(self, mask: ArrayLike | None) -> NDArray[np.uint8] | None:
        if mask is None:
            return None
        given = np.asarray(mask)
        if given.dtype != bool or given.shape != (len(self),):
            raise InputError(
                f"a mask must have True or False for each of the {len(self)} scenes, "
                f"not {given.dtype} of the shape {given.shape}."
            )
        return np.ascontiguousarray(given).view(np.uint8)
