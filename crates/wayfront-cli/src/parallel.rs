//! Runs jobs on all cores, with a progress bar.

use wayfront::Handle;
pub use wayfront::parallel::count_threads;

use crate::failure::Failure;
use crate::{output, progress};

/// Passes the result of each job to `consume`, in order. `unit_id` is the catalog ID of what the
/// progress bar counts. Each thread calls `make_worker` once. If `consume` fails, the workers'
/// handle is canceled; a broken pipe also cancels it, but is not a failure.
pub fn run_jobs<'a, J: Sync, T: Send, W: FnMut(&J) -> T>(
    jobs: &'a [J],
    unit_id: &'static str,
    make_worker: impl Fn(&Handle) -> W + Sync,
    mut consume: impl FnMut(&'a J, T, &indicatif::ProgressBar) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let (handle, bar) = (Handle::new(), progress::create_bar(jobs.len(), unit_id));
    let consume = |job, result| {
        bar.inc(1);
        consume(job, result, &bar).inspect_err(|_| handle.cancel())
    };
    output::ignore_broken_pipe(wayfront::parallel::run_in_order(
        jobs,
        || make_worker(&handle),
        consume,
    ))
}
