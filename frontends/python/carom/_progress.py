"""Long calls: their progress, and what they had recorded when they were stopped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, NamedTuple, TypeAlias


class Progress(NamedTuple):
    """What a `progress=` function gets, about ten times a second. If it raises, the work stops."""

    fraction: float
    """Of the warm-up, or of what follows it."""
    seconds: float
    """On the wall clock, since that part began."""
    time: float
    """Simulated. This and the next are 0 in a batch or a sweep."""
    collisions: int
    warming_up: bool


Watcher: TypeAlias = bool | Callable[[Progress], object]


class _Line:
    """Rewrites one line of standard error, which works in notebooks too."""

    def __init__(self) -> None:
        self.width = 0
        self.drawn_at = 0.0

    def __call__(self, progress: Progress) -> None:
        if abs(progress.seconds - self.drawn_at) < 0.25:
            return
        self.drawn_at = progress.seconds
        text = f"[{'#' * int(20 * progress.fraction):-<20}] {progress.fraction:4.0%}"
        if progress.fraction > 1e-9 * progress.seconds:
            text += f"  {timedelta(seconds=round(progress.seconds * (1 / progress.fraction - 1)))} left"
        if progress.collisions:
            stage = "warming up" if progress.warming_up else f"time {progress.time:.6g}"
            text += f"  {stage}, {progress.collisions:,} collisions"
        self.write(text)

    def write(self, text: str) -> None:
        self.width = max(self.width, len(text))
        print(f"\r{text:<{self.width}}", end="" if text else "\r", file=sys.stderr, flush=True)


@contextmanager
def following(progress: Watcher) -> Iterator[dict[str, Any]]:
    """Gives the setting that the bindings take."""
    line = _Line()
    watcher = progress if callable(progress) else line
    wanted = callable(progress) or progress
    try:
        yield {"progress": lambda *fields: watcher(Progress(*fields))} if wanted else {}
    finally:
        if line.width:
            line.write("")


@contextmanager
def keeping(name: str, found: dict[str, Any], result: Callable[[], object]) -> Iterator[None]:
    """If the engine has filled `found` when an exception comes, that carries the result so far as `name`."""
    try:
        yield
    except BaseException as stop:
        if found:
            setattr(stop, name, result())
            stop.add_note(f"The work so far is this exception's `{name}`; at a prompt, sys.last_value.{name}")
        raise
