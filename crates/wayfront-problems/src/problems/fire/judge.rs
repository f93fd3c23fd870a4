use crate::inputs::GridInputs;
use crate::judge::faulty::*;

pub(super) const INPUTS: GridInputs = GridInputs {
    unique_cell: Some(b'J'),
    other_cells: b"F",
    source: Some(b'F'),
    ..GridInputs::CHARACTERS
};

const ALLOWS_TIE: Cause = Cause::from_ids("mistake-fire-allows-tie", "mistake-fire-allows-tie-fix");
const LAST_FIRE: Cause = Cause::from_ids("mistake-fire-last-fire", "mistake-fire-last-fire-fix");
const NEVER_BURNS: Cause =
    Cause::from_ids("mistake-fire-never-burns", "mistake-fire-never-burns-fix");
const NO_LAST_STEP: Cause =
    Cause::from_ids("mistake-fire-no-last-step", "mistake-fire-no-last-step-fix");
const EDGE_START: Cause = Cause::from_ids("mistake-fire-edge-start", "mistake-fire-edge-start-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(ALLOWS_TIE, "3 3\n###\n#J.\n##F\n", |case| simulate_escape(case, Bug::Tie));
    mistakes.add(LAST_FIRE, "3 3\n##F\n#J.\nF##\n", |case| simulate_escape(case, Bug::LastFire));
    mistakes
        .add(NEVER_BURNS, "3 3\n###\n#J.\n###\n", |case| simulate_escape(case, Bug::NeverBurns));
    mistakes.add(NO_LAST_STEP, "1 1\nJ\n", |case| simulate_escape(case, Bug::NoLastStep));
    mistakes.add(EDGE_START, "1 1\nJ\n", |case| simulate_escape(case, Bug::BorderTestOnNeighbors));
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    Tie,
    LastFire,
    NeverBurns,
    NoLastStep,
    BorderTestOnNeighbors,
}

fn simulate_escape(case: &Case, bug: Bug) -> Response {
    let fires = find_cells(case, b'F');
    let ignored_count = if bug == Bug::LastFire { fires.len().saturating_sub(1) } else { 0 };
    let fire_times =
        compute_arrival_times(case, &fires[ignored_count..], &|cell, _| case.cells[cell] != b'#');
    let player_times = compute_arrival_times(case, &find_cells(case, b'J'), &|cell, time| {
        case.cells[cell] == b'.'
            && fire_times[cell].map_or(bug != Bug::NeverBurns, |fire_time| {
                time < fire_time + i64::from(bug == Bug::Tie)
            })
    });
    let mut min_time: Option<i64> = None;
    for (cell, &time) in player_times.iter().enumerate() {
        if let Some(time) = time
            && list_neighbors(case, cell, UP_DOWN_LEFT_RIGHT).count() < 4
            && (time > 0 || bug != Bug::BorderTestOnNeighbors)
        {
            min_time = Some(min_time.unwrap_or(time).min(time));
        }
    }
    Response::from_answer(min_time.map(|time| time + i64::from(bug != Bug::NoLastStep)))
}
