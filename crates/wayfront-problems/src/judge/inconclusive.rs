//! The reasons why a check that found no failure is not a pass.

use std::time::Duration;

use super::note::SkippedInput;

/// A pass needs this many judged inputs, or all that the problem has.
pub const MIN_INPUT_COUNT: usize = 30;

/// A check with too little evidence for a pass.
#[derive(Debug, Clone)]
pub struct Inconclusive {
    /// What is missing.
    pub reason: InconclusiveReason,
    /// The input that has no verdict, if there is one.
    pub input: Option<String>,
    /// The file, or the generator and seed, that `input` came from.
    pub origin: Option<String>,
}

/// Why a check is [`Inconclusive`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants document their fields")]
pub enum InconclusiveReason {
    /// The user cancelled the check after `input_count` inputs.
    Interrupted { input_count: usize },
    /// The program was still running when the check's `time` expired.
    UnfinishedRun { time: Duration },
    /// Time expired before the input from `origin` was run, or before its output was checked.
    UnjudgedInput { origin: String },
    /// `input_count` is below [`MIN_INPUT_COUNT`].
    TooFewInputs { input_count: usize },
    /// As `TooFewInputs`, because the generator `name` is seeded by the clock.
    ClockSeededGenerator { name: String, input_count: usize },
    /// A correct run's `time` exceeded `limit`, but by less than the margin for a slower machine.
    WithinMargin { time: Duration, limit: Duration },
    /// One of the problem's own programs exceeded or came near a limit.
    ToolLimit(SkippedInput),
    /// A failing input passed when it was run again alone.
    UnreproducedFailure,
}

impl From<InconclusiveReason> for Inconclusive {
    fn from(reason: InconclusiveReason) -> Self {
        Self { reason, input: None, origin: None }
    }
}

impl InconclusiveReason {
    pub(super) fn with_input(self, input: Option<String>, origin: Option<String>) -> Inconclusive {
        Inconclusive { reason: self, input, origin }
    }
}
