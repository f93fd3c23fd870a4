"""Mapping from the user's node and column names to the native graph's indices."""

import functools
import operator
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from typing import Any

from wayfront import _native
from wayfront._arguments import format_suggestion, make_type_error
from wayfront._edges import normalize_name


class Names:
    """The base of `Graph` that holds its data, and looks up names."""

    _graph: _native.Graph
    _nodes: Sequence[Any]
    # The default endpoints and limits that an OR-Library file defines.
    _ends: tuple[int, int] | None = None
    _max: Mapping[str, str] = {}
    _minimize: str | None = None
    # No route passes through a zone, so its edges enter a second node, after all the named ones.
    _zones: Sequence[int] = ()
    _unusable: Mapping[str | None, str] = {}
    # The nodes of an OR-Library file that consume a resource, which counts only from node 0.
    _consuming_nodes: Sequence[int] = ()
    # With `reverse_cost`, the number of given edges. Their reverses follow them in the native graph.
    _row_count: int | None = None
    # Pickles from 0.1.1 store a separate graph for each column that contains `inf`.
    _graphs_by_column: Mapping[str, _native.Graph] = {}
    # The key of each edge of a multigraph.
    _keys: Sequence[Hashable] | None = None

    @functools.cached_property
    def _columns(self) -> list[str]:
        return [*self._graph.describe()[2], *self._graphs_by_column]

    @functools.cached_property
    def _node_indices(self) -> dict[Hashable, int]:
        return {node: index for index, node in enumerate(self._nodes)}

    @functools.cached_property
    def _normalized_node_indices(self) -> dict[Hashable, int]:
        return {normalize_name(node): index for index, node in enumerate(self._nodes)}

    @functools.cached_property
    def _zone_entry_nodes(self) -> dict[int, int]:
        return {zone: index for index, zone in enumerate(self._zones, len(self._nodes))}

    @functools.cached_property
    def _default_cost(self) -> str:
        if None in self._unusable:
            raise ValueError(self._unusable[None])
        if self._minimize is not None:
            return self._minimize
        return next(name for name in self._columns if not _native.Graph.is_identifier(name))

    def _resolve_endpoints(self, start: Hashable, goal: Hashable) -> tuple[int, int]:
        start_index, goal_index = (
            self._resolve_endpoint("start", start),
            self._resolve_endpoint("goal", goal),
        )
        self._validate_endpoints([start_index], [goal_index])
        return start_index, goal_index if start_index == goal_index else self._zone_entry_nodes.get(
            goal_index, goal_index
        )

    def _validate_endpoints(self, starts: Iterable[int], goals: Container[int]) -> None:
        """Rejects endpoints for which the totals would omit a node's own resource consumption."""
        consuming = self._consuming_nodes
        if not consuming:
            return
        invalid_endpoints = [
            ("start", start) for start in starts if start != 0 and start in consuming
        ]
        invalid_endpoints += [("end", 0)] if 0 in goals and 0 in consuming else []
        for verb, node in invalid_endpoints:
            raise ValueError(
                f"a route cannot {verb} at vertex {node + 1}: the OR-Library file gives it a resource "
                "use of its own, which counts only on a route from vertex 1 to another"
            )

    def _resolve_endpoint(self, role: str, node: Hashable) -> int:
        if node is not None:
            return self._get_node_index(f"the {role}", node)
        if self._ends is None:
            raise TypeError(f"the {role} must be given, as the graph has none of its own")
        return self._ends[role == "goal"]

    def _get_node_indices(self, argument_name: str, nodes: Iterable[Hashable]) -> list[int]:
        # A set would leave the row order undefined.
        if isinstance(nodes, str | bytes | set | frozenset) or not isinstance(nodes, Iterable):
            raise make_type_error(argument_name, "a list of nodes", nodes)
        return [self._get_node_index(f"in {argument_name}, the node", node) for node in nodes]

    def _get_node_index(self, argument_name: str, node: Any) -> int:
        if isinstance(self._nodes, range):
            if not hasattr(node, "__index__"):
                raise make_type_error(argument_name, "a node's number", node)
            if operator.index(node) in self._nodes:
                return operator.index(node) - self._nodes.start
            hint = f"; they are {self._nodes.start} to {self._nodes.stop - 1}"
        elif node in self._node_indices:
            return self._node_indices[node]
        elif normalize_name(node) in self._normalized_node_indices:
            return self._normalized_node_indices[normalize_name(node)]
        else:
            hint = format_suggestion(node, self._nodes)
        raise ValueError(f"{argument_name} {node!r} is not among the nodes{hint}")

    def _resolve_column(self, name: str) -> str:
        """Returns the graph's spelling of `name`. As in the command, case is ignored."""
        if not isinstance(name, str):
            raise make_type_error("a column's name", "a str", name)
        if name in self._columns and name not in self._unusable:
            return name
        folded = normalize_name(name).casefold()
        for unusable, reason in self._unusable.items():
            if unusable is not None and normalize_name(unusable).casefold() == folded:
                raise ValueError(reason)
        matches = [
            column for column in self._columns if normalize_name(column).casefold() == folded
        ]
        if len(matches) != 1:
            raise ValueError(f"there is no column {name!r}; the columns are {self._columns}")
        return matches[0]

    def _select_native_graph(self, columns: Iterable[str]) -> _native.Graph:
        """The native graph for a query that uses `columns`."""
        separate_columns = sorted(self._graphs_by_column.keys() & columns)
        if len(separate_columns) > 1:
            raise ValueError(
                f"{separate_columns} each contain inf; to use them together, list them in the graph's columns"
            )
        return self._graphs_by_column[separate_columns[0]] if separate_columns else self._graph
