//! Runs native work with the GIL released, while still handling Ctrl-C.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use wayfront::Handle;

/// The maximum latency of Ctrl-C. A poll can wait for the GIL for Python's default switch interval
/// of 5 ms, so this is ten times that. It is derived, not measured.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The signal polling state of the search on this thread.
enum PollState {
    /// No search is running, or this is not the main thread, which alone receives signals.
    Disabled,
    NextPollAt(Instant),
    Raised(PyErr),
}

thread_local! {
    static POLL_STATE: RefCell<PollState> = const { RefCell::new(PollState::Disabled) };
}

/// Runs a search on this thread, polling for signals whenever the search checks its limits.
pub fn run_on_current_thread<T: Send>(
    py: Python<'_>,
    search: impl FnOnce(&Handle) -> T + Send,
) -> PyResult<T> {
    let run = |handle: Handle| py.detach(|| catch_unwind(AssertUnwindSafe(|| search(&handle))));
    run_interruptible(run)?.map_err(|_| make_panic_error())
}

/// Runs `search` with a handle that a signal cancels, and raises the signal handler's exception.
pub fn run_interruptible<T>(search: impl FnOnce(Handle) -> T) -> PyResult<T> {
    // A signal's handler may run a nested query.
    let outer_state = POLL_STATE.replace(PollState::NextPollAt(Instant::now() + POLL_INTERVAL));
    let result = search(Handle::polling(is_interrupted));
    match POLL_STATE.replace(outer_state) {
        PollState::Raised(error) => Err(error),
        _ => Ok(result),
    }
}

fn is_interrupted() -> bool {
    if !POLL_STATE.with_borrow(
        |state| matches!(state, PollState::NextPollAt(deadline) if Instant::now() >= *deadline),
    ) {
        return false;
    }
    // `try_attach` fails once the interpreter is finalizing.
    let state = Python::try_attach(|py| poll_signals(py).unwrap_or_else(PollState::Raised));
    let has_raised = matches!(state, Some(PollState::Raised(_)));
    POLL_STATE.set(state.unwrap_or(PollState::Disabled));
    has_raised
}

fn poll_signals(py: Python<'_>) -> PyResult<PollState> {
    py.check_signals()?;
    let threading = py.import("threading")?;
    let main = threading.call_method0("main_thread")?.getattr("ident")?;
    let is_main = main.eq(threading.call_method0("get_ident")?)?;
    Ok(if is_main {
        PollState::NextPollAt(Instant::now() + POLL_INTERVAL)
    } else {
        PollState::Disabled
    })
}

/// Runs `work` on a new thread while this one polls for signals. Readers need this as they check no
/// limits, and batches as this thread could block on a worker. On Ctrl-C the work is cancelled and
/// detached, so it must own its data.
pub fn run_on_worker_thread<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Handle) -> T + Send + 'static,
) -> PyResult<T> {
    let (handle, (sender, receiver)) = (Handle::new(), mpsc::sync_channel(1));
    let worker_handle = handle.clone();
    std::thread::Builder::new().spawn(move || drop(sender.send(work(&worker_handle))))?;
    // The lock only lets the receiver cross into `detach`.
    let receiver = Mutex::new(receiver);
    let wait =
        || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL_INTERVAL);
    loop {
        match py.detach(wait) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| handle.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => return Err(make_panic_error()),
        }
    }
}

fn make_panic_error() -> PyErr {
    PyRuntimeError::new_err("the search panicked; this is a bug in Wayfront")
}
