"""Times a route across a 1000 x 1000 four-way grid of costs, against the packages that do this.

Each solver starts from the same array and ends with a path, so conversion is included. The
cost of every path is recomputed, and must be the same.
"""

import functools
import importlib
import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import wayfront
from timing import compare_solvers

SIDE = 1000
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)

Array = NDArray[Any]
# From the module and the costs to a path.
Solver = Callable[[Any, Array], Array]


def solve_with_wayfront(_: Any, costs: Array) -> Array:
    route = wayfront.Grid(costs=costs).route(START, GOAL)
    assert route is not None
    return route.path


def solve_with_pyastar2d(module: Any, costs: Array) -> Array:
    weights = costs.astype(np.float32, copy=False)
    return np.asarray(module.astar_path(weights, START, GOAL, allow_diagonal=False))


def solve_with_dijkstra3d(module: Any, costs: Array, **options: bool) -> Array:
    # It works in Fortran order, so the transpose avoids a copy. The endpoints are symmetric.
    path = module.dijkstra(costs.T, START, GOAL, connectivity=4, **options)
    return np.asarray(path)[:, 1::-1]


def solve_with_tcod(module: Any, costs: Array) -> Array:
    """For integer costs only."""
    costs = costs.astype(np.int32) if costs.dtype.kind == "f" else costs
    finder = module.Pathfinder(module.SimpleGraph(cost=costs, cardinal=1, diagonal=0))
    finder.add_root(START)
    return np.asarray(finder.path_to(GOAL))


def solve_with_tcod_astar(module: Any, costs: Array) -> Array:
    finder = module.AStar(costs.astype(np.float32, copy=False), diagonal=0)
    return np.array([START, *finder.get_path(*START, *GOAL)])


def solve_with_skimage(module: Any, costs: Array) -> Array:
    search = module.MCP(costs, fully_connected=False)
    search.find_costs([START], [GOAL])
    return np.asarray(search.traceback(GOAL))


# Each way to use a package, with its module.
SOLVERS: dict[str, tuple[str, Solver]] = {
    "wayfront": ("wayfront", solve_with_wayfront),
    "pyastar2d": ("pyastar2d", solve_with_pyastar2d),
    "dijkstra3d": ("dijkstra3d", solve_with_dijkstra3d),
    "dijkstra3d, compass": ("dijkstra3d", functools.partial(solve_with_dijkstra3d, compass=True)),
    "dijkstra3d, two-way": (
        "dijkstra3d",
        functools.partial(solve_with_dijkstra3d, bidirectional=True),
    ),
    "tcod, Pathfinder": ("tcod.path", solve_with_tcod),
    "tcod, AStar": ("tcod.path", solve_with_tcod_astar),
    "scikit-image": ("skimage.graph", solve_with_skimage),
}


def compute_cost(path: Array, costs: Array) -> float:
    """NaN if the path is not a four-way walk between the endpoints."""
    path = path.astype(np.int64)
    has_endpoints = (tuple(path[0]), tuple(path[-1])) == (START, GOAL)
    if not has_endpoints or (np.abs(np.diff(path, axis=0)).sum(axis=1) != 1).any():
        return math.nan
    return float(costs[path[1:, 0], path[1:, 1]].sum(dtype=np.float64))


def import_installed_modules() -> dict[str, Any]:
    modules = {}
    for name in dict.fromkeys(module for module, _ in SOLVERS.values()):
        try:
            modules[name] = importlib.import_module(name)
        except ImportError:
            print(f"{name} is not installed, and is left out")
    return modules


def benchmark_case(case: str, costs: Array, modules: dict[str, Any]) -> bool:
    is_integral = bool((costs % 1 == 0).all())
    solvers = {
        name: functools.partial(solve, modules[module], costs)
        for name, (module, solve) in SOLVERS.items()
        if module in modules and (is_integral or solve is not solve_with_tcod)
    }
    # Some add in float32, and so may choose a path that is costlier by a rounding error.
    return compare_solvers(
        case, solvers, lambda path: compute_cost(path, costs), 0 if is_integral else 1e-5
    )


def main() -> int:
    rng = np.random.default_rng(1)
    integer_costs = rng.integers(1, 10, (SIDE, SIDE))
    cases: dict[str, Array] = {
        f"1 to 9 as {dtype}": integer_costs.astype(dtype) for dtype in ("int64", "uint8", "float32")
    }
    cases["fractions from 1 to 9 as float64"] = rng.uniform(1, 9, (SIDE, SIDE))
    modules = import_installed_modules()
    agreements = [benchmark_case(case, costs, modules) for case, costs in cases.items()]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
