//! Adapts a level of floor, walls and refills, where each step uses one budget, to the sweep of
//! [`grid`].

use super::wall_breaking::to_grid;
use crate::grid::{self, Cell, Position};
use crate::level::mechanics::Mechanic::{self, *};
use crate::level::model::{CompiledRules, CompiledTile};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub fn supports(mechanic: Mechanic, _: &CompiledRules) -> bool {
    match mechanic {
        Refills | StepTolls => true,
        Boxes | Targets | Clearance | Collapses | ForcedMoves | Gravity | Joined | OneWay
        | Portals | Slides | StepCost | Switches | Gates => false,
        Diagonals | Doors | Enclosures | GoalHolds | Leaps | Locks | Pickups | RoughGround
        | Tolls | Turns => false,
    }
}

pub struct RefillSweep {
    /// The steps that a full budget pays for. It is not 0.
    range: u64,
    step_cost: f64,
    /// Created on first use. Floor is [`Cell::Wall`], and a refill is [`Cell::Open`].
    grid: Option<grid::Grid>,
}

impl RefillSweep {
    /// `None` unless steps use exactly one budget, which is refilled and can pay for a step.
    pub fn new(rules: &CompiledRules) -> Option<Self> {
        let &[(budget, amount)] = &rules.moves[0].spends[..] else { return None };
        let range = rules.start[budget] / amount;
        let is_applicable =
            range > 0 && rules.moves[0].usable && rules.layout().budgets[budget].refilled;
        is_applicable.then_some(Self { range, step_cost: rules.uniform_cost()?, grid: None })
    }

    /// The cells of a cheapest route or `Some(None)` if there is none, unless the sweep is slower
    /// than a search of single labels.
    pub fn try_route(
        &mut self,
        rules: &CompiledRules,
        start: Position,
        goal: Position,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Option<Vec<Position>>>> {
        let to_cell = |tile: &CompiledTile| match tile {
            CompiledTile { passable: false, .. } => Cell::Solid,
            _ if tile.refills.is_empty() => Cell::Wall,
            _ => Cell::Open,
        };
        let previous_bound = tracker.take_lower_bound();
        let result = tracker.run_scoped(|tracker| {
            tracker.charge(rules.level.cells.len())?;
            let grid = match &mut self.grid {
                Some(grid) => grid,
                empty => empty.insert(to_grid(rules, to_cell)?),
            };
            grid::sweep_with_refills(grid, start, goal, self.range, tracker)
        });
        // The sweep's bound is in moves.
        let bound = (tracker.take_lower_bound() as f64 * self.step_cost).to_bits();
        tracker.raise_lower_bound(bound.max(previous_bound));
        match result {
            Err(abort) if abort.is_out_of_memory() => Ok(None),
            result => result,
        }
    }
}
