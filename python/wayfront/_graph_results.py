"""Results of graph queries. A sum is an `int` if integral, or else the nearest `float`."""

import reprlib
from dataclasses import dataclass, field
from typing import Any

from wayfront._pickle import Stored


@dataclass(frozen=True)
class GraphStop(Stored, kind="graph stop"):
    """What was `added` to each tank and `waited` in each column at `node`, which is `path[step]`."""

    __module__ = "wayfront"
    _version = 2

    node: Any
    step: int
    added: dict[str, float] = field(default_factory=dict)
    waited: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class GraphRoute(Stored, kind="graph route"):
    """A route through a `Graph`.

    `path` has its nodes, `edges` the index of each of its edges as the graph was given them, and
    `spent` its sum in every column in which its edges are finite. `stops` has each node where
    it fills a tank or waits. In a copy of a multigraph, `edge_keys` has the `(u, v, key)` of each
    edge.
    """

    __module__ = "wayfront"
    _version = 2

    cost: float
    path: list[Any]
    edges: list[int]
    spent: dict[str, float]
    stops: list[GraphStop] = field(default_factory=list)
    # Derived from `edges`, so it is excluded from comparison.
    edge_keys: list[tuple[Any, Any, Any]] | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<GraphRoute of cost {self.cost}: {reprlib.repr(self.path)}, spent {self.spent}>"


@dataclass(frozen=True)
class GraphRemedy(Stored, kind="graph remedy"):
    """The minimum `amount` of one limit that allows a route within the others, and that route.

    `constraint` identifies the limit: the column's "max", its "tank" capacity, or that tank's
    "start".
    """

    __module__ = "wayfront"
    _version = 2

    column: str
    amount: float
    route: GraphRoute
    constraint: str = "max"


@dataclass(frozen=True)
class GraphDiagnosis(Stored, kind="graph diagnosis"):
    """Why a query has no route.

    `connected` is whether any route connects its nodes. `too_tight` has each limit that no route
    meets even without the others, with its minimum feasible value. `obstacles` has "windows" or
    "turns" if dropping those alone would allow a route.
    """

    __module__ = "wayfront"
    _version = 2

    connected: bool
    too_tight: dict[str, float]
    remedies: list[GraphRemedy]
    obstacles: list[str] = field(default_factory=list)
