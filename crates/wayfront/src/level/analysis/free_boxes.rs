//! Searches for a soft-lock caused by boxes that need not cover targets.
//!
//! Such boxes have too many arrangements to enumerate. These searches try the most likely ones, so
//! they can find a soft-lock but never rule one out.

use super::Analysis;
use super::softlock::SoftlockSearch;
use crate::level::kernels::components::{Closures, Exits, Mode, expand_abstract_route};
use crate::level::kernels::label_search::{State, compute_push_distances};
use crate::level::model::{MapChange, Path, STEPS, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Each round's state limit, as a multiple of [`Analysis::quick_state_limit`]. The last suffices
/// for a few boxes on an open map.
const ROUND_LIMIT_FACTORS: [u64; 2] = [1, 8];

/// The cost of a move between two states, or `None` to skip the move.
type Filter<'a> = &'a dyn Fn(&State, &State) -> Option<f64>;

impl Analysis<'_, '_> {
    pub(super) fn find_free_box_softlock(
        &self,
        search: &SoftlockSearch,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        let (space, rules) = (search.oracle.space, search.oracle.space.rules);
        if rules.boxes.cells.is_empty()
            || rules.goal_covered
            || search.oracle.closures.has_step_toll
        {
            return Ok(None);
        }
        // Boxes that deadlock on a goal are within one cell of it.
        let level = self.level;
        let neighborhood =
            |&goal| STEPS.iter().map(move |&step| offset_position(goal, step, 1)).chain([goal]);
        let near_goals = level
            .goals
            .iter()
            .flat_map(neighborhood)
            .filter_map(|position| level.checked_index(position));
        let distances = compute_push_distances(
            rules,
            &Vec::from_iter(near_goals.map(|cell| cell as u32)),
            tracker,
        )?;
        let is_moved = |change| match change {
            MapChange::Box(cell) => rules.boxes.cells.binary_search(&cell).is_err(),
            _ => false,
        };
        // Breadth-first search that moves one box, and depth-first search that pushes boxes toward
        // a goal.
        let one_box =
            |_: &State, to: &State| (space.count_changes(to, is_moved) <= 1).then_some(1.0);
        let to_goal = |from: &State, to: &State| {
            let is_new = |&cell: &u32| !space.has(from, MapChange::Box(cell));
            let distance =
                space.boxes(to).into_iter().find(is_new).map(|cell| distances[cell as usize]);
            // The player stands on the box's previous cell.
            distance
                .is_none_or(|distance| distance == 0 || distance < distances[to.cell as usize])
                .then_some(0.0)
        };
        let filters: [Filter; 2] = [&one_box, &to_goal];
        let mut is_unfinished = [true, rules.boxes.cells.len() > 1];

        // After collecting what the goal requires, a return path across the goal would end the
        // route.
        let mode = if rules.goal_holds.is_empty() { Mode::UpToGoals } else { Mode::Literal };
        let closures = &Closures::new(space, mode, tracker)?;
        for multiple in ROUND_LIMIT_FACTORS {
            for (filter, is_unfinished) in
                filters.iter().zip(&mut is_unfinished).filter(|pair| *pair.1)
            {
                let result = self.run_bounded_search(
                    multiple * self.quick_state_limit(),
                    tracker,
                    |tracker| {
                        space.restart_limits(&tracker.remaining_limits_with_states());
                        find_stuck_with_filter(search, closures, *filter, tracker)
                    },
                )?;
                space.restart_limits(&tracker.remaining_limits_with_states());
                match result {
                    Ok(Some(route)) => {
                        return expand_abstract_route(closures, &route, tracker).map(Some);
                    }
                    Ok(None) => *is_unfinished = false,
                    Err(_) => {}
                }
            }
        }
        Ok(None)
    }
}

fn find_stuck_with_filter(
    search: &SoftlockSearch,
    closures: &Closures,
    filter: Filter,
    tracker: &LimitTracker,
) -> SearchResult<Option<Vec<State>>> {
    let exits = Exits::new(closures, &search.oracle.heuristic);
    let successors = |state: &State, visit: &mut dyn FnMut(State, f64, u32)| {
        exits.successors(state, &mut |next, _, move_index| {
            filter(state, &next).into_iter().for_each(|cost| visit(next, cost, move_index));
        })
    };
    search.traverse(&successors, &|state| search.is_stuck(state), tracker)
}
