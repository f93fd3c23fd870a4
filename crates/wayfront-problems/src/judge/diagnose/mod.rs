//! Identifies the mistake behind a failure. A wrong diagnosis is worse than none, so each
//! hypothesis is tested on further inputs.

mod evidence;
mod hypothesis;
mod infinity;
mod models;
mod off_by_one;
pub(super) mod slowness;

use std::time::Instant;

use fastrand::Rng;

use super::cause::Cause;
use super::runner::{FailureKind, MAX_SMALL_SIZE, Runner, TestRun};

/// Returns the causes of `failure`. Trivial inputs are evidence only if `includes_trivial`.
pub(super) fn diagnose_failure(
    runner: &Runner,
    failure: &TestRun,
    includes_trivial: bool,
    deadline: Instant,
    rng: &mut Rng,
) -> Vec<Cause> {
    match failure.failure_kind {
        Some(FailureKind::Whitespace) => vec![Cause::Whitespace],
        Some(FailureKind::DebugLines) => vec![Cause::DebugLines],
        // None of the known mistakes is slow on a few cells.
        _ if failure.exceeded_limit() && failure.case.size() <= MAX_SMALL_SIZE => Vec::new(),
        _ if failure.exceeded_limit() => {
            Vec::from_iter(slowness::find_cause(runner, deadline, rng))
        }
        _ => match models::find_causes(runner, failure, includes_trivial, deadline, rng) {
            causes if causes.is_empty() => {
                Vec::from_iter(off_by_one::find_cause(runner, failure, deadline, rng))
            }
            causes => causes,
        },
    }
}
