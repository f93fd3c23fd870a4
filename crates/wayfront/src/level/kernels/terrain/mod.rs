//! Routes through levels without budgets, where a state is only a cell: jump point search for
//! eight-way moves with uniform cost, and otherwise A*, which may switch to Dial's algorithm.

mod astar;
mod bitboards;
mod dial;
mod distance_table;
mod jump_points;
#[cfg(test)]
mod tests;

use std::f64::consts::SQRT_2;

use crate::Error;
use crate::grid::Position;
use crate::level::mechanics::Mechanic::{self, *};
use crate::level::model::{CompiledRules, CompiledTile, Corners, STEPS, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;
use astar::SearchEnd;
use bitboards::Bitboards;
use distance_table::DistanceTable;

/// A* may settle the cell count divided by this before the search restarts with Dial's algorithm,
/// which is much faster per cell. The weighted map benchmarks exercise it; no measurement of the
/// value is on record.
const ASTAR_TRIAL_DIVISOR: usize = 32;

const OVERFLOW: Error = Error::CostOverflow { type_name: "f64" };

pub fn supports(mechanic: Mechanic, rules: &CompiledRules) -> bool {
    match mechanic {
        RoughGround => true,
        // These kernels assume that a cell blocks a corner exactly if it is impassable.
        Diagonals => rules.tiles.iter().all(|tile| tile.blocks != tile.passable),
        Boxes | Targets | Clearance | Collapses | ForcedMoves | Gravity | Joined | OneWay
        | Portals | Slides | StepCost | Switches | Gates => false,
        Doors | Enclosures | GoalHolds | Leaps | Locks | Pickups | Refills | StepTolls | Tolls
        | Turns => false,
    }
}

/// The entry cost of each cell.
struct CostMap<'a> {
    columns: usize,
    cells: &'a [u16],
    /// Indexed by tile. An infinite cost is impassable, and blocks corners.
    costs: Vec<f64>,
    /// Per-cell costs, which override those of passable tiles.
    cell_costs: Option<&'a [f64]>,
    /// `None` for four-way moves.
    diagonal: Option<Corners>,
}

impl CostMap<'_> {
    fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    #[inline(always)]
    fn index(&self, (row, column): Position) -> usize {
        row * self.columns + column
    }

    #[inline(always)]
    fn tile_cost(&self, cell: usize) -> f64 {
        self.costs[usize::from(self.cells[cell])]
    }

    #[inline(always)]
    fn cost(&self, cell: usize) -> f64 {
        match (self.tile_cost(cell), self.cell_costs) {
            (cost, Some(costs)) if cost < f64::INFINITY => costs[cell],
            (cost, _) => cost,
        }
    }

    fn range(&self) -> CostRange {
        let count = self.cell_costs.map_or(self.costs.len(), <[f64]>::len);
        let cost =
            |index| if self.cell_costs.is_some() { self.cost(index) } else { self.costs[index] };
        let empty = CostRange { min: f64::MAX, max: 0.0, are_integers: true };
        (0..count).map(cost).filter(|cost| cost.is_finite()).fold(empty, |range, cost| CostRange {
            min: range.min.min(cost.abs()),
            max: range.max.max(cost),
            are_integers: range.are_integers && cost.fract() == 0.0,
        })
    }
}

/// The range of the passable cells' costs.
#[derive(Clone, Copy)]
struct CostRange {
    min: f64,
    max: f64,
    are_integers: bool,
}

/// The bounding box of the goals. The distance to it is a lower bound on that to any goal.
#[derive(Clone, Copy)]
struct GoalBox {
    first: Position,
    last: Position,
}

impl GoalBox {
    fn from_goals(goals: impl Iterator<Item = Position>) -> Option<Self> {
        goals.map(|goal| Self { first: goal, last: goal }).reduce(|bounds, goal_box| Self {
            first: (bounds.first.0.min(goal_box.first.0), bounds.first.1.min(goal_box.first.1)),
            last: (bounds.last.0.max(goal_box.last.0), bounds.last.1.max(goal_box.last.1)),
        })
    }

    #[inline(always)]
    fn contains(&self, (row, column): Position) -> bool {
        let is_within =
            |index: usize, first: usize, last: usize| index.wrapping_sub(first) <= last - first;
        is_within(row, self.first.0, self.last.0) && is_within(column, self.first.1, self.last.1)
    }

    /// The row and column distances from a position to the box.
    #[inline(always)]
    fn distances_to(&self, (row, column): Position) -> (usize, usize) {
        let gap = |index: usize, first: usize, last: usize| index.max(first) - index.min(last);
        (gap(row, self.first.0, self.last.0), gap(column, self.first.1, self.last.1))
    }
}

/// Answers queries on one [`CostMap`]. Its tables are created on first use, and reused.
pub struct Terrain<'a> {
    map: CostMap<'a>,
    range: Option<CostRange>,
    table: DistanceTable,
    bitboards: Option<Bitboards>,
    /// The memory that the queue and the bitboards retain between queries.
    retained_bytes: usize,
}

impl<'a> Terrain<'a> {
    pub fn from_rules(rules: &CompiledRules<'a>) -> Self {
        let cost = |tile: &CompiledTile| if tile.passable { tile.cost } else { f64::INFINITY };
        Self::new(CostMap {
            columns: rules.level.columns,
            cells: &rules.level.cells,
            costs: rules.tiles.iter().map(cost).collect(),
            cell_costs: rules.level.costs(),
            diagonal: rules
                .moves
                .iter()
                .any(|step_index| step_index.is_diagonal)
                .then_some(rules.corners),
        })
    }

    fn new(map: CostMap<'a>) -> Self {
        Self { map, range: None, table: DistanceTable::new(), bitboards: None, retained_bytes: 0 }
    }

    /// Every cell of a cheapest route. The starts must be passable. The bound that is given to
    /// the tracker is the bits of an `f64`.
    pub fn route(
        &mut self,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<Position>>> {
        let lengths = self.jump_point_corners().map(|_| jump_points::LENGTHS);
        match self.find_goal(starts, goals, tracker)? {
            SearchEnd::Goal(goal) => {
                self.table.view().trace(&self.map, goal, lengths, tracker).map(Some)
            }
            SearchEnd::TrialLimitReached => {
                tracker.run_scoped(|tracker| dial::route(&self.map, starts, goals[0], tracker))
            }
            SearchEnd::Exhausted => Ok(None),
        }
    }

    /// Whether [`cost`](Self::cost) may be called. It multiplies where a replay adds, and only
    /// small integer costs round identically both ways.
    pub fn supports_cost_query(&mut self) -> bool {
        let range = self.range();
        self.jump_point_corners().is_some()
            && range.are_integers
            && range.max <= astar::MAX_EXACT_COST
    }

    /// The cost of a cheapest route, which is not traced.
    pub fn cost(
        &mut self,
        start: Position,
        goal: Position,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<f64>> {
        let SearchEnd::Goal(goal) = self.find_goal(&[start], &[goal], tracker)? else {
            return Ok(None);
        };
        let length = self.table.view().cost(self.map.index(goal));
        let entry_cost = self.range().min;
        let [straight, diagonal] =
            jump_points::count_moves(length).map(|count| count as f64 * entry_cost);
        Ok(Some(straight + diagonal * SQRT_2))
    }

    /// The corner rule, if jump point search applies to the map.
    fn jump_point_corners(&mut self) -> Option<Corners> {
        let range = self.range();
        self.map.diagonal.filter(|_| range.min == range.max)
    }

    fn find_goal(
        &mut self,
        starts: &[Position],
        all_goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<SearchEnd> {
        let mut goals = tracker.allocate_copy(all_goals)?;
        goals.retain(|&goal| self.map.cost(self.map.index(goal)).is_finite());
        let Some(goal_box) = GoalBox::from_goals(goals.iter().copied()) else {
            return Ok(SearchEnd::Exhausted);
        };
        let (range, corners) = (self.range(), self.jump_point_corners());
        self.search(&goals, tracker, |Self { map, table, bitboards, .. }, tracker| {
            let Some(corners) = corners else {
                let may_switch_to_dial = all_goals.len() == 1 && dial::is_applicable(map, range);
                let max_settled = if may_switch_to_dial {
                    map.cells.len() / ASTAR_TRIAL_DIVISOR
                } else {
                    usize::MAX
                };
                return astar::search(
                    map,
                    range,
                    table,
                    starts,
                    Some(goal_box),
                    max_settled,
                    tracker,
                );
            };
            let boards = match bitboards {
                Some(boards) => boards,
                None => bitboards.insert(Bitboards::new(map, corners, tracker)?),
            };
            goals.iter().for_each(|&goal| boards.add_stop(goal));
            let end = jump_points::search(boards, range.min, table, starts, goal_box, tracker);
            goals.iter().for_each(|&goal| boards.remove_stop(goal));
            Ok(end?.map_or(SearchEnd::Exhausted, SearchEnd::Goal))
        })
    }

    /// The minimum cost of each cell, row by row, and infinity where there is no route.
    pub fn distances(
        &mut self,
        starts: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Pages<f64>> {
        let range = self.range();
        self.search(&[], tracker, |Self { map, table, .. }, tracker| {
            astar::search(map, range, table, starts, None, usize::MAX, tracker)
        })?;
        Ok(self.table.take_costs())
    }

    fn range(&mut self) -> CostRange {
        *self.range.get_or_insert_with(|| self.map.range())
    }

    /// Runs `search` on a cleared table. Its allocations count as retained, even if it fails.
    fn search(
        &mut self,
        goals: &[Position],
        tracker: &mut LimitTracker,
        search: impl FnOnce(&mut Self, &mut LimitTracker) -> SearchResult<SearchEnd>,
    ) -> SearchResult<SearchEnd> {
        tracker.charge(self.retained_bytes)?;
        self.table.reset(self.map.cells.len(), tracker)?;
        goals.iter().for_each(|&goal| self.table.view().set_goal(self.map.index(goal), true));
        let (before, end) = (tracker.charged_bytes(), search(self, tracker));
        goals.iter().for_each(|&goal| self.table.view().set_goal(self.map.index(goal), false));
        self.retained_bytes =
            (self.retained_bytes + tracker.charged_bytes()).saturating_sub(before);
        end
    }
}
