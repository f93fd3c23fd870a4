//! Move generation: the single definition of a cell's successors and predecessors.

use std::cell::Cell;

use std::f64::consts::SQRT_2;

use crate::grid::Position;
use crate::level::mechanics::{clearance, enclosures, gravity, one_way, slides};
use crate::level::model::{CompiledRules, Move, iter_set_bits, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

impl CompiledRules<'_> {
    /// The index and entered cell of each move, chosen or forced, that the tiles allow from `cell`.
    /// The inventory is ignored.
    #[inline(always)]
    pub fn successors(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let from = self.level.position(cell);
        self.moves.iter().enumerate().filter_map(
            #[inline(always)]
            move |(move_index, movement)| Some((move_index, self.destination(from, movement)?)),
        )
    }

    /// The `forced` step if there is one, or else the chosen moves among the successors.
    #[inline(always)]
    pub fn candidate_moves(
        &self,
        cell: usize,
        forced: Option<(usize, usize)>,
    ) -> impl Iterator<Item = (usize, usize)> + '_ {
        let from = self.level.position(cell);
        let chosen = self.moves[..if forced.is_some() { 0 } else { self.chosen_move_count }]
            .iter()
            .enumerate();
        let chosen = chosen.filter_map(
            #[inline(always)]
            move |(move_index, movement)| Some((move_index, self.destination(from, movement)?)),
        );
        chosen.chain(forced)
    }

    /// The index and source cell of each move that enters `cell`.
    #[inline]
    pub fn predecessors(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let to = self.level.position(cell);
        self.moves.iter().enumerate().filter_map(move |(move_index, movement)| {
            let from = offset_position(to, movement.offset, -1);
            let cell = self.level.checked_index(from)?;
            self.destination(from, movement).map(|_| (move_index, cell))
        })
    }

    /// The index of the first move whose offset leads from `from` to `to`.
    pub fn find_move(&self, from: Position, to: Position) -> Option<usize> {
        self.moves.iter().position(|movement| offset_position(from, movement.offset, 1) == to)
    }

    /// The cost of entering `cell` by a move, excluding turn and push costs.
    #[inline]
    pub fn move_cost(&self, move_index: usize, cell: usize) -> f64 {
        let (movement, cost) = (&self.moves[move_index], self.cell_cost(cell));
        let cost = if movement.is_diagonal { cost * SQRT_2 } else { cost };
        if movement.is_forced { cost } else { cost + self.step_cost }
    }

    /// The index and entered cell of each step that may be forced at `cell`, in priority order.
    /// `momentum` comes from [`slides::momentum`].
    pub fn forced_steps(&self, cell: usize, momentum: u32) -> impl Iterator<Item = (usize, usize)> {
        let from = self.level.position(cell);
        let steps = [slides::step(self.tile(cell), momentum), gravity::step(self, from)];
        steps.into_iter().flatten().filter_map(move |step| {
            let move_index = self.chosen_move_count + step;
            Some((move_index, self.destination(from, self.moves.get(move_index)?)?))
        })
    }

    /// Counts the blocked side cells of a diagonal step. `is_obstacle` reports boxes and collapsed
    /// cells.
    #[inline(always)]
    pub fn count_blocked_sides(
        &self,
        from: Position,
        movement: &Move,
        is_obstacle: impl Fn(usize) -> bool,
    ) -> u8 {
        let to = offset_position(from, movement.offset, 1);
        let blocks = |side| {
            let (side, source_tile) =
                (self.level.index(side), || self.tile(self.level.index(from)));
            u8::from(
                self.tile(side).blocks
                    || enclosures::is_closed(self.tile(side), source_tile)
                    || is_obstacle(side),
            )
        };
        blocks((from.0, to.1)) + blocks((to.0, from.1))
    }

    #[inline(always)]
    fn destination(&self, from: Position, movement: &Move) -> Option<usize> {
        let to = offset_position(from, movement.offset, 1);
        let cell = self.level.checked_index(to).filter(|_| movement.usable)?;
        let is_allowed = self.tile(cell).passable
            && !enclosures::is_closed(self.tile(cell), || self.tile(self.level.index(from)))
            && (!movement.is_diagonal
                || self.corners.allow(self.count_blocked_sides(from, movement, |_| false)))
            && (!self.restricts_moves || self.allows(from, movement, cell));
        is_allowed.then_some(cell)
    }

    /// Checks the movement rules that most levels do not use.
    #[inline(never)]
    fn allows(&self, from: Position, movement: &Move, cell: usize) -> bool {
        let source_tile = self.tile(self.level.index(from));
        one_way::allows(source_tile, movement, self.tile(cell))
            && clearance::is_clear(self, from, movement, |cell| self.tile(cell).blocks)
            && if movement.is_forced {
                slides::may_force(source_tile, movement)
                    || movement.offset == (1, 0) && gravity::step(self, from).is_some()
            } else {
                gravity::allows(self, source_tile, movement)
            }
    }
}

/// Caches [`CompiledRules::successors`] as one bit per move, for repeated searches of one map.
pub struct SuccessorCache<'a> {
    rules: &'a CompiledRules<'a>,
    allowed: Vec<Cell<u32>>,
}

impl<'a> SuccessorCache<'a> {
    /// The next bit marks a cell as cached.
    pub const MAX_MOVES: usize = 31;

    pub fn new(rules: &'a CompiledRules<'a>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        Ok(Self { rules, allowed: tracker.allocate_zeroed(rules.level.cells.len())? })
    }

    #[inline(always)]
    pub fn successors(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let (rules, allowed, cached_flag) = (self.rules, &self.allowed[cell], 1 << Self::MAX_MOVES);
        if allowed.get() == 0 {
            allowed.set(
                rules
                    .successors(cell)
                    .fold(cached_flag, |bits, (move_index, _)| bits | 1 << move_index),
            );
        }
        iter_set_bits((allowed.get() & !cached_flag).into()).map(move |move_index| {
            let (down, right) = rules.moves[move_index].offset;
            (move_index, cell.wrapping_add_signed(down * rules.level.columns as isize + right))
        })
    }
}
