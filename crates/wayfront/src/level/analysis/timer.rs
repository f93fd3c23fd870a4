//! Finds the cheapest soft-lock when a per-step budget is the only mechanic.
//!
//! The player can alternate between two cells, so a cell reached in d steps is also reached in d +
//! 2, d + 4 and so on. One search over (cell, parity) therefore covers every remaining amount.

use crate::level::kernels::label_search::{Heuristic, State};
use crate::level::mechanics::Mechanic;
use crate::level::model::{CompiledRules, Path, Region};
use crate::search;
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

#[derive(Clone, Copy)]
pub struct Timer {
    /// The number of steps that the budgets allow.
    max_steps: u64,
    step_cost: f64,
}

/// `None` unless a per-step budget is the only mechanic and steps have one positive cost.
pub fn detect(rules: &CompiledRules) -> Option<Timer> {
    let is_timer_only = rules.mechanics() == [Mechanic::StepTolls];
    let can_return =
        rules.level.starts.iter().all(|&start| rules.tile(rules.level.index(start)).passable);
    let steps =
        rules.moves[0].spends.iter().map(|&(budget, amount)| rules.start[budget] / amount).min();
    let timer = Timer { max_steps: steps?, step_cost: rules.uniform_cost()? };
    (is_timer_only && can_return && timer.step_cost > 0.0).then_some(timer)
}

/// A cheapest path to a cell from which the remaining steps cannot reach a goal.
pub fn find_softlock(
    rules: &CompiledRules,
    timer: Timer,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    let (level, Timer { max_steps, step_cost }) = (rules.level, timer);
    let (heuristic, goals) = (
        Heuristic::new(rules, &level.goals, tracker)?,
        &Region::from_positions(level, &level.goals, tracker)?,
    );
    let next_cells =
        |cell| rules.successors(cell).map(|(_, next)| next).filter(|&next| !goals.has(next));
    let starts = level
        .starts
        .iter()
        .map(|&start| (level.index(start), 0))
        .filter(|start| !goals.has(start.0));
    let parity_search = |end: Option<(usize, u64)>| {
        let next = move |&(cell, parity): &(usize, u64)| {
            next_cells(cell).map(move |next| (next, 1 - parity))
        };
        let search = search::steps(starts.clone(), next, move |&state| Some(state) == end);
        search.dense(2 * level.cells.len(), |&(cell, parity)| 2 * cell + parity as usize)
    };

    let mut best = None::<(u64, (usize, u64))>;
    parity_search(None).limits(tracker.remaining_limits_with_states()).for_each_reachable(
        |&(cell, parity), min_steps| {
            let mut state = State::default();
            state.cell = cell as u32;
            let steps_to_goal = (heuristic.estimate(&state) / step_cost).round() as u64;
            let idle_steps = max_steps
                .checked_sub(steps_to_goal)
                .map_or(0, |slack| slack + 1)
                .saturating_sub(min_steps);
            let steps = min_steps.saturating_add(idle_steps).saturating_add(idle_steps % 2);
            let is_possible =
                steps <= max_steps && (idle_steps == 0 || next_cells(cell).next().is_some());
            if is_possible && best.is_none_or(|best| steps < best.0) {
                best = Some((steps, (cell, parity)));
            }
            true
        },
    )?;
    let Some((steps, end)) = best else { return Ok(None) };

    let route =
        unwrap_outcome(parity_search(Some(end)).limits(tracker.remaining_limits()).route())?
            .expect("it was reached before");
    let idle_cycle =
        next_cells(end.0).take(1).flat_map(|neighbor| [neighbor, end.0]).collect::<Vec<_>>();
    let cells = route.path().iter().map(|state| state.0).chain(idle_cycle.into_iter().cycle());
    let (mut path, len) =
        (Path { cells: Vec::new(), moves: Vec::new() }, (steps as usize).saturating_add(1));
    tracker.reserve(&mut path.cells, len)?;
    tracker.reserve(&mut path.moves, len)?;
    path.cells.extend(cells.take(len).map(|cell| level.position(cell)));
    let moves = path.cells.windows(2).filter_map(|pair| rules.find_move(pair[0], pair[1]));
    path.moves.extend(moves.map(|move_index| move_index as u32));
    Ok(Some(path))
}
