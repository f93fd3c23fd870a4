"""Routes with budgets in explicit graphs."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfront import _edges, _native, _networkx, _tables
from wayfront._arguments import read_file, validate_bool, validate_count
from wayfront._cells import unpack_pair
from wayfront._errors import Stopped, warn
from wayfront._graph_names import Names
from wayfront._graph_query import Number, Tanks, Turns, Windows, prepare_query
from wayfront._graph_results import GraphDiagnosis, GraphRemedy, GraphRoute, GraphStop
from wayfront._limits import Limits, convert_limits
from wayfront._pickle import Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph(Names, Stored, kind="graph"):
    """Nodes of any hashable kind, and edges with a value in each of some columns.

    `edges` has a tuple `(from, to, values...)` for each edge, and `columns` names the values. One
    unnamed value is called "cost". The column "hops", 1 for each edge, always exists. Values are
    exact decimals, so 0.1 + 0.2 meets a limit of 0.3. `inf` closes an edge to a query that uses
    its column, and only a tank's column may be negative. "reverse_cost" beside "cost" gives the
    opposite direction, and a negative value in either closes that direction.

    Each query minimizes one column within the limits in `max`. By default that is "weight" or
    "cost", or else the first column that is no identifier such as "id". It takes the keywords of
    `Limits` too, and these:

    - `max_cost`: a limit on the minimized column, as if it were in `max`.
    - `tanks`: for a column, the capacity that it drains, or a `Tank`.
    - `windows`: for a column, the `(from, until)` of its sum on arrival at some nodes. An early
      arrival waits, and `None` leaves a side open.
    - `turns`: what `(from, via, to)` adds to the cost. `None`, "no" or `inf` forbids it.

    >>> graph = Graph([("a", "b", 1, 9), ("a", "b", 5, 2)], ["price", "hours"])
    >>> graph.route("a", "b", max={"hours": 3}).cost
    5
    """

    __module__ = "wayfront"

    def __init__(
        self,
        edges: Iterable[Sequence[Any]],
        columns: Iterable[str] | None = None,
        *,
        undirected: bool = False,
    ) -> None:
        self._build(_edges.from_rows(edges, columns), undirected)

    @classmethod
    def from_arrays(
        cls,
        sources: ArrayLike,
        targets: ArrayLike,
        columns: Mapping[str, ArrayLike],
        *,
        nodes: int = 0,
        undirected: bool = False,
    ) -> Graph:
        """A graph from parallel arrays, with at least `nodes` nodes numbered from 0."""
        edges = _edges.from_arrays(sources, targets, columns, validate_count("nodes", nodes))
        return cls.__new__(cls)._build(edges, undirected)

    @classmethod
    def from_networkx(cls, graph: Any, columns: Iterable[str] | None = None) -> Graph:
        """A copy of any NetworkX graph, with its edges in the order of `graph.edges`.

        `columns` names the edge attributes. The default is all that are numbers, and one that
        some edge lacks is an error only in a query that uses it. A missing "weight" is 1. The
        default cost is "weight", "cost", "length", or the only one. Attributes that are never
        numbers are an `InputWarning`.
        """
        return cls.__new__(cls)._build(
            _networkx.extract_edges(graph, columns), not graph.is_directed()
        )

    @classmethod
    def from_scipy(cls, matrix: Any, *, undirected: bool = False) -> Graph:
        """A graph whose edge from `i` to `j` has the "weight" `matrix[i, j]`.

        As in `scipy.sparse.csgraph`, each entry that a sparse matrix stores is an edge, even a 0.
        In a dense array, 0, `inf` and NaN are none. In a masked array, each unmasked 0 is one.

        >>> Graph.from_scipy([[0, 7], [0, 0]]).route(0, 1).cost
        7
        """
        return cls.__new__(cls)._build(_tables.from_matrix(matrix), undirected)

    @classmethod
    def from_pandas(
        cls,
        frame: Any,
        source: Hashable = "source",
        target: Hashable = "target",
        columns: Iterable[str] | None = None,
        *,
        undirected: bool = False,
    ) -> Graph:
        """A graph with an edge for each row, so that a route's rows are `frame.iloc[route.edges]`.

        `source` and `target` name columns or levels of the index, with ids of any hashable kind.
        `columns` defaults to all others that are numbers or durations. A duration cannot be used
        until it is converted to a number.
        """
        edges = _tables.from_frame(frame, source, target, columns)
        return cls.__new__(cls)._build(edges, undirected)

    @classmethod
    def read(
        cls,
        *paths: str | os.PathLike[str],
        undirected: bool = False,
        minimize: str | None = None,
        max_memory: int | str | None = None,
    ) -> Graph:
        """Reads an edge list, GraphML, Matrix Market, TNTP, OR-Library, or DIMACS files.

        Nodes are integers from 1 if the format numbers them so, and else strings. `minimize`
        replaces the default cost. An OR-Library file's ends and limits become defaults too.
        """
        files, graph = [read_file(path) for path in paths], cls.__new__(cls)
        limits = convert_limits({"max_memory": max_memory})
        options = validate_bool("undirected", undirected), minimize is not None
        parsed = _native.Graph.read(files, *options, limits)
        graph._graph, node_names, graph._ends = (
            parsed["graph"],
            parsed["names"],
            parsed["endpoints"],
        )
        graph._zones, graph._consuming_nodes = parsed["zones"], parsed["consuming_nodes"]
        graph._unusable = dict(parsed["unusable"])
        named_node_count = graph._graph.describe()[0] - len(graph._zones)
        graph._nodes = range(1, named_node_count + 1) if node_names is None else tuple(node_names)
        graph._max = dict(parsed["max"])
        graph._minimize = None if minimize is None else graph._resolve_column(minimize)
        return graph

    def read_queries(
        self, path: str | os.PathLike[str], *, max_memory: int | str | None = None
    ) -> list[tuple[Any, Any, dict[str, Decimal]]]:
        """The `(start, goal, max)` of each query in a table or a DIMACS `.p2p` file."""
        nodes, limits = self._nodes, convert_limits({"max_memory": max_memory})
        rows = self._graph.read_queries(read_file(path), list(map(str, nodes)), limits)
        return [
            (nodes[start], nodes[goal], {column: Decimal(limit) for column, limit in max})
            for start, goal, max in rows
        ]

    @property
    def nodes(self) -> Sequence[Any]:
        """Every node."""
        return self._nodes

    @property
    def columns(self) -> list[str]:
        """The names of the columns, "hops" included."""
        return list(self._columns)

    def route(
        self,
        start: Hashable = None,
        goal: Hashable = None,
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> GraphRoute | None:
        """A best route, or `None` if there is none within `max`.

        After a stop, `Stopped.partial` is the best route within `max` that was found, or `None`.
        """
        endpoints = self._resolve_endpoints(start, goal)
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        try:
            result = graph.route(endpoints, constraints, convert_limits(limits))
        except Stopped as stop:
            stop.partial = stop.partial and self._convert_route(stop.partial)
            raise
        return None if result is None else self._convert_route(result)

    def batch(
        self,
        pairs: Iterable[Sequence[Hashable]],
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> list[GraphRoute | None]:
        """`route` for each `(start, goal)`, on all cores. The limits apply to each pair.

        If one is stopped, `Stopped.partial` has the results, and `Stopped.unfinished` the rest.
        """
        endpoints = []
        for index, pair in enumerate(pairs):
            endpoints.append(
                self._resolve_endpoints(*unpack_pair(f"pairs[{index}]", "(start, goal)", pair))
            )
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        return self._collect_routes(
            lambda: graph.batch(endpoints, constraints, convert_limits(limits))
        )

    def tradeoff(
        self,
        start: Hashable = None,
        goal: Hashable = None,
        *,
        column: str,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> list[GraphRoute]:
        """A route for each pair of cost and `column` that is Pareto-optimal, cheapest first."""
        column = self._resolve_column(column)
        graph, constraints = prepare_query(
            self, minimize, max, max_cost, tanks, windows, turns, tradeoff_column=column
        )
        endpoints = self._resolve_endpoints(start, goal)
        return self._collect_routes(
            lambda: graph.tradeoff(endpoints, column, constraints, convert_limits(limits))
        )

    def diagnose(
        self,
        start: Hashable = None,
        goal: Hashable = None,
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> GraphDiagnosis:
        """Why `route` finds nothing, and how far each limit or tank would have to be raised."""
        endpoints = self._resolve_endpoints(start, goal)
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        result = graph.diagnose(endpoints, constraints, convert_limits(limits))
        result["remedies"] = [self._convert_remedy(**remedy) for remedy in result["remedies"]]
        return GraphDiagnosis(**result)

    def best(
        self,
        start: Hashable = None,
        goal: Hashable = None,
        count: int = 1,
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> list[GraphRoute]:
        """The `count` cheapest routes that repeat no node, cheapest first, or all if fewer.

        It rejects `tanks`, `windows` and `turns`, with which the cheapest may repeat a node.

        >>> [route.cost for route in Graph([(0, 1, 8), (0, 1, 3), (0, 1, 5)]).best(0, 1, 2)]
        [3, 5]
        """
        endpoints, route_count = (
            self._resolve_endpoints(start, goal),
            validate_count("count", count),
        )
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        return self._collect_routes(
            lambda: graph.best(endpoints, route_count, constraints, convert_limits(limits))
        )

    def distances(
        self,
        start: Hashable = None,
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[np.float64]:
        """The cost of the best route to each of `nodes`, or `inf` if none is within the limits.

        >>> Graph([("a", "b", 2), ("b", "c", 3)]).distances("a", max_cost=4).tolist()
        [0.0, 2.0, inf]
        """
        start_index = self._resolve_endpoint("start", start)
        self._validate_endpoints([start_index], [0] if start_index != 0 else [])
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        costs, named_node_count = (
            graph.distances(start_index, constraints, convert_limits(limits)),
            len(self._nodes),
        )
        if not self._zones:
            return costs
        costs[self._zones] = np.minimum(costs[self._zones], costs[named_node_count:])
        return costs[:named_node_count]

    def matrix(
        self,
        starts: Iterable[Hashable],
        goals: Iterable[Hashable] | None = None,
        *,
        minimize: str | None = None,
        max: Mapping[str, float | Decimal] | None = None,
        max_cost: Number | None = None,
        tanks: Tanks | None = None,
        windows: Windows | None = None,
        turns: Turns | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[np.float64]:
        """`distances` with a row for each start and a column for each goal, found on all cores.

        Without `goals`, they are the `starts`. `timeout` is for the whole matrix. After a stop,
        `Stopped.partial` has NaN for the unfinished costs, and `Stopped.unfinished` their rows.

        >>> Graph([("a", "b", 2), ("b", "c", 3)]).matrix(["a", "b"], ["c"]).tolist()
        [[5.0], [3.0]]
        """
        rows = self._get_node_indices("starts", starts)
        columns = rows if goals is None else self._get_node_indices("goals", goals)
        self._validate_endpoints(rows, columns if any(rows) else [])
        graph, constraints = prepare_query(self, minimize, max, max_cost, tanks, windows, turns)
        zone_columns = [
            index for index, goal in enumerate(columns) if goal in self._zone_entry_nodes
        ]
        entry_nodes = [self._zone_entry_nodes[columns[index]] for index in zone_columns]

        def merge_zones(costs: NDArray[np.float64]) -> NDArray[np.float64]:
            costs[:, zone_columns] = np.minimum(costs[:, zone_columns], costs[:, len(columns) :])
            return costs[:, : len(columns)]

        try:
            return merge_zones(
                graph.matrix(rows, columns + entry_nodes, constraints, convert_limits(limits))
            )
        except Stopped as stop:
            if stop.partial is None:
                # The matrix exceeds the memory limit. A broadcast view allocates nothing.
                stop.partial = np.broadcast_to(np.nan, (len(rows), len(columns)))
                stop.unfinished = list(range(len(rows)))
            else:
                stop.partial = merge_zones(stop.partial)
                stop.unfinished = np.flatnonzero(np.isnan(stop.partial).any(axis=1)).tolist()
            raise

    def __repr__(self) -> str:
        _, edges, columns, is_directed = self._graph.describe()
        kind = "directed" if is_directed else "undirected"
        return f"<Graph of {len(self._nodes)} nodes and {edges} {kind} edges, with {columns}>"

    def _build(self, edges: _edges.Edges, undirected: bool) -> Graph:
        nodes, undirected = edges.nodes, validate_bool("undirected", undirected)
        self._nodes = nodes if isinstance(nodes, range) else tuple(nodes)
        edges.split_directions()
        if edges.cost in edges.unusable and edges.cost is not None:
            edges.unusable[None] = f"{edges.unusable[edges.cost]}; or name another cost in minimize"
        self._graph, self._minimize = edges.build(undirected, edges.columns), edges.cost
        self._unusable, self._keys = edges.unusable, edges.keys
        self._row_count = len(edges.is_closed) // 2 or None
        if rounded_columns := self._graph.get_rounded_columns():
            warn(
                f"the smallest values of {rounded_columns} are rounded, "
                "to 37 digits below a column's total"
            )
        return self

    def _convert_route(self, result: _native._Data) -> GraphRoute:
        path = result["path"]
        if path[-1] >= len(self._nodes):
            path[-1] = self._zones[path[-1] - len(self._nodes)]
        result["path"] = path = [self._nodes[index] for index in path]
        stops = result.pop("stops", ())
        result["stops"] = [GraphStop(**stop | {"node": path[stop["step"]]}) for stop in stops]
        steps = list(itertools.pairwise(path)) if self._keys is not None else []
        if self._row_count is not None:
            # Map each reverse edge back to the input edge that it was generated from.
            for index, edge in enumerate(result["edges"] if steps else ()):
                steps[index] = steps[index][::-1] if edge >= self._row_count else steps[index]
            result["edges"] = [edge % self._row_count for edge in result["edges"]]
        if self._keys is not None:
            keys = [self._keys[edge] for edge in result["edges"]]
            result["edge_keys"] = [(*step, key) for step, key in zip(steps, keys, strict=True)]
        return GraphRoute(**result)

    def _collect_routes(self, search: Callable[[], Sequence[_native._Data | None]]) -> list[Any]:
        """Converts the routes that `search` returns or sets as `Stopped.partial`. Keeps `None`."""

        def convert_all(routes: Iterable[_native._Data | None]) -> list[GraphRoute | None]:
            return [None if route is None else self._convert_route(route) for route in routes]

        try:
            return convert_all(search())
        except Stopped as stop:
            stop.partial = convert_all(stop.partial or ())
            raise

    def _convert_remedy(
        self, column: str, amount: float, constraint: str = "max", **route: Any
    ) -> GraphRemedy:
        return GraphRemedy(column, amount, self._convert_route(route), constraint)

    def _get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "ends": self._ends,
            "max": dict(self._max),
            "minimize": self._minimize,
        }
        closing = {name: graph.dump() for name, graph in self._graphs_by_column.items()}
        optional_fields = {
            "zones": self._zones,
            "unusable": self._unusable,
            "closing": closing,
            "consuming_nodes": self._consuming_nodes,
            "row_count": self._row_count,
        }
        fields |= {name: value for name, value in optional_fields.items() if value}
        if self._keys is not None:
            fields["keys"] = self._keys
        return {"graph": self._graph.dump(), "nodes": self._nodes, **fields}

    @classmethod
    def _restore(cls, **fields: Any) -> Graph:
        graph = cls.__new__(cls)
        graph._graph, graph._nodes = _native.Graph.load(fields["graph"]), fields["nodes"]
        endpoints, graph._max, graph._minimize = fields["ends"], fields["max"], fields["minimize"]
        if endpoints is not None:
            start, goal = (
                validate_count("an end", end)
                for end in unpack_pair("its ends", "two nodes", endpoints)
            )
            graph._ends = start, goal
        graph._zones = [validate_count("a zone", zone) for zone in fields.get("zones", ())]
        graph._consuming_nodes = [
            validate_count("a node", node) for node in fields.get("consuming_nodes", ())
        ]
        graph._row_count = validate_count("row_count", fields.get("row_count", 0)) or None
        graph._unusable = dict(fields.get("unusable", {}))
        graph._keys, closing = fields.get("keys"), fields.get("closing", {})
        graph._graphs_by_column = {name: _native.Graph.load(data) for name, data in closing.items()}
        node_count, edge_count = size = graph._graph.describe()[:2]
        named_node_count = node_count - len(graph._zones)
        if (
            len(graph._nodes) != named_node_count
            or any(zone >= named_node_count for zone in graph._zones)
            or (graph._keys is not None and len(graph._keys) != (graph._row_count or edge_count))
            or (graph._row_count is not None and 2 * graph._row_count != edge_count)
            or any(other.describe()[:2] != size for other in graph._graphs_by_column.values())
        ):
            raise ValueError("this pickle of a graph is corrupt: its nodes do not match its edges")
        return graph
