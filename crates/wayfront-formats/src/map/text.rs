//! Text maps: distinguishes ASCII art from delimited tables and lists.

use unicode_segmentation::UnicodeSegmentation;
use wayfront::level::Tile;
use wayfront::message;

use super::delimited::is_scientific;
use super::header::read_with_optional_header;
use super::legend::make_tiles;
use super::margin::{SPACE, close_margin};
use super::rows;
use super::splitter::Splitter;
use super::{Context, Legend, TileMap, ascii_art, line_maze, lists};
use crate::characters::is_delimiter;
use crate::{Class, Line, Result, Text};

/// Maximum number of rows that [`has_drawn_fields`] samples, which bounds its time on a large table.
const MAX_SAMPLED_ROWS: usize = 64;

pub(super) fn read(context: &mut Context<'_>, text: &Text) -> Result<TileMap> {
    let open = Tile::default;
    let default_tiles = [
        make_tiles(".0 ", open()),
        make_tiles("#1", open().solid()),
        make_tiles("S@", open().start()),
        make_tiles("GE", open().goal()),
    ];
    let legend = Legend::new(context, default_tiles.concat());
    let mut grid = if let Some(list) = lists::find_list(text, &legend) {
        lists::read(context, text, legend, list)?
    } else {
        let lines = rows::collect_lines(context, text.reader())?;
        // Excel names the separator in a first line such as `sep=;`.
        let lines = &lines[usize::from(text.bytes().starts_with(b"sep="))..];
        let lines = strip_comments(context, lines);
        read_with_optional_header(context, text, &legend, lines, |context, lines| {
            read_rows(context, text, &legend, lines)
        })?
    };
    // Spaces that the rules define are tiles of the level, and not a margin.
    if !grid.legend.has_rule_for(' ') || context.options.crop == Some(true) {
        close_margin(context, &mut grid, SPACE)?;
    }
    Ok(grid)
}

/// The lines without the header and footer of `numpy.savetxt`, which begin with `# `.
fn strip_comments<'a, 'b>(context: &mut Context<'_>, lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let is_comment = |line: &&Line<'_>| {
        let is_word = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_lowercase();
        line.bytes.starts_with(b"# ") && line.bytes.windows(2).any(is_word)
    };
    let header_count = lines.iter().take_while(is_comment).count();
    let footer_count = lines[header_count..].iter().rev().take_while(is_comment).count();
    let rest = &lines[header_count..lines.len() - footer_count];
    if header_count + footer_count == 0 || !rest.iter().all(|&line| count_numbers(line).is_some()) {
        return lines;
    }
    context.add_note(message!("map-skipped-comments"));
    rest
}

/// How many numbers a line has, if it has nothing else. `1.1` and `.1` are drawings.
fn count_numbers(line: Line<'_>) -> Option<usize> {
    let is_number = |name: &str| {
        let (integer, fraction) = name.split_once('.').unwrap_or((name, ""));
        let is_integer =
            integer.parse::<i64>().is_ok() && fraction.bytes().all(|digit| digit == b'0');
        is_integer || is_scientific(name)
    };
    line.tokens().try_fold(0, |count, token| is_number(token.0.as_str()).then_some(count + 1))
}

fn read_rows(
    context: &mut Context<'_>,
    text: &Text,
    legend: &Legend,
    lines: &[Line<'_>],
) -> Result<TileMap> {
    let splitter = Splitter::new(legend);
    if is_table(legend, &splitter, lines) {
        return splitter.read(context, text, lines);
    }
    let mut drawing_legend = legend.clone();
    line_maze::add_walls(&mut drawing_legend);
    let mut grid = ascii_art::read(context, text, drawing_legend, lines)?;
    if !legend.has_rule_for('|') && is_pipe_delimited(&grid) {
        let cause = message!("map-ambiguous-pipe");
        let help = message!("map-ambiguous-pipe-help");
        return Err(context.error(cause).help(help));
    }
    if !grid.legend.is_custom {
        line_maze::check_posts(context, &mut grid)?;
    }
    let is_spaced = |row: &[u16]| {
        let is_space = |&cell| grid.legend.get_name(cell) == SPACE;
        row.iter().enumerate().all(|(column, cell)| is_space(cell) == (column % 2 == 1))
    };
    if grid.columns < 3
        || legend.has_rule_for(' ')
        || !grid.cells.chunks(grid.columns).all(is_spaced)
    {
        return Ok(grid);
    }
    // With another tile for the floor, spaces in every second column can only be separators.
    let is_floor = |tile: &Tile| !(tile.solid || tile.start || tile.goal) && tile.name != SPACE;
    if grid.legend.used_tiles().iter().any(is_floor) {
        return splitter.read(context, text, lines);
    }
    if grid.cells.len() > grid.columns {
        let cause = message!("map-ambiguous-spaces");
        let help = message!("map-ambiguous-spaces-help");
        context.reject_ambiguity(context.error(cause).help(help))?;
    }
    Ok(grid)
}

/// Whether every row is two or more single tiles with `|` between them, and `|` occurs twice.
fn is_pipe_delimited(grid: &TileMap) -> bool {
    let Some(pipe) = grid.legend.used_tiles().iter().position(|tile| tile.name == "|") else {
        return false;
    };
    let is_pipe = |cell: &u16| usize::from(*cell) == pipe;
    let count_tiles =
        |field: &[u16]| field.iter().filter(|&&cell| grid.legend.get_name(cell) != SPACE).count();
    let is_delimited = |row: &[u16]| {
        let tile_counts = || row.split(is_pipe).map(count_tiles);
        tile_counts().all(|count| count <= 1) && tile_counts().sum::<usize>() >= 2
    };
    grid.cells.chunks(grid.columns).all(is_delimited)
        && grid.cells.iter().filter(|cell| is_pipe(cell)).count() > 1
}

/// Whether spaces separate the cells, and are not cells themselves.
fn is_table(legend: &Legend, splitter: &Splitter, lines: &[Line<'_>]) -> bool {
    let (mut has_zero, mut has_markers, mut has_others) = (false, false, false);
    // ASCII characters already seen in a field. A line of only those adds no information.
    let mut is_seen = [false; 256];
    for line in lines {
        if line.bytes.iter().fold(true, |are_seen, &byte| are_seen & is_seen[usize::from(byte)]) {
            continue;
        }
        let (mut has_content, mut has_tab) = (false, false);
        for (_, character) in line.characters() {
            if !splitter.is_field_character(character) {
                if is_delimiter(character) || character == '"' {
                    return !has_drawn_fields(legend, splitter, lines);
                }
                has_tab |= has_content && character == '\t';
                continue;
            }
            if has_tab {
                return true;
            }
            has_content = true;
            if character.is_ascii() {
                is_seen[character as usize] = true;
            }
            if let Class::Digit(digit) = Class::from_char(character) {
                has_zero |= digit == 0;
            } else if !has_others {
                let tile = legend.get(character.encode_utf8(&mut [0; 4]));
                let is_marker = tile.is_some_and(|tile| tile.start || tile.goal);
                (has_markers, has_others) = (has_markers || is_marker, !is_marker);
            }
        }
    }
    let is_numbers = |line: &Line<'_>| match count_numbers(*line) {
        Some(1) => line.bytes.contains(&b'e'),
        count => count.is_some(),
    };
    if has_others && !legend.has_rule_for(' ') && lines.iter().all(is_numbers) {
        return true;
    }
    if legend.get(" ").is_some() {
        // Where 0 is the open ground, a marked start or goal does not make a drawing.
        return !legend.has_rule_for(' ') && !has_others && (has_zero || !has_markers);
    }
    let is_one_cell = |field: Line<'_>| {
        let is_name = |name: &str| legend.get(name).is_some() || name.parse::<f64>().is_ok();
        field.content().nth(1).is_none() || is_name(field.as_str())
    };
    !has_others || lines.iter().all(|&line| splitter.iter_fields(line).all(is_one_cell))
}

/// Whether commas and quotes are tiles of ASCII art, as in `#.,.#`. They are if most rows that they
/// split have a field that is a run of tiles, such as `#.`, and neither a name nor a number.
fn has_drawn_fields(legend: &Legend, splitter: &Splitter, lines: &[Line<'_>]) -> bool {
    let is_symbol = |character: char| {
        !character.is_alphanumeric() && legend.get(character.encode_utf8(&mut [0; 4])).is_some()
    };
    let is_run = |name: &str| {
        name.graphemes(true).nth(1).is_some()
            && name.contains(is_symbol)
            && legend.get(name).is_none()
            && name.parse::<f64>().is_err()
    };
    let is_drawn = |&line: &Line<'_>| {
        !line.bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b','))
            && splitter.iter_fields(line).nth(1).is_some()
            && splitter.iter_fields(line).any(|field| is_run(field.as_str()))
    };
    // One such field among many rows is more likely a typo in a table.
    let sample = lines
        .iter()
        .filter(|&&line| splitter.iter_fields(line).nth(1).is_some())
        .take(MAX_SAMPLED_ROWS);
    2 * sample.clone().filter(|line| is_drawn(line)).count() > sample.count()
}
