"""Many scenes in one call."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from carom import _core
from carom._keywords import ChosenEvents, Computing, Look, image_size, settings
from carom._progress import Watcher, following, keeping
from carom._records import BATCH_EVENT, frozen, recorded
from carom._scene import Scene, Source, load
from carom._values import Floats


class Batch:
    """S runs of F frames of N disks, as read-only arrays.

    A disk's column is its number. It is NaN where a scene has fewer disks, or while the disk is not in it.
    """

    def __init__(self, arrays: dict[str, Any], has_events: bool, has_images: bool, has_masks: bool) -> None:
        size = len(arrays["collisions"])

        def by_scene(name: str) -> Any:
            return arrays[name].reshape(size, len(arrays[name]) // size, *arrays[name].shape[1:])

        self.times: Floats = by_scene("times")
        """(S, F)"""
        self.positions: Floats = by_scene("positions")
        """(S, F, N, 2)"""
        self.velocities: Floats = by_scene("velocities")
        """(S, F, N, 2)"""
        self.radii: Floats = arrays["radii"]
        """(S, N)"""
        self.masses: Floats = arrays["masses"]
        """(S, N)"""
        self.collisions: NDArray[np.int64] = arrays["collisions"]
        """(S,): between disks, since time 0."""
        self.fingerprints: NDArray[np.str_] = frozen(arrays["fingerprints"], str)
        """(S,), at the stop. Empty for a scene that Ctrl-C left unfinished, whose frames are NaN."""
        self._events: NDArray[np.void] | None = arrays["events"].view(BATCH_EVENT) if has_events else None
        self._images: NDArray[np.uint8] | None = by_scene("images") if has_images else None
        self._masks: NDArray[np.int32] | None = by_scene("masks") if has_masks else None

    @property
    def events(self) -> NDArray[np.void]:
        """The collisions of all scenes, in order: the fields of `Run.events`, after `scene`."""
        return recorded(self._events, "events=True")

    @property
    def images(self) -> NDArray[np.uint8]:
        """(S, F, height, width, 3)"""
        return recorded(self._images, "images=(width, height)")

    @property
    def masks(self) -> NDArray[np.int32]:
        """(scenes, frames, height, width): the number of the disk at each pixel, or -1."""
        return recorded(self._masks, "masks=True")

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return "<carom.Batch: {:,} scenes, {:,} frames, {:,} disks>".format(*self.positions.shape)


class _Keywords(Look, Computing, ChosenEvents, total=False):
    pass


def batch(
    scenes: Source | Iterable[Source],
    seeds: Sequence[int] | NDArray[np.integer] | None = None,
    *,
    until: float | None = None,
    collisions: float | None = None,
    every: float | None = None,
    start: float = 0,
    events: bool = False,
    images: Sequence[int] | None = None,
    masks: bool = False,
    progress: Watcher = False,
    **keywords: Unpack[_Keywords],
) -> Batch:
    """Runs many scenes on all cores, into stacked arrays. Any number of threads gives the same bits.

    >>> data = batch(scene, seeds=range(10_000), until=10, every=0.1, images=(64, 64))

    Args:
        scenes: one scene, to run with each seed; or several, each as for `load`.
        seeds: each replaces the seed of every gas and thermal wall, as `Scene.with_seed` does.
        until, collisions: as for `Simulation.run`.
        every: the time between frames, which needs `until`. Without it each run has one frame, at its stop.
        start: nothing before this time is recorded.
        events: keep every collision.
        images: (width, height), for pixels as of `Simulation.image`, in one view for each scene.
        masks: with the images, which disk is at each pixel.
        progress: as for `Simulation.run`.
        **keywords: threads, engine and simd; the choice of events of `Simulation.run`; and the look of
            `Simulation.image`.

    Raises:
        InputError, CannotGoOn: naming the scene and its seed.
        KeyboardInterrupt: whose `batch` has the scenes that were finished.
    """
    sources = [scenes] if isinstance(scenes, Scene | Mapping | str | os.PathLike) else scenes
    values = settings(keywords, _Keywords) | image_size(images)
    values |= {"seeds": seeds, "until": until, "collisions": collisions}
    values |= {"every": every, "start": start, "events": events, "masks": masks}
    arrays: dict[str, Any] = {}
    result = partial(Batch, arrays, events, images is not None, masks)
    with following(progress) as watching, keeping("batch", arrays, result):
        _core.batch(tuple(load(source)._scene for source in sources), values | watching, arrays)
        return result()
