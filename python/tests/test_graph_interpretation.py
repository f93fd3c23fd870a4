"""Unambiguous edge data is interpreted consistently, and ambiguous data is rejected."""

import datetime
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csgraph

from wayfront import Graph, InputWarning


def make_frame(**columns):
    return pd.DataFrame({"source": [0, 1], "target": [1, 2], **columns})


def build_with_each_constructor(rows, columns, directory):
    frame = pd.DataFrame(rows, columns=["source", "target", *columns])
    frame.to_csv(directory / "edges.csv", index=False)
    network = nx.from_pandas_edgelist(frame, edge_attr=True, create_using=nx.DiGraph)
    arrays = {name: frame[name].to_numpy() for name in columns}
    for graph in [
        Graph(rows, columns),
        Graph.from_arrays(frame["source"], frame["target"], arrays),
        Graph.from_pandas(frame),
        Graph.from_pandas(frame, columns=columns),
        Graph.from_networkx(network),
        Graph.from_networkx(network, columns),
    ]:
        yield pickle.loads(pickle.dumps(graph)), int
    yield Graph.read(directory / "edges.csv"), str


@pytest.mark.parametrize("name", ["weight", "cost", "Weight"])
def test_weight_or_cost_is_default_at_any_column_index(name, tmp_path):
    for graph, node in build_with_each_constructor(
        [(0, 1, -3, 4, 9)], ["grade", "length", name], tmp_path
    ):
        assert graph.route(node(0), node(1)).cost == 9


def test_reverse_cost_gives_the_opposite_direction(tmp_path):
    rows = [(0, 1, 7, 1, 4.5), (0, 2, 1, 20, -1), (1, 2, 7, -1, 5)]
    for graph, node in build_with_each_constructor(rows, ["km", "cost", "reverse_cost"], tmp_path):
        reverse_route = graph.route(node(2), node(0))
        assert reverse_route.spent == {"cost": 9.5, "km": 14, "hops": 2}
        assert reverse_route.edges == ([2, 0] if node is int else [5, 3])
        assert graph.route(node(1), node(2)).cost == 24.5
        assert graph.route(node(2), node(0), minimize="hops").cost == 2


def test_a_reverse_direction_has_the_key_of_its_edge():
    roads = nx.MultiDiGraph([("a", "b", "ferry", {"cost": 1, "reverse_cost": 2})])
    assert Graph.from_networkx(roads).route("b", "a").edge_keys == [("a", "b", "ferry")]


def test_tank_is_rejected_if_two_way_edge_is_negative(tmp_path):
    graphs = [
        *build_with_each_constructor([(0, 1, 1, 1, -2)], ["cost", "reverse_cost", "kwh"], tmp_path)
    ]
    graphs.append((Graph([(0, 1, 1, -2)], ["time", "kwh"], undirected=True), int))
    for graph, node in graphs:
        assert graph.route(node(1), node(0)).cost == 1
        with pytest.raises(ValueError, match="both directions"):
            graph.route(node(1), node(0), tanks={"kwh": 5})


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_missing_value_does_not_make_text_column_numeric(dtype):
    frame = make_frame(street=pd.Series(["High St", np.nan], dtype=dtype), empty=np.nan, km=[2, 3])
    with pytest.warns(InputWarning, match="'street', 'empty'"):
        assert Graph.from_pandas(frame).route(0, 2).cost == 5


def test_dates_and_streets_are_not_numbers():
    frame = make_frame(day=["2024-01-02", "2024-01-03"], street=["1st Ave", "5th Ave"], km=[2, 3])
    with pytest.warns(InputWarning, match="'day', 'street'"):
        assert Graph.from_pandas(frame).route(0, 2).cost == 5


@pytest.mark.parametrize(
    "values",
    [
        pd.to_timedelta(["3s", "4s"]),
        pd.Series([datetime.timedelta(1)] * 2, dtype=object),
        ["5", " "],
        ["5 min", "6 min"],
    ],
)
def test_an_unusable_first_column_is_not_replaced_by_the_next(values):
    graph = Graph.from_pandas(make_frame(time=values, km=[2, 3]))
    assert graph.route(0, 2, minimize="km").cost == 5
    with pytest.raises(ValueError, match="'time'"):
        graph.route(0, 2)


@pytest.mark.parametrize("value", [datetime.timedelta(1), np.timedelta64(5, "ns"), "5"])
def test_an_unusable_attribute_is_not_replaced_by_hops(value):
    with pytest.raises(ValueError, match="'time'"):
        Graph.from_networkx(nx.Graph([(0, 1, {"time": value})])).route(0, 1)
    with pytest.raises(TypeError, match="'time'"):
        Graph.from_arrays([0], [1], {"time": np.array([value])})


@pytest.mark.parametrize(
    ("targets", "cause"), [(["1", "x"], "one node or two"), ([1, ""], "edge 1")]
)
def test_ambiguous_frame_nodes_are_rejected(targets, cause):
    with pytest.raises(ValueError, match=cause):
        Graph.from_pandas(make_frame(target=targets))


@pytest.mark.parametrize("mask", [np.ma.nomask, False, [[0, 0], [1, 0]]])
def test_an_unmasked_zero_is_an_edge(mask):
    matrix = np.ma.array([[0.0, 0.0], [4.0, 0.0]], mask=mask)
    expected = csgraph.dijkstra(np.ma.array(matrix, mask=np.ma.getmaskarray(matrix)))
    assert Graph.from_scipy(matrix).matrix([0, 1]).tolist() == expected.tolist()
    assert expected[0, 1] == 0


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_graphml])
def test_networkx_grids_with_some_weights(write, tmp_path):
    grid = nx.grid_2d_graph(4, 4)
    for index, (*_, data) in enumerate(grid.edges(data=True)):
        if index % 3:
            data["weight"] = index % 7 / 2
    write(grid, tmp_path / "grid")
    copy, read = Graph.from_networkx(grid), Graph.read(tmp_path / "grid", undirected=True)
    for goal, cost in nx.single_source_dijkstra_path_length(grid, (0, 0)).items():
        assert copy.route((0, 0), goal).cost == read.route("(0, 0)", str(goal)).cost == cost


def test_endpoints_that_omit_vertex_consumption_are_rejected(tmp_path):
    (tmp_path / "rcsp").write_text("3 3 1\n0\n200\n100\n20\n0\n1 2 4 1\n3 2 5 1\n3 1 5 1\n")
    graph = pickle.loads(pickle.dumps(Graph.read(tmp_path / "rcsp")))
    assert graph.route(3, 2).spent["r1"] == 21
    assert graph.matrix([1], [1, 2], minimize="r1").tolist() == [[0, 121]]
    for search in [
        lambda: graph.route(2, 3),
        lambda: graph.batch([(3, 1)]),
        lambda: graph.distances(3),
        lambda: graph.matrix([1, 2], [3]),
    ]:
        with pytest.raises(ValueError, match="cannot (start|end) at vertex"):
            search()
