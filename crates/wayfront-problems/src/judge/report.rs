//! The results of single runs and of a whole stress test.

use std::time::Duration;

use wayfront::message::Message;

use super::cause::Cause;
use super::inconclusive::Inconclusive;
use super::note::Note;
use super::sample::TestCase;
use crate::inputs::InputSize;

/// The result of running a program on one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RunResult {
    /// How the run ended.
    pub outcome: RunOutcome,
    /// Its CPU time.
    pub time: Duration,
    /// Its peak resident memory, in bytes.
    pub peak_memory: u64,
}

impl From<RunOutcome> for RunResult {
    fn from(outcome: RunOutcome) -> Self {
        Self { outcome, time: Duration::ZERO, peak_memory: 0 }
    }
}

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RunOutcome {
    /// It exited successfully with this standard output.
    Output(String),
    /// It terminated abnormally.
    Crashed {
        /// A description of the crash, such as the exit status.
        reason: Message,
        /// The end of its standard error.
        errors: String,
    },
    /// It exceeded the time limit.
    OutOfTime {
        /// The time limit.
        limit: Duration,
        /// Whether it was killed before it finished.
        was_stopped: bool,
    },
    /// It exceeded the memory limit.
    OutOfMemory {
        /// The memory limit, in bytes.
        limit: u64,
    },
}

impl RunOutcome {
    /// The verdict, if the run is a failure.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Output(_) => Verdict::Wrong,
            Self::Crashed { .. } | Self::OutOfMemory { .. } => Verdict::Crashed,
            Self::OutOfTime { .. } => Verdict::Slow,
        }
    }
}

/// The way in which a program fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Its output differs from the expected output.
    Wrong,
    /// It crashes, or exceeds the memory limit.
    Crashed,
    /// It exceeds the time limit.
    Slow,
}

/// The progress of a stress test.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// The number of judged runs.
    pub run_count: usize,
    /// Whether a failing input has been found.
    pub is_shrinking: bool,
}

/// The result of a stress test.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// The number of judged runs.
    pub run_count: usize,
    /// The sizes of the smallest and the largest input that was judged.
    pub size_range: Option<[InputSize; 2]>,
    /// Whether runs on inputs of the maximum size finished.
    pub reached_limits: bool,
    /// Whether the problem's limits may be far above the largest input.
    pub lacks_large_input: bool,
    /// The slowest correct run.
    pub slowest_run: Option<TimeUsage>,
    /// The failing input, if one was found. Finding none proves nothing.
    pub failure: Option<Failure>,
    /// A larger failing input, if the first is trivial.
    pub second: Option<Failure>,
    /// Whether the search for the failure's causes finished.
    pub cause_search: CauseSearch,
    /// With no failure, why the result is not a pass either.
    pub inconclusive: Option<Inconclusive>,
    /// With no failure, a sample of the inputs that passed, shortest first.
    pub passed_cases: Vec<TestCase>,
    /// Remarks on the coverage of the test and on the problem's programs.
    pub notes: Vec<Note>,
}

/// The CPU time of a run, and its limit.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "the struct documents its fields")]
pub struct TimeUsage {
    pub time: Duration,
    pub limit: Duration,
}

/// An input on which a program fails.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The input.
    pub input: String,
    /// The expected output, or empty if it is unknown.
    pub expected: String,
    /// The program's run on `input`.
    pub result: RunResult,
    /// How shrinking ended.
    pub shrinking: Shrinking,
    /// Where the input came from, such as a file or a generator and its seed.
    pub origin: Option<String>,
    /// The size of the input before shrinking, if shrinking reduced it.
    pub original_size: Option<InputSize>,
    /// The size of `input`, which is shown if it is too long to print.
    pub size: Option<InputSize>,
    /// The message with which the problem's checker rejected the output.
    pub checker: Option<String>,
    /// What a sanitizer found, with the line of source.
    pub sanitizer: Option<Message>,
    /// The known mistakes that match the program's behavior.
    pub causes: Vec<Cause>,
}

impl Failure {
    /// A fully shrunk failure with no origin and no diagnosis.
    pub fn new(input: String, expected: String, result: RunResult) -> Self {
        Self {
            input,
            expected,
            result,
            shrinking: Shrinking::Done,
            origin: None,
            original_size: None,
            size: None,
            checker: None,
            sanitizer: None,
            causes: Vec::new(),
        }
    }

    /// How it fails.
    pub fn verdict(&self) -> Verdict {
        self.result.outcome.verdict()
    }

    /// The program's output, or empty if it did not exit successfully.
    pub fn output(&self) -> &str {
        if let RunOutcome::Output(text) = &self.result.outcome { text } else { "" }
    }
}

/// How the shrinking of a failing input ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No smaller input that was tried fails.
    Done,
    /// Time ran out first.
    OutOfTime,
    /// It was skipped, as no validator can decide whether a smaller input is legal.
    NoValidator,
    /// It was skipped, as each run takes too long.
    TooSlow,
    /// It was skipped, as only the sanitizers detect the failure.
    Skipped,
}

/// How the search for a failure's causes ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CauseSearch {
    /// Every known mistake was tested.
    #[default]
    Done,
    /// Time ran out first, so a known mistake may be missing from the causes.
    OutOfTime,
}
