//! Character classification, UTF-8 iteration and escaping for the terminal.

/// The class of a character in numeric text.
///
/// A reader whose tiles may be spaces or commas consults its legend first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// An ASCII or full-width digit, with its value.
    Digit(u8),
    /// A space of any width, or a tab.
    Space,
    /// A comma, a semicolon, or the quote that spreadsheets put around a value.
    Separator,
    /// A zero-width character, which readers ignore.
    Invisible,
    /// Anything else.
    Other,
}

impl Class {
    /// The class of `character`.
    #[inline]
    pub(crate) fn from_char(character: char) -> Self {
        match character {
            '0'..='9' => Self::Digit(character as u8 - b'0'),
            ' ' => Self::Space,
            ',' | ';' | '"' | '，' | '；' => Self::Separator,
            '０'..='９' => Self::Digit((character as u32 - '０' as u32) as u8),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Self::Invisible,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Other,
        }
    }

    /// Whether it is a digit or some other part of a token.
    #[inline]
    pub(crate) fn is_content(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Other)
    }
}

/// Maps digits and spaces to ASCII, and invisible characters to `None`.
pub(crate) fn normalize(character: char) -> Option<char> {
    match Class::from_char(character) {
        Class::Digit(digit) => Some(char::from(b'0' + digit)),
        Class::Space => Some(' '),
        Class::Invisible => None,
        _ => Some(character),
    }
}

/// Whether `character` terminates a field: any separator except a quote.
#[inline]
pub(crate) fn is_delimiter(character: char) -> bool {
    character != '"' && Class::from_char(character) == Class::Separator
}

/// Converts a slice of decoded text to a string.
#[inline]
pub(crate) fn to_str(bytes: &[u8]) -> &str {
    str::from_utf8(bytes)
        .expect("text is validated when decoded, and split only between characters")
}

/// The characters of `bytes`, each with its offset. Bytes that are not UTF-8 give U+FFFD.
#[inline]
pub(crate) fn characters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut next_offset = 0;
    std::iter::from_fn(move || {
        let offset = next_offset;
        let (character, length) = match *bytes.get(offset)? {
            byte @ ..0x80 => (char::from(byte), 1),
            _ => decode_multibyte_character(&bytes[offset..]),
        };
        next_offset += length;
        Some((offset, character))
    })
}

#[cold]
fn decode_multibyte_character(bytes: &[u8]) -> (char, usize) {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
    let first = chunk.and_then(|chunk| chunk.valid().chars().next());
    first.map_or((char::REPLACEMENT_CHARACTER, 1), |first| (first, first.len_utf8()))
}

/// Escapes the control, bidirectional and zero-width characters in `text`, for safe display.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    text.chars().for_each(|character| push_escaped(&mut escaped, character));
    escaped
}

pub(crate) fn push_escaped(escaped: &mut String, character: char) {
    let is_layout_control = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_control()
        || is_layout_control
        || Class::from_char(character) == Class::Invisible
    {
        escaped.extend(character.escape_default());
    } else {
        escaped.push(character);
    }
}
