"""A scene in motion."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, Self, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom import _core, _notebook
from carom._errors import InputError, tell
from carom._keywords import ChosenEvents, Limits, Look, Reading, Rendering, Sampling, settings
from carom._progress import Watcher, following, keeping
from carom._records import EVENT, CannotGoOn, Explanation, Frame, Run
from carom._scene import Scene, Source, load
from carom._state import State
from carom._values import Floats, Path, disk_numbers, floats, override_pairs, real, to_json


class _RunKeywords(Sampling, Limits, ChosenEvents, total=False):
    pass


class Simulation(State):
    """A scene in motion. Stopping, reading, copying and pickling it never change its trajectory.

    >>> Simulation("brownian")
    >>> Simulation("gas", {"gas.packing": 0.7}, threads=4)
    >>> Simulation("run.carom")  # goes on from a checkpoint
    >>> Simulation(positions=p, velocities=v, radii=0.1, box=(10, 10))

    While one thread runs it, any use by another raises RuntimeError.

    Args:
        source, overrides: as for `load`.
        threads: by default all allowed cores if the scene is large enough to gain, and else one.
        engine: "reference" tests all pairs.
        simd: "off" uses no vector instructions. None of these three changes a bit of the result.
        record_changes: False keeps no record of changes, so that a loop runs in constant memory. After a
            change there is then no `scene`, and no `explain` of the past.
        **keywords: those of `load`; or without a source, those of `Scene`.
    """

    __module__ = "carom"
    __slots__ = ("__weakref__", "_options")

    def __init__(
        self,
        source: Source | None = None,
        overrides: Mapping[str, object] | None = None,
        *,
        threads: int | None = None,
        engine: Literal["fast", "reference"] = "fast",
        simd: str = "auto",
        record_changes: bool = True,
        **keywords: Any,
    ) -> None:
        self._options: dict[str, Any] = {"threads": threads, "engine": engine, "simd": simd}
        self._options["record_changes"] = record_changes
        if source is None:
            source, keywords = Scene(**keywords), {}
        if isinstance(source, Scene | Mapping):
            self._session = _core.Session.start(load(source, overrides, **keywords)._scene, self._options)
            return
        if not isinstance(source, str | os.PathLike):
            raise TypeError(
                "the source must be a Scene, a dict, a path or a name. Pass arrays as positions=..."
            )
        opening = {"source": source, "separate": keywords.pop("separate", False)}
        opening |= settings(keywords, Reading)
        self._session = _core.Session.open(opening | self._options | {"overrides": override_pairs(overrides)})

    @classmethod
    def _of(cls, session: _core.Session, options: dict[str, Any]) -> Self:
        made = cls.__new__(cls)
        made._session, made._options = session, options
        return made

    def run(
        self,
        until: float | None = None,
        collisions: float | None = None,
        *,
        warmup: float = 0,
        events: bool | Path = False,
        every: float | None = None,
        measure: str | Sequence[str] = (),
        trajectory: Path | None = None,
        final: Path | None = None,
        report: Path | None = None,
        checkpoint: Path | None = None,
        checkpoint_seconds: float | None = None,
        progress: Watcher = False,
        **keywords: Unpack[_RunKeywords],
    ) -> Run:
        """Runs on to the first limit reached. With none: to the scene's `until`, or 100 events per disk.

        It releases the GIL. Ctrl-C writes the files, leaves it ready to go on, and raises a KeyboardInterrupt
        whose `run` has the events, frames and tables so far.

        Args:
            until: the time to stop at, after the events at that time. Both limits are totals, not steps.
            collisions: the number of disk-disk collisions to stop at, without the warm-up. It may be 1e9.
            warmup: the first so many collisions are left out of counts, measurements and records.
            events: True keeps every collision in `Run.events`; a path writes them as CSV.
            every: takes frames at the multiples of this time, into `Run.frames` or else `trajectory`.
            measure: the names of tables to sample into `Run.tables`, such as "gr" and "msd", or "all" for the
                common ones. `carom run --help` lists them.
            trajectory: a .gsd, .xyz, .lammpstrj or .csv file for the frames.
            final: a file for the state at the stop.
            report: a .html page with the measurements, plots and theory.
            checkpoint: a .carom file, saved every `checkpoint_seconds` (600) and at the stop. One that an
                earlier process left is resumed.
            progress: True shows a line on standard error; a function is called with a `Progress`.
            **keywords: measure_every, measure_log, measure_bins, measure_range, measure_lags, measure_dir;
                contacts, warmup_contacts, warmup_time; events_disks, events_kinds, events_surfaces.

        Raises:
            InputError: for a limit that has been passed, or a file that cannot be written.
            CannotGoOn: if the disks are jammed or crushed, or the awaited collision never comes.
        """
        if trajectory is not None and every is None:
            raise InputError("trajectory= needs every=, the time between frames.")
        if checkpoint_seconds is not None and checkpoint is None:
            raise InputError("checkpoint_seconds= needs checkpoint=, a file.")
        values = settings(keywords, _RunKeywords)
        for name in values:
            if name.startswith("measure_") and not len(measure) and report is None:
                raise InputError(f"{name}= needs measure= or report=.")
            if name.startswith("events_") and not events:
                raise InputError(f"{name}= needs events=.")
        values |= {
            "until": until,
            "collisions": collisions,
            "warmup": warmup,
            "events_file" if isinstance(events, str | os.PathLike) else "events": events,
            "every" if trajectory is None else "trajectory_every": every,
            "measure": measure,
            "trajectory": trajectory,
            "final": final,
            "report": report,
            "checkpoint": checkpoint,
            "checkpoint_seconds": checkpoint_seconds,
        }
        result: dict[str, Any] = {}
        records = bool(values.get("events")), values.get("every") is not None
        with following(progress) as watching, keeping("run", result, lambda: Run(result, *records)):
            self._session.run(values | watching, result)
            run = Run(result, *records)
        if result["failed"]:
            raise CannotGoOn(run.summary["note"], run)
        if "note" in run.summary:
            tell(run.summary["note"])
        return run

    @overload
    def advance(self, dt: float, *, events: Literal[False] = False) -> None: ...
    @overload
    def advance(self, dt: float, *, events: Literal[True]) -> NDArray[np.void]: ...
    def advance(self, dt: float, *, events: bool = False) -> NDArray[np.void] | None:
        """Runs on by the time `dt`, with no summary. With `events` it returns those, as in `Run.events`.

        A change between steps ends the means. `run` or `reset_measurements` begins new ones.

        Raises:
            CannotGoOn: if the disks are jammed or crushed. It has the step's `events`.
        """
        rows = self._session.advance(dt if type(dt) is float else real(dt, "dt"), bool(events))
        if isinstance(rows, tuple):
            raise CannotGoOn(rows[1], events=None if rows[0] is None else rows[0].view(EVENT))
        return None if rows is None else rows.view(EVENT)

    def frames(self, every: float, until: float | None = None) -> Iterator[Frame]:
        """Runs on, and yields a frame at each multiple of `every` from now on.

        The simulation stands at each frame's time, so the loop's body can read it or change it. The loop
        ends at `until`, or else at the scene's; with neither it goes on until it is left.
        """
        times = _core.FrameTimes(every, self.time)
        end = self._session.scene_until() if until is None else until
        if end is not None and not end >= self.time:
            raise InputError(f"the run is at time {self.time}, so it cannot stop at {end}.")
        return self._frames(times, math.inf if end is None else end)

    def _frames(self, times: _core.FrameTimes, end: float) -> Iterator[Frame]:
        while times.next() <= end:
            self._session.run_to_frame(times.next())
            yield Frame(self.time, self.positions, self.velocities, self.radii, self.masses)
            times.advance()
        self._session.run_to_frame(end)

    def change(self, **actions: Any) -> None:
        """Makes changes now, in order, and records them in `scene`. If one cannot be made, none is.

        >>> sim.change(remove_obstacle=0, wall_velocity={"right": -0.5})
        >>> sim.change(set_velocity={"disk": 3, "velocity": [1, 0]})

        The keywords are the actions of a scene's "changes", such as add_disk, strike or wall_force.
        """
        self._session.change([to_json({"time": 0, name: value}) for name, value in actions.items()])

    def set_velocities(self, velocities: ArrayLike, disks: ArrayLike | None = None) -> None:
        """Gives every disk a new velocity, (N, 2), or those with the numbers `disks`. It is one change."""
        numbers = disk_numbers(disks)
        self._session.set_velocities(self._rows(velocities, "velocities", numbers), numbers)

    def apply_impulses(self, impulses: ArrayLike, disks: ArrayLike | None = None) -> None:
        """Adds to each disk's velocity its impulse over its mass. The rest is as for `set_velocities`."""
        numbers = disk_numbers(disks)
        self._session.apply_impulses(self._rows(impulses, "impulses", numbers), numbers)

    def _rows(self, values: ArrayLike, name: str, disks: NDArray[np.uint32] | None) -> Floats:
        rows, shape = floats(values, name), (len(self if disks is None else disks), 2)
        if rows.shape != shape and (rows.shape, shape) != ((2,), (1, 2)):
            raise InputError(f"{name} must have the shape {shape}, not {rows.shape}.")
        return rows

    def reset_measurements(self) -> None:
        """Measures afresh from now on, as one would after a change. Counts go on."""
        self._session.reset_measurements()

    def explain(
        self, collision: float | None = None, *, contact: float | None = None, progress: Watcher = False
    ) -> Explanation:
        """Works through a disk-disk collision, past or future, counted from 1 at time 0; by default the next.

        `contact` counts those with walls and obstacles too. The simulation stays where it is.
        """
        values = {"collision": collision, "contact": contact} | self._options
        with following(progress) as watching:
            return Explanation(*self._session.explain(values | watching))

    def image(
        self, width: int | None = None, height: int | None = None, **look: Unpack[Look]
    ) -> NDArray[np.uint8]:
        """The present state as pixels, of shape (height, width, 3), with the top row first.

        A missing side follows from the other. The look is color ("scene", "kind", "speed", "psi6",
        "psi6-angle" or "neighbours"), arrows, dark, view, top_speed, clock and legend.
        """
        return self._session.image(settings(look, Look) | {"width": width, "height": height})

    def render(
        self,
        path: Path,
        until: float | None = None,
        collisions: float | None = None,
        *,
        progress: Watcher = False,
        **rendering: Unpack[Rendering],
    ) -> None:
        """Writes a picture (.png, .svg) or, with ffmpeg, a film (.gif, .mp4), as `carom render` does.

        A picture shows the present, or the first limit reached; a film ends there. The simulation stays where
        it is. Further keywords: the look of `image`; width, height, trails, trace; start, seconds and fps.
        """
        values = settings(rendering, Rendering) | {"path": path, "until": until, "collisions": collisions}
        with following(progress) as watching:
            self._session.render(values | watching)

    def save(self, path: Path) -> None:
        """Writes a checkpoint (.carom), which `Simulation(path)` goes on from bit for bit.

        With .json, .csv, .xyz, .gsd or .lammpstrj it writes the state alone, which starts a new trajectory.
        """
        self._session.save({"path": path})

    def copy(self) -> Self:
        """An independent simulation with the same future and the same measurements."""
        return self._of(self._session.copy(), self._options)

    __copy__ = copy

    def __getstate__(self) -> tuple[bytes, dict[str, Any]]:
        return self._session.to_bytes(), self._options

    def __setstate__(self, state: tuple[bytes, dict[str, Any]]) -> None:
        self._session, self._options = _core.Session.from_bytes(*state), state[1]

    def __repr__(self) -> str:
        try:
            return f"<carom.Simulation of {len(self):,} disks at time {self.time:.6g}>"
        except RuntimeError:
            return "<carom.Simulation, running>"

    def _repr_html_(self) -> str:
        return _notebook.simulation_html(self._session)
