"""Exact search of any state space, with dominance.

A state is any hashable object. Make a `Search` with `steps`, `weighted` or `labelled`, then call
one of its query methods.

>>> from wayfront import search
>>> search.steps([1], lambda n: [n + 1, 2 * n], lambda n: n == 10).route().path
[1, 2, 4, 5, 10]
"""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from wayfront import _native
from wayfront._arguments import make_type_error, validate_count, validate_non_negative
from wayfront._errors import Stopped
from wayfront._limits import Limits, convert_limits
from wayfront._pickle import Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Audit", "Route", "Search", "Statistics", "Verdict", "labelled", "steps", "weighted"]

S = TypeVar("S", bound=Hashable)

_REQUIRED_CALLBACKS = ("successors", "is_goal")
_OPTIONAL_CALLBACKS = ("place", "resources", "lower_bound")


@dataclass(frozen=True)
class Route(Stored, Generic[S], kind="search route"):
    """Every state from a start to a goal. `moves` has the labels of a `labelled` search."""

    cost: float
    path: list[S]
    moves: list[Any]

    def __repr__(self) -> str:
        return f"<search.Route of cost {self.cost}: {reprlib.repr(self.path)}>"


@dataclass(frozen=True)
class Verdict(Stored, Generic[S], kind="search verdict"):
    """What `Search.check` found. It is true if the search is sound, and prints as its message.

    `route` is the counterexample for an unsound search: the route that the rule loses, or one that
    costs less than the lower bound at its start.
    """

    is_sound: bool
    message: str
    route: Route[S] | None

    def __bool__(self) -> bool:
        return self.is_sound

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Verdict: {self.message}>"


@dataclass(frozen=True)
class Audit(Stored, Generic[S], kind="search audit"):
    """What `Search.audit` found. It is true if `status` is "ok".

    `best` is a cheapest route to a goal. If there is one, `softlock` is a cheapest route into a
    state from which no goal is reachable. It has no moves if one of several starts is stuck.
    """

    _version = 2

    best: Route[S] | None
    softlock: Route[S] | None

    @property
    def status(self) -> Literal["ok", "unsolvable", "softlock"]:
        """The verdict."""
        if self.best is None:
            return "unsolvable"
        return "ok" if self.softlock is None else "softlock"

    @property
    def cost(self) -> float | None:
        """The cost of winning."""
        return None if self.best is None else self.best.cost

    @property
    def path(self) -> list[S] | None:
        """The path into the soft-lock if there is one, or else that of the best route."""
        route = self.softlock or self.best
        return None if route is None else route.path

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(frozen=True)
class Statistics(Stored, kind="search statistics"):
    """The counters of a search.

    A generated label is either `kept` or `discarded`. A kept one is `superseded` if it is dominated
    while queued, and `expanded` when its successors are generated. `bytes` is the memory counted
    against `max_memory`.
    """

    _version = 2

    kept: int
    discarded: int
    superseded: int
    expanded: int
    places: int
    bytes: int


class Search(Stored, Generic[S], kind="search"):
    """A state space with optional pruning. Create one with `steps`, `weighted` or `labelled`.

    Each query runs a new search, takes the keywords of `wayfront.Limits`, and propagates exceptions
    from callbacks unchanged. Callbacks must give the same result for the same state.
    """

    def __init__(
        self, _kind: str, _starts: Iterable[S], _given: tuple[Callable[[S], object] | None, ...]
    ) -> None:
        callbacks = dict(zip(_REQUIRED_CALLBACKS + _OPTIONAL_CALLBACKS, _given, strict=True))
        starts = _validate_states("start", _starts)
        for name, callback in callbacks.items():
            if not callable(callback) and (callback is not None or name in _REQUIRED_CALLBACKS):
                raise make_type_error(name, "a function of a state", callback)
        if callbacks["resources"] is not None and callbacks["place"] is None:
            raise ValueError("resources need a place: only arrivals at one place are compared")
        self._moves, self._starts, self._callbacks = _kind, starts, callbacks
        self._state_bytes = max(map(_estimate_size, self._starts), default=0)

    def route(self, *, max_cost: float | None = None, **limits: Unpack[Limits]) -> Route[S] | None:
        """A cheapest route to a goal. Raises `Stopped` if all remaining routes exceed `max_cost`.

        `Stopped` has `statistics`, and as `partial` the route to the expanded state with the
        minimum lower bound, or without a bound the last.
        """
        return _convert_route(self._run_query("route", max_cost, limits))

    def deepening(
        self, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> Route[S] | None:
        """As `route`, by IDA*, in memory that grows only with the route's length.

        It suits puzzles with a good `lower_bound`, and rejects a `place`. Most states are searched
        again for each path to them, so it may take exponential time to find that there is no route.

        >>> search.steps([5], lambda n: [n - 1, 2 * n], lambda n: n == 16).deepening().path
        [5, 4, 8, 16]
        """
        self._reject_place("deepening")
        return _convert_route(self._run_query("deepening", max_cost, limits))

    def bidirectional(
        self,
        goals: Iterable[S],
        predecessors: Callable[[S], Iterable[Any]],
        *,
        max_cost: float | None = None,
        **limits: Unpack[Limits],
    ) -> Route[S] | None:
        """A cheapest route to one of `goals`, searched from both ends. It rejects a `place`.

        `predecessors` gives every state that has a move to its argument, in the form of the
        successors, which name the route's moves. `is_goal` and `lower_bound` are not used.

        >>> sides = lambda n: [n - 1, n + 1]
        >>> search.steps([0], sides, lambda n: n == 3).bidirectional([3], sides).path
        [0, 1, 2, 3]
        """
        self._reject_place("bidirectional")
        if not callable(predecessors):
            raise make_type_error("predecessors", "a function of a state", predecessors)
        backward = _validate_states("goal", goals), predecessors
        return _convert_route(self._run_query("bidirectional", max_cost, limits, backward))

    def statistics(self, *, max_cost: float | None = None, **limits: Unpack[Limits]) -> Statistics:
        """The counters of the search that `route` runs, whether or not it finds one."""
        return Statistics(*self._run_query("statistics", max_cost, limits))

    def cost(self, *, max_cost: float | None = None, **limits: Unpack[Limits]) -> float | None:
        """The cost of `route`, without the memory for the route."""
        cost: float | None = self._run_query("cost", max_cost, limits)
        return cost

    def tradeoff(
        self, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> list[Route[S]]:
        """A route for each Pareto-optimal combination of cost and resources, cheapest first.

        With `max_cost`, those within it. If there is none, it raises `Stopped` as `route` does.
        """
        return [Route(*result) for result in self._run_query("tradeoff", max_cost, limits)]

    def reachable(
        self, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> dict[S, float]:
        """The minimum cost of each state within `max_cost` that dominance keeps. Ignores goals."""
        return dict(self._run_query("reachable", max_cost, limits))

    def best(
        self, count: int, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> list[Route[S]]:
        """The `count` cheapest routes that repeat no state, cheapest first, or all there are.

        None is dropped by dominance. With `max_cost`, those within it, as in `tradeoff`. The
        `partial` of `Stopped` lists those that were proven.

        >>> stairs = search.weighted([0], lambda n: [(n + 1, 2), (n + 3, 5)], lambda n: n == 4)
        >>> [route.cost for route in stairs.best(3)]
        [7, 7, 8]
        """
        result = self._run_query("best", max_cost, limits, validate_count("count", count))
        return [Route(*route) for route in result]

    def routes(
        self, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> Iterator[Route[S]]:
        """Every cheapest route, none dropped by dominance. It searches now, and lists lazily."""
        result = self._run_query("routes", max_cost, limits)
        if result is None:
            return iter(())
        cost, states, labels, routes = result
        return (
            Route(
                cost,
                [states[index] for index in path],
                [labels[index] for index in moves if labels],
            )
            for path, moves in routes
        )

    def states_on_routes(
        self, *, max_cost: float | None = None, **limits: Unpack[Limits]
    ) -> dict[S, float]:
        """Every state on some cheapest route, with its cost from the start, listing no routes.

        None is dropped by dominance. A state on a detour that costs nothing counts.

        >>> search.steps([0], lambda n: [n + 1, n + 2], lambda n: n == 4).states_on_routes()
        {0: 0, 2: 1, 4: 2}
        """
        return dict(self._run_query("states_on_routes", max_cost, limits))

    def audit(self, **limits: Unpack[Limits]) -> Audit[S]:
        """Whether a goal can be reached, and the cheapest route into a state from which none can.

        It stores every reachable state, none dropped by dominance, so the space must be finite.

        >>> doors = {"hall": ["pit", "exit"], "pit": [], "exit": []}
        >>> audit = search.steps(["hall"], doors.get, lambda room: room == "exit").audit()
        >>> audit.status, audit.path
        ('softlock', ['hall', 'pit'])
        """
        best, softlock = self._run_query("audit", None, limits)
        return Audit(_convert_route(best), _convert_route(softlock))

    def count_routes(self, **limits: Unpack[Limits]) -> int:
        """The number of cheapest routes, none dropped by dominance. From 2**128, OverflowError."""
        count: int = self._run_query("count_routes", None, limits)
        return count

    def check(self, **limits: Unpack[Limits]) -> Verdict[S]:
        """Tests `place`, `resources` and `lower_bound` against the whole state space.

        The space must be small: `max_states` is 2,000,000 unless given. A pass on one instance is
        evidence for others, not proof.
        """
        is_sound, message, route = self._run_query("check", None, limits)
        return Verdict(is_sound, message, _convert_route(route))

    def _reject_place(self, query_name: str) -> None:
        if self._callbacks["place"] is not None:
            raise ValueError(
                f"{query_name} compares whole states, so it takes no place or resources"
            )

    def _run_query(
        self, query_name: str, max_cost: float | None, limits: Limits, arguments: Any = None
    ) -> Any:
        cost_limit = None if max_cost is None else validate_non_negative("max_cost", max_cost)
        space = {"kind": self._moves, "starts": self._starts, "state_bytes": self._state_bytes}
        try:
            return _native.run_search(
                space | self._callbacks, query_name, arguments, cost_limit, convert_limits(limits)
            )
        except Stopped as stopped:
            # A `Stopped` from a nested search in a callback is already converted.
            if isinstance(stopped.statistics, tuple):
                stopped.statistics = Statistics(*stopped.statistics)
            if isinstance(stopped.partial, list):
                stopped.partial = [_convert_route(route) for route in stopped.partial]
            else:
                stopped.partial = _convert_route(stopped.partial)
            raise

    def __repr__(self) -> str:
        callback_names = [name for name in _OPTIONAL_CALLBACKS if self._callbacks[name] is not None]
        extras = f", with {', '.join(callback_names)}" if callback_names else ""
        return f"<Search by {self._moves} from {reprlib.repr(self._starts)}{extras}>"

    def _get_fields(self) -> dict[str, Any]:
        return {"moves": self._moves, "starts": self._starts, **self._callbacks}

    @classmethod
    def _restore(cls, **fields: Any) -> Search[Any]:
        callbacks = tuple(fields[name] for name in _REQUIRED_CALLBACKS + _OPTIONAL_CALLBACKS)
        return cls(fields["moves"], fields["starts"], callbacks)


def _convert_route(result: Any) -> Route[Any] | None:
    """Converts a native `(cost, path, moves)` to a `Route`. Other values pass through."""
    return Route(*result) if isinstance(result, tuple) else result


def _validate_states(name: str, states: Iterable[S]) -> list[S]:
    # A tuple or a string is far more likely to be one state than several, and a dict to hold costs.
    if isinstance(states, tuple | str | bytes | Mapping) or not isinstance(states, Iterable):
        raise make_type_error(f"{name}s", f"a list of states, such as [{name}]", states)
    state_list = list(states)
    for state in state_list:
        hash(state)
    return state_list


def _estimate_size(state: object) -> int:
    parts = state if isinstance(state, tuple | frozenset) else ()
    return sys.getsizeof(state) + sum(map(sys.getsizeof, parts))


def steps(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[S]],
    is_goal: Callable[[S], object],
    *,
    place: Callable[[S], Hashable] | None = None,
    resources: Callable[[S], object] | None = None,
    lower_bound: Callable[[S], float] | None = None,
) -> Search[S]:
    """A search in which every move costs 1. `successors` gives the states one move away.

    `place` returns the part of a state that is compared for equality, and `resources` what it has
    used up: a number, a set, or a tuple of such. An arrival is discarded if another at its place
    cost no more and has used no more of each. `lower_bound` makes the search A*; it must never
    exceed the cost from its state to a goal.
    """
    return Search("steps", starts, (successors, is_goal, place, resources, lower_bound))


def weighted(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    is_goal: Callable[[S], object],
    *,
    place: Callable[[S], Hashable] | None = None,
    resources: Callable[[S], object] | None = None,
    lower_bound: Callable[[S], float] | None = None,
) -> Search[S]:
    """As `steps`, but `successors` gives `(state, cost)` pairs.

    Costs may not be negative. A negative cost raises `ValueError` when `successors` returns it.
    A search ends before it has expanded every state, so it cannot detect one that lies beyond the
    route it returns: `check` examines every reachable move.
    """
    return Search("weighted", starts, (successors, is_goal, place, resources, lower_bound))


def labelled(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float, Any]]],
    is_goal: Callable[[S], object],
    *,
    place: Callable[[S], Hashable] | None = None,
    resources: Callable[[S], object] | None = None,
    lower_bound: Callable[[S], float] | None = None,
) -> Search[S]:
    """As `weighted`, but `successors` gives `(state, cost, label)`, for `Route.moves`.

    Costs may not be negative.
    """
    return Search("labelled", starts, (successors, is_goal, place, resources, lower_bound))
