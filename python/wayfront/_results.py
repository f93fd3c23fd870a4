"""Results of grid and level queries. The native module constructs them by field order."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from wayfront import _native
from wayfront._cells import Cell
from wayfront._pickle import Stored


class _Displacement(TypedDict, total=False):
    to: Cell


class Event(_Displacement):
    """Something that happens on a move. `step` is the index in the path of where the move ends.

    `cell` is the cell entered, or the one that collapses. Only "teleports" and "pushes" have `to`:
    the destination of the player or the box.
    """

    step: int
    cell: Cell
    action: Literal[
        "leaps",
        "passes",
        "pays",
        "opens",
        "takes",
        "refills",
        "slides",
        "falls",
        "pushes",
        "sets",
        "toggles",
        "collapses",
        "teleports",
    ]
    amounts: dict[str, int]


Event.__module__ = "wayfront"


class _Result(Stored):
    """A result that compares by field values, including arrays."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(
            np.array_equal(left, right) if isinstance(left, np.ndarray) else left == right
            for left, right in zip(
                self._get_compared_values(), other._get_compared_values(), strict=True
            )
        )

    def _get_compared_values(self) -> list[Any]:
        assert dataclasses.is_dataclass(self)
        return [getattr(self, field.name) for field in dataclasses.fields(self) if field.compare]

    @classmethod
    def _restore(cls, **fields: Any) -> Stored:
        for name, value in fields.items():
            if not _is_valid_field(name, value):
                raise TypeError(f"its {name} cannot be {type(value).__name__} of that form")
        return cls(**fields)


@dataclass(frozen=True, eq=False, repr=False)
class Route(_Result, kind="route"):
    """A route on a grid or a level. A notebook shows it as a picture.

    `cost` is the sum of the moves' costs, and an int if it and the map's costs are integral. `path`
    is an (n, 2) array of cells, both ends included. `spent` has all that is paid from each
    budget, whatever is regained, and the sum in each layer of a grid. `events` lists the events
    in order.
    """

    __module__ = "wayfront"

    cost: float
    path: NDArray[np.int64]
    spent: dict[str, float]
    events: list[Event]

    @property
    def lurd(self) -> str | None:
        """The moves in Sokoban's notation: l, u, r and d, in capitals where a box is pushed.

        None unless it pushes a box, and every move is a chosen straight step.
        """
        actions: set[str] = {event["action"] for event in self.events}
        if "pushes" not in actions or actions & {"leaps", "slides", "falls", "teleports"}:
            return None
        steps = {(0, -1): "l", (-1, 0): "u", (0, 1): "r", (1, 0): "d"}
        letters = [steps.get(tuple(move), "") for move in np.diff(self.path, axis=0).tolist()]
        for step in (event["step"] for event in self.events if event["action"] == "pushes"):
            letters[step - 1] = letters[step - 1].upper()
        return "".join(letters) if all(letters) else None

    def __repr__(self) -> str:
        endpoints = " to ".join(str(tuple(self.path[index].tolist())) for index in (0, -1))
        spent = "".join(f", {name}={amount}" for name, amount in self.spent.items() if amount)
        return f"<Route {endpoints}: cost={self.cost}, steps={len(self.path) - 1}{spent}>"

    def _repr_png_(self) -> bytes | None:
        # The picture needs the map, so it is not a field and is not pickled.
        picture: _native.Picture | None = vars(self).get("_picture")
        return None if picture is None else picture.png()


@dataclass(frozen=True, eq=False)
class Remedy(_Result, kind="remedy"):
    """The minimum starting `amount` of a `budget` that wins a level, and its best `route`."""

    __module__ = "wayfront"

    budget: str
    amount: int
    route: Route


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(_Result, kind="diagnosis"):
    """Why a level cannot be won.

    `reached` is True for each cell that can be reached. `barriers` are the cells just beyond
    those that require more than the player can have. If `complete` is False, the analysis reached a
    limit: `reached` may have too many cells, and `remedies` too few budgets.
    """

    __module__ = "wayfront"

    reached: NDArray[np.bool_]
    barriers: list[Cell]
    remedies: list[Remedy]
    complete: bool

    def __repr__(self) -> str:
        remedies = {remedy.budget: remedy.amount for remedy in self.remedies}
        counts = f"reached={self.reached.sum()}, barriers={len(self.barriers)}"
        return f"<Diagnosis: {counts}, remedies={remedies}>"


@dataclass(frozen=True, eq=False, repr=False)
class Audit(_Result, kind="audit"):
    """The result of auditing a level. It is true if `status` is "ok".

    `best` is the best route, or else `diagnosis` says why there is none, if the limits allowed.
    `softlock` is a cheapest route into a state from which the goal can no longer be met. If that
    is only for lack of a budget that every step spends, `drained` names it, and `besides` may be
    a route into a soft-lock that no amount of it would undo. If `complete` is False, the lists
    of unreachable cells may be short.

    If `optimal` is False the verdict is certain and the routes are real, but they may not be the
    cheapest. `held` is what the player has at the end of `softlock`. If `softlock_complete` is
    False, the search for `drained` or `besides` reached a limit, so their absence proves nothing.
    """

    __module__ = "wayfront"
    _version = 2

    best: Route | None
    softlock: Route | None
    drained: str | None
    besides: Route | None
    diagnosis: Diagnosis | None
    unreachable_pickups: list[Cell]
    unreachable_goals: list[Cell]
    complete: bool
    optimal: bool = True
    # It follows from `softlock`, and a pickle of format version 1 lacks it.
    held: dict[str, int] | None = dataclasses.field(default=None, compare=False)
    softlock_complete: bool = True

    @property
    def status(self) -> Literal["ok", "unsolvable", "softlock"]:
        """The verdict."""
        if self.best is None:
            return "unsolvable"
        return "ok" if self.softlock is None else "softlock"

    def __bool__(self) -> bool:
        return self.status == "ok"

    @property
    def cost(self) -> float | None:
        """The cost of winning."""
        return None if self.best is None else self.best.cost

    @property
    def path(self) -> NDArray[np.int64] | None:
        """The path into the soft-lock if there is one, or else that of the best route."""
        route = self.softlock or self.best
        return None if route is None else route.path

    def __repr__(self) -> str:
        cost = "" if self.best is None else f", cost={self.cost}"
        stuck = f", stuck at {tuple(self.softlock.path[-1].tolist())}" if self.softlock else ""
        return f"<Audit: {self.status}{cost}{stuck}>"

    def _repr_png_(self) -> bytes | None:
        route = self.softlock or self.best
        return None if route is None else route._repr_png_()


def _is_valid_field(field: str, value: Any) -> bool:
    """Whether a pickle's field has the form that the results' own methods rely on."""
    is_2d_array = isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0
    match field:
        case "path":
            return is_2d_array and value.dtype.kind == "i" and value.shape[1] == 2
        case "reached":
            return is_2d_array and value.dtype.kind == "b"
        case "remedies":
            return isinstance(value, list) and all(isinstance(item, Remedy) for item in value)
        case "best" | "softlock" | "besides":
            return isinstance(value, Route | None)
        case "events" | "barriers" | "unreachable_pickups" | "unreachable_goals":
            return isinstance(value, list)
    expected_types: dict[str, Any] = {
        "cost": int | float,
        "spent": dict,
        "held": dict | None,
        "route": Route,
        "diagnosis": Diagnosis | None,
    }
    return isinstance(value, expected_types.get(field, object))
