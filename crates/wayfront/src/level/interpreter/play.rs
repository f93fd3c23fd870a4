//! Executes one move. Both the searches and the replay of a route use it.

use crate::level::mechanics::{boxes, clearance, gates, pickups, refills, switches, tolls};
use crate::level::model::{Action, CompiledRules, Inventory, MapChange, has_amounts};

impl CompiledRules<'_> {
    /// Executes a move from [`successors`](Self::successors), applying effects in the order that
    /// [`Tile`](crate::level::Tile) documents. Returns the player's final cell and whether a box
    /// was pushed. If the move is impossible, returns `None` and leaves `inventory` unspecified.
    #[inline]
    pub fn play(
        &self,
        from: usize,
        move_index: usize,
        cell: usize,
        has_obstacles: bool,
        inventory: &mut impl Inventory,
    ) -> Option<(usize, bool)> {
        let (movement, target_tile) = (&self.moves[move_index], self.tile(cell));
        if !has_amounts(&target_tile.needs, inventory.amounts())
            || !gates::is_open(target_tile, inventory.amounts())
        {
            return None;
        }
        inventory.emit_event(Action::Passes, &target_tile.needs, None);
        inventory.emit_event(Action::Passes, &target_tile.only_if, None);

        let mut has_pushed = false;
        if has_obstacles {
            let (position, is_obstacle) =
                (self.level.position(from), |cell| inventory.is_obstacle(cell));
            if inventory.has(MapChange::Collapsed(cell as u32))
                || movement.is_diagonal
                    && !self.corners.allow(self.count_blocked_sides(
                        position,
                        movement,
                        is_obstacle,
                    ))
                || !clearance::is_clear(self, position, movement, is_obstacle)
            {
                return None;
            }
            has_pushed = boxes::push(self, movement, cell, inventory)?;
        }

        if !tolls::pay(&movement.spends, inventory.amounts())
            || !tolls::pay(&target_tile.spends, inventory.amounts())
        {
            return None;
        }
        inventory.emit_event(Action::Pays, &target_tile.spends, None);
        for (change, effect) in self.one_time_effects(cell) {
            if !inventory.has(change) && !effect.opens.is_empty() {
                (!movement.is_forced
                    && effect.passable
                    && tolls::pay(&effect.opens, inventory.amounts()))
                .then_some(())?;
                inventory.emit_event(Action::Opens, &effect.opens, None);
            }
        }
        for (change, effect) in self.one_time_effects(cell) {
            if !inventory.has(change) {
                pickups::take(effect, inventory.amounts());
                inventory.emit_event(Action::Takes, &effect.gives, None);
                inventory.add(change);
            }
        }
        refills::refill(self, target_tile, inventory);
        switches::apply_switches(target_tile, inventory);
        if self.tile(from).collapses {
            inventory.add(MapChange::Collapsed(from as u32));
            inventory.emit_event(Action::Collapses, &[], Some(from));
        }

        let destination = target_tile.is_portal.then(|| self.level.portals.destination(cell));
        let Some(to) = destination.filter(|&to| !inventory.is_obstacle(to)) else {
            return Some((cell, has_pushed));
        };
        inventory.emit_event(Action::Teleports, &[], Some(to));
        Some((to, has_pushed))
    }
}
