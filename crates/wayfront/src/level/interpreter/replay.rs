//! Replays a path to compute its cost and events.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use crate::Error;
use crate::level::model::{
    Action, CompiledRules, Event, IndexedAmounts, Inventory, MapChange, Path, Route,
    offset_position,
};

use crate::level::mechanics::{gravity, slides, tolls};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

struct PlayerState {
    amounts: Vec<u64>,
    changes: HashSet<MapChange>,
    /// The events of the current move.
    events: Vec<(Action, IndexedAmounts, Option<usize>)>,
}

impl Inventory for PlayerState {
    fn amounts(&mut self) -> &mut [u64] {
        &mut self.amounts
    }

    fn has(&self, change: MapChange) -> bool {
        self.changes.contains(&change)
    }

    fn add(&mut self, change: MapChange) {
        self.changes.insert(change);
    }

    fn remove(&mut self, change: MapChange) {
        self.changes.remove(&change);
    }

    fn emit_event(&mut self, action: Action, amounts: &[(usize, u64)], other: Option<usize>) {
        match self.events.last_mut() {
            Some(last) if last.0 == action => last.1.extend(amounts),
            _ if amounts.is_empty() && other.is_none() => {}
            _ => self.events.push((action, amounts.into(), other)),
        }
    }
}

impl CompiledRules<'_> {
    /// The route along `path`, or `None` if the budgets cannot pay for it.
    pub fn try_replay(
        &self,
        path: Path,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Route>> {
        let (changes, has_obstacles) = (self.boxes.changes().collect(), self.has_obstacles());
        // Otherwise only some tiles have an effect, and moves onto the others skip `play`.
        let can_any_move_act = has_obstacles || self.can_inert_move_act();
        let mut player = PlayerState { amounts: self.start.clone(), changes, events: Vec::new() };
        let (mut spent, mut events) = (vec![0_u64; self.start.len()], Vec::new());
        // Summed separately, so that the multiplication by √2 is rounded once.
        let (mut straight, mut diagonal) = (0.0, 0.0);
        let (mut chosen_count, mut push_count, mut turn_counts) = (0_u32, 0_u32, [0_u32; 3]);
        let (mut last, mut heading, mut momentum) = (0, self.facing, 0);

        for (step, pair) in (1..).zip(path.cells.windows(2)) {
            let move_index = path.moves.get(step - 1).map(|&move_index| move_index as usize);
            // Most steps repeat the previous one.
            let move_index = move_index
                .or((offset_position(pair[0], self.moves[last].offset, 1) == pair[1])
                    .then_some(last));
            let move_index = move_index.or_else(|| self.find_move(pair[0], pair[1]));
            last = move_index.expect("kernels make legal moves");
            let (movement, from) = (&self.moves[last], self.level.index(pair[0]));
            let position = offset_position(pair[0], movement.offset, 1);
            let cell = self.level.index(position);
            *if movement.is_diagonal { &mut diagonal } else { &mut straight } +=
                self.cell_cost(cell);
            if movement.is_forced {
                // If both a downward slide and a fall apply, the slide has priority.
                let step = Some(last - self.chosen_move_count);
                let is_fall = slides::step(self.tile(from), momentum) != step;
                debug_assert!(!is_fall || gravity::step(self, pair[0]) == step);
                let action = if is_fall { Action::Falls } else { Action::Slides };
                player.events.push((action, Vec::new(), None));
            } else {
                chosen_count += 1;
                turn_counts[self.classify_turn(heading, movement) as usize] += 1;
                player
                    .events
                    .extend(movement.leap.clone().map(|spends| (Action::Leaps, spends, None)));
            }
            heading = movement.heading;
            if self.has_forced_moves() {
                momentum = slides::momentum(self, last, self.level.index(pair[1]));
            }
            let target_tile = self.tile(cell);
            if can_any_move_act
                || target_tile
                    .has_property(|mechanic| mechanic.teleports || mechanic.involves_budgets())
            {
                let outcome = self.play(from, last, cell, has_obstacles, &mut player);
                let Some((_, has_pushed)) = outcome else { return Ok(None) };
                push_count += u32::from(has_pushed);
            } else if !tolls::pay(&movement.spends, &mut player.amounts) {
                return Ok(None);
            } else if player.events.is_empty() {
                for &(budget, amount) in &movement.spends {
                    spent[budget] = spent[budget].saturating_add(amount);
                }
                continue;
            }

            let is_paid = |event: &&(_, _, _)| matches!(event.0, Action::Pays | Action::Opens);
            let paid = player.events.iter().filter(is_paid).flat_map(|event| &event.1);
            for &(budget, amount) in movement.spends.iter().chain(paid) {
                spent[budget] = spent[budget].saturating_add(amount);
            }
            for (action, mut list, other) in player.events.drain(..) {
                if action == Action::Refills {
                    list.sort_unstable();
                }
                let with_name =
                    |(budget, amount): (usize, u64)| (self.names[budget].clone(), amount);
                let amounts = list.into_iter().map(with_name).collect();
                let (position, to) = match other.map(|cell| self.level.position(cell)) {
                    Some(vacated) if action == Action::Collapses => (vacated, None),
                    to => (position, to),
                };
                tracker.push(&mut events, Event { step, position, to, action, amounts })?;
            }
        }
        let extras = [
            (chosen_count, self.step_cost),
            (push_count, self.push_cost),
            (turn_counts[1], self.turn_cost),
            (turn_counts[2], self.reverse_cost),
        ];
        let extras: f64 = extras.map(|(count, cost)| f64::from(count) * cost).iter().sum();
        let cost = straight + diagonal * SQRT_2 + extras;
        if !cost.is_finite() {
            return Err(Error::CostOverflow { type_name: "f64" }.into());
        }
        let spent = self.names.iter().cloned().zip(spent).collect();
        let held = self.names.iter().cloned().zip(player.amounts).collect();
        Ok(Some(Route { cost, path: path.cells, spent, held, events }))
    }

    /// The route along a `path` that was found under these rules, or a simplification of them.
    pub fn replay(&self, path: Path, tracker: &mut LimitTracker) -> SearchResult<Route> {
        Ok(self.try_replay(path, tracker)?.expect("kernels make only moves that can be afforded"))
    }
}
