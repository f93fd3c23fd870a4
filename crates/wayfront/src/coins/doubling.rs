//! Binary search on the coin count. Each test computes the reachable sums by repeated doubling.
//!
//! Invariant: the stage at depth `d` holds only sums of at most `coin_count >> d` coins, and all such
//! sums in its window. An even number of coins splits into equally many whose sums differ by at
//! most the largest coin, so a window need never be wider than three largest coins.

use std::collections::BTreeMap;
use std::ops::Range;

use fearless_simd::Level;

use super::sums::SumSet;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

struct Stage {
    coin_count: u64,
    /// The pairwise sums of the next deeper stage.
    pairs: SumSet,
    /// For an odd number of coins, `pairs` with one more coin or none.
    odd: Option<SumSet>,
}

impl Stage {
    fn sums(&self) -> &SumSet {
        self.odd.as_ref().unwrap_or(&self.pairs)
    }
}

struct StageStack<'a> {
    values: &'a [u64],
    level: Level,
    /// Deepest first, like `stages`.
    windows: Vec<Range<u64>>,
    stages: Vec<Stage>,
}

/// The count of each value in the change with the fewest coins, if that number is in
/// `candidate_counts`. No change may have fewer coins than the start of that range.
pub(super) fn find_min_change(
    values: &[u64],
    amount: u64,
    mut candidate_counts: Range<u64>,
    level: Level,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Vec<u64>>> {
    if candidate_counts.is_empty() {
        return Ok(None);
    }
    let halve_window = |window: &Range<u64>| {
        Some((window.start / 2).saturating_sub(values[0])..(window.end + values[0]) / 2 + 1)
    };
    let stage_count = candidate_counts.end.ilog2() as usize + 2;
    let mut windows: Vec<_> =
        std::iter::successors(Some(amount..amount + 1), halve_window).take(stage_count).collect();
    windows.reverse();
    let mut stack = StageStack { values, level, windows, stages: Vec::new() };

    let upper_bound = candidate_counts.end;
    while !candidate_counts.is_empty() {
        let coin_count = candidate_counts.start.midpoint(candidate_counts.end - 1);
        if stack.build_stages(coin_count, tracker)?.contains(amount) {
            candidate_counts.end = coin_count;
        } else {
            candidate_counts.start = coin_count + 1;
            tracker.raise_lower_bound(candidate_counts.start);
        }
    }
    if candidate_counts.end == upper_bound {
        return Ok(None);
    }
    stack.build_stages(candidate_counts.end, tracker)?;
    stack.split_into_coins(amount, tracker).map(Some)
}

impl StageStack<'_> {
    /// Builds the top stage for `coin_count`. Close counts share their high bits, and so their deep
    /// stages, which are reused.
    fn build_stages(
        &mut self,
        coin_count: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<&SumSet> {
        let top = self.windows.len() - 1;
        let coin_count_at = |index: usize| coin_count >> (top - index);
        let reused_count = self
            .stages
            .iter()
            .zip(0..)
            .take_while(|&(stage, index)| stage.coin_count == coin_count_at(index))
            .count();
        for stage in self.stages.drain(reused_count..) {
            [Some(stage.pairs), stage.odd]
                .into_iter()
                .flatten()
                .for_each(|sums| sums.free(tracker));
        }
        for (index, window) in self.windows.iter().enumerate().skip(reused_count) {
            let coin_count = coin_count_at(index);
            let extra_coin = coin_count % 2 * self.values[0];
            let pairs = match self.stages.last() {
                Some(half) => {
                    let window = window.start.saturating_sub(extra_coin)..window.end;
                    half.sums().add_self(window, self.level, tracker)?
                }
                None => SumSet::zero(tracker)?,
            };
            let mut odd = None;
            if coin_count % 2 == 1 {
                let coin_or_none = self.values.iter().copied().chain([0]);
                odd = Some(pairs.add_each(coin_or_none, window.clone(), self.level, tracker)?);
            }
            self.stages.push(Stage { coin_count, pairs, odd });
        }
        Ok(self.stages[top].sums())
    }

    /// Splits `amount`, a sum of the top stage, into coins. Equal parts are split once.
    fn split_into_coins(&self, amount: u64, tracker: &mut LimitTracker) -> SearchResult<Vec<u64>> {
        let mut counts = vec![0; self.values.len()];
        let mut parts = BTreeMap::from([(amount, 1)]);
        for (half, stage) in self.stages.iter().zip(&self.stages[1..]).rev() {
            for (mut sum, copies) in std::mem::take(&mut parts) {
                tracker.count_states(self.values.len() as u64)?;
                if !stage.pairs.contains(sum) {
                    let leaves_pair =
                        |&value: &u64| value <= sum && stage.pairs.contains(sum - value);
                    let coin_index = self
                        .values
                        .iter()
                        .position(leaves_pair)
                        .expect("an odd stage adds one coin to a pair sum");
                    counts[coin_index] += copies;
                    sum -= self.values[coin_index];
                }
                let smaller = half
                    .sums()
                    .find_smaller_summand(sum)
                    .expect("a pair sum has two summands in the deeper stage");
                for part in [smaller, sum - smaller] {
                    *parts.entry(part).or_default() += copies;
                }
            }
        }
        Ok(counts)
    }
}
