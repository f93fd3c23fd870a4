//! A rectangle of a map, and the gaps in its border.

use wayfront::grid::Position;
use wayfront::message;

use crate::Message;

/// A rectangle with inclusive bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

impl Frame {
    pub fn from_size(rows: usize, columns: usize) -> Self {
        Self { top: 0, left: 0, bottom: rows - 1, right: columns - 1 }
    }

    pub fn contains(self, (row, column): Position) -> bool {
        (self.top..=self.bottom).contains(&row) && (self.left..=self.right).contains(&column)
    }

    /// In reading order.
    pub fn corners(self) -> [Position; 4] {
        let Self { top, left, bottom, right } = self;
        [(top, left), (top, right), (bottom, left), (bottom, right)]
    }

    /// The rectangle inside its border, unless that is empty.
    pub fn inset(self) -> Option<Self> {
        let Self { top, left, bottom, right } = self;
        (bottom - top > 1 && right - left > 1).then(|| Self {
            top: top + 1,
            left: left + 1,
            bottom: bottom - 1,
            right: right - 1,
        })
    }

    /// The cell of this rectangle that is nearest to the given one.
    pub fn clamp(self, (row, column): Position) -> Position {
        (row.clamp(self.top, self.bottom), column.clamp(self.left, self.right))
    }

    /// The cells of its four sides. Some occur twice.
    pub fn iter_border(self) -> impl Iterator<Item = Position> {
        let Self { top, left, bottom, right } = self;
        let horizontal = (left..=right).flat_map(move |column| [(top, column), (bottom, column)]);
        horizontal.chain((top..=bottom).flat_map(move |row| [(row, left), (row, right)]))
    }

    /// Whether more than half of each side is wall.
    pub fn is_mostly_wall(self, is_open: impl Fn(Position) -> bool) -> bool {
        let Self { top, left, bottom, right } = self;
        let count_in_row = |row| (left..=right).filter(|&column| is_open((row, column))).count();
        let count_in_column = |column| (top..=bottom).filter(|&row| is_open((row, column))).count();
        2 * count_in_row(top).max(count_in_row(bottom)) <= right - left
            && 2 * count_in_column(left).max(count_in_column(right)) <= bottom - top
    }

    /// The middle of each run of open border cells, in row-major order. `None` if there are more than
    /// two, or if a run of several cells includes a corner, which indicates open ground.
    pub fn find_gaps(self, is_open: impl Fn(Position) -> bool) -> Option<Vec<Position>> {
        let Self { top, left, bottom, right } = self;
        let mut gaps = Vec::new();
        for (is_row, line) in [(true, top), (true, bottom), (false, left), (false, right)] {
            let (min_index, max_index) = if is_row { (left, right) } else { (top, bottom) };
            let get_position = |index| if is_row { (line, index) } else { (index, line) };
            let mut run_start = min_index;
            for index in min_index..=max_index {
                if !is_open(get_position(index)) {
                    run_start = index + 1;
                } else if index == max_index || !is_open(get_position(index + 1)) {
                    let middle = get_position(run_start.midpoint(index));
                    if !gaps.contains(&middle) {
                        gaps.push(middle);
                    }
                    if gaps.len() > 2
                        || (run_start < index && (run_start == min_index || index == max_index))
                    {
                        return None;
                    }
                }
            }
        }
        gaps.sort_unstable();
        Some(gaps)
    }

    pub fn to_message(self) -> Message {
        let Self { top, left, bottom, right } = self;
        message!("map-cell-range", top, bottom, left, right)
    }
}
