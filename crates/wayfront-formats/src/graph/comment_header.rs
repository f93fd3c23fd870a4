//! Comments that name the columns of an edge list, such as `# from to km`.

use wayfront::message;

use super::cell::{is_number, is_same_name, normalize_cell};
use super::cost::is_cost_name;
use super::identifier::is_identifier;
use super::rows::{Row, Rows, WHITESPACE};
use super::table::{AMBIGUOUS_ENDPOINT_NAMES, ENDPOINT_NAMES};
use crate::source::Source;
use crate::{Line, Result};

pub(super) struct CommentHeader {
    pub(super) names: Vec<String>,
    /// The fields of `from` and `to`.
    pub(super) endpoints: [usize; 2],
}

impl CommentHeader {
    /// The header, if `comment` has a name for each field of the `first` row. A label such as
    /// `columns:` is not a name, nor is a bracketed remark between spaces.
    pub(super) fn parse(source: Source<'_>, comment: Line<'_>, first: &Row<'_>) -> Option<Self> {
        let text = strip_label(comment);
        let split_by = |delimiter| {
            let mut rows = Rows::new(Source { bytes: text, ..source }, delimiter, 0);
            rows.read_row().ok()??.parse_names().ok()
        };
        let splits = [first.delimiter, WHITESPACE, b','].into_iter().filter_map(split_by);
        splits.chain([split_comment(text)]).find_map(|names| {
            let has_number = names.iter().any(|name| is_number(name.as_bytes()));
            let endpoints =
                find_endpoints(&names).filter(|_| names.len() == first.width() && !has_number)?;
            Some(Self { names, endpoints })
        })
    }
}

/// Fails if a `comment` that is not a header suggests other columns than
/// `from to weight weight2 ...`.
pub(super) fn check_comment(source: Source<'_>, comment: Line<'_>, first: &Row<'_>) -> Result<()> {
    let (words, width) = (split_comment(strip_label(comment)), first.width());
    let is_ambiguous = match find_endpoints(&words) {
        Some([from, to]) => {
            let has_column_before =
                words[..from].last().is_some_and(|word| is_identifier(word) || is_cost_name(word));
            to < from || (width > 2 && has_column_before) || (width > 3 && to + 1 < words.len())
        }
        None => words.len() == width && words.iter().skip(3).any(|word| is_cost_name(word)),
    };
    if !is_ambiguous {
        return Ok(());
    }
    let message = message!("graph-ambiguous-comment", width);
    let help = message!("graph-ambiguous-comment-help");
    Err(source.error(comment.offset, message).help(help))
}

/// The indices of the two endpoint names. They must be adjacent, as prose often contains "from A to
/// B".
fn find_endpoints(names: &[String]) -> Option<[usize; 2]> {
    let pairs = (1..names.len()).flat_map(|index| [[index - 1, index], [index, index - 1]]);
    ENDPOINT_NAMES.iter().chain(&AMBIGUOUS_ENDPOINT_NAMES).find_map(|&[from, to]| {
        pairs.clone().find(|endpoints| {
            is_same_name(&names[endpoints[0]], from) && is_same_name(&names[endpoints[1]], to)
        })
    })
}

/// A comment without its markers, and without a label that precedes the endpoint names.
fn strip_label(comment: Line<'_>) -> &[u8] {
    let marker_count = comment.bytes.iter().take_while(|byte| b"#% \t".contains(byte)).count();
    let text = &comment.bytes[marker_count..];
    let rest = memchr::memchr(b':', text).map(|colon| text[colon + 1..].trim_ascii_start());
    rest.filter(|rest| find_endpoints(&split_comment(rest)).is_some()).unwrap_or(text)
}

/// The words that are outside parentheses and square brackets.
fn split_comment(text: &[u8]) -> Vec<String> {
    /// More than any header has.
    const MAX_WORDS: usize = 256;
    let (text, mut depth) = (String::from_utf8_lossy(text), 0_usize);
    let is_separator = |character: char| {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > 0 || character.is_whitespace() || ",;|<>)]".contains(character)
    };
    let words = text.split(is_separator).filter(|word| word.contains(char::is_alphanumeric));
    words.take(MAX_WORDS).map(|word| normalize_cell(word.as_bytes()).into_owned()).collect()
}
