"""Grid queries, compared with a reference Dijkstra search."""

import heapq
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from wayfront import Grid


def generate_moves(walls, costs, cell, diagonal, corners):
    """Yields each neighbor of `cell` with the cost of the move."""
    row, column = cell
    for row_offset, column_offset in np.ndindex(3, 3):
        neighbor = (row + row_offset - 1, column + column_offset - 1)
        if neighbor == cell or not (
            0 <= neighbor[0] < len(walls) and 0 <= neighbor[1] < len(walls[0])
        ):
            continue
        is_diagonal = row_offset != 1 and column_offset != 1
        sides = [(row, neighbor[1]), (neighbor[0], column)]
        blocked = sum(bool(walls[side] or costs[side] == np.inf) for side in sides)
        if is_diagonal and (not diagonal or blocked > ["never", "one", "always"].index(corners)):
            continue
        if costs[neighbor] < np.inf:
            yield neighbor, float(costs[neighbor]) * (math.sqrt(2) if is_diagonal else 1)


def compute_reference_costs(walls, costs, starts, breaks=0, diagonal=False, corners="never"):
    """The minimum costs, indexed by walls broken, row and column."""
    min_costs = np.full((breaks + 1, *walls.shape), np.inf)
    frontier = [(0.0, 0, start) for start in starts]
    while frontier:
        cost, broken, cell = heapq.heappop(frontier)
        if broken <= breaks and min_costs[broken][cell] == np.inf:
            min_costs[broken][cell] = cost
            for neighbor, step in generate_moves(walls, costs, cell, diagonal, corners):
                heapq.heappush(frontier, (cost + step, broken + int(walls[neighbor]), neighbor))
    return min_costs


def assert_valid_route(
    route, walls, costs, endpoints, expected_cost, breaks=0, diagonal=False, corners="never"
):
    if expected_cost == np.inf:
        assert route is None
        return
    path = [tuple(cell) for cell in route.path.tolist()]
    assert (path[0], path[-1]) == endpoints and route.path.dtype == np.int64
    steps = itertools.pairwise(path)
    path_cost = sum(
        dict(generate_moves(walls, costs, cell, diagonal, corners))[neighbor]
        for cell, neighbor in steps
    )
    assert route.cost == pytest.approx(expected_cost) and path_cost == pytest.approx(expected_cost)
    broken = [(step, cell) for step, cell in enumerate(path) if walls[cell]]
    assert route.spent == {"breaks": len(broken)} and len(broken) <= breaks
    assert route.events == [
        {"step": step, "cell": cell, "action": "opens", "amounts": {"breaks": 1}}
        for step, cell in broken
    ]


COSTS = {
    "none": None,
    "small": lambda rng, shape: rng.integers(0, 10, shape),
    "large": lambda rng, shape: rng.integers(1, 10**7, shape),
    "fractions": lambda rng, shape: rng.random(shape),
    "narrow": lambda rng, shape: rng.uniform(1, 3, shape),
    "equal": lambda rng, shape: np.full(shape, 2.5),
}


def make_random_grid(rng, kind, shape):
    walls = rng.random(shape) < rng.choice([0, 0.2, 0.5])
    costs = np.ones(shape)
    if COSTS[kind]:
        costs = np.where(rng.random(shape) < 0.1, np.inf, COSTS[kind](rng, shape))
    start = tuple(rng.integers(shape).tolist())
    walls[start], costs[start] = False, costs[start] if costs[start] < np.inf else 1
    grid = Grid(
        walls=walls if walls.any() or kind == "none" else None, costs=costs if COSTS[kind] else None
    )
    return grid, walls, costs, start


@pytest.mark.parametrize("kind", COSTS)
def test_every_query_matches_reference_dijkstra(kind):
    rng, tradeoff_count = np.random.default_rng(1), 0
    for _ in range(40):
        shape = tuple(rng.integers(1, 9, 2).tolist())
        grid, walls, costs, start = make_random_grid(rng, kind, shape)
        assert np.array_equal(grid.walls, walls) and np.array_equal(grid.costs, costs)
        for _ in range(2):
            options = {
                "breaks": int(rng.integers(4)),
                "diagonal": rng.random() < 0.5,
                "corners": str(rng.choice(["never", "one", "always"])),
            }
            min_costs = compute_reference_costs(walls, costs, [start], **options)
            np.testing.assert_allclose(grid.distances(start, **options), min_costs.min(axis=0))
            pairs = [(start, tuple(rng.integers(shape).tolist())) for _ in range(4)]
            for endpoints, batched in zip(pairs, grid.batch(pairs, **options), strict=True):
                by_breaks = min_costs[:, endpoints[1][0], endpoints[1][1]].tolist()
                for route in (batched, grid.route(*endpoints, **options)):
                    assert_valid_route(route, walls, costs, endpoints, min(by_breaks), **options)
                front = [
                    (cost, broken)
                    for broken, cost in enumerate(by_breaks)
                    if cost < min(by_breaks[:broken], default=np.inf) * (1 - 1e-12)
                ]
                routes = grid.tradeoff(*endpoints, **options)
                for route, (cost, broken) in zip(routes, reversed(front), strict=True):
                    assert_valid_route(route, walls, costs, endpoints, cost, **options)
                    assert route.spent["breaks"] == broken
                tradeoff_count += len(routes) > 1
    assert tradeoff_count > 0


@pytest.mark.parametrize("kind", ["none", "small", "fractions"])
def test_nearby_endpoints_on_large_grid(kind):
    rng = np.random.default_rng(2)
    for diagonal in (False, True):
        grid, walls, costs, start = make_random_grid(rng, kind, (70, 70))
        options = {"breaks": 1, "diagonal": diagonal}
        min_costs = compute_reference_costs(walls, costs, [start], **options).min(axis=0)
        for offset in np.ndindex(9, 9):
            goal = tuple(np.clip(np.add(start, offset) - 4, 0, 69).tolist())
            route = grid.route(start, goal, **options)
            assert_valid_route(route, walls, costs, (start, goal), min_costs[goal], **options)


def test_nearby_endpoints_with_long_detour():
    walls = np.zeros((100, 100), bool)
    walls[:99, 50:52] = True
    grid = Grid(walls=walls, costs=np.full(walls.shape, 2))
    assert grid.route((0, 49), (0, 52), breaks=1).cost == 2 * (99 + 3 + 99)


@pytest.mark.parametrize("costs", [None, [[1, 1, 1, 1, 1]]])
def test_distances_from_several_starts(costs):
    grid = Grid(walls=["....."], costs=costs)
    for starts in ([(0, 0), (0, 4)], np.array([[0, 0], [0, 4]]), {(0, 0), (0, 4)}):
        assert grid.distances(starts).tolist() == [[0, 1, 2, 1, 0]]


def test_breaks_may_exceed_64_bits():
    for costs in (None, [[1, 2, 3]]):
        assert Grid(walls=[".#."], costs=costs).route((0, 0), (0, 2), breaks=10**30).spent == {
            "breaks": 1
        }
        assert len(Grid(walls=[".#."], costs=costs).tradeoff((0, 0), (0, 2), breaks=10**30)) == 1


def test_cost_is_int_if_all_costs_are_integral():
    def format_cost(costs, **options):
        return repr(Grid(costs=costs).route((0, 0), (len(costs) - 1, 1), **options).cost)

    assert format_cost([[1.0, 2.0, np.inf]]) == "2"
    assert format_cost([[1.0, 1e6]]) == "1000000"
    assert format_cost([[0.5, 2.0]]) == "2.0"
    assert format_cost([[1, 2**60]]) == repr(2.0**60)
    assert format_cost([[1, 1], [1, 1]], diagonal=True) == repr(math.sqrt(2))


def test_route_equality_and_repr():
    grid = Grid(walls=[".#.", "..."])
    route = grid.route((0, 0), (0, 2), breaks=1)
    assert route == grid.route((0, 0), (0, 2), breaks=1) != grid.route((0, 0), (0, 2))
    assert route not in (None, 2)
    assert repr(route) == "<Route (0, 0) to (0, 2): cost=2, steps=2, breaks=1>"
    assert repr(grid) == "<Grid 2 x 3: 1 walls>"


@pytest.mark.parametrize("scale", [1, 0.5])
def test_a_picture_shows_the_costs(scale):
    def render_png(corner):
        costs = scale * np.array([[1, 1, 1], [9, 9, corner]])
        return Grid(costs=costs).route((0, 0), (0, 2))._repr_png_()

    assert render_png(3).startswith(b"\x89PNG") and render_png(3) == render_png(3) != render_png(7)
    assert Grid(walls=[".#."]).route((0, 0), (0, 2), breaks=1)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("kind", ["none", "small"])
def test_threads_may_share_a_grid(kind):
    grid, _, _, start = make_random_grid(np.random.default_rng(3), kind, (60, 60))
    min_costs = [grid.distances(start, breaks=breaks) for breaks in range(6)]

    def matches_distances(index):
        goal, breaks = divmod(index * 17, 60), index % 6
        route = grid.route(start, goal, breaks=breaks)
        return (route.cost if route else np.inf) == min_costs[breaks][goal]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(matches_distances, range(200)))


def test_map_files(tmp_path):
    path = tmp_path / "map"
    for data in ("S#G\r\n".encode("utf-16"), b"0,1,0", b"P5 3 1 255\n\xff\0\xff"):
        path.write_bytes(data)
        assert Grid.read(path).walls.tolist() == [[False, True, False]]
    with pytest.raises(FileNotFoundError):
        Grid.read(tmp_path / "missing")
