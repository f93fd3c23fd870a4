//! Batches of queries, which keep their finished results if a limit stops some.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use wayfront::{Outcome, Reason};

use crate::data::Object;
use crate::errors::{OrRaise, make_stopped_error};

/// The result of one query of a batch, or `None` if it was skipped.
type QueryResult<T, C> = Option<wayfront::Result<Outcome<T, C>>>;

/// Wraps `run_query` to skip all queries after an error, a timeout or the memory limit, so that the
/// batch raises promptly. The state limit skips none, so that it leaves the same queries unfinished
/// on every machine.
pub fn skip_after_failure<R, Q: Copy, T, C>(
    run_query: impl Fn(&mut R, Q) -> wayfront::Result<Outcome<T, C>>,
) -> impl Fn(&mut R, &Q) -> QueryResult<T, C> {
    let has_failed = AtomicBool::new(false);
    move |router, &query| {
        let outcome = (!has_failed.load(Relaxed)).then(|| run_query(router, query))?;
        let is_failure = match &outcome {
            Ok(Outcome::Stopped(stop)) => stop.reason != Reason::States,
            other => other.is_err(),
        };
        has_failed.fetch_or(is_failure, Relaxed);
        Some(outcome)
    }
}

/// Returns the converted result of each query, or `None` where there is no route. If any query
/// stopped, raises the first stop with that list as `partial` and the indices that have no result
/// as `unfinished`.
pub fn collect_results<'py, T, C, B: IntoPyObject<'py>>(
    py: Python<'py>,
    query_results: Vec<QueryResult<T, C>>,
    convert_bound: impl FnOnce(C) -> B,
    convert_result: impl Fn(T) -> PyResult<Object<'py>>,
) -> PyResult<Vec<Option<Object<'py>>>> {
    let (mut results, mut unfinished, mut first_stop) = (Vec::new(), Vec::new(), None);
    for (index, query_result) in query_results.into_iter().enumerate() {
        let result = match query_result.transpose().or_raise()? {
            Some(Outcome::Stopped(stop)) => {
                first_stop.get_or_insert(stop);
                None
            }
            outcome => outcome.map(Outcome::found),
        };
        unfinished.extend(result.is_none().then_some(index));
        results.push(result.flatten().map(&convert_result).transpose()?);
    }
    let Some(stop) = first_stop else { return Ok(results) };
    let error = make_stopped_error(py, stop.reason, convert_bound(stop.bound));
    error.value(py).setattr("partial", results)?;
    error.value(py).setattr("unfinished", unfinished)?;
    Err(error)
}
