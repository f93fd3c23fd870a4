//! The label search policy for the best route or the Pareto front between two nodes: a resumable A*
//! for any number of resources.
//!
//! Invariant: labels are settled in order of their lower bound on the final cost, so the first at the
//! goal is optimal. Without a Lagrangian bound, that also orders each node's labels by cost, and only
//! the resources decide dominance. A Lagrangian bound depends on the label's resources, so dominance
//! must then compare the cost too.

use std::cmp::Reverse;

use super::driver::{Action, Extension, Policy, Sum, run_label_search};
use super::pareto_sets::ParetoSets;
use crate::graph::heuristic::Heuristic;
use crate::graph::query::{PathCallback, SearchContext};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};

#[derive(Clone, Copy)]
pub(in crate::graph) struct SearchOptions {
    /// Replaces the query's limit on the cost.
    pub(in crate::graph) max_cost: u128,
    pub(in crate::graph) uses_lagrangian_bound: bool,
    /// The search pauses after settling this many labels.
    pub(in crate::graph) max_expansions: usize,
    /// Whether to continue the paused search, whose Lagrangian bound must be unchanged.
    pub(in crate::graph) resumes: bool,
}

/// Sums are stored in 64 bits where they fit, which halves the size of a label.
#[derive(Default)]
pub(in crate::graph) struct GoalDirectedSearch {
    narrow: Option<SearchState<u64>>,
    wide: Option<SearchState<u128>>,
}

impl GoalDirectedSearch {
    /// Calls `on_path` with the best path or, while it returns `true`, with each point of the Pareto
    /// front in order of cost. If the search pauses, returns a lower bound on the cost.
    ///
    /// The tradeoff or tie-break column, if any, must be `context.columns[1]`.
    pub(in crate::graph) fn search<'a, H: Heuristic>(
        &mut self,
        context: SearchContext<'a, '_>,
        heuristic: &H,
        options: SearchOptions,
        on_path: &mut PathCallback<'a, '_>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u128>> {
        tracker.run_scoped(|tracker| {
            if !context.graph.is_narrow(context.columns) {
                let state = self.wide.get_or_insert_with(SearchState::new);
                return state.search::<H, 0>(context, heuristic, options, on_path, tracker);
            }
            let state = self.narrow.get_or_insert_with(SearchState::new);
            if context.columns.len() == 3 {
                state.search::<H, 3>(context, heuristic, options, on_path, tracker)
            } else {
                state.search::<H, 0>(context, heuristic, options, on_path, tracker)
            }
        })
    }
}

#[derive(Clone, Copy)]
struct Label {
    node: u32,
    arc: u32,
}

/// A label's lower bounds on its final cost and its final first resource, and its index.
type Entry<S> = Reverse<(S, S, u32)>;

/// What persists while a search is paused.
struct SearchState<S> {
    store: LabelStore<S>,
    settled: ParetoSets<S>,
    /// The memory that the paused search had charged.
    paused_bytes: usize,
}

impl<S: Sum> SearchState<S> {
    fn new() -> Self {
        let (labels, sums, lowest_bucket) = Default::default();
        let store = LabelStore { labels, sums, frontier: BucketQueue::new(), lowest_bucket };
        Self { store, settled: ParetoSets::default(), paused_bytes: 0 }
    }

    #[inline(never)]
    fn search<'a, H: Heuristic, const WIDTH: usize>(
        &mut self,
        context: SearchContext<'a, '_>,
        heuristic: &H,
        options: SearchOptions,
        on_path: &mut PathCallback<'a, '_>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u128>> {
        let SearchContext { graph, query, columns } = context;
        let width = if WIDTH > 0 { WIDTH } else { columns.len() };
        let shifts: Vec<_> = columns.iter().map(|&column| graph.columns[column].shift()).collect();
        let mut limits = context.collect_limits();
        limits[0] = options.max_cost;
        let ordered_column_count = usize::from(!options.uses_lagrangian_bound)
            + usize::from(query.tie_break_column.is_some());

        let initial_bytes = tracker.charged_bytes();
        if options.resumes {
            tracker.charge(self.paused_bytes)?;
        } else {
            self.settled.reset(graph.nodes(), width - ordered_column_count, tracker)?;
            self.store.restart(query.start, width, tracker)?;
        }
        let mut policy = GoalDirectedPolicy::<S, H, WIDTH> {
            context,
            heuristic,
            store: &mut self.store,
            shifts: &shifts[..width],
            limits: &mut limits[..width],
            uses_lagrangian_bound: options.uses_lagrangian_bound,
            ordered_column_count,
            remaining_expansions: options.max_expansions,
            on_path,
            paused_bound: None,
        };
        run_label_search(&mut policy, &mut self.settled, &graph.forward, columns, tracker)?;
        self.paused_bytes = tracker.charged_bytes().saturating_sub(initial_bytes);
        Ok(policy.paused_bound)
    }
}

struct LabelStore<S> {
    labels: ParentTree<Label>,
    /// Each label's sum in each column.
    sums: Vec<S>,
    /// Keyed by the shifted cost bound.
    frontier: BucketQueue<Entry<S>>,
    /// The entries of the frontier's lowest bucket, in exact order.
    lowest_bucket: MeteredHeap<Entry<S>>,
}

impl<S: Sum> LabelStore<S> {
    /// Leaves only a root label at `start`, and charges the retained memory.
    fn restart(
        &mut self,
        start: u32,
        width: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.labels.clear();
        self.sums.clear();
        self.frontier.clear();
        self.lowest_bucket.clear();
        tracker.charge(self.labels.allocated_bytes() + self.sums.capacity() * size_of::<S>())?;
        let (root, zero) = (Extension { parent: NO_PARENT, arc: 0, head: start }, S::default());
        let index = self.add_label(root, &vec![zero; width], tracker)?;
        self.frontier.push_or_drop(0, Reverse((zero, zero, index)), tracker)
    }

    #[inline(always)]
    fn add_label(
        &mut self,
        extension: Extension,
        sums: &[S],
        tracker: &mut LimitTracker,
    ) -> SearchResult<u32> {
        let label = Label { node: extension.head, arc: extension.arc };
        let index = self.labels.push(extension.parent, label, tracker)?;
        tracker.reserve(&mut self.sums, sums.len())?;
        self.sums.extend_from_slice(sums);
        Ok(index)
    }

    #[inline(always)]
    fn pop_entry(&mut self, tracker: &mut LimitTracker) -> SearchResult<Option<Entry<S>>> {
        loop {
            while let Some(entry) = self.frontier.pop() {
                self.lowest_bucket.push(entry, tracker)?;
            }
            if let Some(entry) = self.lowest_bucket.pop() {
                return Ok(Some(entry));
            } else if !self.frontier.raise_floor(tracker)? {
                return Ok(None);
            }
        }
    }
}

struct GoalDirectedPolicy<'a, 'b, S, H, const WIDTH: usize> {
    context: SearchContext<'a, 'b>,
    heuristic: &'b H,
    store: &'b mut LabelStore<S>,
    shifts: &'b [u32],
    limits: &'b mut [u128],
    uses_lagrangian_bound: bool,
    ordered_column_count: usize,
    remaining_expansions: usize,
    on_path: &'b mut PathCallback<'a, 'b>,
    paused_bound: Option<u128>,
}

impl<S: Sum, H: Heuristic, const WIDTH: usize> GoalDirectedPolicy<'_, '_, S, H, WIDTH> {
    /// A lower bound on a label's sum in `lane` at the goal. It exceeds any limit if there is no path.
    #[inline(always)]
    fn estimate_sum(&self, lane: usize, node: u32, sums: &[S]) -> u128 {
        let shift = if S::IS_WIDE { self.shifts[lane] } else { 0 };
        let bound = self.heuristic.get_lower_bound(lane, node).min(u64::MAX / 2);
        sums[lane].into() + (u128::from(bound) << shift)
    }
}

impl<S: Sum, H: Heuristic, const WIDTH: usize> Policy for GoalDirectedPolicy<'_, '_, S, H, WIDTH> {
    type Sum = S;
    type Entry = Entry<S>;
    type Estimate = u128;
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn get_ordered_column_count(&self) -> usize {
        self.ordered_column_count
    }

    #[inline(always)]
    fn pop_label(
        &mut self,
        sums: &mut [S],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(u32, Entry<S>)>> {
        while let Some(entry @ Reverse((cost_bound, _, index))) = self.store.pop_entry(tracker)? {
            // The cost limit may have decreased while the search was paused.
            if cost_bound.into() > self.limits[0] {
                break;
            }
            let node = self.store.labels[index].node;
            sums.copy_from_slice(&self.store.sums[index as usize * sums.len()..][..sums.len()]);
            // Each point of a front decreases the limit on the tradeoff column.
            if self.context.query.tradeoff_column.is_none()
                || self.estimate_sum(1, node, sums) <= self.limits[1]
            {
                return Ok(Some((node, entry)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn admit_label(&mut self, entry: Entry<S>, tracker: &mut LimitTracker) -> SearchResult<bool> {
        if self.remaining_expansions == 0 {
            self.store.lowest_bucket.push(entry, tracker)?;
            self.paused_bound = Some(entry.0.0.into());
            return Ok(false);
        }
        self.remaining_expansions -= 1;
        tracker.raise_lower_bound(self.store.frontier.floor());
        Ok(true)
    }

    #[inline(always)]
    fn settle_label(
        &mut self,
        node: u32,
        Reverse((_, _, index)): Entry<S>,
        sums: &[S],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Action> {
        let SearchContext { graph, query, .. } = self.context;
        if node != query.goal {
            return Ok(Action::Expand(index));
        }
        let get_arc = |index, label: &Label| (index > 0).then(|| graph.get_path_arc(label.arc));
        let path = self.store.labels.trace_path(index, tracker, get_arc)?;
        let continues = (self.on_path)(&path, tracker)? && query.tradeoff_column.is_some();
        tracker.free(path);
        if !continues || sums[1] == S::default() {
            return Ok(Action::Stop);
        }
        self.limits[1] = sums[1].into() - 1;
        Ok(Action::Skip)
    }

    #[inline(always)]
    fn estimate_cost(&self, parent: Entry<S>, head: u32, sums: &[S]) -> Option<u128> {
        if (1..sums.len()).any(|lane| self.estimate_sum(lane, head, sums) > self.limits[lane]) {
            return None;
        }
        let mut cost_bound = self.estimate_sum(0, head, sums);
        if self.uses_lagrangian_bound {
            let sums = sums.iter().map(|&sum| sum.into());
            // Rounding makes this bound inconsistent, so also take the parent's (pathmax).
            cost_bound = cost_bound
                .max(parent.0.0.into())
                .max(self.heuristic.get_lagrangian_bound(head, sums));
        }
        (cost_bound <= self.limits[0]).then_some(cost_bound)
    }

    #[inline(always)]
    fn push_label(
        &mut self,
        cost_bound: u128,
        extension: Extension,
        sums: &[S],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let tie_break = self.estimate_sum(usize::from(sums.len() > 1), extension.head, sums);
        let index = self.store.add_label(extension, sums, tracker)?;
        let entry = Reverse((S::from_units(cost_bound), S::from_units(tie_break), index));
        self.store.frontier.push_or_drop((cost_bound >> self.shifts[0]) as u64, entry, tracker)
    }
}
