//! A level's rules in the form that searches use, with budgets identified by index.

use std::collections::HashMap;
use std::sync::Arc;

use super::geometry::Offset;
use super::inventory::MapChange;
use super::map::Level;
use super::rules::{Amounts, Corners, Slide, Tile};

/// Pairs of a budget index and an amount. The amount is nonzero, except in `sets` and `only_if`.
pub type IndexedAmounts = Vec<(usize, u64)>;

pub fn has_amounts(quantities: &IndexedAmounts, amounts: &[u64]) -> bool {
    quantities.iter().all(|&(budget, amount)| amounts[budget] >= amount)
}

/// A [`Tile`] with budget indices. The default is impassable.
#[derive(Clone, Default)]
pub struct CompiledTile {
    pub passable: bool,
    /// Whether it blocks a diagonal move past it, a leap that must clear it, and a pushed box.
    pub blocks: bool,
    pub enclosed: bool,
    pub cost: f64,
    pub needs: IndexedAmounts,
    pub only_if: IndexedAmounts,
    pub spends: IndexedAmounts,
    pub opens: IndexedAmounts,
    pub gives: IndexedAmounts,
    pub refills: Vec<usize>,
    pub sets: IndexedAmounts,
    pub toggles: Vec<usize>,
    /// Whether a cell of this tile may belong to a [group](Groups).
    pub is_shared: bool,
    /// Bit masks of the directions in which it cannot be entered or left.
    pub no_entry: u8,
    pub no_exit: u8,
    pub is_portal: bool,
    pub slides: Option<Slide>,
    /// Whether a forced step can enter it, so that its requirements decide where the player ends
    /// up.
    pub is_forced_target: bool,
    pub collapses: bool,
    pub climb: bool,
}

impl CompiledTile {
    /// Whether its first entry differs from later ones.
    pub fn has_one_time_effect(&self) -> bool {
        !(self.opens.is_empty() && self.gives.is_empty())
    }
}

/// A map with one set of rules: the level's own, a simplification, or a variant.
#[derive(Clone)]
pub struct CompiledRules<'a> {
    pub level: &'a Level,
    /// The budgets' names and starting amounts.
    pub names: Vec<String>,
    pub start: Vec<u64>,
    /// An auxiliary budget that limits the total paid from another. It never affects forced steps.
    pub spending_counter: Option<usize>,
    /// The level's tiles, followed by one entry for each distinct effect of a [group](Groups).
    pub tiles: Vec<CompiledTile>,
    pub groups: Arc<Groups>,
    pub boxes: Arc<Boxes>,
    /// The steps, the leaps, then any forced steps. The first `chosen_move_count` are not forced.
    pub moves: Vec<Move>,
    pub chosen_move_count: usize,
    /// `false` if only walls, enclosures and corners can prevent a move.
    pub restricts_moves: bool,
    pub gravity: bool,
    pub step_cost: f64,
    pub push_cost: f64,
    pub turn_cost: f64,
    pub reverse_cost: f64,
    /// The heading before the first move, or 0.
    pub facing: u32,
    pub corners: Corners,
    pub goal_holds: IndexedAmounts,
    pub goal_covered: bool,
    pub goal_at_rest: bool,
}

/// Resolves budget names to indices.
pub struct BudgetIndices<'a>(pub &'a [String]);

impl BudgetIndices<'_> {
    pub fn find_index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|other| other == name)
    }

    pub fn resolve(&self, amounts: &Amounts) -> IndexedAmounts {
        amounts
            .iter()
            .filter_map(|(name, amount)| Some((self.find_index(name)?, *amount)))
            .collect()
    }

    pub fn resolve_nonzero(&self, amounts: &Amounts) -> IndexedAmounts {
        self.resolve(amounts).into_iter().filter(|&(_, amount)| amount > 0).collect()
    }
}

impl<'a> CompiledRules<'a> {
    #[inline]
    pub fn tile(&self, cell: usize) -> &CompiledTile {
        &self.tiles[usize::from(self.level.cells[cell])]
    }

    pub fn passable_tiles(&self) -> impl Iterator<Item = &CompiledTile> {
        self.tiles.iter().filter(|tile| tile.passable)
    }

    pub fn usable_moves(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|movement| movement.usable)
    }

    pub fn has_forced_moves(&self) -> bool {
        self.chosen_move_count < self.moves.len()
    }
}

#[derive(Clone)]
pub struct Move {
    pub offset: Offset,
    /// Identifies the offset. Never 0.
    pub heading: u32,
    /// The heading of the opposite offset, or 0 if no move has it.
    pub reverse: u32,
    /// A bit for each direction in which the offset has a component.
    pub directions: u8,
    pub usable: bool,
    pub is_forced: bool,
    pub is_diagonal: bool,
    /// For a leap, the part of `spends` that does not come from `step_spends`.
    pub leap: Option<IndexedAmounts>,
    /// A budget may be listed twice, for the step and the leap.
    pub spends: IndexedAmounts,
    pub clear: Vec<Offset>,
}

/// The initial box cells and the target cells, both sorted.
pub struct Boxes {
    pub cells: Vec<u32>,
    pub targets: Vec<u32>,
}

impl Boxes {
    pub fn new(level: &Level) -> Self {
        let find_cells = |predicate: fn(&Tile) -> bool| {
            let len = if level.tiles.iter().any(predicate) { level.cells.len() as u32 } else { 0 };
            (0..len)
                .filter(|&cell| predicate(&level.tiles[usize::from(level.cells[cell as usize])]))
                .collect()
        };
        Self { cells: find_cells(|tile| tile.r#box), targets: find_cells(|tile| tile.target) }
    }

    pub fn changes(&self) -> impl Iterator<Item = MapChange> {
        self.cells.iter().map(|&cell| MapChange::Box(cell))
    }
}

#[derive(Default)]
pub struct Groups {
    pub groups_by_cell: HashMap<u32, Vec<u32>>,
    /// Each group's index in [`CompiledRules::tiles`], and its cells.
    pub groups: Vec<(usize, Vec<u32>)>,
}
