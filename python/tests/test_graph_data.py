"""Graphs from NumPy, SciPy, pandas and NetworkX data, and queries with several results."""

import itertools
import math
import pickle
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import wayfront
from wayfront import Graph, Grid, InputWarning

LINE = Graph([("a", "b", 1), ("b", "c", 2)])
TIMED = pd.DataFrame({"u": [1], "v": [2], "time": pd.to_timedelta(["3s"])})


def make_float_graph(seed, nodes=40):
    rng = random.Random(seed)
    endpoints = [(rng.randrange(nodes), rng.randrange(nodes)) for _ in range(4 * nodes)]
    edges = [(*pair, rng.uniform(5, 900) / 13.9, rng.expovariate(1)) for pair in endpoints]
    return Graph(edges, ["time", "toll"])


@pytest.mark.parametrize("seed", range(5))
def test_route_totals_are_feasible_limits(seed):
    graph = make_float_graph(seed)
    start = graph.nodes[0]
    for goal, cost in zip(graph.nodes, graph.distances(start), strict=True):
        route = graph.route(start, goal)
        assert cost == (route.cost if route else math.inf)
        if route and route.cost:
            assert graph.route(start, goal, max=route.spent) == route
            assert cost in graph.distances(start, max_cost=cost, max=route.spent)
            tighter_limits = {"time": math.nextafter(route.cost, 0)}
            assert graph.route(start, goal, max=tighter_limits) is None
            assert graph.diagnose(start, goal, max=tighter_limits).remedies[0].amount == route.cost


def test_tiny_floats_are_rounded_with_a_warning():
    weights = [math.exp(-i * i / 2) for i in range(12)]
    with pytest.warns(InputWarning, match="'cost'.* rounded"):
        graph = Graph([(i, i + 1, weight) for i, weight in enumerate(weights)])
    assert graph.route(0, 12).cost == pytest.approx(math.fsum(weights), rel=1e-15)


def test_inf_closes_an_edge_and_keeps_the_numbering():
    graph = Graph([("a", "b", math.inf), ("a", "c", 1), ("c", "b", 1.5), ("b", "d", math.inf)])
    for copy in graph, pickle.loads(pickle.dumps(graph)):
        assert (copy.route("a", "b").edges, copy.route("a", "d")) == ([1, 2], None)


def test_inf_in_an_attribute_matters_only_to_a_query_that_uses_it():
    roads = nx.MultiDiGraph()
    roads.add_edge(0, 1, length=1, time=math.inf, capacity=3)
    roads.add_edge(0, 1, length=2, time=5, capacity=math.inf)
    graph = pickle.loads(pickle.dumps(Graph.from_networkx(roads)))
    assert [graph.route(0, 1).cost, graph.route(0, 1, max={"time": 9}).cost] == [1, 2]
    assert graph.route(0, 1, minimize="time").cost == 5
    assert graph.route(0, 1, minimize="time", max={"capacity": 9}) is None
    list_graph = Graph([(0, 1, 1, math.inf), (0, 1, 2, 5)], ["length", "time"])
    assert list_graph.route(0, 1).spent == {"length": 1, "hops": 1}
    assert [list_graph.route(0, 1, max={"time": limit}).cost for limit in (1e300, math.inf)] == [
        2,
        1,
    ]


def test_wall_cost_may_be_nan():
    grid = Grid(walls=[[0, 1, 0], [0, 0, 0]], costs=[[1, np.nan, 1], [2, 2, 2]])
    assert grid.route((0, 0), (0, 2)).cost == grid.route((0, 0), (0, 2), breaks=1).cost == 7
    with pytest.raises(ValueError, match=r"nan at \(0, 2\)"):
        Grid(walls=[[0, 1, 0]], costs=[[1, np.nan, np.nan]])


@pytest.mark.parametrize("kind", [np.array, list])
@pytest.mark.parametrize(
    "matrix",
    [
        [[0, 1, 4], [1, 0, 2], [4, 2, 0]],
        [[np.inf, 1, 4], [7, np.inf, 2], [4, 2, np.inf]],
        [[1, 1, 0], [0, 1, 1], [0, 0, 1]],
        [[3, 0.5, 0], [0, 1, 1], [0, 0, 1]],
        [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
        np.ones((4, 4)).tolist(),
    ],
)
def test_an_adjacency_matrix_is_not_read_as_edges(kind, matrix):
    with pytest.raises(ValueError, match="from_scipy.*columns="):
        Graph(kind(matrix))
    assert Graph.from_scipy(kind(matrix)).route(0, 1).cost == matrix[0][1]


@pytest.mark.parametrize("rows", [[(0, 5, 9), (5, 0, 2), (9, 2, 0)], [[0, 4], [4, 0]]])
def test_a_distance_matrix_in_a_list_requires_columns(rows):
    with pytest.raises(ValueError, match="two ways"):
        Graph(rows)
    assert Graph(rows, ["km"][: len(rows) - 2]).route(0, rows[0][1]).path == [0, rows[0][1]]


def test_three_row_edge_list_is_not_read_as_matrix():
    rows = [[0, 1, 5], [1, 2, 3], [0, 2, 9]]
    assert Graph(rows).route(0, 2).cost == Graph(np.array(rows), ["km"]).route(0, 2).cost == 8
    assert Graph([(0, 1, 4), (1, 0, 2), (1, 2, 0)]).route(0, 2).cost == 4
    assert Graph([[0, 1, 4], [1, 0, 2], [1, 10**400, 0]]).route(0, 10**400).cost == 4
    with pytest.raises(ValueError, match="two ways"):
        Graph(np.array(rows))


@pytest.mark.parametrize("undirected", [False, True])
@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array, sparse.csc_array, None])
def test_distances_and_matrices_match_scipy(kind, undirected):
    rng = np.random.default_rng(1)
    endpoints, weights = rng.integers(0, 60, (2, 150)), rng.integers(0, 9, 150) / 4
    matrix = sparse.coo_array((weights, tuple(endpoints)), (61, 61)).tocsr()
    matrix = kind(matrix) if kind else matrix.toarray()
    graph = Graph.from_scipy(matrix, undirected=undirected)
    expected = csgraph.dijkstra(matrix, directed=not undirected)
    assert np.array_equal(graph.matrix(graph.nodes), expected)
    assert np.array_equal(graph.matrix(np.arange(61), [7, 7, 60]), expected[:, [7, 7, 60]])
    bounded_costs = csgraph.dijkstra(matrix, directed=not undirected, indices=3, limit=2.5)
    assert np.array_equal(graph.distances(3, max_cost=2.5), bounded_costs)
    assert (graph.matrix([], [1]).shape, graph.matrix([1], []).shape) == ((0, 1), (1, 0))


def test_matrix_applies_limits_and_node_names():
    graph = make_float_graph(9)
    starts, goals = graph.nodes[:4], graph.nodes[10:20]
    routes = graph.batch(itertools.product(starts, goals), max={"toll": 2.5})
    costs = graph.matrix(starts, goals, max={"toll": 2.5})
    assert costs.ravel().tolist() == [route.cost if route else math.inf for route in routes]
    assert (costs > graph.matrix(starts, goals)).any()
    with pytest.raises(wayfront.Stopped):
        graph.matrix(starts, goals, timeout=0)


def test_distances_end_at_a_zone_and_never_pass_it(tmp_path):
    (tmp_path / "net").write_text(
        "<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n2 1 9 1;\n1 3 9 1;\n2 3 9 5;\n"
    )
    graph = Graph.read(tmp_path / "net")
    expected = [[0, math.inf, 1], [1, 0, 5]]
    assert [graph.distances(start).tolist() for start in (1, 2)] == expected
    assert graph.matrix([1, 2], [1, 2, 3]).tolist() == expected


def test_the_best_routes_match_networkx():
    rng, roads = random.Random(1), nx.gnm_random_graph(30, 120, seed=1, directed=True)
    for *_, data in roads.edges(data=True):
        data["weight"] = rng.random()
    paths = list(itertools.islice(nx.shortest_simple_paths(roads, 0, 9, "weight"), 60))
    graph = Graph.from_networkx(roads)
    assert [route.path for route in graph.best(0, 9, 60)] == paths
    short = [path for path in paths if len(path) <= 6]
    assert [route.path for route in graph.best(0, 9, len(short), max={"hops": 5})] == short
    with pytest.raises(wayfront.Stopped) as exception_info:
        graph.best(0, 9, 60, max_states=120)
    partial_paths = [route.path for route in exception_info.value.partial]
    assert partial_paths and partial_paths == paths[: len(partial_paths)]
    assert LINE.best("c", "a", 3) == []


@pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.MultiGraph])
def test_routes_name_the_edges_of_a_multigraph(kind):
    roads = kind()
    roads.add_nodes_from("cba")
    roads.add_edges_from([("a", "b", {"weight": 9}), ("a", "b", {"weight": 2})])
    roads.add_edge("b", "c", "ferry", weight=1)
    routes = pickle.loads(pickle.dumps(Graph.from_networkx(roads))).best("a", "c", 5)
    assert [route.edge_keys for route in pickle.loads(pickle.dumps(routes))] == [
        [("a", "b", 1), ("b", "c", "ferry")],
        [("a", "b", 0), ("b", "c", "ferry")],
    ]


@pytest.mark.parametrize(
    "ids", [["x", "y", "z"], [2**62 + 1, 2**62 + 2, -5], [1.5, "y", pd.Timestamp("2020")]]
)
def test_frame_accepts_any_hashable_ids(ids):
    a, b, c = ids
    columns = {"osmid": [7, 8, 9], "km": [9.5, 0.1, 0.2], "lanes": pd.array([1, None, 2], "Int64")}
    frame = pd.DataFrame({"u": [a, a, b], "v": [c, b, c], **columns, "name": list("pqr")})
    for table in frame, frame.set_index(["u", "v"]):
        with pytest.warns(InputWarning, match="'name'"):
            graph = Graph.from_pandas(table, "u", "v")
        route = graph.route(a, c)
        assert (route.cost, route.path) == (0.3, ids)
        assert table.iloc[route.edges]["name"].tolist() == ["q", "r"]
        with pytest.raises(ValueError, match="edge 1, column 'lanes'"):
            graph.route(a, c, max={"lanes": 2})
    assert Graph.from_pandas(frame, "u", "v", ["km"], undirected=True).route(c, a).cost == 0.3


@pytest.mark.parametrize(
    ("run_query", "error", "pattern"),
    [
        (lambda: Graph(sparse.eye(3)), TypeError, "from_scipy"),
        (lambda: Graph(pd.DataFrame({"u": [1]})), TypeError, "from_pandas"),
        (lambda: Graph.from_scipy(sparse.eye(2, 3)), ValueError, "square"),
        (lambda: Graph.from_scipy("abc"), TypeError, "matrix must be"),
        (lambda: Graph.from_scipy(np.eye(2) * 1j), TypeError, "real numbers"),
        (lambda: Graph.from_scipy(sparse.csr_array([[0, -2], [1, 0]])), ValueError, r"\(0, 1\)"),
        (lambda: Graph.from_pandas([], "u", "v"), TypeError, "DataFrame"),
        (lambda: Graph.from_pandas(pd.DataFrame({"u": [1]}), "u", "v"), ValueError, "column 'v'"),
        (lambda: Graph.from_pandas(pd.DataFrame([[1, None]]), 0, 1), ValueError, "edge 0 has"),
        (lambda: Graph.from_pandas(TIMED, "u", "v", ["time"]), TypeError, "'time'.*unit"),
        (lambda: LINE.distances("bb"), ValueError, "start 'bb'.*mean 'b'"),
        (lambda: LINE.distances("a", max_cost=-1), ValueError, "max_cost is -1"),
        (lambda: LINE.matrix("ab"), TypeError, "starts must be"),
        (lambda: LINE.matrix(["a"], ["z"]), ValueError, "in goals, the node 'z'"),
        (lambda: LINE.best("a", "c", -1), ValueError, "count is -1"),
        (lambda: LINE.best("a", "c", 0), ValueError, "number of routes is 0"),
    ],
)
def test_bad_input(run_query, error, pattern):
    with pytest.raises(error, match=pattern):
        run_query()


def test_osmnx_frame_has_edge_keys_and_warns_about_default_cost():
    rows = {"u": [1, 1, 2], "v": [2, 2, 3], "key": [0, 1, 0], "lanes": 2, "length": [5, 3, 2]}
    frame = pd.DataFrame(rows).set_index(["u", "v", "key"])
    with pytest.warns(InputWarning, match="'lanes', the first column, not 'length'"):
        graph = Graph.from_pandas(frame, "u", "v")
    assert graph.route(1, 3, minimize="length").edge_keys == [(1, 2, 1), (2, 3, 0)]


@pytest.mark.parametrize("options", [{}, {"tanks": {"toll": 9}}])
def test_every_query_accepts_max_cost(options):
    graph = Graph([(0, 1, 3, 5), (0, 1, 8, 1), (0, 1, 9, 0)], ["time", "toll"])
    assert graph.route(0, 1, max_cost=3, **options).cost == 3
    assert graph.route(0, 1, max_cost=2, max={"time": 5}, **options) is None
    assert graph.batch([(0, 1)], max_cost=2, **options) == [None]
    assert [route.cost for route in graph.tradeoff(0, 1, column="toll", max_cost=8, **options)] == [
        3,
        8,
    ]
    assert [route.cost for route in graph.best(0, 1, 5, max_cost=8)] == [3, 8]
    assert graph.matrix([0], [0, 1], max_cost=2, **options).tolist() == [[0, np.inf]]
    [remedy] = graph.diagnose(0, 1, max_cost=2, **options).remedies
    assert (remedy.column, remedy.amount) == ("time", 3)
