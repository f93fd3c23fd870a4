//! Sanity checks of the problem's own programs.

use super::judgment::{Undecided, take_output};
use super::problem::{CheckerInput, ExternalTest, ShouldCancel, Tool};
use crate::judge::{Comparison, Note, RunOutcome, Skip};

/// A checker that accepts `INVALID_TEXT` for this many inputs is considered broken.
const CHECKER_PROBE_COUNT: u32 = 4;
/// A reference that prints nothing for this many inputs is considered broken.
const OUTPUT_PROBE_COUNT: u32 = 20;
/// No validator or checker should accept this.
const INVALID_TEXT: &str = "~?\u{1} nonsense\n\n-\n";

impl ExternalTest<'_> {
    /// Removes the references that fail on a sample, and returns a note for each. If a reference
    /// prints line breaks where a sample's answer has spaces, or the reverse, the problem allows
    /// both, and the comparison is relaxed to match.
    pub(super) fn drop_wrong_references(
        &mut self,
        should_cancel: ShouldCancel,
    ) -> Result<Vec<Note>, Vec<Note>> {
        let samples = self.fixed_cases.iter().filter_map(|case| {
            let (input, answer) = (case.input.as_small_text()?, case.answer.as_ref()?);
            Some((&case.name, self.to_legal_input(input.to_owned(), should_cancel).ok()?, answer))
        });
        let samples: Vec<_> = samples.collect();
        let mut comparison = self.comparison;
        let find_error = |reference: &Tool| {
            samples.iter().find_map(|(name, input, answer)| {
                match self.run_reference(reference, input, answer, should_cancel) {
                    Ok((output, _)) => {
                        if self.has_other_separators(&output, answer) {
                            comparison = Comparison::Separators;
                        }
                        None
                    }
                    Err(Undecided::Skipped(skip)) if skip.tool == reference.name => {
                        Some(skip.with_origin(name))
                    }
                    Err(_) => None,
                }
            })
        };
        let errors: Vec<_> = self.references.iter().map(find_error).collect();
        self.comparison = comparison;
        let mut is_correct = errors.iter().map(Option::is_none);
        self.references.retain(|_| is_correct.next() == Some(true));
        let errors = errors.into_iter().flatten();
        if self.references.is_empty() {
            return Err(errors.map(Note::BrokenReference).collect());
        }
        Ok(errors.map(Note::DroppedReference).collect())
    }

    /// The legal inputs among the first `count` small fixed cases and `count` generated inputs.
    pub(super) fn list_probe_inputs(
        &self,
        count: u32,
        should_cancel: ShouldCancel,
    ) -> impl Iterator<Item = String> {
        let mut fixed_texts = self
            .fixed_cases
            .iter()
            .filter_map(|case| case.input.as_small_text())
            .take(count as usize);
        let mut seeds = 1..=count;
        std::iter::from_fn(move || {
            loop {
                let text = if let Some(text) = fixed_texts.next() {
                    text.to_owned()
                } else {
                    let (seed, Tool { name, run }) = (seeds.next()?, self.generators.first()?);
                    let Ok((text, _)) = take_output(name, run(&seed, should_cancel)) else {
                        continue;
                    };
                    text
                };
                if should_cancel() {
                    return None;
                } else if let Ok(input) = self.to_legal_input(text, should_cancel) {
                    return Some(input);
                }
            }
        })
    }

    /// An empty output can be correct, but not for every input.
    pub(super) fn find_silent_reference(
        &self,
        origin: &str,
        should_cancel: ShouldCancel,
    ) -> Option<Note> {
        let Tool { name, run } = self.references.first()?;
        let has_output = |input: String| {
            take_output(name, run(&input, should_cancel))
                .is_ok_and(|(output, _)| !output.trim().is_empty())
        };
        let is_silent = !self.list_probe_inputs(OUTPUT_PROBE_COUNT, should_cancel).any(has_output)
            && !should_cancel();
        is_silent.then(|| {
            let skip = Skip::from_failed_run(name, &RunOutcome::Output(String::new()).into());
            Note::BrokenReference(skip.with_origin(origin))
        })
    }

    pub(super) fn find_permissive_validator(&self, should_cancel: ShouldCancel) -> Option<Note> {
        let name = &self.validator.as_ref()?.name;
        self.validate_input(INVALID_TEXT, should_cancel)
            .ok()
            .map(|()| Note::PermissiveValidator { name: name.clone() })
    }

    pub(super) fn find_permissive_checker(&self, should_cancel: ShouldCancel) -> Option<Note> {
        let (name, reference) = (&self.checker.as_ref()?.name, self.references.first()?);
        let accepts_invalid_text = |input: String| {
            let result = (reference.run)(&input, should_cancel);
            let (expected, _) = &take_output(&reference.name, result).ok()?;
            let checker_input = CheckerInput { input: &input, output: INVALID_TEXT, expected };
            Some(matches!(self.check_output(&checker_input, should_cancel), Ok(None)))
        };
        let mut results = self
            .list_probe_inputs(CHECKER_PROBE_COUNT, should_cancel)
            .filter_map(accepts_invalid_text);
        (results.next()? && results.all(|is_accepted| is_accepted))
            .then(|| Note::PermissiveChecker { name: name.clone() })
    }
}
