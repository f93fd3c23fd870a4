import _thread
import collections
import dataclasses
import heapq
import itertools
import pickle
import random
import threading
from decimal import Decimal

import numpy as np
import pytest

import wayfront
from wayfront import search

INFINITE_SEARCH = search.steps([0], lambda n: [n + 1], lambda n: False)


def make_random_successors(seed):
    """Edges with a cost and two tolls, of which a route may pay at most 3 each."""
    rng = random.Random(seed)
    edges = {
        node: [[rng.randrange(limit) for limit in (8, 5, 3, 3)] for _ in range(3)]
        for node in range(8)
    }

    def successors(state):
        node, first_spent, second_spent = state
        for to, cost, first, second in edges[node]:
            if max(first_spent + first, second_spent + second) <= 3:
                yield (to, first_spent + first, second_spent + second), cost

    return successors


def compute_reference_costs(successors):
    costs, heap = {}, [(0, (0, 0, 0))]
    while heap:
        cost, state = heapq.heappop(heap)
        if state not in costs:
            costs[state] = cost
            for next_state, step in successors(state) if state[0] != 7 else ():
                heapq.heappush(heap, (cost + step, next_state))
    return costs


@pytest.mark.parametrize("seed", range(150))
def test_pruned_and_unpruned_searches_match_reference(seed):
    successors = make_random_successors(seed)
    goal_labels = {
        (cost, *state[1:])
        for state, cost in compute_reference_costs(successors).items()
        if state[0] == 7
    }
    front = {
        label
        for label in goal_labels
        if not any(other != label and np.less_equal(other, label).all() for other in goal_labels)
    }
    best = min(goal_labels)[0] if goal_labels else None

    space = [(0, 0, 0)], successors, lambda state: state[0] == 7
    pruned = search.weighted(
        *space, place=lambda state: state[0], resources=lambda state: state[1:]
    )
    assert search.weighted(*space).cost() == pruned.cost() == best
    assert {(route.cost, *route.path[-1][1:]) for route in pruned.tradeoff()} == front
    assert pruned.check()
    if route := pruned.route():
        moves = itertools.pairwise(route.path)
        assert best == sum(min(c for to, c in successors(a) if to == b) for a, b in moves)


@pytest.mark.parametrize("seed", range(60))
def test_one_resource_may_be_any_mix_of_numbers(seed):
    successors = make_random_successors(seed)
    forms = [int, float, np.int64, Decimal]
    # The last offset makes some of the ints too wide for 64 bits.
    for offset, kinds in (0, forms[:1]), (-2, forms[:2]), (0, forms[::2]), (2**63 - 2, forms[::3]):

        def get_resources(state, offset=offset, kinds=kinds):
            return kinds[sum(state) % len(kinds)](state[1] + offset)

        space = [(0, 0, 0)], successors, lambda state: state[0] == 7
        pruned = search.weighted(*space, place=lambda state: state[::2], resources=get_resources)
        assert pruned.cost() == search.weighted(*space).cost()
        assert pruned.check()


def test_a_set_of_resources_is_compared_by_inclusion():
    moves = {"": ["a", "b"], "a": ["a+"], "b": ["b+"], "a+": [], "b+": ["goal"], "goal": []}
    space = search.steps(
        [""], moves.get, "goal".__eq__, place=len, resources=lambda state: frozenset(state[:1])
    )
    assert space.route().path == ["", "b", "b+", "goal"]


def test_lexicographically_ordered_resources_are_rejected():
    def run_query(get_resources):
        return search.steps([0], lambda n: [1], bool, place=type, resources=get_resources).route()

    pair = dataclasses.make_dataclass("Pair", ["one", "two"], order=True)
    for wrap in (lambda parts: pair(*parts), collections.deque, bytearray):
        with pytest.raises(TypeError, match="give a tuple of its parts"):
            run_query(lambda n, wrap=wrap: (1, wrap([n, 1 - n])))
    for wrap in (float, np.uint8, np.bool_, Decimal, lambda n: {n}, lambda n: {n: 0}.keys()):
        assert run_query(lambda n, wrap=wrap: (1, wrap(1 - n))).cost == 1


def test_labels_lower_bound_route_count_and_reachable():
    def moves(n):
        return [(n + 1, 1, "add"), (2 * n, 0.5, "double")] if n < 12 else []

    route = search.labelled([3], moves, lambda n: n == 7, lower_bound=lambda n: 0).route()
    assert route == search.Route(1.5, [3, 6, 7], ["double", "add"])
    assert pickle.loads(pickle.dumps(route)) == route

    def get_lattice_moves(cell):
        return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]

    square = search.steps([(0, 0)], get_lattice_moves, lambda cell: cell == (3, 3))
    assert square.count_routes() == 20
    assert square.reachable(max_cost=1) == {(0, 0): 0, (1, 0): 1, (0, 1): 1}


def test_integer_costs_stay_integers_and_are_never_rounded():
    def make_line_search(cost):
        return search.weighted([0], lambda n: [(n + 1, cost)], lambda n: n == 3)

    assert [repr(make_line_search(cost).cost()) for cost in (2, np.uint8(2), 2.0)] == [
        "6",
        "6",
        "6.0",
    ]
    with pytest.raises(ValueError, match="2\\*\\*53"):
        make_line_search(2**53 + 1).cost()


def test_check_refutes_unsound_dominance_and_lower_bound():
    def get_jumps(state):
        speeds = range(max(state[1] - 1, 1), state[1] + 2)
        return [
            (state[0] + speed, speed) for speed in speeds if state[0] + speed in (2, 4, 5, 7, 8)
        ]

    space = [(1, 0)], get_jumps, lambda state: state[0] == 8
    verdict = search.steps(
        *space, place=lambda state: state[0], resources=lambda state: -state[1]
    ).check()
    assert not verdict and verdict.route.cost == 5
    assert "(7, 2) at cost 4 is discarded in favour of (7, 3)" in str(verdict)
    assert "lower bound" in str(
        search.steps(*space, lower_bound=lambda state: 8 - state[0]).check()
    )


class RaisingComparison:
    def __init__(self, error):
        self.error = error

    def __hash__(self):
        return 1

    def __eq__(self, other):
        raise self.error

    __le__ = __eq__

    def __float__(self):
        return 0.0


@pytest.mark.parametrize("query_name", ["route", "cost", "tradeoff", "check"])
@pytest.mark.parametrize(
    "raising_callback", ["successors", "is_goal", "place", "resources", "lower_bound", "==", "<="]
)
def test_callback_exception_propagates_unchanged(raising_callback, query_name):
    error = KeyError("mine")

    def fail(state):
        raise error

    callbacks = {"successors": lambda n: [(n + 1) % 5], "is_goal": lambda n: n == 4}
    callbacks |= {"place": lambda n: 0, "resources": lambda n: -n}
    callbacks |= {
        "==": {"place": lambda n: RaisingComparison(error)},
        "<=": {"resources": lambda n: RaisingComparison(error)},
    }.get(raising_callback, {raising_callback: fail})
    with pytest.raises(KeyError) as exception_info:
        getattr(search.steps([0], **callbacks), query_name)()
    assert exception_info.value is error


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"timeout": 0.01}, "time"),
        ({"max_states": 50}, "states"),
        ({"max_memory": "1M"}, "memory"),
        ({"max_cost": 9}, "cost"),
    ],
)
def test_a_limit_raises(limit, reason):
    with pytest.raises(wayfront.Stopped) as exception_info:
        INFINITE_SEARCH.route(**limit)
    copy = pickle.loads(pickle.dumps(exception_info.value))
    assert (copy.reason, copy.bound, str(copy)) == (
        reason,
        exception_info.value.bound,
        str(exception_info.value),
    )
    assert copy.bound > 0


def test_ctrl_c_interrupts_search_with_native_callbacks():
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search.steps([0], itertools.count, callable).route(timeout=60)


@pytest.mark.parametrize(
    ("run_query", "error", "pattern"),
    [
        (lambda: search.steps((0, 0), list, bool), TypeError, "such as \\[start\\]"),
        (lambda: search.steps({0: 3}, list, bool), TypeError, "not dict"),
        (lambda: search.steps([[0]], list, bool), TypeError, "unhashable"),
        (lambda: search.steps([0], None, bool), TypeError, "successors must be"),
        (lambda: search.steps([0], list, bool, resources=abs), ValueError, "need a place"),
        (lambda: search.steps([0], lambda n: [[1]], bool).route(), TypeError, "unhashable"),
        (lambda: search.steps([0], abs, bool).route(), TypeError, "not iterable"),
        (lambda: search.weighted([0], lambda n: [1], bool).route(), TypeError, "state, cost"),
        (lambda: search.weighted([0], lambda n: [(1, "2")], bool).route(), TypeError, "number"),
        (lambda: search.weighted([0], lambda n: [(1, -1)], bool).route(), ValueError, "got -1"),
        (lambda: search.weighted([0], lambda n: [(1, np.nan)], bool).route(), ValueError, "NaN"),
        (lambda: search.weighted([0], lambda n: [(1, np.inf)], bool).route(), ValueError, "inf"),
        (lambda: search.weighted([0], lambda n: {(1, 1): 5}, bool).route(), TypeError, "items"),
        (
            lambda: search.steps([""], lambda _: "ab", bool, place=type, resources=str).route(),
            TypeError,
            "not text",
        ),
        (lambda: INFINITE_SEARCH.route(timeout=-1), ValueError, "timeout"),
        (lambda: INFINITE_SEARCH.route(max_states=1.5), TypeError, "max_states"),
        (lambda: INFINITE_SEARCH.route(max_memory="lots"), ValueError, "max_memory"),
        (lambda: INFINITE_SEARCH.route(timout=1), TypeError, "timout"),
    ],
)
def test_bad_input(run_query, error, pattern):
    with pytest.raises(error, match=pattern):
        run_query()
