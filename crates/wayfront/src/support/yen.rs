//! Loopless paths in order of cost: Yen's algorithm (1971) with Lawler's partitioning (1972).
//!
//! Invariant: the queued subproblems partition the paths that have not been returned. A subproblem
//! is solved only when its lower bound is the minimum, so most are never solved.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;

/// The graph, with a search for the best completion of a root path.
pub(crate) trait SpurSearch {
    type Cost: Copy + Ord;
    type Edge: Copy + Ord;
    /// The accumulated sums of a root path.
    type Sums;
    /// Whether ties go to the most recently requeued subproblem, not the most recently created one.
    /// This fixes the order of paths of equal cost.
    const REQUEUES_AS_NEWEST: bool;

    fn get_head(&self, edge: Self::Edge) -> u32;

    /// The sums of an empty path.
    fn create_sums(&self) -> Self::Sums;

    fn add_edge(&self, sums: &mut Self::Sums, edge: Self::Edge) -> SearchResult<()>;

    /// Called with the key of each popped subproblem, which bounds all remaining paths.
    fn record_bound(&mut self, _: Self::Cost, _: &mut LimitTracker) -> SearchResult<()> {
        Ok(())
    }

    /// A lower bound on the paths of `spur`, whose root has `sums`. `None` if it has no path.
    fn estimate_cost(&mut self, spur: Spur<Self::Edge>, sums: &Self::Sums) -> Option<Self::Cost>;

    /// Searches for the best path of `spur`. `next_bound` is the minimum key in the queue.
    fn solve_spur(
        &mut self,
        spur: Spur<Self::Edge>,
        next_bound: Option<Self::Cost>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<SpurOutcome<Self::Cost, Self::Edge>>;
}

/// The paths that follow `root` to `node`, and leave it by an edge that is not banned.
#[derive(Clone, Copy)]
pub(crate) struct Spur<'a, E> {
    pub(crate) node: u32,
    pub(crate) root: &'a [E],
    pub(crate) banned_edges: &'a [E],
    /// For each node, whether `root` visits it. That includes `node`.
    pub(crate) is_on_root: &'a [bool],
}

pub(crate) enum SpurOutcome<C, E> {
    /// `cost` includes the root, and `edges` follow it.
    Solved {
        cost: C,
        edges: Vec<E>,
    },
    /// The search stopped early, with this lower bound.
    Deferred(C),
    Infeasible,
}

pub(crate) struct Path<S: SpurSearch> {
    pub(crate) start: u32,
    pub(crate) edges: Rc<[S::Edge]>,
    pub(crate) sums: S::Sums,
}

/// The derived order compares the fields in declaration order, and `sequence_number` is unique.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subproblem<C, E> {
    /// The cost of its best path if it is solved, and otherwise a lower bound.
    key: C,
    is_unsolved: bool,
    sequence_number: Reverse<u64>,
    start: u32,
    /// Its best path if it is solved, and otherwise its parent's.
    edges: Rc<[E]>,
    root_length: usize,
    banned_edges: Vec<E>,
}

pub(crate) struct Yen<S: SpurSearch> {
    queue: MeteredHeap<Reverse<Subproblem<S::Cost, S::Edge>>>,
    last_sequence_number: u64,
    is_on_root: Vec<bool>,
}

impl<S: SpurSearch> Yen<S> {
    pub(crate) fn new(node_count: usize, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let is_on_root = tracker.allocate_zeroed(node_count)?;
        Ok(Self { queue: MeteredHeap::default(), last_sequence_number: 0, is_on_root })
    }

    /// Adds the paths from `start`, none of which costs less than `lower_bound`.
    pub(crate) fn add_start(
        &mut self,
        start: u32,
        lower_bound: S::Cost,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let subproblem = Subproblem {
            key: lower_bound,
            is_unsolved: true,
            sequence_number: self.take_sequence_number(),
            start,
            edges: Rc::new([]),
            root_length: 0,
            banned_edges: Vec::new(),
        };
        self.queue.push(Reverse(subproblem), tracker)
    }

    /// The cheapest path that has not been returned yet.
    pub(crate) fn find_next_path(
        &mut self,
        search: &mut S,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path<S>>> {
        while let Some(Reverse(subproblem)) = self.queue.pop() {
            search.record_bound(subproblem.key, tracker)?;
            if !subproblem.is_unsolved {
                return self.partition_subproblem(subproblem, search, tracker).map(Some);
            }
            self.solve_subproblem(subproblem, search, tracker)?;
        }
        Ok(None)
    }

    /// Runs the spur search, and requeues `subproblem` unless it is infeasible.
    fn solve_subproblem(
        &mut self,
        mut subproblem: Subproblem<S::Cost, S::Edge>,
        search: &mut S,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let root = &subproblem.edges[..subproblem.root_length];
        let node = self.mark_path(search, subproblem.start, root, true);
        let banned_edges = &subproblem.banned_edges;
        let spur = Spur { node, root, banned_edges, is_on_root: &self.is_on_root };
        let outcome = search.solve_spur(spur, self.queue.peek().map(|next| next.0.key), tracker);
        self.mark_path(search, subproblem.start, root, false);
        match outcome? {
            SpurOutcome::Solved { cost, edges } => {
                tracker.charge(size_of_val(root) + size_of_val(&*edges))?;
                subproblem.edges = root.iter().copied().chain(edges).collect();
                (subproblem.key, subproblem.is_unsolved) = (cost, false);
            }
            SpurOutcome::Deferred(lower_bound) => subproblem.key = lower_bound,
            SpurOutcome::Infeasible => return Ok(()),
        }
        if S::REQUEUES_AS_NEWEST {
            subproblem.sequence_number = self.take_sequence_number();
        }
        self.queue.push(Reverse(subproblem), tracker)
    }

    /// Returns the best path of the `solved` subproblem, and queues its other paths, partitioned by
    /// the node at which they deviate from that one.
    fn partition_subproblem(
        &mut self,
        solved: Subproblem<S::Cost, S::Edge>,
        search: &mut S,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Path<S>> {
        let Subproblem { start, edges, banned_edges: mut inherited_bans, .. } = solved;
        let (mut node, mut sums) = (start, search.create_sums());
        for (root_length, &edge) in edges.iter().enumerate() {
            self.is_on_root[node as usize] = true;
            if root_length >= solved.root_length {
                let mut banned_edges = std::mem::take(&mut inherited_bans);
                banned_edges.push(edge);
                let (root, is_on_root) = (&edges[..root_length], &self.is_on_root);
                let spur = Spur { node, root, banned_edges: &banned_edges, is_on_root };
                if let Some(key) = search.estimate_cost(spur, &sums) {
                    tracker.charge(size_of_val(&*banned_edges))?;
                    let subproblem = Subproblem {
                        key,
                        is_unsolved: true,
                        sequence_number: self.take_sequence_number(),
                        start,
                        edges: edges.clone(),
                        root_length,
                        banned_edges,
                    };
                    self.queue.push(Reverse(subproblem), tracker)?;
                }
            }
            search.add_edge(&mut sums, edge)?;
            node = search.get_head(edge);
        }
        self.mark_path(search, start, &edges, false);
        Ok(Path { start, edges, sums })
    }

    fn take_sequence_number(&mut self) -> Reverse<u64> {
        self.last_sequence_number += 1;
        Reverse(self.last_sequence_number)
    }

    /// Sets `is_on_root` for each node of a path, and returns the last node.
    fn mark_path(&mut self, search: &S, start: u32, edges: &[S::Edge], is_on_root: bool) -> u32 {
        let mut node = start;
        self.is_on_root[node as usize] = is_on_root;
        for &edge in edges {
            node = search.get_head(edge);
            self.is_on_root[node as usize] = is_on_root;
        }
        node
    }
}
