//! A two-dimensional Pareto set for each of many nodes, in one array.
//!
//! Each set is sorted by increasing first value, so its second values decrease, and a dominance
//! test is one binary search (Pulido, Mandow and Pérez-de-la-Cruz, 2015).

use bytemuck::Zeroable;

use super::limit_tracker::{LimitTracker, SearchResult};
use super::table::Table;
use crate::Error;

/// A node's range in `pairs`. Its capacity is `len` rounded up to a power of two.
#[derive(Clone, Copy, Zeroable)]
struct Span {
    start: u32,
    len: u32,
}

pub(crate) struct Staircases<A, B> {
    spans: Table<Span>,
    pairs: Vec<(A, B)>,
}

impl<A, B> Default for Staircases<A, B> {
    fn default() -> Self {
        Self { spans: Table::default(), pairs: Vec::new() }
    }
}

impl<A: Copy + PartialOrd, B: Copy + PartialOrd> Staircases<A, B> {
    /// Makes an empty set for each node.
    pub(crate) fn reset(
        &mut self,
        node_count: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.pairs.clear();
        tracker.charge(self.pairs.capacity() * size_of::<(A, B)>())?;
        self.spans.reset(node_count, tracker)
    }

    #[inline(always)]
    fn get_pairs(&self, node: usize) -> &[(A, B)] {
        let Span { start, len } = self.spans[node];
        &self.pairs[start as usize..][..len as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, node: usize) {
        super::pages::prefetch(&self.spans, node);
    }

    /// Whether the node has a pair that is no greater than this in both values.
    #[inline(always)]
    pub(crate) fn dominates(&self, node: usize, (a, b): (A, B)) -> bool {
        let pairs = self.get_pairs(node);
        pairs[..pairs.partition_point(|pair| pair.0 <= a)].last().is_some_and(|pair| pair.1 <= b)
    }

    /// Adds a pair that is not dominated, and removes those that it dominates.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        node: usize,
        (a, b): (A, B),
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let pairs = self.get_pairs(node);
        let (index, len) = (pairs.partition_point(|pair| pair.0 < a), pairs.len());
        let dominated_count = pairs[index..].iter().take_while(|pair| pair.1 >= b).count();
        let mut start = self.spans[node].start as usize;
        if dominated_count == 0 && (len == 0 || len.is_power_of_two()) {
            let (end, capacity) = (self.pairs.len(), (2 * len).max(1));
            u32::try_from(end + capacity).map_err(|_| Error::TooManyStates)?;
            tracker.reserve(&mut self.pairs, capacity)?;
            self.pairs.extend_from_within(start..start + len);
            self.pairs.resize(end + capacity, (a, b));
            start = end;
        }
        if dominated_count != 1 && index < len {
            self.pairs.copy_within(start + index + dominated_count..start + len, start + index + 1);
        }
        self.pairs[start + index] = (a, b);
        self.spans
            .view()
            .set(node, Span { start: start as u32, len: (len + 1 - dominated_count) as u32 });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dominance_matches_a_linear_scan() {
        let (mut random, tracker) = (fastrand::Rng::with_seed(1), &mut LimitTracker::unlimited());
        let mut sets = Staircases::default();
        for range in 1..60 {
            sets.reset(3, tracker).unwrap();
            let mut all = [vec![], vec![], vec![]];
            for _ in 0..200 {
                let (node, a) = (random.usize(..3), random.u32(..range));
                let pair = (a, range - a + random.u32(..=range / 4));
                let is_dominated = all[node].iter().any(|&(a, b)| a <= pair.0 && b <= pair.1);
                assert_eq!(sets.dominates(node, pair), is_dominated);
                if !is_dominated {
                    sets.insert(node, pair, tracker).unwrap();
                    all[node].push(pair);
                }
            }
        }
    }
}
