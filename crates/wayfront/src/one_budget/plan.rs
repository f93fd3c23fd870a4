//! Chooses the kernels for a route, and how long each may run, by the [`cost_model`].

use super::astar::MIN_EXPANSIONS;
use super::bidirectional::{self, BalancedPotential, Limit};
use super::cell_query::CellQuery;
use super::context::RouteSearch;
use super::cost_model::{self, MoveKind, Nanoseconds, Workload};
use super::heuristic::GeometricHeuristic;
use super::labels::Labels;
use super::path::{Path, RouteResult};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The Lagrangian search gets this fraction of the time of the bidirectional search that follows.
const LAGRANGIAN_FRACTION: f64 = 0.8;
/// The estimate for a straight route is given up for the worst case after this multiple of its time.
const ESTIMATE_MARGIN: f64 = 3.0;
/// With refills, the search without a potential gets the time of this many rounds.
const MAX_REFILL_ROUNDS: f64 = 5.0;
/// After this many labels, a bucket has had over 150 on open ground and under 60 in rooms and mazes.
const WIDTH_TRIAL_EXPANSIONS: u64 = 40_000;
const MAX_NARROW_WIDTH: u64 = 100;

impl RouteSearch<'_> {
    pub(super) fn route(&mut self, tracker: &mut LimitTracker) -> SearchResult<Option<Path>> {
        if let Some(start) = self.query.find_start_at_goal() {
            return Path::from_moves(self.map, Vec::new(), start as usize, tracker).map(Some);
        }
        let estimate = self.measure_workload();
        let worst_case = estimate.to_worst_case();
        // Along a trade-off, the earlier points may have left bounds.
        if self.bounds.searches.is_empty() {
            let time = self.predict_bidirectional(estimate).min(estimate.predict_lagrangian());
            let trial_time = cost_model::TRIAL_FRACTION * time;
            let max_expansions =
                (trial_time / cost_model::ASTAR_LABEL + 2.0 * estimate.manhattan_distance) as u64;
            let result = self.search_labels(max_expansions + MIN_EXPANSIONS, tracker)?;
            if let RouteResult::Finished(path) = result {
                return Ok(path);
            }
        }
        let estimated_time = self.predict_bidirectional(estimate);
        let max_time = ESTIMATE_MARGIN * estimated_time;
        let mut result = if self.map.has_refills() && self.supports_potential() {
            self.search_with_refills(worst_case, tracker)?
        } else if self.prefers_lagrangian(worst_case)
            && max_time < worst_case.predict_bidirectional()
        {
            self.run_kernels(estimate, max_time, tracker)?
        } else {
            RouteResult::Abandoned
        };
        if let RouteResult::Abandoned = result {
            result = self.run_kernels(worst_case, f64::INFINITY, tracker)?;
        }
        if let RouteResult::Abandoned = result {
            // The bidirectional search ran out of memory. A* may expand fewer labels.
            result = self.search_labels(u64::MAX, tracker)?;
        }
        Ok(result.into_path())
    }

    /// Infinite if that search does not support the query.
    fn predict_bidirectional(&self, workload: Workload) -> Nanoseconds {
        match bidirectional::supports(self.map, self.query.budget, false) {
            true => workload.predict_bidirectional(),
            false => f64::INFINITY,
        }
    }

    fn prefers_lagrangian(&self, workload: Workload) -> bool {
        workload.predict_lagrangian() < LAGRANGIAN_FRACTION * self.predict_bidirectional(workload)
    }

    /// The Lagrangian search if it is predicted to be faster, and then the bidirectional search for
    /// at most `max_time`.
    fn run_kernels(
        &mut self,
        workload: Workload,
        max_time: Nanoseconds,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        if self.prefers_lagrangian(workload) {
            let max_time = LAGRANGIAN_FRACTION * self.predict_bidirectional(workload);
            if let result @ RouteResult::Finished(_) =
                self.search_lagrangian(workload, max_time, u64::MAX, tracker)?
            {
                return Ok(result);
            }
        }
        let limit = Limit::from_expansions(workload.count_bidirectional_labels(max_time));
        self.search_bidirectional(None, limit, tracker)
    }

    pub(super) fn measure_workload(&self) -> Workload {
        let Self { map, query, .. } = self;
        let geometric = GeometricHeuristic::new(map, query.goals);
        let distances = query.starts.iter().map(|&start| {
            let (row, column) = map.position(start as usize);
            let (rows, columns) = geometric.axis_distances((row as i32, column as i32));
            rows as u64 + columns as u64
        });
        let move_kind = match map.has_uniform_cost() {
            _ if map.has_diagonals => MoveKind::Diagonal {
                blocked_fraction: cost_model::estimate_fraction(map.cells.len(), |cell| {
                    map.tile(cell).blocks
                }),
            },
            true => MoveKind::Uniform,
            false => MoveKind::Weighted,
        };
        Workload::new(map.cells.len(), distances.min().unwrap_or(0), query.budget, move_kind)
    }

    /// It is abandoned if it runs out of memory.
    pub(super) fn search_bidirectional(
        &mut self,
        potential: Option<BalancedPotential>,
        limit: Limit,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        // The tables of A* are no longer counted against the memory limit.
        *self.labels = Labels::default();
        abandon_if_out_of_memory(bidirectional::search(
            self.map,
            self.query,
            potential,
            limit,
            self.lower_bound,
            tracker,
        ))
    }

    /// Whether the query suits [`search_with_potential`](Self::search_with_potential).
    pub(super) fn supports_potential(&self) -> bool {
        let CellQuery { starts: &[start], goals: &[goal], budget } = self.query else {
            return false;
        };
        bidirectional::supports(self.map, budget, true)
            && [start, goal].iter().all(|&cell| self.map.is_open(cell as usize, budget))
    }

    /// No multiplier gives a bound with refills, but a cell has few labels unless the map is open and
    /// its costs vary. Only then is a potential worth its two backward searches.
    fn search_with_refills(
        &mut self,
        workload: Workload,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        let max_time = MAX_REFILL_ROUNDS * workload.predict_round();
        let mut limit =
            Limit::from_expansions(workload.count_bidirectional_labels(max_time) + MIN_EXPANSIONS);
        if !self.map.has_uniform_cost() {
            (limit.trial_expansions, limit.max_width) = (WIDTH_TRIAL_EXPANSIONS, MAX_NARROW_WIDTH);
        }
        match self.search_bidirectional(None, limit, tracker)? {
            RouteResult::Abandoned => self.search_with_potential(tracker),
            result => Ok(result),
        }
    }

    /// The bidirectional search, directed by the distances to both ends with the budget ignored.
    pub(super) fn search_with_potential(
        &mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        let reversed = self.query.reverse();
        let result = tracker.run_scoped(|tracker| {
            let (to_goal, to_start) =
                self.bounds.search_pair(self.map, [(0.0, self.query), (0.0, reversed)], tracker)?;
            match (to_goal.as_clamped_table(), to_start.as_clamped_table()) {
                (Some(to_target), Some(to_source)) if to_goal.route.is_some() => {
                    let potential = BalancedPotential { to_target, to_source };
                    self.search_bidirectional(Some(potential), Limit::NONE, tracker)
                }
                _ if to_goal.route.is_none() => Ok(RouteResult::Finished(None)),
                _ => Ok(RouteResult::Abandoned),
            }
        });
        abandon_if_out_of_memory(result)
    }
}

fn abandon_if_out_of_memory(result: SearchResult<RouteResult>) -> SearchResult<RouteResult> {
    match result {
        Err(abort) if abort.is_out_of_memory() => Ok(RouteResult::Abandoned),
        result => result,
    }
}
