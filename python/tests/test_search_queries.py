"""IDA*, bidirectional search, alternative routes, audits and stopped searches."""

import itertools
import pickle
import random
import signal

import pytest

import wayfront
from wayfront import search

GOAL = 6
INFINITE_SEARCH = search.steps([0], lambda n: [n + 2], lambda n: False)


def make_random_edges(seed):
    """`(from, to, cost)`, with loops, parallel edges and free moves."""
    rng = random.Random(seed)
    scale = rng.choice([1, 0.25])
    return [(rng.randrange(7), rng.randrange(7), rng.randrange(4) * scale) for _ in range(16)]


def make_search(edges, **options):
    def successors(node):
        return [(to, cost, index) for index, (start, to, cost) in enumerate(edges) if start == node]

    return search.labelled([0], successors, lambda node: node == GOAL, **options)


def enumerate_walks(edges, path, moves=(), cost=0):
    """Every walk that extends `path`, repeats no node and passes no goal."""
    yield search.Route(cost, path, list(moves))
    for index, (start, to, step) in enumerate(edges):
        if start == path[-1] != GOAL and to not in path:
            yield from enumerate_walks(edges, [*path, to], [*moves, index], cost + step)


def enumerate_routes(edges, node):
    routes = (walk for walk in enumerate_walks(edges, [node]) if walk.path[-1] == GOAL)
    return sorted(routes, key=lambda route: route.cost)


@pytest.mark.parametrize("seed", range(120))
def test_every_query_matches_brute_force(seed):
    edges = make_random_edges(seed)
    space, all_routes = make_search(edges), enumerate_routes(edges, 0)
    cheapest = [route for route in all_routes if route.cost == all_routes[0].cost]

    def predecessors(node):
        return [(start, cost, None) for start, to, cost in edges if to == node]

    assert space.deepening() in (cheapest or [None])
    assert space.bidirectional([GOAL], predecessors) in (cheapest or [None])

    # Every node is one place, which would lose all routes if these queries applied dominance.
    pruned = make_search(edges, place=lambda node: 0)
    best = pruned.best(5)
    assert [route.cost for route in best] == [route.cost for route in all_routes[:5]]
    assert all(route in all_routes and best.count(route) == 1 for route in best)
    assert sorted(route.moves for route in pruned.routes()) == sorted(r.moves for r in cheapest)
    assert all(route in cheapest for route in pruned.routes())
    assert pruned.states_on_routes() == {
        walk.path[-1]: walk.cost
        for walk in enumerate_walks(edges, [0])
        for rest in enumerate_routes(edges, walk.path[-1])
        if walk.cost + rest.cost == all_routes[0].cost
    }

    audit = pruned.audit()
    softlock_walks = [
        walk
        for walk in enumerate_walks(edges, [0])
        if all_routes and not enumerate_routes(edges, walk.path[-1])
    ]
    assert audit.status == ("softlock" if softlock_walks else "ok" if all_routes else "unsolvable")
    assert bool(audit) == (audit.status == "ok")
    assert audit.best in (cheapest or [None])
    assert audit.softlock in (
        [
            walk
            for walk in softlock_walks
            if walk.cost == min(other.cost for other in softlock_walks)
        ]
        or [None]
    )
    assert pickle.loads(pickle.dumps(audit)) == audit


def test_routes_are_listed_lazily():
    lattice = search.steps(
        [(0, 0)],
        lambda cell: [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)],
        lambda cell: cell == (40, 40),
    )
    first = list(itertools.islice(lattice.routes(), 3))
    assert len({tuple(route.path) for route in first}) == 3
    assert [(route.cost, len(route.path), route.moves) for route in first] == [(80, 81, [])] * 3


def test_deepening_needs_memory_only_for_its_depth():
    tree = search.steps([1], lambda n: [2 * n, 2 * n + 1], lambda n: n == 20_000)
    assert tree.deepening(max_memory=20_000).cost == 14
    with pytest.raises(wayfront.Stopped, match="memory"):
        tree.route(max_memory=20_000)


def test_statistics_count_labels_and_places():
    line = search.steps([0], lambda n: [n + 1, n], lambda n: n == 5)
    statistics = line.statistics()
    assert (statistics.kept, statistics.discarded, statistics.expanded, statistics.places) == (
        6,
        5,
        5,
        6,
    )
    assert search.steps([0], lambda n: [], lambda n: False).statistics().expanded == 1


def test_stopped_search_has_partial_result():
    with pytest.raises(wayfront.Stopped) as exception_info:
        INFINITE_SEARCH.route(max_states=4)
    for stopped in exception_info.value, pickle.loads(pickle.dumps(exception_info.value)):
        assert stopped.partial == search.Route(3, [0, 2, 4, 6], [])
        assert stopped.statistics.expanded == 4

    line = search.steps([0], lambda n: [n - 1, n + 1], lambda n: n == 2)
    with pytest.raises(wayfront.Stopped) as exception_info:
        line.best(2, max_states=100)
    assert exception_info.value.partial == [search.Route(2, [0, 1, 2], [])]


QUERIES = [
    lambda space, **limits: space.deepening(**limits),
    lambda space, **limits: space.bidirectional([-1], lambda n: [n - 2, n - 4], **limits),
    lambda space, **limits: space.best(2, **limits),
    lambda space, **limits: space.routes(**limits),
    lambda space, **limits: space.states_on_routes(**limits),
    lambda space, **limits: space.audit(**limits),
    lambda space, **limits: space.statistics(**limits),
]


@pytest.mark.parametrize("run_query", QUERIES)
def test_limits_and_exceptions_stop_every_query(run_query):
    for limit, reason in ("max_states", "states"), ("max_memory", "memory"):
        with pytest.raises(wayfront.Stopped) as exception_info:
            run_query(INFINITE_SEARCH, **{limit: 5000})
        assert exception_info.value.reason == reason
    with pytest.raises(ZeroDivisionError):
        run_query(search.steps([0], lambda n: [n + 2 + 0 // (n - 20)], lambda n: False))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that signals")
def test_ctrl_c_interrupts_ranking_after_last_callback():
    ladder = search.steps([0], lambda n: [n + 1] * 2, lambda n: n == 40)
    previous_handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt) as exception_info:
            ladder.best(10**12, timeout=5)
    finally:
        signal.signal(signal.SIGALRM, previous_handler)
    # A signal that waited for the timeout would interrupt the construction of `Stopped`.
    assert exception_info.traceback[-1].name != "__init__"


def test_invalid_queries_are_rejected():
    pruned = search.steps([0], lambda n: [n + 1], lambda n: n == 3, place=abs, resources=abs)
    line = search.weighted([0], lambda n: [(n + 1, 1), (n - 1, 1)], lambda n: n == 9)
    for error, message, run_query in [
        (ValueError, "deepening .* no place or resources", pruned.deepening),
        (ValueError, "bidirectional .* no place", lambda: pruned.bidirectional([3], list)),
        (TypeError, r"goals must be .*\[goal\]", lambda: line.bidirectional((9, 9), list)),
        (TypeError, "predecessors must be a function", lambda: line.bidirectional([9], {})),
        (TypeError, "predecessors must give", lambda: line.bidirectional([9], lambda n: [n])),
        (ValueError, "successors do not", lambda: line.bidirectional([9], lambda n: [(n - 3, 1)])),
        (ValueError, "number of routes is 0", lambda: line.best(0)),
        (TypeError, "count must be an integer", lambda: line.best(2.5)),
    ]:
        with pytest.raises(error, match=message):
            run_query()


@pytest.mark.parametrize(
    "run_query",
    [
        lambda space: space.route(),
        lambda space: space.route(max_cost=1),
        lambda space: space.cost(),
        lambda space: space.deepening(),
        lambda space: space.bidirectional([1], lambda n: [(0, 1), (2, -5)] if n == 1 else []),
        lambda space: space.statistics(),
        lambda space: space.tradeoff(),
        lambda space: space.reachable(),
        lambda space: space.best(2),
        lambda space: space.routes(),
        lambda space: space.states_on_routes(),
        lambda space: space.audit(),
        lambda space: space.count_routes(),
        lambda space: space.check(),
    ],
)
def test_every_query_rejects_negative_cost(run_query):
    moves = {0: [(1, 1), (2, -5)], 1: [], 2: [(1, -5)]}
    with pytest.raises(ValueError, match="-5"):
        run_query(search.weighted([0], moves.get, lambda n: n == 1))


def test_check_finds_a_negative_cost_beyond_the_best_route():
    moves = {0: [(1, 1), (2, 3)], 1: [], 2: [(1, -5)]}
    with pytest.raises(ValueError, match="-5"):
        search.weighted([0], moves.get, lambda n: n == 1).check()
