//! The causes of a failure, for both the terminal and the page.

use std::io::{self, Write};

use wayfront_problems::judge::{Cause, CauseSearch, Failure, RunOutcome, Verdict};

use super::Check;
use super::messages::{describe_cause, describe_run_error};
use crate::excerpt::{LINES, excerpt};
use crate::{Out, localize};

/// A timeout on an input of at most this many bytes is probably an infinite loop.
const MAX_SHORT_BYTES: usize = 100;

/// A label, which may be empty, and its text.
type Finding = [String; 2];

impl<'a> Check<'a> {
    /// The failure that a page is about: the first whose cause is known, or else the first.
    pub fn find_primary_failure(self) -> Option<&'a Failure> {
        self.list_failures().find(|failure| has_cause(failure)).or(self.report.failure.as_ref())
    }

    fn list_failures(self) -> impl Iterator<Item = &'a Failure> {
        self.report.failure.iter().chain(&self.report.second)
    }

    /// The diagnosis as the terminal shows it, except for the program's standard error, which can
    /// reveal the user's directory names.
    pub(crate) fn list_findings(self) -> Vec<Finding> {
        let Some(primary) = self.find_primary_failure() else { return Vec::new() };
        let without_label = |text: String| [String::new(), text];
        let mut result = primary.result.clone();
        if let RunOutcome::Crashed { errors, .. } = &mut result.outcome {
            errors.clear();
        }
        let error = describe_run_error(&result).map(|error| self.language.format(&error));
        let mut findings = Vec::from_iter(
            error.map(|error| [localize!(self.language, "check-label-result"), error]),
        );
        for (index, failure) in
            self.list_failures().filter(|failure| has_cause(failure)).enumerate()
        {
            findings.extend(
                (index > 0)
                    .then(|| without_label(localize!(self.language, "check-second-failure"))),
            );
            let finding = failure
                .sanitizer
                .as_ref()
                .map(|finding| strip_directory(&self.language.format(finding)));
            findings.extend(
                finding.map(|finding| [localize!(self.language, "check-label-sanitizer"), finding]),
            );
            findings.extend(failure.causes.iter().flat_map(|&cause| self.format_cause(cause)));
        }
        findings
            .extend(self.format_advice().map(|advice| without_label(advice.replace('\n', " "))));
        findings
    }

    fn format_cause(self, cause: Cause) -> [Finding; 2] {
        let [description, fix] =
            describe_cause(cause).map(|message| self.language.format(&message));
        [
            [localize!(self.language, "check-label-cause"), description],
            [localize!(self.language, "check-label-fix"), fix],
        ]
    }

    pub(super) fn write_causes(self, out: &mut Out, failure: &Failure) -> io::Result<()> {
        failure.causes.iter().try_for_each(|cause| {
            writeln!(
                out,
                "\n{}",
                self.format_cause(*cause).map(|finding| finding.join(": ")).join("\n")
            )
        })
    }

    /// Advice for a failure that has no known cause.
    pub(super) fn format_advice(self) -> Option<String> {
        let failure = self.report.failure.as_ref()?;
        let id = match failure.verdict() {
            _ if self.list_failures().any(|failure| !failure.causes.is_empty()) => return None,
            Verdict::Slow if failure.input.len() <= MAX_SHORT_BYTES => "check-advice-infinite-loop",
            _ if self.report.cause_search == CauseSearch::OutOfTime
                && failure.sanitizer.is_none() =>
            {
                "check-advice-more-time"
            }
            Verdict::Wrong if self.problem.is_some() && failure.sanitizer.is_none() => {
                "check-advice-no-match"
            }
            _ => return None,
        };
        Some(localize!(self.language, id))
    }
}

/// A sanitizer's finding begins with the path of the source.
fn strip_directory(finding: &str) -> String {
    let location = finding.split(": ").next().unwrap_or_default();
    excerpt(finding[location.rfind('/').map_or(0, |slash| slash + 1)..].trim_end(), LINES)
}

fn has_cause(failure: &Failure) -> bool {
    !failure.causes.is_empty() || failure.sanitizer.is_some()
}
