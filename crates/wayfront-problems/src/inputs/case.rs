//! An input as plain data, which can be generated, shrunk and given to a faulty model.

/// The fields that a problem does not use are empty or 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// In row-major order, as the input's characters. `-` encodes -1.
    pub(crate) cells: Vec<u8>,
    /// A grid's K, or the number that accompanies the list.
    pub(crate) number: u32,
    /// In the input's order.
    pub(crate) list: Vec<u32>,
}

impl Case {
    pub(crate) fn from_list(number: u32, list: Vec<u32>) -> Self {
        Self { number, list, ..Self::default() }
    }

    /// The cell count or the number, plus the list's length. Shrinking reduces it.
    pub(crate) fn size(&self) -> usize {
        let extent = if self.cells.is_empty() { self.number as usize } else { self.cells.len() };
        extent + self.list.len()
    }

    /// Orders cases by size, and then by their values.
    pub(crate) fn size_key(&self) -> (usize, u32, usize, u64) {
        let sum = self.list.iter().map(|&item| u64::from(item)).sum();
        (self.size(), self.number, self.list.len(), sum)
    }

    /// Returns a grid with the same `number`, whose cells are `get_cell(row, column)`.
    pub(crate) fn with_grid(
        &self,
        rows: usize,
        columns: usize,
        get_cell: &mut dyn FnMut(usize, usize) -> u8,
    ) -> Self {
        let cells =
            (0..rows * columns).map(|index| get_cell(index / columns, index % columns)).collect();
        Self { rows, columns, cells, number: self.number, list: Vec::new() }
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row * self.columns + column]
    }

    /// The indices of the cells that satisfy `predicate`, in ascending order.
    pub(crate) fn find_cells(&self, predicate: &dyn Fn(u8) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&index| predicate(self.cells[index])).collect()
    }

    pub(crate) fn transposed(&self) -> Self {
        self.with_grid(self.columns, self.rows, &mut |row, column| self.cell(column, row))
    }

    /// Reverses the order of the rows, of the columns, or of both.
    pub(crate) fn mirrored(&self, flips_rows: bool, flips_columns: bool) -> Self {
        let flip =
            |index: usize, len: usize, flipped: bool| if flipped { len - 1 - index } else { index };
        self.with_grid(self.rows, self.columns, &mut |row, column| {
            self.cell(flip(row, self.rows, flips_rows), flip(column, self.columns, flips_columns))
        })
    }
}

/// Whether `case` needs no search: it has one cell, or a few items and starts at the goal.
pub(crate) fn is_trivial(case: &Case, expected: i64) -> bool {
    case.cells.len() == 1 || case.size() <= 4 && expected == 0
}

/// The size of an input, in the terms of its problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants document their fields")]
pub enum InputSize {
    /// A grid. `k` is present if it varies between the problem's inputs.
    Grid { rows: usize, columns: usize, k: Option<u32> },
    /// A number of stones.
    Stones(u32),
    /// An amount to make from coins.
    Amount(u32),
    /// A start and a goal on the number line.
    Interval { from: u32, to: u32 },
    /// An input of unknown format.
    Text { line_count: usize, byte_count: usize },
}

impl InputSize {
    pub(crate) fn from_text(text: &str) -> Self {
        Self::Text { line_count: text.lines().count(), byte_count: text.len() }
    }
}
