from pathlib import Path
from typing import Any, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray

VERSION: str

@final
class Limits:
    def __new__(
        cls, timeout: float | None, states: int | None, memory: int | str | None
    ) -> Limits: ...

_Cell: TypeAlias = tuple[int, int]
_Ends: TypeAlias = tuple[_Cell, _Cell]
_Held: TypeAlias = list[tuple[str, int]]

@final
class Picture:
    def png(self) -> bytes: ...

class _Route(TypedDict):
    cost: float
    path: NDArray[np.int64]
    spent: _Held
    events: list[tuple[int, _Cell, Any, _Held]]
    picture: Picture

class _Diagnosis(TypedDict):
    reached: NDArray[np.bool_]
    barriers: list[_Cell]
    remedies: list[tuple[str, int, _Route]]
    complete: bool

class _Audit(TypedDict):
    best: _Route | None
    softlock: _Route | None
    drained: str | None
    besides: _Route | None
    unreachable_pickups: list[_Cell]
    unreachable_goals: list[_Cell]
    complete: bool

@final
class Walls:
    def __new__(cls, walls: NDArray[np.uint8]) -> Walls: ...
    def route(self, limits: Limits, ends: _Ends, breaks: int) -> _Route | None: ...
    def distances(
        self, limits: Limits, starts: list[_Cell], breaks: int
    ) -> NDArray[np.float64]: ...
    def batch(self, limits: Limits, pairs: list[_Ends], breaks: int) -> list[_Route | None]: ...

@final
class Level:
    @staticmethod
    def load(stored: bytes) -> Level: ...
    def store(self) -> bytes: ...
    def between(self, starts: list[_Cell], goals: list[_Cell]) -> Level: ...
    def shape(self) -> _Cell: ...
    def starts(self) -> list[_Cell]: ...
    def goals(self) -> list[_Cell]: ...
    def budgets(self) -> _Held: ...
    def is_whole(self) -> bool: ...
    def tiles(self) -> list[tuple[bool, bool]]: ...
    def cells(self) -> NDArray[np.uint16]: ...
    def is_solid(self, cell: _Cell) -> bool: ...
    def route(self, limits: Limits, ends: _Ends | None) -> _Route | None: ...
    def tradeoff(self, limits: Limits, budget: str) -> list[_Route]: ...
    def distances(self, limits: Limits) -> NDArray[np.float64]: ...
    def diagnose(self, limits: Limits) -> _Diagnosis: ...
    def audit(self, limits: Limits) -> _Audit: ...
    def batch(self, limits: Limits, pairs: list[_Ends]) -> list[_Route | None]: ...

@final
class Rules:
    def __new__(cls, rules: object) -> Rules: ...
    @staticmethod
    def read(name: str, toml: bytes) -> Rules: ...
    def has_legend(self) -> bool: ...

def read_map(
    limits: Limits,
    name: str,
    data: bytes,
    folder: Path | None,
    *,
    rules: Rules | None = None,
    ends: bool = True,
    start: _Cell | None = None,
    goal: _Cell | None = None,
    breaks: int | None = None,
    diagonal: bool | None = None,
    corners: int | None = None,
    layer: str | None = None,
    cell: int | None = None,
    threshold: int | None = None,
) -> tuple[Level, list[str]]: ...
def grid_level(
    cells: NDArray[np.uint16],
    prices: int,
    costs: NDArray[np.float64] | None,
    breaks: int,
    diagonal: bool,
    corners: int,
) -> Level: ...

_Amounts: TypeAlias = list[tuple[str, float]]
_GraphRoute: TypeAlias = tuple[float, list[int], list[int], _Amounts]
_Pair: TypeAlias = tuple[int, int]
_Terms: TypeAlias = tuple[str, list[tuple[str, str]]]

@final
class Graph:
    def __new__(
        cls,
        nodes: int,
        ends: tuple[NDArray[np.uintp], NDArray[np.uintp]],
        columns: list[tuple[str, NDArray[Any] | list[str]]],
        undirected: bool,
    ) -> Graph: ...
    @staticmethod
    def read(
        files: list[tuple[str, bytes]], undirected: bool, named_cost: bool, limits: Limits
    ) -> tuple[Graph, list[str] | None, _Pair | None, list[tuple[str, str]]]: ...
    @staticmethod
    def load(bytes: bytes) -> Graph: ...
    def dump(self) -> bytes: ...
    def describe(self) -> tuple[int, int, list[str], bool]: ...
    def batch(
        self, pairs: list[_Pair], terms: _Terms, limits: Limits
    ) -> list[_GraphRoute | None]: ...
    def tradeoff(
        self, ends: _Pair, column: str, terms: _Terms, limits: Limits
    ) -> list[_GraphRoute]: ...
    def diagnose(
        self, ends: _Pair, terms: _Terms, limits: Limits
    ) -> tuple[bool, _Amounts, list[tuple[str, float, _GraphRoute]]]: ...

def ask(search: dict[str, Any], question: str, max_cost: float | None, limits: Limits) -> Any: ...
def problems() -> list[tuple[str, int, str, str, str]]: ...
def solve(problem: str, name: str, bytes: bytes, limits: Limits) -> dict[str, Any] | None: ...
