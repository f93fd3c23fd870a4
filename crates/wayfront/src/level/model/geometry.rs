//! Offsets between cells.

use crate::grid::Position;

/// Rows down and columns right.
pub type Offset = (isize, isize);

/// The straight steps, then the diagonal ones. Diagonal `4 + n` lies between `n` and `n + 1`.
pub const STEPS: [Offset; 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The position `count` offsets further, or back if `count` is negative. Coordinates wrap on
/// underflow.
#[inline(always)]
pub fn offset_position((row, column): Position, (down, right): Offset, count: isize) -> Position {
    (row.wrapping_add_signed(down * count), column.wrapping_add_signed(right * count))
}
