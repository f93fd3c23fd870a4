//! A label-setting search from both ends, one on each core, for maps with small integer costs.
//!
//! The sides advance in epochs, each by the same number of labels. An optimal route passes through
//! a label in the forward queue. If it costs less than the sum of the sides' minimum keys, the
//! backward side has settled the rest of it. So testing only that queue after each epoch finds it.

mod label;
mod log;
mod potential;
mod side;

use std::cmp::Reverse;
use std::sync::Mutex;

use super::cell_query::CellQuery;
use super::map::Map;
use super::path::{Path, RouteResult};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::worker::{Worker, run_both};
use label::{CELL_BITS, Entry, Label, TILE_BITS};
pub(super) use potential::BalancedPotential;
use potential::Potential;
use side::{KeyedLabel, Side};

/// Empty buckets are scanned one by one, so a step may span at most this many.
const MAX_BUCKETS_PER_STEP: u64 = 511;
/// From this many labels in an epoch, the sides get a core each.
const MIN_PARALLEL_QUOTA: u64 = 8000;
/// Scanning a log of this many labels takes several times as long as starting a thread.
const MIN_PARALLEL_TRACE_LABELS: u64 = 500_000;
/// From then on, an epoch is this fraction of the labels so far. That bounds the overshoot.
const QUOTA_DIVISOR: u64 = 16;

/// When to abandon a search.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// The labels that each side may expand.
    pub(super) max_expansions: u64,
    /// The labels for each side after which the width of the frontier is tested.
    pub(super) trial_expansions: u64,
    /// The search is abandoned then if its buckets have had more labels than this on average.
    pub(super) max_width: u64,
}

impl Limit {
    pub(super) const NONE: Self = Self::from_expansions(u64::MAX);

    pub(super) const fn from_expansions(max_expansions: u64) -> Self {
        Self { max_expansions, trial_expansions: u64::MAX, max_width: 0 }
    }
}

/// Whether the search supports `map` with `budget`, with a potential if `has_potential`.
pub(super) fn supports(map: &Map, budget: u32, has_potential: bool) -> bool {
    let bucket_count = match has_potential {
        true => count_buckets_per_step::<BalancedPotential>(map),
        false => count_buckets_per_step::<()>(map),
    };
    let max_capacity = if map.has_diagonals { Label::<8>::MAX_CAPACITY } else { u32::MAX_CAPACITY };
    map.has_integer_tile_costs()
        && map.has_symmetric_moves()
        && map.tiles.len() <= 1 << TILE_BITS
        && map.cells.len() <= 1 << CELL_BITS
        && budget < max_capacity
        && bucket_count <= MAX_BUCKETS_PER_STEP
        // With free steps, the two halves of a route could cross.
        && map.min_step_cost > 0.0
        // A bucket is sorted once, so no step may stay within it.
        && !(map.has_diagonals && has_potential)
}

/// An upper bound on the number of buckets that one step spans.
fn count_buckets_per_step<P: Potential>(map: &Map) -> u64 {
    if map.has_diagonals {
        let max_step = map.max_step_cost / map.edges[0].length * map.edges[4].length;
        (max_step as u64 >> Label::<8>::FRACTION_BITS) + 1
    } else {
        (map.max_step_cost * if P::IS_ZERO { 1.0 } else { 4.0 }) as u64
    }
}

/// Finds a cheapest route, unless it reaches `limit` first. The map
/// must be [supported](supports), the starts and goals disjoint, and with a `potential`
/// there must be one of each. `lower_bound` is raised
/// as the search proceeds, in the map's scaled cost.
pub(super) fn search(
    map: &Map,
    query: CellQuery,
    potential: Option<BalancedPotential>,
    limit: Limit,
    lower_bound: &mut f64,
    tracker: &mut LimitTracker,
) -> SearchResult<RouteResult> {
    macro_rules! search_with {
        ($potential:expr, $steps:literal) => {
            tracker.run_scoped(|tracker| match query.budget < u16::MAX_CAPACITY {
                true => run::<u16, _, $steps>(map, query, $potential, limit, lower_bound, tracker),
                false => run::<u32, _, $steps>(map, query, $potential, limit, lower_bound, tracker),
            })
        };
    }
    match potential {
        Some(potential) => search_with!(potential, 4),
        None if map.has_diagonals => search_with!((), 8),
        None => search_with!((), 4),
    }
}

/// Two labels at one cell that form a route.
#[derive(Clone, Copy)]
struct Meeting<const STEPS: usize> {
    key: u64,
    capacity_sum: u32,
    forward: KeyedLabel<STEPS>,
    backward: KeyedLabel<STEPS>,
}

/// The backward side, with the input and the output of an epoch on the worker's thread.
struct Task<S> {
    side: S,
    quota: u64,
    tracker: Option<LimitTracker>,
    result: SearchResult<u64>,
}

fn run<E: Entry, P: Potential, const STEPS: usize>(
    map: &Map,
    query @ CellQuery { starts, goals, budget }: CellQuery,
    potential: P,
    mut limit: Limit,
    lower_bound: &mut f64,
    tracker: &mut LimitTracker,
) -> SearchResult<RouteResult> {
    let (mut forward, backward) = run_both(
        map.is_large(),
        tracker,
        |tracker| Side::<E, P, STEPS>::new(map, false, starts, budget, potential, tracker),
        |tracker| Side::<E, P, STEPS>::new(map, true, goals, budget, potential.reverse(), tracker),
    )?;
    let to_cost = |key: u64| {
        if P::IS_ZERO {
            return key as f64;
        }
        let offset = |cell: u32| potential.get(cell as usize) as f64 - map.tile(cell as usize).cost;
        (key as f64 + offset(starts[0]) - offset(goals[0])) / 2.0
    };
    // No route has a key below `min_key`.
    let (mut expanded_count, mut min_key, mut has_met) = (0, 0, false);
    let task = Mutex::new(Task { side: backward, quota: 0, tracker: None, result: Ok(0) });
    let lock_task = || task.lock().expect("the other thread has not panicked");
    let run_task = || {
        let Task { side, quota, tracker, result } = &mut *lock_task();
        *result = side.advance(*quota, tracker.as_mut().expect("the task has a tracker"));
    };
    let meeting = Worker::scope(&run_task, |worker| {
        loop {
            let quota = match expanded_count {
                _ if has_met => expanded_count / (4 * QUOTA_DIVISOR),
                ..MIN_PARALLEL_QUOTA => expanded_count,
                _ => MIN_PARALLEL_QUOTA.max(expanded_count / QUOTA_DIVISOR),
            }
            .max(1);
            let counts = if quota >= MIN_PARALLEL_QUOTA && worker.start() {
                let mut task = lock_task();
                (task.quota, task.tracker) = (quota, Some(tracker.fork()));
                drop(task);
                let forward_count = worker.join(|| forward.advance(quota, tracker));
                let Task { tracker: child, result, .. } = &mut *lock_task();
                tracker.merge(child.take().expect("the task has a tracker"))?;
                (forward_count?, std::mem::replace(result, Ok(0))?)
            } else {
                (forward.advance(quota, tracker)?, lock_task().side.advance(quota, tracker)?)
            };
            let backward = &lock_task().side;
            expanded_count += counts.0.midpoint(counts.1);
            let meeting = tracker
                .run_scoped(|tracker| find_meeting(&forward, backward, query, min_key, tracker))?;
            let key_sum = forward.min_key().zip(backward.min_key()).map(|keys| keys.0 + keys.1);
            match (meeting, key_sum) {
                (None, None) => break Ok(Err(RouteResult::Finished(None))),
                (Some(meeting), _) if key_sum.is_none_or(|sum| meeting.key <= sum) => {
                    break Ok(Ok(meeting));
                }
                _ => (min_key, has_met) = (key_sum.unwrap_or(min_key), meeting.is_some()),
            }
            *lower_bound = lower_bound.max(to_cost(min_key));
            let is_trial_over = expanded_count >= limit.trial_expansions;
            let batch_count = forward.log.batch_count.midpoint(backward.log.batch_count);
            let is_too_wide = is_trial_over && expanded_count > limit.max_width * batch_count;
            if !has_met && (expanded_count >= limit.max_expansions || is_too_wide) {
                break SearchResult::Ok(Err(RouteResult::Abandoned));
            } else if is_trial_over {
                limit.trial_expansions = u64::MAX;
            }
        }
    })?;
    match meeting {
        Ok(meeting) => {
            let is_parallel = expanded_count >= MIN_PARALLEL_TRACE_LABELS;
            let path =
                trace_path(map, [&forward, &lock_task().side], meeting, is_parallel, tracker)?;
            Ok(RouteResult::Finished(Some(path)))
        }
        Err(result) => Ok(result),
    }
}

fn trace_path<E: Entry, P: Potential, const STEPS: usize>(
    map: &Map,
    [forward, backward]: [&Side<E, P, STEPS>; 2],
    meeting: Meeting<STEPS>,
    is_parallel: bool,
    tracker: &mut LimitTracker,
) -> SearchResult<Path> {
    let (mut moves, second_half) = run_both(
        is_parallel,
        tracker,
        |tracker| forward.trace_moves(meeting.forward, tracker),
        |tracker| backward.trace_moves(meeting.backward, tracker),
    )?;
    moves.reverse();
    let (mut end, opposite_moves) = (meeting.forward.label.cell(), map.find_opposite_moves());
    tracker.reserve(&mut moves, second_half.len())?;
    for move_index in second_half {
        end = map.edges[move_index as usize].tail(end);
        moves.push(opposite_moves[move_index as usize]);
    }
    Path::from_moves(map, moves, end, tracker)
}

/// The cheapest route through the forward queue and the backward side's settled labels, and among
/// those the one with most budget to spare. No route has a key below `min_key`.
fn find_meeting<E: Entry, P: Potential, const STEPS: usize>(
    forward: &Side<E, P, STEPS>,
    backward: &Side<E, P, STEPS>,
    CellQuery { goals, budget, .. }: CellQuery,
    min_key: u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Meeting<STEPS>>> {
    // Each capacity is one more than its side leaves of the budget.
    let min_capacity_sum = budget + 2;
    // A route that the forward side has expanded up to the goal has no label in its queue.
    let has_reached_goal = goals.iter().any(|&goal| forward.get_max_capacity(goal as usize) > 0);
    let mut candidates = Vec::new();
    for (bucket, batch) in
        forward.iter_queue().chain(forward.log.iter().take_while(|_| has_reached_goal))
    {
        for &label in batch {
            if label.capacity() + backward.get_max_capacity(label.cell()) >= min_capacity_sum {
                tracker.push(&mut candidates, KeyedLabel { key: label.key(bucket), label })?;
            }
        }
    }
    let Some(max_forward_key) = candidates.iter().map(|candidate| candidate.key).max() else {
        return Ok(None);
    };
    candidates.sort_unstable_by_key(|candidate| candidate.label.cell());
    // A Bloom filter with one hash function rejects most cells before the binary search.
    let filter_len = (32 * candidates.len()).next_power_of_two();
    let mut filter = tracker.allocate_filled(filter_len, false)?;
    candidates.iter().for_each(|candidate| filter[candidate.label.cell() % filter_len] = true);

    let min_bucket = min_key.saturating_sub(max_forward_key) >> Label::<STEPS>::FRACTION_BITS;
    let recent = backward.log.iter().take_while(|batch| batch.0 >= min_bucket);
    let mut best = None::<Meeting<STEPS>>;
    for (bucket, batch) in backward.iter_queue().chain(recent) {
        tracker.poll_limits()?;
        for &label in batch.iter().filter(|label| filter[label.cell() & (filter_len - 1)]) {
            let (cell, key) = (label.cell(), label.key(bucket));
            let first = candidates.partition_point(|candidate| candidate.label.cell() < cell);
            let meetings = candidates[first..]
                .iter()
                .take_while(|candidate| candidate.label.cell() == cell)
                .map(|&candidate| Meeting {
                    key: candidate.key + key - forward.get_shared_cost(cell),
                    capacity_sum: candidate.label.capacity() + backward.pay(label),
                    forward: candidate,
                    backward: KeyedLabel { key, label },
                });
            let feasible = meetings.filter(|meeting| meeting.capacity_sum >= min_capacity_sum);
            best = (best.into_iter().chain(feasible))
                .min_by_key(|meeting| (meeting.key, Reverse(meeting.capacity_sum)));
        }
    }
    Ok(best)
}
