//! Errors and notes, as data that each front end formats for itself.

use std::fmt::{self, Display};

use wayfront::message;
use wayfront::message::{Argument, Message};

use crate::catalog::ENGLISH;
use crate::excerpt::Excerpt;

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It does not follow its format.
    Malformed,
    /// A quantity in it exceeds a documented limit, regardless of the rest of the file.
    PastLimit,
    /// It needs more memory than the caller allowed.
    TooLong,
    /// Reading the file or allocating memory failed.
    System,
}

/// An error in a file. It displays the location, the cause, an excerpt and how to fix it, and is
/// safe to print on a terminal.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    file: String,
    cause: Message,
    excerpt: Option<Excerpt>,
    help: Option<Message>,
}

impl Error {
    /// An error in the file as a whole. [`Text::error`](crate::Text::error) gives a located one.
    #[cold]
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, file: &str, cause: Message) -> Self {
        let (file, cause) = (file.to_owned(), cause);
        Self(Box::new(Details { kind, file, cause, excerpt: None, help: None }))
    }

    #[cold]
    pub(crate) fn malformed(file: &str, cause: Message) -> Self {
        Self::new(ErrorKind::Malformed, file, cause)
    }

    /// Sets the likely fix.
    #[must_use]
    #[doc(hidden)]
    pub fn help(mut self, help: Message) -> Self {
        self.0.help = Some(help);
        self
    }

    /// Adds an alternative fix.
    pub(crate) fn or_help(mut self, second: Message) -> Self {
        self.0.help = Some(match self.0.help.take() {
            Some(first) => message!("help-alternatives", first, second),
            None => second,
        });
        self
    }

    /// The note for an error that `action` worked around.
    pub(crate) fn to_note(&self, action: Message) -> Note {
        let text = message!("note-workaround", action = action, cause = self.0.cause);
        match self.location() {
            Some((line, _)) => Note::at_line(&self.0.file, line, text),
            None => Note::in_file(&self.0.file, text),
        }
    }

    pub(crate) fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn past_limit(self) -> Self {
        self.with_kind(ErrorKind::PastLimit)
    }

    /// The category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line and column, counted from 1 as editors do.
    pub fn location(&self) -> Option<(usize, usize)> {
        self.0.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// The whole error as data, which a front end formats with its own catalog.
    #[doc(hidden)]
    pub fn to_message(&self) -> Message {
        let Details { file, cause: text, excerpt, help, .. } = &*self.0;
        let error = match excerpt {
            Some(excerpt @ Excerpt { line, column, .. }) => {
                let excerpt = Argument::Formatted(excerpt.to_string());
                message!("at-column", file, line, column, text, excerpt)
            }
            None => message!("in-file", file, text),
        };
        match help {
            Some(help) => message!("error-with-help", error, help),
            None => error,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ENGLISH.format(&self.to_message()))
    }
}

impl std::error::Error for Error {}

/// The cause of an XML error. `quick-xml` displays only its category, and the detail is its source.
pub(crate) fn describe_xml_error(error: &quick_xml::Error) -> Message {
    Message::from_external(std::error::Error::source(error).unwrap_or(error))
}

/// Something that a reader skipped or chose, which should be shown to its user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note(pub(crate) Message);

impl Note {
    pub(crate) fn in_file(file: &str, text: Message) -> Self {
        Self(message!("in-file", file, text))
    }

    pub(crate) fn at_line(file: &str, line: usize, text: Message) -> Self {
        Self(message!("at-line", file, line, text))
    }

    /// As [`Error::to_message`].
    #[doc(hidden)]
    pub fn to_message(&self) -> Message {
        self.0.clone()
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ENGLISH.format(&self.0))
    }
}
