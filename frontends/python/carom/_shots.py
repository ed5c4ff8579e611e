"""Many shots from one position on a table."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom import _core
from carom._errors import InputError
from carom._keywords import Computing, settings
from carom._progress import Watcher, following
from carom._scene import Source, load
from carom._values import Floats, floats

# The layout of ShotTouch in experiment/shots.hpp.
TOUCH = np.dtype(
    [("time", "f8"), *((name, "i4") for name in ("shot", "first", "second", "wall", "obstacle", "event"))]
)


@dataclass(frozen=True, eq=False, repr=False)
class Shots:
    """S shots among N disks, each played until all is at rest, as read-only arrays."""

    positions: Floats
    """(S, N, 2): where each disk ends; NaN for one that has gone."""
    pockets: NDArray[np.int32]
    """(S, N): the number of the obstacle that absorbed each disk, or -1."""
    durations: Floats
    """(S,)"""
    touches: NDArray[np.void]
    """Every contact and absorption, by `shot` and `time`, with the like-named fields of `Run.events`."""

    def __len__(self) -> int:
        return len(self.durations)

    def touched(self, shot: int, disk: int) -> NDArray[np.void]:
        """The touches of one disk in one shot, with that disk as `first`."""
        begin, end = np.searchsorted(self.touches["shot"], [shot, shot + 1])
        rows = self.touches[begin:end]
        own: NDArray[np.void] = rows[(rows["first"] == disk) | (rows["second"] == disk)]
        own["second"] = np.where(own["first"] == disk, own["second"], own["first"])
        own["first"] = disk
        return own

    def __repr__(self) -> str:
        return f"<carom.Shots: {len(self):,} among {self.pockets.shape[1]:,} disks>"


def shots(
    scene: Source,
    velocities: ArrayLike,
    tips: ArrayLike = (0, 0),
    *,
    disk: int = 0,
    progress: Watcher = False,
    **keywords: Unpack[Computing],
) -> Shots:
    """Strikes one disk in each of many ways, on all cores. The scene's own changes are left out.

    Args:
        scene: as for `load`. It needs a table.
        velocities: (S, 2), that the cue gives.
        tips: (S, 2) or one for all: how far right of the centre and above it the cue strikes, in radii.
        disk: the number of the one that is struck.
        progress: as for `Simulation.run`.
        **keywords: threads, engine and simd.

    Raises:
        InputError, CannotGoOn: naming the shot.
    """
    struck, offsets = floats(velocities, "velocities"), floats(tips, "tips")
    if struck.ndim != 2 or struck.shape[1] != 2 or offsets.shape not in (struck.shape, (2,)):
        raise InputError(
            "velocities must have the shape (S, 2), and tips that or (2,), "
            f"not {struck.shape} and {offsets.shape}."
        )
    rows = np.ascontiguousarray(np.hstack([struck, np.broadcast_to(offsets, struck.shape)]))
    with following(progress) as watching:
        played = load(scene)._scene
        arrays = _core.shots(played, rows, settings(keywords, Computing) | {"disk": disk} | watching)
    return Shots(arrays["positions"], arrays["pockets"], arrays["durations"], arrays["touches"].view(TOUCH))
