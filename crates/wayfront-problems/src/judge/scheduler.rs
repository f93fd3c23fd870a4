//! Runs the tests of any [`TestSource`] on two threads, and confirms a failure without concurrency.
//!
//! One large input can take a slow language most of the check's time. Long runs therefore have a
//! thread of their own, so that they cannot hide a wrong answer on a small input.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use wayfront::Handle;

use super::inconclusive::{Inconclusive, InconclusiveReason};
use super::report::{CauseSearch, Progress, Report};
use super::sample::InputSample;
use super::schedule::{Schedule, TARGET_INPUT_COUNT};
use crate::inputs::InputSize;

/// A run that is predicted or found to take longer belongs to [`Lane::Long`].
pub(super) const MAX_QUICK_TIME: Duration = Duration::from_secs(1);

/// The work of one thread.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Quick,
    Long,
}

/// Chooses inputs, judges the program on them, and stores the failure that it finds.
pub(super) trait TestSource: Sync {
    /// Prepares a search, and runs the tests that precede the lanes. Returns whether the lanes
    /// should run. It is called a second time, in serial mode, after an unreproduced failure.
    fn start_search(&mut self) -> bool;

    /// Runs the tests of `lane` until none is left or the search is over.
    fn run_lane(&self, lane: Lane);

    /// Runs the tests that follow the lanes, and selects the failure to report.
    fn finish_search(&mut self);

    /// Runs the program again on the input of a wrong answer or a crash. If it now passes, discards
    /// the failure and returns it as [`InconclusiveReason::UnreproducedFailure`].
    fn take_unreproduced_failure(&mut self) -> Option<Inconclusive>;
}

/// An input's size, ordered by `work` and then by `line_count`.
#[derive(Clone, Copy)]
pub(super) struct RankedSize {
    pub(super) size: InputSize,
    pub(super) work: f64,
    pub(super) line_count: usize,
}

impl RankedSize {
    fn is_below(&self, other: &Self) -> bool {
        (self.work, self.line_count) < (other.work, other.line_count)
    }
}

/// Totals over the judged runs.
#[derive(Default)]
pub(super) struct Statistics {
    pub(super) run_count: usize,
    smallest: Option<RankedSize>,
    pub(super) largest: Option<RankedSize>,
    /// The maximum CPU time of a correct run.
    pub(super) max_time: Option<Duration>,
    pub(super) passed_sample: InputSample,
    /// The first finished run that rules out a pass without being a failure.
    pub(super) inconclusive: Option<Inconclusive>,
}

impl Statistics {
    pub(super) fn record_size(&mut self, size: RankedSize) {
        if self.smallest.is_none_or(|smallest| size.is_below(&smallest)) {
            self.smallest = Some(size);
        }
        if self.largest.is_none_or(|largest| largest.is_below(&size)) {
            self.largest = Some(size);
        }
    }

    pub(super) fn record_pass(&mut self, input: &str, expected: &str, time: Duration) {
        self.max_time = self.max_time.max(Some(time));
        self.passed_sample.add(input, expected);
    }
}

/// The deadlines, threads and statistics of one check.
pub(super) struct Scheduler<'a> {
    pub(super) schedule: Schedule,
    handle: Handle,
    on_progress: &'a (dyn Fn(Progress) + Sync),
    is_serial: AtomicBool,
    run_lock: Mutex<()>,
    statistics: Mutex<Statistics>,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(
        time: Option<Duration>,
        handle: &Handle,
        on_progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        let (schedule, handle) = (Schedule::new(time), handle.clone());
        let (is_serial, run_lock, statistics) = Default::default();
        Self { schedule, handle, on_progress, is_serial, run_lock, statistics }
    }

    /// Searches `source` for a failure.
    ///
    /// Concurrent runs of a program can interfere, as by writing the same file. So a failure that
    /// does not recur alone rules out a pass, and the search is repeated in serial mode.
    pub(super) fn search_for_failure(&self, source: &mut dyn TestSource) {
        if run_search(source)
            && let Some(unreproduced) = source.take_unreproduced_failure()
        {
            self.is_serial.store(true, Relaxed);
            run_search(source);
            self.lock_statistics().inconclusive = Some(unreproduced);
        }
    }

    /// Whether runs of the program must not overlap.
    pub(super) fn is_serial(&self) -> bool {
        self.is_serial.load(Relaxed)
    }

    /// In serial mode, blocks other runs until the guard is dropped.
    pub(super) fn lock_if_serial(&self) -> Option<MutexGuard<'_, ()>> {
        self.is_serial().then(|| lock(&self.run_lock))
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.handle.is_cancelled()
    }

    /// Whether `deadline` has passed or the check was cancelled.
    pub(super) fn is_expired(&self, deadline: Instant) -> bool {
        Instant::now() >= deadline || self.is_cancelled()
    }

    pub(super) fn is_grace_period_over(&self) -> bool {
        self.is_expired(self.schedule.grace_deadline())
    }

    /// Whether the search may start a run. If it `is_extensible`, it may pass its nominal deadline
    /// until [`TARGET_INPUT_COUNT`] inputs are judged.
    pub(super) fn can_start_run(&self, is_extensible: bool) -> bool {
        self.schedule.can_start_run(is_extensible && self.run_count() < TARGET_INPUT_COUNT)
    }

    pub(super) fn lock_statistics(&self) -> MutexGuard<'_, Statistics> {
        lock(&self.statistics)
    }

    pub(super) fn run_count(&self) -> usize {
        self.lock_statistics().run_count
    }

    /// Counts a judged run and reports the progress.
    pub(super) fn count_run(&self, is_shrinking: bool) {
        let mut statistics = self.lock_statistics();
        statistics.run_count += 1;
        (self.on_progress)(Progress { run_count: statistics.run_count, is_shrinking });
    }

    /// The reason that applies to a run of the program that was cancelled.
    pub(super) fn describe_unfinished_run(&self) -> InconclusiveReason {
        InconclusiveReason::UnfinishedRun { time: self.schedule.time_with_grace() }
    }

    /// How a diagnosis with this `deadline` ended, if it ends now.
    pub(super) fn classify_cause_search(&self, deadline: Instant) -> CauseSearch {
        if self.is_expired(deadline) { CauseSearch::OutOfTime } else { CauseSearch::Done }
    }

    /// Adds the run count and the range of input sizes to `report`.
    pub(super) fn complete_report(&self, report: Report) -> Report {
        let Statistics { run_count, smallest, largest, .. } = *self.lock_statistics();
        let size_range = smallest.zip(largest).map(|(min, max)| [min.size, max.size]);
        Report { run_count, size_range, ..report }
    }
}

/// Returns whether the lanes ran.
fn run_search(source: &mut dyn TestSource) -> bool {
    let needs_lanes = source.start_search();
    if needs_lanes {
        let run_long_lane = || source.run_lane(Lane::Long);
        thread::scope(|scope| {
            let spawned = thread::Builder::new().spawn_scoped(scope, run_long_lane);
            source.run_lane(Lane::Quick);
            match spawned {
                Ok(thread) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(_) => run_long_lane(),
            }
        });
    }
    source.finish_search();
    needs_lanes
}

/// Ignores poisoning, since a lane's panic is propagated when its thread is joined.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
