//! Expands a route over closures into moves.

use super::{Abstraction, Traversal};
use crate::level::kernels::label_search::State;
use crate::level::model::Path;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A path that visits the closures of `route`, and then wins if the last one can. It takes the
/// nearest pickup unless the next closure is nearer, so it need not be optimal.
pub fn expand_abstract_route(
    abstraction: &dyn Abstraction,
    route: &[State],
    tracker: &mut LimitTracker,
) -> SearchResult<Path> {
    let space = abstraction.closures(&route[0]).space;
    let closure = |state: &State| abstraction.closures(state).find_closure(state);
    let mut starts = space.starts(&space.rules.level.starts);
    let mut current =
        starts.find(|start| start.cell == route[0].cell).expect("a route begins at a start");
    let mut path =
        Path { cells: vec![space.rules.level.position(current.cell as usize)], moves: Vec::new() };
    let wins = closure(&route[route.len() - 1])?.is_none();

    for target in route.iter().map(Some).chain(wins.then_some(None)) {
        let target_closure = target.map(closure).transpose()?;
        let has_arrived = |state: &State| match target_closure {
            Some(target_closure) => SearchResult::Ok(closure(state)? == target_closure),
            None => Ok(space.is_goal(state)),
        };
        while !has_arrived(&current)? {
            let (closures, current_closure) = (abstraction.closures(&current), closure(&current)?);
            let flood = if closures.has_step_toll { None } else { closures.flood(&current)? };
            // This avoids a flood fill for each cell of a walk among boxes.
            let is_inside = |state: &State| {
                flood.as_ref().is_some_and(|flood| {
                    state.has_same_inventory(&flood.closure)
                        && flood.contains(closures.graph.find_component(state))
                })
            };
            let successors = |state: &State, visit: &mut dyn FnMut(State, f64, u32)| {
                for (move_index, cell) in space.moves(state) {
                    let free = closures.try_free_move(state, move_index, cell);
                    let may_arrive =
                        |cell| target.is_some_and(|target| target.cell as usize == cell);
                    let reaches_target =
                        free.is_none() && space.rules.landing_cells(cell, true).any(may_arrive);
                    let successor = free.or_else(|| {
                        reaches_target.then(|| space.make_move(state, move_index, cell)).flatten()
                    });
                    if let Some((next, cost)) = successor
                        && (is_inside(&next)
                            || has_arrived(&next)?
                            || free.is_some() && closure(&next)? == current_closure)
                    {
                        visit(next, cost, move_index as u32);
                    }
                }
                Ok(())
            };
            let is_goal = |state: &State| {
                Ok(!state.has_same_inventory(&current) || !is_inside(state) && has_arrived(state)?)
            };
            let search = Traversal {
                space,
                starts: &[current],
                successors: &successors,
                is_goal: &is_goal,
                heuristic: None,
            };
            let segment = search.route(tracker)?.expect("a closure can be reached from its state");
            for (state, &move_index) in segment.path()[1..].iter().zip(segment.moves()) {
                space.extend(&mut path, state, move_index, tracker)?;
            }
            current = *segment.end();
        }
    }
    Ok(path)
}
