//! A whole file in memory.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use wayfront::message::Message;

use crate::characters::to_str;
use crate::decode::decode_text;
use crate::source::Source;
use crate::{Error, ErrorKind, MemoryBudget, Result};

/// The maximum number of bytes that are read before the header is validated.
const PREFIX_LENGTH: usize = 1024;
/// Files of at least this length are read into huge pages: 0.17 ms per megabyte instead of 0.57 ms.
const MIN_HUGE_PAGE_LENGTH: u64 = 1 << 19;

/// A decoded text file, and its name.
pub struct Text {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    /// The length of the byte-order mark that precedes the text in `bytes`.
    bom_length: usize,
    /// The remaining memory budget for parsing.
    pub(crate) memory: MemoryBudget,
}

impl Text {
    /// Decodes `bytes` in linear time: as UTF-8 without a copy, or as UTF-16 if a byte-order mark
    /// indicates it. `name` identifies the file in messages.
    ///
    /// ```
    /// let text = wayfront_formats::Text::new("rules.toml", "moves = 8").unwrap();
    /// assert_eq!(text.name(), "rules.toml");
    /// ```
    ///
    /// # Errors
    ///
    /// If `bytes` are not valid text in that encoding.
    pub fn new(name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::within(name, bytes, u64::MAX)
    }

    /// Like [`new`](Self::new), but the text and what a reader builds from it share `max_bytes`.
    ///
    /// # Errors
    ///
    /// Also if the text alone needs more.
    pub fn within(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        max_bytes: u64,
    ) -> Result<Self> {
        let mut memory = MemoryBudget::new(name, max_bytes);
        memory.charge(bytes.as_ref().len() as u64)?;
        let length = bytes.as_ref().len();
        Ok(match decode_text(name, bytes.as_ref(), &mut memory)? {
            Cow::Borrowed(text) => {
                Self { bom_length: length - text.len(), bytes: Box::new(bytes), memory }
            }
            Cow::Owned(text) => {
                memory.remaining_bytes += length as u64;
                Self { bom_length: 0, bytes: Box::new(text), memory }
            }
        })
    }

    /// Reads and decodes all of `source`. A known `length` avoids reallocation.
    ///
    /// `validate` sees the first few lines before the rest is read. An [`ErrorKind::PastLimit`]
    /// from it ends the reading at once; its other errors are ignored, since the prefix is
    /// incomplete.
    ///
    /// # Errors
    ///
    /// Also if reading or allocation fails, or `max_bytes` is exceeded, as for
    /// [`within`](Self::within).
    #[doc(hidden)]
    pub fn read(
        name: &str,
        mut source: impl Read,
        length: Option<u64>,
        max_bytes: u64,
        validate: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Self> {
        let (mut bytes, mut memory) = (vec![0; PREFIX_LENGTH], MemoryBudget::new(name, max_bytes));
        let prefix_length = match source.read(&mut bytes) {
            Ok(0) => return Self::new(name, Vec::new()),
            Ok(prefix_length) => prefix_length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            Err(error) => return Err(memory.make_io_error(error)),
        };
        bytes.truncate(prefix_length);

        // Lossy, because the prefix may end inside a character.
        let (prefix, ..) = encoding_rs::UTF_8.decode(&bytes);
        let complete_lines =
            Self::new(name, prefix[..prefix.rfind(['\n', '\r']).unwrap_or(0)].to_owned())?;
        if let Some(error) =
            validate(&complete_lines).err().filter(|error| error.kind() == ErrorKind::PastLimit)
        {
            return Err(error);
        }

        let length = length.unwrap_or(0);
        memory.charge(length)?;
        if length >= MIN_HUGE_PAGE_LENGTH {
            let mut buffer = wayfront::zeroed_bytes(length.try_into().unwrap_or(usize::MAX))
                .map_err(|_| memory.make_io_error(io::ErrorKind::OutOfMemory.into()))?;
            bytes
                .chain(source)
                .read_exact(&mut buffer)
                .map_err(|error| memory.make_io_error(error))?;
            return Self::within(name, buffer, max_bytes);
        }
        bytes.reserve_exact((length as usize).saturating_sub(prefix_length));
        let max_remaining = max_bytes.saturating_add(1).saturating_sub(prefix_length as u64);
        source
            .take(max_remaining)
            .read_to_end(&mut bytes)
            .map_err(|error| memory.make_io_error(error))?;
        Self::within(name, bytes, max_bytes)
    }

    /// The file's name in messages.
    pub fn name(&self) -> &str {
        &self.memory.file
    }

    /// The text as UTF-8 bytes, which every offset refers to.
    pub(crate) fn bytes(&self) -> &[u8] {
        &(*self.bytes).as_ref()[self.bom_length..]
    }

    /// The text as a string. It takes linear time.
    pub(crate) fn as_str(&self) -> &str {
        to_str(self.bytes())
    }

    /// An error that points at a byte offset.
    #[cold]
    #[doc(hidden)]
    pub fn error(&self, offset: usize, message: Message) -> Error {
        Source::from_text(self).error(offset, message)
    }

    /// An error that points just past the last non-whitespace character.
    #[cold]
    #[doc(hidden)]
    pub fn error_at_end(&self, message: Message) -> Error {
        Source::from_text(self).error_at_end(message)
    }
}

impl<'a> Source<'a> {
    pub(crate) fn from_text(text: &'a Text) -> Self {
        Self { name: text.name(), bytes: text.bytes() }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("name", &self.name()).finish_non_exhaustive()
    }
}
