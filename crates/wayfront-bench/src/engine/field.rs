//! A square of random cells, crossed from the top left to the bottom right.

use fastrand::Rng;

/// Row and column.
pub type Cell = (u16, u16);
pub type Offset = (i16, i16);

/// In turning order.
pub const STEP_OFFSETS: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub struct Field<T> {
    side: u16,
    pub cells: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub fn new(side: u16, seed: u64, mut generate_cell: impl FnMut(&mut Rng) -> T) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            side,
            cells: (0..usize::from(side).pow(2)).map(|_| generate_cell(&mut rng)).collect(),
        }
    }

    pub fn index(&self, (row, column): Cell) -> usize {
        usize::from(row) * usize::from(self.side) + usize::from(column)
    }

    /// The cell at an offset and what it holds, if it is on the field.
    pub fn neighbor(&self, (row, column): Cell, (down, right): Offset) -> Option<(Cell, T)> {
        let cell = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        (cell.0 < self.side && cell.1 < self.side).then(|| (cell, self.cells[self.index(cell)]))
    }

    pub fn distance_to_goal(&self, (row, column): Cell) -> u32 {
        2 * u32::from(self.side - 1) - u32::from(row) - u32::from(column)
    }
}
