//! The conversion of a file's bytes to UTF-8 text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use wayfront::message;
use wayfront::message::Message;

use crate::excerpt::Excerpt;
use crate::{Error, MemoryBudget, Result};

/// The number of leading bytes that are checked for NUL, which no text format allows.
const NUL_CHECK_LENGTH: usize = 1024;

/// Decodes `bytes` by their byte-order mark, or as UTF-8 without one. The mark is removed.
/// UTF-8 is borrowed, and a copy is charged to `memory`.
///
/// Errors quote nothing, because the file may be unrelated to the expected format.
pub(crate) fn decode_text<'a>(
    name: &str,
    bytes: &'a [u8],
    memory: &mut MemoryBudget,
) -> Result<Cow<'a, str>> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    // A UTF-16 code unit becomes at most three bytes.
    let max_copy_length = if encoding == UTF_8 { 0 } else { bytes.len() as u64 / 2 * 3 };
    memory.charge(max_copy_length)?;
    let bytes = &bytes[bom_length..];
    let make_error = |cause: Message| Error::malformed(name, cause).help(message!("decode-help"));
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if text.bytes().take(NUL_CHECK_LENGTH).any(|byte| byte == 0) => {
            Err(make_error(message!("decode-nul")))
        }
        Some(Cow::Owned(mut text)) => {
            text.shrink_to_fit();
            memory.remaining_bytes += max_copy_length.saturating_sub(text.len() as u64);
            Ok(text.into())
        }
        Some(text) => Ok(text),
        None if encoding == UTF_8 => {
            let excerpt = Excerpt::at_invalid_byte(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
            Err(make_error(message!("decode-invalid-byte")).with_excerpt(excerpt))
        }
        None => Err(make_error(message!("decode-invalid-text", encoding = encoding.name()))),
    }
}
