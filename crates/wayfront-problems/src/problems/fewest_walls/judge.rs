use crate::inputs::GridInputs;
use crate::judge::faulty::*;
use crate::problems::walls::{faulty::push_successors, judge::RIGHT_AND_DOWN};

pub(super) const INPUTS: GridInputs =
    GridInputs { header: "c r", side_range: 1..=100, ..GridInputs::DIGITS };

const PLAIN_QUEUE: Cause =
    Cause::from_ids("mistake-fewest-walls-plain-queue", "mistake-fewest-walls-plain-queue-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    let [a, b] = ["2 2\n00\n10\n", "2 2\n01\n00\n"];
    mistakes.add_orders(PLAIN_QUEUE, [a, a, b, b, b, b, a], |case, order| {
        simulate_bfs(case, order, false)
    });
    mistakes.add(RIGHT_AND_DOWN, "5 3\n01000\n00010\n11110\n", |case| {
        simulate_bfs(case, RIGHT_DOWN, true)
    });
    mistakes.add_variant(ZERO_AS_UNVISITED, "1 1\n0\n", |case| {
        treat_zero_as_unreachable(simulate_bfs(case, UP_DOWN_LEFT_RIGHT, true))
    });
}

/// Minimizes the walls broken with a FIFO queue. A cell is updated only if `allows_revisit`.
fn simulate_bfs(case: &Case, order: DirectionOrder, allows_revisit: bool) -> Response {
    let mut min_counts = vec![usize::MAX; case.cells.len()];
    let try_visit = &mut |cell: usize, used: usize, _| {
        let is_better = min_counts[cell] == usize::MAX || allows_revisit && used < min_counts[cell];
        if is_better {
            min_counts[cell] = used;
        }
        is_better
    };
    run_bfs(&[(0, 0)], try_visit, &mut |cell, used, _, next| {
        push_successors(case, cell, used, order, next);
        None
    });
    Response::from_answer(min_counts.last().map(|&used| used as i64))
}
