"""Wayfront's exception and warning types."""

import inspect
import warnings
from typing import Any


class Stopped(Exception):
    """The search reached a limit before finishing. A route may or may not exist.

    `reason` is "time", "states", "memory" or "cost". `bound` is a lower bound on the cost of any
    route not yet found. From `route`, `partial` is the best route within the query's limits that
    was found, or None. Some other queries set it to their results so far, and those of
    `wayfront.search` set `statistics`.

    From `batch`, `partial` has an entry for each pair, and `unfinished` the indices of those that
    have no result. From `matrix`, `partial` has NaN for each unfinished cost, and `unfinished` the
    indices of the rows that contain one.
    """

    __module__ = "wayfront"

    partial: Any = None
    unfinished: list[int] | None = None
    statistics: Any = None

    def __init__(self, message: str, reason: str, bound: float = 0) -> None:
        super().__init__(message, reason, bound)
        self.reason: str = reason
        self.bound: float = bound

    def __str__(self) -> str:
        return str(self.args[0])


class InputWarning(UserWarning):
    """A reader skipped part of the input, or chose between interpretations of it."""

    __module__ = "wayfront"


def warn(note: str) -> None:
    """Issues an `InputWarning` at the line that called Wayfront."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "wayfront":
        frame, level = frame.f_back, level + 1
    warnings.warn(note, InputWarning, stacklevel=level)
