use fastrand::Rng;

use crate::inputs::GridInputs;
use crate::judge::faulty::*;
use crate::problems::walls::{faulty::Bug, judge::GOAL_TEST_ON_NEIGHBORS};

pub(super) const INPUTS: GridInputs = GridInputs {
    header: "k\nc r",
    is_space_separated: true,
    side_range: 1..=200,
    k_range: 0..=30,
    layout: Some(generate_leap_chain),
    ..GridInputs::DIGITS
};

pub(super) const NO_LEAPS: Cause =
    Cause::from_ids("mistake-horse-no-leaps", "mistake-horse-no-leaps-fix");
const EXTRA_LEAP: Cause =
    Cause::from_ids("mistake-horse-extra-leap", "mistake-horse-extra-leap-fix");
const SWAPPED_DIMENSIONS: Cause =
    Cause::from_ids("mistake-horse-swapped-dimensions", "mistake-horse-swapped-dimensions-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    let example = "1\n5 2\n0 0 0 0 0\n0 0 0 1 0\n";
    mistakes.add(NO_LEAPS, example, |case| {
        simulate_bfs(case, Bug::OneFlag, [UP_DOWN_LEFT_RIGHT, LEAPS])
    });
    mistakes.add(NO_LEAPS, example, |case| {
        simulate_bfs(case, Bug::OneFlag, [LEAPS, UP_DOWN_LEFT_RIGHT])
    });
    mistakes.add(EXTRA_LEAP, "0\n3 2\n0 0 0\n0 0 0\n", |case| {
        simulate_bfs(case, Bug::LimitTooHigh, [UP_DOWN_LEFT_RIGHT, LEAPS])
    });
    mistakes.add(GOAL_TEST_ON_NEIGHBORS, "0\n1 1\n0\n", |case| {
        simulate_bfs(case, Bug::GoalTestOnNeighbors, [UP_DOWN_LEFT_RIGHT, LEAPS])
    });
    mistakes.add(SWAPPED_DIMENSIONS, "0\n3 2\n0 1 1\n0 0 0\n", |case| {
        let swapped = Case { rows: case.columns, columns: case.rows, ..case.clone() };
        simulate_bfs(&swapped, Bug::None, [UP_DOWN_LEFT_RIGHT, LEAPS])
    });
}

const LEAPS: DirectionOrder =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn simulate_bfs(case: &Case, bug: Bug, orders: [DirectionOrder; 2]) -> Response {
    let layer_count = bug.get_limit(case) + 1;
    let mut visited = vec![false; case.cells.len() * layer_count];
    let try_visit = &mut |cell: usize, used: usize, _| {
        used < layer_count && mark_visited(&mut visited[cell * layer_count + bug.get_layer(used)])
    };
    Response::from_answer(run_bfs(&[(0, 0)], try_visit, &mut |cell, used, moves, next| {
        for order in orders {
            for to in list_neighbors(case, cell, order) {
                if case.cells[to] != INPUTS.wall {
                    next.push((to, used + usize::from(order == LEAPS)));
                }
            }
        }
        bug.is_goal(case, cell, moves).then_some(moves)
    }))
}

/// A chain of up to K open cells, a knight's move apart. Some chains start from an open square.
fn generate_leap_chain(number: u32, rng: &mut Rng) -> Case {
    let open_side = rng.usize(..2) * rng.usize(..6);
    let (mut stones, direction_count) =
        (vec![(open_side, open_side)], if rng.bool() { 2 } else { 8 });
    for _ in 0..20 * number {
        let ((row, column), (row_offset, column_offset)) =
            (stones[stones.len() - 1], super::KNIGHT[rng.usize(..direction_count)]);
        let next = row
            .checked_add_signed(row_offset as isize)
            .zip(column.checked_add_signed(column_offset as isize));
        let can_append = |next: &_| stones.len() <= number as usize && !stones.contains(next);
        stones.extend(next.filter(can_append));
    }
    let (row, column) = stones[stones.len() - 1];
    let max_corner = stones
        .iter()
        .fold((0, 0), |max_corner, stone| (stone.0.max(max_corner.0), stone.1.max(max_corner.1)));
    Case { number, ..Case::default() }.with_grid(max_corner.0 + 1, max_corner.1 + 1, &mut |r, c| {
        let is_exit_path = r == row && c >= column || r >= row && c == max_corner.1;
        let is_open = r.max(c) <= open_side || is_exit_path || stones.contains(&(r, c));
        if is_open { INPUTS.open } else { INPUTS.wall }
    })
}
