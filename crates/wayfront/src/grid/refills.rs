//! The sweep for a budget that every step uses and that some cells refill.
//!
//! Between two refills, a budget of `range` steps crosses `range - 1` other cells. So those cells
//! are walls, the refills are open cells that restore the breaks, and the goal is made one too.

use super::lane::with_lane;
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::workspace::Workspace;
use super::{Cell, Grid, Position, Route, plan, probe, sweep};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The cells of a shortest route or `Some(None)` if there is none, unless the grid is small
/// or the sweep falls behind BFS. `start` must not be solid, and `range` must not be 0. `grid` is left unchanged, and
/// the lower bound of `tracker` is in moves.
pub(crate) fn sweep_with_refills(
    grid: &mut Grid,
    start: Position,
    goal: Position,
    range: u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Option<Vec<Position>>>> {
    let goal_cell = grid.row(goal.0)[goal.1];
    let is_corridor = grid.rows().min(grid.columns()) == 1;
    if start == goal || goal_cell == Cell::Solid || is_corridor || plan::is_small(grid) {
        return Ok(None);
    }
    grid.row_mut(goal.0)[goal.1] = Cell::Open;
    let breaks = (range - 1).min((grid.rows() * grid.columns()) as u64) as u32;
    let wall_policy = WallPolicy::BreakAndRefill(breaks);
    let query = &Query { grid, start, goal, wall_policy, output: OutputKind::Route };
    let (config, workspace) = (sweep::SweepConfig::default(), &mut Workspace::default());
    // The sweep would cover the whole grid before it found that the goal is enclosed.
    let unlimited = &Query { wall_policy: WallPolicy::Ignore, ..*query };
    let max_cells = grid.break_costs().len() / plan::CELLS_PER_PROBE_STEP;
    let result = match probe::is_goal_enclosed(unlimited, usize::MAX, max_cells, workspace, tracker)
    {
        Ok(false) => with_lane!(breaks, L => sweep::search::<L>(query, config, workspace, tracker)),
        result => result.map(|_| Some(KernelResult::default())),
    };
    grid.row_mut(goal.0)[goal.1] = goal_cell;
    let Some(answer) = result? else { return Ok(None) };
    if answer.front.is_empty() {
        return Ok(Some(None));
    }
    let (route, mut cells) = (Route::new(grid, start, answer.moves, tracker)?, Vec::new());
    tracker.reserve(&mut cells, route.path().len())?;
    cells.extend(route.path());
    Ok(Some(Some(cells)))
}
