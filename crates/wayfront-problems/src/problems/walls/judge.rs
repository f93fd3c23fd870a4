use super::faulty::{
    Bug, simulate_bfs, simulate_dfs, simulate_earliest_only, simulate_memoized_dfs,
    simulate_shared_count, simulate_short_table,
};
use crate::inputs::GridInputs;
use crate::judge::faulty::{Cause, Mistakes, RIGHT_DOWN, UP_DOWN_LEFT_RIGHT};

pub(crate) const INPUTS: GridInputs =
    GridInputs { header: "r c k", k_range: 1..=10, ..GridInputs::DIGITS };

pub(crate) const ONE_FLAG: Cause =
    Cause::from_ids("mistake-walls-one-flag", "mistake-walls-one-flag-fix");
pub(crate) const NO_BREAKS: Cause =
    Cause::from_ids("mistake-walls-no-breaks", "mistake-walls-no-breaks-fix");
pub(crate) const SHARED_COUNT: Cause =
    Cause::from_ids("mistake-walls-shared-count", "mistake-walls-shared-count-fix");
const BOOLEAN_LAYER: Cause =
    Cause::from_ids("mistake-walls-boolean-layer", "mistake-walls-boolean-layer-fix");
pub(crate) const GOAL_TEST_ON_NEIGHBORS: Cause = Cause::from_ids(
    "mistake-walls-goal-test-on-neighbors",
    "mistake-walls-goal-test-on-neighbors-fix",
);
pub(crate) const LIMIT_TOO_LOW: Cause =
    Cause::from_ids("mistake-walls-limit-too-low", "mistake-walls-limit-too-low-fix");
pub(crate) const LIMIT_TOO_HIGH: Cause =
    Cause::from_ids("mistake-walls-limit-too-high", "mistake-walls-limit-too-high-fix");
pub(crate) const DEPTH_PRUNED: Cause =
    Cause::from_ids("mistake-walls-depth-pruned", "mistake-walls-depth-pruned-fix");
pub(crate) const MEMOIZED_DFS: Cause =
    Cause::from_ids("mistake-walls-memoized-dfs", "mistake-walls-memoized-dfs-fix");
const EARLY_EXIT: Cause =
    Cause::from_ids("mistake-walls-early-exit", "mistake-walls-early-exit-fix");
pub(crate) const COUNTS_MOVES: Cause =
    Cause::from_ids("mistake-walls-counts-moves", "mistake-walls-counts-moves-fix");
pub(crate) const RIGHT_AND_DOWN: Cause =
    Cause::from_ids("mistake-walls-right-and-down", "mistake-walls-right-and-down-fix");

const SHORT_TABLE: Cause =
    Cause::from_ids("mistake-walls-short-table", "mistake-walls-short-table-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    let [a, b] = ["2 4 1\n0011\n1010\n", "2 4 1\n0110\n0010\n"];
    mistakes.add_orders(ONE_FLAG, [a, a, b, b, b, b, a], |case, order| {
        simulate_bfs(case, Bug::OneFlag, order)
    });
    let [a, b] = ["3 8 1\n01001000\n10101010\n00100010\n", "2 3 1\n011\n010\n"];
    mistakes.add_orders(SHARED_COUNT, [a, a, b, b, b, b, a], simulate_shared_count);
    mistakes.add(GOAL_TEST_ON_NEIGHBORS, "1 1 1\n0\n", |case| {
        simulate_bfs(case, Bug::GoalTestOnNeighbors, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_LOW, "1 3 1\n010\n", |case| {
        simulate_bfs(case, Bug::LimitTooLow, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(LIMIT_TOO_HIGH, "1 4 1\n0110\n", |case| {
        simulate_bfs(case, Bug::LimitTooHigh, UP_DOWN_LEFT_RIGHT)
    });
    let [a, b] = ["2 5 1\n00000\n00110\n", "3 2 1\n00\n00\n00\n"];
    let [c, d] = ["2 5 1\n01100\n00000\n", "5 2 1\n01\n00\n00\n01\n00\n"];
    mistakes.add_orders(DEPTH_PRUNED, [a, a, b, b, c, d, a], simulate_dfs);
    let [a, b] = ["3 6 1\n000100\n010100\n000110\n", "5 3 1\n010\n110\n000\n101\n000\n"];
    let [c, d] = ["6 2 1\n01\n10\n00\n00\n01\n00\n", "2 6 1\n000000\n000110\n"];
    mistakes.add_orders(MEMOIZED_DFS, [a, a, b, b, c, c, d], simulate_memoized_dfs);
    mistakes.add(COUNTS_MOVES, "1 1 1\n0\n", |case| {
        simulate_bfs(case, Bug::CountsMoves, UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(RIGHT_AND_DOWN, "2 6 1\n011000\n100010\n", |case| {
        simulate_bfs(case, Bug::None, RIGHT_DOWN)
    });
    mistakes.add(
        NO_BREAKS,
        "6 5 3\n01000\n11011\n11011\n00011\n00111\n10110\n",
        simulate_earliest_only,
    );
    let [a, b] = ["4 2 2\n00\n11\n11\n10\n", "2 4 2\n0111\n0110\n"];
    let two_layers = |case: &_, order| simulate_bfs(case, Bug::BooleanLayer, order);
    mistakes.add_orders(BOOLEAN_LAYER, [a, a, b, b, b, b, a], two_layers);
    let example = "14 2 4\n00\n10\n10\n10\n10\n10\n00\n01\n01\n01\n00\n10\n10\n00\n";
    mistakes
        .add(EARLY_EXIT, example, |case| simulate_bfs(case, Bug::EarlyExit, UP_DOWN_LEFT_RIGHT));
    mistakes.add_variant(SHORT_TABLE, "1 3 1\n010\n", simulate_short_table);
}
