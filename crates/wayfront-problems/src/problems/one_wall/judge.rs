use crate::inputs::GridInputs;
use crate::judge::faulty::{Mistakes, RIGHT_DOWN, UP_DOWN_LEFT_RIGHT};
use crate::problems::walls::{faulty::*, judge::*};

pub(super) const INPUTS: GridInputs = GridInputs { k_range: 1..=1, ..GridInputs::DIGITS };

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    let [a, b] = ["2 4\n0011\n1010\n", "2 4\n0110\n0010\n"];
    mistakes.add_orders(ONE_FLAG, [a, a, b, b, b, b, a], |case, order| {
        simulate_bfs(case, Bug::OneFlag, order)
    });
    mistakes.add(NO_BREAKS, "2 6\n010100\n000110\n", simulate_earliest_only);
    let [a, b] = ["3 8\n01001000\n10101010\n00100010\n", "2 3\n011\n010\n"];
    mistakes.add_orders(SHARED_COUNT, [a, a, b, b, b, b, a], simulate_shared_count);
    mistakes.add(GOAL_TEST_ON_NEIGHBORS, "1 1\n0\n", |case| {
        simulate_bfs(case, Bug::GoalTestOnNeighbors, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_LOW, "1 3\n010\n", |case| {
        simulate_bfs(case, Bug::LimitTooLow, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_HIGH, "1 4\n0110\n", |case| {
        simulate_bfs(case, Bug::LimitTooHigh, UP_DOWN_LEFT_RIGHT)
    });
    let [a, b] = ["2 5\n00000\n00110\n", "3 2\n00\n00\n00\n"];
    let [c, d] = ["2 5\n01100\n00000\n", "5 2\n01\n00\n00\n01\n00\n"];
    mistakes.add_orders(DEPTH_PRUNED, [a, a, b, b, c, d, a], simulate_dfs);
    let [a, b] = ["3 5\n01011\n11000\n00010\n", "5 3\n010\n110\n000\n101\n100\n"];
    let [c, d] = ["6 2\n01\n10\n00\n00\n01\n00\n", "2 6\n000000\n000110\n"];
    mistakes.add_orders(MEMOIZED_DFS, [a, a, b, b, c, c, d], simulate_memoized_dfs);
    mistakes.add(COUNTS_MOVES, "1 1\n0\n", |case| {
        simulate_bfs(case, Bug::CountsMoves, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(RIGHT_AND_DOWN, "2 6\n011000\n100010\n", |case| {
        simulate_bfs(case, Bug::None, RIGHT_DOWN)
    });
}
