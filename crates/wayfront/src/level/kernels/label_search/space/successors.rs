//! Successor generation and path construction.

use super::inventory::UnpackedInventory;
use super::{State, StateSpace};
use crate::level::mechanics::slides;
use crate::level::model::{Path, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

impl<'a> StateSpace<'a> {
    /// Calls `visit` with each successor of `state`, its cost and its move index.
    #[inline]
    pub fn successors(&self, state: &State, mut visit: impl FnMut(State, f64, u32)) {
        for (move_index, cell) in self.moves(state) {
            if let Some((next, cost)) = self.make_move(state, move_index, cell) {
                visit(next, cost, move_index as u32);
            }
        }
    }

    /// The index and entered cell of each candidate move from `state`.
    #[inline(always)]
    pub fn moves(&self, state: &State) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        self.rules.candidate_moves(state.cell as usize, self.forced_step(state))
    }

    /// The index and entered cell of the step that is forced in `state`.
    #[inline]
    pub fn forced_step(&self, state: &State) -> Option<(usize, usize)> {
        if !self.rules.has_forced_moves() {
            return None;
        }
        self.rules.forced_steps(state.cell as usize, state.momentum).find(|&(move_index, cell)| {
            self.tile_resource_costs[usize::from(self.rules.level.cells[cell])] == Some([0; 2]) || {
                let words = &mut *self.scratch.borrow_mut();
                self.unpack(state, words);
                self.rules
                    .spending_counter
                    .into_iter()
                    .for_each(|spending_counter| words[spending_counter] = u64::MAX);
                self.play(state, move_index, cell, words).is_some()
            }
        })
    }

    /// The state after a move that the tiles allow, and the move's cost.
    #[inline(always)]
    pub fn make_move(&self, state: &State, move_index: usize, cell: usize) -> Option<(State, f64)> {
        let (rules, mut next) = (self.rules, State { cell: cell as u32, ..*state });
        let mut cost = rules.move_cost(move_index, cell);
        let tile_resource_cost = self.tile_resource_costs[usize::from(rules.level.cells[cell])];
        if let (Some(step), Some(entry)) =
            (self.move_resource_costs[move_index], tile_resource_cost)
        {
            let remaining = |index: usize| {
                state.inline[index].checked_sub(step[index])?.checked_sub(entry[index])
            };
            next.inline = [remaining(0)?, remaining(1)?];
        } else if self.enter(&mut next, state, move_index, cell)? {
            cost += rules.push_cost;
        }
        if self.heading_count > 1 {
            next.heading = rules.moves[move_index].heading;
            cost += rules.compute_turn_cost(state.heading, &rules.moves[move_index]);
        }
        if self.momentum_count > 1 {
            next.momentum = slides::momentum(rules, move_index, next.cell as usize);
        }
        Some((next, cost))
    }

    /// Whether entering `cell` would pay for opening it.
    pub fn is_locked(&self, state: &State, cell: u32) -> bool {
        let mut parts = self.rules.one_time_effects(cell as usize);
        parts.any(|(change, effect)| !effect.opens.is_empty() && !self.has(state, change))
    }

    /// Sets the cell and inventory of `next` by `play`, and returns whether a box was pushed.
    fn enter(
        &self,
        next: &mut State,
        state: &State,
        move_index: usize,
        cell: usize,
    ) -> Option<bool> {
        let words = &mut *self.scratch.borrow_mut();
        self.unpack(state, words);
        let (cell, has_pushed) = self.play(state, move_index, cell, words)?;
        next.cell = cell as u32;
        if !self.inline_budgets.is_empty() || **words != *self.words(state.inventory) {
            (next.inventory, next.inline) = self.store_error(self.store(words))?;
        }
        Some(has_pushed)
    }

    #[inline]
    fn play(
        &self,
        state: &State,
        move_index: usize,
        cell: usize,
        words: &mut Vec<u64>,
    ) -> Option<(usize, bool)> {
        // If no useful pickup remains, an optimal route never revisits a cell, so changes need no
        // record.
        let may_gain = self.inventories.borrow().summaries[state.inventory as usize].1;
        let skips_changes = !(may_gain || self.may_revisit || self.records_all_changes.get());
        let inventory = &mut UnpackedInventory { words, budgets: self.roles.len(), skips_changes };
        self.rules.play(state.cell as usize, move_index, cell, self.has_obstacles, inventory)
    }

    pub fn start_path(&self, start: &State) -> Path {
        Path { cells: vec![self.rules.level.position(start.cell as usize)], moves: Vec::new() }
    }

    /// Appends to `path` the move that led to `state`.
    pub fn extend(
        &self,
        path: &mut Path,
        state: &State,
        move_index: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        tracker.push(&mut path.cells, self.rules.level.position(state.cell as usize))?;
        tracker.push(&mut path.moves, move_index)
    }

    /// Every state along `path`, with all map changes recorded.
    pub fn replay_states(
        &self,
        path: &Path,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<State>> {
        let records_all_changes = self.records_all_changes.replace(true);
        let mut states = Vec::from_iter(self.starts(&path.cells[..1]));
        tracker.reserve(&mut states, path.moves.len())?;
        for (&from, &move_index) in path.cells.iter().zip(&path.moves) {
            let cell = self.rules.level.index(offset_position(
                from,
                self.rules.moves[move_index as usize].offset,
                1,
            ));
            let successor = self.make_move(&states[states.len() - 1], move_index as usize, cell);
            states.push(self.propagate_error(Ok(successor))?.expect("kernels make legal moves").0);
        }
        self.records_all_changes.set(records_all_changes);
        Ok(states)
    }
}
