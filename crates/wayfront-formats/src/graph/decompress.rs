//! Decompression and decoding of a graph file.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use wayfront::message;

use crate::decode::decode_text;
use crate::{Error, MemoryBudget, Result};

/// Decompresses gzip and decodes the text to UTF-8. Uncompressed UTF-8 is not copied.
pub(super) fn decompress_text<'a>(
    name: &str,
    bytes: &'a [u8],
    memory: &mut MemoryBudget,
) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(match decode_text(name, bytes, memory)? {
            Cow::Borrowed(text) => text.as_bytes().into(),
            Cow::Owned(text) => text.into_bytes().into(),
        });
    }
    let mut bytes = decompress_gzip(name, bytes, memory)?;
    let bom_length = match decode_text(name, &bytes, memory)? {
        Cow::Borrowed(text) => bytes.len() - text.len(),
        Cow::Owned(text) => return Ok(text.into_bytes().into()),
    };
    bytes.drain(..bom_length);
    Ok(bytes.into())
}

fn decompress_gzip(name: &str, compressed: &[u8], memory: &mut MemoryBudget) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(compressed);
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; 1 << 16]);
    loop {
        let length = decoder.read(&mut buffer).map_err(|error| {
            let message = message!("graph-gzip", cause = error.to_string());
            Error::malformed(name, message).help(message!("graph-gzip-help"))
        })?;
        if length == 0 {
            bytes.shrink_to_fit();
            return Ok(bytes);
        }
        memory.charge(length as u64)?;
        if bytes.capacity() - bytes.len() < length {
            let extra_capacity = memory.remaining_bytes.min(bytes.len() as u64 / 2) as usize;
            bytes
                .try_reserve_exact(length + extra_capacity)
                .map_err(|error| memory.make_io_error(error.into()))?;
        }
        bytes.extend_from_slice(&buffer[..length]);
    }
}
