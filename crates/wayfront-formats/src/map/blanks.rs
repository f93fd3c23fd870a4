//! Blank cells of a delimited map, which are read as open cells.

use wayfront::message;

use super::rows::has_separate_gaps;
use super::splitter::Splitter;
use super::{Context, TileMap};
use crate::{Line, Result, Text};

/// The layout of a table that has blank cells.
pub(super) struct Layout {
    /// The number of cells in a row. Separators beyond them are padding.
    pub columns: usize,
    /// The number of tabs that begin every row.
    pub indent: usize,
    /// Whether every row ends with a separator.
    has_padding: bool,
}

impl Layout {
    /// Fails if a skipped column of blank cells would connect two gaps in the edge of `grid`.
    pub fn check_edges(&self, context: &Context<'_>, grid: &TileMap) -> Result<()> {
        let edges = [
            (self.indent > 0, 0, message!("map-ambiguous-leading-separator")),
            (self.has_padding, grid.columns - 1, message!("map-ambiguous-trailing-separator")),
        ];
        for (is_skipped, column, cause) in edges {
            let edge = grid.cells[column..].iter().step_by(grid.columns);
            if is_skipped && has_separate_gaps(grid, edge) {
                let help = message!("map-ambiguous-separator-help");
                context.reject_ambiguity(context.error(cause).help(help))?;
            }
        }
        Ok(())
    }
}

/// Fails if `grid` has walls but no tile for the floor, so that a skipped row of blank cells may be
/// its floor.
pub(super) fn check_skipped_rows(
    context: &Context<'_>,
    text: &Text,
    splitter: &Splitter,
    lines: &[Line<'_>],
    grid: &TileMap,
) -> Result<()> {
    let tiles = grid.legend.used_tiles();
    let is_blank_row =
        |line: &&Line<'_>| !splitter.has_tile(**line) && splitter.iter_cells(**line, 0).count() > 1;
    if tiles.iter().any(|tile| tile.solid)
        && tiles.iter().all(|tile| tile.solid || tile.start || tile.goal)
        && let Some(line) = lines.iter().find(is_blank_row)
    {
        let error = text.error(line.offset, message!("map-ambiguous-blank-row"));
        return context.reject_ambiguity(error.help(message!("map-ambiguous-blank-row-help")));
    }
    Ok(())
}

/// The cell counts of one row.
struct RowCounts {
    /// Blank cells before the first filled one.
    leading: usize,
    filled: usize,
    /// Cells up to and including the last filled one.
    width: usize,
    total: usize,
}

impl RowCounts {
    fn from_cells<'a>(cells: impl Iterator<Item = (usize, Option<Line<'a>>)>) -> Self {
        let mut counts = Self { leading: 0, filled: 0, width: 0, total: 0 };
        for (_, field) in cells {
            counts.total += 1;
            if field.is_some() {
                (counts.filled, counts.width) = (counts.filled + 1, counts.total);
            }
            counts.leading += usize::from(counts.filled == 0);
        }
        counts
    }
}

/// The layout, if the table has blank cells; every line with a separator or a tile is then a row.
/// Otherwise only lines with a tile are rows, and a note reports the skipped ones.
pub(super) fn detect_layout(
    context: &mut Context<'_>,
    splitter: &Splitter,
    lines: &[Line<'_>],
) -> Option<Layout> {
    let count_tabs = |line: &Line<'_>| line.bytes.iter().take_while(|&&byte| byte == b'\t').count();
    let indent = lines.iter().filter(|&&line| splitter.has_tile(line)).map(count_tabs).min()?;
    if indent > 0 && !splitter.is_field_character('\t') {
        context.add_note(message!("map-indentation-tabs"));
    }
    let (mut max_width, mut max_filled, mut blank_row_count) = (0, 0, 0);
    // Minimums over the rows that have a tile and a separator.
    let (mut min_filled, mut min_total, mut leading) = (usize::MAX, usize::MAX, usize::MAX);
    let mut has_holes = false;
    for &line in lines.iter().filter(|&&line| splitter.may_have_separator(line)) {
        let counts = RowCounts::from_cells(splitter.iter_cells(line, indent));
        if counts.filled == 0 {
            blank_row_count += usize::from(counts.total > 1);
            continue;
        }
        has_holes |= counts.filled < counts.width;
        (max_width, max_filled) = (max_width.max(counts.width), max_filled.max(counts.filled));
        (min_total, leading) = (min_total.min(counts.total), leading.min(counts.leading));
        // A row that is merely short has no blank cell, and is an error later.
        if counts.total > counts.filled {
            min_filled = min_filled.min(counts.filled);
        }
    }
    let is_one_column = max_filled <= 1 && max_width == leading.saturating_add(1);
    if is_one_column || !(has_holes || min_filled < max_width) {
        if blank_row_count > 0 {
            context.add_note(message!("map-skipped-blank-rows", blank_row_count));
        }
        return None;
    }
    context.add_note(message!("map-blank-cells-open"));
    let has_padding = min_total > max_width;
    if has_padding {
        context.add_note(message!("map-trailing-separator"));
    }
    Some(Layout { columns: max_width.max(min_total - 1), indent, has_padding })
}
