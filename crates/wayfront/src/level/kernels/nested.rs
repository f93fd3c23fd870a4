//! Runs engine searches inside a level query, under the query's limits.

use crate::search::{Model, Places, Search, Total};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};
use crate::{Limits, Outcome};

/// Unwraps the `outcome` of a nested search for the same route, and passes its lower bound to
/// `tracker`.
pub fn unwrap_nested_outcome<T>(
    outcome: crate::Result<Outcome<T, f64>>,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<T>> {
    if let Ok(Outcome::Stopped(stopped)) = &outcome {
        tracker.raise_lower_bound(stopped.bound.to_bits());
    }
    unwrap_outcome(outcome)
}

/// Runs a preprocessing `search` to completion, counting its states on `tracker`.
pub fn run_precomputation<M: Model, P: Places<M::State>>(
    search: Search<M, P>,
    tracker: &mut LimitTracker,
    mut visit: impl FnMut(&M::State, Total<M>),
) -> SearchResult<()> {
    let mut abort = None;
    // `tracker` enforces the time limit, the state limit and cancellation.
    let limits = Limits { memory: tracker.remaining_limits().memory, ..Limits::new() };
    search.limits(limits).for_each_reachable(|state, cost| {
        visit(state, cost);
        tracker.count_precomputed_state().map_err(|error| abort = Some(error)).is_ok()
    })?;
    abort.map_or(Ok(()), Err)
}
