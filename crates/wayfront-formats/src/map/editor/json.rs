//! JSON parsing with located errors.

use serde::Deserialize;
use wayfront::message;

use crate::{Message, Result, Text};

/// Parses JSON, which may nest 128 deep.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a Text) -> Result<T> {
    let source = text.as_str();
    serde_json::from_str(source).map_err(|error| {
        let preceding_lines = source.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset =
            preceding_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        text.error(
            offset.min(source.len()),
            message!("editor-invalid-json", cause = Message::from_external(cause)),
        )
    })
}
