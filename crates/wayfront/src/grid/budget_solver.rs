//! Adapts a query to the [`one_budget`](crate::one_budget) solver, which serves grids of corridors,
//! where the sweep is slow.

use super::Cell;
use super::query::{KernelResult, OutputKind, Query};
use super::route::Direction;
use crate::one_budget::{self, CLOSED, Map, MapSpec, Move, Solver, Tile};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Answers a query for a cost or a route, or returns `None` if the solver does not support the grid.
pub(super) fn search(
    query: &Query,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<KernelResult>> {
    let grid = query.grid;
    let tile = |resource_cost| Tile { cost: 1.0, resource_cost, refills: false, blocks: false };
    let step = |direction: Direction| {
        let (row, column) = direction.apply((0, 0));
        Move { offset: (row as isize, column as isize), resource_cost: 0 }
    };
    let spec = MapSpec {
        rows: grid.rows(),
        columns: grid.columns(),
        tiles: [0, query.wall_policy.break_cost(Cell::Wall as u8).into(), CLOSED].map(tile).into(),
        costs: None,
        moves: Direction::ALL.map(step).into(),
        max_blocked_sides: None,
    };
    if !spec.is_supported() {
        return Ok(None);
    }
    let (get_row, to_tile_index) = (|row| grid.row(row), |cell| (cell as u16).min(2));
    let map = tracker.run_scoped(|tracker| Map::new(&spec, get_row, to_tile_index, tracker))?;
    let mut solver = Solver::new(map);
    let (starts, goals, budget) = (&[query.start], &[query.goal], query.wall_policy.breaks());
    let budget_query = one_budget::Query { starts, goals, budget, breaks_ties: false };
    let result = tracker.run_scoped(|tracker| solver.route(budget_query, tracker));
    tracker.raise_lower_bound(solver.lower_bound() as u64);
    let Some(path) = result? else { return Ok(Some(KernelResult::default())) };
    let breaks = path.cells.iter().filter(|&&cell| grid.get(cell) == Some(Cell::Wall)).count();
    let mut answer =
        KernelResult { front: vec![(path.moves.len() as u64, breaks as u64)], moves: Vec::new() };
    if query.output == OutputKind::Route {
        tracker.reserve(&mut answer.moves, path.moves.len())?;
        answer
            .moves
            .extend(path.moves.iter().map(|&move_index| Direction::ALL[move_index as usize]));
    }
    Ok(Some(answer))
}
