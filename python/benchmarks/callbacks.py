"""Times the engine with Python callbacks against searches written by hand: breadth-first with a
deque and a set, and with one resource, Dijkstra's algorithm on `heapq`.

"by hand" calls the same functions for successors and the goal, and takes a state apart itself.
"by hand, inlined" has the functions written into its loop.
"""

import heapq
import random
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from timing import compare_solvers
from wayfront import search

S = TypeVar("S", bound=Hashable)
WallState = tuple[int, int, int]
Board = tuple[int, ...]

SIDE, BREAKS = 200, 5
RNG = random.Random(1)
WALLS = [[int(RNG.random() < 0.3) for _ in range(SIDE)] for _ in range(SIDE)]
SLIDES = [[j for j in range(9) if abs(i // 3 - j // 3) + abs(i % 3 - j % 3) == 1] for i in range(9)]
SOLVED: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SCRAMBLED: Board = (8, 6, 7, 2, 5, 4, 3, 0, 1)
TARGET_NUMBER = 300_007
COSTS = [[RNG.randint(1, 9) for _ in range(SIDE)] for _ in range(SIDE)]


def search_breadth_first(
    start: S, successors: Callable[[S], Iterable[S]], is_goal: Callable[[S], bool]
) -> int | None:
    visited, queue = {start}, deque([(start, 0)])
    while queue:
        state, cost = queue.popleft()
        for next_state in successors(state):
            if next_state not in visited:
                if is_goal(next_state):
                    return cost + 1
                visited.add(next_state)
                queue.append((next_state, cost + 1))
    return None


def get_wall_moves(state: WallState) -> list[WallState]:
    row, column, broken = state
    moves = []
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < SIDE and 0 <= c < SIDE and (breaks := broken + WALLS[r][c]) <= BREAKS:
            moves.append((r, c, breaks))
    return moves


def is_corner(state: WallState) -> bool:
    return state[0] == state[1] == SIDE - 1


def search_walls_inlined() -> int | None:
    visited, queue = {(0, 0, 0)}, deque([(0, 0, 0, 0)])
    while queue:
        row, column, broken, cost = queue.popleft()
        for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
            if 0 <= r < SIDE and 0 <= c < SIDE:
                breaks = broken + WALLS[r][c]
                if breaks <= BREAKS and (next_state := (r, c, breaks)) not in visited:
                    if r == c == SIDE - 1:
                        return cost + 1
                    visited.add(next_state)
                    queue.append((r, c, breaks, cost + 1))
    return None


def get_weighted_moves(state: WallState) -> list[tuple[WallState, int]]:
    row, column, broken = state
    moves = []
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < SIDE and 0 <= c < SIDE and (breaks := broken + WALLS[r][c]) <= BREAKS:
            moves.append(((r, c, breaks), COSTS[r][c]))
    return moves


def search_dijkstra() -> int | None:
    """States leave the heap in order of cost, so the fewest breaks at a cell decide dominance."""
    min_breaks: dict[tuple[int, int], int] = {}
    queue = [(0, (0, 0, 0))]
    while queue:
        cost, state = heapq.heappop(queue)
        cell = state[:2]
        if min_breaks.get(cell, BREAKS + 1) <= state[2]:
            continue
        if is_corner(state):
            return cost
        min_breaks[cell] = state[2]
        for next_state, step in get_weighted_moves(state):
            if next_state[2] < min_breaks.get(next_state[:2], BREAKS + 1):
                heapq.heappush(queue, (cost + step, next_state))
    return None


def get_slide_moves(board: Board) -> Iterable[Board]:
    blank_index = board.index(0)
    for tile in SLIDES[blank_index]:
        next_state = list(board)
        next_state[blank_index], next_state[tile] = next_state[tile], 0
        yield tuple(next_state)


def get_number_moves(number: int) -> list[int]:
    return [
        next_state
        for next_state in (number - 1, number + 1, 2 * number)
        if 0 <= next_state <= TARGET_NUMBER + 1
    ]


def benchmark_case(
    case: str,
    start: S,
    successors: Callable[[S], Iterable[S]],
    is_goal: Callable[[S], bool],
    extra_solvers: dict[str, Callable[[], object]],
) -> bool:
    solvers: dict[str, Callable[[], object]] = {
        "wayfront": lambda: search.steps([start], successors, is_goal).cost(),
        "by hand": lambda: search_breadth_first(start, successors, is_goal),
    }
    return compare_solvers(case, solvers | extra_solvers)


def main() -> int:
    starts: list[WallState] = [(0, 0, 0)]
    pruned = search.steps(
        starts,
        get_wall_moves,
        is_corner,
        place=lambda state: state[:2],
        resources=lambda state: state[2],
    )
    weighted = search.weighted(
        starts,
        get_weighted_moves,
        is_corner,
        place=lambda state: state[:2],
        resources=lambda state: state[2],
    )
    extra_solvers: dict[str, Callable[[], object]] = {
        "by hand, inlined": search_walls_inlined,
        "wayfront, with a rule": pruned.cost,
    }
    agreements = [
        benchmark_case(
            "walls, 200 x 200, K = 5", starts[0], get_wall_moves, is_corner, extra_solvers
        ),
        benchmark_case("8-puzzle", SCRAMBLED, get_slide_moves, lambda board: board == SOLVED, {}),
        benchmark_case(
            "number line", 1, get_number_moves, lambda number: number == TARGET_NUMBER, {}
        ),
        compare_solvers(
            "walls and costs, one resource", {"wayfront": weighted.cost, "by hand": search_dijkstra}
        ),
    ]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
