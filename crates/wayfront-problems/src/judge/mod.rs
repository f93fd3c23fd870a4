//! Stress testing: finds an input on which a program is wrong, shrinks it and identifies the mistake.
//!
//! ```
//! use std::time::Duration;
//! use wayfront_problems::judge::{RunOutcome, RunRequest, StressTest};
//!
//! let coins = wayfront_problems::find("coins").unwrap();
//! let always_one = |_: RunRequest<'_>| Some(RunOutcome::Output("1\n".into()).into());
//! let report = StressTest::new(coins).time(Some(Duration::from_secs(60))).run(&always_one, &|_| {});
//! assert_ne!(report.failure.unwrap().expected, "1");
//! ```

mod answer;
mod cause;
mod comparison;
mod diagnose;
pub mod external;
pub(crate) mod faulty;
mod generate;
mod inconclusive;
mod note;
mod reduce;
mod report;
mod runner;
mod sample;
mod schedule;
mod scheduler;
mod search;
mod shrink;
mod stress;
#[cfg(test)]
mod tests;

pub use cause::Cause;
pub use comparison::Comparison;
pub use generate::generate_test_set;
pub use inconclusive::{Inconclusive, InconclusiveReason, MIN_INPUT_COUNT};
pub use note::{Note, Skip, SkipDetail, SkipKind, SkippedInput};
pub use report::{
    CauseSearch, Failure, Progress, Report, RunOutcome, RunResult, Shrinking, TimeUsage, Verdict,
};
pub use runner::RunRequest;
pub use sample::TestCase;
pub use stress::StressTest;

pub use crate::inputs::{Dimension, InputSize};
