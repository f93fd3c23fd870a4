//! Decides solvability and reachability, ignoring costs. The states are [closures](closure), so the
//! work depends on the irreversible steps, and hardly on the numbers of cells and pickups.

mod closure;
mod expansion;
mod floor;
mod graph;
mod safety;

pub use closure::{Closures, Mode};
pub use expansion::expand_abstract_route;
pub use safety::ComponentSafety;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::label_search::{Heuristic, State, StateSpace};
use super::nested::unwrap_nested_outcome;
use crate::grid::Position;
use crate::level::model::{CompiledRules, Endpoints, Path, Region};
use crate::search::{Model, Route, Search};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

pub type Successors<'a> = &'a dyn Fn(&State, &mut dyn FnMut(State, f64, u32)) -> SearchResult<()>;

/// A search model with fallible callbacks. The tracker of `space` counts its states.
pub struct Traversal<'a> {
    pub space: &'a StateSpace<'a>,
    pub starts: &'a [State],
    pub successors: Successors<'a>,
    pub is_goal: &'a dyn Fn(&State) -> SearchResult<bool>,
    pub heuristic: Option<&'a Heuristic>,
}

type RouteResult = SearchResult<Option<Route<State, u32, f64>>>;

impl Traversal<'_> {
    /// Searches without dominance pruning. Zero-cost moves are followed depth first, the last one
    /// first.
    pub fn route(&self, tracker: &mut LimitTracker) -> RouteResult {
        let outcome = Search::new(self).limits(tracker.remaining_limits()).route();
        self.space.propagate_error(unwrap_nested_outcome(outcome, tracker))
    }

    /// As [`route`](Self::route), with dominance pruning.
    pub fn pruned_route(&self, tracker: &LimitTracker) -> RouteResult {
        let (space, search) = (self.space, Search::new(self).limits(tracker.remaining_limits()));
        let search = search
            .place(|state| space.place(state))
            .resources(|state| space.resource_vector(state));
        space.propagate_error(unwrap_outcome(search.route()))
    }
}

impl Model for Traversal<'_> {
    type State = State;
    type Move = u32;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.starts.iter().copied()
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(State, f64, u32)) {
        self.space.store_error((self.successors)(state, &mut visit));
    }

    fn is_goal(&self, state: &State) -> bool {
        self.space.store_error((self.is_goal)(state)).unwrap_or(false)
    }

    fn lower_bound(&self, state: &State) -> Option<f64> {
        Some(self.heuristic?.estimate(state)).filter(|bound| bound.is_finite())
    }

    fn heap_bytes(&self) -> usize {
        self.space.heap_bytes()
    }
}

/// Selects the kind of closure that represents each state.
pub trait Abstraction {
    fn closures(&self, state: &State) -> &Closures<'_>;
}

/// Generates the successors for one search: the states that leave a state's closure.
///
/// The closure itself is never a search state. A state that still has the key to a lock inside the
/// closure would dominate it, yet could pass that lock only through it.
pub struct Exits<'a> {
    abstraction: &'a dyn Abstraction,
    heuristic: &'a Heuristic,
    expanded: RefCell<HashMap<State, (), FixedState>>,
}

impl<'a> Exits<'a> {
    pub fn new(abstraction: &'a dyn Abstraction, heuristic: &'a Heuristic) -> Self {
        Self { abstraction, heuristic, expanded: RefCell::default() }
    }

    /// The closure of `state`, unless it wins or has already been expanded.
    fn find_unexpanded_closure(&self, state: &State) -> SearchResult<Option<State>> {
        let closures = self.abstraction.closures(state);
        let closure = closures.find_closure(state)?;
        let (Some(closure), false) = (closure, closures.has_step_toll) else { return Ok(closure) };
        let expanded = &mut *self.expanded.borrow_mut();
        closures.space.tracker.borrow_mut().reserve_map(expanded, 1)?;
        Ok(expanded.insert(closure, ()).is_none().then_some(closure))
    }

    /// Successors have zero cost and the most promising comes last. If every step has a payment,
    /// they keep their costs, since cost order then prunes best.
    pub fn successors(
        &self,
        state: &State,
        visit: &mut dyn FnMut(State, f64, u32),
    ) -> SearchResult<()> {
        let closures = self.abstraction.closures(state);
        let Some(closure) = self.find_unexpanded_closure(state)? else { return Ok(()) };
        if closures.has_step_toll {
            return closures.exits(&closure, |next, cost| visit(next, cost, 0));
        }
        let (mut exits, level) = (Vec::new(), closures.space.rules.level);
        closures.exits(&closure, |next, _| exits.push(next))?;
        // Breaking one of the many walls is usually useless, so those exits are tried late. A
        // pickup is an exit only where skipping it may cause a soft-lock, so those are tried last.
        let tile = |state: &State| &level.tiles[usize::from(level.cells[state.cell as usize])];
        let is_optional_pickup =
            |state: &State| closures.mode == Mode::Literal && !tile(state).gives.is_empty();
        exits.sort_by_key(|next| {
            (is_optional_pickup(next), tile(next).solid, self.heuristic.estimate(next).to_bits())
        });
        exits.into_iter().rev().for_each(|next| visit(next, 0.0, 0));
        Ok(())
    }
}

impl Abstraction for Closures<'_> {
    fn closures(&self, _: &State) -> &Closures<'_> {
        self
    }
}

/// The starts, with no heading.
pub fn starts(space: &StateSpace, cells: &[Position]) -> Vec<State> {
    let clear_heading = |mut start: State| {
        start.heading = 0;
        start
    };
    space.starts(cells).map(clear_heading).collect()
}

/// A route over closures from `starts` to a state that wins, or whose `verdict` is a win.
pub fn search_for_win(
    closures: &Closures,
    heuristic: &Heuristic,
    starts: &[State],
    verdict: &dyn Fn(&State) -> Option<bool>,
    tracker: &LimitTracker,
) -> RouteResult {
    let exits = Exits::new(closures, heuristic);
    let successors = |state: &State, visit: &mut dyn FnMut(State, f64, u32)| {
        if verdict(state).is_some() || heuristic.is_dead_state(closures.space, state) {
            return Ok(());
        }
        exits.successors(state, visit)
    };
    let is_goal = |state: &State| {
        verdict(state).map_or_else(|| Ok(closures.find_closure(state)?.is_none()), Ok)
    };
    let (space, guide) = (closures.space, closures.has_step_toll.then_some(heuristic));
    Traversal { space, starts, successors: &successors, is_goal: &is_goal, heuristic: guide }
        .pruned_route(tracker)
}

/// Some winning path, which need not be a cheapest one.
pub fn find_any_route(
    rules: &CompiledRules,
    Endpoints { starts: cells, goals }: Endpoints,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    let heuristic = &Heuristic::new(rules, goals, tracker)?;
    let space = &mut StateSpace::new(rules, goals, tracker)?;
    space.restart_limits(&tracker.remaining_limits_with_states());
    let closures = &Closures::new(space, Mode::Winning, tracker)?;
    let result = search_for_win(closures, heuristic, &starts(space, cells), &|_| None, tracker)?;
    let Some(route) = result else { return Ok(None) };
    space.restart_limits(&tracker.remaining_limits());
    let mut path = expand_abstract_route(closures, route.path(), tracker)?;
    // The search does not record opened locks, so the replayed path may win earlier.
    let states = space.replay_states(&path, tracker)?;
    let end = states.iter().position(|state| space.is_goal(state)).expect("the path wins");
    path.truncate(end);
    Ok(Some(path))
}

/// The `candidates` on which the player can stand, starting from the level's starts.
pub fn find_reachable(
    rules: &CompiledRules,
    candidates: &Region,
    mode: Mode,
    tracker: &mut LimitTracker,
) -> SearchResult<Region> {
    let space = &StateSpace::new(rules, &rules.level.goals, tracker)?;
    space.restart_limits(&tracker.remaining_limits_with_states());
    let closures = &Closures::new(space, mode, tracker)?;
    let graph = &closures.graph;
    let find_components =
        |cell| graph.list_positions(cell).map(|position| graph.component_at(position));
    let is_missing = &tracker.allocate_zeroed::<Cell<bool>>(graph.positions())?;
    let missing = candidates
        .cells()
        .flat_map(find_components)
        .filter(|&component| !is_missing[component].replace(true));
    let missing = &Cell::new(missing.count());

    let unguided = &Heuristic::default();
    let (exits, floods) = (Exits::new(closures, unguided), Exits::new(closures, unguided));
    let is_goal = |state: &State| {
        let closure = floods.find_unexpanded_closure(state)?.filter(|_| !closures.has_step_toll);
        let flood = closure.map(|closure| closures.flood(&closure)).transpose()?.flatten();
        let components = flood
            .iter()
            .flat_map(|flood| flood.all_components())
            .chain([graph.find_component(state)]);
        missing.set(
            missing.get() - components.filter(|&component| is_missing[component].take()).count(),
        );
        Ok(missing.get() == 0)
    };
    let starts = &starts(space, &rules.level.starts);
    let successors =
        |state: &State, visit: &mut dyn FnMut(State, f64, u32)| exits.successors(state, visit);
    Traversal { space, starts, successors: &successors, is_goal: &is_goal, heuristic: None }
        .pruned_route(tracker)?;
    let mut reached = Region::from_positions(rules.level, &[], tracker)?;
    reached.extend(
        candidates
            .cells()
            .filter(|&cell| find_components(cell).any(|component| !is_missing[component].get())),
    );
    Ok(reached)
}
