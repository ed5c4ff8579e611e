"""The engine's errors and notes, with Python's keywords in place of the command line's options."""

import logging
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from carom._records import Run

_KEYWORDS = {
    r"--separate": "separate=True",
    r"--zip": "zip=True",
    r"--box W,H": "box=(W, H)",
    r"--periodic none": "periodic=False",
    r"--decimal (point|comma)": r'decimal="\1"',
    r"--set ([\w.]+)=([A-Z])": r'overrides={"\1": \2}',
    r"--(frame|radius|mass|seeds|until|collisions|trails) ([A-Z]+)": r"\1=\2",
    r"--vary KEY=FROM:TO:STEP": 'vary={"KEY": "FROM:TO:STEP"}',
    r"--from": "start=",
    r"--(until|collisions|columns|radius|mass|box|frame|final|seconds|fps|trails|seeds|vary|warmup)": r"\1=",
}


def reworded(message: str) -> str:
    for option, keyword in _KEYWORDS.items():
        message = re.sub(rf"(?<!\S){option}\b(?![-.]\w)", keyword, message)
    return message


def tell(note: str) -> None:
    logging.getLogger("carom").warning("%s", reworded(note))


class InputError(ValueError):
    """Bad input. The message says where, what, and what to do."""

    __module__ = "carom"

    def __init__(self, message: str) -> None:
        super().__init__(reworded(message))


class CannotGoOn(RuntimeError):
    """The disks are jammed or crushed, or the collision that is waited for never comes.

    `run` holds what `Simulation.run` had measured and recorded up to then.
    """

    __module__ = "carom"

    def __init__(self, message: str, run: "Run | None" = None) -> None:
        super().__init__(reworded(message))
        self.run = run
