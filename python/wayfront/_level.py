"""Maps of tiles under rules."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfront import _cells, _maps, _native
from wayfront._arguments import make_type_error, validate_bool, validate_count
from wayfront._cells import Cell, CellLike, Corners, PairsLike
from wayfront._limits import Limits, convert_limits
from wayfront._maps import RulesLike, load_rules
from wayfront._pickle import Stored
from wayfront._results import Audit, Diagnosis, Route

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _validate_overrides(
    start: object, goal: object, breaks: object, diagonal: object, corners: object
) -> dict[str, Any]:
    return {
        "start": None if start is None else _cells.validate_cell("start", start),
        "goal": None if goal is None else _cells.validate_cell("goal", goal),
        "breaks": None if breaks is None else validate_count("breaks", breaks),
        "diagonal": None if diagonal is None else validate_bool("diagonal", diagonal),
        "corners": None if corners is None else _cells.get_corner_rule_index(corners),
    }


def _parse_count_option(count: object) -> bool | None:
    if not isinstance(count, str | None):
        raise make_type_error("count", "a str", count)
    if count not in (None, "moves", "pushes"):
        raise ValueError(f"count is {count!r}, but must be 'moves' or 'pushes'")
    return None if count is None else count == "pushes"


class Level(Stored, kind="level"):
    """A map of tiles with its rules and its endpoints. It is immutable.

    `map` is the text of a map, a string for each row, or a 2-D array of tile numbers. `rules` is
    a dict with the keys of a rules file, or the path of one. Without a legend in the rules, `.`,
    `0` and space are open, `#` and `1` are walls, `S` or `@` starts, and `G` or `E` is the goal.

    The keywords override the map and the rules. `breaks` makes a budget of that name, for going
    through solid tiles. `corners` is how many blocked side cells a diagonal move may pass.
    `count` is the quantity minimized in a Sokoban level; the default is moves.
    """

    __module__ = "wayfront"

    def __init__(
        self,
        map: str | Sequence[str] | ArrayLike,
        rules: RulesLike | None = None,
        *,
        start: CellLike | None = None,
        goal: CellLike | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners | None = None,
        count: Literal["moves", "pushes"] | None = None,
    ) -> None:
        overrides = _validate_overrides(start, goal, breaks, diagonal, corners)
        overrides["counts_pushes"] = _parse_count_option(count)
        self._set_native_level(_maps.parse_level(map, load_rules(rules), **overrides))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        rules: RulesLike | None = None,
        *,
        start: CellLike | None = None,
        goal: CellLike | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners | None = None,
        layer: str | Sequence[str] | None = None,
        level: str | int | None = None,
        cell: int | None = None,
        threshold: int | None = None,
        crop: bool | None = None,
        count: Literal["moves", "pushes"] | None = None,
    ) -> Level:
        """Reads text, a CSV of tile numbers, a Moving AI map, a picture, Tiled, LDtk or Sokoban.

        `layer` names one tile layer or several. `level` is one of a file's levels, by name or by
        number from 1, or `"world"` for an LDtk world joined into one map.

        A picture has `cell` pixels to the side of a cell, and those darker than `threshold`, from
        0 to 255, are walls. A ROS map is read by its YAML file. The blank margin around a maze is
        dropped: `crop=False` keeps it, and `crop=True` drops that of any picture or drawing.
        """
        overrides = _validate_overrides(start, goal, breaks, diagonal, corners)
        overrides["counts_pushes"] = _parse_count_option(count)
        overrides["crop"] = None if crop is None else validate_bool("crop", crop)
        overrides["rules"] = load_rules(rules)
        [(_, native)] = _maps.read_levels(path, layer, level, cell, threshold, **overrides)
        return cls.__new__(cls)._set_native_level(native)

    @classmethod
    def read_all(
        cls,
        path: str | os.PathLike[str],
        rules: RulesLike | None = None,
        *,
        start: CellLike | None = None,
        goal: CellLike | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners | None = None,
        layer: str | Sequence[str] | None = None,
        count: Literal["moves", "pushes"] | None = None,
    ) -> dict[str, Level]:
        """Reads every level of a file, such as an LDtk project, which is parsed once.

        Each key is a `level` for `read`. A file's only level is `"1"`.
        """
        overrides = _validate_overrides(start, goal, breaks, diagonal, corners)
        overrides["counts_pushes"] = _parse_count_option(count)
        overrides["rules"] = load_rules(rules)
        levels = _maps.read_levels(path, layer, None, None, None, all_levels=True, **overrides)
        return {name: cls.__new__(cls)._set_native_level(native) for name, native in levels}

    def _set_native_level(self, level: _native.Level) -> Level:
        self._level = level
        return self

    @property
    def shape(self) -> tuple[int, int]:
        """The row count and the column count."""
        return self._level.shape()

    @property
    def starts(self) -> list[Cell]:
        """The start cells."""
        return self._level.starts()

    @property
    def goals(self) -> list[Cell]:
        """The goal cells."""
        return self._level.goals()

    @property
    def budgets(self) -> dict[str, int]:
        """Each budget's starting amount."""
        return dict(self._level.budgets())

    def route(self, **limits: Unpack[Limits]) -> Route | None:
        """A cheapest route from any start to the goal, or None if there is none."""
        return self._level.route(convert_limits(limits), None)

    def tradeoff(self, budget: str, **limits: Unpack[Limits]) -> list[Route]:
        """A route for each pair of cost and use of `budget` that is Pareto-optimal.

        The cheapest is first. The list is empty if there is no route.
        """
        if not isinstance(budget, str):
            raise make_type_error("budget", "a str", budget)
        if budget not in (budget_names := list(self.budgets)):
            hint = (
                f"the budgets are {budget_names}"
                if budget_names
                else "`breaks` or the rules can make one"
            )
            raise ValueError(f"there is no budget named {budget!r}; {hint}")
        return self._level.tradeoff(convert_limits(limits), budget)

    def distances(self, **limits: Unpack[Limits]) -> NDArray[np.float64]:
        """The minimum cost to each cell from any start, or inf. Goals are ignored."""
        return self._level.distances(convert_limits(limits))

    def diagnose(self, **limits: Unpack[Limits]) -> Diagnosis:
        """Explains why the level cannot be won. For one that can, there are no remedies."""
        return self._level.diagnose(convert_limits(limits))

    def audit(self, *, exact: bool = False, **limits: Unpack[Limits]) -> Audit:
        """Checks whether the level can be won, and whether a player can get stuck in it.

        Proving its routes the cheapest has a fixed state limit, unless `exact` is True.
        The verdict may require every state, so give a `timeout` for levels that you did not make.
        """
        return self._level.audit(convert_limits(limits), validate_bool("exact", exact))

    def batch(self, pairs: PairsLike, **limits: Unpack[Limits]) -> list[Route | None]:
        """A cheapest route for each `(start, goal)`, found on all cores.

        `timeout` and `max_states` apply to each pair, and the cores share `max_memory`.
        """
        endpoints = _cells.validate_pairs(pairs, self.shape)
        for index, (start, _) in enumerate(endpoints):
            if self._level.is_solid(start):
                raise _cells.make_wall_start_error(f"pairs[{index}][0]", start)
        return self._level.batch(convert_limits(limits), endpoints)

    def __repr__(self) -> str:
        (rows, columns), budgets = self.shape, self.budgets
        endpoints = f"starts={len(self.starts)}, goals={len(self.goals)}"
        return f"<Level {rows} x {columns}: {endpoints}" + (
            f", budgets={budgets}>" if budgets else ">"
        )

    def _get_fields(self) -> dict[str, Any]:
        return {"stored": self._level.store()}

    @classmethod
    def _restore(cls, **fields: Any) -> Level:
        return cls.__new__(cls)._set_native_level(_native.Level.load(**fields))
