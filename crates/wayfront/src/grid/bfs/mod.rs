//! Breadth-first search that keeps only the label of maximum capacity at each cell.
//!
//! Invariant: after layer `depth`, `best[cell]` is the maximum capacity with which a route of at
//! most `depth` moves enters the cell, before its break cost is subtracted. It is initialized to
//! that break cost, so one comparison tests both that the cell can be entered and that the label is
//! not dominated.

mod backpointers;
mod expand;

use std::hint::select_unpredictable;

use super::lane::Lane;
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::workspace::Workspace;
use super::{Grid, Position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use backpointers::Backpointers;
use expand::{Neighbors, pack_label};

/// When this many consecutive layers take the same directions, they are in straight corridors,
/// where branches are predicted well and are nearly twice as fast as branch-free code.
const MIN_PREDICTABLE_LAYERS: usize = 6;
/// Spare frontier capacity, so that finished layers are rarely compacted.
const FRONTIER_SLACK: usize = 1024;

pub(super) struct BreadthFirstSearch<'a, L> {
    break_costs: &'a [u8],
    neighbors: Neighbors,
    best: &'a mut [L],
    /// The current layer is `frontier[head..tail]`.
    frontier: &'a mut Vec<u64>,
    head: usize,
    tail: usize,
    depth: u64,
    /// With no breaks to count, a cell's first label is its only one.
    is_plain: bool,
    /// With one start, a cell's labels are an even number of layers apart. A greater capacity in
    /// `best` for a queued label therefore comes from its own layer, and supersedes it.
    has_one_start: bool,
    backpointers: Backpointers<'a>,
}

/// Answers a query with BFS alone.
pub(super) fn search<L: Lane>(
    query: &Query,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<KernelResult> {
    let goal = query.grid.index(query.goal);
    let mut search = BreadthFirstSearch::<L>::new(
        query.grid,
        &[query.start],
        query.wall_policy,
        workspace,
        tracker,
    )?;
    let mut answer = KernelResult::default();
    loop {
        let previous = search.best[goal];
        let improved = |best: &[L]| best[goal] != previous;
        let reached = match query.output {
            OutputKind::Route => search.advance::<true>(improved, tracker),
            _ => search.advance::<false>(improved, tracker),
        };
        tracker.raise_lower_bound(answer.front.first().map_or(search.depth, |&(cost, _)| cost));
        if !reached? {
            return Ok(answer);
        }
        let capacity: u32 = search.best[goal].into();
        let breaks = query.wall_policy.breaks() + 1 - capacity + query.goal_break_cost();
        answer.front.push((search.depth, breaks.into()));
        if query.output == OutputKind::Route {
            let layer = &search.frontier[search.head..search.tail];
            let later_count =
                layer.iter().rev().take_while(|&&a| a != pack_label(goal, capacity)).count();
            answer.moves =
                search.backpointers.trace_moves(later_count, search.depth as usize, tracker)?;
        }
        if query.is_complete_with(breaks) {
            return Ok(answer);
        }
    }
}

impl<'a, L: Lane> BreadthFirstSearch<'a, L> {
    pub(super) fn new(
        grid: &'a Grid,
        starts: &[Position],
        wall_policy: WallPolicy,
        workspace: &'a mut Workspace,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let best = workspace.lanes.reserve_slice::<L>(grid.break_costs().len(), tracker)?;
        for (best, &break_cost) in best.iter_mut().zip(grid.break_costs()) {
            *best = L::from_break_cost(wall_policy.break_cost(break_cost));
        }
        let frontier = &mut workspace.frontier;
        frontier.clear();
        let capacity = wall_policy.breaks() + 1;
        for &start in starts {
            best[grid.index(start)] = L::narrow(capacity);
            tracker.push(frontier, pack_label(grid.index(start), capacity))?;
        }
        Ok(Self {
            break_costs: grid.break_costs(),
            neighbors: Neighbors::new(grid.stride()),
            best,
            frontier,
            head: 0,
            tail: starts.len(),
            depth: 0,
            is_plain: wall_policy.breaks() == 0,
            has_one_start: starts.len() == 1,
            backpointers: Backpointers::new(&mut workspace.backpointers),
        })
    }

    /// The number of moves to the current layer.
    pub(super) fn depth(&self) -> u64 {
        self.depth
    }

    /// The cells of the current layer.
    pub(super) fn layer(&self) -> impl Iterator<Item = usize> {
        self.frontier[self.head..self.tail].iter().map(|&pack_label| pack_label as u32 as usize)
    }

    /// Expands layers until `should_pause` returns `true`, or the frontier is empty (`false`).
    pub(super) fn advance<const RECORD_PATH: bool>(
        &mut self,
        should_pause: impl Fn(&[L]) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        while self.head < self.tail {
            self.reserve_layer::<RECORD_PATH>(tracker)?;
            let first = self.head;
            let is_paused = if self.is_plain {
                self.expand_layers::<RECORD_PATH, true>(&should_pause)
            } else {
                self.expand_layers::<RECORD_PATH, false>(&should_pause)
            };
            tracker.count_states((self.head - first) as u64)?;
            if is_paused {
                return Ok(self.head < self.tail);
            }
        }
        Ok(false)
    }

    /// Ensures that the frontier and the backpointers have capacity for the next layer.
    fn reserve_layer<const RECORD_PATH: bool>(
        &mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let width = self.tail - self.head;
        if self.tail + 4 * width > self.frontier.len() {
            self.frontier.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, width);
            if 5 * width + FRONTIER_SLACK > self.frontier.len() {
                let len = 6 * width + FRONTIER_SLACK;
                tracker.reserve(self.frontier, len - self.frontier.len())?;
                self.frontier.resize(len, 0);
            }
        }
        if RECORD_PATH {
            self.backpointers.reserve(self.frontier.len(), tracker)?;
        }
        Ok(())
    }

    /// Expands complete layers while the frontier has capacity. Returns whether `should_pause`
    /// ended it.
    #[inline(never)]
    fn expand_layers<const RECORD_PATH: bool, const PLAIN: bool>(
        &mut self,
        should_pause: impl Fn(&[L]) -> bool,
    ) -> bool {
        let (best, frontier) = (&mut *self.best, &mut self.frontier[..]);
        let (break_costs, has_one_start) = (&self.break_costs[..best.len()], self.has_one_start);
        let neighbors = &self.neighbors;
        let (mut head, mut tail, mut depth) = (self.head, self.tail, self.depth);
        let mut backpointers = self.backpointers.writer();
        let (mut is_paused, mut repeat_count, mut last_checksum) = (false, 0, 0);
        while !is_paused && head < tail && tail + 4 * (tail - head) <= frontier.len() {
            let (end, mut direction_checksum) = (tail, 0);
            macro_rules! expand_layer {
                ($relax:ident) => {
                    while head < end {
                        let (cell, before) = (frontier[head] as u32, (frontier[head] >> 32) as u32);
                        let cell = cell as usize;
                        let capacity = if PLAIN {
                            1
                        } else {
                            let superseded = has_one_start & (best[cell].into() != before);
                            select_unpredictable(
                                superseded,
                                0,
                                before - u32::from(break_costs[cell]),
                            )
                        };
                        let out = &mut frontier[tail..tail + 4];
                        let (count, direction_mask) = neighbors.$relax(best, cell, capacity, out);
                        if RECORD_PATH {
                            backpointers.push(direction_mask as u64);
                        }
                        direction_checksum += direction_mask;
                        head += 1;
                        tail += count;
                    }
                };
            }
            if repeat_count >= MIN_PREDICTABLE_LAYERS {
                expand_layer!(relax_with_branches);
            } else {
                expand_layer!(relax_without_branches);
            }
            repeat_count =
                select_unpredictable(direction_checksum == last_checksum, repeat_count + 1, 0);
            last_checksum = direction_checksum;
            depth += 1;
            is_paused = should_pause(best);
        }
        (self.head, self.tail, self.depth) = (head, tail, depth);
        is_paused
    }
}
