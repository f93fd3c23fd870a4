//! Why there is no route.

use wayfront::grid::Position;
use wayfront::level::{Diagnosis, Direction, Level, Region, Remedy};
use wayfront::message;
use wayfront::message::Message;

use super::phrases::{Cost, describe_amounts, describe_steps, join_messages};
use super::tiles::describe_cells_by_tile;
use crate::tiles::{find_cells, is_one_way};

/// The reachable region, its barriers and the remedies, a line each.
pub fn describe_diagnosis(level: &Level, diagnosis: &Diagnosis) -> Vec<Message> {
    let Diagnosis { reached, barriers, remedies, is_complete, .. } = diagnosis;
    let id = if *is_complete { "diagnosis-reachable" } else { "diagnosis-reachable-bound" };
    let mut lines = vec![message!(id, count = reached.count())];

    let mut barriers = barriers.clone();
    let one_way_cells = find_cells(level, is_one_way);
    barriers.extend(one_way_cells.filter(|&cell| is_one_way_barrier(level, reached, cell)));
    barriers.sort_unstable();
    barriers.dedup();
    for cells in describe_cells_by_tile(level, &barriers) {
        lines.push(message!("diagnosis-barrier", cells));
    }
    lines.extend(describe_unmet_goal(level, diagnosis));
    lines.extend(remedies.iter().map(|remedy| describe_remedy(level, remedy)));
    if !is_complete {
        lines.push(message!("diagnosis-incomplete"));
    } else if remedies.is_empty() {
        lines.push(message!("diagnosis-no-remedy"));
    }
    lines
}

/// Whether the tile at `cell` blocks a step from inside `reached` to outside it.
fn is_one_way_barrier(level: &Level, reached: &Region, cell: Position) -> bool {
    let Some(tile) = level.get(cell).filter(|tile| !tile.solid) else { return false };
    let neighbors = [
        (Direction::Up, Direction::Down, (cell.0.wrapping_sub(1), cell.1)),
        (Direction::Down, Direction::Up, (cell.0 + 1, cell.1)),
        (Direction::Left, Direction::Right, (cell.0, cell.1.wrapping_sub(1))),
        (Direction::Right, Direction::Left, (cell.0, cell.1 + 1)),
    ];
    let mut open_neighbors =
        neighbors.iter().filter(|neighbor| level.get(neighbor.2).is_some_and(|other| !other.solid));
    open_neighbors.any(|(outward, inward, neighbor)| {
        match (reached.contains(cell), reached.contains(*neighbor)) {
            (true, false) => !tile.leave.contains(outward),
            (false, true) => !tile.enter.contains(inward),
            _ => false,
        }
    })
}

/// The goal's conditions, if they are the reason that there is no route.
fn describe_unmet_goal(level: &Level, diagnosis: &Diagnosis) -> Option<Message> {
    let rules = level.rules();
    if rules.goal_covered {
        let box_count = find_cells(level, |tile| tile.r#box).count();
        let target_count = find_cells(level, |tile| tile.target).count();
        if box_count < target_count {
            return Some(message!("diagnosis-too-few-boxes", box_count, target_count));
        }
    }
    let conditions = [
        describe_amounts(&rules.goal_holds).map(|amounts| message!("diagnosis-holding", amounts)),
        rules.goal_covered.then(|| message!("diagnosis-covered")),
        rules.goal_at_rest.then(|| message!("diagnosis-at-rest")),
    ];
    let conditions = join_messages("answer-and", conditions.into_iter().flatten().collect())?;
    if level.goals().is_empty() {
        return rules.goal_covered.then(|| message!("diagnosis-no-final-state", conditions));
    }
    let is_reached = level.goals().iter().any(|&goal| diagnosis.reached.contains(goal));
    (is_reached && diagnosis.is_complete).then(|| message!("diagnosis-unmet-goal", conditions))
}

fn describe_remedy(level: &Level, Remedy { budget, amount, route, .. }: &Remedy) -> Message {
    let (steps, cost) = (describe_steps(route), Cost(route.cost()));
    // The budget for breaking walls is set by an option, so the rules do not list it.
    if level.rules().budgets.iter().any(|(name, _)| name == budget) {
        message!("diagnosis-budget-remedy", budget, amount, steps, cost)
    } else {
        message!("diagnosis-breaks-remedy", amount, steps, cost)
    }
}
