use crate::inputs::GridInputs;
use crate::judge::faulty::*;

pub(super) const INPUTS: GridInputs = GridInputs {
    side_range: 1..=50,
    unique_cell: Some(b'0'),
    required_cell: Some(b'1'),
    other_cells: b"aAbBcCdDeEfF",
    ..GridInputs::CHARACTERS
};

pub(super) const NO_KEYS: Cause =
    Cause::from_ids("mistake-keys-no-keys", "mistake-keys-no-keys-fix");
const CLOSED_START: Cause =
    Cause::from_ids("mistake-keys-closed-start", "mistake-keys-closed-start-fix");
const LAST_EXIT: Cause = Cause::from_ids("mistake-keys-last-exit", "mistake-keys-last-exit-fix");
const CONSUMES_KEY: Cause =
    Cause::from_ids("mistake-keys-consumes-key", "mistake-keys-consumes-key-fix");
const FIVE_KEYS: Cause = Cause::from_ids("mistake-keys-five-keys", "mistake-keys-five-keys-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(NO_KEYS, "1 4\na0A1\n", |case| simulate_bfs(case, Bug::OneFlag));
    mistakes.add(CLOSED_START, "1 4\na0A1\n", |case| simulate_bfs(case, Bug::ClosedStart));
    mistakes.add(LAST_EXIT, "1 4\n10.1\n", |case| simulate_bfs(case, Bug::LastExit));
    mistakes.add(CONSUMES_KEY, "1 5\n0aAA1\n", |case| simulate_bfs(case, Bug::ConsumesKey));
    mistakes.add(FIVE_KEYS, "1 4\n0fF1\n", |case| simulate_bfs(case, Bug::FiveKeys));
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    OneFlag,
    ClosedStart,
    LastExit,
    ConsumesKey,
    FiveKeys,
}

fn simulate_bfs(case: &Case, bug: Bug) -> Response {
    let last_exit = find_cells(case, b'1').pop();
    let mut visited = vec![[false; 64]; case.cells.len()];
    let try_visit = &mut |cell: usize, keys: usize, _| {
        mark_visited(&mut visited[cell][if bug == Bug::OneFlag { 0 } else { keys }])
    };
    let start = (find_cells(case, b'0')[0], 0);
    Response::from_answer(run_bfs(&[start], try_visit, &mut |cell, keys, moves, next| {
        for to in list_neighbors(case, cell, UP_DOWN_LEFT_RIGHT) {
            let next_keys = match case.cells[to] {
                b'#' => continue,
                b'0' if bug == Bug::ClosedStart => continue,
                b'f' if bug == Bug::FiveKeys => keys,
                key @ b'a'..=b'f' => keys | (1 << (key - b'a')),
                door @ b'A'..=b'F' if keys & (1 << (door - b'A')) == 0 => continue,
                door @ b'A'..=b'F' if bug == Bug::ConsumesKey => keys ^ (1 << (door - b'A')),
                _ => keys,
            };
            next.push((to, next_keys));
        }
        (case.cells[cell] == b'1' && (bug != Bug::LastExit || Some(cell) == last_exit))
            .then_some(moves)
    }))
}
