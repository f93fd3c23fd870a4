//! Decides whether a state can still win, and caches the verdicts.

use std::cell::RefCell;
use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::deadlocks;
use crate::level::kernels::BoxPuzzle;
use crate::level::kernels::components::{Closures, Mode, search_for_win};
use crate::level::kernels::label_search::{Heuristic, State, StateSpace};

use crate::level::model::MapChange;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub struct Oracle<'a> {
    pub space: &'a StateSpace<'a>,
    pub closures: Closures<'a>,
    pub heuristic: Heuristic,
    puzzle: Option<RefCell<BoxPuzzle<'a>>>,
    /// Whether a state that loses without some of its boxes also loses with them.
    are_boxes_only_obstacles: bool,
    cached_verdicts: RefCell<HashMap<State, bool, FixedState>>,
    /// Supplies the time and memory limits of the searches.
    tracker: LimitTracker,
}

impl<'a> Oracle<'a> {
    pub fn new(space: &'a StateSpace<'a>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let heuristic = Heuristic::new(space.rules, &space.rules.level.goals, tracker)?;
        let closures = Closures::new(space, Mode::Winning, tracker)?;
        let endpoints = space.rules.level.endpoints();
        Ok(Self {
            puzzle: BoxPuzzle::new(space.rules, endpoints, tracker)?.map(RefCell::new),
            space,
            closures,
            heuristic,
            are_boxes_only_obstacles: !space.rules.goal_covered
                && !space
                    .rules
                    .has_property(|mechanic| mechanic.forces_moves || mechanic.teleports),
            cached_verdicts: RefCell::default(),
            tracker: LimitTracker::start(&tracker.remaining_limits()),
        })
    }

    pub fn wins(&self, state: &State) -> SearchResult<bool> {
        let state = self.closures.canonicalize(state);
        if let Some(cached) = self.verdict(&state) {
            return Ok(cached);
        }
        // A winning path need not revisit a lock, so opened cells need not be recorded during this
        // search.
        let records_all_changes = self.space.records_all_changes.replace(false);
        let wins = self.decide(&state);
        self.space.records_all_changes.set(records_all_changes);
        self.cache_verdicts(&[state], wins?)
    }

    fn verdict(&self, state: &State) -> Option<bool> {
        self.cached_verdicts.borrow().get(&self.closures.canonicalize(state)).copied()
    }

    fn cache_verdicts(&self, states: &[State], wins: bool) -> SearchResult<bool> {
        let cached_verdicts = &mut *self.cached_verdicts.borrow_mut();
        self.space.tracker.borrow_mut().reserve_map(cached_verdicts, states.len())?;
        cached_verdicts
            .extend(states.iter().map(|state| (self.closures.canonicalize(state), wins)));
        Ok(wins)
    }

    fn decide(&self, state: &State) -> SearchResult<bool> {
        if self.heuristic.is_dead_state(self.space, state) {
            return Ok(false);
        } else if let Some(puzzle) = &self.puzzle {
            let has_box = |cell| self.space.has(state, MapChange::Box(cell));
            let tracker = &mut self.space.tracker.borrow_mut();
            return puzzle.borrow_mut().wins(state.cell as usize, has_box, tracker);
        } else if self.wins_with_locks_closed(state)? || self.wins_by_greedy_descent(state)? {
            return Ok(true);
        } else if self.loses_with_fewer_boxes(state)? {
            return Ok(false);
        }
        // Every generated state is reachable from `state`, so it loses if `state` does.
        let generated = RefCell::new(Vec::new());
        let verdict = |state: &State| {
            let cached = self.verdict(state);
            if cached.is_none() && generated.borrow().last() != Some(state) {
                self.space.store_error(
                    self.space.tracker.borrow_mut().push(&mut generated.borrow_mut(), *state),
                );
            }
            cached
        };
        let found =
            search_for_win(&self.closures, &self.heuristic, &[*state], &verdict, &self.tracker)?;
        let wins = self.cache_verdicts(
            found.as_ref().map_or(&generated.borrow(), |route| route.path()),
            found.is_some(),
        );
        self.space.tracker.borrow_mut().free(generated.take());
        wins
    }

    /// Whether `state` loses even with only a few of its boxes, which avoids enumerating the
    /// positions of the others.
    ///
    /// Soundness: unless a box can stop a forced step or a portal, or must cover a target, every
    /// winning path is still one after some boxes are removed.
    pub(super) fn loses_with_fewer_boxes(&self, state: &State) -> SearchResult<bool> {
        if !self.are_boxes_only_obstacles {
            return Ok(false);
        }
        let boxes = self.space.boxes(state);
        let candidates = deadlocks::list_candidates(self.space.rules, &boxes);
        for kept in candidates.iter().filter(|kept| kept.len() < boxes.len()) {
            if !self.wins(&self.space.with_boxes(state, kept)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `state` wins with its opened locks closed again, from its own component or one that
    /// it reaches by free moves. States that differ only in those locks share the cached answer.
    ///
    /// Soundness: without forced moves, an open lock is never worse than a closed one.
    pub(super) fn wins_with_locks_closed(&self, state: &State) -> SearchResult<bool> {
        let Some(closed) = self.space.with_locks_closed(state)? else { return Ok(false) };
        if self.wins(&closed)? {
            return Ok(true);
        } else if self.closures.has_step_toll {
            return Ok(false);
        }
        let Some(flood) = self.closures.flood(state)? else { return Ok(true) };
        for component in flood.components {
            if self.wins(&self.closures.graph.state_at(component, &closed))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether greedy descent on the heuristic reaches a win, which is far cheaper than a search.
    ///
    /// Soundness: it follows only legal exits, and a failure is not recorded.
    pub(super) fn wins_by_greedy_descent(&self, state: &State) -> SearchResult<bool> {
        let (mut descent, mut next) = (Vec::new(), Some(*state));
        while let Some(current) = next.take() {
            let closure = self.closures.find_closure(&current)?;
            let Some(closure) = closure.filter(|closure| self.verdict(closure) != Some(true))
            else {
                return self.cache_verdicts(&descent, true);
            };
            descent.push(closure);
            let mut min_estimate = self.heuristic.estimate(&current);
            self.closures.exits(&closure, |exit, _| {
                let estimate = if self.verdict(&exit) == Some(true) {
                    -1.0
                } else {
                    self.heuristic.estimate(&exit)
                };
                if estimate < min_estimate {
                    (min_estimate, next) = (estimate, Some(exit));
                }
            })?;
            if min_estimate < 0.0 {
                return self.cache_verdicts(&descent, true);
            }
        }
        Ok(false)
    }
}
