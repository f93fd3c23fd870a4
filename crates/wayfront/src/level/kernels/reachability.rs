//! Reachability under relaxed rules, in which the player keeps every pickup and pays nothing.

use crate::grid::Position;
use crate::level::mechanics::pickups;
use crate::level::model::{CompiledRules, Region, has_amounts};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A superset of the cells reachable from `starts`. No move is made from `terminal_cells`.
pub fn find_relaxed_reachable(
    rules: &CompiledRules,
    starts: &[Position],
    terminal_cells: Option<&Region>,
    tracker: &mut LimitTracker,
) -> SearchResult<Region> {
    let mut reached = Region::from_positions(rules.level, starts, tracker)?;
    tracker.run_scoped(|tracker| {
        // A pickup under a start is taken only when the cell is entered.
        let mut entered = Region::from_positions(rules.level, &[], tracker)?;
        let mut occupied = Region::from_positions(rules.level, starts, tracker)?;
        let (mut stack, mut blocked, mut amounts) = (Vec::new(), Vec::new(), rules.start.clone());
        let has_obstacles = rules.has_obstacles();
        for (amount, role) in amounts.iter_mut().zip(rules.layout().budgets) {
            if role.is_assigned {
                *amount = u64::MAX;
            }
        }
        reached.cells().try_for_each(|cell| tracker.push(&mut blocked, cell as u32))?;
        // Each round resumes from the cells next to a barrier, and is needed only after a new
        // pickup.
        let mut has_new_pickup = true;
        while std::mem::take(&mut has_new_pickup) {
            std::mem::swap(&mut stack, &mut blocked);
            while let Some(cell) = stack.pop() {
                tracker.poll_limits()?;
                if terminal_cells.is_some_and(|terminal_cells| terminal_cells.has(cell as usize)) {
                    continue;
                }
                let mut is_blocked = false;
                for (move_index, next) in rules.successors(cell as usize) {
                    let target_tile = rules.tile(next);
                    let locks = rules.one_time_effects(next).map(|(_, effect)| &effect.opens);
                    let mut required =
                        [&rules.moves[move_index].spends, &target_tile.needs, &target_tile.spends]
                            .into_iter()
                            .chain(locks);
                    if entered.has(next) {
                        continue;
                    } else if !required.all(|required| has_amounts(required, &amounts)) {
                        is_blocked = true;
                        continue;
                    }
                    entered.insert(next);
                    pickups::take(target_tile, &mut amounts);
                    has_new_pickup |= !target_tile.gives.is_empty();
                    reached.insert(next);
                    for landing in rules.landing_cells(next, has_obstacles) {
                        if occupied.insert(landing) {
                            reached.insert(landing);
                            tracker.push(&mut stack, landing as u32)?;
                        }
                    }
                }
                if is_blocked {
                    tracker.push(&mut blocked, cell)?;
                }
            }
        }
        Ok(reached)
    })
}
