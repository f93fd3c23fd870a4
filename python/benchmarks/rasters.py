"""Times rasters: `distances` against scikit-image, and routes under a binding limit on a layer.

Each time includes the construction of the grid. `--seed N` changes the input.
"""

import argparse
import functools
import importlib
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import wayfront
from timing import compare_solvers

DISTANCES_SIDE, ROUTE_SIDE = 2000, 400
# The position of each limit between the least risk of any route and that of the cheapest one.
LIMIT_FRACTIONS = (0.02, 0.1, 0.3, 0.6, 0.9)
TIMEOUT_SECONDS = 10

Array = NDArray[np.float64]
# Each maps a spatial frequency, in cycles per cell, to an amplitude.
SPECTRA: dict[str, Callable[[Array], Array]] = {
    "white noise": np.ones_like,
    "fractal terrain": lambda frequency: np.maximum(frequency, 1 / ROUTE_SIDE) ** -1.8,
    "small hills": lambda frequency: np.exp(-((40 * frequency) ** 2)),
    "large hills": lambda frequency: np.exp(-((150 * frequency) ** 2)),
}


def generate_field(rng: np.random.Generator, spectrum: Callable[[Array], Array]) -> Array:
    """Returns random values from 0 to 1 with this spectrum."""
    frequencies = np.fft.fftfreq(ROUTE_SIDE)
    amplitudes = spectrum(np.hypot(*np.meshgrid(frequencies, frequencies)))
    field = np.fft.ifft2(np.fft.fft2(rng.random(amplitudes.shape)) * amplitudes).real
    return np.asarray((field - field.min()) / np.ptp(field))


def find_route(costs: Array, risk: Array, limit: float = np.inf) -> wayfront.Route:
    grid = wayfront.Grid(costs=costs, layers={"risk": risk}, step_cost="mean")
    goal = (ROUTE_SIDE - 1, ROUTE_SIDE - 1)
    route = grid.route((0, 0), goal, diagonal=True, max={"risk": limit}, timeout=TIMEOUT_SECONDS)
    assert route is not None and route.spent["risk"] <= limit
    return route


def time_limited_routes(costs: Array, risk: Array) -> list[float]:
    """Returns the seconds for each of `LIMIT_FRACTIONS`, or inf after a timeout."""
    min_risk, max_risk = find_route(risk, costs).cost, find_route(costs, risk).spent["risk"]
    times = []
    for fraction in LIMIT_FRACTIONS:
        start_time = time.perf_counter()
        try:
            find_route(costs, risk, min_risk + fraction * (max_risk - min_risk))
            times.append(time.perf_counter() - start_time)
        except wayfront.Stopped:
            times.append(np.inf)
    return times


def benchmark_distances(rng: np.random.Generator) -> bool:
    """Returns whether every distance is equal to scikit-image's."""
    try:
        graph = importlib.import_module("skimage.graph")
    except ImportError:
        print("scikit-image is not installed, so distances are not compared")
        return True
    costs = rng.uniform(1, 9, (DISTANCES_SIDE, DISTANCES_SIDE))

    def solve_with_wayfront() -> Array:
        grid = wayfront.Grid(costs=costs, step_cost="mean", spacing=(30, 25))
        return grid.distances((0, 0), diagonal=True, corners="always")

    def solve_with_scikit_image() -> Array:
        return np.asarray(graph.MCP_Geometric(costs, sampling=(30, 25)).find_costs([(0, 0)])[0])

    solvers = {"wayfront": solve_with_wayfront, "scikit-image": solve_with_scikit_image}
    compare_solvers("all distances, to the far corner", solvers, lambda result: result[-1, -1])
    is_equal = np.array_equal(solve_with_wayfront(), solve_with_scikit_image())
    print(f"  every value is equal: {is_equal}")
    return is_equal


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="make fewer repeats")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    for name, spectrum in SPECTRA.items():
        generate = functools.partial(generate_field, rng, spectrum)
        times = []
        for _ in range(2 if arguments.quick else 6):
            times += time_limited_routes(1 + 8 * generate(), generate())
        median, worst = statistics.median(times), max(times)
        print(
            f"{name:<16}{len(times)} routes: median {median:.2f} s, worst {worst:.2f} s", flush=True
        )
    return 0 if benchmark_distances(rng) else 1


if __name__ == "__main__":
    sys.exit(main())
