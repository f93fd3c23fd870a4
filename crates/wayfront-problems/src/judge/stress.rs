//! The stress test of a catalog problem: search, shrink, diagnose.

use std::time::Duration;

use fastrand::Rng;
use wayfront::Handle;

use super::comparison::Comparison;
use super::diagnose::diagnose_failure;
use super::inconclusive::{Inconclusive, InconclusiveReason, MIN_INPUT_COUNT};
use super::note::Note;
use super::report::{CauseSearch, Failure, Progress, Report, RunResult, Shrinking, TimeUsage};
use super::runner::{FailureKind, RunRequest, Runner, TestRun};
use super::scheduler::Scheduler;
use super::search::{FailureSearch, WorstCaseCoverage};
use super::shrink::shrink_failure;
use crate::Problem;
use crate::inputs::{Case, is_trivial};

/// The minimum size of the second failing input, which accompanies a trivial one.
const MIN_SECOND_SIZE: usize = 4;

/// A search for an input on which a program fails.
#[must_use]
pub struct StressTest {
    problem: &'static Problem,
    seed: u64,
    time: Option<Duration>,
    comparison: Comparison,
    time_limit: Duration,
    is_interpreted: bool,
    handle: Handle,
}

impl StressTest {
    /// A test with the default time.
    pub fn new(problem: &'static Problem) -> Self {
        Self {
            problem,
            seed: 0,
            time: None,
            comparison: Comparison::default(),
            time_limit: problem.limits.time,
            is_interpreted: false,
            handle: Handle::new(),
        }
    }

    /// The same seed gives the same inputs in the same order.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The duration of the test. Only a slow run, or the diagnosis of a late failure, exceeds it.
    /// `None` is 10 s, extended to at most 60 s until 200 inputs are judged.
    pub fn time(self, time: Option<Duration>) -> Self {
        Self { time, ..self }
    }

    /// The rule for comparing outputs.
    pub fn comparison(self, comparison: Comparison) -> Self {
        Self { comparison, ..self }
    }

    /// The time limit of one run.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Whether CPython runs the program. Where the usual solution needs PyPy, the time limit for a
    /// large input is then multiplied by PyPy's speedup.
    pub fn interpreted(self, is_interpreted: bool) -> Self {
        Self { is_interpreted, ..self }
    }

    /// Lets another thread cancel the test, which then reports its partial result.
    pub fn handle(self, handle: &Handle) -> Self {
        Self { handle: handle.clone(), ..self }
    }

    /// Runs the test, on two threads. `program` returns `None` for a run that was cancelled, which
    /// is no failure but rules out a pass.
    pub fn run(
        &self,
        program: &(dyn Fn(RunRequest<'_>) -> Option<RunResult> + Sync),
        on_progress: &(dyn Fn(Progress) + Sync),
    ) -> Report {
        let scheduler = Scheduler::new(self.time, &self.handle, on_progress);
        let runner = Runner {
            comparison: self.comparison,
            time_limit: self.time_limit,
            needs_jit: self.is_interpreted && self.problem.limits.needs_jit,
            ..Runner::new(self.problem, program, &scheduler)
        };
        let mut search = FailureSearch::new(&runner, self.seed);
        scheduler.search_for_failure(&mut search);
        let mut report = Report::default();
        if let Some(failure) = search.failure.take() {
            report = self.analyze_failure(&runner, &search, failure);
        } else {
            report.notes.extend(describe_coverage(&runner, search.coverage()));
            report.inconclusive = find_missing_evidence(&runner);
            report.passed_cases = scheduler.lock_statistics().passed_sample.take_cases();
        }
        report.reached_limits = search.coverage().finished_count > 0;
        let max_time = scheduler.lock_statistics().max_time.filter(|_| report.reached_limits);
        report.slowest_run = max_time.map(|time| TimeUsage { time, limit: self.time_limit });
        scheduler.complete_report(report)
    }

    /// Shrinks `first_run`, searches for a second failure if it is trivial, and finds the causes.
    fn analyze_failure(
        &self,
        runner: &Runner,
        search: &FailureSearch,
        first_run: TestRun,
    ) -> Report {
        let (schedule, rng) = (&runner.scheduler.schedule, &mut Rng::with_seed(self.seed));
        let mut shrink_run = |run: TestRun, is_allowed: fn(&Case, i64) -> bool| {
            let original = run.case.clone();
            let (run, shrinking) =
                shrink_failure(runner, run, is_allowed, schedule.shrink_deadline(), rng);
            (self.build_failure(&run, &original, shrinking), run)
        };
        let (mut failure, run) = shrink_run(first_run, |_, _| true);
        let needs_second = is_trivial(&run.case, run.expected)
            && matches!(run.failure_kind, Some(FailureKind::WrongAnswer | FailureKind::Crashed));
        let second_run = if needs_second { search.find_nontrivial_failure() } else { None };
        let mut second = second_run.map(|run| {
            shrink_run(run, |case, expected| {
                case.size() >= MIN_SECOND_SIZE && !is_trivial(case, expected)
            })
        });

        let deadline = schedule.diagnosis_deadline();
        failure.causes = diagnose_failure(runner, &run, true, deadline, rng);
        // The trivial input may fail for an unrelated reason.
        if failure.causes.is_empty()
            && let Some((second, run)) = &mut second
        {
            second.causes = diagnose_failure(runner, run, false, deadline, rng);
        }
        let cause_search = match run.failure_kind {
            Some(FailureKind::Whitespace | FailureKind::DebugLines) => CauseSearch::Done,
            _ => runner.scheduler.classify_cause_search(deadline),
        };
        let second = second.map(|(second, _)| second);
        Report { failure: Some(failure), second, cause_search, ..Report::default() }
    }

    fn build_failure(&self, run: &TestRun, original: &Case, shrinking: Shrinking) -> Failure {
        let (inputs, expected) = (self.problem.inputs, self.problem.format_answer(run.expected));
        Failure {
            shrinking,
            size: Some(inputs.get_size(&run.case)),
            original_size: (run.case.size() < original.size()).then(|| inputs.get_size(original)),
            ..Failure::new(inputs.format_case(&run.case), expected, run.result.clone())
        }
    }
}

/// Returns why a search that found no failure is not a pass.
fn find_missing_evidence(runner: &Runner) -> Option<Inconclusive> {
    let (scheduler, unfinished_input) =
        (runner.scheduler, runner.lock_log().unfinished_input.take());
    let input_count = scheduler.run_count();
    match scheduler.lock_statistics().inconclusive.take() {
        Some(recorded) if recorded.reason == InconclusiveReason::UnreproducedFailure => {
            Some(recorded)
        }
        _ if unfinished_input.is_some() => {
            Some(scheduler.describe_unfinished_run().with_input(unfinished_input, None))
        }
        None if scheduler.is_cancelled() => {
            Some(InconclusiveReason::Interrupted { input_count }.into())
        }
        None if input_count < MIN_INPUT_COUNT => {
            Some(InconclusiveReason::TooFewInputs { input_count }.into())
        }
        recorded => recorded,
    }
}

/// Returns a note on the inputs at the limits, if their speed was not fully judged.
fn describe_coverage(runner: &Runner, coverage: WorstCaseCoverage) -> Option<Note> {
    let log = runner.lock_log();
    if let Some(size) = log.jit_input_size {
        Some(Note::CorrectOnlyWithJit(size))
    } else if runner.needs_jit && log.unfinished_input.is_some() {
        Some(Note::UnfinishedWithoutJit)
    } else {
        (coverage.finished_count > 0 && !coverage.is_complete).then_some(Note::WorstCasesOmitted)
    }
}
