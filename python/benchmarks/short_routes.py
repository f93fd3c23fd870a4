"""Times routes of up to 20 steps, a call each, against the A* of `w9-pathfinding`.

The arguments are Moving AI maps. Both solvers keep their grid from call to call.
"""

import importlib
import itertools
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import wayfront
from timing import compare_solvers

MAX_STEPS, QUERY_COUNT = 20, 1000

Cell = tuple[int, int]


def sample_nearby_pairs(grid: wayfront.Grid, diagonal: bool) -> list[tuple[Cell, Cell]]:
    rng, walls, (rows, columns) = random.Random(1), grid.walls, grid.shape
    cells = np.argwhere(~walls).tolist()
    pairs: list[tuple[Cell, Cell]] = []
    while len(pairs) < QUERY_COUNT:
        row, column = rng.choice(cells)
        goal = row + rng.randint(-MAX_STEPS, MAX_STEPS), column + rng.randint(-MAX_STEPS, MAX_STEPS)
        if 0 <= goal[0] < rows and 0 <= goal[1] < columns and not walls[goal]:
            route = grid.route((row, column), goal, diagonal=diagonal)
            if route and 1 <= len(route.path) - 1 <= MAX_STEPS:
                pairs.append(((row, column), goal))
    return pairs


def sum_lengths(routes: list[Any]) -> float:
    paths = (route.path if isinstance(route, wayfront.Route) else route for route in routes)
    return sum(math.dist(*move) for path in paths for move in itertools.pairwise(path))


def benchmark_case(path: Path, diagonal: bool) -> bool:
    envs, finders = (importlib.import_module(f"w9_pathfinding.{name}") for name in ("envs", "pf"))
    grid, rules = wayfront.Grid.read(path), envs.DiagonalMovement
    pairs = sample_nearby_pairs(grid, diagonal)
    # Its cells are (x, y), so the transpose lets it take the same pairs.
    finder = finders.AStar(
        envs.Grid(
            np.where(grid.walls.T, -1, 1).tolist(),
            diagonal_movement=rules.only_when_no_obstacle if diagonal else rules.never,
            diagonal_movement_cost_multiplier=math.sqrt(2),
        )
    )
    solvers: dict[str, Callable[[], object]] = {
        "wayfront": lambda: [grid.route(start, goal, diagonal=diagonal) for start, goal in pairs],
        "w9-pathfinding": lambda: [finder.find_path(start, goal) for start, goal in pairs],
    }
    case = f"{path.stem}, {'eight' if diagonal else 'four'}-way, {QUERY_COUNT} routes"
    return compare_solvers(case, solvers, sum_lengths, 1e-9)


def main() -> int:
    paths = [Path(argument) for argument in sys.argv[1:] if argument != "--quick"]
    if not paths:
        sys.exit("usage: short_routes.py [--quick] MAP...")
    agreements = [benchmark_case(path, diagonal) for path in paths for diagonal in (False, True)]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
