//! The textbook solver: one queue, and the fewest breaks at each cell in a byte array.

use std::collections::VecDeque;

/// The fewest moves from the top left to the bottom right. `breaks` must be below 255.
pub fn solve(walls: &[u8], rows: usize, columns: usize, breaks: u8) -> Option<u64> {
    let mut min_breaks = vec![breaks + 1; rows * columns];
    let mut queue = VecDeque::from([(0_u16, 0_u16, 0_u8, 0_u32)]);
    min_breaks[0] = 0;
    while let Some((row, column, used, moves)) = queue.pop_front() {
        let (row, column) = (usize::from(row), usize::from(column));
        if (row, column) == (rows - 1, columns - 1) {
            return Some(moves.into());
        }
        let mut visit = |row: usize, column: usize| {
            if row < rows && column < columns {
                let cell = row * columns + column;
                let used = used + walls[cell];
                if used < min_breaks[cell] {
                    min_breaks[cell] = used;
                    queue.push_back((row as u16, column as u16, used, moves + 1));
                }
            }
        };
        visit(row + 1, column);
        visit(row, column + 1);
        visit(row.wrapping_sub(1), column);
        visit(row, column.wrapping_sub(1));
    }
    None
}
