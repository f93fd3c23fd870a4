//! The programs and fixed inputs that define an external problem.

use std::time::Duration;

use wayfront::Handle;

use crate::judge::comparison::Comparison;
use crate::judge::report::RunResult;

/// An input of more bytes may take long to judge.
pub(super) const MAX_SMALL_BYTES: usize = 1 << 16;

/// Polled during a run, which is cancelled once it returns true.
pub type ShouldCancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// Runs a program on an input. `None` if that was cancelled.
pub type Run<'a, Input, Output> = Box<dyn Fn(&Input, ShouldCancel) -> Option<Output> + Sync + 'a>;

/// One of the problem's own programs: a reference, a generator or the validator.
pub struct Tool<'a, Input: ?Sized = str> {
    /// Its name in reports.
    pub name: String,
    /// Runs it.
    pub run: Run<'a, Input, RunResult>,
}

/// The three texts that a checker reads.
pub struct CheckerInput<'a> {
    /// The program's input.
    pub input: &'a str,
    /// The program's output.
    pub output: &'a str,
    /// A correct output.
    pub expected: &'a str,
}

/// A checker's verdict on an output.
pub enum CheckerVerdict {
    /// The output is correct.
    Accepted,
    /// The output is wrong, with the checker's message.
    Rejected(String),
    /// The checker itself failed, in this run.
    Failed(RunResult),
}

/// Runs a checker. `None` if that was cancelled.
pub type Check<'a> = Box<dyn Fn(&CheckerInput, ShouldCancel) -> Option<CheckerVerdict> + Sync + 'a>;

/// Judges outputs where several are correct.
pub struct Checker<'a> {
    /// Its name in reports.
    pub name: String,
    /// Runs it.
    pub run: Check<'a>,
}

/// An input that is the same for every seed.
pub struct FixedCase<'a> {
    /// The name of its file.
    pub name: String,
    /// Where its text comes from.
    pub input: Source<'a>,
    /// Its answer, if that is given.
    pub answer: Option<String>,
}

/// The text of a fixed case.
pub enum Source<'a> {
    /// A sample or a small case.
    Text(String),
    /// A program that prints it, as it is large.
    Printed(Run<'a, str, RunResult>),
}

impl Source<'_> {
    /// Returns the text if it is stored and at most [`MAX_SMALL_BYTES`] long.
    pub(super) fn as_small_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) if text.len() <= MAX_SMALL_BYTES => Some(text),
            _ => None,
        }
    }
}

/// A search for an input on which a program fails, on a problem of which only programs are known.
pub struct ExternalTest<'a> {
    /// The program to check.
    pub program: Run<'a, str, RunResult>,
    /// The time limit of one run of `program`.
    pub time_limit: Duration,
    /// Correct solutions; at least one.
    pub references: Vec<Tool<'a>>,
    /// Samples and other fixed inputs.
    pub fixed_cases: Vec<FixedCase<'a>>,
    /// Each prints an input for a seed.
    pub generators: Vec<Tool<'a, u32>>,
    /// Exits successfully if its input is legal. Shrinking requires it.
    pub validator: Option<Tool<'a>>,
    /// Without it, outputs are compared by `comparison`.
    pub checker: Option<Checker<'a>>,
    /// Also decides which whitespace is removed before the checker reads an output.
    pub comparison: Comparison,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// The duration of the test, as for [`StressTest::time`](crate::judge::StressTest::time).
    pub time: Option<Duration>,
    /// Lets another thread cancel the test, which then reports its partial result.
    pub handle: Handle,
}
