"""Tanks, windows and turns, against a search over every integer amount."""

import heapq
import math
import pickle
import random
from decimal import Decimal

import pytest

from wayfront import Graph, GraphStop, Stopped, Tank

HILL = Graph([("a", "b", 10, 6), ("b", "c", 10, -2), ("c", "d", 10, 5)], ["time", "kwh"])


def compute_reference_costs(edges, tank, windows, turns):
    """The minimum cost of each node from 0, over states (last two nodes, charge, hours)."""
    queue, visited, costs = [(0, -1, 0, tank.start, 0)], set(), {}
    while queue:
        cost, previous, node, charge, hours = heapq.heappop(queue)
        opens, closes = windows.get(node, (0, 99))
        hours = max(hours, opens or 0)
        if hours > min(12, 99 if closes is None else closes):
            continue
        if (previous, node, charge, hours) in visited:
            continue
        visited.add((previous, node, charge, hours))
        costs.setdefault(node, cost)
        if node in tank.stops:
            stop, rate = tank.stops[node]
            for added in range(1, tank.capacity - charge + 1):
                filled = cost + stop + rate * added, previous, node, charge + added, hours
                heapq.heappush(queue, filled)
        for source, target, price, kwh, time in edges:
            turn = turns.get((previous, node, target), 0)
            if source == node and kwh <= charge and turn is not None:
                remaining = min(charge - kwh, tank.capacity)
                heapq.heappush(queue, (cost + price + turn, node, target, remaining, hours + time))
    return costs


@pytest.mark.parametrize("seed", range(60))
def test_every_query_matches_reference(seed):
    rng = random.Random(seed)
    endpoints = [(node, (node + 1) % 6) for node in range(6)]
    endpoints += [(rng.randrange(6), rng.randrange(6)) for _ in range(8)]
    edges = [(*pair, rng.randrange(9), rng.randint(-2, 5), rng.randrange(4)) for pair in endpoints]
    stops = {node: (rng.randrange(4), rng.randrange(3)) for node in rng.sample(range(6), 3)}
    tank = Tank(6, start=rng.randint(0, 6), stops=stops)
    windows = {
        node: (rng.choice([None, 3, 5]), rng.choice([None, 5, 8]))
        for node in rng.sample(range(6), 2)
    }
    turns = {
        (a, b, d): rng.choice([None, 2])
        for a, b in endpoints
        for c, d in endpoints
        if b == c and rng.random() < 0.3
    }
    reference_costs = compute_reference_costs(edges, tank, windows, turns)
    costs = [reference_costs.get(node, math.inf) for node in range(6)]

    graph = pickle.loads(pickle.dumps(Graph(edges, ["price", "kwh", "hours"])))
    constraints = {"tanks": {"kwh": tank}, "windows": {"hours": windows}, "turns": turns}
    constraints["max"] = {"hours": 12}
    assert graph.distances(0, **constraints).tolist() == costs
    assert graph.matrix([0, 0], [5], **constraints).tolist() == [[costs[5]]] * 2
    routes = graph.batch([(0, goal) for goal in range(6)], **constraints)
    assert [route.cost if route else math.inf for route in routes] == costs
    assert graph.route(0, 5, **constraints) == routes[5]
    front = graph.tradeoff(0, 5, column="hours", **constraints)
    assert (front[0].cost if front else math.inf) == costs[5]


def test_stops_report_node_and_amount():
    tanks = {"kwh": Tank(8, start=7, stops={"c": (5, Decimal("1.5"))})}
    route = pickle.loads(
        pickle.dumps(HILL.route("a", "d", tanks=pickle.loads(pickle.dumps(tanks))))
    )
    assert (route.cost, route.stops) == (38, [GraphStop("c", 2, {"kwh": 2}, {})])
    route = HILL.route("a", "d", windows={"time": {"b": (25, None), "d": (None, 45.0)}})
    assert (route.cost, route.stops) == (45, [GraphStop("b", 1, {}, {"time": 15})])
    assert repr(HILL.route("b", "c").spent["kwh"]) == "-2"


@pytest.mark.parametrize("ban", [None, "no", math.inf, Decimal("inf")])
def test_forbidden_turn_is_reported_as_obstacle(ban):
    turns = {("a", "b", "c"): ban}
    assert HILL.route("a", "d", turns=turns) is None
    assert HILL.diagnose("a", "d", turns=turns).obstacles == ["turns"]


@pytest.mark.parametrize("seed", range(30))
def test_remedy_amount_is_minimal_and_feasible(seed):
    rng = random.Random(seed)
    graph = Graph([(node, node + 1, 1, rng.uniform(1, 9) / 7) for node in range(9)], ["km", "kwh"])
    for initial_tank, constraint, make_tank in (
        (0.1, "tank", Tank),
        (Tank(99, start=0), "start", lambda n: Tank(99, start=n)),
    ):
        (remedy,) = graph.diagnose(0, 9, tanks={"kwh": initial_tank}).remedies
        assert remedy.constraint == constraint
        assert graph.route(0, 9, tanks={"kwh": make_tank(remedy.amount)})
        assert not graph.route(0, 9, tanks={"kwh": make_tank(math.nextafter(remedy.amount, 0))})


@pytest.mark.parametrize(
    ("constraints", "error", "pattern"),
    [
        ({"minimize": "kwh"}, ValueError, "'?kwh.*negative"),
        ({"max": {"kwh": 9}}, ValueError, "'?kwh.*negative"),
        ({"tanks": 60}, TypeError, "tanks must be a dict"),
        ({"tanks": {"kw": 6}}, ValueError, "no column 'kw'"),
        ({"tanks": {"kwh": math.inf}}, ValueError, "capacity of tanks.*finite"),
        ({"tanks": {"kwh": Tank(5, start=6)}}, ValueError, "start.* is 6, but its capacity is 5"),
        ({"tanks": {"kwh": Tank(9, stops={"z": (1, 1)})}}, ValueError, "stop 'z' is not among"),
        ({"tanks": {"kwh": Tank(9, stops={"b": 1})}}, TypeError, r"\['b'\] must be \(stop, rate"),
        ({"tanks": {"kwh": Tank(9, stops={"b": (1, -1)})}}, ValueError, r"\['b'\]\[1\] is -1"),
        ({"windows": {"time": (1, 2)}}, TypeError, "by node"),
        ({"windows": {"time": {"b": (5, 4)}}}, ValueError, r"\['b'\].*never open"),
        ({"windows": {"time": {"b": (math.nan, 4)}}}, ValueError, r"\['b'\]\[0\] is nan"),
        ({"turns": {("a", "b"): 1}}, TypeError, "from, via, to"),
        ({"turns": {("a", "b", "d"): 1}}, ValueError, "no edge leads from 'b' to 'd'"),
        ({"turns": {("a", "b", "c"): "never"}}, TypeError, "'a', 'b', 'c'"),
        (
            {"tanks": {"kwh": Tank(9, stops={"b": (1, 1)})}, "windows": {"time": {"c": (50, 60)}}},
            ValueError,
            "cannot be answered exactly",
        ),
    ],
)
def test_invalid_constraints_are_rejected(constraints, error, pattern):
    with pytest.raises(error, match=pattern):
        HILL.route("a", "d", **constraints)


@pytest.mark.parametrize(
    "constraints",
    [
        {"tanks": {"kwh": 20}},
        {"windows": {"hops": {"b": (0, 9)}}},
        {"turns": {("a", "b", "c"): 1}},
    ],
)
def test_best_names_unsupported_constraint(constraints):
    with pytest.raises(ValueError, match=f"`best` takes no {next(iter(constraints))}: "):
        HILL.best("a", "d", 2, **constraints)


def test_route_total_is_sufficient_tank_capacity():
    graph = Graph([("a", "b", 1, 10 / 3), ("b", "c", 1, 1 / 7)], ["time", "kwh"])
    used = graph.route("a", "c").spent["kwh"]
    for tank in used, Tank(10, start=used):
        assert graph.route("a", "c", tanks={"kwh": tank}).cost == 2
    assert graph.route("a", "c", tanks={"kwh": math.nextafter(used, 0)}) is None
    assert graph.route("a", "c", tanks={"kwh": Tank(3.4, stops={"b": (5, None)})}).cost == 7
    with pytest.raises(TypeError, match="None to forbid"):
        graph.route("a", "c", turns={("a", "b", "c"): False})


def test_a_stopped_tradeoff_omits_a_route_that_an_equally_cheap_one_dominates():
    edges = [(node, node + 1, 1, toll) for node in range(4) for toll in (3, 1, 2)]
    graph = Graph(edges, ["time", "toll"])
    query = {"column": "toll", "windows": {"time": {2: (3, None)}}}
    assert [route.spent["toll"] for route in graph.tradeoff(0, 4, **query)] == [4]
    for max_states in range(1, 200):
        try:
            front = graph.tradeoff(0, 4, max_states=max_states, **query)
        except Stopped as stop:
            front = stop.partial or []
        assert all(route.spent["toll"] == 4 for route in front)
