//! Adjacency matrices, whose rows of numbers could be misread as edges.

use std::collections::BTreeSet;

use wayfront::message;

use super::cell::{CellKind, classify_cell, is_number};
use super::rows::WHITESPACE;
use super::table::Table;
use crate::Result;

/// A larger square of numbers is never read as edges.
const MAX_EDGE_LIST_SIZE: usize = 4;

/// A square of numbers in a table.
struct Square {
    /// Its values, with NaN for a blank. Empty if it is larger than [`MAX_EDGE_LIST_SIZE`].
    rows: Vec<Vec<f64>>,
    /// Whether it is a hollow matrix: its diagonal has only zeros, infinities, blanks and
    /// placeholders.
    is_hollow: bool,
}

/// Rejects a table with no header whose rows may be an adjacency matrix.
pub(super) fn reject_matrix(table: &Table<'_>) -> Result<()> {
    let width = table.names.len();
    let is_hollow = |skipped_rows, skipped_fields| {
        let square = read_square(table, skipped_rows, skipped_fields)?;
        Ok(width - skipped_fields > 2 && square.is_some_and(|square| square.is_hollow))
    };
    let is_matrix = match read_square(table, 0, 0)? {
        // `0 1` and `1 0` are the same edges in both interpretations.
        Some(Square { rows, is_hollow }) if width == 2 => {
            is_hollow && rows != [[0.0, 1.0], [1.0, 0.0]]
        }
        Some(Square { rows, is_hollow }) => is_hollow || !is_edge_list(&rows),
        // A title and column labels may precede the rows, and a label may begin each row.
        None => (0..=2).try_fold(false, |is_found, skipped_rows| -> Result<bool> {
            Ok(is_found || is_hollow(skipped_rows, 0)? || is_hollow(skipped_rows, 1)?)
        })?,
    };
    if !is_matrix {
        return Ok(());
    }
    let message = message!("graph-matrix-or-edges");
    let help = message!("graph-matrix-or-edges-help");
    Err(table.source.error(table.header.start, message).help(help))
}

/// Whether a square of numbers is plausible only as one edge per row, as a weighted triangle is.
///
/// Its first two columns must be distinct edges without loops, among nodes numbered from 0 or 1
/// without gaps. It must also lack the signs of a matrix: symmetry or a constant diagonal.
pub fn is_edge_list(rows: &[Vec<f64>]) -> bool {
    let size = rows.len();
    if !(3..=MAX_EDGE_LIST_SIZE).contains(&size) || rows.iter().any(|row| row.len() != size) {
        return false;
    }
    let parse_node = |value: f64| (value >= 0.0 && value.fract() == 0.0).then_some(value as u64);
    let parse_edge = |row: &Vec<f64>| Some([parse_node(row[0])?, parse_node(row[1])?]);
    let edges: BTreeSet<_> =
        rows.iter().filter_map(parse_edge).filter(|[from, to]| from != to).collect();
    let nodes: BTreeSet<_> = edges.iter().flatten().copied().collect();
    let is_contiguous =
        [0, 1].iter().any(|&first| nodes.iter().copied().eq((first..).take(nodes.len())));
    let is_symmetric =
        (0..size).all(|row| (0..row).all(|column| rows[row][column] == rows[column][row]));
    let has_constant_diagonal = (0..size).all(|index| rows[index][index] == rows[0][0]);
    edges.len() == size && is_contiguous && !is_symmetric && !has_constant_diagonal
}

/// The table without its first rows and fields, if that is a square of numbers. A hollow square may
/// also contain one word, such as `X`, as its placeholder for no edge.
fn read_square(
    table: &Table<'_>,
    skipped_rows: usize,
    skipped_fields: usize,
) -> Result<Option<Square>> {
    let (size, mut rows) = (table.names.len() - skipped_fields, table.rows());
    let (mut square, mut row_count) = (Square { rows: Vec::new(), is_hollow: true }, 0);
    let parse_cell = |cell: &[u8]| {
        String::from_utf8_lossy(cell.trim_ascii()).replace(',', ".").parse().unwrap_or(f64::NAN)
    };
    let mut placeholder: Option<Vec<u8>> = None;
    for _ in 0..skipped_rows {
        rows.read_row()?;
    }
    while let Some(row) = rows.read_row()? {
        let cells = || row.record.iter().skip(skipped_fields);
        let is_short = row.delimiter == WHITESPACE && row.record.len() < table.names.len();
        let has_other_word =
            cells().filter(|cell| matches!(classify_cell(cell), CellKind::Text)).any(|cell| {
                let word = cell.trim_ascii();
                size <= 2
                    || !placeholder.get_or_insert_with(|| word.to_vec()).eq_ignore_ascii_case(word)
            });
        if row_count == size || is_short || has_other_word {
            return Ok(None);
        }
        let diagonal = row.cell(skipped_fields + row_count);
        square.is_hollow &= parse_cell(diagonal) == 0.0 || !is_number(diagonal);
        if size <= MAX_EDGE_LIST_SIZE {
            square.rows.push(cells().take(size).map(parse_cell).collect());
        }
        row_count += 1;
    }
    Ok((row_count == size && (placeholder.is_none() || square.is_hollow)).then_some(square))
}
