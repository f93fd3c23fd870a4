//! Bounds the coin count by shortest paths over the residues modulo the largest coin.
//!
//! A multiset of smaller coins with the amount's residue is *feasible* if its sum is at most the
//! amount. Largest coins make up the rest, for `(amount + shortfall) / largest` coins in all, where
//! a coin's *shortfall* is `largest - value`. So the task is to find the feasible multiset of
//! minimum shortfall: a constrained shortest path, bounded here by Lagrangian relaxation.

use std::cmp::Reverse;

use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;

/// Weights are scaled by this and 1 is added, to break ties by the number of coins. A shortest path
/// repeats no residue, so it has fewer coins than this.
const WEIGHT_SCALE: u64 = 1 << 20;
/// More iterations can only tighten the bounds. Any remaining gap is closed by `doubling`.
const MAX_LAGRANGIAN_ITERATIONS: usize = 12;

pub(super) struct Bounds {
    /// No change has fewer coins.
    pub(super) lower_bound: u64,
    /// The count of each value in the best change found.
    pub(super) best: Vec<u64>,
}

struct CoinMultiset {
    counts: Vec<u64>,
    sum: u64,
    shortfall: u64,
}

/// Bounds for making `amount` from `values`, largest first, or `None` if it cannot be made.
pub(super) fn compute_bounds(
    values: &[u64],
    amount: u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Bounds>> {
    let largest = values[0];
    let count_coins = |shortfall: u64| (amount + shortfall).div_ceil(largest);
    let make_bounds = |lower_bound, mut multiset: CoinMultiset| {
        multiset.counts[0] = (amount - multiset.sum) / largest;
        Ok(Some(Bounds { lower_bound, best: multiset.counts }))
    };

    let Some(mut infeasible) =
        find_min_weight(values, amount, |value| (largest - value) * WEIGHT_SCALE + 1, tracker)?
    else {
        return Ok(None);
    };
    let mut lower_bound = count_coins(infeasible.shortfall);
    tracker.raise_lower_bound(lower_bound);
    if infeasible.sum <= amount {
        return make_bounds(lower_bound, infeasible);
    }
    let min_sum = find_min_weight(values, amount, |value| value * WEIGHT_SCALE + 1, tracker)?;
    let Some(mut feasible) = min_sum.filter(|multiset| multiset.sum <= amount) else {
        return Ok(None);
    };

    // LARAC: choose multipliers at which `infeasible` and `feasible` have equal weight, and find
    // the minimum weight. No feasible multiset has less, which bounds the shortfall from below.
    for _ in 0..MAX_LAGRANGIAN_ITERATIONS {
        if lower_bound == count_coins(feasible.shortfall) {
            break;
        }
        let shortfall_multiplier = (infeasible.sum - feasible.sum) / largest;
        let sum_multiplier = (feasible.shortfall - infeasible.shortfall) / largest;
        let weighted_sum =
            |shortfall: u64, sum: u64| shortfall_multiplier * shortfall + sum_multiplier * sum;
        let Some(candidate) =
            find_min_weight(values, amount, |value| weighted_sum(largest - value, value), tracker)?
        else {
            break;
        };
        let weight = weighted_sum(candidate.shortfall, candidate.sum);
        let min_shortfall =
            weight.saturating_sub(sum_multiplier * amount).div_ceil(shortfall_multiplier);
        lower_bound = lower_bound.max(count_coins(min_shortfall));
        tracker.raise_lower_bound(lower_bound);
        if weight == weighted_sum(feasible.shortfall, feasible.sum) {
            break;
        }
        if candidate.sum <= amount { feasible = candidate } else { infeasible = candidate }
    }
    make_bounds(lower_bound, feasible)
}

/// The minimum-weight multiset with the residue of `amount`, by Dijkstra's algorithm. `get_weight`
/// must be positive.
///
/// Coins commute, so a path takes them in order of decreasing weight. Most residues are then
/// entered by a coin of low weight, and have few moves to try.
fn find_min_weight(
    values: &[u64],
    amount: u64,
    get_weight: impl Fn(u64) -> u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<CoinMultiset>> {
    tracker.run_scoped(|tracker| run_dijkstra(values, amount, &get_weight, tracker))
}

fn run_dijkstra(
    values: &[u64],
    amount: u64,
    get_weight: &dyn Fn(u64) -> u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<CoinMultiset>> {
    let largest = values[0] as usize;
    let goal = (amount % values[0]) as usize;
    let mut moves: Vec<_> = (1..values.len())
        .map(|coin_index| (get_weight(values[coin_index]), values[coin_index] as usize, coin_index))
        .collect();
    moves.sort_unstable();

    let mut weights = tracker.allocate_filled(largest, u64::MAX)?;
    let mut last_move = tracker.allocate_zeroed::<u16>(largest)?;
    let mut frontier = MeteredHeap::default();
    let (mut weight, mut residue, mut move_count) = (0, 0, moves.len());
    weights[0] = 0;
    'search: while residue != goal {
        tracker.count_states(move_count as u64)?;
        for (index, &(move_weight, value, _)) in moves[..move_count].iter().enumerate() {
            let to =
                if residue + value < largest { residue + value } else { residue + value - largest };
            let total = weight + move_weight;
            if total > weights[goal] {
                break;
            } else if total < weights[to] {
                (weights[to], last_move[to]) = (total, index as u16);
                frontier.push(Reverse((total, to)), tracker)?;
            } else if total == weights[to] {
                last_move[to] = last_move[to].min(index as u16);
            }
        }
        loop {
            let Some(Reverse(entry)) = frontier.pop() else { break 'search };
            (weight, residue) = entry;
            if weight == weights[residue] {
                break;
            }
        }
        move_count = usize::from(last_move[residue]) + 1;
    }

    let multiset = (residue == goal).then(|| {
        let mut multiset = CoinMultiset { counts: vec![0; values.len()], sum: 0, shortfall: 0 };
        while residue != 0 {
            let (_, value, coin_index) = moves[usize::from(last_move[residue])];
            multiset.counts[coin_index] += 1;
            multiset.sum += value as u64;
            multiset.shortfall += (largest - value) as u64;
            residue = (residue + largest - value) % largest;
        }
        multiset
    });
    Ok(multiset)
}
