"""Times solvers alternately on one input, and compares their results."""

import math
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

REPEATS = 3 if "--quick" in sys.argv else 7


def compare_solvers(
    case: str,
    solvers: Mapping[str, Callable[[], object]],
    compute_cost: Callable[[Any], float] = float,
    tolerance: float = 0,
) -> bool:
    """Prints each median and its ratio to the first, and returns whether all the costs agree."""
    times: dict[str, list[float]] = {name: [] for name in solvers}
    costs = {}
    for _ in range(REPEATS):
        for name, solve in solvers.items():
            start_time = time.perf_counter()
            result = solve()
            times[name].append(time.perf_counter() - start_time)
            costs[name] = compute_cost(result)
    baseline = next(iter(solvers))
    agrees = {
        name: math.isclose(cost, costs[baseline], rel_tol=tolerance) for name, cost in costs.items()
    }
    print(f"\n{case}: the route costs {costs[baseline]:g}")
    for name, runs in times.items():
        median = statistics.median(runs)
        ratio = median / statistics.median(times[baseline])
        mismatch_note = "" if agrees[name] else f"  DIFFERS: {costs[name]:g}"
        print(f"  {name:<22}{1000 * median:9.1f} ms {ratio:7.2f}x{mismatch_note}", flush=True)
    return all(agrees.values())
