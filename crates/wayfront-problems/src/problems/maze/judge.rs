use crate::inputs::GridInputs;
use crate::judge::faulty::*;
use crate::problems::walls::{
    faulty::{self, Bug},
    judge as walls,
};

pub(super) const INPUTS: GridInputs = GridInputs {
    side_range: 2..=100,
    open: b'1',
    wall: b'0',
    guarantees_route: true,
    ..GridInputs::DIGITS
};

const FIRST_DFS_PATH: Cause =
    Cause::from_ids("mistake-maze-first-dfs-path", "mistake-maze-first-dfs-path-fix");
const PRINTS_SENTINEL: Cause =
    Cause::from_ids("mistake-maze-prints-sentinel", "mistake-maze-prints-sentinel-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    let [a, b] = ["2 4\n1111\n1101\n", "3 2\n11\n11\n11\n"];
    let examples = [a, a, b, b, "2 4\n1011\n1111\n", "4 2\n11\n11\n10\n11\n", a];
    mistakes.add_orders(FIRST_DFS_PATH, examples, |case, order| {
        faulty::simulate_dfs(&invert_cells(case), order)
    });
    mistakes.add(walls::RIGHT_AND_DOWN, "2 5\n10111\n11101\n", |case| {
        simulate_bfs(case, Bug::None, RIGHT_DOWN)
    });
    mistakes.add(PRINTS_SENTINEL, "2 2\n10\n01\n", |case| {
        simulate_bfs(case, Bug::Sentinel(0), UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(PRINTS_SENTINEL, "2 2\n10\n01\n", |case| {
        simulate_bfs(case, Bug::Sentinel(1), UP_DOWN_LEFT_RIGHT)
    });
    mistakes.add(walls::COUNTS_MOVES, "2 2\n11\n11\n", |case| {
        simulate_bfs(case, Bug::CountsMoves, UP_DOWN_LEFT_RIGHT)
    });
}

fn simulate_bfs(case: &Case, bug: Bug, order: DirectionOrder) -> Response {
    faulty::simulate_bfs(&invert_cells(case), bug, order)
}

/// The maze as an input of `walls`, where 1 is a wall.
fn invert_cells(case: &Case) -> Case {
    Case { cells: case.cells.iter().map(|digit| digit ^ 1).collect(), ..case.clone() }
}
