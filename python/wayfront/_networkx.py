"""Extraction of the edges and numeric attributes of a NetworkX graph."""

from collections.abc import Callable, Iterable
from typing import Any

from wayfront import _attributes, _edges
from wayfront._arguments import make_type_error
from wayfront._errors import warn

# The default cost, by the conventions of NetworkX, pgRouting and OSMnx.
_CONVENTIONAL_COSTS = "weight", "cost", "length"

_Edge = tuple[Any, Any, dict[Any, Any]]


def extract_edges(graph: Any, columns: Iterable[str] | None) -> _edges.Edges:
    if not all(hasattr(graph, name) for name in ("edges", "nodes", "is_directed")):
        raise make_type_error("graph", "a NetworkX graph", graph)
    edge_list = list(graph.edges(data=True))
    edges = _edges.from_rows([edge[:2] for edge in edge_list], [], graph.nodes)
    if hasattr(graph, "is_multigraph") and graph.is_multigraph():
        edges.keys = [key for *_, key in graph.edges(keys=True)]
    if columns is not None:
        edges.columns = {
            name: _extract_column(name, edge_list) for name in _edges.validate_column_names(columns)
        }
        edges.cost = _edges.choose_cost(edges.columns)
        return edges

    names = _find_numeric_attributes(edge_list)
    costs = _edges.filter_cost_columns(names)
    # With several candidates and no conventional name, the caller must choose the cost.
    if len(costs) < 2 or costs[0].lower() in _CONVENTIONAL_COSTS:
        edges.cost = next(iter(costs), None)
    else:
        hint = "name the cost in minimize, or first in columns"
        edges.unusable[None] = f"the edges have {costs}; {hint}"
    _attributes.add_columns(edges, names, lambda name: _extract_column(name, edge_list))
    return edges


def _find_numeric_attributes(edges: list[_Edge]) -> list[str]:
    """Returns the names of the numeric attributes, with the conventional costs first."""
    all_names = {name: None for *_, data in edges for name in data}

    def find_names(is_value: Callable[[object], bool]) -> list[str]:
        return [
            name
            for name in all_names
            if isinstance(name, str)
            and any(is_value(data[name]) for *_, data in edges if name in data)
        ]

    conventional_names = [
        name
        for cost in _CONVENTIONAL_COSTS
        for name in all_names
        if isinstance(name, str) and name.lower() == cost
    ]
    numeric_names = dict.fromkeys(conventional_names + find_names(_attributes.is_quantity))
    if not _edges.filter_cost_columns(numeric_names):
        # Counting hops instead of a cost that is stored as text would be a wrong answer.
        numeric_names |= dict.fromkeys(
            _edges.filter_cost_columns(find_names(_attributes.is_numeral))
        )
    if skipped := [name for name in all_names if name not in numeric_names]:
        warn(f"the edges' {skipped} are skipped, as they are not numbers")
    return list(numeric_names)


def _extract_column(name: str, edges: list[_Edge]) -> _edges.Values:
    """As in NetworkX, an edge without a "weight" has the weight 1."""
    for source, target, data in edges:
        if name not in data and name != "weight":
            raise ValueError(f"the edge {source!r} to {target!r} has no {name!r}; give it one")
    return _edges.convert_list(name, [data.get(name, 1) for *_, data in edges])
