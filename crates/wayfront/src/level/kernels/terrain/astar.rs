//! A* over cells, for any costs. A cell's cost cannot be improved through another cell with the
//! same key, so cells with equal keys are settled in any order.

use std::f64::consts::SQRT_2;

use super::distance_table::{DistanceTable, Label, START, TableView};
use super::{CostMap, CostRange, GoalBox, OVERFLOW, STEPS, offset_position};
use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The number of keys that the cheapest move spans, when costs are quantized. It trades the number
/// of buckets against the tightness of the heuristic; no measurement of the value is on record.
const BANDS: f64 = 16.0;
/// Maximum move cost, in keys, whose sums are exact on the largest map.
pub const MAX_EXACT_COST: f64 = (1 << 20) as f64;

/// Maps a cost and a heuristic estimate to a queue key.
#[derive(Clone, Copy)]
struct Priority {
    /// The estimated cost of each remaining straight move.
    per_move: f64,
    /// The number of keys per unit of cost. With `None`, a key is the float's bit pattern.
    scale: Option<f64>,
    /// Whether equal keys mean equal costs.
    are_exact: bool,
}

impl Priority {
    fn choose(CostRange { min, max, are_integers }: CostRange, is_diagonal: bool) -> Self {
        let scale = BANDS / min;
        if are_integers && !is_diagonal && max <= MAX_EXACT_COST {
            Self { per_move: min, scale: Some(1.0), are_exact: true }
        } else if max * scale <= MAX_EXACT_COST && max <= f64::from(f32::MAX) {
            // The estimate is reduced by one band per move, so that every move increases the key.
            Self { per_move: min - min / BANDS, scale: Some(scale), are_exact: false }
        } else {
            Self { per_move: min, scale: None, are_exact: true }
        }
    }

    #[inline(always)]
    fn key(&self, cost: f64, moves_left: f64) -> u64 {
        let total = cost + self.per_move * moves_left;
        self.scale.map_or(total.to_bits(), |scale| (total * scale) as i64 as u64)
    }

    /// The minimum total with this key.
    #[inline(always)]
    fn bound(&self, key: u64) -> f64 {
        self.scale.map_or(f64::from_bits(key), |scale| key as f64 / scale)
    }
}

/// How a search ended.
pub enum SearchEnd {
    Goal(Position),
    Exhausted,
    TrialLimitReached,
}

/// Finds the cheapest goal, or settles every reachable cell if there is no `goal_box`. It stops
/// between keys once it has settled more than `max_settled` cells.
pub fn search(
    map: &CostMap,
    range: CostRange,
    table: &mut DistanceTable,
    starts: &[Position],
    goal_box: Option<GoalBox>,
    max_settled: usize,
    tracker: &mut LimitTracker,
) -> SearchResult<SearchEnd> {
    let search = match (map.cell_costs, map.diagonal) {
        (None, None) => search_specialized::<false, false>,
        (None, Some(_)) => search_specialized::<false, true>,
        (Some(_), None) => search_specialized::<true, false>,
        (Some(_), Some(_)) => search_specialized::<true, true>,
    };
    search(map, range, table, starts, goal_box, max_settled, tracker)
}

/// `map` is a reference parameter, so the compiler knows that writes to `table` do not alias it.
fn search_specialized<const BY_CELL: bool, const DIAGONAL: bool>(
    map: &CostMap,
    range: CostRange,
    table: &mut DistanceTable,
    starts: &[Position],
    goal_box: Option<GoalBox>,
    max_settled: usize,
    tracker: &mut LimitTracker,
) -> SearchResult<SearchEnd> {
    let (rows, priority) = (map.rows(), Priority::choose(range, DIAGONAL));
    let settles_all = goal_box.is_none();
    let goal_box = goal_box.unwrap_or(GoalBox { first: (0, 0), last: (rows, map.columns) });
    let max_blocked_sides = map.diagonal.unwrap_or_default().max_blocked_sides();
    let astar =
        AStar { map, rows, priority, goal_box, max_blocked_sides, settles_all, max_settled };
    astar.run::<BY_CELL, DIAGONAL>(table, starts, tracker)
}

struct AStar<'a> {
    map: &'a CostMap<'a>,
    rows: usize,
    priority: Priority,
    goal_box: GoalBox,
    /// The blocked side cells that a diagonal move may pass.
    max_blocked_sides: u8,
    settles_all: bool,
    max_settled: usize,
}

impl AStar<'_> {
    #[inline(always)]
    fn run<const BY_CELL: bool, const DIAGONAL: bool>(
        self,
        table: &mut DistanceTable,
        starts: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<SearchEnd> {
        let table = &mut table.view();
        for &start in starts {
            self.push_label::<DIAGONAL>(table, start, START, 0.0, tracker)?;
        }
        let (mut best, mut count) = (None::<(u64, Position)>, 0);
        loop {
            while let Some((settled, is_goal)) = table.settle(self.map.columns) {
                tracker.count_states(1)?;
                count += 1;
                table.prefetch_upcoming::<BY_CELL>(self.map);
                if settled.cost == f64::INFINITY.to_bits() && (is_goal || self.settles_all) {
                    return Err(OVERFLOW.into());
                }
                if !is_goal {
                    self.expand::<BY_CELL, DIAGONAL>(table, &settled, tracker)?;
                } else if self.priority.are_exact {
                    return Ok(SearchEnd::Goal(settled.position));
                } else if best.is_none_or(|(cost, _)| settled.cost < cost) {
                    best = Some((settled.cost, settled.position));
                }
            }
            if best.is_some() || !table.queue.raise_floor(tracker)? {
                return Ok(best.map_or(SearchEnd::Exhausted, |(_, goal)| SearchEnd::Goal(goal)));
            } else if count > self.max_settled {
                return Ok(SearchEnd::TrialLimitReached);
            }
            tracker.raise_lower_bound(
                self.priority.bound(table.queue.floor()).min(f64::MAX).to_bits(),
            );
        }
    }

    #[inline(always)]
    fn expand<const BY_CELL: bool, const DIAGONAL: bool>(
        &self,
        table: &mut TableView,
        from: &Label,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let cost = f64::from_bits(from.cost);
        let mut is_blocked = [true; 4];
        // Unrolled, so that each move's offsets are constants.
        macro_rules! straight {
            ($($step:literal)*) => {$(
                let to = offset_position(from.position, STEPS[$step], 1);
                let entry_cost = self.entry_cost::<BY_CELL>(to);
                if entry_cost < f64::INFINITY {
                    is_blocked[$step] = false;
                    self.push_label::<DIAGONAL>(table, to, $step, cost + entry_cost, tracker)?;
                }
            )*};
        }
        straight!(0 1 2 3);
        if DIAGONAL {
            macro_rules! diagonal {
                ($($step:literal)*) => {$(
                    let to = offset_position(from.position, STEPS[$step], 1);
                    let entry_cost = self.entry_cost::<BY_CELL>(to);
                    let sides =
                        u8::from(is_blocked[$step % 4]) + u8::from(is_blocked[($step + 1) % 4]);
                    if entry_cost < f64::INFINITY && sides <= self.max_blocked_sides {
                        let total = cost + entry_cost * SQRT_2;
                        self.push_label::<DIAGONAL>(table, to, $step, total, tracker)?;
                    }
                )*};
            }
            diagonal!(4 5 6 7);
        }
        Ok(())
    }

    #[inline(always)]
    fn entry_cost<const BY_CELL: bool>(&self, position: Position) -> f64 {
        if position.0 >= self.rows || position.1 >= self.map.columns {
            return f64::INFINITY;
        }
        if BY_CELL {
            self.map.cost(self.map.index(position))
        } else {
            self.map.tile_cost(self.map.index(position))
        }
    }

    #[inline(always)]
    fn push_label<const DIAGONAL: bool>(
        &self,
        table: &mut TableView,
        position: Position,
        step_index: u8,
        cost: f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let cell = self.map.index(position);
        if cost.to_bits() >= table.cost(cell) {
            return Ok(());
        }
        let (rows, columns) = self.goal_box.distances_to(position);
        let float = |count: usize| count as i64 as f64;
        // The octile or the Manhattan distance.
        let octile = float(rows.max(columns)) + float(rows.min(columns)) * (SQRT_2 - 1.0);
        let moves_left = if DIAGONAL { octile } else { float(rows + columns) };
        let key = self.priority.key(cost, moves_left);
        table.improve(Label { position, step_index, cost: cost.to_bits() }, cell, key, tracker)
    }
}
