//! What the fuzz targets share: the layout of an input, limits, and checks on what was read.

pub mod graphs;
pub mod levels;

use std::alloc::System;
use std::fmt::Display;

use cap::Cap;
use wayfront::{Limits, Outcome};
use wayfront_formats::{Error, ErrorKind, Text};

/// Without a sanitizer, libFuzzer does not see allocations. Exceeding this cap is a failure.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, 16 * MEMORY_LIMIT as usize);

/// What a reader or a search is allowed to take.
pub const MEMORY_LIMIT: u64 = 4 << 20;

/// A name that must be escaped wherever a message repeats it.
pub const NAME: &str = "in\u{1b}put";

/// Limits on a search. None is on time, so that a search that ignores them shows as a hang.
pub fn limits() -> Limits {
    Limits::new().states(500).memory(MEMORY_LIMIT as usize)
}

/// An input's first byte, which chooses options, and the rest.
pub fn options(input: &[u8]) -> (u8, &[u8]) {
    input.split_first().map_or((0, input), |(&first, rest)| (first, rest))
}

/// The files before and after a line of `%%`.
pub fn split_files(input: &[u8]) -> (&[u8], Option<&[u8]>) {
    match input.windows(3).position(|window| window == b"%%\n") {
        Some(offset) => (&input[..offset], Some(&input[offset + 3..])),
        None => (input, None),
    }
}

/// Whether `word` is anywhere in `bytes`.
pub fn contains_word(bytes: &[u8], word: &str) -> bool {
    bytes.windows(word.len()).any(|window| window == word.as_bytes())
}

/// A decoded file.
pub fn text(bytes: &[u8]) -> Option<Text> {
    check_result(Text::within(NAME, bytes.to_vec(), MEMORY_LIMIT))
}

/// The same file in UTF-16 with CRLF, if it is plain enough that this must make no difference.
pub fn encode_as_utf16_crlf(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_plain = |character: char| {
        (character == '\n' || !character.is_control()) && !matches!(character, '"' | '\u{feff}')
    };
    let text = str::from_utf8(bytes).ok().filter(|text| text.chars().all(is_plain))?;
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}

/// What was read, or nothing after a check of the error.
pub fn check_result<T>(result: Result<T, Error>) -> Option<T> {
    let check = |error: Error| {
        let message = wayfront_report::Language::English.format(&error.to_message());
        assert!(error.kind() != ErrorKind::System || !message.contains("memory"), "{message:?}");
        let lines: Vec<_> = message.split('\n').collect();
        check_lines(&lines);
        // The cause, an excerpt of two lines, and the help: any further line came from the input.
        let base_line_count = if error.location().is_some() { 3 } else { 1 };
        let has_help = lines.last().is_some_and(|line| line.starts_with("help: "));
        assert_eq!(lines.len(), base_line_count + usize::from(has_help), "{message:?}");
    };
    result.map_err(check).ok()
}

/// Checks that each is one line that cannot drive a terminal.
pub fn check_lines(lines: &[impl Display]) {
    let is_raw =
        |character: char| character.is_control() || matches!(character, '\u{2028}'..='\u{202e}');
    for line in lines.iter().map(ToString::to_string) {
        assert!(!line.contains(is_raw), "{line:?}");
    }
}

/// A search's result, with `None` for unreachable, unless it was stopped or failed.
pub fn unwrap_finished<T, C>(result: wayfront::Result<Outcome<T, C>>) -> Option<Option<T>> {
    assert!(!matches!(result, Err(wayfront::Error::OutOfMemory { .. })));
    result.ok()?.finished().ok()
}
