//! Abandons the sweep when it improves too few cells per block.
//!
//! The kernel that would take over has to account for every label that the sweep finds, so each
//! label earns the sweep the time that kernel is predicted to spend on one.

use super::rounds::RoundStatistics;
use crate::one_budget::cost_model::{BFS_LABEL, Nanoseconds, SWEEP_BLOCK};

/// Initializing one cell of BFS, or scanning one word of dirty bits.
const SCAN_ITEM: Nanoseconds = BFS_LABEL / 32.0;
/// The other kernel restarts from the start, so this fraction of the earned time is added to the
/// allowed lag.
const PROGRESS_FRACTION: f64 = 0.25;

pub(super) struct Fallback {
    /// The other kernel's time for one label.
    label_time: Nanoseconds,
    /// The time lost since the sweep was last ahead, so that early gains do not offset a long
    /// corridor later.
    lag: Nanoseconds,
    max_lag: Nanoseconds,
}

impl Fallback {
    pub(super) fn new(cell_count: usize, label_time: Nanoseconds) -> Self {
        let max_lag = SCAN_ITEM * cell_count as f64;
        Self { label_time, lag: 0.0, max_lag }
    }

    /// Counts a round, and returns whether to fall back.
    pub(super) fn is_due(&mut self, statistics: RoundStatistics, dirty_words: usize) -> bool {
        let time =
            (statistics.block_count + 1) as f64 * SWEEP_BLOCK + dirty_words as f64 * SCAN_ITEM;
        let earned_time = statistics.label_count as f64 * self.label_time;
        self.lag = (self.lag + time - earned_time).max(0.0);
        self.max_lag += PROGRESS_FRACTION * earned_time;
        self.lag > self.max_lag
    }
}
