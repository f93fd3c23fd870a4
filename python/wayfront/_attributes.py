"""Implicitly selected columns. An invalid one raises only in a query that uses it."""

import datetime
import numbers
import re
from collections.abc import Callable

import numpy as np

from wayfront._edges import Edges, Values, is_missing

# A number as text, perhaps with a short unit: "5", "-1.5", "5 km", "1:30". Dates do not match.
_NUMERAL = re.compile(r"[-+$€£]?(\d*[.,:])?\d+ ?[^\W\d]{0,7}")


def is_quantity(value: object) -> bool:
    """Whether a value is a number or a duration. NaN marks a missing value."""
    if isinstance(value, bool | np.bool_):
        return False
    return isinstance(value, numbers.Number | datetime.timedelta) and not is_missing(value)


def is_numeral(value: object) -> bool:
    return isinstance(value, str) and _NUMERAL.fullmatch(value.strip()) is not None


def add_columns(edges: Edges, names: list[str], get_values: Callable[[str], Values]) -> None:
    """Adds each valid column in `names` to `edges`, and marks the others as unusable."""

    def mark_unusable(name: str, error: Exception) -> None:
        if names == ["weight"]:
            raise error
        edges.unusable[name] = str(error)

    for name in names:
        try:
            edges.columns[name] = get_values(name)
        except (TypeError, ValueError) as error:
            mark_unusable(name, error)
    edges.split_directions()
    for name, values in list(edges.columns.items()):
        try:
            # Only the native graph can check the range of each value and of their sum.
            edges.build(True, {name: values})
        except (TypeError, ValueError) as error:
            del edges.columns[name]
            mark_unusable(name, error)
