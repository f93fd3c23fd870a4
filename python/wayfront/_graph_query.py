"""Validation of a graph query's constraints, with errors that use the user's node names."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from wayfront import _native
from wayfront._arguments import make_type_error
from wayfront._cells import unpack_pair
from wayfront._edges import format_decimal
from wayfront._graph_names import Names
from wayfront._pickle import Stored

# Exceeds every column total, which has at most 37 digits.
_MAX_FINITE_LIMIT = 10**38

Number: TypeAlias = float | Decimal
Max: TypeAlias = Mapping[str, Number]
Windows: TypeAlias = Mapping[str, Mapping[Any, tuple[Number | None, Number | None]]]
Turns: TypeAlias = Mapping[tuple[Any, Any, Any], Number | Literal["no"] | None]


@dataclass(frozen=True)
class Tank(Stored, kind="tank"):
    """A battery or a fuel tank, which its column drains and which may never fall below 0.

    A negative value fills it. It starts full, or at `start`. `stops` has `(stop, rate)` for each
    node where any amount may be added, which adds `stop + rate * amount` to the cost.

    >>> graph = Graph([("a", "b", 60, 30), ("b", "c", 60, 25)], ["minutes", "kwh"])
    >>> graph.route("a", "c", tanks={"kwh": Tank(40, stops={"b": (5, 2)})}).stops
    [GraphStop(node='b', step=1, added={'kwh': 15}, waited={})]
    """

    __module__ = "wayfront"
    _version = 2

    capacity: Number
    start: Number | None = field(default=None, kw_only=True)
    stops: Mapping[Any, tuple[Number, Number]] = field(default_factory=dict, kw_only=True)


Tanks: TypeAlias = Mapping[str, Number | Tank]


def prepare_query(
    graph: Names,
    minimize: str | None,
    max: Max | None,
    max_cost: Number | None,
    tanks: Tanks | None,
    windows: Windows | None,
    turns: Turns | None,
    *,
    tradeoff_column: str | None = None,
) -> tuple[_native.Graph, _native._Constraints]:
    """Returns the native graph to query, and the validated objective and constraints."""
    limits: dict[str, str | float | None] = dict(graph._max)
    for name, limit in _resolve_column_keys(graph, "max", "limits", max):
        limits[name] = _convert_limit(f"max[{name!r}]", limit)
    cost = graph._resolve_column(graph._default_cost if minimize is None else minimize)
    if tradeoff_column == cost:
        raise ValueError(
            f"{cost!r} is the column that is minimized; pass a different one as column"
        )
    upper_limits = list(limits.items())
    if max_cost is not None:
        upper_limits.append((cost, _convert_limit("max_cost", max_cost)))
    constraints = (
        cost,
        [(name, limit) for name, limit in upper_limits if limit is not None],
        [
            _convert_tank(graph, *entry)
            for entry in _resolve_column_keys(graph, "tanks", "tanks", tanks)
        ],
        [
            _convert_windows(graph, *entry)
            for entry in _resolve_column_keys(graph, "windows", "dicts", windows)
        ],
        [
            _convert_turn(graph, *entry)
            for entry in _get_items("turns", "costs by (from, via, to)", turns)
        ],
    )
    used_columns = [
        cost,
        tradeoff_column or cost,
        *(entry[0] for part in constraints[1:4] for entry in part),
    ]
    return graph._select_native_graph(used_columns), constraints


def _get_items(argument_name: str, description: str, mapping: object) -> Iterable[tuple[Any, Any]]:
    if mapping is None:
        return ()
    if not isinstance(mapping, Mapping):
        raise make_type_error(argument_name, f"a dict of {description}", mapping)
    return mapping.items()


def _resolve_column_keys(
    graph: Names, argument_name: str, description: str, mapping: object
) -> list[tuple[str, Any]]:
    entries = _get_items(argument_name, f"{description} by column", mapping)
    return [(graph._resolve_column(name), value) for name, value in entries]


def _convert_limit(argument_name: str, value: Any) -> str | float | None:
    """Returns `value` as an upper limit, or `None` if it is infinite.

    A float is not converted to a decimal, so that it admits every sum that rounds to it.
    """
    text = format_decimal(argument_name, value)
    if "nan" in text.lower() or value < 0:
        raise ValueError(f"{argument_name} is {value}, but must be a non-negative number")
    if float(text) > _MAX_FINITE_LIMIT:
        # A finite limit still closes the edges that are infinite in its column.
        return None if value == math.inf else str(_MAX_FINITE_LIMIT)
    return float(value) if isinstance(value, float) else text


def _convert_finite(argument_name: str, value: Any) -> str:
    if _convert_limit(argument_name, value) is None or value > _MAX_FINITE_LIMIT:
        raise ValueError(
            f"{argument_name} is {value}, but must be a finite number of at most 38 digits"
        )
    return format_decimal(argument_name, value)


def _convert_tank(graph: Names, column: str, tank_or_capacity: Number | Tank) -> _native._Tank:
    argument_name, tank = (
        f"tanks[{column!r}]",
        tank_or_capacity if isinstance(tank_or_capacity, Tank) else Tank(tank_or_capacity),
    )
    capacity = _convert_finite(f"the capacity of {argument_name}", tank.capacity)
    start = (
        None if tank.start is None else _convert_finite(f"the start of {argument_name}", tank.start)
    )
    if start is not None and Decimal(start) > Decimal(capacity):
        raise ValueError(f"the start of {argument_name} is {start}, but its capacity is {capacity}")
    stops = []
    for node, stop_costs in _get_items(
        f"{argument_name}.stops", "(stop, rate) by node", tank.stops
    ):
        node_index, location = (
            graph._get_node_index(f"in {argument_name}, the stop", node),
            f"{argument_name}.stops[{node!r}]",
        )
        stop, rate = (
            0 if part is None else part
            for part in unpack_pair(location, "(stop, rate)", stop_costs)
        )
        stops.append(
            (
                node_index,
                _convert_finite(f"{location}[0]", stop),
                _convert_finite(f"{location}[1]", rate),
            )
        )
    # Floats stay floats, as in `_convert_limit`.
    native_capacity = tank.capacity if isinstance(tank.capacity, float) else capacity
    return column, native_capacity, tank.start if isinstance(tank.start, float) else start, stops


def _convert_windows(graph: Names, column: str, mapping: object) -> _native._Windows:
    argument_name, windows = f"windows[{column!r}]", []
    for node, window in _get_items(argument_name, "(from, until) by node", mapping):
        node_index, location = (
            graph._get_node_index(f"in {argument_name}, the node", node),
            f"{argument_name}[{node!r}]",
        )
        opens, closes = unpack_pair(location, "(from, until)", window)
        lower = None if opens is None else _convert_finite(f"{location}[0]", opens)
        upper = None if closes is None else _convert_limit(f"{location}[1]", closes)
        if lower is not None and upper is not None and Decimal(lower) > Decimal(str(upper)):
            raise ValueError(f"{location} is from {opens} until {closes}, so it is never open")
        for native_node in {node_index, graph._zone_entry_nodes.get(node_index, node_index)}:
            windows.append((native_node, lower, upper))
    return column, windows


def _convert_turn(graph: Names, nodes: object, cost: Any) -> _native._Turn:
    if not isinstance(nodes, tuple) or len(nodes) != 3:
        raise TypeError(f"turns has the key {nodes!r}, but each must be (from, via, to)")
    argument_name = f"turns[{nodes!r}]"
    node_indices = [graph._get_node_index(f"in {argument_name}, the node", node) for node in nodes]
    entry_indices = [
        graph._zone_entry_nodes.get(node_index, node_index) for node_index in node_indices
    ]
    for index in 0, 1:
        if not graph._graph.has_edge(node_indices[index], entry_indices[index + 1]):
            raise ValueError(
                f"{argument_name} is not a valid turn: no edge leads from {nodes[index]!r} to {nodes[index + 1]!r}"
            )
    if entry_indices[1] != node_indices[1]:
        raise ValueError(
            f"{argument_name} is not a valid turn: {nodes[1]!r} is a zone, which no route passes"
        )
    if isinstance(cost, bool):
        raise TypeError(
            f"{argument_name} is {cost}, but must be a cost, or None to forbid the turn"
        )
    is_banned = cost is None or (cost == "no" if isinstance(cost, str) else cost == math.inf)
    return (
        node_indices[0],
        node_indices[1],
        entry_indices[2],
        None if is_banned else _convert_finite(argument_name, cost),
    )
