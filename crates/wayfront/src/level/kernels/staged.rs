//! The fallback for any rules: short trials of cheaper searches, then a full label search.

use super::components;
use super::label_search::{Heuristic, run_astar};
use crate::Reason;
use crate::level::model::{CompiledRules, Endpoints, Path};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

// These limits trade time wasted on a failed trial against time saved by a successful one. The
// `maps` and `audit` benchmarks exercise them; no measurement of the values is on record.

/// Endpoints are near if their squared distance is below the cell count divided by this.
const NEAR_ENDPOINTS_DIVISOR: usize = 256;

/// An unguided search between near endpoints may expand one state per this many cells.
const CELLS_PER_STATE: usize = 16;

/// State limit of the cell-by-cell trial under rules with many inventories.
const TRIAL_STATES: u64 = 10_000;
const TRIAL_STATES_PER_CELL: u64 = 4;

/// State limit for proving by a search over components that no route exists.
const COMPONENT_STATES: u64 = 400_000;
const COMPONENT_STATES_PER_CELL: u64 = 8;

pub fn route(
    rules: &CompiledRules,
    endpoints: Endpoints,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    let (Endpoints { starts, goals }, cell_count) = (endpoints, rules.level.cells.len());
    // Computing the heuristic searches the whole map, which a short route does not need.
    if let (&[start], &[goal]) = (starts, goals) {
        let distance = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
        let unguided = |tracker: &mut LimitTracker| {
            run_astar(rules, endpoints, &Heuristic::default(), false, tracker)
        };
        if distance.saturating_mul(distance) < cell_count / NEAR_ENDPOINTS_DIVISOR
            && let Some(result) =
                run_trial((cell_count / CELLS_PER_STATE) as u64, tracker, unguided)?
        {
            return Ok(result);
        }
    }
    let heuristic = &Heuristic::new(rules, goals, tracker)?;
    if !rules.has_many_inventories() {
        return run_astar(rules, endpoints, heuristic, false, tracker);
    }
    let search_by_cells =
        |tracker: &mut LimitTracker| run_astar(rules, endpoints, heuristic, false, tracker);
    // Like the heuristic, this trial is linear in the map, so only the user's limit restricts it.
    let trial_tracker = &mut LimitTracker::start(&if tracker.counts_precomputed {
        tracker.remaining_limits_with_states()
    } else {
        tracker.remaining_limits()
    });
    if let Some(result) = run_trial(
        TRIAL_STATES + TRIAL_STATES_PER_CELL * cell_count as u64,
        trial_tracker,
        search_by_cells,
    )? {
        return Ok(result);
    } else if tracker.counts_precomputed {
        tracker.raise_lower_bound(trial_tracker.lower_bound());
    }
    // Proving that no route exists would otherwise visit every state.
    match run_trial(
        COMPONENT_STATES + COMPONENT_STATES_PER_CELL * cell_count as u64,
        tracker,
        |tracker| components::find_any_route(rules, endpoints, tracker),
    )? {
        Some(None) => Ok(None),
        _ => run_astar(rules, endpoints, heuristic, true, tracker),
    }
}

/// Runs `search`, and returns `None` if it exceeds `states` or the state or memory limit.
fn run_trial<T>(
    states: u64,
    tracker: &mut LimitTracker,
    search: impl FnOnce(&mut LimitTracker) -> SearchResult<T>,
) -> SearchResult<Option<T>> {
    let limits = tracker.remaining_limits_with_states();
    let states = limits.states.map_or(states, |allowed| allowed.min(states));
    let trial = &mut LimitTracker::start(&limits.states(states));
    trial.counts_precomputed = false;
    let result = search(trial);
    tracker.raise_lower_bound(trial.lower_bound());
    match result {
        Err(SearchAbort::Stopped(Reason::States | Reason::Memory)) => Ok(None),
        result => result.map(Some),
    }
}
