//! The strongly connected components of a map's [fixed](FixedMoves) moves.
//!
//! A *position* is a cell with a momentum. A component is identified by one of its positions.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::level::kernels::label_search::{FixedMoves, State};
use crate::level::mechanics::slides;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A component of more than one position.
#[derive(Default)]
struct Component {
    /// A subset of its positions that covers every distinct exit.
    boundary_positions: Vec<u32>,
    pickups: Vec<u32>,
}

pub struct ComponentGraph<'a> {
    pub fixed: FixedMoves<'a>,
    momentum_count: usize,
    /// Each position's component. If empty, each position is its own component.
    component: Vec<u32>,
    large_components: HashMap<usize, Component, FixedState>,
}

impl<'a> ComponentGraph<'a> {
    pub fn new(fixed: FixedMoves<'a>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let momentum_count = fixed.space.momentum_count;
        let mut graph = Self {
            fixed,
            momentum_count,
            component: Vec::new(),
            large_components: HashMap::default(),
        };
        if graph.fixed.has_fixed_moves && graph.positions() < u32::MAX as usize {
            graph.find_components(tracker)?;
            graph.find_boundary_positions(tracker)?;
        }
        Ok(graph)
    }

    pub fn positions(&self) -> usize {
        self.fixed.space.rules.level.cells.len() * self.momentum_count
    }

    pub fn list_positions(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        cell * self.momentum_count..(cell + 1) * self.momentum_count
    }

    #[inline]
    pub fn component_at(&self, position: usize) -> usize {
        self.component.get(position).map_or(position, |&component| component as usize)
    }

    #[inline]
    pub fn find_component(&self, state: &State) -> usize {
        self.component_at(state.cell as usize * self.momentum_count + state.momentum as usize)
    }

    /// A state at `position` with the inventory of `template`.
    #[inline]
    pub fn state_at(&self, position: usize, template: &State) -> State {
        let mut state = *template;
        (state.cell, state.momentum) =
            ((position / self.momentum_count) as u32, (position % self.momentum_count) as u32);
        state.heading = 0;
        state
    }

    /// The positions of a component from which to try moves.
    #[inline]
    pub fn boundary_positions(&self, component: usize) -> impl Iterator<Item = usize> {
        let boundary =
            self.large_components.get(&component).map(|component| &component.boundary_positions);
        boundary
            .into_iter()
            .flatten()
            .map(|&node| node as usize)
            .chain(boundary.is_none().then_some(component))
    }

    pub fn pickups(&self, component: usize) -> &[u32] {
        self.large_components.get(&component).map_or(&[], |component| &component.pickups)
    }

    /// The moves from `position`, or `None` if they depend on the inventory. Each item has the
    /// move's index and entered cell, the resulting position, and whether the move is fixed.
    #[inline]
    pub fn edges(
        &self,
        position: usize,
    ) -> Option<impl Iterator<Item = ((usize, usize), usize, bool)>> {
        let (rules, state) = (self.fixed.space.rules, self.state_at(position, &State::default()));
        Some(self.fixed.moves(&state)?.flat_map(move |edge @ (move_index, cell)| {
            let is_fixed = self.fixed.is_fixed(&state, move_index, cell);
            let position = move |cell| {
                cell * self.momentum_count + slides::momentum(rules, move_index, cell) as usize
            };
            rules.landing_cells(cell, false).map(move |cell| (edge, position(cell), is_fixed))
        }))
    }

    /// Tarjan's algorithm, without recursion.
    fn find_components(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        const DONE: u32 = u32::MAX;
        let (rules, count) = (self.fixed.space.rules, self.positions());
        let mut component = tracker.allocate_zeroed::<u32>(count)?;
        let mut large_components = Vec::new();
        tracker.run_scoped(|tracker| {
            // Each position's preorder index, from 1.
            let (mut order, mut visit_count) = (tracker.allocate_zeroed::<u32>(count)?, 0);
            // Each frame has its position, its low-link, and the start of its successors in
            // `pending`.
            let (mut calls, mut pending, mut tarjan_stack) =
                (Vec::<(u32, u32, u32)>::new(), Vec::new(), Vec::new());
            for root in 0..count {
                let tile = rules.tile(root / self.momentum_count);
                if !tile.passable
                    || root % self.momentum_count > 0
                        && !tile.has_property(|mechanic| mechanic.forces_moves)
                {
                    component[root] = root as u32;
                    continue;
                }
                tracker.push(&mut pending, root as u32)?;
                while !pending.is_empty() || !calls.is_empty() {
                    tracker.poll_limits()?;
                    let next = pending.len() > calls.last().map_or(0, |call| call.2 as usize);
                    let low_link = match next.then(|| pending.pop()).flatten() {
                        Some(node) if order[node as usize] == 0 => {
                            visit_count += 1;
                            order[node as usize] = visit_count;
                            tracker.push(&mut calls, (node, visit_count, pending.len() as u32))?;
                            tracker.push(&mut tarjan_stack, node)?;
                            let mut fixed = self
                                .edges(node as usize)
                                .into_iter()
                                .flatten()
                                .filter(|edge| edge.2);
                            fixed.try_for_each(|edge| tracker.push(&mut pending, edge.1 as u32))?;
                            continue;
                        }
                        Some(node) => order[node as usize],
                        None => {
                            let (node, low_link, _) = calls.pop().expect("a call is open");
                            if low_link == order[node as usize] {
                                if tarjan_stack.last() != Some(&node) {
                                    tracker.push(&mut large_components, node)?;
                                }
                                while order[node as usize] != DONE {
                                    let member =
                                        tarjan_stack.pop().expect("its root is open") as usize;
                                    (order[member], component[member]) = (DONE, node);
                                }
                            }
                            low_link
                        }
                    };
                    calls.last_mut().into_iter().for_each(|call| call.1 = call.1.min(low_link));
                }
            }
            SearchResult::Ok(())
        })?;
        tracker.reserve_map(&mut self.large_components, large_components.len())?;
        self.large_components.extend(
            large_components
                .into_iter()
                .map(|component| (component as usize, Component::default())),
        );
        self.component = component;
        Ok(())
    }

    fn find_boundary_positions(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let (rules, mut large_components) =
            (self.fixed.space.rules, std::mem::take(&mut self.large_components));
        let mut seen = HashMap::<_, (), FixedState>::default();
        for position in 0..self.positions() {
            let component_id = self.component_at(position);
            let Some(component) = large_components.get_mut(&component_id) else { continue };
            tracker.poll_limits()?;
            for ((move_index, cell), next, is_fixed) in self.edges(position).into_iter().flatten() {
                let is_inside = is_fixed && self.component_at(next) == component_id;
                if is_inside && rules.tile(cell).gives.is_empty() {
                    continue;
                }
                // Two exits are equivalent if their entered cell, payment and resulting position
                // are equal.
                let paid =
                    if rules.moves[move_index].spends.is_empty() { 0 } else { move_index + 1 };
                tracker.reserve_map(&mut seen, 1)?;
                if seen.insert((component_id, cell, next, paid), ()).is_some() {
                } else if is_inside {
                    tracker.push(&mut component.pickups, cell as u32)?;
                } else if component.boundary_positions.last() != Some(&(position as u32)) {
                    tracker.push(&mut component.boundary_positions, position as u32)?;
                }
            }
        }
        self.large_components = large_components;
        Ok(())
    }
}
