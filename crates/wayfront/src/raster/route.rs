//! A route on a raster.

use super::cells::Raster;
use super::fixed_point::sum_exactly;
use super::moves::Moves;
use super::options::{ResolvedLimits, Resource};
use crate::position::Position;

/// A route on a [`Raster`].
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    cost: f64,
    path: Vec<Position>,
    spent: Vec<(String, f64)>,
    broken_steps: Vec<usize>,
}

impl Route {
    pub(super) fn from_cells(raster: &Raster, moves: &Moves, cells: &[usize]) -> Self {
        let collect_values = |values: &[f64]| {
            let get_value = |pair: &[usize]| {
                moves.get_value(values, pair[0], moves.find_move(pair[0], pair[1]))
            };
            Vec::from_iter(cells.windows(2).map(get_value))
        };
        let spent = raster.layers.iter().map(|layer| {
            let (values, max_total) = (collect_values(&layer.values), raster.get_max_total(layer));
            let sum = sum_exactly(&values, max_total, raster.cell_count());
            (layer.name.clone(), sum)
        });
        Self {
            cost: collect_values(moves.costs).iter().fold(0.0, |sum, cost| sum + cost),
            path: cells.iter().map(|&cell| raster.get_position(cell)).collect(),
            spent: spent.collect(),
            broken_steps: (1..cells.len()).filter(|&step| moves.is_blocked(cells[step])).collect(),
        }
    }

    pub(super) fn get_sum(&self, resource: Resource) -> f64 {
        match resource {
            Resource::Layer(layer) => self.spent[layer].1,
            Resource::Breaks => self.broken_steps.len() as f64,
        }
    }

    pub(super) fn is_within(&self, limits: &ResolvedLimits) -> bool {
        self.cost <= limits.max_cost
            && limits.resources.iter().all(|&(resource, limit)| self.get_sum(resource) <= limit)
    }

    /// The sum of its moves' costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Every cell from the start to the goal, both included.
    pub fn path(&self) -> &[Position] {
        &self.path
    }

    /// Its sum in each layer, in the order in which the layers were added.
    pub fn spent(&self) -> &[(String, f64)] {
        &self.spent
    }

    /// The index in [`path`](Self::path) of each wall that it enters.
    pub fn broken_steps(&self) -> &[usize] {
        &self.broken_steps
    }
}
