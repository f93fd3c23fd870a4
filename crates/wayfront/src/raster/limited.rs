//! Queries with a binding limit, which run on a graph of the raster's moves.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use super::cells::{Raster, StepCost};
use super::fixed_point::Scale;
use super::moves::Moves;
use super::options::{ResolvedLimits, Resource};
use super::query::{Progress, RouteQuery};
use super::route::Route;
use crate::error::check_range;
use crate::graph::Graph;
use crate::graph::integer::{IntegerGraph, IntegerQuery, IntegerRoutes};
use crate::level::Corners;
use crate::message::error_message;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::term::Term;
use crate::{Error, Result};

/// The attempts to lock the cache before sleeping. A lookup releases it far sooner than a sleep ends.
const MAX_LOCK_YIELDS: u32 = 32;
/// The time between checks of the limits while another query builds the graph.
const LOCK_POLL_PERIOD: Duration = Duration::from_millis(1);

/// The most recently used graph of a raster.
#[derive(Default)]
pub(super) struct GraphCache(Mutex<Option<Arc<MoveGraph>>>);

impl GraphCache {
    /// Waits for the lock, which is held during a build, until the timeout or cancellation.
    fn lock(
        &self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<MutexGuard<'_, Option<Arc<MoveGraph>>>> {
        let mut yield_count = 0;
        loop {
            match self.0.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(error)) => return Ok(error.into_inner()),
                Err(TryLockError::WouldBlock) => tracker.check_limits()?,
            }
            if yield_count < MAX_LOCK_YIELDS {
                yield_count += 1;
                thread::yield_now();
            } else {
                thread::sleep(LOCK_POLL_PERIOD);
            }
        }
    }
}

/// A node for each padded cell and an arc for each move. The columns are the cost and `resources`.
pub(super) struct MoveGraph {
    graph: IntegerGraph,
    corners: Option<Corners>,
    resources: Vec<Resource>,
    /// The fixed-point format of each column.
    scales: Vec<Scale>,
    byte_count: usize,
}

impl MoveGraph {
    /// The graph of `moves` with a column for each resource of `limits`. Its memory counts against
    /// the limit whether or not it was cached.
    pub(super) fn get_or_build(
        raster: &Raster,
        moves: &Moves,
        limits: &ResolvedLimits,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Arc<Self>> {
        let resources: Vec<_> = limits.resources.iter().map(|&(resource, _)| resource).collect();
        let mut cache = raster.graph_cache.lock(tracker)?;
        cache.take_if(|cached| cached.corners != moves.corners || cached.resources != resources);
        if let Some(cached) = &*cache {
            tracker.charge(cached.byte_count)?;
            return Ok(cached.clone());
        }
        Ok(cache.insert(Self::build(raster, moves, resources, tracker)?.into()).clone())
    }

    fn build(
        raster: &Raster,
        moves: &Moves,
        resources: Vec<Resource>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let (initial_bytes, cell_count) = (tracker.charged_bytes(), moves.costs.len());
        let mut allowed_moves = tracker.allocate_zeroed::<u8>(cell_count)?;
        let mut first_arc = tracker.allocate_zeroed::<u32>(cell_count + 1)?;
        let mut arc_count = 0;
        for (cell, allowed) in allowed_moves.iter_mut().enumerate() {
            tracker.poll_limits()?;
            *allowed = moves.list_allowed(cell).fold(0, |bits, index| bits | 1 << index);
            arc_count += u64::from(allowed.count_ones());
            first_arc[cell + 1] = arc_count as u32;
        }
        check_range(Term::EdgeCount, arc_count, 0, Graph::MAX_EDGES as u64)?;
        let arcs = Arcs { allowed_moves, count: arc_count as usize };
        let heads = arcs.collect(|cell, index| moves.get_target(cell, index) as u32, tracker)?;
        let is_symmetric =
            raster.step_cost == StepCost::Mean && !resources.contains(&Resource::Breaks);
        let mut graph = IntegerGraph::new(first_arc, heads, is_symmetric, tracker)?;

        let bands = resources.iter().map(|resource| match resource {
            Resource::Layer(layer) => Some(&raster.layers[*layer]),
            Resource::Breaks => None,
        });
        let mut scales = Vec::new();
        for band in std::iter::once(Some(&raster.costs)).chain(bands) {
            let get_value = |cell, index| match band {
                Some(band) => moves.get_value(&band.values, cell, index),
                None => moves.is_blocked(moves.get_target(cell, index)).into(),
            };
            let values = arcs.collect(get_value, tracker)?;
            let max_total = band.map_or(arc_count as f64, |band| raster.get_max_total(band));
            let scale = Scale::fit(&values, max_total).ok_or_else(|| {
                Error::invalid_raster(error_message!(
                    "core-raster-range",
                    "the values of {name:?} differ too much in magnitude to be summed exactly under \
                     a limit; make the largest ones smaller, or make those cells impassable",
                    name = band.map_or("", |band| &band.name)
                ))
            })?;
            let max_units = scale.to_units(values.iter().copied().fold(0.0, f64::max));
            graph.add_column(max_units, |arc| scale.to_units(values[arc]), tracker)?;
            tracker.free(values);
            scales.push(scale);
        }
        tracker.free(arcs.allowed_moves);
        let byte_count = tracker.charged_bytes() - initial_bytes;
        Ok(Self { graph, corners: moves.corners, resources, scales, byte_count })
    }

    /// Adds the best route to `progress`, or with `tradeoff_column` the Pareto front.
    pub(super) fn find_routes(
        &self,
        raster: &Raster,
        query: &RouteQuery,
        tradeoff_column: Option<usize>,
        may_use_two_threads: bool,
        progress: &mut Progress,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let graph_query = IntegerQuery {
            start: query.start as u32,
            goal: query.goal as u32,
            limits: &self.convert_limits(raster, &query.limits)?,
            tradeoff_column,
        };
        let mut results = IntegerRoutes::default();
        let status =
            self.graph.find_routes(&graph_query, may_use_two_threads, &mut results, tracker);
        let lower_bound = self.scales[0].to_f64(results.lower_bound);
        if self.scales[0].is_accurate(lower_bound, raster.cell_count()) {
            let lower_bound = lower_bound * (1.0 - raster.get_cost_tolerance());
            progress.lower_bound = progress.lower_bound.max(lower_bound);
        }
        for route in results.routes {
            let route = Route::from_cells(raster, &query.moves, route.path());
            self.check_accuracy(raster, 0, route.cost())?;
            if let Some(column) = tradeoff_column {
                self.check_accuracy(raster, column, route.get_sum(self.resources[column - 1]))?;
            }
            progress.routes.push(route);
        }
        status
    }

    /// The minimum cost to each cell from the nearest of `starts` within `limits`, row by row.
    pub(super) fn find_distances(
        &self,
        raster: &Raster,
        limits: &ResolvedLimits,
        starts: &[usize],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<f64>> {
        let limits = &self.convert_limits(raster, limits)?;
        let mut distances = tracker.allocate_filled(raster.cell_count(), f64::INFINITY)?;
        for start in starts.iter().map(|&start| start as u32) {
            let record_distance = |cell, units| {
                let (row, column) = raster.get_position(cell);
                let distance = &mut distances[row * raster.columns() + column];
                *distance = distance.min(self.scales[0].to_f64(units));
            };
            let query = IntegerQuery { start, goal: start, limits, tradeoff_column: None };
            self.graph.visit_distances(&query, record_distance, tracker)?;
        }
        distances.iter().try_for_each(|&distance| self.check_accuracy(raster, 0, distance))?;
        Ok(distances)
    }

    /// The limit on each column, in its units.
    fn convert_limits(&self, raster: &Raster, limits: &ResolvedLimits) -> Result<Vec<u128>> {
        let resource_limits = limits.resources.iter().map(|limit| limit.1);
        let convert_limit = |(column, limit): (usize, f64)| {
            self.check_accuracy(raster, column, limit)?;
            Ok(self.scales[column].find_max_units(limit))
        };
        std::iter::once(limits.max_cost)
            .chain(resource_limits)
            .enumerate()
            .map(convert_limit)
            .collect()
    }

    /// Fails if `sum`, a limit or a minimized sum in `column`, is so small that the rounding of the
    /// column's values could change the result.
    fn check_accuracy(&self, raster: &Raster, column: usize, sum: f64) -> Result<()> {
        if self.scales[column].is_accurate(sum, raster.cell_count()) {
            return Ok(());
        }
        // The column of breaks is always exact.
        let band = match column.checked_sub(1).map(|index| self.resources[index]) {
            Some(Resource::Layer(layer)) => &raster.layers[layer],
            _ => &raster.costs,
        };
        Err(Error::invalid_raster(error_message!(
            "core-raster-precision",
            "a limit or a route's sum in {name:?} is too small relative to its largest value to be \
             compared exactly; set its negligible values to 0, or make its largest values smaller",
            name = band.name.as_str()
        )))
    }
}

struct Arcs {
    /// For each cell, a bit for each move that is allowed from it.
    allowed_moves: Vec<u8>,
    count: usize,
}

impl Arcs {
    /// The result of `get_item(cell, move_index)` for each arc, in order.
    fn collect<T>(
        &self,
        get_item: impl Fn(usize, usize) -> T,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<T>> {
        let mut items = Vec::new();
        tracker.reserve(&mut items, self.count)?;
        for (cell, allowed) in self.allowed_moves.iter().enumerate() {
            tracker.poll_limits()?;
            let indices = (0..u8::BITS as usize).filter(|index| allowed >> index & 1 == 1);
            items.extend(indices.map(|index| get_item(cell, index)));
        }
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Options, Router};
    use crate::{Limits, Outcome, Reason};

    #[test]
    fn waiting_for_the_cache_ends_at_the_timeout() {
        let raster = Raster::new(2, &[1.0; 2]).unwrap().layer("risk", &[1.0; 2]).unwrap();
        let mut router =
            Router::with_limits(&raster, Limits::new().time(Duration::from_millis(20)));
        let guard = raster.graph_cache.0.lock().unwrap();
        let outcome = router.tradeoff((0, 0), (0, 1), "risk", &Options::new()).unwrap();
        assert!(matches!(outcome, Outcome::Stopped(stop) if stop.reason == Reason::Time));
        drop(guard);
        router.set_limits(Limits::new());
        let outcome = router.tradeoff((0, 0), (0, 1), "risk", &Options::new()).unwrap();
        assert_eq!(outcome.found().unwrap()[0].cost(), 1.0);
    }
}
