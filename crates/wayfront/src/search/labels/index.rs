//! Duplicate detection for resources, which have a partial order but no hash.
//!
//! The *signature* of some resources has one bit for each *pivot*: the result of comparing them
//! with it. By transitivity, equal resources have equal signatures. When unequal ones collide, the
//! earliest resources that separate them become a pivot. For key sets the pivots are the single
//! keys, so the signature converges to the set itself.

use std::hash::{Hash, Hasher};

use crate::search::Resources;
use crate::search::interner::Interner;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The number of consecutive nodes that share one lookup: a 64-byte cache line of costs.
const BLOCK_LEN: u32 = 8;
const MAX_PIVOTS: usize = u64::BITS as usize;
/// Bounds the linear scan of the samples. The first labels of nodes may fill twice this many.
const MAX_SAMPLES: usize = 128;

/// Resources that no earlier sample dominated, such as the first to contain each key. They are the
/// best pivots, and have left the label lists by the time an index is built.
pub(super) struct Samples<R>(Vec<R>);

impl<R: Resources> Samples<R> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Ensures that the next [`add_if_undominated`](Self::add_if_undominated) does not allocate.
    #[inline(always)]
    pub(super) fn reserve(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        tracker.reserve(&mut self.0, 1)
    }

    #[inline(always)]
    pub(super) fn add_if_undominated(&mut self, resources: &R, is_first_at_node: bool) {
        if self.0.len() < MAX_SAMPLES << u8::from(is_first_at_node)
            && !self.0.iter().rev().any(|sample| sample.is_no_worse_than(resources))
        {
            self.0.push(resources.clone());
        }
    }

    pub(super) fn as_slice(&self) -> &[R] {
        &self.0
    }
}

struct Pivots<R> {
    resources: Vec<R>,
    /// Whether resources improve along a route, as key sets do. It selects the direction of the
    /// comparison with a pivot.
    is_improving: bool,
}

impl<R: Resources> Pivots<R> {
    #[inline(always)]
    fn signature_bit(&self, pivot: &R, resources: &R) -> bool {
        if self.is_improving {
            resources.is_no_worse_than(pivot)
        } else {
            pivot.is_no_worse_than(resources)
        }
    }

    #[inline(always)]
    fn signature(&self, resources: &R) -> u64 {
        self.resources
            .iter()
            .fold(0, |bits, pivot| bits << 1 | u64::from(self.signature_bit(pivot, resources)))
    }
}

/// Resources that are hashed and compared by their signature.
struct SignedResources<R> {
    signature: u64,
    resources: R,
}

impl<R> Hash for SignedResources<R> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.signature.hash(hasher);
    }
}

impl<R> PartialEq for SignedResources<R> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.signature == other.signature
    }
}

impl<R> Eq for SignedResources<R> {}

/// The minimum cost so far for each pair of a node and resources.
pub(super) struct CostIndex<R> {
    pivots: Pivots<R>,
    distinct: Interner<SignedResources<R>>,
    /// The index in `distinct` of the last lookup, cached because most moves keep the resources.
    last: u32,
    /// Maps an index in `distinct` and a block of nodes to an index in `costs`.
    blocks: Interner<(u32, u32)>,
    costs: Vec<[u64; BLOCK_LEN as usize]>,
}

impl<R: Resources> CostIndex<R> {
    pub(super) fn new() -> Self {
        let pivots = Pivots { resources: Vec::new(), is_improving: true };
        let (distinct, blocks, costs) = Default::default();
        Self { pivots, distinct, last: 0, blocks, costs }
    }

    /// The minimum cost at `node` with equal `resources`, initially `u64::MAX`. Returns `None` if
    /// [`MAX_PIVOTS`] pivots cannot separate the resources, as with numbers of a wide range.
    #[inline(always)]
    pub(super) fn min_cost(
        &mut self,
        node: u32,
        resources: &R,
        samples: &[R],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<&mut u64>> {
        while !self.is_last(resources) {
            let signature = self.pivots.signature(resources);
            self.last = self
                .distinct
                .intern(SignedResources { signature, resources: resources.clone() }, tracker)?;
            if !self.is_last(resources) && !self.add_pivot(resources, samples, tracker)? {
                return Ok(None);
            }
        }
        tracker.reserve(&mut self.costs, 1)?;
        let block = self.blocks.intern((self.last, node / BLOCK_LEN), tracker)? as usize;
        if block == self.costs.len() {
            self.costs.push([u64::MAX; _]);
        }
        Ok(Some(&mut self.costs[block][(node % BLOCK_LEN) as usize]))
    }

    #[inline(always)]
    fn is_last(&self, query: &R) -> bool {
        self.distinct.keys.get(self.last as usize).is_some_and(
            |SignedResources { resources, .. }| {
                query.is_no_worse_than(resources) && resources.is_no_worse_than(query)
            },
        )
    }

    /// Adds a pivot that separates `query` from the last lookup. Returns `false` if it cannot.
    #[cold]
    fn add_pivot(
        &mut self,
        query: &R,
        samples: &[R],
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let pivots = &mut self.pivots;
        if let ([], [start, ..]) = (&pivots.resources[..], samples) {
            pivots.is_improving = !start.is_no_worse_than(query);
        }
        let colliding = &self.distinct.keys[self.last as usize].resources;
        let existing = self.distinct.keys.iter().map(|existing| &existing.resources);
        let separates = |pivot: &&R| {
            pivots.signature_bit(pivot, query) != pivots.signature_bit(pivot, colliding)
        };
        let pivot = samples.iter().chain(existing).chain([query]).find(separates);
        let Some(pivot) = pivot.filter(|_| pivots.resources.len() < MAX_PIVOTS).cloned() else {
            return Ok(false);
        };
        tracker.reserve(&mut pivots.resources, 1)?;
        self.distinct.update_keys(|existing| {
            existing.signature = existing.signature << 1
                | u64::from(pivots.signature_bit(&pivot, &existing.resources));
        });
        pivots.resources.push(pivot);
        Ok(true)
    }
}
