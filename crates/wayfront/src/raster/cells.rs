//! The cells of a raster, and their validation.

use std::fmt;

use super::limited::GraphCache;
use crate::error::check_range;
use crate::message::error_message;
use crate::position::Position;
use crate::support::pages::Pages;
use crate::term::Term;
use crate::{Error, Result};

/// The name under which broken walls are counted.
pub(super) const BREAKS: &str = "breaks";

/// Which cells give a move its value, in the costs and in every layer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// The cell that it enters.
    #[default]
    Entered,
    /// The mean of its two cells, as in GIS tools and scikit-image's `MCP_Geometric`.
    Mean,
}

/// A value for each cell, row by row, within a border of infinite values.
pub(super) struct Band {
    pub(super) name: String,
    pub(super) values: Pages<f64>,
    /// The maximum finite value.
    pub(super) max_value: f64,
    /// Whether every finite value is an integer.
    is_integral: bool,
}

/// A rectangle of cells, each with a cost and a value in each layer. A cell in which any of them is
/// infinite cannot be entered.
///
/// It takes 8 bytes a cell for the costs, for each layer and for walls. It also caches the graph of
/// the last query with a binding limit, at up to 128 bytes a cell, and 256 more for each limit and for
/// the costs.
pub struct Raster {
    rows: usize,
    columns: usize,
    pub(super) costs: Band,
    /// The costs with infinity for each wall, if there are walls.
    pub(super) open_costs: Option<Pages<f64>>,
    pub(super) layers: Vec<Band>,
    pub(super) step_cost: StepCost,
    /// The lengths of a vertical, a horizontal and a diagonal move.
    pub(super) lengths: [f64; 3],
    pub(super) graph_cache: GraphCache,
}

impl Raster {
    /// The maximum number of cells.
    pub const MAX_CELLS: usize = 1_000_000_000;

    /// A raster with `costs` row by row, a spacing of 1 and no layers.
    ///
    /// # Errors
    ///
    /// If the costs do not fill one or more rows, one is negative or NaN, or an allocation fails.
    pub fn new(columns: usize, costs: &[f64]) -> Result<Self> {
        check_range(Term::ColumnCount, columns as u64, 1, Self::MAX_CELLS as u64)?;
        check_range(Term::CellCount, costs.len() as u64, 1, Self::MAX_CELLS as u64)?;
        let rows = costs.len().div_ceil(columns);
        Ok(Self {
            rows,
            columns,
            costs: Band::new("costs", (rows, columns), costs)?,
            open_costs: None,
            layers: Vec::new(),
            step_cost: StepCost::Entered,
            lengths: [1.0, 1.0, std::f64::consts::SQRT_2],
            graph_cache: GraphCache::default(),
        })
    }

    /// Adds a layer with a value for each cell, row by row. It is summed along a route as the costs are.
    ///
    /// # Errors
    ///
    /// If the name is taken or is `breaks`, the values are too few or too many, one is negative or
    /// NaN, or an allocation fails.
    pub fn layer(mut self, name: &str, values: &[f64]) -> Result<Self> {
        if name == BREAKS || self.find_layer(name).is_ok() {
            return Err(Error::invalid_raster(error_message!(
                "core-raster-layer-name",
                "the layer name {name:?} is already in use",
                name
            )));
        }
        let layer = Band::new(name, (self.rows, self.columns), values)?;
        for costs in std::iter::once(&mut self.costs.values).chain(&mut self.open_costs) {
            let cells = costs.iter_mut().zip(layer.values.iter());
            cells.filter(|(_, value)| value.is_infinite()).for_each(|(cost, value)| *cost = *value);
        }
        self.layers.push(layer);
        Ok(self.clear_cache())
    }

    /// Sets which cells are walls, row by row. A route enters one only within
    /// [`Options::breaks`](super::Options::breaks), at the cell's own cost.
    ///
    /// # Errors
    ///
    /// If the values are too few or too many, or an allocation fails.
    pub fn walls(mut self, walls: &[bool]) -> Result<Self> {
        check_value_count("walls", walls.len(), self.rows * self.columns)?;
        let mut open_costs = Pages::zeroed(self.costs.values.len())?;
        open_costs.copy_from_slice(&self.costs.values);
        for (row, walls) in walls.chunks(self.columns).enumerate() {
            let cells = open_costs[self.get_index((row, 0))..].iter_mut().zip(walls);
            cells.filter(|(_, is_wall)| **is_wall).for_each(|(cost, _)| *cost = f64::INFINITY);
        }
        self.open_costs = Some(open_costs);
        Ok(self.clear_cache())
    }

    /// Sets which cells give a move its value.
    #[must_use]
    pub fn step_cost(self, step_cost: StepCost) -> Self {
        Self { step_cost, ..self.clear_cache() }
    }

    /// Sets the distance between adjacent rows, and that between adjacent columns.
    ///
    /// # Errors
    ///
    /// Unless both are from 1e-100 to 1e100.
    pub fn spacing(self, row_spacing: f64, column_spacing: f64) -> Result<Self> {
        if ![row_spacing, column_spacing].iter().all(|spacing| (1e-100..=1e100).contains(spacing)) {
            return Err(Error::invalid_raster(error_message!(
                "core-raster-spacing",
                "spacing is ({row_spacing}, {column_spacing}), but both must be from 1e-100 to 1e100",
                row_spacing,
                column_spacing
            )));
        }
        let diagonal = (row_spacing * row_spacing + column_spacing * column_spacing).sqrt();
        Ok(Self { lengths: [row_spacing, column_spacing, diagonal], ..self.clear_cache() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    fn clear_cache(self) -> Self {
        Self { graph_cache: GraphCache::default(), ..self }
    }

    /// The difference between the indices of vertically adjacent cells.
    pub(super) fn stride(&self) -> usize {
        self.columns + 2
    }

    pub(super) fn get_index(&self, (row, column): Position) -> usize {
        (row + 1) * self.stride() + column + 1
    }

    pub(super) fn get_position(&self, index: usize) -> Position {
        (index / self.stride() - 1, index % self.stride() - 1)
    }

    /// The index of a position that the user gave as `term`.
    pub(super) fn resolve_position(&self, term: Term, position: Position) -> Result<usize> {
        if position.0 >= self.rows || position.1 >= self.columns {
            return Err(Error::off_grid(term, position, self.rows, self.columns));
        }
        Ok(self.get_index(position))
    }

    /// The costs, with infinity for each cell that is a wall or cannot be entered.
    pub(super) fn get_open_costs(&self) -> &[f64] {
        self.open_costs.as_ref().unwrap_or(&self.costs.values)
    }

    pub(super) fn find_layer(&self, name: &str) -> Result<usize> {
        self.layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            Error::invalid_raster(error_message!(
                "core-raster-unknown-layer",
                "there is no layer named {name:?}",
                name
            ))
        })
    }

    pub(super) fn cell_count(&self) -> usize {
        self.rows * self.columns
    }

    /// The maximum relative difference between two ways to sum the costs of a route, which has fewer
    /// moves than the raster has cells.
    pub(super) fn get_cost_tolerance(&self) -> f64 {
        self.cell_count() as f64 * f64::EPSILON
    }

    /// `max_cost` plus the rounding tolerance, unless all costs up to it are summed exactly.
    pub(super) fn add_cost_tolerance(&self, max_cost: f64, has_diagonal_moves: bool) -> f64 {
        let lengths = &self.lengths[..2 + usize::from(has_diagonal_moves)];
        // The mean of two integers needs one bit for its fraction.
        let integer_bits = f64::MANTISSA_DIGITS - u32::from(self.step_cost == StepCost::Mean);
        let is_exact = self.costs.is_integral
            && lengths.iter().all(|length| length.fract() == 0.0)
            && max_cost < (1_u64 << integer_bits) as f64;
        if is_exact { max_cost } else { max_cost * (1.0 + self.get_cost_tolerance()) }
    }

    /// An upper bound on the sum of all moves in `band`.
    pub(super) fn get_max_total(&self, band: &Band) -> f64 {
        band.max_value * self.lengths[2] * (8 * self.rows * self.columns) as f64
    }
}

impl Band {
    fn new(name: &str, (rows, columns): (usize, usize), source: &[f64]) -> Result<Self> {
        check_value_count(name, source.len(), rows * columns)?;
        if let Some(index) = source.iter().position(|value| value.is_nan() || *value < 0.0) {
            return Err(Error::invalid_raster(error_message!(
                "core-raster-value",
                "{name:?} has {value} at {row},{column}, but a value must be non-negative",
                name,
                value = source[index],
                row = index / columns,
                column = index % columns
            )));
        }
        let mut values = Pages::zeroed((rows + 2) * (columns + 2))?;
        let (mut source_rows, mut max_value) = (source.chunks(columns), 0.0);
        for (index, row) in values.chunks_mut(columns + 2).enumerate() {
            row.fill(f64::INFINITY);
            let source_row = (index > 0).then(|| source_rows.next()).flatten().unwrap_or_default();
            for (slot, &value) in row[1..].iter_mut().zip(source_row) {
                // This turns -0 into 0.
                *slot = value.abs();
                if value > max_value && value < f64::INFINITY {
                    max_value = value;
                }
            }
        }
        let is_integral = source.iter().all(|&value| value.trunc() == value);
        Ok(Self { name: name.into(), values, max_value, is_integral })
    }
}

fn check_value_count(name: &str, value_count: usize, cell_count: usize) -> Result<()> {
    if value_count == cell_count {
        return Ok(());
    }
    Err(Error::invalid_raster(error_message!(
        "core-raster-value-count",
        "{name:?} has {value_count} values, for {cell_count} cells",
        name,
        value_count,
        cell_count
    )))
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layers: Vec<_> = self.layers.iter().map(|layer| &layer.name).collect();
        write!(f, "Raster of {} x {} cells, with {layers:?}", self.rows, self.columns)
    }
}
