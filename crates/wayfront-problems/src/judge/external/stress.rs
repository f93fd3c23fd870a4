//! The stress test of an external problem: check the references, search, shrink, diagnose.

use std::time::{Duration, Instant};

use super::causes::AnswerLog;
use super::judgment::{Judgment, Undecided, take_output};
use super::problem::{ExternalTest, MAX_SMALL_BYTES, ShouldCancel};
use super::search::{FailureSearch, GeneratorCounts, SearchState};
use crate::judge::reduce::{Outcome, reduce_input};
use crate::judge::scheduler::Scheduler;
use crate::judge::{
    Failure, Inconclusive, InconclusiveReason, InputSize, MIN_INPUT_COUNT, Note, Progress, Report,
    Shrinking, Skip, SkipKind, TimeUsage, Verdict,
};

/// While shrinking, a candidate that takes longer to judge is treated as passing.
const MIN_CANDIDATE_TIMEOUT: Duration = Duration::from_secs(2);
/// A failing input with no more tokens may be a corner case, so a larger one is shown too.
const MAX_TRIVIAL_TOKENS: usize = 3;
/// That larger input is shown only up to this many tokens.
const MAX_SECOND_TOKENS: usize = 100;
/// A generator with this many duplicates and at most two distinct inputs ignores its seed.
const MIN_DUPLICATE_COUNT: u32 = 10;
/// A generator that is seeded by `time(0)` repeats its input for this long.
const CLOCK_SEED_PERIOD: Duration = Duration::from_secs(1);

impl ExternalTest<'_> {
    /// Runs the test.
    ///
    /// # Errors
    ///
    /// A note for each error in the problem's programs, if they leave no verdict.
    pub fn run(mut self, on_progress: &(dyn Fn(Progress) + Sync)) -> Result<Report, Vec<Note>> {
        let scheduler = &Scheduler::new(self.time, &self.handle, on_progress);
        let is_past_grace = &|| scheduler.is_grace_period_over();
        let mut notes = self.drop_wrong_references(is_past_grace)?;
        let permissive_checker = self.find_permissive_checker(is_past_grace);
        let mut state = FailureSearch::run(&self, scheduler);
        state.skips.append_notes(&mut notes);
        let mut report = self.summarize_coverage(&state, scheduler);
        if let Some(original) = state.wrong_failure.take().or(state.slow_failure.take()) {
            if original.expected.trim().is_empty() && original.verdict() == Verdict::Wrong {
                let origin = original.origin.as_deref().unwrap_or_default();
                if let Some(error) = self.find_silent_reference(origin, is_past_grace) {
                    return Err(vec![error]);
                }
            }
            if let Some(note) = self.find_permissive_validator(is_past_grace) {
                notes.push(note);
                self.validator = None;
            }
            let answer_log = &mut state.answer_log;
            self.shrink_failure(original, &mut report, answer_log, scheduler);
            let deadline = scheduler.schedule.diagnosis_deadline();
            if let Some(failure) = &mut report.failure {
                failure.causes =
                    self.find_causes(failure, answer_log, &|| scheduler.is_expired(deadline));
            }
            report.cause_search = scheduler.classify_cause_search(deadline);
        } else if scheduler.is_cancelled() {
            let input_count = scheduler.run_count();
            report.inconclusive = Some(InconclusiveReason::Interrupted { input_count }.into());
        } else if permissive_checker.is_some() || has_problem_error(&state, scheduler) {
            notes.extend(permissive_checker);
            return Err(notes);
        } else {
            for (generator, counts) in self.generators.iter().zip(&state.generators) {
                if counts.judged <= 2 && counts.duplicates >= MIN_DUPLICATE_COUNT {
                    notes.push(Note::ConstantGenerator { name: generator.name.clone() });
                }
            }
            report.inconclusive = self.find_missing_evidence(&mut state, scheduler);
            report.passed_cases = scheduler.lock_statistics().passed_sample.take_cases();
        }
        Ok(scheduler.complete_report(Report { notes, ..report }))
    }

    /// Returns a report that has only the coverage of the search.
    fn summarize_coverage(&self, state: &SearchState, scheduler: &Scheduler) -> Report {
        let statistics = scheduler.lock_statistics();
        let max_bytes = statistics.largest.map_or(0, |largest| largest.work as usize);
        let time = statistics.max_time.unwrap_or_default();
        Report {
            reached_limits: statistics.run_count > 0
                && statistics.inconclusive.is_none()
                && state.is_complete()
                && state.slow_failure.is_none(),
            lacks_large_input: (1..=MAX_SMALL_BYTES).contains(&max_bytes)
                && self.fixed_cases.iter().all(|case| case.input.as_small_text().is_some()),
            slowest_run: Some(TimeUsage { time, limit: self.time_limit }),
            ..Report::default()
        }
    }

    /// Returns why a search that found no failure is not a pass.
    fn find_missing_evidence(
        &self,
        state: &mut SearchState,
        scheduler: &Scheduler,
    ) -> Option<Inconclusive> {
        let recorded = scheduler.lock_statistics().inconclusive.take();
        let unfinished = recorded.or_else(|| state.take_unfinished(self));
        let input_count = scheduler.run_count();
        if unfinished.is_some() || input_count >= MIN_INPUT_COUNT {
            unfinished
        } else if input_count == 0 || !state.has_every_generated_input() {
            Some(InconclusiveReason::TooFewInputs { input_count }.into())
        } else {
            let name = self.find_clock_seeded_generator(state, &|| scheduler.is_cancelled())?;
            Some(InconclusiveReason::ClockSeededGenerator { name: name.into(), input_count }.into())
        }
    }

    /// Returns a generator that seemed exhausted, but gives a new legal input once the clock advances.
    fn find_clock_seeded_generator(
        &self,
        state: &SearchState,
        should_cancel: ShouldCancel,
    ) -> Option<&str> {
        self.generators.first()?;
        std::thread::sleep(CLOCK_SEED_PERIOD);
        let generator = self.generators.iter().find(|generator| {
            take_output(&generator.name, (generator.run)(&1, should_cancel)).is_ok_and(
                |(text, _)| {
                    !state.has_judged(&text) && self.to_legal_input(text, should_cancel).is_ok()
                },
            )
        });
        Some(&generator?.name)
    }

    /// Stores the smallest failing input in `report`, and also a larger one if the smallest is
    /// trivial.
    fn shrink_failure(
        &self,
        original: Failure,
        report: &mut Report,
        answer_log: &mut AnswerLog,
        scheduler: &Scheduler,
    ) {
        let should_cancel = &|| scheduler.is_expired(scheduler.schedule.shrink_deadline());
        let (first, origin, verdict) =
            (original.input.clone(), original.origin.clone(), original.verdict());
        let count_tokens = |failure: &Failure| failure.input.split_whitespace().count();
        let (mut smallest, mut larger) = (original, None);
        let mut test = |input: &str| {
            let start = Instant::now();
            let judged = self.validate_input(input, should_cancel).and_then(|()| {
                // The validator's wall-clock time scales the timeout with the machine's load.
                let timeout = MIN_CANDIDATE_TIMEOUT.max(20 * start.elapsed());
                self.judge_input(input, None, false, &|| {
                    should_cancel() || start.elapsed() > timeout
                })
            });
            match judged {
                _ if should_cancel() => None,
                Err(Undecided::Skipped(Skip { kind: SkipKind::IllegalInput, .. })) => {
                    Some(Outcome::Illegal)
                }
                Err(_) => Some(Outcome::Passes),
                Ok(judgment) => {
                    scheduler.count_run(true);
                    answer_log.add(&judgment);
                    let Judgment::Fails(failure) = judgment else { return Some(Outcome::Passes) };
                    if failure.verdict() != verdict {
                        return Some(Outcome::Passes);
                    }
                    let previous = std::mem::replace(&mut smallest, *failure);
                    larger = Some(previous)
                        .filter(|previous| count_tokens(previous) > MAX_TRIVIAL_TOKENS)
                        .or(larger.take());
                    Some(Outcome::Fails)
                }
            }
        };
        let shrinking = match &self.validator {
            _ if verdict == Verdict::Slow => Shrinking::TooSlow,
            None => Shrinking::NoValidator,
            Some(_) if reduce_input(&first, &mut test).1 => Shrinking::Done,
            Some(_) => Shrinking::OutOfTime,
        };
        let original_size = (smallest.input != first).then(|| InputSize::from_text(&first));
        let size = Some(InputSize::from_text(&smallest.input));
        report.second = larger.filter(|larger| {
            count_tokens(&smallest) <= MAX_TRIVIAL_TOKENS
                && count_tokens(larger) <= MAX_SECOND_TOKENS
        });
        report.failure = Some(Failure { shrinking, origin, original_size, size, ..smallest });
    }
}

/// Whether the problem's programs are in error, however long the search had been.
fn has_problem_error(state: &SearchState, scheduler: &Scheduler) -> bool {
    let statistics = scheduler.lock_statistics();
    let has_no_legal_input = statistics.run_count == 0
        && state.generators.is_empty()
        && statistics.inconclusive.is_none()
        && !state.has_pending_jobs();
    has_no_legal_input
        || state.skips.has_problem_error()
        || statistics.inconclusive.is_none()
            && state.generators.iter().any(GeneratorCounts::is_broken)
}
