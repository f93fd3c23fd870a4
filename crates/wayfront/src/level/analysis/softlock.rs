//! Finds a state from which a level can no longer be won, and then the cheapest such state.
//!
//! Dominance pruning would hide such states, so all are visited: as closures for the verdict, and
//! in cost order for the route. The [`Oracle`] that classifies each state may prune.

use super::oracle::Oracle;
use crate::level::kernels::components::{
    self, Abstraction, Closures, ComponentSafety, Exits, Mode, Successors, Traversal,
    expand_abstract_route,
};
use crate::level::kernels::label_search::{MacroEdges, State, StateSpace};

use crate::level::model::{CompiledRules, Path};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub struct SoftlockSearch<'a> {
    space: &'a StateSpace<'a>,
    pub oracle: Oracle<'a>,
    pub safety: ComponentSafety,
    /// Closures that take no pickups, for components where a pickup can be left behind permanently.
    literal: Closures<'a>,
    pub macro_edges: Option<MacroEdges<'a>>,
}

/// Whether every step between inert cells can be reversed.
///
/// If so, the states within a macro edge are either all winnable or all stuck. The first stuck
/// state of a path is then at a waypoint or one step after it, and the search over macro edges
/// tests those states.
fn has_symmetric_steps(rules: &CompiledRules) -> bool {
    !rules.has_property(|mechanic| mechanic.breaks_step_symmetry)
}

impl Abstraction for SoftlockSearch<'_> {
    /// Greedy closures in reversible components, and literal ones elsewhere.
    ///
    /// Soundness: let a path from a reversible component end in a stuck state, which can be taken
    /// to be off a toll. That state could still fetch every pickup that greedy closures take along
    /// the path, and return. So it is stuck with them too, and none of those closures can win.
    fn closures(&self, state: &State) -> &Closures<'_> {
        let greedy = &self.oracle.closures;
        if self.safety.is_reversible(greedy.graph.find_component(state)) {
            greedy
        } else {
            &self.literal
        }
    }
}

impl<'a> SoftlockSearch<'a> {
    pub fn new(space: &'a StateSpace<'a>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        space.records_all_changes.set(true);
        let oracle = Oracle::new(space, tracker)?;
        let safety =
            tracker.run_scoped(|tracker| ComponentSafety::new(&oracle.closures, tracker))?;
        let literal = Closures::new(space, Mode::Literal, tracker)?;
        let macro_edges = MacroEdges::new(space).filter(|_| has_symmetric_steps(space.rules));
        Ok(Self { space, oracle, safety, literal, macro_edges })
    }

    /// A route over closures to a state that has no exit or is cut off from the goals. It does not
    /// query the oracle, so it is fast where the oracle is slow.
    pub fn find_dead_end(&self, tracker: &mut LimitTracker) -> SearchResult<Option<Vec<State>>> {
        let closures = &self.oracle.closures;
        let is_stuck = |state: &State| {
            let (Some(closure), mut has_exit) = (closures.find_closure(state)?, false) else {
                return Ok(false);
            };
            closures.exits(&closure, |_, _| has_exit = true)?;
            Ok(!has_exit || self.oracle.heuristic.is_dead_state(self.space, state))
        };
        self.search(closures, &is_stuck, tracker)
    }

    /// Expands a result of [`find_dead_end`](Self::find_dead_end) into moves.
    pub fn expand_route(&self, route: &[State], tracker: &mut LimitTracker) -> SearchResult<Path> {
        expand_abstract_route(&self.oracle.closures, route, tracker)
    }

    /// A path to some stuck state, if there is one.
    pub fn find_any(&self, tracker: &mut LimitTracker) -> SearchResult<Option<Path>> {
        let (starts, greedy) =
            (components::starts(self.space, &self.space.rules.level.starts), &self.oracle.closures);
        // Taking every pickup leaves far fewer states, but may hide a soft-lock.
        let may_hide_softlock = starts
            .iter()
            .any(|start| !self.safety.is_reversible(greedy.graph.find_component(start)));
        let has_pickups = self.space.rules.passable_tiles().any(|tile| !tile.gives.is_empty());
        let abstractions: [(&dyn Abstraction, _); 2] =
            [(greedy, has_pickups && may_hide_softlock && !greedy.has_step_toll), (self, true)];
        for (abstraction, _) in abstractions.into_iter().filter(|attempt| attempt.1) {
            if let Some(route) = self.search(abstraction, &|state| self.is_stuck(state), tracker)? {
                return expand_abstract_route(abstraction, &route, tracker).map(Some);
            }
        }
        Ok(None)
    }

    fn search(
        &self,
        abstraction: &dyn Abstraction,
        is_goal: &dyn Fn(&State) -> SearchResult<bool>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<State>>> {
        let exits = Exits::new(abstraction, &self.oracle.heuristic);
        let successors = |state: &State, visit: &mut dyn FnMut(State, f64, u32)| {
            if self.safety.is_always_winnable(self.oracle.closures.graph.find_component(state)) {
                return Ok(());
            }
            exits.successors(state, &mut |next, _, move_index| visit(next, 0.0, move_index))
        };
        self.traverse(&successors, is_goal, tracker)
    }

    /// Searches from the level's starts to a state that satisfies `is_goal`.
    pub fn traverse(
        &self,
        successors: Successors,
        is_goal: &dyn Fn(&State) -> SearchResult<bool>,
        tracker: &LimitTracker,
    ) -> SearchResult<Option<Vec<State>>> {
        let (space, starts) =
            (self.space, &components::starts(self.space, &self.space.rules.level.starts));
        let search = Traversal { space, starts, successors, is_goal, heuristic: None };
        Ok(search
            .route(&mut LimitTracker::start(&tracker.remaining_limits()))?
            .map(|route| route.into_parts().0))
    }

    pub fn is_stuck(&self, state: &State) -> SearchResult<bool> {
        Ok(!self.oracle.wins(state)?)
    }

    /// Whether it is proven that no stuck state can be reached from `state`.
    ///
    /// Soundness: from any later state, a player can win or return to a reversible component. If
    /// free moves win from there now they still do, since they need only keys, which are never
    /// lost.
    pub fn cannot_get_stuck(&self, state: &State) -> SearchResult<bool> {
        let greedy = &self.oracle.closures;
        let component = greedy.graph.find_component(state);
        Ok(self.safety.is_always_winnable(component)
            || self.safety.is_reversible(component) && greedy.find_closure(state)?.is_none())
    }

    /// Truncates `path`, which ends stuck, at the first state that satisfies `is_stuck`. Bisection
    /// applies, since every successor of a stuck state is stuck.
    pub fn truncate_at_first_stuck(
        &self,
        path: &mut Path,
        mut is_stuck: impl FnMut(&State) -> SearchResult<bool>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let states = self.space.replay_states(path, tracker)?;
        let (mut low, mut high) = (0, states.len() - 1);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if is_stuck(&states[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        path.truncate(high);
        Ok(())
    }

    /// A cheapest path to a stuck state.
    pub fn find_cheapest(&self, tracker: &mut LimitTracker) -> SearchResult<Option<Path>> {
        /// Distinguishes a move index from a macro edge index.
        const SINGLE_MOVE_FLAG: u32 = 1 << 31;
        let space = self.space;
        let starts = &Vec::from_iter(space.starts(&space.rules.level.starts));
        let successors = |state: &State, visit: &mut dyn FnMut(State, f64, u32)| {
            if space.is_goal(state) || self.cannot_get_stuck(state)? {
                return Ok(());
            }
            // The first step from a waypoint may cause the soft-lock, so its result is tested
            // but not expanded.
            if self.macro_edges.as_ref().is_none_or(|macro_edges| {
                macro_edges.is_waypoint(state.cell as usize) || starts.contains(state)
            }) {
                space.count_states()?;
                space.successors(state, |next, cost, move_index| {
                    visit(next, cost, move_index | SINGLE_MOVE_FLAG)
                });
                self.macro_edges
                    .iter()
                    .try_for_each(|macro_edges| macro_edges.successors(state, &mut *visit))?;
            }
            Ok(())
        };
        let search = Traversal {
            space,
            starts,
            successors: &successors,
            is_goal: &|state| self.is_stuck(state),
            heuristic: None,
        };
        let Some(route) = search.route(tracker)? else { return Ok(None) };
        let mut path = space.start_path(&route.path()[0]);
        for (pair, &move_index) in route.path().windows(2).zip(route.moves()) {
            match self.macro_edges.as_ref().filter(|_| move_index & SINGLE_MOVE_FLAG == 0) {
                Some(macro_edges) => {
                    macro_edges.append_moves(&pair[0], move_index, &mut path, tracker)?
                }
                None => {
                    space.extend(&mut path, &pair[1], move_index & !SINGLE_MOVE_FLAG, tracker)?
                }
            }
        }
        Ok(Some(path))
    }
}
