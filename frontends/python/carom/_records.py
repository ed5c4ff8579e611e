"""What runs give back. Every array is a read-only snapshot."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from carom import _core, _notebook
from carom._errors import tell
from carom._values import Floats

Recorded = TypeVar("Recorded")

Table: TypeAlias = dict[str, NDArray[Any]]
"""Columns by name, as `pandas.DataFrame` takes them."""

WALLS = ("left", "right", "bottom", "top")
"""By their numbers in the `wall` field of events."""
EVENTS = tuple(_core.event_names)
"""What the `event` of a recorded event stands for."""

# The layouts of EventRow in carom/parts/event_row.hpp and BatchEvent in carom/batch.hpp.
_EVENT_FIELDS = [
    ("time", "f8"),
    *((name, "i4") for name in ("first", "second", "wall", "obstacle")),
    *((name, "f8") for name in ("x1", "y1", "x2", "y2")),
    *((f"v{axis}{disk}_{when}", "f8") for when in ("before", "after") for disk in "12" for axis in "xy"),
    *((name, "f8") for name in ("px", "py", "m1", "m2")),
    *((name, "i4") for name in ("event", "reaction")),
    ("group", "i8"),
    *((f"w{axis}{disk}_{when}", "f8") for when in ("before", "after") for disk in "12" for axis in "xyz"),
]
EVENT = np.dtype(_EVENT_FIELDS)
BATCH_EVENT = np.dtype([("scene", "i8"), *_EVENT_FIELDS])


def frozen(values: Any, dtype: type) -> NDArray[Any]:
    array: NDArray[Any] = np.array(values, dtype)
    array.flags.writeable = False
    return array


def table(columns: dict[str, Any]) -> Table:
    return {name: frozen(cells, str) if isinstance(cells, list) else cells for name, cells in columns.items()}


@dataclass(frozen=True)
class Estimate:
    """A mean over time, with one standard error if the run was long enough to give one."""

    value: float
    error: float | None
    status: Literal["steady", "too_short", "correlated", "drifting"]
    _text: str = field(repr=False, compare=False)

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        if not spec:
            return self._text
        return " ± ".join(format(number, spec) for number in (self.value, self.error) if number is not None)


def estimates(measurements: dict[str, Any]) -> dict[str, Estimate]:
    return {name: Estimate(*fields) for name, fields in measurements.items()}


@dataclass(frozen=True, eq=False)
class Frame:
    """The disks at one time."""

    time: float
    positions: Floats
    velocities: Floats
    radii: Floats
    masses: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Frames:
    """F frames of N disks. A disk's column is its number, and is NaN while the disk is not in the scene."""

    times: Floats
    """(F,)"""
    positions: Floats
    """(F, N, 2)"""
    velocities: Floats
    """(F, N, 2)"""
    radii: Floats
    """(N,)"""
    masses: Floats
    """(N,)"""

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, index: int) -> Frame:
        time = float(self.times[index])
        return Frame(time, self.positions[index], self.velocities[index], self.radii, self.masses)

    def __iter__(self) -> Iterator[Frame]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<carom.Frames: {len(self):,} of {len(self.radii):,} disks>"


class Run:
    """What a call of `Simulation.run` came to. It prints as the command line's summary."""

    def __init__(self, result: dict[str, Any], recorded_events: bool, recorded_frames: bool) -> None:
        summary = json.loads(result["json"])
        self.summary: dict[str, Any] = summary
        """All that `carom run --json` prints, the energy ledger among it."""
        self.time: float = summary["time"]
        self.stop: str = summary["stop"]
        """Why it ended: "until", "collisions", "default" or "no_more_events"."""
        self.collisions: int = summary["collisions"]
        """Between disks, since the warm-up."""
        self.wall_collisions: int = summary["wall_collisions"]
        self.collisions_per_second: float = summary["collisions_per_second"]
        self.fingerprint: str = summary["fingerprint"]
        self.measurements = estimates(result["measurements"])
        """Temperature, pressure and their kin, by name."""
        self.warnings: list[str] = summary.get("warnings", [])
        """What one would not expect, such as an empty table. Each is logged too."""
        for warning in self.warnings:
            tell(warning)
        self.tables = {name: table(columns) for name, columns in result["tables"].items()}
        """What `measure=` asked for, by name."""
        self._text: str = result["text"]
        arrays = result.get("recording", {})
        self._events: NDArray[np.void] | None = arrays["events"].view(EVENT) if recorded_events else None
        self._frames = None
        if recorded_frames:
            radii, masses = arrays["radii"][0], arrays["masses"][0]  # of its one scene
            self._frames = Frames(arrays["times"], arrays["positions"], arrays["velocities"], radii, masses)

    @property
    def events(self) -> NDArray[np.void]:
        """This call's collisions as a structured array, with the columns of --events.

        Of `second`, `wall` and `obstacle`, one at most says what the disk `first` met, and the others are -1.
        `event` is an index into carom.EVENTS, and `reaction` the number of a reaction or -1.
        """
        return recorded(self._events, "events=True")

    @property
    def frames(self) -> Frames:
        """This call's frames."""
        return recorded(self._frames, "every=DT")

    def __repr__(self) -> str:
        return self._text.rstrip()


class CannotGoOn(RuntimeError):
    """The disks are jammed or crushed, or the collision that is waited for never comes.

    `run` holds what `Simulation.run` had measured and recorded up to then, and `events` those of a step,
    up to where the jam began.
    """

    __module__ = "carom"

    def __init__(self, message: str, run: Run | None = None, events: NDArray[np.void] | None = None) -> None:
        super().__init__(message)
        self.run, self.events = run, events


def recorded(value: Recorded | None, keyword: str) -> Recorded:
    if value is None:
        raise AttributeError(f"this was not recorded. Pass {keyword}.")
    return value


class Explanation:
    """A collision worked through with its numbers. It prints as `carom explain` does.

    The two disks are called 1 and 2. P is the vector from centre 1 to centre 2, v1r and v2r are V·P for each,
    v_tmp is their mean by mass, and dV1 and dV2 are the changes of velocity.
    """

    def __init__(self, numbers: str, text: str, svg: str) -> None:
        self.details: dict[str, Any] = json.loads(numbers)
        """All that `carom explain --json` prints."""
        self.time = float(self.details["time"])
        self.first: int = self.details["first"]
        self.second: int = self.details["second"]
        self.P: Floats = frozen(self.details["P"], float)
        self.v1r = float(self.details["v1r"])
        self.v2r = float(self.details["v2r"])
        self.v_tmp = float(self.details["v_tmp"])
        self.dV1: Floats = frozen(self.details["dV1"], float)
        self.dV2: Floats = frozen(self.details["dV2"], float)
        self.svg = svg
        """A diagram of the collision, before and after."""
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _notebook.figure(self.svg.encode(), "svg+xml", self._text)
