//! The grid of cells.

use std::fmt;

use crate::error::check_range;
use crate::position::Position;
use crate::support::pages::Pages;
use crate::term::Term;
use crate::{Error, Result};

/// The kind of a cell.
// The kernels read each value as the breaks that entering the cell takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, bytemuck::NoUninit, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Cell {
    /// Free to enter.
    Open = 0,
    /// Entering it takes one break.
    Wall = 1,
    /// It can never be entered.
    Solid = 255,
}

/// A rectangle of [`Cell`]s, a byte each.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    columns: usize,
    /// Row by row, with a solid row above and below and one solid cell between rows, so that
    /// every cell has four neighbors.
    padded: Pages<Cell>,
}

impl Grid {
    /// The most cells that a grid may have.
    // With its padding a grid is at most three times this, so an index fits in 32 bits.
    pub const MAX_CELLS: usize = 1_000_000_000;

    /// A grid of open cells.
    ///
    /// # Errors
    ///
    /// If it would be empty or exceed [`MAX_CELLS`](Self::MAX_CELLS), or allocation fails.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let max = Self::MAX_CELLS as u64;
        check_range(Term::RowCount, rows as u64, 1, max)?;
        check_range(Term::ColumnCount, columns as u64, 1, max)?;
        check_range(Term::CellCount, rows as u64 * columns as u64, 1, max)?;
        let stride = columns + 1;
        let mut padded = Pages::zeroed((rows + 2) * stride)?;
        padded[..stride].fill(Cell::Solid);
        padded[columns..].iter_mut().step_by(stride).for_each(|cell| *cell = Cell::Solid);
        padded[(rows + 1) * stride..].fill(Cell::Solid);
        Ok(Self { rows, columns, padded })
    }

    /// A grid of `cell(row, column)`, called row by row.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Result<Self> {
        let mut grid = Self::new(rows, columns)?;
        for row in 0..rows {
            for (column, slot) in grid.row_mut(row).iter_mut().enumerate() {
                *slot = cell(row, column);
            }
        }
        Ok(grid)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell at `position`, or `None` off the grid.
    pub fn get(&self, position: Position) -> Option<Cell> {
        self.contains(position).then(|| self.padded[self.index(position)])
    }

    /// The cells of one row.
    ///
    /// # Panics
    ///
    /// If there is no such row, as a slice does.
    pub fn row(&self, row: usize) -> &[Cell] {
        &self.padded[self.row_range(row)]
    }

    /// The cells of one row, to change them.
    ///
    /// # Panics
    ///
    /// If there is no such row, as a slice does.
    pub fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        let row_range = self.row_range(row);
        &mut self.padded[row_range]
    }

    fn row_range(&self, row: usize) -> std::ops::Range<usize> {
        assert!(row < self.rows, "row {row} is off a grid of {} rows", self.rows);
        let first = self.index((row, 0));
        first..first + self.columns
    }

    fn contains(&self, (row, column): Position) -> bool {
        row < self.rows && column < self.columns
    }

    /// Rejects a `position` outside the grid.
    pub(super) fn check_position(&self, term: Term, position: Position) -> Result<()> {
        if self.contains(position) {
            Ok(())
        } else {
            Err(Error::off_grid(term, position, self.rows, self.columns))
        }
    }

    /// Rejects a start outside the grid or on a wall.
    pub(super) fn check_start(&self, position: Position) -> Result<()> {
        self.check_position(Term::Start, position)?;
        match self.padded[self.index(position)] {
            Cell::Open => Ok(()),
            _ => Err(Error::BlockedStart { position }),
        }
    }

    /// The breaks that entering each cell takes, padding included.
    pub(super) fn break_costs(&self) -> &[u8] {
        bytemuck::cast_slice(&self.padded)
    }

    /// The distance in [`break_costs`](Self::break_costs) between a cell and the one below it.
    pub(super) fn stride(&self) -> usize {
        self.columns + 1
    }

    /// The index of a position in [`break_costs`](Self::break_costs).
    pub(super) fn index(&self, (row, column): Position) -> usize {
        (row + 1) * self.stride() + column
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid of {} x {}", self.rows, self.columns)?;
        // A large grid would flood a failing test's output.
        if self.rows * self.columns > 10_000 {
            return Ok(());
        }
        for row in 0..self.rows {
            writeln!(f)?;
            for cell in self.row(row) {
                f.write_str(match cell {
                    Cell::Open => ".",
                    Cell::Wall => "%",
                    Cell::Solid => "#",
                })?;
            }
        }
        Ok(())
    }
}
