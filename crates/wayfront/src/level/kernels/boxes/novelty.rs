//! Novelty-based ordering for finding any solution. A purely greedy search stalls among the
//! variations of an undetected deadlock, so states similar to earlier ones are penalized.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::board::Square;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The size of the counter table. Hash collisions affect only the search order.
const COUNTER_COUNT: usize = 1 << 16;
/// The penalty in pushes for each doubling of a state's count. It trades greediness against
/// diversity in the `boxes` and `audit` benchmarks; no measurement of the value is on record.
const PENALTY: u32 = 8;

#[derive(Default)]
pub struct Novelty(Vec<u16>);

impl Novelty {
    pub fn new(tracker: &mut LimitTracker) -> SearchResult<Self> {
        tracker.allocate_zeroed(COUNTER_COUNT).map(Self)
    }

    /// Increments a counter for each box, keyed by its square, `pushed` and `pushes_left`. The
    /// minimum counter determines the penalty.
    pub fn key(&mut self, boxes: &[Square], pushed: Square, pushes_left: u32) -> f64 {
        let count = |square| {
            let hash = FixedState::default().hash_one((pushes_left, square, pushed));
            let count = &mut self.0[hash as usize % COUNTER_COUNT];
            *count = count.saturating_add(1);
            *count
        };
        let min_count = boxes.iter().map(count).min().unwrap_or(1);
        f64::from(pushes_left + PENALTY * min_count.ilog2())
    }
}
