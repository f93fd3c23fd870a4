"""Validation of arguments that several modules accept."""

import difflib
import math
import numbers
import operator
import os
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

MAX_U64 = 2**64 - 1
_BOOLS = (bool, np.bool_)
# Bounds the fuzzy matching in an error message, which on a large graph would outlast a search.
_MAX_SUGGESTION_CANDIDATES = 10_000


def make_type_error(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def format_suggestion(unknown_name: object, known_names: Sequence[Hashable]) -> str:
    """Returns the end of an error message that suggests the nearest name, if any is near."""
    names = {str(name): name for name in known_names[:_MAX_SUGGESTION_CANDIDATES]}
    matches = difflib.get_close_matches(str(unknown_name), names, n=1)
    return f"; did you mean {names[matches[0]]!r}?" if matches else ""


def validate_count(name: str, value: Any) -> int:
    """Returns `value` as a non-negative integer, clamped to 64 bits, which no search exceeds."""
    if type(value) is int and 0 <= value <= MAX_U64:
        return value
    if isinstance(value, _BOOLS) or not hasattr(value, "__index__"):
        raise make_type_error(name, "an integer", value)
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} is {number}, but must be non-negative")
    return min(number, MAX_U64)


def validate_non_negative(name: str, value: object) -> float:
    """Returns `value` as a non-negative float."""
    if isinstance(value, bool) or not isinstance(value, (float, int, numbers.Real)):
        raise make_type_error(name, "a number", value)
    try:
        number = float(value)
    except OverflowError:
        number = -math.inf if value < 0 else math.inf
    if not number >= 0:
        raise ValueError(f"{name} is {value}, but must be a non-negative number")
    return number


def validate_bool(name: str, value: object) -> bool:
    if not isinstance(value, _BOOLS):
        raise make_type_error(name, "True or False", value)
    return bool(value)


def read_file(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """Returns the file's display name and its contents."""
    if not isinstance(path, str | os.PathLike):
        raise make_type_error("path", "a str or a path", path)
    return os.fsencode(path).decode(errors="replace"), Path(path).read_bytes()
