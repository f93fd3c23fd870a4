//! The deadlines of a check's phases.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// With no time given, the search continues until this many inputs are judged.
pub(super) const TARGET_INPUT_COUNT: usize = 200;

/// The fractions of the check's time at which the search and shrinking end. The rest is for the
/// diagnosis. `scripts/catch-rate` exercises this split.
const SEARCH_FRACTION: f64 = 0.75;
const SHRINK_FRACTION: f64 = 0.93;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// With no time given, the search starts runs until the first, and cancels them at the second.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(55);
const MAX_RUN_TIME: Duration = Duration::from_secs(60);
/// Additional shrinking time after an extended search, which indicates slow runs.
const EXTRA_SHRINK_TIME: Duration = Duration::from_secs(5);
/// A run must exceed its CPU time limit to be slow, which takes longer on a loaded machine.
/// A time below `DEFAULT_TIME` has no grace period.
const GRACE_PERIOD: Duration = Duration::from_secs(40);
const MAX_DIAGNOSIS_TIME: Duration = Duration::from_secs(20);
/// Longer times are clamped, so that adding them to an `Instant` cannot overflow.
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

pub(super) struct Schedule {
    start: Instant,
    time: Duration,
    is_extensible: bool,
    /// How far the search has run past its nominal deadline.
    extension: Mutex<Duration>,
}

impl Schedule {
    pub(super) fn new(time: Option<Duration>) -> Self {
        Self::starting_at(Instant::now(), time)
    }

    fn starting_at(start: Instant, time: Option<Duration>) -> Self {
        let (is_extensible, time) = (time.is_none(), time.unwrap_or(DEFAULT_TIME).min(MAX_TIME));
        Self { start, time, is_extensible, extension: Mutex::default() }
    }

    /// The nominal duration of the check.
    pub(super) fn time(&self) -> Duration {
        self.time
    }

    /// Whether the search may start another run. If it `needs_more_inputs` and no time was given,
    /// this postpones the deadlines of the later phases.
    pub(super) fn can_start_run(&self, needs_more_inputs: bool) -> bool {
        let elapsed = self.start.elapsed();
        let Some(overrun) = elapsed.checked_sub(self.time.mul_f64(SEARCH_FRACTION)) else {
            return true;
        };
        let is_extended = self.is_extensible && needs_more_inputs && elapsed < MAX_SEARCH_TIME;
        if is_extended {
            *self.lock_extension() = overrun + EXTRA_SHRINK_TIME;
        }
        is_extended
    }

    /// Runs at the problem's limits start by this time.
    pub(super) fn large_input_start(&self) -> Instant {
        self.start + self.time / 20
    }

    pub(super) fn search_deadline(&self) -> Instant {
        self.compute_deadline(SEARCH_FRACTION)
    }

    pub(super) fn shrink_deadline(&self) -> Instant {
        self.compute_deadline(SHRINK_FRACTION)
    }

    pub(super) fn deadline(&self) -> Instant {
        self.compute_deadline(1.0)
    }

    /// A run of the search is cancelled at this time.
    pub(super) fn grace_deadline(&self) -> Instant {
        self.start + self.time_with_grace()
    }

    pub(super) fn time_with_grace(&self) -> Duration {
        match self.time {
            _ if self.is_extensible => MAX_RUN_TIME,
            time if time < DEFAULT_TIME => time,
            time => time + GRACE_PERIOD,
        }
    }

    /// The deadline of a search for causes that starts now.
    pub(super) fn diagnosis_deadline(&self) -> Instant {
        (Instant::now() + MAX_DIAGNOSIS_TIME).min(self.grace_deadline()).max(self.deadline())
    }

    fn compute_deadline(&self, fraction: f64) -> Instant {
        self.start + self.time.mul_f64(fraction) + *self.lock_extension()
    }

    fn lock_extension(&self) -> MutexGuard<'_, Duration> {
        self.extension.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_default_time_is_extended_and_only_up_to_its_maximum() {
        let create_schedule = |elapsed_seconds, time| {
            Schedule::starting_at(Instant::now() - Duration::from_secs(elapsed_seconds), time)
        };
        let schedule = create_schedule(11, None);
        assert!(!schedule.can_start_run(false));
        let now = Instant::now();
        assert!(schedule.shrink_deadline() < now);
        assert!(schedule.can_start_run(true));
        assert!(schedule.shrink_deadline() > now);
        assert!(!create_schedule(11, Some(DEFAULT_TIME)).can_start_run(true));
        assert!(!create_schedule(60, None).can_start_run(true));
    }
}
