//! Judges the program on one input.

use std::time::Duration;

use super::problem::{CheckerInput, CheckerVerdict, ExternalTest, ShouldCancel, Tool};
use super::skips::quote_last_line;
use crate::judge::comparison::trim_lines;
use crate::judge::note::{Skip, SkipDetail, SkipKind};
use crate::judge::{Comparison, Failure, RunOutcome, RunResult};

/// A run exceeds the time limit only if it also takes this many times as long as the fastest
/// reference, since this machine may be slower than the judge's.
const MIN_SLOWDOWN: u32 = 2;

pub(super) enum Judgment {
    Correct {
        expected: String,
        /// The program's CPU time.
        time: Duration,
        /// Whether `time` exceeds the limit, though a reference does not come near it.
        is_over_limit: bool,
    },
    Fails(Box<Failure>),
}

/// Why there is no judgment.
pub(super) enum Undecided {
    ProgramCancelled,
    ToolCancelled,
    Skipped(Skip),
}

pub(super) type Decision<T> = Result<T, Undecided>;

impl From<Skip> for Undecided {
    fn from(skip: Skip) -> Self {
        Self::Skipped(skip)
    }
}

/// Splits the result of a `tool` that must succeed into its output and the rest.
pub(super) fn take_output(tool: &str, result: Option<RunResult>) -> Decision<(String, RunResult)> {
    let mut result = result.ok_or(Undecided::ToolCancelled)?;
    match &mut result.outcome {
        RunOutcome::Output(text) => Ok((std::mem::take(text), result)),
        _ => Err(Skip::from_failed_run(tool, &result).into()),
    }
}

impl ExternalTest<'_> {
    /// Returns `text` if it is legal, or else `text` without trailing whitespace if that is.
    pub(super) fn to_legal_input(
        &self,
        text: String,
        should_cancel: ShouldCancel,
    ) -> Decision<String> {
        match self.validate_input(&text, should_cancel) {
            Err(Undecided::Skipped(skip)) => match trim_lines(&text) + "\n" {
                trimmed if trimmed == text => Err(skip.into()),
                trimmed => self.validate_input(&trimmed, should_cancel).map(|()| trimmed),
            },
            decision => decision.map(|()| text),
        }
    }

    pub(super) fn validate_input(&self, input: &str, should_cancel: ShouldCancel) -> Decision<()> {
        let Some(Tool { name, run }) = &self.validator else { return Ok(()) };
        let result = run(input, should_cancel).ok_or(Undecided::ToolCancelled)?;
        match &result.outcome {
            RunOutcome::Output(_) => Ok(()),
            RunOutcome::Crashed { errors, .. } => {
                Err(Skip::new(SkipKind::IllegalInput, name, errors).into())
            }
            _ => Err(Skip::from_failed_run(name, &result).into()),
        }
    }

    /// Returns `None` if the output is correct, or else the checker's message, which may be empty.
    pub(super) fn check_output(
        &self,
        &CheckerInput { input, output, expected }: &CheckerInput,
        should_cancel: ShouldCancel,
    ) -> Decision<Option<String>> {
        let Some(checker) = &self.checker else {
            return Ok((!self.comparison.matches(output, expected)).then(String::new));
        };
        let [output, expected] = [output, expected].map(|text| self.comparison.normalize(text));
        let run_checker = |output: &str| {
            let checker_input = CheckerInput { input, output, expected: &expected };
            match (checker.run)(&checker_input, should_cancel).ok_or(Undecided::ToolCancelled)? {
                CheckerVerdict::Accepted => Decision::Ok(None),
                CheckerVerdict::Rejected(message) => Ok(Some(message)),
                CheckerVerdict::Failed(result) => {
                    Err(Skip::from_failed_run(&checker.name, &result).into())
                }
            }
        };
        let Some(message) = run_checker(&output)? else { return Ok(None) };
        // A checker that crashes may give the exit code of a wrong answer.
        match run_checker(&expected)? {
            Some(message) => {
                Err(Skip::new(SkipKind::CheckerRejectsReference, &checker.name, &message).into())
            }
            None => Ok(Some(message)),
        }
    }

    /// Whether two outputs fail the comparison only because one has a space where the other has a
    /// line break. testcase-ac accepts that between a problem's own answers.
    pub(super) fn has_other_separators(&self, output: &str, expected: &str) -> bool {
        self.checker.is_none()
            && !self.comparison.matches(output, expected)
            && Comparison::Separators.matches(output, expected)
    }

    /// Runs a reference, which must agree with `expected`, and returns its output and result.
    pub(super) fn run_reference(
        &self,
        reference: &Tool,
        input: &str,
        expected: &str,
        should_cancel: ShouldCancel,
    ) -> Decision<(String, RunResult)> {
        let (output, result) = take_output(&reference.name, (reference.run)(input, should_cancel))?;
        let checker_input = CheckerInput { input, output: &output, expected };
        let message = match self.check_output(&checker_input, should_cancel)? {
            Some(message) if !self.has_other_separators(&output, expected) => message,
            _ => return Ok((output, result)),
        };
        let mut skip = Skip::new(SkipKind::ReferenceDisagrees, &reference.name, &message);
        if message.is_empty() {
            let mut lines = output.lines().chain([""]).zip(expected.lines().chain([""]));
            let differing = lines.find(|(line, other)| line.trim_end() != other.trim_end());
            let [actual, expected] =
                <[_; 2]>::from(differing.unwrap_or_default()).map(quote_last_line);
            skip.detail = if actual == expected {
                SkipDetail::IndentationDiffers
            } else {
                SkipDetail::LineDiffers { actual, expected }
            };
        }
        Err(skip.into())
    }

    /// Judges a legal input. Every reference is run before a failure is reported, and also for a
    /// correct output if `cross_checks`.
    pub(super) fn judge_input(
        &self,
        input: &str,
        answer: Option<&str>,
        cross_checks: bool,
        should_cancel: ShouldCancel,
    ) -> Decision<Judgment> {
        let mut references = self.references.iter();
        let mut reference_runs = Vec::new();
        let expected = match answer {
            Some(answer) => answer.to_owned(),
            None => loop {
                let Tool { name, run } = references.next().ok_or(Undecided::ToolCancelled)?;
                match take_output(name, run(input, should_cancel)) {
                    Ok((output, result)) => {
                        reference_runs.push((name, result));
                        break output;
                    }
                    Err(Undecided::Skipped(skip))
                        if references.len() > 0 && self.is_legal_despite(&skip) => {}
                    Err(undecided) => return Err(undecided),
                }
            },
        };
        let result = (self.program)(input, should_cancel).ok_or(Undecided::ProgramCancelled)?;
        let mut rejection = match &result.outcome {
            RunOutcome::Output(output) => self.check_output(
                &CheckerInput { input, output, expected: &expected },
                should_cancel,
            )?,
            _ => Some(String::new()),
        };
        let is_clear_pass = rejection.is_none() && result.time <= self.time_limit;
        let mut reference_over_limit = None;
        for reference in references.filter(|_| cross_checks || !is_clear_pass) {
            match self.run_reference(reference, input, &expected, should_cancel) {
                Ok((reference_output, reference_reply)) => {
                    if let RunOutcome::Output(output) = &result.outcome
                        && self.has_other_separators(&reference_output, &expected)
                        && self.has_other_separators(output, &expected)
                    {
                        rejection = None;
                    }
                    reference_runs.push((&reference.name, reference_reply));
                }
                Err(Undecided::ToolCancelled) if is_clear_pass => break,
                Err(Undecided::Skipped(skip))
                    if skip.tool == reference.name && self.is_legal_despite(&skip) =>
                {
                    if skip.kind == SkipKind::ToolOverLimit {
                        reference_over_limit = Some(&reference.name);
                    }
                }
                Err(undecided) => return Err(undecided),
            }
        }
        let is_near_limit = |reference: &RunResult| match result.outcome {
            RunOutcome::OutOfMemory { limit } => reference.peak_memory > limit,
            RunOutcome::Crashed { .. } => false,
            _ => reference.time * MIN_SLOWDOWN > result.time.max(self.time_limit),
        };
        let reference_near_limit = (reference_runs.first().map(|&(name, _)| name))
            .or(reference_over_limit)
            .filter(|_| reference_runs.iter().all(|(_, reference)| is_near_limit(reference)));
        let Some(message) = rejection else {
            let is_over_limit = result.time > self.time_limit && reference_near_limit.is_none();
            return Ok(Judgment::Correct { expected, time: result.time, is_over_limit });
        };
        if let RunOutcome::OutOfTime { .. } | RunOutcome::OutOfMemory { .. } = result.outcome
            && let Some(name) = reference_near_limit
        {
            return Err(Skip::new(SkipKind::ReferenceNearLimit, name, "").into());
        }
        let checker = Some(message).filter(|message| !message.is_empty());
        let failure = Failure { checker, ..Failure::new(input.to_owned(), expected, result) };
        Ok(Judgment::Fails(Box::new(failure)))
    }

    /// Whether an input can be judged without the reference that `skip` names. With no validator,
    /// a reference's crash may mean that the input is illegal.
    fn is_legal_despite(&self, skip: &Skip) -> bool {
        skip.kind == SkipKind::ToolOverLimit
            || skip.kind == SkipKind::ToolCrashed && self.validator.is_some()
    }
}
