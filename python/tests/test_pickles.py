import dataclasses
import math
import operator
import pickle
from pathlib import Path

import networkx as nx
import pytest

import wayfront
from wayfront import Graph, Tank, search
from wayfront._pickle import _KINDS, load

# Written by the first release from `make_samples()`. It must always load: never regenerate it.
GOLDEN = Path(__file__).parent / "golden" / "others-1.pickle"
# The same for format version 2, from `make_version_2_samples()`.
GOLDEN_2 = GOLDEN.with_name("others-2.pickle")


def make_samples():
    graph = Graph([("a", (1, 2), 1, 9.5), ("a", (1, 2), 5, 0.25)], ["price", "hours"])
    line = search.labelled([0], lambda n: [(n + 1, 2, "on")], lambda n: n == 2)
    return {
        "named": graph,
        "numbered": Graph.from_arrays([0], [1], {"km": [7]}, nodes=3, undirected=True),
        "graph route": graph.route("a", (1, 2)),
        "graph diagnosis": graph.diagnose("a", (1, 2), max={"hours": 0}),
        "search": search.steps([3], range, operator.not_, place=abs),
        "search route": line.route(),
        "verdict": search.Verdict(False, "No.", search.Route(1, [0, 1], [])),
        "solution": wayfront.solve("walls", "1 3 1\n010"),
        "problem": wayfront.Problem("maze", 2178, "Go.", "Rows.", "1 1\n1"),
    }


@pytest.mark.parametrize("source", [GOLDEN.read_bytes, lambda: pickle.dumps(make_samples())])
def test_version_1_pickles_load_all_fields(source):
    loaded, expected = pickle.loads(source()), make_samples()
    named, numbered = loaded.pop("named"), loaded.pop("numbered")
    assert [route.spent for route in named.tradeoff("a", (1, 2), column="hours")] == [
        {"price": 1, "hours": 9.5, "hops": 1},
        {"price": 5, "hours": 0.25, "hops": 1},
    ]
    assert (numbered.route(1, 0).cost, numbered.nodes) == (7, range(3))
    assert loaded.pop("search").route().path == expected.pop("search").route().path == [3, 0]
    assert loaded == {
        name: sample for name, sample in expected.items() if not isinstance(sample, Graph)
    }


def make_version_2_samples(directory):
    hill = Graph([("a", "b", 10, 6), ("b", "c", 10, -2), ("c", "d", 10, 5)], ["time", "kwh"])
    tank = Tank(7, start=6, stops={"c": (1, 0.5)})
    roads = nx.MultiDiGraph()
    roads.add_edge("a", "b", "ferry", weight=2, toll=math.inf, lanes=1)
    roads.add_edge("a", "b", "bridge", weight=5, toll=3)
    copy = Graph.from_networkx(roads)
    (directory / "net.tntp").write_text("<NUMBER OF NODES> 2\n<FIRST THRU NODE> 2\n2 1 900 5 ;\n")
    pit = search.steps([0], lambda n: [] if n else [1, 2], lambda n: n == 2)
    return {
        "signed": hill,
        "multigraph": copy,
        "zoned": Graph.read(directory / "net.tntp"),
        "tank": tank,
        "stops": hill.route("a", "d", tanks={"kwh": tank}, windows={"hops": {"b": (4, None)}}),
        "keyed route": copy.route("a", "b"),
        "remedies": hill.diagnose("a", "d", tanks={"kwh": 7}),
        "obstacles": hill.diagnose("a", "d", turns={("a", "b", "c"): None}),
        "audit": pit.audit(),
        "statistics": search.Statistics(1, 2, 3, 4, 5, 6),
    }


@pytest.mark.parametrize("is_golden", [True, False])
def test_version_2_pickles_load_all_fields(is_golden, tmp_path):
    expected = make_version_2_samples(tmp_path)
    loaded = pickle.loads(GOLDEN_2.read_bytes() if is_golden else pickle.dumps(expected))
    signed, multigraph, zoned = (loaded.pop(name) for name in ("signed", "multigraph", "zoned"))
    assert signed.route("a", "d", tanks={"kwh": loaded["tank"]}).cost == 30 + 1 + 0.5 * 3
    assert multigraph.route("a", "b", minimize="toll").edge_keys == [("a", "b", "bridge")]
    with pytest.raises(ValueError, match="has no 'lanes'"):
        multigraph.route("a", "b", minimize="lanes")
    assert zoned.route(2, 1).path == [2, 1]
    assert loaded == {
        name: sample for name, sample in expected.items() if not isinstance(sample, Graph)
    }
    assert loaded["keyed route"].edge_keys == [("a", "b", "ferry")]


def test_every_kind_and_field_is_in_a_golden_pickle():
    stored = b"".join(path.read_bytes() for path in GOLDEN.parent.glob("*.pickle"))
    for kind, base in _KINDS.items():
        fields = dataclasses.fields(base) if dataclasses.is_dataclass(base) else ()
        for name in [kind, *(field.name for field in fields)]:
            # A short string is pickled after its length.
            assert bytes([len(name)]) + name.encode() in stored, (kind, name)


@pytest.mark.parametrize("change", [{"ends": ()}, {"ends": {"a": 1}}, {"graph": [999]}])
def test_corrupt_graph_is_rejected(change):
    _, (kind, version, fields, arrays) = make_samples()["named"].__reduce__()
    with pytest.raises(ValueError):
        load(kind, version, fields | change, arrays)
