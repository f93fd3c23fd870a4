//! Maps pasted from a program: nested lists or arrays, or a list of strings.

use wayfront::message;

use super::delimited::visit_field;
use super::rows::{build_tile_map, visit_graphemes};
use super::{Context, Legend, TileMap};
use crate::{Class, Line, Result, Text};

/// Maximum bracket nesting. A map needs two levels, plus wrappers such as `np.array(`.
const MAX_DEPTH: usize = 8;
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Clone, Copy, PartialEq)]
enum TokenKind {
    Open(usize),
    Close(usize),
    Word,
    Quoted,
    /// A string that is unterminated or contains an escape.
    InvalidString,
}

/// The part of the text that is a list: all of it, or what follows `name =`.
pub(super) fn find_list<'a>(text: &'a Text, legend: &Legend) -> Option<Line<'a>> {
    let source = Line { offset: 0, bytes: text.bytes() };
    // Nearly every other map ends in another character, and is rejected without a scan.
    let last_byte = source.bytes.iter().rfind(|byte| !b" \t\r\n;,".contains(byte))?;
    if !CLOSERS.contains(&char::from(*last_byte)) || legend.has_rule_for(char::from(*last_byte)) {
        return None;
    }
    let first = source.bytes.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next()?;
    let indent = source.bytes.len() - source.bytes.trim_ascii_start().len();
    let start = match first.iter().position(|&byte| byte == b'=') {
        Some(index) if first[0].is_ascii_alphabetic() || first[0] == b'_' => indent + index + 1,
        _ => indent,
    };
    let list = source.slice(start, source.end());
    let is_name = |word: Line<'_>| word.bytes[0].is_ascii_alphabetic();
    let (kind, opener) = (tokenize(list).take(4))
        .find(|&(kind, token)| kind != TokenKind::Word || !is_name(token))
        .filter(|(_, opener)| opener.offset < indent + first.len() || start > indent)?;
    (matches!(kind, TokenKind::Open(_)) && !legend.has_rule_for(char::from(opener.bytes[0])))
        .then_some(list)
}

pub(super) fn read(
    context: &mut Context<'_>,
    text: &Text,
    legend: Legend,
    list: Line<'_>,
) -> Result<TileMap> {
    let rows = split_rows(context, text, list)?;
    let is_drawing = |(kind, token): (TokenKind, Line<'_>)| {
        let is_cell = |name: &str| name.chars().nth(1).is_none() || legend.get(name).is_some();
        kind == TokenKind::Quoted && !str::from_utf8(token.bytes).is_ok_and(is_cell)
    };
    if let [only] = rows[..]
        && tokenize(only).all(is_drawing)
    {
        let mut strings = context.memory.reserve(tokenize(only).count())?;
        strings.extend(tokenize(only).map(|(_, string)| string));
        let split =
            |row: Line<'_>, visit: &mut super::rows::CellVisitor<'_>| visit_graphemes(row, visit);
        return build_tile_map(context, text, legend, &strings, 0, |_| false, split);
    }
    build_tile_map(
        context,
        text,
        legend.clone(),
        &rows,
        0,
        |_| false,
        |row, visit| tokenize(row).try_for_each(|(_, cell)| visit_field(&legend, cell, visit)),
    )
}

/// The content of each innermost list. They must all have the same parent list, or none.
fn split_rows<'a>(context: &mut Context<'_>, text: &Text, list: Line<'a>) -> Result<Vec<Line<'a>>> {
    let count = tokenize(list).filter(|(kind, _)| matches!(kind, TokenKind::Close(_))).count();
    let mut rows: Vec<Line<'_>> = context.memory.reserve(count)?;
    let fail = |offset, cause| Err(text.error(offset, cause).help(message!("map-list-help")));
    // Each open list's kind of bracket and offset, and that offset for the list of rows.
    let (mut open_lists, mut parent) = (Vec::<(usize, usize)>::new(), None);
    // Whether the last bracket opened a list, and the first cell since that bracket.
    let (mut is_innermost, mut first_cell) = (false, None::<(TokenKind, Line<'_>)>);
    for (kind, token) in tokenize(list) {
        let unexpected_cell = match kind {
            TokenKind::InvalidString => {
                return fail(token.offset, message!("map-list-invalid-string"));
            }
            TokenKind::Word | TokenKind::Quoted => {
                first_cell = first_cell.or(Some((kind, token)));
                continue;
            }
            TokenKind::Open(_) if open_lists.len() == MAX_DEPTH => {
                return fail(token.offset, message!("map-list-too-deep"));
            }
            TokenKind::Open(bracket) => {
                open_lists.push((bracket, token.offset));
                is_innermost = true;
                // Such as `np.array(` or `vec![`.
                first_cell.take().filter(|(kind, word)| {
                    let is_name = *kind == TokenKind::Word && word.bytes[0].is_ascii_alphabetic();
                    !is_name
                        || !(open_lists.len() == 1 && rows.is_empty() || word.end() == token.offset)
                })
            }
            TokenKind::Close(bracket) => {
                let Some((_, start)) = open_lists.pop().filter(|&(opened, _)| opened == bracket)
                else {
                    return fail(token.offset, message!("map-list-unmatched-bracket"));
                };
                let cell = first_cell.take();
                if !std::mem::take(&mut is_innermost) {
                    cell.filter(|(_, word)| !word.bytes.starts_with(b"dtype="))
                } else if cell.is_none() && rows.is_empty() && open_lists.is_empty() {
                    // A type, such as `int[][]`.
                    None
                } else {
                    let outer = open_lists.last().map(|&(_, offset)| offset);
                    if *parent.get_or_insert(outer) != outer {
                        return fail(start, message!("map-list-different-parent"));
                    }
                    rows.push(list.slice(start + 1, token.offset));
                    None
                }
            }
        };
        if let Some((_, unexpected_cell)) = unexpected_cell {
            return fail(unexpected_cell.offset, message!("map-list-expected-row"));
        }
    }
    open_lists.last().map_or(Ok(rows), |&(_, offset)| fail(offset, message!("map-list-unclosed")))
}

/// Brackets, words and the contents of strings. Commas, spaces and comments are skipped.
fn tokenize(list: Line<'_>) -> impl Iterator<Item = (TokenKind, Line<'_>)> {
    let mut characters = list.characters().peekable();
    let ends_line = |character| matches!(character, '\r' | '\n');
    std::iter::from_fn(move || {
        loop {
            let (start, first) = characters.next()?;
            let rest = list.slice(start, list.end()).bytes;
            let bracket =
                |brackets: [char; 3]| brackets.iter().position(|&bracket| bracket == first);
            if let Some(kind) =
                bracket(OPENERS).map(TokenKind::Open).or(bracket(CLOSERS).map(TokenKind::Close))
            {
                return Some((kind, list.slice(start, start + 1)));
            } else if matches!(first, '"' | '\'') {
                let end =
                    characters.find(|&(_, next)| next == first || next == '\\' || ends_line(next));
                return Some(match end {
                    Some((end, quote)) if quote == first => {
                        (TokenKind::Quoted, list.slice(start + 1, end))
                    }
                    _ => (TokenKind::InvalidString, list.slice(start, start + 1)),
                });
            } else if is_comment(rest) {
                characters.find(|&(_, next)| ends_line(next));
            } else if Class::from_char(first).is_content() {
                let is_part = |&(_, next): &(usize, char)| {
                    Class::from_char(next).is_content()
                        && !OPENERS.contains(&next)
                        && !CLOSERS.contains(&next)
                };
                while characters.next_if(is_part).is_some() {}
                let end = characters.peek().map_or(list.end(), |&(end, _)| end);
                return Some((TokenKind::Word, list.slice(start, end)));
            }
        }
    })
}

/// A `#` with no quotes may also be a wall, but then no word follows it.
fn is_comment(rest: &[u8]) -> bool {
    match rest {
        [b'#', b' ', first, second, ..] => {
            first.is_ascii_alphabetic() && second.is_ascii_lowercase()
        }
        _ => rest.starts_with(b"//"),
    }
}
