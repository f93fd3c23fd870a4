//! One direction of the bidirectional search: Dial's algorithm over labels, a bucket at a time.
//!
//! Each phase is a loop over a bucket with no data-dependent branch: settle the labels, list the
//! neighbors that they improve, and queue those.

use super::label::{Entry, Label, TILE_BITS};
use super::log::Log;
use super::potential::Potential;
use crate::one_budget::map::{Edge, Map, STRIP_HEIGHT};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// A tile, as one direction sees it.
#[derive(Clone, Copy, Default)]
struct TileEffect {
    cost: u32,
    resource_cost: u32,
    /// A capacity must exceed this to enter.
    threshold: u32,
    /// The capacity after a refill, or 0.
    refilled_capacity: u32,
}

impl TileEffect {
    /// The capacity with which a label that entered with `capacity` leaves.
    #[inline(always)]
    fn pay(self, capacity: u32) -> u32 {
        capacity.saturating_sub(self.resource_cost).max(self.refilled_capacity)
    }
}

/// A label with its complete key.
#[derive(Clone, Copy)]
pub(super) struct KeyedLabel<const STEPS: usize> {
    pub(super) key: u64,
    pub(super) label: Label<STEPS>,
}

/// What stays constant during the search of one direction.
struct Rules<'a, P, const STEPS: usize> {
    map: &'a Map,
    steps: [Edge; STEPS],
    /// What each move adds to a label whose move is 0, by the cell's row in its strip.
    label_offsets: [[u64; STEPS]; STRIP_HEIGHT],
    lengths: [u64; STEPS],
    is_backward: bool,
    potential: P,
    effects: [TileEffect; 1 << TILE_BITS],
    blocks: [bool; 1 << TILE_BITS],
}

impl<P: Potential, const STEPS: usize> Rules<'_, P, STEPS> {
    /// A cell costs the same from every side, so its labels are queued in order of key. Dominance
    /// is then decided when a label is queued, and no label is queued in vain.
    const SETTLES_ON_PUSH: bool = STEPS == 4 && P::IS_ZERO;

    /// What the last move of `label` adds to its key.
    #[inline(always)]
    fn compute_step<E: Entry>(&self, entries: &[E], label: Label<STEPS>) -> u64 {
        let (cell, move_index) = (label.cell(), label.move_index());
        let cost = |cell: usize| u64::from(self.effects[entries[cell].tile_index()].cost);
        let previous = self.steps[move_index].tail(cell);
        if Self::SETTLES_ON_PUSH {
            cost(cell)
        } else if P::IS_ZERO {
            cost(if self.is_backward { previous } else { cell }) * self.lengths[move_index]
        } else {
            let difference = self.potential.get(cell) - self.potential.get(previous);
            (cost(cell) + cost(previous)).wrapping_add_signed(difference)
        }
    }

    /// Writes to `output` the undominated successors of `label`, which leaves its cell with
    /// `capacity`. Each has its parent's fraction. Returns their count.
    #[inline(always)]
    fn list_successors<E: Entry>(
        &self,
        entries: &[E],
        label: Label<STEPS>,
        capacity: u32,
        output: &mut [Label<STEPS>],
    ) -> usize {
        let base = Label::<STEPS>::new(label.cell(), 0, capacity).with_fraction(label.key(0));
        let offsets = &self.label_offsets[label.cell() % STRIP_HEIGHT];
        let (mut count, mut is_blocked) = (0, [false; 4]);
        for move_index in 0..4 {
            let successor = Label(base.0.wrapping_add(offsets[move_index]));
            let entry = entries[successor.cell()];
            output[count] = successor;
            count += usize::from(entry.is_below(capacity));
            is_blocked[move_index] = STEPS == 8 && self.blocks[entry.tile_index()];
        }
        let allowed_moves = if STEPS == 8 { self.map.get_move_mask(is_blocked) } else { 0 };
        for (move_index, &offset) in (4..).zip(&offsets[4..]) {
            let successor = Label(base.0.wrapping_add(offset));
            output[count] = successor;
            count += usize::from(entries[successor.cell()].is_below(capacity))
                & (allowed_moves >> move_index) as usize;
        }
        count
    }

    /// Queues `successors` in reverse order. If a label was queued before one of equal key that
    /// dominates it, their successors are then tried in the opposite order.
    #[inline(always)]
    fn push_successors<E: Entry>(
        &self,
        entries: &mut [E],
        ring: &mut [Vec<Label<STEPS>>],
        bucket: u64,
        successors: &[Label<STEPS>],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let mask = ring.len() - 1;
        if Self::SETTLES_ON_PUSH && self.map.has_uniform_cost() {
            let queued = &mut ring[(bucket + self.map.min_step_cost as u64) as usize & mask];
            let mut len = queued.len();
            tracker.reserve(queued, successors.len())?;
            queued.resize(len + successors.len(), Label::default());
            let labels = &mut queued[..];
            for &label in successors.iter().rev() {
                labels[len] = label;
                len += usize::from(try_raise(entries, label));
            }
            queued.truncate(len);
            return Ok(());
        }
        for &label in successors.iter().rev() {
            let key = label.key(bucket) + self.compute_step(entries, label);
            let queued = &mut ring[(key >> Label::<STEPS>::FRACTION_BITS) as usize & mask];
            let is_kept = !Self::SETTLES_ON_PUSH || try_raise(entries, label);
            let len = queued.len();
            tracker.push(queued, label.with_fraction(key))?;
            queued.truncate(len + usize::from(is_kept));
        }
        Ok(())
    }
}

/// Records `label` unless it is dominated, and returns whether it did.
#[inline(always)]
fn try_raise<E: Entry, const STEPS: usize>(entries: &mut [E], label: Label<STEPS>) -> bool {
    let entry = &mut entries[label.cell()];
    std::mem::replace(entry, entry.raise_to(label.capacity())).is_below(label.capacity())
}

/// Removes the dominated labels of a bucket, and records the others in `entries`.
#[inline(always)]
fn settle<E: Entry, const STEPS: usize>(entries: &mut [E], batch: &mut Vec<Label<STEPS>>) {
    if STEPS == 8 {
        retain_without_branches(batch, |label| entries[label.cell()].is_below(label.capacity()));
        batch.sort_unstable_by_key(|label| label.rank());
    }
    retain_without_branches(batch, |label| try_raise(entries, label));
}

pub(super) struct Side<'a, E, P, const STEPS: usize> {
    rules: Rules<'a, P, STEPS>,
    /// Sorted.
    sources: Vec<u32>,
    entries: Pages<E>,
    /// The queue. Its length is a power of two above the longest step.
    ring: Vec<Vec<Label<STEPS>>>,
    /// Every label in a lower bucket has been expanded. `None` once the queue is empty.
    bucket: Option<u64>,
    pub(super) log: Log<STEPS>,
    successors: Vec<Label<STEPS>>,
}

impl<'a, E: Entry, P: Potential, const STEPS: usize> Side<'a, E, P, STEPS> {
    const SETTLES_ON_PUSH: bool = Rules::<P, STEPS>::SETTLES_ON_PUSH;

    pub(super) fn new(
        map: &'a Map,
        is_backward: bool,
        sources: &[u32],
        budget: u32,
        potential: P,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let steps: [Edge; STEPS] = *map.edges.first_chunk().expect("there are steps");
        let (mut effects, mut blocks) = ([TileEffect::default(); _], [false; _]);
        let mut initial_entries = [E::zeroed(); 1 << TILE_BITS];
        for (index, tile) in map.tiles.iter().enumerate() {
            let resource_cost = tile.resource_cost + steps[0].resource_cost;
            // A route pays and then refills, so the backward search refills and then pays.
            let (threshold, refilled_capacity) = match (tile.refills, is_backward) {
                _ if resource_cost > budget => (E::MAX_CAPACITY, 0),
                (false, _) => (resource_cost, 0),
                (true, false) => (resource_cost, budget + 1),
                (true, true) => (0, budget + 1 - resource_cost),
            };
            effects[index] =
                TileEffect { cost: tile.cost as u32, resource_cost, threshold, refilled_capacity };
            blocks[index] = tile.blocks;
            initial_entries[index] = E::from_bits(threshold << TILE_BITS | index as u32);
        }
        let mut entries = tracker.allocate_pages(map.cells.len())?;
        map.fill_by_tile(&mut entries, &initial_entries);
        let ring_len = (super::count_buckets_per_step::<P>(map) + 1).next_power_of_two();
        let (log, successors) = Default::default();
        let label_offsets = map.collect_offsets::<STEPS>().map(|offsets| {
            std::array::from_fn(|move_index| {
                Label::<STEPS>::new(0, move_index, 0)
                    .0
                    .wrapping_add_signed(offsets[move_index].into())
            })
        });
        let lengths = steps.map(|edge| edge.length as u64);
        let rules =
            Rules { map, steps, label_offsets, lengths, is_backward, potential, effects, blocks };
        let mut sources = tracker.allocate_copy(sources)?;
        sources.sort_unstable();
        let ring = vec![Vec::new(); ring_len as usize];
        let mut side = Self { rules, sources, entries, ring, bucket: Some(0), log, successors };
        side.push_sources(budget + 1, tracker)?;
        Ok(side)
    }

    /// A route leaves a start without paying for it, but pays for the goal.
    fn push_sources(&mut self, capacity: u32, tracker: &mut LimitTracker) -> SearchResult<()> {
        for index in 0..self.sources.len() {
            let cell = self.sources[index] as usize;
            let (label, bucket) = (Label::new(cell, 0, capacity), self.get_source_key(cell));
            let Self { rules, entries, ring, .. } = self;
            if !rules.is_backward {
                let successors = &mut [Label::default(); STEPS];
                let count = rules.list_successors(entries, label, capacity, successors);
                rules.push_successors(entries, ring, 0, &successors[..count], tracker)?;
            } else if !Self::SETTLES_ON_PUSH || try_raise(entries, label) {
                tracker.push(&mut ring[bucket as usize], label)?;
            }
        }
        Ok(())
    }

    fn get_source_key(&self, cell: usize) -> u64 {
        if self.rules.is_backward { self.get_shared_cost(cell) } else { 0 }
    }

    #[inline(always)]
    fn get_effect(&self, cell: usize) -> TileEffect {
        self.rules.effects[self.entries[cell].tile_index()]
    }

    /// The cost that the keys of both directions include at `cell`.
    pub(super) fn get_shared_cost(&self, cell: usize) -> u64 {
        if Self::SETTLES_ON_PUSH { self.get_effect(cell).cost.into() } else { 0 }
    }

    /// Every label with a lower key has been expanded. `None` if all have.
    pub(super) fn min_key(&self) -> Option<u64> {
        self.bucket.map(|bucket| bucket << Label::<STEPS>::FRACTION_BITS)
    }

    /// The capacity with which `label` leaves its cell.
    pub(super) fn pay(&self, label: Label<STEPS>) -> u32 {
        self.get_effect(label.cell()).pay(label.capacity())
    }

    /// The greatest capacity with which a settled label leaves `cell`, or 0.
    #[inline(always)]
    pub(super) fn get_max_capacity(&self, cell: usize) -> u32 {
        let (capacity, effect) = (self.entries[cell].capacity(), self.get_effect(cell));
        if capacity > effect.threshold { effect.pay(capacity) } else { 0 }
    }

    /// Expands whole buckets until it has expanded `quota` labels, and returns the count.
    #[inline(never)]
    pub(super) fn advance(&mut self, quota: u64, tracker: &mut LimitTracker) -> SearchResult<u64> {
        let Some(mut bucket) = self.bucket else { return Ok(0) };
        let Self { rules, entries, ring, log, successors, .. } = self;
        let (entries, ring) = (&mut entries[..], &mut ring[..]);
        let (mask, mut expanded_count, mut empty_count) = (ring.len() - 1, 0, 0);
        self.bucket = loop {
            let queued = &mut ring[bucket as usize & mask];
            if queued.is_empty() {
                (bucket, empty_count) = (bucket + 1, empty_count + 1);
                if empty_count > mask {
                    break None;
                }
                continue;
            } else if expanded_count >= quota {
                break Some(bucket);
            }
            if !Self::SETTLES_ON_PUSH {
                settle(entries, queued);
            }
            let len = queued.len();
            tracker.count_states(len as u64)?;
            (expanded_count, empty_count) = (expanded_count + len as u64, 0);
            if successors.len() < STEPS * len {
                tracker.reserve(successors, STEPS * len)?;
                successors.resize(STEPS * len, Label::default());
            }
            let mut count = 0;
            for (&label, logged) in queued.iter().zip(log.reserve(len, tracker)?) {
                *logged = label;
                let effect = rules.effects[entries[label.cell()].tile_index()];
                let output = &mut successors[count..count + STEPS];
                count +=
                    rules.list_successors(entries, label, effect.pay(label.capacity()), output);
            }
            log.commit(bucket, len);
            queued.clear();
            rules.push_successors(entries, ring, bucket, &successors[..count], tracker)?;
        };
        Ok(expanded_count)
    }

    /// The queued labels, by bucket.
    pub(super) fn iter_queue(&self) -> impl Iterator<Item = (u64, &[Label<STEPS>])> {
        let buckets = self.bucket.into_iter().flat_map(|first| (first..).take(self.ring.len()));
        buckets.map(|bucket| (bucket, &self.ring[bucket as usize % self.ring.len()][..]))
    }

    /// The moves from a source to `end`, last first. A label's last move gives the cell and the key
    /// of its parent, so the log needs no parent pointers.
    pub(super) fn trace_moves(
        &self,
        end: KeyedLabel<STEPS>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<u32>> {
        let is_source = |cell: usize, key: u64| {
            key == self.get_source_key(cell) && self.sources.binary_search(&(cell as u32)).is_ok()
        };
        let (mut moves, mut log) = (Vec::new(), self.log.iter());
        let KeyedLabel { mut key, mut label } = end;
        let mut is_complete = self.rules.is_backward && is_source(label.cell(), key);
        while !is_complete {
            tracker.poll_limits()?;
            tracker.push(&mut moves, label.move_index() as u32)?;
            key -= self.rules.compute_step(&self.entries, label);
            let cell = self.rules.steps[label.move_index()].tail(label.cell());
            is_complete = is_source(cell, key);
            if !is_complete {
                let is_parent = |bucket: u64, parent: Label<STEPS>| {
                    parent.cell() == cell
                        && parent.key(bucket) == key
                        && self.pay(parent) >= label.capacity()
                };
                let mut batches =
                    log.by_ref().filter(|batch| batch.0 == key >> Label::<STEPS>::FRACTION_BITS);
                let parent = batches.find_map(|(bucket, batch)| {
                    batch.iter().copied().find(|&parent| is_parent(bucket, parent))
                });
                label = parent.expect("a parent is expanded before its child");
            }
        }
        Ok(moves)
    }
}

#[inline(always)]
fn retain_without_branches<T: Copy>(items: &mut Vec<T>, mut should_keep: impl FnMut(T) -> bool) {
    let (slice, mut count) = (&mut items[..], 0);
    for index in 0..slice.len() {
        let item = slice[index];
        slice[count] = item;
        count += usize::from(should_keep(item));
    }
    items.truncate(count);
}
