"""Conversion of Python edge lists and arrays to the arrays of the native graph."""

import datetime
import numbers
import operator
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfront import _native
from wayfront._arguments import make_type_error, validate_count

Values = NDArray[Any] | list[str]


@dataclass
class Edges:
    """An edge list. `sources` and `targets` are indices into `nodes`, which holds the names."""

    nodes: Sequence[Hashable]
    sources: NDArray[np.uintp]
    targets: NDArray[np.uintp]
    columns: dict[str, Values]
    # The default cost. With `None` it is "hops", unless `unusable` says otherwise.
    cost: str | None = None
    # The error message for each unusable column. The key `None` is for the default cost.
    unusable: dict[str | None, str] = field(default_factory=dict)
    # The directions that a negative `cost` or `reverse_cost` closes. Empty without `reverse_cost`.
    is_closed: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))
    # A multigraph's key for each edge.
    keys: list[Hashable] | None = None

    def build(self, undirected: bool, columns: Mapping[str, Values]) -> _native.Graph:
        """Any column but the default cost may hold negative values, for a tank."""
        return _native.Graph(
            self.nodes.stop if isinstance(self.nodes, range) else len(self.nodes),
            (self.sources, self.targets),
            [(name, values, name != self.cost) for name, values in columns.items()],
            undirected,
            self.is_closed,
        )

    def split_directions(self) -> None:
        """Appends each edge's reverse if there is a `reverse_cost` beside `cost`, as in pgRouting."""
        names = [*self.columns, *filter(None, self.unusable)]
        reverse_columns = _native.Graph.find_reverse_columns(names)
        if reverse_columns is None:
            return
        opposites = {
            name: names[index] for name, index in zip(names, reverse_columns[1], strict=True)
        }
        both_costs = names[reverse_columns[0]], opposites[names[reverse_columns[0]]]
        for name in self.unusable.keys() & both_costs:
            raise ValueError(self.unusable[name])
        self.is_closed = np.concatenate([_is_negative(self.columns[name]) for name in both_costs])
        is_reverse_closed = self.is_closed[len(self.sources) :]
        reverse_names = {opposite for name, opposite in opposites.items() if opposite != name}
        source_columns, self.columns = self.columns, {}
        for name, values in source_columns.items():
            opposite = opposites[name]
            if name in reverse_names:
                continue
            if opposite in self.unusable:
                self.unusable[name] = self.unusable[opposite]
            elif opposite == name and (_is_negative(values) & ~is_reverse_closed).any():
                self.unusable[name] = (
                    f"column {name!r} has a negative value on a two-way edge, which would fill a "
                    f"tank in both directions; add the column {'reverse_' + name!r}"
                )
            else:
                self.columns[name] = _concatenate(name, values, source_columns[opposite])
        self.sources, self.targets = (
            np.concatenate([self.sources, self.targets]),
            np.concatenate([self.targets, self.sources]),
        )


def _is_negative(values: Values) -> NDArray[np.bool_]:
    return np.asarray(values, np.float64) < 0


def _concatenate(name: str, first: Values, second: Values) -> Values:
    """Mixed dtypes become decimal strings, as NumPy would round large integers to floats."""
    if isinstance(first, list) or isinstance(second, list) or first.dtype != second.dtype:
        parts = [
            part if isinstance(part, list) else _format_decimals(name, part)
            for part in (first, second)
        ]
        return parts[0] + parts[1]
    return np.concatenate([first, second])


def choose_cost(names: Iterable[str]) -> str | None:
    """The default cost: "weight" or "cost", or else the first column that is no identifier."""
    name_list = list(names)
    index = _native.Graph.choose_cost(name_list)
    return None if index is None else name_list[index]


def filter_cost_columns(names: Iterable[str]) -> list[str]:
    """Returns the `names` that could be the default cost."""
    return [name for name in names if not _native.Graph.is_identifier(name)]


def format_decimal(argument_name: str, value: object) -> str:
    """Returns `value` as a decimal string, which the native graph stores exactly."""
    # NumPy's timedelta is an integer, in a unit that the result would not show.
    if isinstance(value, datetime.timedelta | np.timedelta64):
        raise TypeError(f"{argument_name} is a timedelta; convert it to a number in some unit")
    if isinstance(value, numbers.Integral | np.bool_):
        return str(int(value))
    if isinstance(value, Decimal | float | np.floating):
        return str(value)
    raise make_type_error(argument_name, "an integer, a float or a Decimal", value)


def normalize_name(name: Any) -> Any:
    """Returns `name` in Unicode NFC, the form in which names are compared."""
    return unicodedata.normalize("NFC", name) if isinstance(name, str) else name


def from_rows(
    rows: Iterable[Sequence[Any]], columns: Iterable[str] | None, nodes: Iterable[Hashable] = ()
) -> Edges:
    if hasattr(rows, "tocsr") or hasattr(rows, "iloc"):
        raise make_type_error("edges", "a list (see Graph.from_scipy and Graph.from_pandas)", rows)
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise make_type_error("edges", "a list of (from, to, values...)", rows)
    table = _extract_rows(rows) if isinstance(rows, np.ndarray) else list(rows)
    for index, row in enumerate(table):
        if not isinstance(row, tuple | list | np.ndarray):
            raise make_type_error(f"edge {index}", "a tuple (from, to, values...)", row)
    if columns is None:
        _reject_adjacency_matrix(table, isinstance(rows, np.ndarray) and rows.ndim == 2)
        columns = ["cost"] if table and len(table[0]) > 2 else []
    names = validate_column_names(columns)
    for index, row in enumerate(table):
        if len(row) != 2 + len(names):
            expected = ", ".join(["from", "to", *names])
            raise ValueError(f"edge {index} has {len(row)} items, but the columns are: {expected}")
    node_indices = {node: index for index, node in enumerate(nodes)}
    endpoints = [
        node_indices.setdefault(node, len(node_indices)) for row in table for node in row[:2]
    ]
    for node in filter(is_missing, node_indices):
        location = (
            f"edge {endpoints.index(node_indices[node]) // 2}"
            if node_indices[node] in endpoints
            else "the graph"
        )
        raise ValueError(f"{location} has {node!r} for a node; is a name missing?")
    spellings: dict[Hashable, Hashable] = {}
    canonical_nodes = [spellings.setdefault(normalize_name(node), node) for node in node_indices]
    if len(spellings) < len(node_indices):
        node_indices = {node: index for index, node in enumerate(spellings.values())}
        endpoints = [node_indices[canonical_nodes[end]] for end in endpoints]
    sources, targets = np.array(endpoints, np.uintp).reshape(-1, 2).T
    values = {
        name: convert_list(name, [row[index] for row in table])
        for index, name in enumerate(names, 2)
    }
    return Edges(list(node_indices), sources, targets, values, choose_cost(values))


def from_arrays(
    sources: ArrayLike, targets: ArrayLike, columns: Mapping[str, ArrayLike], nodes: int
) -> Edges:
    if not isinstance(columns, Mapping):
        raise make_type_error("columns", "a dict of arrays by name", columns)
    endpoints = {
        "sources": _validate_vector("sources", sources),
        "targets": _validate_vector("targets", targets),
    }
    vectors = {
        name: _validate_vector(f"column {name!r}", columns[name])
        for name in validate_column_names(columns)
    }
    for name, vector in [*endpoints.items(), *vectors.items()]:
        if len(vector) != len(endpoints["sources"]):
            raise ValueError(
                f"{name!r} has {len(vector)} values, but there are {len(endpoints['sources'])} sources"
            )
    for name, vector in endpoints.items():
        if vector.size and vector.dtype.kind not in "iu":
            raise TypeError(f"{name} must be node numbers, not {vector.dtype}; Graph() takes names")
        if vector.min(initial=0) < 0:
            raise ValueError(f"{name}[{vector.argmin()}] is negative, but nodes count from 0")
        nodes = max(nodes, int(vector.max()) + 1 if vector.size else 0)
    source_indices, target_indices = (vector.astype(np.uintp) for vector in endpoints.values())
    values = {
        name: convert_list(name, column_values)
        if isinstance(column_values, list | tuple)
        else convert_array(name, vectors[name])
        for name, column_values in columns.items()
    }
    return Edges(
        range(validate_count("nodes", nodes)),
        source_indices,
        target_indices,
        values,
        choose_cost(values),
    )


def _reject_adjacency_matrix(table: list[Any], is_array: bool) -> None:
    """Raises if `table` is square and could be either an adjacency matrix or an edge list."""
    size = len(table)
    if size < 2 or any(len(row) != size for row in table):
        return
    if not all(isinstance(value, numbers.Real) for row in table for value in row):
        return
    try:
        square = np.array(table, np.float64)
    except OverflowError:
        # An integer beyond float64 can only be a node ID.
        return
    # This matrix has the same edges under both interpretations.
    if square.tolist() == [[0, 1], [1, 0]]:
        return
    if not is_array and all(isinstance(row, tuple) for row in table):
        # Tuples are the documented form of edges, so only a distance matrix is ambiguous.
        is_matrix = size > 2 and not square.diagonal().any() and np.array_equal(square, square.T)
    elif size == 2:
        is_matrix = not square.diagonal().any() or (square != square.round()).any()
        is_matrix = is_matrix or not np.isfinite(square).all()
    else:
        is_matrix = is_array or size > 3 or not _native.Graph.is_edge_list(square.tolist())
    if is_matrix:
        raise ValueError(
            f"edges is {size} x {size}, and could be read in two ways; for an adjacency matrix use "
            "Graph.from_scipy(matrix), and for rows of edges name their values, as in "
            f"columns={['cost', '...'][: size - 2]}"
        )


def _extract_rows(array: NDArray[Any]) -> list[Any]:
    """Returns the rows. float16 and float32 keep their type, as widening changes their digits."""
    if array.dtype.names or (array.ndim == 2 and array.dtype.char in "ef"):
        return [[*row.tolist()[:2], *tuple(row)[2:]] for row in array]
    return list(array.tolist())


def is_missing(node: Hashable) -> bool:
    """Whether `node` is None, NaN or similar, which would merge all unnamed endpoints."""
    try:
        return node is None or bool(operator.ne(node, node))
    except TypeError:
        # The NA of pandas is neither equal nor unequal.
        return True


def validate_column_names(columns: Iterable[str]) -> list[str]:
    if isinstance(columns, str | set | frozenset) or not isinstance(columns, Iterable):
        raise make_type_error("columns", "a list of names", columns)
    names = list(columns)
    for index, name in enumerate(names):
        if not isinstance(name, str):
            raise make_type_error("a column's name", "a str", name)
        if name in names[:index]:
            raise ValueError(f"two columns are named {name!r}")
    return names


def _validate_vector(argument_name: str, values: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise ValueError(f"{argument_name} has masked values; leave those edges out")
    vector = np.asarray(values)
    if vector.ndim != 1:
        raise ValueError(
            f"{argument_name} has the shape {vector.shape}, but must have one dimension"
        )
    return vector


def convert_list(name: str, values: Sequence[Any]) -> Values:
    """Uses NumPy only if `values` share one type, as it would round large integers to floats."""
    if len(set(map(type, values))) == 1 and isinstance(values[0], int | float):
        vector = np.array(values)
        if vector.dtype.kind != "f" or isinstance(values[0], float):
            return convert_array(name, vector)
    return _format_decimals(name, values)


def convert_array(name: str, vector: NDArray[Any]) -> Values:
    if np.can_cast(vector.dtype, np.int64):
        return vector.astype(np.int64)
    if vector.dtype.kind == "f" and vector.dtype.itemsize in (4, 8):
        return vector.astype(vector.dtype.newbyteorder("="))
    return _format_decimals(name, vector)


def _format_decimals(name: str, values: Iterable[object]) -> list[str]:
    return [
        format_decimal(f"edge {edge}, column {name!r},", value) for edge, value in enumerate(values)
    ]
