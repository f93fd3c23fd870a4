//! The limits that a caller puts on a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Limits on a search's time, states and memory. The default has none.
///
/// The limits apply to each search separately. A search that reaches one ends as
/// [`Outcome::Stopped`](crate::Outcome::Stopped).
///
/// ```
/// use std::time::Duration;
///
/// let limits = wayfront::Limits::new().time(Duration::from_secs(2)).memory(1 << 30);
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) states: Option<u64>,
    pub(crate) memory: Option<usize>,
    pub(crate) handle: Option<Handle>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this much wall-clock time.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops once more than `states` states have been examined. The vector kernels count in
    /// batches, so they may slightly exceed it.
    pub fn states(mut self, states: u64) -> Self {
        self.states = Some(states);
        self
    }

    /// Stops before the search's own tables exceed `bytes`. The input is not counted.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Lets another thread monitor and cancel the search through `handle`.
    pub fn handle(mut self, handle: &Handle) -> Self {
        self.handle = Some(handle.clone());
        self
    }
}

/// Monitors and cancels searches from another thread. Clones act on the same searches.
#[derive(Debug, Clone, Default)]
pub struct Handle(Arc<HandleState>);

#[derive(Debug, Default)]
struct HandleState {
    cancelled: AtomicBool,
    states: AtomicU64,
    should_cancel: Option<fn() -> bool>,
}

impl Handle {
    /// A handle to give to [`Limits::handle`].
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that cancels itself when `should_cancel` returns `true`. Each thread of a search
    /// calls it at every check of the limits.
    #[doc(hidden)]
    pub fn polling(should_cancel: fn() -> bool) -> Self {
        Self(Arc::new(HandleState { should_cancel: Some(should_cancel), ..HandleState::default() }))
    }

    /// Stops every search that has this handle, now or later.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// About how many states the searches have examined, for progress displays.
    pub fn states(&self) -> u64 {
        self.0.states.load(Relaxed)
    }

    /// Called at each check of the limits, with the number of `states` examined since the last.
    pub(crate) fn report(&self, states: u64) {
        self.0.states.fetch_add(states, Relaxed);
        if self.0.should_cancel.is_some_and(|should_cancel| should_cancel()) {
            self.cancel();
        }
    }
}
