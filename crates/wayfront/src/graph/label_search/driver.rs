//! The loop of Martins' label-setting algorithm (1984), generic over a [`Policy`].
//!
//! A label is a path's last node with its sum in each column. A label that returns to a node is
//! dominated there, so no path repeats a node.

use std::ops::Add;

use super::pareto_sets::ParetoSets;
use crate::graph::storage::Adjacency;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The integer type of a label's sums.
pub(super) trait Sum: Copy + Default + Ord + Add<Output = Self> + Into<u128> {
    const IS_WIDE: bool;

    /// `units` must fit.
    fn from_units(units: u128) -> Self;
}

impl Sum for u64 {
    const IS_WIDE: bool = false;

    fn from_units(units: u128) -> Self {
        units as Self
    }
}

impl Sum for u128 {
    const IS_WIDE: bool = true;

    fn from_units(units: u128) -> Self {
        units
    }
}

/// The last arc of a label's path.
#[derive(Clone, Copy)]
pub(super) struct Extension {
    /// The index from [`Action::Expand`], or `NO_PARENT` at a source.
    pub(super) parent: u32,
    pub(super) arc: u32,
    pub(super) head: u32,
}

/// What to do with a settled label.
pub(super) enum Action {
    /// Relax its arcs, with this index as the parent of the new labels.
    Expand(u32),
    Skip,
    Stop,
}

/// Decides how labels are stored, ordered and pruned, and when the search ends.
pub(super) trait Policy {
    type Sum: Sum;
    /// A queue entry.
    type Entry: Copy;
    /// What `estimate_cost` passes on to `push_label`.
    type Estimate;
    /// The number of columns, which unrolls the loops over them, or 0 if it is not constant.
    const WIDTH: usize = 0;

    /// The number of leading sums that dominance ignores, because each node's labels are popped in
    /// their order (Pulido, Mandow and Pérez-de-la-Cruz, 2015).
    fn get_ordered_column_count(&self) -> usize;

    /// Removes the next label, copies its sums to `sums`, and returns its node and entry.
    fn pop_label(
        &mut self,
        sums: &mut [Self::Sum],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(u32, Self::Entry)>>;

    /// Called before a non-dominated label is settled. `false` pauses the search.
    fn admit_label(&mut self, _: Self::Entry, _: &mut LimitTracker) -> SearchResult<bool> {
        Ok(true)
    }

    fn settle_label(
        &mut self,
        node: u32,
        entry: Self::Entry,
        sums: &[Self::Sum],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Action>;

    /// Called on a successor of `parent` before the dominance test. `None` prunes it.
    fn estimate_cost(
        &self,
        parent: Self::Entry,
        head: u32,
        sums: &[Self::Sum],
    ) -> Option<Self::Estimate>;

    /// Called on a non-dominated successor.
    fn push_label(
        &mut self,
        estimate: Self::Estimate,
        extension: Extension,
        sums: &[Self::Sum],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()>;
}

/// Settles the labels that `policy` has queued, and their successors, until it stops or pauses.
#[inline(always)]
pub(super) fn run_label_search<P: Policy>(
    policy: &mut P,
    settled: &mut ParetoSets<P::Sum>,
    adjacency: &Adjacency,
    columns: &[usize],
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let width = if P::WIDTH > 0 { P::WIDTH } else { columns.len() };
    let units: Vec<_> = columns.iter().map(|&column| &adjacency.units[column]).collect();
    let (units, first_compared) = (&units[..width], policy.get_ordered_column_count());
    let mut scratch = vec![P::Sum::default(); 2 * width];
    let (sums, next_sums) = scratch[..2 * width].split_at_mut(width);
    while let Some((node, entry)) = policy.pop_label(sums, tracker)? {
        if settled.dominates(node, &sums[first_compared..]) {
            continue;
        } else if !policy.admit_label(entry, tracker)? {
            break;
        }
        tracker.count_states(1)?;
        settled.insert(node, &sums[first_compared..], tracker)?;
        let parent = match policy.settle_label(node, entry, sums, tracker)? {
            Action::Expand(index) => index,
            Action::Skip => continue,
            Action::Stop => break,
        };
        for arc in adjacency.arcs(node) {
            for ((next_sum, &sum), units) in next_sums.iter_mut().zip(&*sums).zip(units) {
                *next_sum = sum + P::Sum::from_units(units.get(arc));
            }
            let head = adjacency.heads[arc];
            if let Some(estimate) = policy.estimate_cost(entry, head, next_sums)
                && !settled.dominates(head, &next_sums[first_compared..])
            {
                let extension = Extension { parent, arc: arc as u32, head };
                policy.push_label(estimate, extension, next_sums, tracker)?;
            }
        }
    }
    Ok(())
}
