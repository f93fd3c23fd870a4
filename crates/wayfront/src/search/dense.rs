//! Nodes that the user indexes. Their table stores as little as the search needs, so that more of
//! it fits in the cache: a bit, a cost, or the index of a label list.

use std::borrow::BorrowMut;
use std::fmt;

use bytemuck::Pod;

use super::places::{Numbering, SlotKind};
use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;
use crate::support::table::Table;

/// The table of a search with numbered places, kept for the next search by
/// [`Search::dense_in`](super::Search::dense_in). Only what a search touched is cleared, so a
/// short search of a large space costs only what it visits.
#[derive(Default)]
pub struct Workspace {
    table: Table<u64>,
}

impl Workspace {
    /// An empty workspace, which grows to the largest search made in it.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline(always)]
    fn get<T: Pod>(&self, index: usize) -> T {
        bytemuck::cast_slice(&self.table)[index]
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("bytes", &size_of_val(&*self.table)).finish()
    }
}

pub struct Dense<W, F> {
    pub(super) workspace: W,
    pub(super) count: usize,
    pub(super) index: F,
}

impl<W: BorrowMut<Workspace>, F> Dense<W, F> {
    #[inline(always)]
    fn checked_index<S>(&self, state: &S) -> SearchResult<usize>
    where
        F: Fn(&S) -> usize,
    {
        let (index, count) = ((self.index)(state), self.count);
        if index < count { Ok(index) } else { Err(Error::PlaceOutOfRange { index, count }.into()) }
    }

    /// Replaces `old` with `value` at `index`, and returns whether the slot was empty.
    #[inline(always)]
    fn store<T: Pod + Default + PartialEq>(&mut self, index: usize, old: T, value: T) -> bool {
        let mut table = self.workspace.borrow_mut().table.view();
        bytemuck::cast_slice_mut(table.items)[index] = value;
        // Only a borrowed workspace outlives the search, and so needs its dirty chunks tracked.
        if size_of::<W>() < size_of::<Workspace>() {
            table.touch(index * size_of::<T>() / 8);
        }
        old == T::default()
    }
}

impl<S: Clone, W: BorrowMut<Workspace>, F: Fn(&S) -> usize> Numbering<S> for Dense<W, F> {
    type Table = ();
    type Held = S;
    const IS_DENSE: bool = true;

    fn allocate_table(&mut self, kind: SlotKind, tracker: &mut LimitTracker) -> SearchResult<()> {
        let bytes = match kind {
            SlotKind::VisitedBit => self.count.div_ceil(8),
            SlotKind::NodeIndex | SlotKind::NarrowCost => self.count.saturating_mul(4),
            SlotKind::WideCost => self.count.saturating_mul(8),
        };
        self.workspace.borrow_mut().table.reset(bytes.div_ceil(8), tracker)
    }

    #[inline(always)]
    fn intern_node(
        &mut self,
        (): &mut (),
        state: S,
        node_count: u32,
        _: &mut LimitTracker,
    ) -> SearchResult<(u32, S)> {
        let index = self.checked_index(&state)?;
        if let Some(node) = self.workspace.borrow().get::<u32>(index).checked_sub(1) {
            return Ok((node, state));
        }
        let Some(next) = node_count.checked_add(1) else { return Err(Error::TooManyStates.into()) };
        self.store(index, 0, next);
        Ok((node_count, state))
    }

    // A cost is stored complemented, so that a zeroed slot is the maximum cost.
    #[inline(always)]
    fn decrease_cost(
        &mut self,
        kind: SlotKind,
        state: S,
        cost: u64,
    ) -> SearchResult<Option<(bool, S)>> {
        let (index, workspace) = (self.checked_index(&state)?, self.workspace.borrow());
        let is_new = match kind {
            SlotKind::VisitedBit => {
                let (word, bit) = (workspace.get::<u64>(index / 64), 1 << (index % 64));
                (word & bit == 0).then(|| self.store(index / 64, word, word | bit) | true)
            }
            SlotKind::NarrowCost => {
                let (old, new) = (workspace.get::<u32>(index), !(cost as u32));
                (new > old).then(|| self.store(index, old, new))
            }
            _ => {
                let old = workspace.get::<u64>(index);
                (!cost > old).then(|| self.store(index, old, !cost))
            }
        };
        Ok(is_new.map(|is_new| (is_new, state)))
    }

    #[inline(always)]
    fn prefetch_slot(&self, kind: SlotKind, state: &S) {
        let slots_per_word = if kind == SlotKind::WideCost { 1 } else { 2 };
        prefetch(&self.workspace.borrow().table, (self.index)(state) / slots_per_word);
    }

    #[inline(always)]
    fn min_cost(&self, kind: SlotKind, state: &S) -> u64 {
        let (index, workspace) = ((self.index)(state), self.workspace.borrow());
        match kind {
            SlotKind::NarrowCost => (!workspace.get::<u32>(index)).into(),
            _ => !workspace.get::<u64>(index),
        }
    }

    #[inline(always)]
    fn state<'a>((): &'a (), state: &'a S) -> &'a S {
        state
    }

    #[inline(always)]
    fn inline_state(state: &S) -> &S {
        state
    }
}
