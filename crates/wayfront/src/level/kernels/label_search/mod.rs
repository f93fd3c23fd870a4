//! A* with dominance pruning on the generic engine. It supports every mechanic.

mod fixed_moves;
mod heuristic;
mod interner;
mod macro_edges;
mod space;

pub use fixed_moves::FixedMoves;
pub use heuristic::{Heuristic, compute_push_distances};
pub use interner::Interner;
pub use macro_edges::MacroEdges;
pub use space::{Place, ResourceVector, State, StateSpace};

use std::cmp::max_by_key;

use super::nested::unwrap_nested_outcome;
use crate::grid::Position;
use crate::level::model::{CompiledRules, Endpoints, Path, Region};
use crate::search::{Model, Search};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::{Outcome, Reason};

/// Maximum size of a dense place table. Larger ones are hashed, since a search seldom visits most
/// places.
const MAX_DENSE_PLACES: usize = 1 << 27;
/// State limit for breaking ties between equally cheap routes by the remaining budget amounts. The
/// three tie limits bound the time spent after the optimum is known; no measurement of their values
/// is on record.
const MAX_TIE_STATES: u64 = 50_000;
/// Limit on dominance tests while breaking ties. They grow quadratically if there are many pickups.
const MAX_TIE_COMPARISONS: u64 = 1_000_000;
/// The number of states between checks of [`MAX_TIE_COMPARISONS`].
const TIE_CHECK_INTERVAL: u64 = 64;

/// The engine's model of a search from `starts` to a state that satisfies `is_goal`.
struct Query<'a, S, G> {
    space: &'a StateSpace<'a>,
    starts: S,
    heuristic: Option<&'a Heuristic>,
    macro_edges: Option<&'a MacroEdges<'a>>,
    is_goal: G,
    /// Cells with no successors.
    terminal_cells: Option<&'a Region>,
}

impl<S: IntoIterator<Item = State> + Clone, G: Fn(&State) -> bool> Model for Query<'_, S, G> {
    type State = State;
    type Move = u32;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.starts.clone()
    }

    #[inline]
    fn successors(&self, state: &State, mut visit: impl FnMut(State, f64, u32)) {
        let visit = |next: State, cost, move_index| {
            if !self.heuristic.is_some_and(|heuristic| heuristic.is_dead_state(self.space, &next)) {
                visit(next, cost, move_index);
            }
        };
        if let Some(macro_edges) = self.macro_edges {
            self.space.store_error(macro_edges.successors(state, visit));
        } else if self
            .terminal_cells
            .is_none_or(|terminal_cells| !terminal_cells.has(state.cell as usize))
        {
            self.space.successors(state, visit);
        }
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn lower_bound(&self, state: &State) -> Option<f64> {
        Some(self.heuristic?.estimate(state))
    }

    fn heap_bytes(&self) -> usize {
        self.space.heap_bytes()
    }
}

/// Evaluates `$body` with `$search` as a query's search under dominance. It is a macro because
/// dense and hashed searches have different types.
macro_rules! with_dominance {
    ($query:expr, $search:ident => $body:expr) => {{
        let space = $query.space;
        let search = Search::new($query).resources(|state| space.resource_vector(state));
        match space.dense_place_count().filter(|&count| count <= MAX_DENSE_PLACES) {
            Some(count) => {
                let $search = search.dense(count, |state| space.dense_place_index(state));
                $body
            }
            None => {
                let $search = search.place(|state| space.place(state));
                $body
            }
        }
    }};
}

pub fn run_astar(
    rules: &CompiledRules,
    Endpoints { starts, goals }: Endpoints,
    heuristic: &Heuristic,
    may_use_macro_edges: bool,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    let space = &StateSpace::new(rules, goals, tracker)?;
    let macro_edges = may_use_macro_edges.then(|| MacroEdges::new(space)).flatten();
    let (starts, is_goal) = (space.starts(starts), |state: &State| space.is_goal(state));
    let query = Query {
        space,
        starts,
        heuristic: Some(heuristic),
        macro_edges: macro_edges.as_ref(),
        is_goal,
        terminal_cells: None,
    };
    let best = with_dominance!(query, search => {
        let mut stepper = search.limits(tracker.remaining_limits_with_states()).stepper();
        let result = space.propagate_error(unwrap_nested_outcome(stepper.resume(), tracker))?;
        let Some(mut best) = result else { return Ok(None) };
        // Continue among equally cheap routes, to prefer one that does not spend a budget
        // needlessly.
        stepper.set_max_cost(best.cost());
        let fraction = macro_edges.as_ref().map_or(1.0, MacroEdges::estimate_state_fraction);
        let tie_states = (MAX_TIE_STATES as f64 * fraction) as u64;
        let max_expanded = stepper.statistics().expanded + tie_states;
        space.comparisons.set(0);
        while stepper.statistics().expanded < max_expanded
            && space.comparisons.get() < MAX_TIE_COMPARISONS
        {
            let previous_expanded = stepper.statistics().expanded;
            stepper.set_limits(tracker.remaining_limits().states(TIE_CHECK_INTERVAL));
            match stepper.resume() {
                Ok(Outcome::Found(tie)) => {
                    best = max_by_key(tie, best, |route| space.total_amount(route.end()));
                }
                Ok(Outcome::Stopped(stop))
                    if stop.reason == Reason::States
                        && stepper.statistics().expanded > previous_expanded => {}
                _ => break,
            }
        }
        best
    });
    let mut path = space.start_path(&best.path()[0]);
    for (pair, &move_index) in best.path().windows(2).zip(best.moves()) {
        match &macro_edges {
            Some(macro_edges) => {
                macro_edges.append_moves(&pair[0], move_index, &mut path, tracker)?
            }
            None => space.extend(&mut path, &pair[1], move_index, tracker)?,
        }
    }
    Ok(Some(path))
}

/// Calls `visit` with the cell and cost of each label in cost order, until it returns `false`.
pub fn explore(
    rules: &CompiledRules,
    starts: &[Position],
    terminal_cells: Option<&Region>,
    tracker: &mut LimitTracker,
    mut visit: impl FnMut(usize, f64) -> bool,
) -> SearchResult<()> {
    let space = &StateSpace::new(rules, &[], tracker)?;
    let (starts, is_goal) = (space.starts(starts), |_: &State| false);
    let query =
        Query { space, starts, heuristic: None, macro_edges: None, is_goal, terminal_cells };
    space.propagate_error(with_dominance!(query, search => {
        search
            .limits(tracker.remaining_limits_with_states())
            .for_each_reachable(|state, cost| visit(state.cell as usize, cost))
    }))
}
