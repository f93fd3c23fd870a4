//! The mechanics, one file each, and the queries that the planner and the analyses make on them.

pub mod boxes;
pub mod clearance;
mod collapses;
mod definition;
mod diagonals;
mod doors;
pub mod enclosures;
mod forced_moves;
pub mod gates;
mod goal_holds;
pub mod gravity;
pub mod joined;
mod layout;
mod leaps;
mod locks;
pub mod one_way;
pub mod pickups;
mod portals;
pub mod refills;
mod rough_ground;
pub mod slides;
mod step_cost;
mod step_tolls;
pub mod switches;
mod targets;
pub mod tolls;
mod turns;

pub use definition::Properties;
pub use layout::{BudgetRole, Layout, PaymentTrigger};

use super::model::{CompiledRules, CompiledTile, Leap, Rules, Tile};
use crate::grid::Position;
use definition::Definition;

/// Registers each mechanic with its module and with the public fields that belong to it.
macro_rules! mechanics {
    ($(
        $name:ident in $module:ident
        $(, Tile($($tile_field:ident),+))?
        $(, Rules($($rules_field:ident),+))?
        $(, Leap($($leap_field:ident),+))?;
    )*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Mechanic { $($name),* }

        const MECHANICS: &[Mechanic] = &[$(Mechanic::$name),*];
        const DEFINITIONS: &[Definition] = &[$($module::DEFINITION),*];

        // The patterns are exhaustive, so a field that belongs to no mechanic does not compile.
        const _: fn(&Tile, &Rules, &Leap) = |tile, rules, leap| {
            let Tile { name: _, solid: _, start: _, goal: _, $($($($tile_field: _,)+)?)* } = tile;
            let Rules { budgets: _, $($($($rules_field: _,)+)?)* } = rules;
            let Leap { $($($($leap_field: _,)+)?)* } = leap;
        };

        impl CompiledTile {
            /// Whether a mechanic on this tile satisfies `select`. The loop is unrolled over
            /// constants, so a call can be folded into tests of only the selected mechanics'
            /// fields.
            #[inline(always)]
            pub fn has_property(&self, select: impl Fn(&Properties) -> bool) -> bool {
                $(select(&$module::DEFINITION.properties)
                    && ($module::DEFINITION.is_on_tile)(self))||*
            }
        }

        impl CompiledRules<'_> {
            /// Whether a mechanic in use satisfies `select`.
            #[inline]
            pub fn has_property(&self, select: impl Fn(&Properties) -> bool) -> bool {
                $(select(&$module::DEFINITION.properties)
                    && self.uses_mechanic(&$module::DEFINITION))||*
            }
        }
    };
}

mechanics! {
    Boxes in boxes, Tile(r#box), Rules(push_cost);
    Clearance in clearance, Leap(clear);
    Collapses in collapses, Tile(collapses);
    Diagonals in diagonals, Rules(diagonal, corners);
    Doors in doors, Tile(needs);
    Enclosures in enclosures, Tile(enclosed);
    ForcedMoves in forced_moves, Rules(goal_at_rest);
    Gates in gates, Tile(only_if);
    GoalHolds in goal_holds, Rules(goal_holds);
    Gravity in gravity, Tile(climb), Rules(gravity);
    Joined in joined, Tile(joined);
    Leaps in leaps, Rules(leaps), Leap(offsets);
    Locks in locks, Tile(opens), Rules(breaks);
    OneWay in one_way, Tile(enter, leave);
    Pickups in pickups, Tile(gives);
    Portals in portals, Tile(to);
    Refills in refills, Tile(refills);
    RoughGround in rough_ground, Tile(cost);
    Slides in slides, Tile(slides);
    StepCost in step_cost, Rules(step_cost);
    StepTolls in step_tolls, Rules(step_spends);
    Switches in switches, Tile(sets, toggles);
    Targets in targets, Tile(target), Rules(goal_covered);
    Tolls in tolls, Tile(spends), Leap(spends);
    Turns in turns, Rules(turn_cost, reverse_cost, facing);
}

impl CompiledTile {
    /// Whether entering the tile neither reads nor changes a budget.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.has_property(Properties::involves_budgets)
    }

    /// Whether the budget amounts can prevent entry.
    #[inline]
    pub fn is_barrier(&self) -> bool {
        self.has_property(|mechanic| mechanic.restricts_entry)
    }
}

impl CompiledRules<'_> {
    #[inline(always)]
    fn uses_mechanic(&self, mechanic: &Definition) -> bool {
        (mechanic.is_in_rules)(self) || self.passable_tiles().any(mechanic.is_on_tile)
    }

    /// The mechanics in use, for the kernels' allow-lists.
    pub fn mechanics(&self) -> Vec<Mechanic> {
        let is_used = |&mechanic: &Mechanic| self.uses_mechanic(&DEFINITIONS[mechanic as usize]);
        MECHANICS.iter().copied().filter(is_used).collect()
    }

    /// Whether a move onto an inert tile can do more than pay the move's own `spends`.
    pub fn can_inert_move_act(&self) -> bool {
        let mut others = self
            .mechanics()
            .into_iter()
            .filter(|mechanic| !matches!(mechanic, Mechanic::StepTolls));
        others.any(|mechanic| {
            let properties = &DEFINITIONS[mechanic as usize].properties;
            properties.acts_on_exit || properties.affects_inert_moves
        })
    }

    /// Whether a cell can become blocked or unblocked during a route.
    pub fn has_obstacles(&self) -> bool {
        self.has_property(|mechanic| mechanic.changes_map)
    }

    /// Whether any tile teleports, even an impassable one.
    pub fn has_teleporting_tile(&self) -> bool {
        self.tiles.iter().any(|tile| tile.has_property(|mechanic| mechanic.teleports))
    }

    pub fn layout(&self) -> Layout {
        let budgets = vec![BudgetRole::default(); self.start.len()];
        let mut layout = Layout {
            heading_count: 1,
            momentum_count: 1,
            budgets,
            has_exact_locks: false,
            may_revisit: false,
        };
        DEFINITIONS.iter().for_each(|mechanic| (mechanic.add_state)(self, &mut layout));
        layout
    }

    /// Whether states include sets of cells or switches, of which there can be exponentially many.
    pub fn has_many_inventories(&self) -> bool {
        let layout = self.layout();
        let has_locks = self.passable_tiles().any(|tile| !tile.opens.is_empty());
        self.has_obstacles()
            || has_locks && layout.may_revisit
            || layout.budgets.iter().any(|role| role.given || role.refilled && has_locks)
    }

    /// Whether the player can always return to `start` without paying.
    pub fn is_reversible(&self, start: Position) -> bool {
        let (layout, start) = (self.layout(), self.tile(self.level.index(start)));
        start.passable
            && DEFINITIONS.iter().all(|mechanic| (mechanic.is_reversible)(self, &layout, start))
    }

    /// Equivalent rules without the parts that cannot affect a route, such as a door whose key is
    /// absent. It iterates to a fixed point, since disabling a tile can change a budget's role.
    pub fn into_simplified(mut self) -> Self {
        let mut layout = self.layout();
        loop {
            DEFINITIONS.iter().for_each(|mechanic| (mechanic.simplify)(&mut self, &layout));
            if std::mem::replace(&mut layout, self.layout()) == layout {
                return self;
            }
        }
    }
}
