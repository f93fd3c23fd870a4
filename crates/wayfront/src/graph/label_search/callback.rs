//! The label search policy whose caller supplies the keys and the stop condition, for one-to-all
//! distances and for Yen's spur search.
//!
//! Invariant: each node's labels are settled in order of cost, so only the resources decide
//! dominance. A search may cover the whole graph, so only queued labels keep their sums.

use std::cmp::Reverse;

use super::driver::{Action, Extension, Policy, run_label_search};
use super::pareto_sets::ParetoSets;
use crate::Error;
use crate::graph::storage::Adjacency;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};

/// The derived order compares the fields in declaration order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    key: Reverse<u128>,
    /// Orders a label before any that it dominates.
    resource_total: Reverse<u128>,
    /// The newest parent comes first, which makes A* depth-first among equal keys.
    parent: u32,
    arc: u32,
    node: u32,
    /// The index of its sums in [`LabelQueue::sums`].
    slot: u32,
}

/// Searches over one adjacency and one list of columns: the cost, then the resources.
pub(in crate::graph) struct CallbackSearch<'a> {
    adjacency: &'a Adjacency,
    columns: &'a [usize],
    settled: ParetoSets<u128>,
}

impl<'a> CallbackSearch<'a> {
    pub(in crate::graph) fn new(adjacency: &'a Adjacency, columns: &'a [usize]) -> Self {
        Self { adjacency, columns, settled: ParetoSets::default() }
    }

    /// Searches from `sources`, each with `initial_sums`, and returns the arcs of the first settled
    /// label for which `is_goal(node, cost)` is true.
    ///
    /// `get_key(arc, sums)` returns the cost after `arc` plus a consistent lower bound, or `None` to
    /// prune the label.
    pub(in crate::graph) fn search(
        &mut self,
        sources: &[usize],
        initial_sums: &[u128],
        get_key: impl FnMut(usize, &[u128]) -> Option<u128>,
        is_goal: impl FnMut(usize, u128) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<u32>>> {
        let Self { adjacency, columns, settled } = self;
        tracker.run_scoped(|tracker| {
            settled.reset(adjacency.node_count(), columns.len() - 1, tracker)?;
            let (queue, tree) = Default::default();
            let mut policy = CallbackPolicy { get_key, is_goal, queue, tree, goal_label: None };
            for &source in sources {
                let root = Extension { parent: NO_PARENT, arc: 0, head: source as u32 };
                policy.queue.push(0, root, initial_sums, tracker)?;
            }
            run_label_search(&mut policy, settled, adjacency, columns, tracker)?;
            let tree = &policy.tree;
            let get_arc = |index, &arc: &u32| (tree.parent(index) != NO_PARENT).then_some(arc);
            policy.goal_label.map(|label| tree.trace_path(label, tracker, get_arc)).transpose()
        })
    }
}

#[derive(Default)]
struct LabelQueue {
    heap: MeteredHeap<Label>,
    /// The sums of the queued labels, in reusable slots.
    sums: Vec<u128>,
    free_slots: Vec<u32>,
}

impl LabelQueue {
    fn push(
        &mut self,
        key: u128,
        extension: Extension,
        sums: &[u128],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let slot = if let Some(slot) = self.free_slots.pop() {
            self.sums[slot as usize * sums.len()..][..sums.len()].copy_from_slice(sums);
            slot
        } else {
            tracker.reserve(&mut self.sums, sums.len())?;
            self.sums.extend_from_slice(sums);
            u32::try_from(self.sums.len() / sums.len() - 1).or(Err(Error::TooManyStates))?
        };
        let resource_total = Reverse(sums[1..].iter().copied().fold(0, u128::saturating_add));
        let Extension { parent, arc, head: node } = extension;
        self.heap
            .push(Label { key: Reverse(key), resource_total, parent, arc, node, slot }, tracker)
    }
}

struct CallbackPolicy<K, G> {
    get_key: K,
    is_goal: G,
    queue: LabelQueue,
    /// The last arc of each settled label.
    tree: ParentTree<u32>,
    goal_label: Option<u32>,
}

impl<K, G> Policy for CallbackPolicy<K, G>
where
    K: FnMut(usize, &[u128]) -> Option<u128>,
    G: FnMut(usize, u128) -> bool,
{
    type Sum = u128;
    type Entry = Label;
    /// `get_key` may have side effects, so it is called only after the dominance test.
    type Estimate = ();

    #[inline(always)]
    fn get_ordered_column_count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn pop_label(
        &mut self,
        sums: &mut [u128],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(u32, Label)>> {
        let Some(label) = self.queue.heap.pop() else { return Ok(None) };
        sums.copy_from_slice(&self.queue.sums[label.slot as usize * sums.len()..][..sums.len()]);
        tracker.push(&mut self.queue.free_slots, label.slot)?;
        Ok(Some((label.node, label)))
    }

    #[inline(always)]
    fn settle_label(
        &mut self,
        node: u32,
        label: Label,
        sums: &[u128],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Action> {
        let index = self.tree.push(label.parent, label.arc, tracker)?;
        if (self.is_goal)(node as usize, sums[0]) {
            self.goal_label = Some(index);
            return Ok(Action::Stop);
        }
        Ok(Action::Expand(index))
    }

    #[inline(always)]
    fn estimate_cost(&self, _: Label, _: u32, _: &[u128]) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    fn push_label(
        &mut self,
        (): (),
        extension: Extension,
        sums: &[u128],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let key = (self.get_key)(extension.arc as usize, sums);
        key.map_or(Ok(()), |key| self.queue.push(key, extension, sums, tracker))
    }
}
