//! Helpers that the readers of text maps share, to convert lines into a rectangle of cells.

use unicode_segmentation::UnicodeSegmentation;
use wayfront::message;

use super::{Context, Legend, TileMap};
use crate::characters::normalize;
use crate::{Line, Reader, Result, Text};

/// Takes the offset and name of each cell of a row.
pub(super) type CellVisitor<'a> = dyn FnMut(usize, &str) -> Result<()> + 'a;

/// The remaining lines of `reader`, including blank ones.
pub(super) fn collect_lines<'a>(
    context: &mut Context<'_>,
    mut reader: Reader<'a>,
) -> Result<Vec<Line<'a>>> {
    let mut lookahead = reader.clone();
    let mut lines = context.memory.reserve(std::iter::from_fn(|| lookahead.line()).count())?;
    lines.extend(std::iter::from_fn(|| reader.line()));
    Ok(lines)
}

/// Visits each grapheme cluster: an emoji of several parts is one.
pub(super) fn visit_graphemes(
    line: Line<'_>,
    mut visit: impl FnMut(usize, &str) -> Result<()>,
) -> Result<()> {
    let row = line.as_str();
    if row.is_ascii() {
        return (0..row.len())
            .try_for_each(|index| visit(line.offset + index, &row[index..=index]));
    }
    (row.grapheme_indices(true))
        .filter(|(_, grapheme)| grapheme.chars().any(|character| normalize(character).is_some()))
        .try_for_each(|(index, grapheme)| visit(line.offset + index, grapheme))
}

/// Whether each byte of a line is a printable character or a space.
pub(super) fn is_printable_ascii(line: Line<'_>) -> bool {
    line.bytes.iter().fold(true, |is_printable, byte| is_printable & (b' '..=b'~').contains(byte))
}

/// Builds a map from `rows`, which `split_row` must split into equally many cells. A row for which
/// `has_byte_cells` is true takes a fast path once all its tiles have IDs. `padding` is an upper
/// bound on the cells that have no byte in the file.
pub(super) fn build_tile_map(
    context: &mut Context<'_>,
    text: &Text,
    mut legend: Legend,
    rows: &[Line<'_>],
    padding: usize,
    has_byte_cells: impl Fn(Line<'_>) -> bool,
    split_row: impl Fn(Line<'_>, &mut CellVisitor<'_>) -> Result<()>,
) -> Result<TileMap> {
    let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else {
        let error = text.error_at_end(message!("map-no-rows"));
        return Err(error.help(message!("map-no-rows-help")));
    };
    let mut columns = 0;
    split_row(first, &mut |_, _| {
        columns += 1;
        Ok(())
    })?;
    // Every cell but padding takes a byte of the file, which bounds the allocation.
    let mut cells =
        context.memory.reserve(rows.len().saturating_mul(columns).min(last.end() + padding))?;
    let mut first_unknown_offset = None;
    for (index, &row) in rows.iter().enumerate() {
        if row.bytes.len() == columns
            && has_byte_cells(row)
            && legend.try_extend_cells(row.bytes, &mut cells)
        {
            continue;
        }
        let (mut count, mut first_extra_offset) = (0, None);
        split_row(row, &mut |offset, name| {
            let id = legend.resolve_cell(name, (index, count)).unwrap_or_else(|| {
                first_unknown_offset.get_or_insert(offset);
                0
            });
            count += 1;
            if count <= columns {
                cells.push(id)
            } else {
                first_extra_offset = first_extra_offset.or(Some(offset))
            }
            Ok(())
        })?;
        if count != columns && first_unknown_offset.is_none() {
            let message = message!("map-row-length", columns, count);
            let help = message!("map-row-length-help");
            return Err(text.error(first_extra_offset.unwrap_or(row.end()), message).help(help));
        }
    }
    legend.check_unknown_tiles(|cause| text.error(first_unknown_offset.unwrap_or(0), cause))?;
    context.check_area(rows.len() as u64, columns as u64)?;
    Ok(TileMap { legend, columns, cells })
}

/// Whether a wall separates two open cells of an edge row or column of `grid`. Only then can open
/// ground beyond that edge give a shorter route.
pub(super) fn has_separate_gaps<'a>(grid: &TileMap, edge: impl Iterator<Item = &'a u16>) -> bool {
    let is_solid = edge.map(|&cell| grid.legend.used_tiles()[usize::from(cell)].solid);
    is_solid.skip_while(|&solid| solid).skip_while(|&solid| !solid).any(|solid| !solid)
}

/// Checks a map against the size that a header at `offset` gives.
pub(super) fn check_size(text: &Text, offset: usize, size: [u64; 2], grid: &TileMap) -> Result<()> {
    let (rows, columns) = ((grid.cells.len() / grid.columns) as u64, grid.columns as u64);
    if size == [rows, columns] {
        return Ok(());
    }
    let message = message!(
        "map-header-mismatch",
        rows,
        columns,
        expected_rows = size[0],
        expected_columns = size[1]
    );
    Err(text.error(offset, message).help(if size == [columns, rows] {
        message!("map-header-swapped-help")
    } else {
        message!("map-header-mismatch-help")
    }))
}
