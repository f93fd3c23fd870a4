//! Move generation: the single definition of which moves are allowed, and of their values.

use super::cells::{Raster, StepCost};
use crate::level::Corners;

/// The straight moves come first: up, down, left and right.
const STRAIGHT_MOVE_COUNT: usize = 4;
pub(super) const MAX_MOVE_COUNT: usize = 8;
/// The vertical and the horizontal move that make up each diagonal one.
const DIAGONAL_PARTS: [[usize; 2]; 4] = [[0, 2], [0, 3], [1, 2], [1, 3]];

/// The moves of one query. Cells are indices into the padded bands.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    /// Infinite for each cell that cannot be entered.
    pub(super) costs: &'a [f64],
    /// Infinite for each cell that blocks a diagonal move beside it.
    open_costs: &'a [f64],
    offsets: [isize; MAX_MOVE_COUNT],
    lengths: [f64; MAX_MOVE_COUNT],
    /// `None` without diagonal moves.
    pub(super) corners: Option<Corners>,
    is_mean: bool,
}

impl<'a> Moves<'a> {
    pub(super) fn new(raster: &'a Raster, corners: Option<Corners>, may_break_walls: bool) -> Self {
        let (stride, open_costs) = (raster.stride() as isize, raster.get_open_costs());
        let straight = [-stride, stride, -1, 1];
        let offsets = std::array::from_fn(|index| match index.checked_sub(STRAIGHT_MOVE_COUNT) {
            Some(diagonal) => DIAGONAL_PARTS[diagonal].iter().map(|&part| straight[part]).sum(),
            None => straight[index],
        });
        Self {
            costs: if may_break_walls { &raster.costs.values } else { open_costs },
            open_costs,
            offsets,
            lengths: std::array::from_fn(|index| raster.lengths[(index / 2).min(2)]),
            corners,
            is_mean: raster.step_cost == StepCost::Mean,
        }
    }

    #[inline(always)]
    pub(super) fn get_target(&self, cell: usize, move_index: usize) -> usize {
        cell.wrapping_add_signed(self.offsets[move_index])
    }

    pub(super) fn get_source(&self, cell: usize, move_index: usize) -> usize {
        cell.wrapping_add_signed(-self.offsets[move_index])
    }

    /// The index of the move between two adjacent cells.
    pub(super) fn find_move(&self, from: usize, to: usize) -> usize {
        let index = (0..MAX_MOVE_COUNT).find(|&index| self.get_target(from, index) == to);
        index.expect("consecutive cells of a path are adjacent")
    }

    /// The value of a move from `cell` in a band's `values`.
    #[inline(always)]
    pub(super) fn get_value(&self, values: &[f64], cell: usize, move_index: usize) -> f64 {
        let (entered, length) =
            (values[self.get_target(cell, move_index)], self.lengths[move_index]);
        if self.is_mean { length * (0.5 * values[cell] + 0.5 * entered) } else { length * entered }
    }

    /// The cost of each move from `cell`, which must have a finite cost. It is infinite if the move is
    /// not allowed. `COUNT` must be 4 without diagonal moves, and otherwise 8.
    #[inline(always)]
    pub(super) fn get_costs<const COUNT: usize>(&self, cell: usize) -> [f64; COUNT] {
        let mut costs = [0.0; COUNT];
        for (index, cost) in costs.iter_mut().enumerate() {
            *cost = self.get_value(self.costs, cell, index);
        }
        if COUNT > STRAIGHT_MOVE_COUNT
            && let Some(corners @ (Corners::Never | Corners::One)) = self.corners
        {
            let is_blocked = |index| self.is_blocked(self.get_target(cell, index));
            let sides = [is_blocked(0), is_blocked(1), is_blocked(2), is_blocked(3)].map(u8::from);
            for (cost, [first, second]) in
                costs[STRAIGHT_MOVE_COUNT..].iter_mut().zip(DIAGONAL_PARTS)
            {
                if !corners.allow(sides[first] + sides[second]) {
                    *cost = f64::INFINITY;
                }
            }
        }
        costs
    }

    /// The index of each move that is allowed from `cell`.
    pub(super) fn list_allowed(&self, cell: usize) -> impl Iterator<Item = usize> {
        let count = if self.corners.is_some() { MAX_MOVE_COUNT } else { STRAIGHT_MOVE_COUNT };
        let costs = self.costs[cell].is_finite().then(|| self.get_costs::<MAX_MOVE_COUNT>(cell));
        (0..count).filter(move |&index| costs.is_some_and(|costs| costs[index].is_finite()))
    }

    /// Whether `cell` is a wall or impassable.
    #[inline(always)]
    pub(super) fn is_blocked(&self, cell: usize) -> bool {
        self.open_costs[cell] == f64::INFINITY
    }
}
