"""Grids of walls and costs."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfront import _cells, _maps, _native, _rasters
from wayfront._arguments import validate_bool, validate_count, validate_non_negative
from wayfront._arrays import convert_costs, convert_walls, fill_missing_cells, make_read_only
from wayfront._cells import Cell, CellLike, CellsLike, Corners, PairsLike
from wayfront._limits import Limits, convert_limits
from wayfront._pickle import Stored
from wayfront._rasters import StepCost
from wayfront._results import Route

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Capacity of the per-grid LRU cache of native levels, one for each `_Moves`. It trades memory for
# rebuilding the search tables when calls alternate between movement options.
_MAX_CACHED_LEVELS = 4

# The break budget, whether diagonal moves are allowed, and the index of the corner rule.
_Moves = tuple[int, bool, int]

# A pickle has a field for each layer, because only top-level arrays are stored portably.
_LAYER_PREFIX = "layer:"
# The first pickle format version with fields other than `walls` and `costs`.
_OPTIONAL_FIELDS_VERSION = 3


def _make_margin_error(name: str, cell: Cell) -> ValueError:
    return ValueError(
        f"{name} is {cell}, which is in the margin that was dropped; "
        "choose a cell inside the maze, or read the map with crop=False"
    )


def _get_common_shape(arrays: Mapping[str, NDArray[Any]]) -> Cell:
    if not arrays:
        raise TypeError("a Grid needs walls, costs or layers")
    first_name, first = next(iter(arrays.items()))
    for name, array in arrays.items():
        if array.shape != first.shape:
            raise ValueError(f"{first_name} has shape {first.shape}, but {name} has {array.shape}")
    return first.shape[0], first.shape[1]


class Grid(Stored, kind="grid"):
    """A rectangle of cells with walls, costs or both. It copies its input, and is immutable.

    `walls` is nonzero where there is a wall, or is a string for each row, with `.`, `0` or space
    for open cells and `#` or `1` for walls. `costs` has the cost of entering each cell, from 0 up,
    and is 1 if not given. A cell that costs inf can be neither entered nor broken.

    `layers` names further arrays, such as risk, which are summed along a route as the costs are,
    and which a query may limit. A cell that is masked or equals `nodata`, in the costs or in a
    layer, cannot be entered. A move costs its length times the cell that it enters, or with
    `step_cost="mean"` the mean of its two cells. `spacing` is the distance between rows and that
    between columns, or one number for both.

    Each query takes movement options. A route may enter `breaks` walls, each at its cell's cost.
    With `diagonal` there are eight moves, and a diagonal one is as long as a cell's
    diagonal. It may pass no blocked side cell if `corners` is "never", one if "one", and any if
    "always". By default there are no breaks and four moves, unless `read` set others. Several
    threads may query it concurrently.
    """

    __module__ = "wayfront"

    def __init__(
        self,
        *,
        walls: Sequence[str] | ArrayLike | None = None,
        costs: ArrayLike | None = None,
        layers: Mapping[str, ArrayLike] | None = None,
        nodata: float | None = None,
        step_cost: StepCost = "entered",
        spacing: float | Sequence[float] = 1,
    ) -> None:
        self._walls = None if walls is None else convert_walls(walls)
        self._step_cost = _rasters.validate_step_cost(step_cost)
        self._spacing = _rasters.validate_spacing(spacing)
        nodata, layers = _rasters.validate_nodata(nodata), _rasters.validate_layer_names(layers)
        labels = {name: f"layers[{name!r}]" for name in layers}
        values = {} if costs is None else {"costs": costs}
        values |= {label: layers[name] for name, label in labels.items()}
        arrays = {name: fill_missing_cells(name, value, nodata) for name, value in values.items()}
        self._shape = _get_common_shape(
            arrays if self._walls is None else {"walls": self._walls} | arrays
        )
        bands = {name: convert_costs(name, array, self._walls) for name, array in arrays.items()}
        self._costs = bands.get("costs")
        self._layers = {name: bands[label] for name, label in labels.items()}
        self._impassable_masks = {
            name: band.impassable for name, band in bands.items() if band.impassable is not None
        }
        # Whether only the raster kernels support this grid.
        self._is_raster = bool(layers) or step_cost != "entered" or self._spacing != (1, 1)
        # Only `read` sets these four.
        self._default_breaks, self._default_diagonal = 0, False
        self._water: NDArray[np.bool_] | None = None
        self._margin: NDArray[np.bool_] | None = None
        self._levels: dict[_Moves, _native.Level] = {}
        self._last_used: tuple[_Moves, _native.Level] | None = None
        self._lock = threading.Lock()

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        layer: str | Sequence[str] | None = None,
        level: str | int | None = None,
        cell: int | None = None,
        threshold: int | None = None,
        crop: bool | None = None,
        breaks: int | None = None,
    ) -> Grid:
        """Reads any map that `Level.read` can, without its start and goal.

        A Moving AI map keeps its water, and has `diagonal=True` by default. `breaks` sets the
        default of that keyword, and is required if the map's header has a third number.
        """
        options = {
            "needs_endpoints": False,
            "crop": None if crop is None else validate_bool("crop", crop),
            "breaks": None if breaks is None else validate_count("breaks", breaks),
        }
        [(_, native)] = _maps.read_levels(path, layer, level, cell, threshold, **options)
        solid, enclosed = np.array(native.tiles()).T
        cells, is_margin, is_water = native.cells(), solid & enclosed, enclosed & ~solid
        return cls._restore(
            walls=solid[cells],
            costs=np.where(is_margin, np.inf, 1.0)[cells] if is_margin.any() else None,
            breaks=options["breaks"] or 0,
            diagonal=native.has_diagonal_moves(),
            water=is_water[cells] if is_water.any() else None,
            margin=is_margin[cells] if is_margin.any() else None,
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The row count and the column count."""
        return self._shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """True where there is a wall. It is read-only."""
        return np.broadcast_to(False if self._walls is None else self._walls, self._shape)

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost of entering each cell. It is read-only."""
        return np.broadcast_to(self._float_costs, self._shape)

    @property
    def layers(self) -> Mapping[str, NDArray[np.float64]]:
        """The array of each layer. They are read-only."""
        return MappingProxyType({name: layer.to_floats() for name, layer in self._layers.items()})

    def route(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        max: Mapping[str, float] | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners = "never",
        **limits: Unpack[Limits],
    ) -> Route | None:
        """A cheapest route, or None if there is none. The start cell is free.

        `max` has upper limits on its sums in layers. An equally cheap route may break fewer walls
        or spend less: `tradeoff` finds that one. After a stop, `Stopped.partial` is the best route
        within the limits that was found, or None.
        """
        endpoints, moves = (
            self._validate_endpoints(start, goal),
            self._resolve_moves(breaks, diagonal, corners),
        )
        if options := self._resolve_raster_options(moves, max):
            return self._native_raster.route(convert_limits(limits), endpoints, options)
        if self._is_unweighted(moves):
            return self._native_walls.route(convert_limits(limits), endpoints, moves[0])
        return self._get_level(moves).route(convert_limits(limits), endpoints)

    def distances(
        self,
        starts: CellLike | CellsLike,
        *,
        max_cost: float | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners = "never",
        **limits: Unpack[Limits],
    ) -> NDArray[np.float64]:
        """The minimum cost to each cell from one cell or the nearest of several.

        It is inf where there is no route, or none that costs at most `max_cost`. Unless the
        sums are integers, `max_cost` has a relative tolerance of 2**-52 times the cell count.
        """
        cells, moves = (
            _cells.validate_cells("starts", starts, self._shape),
            self._resolve_moves(breaks, diagonal, corners),
        )
        for cell in cells:
            self._validate_start("a start", cell)
        limit = math.inf if max_cost is None else validate_non_negative("max_cost", max_cost)
        native_limits = convert_limits(limits)
        # Only the raster kernels stop at a cost, but the others are faster with breaks.
        if self._is_raster or (limit < math.inf and moves[0] == 0 and self._water is None):
            return self._native_raster.distances(native_limits, cells, (*moves, [], limit))
        if self._is_unweighted(moves):
            costs = self._native_walls.distances(native_limits, cells, moves[0])
        else:
            costs = self._get_level(moves).with_endpoints(cells, []).distances(native_limits)
        if limit < math.inf:
            costs[costs > self._add_cost_tolerance(limit, diagonal=moves[1])] = np.inf
        return costs

    def tradeoff(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        layer: str | None = None,
        max: Mapping[str, float] | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners = "never",
        **limits: Unpack[Limits],
    ) -> list[Route]:
        """A route for each Pareto-optimal pair of cost and `layer`, within `max` and `breaks`.

        Without `layer`, the pairs are of cost and broken walls, and `breaks` is required. The
        cheapest is first. The list is empty if there is no route.
        """
        if layer is None and breaks is None:
            raise TypeError("tradeoff needs layer, breaks or both")
        endpoints, moves = (
            self._validate_endpoints(start, goal),
            self._resolve_moves(breaks, diagonal, corners),
        )
        name = "breaks" if layer is None else _rasters.find_layer("layer", layer, self._layers)
        if options := self._resolve_raster_options(moves, max):
            return self._native_raster.tradeoff(convert_limits(limits), endpoints, name, options)
        level = self._get_level(moves).with_endpoints([endpoints[0]], [endpoints[1]])
        return level.tradeoff(convert_limits(limits), "breaks")

    def batch(
        self,
        pairs: PairsLike,
        *,
        max: Mapping[str, float] | None = None,
        breaks: int | None = None,
        diagonal: bool | None = None,
        corners: Corners = "never",
        **limits: Unpack[Limits],
    ) -> list[Route | None]:
        """`route` for each `(start, goal)`, on all cores.

        `timeout` and `max_states` apply to each pair, and the cores share `max_memory`.
        """
        endpoints, moves = (
            _cells.validate_pairs(pairs, self._shape),
            self._resolve_moves(breaks, diagonal, corners),
        )
        for index, (start, goal) in enumerate(endpoints):
            self._validate_start(f"pairs[{index}][0]", start)
            if self._margin is not None and self._margin[goal]:
                raise _make_margin_error(f"pairs[{index}][1]", goal)
        if options := self._resolve_raster_options(moves, max):
            return self._native_raster.batch(convert_limits(limits), endpoints, options)
        if self._is_unweighted(moves):
            return self._native_walls.batch(convert_limits(limits), endpoints, moves[0])
        return self._get_level(moves).batch(convert_limits(limits), endpoints)

    def __repr__(self) -> str:
        parts = [] if self._walls is None else [f"{np.count_nonzero(self._walls)} walls"]
        parts += [f"costs up to {self._costs.max_cost:g}"] if self._costs else []
        parts += [f"layers {list(self._layers)}"] if self._layers else []
        return f"<Grid {self._shape[0]} x {self._shape[1]}: {', '.join(parts)}>"

    def _get_version(self) -> int:
        has_defaults = self._default_breaks or self._default_diagonal
        has_masks = self._water is not None or self._margin is not None
        if self._is_raster or has_defaults or has_masks:
            return _OPTIONAL_FIELDS_VERSION
        return self._version

    def _get_fields(self) -> dict[str, Any]:
        fields = {"walls": self._walls, "costs": self._costs and self._costs.with_infinities()}
        fields |= {
            _LAYER_PREFIX + name: layer.with_infinities() for name, layer in self._layers.items()
        }
        optional_fields = {
            "step_cost": None if self._step_cost == "entered" else self._step_cost,
            "spacing": None if self._spacing == (1, 1) else self._spacing,
            "breaks": self._default_breaks or None,
            "diagonal": self._default_diagonal or None,
            "water": self._water,
            "margin": self._margin,
        }
        return fields | {
            name: value for name, value in optional_fields.items() if value is not None
        }

    @classmethod
    def _restore(cls, **fields: Any) -> Grid:
        breaks, diagonal = fields.pop("breaks", 0), fields.pop("diagonal", False)
        masks = [fields.pop(name, None) for name in ("water", "margin")]
        layer_fields = [name for name in fields if name.startswith(_LAYER_PREFIX)]
        layers = {name.removeprefix(_LAYER_PREFIX): fields.pop(name) for name in layer_fields}
        grid = cls(**fields, layers=layers)
        grid._default_breaks, grid._default_diagonal, _ = grid._resolve_moves(
            breaks, diagonal, "never"
        )
        grid._water, grid._margin = (
            None if mask is None else np.broadcast_to(mask, grid._shape) for mask in masks
        )
        return grid

    def _resolve_moves(self, breaks: object, diagonal: object, corners: object) -> _Moves:
        return (
            self._default_breaks if breaks is None else validate_count("breaks", breaks),
            self._default_diagonal if diagonal is None else validate_bool("diagonal", diagonal),
            _cells.get_corner_rule_index(corners),
        )

    def _resolve_raster_options(
        self, moves: _Moves, layer_limits: object
    ) -> _native._RasterOptions | None:
        """Validates `max`, and returns None unless this grid needs the raster kernels."""
        limits = [] if layer_limits is None else _rasters.convert_max(layer_limits, self._layers)
        return (*moves, limits, math.inf) if self._is_raster else None

    def _validate_endpoints(self, start: CellLike, goal: CellLike) -> tuple[Cell, Cell]:
        start_cell = _cells.validate_cell("start", start, self._shape)
        self._validate_start("start", start_cell)
        goal_cell = _cells.validate_cell("goal", goal, self._shape)
        if self._margin is not None and self._margin[goal_cell]:
            raise _make_margin_error("goal", goal_cell)
        return start_cell, goal_cell

    def _validate_start(self, name: str, start: Cell) -> None:
        if self._margin is not None and self._margin[start]:
            raise _make_margin_error(name, start)
        if self._walls is not None and self._walls[start]:
            raise _cells.make_wall_start_error(name, start)
        for array_name, is_impassable in self._impassable_masks.items():
            if is_impassable[start]:
                raise ValueError(
                    f"{name} is {start}, but no route can start on a cell that costs inf, "
                    f"is nodata or is masked, as this one in {array_name}"
                )

    def _add_cost_tolerance(self, max_cost: float, *, diagonal: bool) -> float:
        """Returns the limit that the raster kernels apply for `max_cost`, on a plain grid."""
        if not diagonal and max_cost < 2**53 and self._has_integer_costs:
            return max_cost
        return max_cost * (1 + math.prod(self._shape) * math.ulp(1.0))

    @cached_property
    def _has_integer_costs(self) -> bool:
        if self._costs is None or self._costs.finite.dtype == np.uint16:
            return True
        return np.array_equal(np.trunc(self._costs.finite), self._costs.finite)

    @cached_property
    def _float_costs(self) -> NDArray[np.float64]:
        return self._costs.to_floats() if self._costs else make_read_only(np.asarray(1.0))

    @cached_property
    def _native_raster(self) -> _native.Raster:
        return _native.Raster(
            self._costs.to_floats() if self._costs else np.ones(self._shape),
            list(self.layers.items()),
            self._walls,
            self._step_cost == "mean",
            self._spacing,
        )

    def _is_unweighted(self, moves: _Moves) -> bool:
        return self._costs is None and self._water is None and not moves[1]

    @cached_property
    def _native_walls(self) -> _native.Walls:
        assert self._walls is not None
        return _native.Walls(self._walls.view(np.uint8))

    def _get_level(self, moves: _Moves) -> _native.Level:
        if (last_used := self._last_used) and last_used[0] == moves:
            return last_used[1]
        with self._lock:
            level = self._levels.pop(moves, None) or _native.build_grid_level(
                *self._encode_tiles(), *moves
            )
            if len(self._levels) == _MAX_CACHED_LEVELS:
                del self._levels[next(iter(self._levels))]
            self._levels[moves], self._last_used = level, (moves, level)
            return level

    def _encode_tiles(self) -> tuple[NDArray[Any], int, NDArray[np.float64] | None]:
        """Returns the `cells`, `cost_count` and `costs` arguments of `_native.build_grid_level`."""
        costs = self._costs
        cells: NDArray[Any]
        float_costs: NDArray[Any] | None = None
        if costs and costs.finite.dtype == np.uint16:
            cells, cost_count = costs.finite, int(costs.max_cost) + 1
        else:
            cells, cost_count = np.ones(self._shape, np.uint16), 2
            float_costs = costs.finite if costs else None
        if self._walls is not None:
            cells = cells + np.multiply(self._walls, cost_count, dtype=np.uint16)
        if costs and costs.impassable is not None:
            cells = np.where(costs.impassable, np.uint16(2 * cost_count), cells)
        if self._water is not None:
            cells = np.where(self._water, np.uint16(2 * cost_count + 1), cells)
        return cells, cost_count, float_costs
