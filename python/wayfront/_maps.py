"""Loading of maps and rules from files and from memory, with the command's readers."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wayfront import _native
from wayfront._arguments import make_type_error, read_file, validate_count
from wayfront._arrays import get_text_rows, has_space_separators, validate_2d_array
from wayfront._errors import warn
from wayfront._limits import convert_limits

RulesLike = Mapping[str, Any] | str | os.PathLike[str]


def load_rules(rules: RulesLike | None) -> _native.Rules | None:
    if isinstance(rules, str | os.PathLike):
        return _native.Rules.read(*read_file(rules))
    if not isinstance(rules, Mapping | None):
        raise make_type_error("rules", "a dict or a path", rules)
    return None if rules is None else _native.Rules(rules)


def _validate_range(name: str, value: int | None, minimum: int, maximum: int) -> int | None:
    if value is not None and not minimum <= validate_count(name, value) <= maximum:
        raise ValueError(f"{name} is {value}, but must be from {minimum} to {maximum}")
    return value


def read_levels(
    path: str | os.PathLike[str],
    layer: str | Sequence[str] | None,
    level: str | int | None,
    cell: int | None,
    threshold: int | None,
    **options: Any,
) -> list[tuple[str, _native.Level]]:
    """Returns `(name, level)` for the selected level, or for all with `all_levels=True`."""
    layers = [] if layer is None else [layer] if isinstance(layer, str) else layer
    if not isinstance(layers, Sequence) or not all(isinstance(name, str) for name in layers):
        raise make_type_error("layer", "a str or a list of them", layer)
    options["layer"] = list(layers)
    options["level"] = (
        level if isinstance(level, str | None) else str(validate_count("level", level))
    )
    options["cell"] = _validate_range("cell", cell, 1, 2**32 - 1)
    options["threshold"] = _validate_range("threshold", threshold, 0, 255)
    name, data = read_file(path)
    levels, notes = _native.read_map(convert_limits({}), name, data, Path(path).parent, **options)
    for note in notes:
        warn(note)
    return levels


def init(path: str | os.PathLike[str]) -> str:
    """Returns the text of a starter rules file for the map at `path`.

    It lists the map's layers, tiles, properties and objects with their counts, and infers their
    roles from their names.
    """
    text, notes = _native.init(convert_limits({}), *read_file(path), Path(path).parent)
    for note in notes:
        warn(note)
    return text


def parse_level(value: Any, rules: _native.Rules | None, **options: Any) -> _native.Level:
    """Parses a map given as text, as one string per row, or as an array of tile numbers."""
    shape: tuple[int, ...] = ()
    if isinstance(value, os.PathLike):
        raise TypeError("map is a path; use Level.read for a file")
    if isinstance(value, str):
        text = value
    elif rows := get_text_rows(value):
        text, shape = "\n".join(rows), (len(rows),)
        if any(separator in text for separator in ",;\t"):
            shape += (len(rows[0]),)
        is_sokoban = text.count("$") >= max(1, text.count(".") + text.count("+"))
        has_legend = rules is not None and rules.has_legend()
        if not (is_sokoban or has_legend or has_space_separators(rows)):
            # In a file, spaces may be indentation. Here each is a cell.
            text = text.replace(" ", ".")
    else:
        numbers = validate_2d_array("map", value)
        if numbers.dtype.kind == "f":
            raise TypeError(f"map must contain integers, not {numbers.dtype}; a Grid takes costs")
        numbers = numbers.astype(np.uint8) if numbers.dtype.kind == "b" else numbers
        text, shape = "\n".join(",".join(map(str, row)) for row in numbers.tolist()), numbers.shape
        if shape[1] <= 3 or np.array_equal(numbers[0], np.arange(shape[1])):
            # Without brackets, the first row could be `rows columns K` or column labels.
            text = "[[" + text.replace("\n", "],\n[") + "]]"
    try:
        [(_, level)], notes = _native.read_map(
            convert_limits({}), "map", text.encode(), None, rules=rules, **options
        )
    except ValueError as error:
        if isinstance(value, str) and re.fullmatch(r".*\w\.[a-z]{3,4}", value):
            raise ValueError(f"{error}\nhelp: use Level.read for a file") from None
        raise
    # The reader accepts titles, headers, blank lines and unseparated digits, as files have them. In
    # rows or an array these would silently change the shape.
    if level.shape()[: len(shape)] != shape:
        raise ValueError(
            f"map has the shape {shape}, but reads as {level.shape()}; "
            "each row must be one line of tiles that the legend has"
        )
    for note in notes:
        warn(note)
    return level
