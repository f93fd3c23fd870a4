//! A second thread for one query.
//!
//! Linux often starts a thread on its parent's core, and takes 10 ms or more to move it. Two jobs of
//! 20 ms then took up to 35 ms, and 21 ms with the move made here.

use std::sync::atomic::{AtomicU8, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::limit_tracker::{LimitTracker, SearchResult};
use super::pages::Pages;
use super::parallel::count_threads;

/// The address space that glibc reserves for a thread, with its stack.
const THREAD_BYTES: usize = 132 << 20;

/// Starts `job` on another core, or returns `None` if that is impossible.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    // Probe the address space: under `ulimit -v`, a thread that cannot map its heap aborts.
    Pages::<u8>::zeroed(THREAD_BYTES).ok()?;
    let parent_core = affinity::get_current_core();
    let move_and_run = move || {
        affinity::leave_core(parent_core);
        job()
    };
    let handle = thread::Builder::new().spawn_scoped(scope, move_and_run).ok()?;
    // A thread on this core must run before it can leave.
    thread::yield_now();
    Some(handle)
}

/// Runs two jobs concurrently. Returns `None`, with neither run, if no thread can be spawned.
pub(crate) fn join<A, B: Send>(
    local_job: impl FnOnce() -> A,
    spawned_job: impl FnOnce() -> B + Send,
) -> Option<(A, B)> {
    thread::scope(|scope| {
        let handle = spawn(scope, spawned_job)?;
        Some((local_job(), handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}

/// Runs two searches under `tracker`'s limits: concurrently if `is_parallel` and a second core is
/// available. The state count does not depend on how the threads are scheduled.
pub(crate) fn run_both<A, B: Send>(
    is_parallel: bool,
    tracker: &mut LimitTracker,
    mut first: impl FnMut(&mut LimitTracker) -> SearchResult<A>,
    mut second: impl FnMut(&mut LimitTracker) -> SearchResult<B> + Send,
) -> SearchResult<(A, B)> {
    if is_parallel && count_threads(2) > 1 {
        let mut child = tracker.fork();
        let results = join(|| first(tracker), || second(&mut child));
        let status = tracker.merge(child);
        if let Some((first, second)) = results {
            let results = (first?, second?);
            return status.map(|()| results);
        }
    }
    Ok((first(tracker)?, second(tracker)?))
}

const IDLE: u8 = 0;
const BUSY: u8 = 1;
const DISMISSED: u8 = 2;

/// Runs one job many times on a second thread, which polls between runs. Starting or waking a thread
/// would take a large part of a run of a millisecond.
pub(crate) struct Worker<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    job: &'scope (dyn Fn() + Sync),
    state: &'scope AtomicU8,
    handle: Option<ScopedJoinHandle<'scope, ()>>,
}

impl Worker<'_, '_> {
    /// Calls `control` with a worker for `job`. Its thread ends when `control` returns.
    pub(crate) fn scope<T>(job: &(dyn Fn() + Sync), control: impl FnOnce(&mut Worker) -> T) -> T {
        let state = &AtomicU8::new(IDLE);
        thread::scope(|scope| control(&mut Worker { scope, job, state, handle: None }))
    }

    /// Starts the thread unless it is running. Returns `false` if that is impossible.
    pub(crate) fn start(&mut self) -> bool {
        let Self { job, state, .. } = *self;
        let serve = move || {
            loop {
                match state.load(Ordering::Acquire) {
                    IDLE => thread::yield_now(),
                    BUSY => {
                        job();
                        _ = state.compare_exchange(
                            BUSY,
                            IDLE,
                            Ordering::Release,
                            Ordering::Relaxed,
                        );
                    }
                    _ => return,
                }
            }
        };
        if self.handle.is_none() && count_threads(2) > 1 {
            self.handle = spawn(self.scope, serve);
        }
        self.handle.is_some()
    }

    /// Runs the job once on the [started](Self::start) thread, and `local_job` on this one.
    pub(crate) fn join<T>(&self, local_job: impl FnOnce() -> T) -> T {
        let handle = self.handle.as_ref().expect("the worker has been started");
        self.state.store(BUSY, Ordering::Release);
        let result = local_job();
        while self.state.load(Ordering::Acquire) == BUSY {
            assert!(!handle.is_finished(), "the worker thread panicked");
            thread::yield_now();
        }
        result
    }
}

impl Drop for Worker<'_, '_> {
    fn drop(&mut self) {
        self.state.store(DISMISSED, Ordering::Release);
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod affinity {
    pub(super) fn get_current_core() -> Option<usize> {
        // SAFETY: it has no arguments and no effect.
        usize::try_from(unsafe { libc::sched_getcpu() }).ok()
    }

    /// Moves this thread off `core` if it is there, and leaves it free to run anywhere it could.
    pub(super) fn leave_core(core: Option<usize>) {
        let is_current = |&core: &usize| Some(core) == get_current_core();
        let Some(core) = core.filter(is_current).filter(|&core| core < libc::CPU_SETSIZE as usize)
        else {
            return;
        };
        let size = size_of::<libc::cpu_set_t>();
        // SAFETY: a set is valid as zeros, has `size` bytes, and has a bit for `core`. The calls
        // affect only this thread, and fail without effect if no core is left.
        unsafe {
            let mut allowed = std::mem::zeroed();
            if libc::sched_getaffinity(0, size, &mut allowed) == 0 {
                let mut others = allowed;
                libc::CPU_CLR(core, &mut others);
                libc::sched_setaffinity(0, size, &others);
                libc::sched_setaffinity(0, size, &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod affinity {
    pub(super) fn get_current_core() -> Option<usize> {
        None
    }

    pub(super) fn leave_core(_: Option<usize>) {}
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use super::*;
    use crate::support::limit_tracker::SearchAbort;
    use crate::{Limits, Reason};

    #[test]
    fn each_join_runs_the_job_once_before_it_returns() {
        let run_count = AtomicU32::new(0);
        Worker::scope(&|| _ = run_count.fetch_add(1, Ordering::Relaxed), |worker| {
            assert_eq!(worker.start(), count_threads(2) > 1);
            for expected in (1..=100).filter(|_| count_threads(2) > 1) {
                assert_eq!(worker.join(|| expected), expected);
                assert_eq!(run_count.load(Ordering::Relaxed), expected);
            }
        });
    }

    #[test]
    fn both_searches_count_against_the_limits() {
        let tracker = &mut LimitTracker::start(&Limits::new().states(150).memory(1000));
        let search = |tracker: &mut LimitTracker| tracker.charge(300).and(tracker.count_states(50));
        run_both(true, tracker, search, search).unwrap();
        assert_eq!((tracker.charged_bytes(), tracker.state_count()), (600, 100));
        assert_eq!(tracker.remaining_limits().memory, Some(400));
        let search = |tracker: &mut LimitTracker| tracker.count_states(30);
        let result = run_both(true, tracker, search, search).and_then(|_| tracker.check_limits());
        assert!(matches!(result, Err(SearchAbort::Stopped(Reason::States))));
    }
}
