//! `Rules::diagonal` and `corners`: eight steps, of which four pass between two side cells.

use super::definition::{Definition, Properties};
use crate::level::model::Corners;

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: true,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| rules.moves.iter().any(|movement| movement.is_diagonal),
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

impl Corners {
    /// Whether a diagonal step may pass this many blocked side cells.
    #[inline(always)]
    pub(crate) fn allow(self, blocked_sides: u8) -> bool {
        blocked_sides <= self.max_blocked_sides()
    }

    #[inline(always)]
    pub(crate) fn max_blocked_sides(self) -> u8 {
        match self {
            Self::Never => 0,
            Self::One => 1,
            Self::Always => 2,
        }
    }
}
