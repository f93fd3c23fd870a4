//! Grids of the digits 0 and 1, one row per line.

use wayfront::grid::{Cell, Grid};

use crate::characters::is_delimiter;
use crate::{Class, Error, ErrorKind, Line, Number, Reader, Result};

impl Reader<'_> {
    /// Reads the rest of the file, after its header, as a grid. `legend` maps the digits 0 and 1 to
    /// cells. The digits may be adjacent or separated.
    ///
    /// # Errors
    ///
    /// If the grid exceeds [`Grid::MAX_CELLS`], does not match `rows` and `columns`, or contains
    /// another character, or if allocation fails.
    pub fn digit_grid(&mut self, rows: Number, columns: Number, legend: [Cell; 2]) -> Result<Grid> {
        let shape = self.finish_grid_header(rows, columns, "01")?;
        let (rows, columns) = (shape.rows, shape.columns);
        // A grid stores a solid border around its cells.
        self.memory.charge((rows as u64 + 2) * (columns as u64 + 1) * size_of::<Cell>() as u64)?;
        let mut grid = Grid::new(rows, columns).map_err(|error| {
            Error::new(ErrorKind::System, self.text().name(), error.to_message())
        })?;
        for row in 0..rows {
            let cells = grid.row_mut(row);
            let is_valid = self.read_compact_row(cells, legend)
                || self.non_blank_line().is_some_and(|line| parse_row(line, cells, legend));
            if !is_valid {
                return Err(shape.find_first_error());
            }
        }
        match self.non_blank_line() {
            None => Ok(grid),
            Some(_) => Err(shape.find_first_error()),
        }
    }

    /// Reads a row of adjacent ASCII digits and its line break, or consumes nothing and returns
    /// `false`.
    #[inline]
    fn read_compact_row(&mut self, cells: &mut [Cell], legend: [Cell; 2]) -> bool {
        let [zero, one] = legend;
        let (digits, line_break_length) = match self.rest().bytes.split_at_checked(cells.len()) {
            Some((digits, [b'\r', b'\n', ..])) => (digits, 2),
            Some((digits, [b'\n' | b'\r', ..])) => (digits, 1),
            _ => return false,
        };
        // No early exit, so that the loop vectorizes.
        let mut digit_bits = 0;
        for (cell, &digit) in cells.iter_mut().zip(digits) {
            digit_bits |= digit ^ b'0';
            *cell = if digit == b'0' { zero } else { one };
        }
        if digit_bits <= 1 {
            self.offset += digits.len() + line_break_length;
        }
        digit_bits <= 1
    }
}

/// Parses a row with any separators or full-width digits, and returns whether it is valid.
fn parse_row(line: Line<'_>, cells: &mut [Cell], legend: [Cell; 2]) -> bool {
    let mut slots = cells.iter_mut();
    // The number of delimiters since the last digit; `None` before the first digit.
    let mut delimiter_count = None::<usize>;
    for (_, character) in line.characters() {
        match Class::from_char(character) {
            Class::Digit(digit @ ..=1) => match slots.next() {
                Some(slot) if delimiter_count < Some(2) => {
                    *slot = legend[usize::from(digit)];
                    delimiter_count = Some(0);
                }
                _ => return false,
            },
            class if class.is_content() => return false,
            _ if is_delimiter(character) => {
                delimiter_count = delimiter_count.map(|count| count + 1)
            }
            _ => {}
        }
    }
    slots.len() == 0
}
