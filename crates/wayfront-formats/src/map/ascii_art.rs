//! ASCII art: one character per cell, where a space may be a tile.

use wayfront::message;

use super::rows::{build_tile_map, has_separate_gaps, is_printable_ascii, visit_graphemes};
use super::{Context, Legend, TileMap};
use crate::characters::normalize;
use crate::{Line, Result, Text};

/// Limit on the cells added to trimmed rows, so that a small file cannot expand into a huge map.
const MAX_PADDING_CELLS: usize = 1 << 24;
/// Raises that limit for a large file.
const MAX_PADDING_PER_BYTE: usize = 16;

/// The extent of a line's content, in characters.
#[derive(Default)]
struct Extent {
    /// The half-open range from the first to the last character that is not a space.
    content: Option<(usize, usize)>,
    length: usize,
    has_gap: bool,
}

/// Spaces inside the content's bounding box are tiles. Those outside it are indentation or trailing
/// whitespace, unless the rules file names the space. If spaces are tiles, trimmed rows are padded.
pub(super) fn read(
    context: &mut Context<'_>,
    text: &Text,
    legend: Legend,
    lines: &[Line<'_>],
) -> Result<TileMap> {
    let mut extents = context.memory.reserve(lines.len())?;
    for &line in lines {
        extents.push(measure_extent(line, &legend)?);
    }
    let non_blank = || extents.iter().filter(|extent| extent.content.is_some());
    let mut left =
        non_blank().filter_map(|extent| extent.content).map(|content| content.0).min().unwrap_or(0);
    let mut right =
        non_blank().filter_map(|extent| extent.content).map(|content| content.1).max().unwrap_or(0);
    let (has_spaces, keeps_margin) = (legend.can_resolve(" "), legend.has_rule_for(' '));
    if keeps_margin {
        left = 0;
        right = right.max(non_blank().map(|extent| extent.length).min().unwrap_or(0));
    } else if has_spaces && left > 0 {
        context.add_note(message!("map-indentation-spaces"));
    }
    let has_gaps = non_blank().any(|extent| extent.has_gap);
    let first = extents.iter().position(|extent| extent.content.is_some()).unwrap_or(0);
    let last = extents.iter().rposition(|extent| extent.content.is_some()).unwrap_or(0);

    let is_indented = |extent: &Extent| extent.content.is_some_and(|(first, _)| first > left);
    let is_padded = has_spaces && (has_gaps || non_blank().any(is_indented));
    // An empty line may be a trimmed row of spaces if the file has no trailing whitespace and is
    // not double-spaced.
    let is_trimmed = extents
        .iter()
        .all(|extent| extent.length == extent.content.unwrap_or_default().1)
        && (non_blank().count() == 2
            || extents.windows(2).any(|pair| pair.iter().all(|extent| extent.content.is_some())));
    let is_walled = |index: usize| {
        let mut walls = lines[index].content().map(|(_, character)| {
            legend.get(character.encode_utf8(&mut [0; 4])).is_some_and(|tile| tile.solid)
        });
        extents[index].content == Some((left, right))
            && walls.next() == Some(true)
            && walls.last() == Some(true)
    };

    let (mut padding_count, mut has_skipped_line) = (0_usize, false);
    let mut rows = context.memory.reserve(lines.len())?;
    // The offsets of skipped lines of spaces that are as wide as the map.
    let (mut spaces_above, mut spaces_below) = (None, None);
    for (index, (&line, extent)) in lines.iter().zip(&extents).enumerate() {
        let spans_map = extent.length == right || (has_gaps && extent.length > right);
        let is_inside = keeps_margin || (first..last).contains(&index);
        let (start_index, end_index) = match extent.content {
            Some(content) if !has_spaces => content,
            Some(_) => (left, right),
            None if has_spaces && is_inside && spans_map && right > 0 => (left, right),
            None if has_spaces && extent.length == right && right > 0 => {
                *(if index < first { &mut spaces_above } else { &mut spaces_below }) =
                    Some(line.offset);
                continue;
            }
            None if is_padded && is_trimmed && (first..last).contains(&index) => {
                // A row of spaces would breach a wall that runs down both sides.
                if is_walled(index - 1) && is_walled(index + 1) {
                    has_skipped_line = true;
                    continue;
                }
                let cause = message!("map-ambiguous-empty-line");
                let help = message!("map-blank-line-help");
                context.reject_ambiguity(text.error(line.offset, cause).help(help))?;
                (left, right)
            }
            None => continue,
        };
        if is_padded {
            padding_count = padding_count.saturating_add(right - extent.length.clamp(left, right));
        }
        rows.push(slice_characters(line, start_index, end_index)?);
    }
    if has_skipped_line {
        context.add_note(message!("map-skipped-empty-line"));
    }
    if padding_count
        > MAX_PADDING_CELLS.max(text.bytes().len().saturating_mul(MAX_PADDING_PER_BYTE))
    {
        let error = context.error(message!("map-too-much-padding", padding_count));
        return Err(error.past_limit().help(message!("map-row-length-help")));
    } else if padding_count > 0 {
        context.add_note(message!("map-padded-rows"));
    }
    let grid = build_tile_map(
        context,
        text,
        legend,
        &rows,
        padding_count,
        is_printable_ascii,
        |row, visit| {
            let mut length = 0;
            visit_graphemes(row, |offset, name| {
                length += 1;
                visit(offset, name)
            })?;
            let width = if is_padded { right - left } else { 0 };
            (length..width).try_for_each(|_| visit(row.end(), " "))
        },
    )?;

    let mut grid_rows = grid.cells.chunks(grid.columns);
    let edges = [(spaces_above, grid_rows.clone().next()), (spaces_below, grid_rows.next_back())];
    for (offset, edge) in edges.into_iter().filter_map(|(offset, edge)| offset.zip(edge)) {
        if has_separate_gaps(&grid, edge.iter()) {
            let cause = message!("map-ambiguous-space-line");
            let help = message!("map-blank-line-help");
            context.reject_ambiguity(text.error(offset, cause).help(help))?;
        }
        context.add_note(message!("map-skipped-space-line"));
    }
    // Rows of equal length that are indented unequally, in a map whose floor is not spaces.
    let mut lengths =
        non_blank().filter_map(|extent| extent.content).map(|(start, end)| end - start);
    let first_length = lengths.next();
    if !has_gaps
        && has_spaces
        && lengths.all(|length| Some(length) == first_length)
        && let Some(index) = extents.iter().position(is_indented)
        && grid.legend.used_tiles().iter().any(|tile| matches!(&*tile.name, "." | "0"))
    {
        let cause = message!("map-ambiguous-indentation");
        let help = message!("map-ambiguous-indentation-help");
        context.reject_ambiguity(text.error(lines[index].offset, cause).help(help))?;
    }
    Ok(grid)
}

fn measure_extent(line: Line<'_>, legend: &Legend) -> Result<Extent> {
    let mut extent = Extent::default();
    if is_printable_ascii(line) {
        let (first, last) = (line.bytes.trim_ascii_start(), line.bytes.trim_ascii_end());
        let (length, content) = (line.bytes.len(), line.bytes.trim_ascii());
        extent.content = (!content.is_empty()).then(|| (length - first.len(), last.len()));
        return Ok(Extent { length, has_gap: content.contains(&b' '), ..extent });
    }
    visit_graphemes(line, |_, grapheme| {
        let is_space = |character| {
            normalize(character) == Some(' ')
                && (character == ' ' || !legend.has_rule_for(character))
        };
        if !grapheme.starts_with(is_space) {
            let (first, end) = extent.content.unwrap_or((extent.length, extent.length));
            extent.has_gap |= end < extent.length;
            extent.content = Some((first, extent.length + 1));
        }
        extent.length += 1;
        Ok(())
    })?;
    Ok(extent)
}

/// The characters `start_index..end_index` of `line`, clamped to its length.
fn slice_characters<'a>(line: Line<'a>, start_index: usize, end_index: usize) -> Result<Line<'a>> {
    if line.bytes.is_ascii() {
        let [start, end] =
            [start_index, end_index].map(|index| line.offset + index.min(line.bytes.len()));
        return Ok(line.slice(start, end));
    }
    let (mut index, mut start, mut end) = (0, line.end(), line.end());
    visit_graphemes(line, |offset, _| {
        start = if index == start_index { offset } else { start };
        end = if index == end_index { offset } else { end };
        index += 1;
        Ok(())
    })?;
    Ok(line.slice(start, end))
}
