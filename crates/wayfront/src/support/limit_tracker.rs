//! Enforces [`Limits`] during one search. Every table of a search is allocated through the
//! tracker, so that an allocation failure is an error and never aborts the process.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use crate::error::{Error, Result};
use crate::limits::{Handle, Limits};
use crate::outcome::{Outcome, Reason, Stopped};
use crate::support::pages::{Pages, advise_huge_pages};

/// Maximum number of states between two reads of the clock. A read takes about 25 ns, which is
/// negligible at this interval.
const MAX_POLL_INTERVAL: u64 = 1 << 12;
/// Target time between two polls. The interval shrinks when states are slow to expand.
const POLL_PERIOD: Duration = Duration::from_millis(1);
/// From this size, a table grows by a quarter: doubling would waste much of the memory limit.
const LARGE_TABLE_BYTES: usize = 16 << 20;

/// Why a search ends early. It is small, so that hot loops can return it.
#[derive(Debug)]
pub enum SearchAbort {
    Stopped(Reason),
    Failed(Box<Error>),
}

impl SearchAbort {
    /// Whether an algorithm that needs less memory might still succeed.
    pub(crate) fn is_out_of_memory(&self) -> bool {
        match self {
            Self::Stopped(reason) => *reason == Reason::Memory,
            Self::Failed(error) => matches!(**error, Error::OutOfMemory { .. }),
        }
    }
}

impl From<Error> for SearchAbort {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// The result of a step that a limit may interrupt.
pub(crate) type SearchResult<T> = std::result::Result<T, SearchAbort>;

/// Converts the `result` of a search, in which `None` means unreachable, to the public outcome.
pub(crate) fn into_outcome<T, C>(
    result: SearchResult<Option<T>>,
    bound: C,
    partial: impl FnOnce() -> Option<T>,
) -> Result<Outcome<T, C>> {
    match result {
        Ok(Some(answer)) => Ok(Outcome::Found(answer)),
        Ok(None) => Ok(Outcome::Unreachable),
        Err(SearchAbort::Stopped(reason)) => {
            Ok(Outcome::Stopped(Stopped { reason, bound, partial: partial() }))
        }
        Err(SearchAbort::Failed(error)) => Err(*error),
    }
}

/// The inverse of [`into_outcome`], for a search that is nested in another.
pub(crate) fn unwrap_outcome<T, C>(outcome: Result<Outcome<T, C>>) -> SearchResult<Option<T>> {
    outcome?.finished().map_err(SearchAbort::Stopped)
}

// `pub` because sealed traits name it. The module is private.
pub struct LimitTracker {
    deadline: Option<Instant>,
    handle: Option<Handle>,
    max_states: u64,
    max_bytes: usize,
    state_count: u64,
    /// The part of `state_count` that has been reported to `handle`.
    reported_state_count: u64,
    last_poll_time: Option<Instant>,
    poll_interval: u64,
    /// The limits are checked when `state_count` exceeds this.
    next_poll_state_count: u64,
    /// Calls of `poll_limits` since the last check.
    uncounted_step_count: u64,
    charged_bytes: usize,
    /// In a forked tracker, the bytes charged before the fork and the bytes taken from the parent.
    fork_bytes: (usize, usize),
    lower_bound: u64,
    /// Whether the states of preprocessing searches count against `max_states`.
    pub(crate) counts_precomputed: bool,
}

impl LimitTracker {
    pub(crate) fn start(limits: &Limits) -> Self {
        let needs_clock = limits.time.is_some() || limits.handle.is_some();
        let now = needs_clock.then(Instant::now);
        Self {
            deadline: limits.time.and_then(|time| now?.checked_add(time)),
            handle: limits.handle.clone(),
            max_states: limits.states.unwrap_or(u64::MAX),
            max_bytes: limits.memory.unwrap_or(usize::MAX),
            state_count: 0,
            reported_state_count: 0,
            last_poll_time: now,
            poll_interval: if needs_clock { 1 } else { MAX_POLL_INTERVAL },
            next_poll_state_count: 0,
            uncounted_step_count: 0,
            charged_bytes: 0,
            fork_bytes: (0, 0),
            lower_bound: 0,
            counts_precomputed: true,
        }
    }

    /// A tracker that only turns allocation failures into errors.
    pub(crate) fn unlimited() -> Self {
        Self::start(&Limits::new())
    }

    /// Resets the time and the state count, for a search that keeps its tables.
    pub(crate) fn restart(&mut self, limits: &Limits) {
        let Self { charged_bytes, lower_bound, .. } = *self;
        *self = Self { charged_bytes, lower_bound, ..Self::start(limits) };
    }

    /// The remaining time and memory, for a nested search.
    pub(crate) fn remaining_limits(&self) -> Limits {
        Limits {
            time: self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            states: None,
            memory: Some(self.max_bytes.saturating_sub(self.charged_bytes)),
            handle: self.handle.clone(),
        }
    }

    /// As [`remaining_limits`](Self::remaining_limits), including the state limit.
    pub(crate) fn remaining_limits_with_states(&self) -> Limits {
        self.remaining_limits().states(self.max_states.saturating_sub(self.state_count))
    }

    /// A tracker for another thread. It takes half of the remaining memory until it is
    /// [merged](Self::merge).
    pub(crate) fn fork(&mut self) -> Self {
        let memory_share = self.max_bytes.saturating_sub(self.charged_bytes) / 2;
        self.max_bytes -= memory_share;
        Self {
            handle: self.handle.clone(),
            max_states: self.max_states.saturating_sub(self.state_count),
            // The child may free tables that were charged before the fork.
            max_bytes: self.charged_bytes + memory_share,
            fork_bytes: (self.charged_bytes, memory_share),
            state_count: 0,
            reported_state_count: 0,
            next_poll_state_count: 0,
            ..*self
        }
    }

    /// Adds the states and the memory of a [forked](Self::fork) tracker.
    pub(crate) fn merge(&mut self, child: Self) -> SearchResult<()> {
        let (inherited_bytes, memory_share) = child.fork_bytes;
        self.max_bytes += memory_share;
        self.charged_bytes =
            (self.charged_bytes + child.charged_bytes).saturating_sub(inherited_bytes);
        self.reported_state_count += child.reported_state_count;
        self.count_states(child.state_count)
    }

    /// Runs `search`, which must free its tables, and releases the memory that it charged.
    pub(crate) fn run_scoped<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let charged_bytes = self.charged_bytes;
        let result = search(self);
        self.charged_bytes = charged_bytes;
        result
    }

    /// Runs `work`, and extends the deadline by the time that it took.
    pub(crate) fn run_untimed<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let remaining_time = self.remaining_limits().time;
        let result = work();
        self.deadline = remaining_time.and_then(|time| Instant::now().checked_add(time));
        result
    }

    /// The maximum of the arguments of [`raise_lower_bound`](Self::raise_lower_bound).
    pub(crate) fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Returns the lower bound and resets it, around a search whose bounds are in another unit.
    pub(crate) fn take_lower_bound(&mut self) -> u64 {
        std::mem::take(&mut self.lower_bound)
    }

    /// Runs a top-level `search`, which returns `None` if the goal is unreachable.
    pub(crate) fn run_search<T>(
        limits: &Limits,
        search: impl FnOnce(&mut Self) -> SearchResult<Option<T>>,
    ) -> Result<Outcome<T>> {
        let mut tracker = Self::start(limits);
        let result = tracker.check_limits().and_then(|()| search(&mut tracker));
        into_outcome(result, tracker.lower_bound, || None)
    }

    pub(crate) fn has_state_limit(&self) -> bool {
        self.max_states < u64::MAX
    }

    pub(crate) fn state_count(&self) -> u64 {
        self.state_count
    }

    pub(crate) fn charged_bytes(&self) -> usize {
        self.charged_bytes
    }

    /// Records that no route costs less than `bound`.
    #[inline]
    pub(crate) fn raise_lower_bound(&mut self, bound: u64) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// Adds `count` expanded states, and periodically checks the limits.
    #[inline]
    pub(crate) fn count_states(&mut self, count: u64) -> SearchResult<()> {
        self.state_count += count;
        if self.state_count > self.next_poll_state_count { self.check_limits() } else { Ok(()) }
    }

    /// Periodically checks the limits, during work on states that are already counted.
    #[inline]
    pub(crate) fn poll_limits(&mut self) -> SearchResult<()> {
        self.uncounted_step_count += 1;
        if self.uncounted_step_count < self.poll_interval { Ok(()) } else { self.check_limits() }
    }

    /// As [`count_states`](Self::count_states), for one state of a preprocessing search.
    #[inline]
    pub(crate) fn count_precomputed_state(&mut self) -> SearchResult<()> {
        if self.counts_precomputed { self.count_states(1) } else { self.poll_limits() }
    }

    /// Checks cancellation, the state limit and the deadline immediately.
    #[cold]
    pub(crate) fn check_limits(&mut self) -> SearchResult<()> {
        if let Some(last_poll_time) = &mut self.last_poll_time {
            let now = Instant::now();
            self.poll_interval = if now - std::mem::replace(last_poll_time, now) < POLL_PERIOD {
                (self.poll_interval * 2).min(MAX_POLL_INTERVAL)
            } else {
                (self.poll_interval / 4).max(1)
            };
        }
        self.uncounted_step_count = 0;
        self.next_poll_state_count =
            (self.state_count + self.poll_interval - 1).min(self.max_states);
        if let Some(handle) = &self.handle {
            handle.report(self.state_count - self.reported_state_count);
            self.reported_state_count = self.state_count;
            if handle.is_cancelled() {
                return Err(SearchAbort::Stopped(Reason::Cancelled));
            }
        }
        if self.state_count > self.max_states {
            return Err(SearchAbort::Stopped(Reason::States));
        }
        if self.deadline.is_some() && self.last_poll_time >= self.deadline {
            return Err(SearchAbort::Stopped(Reason::Time));
        }
        Ok(())
    }

    /// Counts `bytes` against the memory limit.
    pub(crate) fn charge(&mut self, bytes: usize) -> SearchResult<()> {
        match self.charged_bytes.checked_add(bytes) {
            Some(total) if total <= self.max_bytes => {
                self.charged_bytes = total;
                Ok(())
            }
            _ => Err(SearchAbort::Stopped(Reason::Memory)),
        }
    }

    /// Frees a `table` that was allocated through this tracker.
    pub(crate) fn free<T>(&mut self, table: Vec<T>) {
        self.release(table.capacity() * size_of::<T>());
    }

    /// Stops counting `bytes` against the memory limit.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.charged_bytes = self.charged_bytes.saturating_sub(bytes);
    }

    pub(crate) fn allocate_copy<T: Copy>(&mut self, items: &[T]) -> SearchResult<Vec<T>> {
        let mut table = Vec::new();
        self.reserve(&mut table, items.len())?;
        table.extend_from_slice(items);
        Ok(table)
    }

    /// Allocates `len` zeros, whose pages are not resident until they are written.
    pub(crate) fn allocate_zeroed<T: Zeroable>(&mut self, len: usize) -> SearchResult<Vec<T>> {
        let bytes = len.saturating_mul(size_of::<T>());
        self.charge(bytes)?;
        bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { bytes }.into())
    }

    /// As [`allocate_zeroed`](Self::allocate_zeroed), on huge pages, for a table of fixed size.
    pub(crate) fn allocate_pages<T: Zeroable + Copy>(
        &mut self,
        len: usize,
    ) -> SearchResult<Pages<T>> {
        self.charge(len.saturating_mul(size_of::<T>()))?;
        Ok(Pages::zeroed(len)?)
    }

    /// Allocates `len` copies of `value`.
    pub(crate) fn allocate_filled<T: Clone>(
        &mut self,
        len: usize,
        value: T,
    ) -> SearchResult<Vec<T>> {
        let mut table = Vec::new();
        self.reserve(&mut table, len)?;
        table.resize(len, value);
        Ok(table)
    }

    /// Reserves capacity for `additional` more items in `table`.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, table: &mut Vec<T>, additional: usize) -> SearchResult<()> {
        if table.capacity() - table.len() >= additional {
            Ok(())
        } else {
            self.grow_table(table, additional)
        }
    }

    /// As [`reserve`](Self::reserve). A map doubles, and holds both tables while it rehashes.
    pub(crate) fn reserve_map<K: Hash + Eq, V, S: BuildHasher>(
        &mut self,
        map: &mut HashMap<K, V, S>,
        additional: usize,
    ) -> SearchResult<()> {
        if map.capacity() - map.len() < additional {
            let bytes = 2 * (map.capacity() + additional) * size_of::<(K, V)>();
            self.charge(bytes)?;
            map.try_reserve(additional).map_err(|_| Error::OutOfMemory { bytes })?;
        }
        Ok(())
    }

    /// Appends `item` to `table`.
    #[inline]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> SearchResult<()> {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    #[cold]
    fn grow_table<T>(&mut self, table: &mut Vec<T>, additional: usize) -> SearchResult<()> {
        let is_large = table.capacity() * size_of::<T>() >= LARGE_TABLE_BYTES;
        let amortized_capacity = table.capacity() + table.capacity() / if is_large { 4 } else { 1 };
        let capacity = table.len().saturating_add(additional).max(amortized_capacity);
        self.charge((capacity - table.capacity()).saturating_mul(size_of::<T>()))?;
        let bytes = capacity.saturating_mul(size_of::<T>());
        table
            .try_reserve_exact(capacity - table.len())
            .map_err(|_| Error::OutOfMemory { bytes })?;
        advise_huge_pages(table);
        Ok(())
    }
}
