//! Adds the diagnoses that need the program's source to a check's report.

use std::time::Duration;

use wayfront::message;
use wayfront::message::Message;
use wayfront_problems::judge::{
    CauseSearch, Failure, Note, Report, RunOutcome, Shrinking, TestCase,
};

use super::language::SourceLanguage;
use super::{Program, hints};

/// A timeout on an input of up to this size indicates an infinite loop, not a slow algorithm.
const MAX_SHORT_INPUT_BYTES: usize = 1000;
/// The total CPU time for sanitized runs on inputs that passed.
const PASSED_CASES_TIME: Duration = Duration::from_secs(5);
/// The CPU time for a sanitized run on a failing input. These trade the check's duration against
/// missed findings, and are not measured.
const SHORT_INPUT_TIME: Duration = Duration::from_secs(3);
const LONG_INPUT_TIME: Duration = Duration::from_secs(10);

impl Program {
    /// Adds causes and the sanitizers' finding, which turns a pass into a crash. It may build and run
    /// the program again.
    pub fn annotate(&self, report: &mut Report) {
        let Some(failure) = &mut report.failure else {
            return self.check_passed_cases(report);
        };
        if self.diagnose_file_access(failure) {
            (report.second, report.cause_search) = (None, CauseSearch::Done);
            return;
        }
        self.add_hint(failure);
        for failure in report.failure.iter_mut().chain(&mut report.second) {
            failure.sanitizer = self.find_sanitizer_error(failure);
            if failure.sanitizer.is_some() {
                break;
            }
        }
    }

    /// Runs a C or C++ source under the sanitizers on inputs that it passed.
    fn check_passed_cases(&self, report: &mut Report) {
        let is_c_family =
            matches!(self.language, Some(SourceLanguage::C(_) | SourceLanguage::Cpp(_)));
        if !is_c_family || self.build_config.is_none() || report.passed_cases.is_empty() {
            return;
        }
        let Some(sanitized) = self.build_sanitized() else {
            return report.notes.push(Note::Custom(message!("program-sanitizer-build-failed")));
        };
        report.failure = sanitized.find_undefined_behavior(&report.passed_cases);
        report.inconclusive.take_if(|_| report.failure.is_some());
    }

    /// Returns the first of `passed_cases` on which this sanitized build reports an error.
    fn find_undefined_behavior(&self, passed_cases: &[TestCase]) -> Option<Failure> {
        let mut remaining_time = PASSED_CASES_TIME;
        for TestCase { input, expected } in passed_cases {
            let run = self.run_sanitized(input, remaining_time, false)?;
            if let Some(finding) = run.finding {
                let reason = message!("program-undefined-behavior");
                let result = RunOutcome::Crashed { reason, errors: String::new() }.into();
                let failure = Failure::new(input.clone(), expected.clone(), result);
                return Some(Failure {
                    sanitizer: Some(finding),
                    shrinking: Shrinking::Skipped,
                    ..failure
                });
            }
            remaining_time = remaining_time.checked_sub(run.time)?;
        }
        None
    }

    fn add_hint(&self, failure: &mut Failure) {
        let Some(source) = &self.source else { return };
        let hint = match &failure.result.outcome {
            RunOutcome::Output(output) if output.trim().is_empty() => {
                hints::diagnose_empty_output(source)
            }
            RunOutcome::Crashed { .. } => hints::diagnose_crash(source),
            // A cause that was tested on inputs is better evidence than the text.
            RunOutcome::OutOfTime { .. }
                if failure.causes.is_empty() && !has_short_input(failure) =>
            {
                hints::diagnose_timeout(source)
            }
            _ => None,
        };
        failure.causes.extend(hint);
    }

    fn find_sanitizer_error(&self, failure: &Failure) -> Option<Message> {
        let has_crashed = match failure.result.outcome {
            RunOutcome::Output(_) => false,
            RunOutcome::Crashed { .. } => true,
            // Infinite recursion exceeds the memory limit before it fills the stack.
            RunOutcome::OutOfMemory { .. } if has_short_input(failure) => true,
            // Undefined behavior, such as a missing `return`, can cause an infinite loop.
            RunOutcome::OutOfTime { .. } if has_short_input(failure) => false,
            _ => return None,
        };
        let time = if has_short_input(failure) { SHORT_INPUT_TIME } else { LONG_INPUT_TIME };
        self.build_sanitized()?.run_sanitized(&failure.input, time, has_crashed)?.finding
    }
}

fn has_short_input(failure: &Failure) -> bool {
    failure.input.len() <= MAX_SHORT_INPUT_BYTES
}
