//! The builder of a search.

use std::fmt;
use std::hash::Hash;

use super::cost::sealed::Key;
use super::dense::Dense;
use super::model::with_heuristic;
use super::observer::Watcher;
use super::places::Hashed;
use super::resources::Measured;
use super::{Event, Model, Number, Places, ResourceRule, Resources, Total, Workspace};
use crate::Limits;

/// A state space with its dominance rule, heuristic and limits. Nothing runs until a query such as
/// [`route`](Self::route) or [`cost`](Self::cost) is called.
///
/// `M` is the [`Model`]. The other parameters are filled in by the builder's methods and
/// inferred, except in a return type: `Search<Maze, impl Places<State>, impl ResourceRule<State>>`.
#[must_use = "a search does nothing until a query such as `route` is called"]
pub struct Search<M, P = (), R = (), O = ()> {
    pub(super) model: M,
    pub(super) places: P,
    pub(super) resources: R,
    pub(super) observer: O,
    pub(super) limits: Limits,
    pub(super) max_cost: u64,
}

impl<M: Model> Search<M> {
    /// A search of `model`, or of a reference to one, in which each state is its own place.
    pub fn new(model: M) -> Self {
        let limits = Limits::new();
        Self { model, places: (), resources: (), observer: (), limits, max_cost: u64::MAX }
    }
}

/// The search with one part replaced, which changes its type.
macro_rules! with {
    ($search:ident, $part:ident: $value:expr) => {{
        #[allow(unused_variables)]
        let Search { model, places, resources, observer, limits, max_cost } = $search;
        let (model, places, resources, observer) =
            with!(@$part $value, model, places, resources, observer);
        Search { model, places, resources, observer, limits, max_cost }
    }};
    (@places $new:expr, $m:ident, $p:ident, $r:ident, $o:ident) => { ($m, $new, $r, $o) };
    (@resources $new:expr, $m:ident, $p:ident, $r:ident, $o:ident) => { ($m, $p, $new, $o) };
    (@observer $new:expr, $m:ident, $p:ident, $r:ident, $o:ident) => { ($m, $p, $r, $new) };
}

impl<M: Model, P, R, O> Search<M, P, R, O> {
    /// Sets the function that maps a state to its place. Only arrivals at the same place are
    /// compared.
    ///
    /// Without [`resources`](Self::resources), only the cheapest arrival at each place is kept,
    /// as with a visited flag.
    pub fn place<Place: Hash + Eq, F: Fn(&M::State) -> Place>(
        self,
        place: F,
    ) -> Search<M, Hashed<F>, R, O> {
        with!(self, places: Hashed(place))
    }

    /// As [`place`](Self::place), for places that `index` maps to `0..count`, which is several
    /// times faster. It reserves from one bit to eight bytes for each index. An index of `count` or
    /// more is an [`Error`](crate::Error).
    pub fn dense<F: Fn(&M::State) -> usize>(
        self,
        count: usize,
        index: F,
    ) -> Search<M, Dense<Workspace, F>, R, O> {
        with!(self, places: Dense { workspace: Workspace::new(), count, index })
    }

    /// As [`dense`](Self::dense), in a table that is kept from one search to the next.
    pub fn dense_in<F: Fn(&M::State) -> usize>(
        self,
        workspace: &mut Workspace,
        count: usize,
        index: F,
    ) -> Search<M, Dense<&mut Workspace, F>, R, O> {
        with!(self, places: Dense { workspace, count, index })
    }

    /// Sets the function that gives a state's resource usage, where less is better. A more
    /// expensive arrival at a place is then kept unless a cheaper one is no worse in its resources.
    ///
    /// It needs [`place`](Self::place) or [`dense`](Self::dense), before or after it. Without one
    /// no two states would be compared, so the search does not compile:
    ///
    /// ```compile_fail,E0080
    /// let search = wayfront::search::steps([(0, 0)], |&(x, used)| [(x + 1, used)], |s| s.0 == 3);
    /// search.resources(|&(_, used)| used).cost().unwrap();
    /// ```
    ///
    /// For a [`tradeoff`](Self::tradeoff) with no pruning, use `.place(Clone::clone)`.
    pub fn resources<Used: Resources, F: Fn(&M::State) -> Used>(
        self,
        resources: F,
    ) -> Search<M, P, Measured<F>, O> {
        with!(self, resources: Measured(resources))
    }

    /// Calls `observer` with every [`Event`] of the search.
    pub fn observe<F: FnMut(Event<'_, M::State, M::Move, Total<M>>)>(
        self,
        observer: F,
    ) -> Search<M, P, R, Watcher<F>> {
        with!(self, observer: Watcher(observer))
    }

    /// Makes the search A*. `bound` must never exceed the cost from its state to a goal. It need
    /// not be consistent, and may be any type of number.
    pub fn lower_bound<B: Number>(
        self,
        bound: impl Fn(&M::State) -> B,
    ) -> Search<impl Model<State = M::State, Move = M::Move, Cost = M::Cost>, P, R, O> {
        let bound = move |state: &_| Some(Total::<M>::from_bound(bound(state)));
        self.map_model(|model| with_heuristic(model, bound))
    }

    /// Sets the limits on time, states and memory. A state counts when it is expanded. Heap memory
    /// that a state owns counts only if [`Model::heap_bytes`] reports it.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Stops when every remaining route costs more than `cost`. A negative `cost` counts as zero.
    pub fn max_cost(mut self, cost: Total<M>) -> Self {
        self.max_cost = cost.to_key();
        self
    }

    /// The same search without its places, resources and observer.
    pub(super) fn unpruned(self) -> Search<M> {
        let Self { model, limits, max_cost, .. } = self;
        Search { limits, max_cost, ..Search::new(model) }
    }

    pub(super) fn map_model<N>(self, convert: impl FnOnce(M) -> N) -> Search<N, P, R, O> {
        let Self { model, places, resources, observer, limits, max_cost } = self;
        Search { model: convert(model), places, resources, observer, limits, max_cost }
    }
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O> Search<M, P, R, O> {
    /// Fails to compile if there are resources but no place. Queries call this, since the builder's
    /// methods may come in any order.
    pub(super) fn assert_has_place() {
        const {
            assert!(
                R::IS_EMPTY || !P::IS_WHOLE_STATE,
                "`resources` prunes nothing without `place` or `dense`"
            );
        }
    }
}

impl<M, P, R, O> fmt::Debug for Search<M, P, R, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}
