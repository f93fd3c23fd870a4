//! The dimensions that a grid's header declares, and the errors for rows that do not match them.

use wayfront::grid::Grid;
use wayfront::message;
use wayfront::message::Message;

use crate::characters::normalize;
use crate::{Error, Line, Number, Reader, Result};

impl<'a> Reader<'a> {
    /// Consumes the rest of the header line, and validates the dimensions of a grid whose cells are
    /// the characters of `alphabet`.
    pub(crate) fn finish_grid_header(
        &mut self,
        rows: Number,
        columns: Number,
        alphabet: &'static str,
    ) -> Result<Shape<'a>> {
        let text = self.text();
        let cell_count = u128::from(rows.value) * u128::from(columns.value);
        if !(1..=Grid::MAX_CELLS as u128).contains(&cell_count) {
            let cause = message!("grid-cell-count", cell_count, max = Grid::MAX_CELLS);
            return Err(text.error(rows.offset.min(columns.offset), cause).past_limit());
        }
        if let Some(extra) = self.line().and_then(Line::first_token) {
            let cause = message!("grid-header-too-long", token = extra.to_string());
            let help = message!("grid-header-too-long-help");
            return Err(text.error(extra.offset(), cause).help(help));
        }
        let (rows, columns) = (rows.value as usize, columns.value as usize);
        let shape = Shape { rows, columns, alphabet, body: self.clone() };

        // Each cell takes at least one byte, so a header alone cannot cause a large allocation.
        if self.rest().bytes.len() < rows * columns {
            return Err(shape.find_first_error());
        }
        Ok(shape)
    }
}

/// The dimensions from a header, and the lines that must match them.
pub(crate) struct Shape<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    alphabet: &'static str,
    body: Reader<'a>,
}

impl<'a> Shape<'a> {
    fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        let mut body = self.body.clone();
        std::iter::from_fn(move || body.non_blank_line())
    }

    /// The offset and character of each cell. `-1` yields `-`, and a lone `-` yields NUL, which is
    /// in no alphabet.
    #[inline]
    pub(crate) fn split_cells(
        &self,
        line: Line<'a>,
    ) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let normalize_cell =
            |(offset, character)| (offset, normalize(character).unwrap_or(character));
        let mut characters = line.content().map(normalize_cell).peekable();
        std::iter::from_fn(move || match characters.next()? {
            (offset, '-') if characters.next_if_eq(&(offset + 1, '1')).is_none() => {
                Some((offset, '\0'))
            }
            cell => Some(cell),
        })
    }

    fn describe_alphabet(&self) -> Message {
        let format_cell = |cell| if cell == '-' { "-1".to_owned() } else { String::from(cell) };
        let cells: Vec<_> = self.alphabet.chars().map(format_cell).collect();
        match &cells[..] {
            [first, second] => message!("grid-alphabet-pair", first, second),
            _ => message!("grid-alphabet-list", cells = cells.join(" ")),
        }
    }

    /// Rescans a grid that is known to be invalid, so that the fast readers need not track errors.
    #[cold]
    pub(crate) fn find_first_error(&self) -> Error {
        let (text, rows, columns) = (self.body.text(), self.rows, self.columns);
        let row_count = self.lines().count();
        for (row, line) in self.lines().enumerate() {
            if row == rows {
                let cause = message!("grid-too-many-rows", rows, row_count);
                let help = message!("grid-too-many-rows-help", row_count);
                return text.error(line.offset, cause).help(help);
            }
            let is_invalid = |&(_, cell): &_| !self.alphabet.contains(cell);
            if let Some((offset, cell)) = self.split_cells(line).find(is_invalid) {
                let expected = self.describe_alphabet();
                let similar_digit = match cell {
                    'O' | 'o' => Some('0'),
                    'l' | 'I' => Some('1'),
                    _ => None,
                };
                let help = match similar_digit.filter(|&digit| self.alphabet.contains(digit)) {
                    Some(digit) => message!("grid-letter-for-digit-help", digit),
                    None => message!("grid-invalid-cell-help", expected),
                };
                let actual = line
                    .content()
                    .find(|&(start, _)| start == offset)
                    .map_or(cell, |(_, original)| original);
                let cause = message!("grid-invalid-cell", expected, actual);
                return text.error(offset, cause).help(help);
            }
            if let Err(error) =
                line.tokens().try_for_each(|token| self.body.check_no_empty_field(token))
            {
                return error;
            }
            let width = self.split_cells(line).count();
            if width != columns {
                let offset =
                    self.split_cells(line).nth(columns).map_or(line.end(), |(offset, _)| offset);
                let cause = message!("grid-row-length", columns, width);
                return text.error(offset, cause).help(self.make_width_help(width, row_count));
            }
        }
        let help = match row_count {
            0 => message!("grid-missing-help"),
            _ => message!("grid-too-few-rows-help", row_count),
        };
        text.error_at_end(message!("grid-too-few-rows", rows, row_count)).help(help)
    }

    fn make_width_help(&self, width: usize, row_count: usize) -> Message {
        let is_rectangular = self.lines().all(|line| self.split_cells(line).count() == width);
        if !is_rectangular && width < self.columns {
            message!("grid-short-row-help")
        } else if !is_rectangular {
            message!("grid-long-row-help")
        } else if (row_count, width) == (self.columns, self.rows) {
            message!("grid-transposed-help")
        } else {
            message!("grid-size-help", row_count, width)
        }
    }
}
