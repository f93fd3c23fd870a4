"""Grids with layers, nodata, the mean cost and a spacing, against a search that uses no bound."""

import heapq
import itertools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

from wayfront import Graph, Grid, Stopped

MAX_BLOCKED_SIDES = {"never": 0, "one": 1, "always": 2}
COSTS = [[1, 1, 1], [2, 2, 2]]
RISK = [[0, 9, 0], [0, 0.5, 0]]


def make_case(seed):
    """Returns the arguments of a grid and the movement keywords. Cell (0, 0) is open."""
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(2, 7, 2))
    costs, risk = (rng.integers(0, 5, shape) * rng.choice([1, rng.random()]) for _ in range(2))
    walls, is_missing = rng.random((2, *shape)) < 0.12
    walls[0, 0] = is_missing[0, 0] = False
    (costs if seed % 2 else risk)[is_missing] = -9999
    arguments = {"costs": costs, "layers": {"risk": risk}, "walls": walls, "nodata": -9999}
    arguments |= {"step_cost": ("entered", "mean")[rng.integers(2)]}
    arguments |= {"spacing": ((1, 1), (30, 25))[rng.integers(2)]}
    moves = {"breaks": int(rng.integers(3)), "diagonal": bool(rng.integers(3))}
    return arguments, moves | {"corners": list(MAX_BLOCKED_SIDES)[rng.integers(3)]}


def find_fronts(arguments, breaks, diagonal, corners):
    """Returns each cell's Pareto-optimal (cost, risk, breaks) from (0, 0), cheapest first."""
    bands, walls = (arguments["costs"], arguments["layers"]["risk"]), arguments["walls"]
    is_missing = (bands[0] < 0) | (bands[1] < 0)
    is_blocked, (height, width) = walls | is_missing, arguments["spacing"]
    fronts = {cell: [] for cell in np.ndindex(walls.shape)}
    queue = [((0, 0, 0), (0, 0))]
    while queue:
        sums, cell = heapq.heappop(queue)
        if sums[2] > breaks or any(o[1] <= sums[1] and o[2] <= sums[2] for o in fronts[cell]):
            continue
        fronts[cell].append(sums)
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            target = cell[0] + down, cell[1] + right
            if target == cell or target not in fronts or is_missing[target]:
                continue
            side_count = int(is_blocked[cell[0], target[1]]) + int(is_blocked[target[0], cell[1]])
            if down and right and (not diagonal or side_count > MAX_BLOCKED_SIDES[corners]):
                continue
            length = math.sqrt((down * height) ** 2 + (right * width) ** 2)
            source = cell if arguments["step_cost"] == "mean" else target
            cost, risk = (Fraction((band[source] + band[target]) / 2 * length) for band in bands)
            next_sums = sums[0] + cost, sums[1] + risk, sums[2] + int(walls[target])
            heapq.heappush(queue, (next_sums, target))
    return {cell: [tuple(map(float, sums)) for sums in front] for cell, front in fronts.items()}


@pytest.mark.parametrize("seed", range(60))
def test_queries_match_reference(seed):
    arguments, moves = make_case(seed)
    grid, fronts = Grid(**arguments), find_fronts(arguments, **moves)
    expected = [front[0][0] if front else np.inf for front in fronts.values()]
    np.testing.assert_allclose(grid.distances((0, 0), **moves).ravel(), expected, rtol=1e-13)
    goal = max(fronts)
    tradeoff = grid.tradeoff((0, 0), goal, layer="risk", **moves)
    assert bool(tradeoff) == bool(fronts[goal])
    for limit in (0, *(risk for _, risk, _ in fronts[goal])):
        best = next((cost for cost, risk, _ in fronts[goal] if risk <= limit), None)
        route = grid.route((0, 0), goal, max={"risk": limit}, **moves)
        assert grid.batch([((0, 0), goal)], max={"risk": limit}, **moves) == [route]
        assert (route is None) == (best is None)
        if route:
            assert math.isclose(route.cost, best, rel_tol=1e-13)
            assert route.spent["risk"] <= limit
            broken = [tuple(cell) for cell in route.path.tolist() if grid.walls[tuple(cell)]]
            assert [event["cell"] for event in route.events] == broken
            assert route.spent["breaks"] == len(broken) <= moves["breaks"]
            costs = [point.cost for point in tradeoff if point.spent["risk"] <= limit * (1 + 1e-14)]
            assert costs[0] <= best * (1 + 1e-13)


@pytest.mark.parametrize("seed", range(20))
def test_an_unused_layer_changes_no_cost(seed):
    arguments, moves = make_case(seed)
    arrays = {"walls": arguments["walls"], "costs": arguments["costs"], "nodata": -9999}
    plain, layered = Grid(**arrays), Grid(**arrays, layers={"zero": np.zeros_like(arrays["walls"])})
    np.testing.assert_allclose(layered.distances((0, 0), **moves), plain.distances((0, 0), **moves))
    goal = plain.shape[0] - 1, plain.shape[1] - 1
    fronts = [grid.tradeoff((0, 0), goal, **moves) for grid in (plain, layered)]
    expected, actual = ([(r.cost, r.spent["breaks"]) for r in front] for front in fronts)
    np.testing.assert_allclose(actual, expected)


def test_a_limit_admits_exactly_the_reported_sum():
    costs, risk = np.random.default_rng(1).random((2, 40, 40))
    grid, limit = Grid(costs=costs, layers={"risk": risk}, step_cost="mean"), math.inf
    for _ in range(8):
        route = grid.route((0, 0), (39, 39), diagonal=True, max={"risk": limit})
        assert route.spent["risk"] <= limit
        assert (
            grid.route((0, 0), (39, 39), diagonal=True, max={"risk": route.spent["risk"]}) == route
        )
        limit = math.nextafter(route.spent["risk"], 0)


@pytest.mark.parametrize("breaks", [0, 2])
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kind", ["walls", "integers", "floats", "mean"])
def test_max_cost_keeps_exactly_the_cells_within_it(kind, diagonal, breaks):
    rng = np.random.default_rng(2)
    walls, costs = rng.random((30, 30)) < 0.15, rng.uniform(1, 9, (30, 30))
    walls[0, 0] = walls[20, 20] = False
    costs = {"walls": None, "integers": costs.round()}.get(kind, costs)
    grid = Grid(walls=walls, costs=costs, step_cost="mean" if kind == "mean" else "entered")
    starts, moves = [(0, 0), (20, 20)], {"breaks": breaks, "diagonal": diagonal}
    distances = grid.distances(starts, **moves)
    for limit in (0, *np.unique(distances)[::7], math.inf):
        expected = np.where(distances <= limit * (1 + walls.size * 2**-52), distances, np.inf)
        np.testing.assert_array_equal(grid.distances(starts, max_cost=limit, **moves), expected)


@pytest.mark.parametrize("breaks", [0, 1])
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("has_layer", [False, True])
@pytest.mark.parametrize("shape", [(8, 8), (1, 11)])
@pytest.mark.parametrize("cost", [1, 0.1])
def test_max_cost_admits_the_cost_of_a_route(cost, shape, has_layer, diagonal, breaks):
    layers = {"risk": np.zeros(shape)} if has_layer else None
    grid = Grid(costs=np.full(shape, cost), walls=np.zeros(shape), layers=layers)
    goal, moves = (shape[0] - 1, shape[1] - 1), {"breaks": breaks, "diagonal": diagonal}
    expected = grid.route((0, 0), goal, **moves).cost
    actual = grid.distances((0, 0), max_cost=expected, **moves)[goal]
    assert math.isclose(actual, expected, rel_tol=1e-14)
    assert grid.distances((0, 0), max_cost=expected * (1 - 1e-12), **moves)[goal] == np.inf


@pytest.mark.parametrize("breaks", [0, 1])
def test_max_cost_is_exact_for_integers(breaks):
    grid = Grid(costs=[[0, 4e15, 1]], walls=[[0, 0, 0]])
    assert grid.distances((0, 0), max_cost=4e15, breaks=breaks).tolist() == [[0, 4e15, np.inf]]


def test_a_gaussian_layer_takes_ordinary_limits():
    rows, columns = np.indices((41, 41))
    risk = np.exp(-((rows - 20) ** 2 + (columns - 20) ** 2) / 4)
    grid, ends = Grid(layers={"risk": risk}), ((20, 0), (20, 40))
    for limit in (1, 1e-3, 1e-9):
        # The cheapest detour is a straight row at some offset from the center.
        offset = next(offset for offset in range(21) if risk[20 + offset].sum() <= limit)
        route = grid.route(*ends, max={"risk": limit})
        assert route.cost == 40 + 2 * offset and route.spent["risk"] <= limit
    with pytest.raises(ValueError, match='"risk" is too small'):
        grid.route(*ends, max={"risk": 1e-39})


def test_max_cost_ends_the_search():
    grid = Grid(walls=np.zeros((300, 300)))
    assert np.isfinite(grid.distances((9, 9), max_cost=2, max_states=20)).sum() == 13


@pytest.mark.parametrize(
    ("values", "nodata"),
    [
        (np.array([[1, -9999, 1]], np.int16), -9999.0),
        (np.array([[1, 255, 1]], np.uint8), np.uint8(255)),
        (np.array([[1, 2**63 - 1, 2**63 - 2]]), 2**63 - 1),
        (np.array([[1, np.nan, 1]]), np.nan),
        (np.array([[1, -np.inf, 1]]), -np.inf),
        (np.array([[1, np.finfo(np.float32).min, 1]], np.float32), -3.4028235e38),
        (np.array([[1, -3.4028235e38, 1]], np.float32), np.float64(-3.4028235e38)),
        (np.ma.masked_less([[1, -5, 1]], 0), None),
        (list(np.ma.masked_invalid([[1, np.nan, 1]])), -1),
    ],
)
def test_missing_cells_cannot_be_entered(values, nodata):
    for arrays in ({"costs": values}, {"layers": {"risk": values}}):
        grid = Grid(**arrays, nodata=nodata)
        assert grid.distances((0, 2), breaks=1).tolist() == [[np.inf, np.inf, 0]]
        with pytest.raises(ValueError, match=r"start is \(0, 1\).*nodata"):
            grid.route((0, 1), (0, 0))


@pytest.mark.parametrize("nodata", [-9999, 256, 0.5, np.nan, 1e-60])
def test_nodata_outside_the_dtype_matches_nothing(nodata):
    for dtype in (np.uint8, np.float32, bool):
        assert (
            Grid(costs=np.array([[0, 0, 1]], dtype), nodata=nodata).route((0, 0), (0, 2)).cost == 1
        )


@pytest.mark.parametrize(
    ("arguments", "error", "pattern"),
    [
        ({"layers": {"risk": [[0, -1]]}}, ValueError, r"layers\['risk'\] has -1 at \(0, 1\)"),
        ({"layers": {"risk": [[np.nan, 1]]}}, ValueError, r"has nan at \(0, 0\)"),
        ({"layers": {"risk": [[1]]}}, ValueError, r"layers\['risk'\] has \(1, 1\)"),
        ({"layers": {"breaks": [[1, 1]]}}, ValueError, "broken walls"),
        ({"layers": {1: [[1, 1]]}}, TypeError, "name of a layer"),
        ({"layers": [[1, 1]]}, TypeError, "dict of arrays"),
        ({"nodata": "nan"}, TypeError, "nodata"),
        ({"step_cost": "average"}, ValueError, "step_cost"),
        ({"spacing": (30, -30)}, ValueError, "spacing has -30"),
        ({"spacing": np.nan}, ValueError, "spacing has nan"),
        ({"spacing": (1, 2, 3)}, ValueError, "length is 3"),
        ({"spacing": ("1", 2)}, TypeError, "spacing"),
    ],
)
def test_bad_grid_arguments(arguments, error, pattern):
    with pytest.raises(error, match=pattern):
        Grid(costs=[[1, 1]], **arguments)


def test_bad_query_arguments():
    grid, ends = Grid(costs=COSTS, layers={"risk": RISK}), ((0, 0), (0, 2))
    with pytest.raises(ValueError, match="did you mean 'risk'"):
        grid.route(*ends, max={"rsk": 1})
    with pytest.raises(ValueError, match="did you mean 'risk'"):
        grid.tradeoff(*ends, layer="Risk")
    with pytest.raises(ValueError, match=r"its layers are \[\]"):
        Grid(costs=COSTS).batch([ends], max={"risk": 1})
    with pytest.raises(ValueError, match=r"max\['risk'\] is -1"):
        grid.route(*ends, max={"risk": -1})
    with pytest.raises(ValueError, match="max_cost is nan"):
        grid.distances((0, 0), max_cost=np.nan)
    with pytest.raises(TypeError, match="layer, breaks or both"):
        grid.tradeoff(*ends)


def test_pickles_keep_the_raster_fields():
    layers = {"risk": np.ma.masked_equal(RISK, 9), "costs": COSTS}
    grid = Grid(layers=layers, step_cost="mean", spacing=(3, 4))
    copy = pickle.loads(pickle.dumps(grid))
    route = copy.route((0, 0), (0, 2))
    assert route == grid.route((0, 0), (0, 2)) == pickle.loads(pickle.dumps(route))
    assert (route.cost, route.spent) == (14, {"breaks": 0, "risk": 2, "costs": 25})
    assert copy.layers["risk"][0, 1] == np.inf and route._repr_png_().startswith(b"\x89PNG")
    _, (_, version, fields, arrays) = Grid(costs=COSTS, nodata=2).__reduce__()
    assert (version, [*fields, *arrays]) == (1, ["walls", "costs"])


@pytest.mark.parametrize(
    "arguments", [{"layers": {"risk": RISK}}, {"step_cost": "mean"}, {"spacing": 2}]
)
def test_raster_fields_need_pickle_version_3(arguments, monkeypatch):
    stored = pickle.dumps(Grid(costs=COSTS, **arguments))
    monkeypatch.setattr("wayfront._pickle.VERSION", 2)
    with pytest.raises(ValueError, match=r"format version 3.*install a later Wayfront"):
        pickle.loads(stored)


def collect_stops(find_route):
    """Returns the exception for each of some growing state limits, and the final route."""
    stops = []
    for power in itertools.count():
        try:
            return stops, find_route(max_states=int(1.2**power))
        except Stopped as stop:
            stops.append(stop)


@pytest.mark.parametrize("kind", ["grid", "graph"])
def test_a_stopped_route_is_feasible(kind):
    costs, risk = np.random.default_rng(3).random((2, 30, 30))
    if kind == "grid":
        space, ends = Grid(costs=costs, layers={"risk": risk}), ((0, 0), (29, 29))
    else:
        cells = list(np.ndindex(29, 29))
        steps = [
            ((row, column), (row + down, column + 1 - down))
            for row, column in cells
            for down in (0, 1)
        ]
        edges = [(source, target, costs[target], risk[target]) for source, target in steps]
        space, ends = Graph(edges, ["cost", "risk"]), ((0, 0), (28, 28))
    stops, best = collect_stops(lambda **limits: space.route(*ends, max={"risk": 22}, **limits))
    assert stops[0].partial is None and stops[-1].partial is not None
    for stop in stops:
        assert stop.bound <= best.cost
        if route := stop.partial:
            assert type(route) is type(best) and tuple(route.path[-1]) == ends[1]
            assert route.spent["risk"] <= 22 and route.cost >= best.cost


@pytest.mark.parametrize("spacing", [(1, 1), (30, 25)])
def test_mean_distances_equal_scikit_image(spacing):
    graph = pytest.importorskip("skimage.graph")
    costs = np.random.default_rng(4).uniform(-1, 9, (60, 70))
    costs[0, 0] = 1
    expected, _ = graph.MCP_Geometric(costs, sampling=spacing).find_costs([(0, 0)])
    grid = Grid(costs=np.ma.masked_less(costs, 0), step_cost="mean", spacing=spacing)
    np.testing.assert_array_equal(grid.distances((0, 0), diagonal=True, corners="always"), expected)
