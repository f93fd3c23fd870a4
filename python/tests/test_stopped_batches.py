"""A stopped batch or matrix keeps what it finished."""

import pickle

import numpy as np
import pytest

from wayfront import Graph, Grid, Level, Stopped

# A chain of 3,000 nodes, and a separate edge.
GRAPH = Graph([*((node, node + 1, 1) for node in range(3000)), ("a", "b", 7)])


def test_stopped_batch_keeps_routes_and_lists_unfinished_indices():
    with pytest.raises(Stopped) as exception_info:
        GRAPH.batch([("a", "b"), (0, 3000), ("b", "a"), (5, 6)], max_states=100)
    stop = pickle.loads(pickle.dumps(exception_info.value))
    assert (stop.reason, stop.unfinished) == ("states", [1])
    assert [route and route.path for route in stop.partial] == [["a", "b"], None, None, [5, 6]]


def test_timeout_leaves_every_pair_unfinished():
    with pytest.raises(Stopped) as exception_info:
        GRAPH.batch([("a", "b")] * 5, timeout=0)
    assert (exception_info.value.partial, exception_info.value.unfinished) == (
        [None] * 5,
        [0, 1, 2, 3, 4],
    )


@pytest.mark.parametrize("goals", [["b", 3000], ["b", 3000, 1, 2]])
def test_stopped_matrix_keeps_finished_rows_or_columns(goals):
    starts = ["a", 2999, 0]
    with pytest.raises(Stopped) as exception_info:
        GRAPH.matrix(starts, goals, max_states=100)
    partial, expected = exception_info.value.partial, GRAPH.matrix(starts, goals)
    is_finished = ~np.isnan(partial)
    assert partial[0, 0] == 7 and not is_finished[2, 1]
    assert np.array_equal(partial[is_finished], expected[is_finished])
    assert exception_info.value.unfinished == [
        row for row in range(3) if not is_finished[row].all()
    ]


def test_matrix_exceeding_memory_limit_is_not_allocated():
    with pytest.raises(Stopped) as exception_info:
        GRAPH.matrix(range(3000), max_memory="1M")
    assert exception_info.value.unfinished == list(range(3000))
    assert (exception_info.value.partial.shape, exception_info.value.partial.strides) == (
        (3000, 3000),
        (0, 0),
    )


def test_stopped_map_batch_keeps_finished_routes():
    costs = np.random.default_rng(1).integers(1, 9, (60, 60))
    level = Level("\n".join(["S" + "." * 59, *["." * 60] * 58, "." * 59 + "G"]))
    for searchable_map in Grid(costs=costs), level:
        with pytest.raises(Stopped) as exception_info:
            searchable_map.batch([((0, 0), (0, 0)), ((0, 0), (59, 59))], max_states=20)
        assert (exception_info.value.partial[0].cost, exception_info.value.unfinished) == (0, [1])
