"""Times the cheapest route within a budget against cspy, each from a NetworkX graph."""

import importlib
import random
import sys
from typing import Any

import numpy as np

import wayfront
from timing import compare_solvers

cspy = importlib.import_module("cspy")
networkx = importlib.import_module("networkx")


def make_street_grid(side: int) -> Any:
    """A square of two-way streets, with the endpoints and attributes that cspy requires."""
    rng, graph = random.Random(side), networkx.DiGraph(n_res=2)
    names: dict[object, str] = {(0, 0): "Source", (side - 1, side - 1): "Sink"}
    for endpoints in networkx.grid_2d_graph(side, side).to_directed().edges:
        source, target = (names.get(end, str(end)) for end in endpoints)
        if target != "Source" and source != "Sink":
            price, time = rng.randint(1, 100), rng.randint(1, 100)
            graph.add_edge(source, target, weight=price, time=time, res_cost=np.array([time, 1]))
    return graph


def solve_with_wayfront(graph: Any, budget: int) -> float | None:
    copy = wayfront.Graph.from_networkx(graph, ["weight", "time"])
    route = copy.route("Source", "Sink", max={"time": budget})
    return None if route is None else route.cost


def solve_with_cspy(graph: Any, budget: int, direction: str) -> float:
    solver = cspy.BiDirectional(graph, [budget, len(graph)], [0, 0], direction=direction)
    solver.run()
    return float(solver.total_cost)


def benchmark_case(side: int) -> bool:
    graph = make_street_grid(side)
    copy = wayfront.Graph.from_networkx(graph, ["weight", "time"])
    times = [route.spent["time"] for route in copy.tradeoff("Source", "Sink", column="time")]
    # Halfway between the time of the fastest route and that of the cheapest.
    budget = int(min(times) + max(times)) // 2
    solvers = {
        "wayfront": lambda: solve_with_wayfront(graph, budget),
        "cspy, both ways": lambda: solve_with_cspy(graph, budget, "both"),
        "cspy, forward": lambda: solve_with_cspy(graph, budget, "forward"),
    }
    return compare_solvers(f"{side * side} nodes", solvers)


if __name__ == "__main__":
    agreements = [benchmark_case(side) for side in (10, 20, 30)]
    sys.exit(0 if all(agreements) else 1)
