"""Exact shortest paths when arriving first is not enough.

A query returns `None` if it proves that no route exists, and raises `Stopped` if it reaches a limit
first. Cells are `(row, column)`, zero-based from the top left.
"""

from wayfront import search
from wayfront._errors import InputWarning, Stopped
from wayfront._graph import Graph
from wayfront._graph_query import Tank
from wayfront._graph_results import GraphDiagnosis, GraphRemedy, GraphRoute, GraphStop
from wayfront._grid import Grid
from wayfront._level import Level
from wayfront._limits import Limits
from wayfront._maps import init
from wayfront._native import VERSION as _VERSION
from wayfront._problems import Problem, Solution, problems, solve
from wayfront._results import Audit, Diagnosis, Event, Remedy, Route

__version__: str = _VERSION

__all__ = [
    "Audit",
    "Diagnosis",
    "Event",
    "Graph",
    "GraphDiagnosis",
    "GraphRemedy",
    "GraphRoute",
    "GraphStop",
    "Grid",
    "InputWarning",
    "Level",
    "Limits",
    "Problem",
    "Remedy",
    "Route",
    "Solution",
    "Stopped",
    "Tank",
    "init",
    "problems",
    "search",
    "solve",
]
