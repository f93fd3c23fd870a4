//! Successors that skip inert cells. A *waypoint* is a goal or a cell that is not inert, and a
//! *macro edge* is a cheapest walk to a waypoint that crosses no other. Macro edges are independent
//! of the inventory, so each is computed once instead of once per inventory.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::{FixedMoves, State, StateSpace};
use crate::Limits;
use crate::level::model::Path;
use crate::search::{Model, Route, Search, Workspace};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

/// Maximum worst-case number of states for computing all macro edges.
const MAX_STATES: usize = 1 << 25;
/// Allows for a cell-by-cell search not visiting every cell between waypoints. It trades audit time
/// against optimality in the `audit` benchmarks; no measurement is on record.
const DENSITY_FACTOR: f64 = 1.5;

struct MacroEdge {
    /// The source state of its last move, and the cost of reaching that state.
    from: State,
    cost: f64,
    move_index: usize,
    cell: usize,
}

pub struct MacroEdges<'a> {
    fixed: FixedMoves<'a>,
    /// The fraction of the cells that are waypoints.
    density: f64,
    cache: RefCell<HashMap<State, Rc<[MacroEdge]>>>,
    workspace: RefCell<Workspace>,
}

impl<'a> MacroEdges<'a> {
    /// `None` if walking depends on the inventory, or there are too many waypoints to gain
    /// anything.
    pub fn new(space: &'a StateSpace<'a>) -> Option<Self> {
        let (fixed, rules) = (FixedMoves::new(space, false), space.rules);
        let is_fixed = fixed.has_fixed_moves
            && !rules.has_obstacles()
            && rules.usable_moves().all(|movement| movement.spends.is_empty())
            && !rules.passable_tiles().any(|tile| tile.is_forced_target && tile.is_barrier());
        let (cache, workspace) = Default::default();
        let mut macro_edges = is_fixed.then_some(Self { fixed, density: 0.0, cache, workspace })?;
        let cells = rules.level.cells.len();
        let count = (0..cells)
            .filter(|&cell| rules.tile(cell).passable && macro_edges.is_waypoint(cell))
            .count();
        let states = count.saturating_mul(cells).saturating_mul(space.motion_count().pow(2));
        macro_edges.density = count as f64 / cells as f64;
        (count.saturating_mul(count) <= 2 * cells && states <= MAX_STATES).then_some(macro_edges)
    }

    /// The estimated fraction of a cell-by-cell search's states with which a search over macro
    /// edges makes the same progress.
    pub fn estimate_state_fraction(&self) -> f64 {
        DENSITY_FACTOR * self.density
    }

    pub fn is_waypoint(&self, cell: usize) -> bool {
        !self.fixed.is_inert(cell) || self.fixed.is_goal_cell(cell)
    }

    /// Calls `visit` with the end state, cost and index of each macro edge from `state`.
    pub fn successors(
        &self,
        state: &State,
        mut visit: impl FnMut(State, f64, u32),
    ) -> SearchResult<()> {
        for (macro_edge, index) in self.find_edges(state)?.iter().zip(0..) {
            let successor = self.fixed.space.make_move(
                &state.with_position_of(&macro_edge.from),
                macro_edge.move_index,
                macro_edge.cell,
            );
            successor
                .into_iter()
                .for_each(|(next, cost)| visit(next, macro_edge.cost + cost, index));
        }
        Ok(())
    }

    /// Appends the moves of macro edge `index` from `state` to `path`.
    pub fn append_moves(
        &self,
        state: &State,
        index: u32,
        path: &mut Path,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (space, macro_edge) = (self.fixed.space, &self.find_edges(state)?[index as usize]);
        let walk = InertWalk {
            macro_edges: self,
            from: space.with_initial_inventory(state),
            to: Some(macro_edge.from),
        };
        let workspace = &mut *self.workspace.borrow_mut();
        let route: Route<_, _, _> =
            unwrap_outcome(walk.search(workspace, tracker.remaining_limits()).route())?
                .expect("the leg was found before");
        for (state, &move_index) in route.path()[1..].iter().zip(route.moves()) {
            space.extend(path, state, move_index, tracker)?;
        }
        let last = space.make_move(
            &state.with_position_of(&macro_edge.from),
            macro_edge.move_index,
            macro_edge.cell,
        );
        space.extend(
            path,
            &space.propagate_error(Ok(last))?.expect("the leg was walked before").0,
            macro_edge.move_index as u32,
            tracker,
        )
    }

    fn find_edges(&self, state: &State) -> SearchResult<Rc<[MacroEdge]>> {
        let (space, from) = (self.fixed.space, self.fixed.space.with_initial_inventory(state));
        if let Some(macro_edges) = self.cache.borrow().get(&from) {
            return Ok(macro_edges.clone());
        }
        let (walk, mut best) = (InertWalk { macro_edges: self, from, to: None }, BTreeMap::new());
        let (workspace, limits) =
            (&mut *self.workspace.borrow_mut(), space.tracker.borrow().remaining_limits());
        walk.search(workspace, limits).for_each_reachable(|&from, cost| {
            for (move_index, cell) in
                walk.moves(&from).filter(|&(_, cell)| walk.ends_macro_edge(cell))
            {
                let turn =
                    space.rules.compute_turn_cost(from.heading, &space.rules.moves[move_index]);
                let total = cost + turn + space.rules.move_cost(move_index, cell);
                let macro_edge = || (total, MacroEdge { from, cost, move_index, cell });
                // The last move matters only if states have a heading or momentum.
                let entry = best
                    .entry((cell, if space.motion_count() > 1 { move_index } else { 0 }))
                    .or_insert_with(macro_edge);
                if total < entry.0 {
                    *entry = macro_edge();
                }
            }
            true
        })?;
        let macro_edges: Rc<[MacroEdge]> =
            best.into_values().map(|(_, macro_edge)| macro_edge).collect();
        space.tracker.borrow_mut().charge(size_of_val(&*macro_edges))?;
        let cache = &mut *self.cache.borrow_mut();
        space.tracker.borrow_mut().reserve_map(cache, 1)?;
        cache.insert(from, macro_edges.clone());
        Ok(macro_edges)
    }
}

/// A search model of the inert cells that are reachable from a state.
struct InertWalk<'a> {
    macro_edges: &'a MacroEdges<'a>,
    from: State,
    to: Option<State>,
}

impl InertWalk<'_> {
    fn search(
        &self,
        workspace: &mut Workspace,
        limits: Limits,
    ) -> Search<&Self, impl crate::search::Places<State>> {
        let space = self.macro_edges.fixed.space;
        let place_count = space.rules.level.cells.len() * space.motion_count();
        Search::new(self)
            .dense_in(workspace, place_count, |state| space.dense_place_index(state))
            .limits(limits)
    }

    fn moves(&self, state: &State) -> impl Iterator<Item = (usize, usize)> {
        self.macro_edges.fixed.moves(state).into_iter().flatten()
    }

    fn ends_macro_edge(&self, cell: usize) -> bool {
        let fixed = &self.macro_edges.fixed;
        !fixed.is_inert(cell)
            || fixed
                .space
                .rules
                .landing_cells(cell, false)
                .any(|cell| self.macro_edges.is_waypoint(cell))
    }
}

impl Model for InertWalk<'_> {
    type State = State;
    type Move = u32;
    type Cost = f64;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.from]
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(State, f64, u32)) {
        for (move_index, cell) in self.moves(state).filter(|&(_, cell)| !self.ends_macro_edge(cell))
        {
            let successor = self.macro_edges.fixed.space.make_move(state, move_index, cell);
            successor.into_iter().for_each(|(next, cost)| visit(next, cost, move_index as u32));
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        self.to == Some(*state)
    }
}
