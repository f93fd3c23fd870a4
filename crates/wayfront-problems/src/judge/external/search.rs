//! The tests of an external problem: its fixed cases, and then its generators in round-robin order.
//! The quick lane cancels a long run and defers it to the long lane.

use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::causes::AnswerLog;
use super::judgment::{Decision, Judgment, Undecided, take_output};
use super::problem::{ExternalTest, MAX_SMALL_BYTES, ShouldCancel, Source};
use super::skips::SkipLog;
use crate::judge::scheduler::{Lane, MAX_QUICK_TIME, RankedSize, Scheduler, TestSource, lock};
use crate::judge::{Failure, Inconclusive, InconclusiveReason, InputSize, Skip, SkipKind, Verdict};

/// After this many deferrals every run is assumed to be long, and the quick lane finishes its own.
const MAX_DEFERRAL_COUNT: usize = 3;
/// After a failure on an input of more bytes, the search continues briefly for a smaller one.
const SMALL_INPUT_BYTES: usize = 60;
/// The time for that, unless it is over a tenth of the check's time.
const TIME_AFTER_FAILURE: Duration = Duration::from_secs(1);
/// The number of first inputs that go to every reference, to detect a wrong reference.
const CROSS_CHECK_COUNT: usize = 20;
/// A generator is stopped after this many consecutive seeds with no new legal input.
const MAX_UNJUDGED_STREAK: u32 = 300;
/// A generator is broken if this many of its inputs were skipped and none was legal.
const MAX_INITIAL_SKIP_COUNT: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Fixed { index: usize },
    Generated { index: usize, seed: u32 },
}

/// The results of one generator's seeds.
#[derive(Clone, Copy, Default)]
pub(super) struct GeneratorCounts {
    started: u32,
    pub(super) judged: u32,
    /// Seeds whose input had been seen before.
    pub(super) duplicates: u32,
    skipped: u32,
    /// Seeds, and duplicates among them, since the last input that was judged.
    unjudged_streak: u32,
    duplicate_streak: u32,
}

impl GeneratorCounts {
    pub(super) fn is_broken(&self) -> bool {
        self.judged + self.duplicates == 0 && self.skipped >= MAX_INITIAL_SKIP_COUNT
    }

    fn is_stopped(&self) -> bool {
        self.unjudged_streak >= MAX_UNJUDGED_STREAK || self.is_broken()
    }

    /// Whether the generator appears to have no further input. If it had one more, as likely as
    /// the others, the streak would miss it with a probability below 1%.
    fn is_exhausted(&self) -> bool {
        self.duplicate_streak >= 30 + 5 * self.judged
    }
}

#[derive(Default)]
pub(super) struct SearchState {
    /// The smallest input with a wrong answer or a crash.
    pub(super) wrong_failure: Option<Failure>,
    pub(super) slow_failure: Option<Failure>,
    pub(super) skips: SkipLog,
    pub(super) generators: Vec<GeneratorCounts>,
    pub(super) answer_log: AnswerLog,
    quick_jobs: VecDeque<Job>,
    long_jobs: VecDeque<Job>,
    /// The cancelled jobs that have not been finished since.
    unfinished: Vec<(Job, Inconclusive)>,
    deferral_count: usize,
    /// Whether a fixed case was left out because a smaller input had failed.
    has_omitted_case: bool,
    input_hashes: HashSet<u64>,
    /// When the search ends, once an input has failed.
    failure_deadline: Option<Instant>,
}

impl SearchState {
    pub(super) fn has_pending_jobs(&self) -> bool {
        !self.quick_jobs.is_empty() || !self.long_jobs.is_empty()
    }

    pub(super) fn has_every_generated_input(&self) -> bool {
        self.generators.iter().all(GeneratorCounts::is_exhausted)
    }

    /// Whether every fixed case, every run that was started and an input of each generator was
    /// judged.
    pub(super) fn is_complete(&self) -> bool {
        !(self.has_pending_jobs() || self.has_omitted_case)
            && self.generators.iter().all(|counts| counts.judged + counts.duplicates > 0)
    }

    /// Describes a job that was cancelled, or else a fixed case that was never started.
    pub(super) fn take_unfinished(&mut self, test: &ExternalTest) -> Option<Inconclusive> {
        if let Some((_, inconclusive)) = self.unfinished.drain(..).next() {
            return Some(inconclusive);
        }
        let &job = self.quick_jobs.iter().chain(&self.long_jobs).next()?;
        Some(InconclusiveReason::UnjudgedInput { origin: test.describe_origin(job) }.into())
    }

    pub(super) fn has_judged(&self, input: &str) -> bool {
        self.input_hashes.contains(&self.input_hashes.hasher().hash_one(input))
    }

    fn has_failure(&self) -> bool {
        self.wrong_failure.is_some() || self.slow_failure.is_some()
    }
}

pub(super) struct FailureSearch<'a> {
    test: &'a ExternalTest<'a>,
    scheduler: &'a Scheduler<'a>,
    state: Mutex<SearchState>,
}

impl TestSource for FailureSearch<'_> {
    /// A serial search starts from scratch and uses no lanes: `finish_search` runs all its jobs.
    fn start_search(&mut self) -> bool {
        let generators = vec![GeneratorCounts::default(); self.test.generators.len()];
        let mut state = SearchState { generators, ..SearchState::default() };
        for (index, case) in self.test.fixed_cases.iter().enumerate() {
            let is_small = case.input.as_small_text().is_some();
            let queue = if is_small { &mut state.quick_jobs } else { &mut state.long_jobs };
            queue.push_back(Job::Fixed { index });
        }
        self.state = Mutex::new(state);
        *self.scheduler.lock_statistics() = Default::default();
        !self.scheduler.is_serial()
    }

    fn run_lane(&self, lane: Lane) {
        while let Some(job) = self.take_job(lane) {
            let start = Instant::now();
            let is_time_limited = {
                let state = lock(&self.state);
                state.slow_failure.is_some()
                    || lane == Lane::Quick && state.deferral_count < MAX_DEFERRAL_COUNT
            };
            let should_cancel =
                || self.is_over() || is_time_limited && start.elapsed() > MAX_QUICK_TIME;
            let mut input = None;
            let decision = self.run_job(job, &mut input, &should_cancel);
            self.record_decision(job, input, start.elapsed() > MAX_QUICK_TIME, decision);
        }
    }

    /// The quick lane may have deferred a job after the long lane had ended.
    fn finish_search(&mut self) {
        self.run_lane(Lane::Long);
    }

    fn take_unreproduced_failure(&mut self) -> Option<Inconclusive> {
        let should_cancel = || self.scheduler.is_grace_period_over();
        let Failure { input, origin, .. } = lock(&self.state).wrong_failure.take_if(|failure| {
            let judgment = self.test.judge_input(&failure.input, None, false, &should_cancel);
            matches!(judgment, Ok(Judgment::Correct { .. }))
        })?;
        Some(InconclusiveReason::UnreproducedFailure.with_input(Some(input), origin))
    }
}

impl ExternalTest<'_> {
    fn describe_origin(&self, job: Job) -> String {
        match job {
            Job::Fixed { index } => self.fixed_cases[index].name.clone(),
            Job::Generated { index, seed } => format!("{} {seed}", self.generators[index].name),
        }
    }
}

impl<'a> FailureSearch<'a> {
    pub(super) fn run(test: &'a ExternalTest<'a>, scheduler: &'a Scheduler<'a>) -> SearchState {
        let mut search = Self { test, scheduler, state: Mutex::default() };
        scheduler.search_for_failure(&mut search);
        std::mem::take(&mut lock(&search.state))
    }

    fn is_over(&self) -> bool {
        let failure_deadline = lock(&self.state).failure_deadline;
        self.scheduler.is_grace_period_over()
            || failure_deadline.is_some_and(|deadline| self.scheduler.is_expired(deadline))
    }

    fn take_job(&self, lane: Lane) -> Option<Job> {
        if self.is_over() {
            return None;
        }
        let state = &mut *lock(&self.state);
        let is_extensible = !(state.has_failure() || state.has_every_generated_input());
        let can_start_run = self.scheduler.can_start_run(is_extensible);
        // A pass needs every queued job, so these also start in the grace period.
        if can_start_run || !state.has_failure() {
            let takes_long_job =
                !(lane == Lane::Quick && can_start_run) && state.slow_failure.is_none();
            let long_job = takes_long_job.then(|| state.long_jobs.pop_front()).flatten();
            if let Some(job) = long_job.or_else(|| state.quick_jobs.pop_front()) {
                return Some(job);
            }
        }
        let generators = state.generators.iter_mut().enumerate();
        let active = generators.filter(|(_, counts)| can_start_run && !counts.is_stopped());
        let (index, counts) = active.min_by_key(|(_, counts)| counts.started)?;
        counts.started += 1;
        // A generator may read its seed as a signed 32-bit number.
        let seed = self.test.seed.wrapping_mul(1_000_003).wrapping_add(counts.started.into());
        Some(Job::Generated { index, seed: (seed % (1 << 31)) as u32 })
    }

    /// Judges a job's input, and stores that in `input` once it is known to be legal. Returns `None`
    /// for a duplicate, or for an input that is no smaller than a failing one.
    fn run_job(
        &self,
        job: Job,
        input: &mut Option<String>,
        should_cancel: ShouldCancel,
    ) -> Decision<Option<Judgment>> {
        let take_input = |name: &str, result| match take_output(name, result)? {
            (text, result) if text.trim().is_empty() => {
                Err(Skip::from_failed_run(name, &result).into())
            }
            (text, _) => Decision::Ok(text),
        };
        let (text, answer) = match job {
            Job::Fixed { index } => {
                let case = &self.test.fixed_cases[index];
                let text = match &case.input {
                    Source::Text(text) => text.clone(),
                    Source::Printed(run) => take_input(&case.name, run("", should_cancel))?,
                };
                (text, case.answer.as_deref())
            }
            Job::Generated { index, seed } => {
                let generator = &self.test.generators[index];
                match take_input(&generator.name, (generator.run)(&seed, should_cancel)) {
                    Err(Undecided::Skipped(skip)) => {
                        return Err(Skip { kind: SkipKind::NoInput, ..skip }.into());
                    }
                    text => (text?, None),
                }
            }
        };
        let (hash, cross_checks) = {
            let SearchState { input_hashes, wrong_failure, .. } = &*lock(&self.state);
            let hash = input_hashes.hasher().hash_one(&text);
            let is_larger = wrong_failure
                .as_ref()
                .is_some_and(|wrong_failure| wrong_failure.input.len() <= text.len());
            if is_larger || input_hashes.contains(&hash) {
                return Ok(None);
            }
            (hash, self.scheduler.run_count() < CROSS_CHECK_COUNT && text.len() <= MAX_SMALL_BYTES)
        };
        let input = input.insert(self.test.to_legal_input(text, should_cancel)?);
        let judgment = self.test.judge_input(input, answer, cross_checks, should_cancel)?;
        // The other thread may have judged the same input meanwhile.
        let is_new = lock(&self.state).input_hashes.insert(hash);
        let is_pass = matches!(judgment, Judgment::Correct { is_over_limit: false, .. });
        Ok((is_new || !is_pass).then_some(judgment))
    }

    fn record_decision(
        &self,
        job: Job,
        input: Option<String>,
        was_long: bool,
        decision: Decision<Option<Judgment>>,
    ) {
        let state = &mut *lock(&self.state);
        if let Job::Generated { index, .. } = job {
            let counts = &mut state.generators[index];
            counts.unjudged_streak += 1;
            match &decision {
                Ok(Some(_)) => {
                    counts.judged += 1;
                    (counts.unjudged_streak, counts.duplicate_streak) = (0, 0);
                }
                Ok(None) => {
                    counts.duplicates += 1;
                    counts.duplicate_streak += 1;
                }
                Err(Undecided::Skipped(_)) => counts.skipped += 1,
                Err(_) => {}
            }
        }
        let previous = state.unfinished.extract_if(.., |(other, _)| *other == job).next();
        let (origin, is_fixed) = (self.test.describe_origin(job), matches!(job, Job::Fixed { .. }));
        let unfinished = match decision {
            Ok(judgment) => {
                match judgment.zip(input) {
                    Some((judgment, input)) => {
                        self.record_judgment(state, origin, input, judgment);
                    }
                    None => state.has_omitted_case |= is_fixed && state.wrong_failure.is_some(),
                }
                return;
            }
            Err(Undecided::Skipped(skip)) => {
                let skipped = skip.with_origin(&origin);
                if skipped.skip.kind.is_inconclusive() {
                    let reason = InconclusiveReason::ToolLimit(skipped.clone());
                    let inconclusive = reason.with_input(input, Some(origin));
                    self.scheduler.lock_statistics().inconclusive.get_or_insert(inconclusive);
                }
                return state.skips.add(skipped);
            }
            Err(Undecided::ProgramCancelled) => self
                .scheduler
                .describe_unfinished_run()
                .with_input(Some(input.unwrap_or_default()), None),
            Err(Undecided::ToolCancelled) => match previous {
                Some((_, inconclusive)) => inconclusive,
                None if is_fixed || was_long || input.is_some() => {
                    InconclusiveReason::UnjudgedInput { origin: origin.clone() }
                        .with_input(input, None)
                }
                None => return,
            },
        };
        state.unfinished.push((job, Inconclusive { origin: Some(origin), ..unfinished }));
        state.long_jobs.push_back(job);
        state.deferral_count += 1;
    }

    fn record_judgment(
        &self,
        state: &mut SearchState,
        origin: String,
        input: String,
        judgment: Judgment,
    ) {
        let (size, line_count) = (InputSize::from_text(&input), input.lines().count());
        let size = RankedSize { size, work: input.len() as f64, line_count };
        self.scheduler.lock_statistics().record_size(size);
        state.answer_log.add(&judgment);
        match judgment {
            Judgment::Correct { expected, time, is_over_limit } => {
                let mut statistics = self.scheduler.lock_statistics();
                statistics.record_pass(&input, &expected, time);
                if is_over_limit {
                    let reason =
                        InconclusiveReason::WithinMargin { time, limit: self.test.time_limit };
                    statistics
                        .inconclusive
                        .get_or_insert(reason.with_input(Some(input), Some(origin)));
                }
            }
            Judgment::Fails(mut failure) => {
                failure.origin = Some(origin);
                let is_slow = failure.verdict() == Verdict::Slow;
                if !is_slow {
                    let extra_time = TIME_AFTER_FAILURE.min(self.scheduler.schedule.time() / 10);
                    let deadline =
                        Instant::now() + extra_time * u32::from(input.len() > SMALL_INPUT_BYTES);
                    state.failure_deadline =
                        Some(state.failure_deadline.unwrap_or(deadline).min(deadline));
                }
                let smallest =
                    if is_slow { &mut state.slow_failure } else { &mut state.wrong_failure };
                if smallest.as_ref().is_none_or(|smallest| input.len() < smallest.input.len()) {
                    *smallest = Some(*failure);
                }
            }
        }
        self.scheduler.count_run(false);
    }
}
