"""The commands that turn one file into another."""

from collections.abc import Mapping
from typing import Unpack

from carom import _core
from carom._keywords import Reading, Rendering, settings
from carom._progress import Watcher, following
from carom._scene import Source, load
from carom._simulation import Simulation
from carom._values import Path, override_pairs


def convert(
    source: Path,
    path: Path,
    overrides: Mapping[str, object] | None = None,
    *,
    separate: bool = False,
    **reading: Unpack[Reading],
) -> int:
    """Writes a file or an example in the format of `path`'s extension, and returns the number of frames.

    The other arguments are those of `load`.
    """
    values = {"source": source, "path": path, "overrides": override_pairs(overrides), "separate": separate}
    return _core.convert(settings(reading, Reading) | values)


class _Keywords(Rendering, Reading, total=False):
    pass


def replay(
    trajectory: Path,
    path: Path,
    until: float | None = None,
    *,
    progress: Watcher = False,
    **keywords: Unpack[_Keywords],
) -> None:
    """Films a trajectory file (.gif, .mp4), with the keywords of `Simulation.render` and `load`."""
    values = settings(keywords, _Keywords) | {"source": trajectory, "path": path, "until": until}
    with following(progress) as watching:
        _core.replay(values | watching)


def applet(source: Source | Simulation, path: Path | None = None, *, until: float | None = None) -> str:
    """The applet with a scene inside: one page that works offline. It is also saved, if there is a path.

    It opens paused at `until`, which for a simulation is by default its present time.

    Raises:
        RuntimeError: if this carom was built without the applet. The message says how to get it.
    """
    if isinstance(source, Simulation) and until is None and not source._session.replays():
        source = source.snapshot()
    if isinstance(source, Simulation):
        until = (source.time or None) if until is None else until
        source = source.scene
    return _core.applet(load(source)._scene, {"path": path, "until": until})
