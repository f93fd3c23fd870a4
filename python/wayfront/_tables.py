"""Extraction of edges from SciPy matrices and pandas frames, without importing either."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from wayfront import _attributes, _edges
from wayfront._arguments import make_type_error
from wayfront._errors import warn


def from_matrix(matrix: Any) -> _edges.Edges:
    is_sparse = hasattr(matrix, "tocsr")
    if not is_sparse:
        if not isinstance(matrix, np.ndarray | list | tuple):
            raise make_type_error("matrix", "a sparse matrix or a square array", matrix)
        matrix = np.asanyarray(matrix)
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"matrix has the shape {matrix.shape}, but must be square")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"matrix must contain real numbers, not {matrix.dtype}")
    if is_sparse:
        entries = matrix.tocsr().tocoo()
        rows, columns, weights = entries.row, entries.col, entries.data
    else:
        dense = np.asarray(matrix)
        is_edge = ~np.ma.getmaskarray(matrix) if np.ma.isMaskedArray(matrix) else dense != 0
        rows, columns = np.nonzero(np.asarray(is_edge) & (dense != np.inf) & ~np.isnan(dense))
        weights = dense[rows, columns]
    for index in np.flatnonzero(~(weights >= 0))[:1]:
        raise ValueError(
            f"matrix has {weights[index]} at ({rows[index]}, {columns[index]}), "
            "but a weight must be non-negative or inf"
        )
    return _edges.from_arrays(rows, columns, {"weight": weights}, matrix.shape[0])


def from_frame(
    frame: Any, source: Hashable, target: Hashable, columns: Iterable[str] | None
) -> _edges.Edges:
    if not all(hasattr(frame, name) for name in ("columns", "index", "iloc")):
        raise make_type_error("frame", "a pandas DataFrame", frame)
    # Read each endpoint column separately: a row would convert integer IDs to floats.
    endpoints = [_get_series(frame, label).tolist() for label in (source, target)]
    edges = _edges.from_rows(zip(*endpoints, strict=True), [])
    _validate_nodes(edges)
    is_multigraph = list(frame.index.names) == [source, target, "key"]
    edges.keys = _get_series(frame, "key").tolist() if is_multigraph else None
    if columns is not None:
        names = _edges.validate_column_names(columns)
        edges.columns = {name: _convert_series(name, _get_series(frame, name)) for name in names}
        edges.cost = _edges.choose_cost(names)
        return edges

    value_labels = [label for label in frame.columns if label not in (source, target)]
    labels = [label for label in value_labels if _is_numeric(str(label), _get_series(frame, label))]
    if skipped := [label for label in value_labels if label not in labels]:
        warn(f"the columns {skipped} are skipped, as they are not numbers")
    labels_by_name = dict(zip(_edges.validate_column_names(map(str, labels)), labels, strict=True))
    edges.cost = cost = _edges.choose_cost(labels_by_name)
    if "length" in labels_by_name and str(cost).lower() not in ("weight", "cost", "length"):
        warn(f"the default cost is {cost!r}, the first column, not 'length'; see `columns`")
    _attributes.add_columns(
        edges, list(labels_by_name), lambda name: _convert_series(name, frame[labels_by_name[name]])
    )
    return edges


def _validate_nodes(edges: _edges.Edges) -> None:
    """Rejects a blank node, and ids that are numbers in one column but text in the other."""
    texts = {node: index for index, node in enumerate(edges.nodes) if isinstance(node, str)}
    for text, index in texts.items():
        if not text.strip():
            row = np.flatnonzero((edges.sources == index) | (edges.targets == index))[0]
            raise ValueError(f"edge {row} has {text!r} for a node; is a name missing?")
    for node in edges.nodes if 0 < len(texts) < len(edges.nodes) else ():
        text = str(int(node) if isinstance(node, float) and node.is_integer() else node)
        if not isinstance(node, str) and text in texts:
            raise ValueError(
                f"{node!r} and {text!r} may be one node or two; give both ends the same dtype"
            )


def _get_series(frame: Any, label: Hashable) -> Any:
    """Returns the column or index level `label`. OSMnx stores `u` and `v` in the index."""
    labels = list(frame.columns)
    if labels.count(label) > 1:
        raise ValueError(f"two columns are named {label!r}")
    if label in labels:
        return frame[label]
    if label is not None and label in frame.index.names:
        return frame.index.get_level_values(label)
    raise ValueError(f"the frame has no column {label!r}; it has {labels}")


def _is_numeric(name: str, series: Any) -> bool:
    """Whether a column is intended as numeric, even if some of its values are invalid."""
    if name.lower() in ("weight", "cost", "reverse_cost"):
        return True
    non_null_values = series.dropna()
    if series.dtype.kind != "O":
        return series.dtype.kind in "iufm" and (len(non_null_values) > 0 or len(series) == 0)
    if any(map(_attributes.is_quantity, non_null_values)):
        return True
    # A blank string, or a unit, makes pandas read a whole column of numbers as text.
    texts = [value for value in non_null_values if not isinstance(value, str) or value.strip()]
    is_measure = bool(texts and _edges.filter_cost_columns([name]))
    return is_measure and 2 * sum(map(_attributes.is_numeral, texts)) > len(texts)


def _convert_series(name: str, series: Any) -> _edges.Values:
    if series.dtype.kind in "mM":
        raise TypeError(f"column {name!r} holds {series.dtype}; convert it to numbers in some unit")
    for row in np.flatnonzero(np.asarray(series.isna()))[:1]:
        raise ValueError(f"edge {row}, column {name!r}, has no value; fill it, or drop that row")
    return _edges.convert_array(name, series.to_numpy())
