//! Detects a title, a footer, a size header or column labels in the outer lines of a text map.

use std::collections::HashMap;

use wayfront::message;

use super::guess::{Guess, Guesser};
use super::rows::check_size;
use super::splitter::Splitter;
use super::tile_counts::{Group, TileCounts};
use super::tile_flags::OPEN;
use super::{Context, Legend, TileMap};
use crate::excerpt::shorten;
use crate::numbers::{MAX_TITLE_LINES, integer};
use crate::{Line, Result, Text};

/// A first or last row needs this many letters that no other row has to be suspected as a title.
const MIN_TITLE_LETTERS: usize = 3;

/// A line `rows columns [K]`.
struct Header {
    line_index: usize,
    numbers: Vec<u64>,
}

/// Reads the map with `read_rows`, from all of `lines` or from those below a header.
pub(super) fn read_with_optional_header(
    context: &mut Context<'_>,
    text: &Text,
    legend: &Legend,
    lines: &[Line<'_>],
    read_rows: impl Fn(&mut Context<'_>, &[Line<'_>]) -> Result<TileMap>,
) -> Result<TileMap> {
    let Some(Header { line_index, numbers }) = find_header(lines, legend) else {
        return read_without_header(context, text, lines, read_rows);
    };
    let (header, body) = (lines[line_index], &lines[line_index + 1..]);
    let mut header_context = context.clone();
    let below_header = read_rows(&mut header_context, body).and_then(|grid| {
        check_size(text, header.offset, [numbers[0], numbers[1]], &grid).map(|()| grid)
    });

    // Otherwise only `other_tiles` could make a row of it.
    let next_row = body.iter().find(|line| line.first_token().is_some());
    let is_like_next_row = next_row.is_some_and(|row| row.tokens().count() == numbers.len());
    let is_drawn = header.content().all(|(_, digit)| is_named(legend, digit));
    if line_index == 0 || lines[..line_index].iter().all(|line| line.first_token().is_none()) {
        match ((is_like_next_row || is_drawn).then(|| read_rows(context, lines)), &below_header) {
            (Some(Ok(grid)), Err(_)) => return Ok(grid),
            (Some(Ok(grid)), Ok(_)) => {
                let cause = message!("map-ambiguous-header");
                let help = message!("map-ambiguous-header-help");
                context.reject_ambiguity(text.error(header.offset, cause).help(help))?;
                return Ok(grid);
            }
            (Some(Err(error)), Err(_)) if numbers.iter().any(|&number| number < 2) => {
                return Err(error);
            }
            _ => {}
        }
    }

    let grid = below_header?;
    (context.notes, context.memory) = (header_context.notes, header_context.memory);
    for title in lines[..line_index].iter().filter(|line| line.first_token().is_some()) {
        context.add_note(message!("map-skipped-title", title = shorten(title.bytes)));
    }
    context.add_note(message!("map-read-header", header = shorten(header.bytes.trim_ascii())));
    if let (Some(count @ 1..), None) = (numbers.get(2), context.options.breaks) {
        let cause = message!("map-ambiguous-header-breaks", count);
        let help = message!("map-ambiguous-header-breaks-help", count);
        let offset = header.tokens().nth(2).map_or(header.offset, |token| token.offset());
        context.reject_ambiguity(text.error(offset, cause).help(help))?;
    }
    Ok(grid)
}

fn is_named(legend: &Legend, character: char) -> bool {
    legend.get(character.encode_utf8(&mut [0; 4])).is_some()
}

/// The first line of two or three integers, if only titles precede it.
fn find_header(lines: &[Line<'_>], legend: &Legend) -> Option<Header> {
    let non_blank = lines.iter().enumerate().filter(|(_, line)| line.first_token().is_some());
    for (line_index, line) in non_blank.take(MAX_TITLE_LINES + 1) {
        let numbers = line.tokens().take(4).map(|token| u64::try_from(integer(token)?).ok());
        if let Some(numbers) = numbers.collect::<Option<Vec<_>>>() {
            let has_rows = lines[line_index + 1..].iter().any(|line| line.first_token().is_some());
            let is_size = matches!(numbers.len(), 2 | 3) && !numbers[..2].contains(&0);
            return (is_size && has_rows).then_some(Header { line_index, numbers });
        }
        let is_text = |&(_, letter): &_| char::is_alphabetic(letter) && !is_named(legend, letter);
        line.characters().filter(is_text).nth(1)?;
    }
    None
}

/// Reads all of `lines`, and fails if the first or the last may not be a row of the map.
fn read_without_header(
    context: &mut Context<'_>,
    text: &Text,
    lines: &[Line<'_>],
    read_rows: impl Fn(&mut Context<'_>, &[Line<'_>]) -> Result<TileMap>,
) -> Result<TileMap> {
    let grid = read_rows(context, lines)?;
    let has_token = |line: &Line<'_>| line.first_token().is_some();
    let first = lines.iter().position(has_token).unwrap_or(0);
    let last = lines.iter().rposition(has_token).unwrap_or(0);
    if first == last || grid.cells.len() == grid.columns {
        return Ok(grid);
    }
    if has_labels(&grid) && Splitter::new(&grid.legend).iter_fields(lines[first]).nth(1).is_some() {
        let cause = message!("map-ambiguous-column-labels");
        let help = message!("map-ambiguous-column-labels-help");
        context.reject_ambiguity(text.error(lines[first].offset, cause).help(help))?;
    }
    let (first_row, below) = grid.cells.split_at(grid.columns);
    let (above, last_row) = grid.cells.split_at(below.len());
    let has_title = is_caption(context, &grid.legend, first_row, below, 0);
    // A footer is rarer than a title, so words must be a strict majority of its cells.
    let has_footer = is_caption(context, &grid.legend, last_row, above, 1);
    let (index, kind) = match (has_title, has_footer) {
        (true, _) => (first, "title"),
        (_, true) => (last, "footer"),
        _ => return Ok(grid),
    };
    let cause = message!("map-ambiguous-caption", kind);
    let help = message!("map-ambiguous-caption-help", kind);
    context.reject_ambiguity(text.error(lines[index].offset, cause).help(help))?;
    // Rules from `init` must not name a caption's letters, which would make it a row.
    let rows = &lines[first + usize::from(has_title)..last + usize::from(!has_footer)];
    Ok(read_rows(context, rows).unwrap_or(grid))
}

/// Whether the first row of `grid` is the column indices, as in the labels that pandas writes.
fn has_labels(grid: &TileMap) -> bool {
    let (first_row, other_rows) = grid.cells.split_at(grid.columns);
    let names = || first_row.iter().map(|&cell| grid.legend.get_name(cell));
    let is_index = |(index, name): (usize, &str)| name.parse() == Ok(index);
    let row_labels =
        other_rows.iter().step_by(grid.columns).map(|&cell| grid.legend.get_name(cell));
    let has_both_labels = grid.columns > 2
        && names().next() == Some("")
        && names().skip(1).enumerate().all(is_index)
        && row_labels.enumerate().all(is_index);
    has_both_labels || (grid.columns > 3 && names().enumerate().all(is_index))
}

/// Whether `row` looks like words or an underline, and is valid only through `other_tiles`. Cells
/// with letters must outnumber its other cells by `min_word_lead`.
fn is_caption(
    context: &Context<'_>,
    legend: &Legend,
    row: &[u16],
    other_rows: &[u16],
    min_word_lead: usize,
) -> bool {
    let mut counts = HashMap::new();
    for &cell in row.iter().filter(|&&cell| !legend.get_name(cell).trim().is_empty()) {
        *counts.entry(cell).or_insert(0) += 1;
    }
    let cell_count: usize = counts.values().sum();
    let is_unnamed = |cell| legend.get(legend.get_name(cell)).is_none();
    if !counts.keys().any(|&cell| is_unnamed(cell)) {
        return false;
    }
    let mut is_used_elsewhere = vec![false; legend.used_tiles().len()];
    other_rows.iter().for_each(|&cell| is_used_elsewhere[usize::from(cell)] = true);
    counts.retain(|&cell, _| !is_used_elsewhere[usize::from(cell)]);

    let (options, tile_counts) = (context.options, TileCounts::default());
    let guesser = Guesser::new(&tile_counts);
    let (mut letter_count, mut word_cell_count) = (0, 0);
    for (cell, count) in counts {
        let tile = &legend.used_tiles()[usize::from(cell)];
        let is_word = tile.name.chars().nth(1).is_some();
        // `init` has no rules yet, so it recognizes a tile such as `start` by name.
        let is_guessed = || {
            guesser
                .guess_tile(Group::Cells, &tile.name)
                .is_some_and(|guess| guess != Guess::Flags(OPEN))
        };
        if (tile.start && options.from.is_none())
            || (tile.goal && options.to.is_none())
            || (options.allows_ambiguity && is_word && is_guessed())
        {
            return false;
        }
        // A word that fills several cells is the name of a tile.
        if !is_unnamed(cell) || (is_word && count > 1) {
            continue;
        }
        let is_underline = tile.name.chars().all(|character| "=-_*".contains(character));
        if is_underline && count == cell_count && count * tile.name.len() >= MIN_TITLE_LETTERS {
            return true;
        }
        let letters = tile.name.chars().filter(|letter| letter.is_alphabetic()).count();
        letter_count += letters;
        word_cell_count += if letters > 0 { count } else { 0 };
    }
    letter_count >= MIN_TITLE_LETTERS && 2 * word_cell_count >= cell_count + min_word_lead
}
