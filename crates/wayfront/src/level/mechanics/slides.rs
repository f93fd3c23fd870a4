//! `Tile::slides`: ice and conveyors, which force a step.

use super::definition::{Definition, Properties};
use crate::level::model::Slide;
use crate::level::model::{CompiledRules, CompiledTile, Move, STEPS};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: true,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| tile.slides.is_some(),
    // Impassable tiles count, since the player can start on one.
    is_in_rules: |rules| rules.tiles.iter().any(|tile| tile.slides.is_some()),
    // On ice, the place includes the step that will be repeated.
    add_state: |rules, layout| {
        if rules.tiles.iter().any(|tile| tile.slides == Some(Slide::Ahead)) {
            layout.momentum_count = 1 + rules.moves.len() - rules.chosen_move_count;
        }
    },
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

/// The momentum after a move that ends on `cell`: 1 plus the index of the step that ice will
/// repeat, or 0 if there is none.
#[inline]
pub fn momentum(rules: &CompiledRules, move_index: usize, cell: usize) -> u32 {
    let is_repeated =
        rules.tile(cell).slides == Some(Slide::Ahead) && rules.moves[move_index].leap.is_none();
    if is_repeated { rules.moves[move_index].heading } else { 0 }
}

/// The index of the step that `tile` tries to force.
#[inline]
pub fn step(tile: &CompiledTile, momentum: u32) -> Option<usize> {
    match tile.slides? {
        Slide::Ahead => (momentum as usize).checked_sub(1),
        Slide::Towards(direction) => Some(direction as usize),
    }
}

/// Whether `tile` forces `movement` for some momentum.
pub fn may_force(tile: &CompiledTile, movement: &Move) -> bool {
    tile.slides.is_some() && step(tile, 0).is_none_or(|step| STEPS[step] == movement.offset)
}
