//! Faulty searches from corner to corner, on grids where 1 is a wall.

use crate::judge::faulty::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bug {
    None,
    OneFlag,
    BooleanLayer,
    GoalTestOnNeighbors,
    LimitTooLow,
    LimitTooHigh,
    EarlyExit,
    CountsMoves,
    Sentinel(i64),
}

impl Bug {
    /// The effective K of a program with this bug.
    pub(crate) fn get_limit(self, case: &Case) -> usize {
        let limit = case.number as usize + usize::from(self == Self::LimitTooHigh);
        limit.saturating_sub(usize::from(self == Self::LimitTooLow))
    }

    /// The layer of its visited table for `used` units of the resource.
    pub(crate) fn get_layer(self, used: usize) -> usize {
        match self {
            Self::OneFlag => 0,
            Self::BooleanLayer => used.min(1),
            _ => used,
        }
    }

    pub(crate) fn is_goal(self, case: &Case, cell: usize, moves: i64) -> bool {
        cell == case.cells.len() - 1 && (moves > 0 || self != Self::GoalTestOnNeighbors)
    }
}

/// The neighbors of `cell`, each with the number of walls broken after entering it.
pub(crate) fn list_successors(
    case: &Case,
    cell: usize,
    used: usize,
    order: DirectionOrder,
) -> impl Iterator<Item = State> {
    list_neighbors(case, cell, order)
        .map(move |to| (to, used + usize::from(case.cells[to] == b'1')))
}

pub(crate) fn push_successors(
    case: &Case,
    cell: usize,
    used: usize,
    order: DirectionOrder,
    states: &mut Vec<State>,
) {
    for state in list_successors(case, cell, used, order) {
        states.push(state);
    }
}

/// Allocates K layers for K + 1 break counts, in a language with bounds checks.
pub(crate) fn simulate_short_table(case: &Case) -> Response {
    let (limit, mut has_crashed) = (case.number as usize, false);
    let mut visited = vec![false; case.cells.len() * limit];
    let try_visit = &mut |cell: usize, used: usize, _| {
        has_crashed |= used == limit;
        !has_crashed && mark_visited(&mut visited[cell * limit + used])
    };
    let answer = run_bfs(&[(0, 0)], try_visit, &mut |cell, used, moves, next| {
        push_successors(case, cell, used, UP_DOWN_LEFT_RIGHT, next);
        (cell == case.cells.len() - 1).then_some(moves + 1)
    });
    if has_crashed { Response::Crash } else { Response::from_answer(answer) }
}

pub(crate) fn simulate_bfs(case: &Case, bug: Bug, order: DirectionOrder) -> Response {
    let (limit, goal) = (bug.get_limit(case), case.cells.len() - 1);
    let mut visited = vec![false; case.cells.len() * (limit + 1)];
    let try_visit = &mut |cell: usize, used: usize, _| {
        used <= limit && mark_visited(&mut visited[cell * (limit + 1) + bug.get_layer(used)])
    };
    let moves = run_bfs(&[(0, 0)], try_visit, &mut |cell, used, moves, next| {
        push_successors(case, cell, used, order, next);
        let distance = (goal - cell) / case.columns + (goal - cell) % case.columns;
        let exits_early = bug == Bug::EarlyExit && limit - used >= distance;
        (exits_early || bug.is_goal(case, cell, moves)).then_some(moves + distance as i64)
    });
    let answer = moves.map(|moves| moves + i64::from(bug != Bug::CountsMoves));
    Response::from_answer(if let Bug::Sentinel(sentinel) = bug {
        answer.or(Some(sentinel))
    } else {
        answer
    })
}

/// Keeps one label for each cell: the shortest, with ties broken by the fewest breaks.
pub(crate) fn simulate_earliest_only(case: &Case) -> Response {
    let mut best = vec![(i64::MAX, 0); case.cells.len()];
    let try_visit = &mut |cell: usize, used: usize, moves| {
        let is_better = used <= case.number as usize && (moves, used) < best[cell];
        if is_better {
            best[cell] = (moves, used);
        }
        is_better
    };
    Response::from_answer(run_bfs(&[(0, 0)], try_visit, &mut |cell, used, moves, next| {
        push_successors(case, cell, used, UP_DOWN_LEFT_RIGHT, next);
        (cell == case.cells.len() - 1).then_some(moves + 1)
    }))
}

/// Counts the breaks of all routes in one variable.
pub(crate) fn simulate_shared_count(case: &Case, order: DirectionOrder) -> Response {
    let mut visited = vec![false; case.cells.len()];
    let mut used = 0;
    let try_visit = &mut |cell: usize, _, _| {
        let new_count = used + usize::from(case.cells[cell] == b'1');
        let is_new = new_count <= case.number as usize && mark_visited(&mut visited[cell]);
        if is_new {
            used = new_count;
        }
        is_new
    };
    Response::from_answer(run_bfs(&[(0, 0)], try_visit, &mut |cell, _, moves, next| {
        push_successors(case, cell, 0, order, next);
        (cell == case.cells.len() - 1).then_some(moves + 1)
    }))
}

/// DFS that revisits a cell only with fewer breaks, and so never in a maze.
pub(crate) fn simulate_dfs(case: &Case, order: DirectionOrder) -> Response {
    let mut min_counts = vec![case.number as usize + 1; case.cells.len()];
    let mut stack = vec![(0, 0, 1)];
    let mut best: Option<i64> = None;
    while let Some((cell, used, length)) = stack.pop() {
        if used >= min_counts[cell] {
            continue;
        }
        min_counts[cell] = used;
        if cell == case.cells.len() - 1 {
            best = Some(best.unwrap_or(length).min(length));
            continue;
        }
        let stack_size = stack.len();
        for (to, used) in list_successors(case, cell, used, order) {
            stack.push((to, used, length + 1));
        }
        stack[stack_size..].reverse();
    }
    Response::from_answer(best)
}

/// DFS that excludes the cells of the current path, and yet memoizes each state's result.
pub(crate) fn simulate_memoized_dfs(case: &Case, order: DirectionOrder) -> Response {
    const INFINITY: i64 = i64::MAX;
    let layers = case.number as usize + 1;
    let goal = case.cells.len() - 1;
    let mut memo = vec![None; case.cells.len() * layers];
    memo[goal * layers..].fill(Some(1));
    let mut on_route = vec![false; case.cells.len()];
    // An explicit stack, since a long route would overflow the call stack.
    let mut stack = vec![(0, 0)];
    while let Some(&(cell, used)) = stack.last().filter(|_| memo[0].is_none()) {
        on_route[cell] = true;
        let mut successors = list_successors(case, cell, used, order)
            .filter(|&(to, used)| used < layers && !on_route[to]);
        let best = successors.try_fold(INFINITY, |best, (to, used)| {
            memo[to * layers + used]
                .map(|remaining_length: i64| best.min(remaining_length.saturating_add(1)))
                .ok_or((to, used))
        });
        match best {
            Err(pending_state) => stack.push(pending_state),
            Ok(best) => {
                memo[cell * layers + used] = Some(best);
                on_route[cell] = false;
                stack.pop();
            }
        }
    }
    Response::from_answer(memo[0].filter(|&length| length != INFINITY))
}
