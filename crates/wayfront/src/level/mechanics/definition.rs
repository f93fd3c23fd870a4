//! What every mechanic must declare. Neither struct has a default, so an omission does not compile.

use super::layout::Layout;
use crate::level::model::{CompiledRules, CompiledTile};

/// The facts about a mechanic on which the analyses and pruning rules depend.
///
/// `true` is always the conservative value for a pruning rule. A cell is *inert* if its tile has
/// neither `restricts_entry` nor any `acts_on_*` property.
pub struct Properties {
    /// It can block or unblock a cell during a route.
    pub changes_map: bool,
    /// It can force a step, so an obstacle can help the player by stopping that step.
    pub forces_moves: bool,
    /// It can leave the player on another cell than the one entered.
    pub teleports: bool,
    /// The outcome of a move can depend on obstacles on other cells than the one entered.
    pub reads_other_cells: bool,
    /// It can make a move between two inert cells depend on the inventory, or change it.
    pub affects_inert_moves: bool,
    /// It can allow a move between two inert cells whose reverse is not allowed.
    pub breaks_step_symmetry: bool,
    /// The budget amounts can prevent the player from entering its tile.
    pub restricts_entry: bool,
    /// The first entry to its tile changes the inventory.
    pub acts_on_first_entry: bool,
    /// Every entry to its tile can change the inventory.
    pub acts_on_every_entry: bool,
    /// Leaving its tile can change the inventory.
    pub acts_on_exit: bool,
}

impl Properties {
    /// Whether entering the tile reads or changes a budget.
    #[inline(always)]
    pub fn involves_budgets(&self) -> bool {
        self.restricts_entry || self.acts_on_first_entry || self.acts_on_every_entry
    }
}

/// A mechanic is in use if `is_in_rules`, or if a passable tile satisfies `is_on_tile`.
///
/// `add_state`, `is_reversible` and `simplify` are also called on rules that do not use it.
pub(super) struct Definition {
    pub properties: Properties,
    pub is_on_tile: fn(&CompiledTile) -> bool,
    pub is_in_rules: fn(&CompiledRules) -> bool,
    /// Adds the mechanic's components to the state layout.
    pub add_state: fn(&CompiledRules, &mut Layout),
    /// Whether a player who started on the given tile can always return there without paying.
    /// `false` is always conservative.
    pub is_reversible: fn(&CompiledRules, &Layout, &CompiledTile) -> bool,
    /// Removes the uses that cannot affect a route, and disables impossible tiles and moves.
    pub simplify: fn(&mut CompiledRules, &Layout),
}
