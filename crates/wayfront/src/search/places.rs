//! Maps states to nodes. Nodes are indexed in order of discovery, so that the rest of the engine
//! keeps its labels in a plain array.

use std::hash::Hash;

use super::interner::Interner;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// How a [`Search`](super::Search) maps states `S` to places. It is made by
/// [`Search::place`](super::Search::place) or [`Search::dense`](super::Search::dense), and named
/// only to return a search from a function.
///
/// Without either, the whole state is the place, and must be `Hash + Eq`.
pub trait Places<S>: Numbering<S> {}

impl<S, T: Numbering<S>> Places<S> for T {}

/// What a dense table stores for each node.
#[derive(Clone, Copy, PartialEq)]
pub enum SlotKind {
    /// Whether it has been reached.
    VisitedBit,
    /// Its minimum cost, which must be below `u32::MAX`.
    NarrowCost,
    /// Its minimum cost, which must be below `u64::MAX`.
    WideCost,
    /// Its index in the label sets.
    NodeIndex,
}

impl SlotKind {
    /// The exclusive upper bound on stored costs: this value encodes an empty slot.
    #[inline(always)]
    pub(super) const fn cost_limit(self) -> u64 {
        if matches!(self, Self::NarrowCost) { u32::MAX as u64 } else { u64::MAX }
    }
}

pub trait Numbering<S> {
    type Table: Default;
    /// What a label stores for its state: the state itself, or its index in the table.
    type Held: Clone;

    /// Whether a slot can be other than [`SlotKind::NodeIndex`].
    const IS_DENSE: bool = false;
    /// Whether the whole state is the node key, and so is stored only in the table.
    const IS_WHOLE_STATE: bool = false;

    fn allocate_table(&mut self, _: SlotKind, _: &mut LimitTracker) -> SearchResult<()> {
        Ok(())
    }

    /// Stores `cost` if it is below the minimum at the state's node. Then returns whether the node
    /// is new, and the stored state.
    fn decrease_cost(
        &mut self,
        _: SlotKind,
        _state: S,
        _cost: u64,
    ) -> SearchResult<Option<(bool, Self::Held)>> {
        unreachable!("only dense tables store flags and costs")
    }

    fn min_cost(&self, _: SlotKind, _state: &S) -> u64 {
        unreachable!("only dense tables store costs")
    }

    /// Prefetches the dense table's slot of a state that is about to be expanded.
    #[inline(always)]
    fn prefetch_slot(&self, _: SlotKind, _: &S) {}

    /// Prefetches what [`intern_node`](Self::intern_node) will read.
    #[inline(always)]
    fn prefetch(_: &Self::Table, _: &S) {}

    /// Returns the index of the state's node, which is `node_count` if it is new, and the stored
    /// state.
    fn intern_node(
        &mut self,
        table: &mut Self::Table,
        state: S,
        node_count: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(u32, Self::Held)>;

    fn state<'a>(table: &'a Self::Table, stored: &'a Self::Held) -> &'a S;

    /// The state, without borrowing the table. Requires that `IS_WHOLE_STATE` is `false`.
    fn inline_state(_: &Self::Held) -> &S {
        unreachable!("whole states are stored only in the table")
    }
}

/// The whole state is the node key, so it is stored once.
impl<S: Hash + Eq> Numbering<S> for () {
    type Table = Interner<S>;
    type Held = u32;

    const IS_WHOLE_STATE: bool = true;

    #[inline(always)]
    fn intern_node(
        &mut self,
        table: &mut Interner<S>,
        state: S,
        _: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(u32, u32)> {
        let index = table.intern(state, tracker)?;
        Ok((index, index))
    }

    #[inline(always)]
    fn state<'a>(table: &'a Interner<S>, &index: &'a u32) -> &'a S {
        &table.keys[index as usize]
    }

    #[inline(always)]
    fn prefetch(table: &Interner<S>, state: &S) {
        table.prefetch(state);
    }
}

pub struct Hashed<F>(pub(super) F);

impl<S: Clone, P: Hash + Eq, F: Fn(&S) -> P> Numbering<S> for Hashed<F> {
    type Table = Interner<P>;
    type Held = S;

    #[inline(always)]
    fn intern_node(
        &mut self,
        table: &mut Interner<P>,
        state: S,
        _: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(u32, S)> {
        Ok((table.intern((self.0)(&state), tracker)?, state))
    }

    #[inline(always)]
    fn state<'a>(_: &'a Interner<P>, state: &'a S) -> &'a S {
        state
    }

    #[inline(always)]
    fn inline_state(state: &S) -> &S {
        state
    }
}
