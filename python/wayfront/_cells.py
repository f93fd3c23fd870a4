"""Validation of cell and movement arguments for grids and levels."""

import operator
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from wayfront._arguments import make_type_error

Cell = tuple[int, int]
CellLike = Iterable[SupportsIndex] | NDArray[np.integer[Any]]
CellsLike = Iterable[CellLike] | NDArray[np.integer[Any]]
PairsLike = Iterable[CellsLike] | NDArray[np.integer[Any]]
Corners = Literal["never", "one", "always"]

_CORNERS = ("never", "one", "always")
_SEQUENCES = (tuple, list)


def get_corner_rule_index(corners: object) -> int:
    if not isinstance(corners, str):
        raise make_type_error("corners", "a str", corners)
    if corners not in _CORNERS:
        raise ValueError(f'corners is {corners!r}, but must be "never", "one" or "always"')
    return _CORNERS.index(corners)


def convert_to_list(name: str, expected: str, value: Any) -> list[Any]:
    if isinstance(value, np.ndarray) and value.ndim > 0:
        return list(value.tolist())
    if isinstance(value, str | bytes | Mapping | np.ndarray) or not isinstance(value, Iterable):
        raise make_type_error(name, expected, value)
    return list(value)


def unpack_pair(name: str, expected: str, value: Any) -> list[Any]:
    if isinstance(value, AbstractSet):
        raise make_type_error(name, expected, value)
    elements = convert_to_list(name, expected, value)
    if len(elements) != 2:
        raise ValueError(f"{name} must be {expected}, but its length is {len(elements)}")
    return elements


def _validate_coordinate(name: str, value: Any) -> int:
    if isinstance(value, (bool, np.bool_)) or not hasattr(value, "__index__"):
        raise make_type_error(f"the row and column of {name}", "integers", value)
    return operator.index(value)


def validate_cell(name: str, value: Any, shape: Cell | None = None) -> Cell:
    """Returns `value` as a cell, checked against `shape` if that is known."""
    # Fast path for tuples and lists of ints: full validation outlasts a short search.
    is_pair = type(value) in _SEQUENCES and len(value) == 2
    row, column = value if is_pair else unpack_pair(name, "(row, column)", value)
    if type(row) is not int or type(column) is not int:
        row, column = _validate_coordinate(name, row), _validate_coordinate(name, column)
    rows, columns = shape or (2**31, 2**31)
    if not (0 <= row < rows and 0 <= column < columns):
        extent = f"0 to {rows - 1} and columns 0 to {columns - 1}" if shape else "counted from 0"
        raise ValueError(f"{name} is ({row}, {column}), which is off the map: rows are {extent}")
    return row, column


def validate_cells(name: str, value: Any, shape: Cell) -> list[Cell]:
    """Returns `value`, which is one cell or an iterable of cells, as a list."""
    if isinstance(value, tuple) and any(
        np.ndim(part) for part in value if isinstance(part, np.ndarray)
    ):
        # np.nonzero returns (rows, columns), which would be misread as two cells.
        raise TypeError(f"{name} is a tuple of arrays; give a list of cells, or np.argwhere(mask)")
    elements = convert_to_list(name, "a cell or several", value)
    if not elements:
        raise ValueError(f"{name} is empty, but must have a cell")
    if not isinstance(elements[0], Iterable):
        return [validate_cell(name, value if isinstance(value, AbstractSet) else elements, shape)]
    return [validate_cell(f"{name}[{index}]", item, shape) for index, item in enumerate(elements)]


def validate_pairs(value: Any, shape: Cell) -> list[tuple[Cell, Cell]]:
    validated_pairs = []
    for index, pair in enumerate(convert_to_list("pairs", "a list of (start, goal)", value)):
        name = f"pairs[{index}]"
        start, goal = unpack_pair(name, "(start, goal)", pair)
        validated_pairs.append(
            (validate_cell(f"{name}[0]", start, shape), validate_cell(f"{name}[1]", goal, shape))
        )
    return validated_pairs


def make_wall_start_error(name: str, start: Cell) -> ValueError:
    return ValueError(f"{name} is {start}, but no route can start on a wall")
