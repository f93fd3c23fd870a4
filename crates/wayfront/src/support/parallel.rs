//! Runs jobs on all cores. The calling thread is one of the workers, so the jobs still run if no
//! thread can be spawned.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use crate::Limits;

/// The number of threads for `job_count` jobs. They share the memory limit.
pub fn count_threads(job_count: usize) -> usize {
    static CORE_COUNT: OnceLock<usize> = OnceLock::new();
    job_count.clamp(
        1,
        *CORE_COUNT.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
    )
}

/// Calls `consume` with each job and its result in order, until it fails. Each thread calls
/// `worker` once, to make the function that runs its jobs.
pub fn run_in_order<'a, J: Sync, T: Send, W: FnMut(&J) -> T, E: Send>(
    jobs: &'a [J],
    worker: impl Fn() -> W + Sync,
    consume: impl FnMut(&'a J, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next_job = AtomicUsize::new(0);
    // The thread that finishes a job also consumes the ready results, so no thread has to be woken.
    let shared = Mutex::new((consume, BTreeMap::new(), 0, Ok(())));
    let work = || {
        let mut run = worker();
        loop {
            let index = next_job.fetch_add(1, Relaxed);
            let Some(result) = jobs.get(index).map(&mut run) else { return };
            let Ok(mut shared) = shared.lock() else { return };
            let (consume, finished, next_to_consume, status) = &mut *shared;
            finished.insert(index, result);
            while status.is_ok()
                && let Some(result) = finished.remove(next_to_consume)
            {
                *status = consume(&jobs[*next_to_consume], result);
                *next_to_consume += 1;
            }
            if status.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..count_threads(jobs.len()) {
            drop(thread::Builder::new().spawn_scoped(scope, work));
        }
        work();
    });
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).3
}

/// Runs `queries`, and returns their results in order. Each thread calls `make_router` with its
/// part of `limits` and the thread count.
pub(crate) fn run_queries<R, Q: Sync, T: Send>(
    limits: &Limits,
    make_router: impl Fn(Limits, usize) -> R + Sync,
    queries: &[Q],
    run_query: impl Fn(&mut R, &Q) -> T + Sync,
) -> Vec<T> {
    let (thread_count, run_query) = (count_threads(queries.len()), &run_query);
    let limits =
        Limits { memory: limits.memory.map(|bytes| bytes / thread_count), ..limits.clone() };
    let worker = || {
        let mut router = make_router(limits.clone(), thread_count);
        move |query: &Q| run_query(&mut router, query)
    };
    let mut results = Vec::with_capacity(queries.len());
    let Ok(()) = run_in_order(queries, worker, |_, result| {
        results.push(result);
        Ok::<(), Infallible>(())
    });
    results
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_consumed_in_order_until_an_error() {
        let (jobs, mut consumed) = (Vec::from_iter(0..5000), Vec::new());
        let consume = |&job: &u32, square| {
            consumed.push(square);
            if job < 3000 { Ok(()) } else { Err(job) }
        };
        assert_eq!(run_in_order(&jobs, || |job: &u32| job * job, consume), Err(3000));
        assert!(consumed.into_iter().eq((0..=3000).map(|job| job * job)));
    }
}
