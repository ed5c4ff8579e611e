"""One run for each value of some fields."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from carom import _core
from carom._errors import tell
from carom._keywords import Computing, Limits, Sampling, settings
from carom._progress import Watcher, following, keeping
from carom._records import Table, table
from carom._scene import Source, load
from carom._values import Path, to_json


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """The tables of `carom sweep`. It prints as the means."""

    runs: Table
    """A row per run."""
    means: Table
    """A row per point, over its seeds."""
    varied: tuple[str, ...]
    """The columns that hold the varied fields; with `zip`, the first."""
    _text: str = field(compare=False)
    tables: Mapping[str, Table] = field(default_factory=dict)
    """Those that `measure` named, each with the rows of all runs."""

    def __repr__(self) -> str:
        return self._text.rstrip()


class _Keywords(Computing, Limits, Sampling, total=False):
    pass


def sweep(
    scene: Source,
    vary: Mapping[str, str | Iterable[object]],
    *,
    until: float | None = None,
    collisions: float | None = None,
    warmup: float = 0,
    seeds: int = 1,
    zip: bool = False,
    output: Path | None = None,
    means: Path | None = None,
    report: Path | None = None,
    checkpoint: Path | None = None,
    checkpoint_seconds: float | None = None,
    progress: Watcher = False,
    measure: str | Sequence[str] = (),
    **keywords: Unpack[_Keywords],
) -> Sweep:
    """Runs a scene for every combination of some fields' values, one run per core at a time.

    >>> sweep("gas", {"gas.packing": [0.1, 0.3, 0.5]}, warmup=1e5, collisions=1e6).means

    A run that is refused or cannot go on is logged, and its row says so; the others go on. After Ctrl-C,
    the KeyboardInterrupt's `sweep` has the runs that were finished.

    Args:
        vary: by a field's path, its values, or a text such as "0.1:0.6:0.05".
        until, collisions, warmup, measure, progress: as for `Simulation.run`.
        seeds: the number of runs at each point, with seeds that count up from the scene's.
        zip: take the values in step, not in every combination.
        output, means, report: files for the two tables (.csv) and for a page with plots (.html).
        checkpoint: a folder for the progress. With any file named, an interrupted sweep can be called again.
        **keywords: threads, engine and simd; and the limits and settings of `Simulation.run`.
    """
    variations = {
        key: given if isinstance(given, str) else [_as_typed(value, key) for value in given]
        for key, given in vary.items()
    }
    values = settings(keywords, _Keywords) | {
        "measure": measure,
        "source": scene if isinstance(scene, str | os.PathLike) else None,
        "until": until,
        "collisions": collisions,
        "warmup": warmup,
        "seeds": seeds,
        "zip": zip,
        "output": output,
        "means": means,
        "report": report,
        "checkpoint": checkpoint,
        "checkpoint_seconds": checkpoint_seconds,
    }
    found: dict[str, Any] = {}

    def result() -> Sweep:
        if found["note"]:
            tell(found["note"])
        tables = {name: table(rows) for name, rows in found["tables"].items()}
        varied = tuple(vary)[: 1 if zip else None]
        return Sweep(table(found["runs"]), table(found["means"]), varied, found["text"], tables)

    with following(progress) as watching, keeping("sweep", found, result):
        _core.sweep(load(scene)._scene, variations, values | watching, found)
        return result()


def _as_typed(value: object, key: str) -> str:
    """The tables show a value as it is passed, so a word goes without quotes."""
    is_word = isinstance(value, str) and value.isidentifier() and value not in ("true", "false", "null")
    return str(value) if is_word else to_json(value, key)
