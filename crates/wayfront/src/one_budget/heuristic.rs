//! Heuristics for the label search. Each is consistent, and so is their maximum.

use super::distances::Distances;
use super::map::Map;

/// The Manhattan or octile distance to the bounding box of the goals.
#[derive(Clone, Copy)]
pub(super) struct GeometricHeuristic {
    first: (i32, i32),
    last: (i32, i32),
    /// The minimum cost per cell along the longer axis, and the extra cost per cell along the
    /// shorter.
    long_axis_cost: f64,
    short_axis_cost: f64,
}

impl GeometricHeuristic {
    pub(super) fn new(map: &Map, goals: &[u32]) -> Self {
        let (mut first, mut last) = ((i32::MAX, i32::MAX), (0, 0));
        for (row, column) in goals.iter().map(|&goal| map.position(goal as usize)) {
            first = (first.0.min(row as i32), first.1.min(column as i32));
            last = (last.0.max(row as i32), last.1.max(column as i32));
        }
        let (long_axis_cost, short_axis_cost) = if map.has_leaps() {
            let max_move_length =
                map.edges.iter().map(|edge| edge.step.0.abs() + edge.step.1.abs()).max();
            let cost_per_cell = map.min_step_cost / f64::from(max_move_length.unwrap_or(1));
            // In sixteenths, so that sums with integer costs stay exact.
            let cost_per_cell = if map.has_integer_costs {
                (cost_per_cell * 16.0).floor() / 16.0
            } else {
                cost_per_cell
            };
            (cost_per_cell, cost_per_cell)
        } else if map.has_diagonals {
            let [straight, diagonal] = [0, 4].map(|move_index| map.edges[move_index].length);
            (map.min_step_cost, map.min_step_cost / straight * (diagonal - straight))
        } else {
            (map.min_step_cost, map.min_step_cost)
        };
        Self { first, last, long_axis_cost, short_axis_cost }
    }

    /// The distances in rows and in columns to the bounding box.
    #[inline(always)]
    pub(super) fn axis_distances(&self, (row, column): (i32, i32)) -> (i32, i32) {
        let gap = |index: i32, first: i32, last: i32| (first - index).max(index - last).max(0);
        (gap(row, self.first.0, self.last.0), gap(column, self.first.1, self.last.1))
    }
}

/// A bound for the label search.
pub(super) trait Heuristic {
    /// Whether it depends on the remaining budget.
    const DEPENDS_ON_RESOURCE: bool = false;
    const NEEDS_POSITION: bool = true;

    /// Infinite if no goal is reachable.
    fn lower_bound(&self, cell: usize, position: (i32, i32), remaining: u32) -> f64;

    /// Prefetches what `lower_bound` reads around a cell.
    fn prefetch(&self, _cell: usize) {}
}

/// No bound, for a search of the whole map.
impl Heuristic for () {
    const NEEDS_POSITION: bool = false;

    #[inline(always)]
    fn lower_bound(&self, _: usize, _: (i32, i32), _: u32) -> f64 {
        0.0
    }
}

impl Heuristic for GeometricHeuristic {
    #[inline(always)]
    fn lower_bound(&self, _: usize, position: (i32, i32), _: u32) -> f64 {
        let (rows, columns) = self.axis_distances(position);
        f64::from(rows.max(columns)) * self.long_axis_cost
            + f64::from(rows.min(columns)) * self.short_axis_cost
    }
}

pub(super) struct DistanceHeuristic<'a> {
    /// The distances at the multiplier 0.
    pub(super) cost_distances: &'a Distances,
    /// The minimum resource cost to a goal or a refill.
    pub(super) resource_distances: Option<&'a Distances>,
}

impl Heuristic for DistanceHeuristic<'_> {
    const NEEDS_POSITION: bool = false;

    #[inline(always)]
    fn lower_bound(&self, cell: usize, _: (i32, i32), remaining: u32) -> f64 {
        if is_budget_insufficient(self.resource_distances, cell, remaining) {
            f64::INFINITY
        } else {
            self.cost_distances.weight(cell)
        }
    }

    #[inline(always)]
    fn prefetch(&self, cell: usize) {
        self.cost_distances.prefetch(cell);
    }
}

pub(super) struct LagrangianHeuristic<'a> {
    /// Keeps the bound from falling below 0 near the goal.
    pub(super) geometric: GeometricHeuristic,
    pub(super) distances: [&'a Distances; 2],
    /// The minimum resource cost from each cell to a goal.
    pub(super) resource_distances: Option<&'a Distances>,
}

impl Heuristic for LagrangianHeuristic<'_> {
    const DEPENDS_ON_RESOURCE: bool = true;

    #[inline(always)]
    fn lower_bound(&self, cell: usize, position: (i32, i32), remaining: u32) -> f64 {
        if is_budget_insufficient(self.resource_distances, cell, remaining) {
            return f64::INFINITY;
        }
        let max = |a: f64, b: f64| if a > b { a } else { b };
        let [first, second] = self.distances;
        let lagrangian_bound =
            max(first.lower_bound(cell, remaining), second.lower_bound(cell, remaining));
        max(lagrangian_bound, self.geometric.lower_bound(cell, position, remaining))
    }

    #[inline(always)]
    fn prefetch(&self, cell: usize) {
        self.distances.iter().for_each(|distances| distances.prefetch(cell));
    }
}

#[inline(always)]
fn is_budget_insufficient(
    resource_distances: Option<&Distances>,
    cell: usize,
    remaining: u32,
) -> bool {
    resource_distances
        .is_some_and(|resource_distances| resource_distances.weight(cell) > f64::from(remaining))
}
