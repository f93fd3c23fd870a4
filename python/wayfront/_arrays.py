"""Validation of a grid's walls and costs, and their conversion to C-order arrays."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wayfront._arguments import make_type_error

MAX_CELLS = 10**9
# Integer costs up to this are stored as 16-bit tile indices, a quarter of the size of float64. Each
# cost adds two entries to the tile table that every native level builds.
MAX_TILE_COST = 1023

_OPEN_CHARACTERS, _WALL_CHARACTERS = ".0 S@GE", "#1"

Array = TypeVar("Array", bound=np.ndarray[Any, Any])


def make_read_only(array: Array) -> Array:
    """Returns a view of `array` that cannot be made writeable again."""
    array.flags.writeable = False
    return array.view()


def find_first_cell(mask: NDArray[np.bool_]) -> tuple[int, int]:
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def validate_2d_array(name: str, value: Any) -> NDArray[Any]:
    """Returns `value` as a 2-D array of real numbers, without copying if possible."""
    if isinstance(value, str | bytes):
        raise make_type_error(name, "an array or a list of rows", value)
    rows = value if isinstance(value, list | tuple) else [value]
    if any(np.ma.is_masked(row) for row in rows):
        raise ValueError(f"{name} has masked cells; replace them with .filled(value)")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"the rows of {name} must be equally long lists of numbers") from error
    if array.ndim == 0:
        raise make_type_error(name, "an array or a list of rows", value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must contain real numbers of up to 64 bits, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"{name} must have rows and columns, but its shape is {array.shape}")
    if not 1 <= array.size <= MAX_CELLS:
        raise ValueError(f"{name} has shape {array.shape}, but must have 1 to {MAX_CELLS} cells")
    return array


def get_text_rows(value: object) -> list[str] | None:
    """Returns the rows of `value` if all are strings, and otherwise `None`."""
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "UOT":
        value = value.tolist()
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        return list(value)
    return None


def has_space_separators(rows: list[str]) -> bool:
    """Whether spaces fill every second column, while `.` or `0` is the floor, as in `"0 1 0"`."""
    return all(
        len(row) > 2 and row[1::2].isspace() and " " not in row[::2] for row in rows
    ) and any("." in row or "0" in row for row in rows)


def _parse_walls(rows: list[str]) -> NDArray[np.bool_]:
    if has_space_separators(rows):
        rows = [row[::2] for row in rows]
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"row {index} of walls has {len(row)} cells, but row 0 has {len(rows[0])}"
            )
    text = "".join(rows).encode("ascii", "replace")
    codes = validate_2d_array(
        "walls", np.frombuffer(text, np.uint8).reshape(len(rows), len(rows[0]))
    )
    kind_by_code = np.full(128, -1, np.int8)
    kind_by_code[list(_OPEN_CHARACTERS.encode())], kind_by_code[list(_WALL_CHARACTERS.encode())] = (
        0,
        1,
    )
    cell_kinds: NDArray[np.int8] = kind_by_code[codes]
    if cell_kinds.min() < 0:
        row_index, column_index = find_first_cell(cell_kinds < 0)
        raise ValueError(
            f"walls has {rows[row_index][column_index]!r} at ({row_index}, {column_index}); '.', '0' and space are open, "
            "and '#' and '1' are walls. A Level takes other tiles"
        )
    return cell_kinds > 0


def convert_walls(value: Any) -> NDArray[np.bool_]:
    if rows := get_text_rows(value):
        return make_read_only(_parse_walls(rows))
    array = validate_2d_array("walls", value)
    if array.dtype.kind == "f" and (is_nan := np.isnan(array)).any():
        raise ValueError(f"walls has NaN at {find_first_cell(is_nan)}")
    walls: NDArray[np.bool_] = np.not_equal(
        array.view(np.uint8) if array.dtype.kind == "b" else array, 0, order="C"
    )
    return make_read_only(walls)


@dataclass(frozen=True, eq=False)
class Costs:
    """The costs of a grid, or one of its layers. `finite` has 0 where a cell is `impassable`."""

    finite: NDArray[np.uint16] | NDArray[np.float64]
    impassable: NDArray[np.bool_] | None
    max_cost: float

    def to_floats(self) -> NDArray[np.float64]:
        return make_read_only(np.asarray(self.with_infinities(), np.float64))

    def with_infinities(self) -> NDArray[Any]:
        """Returns the array from which `convert_costs` rebuilds these costs."""
        if self.impassable is None:
            return self.finite
        return np.where(self.impassable, np.inf, self.finite.astype(np.float64))


def _match_nodata(array: NDArray[Any], nodata: float) -> NDArray[np.bool_]:
    """Compares in the array's own precision, so that -3.4028235e38 matches a float32."""
    matches: NDArray[np.bool_] = np.zeros(array.shape, bool)
    if array.dtype.kind == "f":
        with np.errstate(over="ignore", under="ignore"):
            rounded = array.dtype.type(nodata)
        if np.isnan(rounded):
            np.isnan(array, out=matches)
        elif rounded != 0 or nodata == 0:
            np.equal(array, rounded, out=matches)
    else:
        info = np.iinfo(np.uint8 if array.dtype.kind == "b" else array.dtype)
        if info.min <= nodata <= info.max and nodata == int(nodata):
            np.equal(array, info.dtype.type(int(nodata)), out=matches)
    return matches


def fill_missing_cells(name: str, value: Any, nodata: float | None) -> NDArray[Any]:
    """Returns `value` as a 2-D array, with inf for each cell that is masked or equals `nodata`."""
    missing = None
    rows = value if isinstance(value, list | tuple) else [value]
    if any(np.ma.is_masked(row) for row in rows):
        masked = np.ma.asanyarray(value)
        value, missing = masked.data, np.ma.getmaskarray(masked)
    array = validate_2d_array(name, value)
    if nodata is not None:
        is_nodata = _match_nodata(array, nodata)
        missing = is_nodata if missing is None else missing | is_nodata
    return array if missing is None or not missing.any() else np.where(missing, np.inf, array)


def convert_costs(name: str, array: NDArray[Any], walls: NDArray[np.bool_] | None) -> Costs:
    """Validates the costs or a layer. `array` must have the shape of `walls`."""
    if walls is not None and np.isnan(array.min()):
        # A wall with no cost cannot be entered, even by breaking it.
        array = np.where(walls & np.isnan(array), np.inf, array)
    if not array.min() >= 0:
        cell = find_first_cell(~(array >= 0))
        raise ValueError(
            f"{name} has {array[cell]} at {cell}, but a value must be non-negative, inf or nodata"
        )
    impassable, max_cost = None, array.max()
    if max_cost == np.inf:
        impassable = np.equal(array, np.inf, order="C")
        array = np.where(impassable, 0, array)
        max_cost = array.max()
    if float(max_cost) == np.inf:
        raise ValueError(
            f"{name} has {max_cost} at {find_first_cell(array == max_cost)}, which exceeds the float64 range"
        )
    if float(max_cost) <= MAX_TILE_COST:
        integer_costs = array.astype(np.uint16, order="C")
        if array.dtype.kind != "f" or np.array_equal(integer_costs, array):
            return Costs(make_read_only(integer_costs), impassable, float(max_cost))
    floats = array.astype(np.float64, order="C")
    return Costs(make_read_only(floats), impassable, float(max_cost))
