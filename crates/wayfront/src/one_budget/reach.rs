//! The cells that a budget reaches, and the minimum budget that reaches a goal. Costs are ignored.
//!
//! Labels are expanded in order of the amount used since the last refill, up to a threshold. The
//! threshold rises only when no label is within it, as in Prim's algorithm on the refill cells. A
//! cell is expanded again only when a nearer refill is reached, which happens a few times.

use super::cell_query::CellQuery;
use super::map::{CLOSED, Edge, Map, STRIP_HEIGHT};
use crate::position::Position;
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// An entry that no label can improve: that of a start, a closed cell, or a refill within reach.
const SETTLED: u32 = u32::MAX - 1;
/// The low bit of an entry.
const IS_GOAL: u32 = 1;

/// The entry of a cell that is entered having used `amount`. Less is greater, and 0 is unreached.
#[inline(always)]
fn to_entry(amount: u32) -> u32 {
    2 * CLOSED.saturating_sub(amount)
}

pub(super) struct Reach<'a> {
    map: &'a Map,
    /// The best [entry](to_entry) of each cell, before its own resource cost is paid.
    entries: Pages<u32>,
    threshold: u32,
    /// The least amount that a label has used on reaching a goal.
    goal_amount: u32,
    /// The cells to leave with a full budget: the starts, and then the refills that are reached.
    sources: Vec<u32>,
    /// The cells to expand, by the amount used on leaving them: up to the threshold, and above it.
    near: BucketQueue<u32>,
    far: BucketQueue<u32>,
    /// Cells, each with the amount used on entering it.
    successors: Vec<(u32, u32)>,
}

impl<'a> Reach<'a> {
    /// Finds every cell that `budget` reaches, unless it reaches one of `goals` first. No start may
    /// be a goal, and `budget` must be below [`CLOSED`].
    pub(super) fn search(
        map: &'a Map,
        CellQuery { starts, goals, budget }: CellQuery,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let sources = tracker.allocate_copy(starts)?;
        let mut entries = tracker.allocate_pages(map.cells.len())?;
        goals.iter().for_each(|&goal| entries[goal as usize] = IS_GOAL);
        sources.iter().for_each(|&start| entries[start as usize] = SETTLED);
        let mut reach = Self {
            map,
            entries,
            threshold: budget,
            goal_amount: CLOSED,
            sources,
            near: BucketQueue::new(),
            far: BucketQueue::new(),
            successors: Vec::new(),
        };
        reach.expand_within_threshold(&mut Vec::new(), tracker)?;
        Ok(reach)
    }

    /// Calls `visit` with each cell that a route within the budget enters.
    pub(super) fn visit_entered(&self, mut visit: impl FnMut(Position)) {
        for (column_index, entries) in self.entries.as_chunks::<STRIP_HEIGHT>().0.iter().enumerate()
        {
            if entries.iter().fold(0, |bits, entry| bits | entry) == 0 {
                continue;
            }
            for (cell, entry) in (column_index * STRIP_HEIGHT..).zip(entries) {
                let amount = CLOSED.saturating_sub(entry / 2) + self.map.tile(cell).resource_cost;
                if amount <= self.threshold {
                    visit(self.map.position(cell));
                }
            }
        }
    }

    /// Raises the budget until it reaches a goal, and returns it. `None` if no budget does.
    pub(super) fn find_minimum_budget(
        mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u32>> {
        let mut batch = Vec::new();
        while self.goal_amount > self.threshold {
            if !self.far.pop_bucket(&mut batch, tracker)? {
                return Ok(None);
            }
            self.threshold = self.far.floor() as u32;
            self.expand_batch(&mut batch, self.threshold, tracker)?;
            self.expand_within_threshold(&mut batch, tracker)?;
        }
        Ok(Some(self.threshold))
    }

    /// Runs one multi-source Dijkstra search for each generation of sources.
    fn expand_within_threshold(
        &mut self,
        batch: &mut Vec<u32>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        while self.goal_amount > self.threshold {
            if self.near.pop_bucket(batch, tracker)? {
                self.expand_batch(batch, self.near.floor() as u32, tracker)?;
                continue;
            }
            self.near.clear();
            if self.sources.is_empty() {
                break;
            }
            std::mem::swap(batch, &mut self.sources);
            self.push_successors(batch, 0, tracker)?;
        }
        Ok(())
    }

    /// Expands cells that are left having used `amount`. Refills among them become sources.
    fn expand_batch(
        &mut self,
        batch: &mut Vec<u32>,
        amount: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        for cell in batch.extract_if(.., |cell| self.map.tile(*cell as usize).refills) {
            if std::mem::replace(&mut self.entries[cell as usize], SETTLED) != SETTLED {
                tracker.push(&mut self.sources, cell)?;
            }
        }
        self.push_successors(batch, amount, tracker)
    }

    fn push_successors(
        &mut self,
        batch: &[u32],
        amount: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let Self { map, near, far, successors, threshold, goal_amount, .. } = self;
        let (entries, max_count) = (&mut *self.entries, batch.len() * map.edges.len());
        tracker.count_states(batch.len() as u64)?;
        if successors.len() < max_count {
            tracker.reserve(successors, max_count)?;
            successors.resize(max_count, (0, 0));
        }
        // One loop for each move keeps its offsets in registers, and has no unpredictable branch.
        let (successors, mut count) = (&mut successors[..], 0);
        for (move_index, edge @ &Edge { resource_cost, .. }) in map.edges.iter().enumerate() {
            let (amount, is_diagonal) = (amount + resource_cost, map.is_diagonal(move_index));
            let entry = to_entry(amount);
            let mut add_successor = |cell: usize, is_allowed: bool| {
                let next = edge.head(cell);
                successors[count] = (next as u32, amount);
                count += usize::from(is_allowed & (entries[next] < entry));
            };
            let cells = batch.iter().map(|&cell| cell as usize);
            if is_diagonal {
                cells.for_each(|cell| {
                    add_successor(cell, map.allowed_moves::<false>(cell) >> move_index & 1 == 1)
                });
            } else {
                cells.for_each(|cell| add_successor(cell, true));
            }
        }
        for &(cell, amount) in &successors[..count] {
            let (existing, tile) = (entries[cell as usize], map.tile(cell as usize));
            let (entry, amount) = (to_entry(amount), amount + tile.resource_cost);
            if tile.resource_cost == CLOSED {
                entries[cell as usize] = SETTLED;
            } else if existing < entry && amount < CLOSED {
                entries[cell as usize] = entry | existing & IS_GOAL;
                if existing & IS_GOAL != 0 {
                    *goal_amount = amount.min(*goal_amount);
                }
                let queue = if amount <= *threshold { &mut *near } else { &mut *far };
                queue.push_or_drop(amount.into(), cell, tracker)?;
            }
        }
        Ok(())
    }
}
