//! Reads a file or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::Path;

use wayfront::message;
use wayfront_formats::internal::Reader;
use wayfront_formats::{Error, ErrorKind, Result, Text};

use crate::failure::Failure;
use crate::output::STANDARD_INPUT_NAME;
use crate::{output, platform};

/// Parses a file within `max_bytes` of memory, and prints the notes. Also returns the bytes that
/// are left for the search; the text is freed on return.
pub fn parse_file<T>(
    path: Option<&Path>,
    max_bytes: u64,
    parse: impl Fn(&mut Reader<'_>) -> Result<T>,
) -> Result<(T, u64)> {
    let check_prefix = |prefix: &Text| {
        let mut reader = prefix.reader();
        parse(&mut reader).map(drop).inspect_err(|error| {
            // Only this kind ends the reading. After any other, the full parse gives the notes.
            if error.kind() == ErrorKind::PastLimit {
                output::print_reader_notes(reader.notes());
            }
        })
    };
    let text = open_input(path, |name, length, source| {
        Text::read(name, source, length, max_bytes, check_prefix)
    })?;
    let mut reader = text.reader();
    let parsed = parse(&mut reader);
    output::print_reader_notes(reader.notes());
    Ok((parsed?, max_bytes.saturating_sub(reader.allocated_bytes())))
}

/// A text file that may take `max_bytes` of memory.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<Text> {
    open_input(Some(path), |name, length, source| {
        Text::read(name, source, length, max_bytes, |_| Ok(()))
    })
}

/// All the bytes of a file, which need not be text, if there are at most `max_bytes`.
pub fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    open_input(Some(path), |name, length, source| {
        let make_size_error =
            || Error::new(ErrorKind::TooLong, name, message!("command-input-too-large"));
        let to_read_error = |error: io::Error| {
            Error::new(
                ErrorKind::System,
                name,
                message!("read-io-error", cause = crate::failure::describe_io_error(&error)),
            )
        };
        let expected = length.unwrap_or(0);
        let expected = usize::try_from(expected).ok().filter(|_| expected <= max_bytes);
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(expected.ok_or_else(make_size_error)?)
            .map_err(|error| to_read_error(error.into()))?;
        source.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(to_read_error)?;
        if bytes.len() as u64 > max_bytes { Err(make_size_error()) } else { Ok(bytes) }
    })
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// The name of a file in messages.
pub fn get_name(path: &Path) -> Cow<'_, str> {
    if is_standard(path) { STANDARD_INPUT_NAME.into() } else { path.to_string_lossy() }
}

/// Calls `load` with the name, the length if it is known, and the stream.
fn open_input<T>(
    path: Option<&Path>,
    load: impl FnOnce(&str, Option<u64>, &mut dyn Read) -> Result<T>,
) -> Result<T> {
    match path.filter(|path| !is_standard(path)) {
        Some(path) => {
            let name = path.to_string_lossy();
            let file = File::open(path).map_err(|error| {
                Error::new(
                    ErrorKind::System,
                    &name,
                    message!(
                        "command-cannot-open",
                        cause = crate::failure::describe_io_error(&error)
                    ),
                )
            })?;
            load(&name, count_remaining_bytes(&file), &mut &file)
        }
        None => {
            if io::stdin().is_terminal() {
                output::print_note(message!("command-type-input", is_windows = cfg!(windows)));
            }
            load(
                STANDARD_INPUT_NAME,
                platform::duplicate_standard_input().as_ref().and_then(count_remaining_bytes),
                &mut io::stdin().lock(),
            )
        }
    }
}

/// The bytes left in a regular file. Standard input may have been read in part.
fn count_remaining_bytes(mut file: &File) -> Option<u64> {
    let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
    metadata.len().checked_sub(file.stream_position().ok()?)
}

/// The failure of the query on a line of a file.
pub fn make_query_failure(path: &Path, line: usize, error: &wayfront::Error) -> Failure {
    message!("at-line", file = get_name(path), line, text = error.to_message()).into()
}
