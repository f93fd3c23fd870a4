//! NetworkX's `write_edgelist`, with a Python dict on each line: `a b {'weight': 2}`.

use wayfront::message;

use super::GraphOptions;
use super::attributes::{Attributes, Edge};
use super::builder::NetworkBuilder;
use super::cell::normalize_cell;
use super::cost::FALLBACK_COSTS;
use super::node_names::{Interner, normalize_integer};
use super::rows::COMMENT_MARKS;
use super::undirected_marker::apply_marker;
use super::words::{get_tuple_length, make_form_error, split_words, starts_with_any};
use crate::source::Source;
use crate::{Line, MemoryBudget, Result};

const FORM: &str = "FROM TO {'weight': 2}";

/// Splits `line` into its two endpoints and the text between the braces.
fn split_edge(line: Line<'_>) -> Option<([Line<'_>; 2], Line<'_>)> {
    let brace = line.offset + memchr::memchr(b'{', line.bytes)?;
    let last = line.offset + line.bytes.trim_ascii_end().strip_suffix(b"}")?.len();
    let head = line.slice(line.offset, brace);
    // The delimiter between the endpoints also precedes the dict.
    let endpoints = match *head.bytes.last()? {
        b' ' => {
            let mut words = split_words(head);
            let endpoints = [words.next()?, words.next()?];
            words.next().is_none().then_some(endpoints)?
        }
        delimiter @ (b'\t' | b',' | b';' | b'|') => {
            // A comma inside a tuple is not a delimiter.
            let find_delimiter = |start: usize| {
                let rest = head.slice(start, brace).bytes;
                let skipped = get_tuple_length(rest).unwrap_or(0);
                Some(start + skipped + memchr::memchr(delimiter, &rest[skipped..])?)
            };
            let first = find_delimiter(head.offset)?;
            let second = find_delimiter(first + 1).filter(|offset| offset + 1 == brace)?;
            [head.slice(head.offset, first), head.slice(first + 1, second)]
        }
        _ => return None,
    };
    Some((endpoints, line.slice(brace + 1, last)))
}

/// The offset of the first `target` outside strings and brackets, or else the end of `text`. `None`
/// if a string or a bracket is unbalanced.
fn find_top_level(text: Line<'_>, target: u8) -> Option<usize> {
    let (mut depth, mut quote, mut bytes) = (0_usize, None, (text.offset..).zip(text.bytes));
    while let Some((offset, &byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(opening), _) if byte == opening => quote = None,
            (Some(_), _) => {}
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'[' | b'{' | b'<') => depth += 1,
            (None, b')' | b']' | b'}' | b'>') => depth = depth.checked_sub(1)?,
            (None, _) if byte == target && depth == 0 => return Some(offset),
            (None, _) => {}
        }
    }
    (depth == 0 && quote.is_none()).then_some(text.end())
}

/// Extracts `2.5` from `'2.5'`, `np.float64(2.5)` or `Decimal('2.5')`.
fn unwrap_literal(literal: &[u8]) -> &[u8] {
    let mut literal = literal.trim_ascii();
    if [&b"np."[..], b"Decimal("].iter().any(|name| literal.starts_with(name))
        && let (Some(offset), Some(call)) =
            (memchr::memchr(b'(', literal), literal.strip_suffix(b")"))
    {
        literal = &call[offset + 1..];
    }
    match literal {
        [b'\'', content @ .., b'\''] | [b'"', content @ .., b'"'] => content,
        _ => literal,
    }
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    let lines = source.non_blank_lines().filter(|line| !starts_with_any(line.bytes, COMMENT_MARKS));
    let mut lines = lines.peekable();
    if lines.peek().copied().and_then(split_edge).is_none() {
        return Ok(None);
    }
    let (mut attributes, mut names) = (Attributes::new(source, memory), Interner::default());
    attributes.has_optional_weight = true;
    for line in lines {
        let (words, mut dict) =
            split_edge(line).ok_or_else(|| make_form_error(source, line.offset, FORM))?;
        let mut endpoints = [0; 2];
        for (node, word) in endpoints.iter_mut().zip(words) {
            let name = normalize_cell(word.bytes);
            if name.is_empty() {
                return Err(make_form_error(source, word.offset, FORM));
            }
            let name = normalize_integer(&name).map_or(name, Into::into);
            *node = names.intern(&name, &mut attributes.memory)?;
        }
        attributes.push_edge(Edge { offset: line.offset, endpoints, is_two_way: false })?;
        while !dict.bytes.trim_ascii().is_empty() {
            let make_item_error = || source.error(dict.offset, message!("networkx-invalid-item"));
            let item =
                dict.slice(dict.offset, find_top_level(dict, b',').ok_or_else(make_item_error)?);
            let colon = find_top_level(item, b':')
                .filter(|&offset| offset < item.end())
                .ok_or_else(make_item_error)?;
            let (key, value) = (item.slice(item.offset, colon), item.slice(colon + 1, item.end()));
            let name = normalize_cell(unwrap_literal(key.bytes));
            let attribute = attributes.intern_name(&name, key.offset)?;
            let offset = value.end() - value.bytes.trim_ascii_start().len();
            attributes.set_value(attribute, unwrap_literal(value.bytes), offset)?;
            dict = dict.slice(dict.end().min(item.end() + 1), dict.end());
        }
    }
    let (options, marker_note) = apply_marker(source, 0, options);
    let mut network = attributes.finish(names.into(), FALLBACK_COSTS, &options)?;
    network.notes.extend(marker_note);
    Ok(Some(network))
}
