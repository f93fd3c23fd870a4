//! Runs the program on one input of a catalog problem, and logs the run for the diagnosis.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::answer::SolvedCase;
use super::comparison::{Comparison, ends_with_answer};
use super::faulty::Response;
use super::inconclusive::InconclusiveReason;
use super::report::{RunOutcome, RunResult};
use super::scheduler::{RankedSize, Scheduler, lock};
use crate::Problem;
use crate::inputs::{Case, InputSize};

/// An input up to this size is small enough to trace by hand.
pub(super) const MAX_SMALL_SIZE: usize = 12;
/// A larger input is too slow for the faulty models, and too large to log many of.
pub(super) const MAX_MODEL_SIZE: usize = 10_000;
/// The number of correct runs, and of wrong runs, that are kept for the diagnosis.
const MAX_LOGGED_COUNT: usize = 300;

/// Above this many states, a correct solution may exceed the time limit under CPython, which
/// expands about 200,000 states a second.
const MIN_JIT_WORK: f64 = 400_000.0;
/// The maximum speedup that is assumed of PyPy over CPython.
const JIT_SPEEDUP: u32 = 10;

/// The parameters of one run of the program.
pub struct RunRequest<'a> {
    /// The program's input.
    pub input: &'a str,
    /// A CPU time limit that replaces the judge's.
    pub cpu_limit: Option<Duration>,
    /// Polled during the run, which is cancelled once it returns true.
    pub should_cancel: &'a dyn Fn() -> bool,
}

pub(super) type Program<'a> = &'a (dyn Fn(RunRequest<'_>) -> Option<RunResult> + Sync);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FailureKind {
    WrongAnswer,
    /// The tokens are correct.
    Whitespace,
    /// The last line is correct.
    DebugLines,
    Crashed,
    OutOfTime,
    OutOfMemory,
}

/// A judged run of the program.
#[derive(Clone)]
pub(super) struct TestRun {
    pub(super) case: Case,
    pub(super) expected: i64,
    pub(super) result: RunResult,
    pub(super) wall_time: Duration,
    pub(super) failure_kind: Option<FailureKind>,
}

impl TestRun {
    pub(super) fn exceeded_limit(&self) -> bool {
        matches!(self.failure_kind, Some(FailureKind::OutOfTime | FailureKind::OutOfMemory))
    }

    /// Whether it failed other than by time or memory.
    pub(super) fn is_wrong(&self) -> bool {
        self.failure_kind.is_some() && !self.exceeded_limit()
    }

    pub(super) fn to_solved_case(&self) -> SolvedCase {
        SolvedCase { case: self.case.clone(), expected: self.expected }
    }

    /// The response of a faulty model that matches this run, if any could.
    pub(super) fn to_response(&self, problem: &Problem) -> Option<Response> {
        match &self.result.outcome {
            RunOutcome::Output(text) if text.trim() == problem.no_route => {
                Some(Response::Answer(-1))
            }
            RunOutcome::Output(text) => text.trim().parse().ok().map(Response::Answer),
            RunOutcome::Crashed { .. } => Some(Response::Crash),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct RunLog {
    pub(super) max_correct_answer: i64,
    /// The first correct runs up to [`MAX_MODEL_SIZE`].
    pub(super) passes: Vec<TestRun>,
    /// The latest wrong runs.
    pub(super) failures: Vec<TestRun>,
    /// The input of the first run that was cancelled.
    pub(super) unfinished_input: Option<String>,
    /// The size of an input that was answered within the time limit only if PyPy is assumed.
    pub(super) jit_input_size: Option<InputSize>,
}

impl RunLog {
    fn add_run(&mut self, run: &TestRun) {
        if run.is_wrong() {
            if self.failures.len() > MAX_LOGGED_COUNT {
                self.failures.remove(0);
            }
            self.failures.push(run.clone());
        } else if run.failure_kind.is_none() {
            self.max_correct_answer = self.max_correct_answer.max(run.expected);
            if run.case.size() <= MAX_MODEL_SIZE && self.passes.len() < MAX_LOGGED_COUNT {
                self.passes.push(run.clone());
            }
        }
    }
}

pub(super) struct Runner<'a> {
    pub(super) problem: &'static Problem,
    pub(super) program: Program<'a>,
    pub(super) scheduler: &'a Scheduler<'a>,
    pub(super) comparison: Comparison,
    pub(super) time_limit: Duration,
    /// Whether CPython runs the program, on a problem whose usual solution needs PyPy.
    pub(super) needs_jit: bool,
    pub(super) log: Mutex<RunLog>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        problem: &'static Problem,
        program: Program<'a>,
        scheduler: &'a Scheduler<'a>,
    ) -> Self {
        let (comparison, needs_jit, log) = Default::default();
        let time_limit = problem.limits.time;
        Self { problem, program, scheduler, comparison, time_limit, needs_jit, log }
    }

    pub(super) fn lock_log(&self) -> MutexGuard<'_, RunLog> {
        lock(&self.log)
    }

    /// Runs the program without logging or counting the run. Returns `None` if it was cancelled.
    pub(super) fn run_unlogged(
        &self,
        SolvedCase { case, expected }: SolvedCase,
        cpu_limit: Option<Duration>,
        should_cancel: &dyn Fn() -> bool,
    ) -> Option<TestRun> {
        let input = self.problem.inputs.format_case(&case);
        let answer = self.problem.format_answer(expected);
        let _guard = self.scheduler.lock_if_serial();
        let start = Instant::now();
        let result = (self.program)(RunRequest { input: &input, cpu_limit, should_cancel })?;
        let failure_kind = match &result.outcome {
            RunOutcome::Output(text) if self.comparison.matches(text, &answer) => None,
            RunOutcome::Output(text) if Comparison::Tokens.matches(text, &answer) => {
                Some(FailureKind::Whitespace)
            }
            RunOutcome::Output(text) if ends_with_answer(text, &answer) => {
                Some(FailureKind::DebugLines)
            }
            RunOutcome::Output(_) => Some(FailureKind::WrongAnswer),
            RunOutcome::Crashed { .. } => Some(FailureKind::Crashed),
            RunOutcome::OutOfTime { .. } => Some(FailureKind::OutOfTime),
            RunOutcome::OutOfMemory { .. } => Some(FailureKind::OutOfMemory),
        };
        Some(TestRun { case, expected, result, wall_time: start.elapsed(), failure_kind })
    }

    /// Runs the program and logs the run. Returns `None` if it was cancelled.
    pub(super) fn run_case(
        &self,
        solved: SolvedCase,
        should_cancel: &dyn Fn() -> bool,
    ) -> Option<TestRun> {
        let (inputs, limit) = (self.problem.inputs, self.time_limit);
        let (input, work) = (inputs.format_case(&solved.case), inputs.estimate_work(&solved.case));
        let needs_jit = self.needs_jit && work > MIN_JIT_WORK;
        let run = self.run_unlogged(solved, needs_jit.then(|| limit * JIT_SPEEDUP), should_cancel);
        let mut log = self.lock_log();
        let Some(run) = run else {
            log.unfinished_input.get_or_insert(input);
            return None;
        };
        let (size, time) = (inputs.get_size(&run.case), run.result.time);
        let mut statistics = self.scheduler.lock_statistics();
        statistics.record_size(RankedSize { size, work, line_count: 0 });
        if run.failure_kind.is_none() {
            statistics.record_pass(&input, &self.problem.format_answer(run.expected), time);
            if time > limit && needs_jit {
                log.jit_input_size = Some(size);
            } else if time > limit {
                let reason = InconclusiveReason::WithinMargin { time, limit };
                statistics.inconclusive.get_or_insert(reason.with_input(Some(input), None));
            }
        }
        drop(statistics);
        log.add_run(&run);
        self.scheduler.count_run(!log.failures.is_empty());
        Some(run)
    }

    /// As [`run_case`](Self::run_case), cancelled at `deadline`.
    pub(super) fn run_until(&self, solved: SolvedCase, deadline: Instant) -> Option<TestRun> {
        let is_expired = || self.scheduler.is_expired(deadline);
        if is_expired() { None } else { self.run_case(solved, &is_expired) }
    }

    /// Runs the inputs from `next_input`, and returns the first run that satisfies `predicate`.
    pub(super) fn find_run(
        &self,
        next_input: &mut dyn FnMut() -> Option<SolvedCase>,
        deadline: Instant,
        predicate: &dyn Fn(&TestRun) -> bool,
    ) -> Option<TestRun> {
        while let Some(solved) = next_input() {
            if self.scheduler.is_expired(deadline) {
                break;
            }
            if let Some(run) = self.run_until(solved, deadline)
                && predicate(&run)
            {
                return Some(run);
            }
        }
        None
    }
}
