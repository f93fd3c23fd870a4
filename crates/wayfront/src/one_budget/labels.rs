//! The label-setting search: A* over (cell, remaining budget) states, with dominance.

use super::heuristic::Heuristic;
use super::map::{CLOSED, Edge, Map};
use super::path::Path;
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;
use crate::support::parent_tree::{NO_PARENT, ParentTree};
use crate::support::staircase::Staircases;
use crate::support::table::Table;

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) cost: f64,
    pub(super) cell: u32,
    pub(super) remaining: u32,
    /// The parent's index in the search tree, and the move from there.
    parent: u32,
    move_index: u32,
}

/// The tables of the search, which are reused by the next.
pub(super) struct Labels {
    queue: BucketQueue<Label>,
    /// The index of the move to each expanded label.
    tree: ParentTree<u32>,
    /// If the heuristic ignores the budget, a cell's labels are expanded in order of cost. One
    /// number then decides dominance: the maximum remaining budget of an expanded label, plus one.
    max_remaining: Table<u32>,
    /// Otherwise each cell has the (used, cost) pairs of its expanded labels.
    staircases: Staircases<u32, f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) map: &'a Map,
    pub(super) starts: &'a [u32],
    pub(super) budget: u32,
    /// Labels whose cost plus the heuristic exceeds this are pruned.
    pub(super) max_cost: f64,
    pub(super) keeps_routes: bool,
}

/// What a search does with a label that is not dominated.
pub(super) enum VisitAction {
    Expand,
    Skip,
    Stop,
}

impl Default for Labels {
    fn default() -> Self {
        let (max_remaining, staircases) = Default::default();
        Self { queue: BucketQueue::new(), tree: ParentTree::default(), max_remaining, staircases }
    }
}

impl Labels {
    /// Calls `visit` with each non-dominated label and its cost plus the heuristic, in increasing
    /// order.
    pub(super) fn search<H: Heuristic>(
        &mut self,
        search: Search,
        heuristic: H,
        tracker: &mut LimitTracker,
        visit: impl FnMut(&Label, f64) -> VisitAction,
    ) -> SearchResult<()> {
        let Search { map, .. } = search;
        self.queue.clear();
        self.tree.clear();
        tracker.charge(self.tree.allocated_bytes())?;
        if H::DEPENDS_ON_RESOURCE {
            self.staircases.reset(map.cells.len(), tracker)?;
        } else {
            self.max_remaining.reset(map.cells.len(), tracker)?;
        }
        if map.has_diagonals {
            self.run::<H, 8>(search, heuristic, tracker, visit)
        } else {
            self.run::<H, 4>(search, heuristic, tracker, visit)
        }
    }

    /// The route to a label of the last search.
    pub(super) fn trace_path(
        &mut self,
        map: &Map,
        end: Label,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Path> {
        let node = self.tree.push(end.parent, end.move_index, tracker)?;
        Path::from_tree(map, &self.tree, node, end.cell as usize, tracker)
    }

    #[inline(never)]
    fn run<H: Heuristic, const STEPS: usize>(
        &mut self,
        Search { map, starts, budget, max_cost, keeps_routes }: Search,
        heuristic: H,
        tracker: &mut LimitTracker,
        mut visit: impl FnMut(&Label, f64) -> VisitAction,
    ) -> SearchResult<()> {
        let Self { queue, tree, max_remaining, staircases } = self;
        let (steps, leaps) = map.edges.split_first_chunk::<STEPS>().expect("there are steps");
        let has_small_costs = map.has_small_costs();
        // With integer costs, a lower bound can be rounded up.
        let key = |estimate: f64| {
            if has_small_costs { (estimate + 0.99) as i64 as u64 } else { estimate.to_bits() }
        };
        // The same terms added in another order must not count as an improvement.
        let rounding = if map.has_integer_costs { 1.0 } else { 1.0 + 2e-15 };
        let mut max_remaining = max_remaining.view();
        // Marking a closed cell as dominated saves testing it again, but a start may be one.
        let marks_closed =
            starts.iter().all(|&start| map.tile(start as usize).resource_cost < CLOSED);
        let position = |cell: usize| {
            let (row, column) = if H::NEEDS_POSITION { map.position(cell) } else { (0, 0) };
            (row as i32, column as i32)
        };

        for &cell in starts {
            let bound = heuristic.lower_bound(cell as usize, position(cell as usize), budget);
            if bound <= max_cost {
                let start =
                    Label { cost: 0.0, cell, remaining: budget, parent: NO_PARENT, move_index: 0 };
                queue.push_or_drop(key(bound), start, tracker)?;
            }
        }
        loop {
            let Some(label @ Label { cost, remaining, .. }) = queue.pop() else {
                if queue.raise_floor(tracker)? {
                    continue;
                }
                return Ok(());
            };
            if let Some(upcoming) = queue.peek_ahead().map(|upcoming| upcoming.cell as usize) {
                heuristic.prefetch(upcoming);
                prefetch(&map.cells, upcoming);
                if H::DEPENDS_ON_RESOURCE {
                    staircases.prefetch(upcoming)
                } else {
                    prefetch(max_remaining.items, upcoming)
                }
            }
            let cell = label.cell as usize;
            if H::DEPENDS_ON_RESOURCE {
                if staircases.dominates(cell, (budget - remaining, cost * rounding)) {
                    continue;
                }
                staircases.insert(cell, (budget - remaining, cost), tracker)?;
            } else {
                if max_remaining.items[cell] > remaining {
                    continue;
                }
                max_remaining.set(cell, remaining + 1);
            }
            let min_key = queue.floor();
            match visit(
                &label,
                if has_small_costs { min_key as i64 as f64 } else { f64::from_bits(min_key) },
            ) {
                VisitAction::Expand => tracker.count_states(1)?,
                VisitAction::Skip => continue,
                VisitAction::Stop => return Ok(()),
            }
            let parent =
                if keeps_routes { tree.push(label.parent, label.move_index, tracker)? } else { 0 };

            // Computing the mask of candidate moves first leaves few unpredictable branches.
            let mut moves = 0;
            let mut test_move = |move_index: usize, edge: &Edge| {
                let existing =
                    if H::DEPENDS_ON_RESOURCE { 0 } else { max_remaining.items[edge.head(cell)] };
                moves |= u64::from(existing + edge.resource_cost <= remaining) << move_index;
            };
            (0..STEPS).for_each(|move_index| test_move(move_index, &steps[move_index]));
            (STEPS..).zip(leaps).for_each(|(move_index, leap)| test_move(move_index, leap));
            moves &= map.allowed_moves::<false>(cell);
            let (row, column) = position(cell);
            while moves != 0 {
                let move_index = moves.trailing_zeros();
                moves &= moves - 1;
                let edge = &map.edges[move_index as usize];
                let (next, tile) = (edge.head(cell), map.tile(edge.head(cell)));
                let Some(after_move) =
                    remaining.checked_sub(tile.resource_cost + edge.resource_cost)
                else {
                    if !H::DEPENDS_ON_RESOURCE && tile.resource_cost == CLOSED && marks_closed {
                        max_remaining.set(next, CLOSED);
                    }
                    continue;
                };
                let remaining = if tile.refills { budget } else { after_move };
                if !H::DEPENDS_ON_RESOURCE && max_remaining.items[next] > remaining {
                    continue;
                }
                let cost = cost + map.cost(next, tile) * edge.length;
                let estimate = cost
                    + heuristic.lower_bound(
                        next,
                        (row + edge.step.0, column + edge.step.1),
                        remaining,
                    );
                if estimate <= max_cost
                    && !(H::DEPENDS_ON_RESOURCE
                        && staircases.dominates(next, (budget - remaining, cost * rounding)))
                {
                    let label = Label { cost, cell: next as u32, remaining, parent, move_index };
                    queue.push_or_drop(key(estimate).max(min_key), label, tracker)?;
                }
            }
        }
    }
}
