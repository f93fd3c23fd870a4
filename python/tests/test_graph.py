import gzip
import pickle
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import wayfront
from wayfront import Graph, GraphRoute, InputWarning

TRIPS = Path(__file__).parents[2] / "examples/graphs/trips.csv"
PARALLEL_EDGES = Graph([("a", "b", 1, 9), ("a", "b", 5, 2)], ["price", "hours"])


def make_path_graph(*attributes):
    """Builds a path graph from node 0 with NetworkX, and converts it."""
    path = nx.Graph((node, node + 1, data) for node, data in enumerate(attributes))
    return Graph.from_networkx(path)


def enumerate_route_totals(edges, node, visited=()):
    """Yields the column totals of every simple route from `node` to 5."""
    if node == 5:
        yield 0, 0
    for source, target, price, hours in edges:
        if source == node != 5 and target not in visited:
            for rest in enumerate_route_totals(edges, target, (*visited, node)):
                yield price + rest[0], hours + rest[1]


@pytest.mark.parametrize("seed", range(60))
def test_every_constructor_matches_reference(seed):
    rng = random.Random(seed)
    edges = [(0, 0, 0, 0), (5, 5, 0, 0)]
    edges += [tuple(rng.randrange(limit) for limit in (6, 6, 9, 9)) for _ in range(14)]
    sums = {pair for pair in enumerate_route_totals(edges, 0) if pair[1] <= 10}
    front = sorted(
        a for a in sums if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in sums)
    )

    table, multigraph = np.array(edges), nx.MultiDiGraph()
    multigraph.add_edges_from(
        (a, b, {"price": price, "hours": hours}) for a, b, price, hours in edges
    )
    list_graph = Graph(edges, ["price", "hours"])
    for graph in [
        list_graph,
        pickle.loads(pickle.dumps(list_graph)),
        Graph.from_arrays(table[:, 0], table[:, 1], {"price": table[:, 2], "hours": table[:, 3]}),
        Graph.from_networkx(multigraph, ["price", "hours"]),
    ]:
        routes = graph.tradeoff(0, 5, column="hours", max={"hours": 10})
        assert [(route.cost, route.spent["hours"]) for route in routes] == front
        best, empty_route = graph.batch([(0, 5), (5, 5)], max={"hours": 10})
        assert (best and best.cost, empty_route.path) == (front[0][0] if front else None, [5])


@pytest.mark.parametrize("kind", [float, np.float16, np.float32, Decimal, ">f8"])
def test_floats_convert_to_their_shortest_decimal(kind):
    values = np.array([Decimal("0.1"), Decimal("0.2")], object if kind is Decimal else kind)
    graph = Graph.from_arrays([0, 1], [1, 2], {"km": values})
    assert graph.route(0, 2, max={"km": 0.3}).cost == 0.3
    assert graph.route(0, 2, max={"km": 0.29999}) is None
    assert graph.route(0, 2, max={"km": np.inf}).cost == 0.3


@pytest.mark.parametrize("other", [1, 1.0, 2**63])
def test_large_integers_are_exact_in_mixed_columns(other):
    assert Graph([(0, 1, 2**63 + 1), (1, 2, other)]).route(0, 2).cost == 2**63 + 1 + int(other)
    assert Graph.from_arrays([0, 1], [1, 2], {"km": [2**63 + 1, other]}).route(0, 1).cost % 2 == 1


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "i4,i4,f4"])
def test_edge_array_floats_convert_to_their_shortest_decimal(dtype):
    graph = Graph(np.array([(0, 1, 0.1), (1, 2, 0.2)], dtype))
    assert graph.route(0, 2, max={"cost": 0.3}).cost == 0.3


def test_networkx_keeps_direction_isolated_nodes_and_weight():
    roads = nx.Graph([((0, 0), "b", {"name": "High St", "lanes": 2, "weight": 7})])
    roads.add_node("lone")
    with pytest.warns(InputWarning, match="'name'"):
        graph = Graph.from_networkx(roads)
    assert graph.route("b", (0, 0)) == GraphRoute(
        7, ["b", (0, 0)], [0], {"weight": 7, "lanes": 2, "hops": 1}
    )
    assert not graph.diagnose("b", "lone").connected


@pytest.mark.parametrize("bad", [{}, {"grade": -1}, {"grade": np.nan}, {"grade": ["1", "2"]}])
def test_networkx_attributes_matter_only_when_used(bad):
    graph = make_path_graph(
        {"osmid": 7, "grade": 1, "length": 2}, {"osmid": [8, 9], "length": 3, **bad}
    )
    for copy in graph, pickle.loads(pickle.dumps(graph)):
        assert copy.route(0, 2).cost == 5
        with pytest.raises(ValueError, match=r"edge.*grade|grade.*negative"):
            copy.route(0, 2, max={"grade": 1})


def test_a_missing_weight_is_1_and_any_other_cost_is_required():
    graph = make_path_graph({"weight": 7, "km": 2}, {"km": 3})
    assert (graph.route(0, 2).cost, graph.route(0, 2, minimize="km").cost) == (8, 5)
    with pytest.raises(ValueError, match="no 'length'"):
        make_path_graph({"length": 1, "km": 2}, {"km": 3}).route(0, 2)


def test_an_identifier_is_never_the_default_cost():
    assert Graph([(0, 1, 9, 2)], ["id", "km"]).route(0, 1).cost == 2
    assert Graph.from_arrays([0], [1], {"osmid": [9]}).route(0, 1).cost == 1
    assert make_path_graph({"id": 9, "km": 2}).route(0, 1).cost == 2


def test_names_are_compared_in_one_unicode_form():
    graph = Graph([("A", "K\xf6ln", 1), ("Ko\u0308ln", "C", 1), ("A", "C", 9)])
    assert graph.route("A", "C").path == ["A", "K\xf6ln", "C"]
    assert graph.route("Ko\u0308ln", "C").cost == 1


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_graphml])
def test_files_that_networkx_writes(tmp_path, write):
    rng, roads = random.Random(1), nx.gnm_random_graph(20, 70, seed=1, directed=True)
    for *_, data in roads.edges(data=True):
        data["weight"] = rng.choice([1, 7, 0.5, 2.25])
    write(roads, tmp_path / "roads")
    graph = Graph.read(tmp_path / "roads")
    for goal, cost in nx.single_source_dijkstra_path_length(roads, 0).items():
        assert graph.route("0", str(goal)).cost == cost


def test_zones_and_queries(tmp_path):
    (tmp_path / "net").write_text(
        "<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n2 1 9 1;\n1 3 9 1;\n2 3 9 5;\n"
    )
    graph = pickle.loads(pickle.dumps(Graph.read(tmp_path / "net")))
    (tmp_path / "q").write_text("p aux sp p2p 3\nq 2 3\nq 2 1\nq 1 1\n")
    routes = graph.batch(query[:2] for query in graph.read_queries(tmp_path / "q"))
    assert ([route.path for route in routes], len(graph.nodes)) == ([[2, 3], [2, 1], [1]], 3)
    (tmp_path / "q").write_text("from,to,length\n2,3,4.5\n")
    assert graph.read_queries(tmp_path / "q") == [(2, 3, {"length": Decimal("4.5")})]


def test_diagnosis_reports_minimum_feasible_limit():
    diagnosis = pickle.loads(pickle.dumps(PARALLEL_EDGES.diagnose("a", "b", max={"hours": 1})))
    assert (diagnosis.too_tight, diagnosis.remedies[0].route.cost) == ({"hours": 2}, 5)


def test_files(tmp_path):
    trips = Graph.read(TRIPS)
    assert trips.route("Lisbon", "Vienna", max={"hours": 12}).cost == 175
    assert trips.tradeoff("Lisbon", "Vienna", column="Hours", max={"HOURS": 12})[0].cost == 175

    (tmp_path / "km.gr").write_bytes(gzip.compress(b"p sp 3 2\na 1 2 4\na 2 3 5\n"))
    assert Graph.read(tmp_path / "km.gr", undirected=True).route(3, 1).path == [3, 2, 1]

    (tmp_path / "rcsp").write_text("3 3 1\n0\n5\n0\n0\n0\n1 3 1 9\n1 2 2 2\n2 3 2 2\n")
    assert pickle.loads(pickle.dumps(Graph.read(tmp_path / "rcsp"))).route().path == [1, 2, 3]

    (tmp_path / "e.csv").write_text("from,to,note,km\na,b,x,1\n")
    with pytest.warns(wayfront.InputWarning, match="note") as exception_info:
        assert Graph.read(tmp_path / "e.csv").columns == ["km", "hops"]
    assert exception_info[0].filename == __file__


def test_error_suggestion_names_keyword_instead_of_flag(tmp_path):
    (tmp_path / "e.csv").write_text("from,to,km,hours\na,b,5 km,1\n")
    with pytest.raises(ValueError, match="with `minimize`"):
        Graph.read(tmp_path / "e.csv")


def test_limits_raise():
    with pytest.raises(wayfront.Stopped, match="time limit"):
        PARALLEL_EDGES.route("a", "b", timeout=0)
    with pytest.raises(wayfront.Stopped, match="more than 10 bytes"):
        Graph.read(TRIPS, max_memory=10)


@pytest.mark.parametrize(
    ("run_query", "error", "pattern"),
    [
        (lambda: Graph("edges.csv"), TypeError, "edges must be"),
        (lambda: Graph([(0, 1, 2), (0, 1)]), ValueError, "edge 1 has 2 items"),
        (lambda: Graph([(0, 1, -2)]), ValueError, "edge 0.*negative"),
        (lambda: Graph([(0, 1, np.nan)]), ValueError, "edge 0.*not a number"),
        (lambda: Graph([(0, 1, "2")]), TypeError, "edge 0"),
        (lambda: Graph([(0, 1, 1, 1)], ["a", "a"]), ValueError, "two columns"),
        (lambda: Graph.from_arrays([0], [1, 2], {}), ValueError, "targets"),
        (lambda: Graph.from_arrays([0], [-1], {}), ValueError, "negative"),
        (lambda: Graph.from_arrays([0.5], [1], {}), TypeError, "node numbers"),
        (lambda: Graph.from_arrays([0], [2**63], {}), ValueError, "node's number"),
        (lambda: Graph.from_arrays([0], [1], {"a": np.ma.array([1], mask=1)}), ValueError, "mask"),
        (lambda: Graph.from_networkx(nx.path_graph(2), ["km"]), ValueError, "has no 'km'"),
        (lambda: Graph.read(), ValueError, "no file"),
        (lambda: Graph.read(TRIPS).route("Lisbn", "Milan"), ValueError, "mean 'Lisbon'"),
        (lambda: PARALLEL_EDGES.route("a"), TypeError, "goal"),
        (lambda: PARALLEL_EDGES.route("a", "b", max={"hour": 1}), ValueError, "no column 'hour'"),
        (lambda: PARALLEL_EDGES.route("a", "b", max={"hours": -1}), ValueError, "'hours'.* is -1"),
        (
            lambda: PARALLEL_EDGES.route("a", "b", max={"hours": np.nan}),
            ValueError,
            "'hours'.* is nan",
        ),
        (lambda: PARALLEL_EDGES.batch([{"a", "b"}]), TypeError, "pairs"),
        (lambda: Graph([(0, 1, Fraction(1, 3))]), TypeError, "edge 0"),
        (lambda: make_path_graph({"toll": 9, "km": 1}).route(0, 1), ValueError, "name the cost"),
        (lambda: Graph.from_networkx(nx.Graph([(0, 1, {"weight": "7"})])), TypeError, "weight"),
        (lambda: PARALLEL_EDGES.tradeoff("a", "b", column="price"), ValueError, "minimized"),
        (lambda: Graph([("x", "y"), ("y", np.nan)]), ValueError, "edge 1 has nan"),
        (lambda: Graph([(None, "y")]), ValueError, "edge 0 has None"),
        (lambda: Graph([(0, 1, 2, 3)], {"km", "hours"}), TypeError, "not set"),
        (lambda: Graph([(0, 1, 0.001), (1, 2, 1e36)]), ValueError, "edge 1.*37 digits"),
        (lambda: PARALLEL_EDGES.batch(["ab"]), TypeError, "pairs"),
    ],
)
def test_bad_input(run_query, error, pattern):
    with pytest.raises(error, match=pattern):
        run_query()
