//! The Lagrangian search: rounds of two backward searches, with A* between them.

use super::astar::MIN_EXPANSIONS;
use super::bidirectional::Limit;
use super::context::RouteSearch;
use super::cost_model::{self, Nanoseconds, Workload};
use super::multipliers::{self, Bracket};
use super::path::RouteResult;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A label search between rounds gets this fraction of the time so far.
const ATTEMPT_FRACTION: f64 = 0.35;
/// It gets more labels for a long route, but only one for this many cells.
const CELLS_PER_ROUTE_LABEL: u64 = 32;
const MAX_ROUNDS: u32 = 8;
/// After the last round, each pair of searches gets this multiple of the previous time.
const LIMIT_GROWTH: f64 = 3.0;
/// Above this [duality gap](multipliers::estimate_gap), a limited label search is unlikely to
/// finish.
const MAX_ATTEMPT_GAP: f64 = 8.0;
/// Below this duality gap, no multiplier improves the lower bound.
const CONVERGED_GAP: f64 = 0.01;
/// If the highest multiplier's route uses this multiple of the budget, as in switchbacks, the search
/// expands about this many labels for each cell.
const HIGH_EXCESS_RATIO: f64 = 2.5;
const HIGH_EXCESS_LABELS: f64 = 0.3;

impl RouteSearch<'_> {
    /// Alternates rounds of two backward searches with label searches of at most `max_attempt`
    /// labels, and abandons the query after `max_time`. That must be infinite if the bidirectional
    /// search does not support the query.
    pub(super) fn search_lagrangian(
        &mut self,
        workload: Workload,
        max_time: Nanoseconds,
        max_attempt: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        let (map, budget) = (self.map, workload.budget);
        let initial_multiplier = (map.min_step_cost + map.max_step_cost)
            * workload.manhattan_distance.max(1.0)
            / (budget + 1.0);
        let (mut time, mut round_time) = (0.0, 0.0);
        for _ in 0..MAX_ROUNDS {
            let searches = &self.bounds.searches;
            let multipliers = multipliers::choose_next(map, searches, budget, initial_multiplier);
            let gap = multipliers::estimate_gap(map, searches, budget);
            if let Some(last) = searches.last() {
                let Bracket { feasible, infeasible } = multipliers::find_bracket(searches, budget);
                let has_high_excess = feasible.is_none()
                    && infeasible
                        .is_some_and(|point| point.route.used > HIGH_EXCESS_RATIO * budget);
                let label_time = HIGH_EXCESS_LABELS * workload.area * cost_model::LAGRANGIAN_LABEL;
                if has_high_excess && time + label_time > max_time {
                    return Ok(RouteResult::Abandoned);
                }
                if multipliers.is_empty() || gap < CONVERGED_GAP || time + round_time > max_time {
                    break;
                }
                let attempt_time = ATTEMPT_FRACTION * last.time.max(time);
                // A* expands at least the cells of its route.
                let route_len = feasible.map_or(0, |point| point.route.move_count);
                let max_expansions = match gap {
                    MAX_ATTEMPT_GAP.. => 0,
                    _ => {
                        (attempt_time / cost_model::LAGRANGIAN_LABEL) as u64
                            + (2 * route_len)
                                .min(workload.cell_count as u64 / CELLS_PER_ROUTE_LABEL)
                    }
                };
                let max_expansions = (max_expansions + MIN_EXPANSIONS).min(max_attempt);
                match self.search_labels(max_expansions, tracker)? {
                    RouteResult::Abandoned => {}
                    result => return Ok(result),
                }
                time += max_expansions as f64 * cost_model::LAGRANGIAN_LABEL;
            }
            let charged_bytes = tracker.charged_bytes();
            round_time = match self.bounds.add_searches(map, &multipliers, self.query, tracker) {
                // The label search may still fit without these tables.
                Err(abort) if abort.is_out_of_memory() => {
                    tracker.release(tracker.charged_bytes().saturating_sub(charged_bytes));
                    break;
                }
                result => result? + cost_model::TABLE_CELL * workload.cell_count,
            };
            time += round_time;
        }
        if max_time.is_finite() {
            return self.alternate_searches(workload, time, max_time, tracker);
        }
        // With many equal keys, A* reaches a cell repeatedly with more remaining, whereas Dijkstra
        // order reaches it with the maximum first. With refills, no multiplier breaks these ties.
        let has_ties = map.has_refills() && map.has_uniform_cost();
        let max_expansions =
            if has_ties { (map.cells.len() as u64 / 2).min(max_attempt) } else { u64::MAX };
        match self.search_labels(max_expansions, tracker)? {
            RouteResult::Abandoned => self.search_labels_by_cost(tracker),
            result => Ok(result),
        }
    }

    /// After the last round, which ended at `time`. The bidirectional search may have far fewer
    /// labels than predicted, so it alternates with A*, with growing limits.
    fn alternate_searches(
        &mut self,
        workload: Workload,
        mut time: Nanoseconds,
        max_time: Nanoseconds,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        let mut search_time = ATTEMPT_FRACTION * time.max(workload.predict_round());
        loop {
            let max_expansions = (search_time / cost_model::LAGRANGIAN_LABEL) as u64;
            let result = self.search_labels(max_expansions, tracker)?;
            time += 2.0 * search_time;
            if matches!(result, RouteResult::Finished(_))
                || time + 2.0 * LIMIT_GROWTH * search_time >= max_time
            {
                return Ok(result);
            }
            let max_expansions = workload.count_bidirectional_labels(search_time);
            if let result @ RouteResult::Finished(_) =
                self.search_bidirectional(None, Limit::from_expansions(max_expansions), tracker)?
            {
                return Ok(result);
            }
            search_time *= LIMIT_GROWTH;
        }
    }
}
