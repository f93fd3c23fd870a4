//! The label set of each node: the costs and resources that a new label is tested against.
//!
//! Invariant: every stored label was or will be expanded, or is dominated by a later one. So
//! pruning by a stored label is always sound, and missing one only prunes less.
//!
//! Key sets are mostly incomparable, so a node can have thousands of labels, and linear scans take
//! quadratic time. When scans prune too little, a [`CostIndex`] finds the label with equal
//! resources, which is plain duplicate detection, and scans run only in proportion to how often
//! they prune.

mod index;
mod lists;

use index::{CostIndex, Samples};
use lists::LabelLists;

use super::Resources;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Lists up to this length are always scanned, as that is no slower than an index lookup. The
/// benchmarks in `wayfront-bench/src/engine/keys.rs` exercise this constant and the next two.
const MAX_SHORT_SCAN_LEN: usize = 8;
/// The comparisons that scans may make without pruning. A lower value builds the index sooner.
const MAX_SCAN_CREDIT: isize = 4096;
/// The number of scans that one successful scan is credited with. Scans therefore continue while
/// they prune a quarter of the labels, which bounds the fraction of dominated labels kept.
const SCANS_PER_PRUNING: isize = 4;

#[derive(Clone)]
pub(super) struct Label<R, Id> {
    pub(super) cost: u64,
    pub(super) resources: R,
    pub(super) id: Id,
}

impl<R: Resources, Id> Label<R, Id> {
    #[inline(always)]
    fn dominates(&self, other: &Self) -> bool {
        self.cost <= other.cost && self.resources.is_no_worse_than(&other.resources)
    }

    /// Whether this label dominates every future label that `old` does. In BFS costs are
    /// non-decreasing, so only the resources are compared.
    #[inline(always)]
    fn replaces<const BFS: bool>(&self, old: &Self) -> bool {
        (BFS || self.cost <= old.cost) && self.resources.is_no_worse_than(&old.resources)
    }
}

pub(super) struct LabelSets<R, Id> {
    lists: LabelLists<Label<R, Id>>,
    /// Whether a dominated label may be kept. That never changes a cost or a Pareto front.
    pub(super) may_skip_scans: bool,
    samples: Samples<R>,
    index: Option<CostIndex<R>>,
    /// The number of comparisons that scans may still make.
    scan_credit: isize,
}

impl<R: Resources, Id: Copy> LabelSets<R, Id> {
    /// Without resources labels are totally ordered, so a node has only one.
    const IS_TOTAL_ORDER: bool = size_of::<R>() == 0;

    pub(super) fn new(may_skip_scans: bool) -> Self {
        let (lists, samples) = (LabelLists::new(), Samples::new());
        Self { lists, may_skip_scans, samples, index: None, scan_credit: MAX_SCAN_CREDIT }
    }

    /// Must be called before each insertion, so that a new node or sample needs no allocation.
    #[inline(always)]
    pub(super) fn reserve(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        self.samples.reserve(tracker)?;
        self.lists.reserve_list(tracker)
    }

    #[inline(always)]
    pub(super) fn push_node(&mut self, label: Label<R, Id>) {
        self.samples.add_if_undominated(&label.resources, true);
        self.lists.push_list(label);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: u32) {
        self.lists.prefetch(node);
    }

    /// Adds `label`, or returns the ID of a label that dominates it. On an error it is not added.
    #[inline(always)]
    pub(super) fn insert_if_undominated<const BFS: bool>(
        &mut self,
        node: u32,
        label: Label<R, Id>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Id>> {
        let newest = self.lists.newest(node);
        if newest.dominates(&label) {
            return Ok(Some(newest.id));
        } else if Self::IS_TOTAL_ORDER {
            self.lists.replace_newest(node, label);
            return Ok(None);
        }
        let older = self.lists.older(node);
        if older.len() > MAX_SHORT_SCAN_LEN && self.may_skip_scans {
            return self.insert_into_long_list::<BFS>(node, label, tracker);
        } else if let Some(dominating) = older.iter().rfind(|old| old.dominates(&label)) {
            return Ok(Some(dominating.id));
        }
        self.insert::<BFS>(node, label, tracker).map(|()| None)
    }

    #[inline(always)]
    fn insert<const BFS: bool>(
        &mut self,
        node: u32,
        label: Label<R, Id>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let replaces_newest = label.replaces::<BFS>(self.lists.newest(node));
        if !replaces_newest {
            self.lists.reserve(node, tracker)?;
        }
        self.samples.add_if_undominated(&label.resources, false);
        self.lists.remove_older(node, |old| label.replaces::<BFS>(old));
        if replaces_newest {
            self.lists.replace_newest(node, label);
        } else {
            self.lists.push(node, label);
        }
        Ok(())
    }

    #[inline(never)]
    fn insert_into_long_list<const BFS: bool>(
        &mut self,
        node: u32,
        label: Label<R, Id>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Id>> {
        self.lists.reserve(node, tracker)?;
        if self.scan_credit < 0 && self.index.is_none() {
            self.index = Some(CostIndex::new());
        }
        // The index lacks the labels that predate it, so those may be expanded twice.
        if let Some(index) = &mut self.index {
            match index.min_cost(node, &label.resources, self.samples.as_slice(), tracker)? {
                // Scans are skipped only without an observer, so the ID is unused.
                Some(&mut min_cost) if min_cost <= label.cost && min_cost < u64::MAX => {
                    return Ok(Some(label.id));
                }
                Some(min_cost) => *min_cost = label.cost,
                None => (self.index, self.may_skip_scans, self.scan_credit) = (None, false, 0),
            }
            if self.scan_credit < 0 {
                self.scan_credit += MAX_SHORT_SCAN_LEN as isize;
                self.lists.push(node, label);
                return Ok(None);
            }
        }

        let older = self.lists.older(node);
        let Some(position) = older.iter().rposition(|old| old.dominates(&label)) else {
            self.scan_credit -= 2 * older.len() as isize;
            return self.insert::<BFS>(node, label, tracker).map(|()| None);
        };
        self.scan_credit -= (older.len() - position).saturating_sub(MAX_SHORT_SCAN_LEN) as isize;
        // Without the index the label may be a plain duplicate, which earns no credit.
        if self.index.is_some() {
            let reward = SCANS_PER_PRUNING * 2 * older.len() as isize;
            self.scan_credit = (self.scan_credit + reward).min(MAX_SCAN_CREDIT + reward);
        }
        Ok(Some(older[position].id))
    }

    /// The ID of a label that strictly dominates `queued`, which was just popped, if there is one.
    #[inline(always)]
    pub(super) fn find_dominating<const BFS: bool>(
        &mut self,
        node: u32,
        queued: &Label<R, Id>,
        tracker: &mut LimitTracker,
    ) -> Option<Id> {
        let supersedes = |label: &Label<R, Id>| label.dominates(queued) && !queued.dominates(label);
        let newest = self.lists.newest(node);
        if supersedes(newest) {
            return Some(newest.id);
        } else if Self::IS_TOTAL_ORDER {
            return None;
        }
        let older = self.lists.older(node);
        if let Some(index) = self.index.as_mut().filter(|_| older.len() > MAX_SHORT_SCAN_LEN) {
            // In BFS no later label is cheaper. If the lookup fails, expanding is still correct.
            let min_cost = (!BFS)
                .then(|| index.min_cost(node, &queued.resources, self.samples.as_slice(), tracker));
            return matches!(min_cost, Some(Ok(Some(&mut min_cost))) if min_cost < queued.cost)
                .then_some(queued.id);
        } else if let Some(dominating) = older.iter().rfind(|label| supersedes(label)) {
            return Some(dominating.id);
        }
        if !BFS {
            // Later labels are rarely cheaper than `queued`, so drop those with no better
            // resources.
            self.lists.remove_older(node, |old| {
                old.cost < queued.cost && queued.resources.is_no_worse_than(&old.resources)
            });
        }
        None
    }
}
