//! Cheap tests that answer easy queries before any table is initialized.

use super::Cell;
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::route::Direction;
use super::workspace::Workspace;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The width of the open area inside an enclosure that a quick flood fill still covers.
const ENCLOSURE_MARGIN: usize = 64;

/// Walks greedily toward the goal, and returns the walk if it breaks at most `max_breaks` walls.
/// Every move reduces the Manhattan distance, so no route is shorter.
pub(super) fn walk_greedily(
    query: &Query,
    max_breaks: u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<KernelResult>> {
    let Query { grid, start, goal, .. } = *query;
    let vertical = if goal.0 < start.0 { Direction::Up } else { Direction::Down };
    let horizontal = if goal.1 < start.1 { Direction::Left } else { Direction::Right };
    let offsets = Direction::offsets(grid.stride());
    let break_cost =
        |cell: usize, direction: Direction, remaining_steps: usize| match remaining_steps {
            0 => Cell::Solid as u8,
            _ => query
                .wall_policy
                .break_cost(grid.break_costs()[cell.wrapping_add(offsets[direction as usize])]),
        };
    let (mut rows, mut columns) = (start.0.abs_diff(goal.0), start.1.abs_diff(goal.1));
    let (mut cell, mut breaks, mut moves) = (grid.index(start), 0, Vec::new());
    while rows + columns > 0 {
        let (down, across) =
            (break_cost(cell, vertical, rows), break_cost(cell, horizontal, columns));
        breaks += u64::from(down.min(across));
        if breaks > max_breaks || down.min(across) == Cell::Solid as u8 {
            tracker.free(moves);
            return Ok(None);
        }
        // On a tie, keep both directions available for as long as possible.
        let direction = if down < across || (down == across && rows > columns) {
            rows -= 1;
            vertical
        } else {
            columns -= 1;
            horizontal
        };
        cell = cell.wrapping_add(offsets[direction as usize]);
        if query.output == OutputKind::Route {
            tracker.push(&mut moves, direction)?;
        }
    }
    tracker.count_states(query.manhattan_distance() as u64)?;
    Ok(Some(KernelResult { front: vec![(query.manhattan_distance() as u64, breaks)], moves }))
}

/// Whether a 0-1 BFS from the goal, in order of breaks, proves that the start is unreachable. It
/// returns `false` after `max_cells` cells, or beyond `radius` moves from the goal.
pub(super) fn is_goal_enclosed(
    query: &Query,
    radius: usize,
    max_cells: usize,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let Query { grid, start, goal, wall_policy, .. } = *query;
    // Only the rows within the radius need marks.
    let top = goal.0.saturating_sub(radius);
    let bottom = goal.0.saturating_add(radius).min(grid.rows() - 1);
    let first = grid.index((top, 0)) - grid.stride();
    let cells = (bottom - top + 3) * grid.stride();
    let seen = workspace.marks.reserve_zeroed_slice::<u64>(cells.div_ceil(64), tracker)?;
    let mut mark_visited = |cell: usize| {
        let (word, bit) = (&mut seen[(cell - first) / 64], 1 << ((cell - first) % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    };

    // A stack crosses open ground sooner than a queue, and so exceeds `radius` early.
    let (mut current, mut next) = (vec![(goal.0 as u32, goal.1 as u32)], Vec::new());
    mark_visited(grid.index(goal));
    let (mut breaks, mut visited_count) = (query.goal_break_cost(), 0);
    let is_enclosed = loop {
        if breaks > wall_policy.breaks() || current.is_empty() && next.is_empty() {
            break true;
        }
        let Some((row, column)) = current.pop() else {
            std::mem::swap(&mut current, &mut next);
            breaks += 1;
            continue;
        };
        let position = (row as usize, column as usize);
        visited_count += 1;
        if position == start
            || visited_count > max_cells
            || position.0.abs_diff(goal.0) + position.1.abs_diff(goal.1) > radius
        {
            break false;
        }
        tracker.count_states(1)?;
        for (direction, offset) in Direction::ALL.into_iter().zip(Direction::offsets(grid.stride()))
        {
            let cell = grid.index(position).wrapping_add(offset);
            let break_cost = wall_policy.break_cost(grid.break_costs()[cell]);
            if break_cost != Cell::Solid as u8 && mark_visited(cell) {
                let (row, column) = direction.apply(position);
                let stack = if break_cost == 0 { &mut current } else { &mut next };
                tracker.push(stack, (row as u32, column as u32))?;
            }
        }
    };
    tracker.free(current);
    tracker.free(next);
    Ok(is_enclosed)
}

/// The radius of a quick [`is_goal_enclosed`].
pub(super) fn quick_radius(wall_policy: WallPolicy) -> usize {
    wall_policy.breaks() as usize + ENCLOSURE_MARGIN
}
