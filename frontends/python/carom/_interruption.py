"""Keeps what a long call had recorded when it was stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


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
