//! A state space as a trait.

use super::{Cost, Total};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A state space, for models too large to read well as closures. Give it to
/// [`Search::new`](super::Search::new).
///
/// ```
/// use wayfront::search::{Model, Search, Step};
///
/// /// Jugs of 3 and 5 litres, to measure out 4.
/// struct Jugs;
///
/// impl Model for Jugs {
///     type State = (u8, u8);
///     type Move = &'static str;
///     type Cost = Step;
///
///     fn starts(&self) -> impl IntoIterator<Item = (u8, u8)> {
///         [(0, 0)]
///     }
///
///     fn successors(&self, &(small, large): &(u8, u8), mut visit: impl FnMut((u8, u8), Step, &'static str)) {
///         let poured = large.min(3 - small);
///         visit((small, 5), Step, "fill");
///         visit((0, large), Step, "empty");
///         visit((small + poured, large - poured), Step, "pour");
///     }
///
///     fn is_goal(&self, &(_, large): &(u8, u8)) -> bool {
///         large == 4
///     }
/// }
///
/// let route = Search::new(Jugs).route()?.found().unwrap();
/// assert_eq!(route.moves(), ["fill", "pour", "empty", "pour", "fill", "pour"]);
/// # Ok::<(), wayfront::Error>(())
/// ```
pub trait Model {
    /// All the data that determines the successors.
    type State: Clone;
    /// Identifies each move of a route. Use `()` if the states are enough.
    type Move: Clone;
    /// The cost of a move: [`Step`](super::Step) if all moves cost 1.
    type Cost: Cost;

    /// `false` promises that [`lower_bound`](Self::lower_bound) always returns `None`, so that
    /// A* is not compiled for the model.
    #[doc(hidden)]
    const HAS_LOWER_BOUND: bool = true;

    /// The start states.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `visit` with each successor of `state`, the move's cost and the move.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State, Self::Cost, Self::Move),
    );

    /// Whether `state` is a goal. Goal states are not expanded.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// An admissible heuristic: at most the cost from `state` to a goal. It makes the search A*,
    /// and need not be consistent. If it is `None` for every start it is not called again;
    /// elsewhere `None` counts as zero.
    fn lower_bound(&self, state: &Self::State) -> Option<Total<Self>> {
        let _ = state;
        None
    }

    /// The memory that the model has allocated for states so far, to be counted against
    /// [`Limits::memory`](crate::Limits::memory).
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Charges the growth of [`Model::heap_bytes`] beyond `charged_bytes`, and updates that.
#[inline(always)]
pub(super) fn charge_model_memory(
    model: &impl Model,
    charged_bytes: &mut usize,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let bytes = model.heap_bytes();
    if bytes > *charged_bytes {
        tracker.charge(bytes - *charged_bytes)?;
        *charged_bytes = bytes;
    }
    Ok(())
}

/// Wraps a model, and replaces its heuristic with `B`. Without `HAS_GOAL` no state is a goal.
/// `HAS_BOUND` may be `false` only if `B` always returns `None`.
pub(super) struct ModelOverride<M, B, const HAS_GOAL: bool, const HAS_BOUND: bool>(M, B);

/// `model` with `heuristic` as its lower bound.
pub(super) fn with_heuristic<M: Model, B: Fn(&M::State) -> Option<Total<M>>>(
    model: M,
    heuristic: B,
) -> ModelOverride<M, B, true, true> {
    ModelOverride(model, heuristic)
}

/// `model` without its lower bound, and without its goals unless `HAS_GOAL`.
pub(super) fn without_heuristic<M: Model, const HAS_GOAL: bool>(
    model: M,
) -> impl Model<State = M::State, Move = M::Move, Cost = M::Cost> {
    ModelOverride::<_, _, HAS_GOAL, false>(model, |_: &_| None)
}

impl<M: Model, B: Fn(&M::State) -> Option<Total<M>>, const HAS_GOAL: bool, const HAS_BOUND: bool>
    Model for ModelOverride<M, B, HAS_GOAL, HAS_BOUND>
{
    type State = M::State;
    type Move = M::Move;
    type Cost = M::Cost;
    const HAS_LOWER_BOUND: bool = HAS_BOUND;

    fn starts(&self) -> impl IntoIterator<Item = M::State> {
        self.0.starts()
    }

    #[inline(always)]
    fn successors(&self, state: &M::State, visit: impl FnMut(M::State, M::Cost, M::Move)) {
        self.0.successors(state, visit);
    }

    #[inline(always)]
    fn is_goal(&self, state: &M::State) -> bool {
        HAS_GOAL && self.0.is_goal(state)
    }

    #[inline(always)]
    fn lower_bound(&self, state: &M::State) -> Option<Total<M>> {
        (self.1)(state)
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

impl<M: Model> Model for &M {
    type State = M::State;
    type Move = M::Move;
    type Cost = M::Cost;
    const HAS_LOWER_BOUND: bool = M::HAS_LOWER_BOUND;

    fn starts(&self) -> impl IntoIterator<Item = M::State> {
        M::starts(self)
    }

    #[inline(always)]
    fn successors(&self, state: &M::State, visit: impl FnMut(M::State, M::Cost, M::Move)) {
        M::successors(self, state, visit);
    }

    #[inline(always)]
    fn is_goal(&self, state: &M::State) -> bool {
        M::is_goal(self, state)
    }

    #[inline(always)]
    fn lower_bound(&self, state: &M::State) -> Option<Total<M>> {
        M::lower_bound(self, state)
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        M::heap_bytes(self)
    }
}
