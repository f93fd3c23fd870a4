//! The audit and the diagnosis of a level.

mod audit;
mod bounded_search;
mod deadlocks;
mod diagnosis;
mod free_boxes;
mod oracle;

mod softlock;
#[cfg(test)]
mod tests;
mod timer;

use std::cell::Cell;

use super::Router;
use super::kernels::Planner;
use super::kernels::components::{self, Mode};
use super::model::{CompiledRules, Level, Region};
use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The context that the searches of one audit or diagnosis share.
struct Analysis<'r, 'a> {
    router: &'r Router<'a>,
    level: &'a Level,
    /// The level's own rules, simplified once.
    simplified: CompiledRules<'a>,
    /// Whether the internal limits are disabled.
    is_exact: bool,
    /// Whether to skip the optimality proof after its trials.
    skips_optimality: bool,
    /// The work that the bounded searches may still do together, in states.
    remaining_states: Cell<u64>,
}

impl<'r, 'a> Analysis<'r, 'a> {
    fn new(router: &'r Router<'a>) -> Self {
        let simplified = router.simplify(router.rules.clone());
        Self {
            router,
            level: router.rules.level,
            simplified,
            is_exact: false,
            skips_optimality: false,
            remaining_states: Cell::new(u64::MAX),
        }
    }

    /// Removes the unreachable cells from `cells`, a result of [`find_relaxed_reachable`]. With
    /// `terminal_cells`, a route ends at a goal. Returns `false` if the search reached its limit.
    ///
    /// The relaxation ignores payments, forced moves, obstacles, the difference between entering a
    /// portal and standing on it, and mutually exclusive pickups. If the rules have none of these,
    /// `cells` is already exact.
    fn refine_reachable(
        &self,
        cells: &mut Region,
        terminal_cells: Option<&Region>,
        tracker: &LimitTracker,
    ) -> SearchResult<bool> {
        let (layout, rules) = (self.simplified.layout(), &self.simplified);
        let is_memoryless = !layout.may_revisit && !rules.has_teleporting_tile();
        let has_pickups = layout.budgets.iter().any(|role| role.given);
        let is_exact = is_memoryless
            && !layout.budgets.iter().any(|role| role.is_spent())
            && (!has_pickups
                || matches!(self.level.starts[..], [start] if rules.is_reversible(start)));
        if is_exact || cells.count() == 0 {
            return Ok(true);
        }
        let find_reachable = |tracker: &mut LimitTracker| match terminal_cells {
            _ if is_memoryless && !has_pickups => {
                Planner::new(rules.clone()).find_reachable(cells, terminal_cells, tracker)
            }
            Some(_) => components::find_reachable(rules, cells, Mode::UpToGoals, tracker),
            None => components::find_reachable(rules, cells, Mode::Everywhere, tracker),
        };
        Ok(self
            .run_optional_search(tracker, find_reachable)?
            .map(|reached| *cells = reached)
            .is_some())
    }

    fn collect_positions(
        &self,
        mut cells: impl Iterator<Item = usize>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Position>> {
        let mut positions = Vec::new();
        cells.try_for_each(|cell| tracker.push(&mut positions, self.level.position(cell)))?;
        Ok(positions)
    }
}
