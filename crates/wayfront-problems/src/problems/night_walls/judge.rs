use crate::judge::faulty::*;
use crate::problems::walls::faulty::{Bug, list_successors, simulate_bfs};
pub(super) use crate::problems::walls::judge::INPUTS;
use crate::problems::walls::judge::{
    GOAL_TEST_ON_NEIGHBORS, LIMIT_TOO_HIGH, LIMIT_TOO_LOW, ONE_FLAG,
};

const NO_WAITING: Cause =
    Cause::from_ids("mistake-night-walls-no-waiting", "mistake-night-walls-no-waiting-fix");
const NO_NIGHT: Cause =
    Cause::from_ids("mistake-night-walls-no-night", "mistake-night-walls-no-night-fix");
const NIGHT_FIRST: Cause =
    Cause::from_ids("mistake-night-walls-night-first", "mistake-night-walls-night-first-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(NO_WAITING, "1 4 1\n0010\n", |case| {
        simulate_day_night(case, Bug::None, Clock::NoWait, UP_DOWN_LEFT_RIGHT)
    });
    mistakes
        .add(NO_NIGHT, "1 4 1\n0010\n", |case| simulate_bfs(case, Bug::None, UP_DOWN_LEFT_RIGHT));
    mistakes.add(NIGHT_FIRST, "1 3 1\n010\n", |case| {
        simulate_day_night(case, Bug::None, Clock::Swapped, UP_DOWN_LEFT_RIGHT)
    });
    let [a, b] = ["2 4 1\n0010\n1010\n", "2 4 1\n0110\n0010\n"];
    let one_flag = |case: &_, order| simulate_day_night(case, Bug::OneFlag, Clock::Correct, order);
    mistakes.add_orders(ONE_FLAG, [a, a, b, b, b, b, a], one_flag);
    mistakes.add(GOAL_TEST_ON_NEIGHBORS, "1 1 1\n0\n", |case| {
        simulate_day_night(case, Bug::GoalTestOnNeighbors, Clock::Correct, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_LOW, "1 3 1\n010\n", |case| {
        simulate_day_night(case, Bug::LimitTooLow, Clock::Correct, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_HIGH, "1 4 1\n0110\n", |case| {
        simulate_day_night(case, Bug::LimitTooHigh, Clock::Correct, UP_DOWN_LEFT_RIGHT)
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Correct,
    NoWait,
    Swapped,
}

fn simulate_day_night(case: &Case, bug: Bug, clock: Clock, order: DirectionOrder) -> Response {
    let layer_count = bug.get_limit(case) + 1;
    let mut visited = vec![[false; 2]; case.cells.len() * layer_count];
    let try_visit = &mut |cell: usize, used: usize, moves: i64| {
        mark_visited(&mut visited[cell * layer_count + bug.get_layer(used)][moves as usize % 2])
    };
    Response::from_answer(run_bfs(&[(0, 0)], try_visit, &mut |cell, used, moves, next| {
        let is_night = (moves % 2 == 1) != (clock == Clock::Swapped);
        for (to, next_used) in
            list_successors(case, cell, used, order).filter(|state| state.1 < layer_count)
        {
            if !is_night || next_used == used {
                next.push((to, next_used));
            } else if clock != Clock::NoWait {
                next.push((cell, used));
            }
        }
        bug.is_goal(case, cell, moves).then_some(moves + 1)
    }))
}
