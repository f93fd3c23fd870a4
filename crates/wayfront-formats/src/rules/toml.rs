//! Converts TOML to a value tree, and maps the tree's errors back to lines and columns.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;
use wayfront::message;
use wayfront::message::Message;

use super::tree::{Cause, MAX_DEPTH, Node, TreeError, Value};
use crate::characters::normalize;
use crate::excerpt::shorten;
use crate::{Error, Result, Text};

/// For each node, the offset of its key and the span of its value. Only a table's entry has a key.
type Spans = Vec<(Option<usize>, Range<usize>)>;

/// Parses `text` into a value tree, and passes it to `convert`.
pub(super) fn parse_toml<T>(
    text: &Text,
    convert: fn(&Node) -> Result<T, Box<TreeError>>,
) -> Result<T> {
    let mut memory = text.memory.clone();
    memory.charge(text.bytes().len() as u64)?;
    let source = normalize_spacing(text.as_str());
    memory.charge(estimate_memory(&source))?;
    let root = DeTable::parse(&source).map_err(|error| {
        let help = message!("rules-toml-syntax-help");
        let offset = error.span().map_or(0, |span| span.start);
        text.error(offset, message!("rules-toml-syntax", cause = error.message())).help(help)
    })?;
    let (root, mut spans) = (Spanned::new(0..0, DeValue::Table(root.into_inner())), Spans::new());
    let tree = build_node(None, &root, 0, &mut spans);
    convert(&tree).map_err(|error| locate_error(*error, text, &spans))
}

/// An upper bound on the bytes that `source` takes as tokens, parser events, tables and rules.
fn estimate_memory(source: &str) -> u64 {
    /// A token and its parser events, in vectors that double.
    const TOKEN_BYTES: u64 = 128;
    /// The first node of a table's B-tree, which has a capacity of 11 entries.
    const TABLE_BYTES: u64 = 1280;
    /// A value in each of the two trees, and the tile that it may become.
    const VALUE_BYTES: u64 = 512;
    /// The copies of a key or a string: in both trees, in a tile and in its index.
    const STRING_COPIES: u64 = 4;

    let (mut total, mut previous) = (0, TokenKind::Newline);
    for token in toml_parser::Source::new(source).lex() {
        total += TOKEN_BYTES;
        total += match (previous, token.kind()) {
            (_, TokenKind::Whitespace) => continue,
            (_, TokenKind::Comment) => 0,
            (_, TokenKind::LeftCurlyBracket | TokenKind::Dot) => TABLE_BYTES,
            // A table's header, or an array at the start of a line.
            (TokenKind::Newline, TokenKind::LeftSquareBracket) => TABLE_BYTES,
            (_, TokenKind::LeftSquareBracket | TokenKind::Equals | TokenKind::Comma) => VALUE_BYTES,
            _ => STRING_COPIES * token.span().len() as u64,
        };
        previous = token.kind();
    }
    total
}

fn build_node(
    key_offset: Option<usize>,
    toml: &Spanned<DeValue<'_>>,
    depth: usize,
    spans: &mut Spans,
) -> Node {
    let id = spans.len();
    spans.push((key_offset, toml.span()));
    let mut build_child = |key, toml| build_node(key, toml, depth + 1, spans);
    let value = match toml.get_ref() {
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix())
            .map_or(Value::Other, Value::Integer),
        DeValue::Float(digits) => digits.as_str().parse().map_or(Value::Other, Value::Float),
        DeValue::String(text) => Value::String(text.to_string()),
        DeValue::Array(items) if depth < MAX_DEPTH => {
            Value::List(items.iter().map(|item| build_child(None, item)).collect())
        }
        DeValue::Table(table) if depth < MAX_DEPTH => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let entries = (entries.into_iter())
                .map(|(key, toml)| (key.to_string(), build_child(Some(key.span().start), toml)));
            Value::Table(entries.collect())
        }
        _ => Value::Other,
    };
    Node { id, value }
}

fn locate_error(error: TreeError, text: &Text, spans: &Spans) -> Error {
    let (key_offset, span) = &spans[error.id];
    let actual = shorten(text.bytes().get(span.clone()).unwrap_or_default());
    let (offset, cause) = match error.cause {
        Cause::Expected { kind_id, key } => {
            (None, message!("rules-expected", key, actual, kind = Message::new(kind_id)))
        }
        Cause::UnknownBudget { name } => (*key_offset, message!("rules-unknown-budget", name)),
        Cause::Key(cause) => (*key_offset, cause),
        Cause::Value(cause) => (None, cause),
    };
    let located = text.error(offset.unwrap_or(span.start), cause);
    error.help.or(error.suggestion).into_iter().fold(located, Error::help)
}

/// Replaces the line breaks, spaces and digits that TOML forbids, outside strings. Every token
/// keeps its length in bytes, so that offsets still refer to the file.
fn normalize_spacing(source: &str) -> String {
    let mut toml = String::with_capacity(source.len());
    let (mut quote, mut is_escaped, mut in_comment, mut padding) = (None, false, false, 0);
    for (offset, character) in source.char_indices() {
        let mut replacement = Some(character);
        match character {
            '\r' | '\n' => {
                (quote, in_comment) = (None, false);
                replacement = Some(if source[offset..].starts_with("\r\n") { '\r' } else { '\n' });
            }
            _ if in_comment => {}
            _ if quote.is_some() => quote = quote.filter(|&open| is_escaped || open != character),
            '"' | '\'' => quote = Some(character),
            '#' => in_comment = true,
            _ => replacement = normalize(character),
        }
        is_escaped = quote == Some('"') && character == '\\' && !is_escaped;
        if quote.is_none() && replacement.is_some_and(|character| " \r\n=,]}#".contains(character))
        {
            toml.extend(std::iter::repeat_n(' ', std::mem::take(&mut padding)));
        }
        padding += character.len_utf8() - replacement.map_or(0, char::len_utf8);
        toml.extend(replacement);
    }
    toml
}
