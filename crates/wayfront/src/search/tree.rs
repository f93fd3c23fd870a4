//! The search tree: each expanded label with its parent.

use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// `H` is a stored state and `M` is a move. The starts have the first indices. This is not a
/// `ParentTree<(H, M)>`, whose roots would need a move and whose nested tuple can add padding.
pub(super) struct SearchTree<H, M> {
    starts: Vec<H>,
    nodes: Vec<(H, u32, M)>,
}

impl<H, M: Clone> SearchTree<H, M> {
    pub(super) fn new() -> Self {
        Self { starts: Vec::new(), nodes: Vec::new() }
    }

    /// Ensures that [`push_start`](Self::push_start) does not allocate.
    pub(super) fn reserve_start(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        tracker.reserve(&mut self.starts, 1)
    }

    /// Adds a start, before any other node.
    pub(super) fn push_start(&mut self, stored: H) -> SearchResult<u32> {
        self.starts.push(stored);
        self.last_index()
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        stored: H,
        parent: u32,
        action: M,
        tracker: &mut LimitTracker,
    ) -> SearchResult<u32> {
        tracker.push(&mut self.nodes, (stored, parent, action))?;
        self.last_index()
    }

    #[inline(always)]
    fn last_index(&self) -> SearchResult<u32> {
        u32::try_from(self.starts.len() + self.nodes.len() - 1)
            .map_err(|_| Error::TooManyStates.into())
    }

    /// The states and moves that lead to `node`.
    pub(super) fn trace_path<S>(
        &self,
        mut node: u32,
        get_state: impl Fn(&H) -> S,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(Vec<S>, Vec<M>)> {
        let (mut path, mut moves) = (Vec::new(), Vec::new());
        while let Some(index) = (node as usize).checked_sub(self.starts.len()) {
            let (stored, parent, action) = &self.nodes[index];
            tracker.push(&mut path, get_state(stored))?;
            tracker.push(&mut moves, action.clone())?;
            node = *parent;
        }
        tracker.push(&mut path, get_state(&self.starts[node as usize]))?;
        path.reverse();
        moves.reverse();
        Ok((path, moves))
    }
}
