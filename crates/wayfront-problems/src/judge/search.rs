//! The tests of a catalog problem: growing small inputs, and inputs at the problem's limits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::generate::Generator;
use super::inconclusive::{Inconclusive, InconclusiveReason};
use super::runner::{MAX_SMALL_SIZE, Runner, TestRun};
use super::scheduler::{Lane, MAX_QUICK_TIME, TestSource, lock};
use crate::inputs::{EXTREME_STYLE_COUNT, is_trivial};

// These trade the catch rate against the time of a check; `scripts/catch-rate` exercises them.
/// An input with less work measures only the program's startup time.
const MIN_TIMED_WORK: f64 = 30_000.0;
/// The first run at the limits starts after the search's deadline if this much time remains.
const MIN_LARGE_RUN_TIME: Duration = Duration::from_secs(10);
/// The number of inputs that are generated in search of a second failure.
const SECOND_FAILURE_INPUT_COUNT: usize = 250;

pub(super) struct FailureSearch<'a> {
    runner: &'a Runner<'a>,
    seed: u64,
    quick_lane: Mutex<QuickLane>,
    long_lane: Mutex<LongLane>,
    /// Cancels the long lane.
    has_quick_failure: AtomicBool,
    /// Ends the quick lane.
    is_wrong_at_limits: AtomicBool,
    /// A wrong answer or a crash if there is one, or else a run that exceeded a limit.
    pub(super) failure: Option<TestRun>,
}

struct QuickLane {
    generator: Generator,
    estimator: RuntimeEstimator,
    failure: Option<TestRun>,
}

#[derive(Default)]
struct LongLane {
    coverage: WorstCaseCoverage,
    failure: Option<TestRun>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct WorstCaseCoverage {
    /// The number of worst-case inputs that ran within the limits.
    pub(super) finished_count: usize,
    /// Whether every worst-case input was run.
    pub(super) is_complete: bool,
}

impl TestSource for FailureSearch<'_> {
    /// Most wrong programs fail on the first inputs, and never need a second thread.
    fn start_search(&mut self) -> bool {
        self.has_quick_failure.store(false, Relaxed);
        self.is_wrong_at_limits.store(false, Relaxed);
        let scheduler = self.runner.scheduler;
        let mut lane = lock(&self.quick_lane);
        lane.run_inputs(self.runner, &|is_first_round| {
            let is_due =
                !is_first_round || scheduler.is_expired(scheduler.schedule.large_input_start());
            is_due && scheduler.run_count() > 0
        });
        let needs_lanes = lane.failure.is_none() && scheduler.run_count() > 0;
        lane.search_below_failure(self.runner);
        needs_lanes
    }

    fn run_lane(&self, lane: Lane) {
        match lane {
            Lane::Quick => {
                let mut lane = lock(&self.quick_lane);
                // The first round has the known counterexamples, which give the clearest reports.
                lane.run_inputs(self.runner, &|is_first_round| {
                    !is_first_round && self.is_wrong_at_limits.load(Relaxed)
                });
                self.has_quick_failure.store(lane.failure.is_some(), Relaxed);
                lane.search_below_failure(self.runner);
            }
            Lane::Long => {
                let lane = self.run_at_limits();
                let is_wrong = lane.failure.as_ref().is_some_and(TestRun::is_wrong);
                self.is_wrong_at_limits.store(is_wrong, Relaxed);
                *lock(&self.long_lane) = lane;
            }
        }
    }

    fn finish_search(&mut self) {
        let rank = |run: &TestRun| (run.exceeded_limit(), run.case.size_key());
        let failures =
            (lock(&self.quick_lane).failure.take(), lock(&self.long_lane).failure.take());
        self.failure = match failures {
            (Some(small), Some(large)) if rank(&large) < rank(&small) => Some(large),
            (small, large) => small.or(large),
        };
    }

    fn take_unreproduced_failure(&mut self) -> Option<Inconclusive> {
        let runner = self.runner;
        let should_cancel = || runner.scheduler.is_grace_period_over();
        let failure = self.failure.take_if(|failure| {
            !failure.exceeded_limit()
                && (runner.run_unlogged(failure.to_solved_case(), None, &should_cancel))
                    .is_some_and(|rerun| rerun.failure_kind.is_none())
        })?;
        runner.lock_log().failures.clear();
        let input = runner.problem.inputs.format_case(&failure.case);
        Some(InconclusiveReason::UnreproducedFailure.with_input(Some(input), None))
    }
}

impl<'a> FailureSearch<'a> {
    pub(super) fn new(runner: &'a Runner<'a>, seed: u64) -> Self {
        let generator = Generator::new(runner.problem, seed).below_limits();
        let estimator = RuntimeEstimator::default();
        let quick_lane = Mutex::new(QuickLane { generator, estimator, failure: None });
        let (long_lane, has_quick_failure, is_wrong_at_limits, failure) = Default::default();
        Self { runner, seed, quick_lane, long_lane, has_quick_failure, is_wrong_at_limits, failure }
    }

    pub(super) fn coverage(&self) -> WorstCaseCoverage {
        lock(&self.long_lane).coverage
    }

    /// Finds a wrong answer or a crash on an input that is not trivial.
    pub(super) fn find_nontrivial_failure(&self) -> Option<TestRun> {
        let runner = self.runner;
        let is_match = |run: &TestRun| run.is_wrong() && !is_trivial(&run.case, run.expected);
        if let Some(logged) = runner.lock_log().failures.iter().rfind(|run| is_match(run)) {
            return Some(logged.clone());
        }
        let QuickLane { generator, estimator, .. } = &mut *lock(&self.quick_lane);
        let mut inputs = (generator.take(SECOND_FAILURE_INPUT_COUNT))
            .filter(|input| estimator.is_quick(runner.problem.inputs.estimate_work(&input.case)));
        runner.find_run(
            &mut || inputs.next(),
            runner.scheduler.schedule.search_deadline(),
            &is_match,
        )
    }

    /// Runs inputs of the maximum size: the worst cases of common mistakes, and then every style.
    fn run_at_limits(&self) -> LongLane {
        let (runner, mut rng) = (self.runner, Rng::with_seed(self.seed));
        let (inputs, schedule) = (runner.problem.inputs, &runner.scheduler.schedule);
        let mut worst_cases = inputs.generate_worst_cases(&mut rng).into_iter();
        let worst_case_count = worst_cases.len();
        let should_cancel =
            || self.has_quick_failure.load(Relaxed) || runner.scheduler.is_grace_period_over();
        let (mut lane, mut max_wall_time) = (LongLane::default(), Duration::ZERO);
        for index in 0.. {
            let case = worst_cases.next().unwrap_or_else(|| {
                let style = (index - worst_case_count) % EXTREME_STYLE_COUNT;
                inputs.repair_case(inputs.generate_extreme(style, 1, &mut rng))
            });
            let is_worst_case = index < worst_case_count;
            lane.coverage.is_complete = !is_worst_case;
            // A run that is cancelled at the deadline rules out a pass, so it is not started.
            let predicted_end = Instant::now() + 2 * max_wall_time;
            let can_start = if index == 0 {
                schedule.can_start_run(true)
                    || Instant::now() + MIN_LARGE_RUN_TIME < schedule.grace_deadline()
            } else if is_worst_case {
                predicted_end < schedule.grace_deadline() && schedule.can_start_run(true)
            } else {
                predicted_end < schedule.deadline() && schedule.can_start_run(false)
            };
            if !can_start || should_cancel() || runner.lock_log().jit_input_size.is_some() {
                break;
            }
            let start = Instant::now();
            let Some(input) = runner.problem.solve_case(case) else { continue };
            let Some(run) = runner.run_case(input, &should_cancel) else { break };
            max_wall_time = max_wall_time.max(start.elapsed());
            lane.coverage.finished_count += usize::from(is_worst_case && !run.exceeded_limit());
            if run.failure_kind.is_some() {
                lane.failure = Some(run);
                break;
            }
        }
        lane
    }
}

impl QuickLane {
    /// Continues after a run that exceeded a limit, since a wrong answer takes precedence.
    fn search_below_failure(&mut self, runner: &Runner) {
        if self.failure.is_some() {
            self.run_inputs(runner, &|_| false);
        }
    }

    /// Runs inputs until one fails or `should_stop`, which receives whether the generator is in its
    /// first round. If a failure is already stored, only inputs with less work are run.
    fn run_inputs(&mut self, runner: &Runner, should_stop: &dyn Fn(bool) -> bool) {
        let (scheduler, inputs) = (runner.scheduler, runner.problem.inputs);
        let (schedule, is_first) = (&scheduler.schedule, self.failure.is_none());
        let is_final =
            |run: &TestRun| is_first || run.is_wrong() || run.case.size() <= MAX_SMALL_SIZE;
        let deadline = if is_first { schedule.grace_deadline() } else { schedule.deadline() };
        while !(self.failure.as_ref().is_some_and(is_final)
            || scheduler.is_cancelled()
            || !scheduler.can_start_run(is_first)
            || should_stop(self.generator.is_in_first_round()))
        {
            let Some(input) = self.generator.next() else { break };
            let work = inputs.estimate_work(&input.case);
            if self.estimator.is_quick(work)
                && self.failure.as_ref().is_none_or(|run| work < inputs.estimate_work(&run.case))
                && let Some(run) = runner.run_case(input, &|| scheduler.is_expired(deadline))
            {
                if run.failure_kind.is_some() {
                    self.failure = Some(run);
                } else {
                    self.estimator.add_run(work, run.wall_time);
                }
            }
        }
    }
}

/// Predicts the program's wall-clock time as a linear function of an input's work.
#[derive(Default)]
struct RuntimeEstimator {
    startup_time: Option<Duration>,
    /// The work of each timed input, and its seconds per unit of work.
    rates: Vec<(f64, f64)>,
    max_work: f64,
}

impl RuntimeEstimator {
    fn add_run(&mut self, work: f64, wall_time: Duration) {
        let startup_time = self.startup_time.unwrap_or(wall_time).min(wall_time);
        self.startup_time = Some(startup_time);
        if work >= MIN_TIMED_WORK {
            self.rates.push((work, (wall_time - startup_time).as_secs_f64() / work));
            self.max_work = self.max_work.max(work);
        }
    }

    fn is_quick(&self, work: f64) -> bool {
        // Noise dominates the rate of a run with less than a third of the maximum work.
        self.rates.iter().all(|&(timed_work, rate)| {
            timed_work * 3.0 <= self.max_work || rate * work <= MAX_QUICK_TIME.as_secs_f64()
        })
    }
}
