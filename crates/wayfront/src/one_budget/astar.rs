//! The label search toward the goals, with the best bounds that have been computed.

use super::cell_query::CellQuery;
use super::context::RouteSearch;
use super::heuristic::{DistanceHeuristic, GeometricHeuristic, LagrangianHeuristic};
use super::labels::{Label, Search, VisitAction};
use super::path::RouteResult;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A label search may always expand this many labels, which take a fraction of a millisecond.
pub(super) const MIN_EXPANSIONS: u64 = 2000;

impl RouteSearch<'_> {
    /// Runs A* with the current bounds, for at most `max_expansions` labels.
    pub(super) fn search_labels(
        &mut self,
        max_expansions: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        self.run_label_search(true, max_expansions, tracker)
    }

    /// Expands labels in order of cost, with no limit.
    pub(super) fn search_labels_by_cost(
        &mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        self.run_label_search(false, u64::MAX, tracker)
    }

    fn run_label_search(
        &mut self,
        is_directed: bool,
        max_expansions: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteResult> {
        let Self { map, labels, bounds, query, breaks_ties, lower_bound } = self;
        let CellQuery { starts, goals, budget } = *query;
        let (geometric, resource_distances) =
            (GeometricHeuristic::new(map, goals), bounds.resource_distances());
        let (mut best, mut expansion_count, mut max_expansions) =
            (None::<Label>, 0, max_expansions);
        let (mut best_key, mut is_abandoned, has_refills) = (0.0, false, map.has_refills());
        let visit = identity(
            #[inline(always)]
            |label: &Label, key: f64| {
                if let Some(best) = best {
                    if key > best.cost || expansion_count >= max_expansions {
                        return VisitAction::Stop;
                    } else if label.remaining <= best.remaining && !has_refills {
                        return VisitAction::Skip;
                    }
                }
                best_key = key;
                if goals.binary_search(&label.cell).is_ok() {
                    if best.is_none() {
                        max_expansions = expansion_count + expansion_count / 4 + MIN_EXPANSIONS;
                    }
                    best = best.filter(|best| best.remaining >= label.remaining).or(Some(*label));
                    return if *breaks_ties { VisitAction::Skip } else { VisitAction::Stop };
                }
                is_abandoned = expansion_count >= max_expansions;
                expansion_count += 1;
                if is_abandoned { VisitAction::Stop } else { VisitAction::Expand }
            },
        );
        let search = Search {
            map,
            starts,
            budget,
            max_cost: bounds.upper_bound(budget),
            keeps_routes: true,
        };
        let best_bounds = bounds.select_best_pair(*query);
        let result = tracker.run_scoped(|tracker| match best_bounds {
            _ if !is_directed => labels.search(search, (), tracker, visit),
            None => labels.search(search, geometric, tracker, visit),
            Some([first, second]) if first.multiplier == 0.0 && second.multiplier == 0.0 => {
                let heuristic = DistanceHeuristic { cost_distances: first, resource_distances };
                labels.search(search, heuristic, tracker, visit)
            }
            Some(distances) => {
                let heuristic = LagrangianHeuristic { geometric, distances, resource_distances };
                labels.search(search, heuristic, tracker, visit)
            }
        });
        **lower_bound = lower_bound.max(best_key);
        result?;
        Ok(match best {
            Some(end) => RouteResult::Finished(Some(labels.trace_path(map, end, tracker)?)),
            None if is_abandoned => RouteResult::Abandoned,
            None => RouteResult::Finished(None),
        })
    }
}

/// Lets a closure in a `let` statement carry an attribute.
fn identity<F>(closure: F) -> F {
    closure
}
