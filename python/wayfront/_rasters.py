"""Validation of the arguments that make a grid a raster: its layers, their limits and its geometry."""

import numbers
from collections.abc import Collection, Mapping
from typing import Any, Literal

from wayfront._arguments import format_suggestion, make_type_error, validate_non_negative
from wayfront._cells import unpack_pair

StepCost = Literal["entered", "mean"]

# The range that the native raster accepts.
_MIN_SPACING, _MAX_SPACING = 1e-100, 1e100


def validate_step_cost(step_cost: object) -> str:
    if not isinstance(step_cost, str):
        raise make_type_error("step_cost", "a str", step_cost)
    if step_cost not in ("entered", "mean"):
        raise ValueError(f'step_cost is {step_cost!r}, but must be "entered" or "mean"')
    return step_cost


def validate_spacing(spacing: Any) -> tuple[float, float]:
    """Returns the distance between rows and that between columns."""
    if isinstance(spacing, numbers.Real):
        spacing = (spacing, spacing)
    parts = unpack_pair("spacing", "a number or (row spacing, column spacing)", spacing)
    for part in parts:
        if isinstance(part, bool) or not isinstance(part, numbers.Real):
            raise make_type_error("spacing", "a number or two numbers", part)
        if not _MIN_SPACING <= float(part) <= _MAX_SPACING:
            raise ValueError(
                f"spacing has {part}, but must be positive, from {_MIN_SPACING} to {_MAX_SPACING}"
            )
    return float(parts[0]), float(parts[1])


def validate_nodata(nodata: Any) -> float | None:
    """Returns `nodata` as a Python number. An integer stays one, as a float could round it."""
    if nodata is None:
        return None
    if isinstance(nodata, bool) or not isinstance(nodata, numbers.Real):
        raise make_type_error("nodata", "a number", nodata)
    return int(nodata) if isinstance(nodata, numbers.Integral) else float(nodata)


def validate_layer_names(layers: object) -> Mapping[str, Any]:
    if layers is None:
        return {}
    if not isinstance(layers, Mapping):
        raise make_type_error("layers", "a dict of arrays by name", layers)
    for name in layers:
        if not isinstance(name, str):
            raise make_type_error("the name of a layer", "a str", name)
        if name == "breaks":
            raise ValueError("layers has 'breaks', but that name counts a route's broken walls")
    return layers


def find_layer(argument: str, name: object, layers: Collection[str]) -> str:
    """Returns `name`, which `argument` gives, if it is among `layers`."""
    if not isinstance(name, str):
        raise make_type_error(f"the layer in {argument}", "a str", name)
    if name in layers:
        return name
    if name == "breaks":
        advice = "; use the keyword `breaks` for broken walls"
    else:
        advice = format_suggestion(name, list(layers)) or f"; its layers are {list(layers)}"
    raise ValueError(f"{argument} names {name!r}, but the grid has no such layer{advice}")


def convert_max(limits: object, layers: Collection[str]) -> list[tuple[str, float]]:
    if not isinstance(limits, Mapping):
        raise make_type_error("max", "a dict of limits by layer", limits)
    return [
        (find_layer("max", name, layers), validate_non_negative(f"max[{name!r}]", limit))
        for name, limit in limits.items()
    ]
