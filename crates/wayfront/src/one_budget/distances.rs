//! Each cell's distance to the goals, where a move weighs `cost + multiplier × resource cost`.
//!
//! For any multiplier, a cell's distance minus `multiplier × remaining budget` is a lower bound on
//! the cost to a goal within that budget. The backward search stops at the start, whose distance
//! bounds that of every unsettled cell.

use std::collections::HashMap;
use std::hint::select_unpredictable;

use super::blocks::{self, PackedMap, UNREACHED, Weights};
use super::cell_query::CellQuery;
use super::cost_model::{self, Nanoseconds};
use super::map::{Map, STRIP_HEIGHT};
use super::path::Path;
use super::{dial, dijkstra};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::{Pages, prefetch};
use crate::support::parent_tree::{NO_PARENT, ParentTree};
use crate::support::table::Table;

/// Maximum number of starts that are tested for early termination. More would slow the loop.
const MAX_MONITORED_STARTS: usize = 4;
/// Keeps a bound admissible when its sums were rounded.
const ROUNDING_FACTOR: f64 = 1.0 - 1e-12;

/// The cost, resource use and length of a route.
#[derive(Clone, Copy, Default)]
pub(super) struct RouteTotals {
    pub(super) cost: f64,
    pub(super) used: f64,
    pub(super) move_count: u64,
}

#[derive(Default)]
pub(super) struct Distances {
    /// The requested multiplier. Infinity means the resource cost alone.
    pub(super) multiplier: f64,
    rounded_multiplier: f64,
    cost_per_weight: f64,
    /// The result of a search with integer weights. If it is empty, `float_table` holds the result.
    integer_table: Pages<u32>,
    float_table: Table<u64>,
    /// A lower bound on the distance of each unsettled cell.
    radius: f64,
    /// The predicted duration of the search, from the work that it did.
    pub(super) time: Nanoseconds,
    /// A route of minimum weight, if a goal is reachable.
    pub(super) route: Option<RouteTotals>,
    /// The moves that were tried in tracing `route`, and the node and the cell at its end.
    tree: ParentTree<u32>,
    end: (u32, usize),
}

/// Exact integer distances, of which those beyond a radius are replaced by it.
#[derive(Clone, Copy)]
pub(crate) struct ClampedTable<'a> {
    distances: &'a [u32],
    radius: u32,
}

impl ClampedTable<'_> {
    #[inline(always)]
    pub(super) fn get(self, cell: usize) -> u32 {
        self.distances[cell].min(self.radius)
    }
}

impl Distances {
    pub(super) fn with_multiplier(self, multiplier: f64) -> Self {
        Self { multiplier, ..self }
    }

    pub(super) fn is_feasible(&self, budget: u32) -> bool {
        self.route.is_some_and(|route| route.used <= budget.into())
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.integer_table)
            + size_of_val(&*self.float_table)
            + self.tree.allocated_bytes()
    }

    /// The route of minimum weight, which must exist.
    pub(super) fn to_path(&self, map: &Map, tracker: &mut LimitTracker) -> SearchResult<Path> {
        Path::from_tree(map, &self.tree, self.end.0, self.end.1, tracker)
    }

    /// The distances, if they are integers in units of cost.
    pub(super) fn as_clamped_table(&self) -> Option<ClampedTable<'_>> {
        let is_exact = self.cost_per_weight == 1.0 && !self.integer_table.is_empty();
        is_exact
            .then(|| ClampedTable { distances: &self.integer_table, radius: self.radius as u32 })
    }

    fn prepare_integer_table(&mut self, map: &Map, tracker: &mut LimitTracker) -> SearchResult<()> {
        if self.integer_table.is_empty() {
            self.integer_table = tracker.allocate_pages(map.cells.len())?;
        }
        Ok(())
    }

    /// Searches backward at `self.multiplier`, by the first method that supports the weights: Dial's
    /// algorithm, blocks if `packed` is given, or Dijkstra's.
    pub(super) fn search(
        &mut self,
        map: &Map,
        packed: Option<&PackedMap>,
        query: CellQuery,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let CellQuery { starts, budget, .. } = query;
        let monitored =
            CellQuery { starts: &starts[..starts.len().min(MAX_MONITORED_STARTS)], ..query };
        (self.route, self.radius, self.float_table) = (None, f64::INFINITY, Table::default());
        tracker.charge(self.allocated_bytes())?;
        if let Some(weights) = dial::TileWeights::new(map, self.multiplier, budget) {
            self.prepare_integer_table(map, tracker)?;
            let table = &mut self.integer_table;
            if let Some((radius, expanded_count)) = tracker
                .run_scoped(|tracker| dial::search(map, &weights, monitored, table, tracker))?
            {
                (self.radius, self.cost_per_weight) = (radius, weights.cost_per_weight);
                self.rounded_multiplier = self.multiplier;
                self.time = cost_model::DIAL_CELL * expanded_count as f64;
                return self.find_route(
                    map,
                    query,
                    |_, cell| weights.get(map, cell).into(),
                    tracker,
                );
            }
        } else if let Some(packed) = packed
            && let Some(weights) = Weights::new(map, packed, self.multiplier, budget)
        {
            self.prepare_integer_table(map, tracker)?;
            if let Some(relaxed_count) =
                blocks::search(map, packed, weights, monitored, &mut self.integer_table, tracker)?
            {
                let is_exact =
                    map.has_integer_costs && weights.cost_per_weight <= 1.0 && !map.has_diagonals;
                self.cost_per_weight =
                    weights.cost_per_weight * if is_exact { 1.0 } else { ROUNDING_FACTOR };
                self.rounded_multiplier = weights.multiplier;
                self.time = cost_model::RELAXED_CELL * relaxed_count as f64;
                let compute_weight = |move_index: usize, cell| {
                    weights.entry_weight(packed, cell, move_index >= 4).into()
                };
                return self.find_route(map, query, compute_weight, tracker);
            }
        }
        tracker.release(size_of_val(&*std::mem::take(&mut self.integer_table)));
        self.float_table.reset(map.cells.len(), tracker)?;
        let factors = if self.multiplier.is_finite() {
            dijkstra::Factors { cost: 1.0, resource: self.multiplier }
        } else {
            dijkstra::Factors { cost: 0.0, resource: 1.0 }
        };
        let search = if map.has_diagonals { dijkstra::search::<8> } else { dijkstra::search::<4> };
        let (radius, settled_count) = tracker.run_scoped(|tracker| {
            search(map, factors, monitored, &mut self.float_table, tracker)
        })?;
        let is_exact = map.has_integer_costs
            && radius + factors.resource * f64::from(budget) < (1_u64 << 48) as f64;
        self.cost_per_weight = if is_exact { 1.0 } else { ROUNDING_FACTOR };
        (self.radius, self.rounded_multiplier) = (radius, self.multiplier);
        self.time = cost_model::DIJKSTRA_CELL * settled_count as f64;
        let compute_weight = |move_index: usize, cell| {
            let (edge, tile) = (&map.edges[move_index], map.tile(cell));
            map.cost(cell, tile) * factors.cost * edge.length
                + f64::from(tile.resource_cost + edge.resource_cost) * factors.resource
        };
        self.find_route(map, query, compute_weight, tracker)
    }

    /// Sets `self.route`, from the nearest start. `compute_weight` takes a move index and the cell
    /// entered.
    fn find_route(
        &mut self,
        map: &Map,
        query @ CellQuery { starts, budget, .. }: CellQuery,
        compute_weight: impl Fn(usize, usize) -> f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let open_starts = starts.iter().filter(|&&start| map.is_open(start as usize, budget));
        let distances = open_starts.map(|&start| (self.distance(start as usize), start));
        if let Some((..f64::INFINITY, start)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.route = self.trace_route(map, query, start, compute_weight, tracker)?;
        }
        Ok(())
    }

    /// The tentative distance, which is final within the radius.
    #[inline(always)]
    fn distance(&self, cell: usize) -> f64 {
        match self.integer_table.get(cell) {
            Some(&entry) => select_unpredictable(entry < UNREACHED, entry.into(), f64::INFINITY),
            None => f64::from_bits((!self.float_table[cell]).min(f64::INFINITY.to_bits())),
        }
    }

    /// A lower bound on the weight of any route from `cell`.
    #[inline(always)]
    pub(super) fn weight(&self, cell: usize) -> f64 {
        let distance = self.distance(cell);
        (if distance < self.radius { distance } else { self.radius }) * self.cost_per_weight
    }

    /// A lower bound on the cost from `cell` with `remaining` of the budget. It may be negative.
    #[inline(always)]
    pub(super) fn lower_bound(&self, cell: usize, remaining: u32) -> f64 {
        self.weight(cell) - self.rounded_multiplier * f64::from(remaining)
    }

    /// Prefetches the distances around `cell`.
    #[inline(always)]
    pub(super) fn prefetch(&self, cell: usize) {
        for cell in [cell.wrapping_sub(STRIP_HEIGHT), cell + STRIP_HEIGHT] {
            if self.integer_table.is_empty() {
                prefetch(&self.float_table, cell)
            } else {
                prefetch(&self.integer_table, cell)
            }
        }
    }

    /// Follows the tight moves from `start`. Moves of weight 0 may form cycles, so they are
    /// searched depth first.
    fn trace_route(
        &mut self,
        map: &Map,
        CellQuery { goals, budget, .. }: CellQuery,
        start: u32,
        compute_weight: impl Fn(usize, usize) -> f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<RouteTotals>> {
        self.tree.clear();
        let root = self.tree.push(NO_PARENT, 0, tracker)?;
        let (mut stack, mut visited) =
            (vec![(start as usize, root, RouteTotals::default())], HashMap::new());
        let (mut totals, mut last_move) = (None, 0);
        while let Some((cell, node, before)) = stack.pop() {
            tracker.poll_limits()?;
            let (distance, moves) = (self.distance(cell), map.allowed_moves::<false>(cell));
            if distance == 0.0 && goals.binary_search(&(cell as u32)).is_ok() {
                (totals, self.end) = (Some(before), (node, cell));
                break;
            }
            // Routes usually continue straight, so the last move is tried first.
            for move_index in std::iter::once(last_move).chain(0..map.edges.len()) {
                let edge = &map.edges[move_index];
                let next = edge.head(cell);
                let tile = map.tile(next);
                let (cost, resource_cost) =
                    (map.cost(next, tile) * edge.length, tile.resource_cost + edge.resource_cost);
                let next_distance = self.distance(next);
                if moves >> move_index & 1 == 0
                    || resource_cost > budget
                    || next_distance + compute_weight(move_index, next) != distance
                {
                    continue;
                }
                let (cost, used) = (before.cost + cost, before.used + f64::from(resource_cost));
                let child = self.tree.push(node, move_index as u32, tracker)?;
                let after =
                    (next, child, RouteTotals { cost, used, move_count: before.move_count + 1 });
                if next_distance < distance {
                    last_move = move_index;
                    stack.clear();
                    stack.push(after);
                    break;
                }
                tracker.reserve_map(&mut visited, 1)?;
                if visited.insert(next, ()).is_none() {
                    tracker.push(&mut stack, after)?;
                }
            }
        }
        tracker.free(stack);
        Ok(totals)
    }
}
