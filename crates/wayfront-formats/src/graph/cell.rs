//! Normalization and classification of the text of one table cell.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::characters::{normalize, to_str};

/// Converts a cell to NFC, without padding, zero-width characters or full-width digits.
#[inline]
pub(super) fn normalize_cell(bytes: &[u8]) -> Cow<'_, str> {
    let text = to_str(bytes);
    if bytes.iter().all(u8::is_ascii_graphic) { text.into() } else { normalize_text(text).into() }
}

fn normalize_text(text: &str) -> String {
    // Joiners are part of the spelling in Persian and in Indic scripts.
    let is_joiner = |character| matches!(character, '\u{200c}' | '\u{200d}');
    let normalized: String = text
        .chars()
        .filter_map(|character| normalize(character).or(is_joiner(character).then_some(character)))
        .nfc()
        .collect();
    let trimmed = normalized.trim_matches(|character| character == ' ' || is_joiner(character));
    // The CSV parser keeps quotes that follow padding, as in `a, "b"`.
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| !text.starts_with('"')).unwrap_or(trimmed).to_owned()
}

pub(super) fn is_blank(bytes: &[u8]) -> bool {
    !bytes.first().is_some_and(u8::is_ascii_graphic) && normalize_cell(bytes).is_empty()
}

/// Compares two column names case-insensitively.
pub(super) fn is_same_name(left: &str, right: &str) -> bool {
    left.to_lowercase() == right.to_lowercase()
}

/// Parses 1 to 19 ASCII digits, which cannot overflow. This fast path covers nearly every cell of a
/// large file.
#[inline]
pub(super) fn parse_digits(bytes: &[u8]) -> Option<u64> {
    let append_digit =
        |value: u64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'));
    (1..20).contains(&bytes.len()).then(|| bytes.iter().try_fold(0, append_digit))?
}

#[derive(PartialEq, Eq)]
pub(super) enum CellKind {
    /// Empty, infinite, or a placeholder for a missing value.
    Blank,
    /// Intended as a number, though possibly an invalid one.
    Number,
    Text,
}

pub(super) fn classify_cell(bytes: &[u8]) -> CellKind {
    const MISSING_VALUES: [&str; 10] = ["", "-", "–", "—", "?", "na", "n/a", "nan", "null", "none"];
    if parse_digits(bytes).is_some() {
        return CellKind::Number;
    }
    let text = normalize_cell(bytes);
    let is_formula_error = text.starts_with('#') && text.ends_with(['!', '?', 'A', '#']);
    let is_missing = MISSING_VALUES.iter().any(|missing| text.eq_ignore_ascii_case(missing));
    if is_formula_error || is_missing || is_infinite(text.as_bytes()) {
        return CellKind::Blank;
    }
    let magnitude = text.trim_matches(|character| "+-−()$€£¥₹%='\" ".contains(character));
    let is_number_character =
        |character: char| character.is_numeric() || ".．,'’ ".contains(character);
    let is_date = magnitude.split('.').count() == 3
        && magnitude.split('.').nth(1).is_some_and(|month| month.len() < 3);
    let is_number = (magnitude.chars().all(is_number_character) && !is_date)
        || magnitude.replace(',', ".").parse::<f64>().is_ok();
    if is_number && magnitude.contains(char::is_numeric) {
        CellKind::Number
    } else {
        CellKind::Text
    }
}

pub(super) fn is_number(bytes: &[u8]) -> bool {
    classify_cell(bytes) == CellKind::Number
}

/// Whether the cell is positive infinity, as Python, R, Java or XML writes it.
pub(super) fn is_infinite(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii();
    let unsigned = bytes.strip_prefix(b"+").unwrap_or(bytes);
    ["inf", "infinity", "∞"].iter().any(|name| unsigned.eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether a digit precedes any letter, as in `5`, `5 km`, `~5` and `1:30`.
pub(super) fn starts_with_digit(bytes: &[u8]) -> bool {
    normalize_cell(bytes)
        .chars()
        .find(|character| character.is_alphanumeric())
        .is_some_and(char::is_numeric)
}
