//! Coordinates on grids and levels.

/// A cell's `(row, column)`, counted from 0 at the top left.
pub type Position = (usize, usize);
