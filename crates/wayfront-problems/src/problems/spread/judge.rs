use crate::inputs::GridInputs;
use crate::judge::faulty::*;

pub(super) const INPUTS: GridInputs = GridInputs {
    header: "c r",
    is_space_separated: true,
    side_range: 2..=1000,
    wall: b'-',
    required_cell: Some(b'1'),
    source: Some(b'1'),
    ..GridInputs::DIGITS
};

const FIRST_SOURCE: Cause =
    Cause::from_ids("mistake-spread-first-source", "mistake-spread-first-source-fix");
const EXTRA_DAY: Cause =
    Cause::from_ids("mistake-spread-extra-day", "mistake-spread-extra-day-fix");
const UNRIPE_NOT_CHECKED: Cause =
    Cause::from_ids("mistake-spread-unripe-not-checked", "mistake-spread-unripe-not-checked-fix");
const EMPTY_IS_UNRIPE: Cause =
    Cause::from_ids("mistake-spread-empty-is-unripe", "mistake-spread-empty-is-unripe-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(FIRST_SOURCE, "2 2\n1 0\n1 0\n", |case| simulate_spread(case, Bug::FirstSource));
    mistakes.add(EXTRA_DAY, "2 2\n1 1\n1 1\n", |case| simulate_spread(case, Bug::ExtraDay));
    mistakes
        .add(UNRIPE_NOT_CHECKED, "2 2\n1 -1\n-1 0\n", |case| simulate_spread(case, Bug::Unchecked));
    mistakes
        .add(EMPTY_IS_UNRIPE, "2 2\n1 1\n1 -1\n", |case| simulate_spread(case, Bug::EmptyIsUnripe));
    mistakes.add_variant(ZERO_AS_UNVISITED, "2 2\n1 1\n1 1\n", simulate_zero_as_unvisited);
    mistakes.add_variant(ZERO_AS_UNVISITED, "2 2\n1 1\n1 1\n", |case| {
        treat_zero_as_unreachable(simulate_spread(case, Bug::None))
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    FirstSource,
    ExtraDay,
    Unchecked,
    EmptyIsUnripe,
}

fn simulate_spread(case: &Case, bug: Bug) -> Response {
    let mut sources = find_cells(case, b'1');
    if bug == Bug::FirstSource {
        sources.truncate(1);
    }
    let days = compute_arrival_times(case, &sources, &|cell, _| case.cells[cell] == b'0');
    let has_unripe =
        bug != Bug::Unchecked && find_cells(case, b'0').iter().any(|&cell| days[cell].is_none());
    if has_unripe || bug == Bug::EmptyIsUnripe && case.cells.contains(&b'-') {
        return Response::from_answer(None);
    }
    let last_day = days.into_iter().max().flatten().unwrap_or(0);
    Response::Answer(last_day + i64::from(bug == Bug::ExtraDay))
}

/// Treats day 0 as unvisited, and so revisits the sources.
fn simulate_zero_as_unvisited(case: &Case) -> Response {
    let days =
        run_bfs_with_zero_sentinel(case.cells.len(), find_cells(case, b'1'), None, &|cell| {
            list_neighbors(case, cell, UP_DOWN_LEFT_RIGHT)
                .filter(|&to| case.cells[to] != b'-')
                .collect()
        });
    let has_ripened = find_cells(case, b'0').iter().all(|&cell| days[cell] > 0);
    Response::from_answer(days.into_iter().max().filter(|_| has_ripened))
}
