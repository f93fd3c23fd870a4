"""Times distances and a matrix against SciPy, and a charging plan against Python callbacks.

The network is generated, or is the DIMACS files `time.gr` and `distance.gr` of `--data DIRECTORY`.
"""

import argparse
import importlib
import itertools
import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import wayfront
from timing import compare_solvers
from wayfront import search

sparse = importlib.import_module("scipy.sparse")
csgraph = importlib.import_module("scipy.sparse.csgraph")

STATION_COUNT, CHARGE_STEPS, TRIP_COUNT = 200, 20, 5


@dataclass
class Roads:
    nodes: int
    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    times: NDArray[np.int64]
    lengths: NDArray[np.int64]

    def matrix(self, weights: NDArray[Any]) -> Any:
        """As SciPy searches it with no conversion: CSR, of floats, with 32-bit indices."""
        endpoints = self.sources.astype(np.int32), self.targets.astype(np.int32)
        return sparse.csr_array((weights.astype(np.float64), endpoints), (self.nodes, self.nodes))


def generate_roads(side: int, rng: np.random.Generator) -> Roads:
    """A square of junctions with a quarter of the streets missing, and faster roads at intervals."""
    grid = np.arange(side * side).reshape(side, side)
    first = np.concatenate([grid[:, :-1].ravel(), grid[:-1].ravel()])
    second = np.concatenate([grid[:, 1:].ravel(), grid[1:].ravel()])
    line = np.where(second == first + 1, first // side, first % side)
    time_factor = np.select([line % 50 == 0, line % 10 == 0], [4, 7], 10)
    lengths = rng.integers(50, 500, len(first))
    times = lengths * (time_factor + rng.integers(0, 2, len(first))) // 10
    selection = np.tile((time_factor < 10) | (rng.random(len(first)) < 0.75), 2)
    two_way_columns = (first, second), (second, first), (times, times), (lengths, lengths)
    return Roads(side * side, *(np.concatenate(pair)[selection] for pair in two_way_columns))


def read_roads(directory: Path) -> Roads:
    """Of parallel arcs only the first is kept, as a matrix holds no more."""
    times, lengths = (
        np.loadtxt(directory / name, np.int64, comments=("c", "p"), usecols=(1, 2, 3))
        for name in ("time.gr", "distance.gr")
    )
    selection = np.unique(times[:, :2], axis=0, return_index=True)[1]
    sources, targets = times[selection, :2].T - 1
    return Roads(
        int(times[:, :2].max()), sources, targets, times[selection, 2], lengths[selection, 2]
    )


def sum_finite(costs: Any) -> float:
    array = np.asarray(costs)
    return float(array[np.isfinite(array)].sum())


def benchmark_distances(
    roads: Roads, kind: str, weights: NDArray[Any], rng: np.random.Generator
) -> bool:
    matrix = roads.matrix(weights)
    graph = wayfront.Graph.from_scipy(matrix)
    starts, goals = rng.choice(roads.nodes, (2, 100))
    single_source_solvers = {
        "wayfront": lambda: [graph.distances(start) for start in starts[:20]],
        "scipy": lambda: [csgraph.dijkstra(matrix, indices=start) for start in starts[:20]],
    }
    matrix_solvers = {
        "wayfront": lambda: graph.matrix(starts, goals),
        "scipy": lambda: csgraph.dijkstra(matrix, indices=starts)[:, goals],
    }
    agrees = compare_solvers(
        f"20 times one to all, {kind}", single_source_solvers, sum_finite, 1e-12
    )
    return (
        compare_solvers(
            f"100 x 100, {kind}, {os.cpu_count()} cores", matrix_solvers, sum_finite, 1e-12
        )
        and agrees
    )


def compute_energies(roads: Roads, rng: np.random.Generator) -> NDArray[np.int64]:
    """Drag rises with speed, and a descent gives back 60% of what the climb took."""
    heights = rng.normal(size=roads.nodes)
    neighbors = roads.matrix(np.ones(len(roads.sources))) + sparse.eye(roads.nodes)
    degrees = neighbors @ np.ones(roads.nodes)
    for _ in range(100):
        heights = neighbors @ heights / degrees
    climbs = heights[roads.targets] - heights[roads.sources]
    speeds = roads.lengths / np.maximum(roads.times, 1)
    flat = roads.lengths * (0.7 + 0.3 * speeds / np.median(speeds))
    climbs *= np.median(flat) / climbs.std()
    return np.asarray(np.ceil(flat + np.where(climbs > 0, climbs, 0.6 * climbs)), np.int64)


def solve_with_callbacks(
    adjacency: list[list[tuple[int, int, int]]], tank: wayfront.Tank, start: int, goal: int
) -> float:
    """A state is (node, charge). A stop charges to any of `CHARGE_STEPS` levels."""
    capacity, stops = int(tank.capacity), tank.stops
    charge_levels = [capacity * step // CHARGE_STEPS for step in range(1, CHARGE_STEPS + 1)]

    def get_moves(state: tuple[int, int]) -> list[tuple[tuple[int, int], Any]]:
        node, charge = state
        successors: list[tuple[tuple[int, int], Any]] = [
            ((target, min(charge - energy, capacity)), time)
            for target, time, energy in adjacency[node]
            if energy <= charge
        ]
        if node in stops:
            stop, rate = map(float, stops[node])
            successors += [
                ((node, to), stop + rate * (to - charge)) for to in charge_levels if to > charge
            ]
        return successors

    route = search.weighted(
        [(start, capacity)],
        get_moves,
        lambda state: state[0] == goal,
        place=lambda state: state[0],
        resources=lambda state: -state[1],
    ).route()
    return math.inf if route is None else route.cost


def benchmark_charging(roads: Roads, rng: np.random.Generator) -> bool:
    energy = compute_energies(roads, rng)
    columns = {"time": roads.times, "energy": energy}
    graph = wayfront.Graph.from_arrays(roads.sources, roads.targets, columns, nodes=roads.nodes)
    adjacency: list[list[tuple[int, int, int]]] = [[] for _ in range(roads.nodes)]
    table = np.column_stack([roads.sources, roads.targets, roads.times, energy])
    for source, target, time, used in table.tolist():
        adjacency[source].append((target, time, used))

    # The median trip takes two and a half tanks, and the best chargers fill one in a quarter of the
    # time that it lasts.
    pairs = rng.choice(roads.nodes, (200, 2)).tolist()
    unconstrained_routes = [route for route in graph.batch(pairs) if route]
    capacity = int(np.median([route.spent["energy"] for route in unconstrained_routes]) / 2.5)
    tank_duration = float(np.median([route.cost for route in unconstrained_routes])) / 2.5
    stops = {
        node: (
            int(tank_duration * rng.uniform(0.02, 0.08)),
            round(tank_duration / capacity / speed, 3),
        )
        for node, speed in zip(
            rng.choice(roads.nodes, min(STATION_COUNT, roads.nodes), replace=False).tolist(),
            rng.choice([1, 2, 4], STATION_COUNT).tolist(),
            strict=False,
        )
    }
    tank = wayfront.Tank(capacity, stops=stops)
    plans = ((pair, graph.route(*pair, tanks={"energy": tank})) for pair in pairs)
    trips = (pair for pair, plan in plans if plan and len(plan.stops) in (2, 3))
    agreements = [
        benchmark_case(graph, adjacency, tank, *trip)
        for trip in itertools.islice(trips, TRIP_COUNT)
    ]
    return len(agreements) == TRIP_COUNT and all(agreements)


def benchmark_case(
    graph: wayfront.Graph,
    adjacency: list[list[tuple[int, int, int]]],
    tank: wayfront.Tank,
    start: int,
    goal: int,
) -> bool:
    """Returns whether the exact plan costs no more than the discretized one."""
    costs = {}

    def solve_exact() -> None:
        route = graph.route(start, goal, tanks={"energy": tank})
        costs["exact"] = math.inf if route is None else route.cost

    def solve_discretized() -> None:
        costs["stepped"] = solve_with_callbacks(adjacency, tank, start, goal)

    solvers = {"wayfront": solve_exact, f"callbacks, {CHARGE_STEPS} steps": solve_discretized}
    compare_solvers(f"Charging from {start} to {goal}", solvers, lambda _: costs["exact"])
    print(f"  in steps it costs {costs['stepped'] / costs['exact'] - 1:.2%} more")
    return costs["exact"] <= costs["stepped"] * (1 + 1e-12)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, metavar="DIRECTORY")
    parser.add_argument("--side", type=int, default=224, help="of the generated square")
    parser.add_argument("--only", choices=["distances", "charging"])
    parser.add_argument("--quick", action="store_true", help="repeat each less often")
    options, rng = parser.parse_args(), np.random.default_rng(1)
    roads = read_roads(options.data) if options.data else generate_roads(options.side, rng)
    print(f"{roads.nodes} nodes and {len(roads.sources)} edges")
    agreements = []
    if options.only != "charging":
        seconds = roads.times * rng.uniform(0.09, 0.11, len(roads.times))
        agreements.append(benchmark_distances(roads, "whole weights", roads.times, rng))
        agreements.append(benchmark_distances(roads, "float weights", seconds, rng))
    if options.only != "distances":
        agreements.append(benchmark_charging(roads, np.random.default_rng(2)))
    return all(agreements)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
