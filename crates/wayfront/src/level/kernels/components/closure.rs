//! A state's *closure* is a representative of all states that it can reach and return from without
//! loss.
//!
//! A move is *free* if it does not change the inventory, or only takes harmless pickups. The
//! closure is at the first of the components that free moves connect in both directions, and has
//! taken their pickups. It is reachable from the state and no worse, so one wins exactly if the
//! other does.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use super::floor::{FloodFill, Floor};
use super::graph::ComponentGraph;
use crate::level::kernels::label_search::{FixedMoves, State, StateSpace};
use crate::level::model::MapChange;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Takes pickups, and ends as soon as it can win.
    Winning,
    /// Takes pickups, and makes no move from a goal.
    UpToGoals,
    /// Takes pickups, and passes through goals.
    Everywhere,
    /// Takes no pickups, and makes no move from a goal.
    Literal,
}

/// The components of a closure.
pub struct ClosureRegion<'a> {
    /// In order of discovery, excluding floor cells that have no exit.
    pub components: Vec<usize>,
    /// The components that are not in `fill`.
    members: HashSet<usize, FixedState>,
    fill: Option<FloodFill<'a>>,
    space: &'a StateSpace<'a>,
    pub closure: State,
}

impl ClosureRegion<'_> {
    pub fn contains(&self, component: usize) -> bool {
        self.fill.as_ref().is_some_and(|fill| fill.contains(component / self.space.momentum_count))
            || self.members.contains(&component)
    }

    /// May contain duplicates.
    pub fn all_components(&self) -> impl Iterator<Item = usize> {
        let floor = self.fill.iter().flat_map(FloodFill::cells);
        floor.map(|cell| cell * self.space.momentum_count).chain(self.components.iter().copied())
    }

    fn join(&mut self, component: usize) -> SearchResult<()> {
        /// The number of filled words estimated to take as long as expanding one cell.
        const WORDS_PER_STATE: usize = 32;
        let (components, momentum_count) = (&mut self.components, self.space.momentum_count);
        let fill_from = |fill: &mut FloodFill| {
            fill.fill_from(component / momentum_count, |cell| {
                components.push(cell * momentum_count)
            })
        };
        if let Some(words) = self.fill.as_mut().and_then(fill_from) {
            return self.space.tracker.borrow_mut().count_states((words / WORDS_PER_STATE) as u64);
        }
        self.members.insert(component);
        self.components.push(component);
        Ok(())
    }
}

pub struct Closures<'a> {
    pub space: &'a StateSpace<'a>,
    pub graph: ComponentGraph<'a>,
    /// Present only if each position is its own component.
    floor: Option<Floor<'a>>,
    pub mode: Mode,
    /// Whether every step has a payment, so that each state is its own closure.
    pub has_step_toll: bool,
    /// Whether taking a pickup can make another move free.
    has_doors: bool,
    cache: RefCell<HashMap<State, Option<State>, FixedState>>,
}

impl<'a> Closures<'a> {
    pub fn new(
        space: &'a StateSpace<'a>,
        mode: Mode,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let graph = ComponentGraph::new(FixedMoves::new(space, mode != Mode::Literal), tracker)?;
        let floor = Floor::new(&graph.fixed, tracker)?;
        let has_step_toll = !space.rules.moves[0].spends.is_empty();
        let has_doors = space.rules.passable_tiles().any(|tile| !tile.needs.is_empty())
            || !space.rules.goal_holds.is_empty();
        Ok(Self { space, graph, floor, mode, has_step_toll, has_doors, cache: RefCell::default() })
    }

    /// `state` at the representative position of its component.
    pub fn canonicalize(&self, state: &State) -> State {
        self.graph.state_at(self.graph.find_component(state), state)
    }

    /// `None` if the mode is [`Mode::Winning`] and free moves win.
    pub fn find_closure(&self, state: &State) -> SearchResult<Option<State>> {
        let state = self.canonicalize(state);
        if self.has_step_toll {
            return Ok((self.mode != Mode::Winning || !self.space.is_goal(&state)).then_some(state));
        } else if let Some(&cached) = self.cache.borrow().get(&state) {
            return Ok(cached);
        }
        let closure = self.flood(&state)?.map(|flood| flood.closure);
        let cache = &mut *self.cache.borrow_mut();
        self.space.tracker.borrow_mut().reserve_map(cache, 2)?;
        cache.extend(closure.into_iter().chain([state]).map(|state| (state, closure)));
        Ok(closure)
    }

    pub fn flood(&self, state: &State) -> SearchResult<Option<ClosureRegion<'_>>> {
        let (space, graph) = (self.space, &self.graph);
        let mut carried = self.collect_pickups(state)?;
        let floor = self.floor.as_ref().filter(|_| !self.is_terminal(&carried));
        let fill = floor.map(|floor| floor.fill(space.boxes(state)));
        let mut flood = ClosureRegion {
            components: Vec::new(),
            members: HashSet::default(),
            fill,
            space,
            closure: carried,
        };
        flood.join(graph.find_component(state))?;
        let wins = |state: &State| self.mode == Mode::Winning && self.is_terminal(state);
        let (mut head, mut has_new_pickup) = (0, false);
        while let Some(&component) = flood.components.get(head) {
            if wins(&graph.state_at(component, &carried)) {
                return Ok(None);
            }
            self.visit_free_moves(component, &mut carried, |carried, next| {
                let (is_terminal, next) = (self.is_terminal(&next), self.collect_pickups(&next)?);
                let other = graph.find_component(&next);
                let is_member = flood.contains(other);
                let is_joined = is_member
                    || if is_terminal {
                        self.mode == Mode::Winning
                    } else {
                        self.leads_to(&next, component)?
                    };
                if is_joined {
                    has_new_pickup |= !next.has_same_inventory(carried);
                    *carried = next;
                    if !is_member {
                        flood.join(other)?;
                    }
                }
                Ok(true)
            })?;
            head += 1;
            if head == flood.components.len()
                && self.has_doors
                && std::mem::take(&mut has_new_pickup)
            {
                head = 0;
            }
        }
        let first =
            flood.fill.as_ref().and_then(FloodFill::first).map(|cell| cell * space.momentum_count);
        let first =
            flood.components.iter().copied().chain(first).min().expect("a component was merged");
        flood.closure = graph.state_at(first, &carried);
        Ok((!wins(&flood.closure)).then_some(flood))
    }

    /// Calls `visit` with the successor and cost of each move that leaves `closure`.
    pub fn exits(&self, closure: &State, mut visit: impl FnMut(State, f64)) -> SearchResult<()> {
        let flood = if self.has_step_toll { None } else { self.flood(closure)? };
        let own_component = [self.graph.find_component(closure)];
        for &component in flood.as_ref().map_or(&own_component[..], |flood| &flood.components) {
            for position in self.graph.boundary_positions(component) {
                let current = self.graph.state_at(position, closure);
                self.space.count_states()?;
                if self.is_terminal(&current) {
                    continue;
                }
                self.space.successors(&current, |mut next, cost, _| {
                    let is_inside =
                        |flood: &ClosureRegion| flood.contains(self.graph.find_component(&next));
                    if !(next.has_same_inventory(closure) && flood.as_ref().is_some_and(is_inside))
                    {
                        next.heading = 0;
                        visit(next, cost);
                    }
                });
            }
        }
        Ok(())
    }

    /// The successor and cost of a move, if the move is free.
    pub fn try_free_move(
        &self,
        state: &State,
        move_index: usize,
        cell: usize,
    ) -> Option<(State, f64)> {
        let (space, rules) = (self.space, self.space.rules);
        let (target_tile, fixed) = (rules.tile(cell), &self.graph.fixed);
        let may_be_free = rules.moves[move_index].spends.is_empty()
            && !fixed.flags(cell).acts_on_every_entry
            && !fixed.flags(state.cell as usize).acts_on_exit
            && (target_tile.opens.is_empty() || !space.is_locked(state, cell as u32))
            && (rules.boxes.cells.is_empty() || !space.has(state, MapChange::Box(cell as u32)));
        let is_gain = || {
            self.mode != Mode::Literal
                && !target_tile.gives.is_empty()
                && space.is_harmless(target_tile)
        };
        let successor = may_be_free.then(|| space.make_move(state, move_index, cell))?;
        successor.filter(|(next, _)| next.has_same_inventory(state) || is_gain())
    }

    /// Calls `visit` with the successor of each free move from `component`, until it returns
    /// `false`.
    fn visit_free_moves(
        &self,
        component: usize,
        carried: &mut State,
        mut visit: impl FnMut(&mut State, State) -> SearchResult<bool>,
    ) -> SearchResult<()> {
        for position in self.graph.boundary_positions(component) {
            self.space.count_states()?;
            let current = self.graph.state_at(position, carried);
            for (move_index, cell) in
                self.space.moves(&current).filter(|_| !self.is_terminal(&current))
            {
                if let Some((next, _)) =
                    self.try_free_move(&self.graph.state_at(position, carried), move_index, cell)
                    && !visit(carried, next)?
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Whether a free move leads from the component of `state` to `component`.
    fn leads_to(&self, state: &State, component: usize) -> SearchResult<bool> {
        // The reverse move usually starts from the same cell.
        let mut nearest = self
            .space
            .moves(state)
            .filter_map(|(move_index, cell)| self.try_free_move(state, move_index, cell));
        let mut is_found = self.mode == Mode::Winning && self.is_terminal(state)
            || !self.is_terminal(state)
                && nearest.any(|(next, _)| self.graph.find_component(&next) == component);
        if !is_found {
            self.visit_free_moves(
                self.graph.find_component(state),
                &mut state.clone(),
                |_, next| {
                    is_found = self.graph.find_component(&next) == component;
                    Ok(!is_found)
                },
            )?;
        }
        Ok(is_found)
    }

    /// `state` after taking the pickups of its component.
    fn collect_pickups(&self, state: &State) -> SearchResult<State> {
        self.space.collect(state, self.graph.pickups(self.graph.find_component(state)))
    }

    fn is_terminal(&self, state: &State) -> bool {
        self.mode != Mode::Everywhere && self.space.is_goal(state)
    }
}
