//! Search events and statistics.

use super::{Model, Total};

/// One way of reaching a state `S`, by a move `M`, at a cost `C` from the start.
#[derive(Debug)]
#[non_exhaustive]
pub struct Arrival<'a, S, M, C> {
    /// The state reached.
    pub state: &'a S,
    /// The cost from the start.
    pub cost: C,
    /// Its place. Places are numbered from 0 in order of first arrival.
    pub place: usize,
    /// The id of the arrival that it came from, and the move. `None` for a start.
    pub from: Option<(usize, &'a M)>,
}

/// What the observer of [`Search::observe`](super::Search::observe) receives. Kept arrivals get
/// consecutive IDs from 0.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, S, M, C> {
    /// An arrival joins the frontier.
    #[non_exhaustive]
    Kept {
        /// Its new id.
        id: usize,
        /// The arrival.
        arrival: Arrival<'a, S, M, C>,
    },
    /// An arrival is not queued, because an earlier one dominates it.
    #[non_exhaustive]
    Discarded {
        /// The arrival.
        arrival: Arrival<'a, S, M, C>,
        /// The ID of the arrival that dominates it.
        rival: usize,
    },
    /// A kept arrival is popped and dropped, because a later one dominates it.
    #[non_exhaustive]
    Superseded {
        /// Its id.
        id: usize,
        /// The ID of the arrival that dominates it.
        rival: usize,
    },
    /// A kept arrival leaves the frontier, and its successors follow.
    #[non_exhaustive]
    Expanded {
        /// Its id.
        id: usize,
    },
    /// A kept arrival leaves the frontier as the end of a route.
    #[non_exhaustive]
    Goal {
        /// Its id.
        id: usize,
    },
}

/// The observer of a [`Search`](super::Search) of the model `M`. It is made by
/// [`Search::observe`](super::Search::observe), and named only to return a search from a function.
pub trait Observer<M: Model>: Watch<M> {}

impl<M: Model, T: Watch<M>> Observer<M> for T {}

pub(super) type EventOf<'a, M> = Event<'a, <M as Model>::State, <M as Model>::Move, Total<M>>;

pub trait Watch<M: Model> {
    /// The ID stored in each label. It is zero-sized if there is no observer.
    type Id: Copy;
    const IS_ACTIVE: bool;

    fn id(index: u64) -> Self::Id;

    fn index(id: Self::Id) -> usize;

    fn emit_event(&mut self, event: EventOf<'_, M>);
}

impl<M: Model> Watch<M> for () {
    type Id = ();
    const IS_ACTIVE: bool = false;

    #[inline(always)]
    fn id(_: u64) {}

    #[inline(always)]
    fn index((): ()) -> usize {
        0
    }

    #[inline(always)]
    fn emit_event(&mut self, _: EventOf<'_, M>) {}
}

pub struct Watcher<F>(pub(super) F);

impl<M: Model, F: FnMut(EventOf<'_, M>)> Watch<M> for Watcher<F> {
    type Id = usize;
    const IS_ACTIVE: bool = true;

    fn id(index: u64) -> usize {
        index as usize
    }

    fn index(id: usize) -> usize {
        id
    }

    fn emit_event(&mut self, event: EventOf<'_, M>) {
        (self.0)(event);
    }
}

/// The work that a search has done. The counts are those of the [`Event`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Arrivals that joined the frontier.
    pub kept: u64,
    /// Arrivals that did not.
    pub discarded: u64,
    /// Kept arrivals that became dominated while in the frontier.
    pub superseded: u64,
    /// Arrivals whose successors were generated.
    pub expanded: u64,
    /// Distinct places reached.
    pub places: u64,
    /// The size of the search's tables, as [`Limits::memory`](crate::Limits::memory) counts it.
    pub bytes: usize,
}
