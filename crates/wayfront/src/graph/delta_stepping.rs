//! One-to-all distances in one column, by delta-stepping (Meyer and Sanders, 2003).
//!
//! Invariant: once the buckets below some cost are empty, every node below that cost is settled.
//! Within a bucket nodes are expanded in rounds, and again if they improve. That costs
//! less than keeping them in order, and lets the nodes of a round be read independently.

use std::ops::Add;

use super::column::Units;
use super::storage::{Adjacency, Graph};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;

/// Up to this average degree, a bucket is as wide as the median arc; above it, narrower in proportion.
/// It trades re-expansions against the number of buckets; no measurement of the value is on record.
const REFERENCE_DEGREE: usize = 4;
/// Above this many relaxations per arc, the caller falls back to a heap. It bounds the repeated work;
/// the value is not tuned.
const MAX_RELAXATIONS_PER_ARC: usize = 4;

/// The cost of each node, with the type's maximum for an unreached node.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Costs {
    Narrow(Vec<u64>),
    Wide(Vec<u128>),
}

impl Costs {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Narrow(costs) => costs.len(),
            Self::Wide(costs) => costs.len(),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, node: usize) -> Option<u128> {
        match self {
            Self::Narrow(costs) => (costs[node] < u64::MAX).then(|| costs[node].into()),
            Self::Wide(costs) => (costs[node] < u128::MAX).then(|| costs[node]),
        }
    }
}

/// The input of a one-to-all search.
#[derive(Clone, Copy)]
pub(super) struct DistanceQuery<'a> {
    pub(super) graph: &'a Graph,
    pub(super) adjacency: &'a Adjacency,
    pub(super) column: usize,
    /// Nodes that cost more are left unreached.
    pub(super) limit: u128,
    pub(super) sources: &'a [usize],
    /// If given, the search ends once these are settled, and other costs may be too high.
    pub(super) goals: Option<&'a [usize]>,
}

trait Sum: Copy + Ord + Add<Output = Self> + Into<u128> + From<u32> {
    const UNREACHED: Self;
    fn to_bucket(self, bucket_bits: u32) -> u64;
}

impl Sum for u64 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn to_bucket(self, bucket_bits: u32) -> u64 {
        self >> bucket_bits
    }
}

impl Sum for u128 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn to_bucket(self, bucket_bits: u32) -> u64 {
        (self >> bucket_bits) as u64
    }
}

impl DistanceQuery<'_> {
    /// `None` if edges much shorter than a bucket cause too many re-expansions.
    pub(super) fn run_delta_stepping(
        &self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Costs>> {
        let shift = self.graph.columns[self.column].shift();
        let (units, arc_count) = (&self.adjacency.units[self.column], self.adjacency.heads.len());
        let sample = self.adjacency.sample_sorted_weights(&|arc| units.get(arc));
        let degree = arc_count.div_ceil(self.graph.nodes()).max(REFERENCE_DEGREE) as u128;
        let width = sample
            .get(sample.len() / 2)
            .map_or(0, |median| median * REFERENCE_DEGREE as u128 / degree);
        let bucket_bits = width.checked_ilog2().unwrap_or(0).max(shift);
        Ok(match (units, shift) {
            (Units::Narrow(units), 0) => self
                .search(|arc| u64::from(units[arc]), self.limit as u64, bucket_bits, tracker)?
                .map(Costs::Narrow),
            (_, 0) => self
                .search(|arc| units.get(arc) as u64, self.limit as u64, bucket_bits, tracker)?
                .map(Costs::Narrow),
            (Units::Wide(units), _) => {
                self.search(|arc| units[arc], self.limit, bucket_bits, tracker)?.map(Costs::Wide)
            }
            _ => self
                .search(|arc| units.get(arc), self.limit, bucket_bits, tracker)?
                .map(Costs::Wide),
        })
    }

    #[inline(always)]
    fn prefetch_arc(&self, arc: usize) {
        prefetch(&self.adjacency.heads, arc);
        match &self.adjacency.units[self.column] {
            Units::Ones => {}
            Units::Narrow(units) => prefetch(units, arc),
            Units::Medium(units) => prefetch(units, arc),
            Units::Wide(units) => [arc, arc + 3].into_iter().for_each(|arc| prefetch(units, arc)),
        }
    }

    #[inline(never)]
    fn search<S: Sum>(
        &self,
        get_weight: impl Fn(usize) -> S,
        limit: S,
        bucket_bits: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<S>>> {
        let (first_arc, heads) = (&self.adjacency.first_arc[..], &self.adjacency.heads[..]);
        let mut table = tracker.allocate_filled(self.graph.nodes(), S::UNREACHED)?;
        let costs = &mut table[..];
        // Each node with the low 32 bits of its cost when queued, which identify stale entries.
        let mut frontier = BucketQueue::<(u32, u32)>::new();
        for &source in self.sources {
            costs[source] = 0.into();
            frontier.push_or_drop(0, (source as u32, 0), tracker)?;
        }
        let (mut round, mut improved, mut goals) = (Vec::new(), Vec::new(), self.goals);
        let mut remaining_relaxations =
            MAX_RELAXATIONS_PER_ARC * (heads.len() + self.sources.len());
        while frontier.pop_bucket(&mut round, tracker)? {
            if let Some(goals) = &mut goals {
                let is_final = |goal: usize| {
                    costs[goal] < S::UNREACHED
                        && costs[goal].to_bucket(bucket_bits) < frontier.floor()
                };
                *goals = &goals[goals.iter().take_while(|&&goal| is_final(goal)).count()..];
                if goals.is_empty() {
                    break;
                }
            }
            // Whether a node is stale, and whether an arc improves its head, are hard to predict.
            // So each item is written unconditionally, and only the count depends on the condition.
            let (mut fresh_count, mut arc_count) = (0, 0);
            for index in 0..round.len() {
                let (node, queued_cost) = (round[index].0 as usize, round[index].1);
                round[fresh_count] = (node as u32, first_arc[node + 1]);
                let is_fresh = costs[node].into() as u32 == queued_cost;
                arc_count +=
                    (first_arc[node + 1] - first_arc[node]) as usize * usize::from(is_fresh);
                fresh_count += usize::from(is_fresh);
            }
            tracker.count_states(fresh_count as u64)?;
            let Some(remaining) = remaining_relaxations.checked_sub(arc_count) else {
                return Ok(None);
            };
            remaining_relaxations = remaining;
            if improved.len() < arc_count {
                let additional = arc_count - improved.len();
                tracker.reserve(&mut improved, additional)?;
                improved.resize(arc_count, (0, S::UNREACHED));
            }
            let (improved, mut improved_count) = (&mut improved[..], 0);
            for &(node, end) in &round[..fresh_count] {
                let tail_cost = costs[node as usize];
                let arcs = first_arc[node as usize] as usize..end as usize;
                for (&head, arc) in heads[arcs.clone()].iter().zip(arcs) {
                    let (cost, best_cost) = (tail_cost + get_weight(arc), costs[head as usize]);
                    let is_better = (cost < best_cost) & (cost <= limit);
                    costs[head as usize] =
                        std::hint::select_unpredictable(is_better, cost, best_cost);
                    improved[improved_count] = (head, cost);
                    improved_count += usize::from(is_better);
                }
            }
            for &(head, cost) in &improved[..improved_count] {
                self.prefetch_arc(first_arc[head as usize] as usize);
                frontier.push_or_drop(
                    cost.to_bucket(bucket_bits),
                    (head, cost.into() as u32),
                    tracker,
                )?;
            }
        }
        Ok(Some(table))
    }
}
