use fastrand::Rng;

use crate::inputs::list::{ListInputs, push_item_decrements};
use crate::inputs::{Cases, InputSize, list_lower_values};
use crate::judge::faulty::*;

const MAX_POSITION: u32 = 100_000;

/// The number is the start, and the list holds the goal.
pub(super) const INPUTS: ListInputs = ListInputs {
    max_size: MAX_POSITION,
    format_header: |case| format!("{} ", case.number),
    parse_numbers: |numbers| create_case(numbers[0], numbers[1]),
    generate: generate_case,
    worst_case_styles: &[1, 0, 4],
    is_valid: |case| case.list.len() == 1 && case.list[0].max(case.number) <= MAX_POSITION,
    estimate_work: |case| case.list[0].max(case.number).into(),
    get_size: |case| InputSize::Interval { from: case.number, to: case.list[0] },
    list_tiny_cases: || {
        let mut cases = Vec::new();
        for sum in 0..=40 {
            for from in 0..=sum {
                cases.push(create_case(from, sum - from));
            }
        }
        cases
    },
    list_reductions,
};

fn create_case(from: u32, to: u32) -> Case {
    Case::from_list(from, vec![to])
}

fn generate_case(size: u32, style: usize, rng: &mut Rng) -> Case {
    let (near, power) = ((size / 2 + rng.u32(..3)).min(size), 1 << size.max(1).ilog2());
    let low = rng.u32(..=size / 50);
    let pairs = [(0, size), (size, 0), (size, size), (near, size), (1, power - 1), (low, size)];
    let (from, to) =
        pairs.get(style).copied().unwrap_or_else(|| (rng.u32(..=size), rng.u32(..=size)));
    create_case(from, to)
}

fn list_reductions(case: &Case) -> Cases<'_> {
    let (from, to) = (case.number, case.list[0]);
    let mut cases = if from + to > 0 { vec![create_case(from / 2, to / 2)] } else { Vec::new() };
    for lower in list_lower_values(from.min(to)) {
        let offset = from.min(to) - lower;
        cases.push(create_case(from - offset, to - offset));
    }
    for lower in list_lower_values(from) {
        cases.push(create_case(lower, to));
    }
    push_item_decrements(case, 0, &mut cases);
    Cases::new(cases.into_iter())
}

const NO_OVERSHOOT: Cause =
    Cause::from_ids("mistake-hide-and-seek-no-overshoot", "mistake-hide-and-seek-no-overshoot-fix");
const GOAL_TEST_ON_NEIGHBORS: Cause = Cause::from_ids(
    "mistake-hide-and-seek-goal-test-on-neighbors",
    "mistake-hide-and-seek-goal-test-on-neighbors-fix",
);
const NO_ZERO: Cause =
    Cause::from_ids("mistake-hide-and-seek-no-zero", "mistake-hide-and-seek-no-zero-fix");
const NO_LAST_POSITION: Cause = Cause::from_ids(
    "mistake-hide-and-seek-no-last-position",
    "mistake-hide-and-seek-no-last-position-fix",
);
const FREE_DOUBLING: Cause = Cause::from_ids(
    "mistake-hide-and-seek-free-doubling",
    "mistake-hide-and-seek-free-doubling-fix",
);

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(NO_OVERSHOOT, "4 7\n", |case| simulate_bfs(case, Bug::NoOvershoot));
    mistakes
        .add(GOAL_TEST_ON_NEIGHBORS, "0 0\n", |case| simulate_bfs(case, Bug::GoalTestOnNeighbors));
    mistakes.add(NO_ZERO, "1 0\n", |case| simulate_bfs(case, Bug::NoZero));
    mistakes.add(NO_LAST_POSITION, "99999 100000\n", |case| simulate_bfs(case, Bug::NoEnd));
    mistakes.add(FREE_DOUBLING, "1 2\n", |case| simulate_bfs(case, Bug::FreeDoubling));
    mistakes.add_variant(ZERO_AS_UNVISITED, "0 1\n", |case| simulate_zero_as_unvisited(case, true));
    mistakes
        .add_variant(ZERO_AS_UNVISITED, "0 1\n", |case| simulate_zero_as_unvisited(case, false));
}

/// Tries doubling first, so that a start at 0 revisits itself before its neighbor.
fn simulate_zero_as_unvisited(case: &Case, stops_at_goal: bool) -> Response {
    let (from, to) = (case.number as usize, case.list[0] as usize);
    let position_count = 2 * from.max(to) + 3;
    let seconds = run_bfs_with_zero_sentinel(
        position_count,
        vec![from],
        stops_at_goal.then_some(to),
        &|position| {
            [2 * position, position + 1, position.wrapping_sub(1)]
                .into_iter()
                .filter(|&to| to < position_count)
                .collect()
        },
    );
    Response::Answer(seconds[to])
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    NoOvershoot,
    GoalTestOnNeighbors,
    NoZero,
    NoEnd,
    FreeDoubling,
}

fn simulate_bfs(case: &Case, bug: Bug) -> Response {
    let from = case.number as usize;
    let to = case.list.first().map_or(0, |&to| to as usize);
    let max_position = match bug {
        Bug::NoOvershoot => from.max(to),
        Bug::NoEnd => 99_999,
        _ => (2 * to + 2).max(from),
    };
    let min_position = usize::from(bug == Bug::NoZero);
    let mut visited = vec![false; max_position + 1];
    // Appends a position, and its doublings if the bug makes them free.
    let push_positions = |mut position: usize, states: &mut Vec<State>| {
        states.push((position, 0));
        while bug == Bug::FreeDoubling && (1..=max_position / 2).contains(&position) {
            position *= 2;
            states.push((position, 0));
        }
    };
    let mut starts = Vec::new();
    push_positions(from, &mut starts);
    let try_visit = &mut |position: usize, _, moves| {
        moves == 0
            || (min_position..=max_position).contains(&position)
                && mark_visited(&mut visited[position])
    };
    Response::from_answer(run_bfs(&starts, try_visit, &mut |position, _, moves, next| {
        if position > 0 {
            push_positions(position - 1, next);
        }
        push_positions(position + 1, next);
        push_positions(2 * position, next);
        (position == to && (moves > 0 || bug != Bug::GoalTestOnNeighbors)).then_some(moves)
    }))
}
