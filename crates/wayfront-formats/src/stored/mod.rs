//! The binary format of levels and graphs, which every later release can read. Python's pickles
//! contain it.
//!
//! | Bytes | Content |
//! | --- | --- |
//! | 8 | `WAYFRONT` |
//! | 1 | The kind: `L` or `G` |
//! | 2 | The format version, little-endian |
//! | any | The body, in postcard's wire format |
//! | 4 | The CRC-32 of all preceding bytes, little-endian |
//!
//! A released version never changes. To store more, increase `max_version` and keep reading the old
//! versions. The writer uses the oldest version that can represent a value, so old releases can
//! read it.

mod graph;
mod level;

use postcard::de_flavors::Slice;
use postcard::ser_flavors::ExtendFlavor;
use postcard::{DecodeError, DeserializerError, Serializer};
use serde::{Deserialize, Serialize};
use wayfront::message;
use wayfront::message::Message;

use crate::{Error, ErrorKind, Result};
pub use graph::{read_graph, write_graph};
pub use level::{read_level, write_level};

const MAGIC: [u8; 8] = *b"WAYFRONT";

#[derive(Clone, Copy)]
#[repr(u8)]
enum Kind {
    Level = b'L',
    Graph = b'G',
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Level => "stored level",
            Self::Graph => "stored graph",
        }
    }

    fn max_version(self) -> u16 {
        match self {
            Self::Level => 2,
            Self::Graph => 3,
        }
    }

    #[cold]
    fn error(self, message: Message) -> Error {
        Error::malformed(self.name(), message)
    }

    #[cold]
    fn make_corruption_error(self, cause: Message) -> Error {
        self.error(message!("stored-corrupt", cause))
    }

    #[cold]
    fn make_truncation_error(self) -> Error {
        self.make_corruption_error(message!("stored-truncated"))
    }

    #[cold]
    fn make_value_error(self) -> Error {
        self.make_corruption_error(message!("stored-malformed-value"))
    }

    /// Converts the error of a constructor that rejected the decoded values.
    #[cold]
    fn convert_error(self, error: wayfront::Error) -> Error {
        match error {
            wayfront::Error::OutOfMemory { .. } => {
                Error::new(ErrorKind::System, self.name(), error.to_message())
            }
            _ => self.make_corruption_error(error.to_message()),
        }
    }
}

struct Encoder {
    serializer: Serializer<ExtendFlavor<Vec<u8>>>,
    version: u16,
}

impl Encoder {
    fn new(kind: Kind, version: u16) -> Self {
        let mut encoder =
            Self { serializer: Serializer::from_flavor(ExtendFlavor::new(Vec::new())), version };
        encoder.write_value(&(MAGIC, kind as u8, version.to_le_bytes()));
        encoder
    }

    #[inline]
    fn write_value<T: Serialize>(&mut self, value: &T) {
        value
            .serialize(&mut self.serializer)
            .expect("serializing a value of known length to a vector cannot fail");
    }

    /// The bytes, padded with zeros to at least `min_length` before the checksum.
    fn finish(self, min_length: usize) -> Vec<u8> {
        let mut bytes = self.serializer.finalize().expect("finalizing a vector cannot fail");
        bytes.resize(bytes.len().max(min_length), 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

struct Decoder<'a> {
    kind: Kind,
    version: u16,
    /// The number of bytes before the checksum.
    length: usize,
    deserializer: postcard::Deserializer<'a, Slice<'a>>,
}

impl<'a> Decoder<'a> {
    /// Checks the header and the checksum.
    fn open(kind: Kind, bytes: &'a [u8]) -> Result<Self> {
        let make_truncation_error = || kind.make_truncation_error();
        if bytes.iter().zip(&MAGIC).any(|(actual, expected)| actual != expected) {
            return Err(kind.error(message!("stored-wrong-magic")));
        }
        let rest = bytes.get(MAGIC.len()..).ok_or_else(make_truncation_error)?;
        let (&[actual_kind, low, high], rest) =
            rest.split_first_chunk().ok_or_else(make_truncation_error)?;
        // The version comes first, so that a later one is free to change all that follows it.
        let version = u16::from_le_bytes([low, high]);
        let max_version = kind.max_version();
        if version > max_version {
            let cause = message!("stored-unsupported-version", version, max_version);
            return Err(kind.error(cause).help(message!("read-upgrade-help")));
        }
        let (body, checksum) = rest.split_last_chunk().ok_or_else(make_truncation_error)?;
        let length = bytes.len() - checksum.len();
        if crc32fast::hash(&bytes[..length]).to_le_bytes() != *checksum {
            Err(kind.make_corruption_error(message!("stored-checksum")))
        } else if version == 0 {
            Err(kind.make_corruption_error(message!("stored-version-zero")))
        } else if actual_kind != kind as u8 {
            Err(kind.error(message!("stored-wrong-kind")))
        } else {
            Ok(Self {
                kind,
                version,
                length,
                deserializer: postcard::Deserializer::from_bytes(body),
            })
        }
    }

    /// Postcard preallocates a list only if the remaining bytes could contain it.
    #[inline]
    fn read_value<T: Deserialize<'a>>(&mut self) -> Result<T> {
        T::deserialize(&mut self.deserializer).map_err(|error| match error {
            DeserializerError::Decode(DecodeError::Pop(_)) => self.kind.make_truncation_error(),
            _ => self.kind.make_value_error(),
        })
    }

    /// Checks that the remaining bytes are exactly the padding of [`Encoder::finish`].
    fn finish(self, min_length: usize) -> Result<()> {
        let rest = self.deserializer.finalize().map_err(|_| self.kind.make_value_error())?;
        let expected_length = min_length.max(self.length - rest.len());
        if self.length < expected_length {
            Err(self.kind.make_truncation_error())
        } else if self.length > expected_length || rest.iter().any(|&byte| byte != 0) {
            Err(self.kind.make_corruption_error(message!("stored-trailing-bytes")))
        } else {
            Ok(())
        }
    }
}
