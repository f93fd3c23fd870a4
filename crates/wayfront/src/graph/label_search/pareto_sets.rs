//! For each node, the non-dominated sums of its settled labels.

use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::staircase::Staircases;
use crate::support::table::Table;

#[derive(Default)]
pub(super) struct ParetoSets<S> {
    /// The 2D front of the last two sums. It decides dominance if there are at most two.
    staircases: Staircases<S, S>,
    /// With more sums, each node's index in `lists`. List 0 stays empty.
    list_indices: Table<u32>,
    /// All sums of each label, concatenated. Scanned if the staircase does not exclude dominance.
    lists: Vec<Vec<S>>,
}

impl<S: Copy + Default + Ord> ParetoSets<S> {
    pub(super) fn reset(
        &mut self,
        node_count: usize,
        width: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.lists = Vec::new();
        if width > 2 {
            self.list_indices.reset(node_count, tracker)?;
            tracker.push(&mut self.lists, Vec::new())?;
        }
        self.staircases.reset(node_count, tracker)
    }

    #[inline(always)]
    pub(super) fn dominates(&self, node: u32, sums: &[S]) -> bool {
        self.staircases.dominates(node as usize, get_last_two(sums))
            && (sums.len() <= 2 || {
                let list = &self.lists[self.list_indices[node as usize] as usize];
                list.rchunks_exact(sums.len()).any(|other| weakly_dominates(other, sums))
            })
    }

    /// Adds sums that are not dominated.
    #[inline]
    pub(super) fn insert(
        &mut self,
        node: u32,
        sums: &[S],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (node, width) = (node as usize, sums.len());
        if width <= 2 || !self.staircases.dominates(node, get_last_two(sums)) {
            self.staircases.insert(node, get_last_two(sums), tracker)?;
        }
        if width <= 2 {
            return Ok(());
        }
        if self.list_indices[node] == 0 {
            self.list_indices.view().set(node, self.lists.len() as u32);
            tracker.push(&mut self.lists, Vec::new())?;
        }
        let (list, mut kept_length) = (&mut self.lists[self.list_indices[node] as usize], 0);
        for offset in (0..list.len()).step_by(width) {
            if !weakly_dominates(sums, &list[offset..offset + width]) {
                if kept_length < offset {
                    list.copy_within(offset..offset + width, kept_length);
                }
                kept_length += width;
            }
        }
        list.truncate(kept_length);
        tracker.reserve(list, width)?;
        list.extend_from_slice(sums);
        Ok(())
    }
}

#[inline(always)]
fn get_last_two<S: Copy + Default>(sums: &[S]) -> (S, S) {
    match *sums {
        [.., first, second] => (first, second),
        [only] => (only, S::default()),
        [] => Default::default(),
    }
}

/// Branch-free, because a branch per sum would be mispredicted.
#[inline(always)]
fn weakly_dominates<S: Ord>(left: &[S], right: &[S]) -> bool {
    left.iter().zip(right).fold(true, |result, (left, right)| result & (left <= right))
}
