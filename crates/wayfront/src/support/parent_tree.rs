//! A parent-pointer tree, from which a search reconstructs its paths.

use std::ops::Index;

use crate::error::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The parent index of a root.
pub(crate) const NO_PARENT: u32 = u32::MAX;

/// Nodes are numbered from 0 in order of insertion.
pub(crate) struct ParentTree<T> {
    /// Each node's parent index and value.
    nodes: Vec<(u32, T)>,
}

impl<T> Default for ParentTree<T> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<T> Index<u32> for ParentTree<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.nodes[index as usize].1
    }
}

impl<T> ParentTree<T> {
    /// Adds a child of `parent`, or a root if that is [`NO_PARENT`], and returns its index.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        parent: u32,
        value: T,
        tracker: &mut LimitTracker,
    ) -> SearchResult<u32> {
        let index = self.nodes.len();
        if index >= NO_PARENT as usize {
            return Err(Error::TooManyStates.into());
        }
        tracker.push(&mut self.nodes, (parent, value))?;
        Ok(index as u32)
    }

    #[inline(always)]
    pub(crate) fn parent(&self, index: u32) -> u32 {
        self.nodes[index as usize].0
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<(u32, T)>()
    }

    /// Removes all nodes and keeps the allocation.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
    }

    /// The index and value of each node from `index` up to its root; empty for [`NO_PARENT`].
    pub(crate) fn ancestors(&self, mut index: u32) -> impl Iterator<Item = (u32, &T)> {
        std::iter::from_fn(move || {
            let (parent, value) = self.nodes.get(index as usize)?;
            Some((std::mem::replace(&mut index, *parent), value))
        })
    }

    /// The path from the root to `index`. `convert` is called on each node from `index` upward,
    /// and omits a node by returning `None`.
    pub(crate) fn trace_path<U>(
        &self,
        index: u32,
        tracker: &mut LimitTracker,
        mut convert: impl FnMut(u32, &T) -> Option<U>,
    ) -> SearchResult<Vec<U>> {
        let mut path = Vec::new();
        for item in self.ancestors(index).filter_map(|(index, value)| convert(index, value)) {
            tracker.push(&mut path, item)?;
        }
        path.reverse();
        Ok(path)
    }
}
