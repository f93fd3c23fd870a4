//! The time and memory limits of a problem.

use std::time::Duration;

/// The limits when there is no problem, only `--reference` and `--generator`.
pub const DEFAULT_RUN_TIME: Duration = Duration::from_secs(5);
pub const DEFAULT_RUN_MEMORY: u64 = 2 << 30;

/// A problem's limits for C++.
#[derive(Clone, Copy)]
pub struct ProblemLimits {
    pub time: Duration,
    pub memory: u64,
    /// Whether other languages get Baekjoon's extended limits.
    pub is_baekjoon: bool,
}

impl Default for ProblemLimits {
    fn default() -> Self {
        Self { time: DEFAULT_RUN_TIME, memory: DEFAULT_RUN_MEMORY, is_baekjoon: false }
    }
}
