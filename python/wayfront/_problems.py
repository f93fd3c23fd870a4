"""The contest problems."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wayfront import _native
from wayfront._arguments import make_type_error, read_file
from wayfront._limits import Limits, convert_limits
from wayfront._pickle import Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Problem(Stored, kind="problem"):
    """A contest problem. `number` is its number on the Baekjoon Online Judge."""

    __module__ = "wayfront"

    name: str
    number: int
    statement: str
    format: str
    example: str

    def __repr__(self) -> str:
        return f"<Problem {self.name} ({self.number})>"


@dataclass(frozen=True)
class Solution(Stored, kind="solution"):
    """The judge's answer, and a route that achieves it.

    `path` has cells, or the stones or numbers of a line. `broken` has the walls broken, and
    `coins` each value with its count. Fields that do not apply to the problem are empty.
    """

    __module__ = "wayfront"

    answer: int
    path: list[Any]
    broken: list[tuple[int, int]]
    coins: list[tuple[int, int]]

    def __repr__(self) -> str:
        return f"<Solution with the answer {self.answer}>"


def problems() -> list[Problem]:
    """Every problem that `solve` supports."""
    return [Problem(*entry) for entry in _native.problems()]


def solve(
    problem: str | int | Problem, input: str | bytes | os.PathLike[str], **limits: Unpack[Limits]
) -> Solution | None:
    """Solves a contest problem, given by name or number. `None` is the judge's -1 or IMPOSSIBLE.

    `input` is the judge's input itself, or a `pathlib.Path` to it.

    >>> solve("walls", "1 3 1\\n010").answer
    3
    """
    problem = problem.name if isinstance(problem, Problem) else problem
    if not isinstance(problem, str | int):
        raise make_type_error("problem", "a name or a number", problem)
    if isinstance(input, os.PathLike):
        name, text = read_file(input)
    elif isinstance(input, str | bytes):
        name, text = "input", input.encode() if isinstance(input, str) else input
    else:
        raise make_type_error("input", "a str, bytes or a path", input)
    result = _native.solve(str(problem), name, text, convert_limits(limits))
    return None if result is None else Solution(**{"path": [], "broken": [], "coins": [], **result})
