//! The per-cell search state, in nine bytes, and the queue of open cells.

use super::{CostMap, STEPS, offset_position};
use crate::grid::Position;
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::{Pages, prefetch};
use crate::support::table::{Table, View};

/// Replaces the index into [`STEPS`] for a start cell.
pub const START: u8 = 8;
const MOVE: u8 = 15;
const SETTLED: u8 = 16;
const GOAL: u8 = 32;

pub struct DistanceTable {
    /// The complement of each cost, so that 0 is unreached. Typed for [`Self::take_costs`].
    costs: Table<f64>,
    /// Never cleared: apart from `GOAL`, a cell's flags are undefined until it is reached.
    flags: Pages<u8>,
    queue: BucketQueue<[u32; 2]>,
}

impl DistanceTable {
    pub fn new() -> Self {
        Self { costs: Table::default(), flags: Pages::default(), queue: BucketQueue::new() }
    }

    pub fn reset(&mut self, cells: usize, tracker: &mut LimitTracker) -> SearchResult<()> {
        self.queue.clear();
        self.costs.reset(cells, tracker)?;
        if self.flags.is_empty() {
            self.flags = Pages::zeroed(cells)?;
        }
        tracker.charge(cells)
    }

    #[inline(always)]
    pub fn view(&mut self) -> TableView<'_> {
        let costs = self.costs.view();
        TableView { flags: &mut self.flags[..costs.items.len()], costs, queue: &mut self.queue }
    }

    /// Takes the costs out of the table, after a search whose costs were float bit patterns.
    pub fn take_costs(&mut self) -> Pages<f64> {
        let mut costs = self.costs.take();
        for cost in costs.iter_mut() {
            *cost = f64::from_bits((!cost.to_bits()).min(f64::INFINITY.to_bits()));
        }
        costs
    }
}

/// A [`DistanceTable`] as slices, which a hot loop can keep in registers.
pub struct TableView<'a> {
    costs: View<'a, f64>,
    flags: &'a mut [u8],
    pub queue: &'a mut BucketQueue<[u32; 2]>,
}

impl TableView<'_> {
    pub fn set_goal(&mut self, cell: usize, is_goal: bool) {
        self.flags[cell] = self.flags[cell] & !GOAL | if is_goal { GOAL } else { 0 };
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: usize) -> bool {
        self.flags[cell] & GOAL != 0
    }

    /// The minimum cost known, or `u64::MAX`.
    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u64 {
        !self.costs.items[cell].to_bits()
    }

    /// Records a cheaper `label` and queues it, unless `cell` is settled.
    #[inline(always)]
    pub fn improve(
        &mut self,
        label: Label,
        cell: usize,
        key: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let Label { position, step_index, cost } = label;
        let flags = self.flags[cell];
        // Rounding can make a settled cell appear cheaper by one ulp.
        if (flags & SETTLED != 0) & (self.cost(cell) != u64::MAX) {
            return Ok(());
        }
        self.record(cell, step_index, cost);
        let key = key.max(self.queue.floor());
        self.queue.push_or_drop(key, [position.0 as u32, position.1 as u32], tracker)
    }

    /// Records a cheaper label that is expanded immediately, and so is not queued.
    #[inline(always)]
    pub fn record(&mut self, cell: usize, step_index: u8, cost: u64) {
        self.costs.set(cell, f64::from_bits(!cost));
        self.flags[cell] = self.flags[cell] & GOAL | step_index;
    }

    /// Prefetches the neighborhood of a cell that will soon be settled.
    #[inline(always)]
    pub fn prefetch_upcoming<const BY_CELL: bool>(&self, map: &CostMap) {
        if let Some(&[row, column]) = self.queue.peek_ahead() {
            let cell = map.index((row as usize, column as usize));
            for cell in [cell.wrapping_sub(map.columns), cell, cell + map.columns] {
                prefetch(self.costs.items, cell);
                prefetch(self.flags, cell);
                prefetch(map.cells, cell);
                if BY_CELL {
                    prefetch(map.cell_costs.unwrap_or_default(), cell);
                }
            }
        }
    }

    /// Settles a cell with the queue's current key, if one remains, and returns whether it is a
    /// goal.
    #[inline(always)]
    pub fn settle(&mut self, columns: usize) -> Option<(Label, bool)> {
        loop {
            let [row, column] = self.queue.pop()?.map(|coordinate| coordinate as usize);
            let cell = row * columns + column;
            let flags = self.flags[cell];
            if flags & SETTLED == 0 {
                self.flags[cell] = flags | SETTLED;
                let label = Label {
                    position: (row, column),
                    step_index: flags & MOVE,
                    cost: self.cost(cell),
                };
                return Some((label, flags & GOAL != 0));
            }
        }
    }

    /// Traces the route to `end`. After a jump point search, `lengths` has the costs of a straight
    /// and a diagonal move, and each jump starts at the first earlier cell whose cost matches.
    pub fn trace(
        &self,
        map: &CostMap,
        end: Position,
        lengths: Option<[u64; 2]>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Position>> {
        let mut path = Vec::new();
        let (mut position, mut step_index, mut cost) = (end, START, self.cost(map.index(end)));
        loop {
            tracker.push(&mut path, position)?;
            let cell = map.index(position);
            if lengths.is_none() || self.cost(cell) == cost {
                step_index = self.flags[cell] & MOVE;
            }
            let Some(&step) = STEPS.get(usize::from(step_index)) else { break };
            cost -= lengths.map_or(0, |lengths| lengths[usize::from(step_index / 4)]);
            position = offset_position(position, step, -1);
        }
        path.reverse();
        Ok(path)
    }
}

pub struct Label {
    pub position: Position,
    /// An index into [`STEPS`], or [`START`].
    pub step_index: u8,
    pub cost: u64,
}
