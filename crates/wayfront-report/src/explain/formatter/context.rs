//! The formatter's state, and limits on the length of user-provided text.

use std::cell::RefCell;
use std::collections::HashMap;

use wayfront::message::Message;
use wayfront_formats::internal::escape;

use crate::Language;
use crate::explain::subject::Subject;

/// The maximum number of characters of a user-provided name, and of a sentence with several.
pub const MAX_NAME_LENGTH: usize = 24;
pub const MAX_SENTENCE_LENGTH: usize = 200;

/// Formats the sentences about one subject in one language. They are safe to print.
pub struct ExplanationFormatter<'a> {
    pub subject: &'a Subject<'a>,
    pub language: Language,
    // A replay has thousands of sentences, which share these phrases.
    /// By the bits of a cost.
    pub(super) time_cache: RefCell<HashMap<u64, String>>,
    /// By label index.
    pub(super) state_cache: RefCell<HashMap<u32, Option<String>>>,
}

impl<'a> ExplanationFormatter<'a> {
    pub fn new(subject: &'a Subject<'a>, language: Language) -> Self {
        Self { subject, language, time_cache: RefCell::default(), state_cache: RefCell::default() }
    }

    pub fn format(&self, message: &Message) -> String {
        self.language.format(message)
    }
}

/// Escapes and truncates user-provided `text`, so that it cannot make a page large.
pub fn sanitize_name(text: &str) -> String {
    escape(&truncate_text(text, MAX_NAME_LENGTH))
}

pub fn truncate_text(text: &str, max_length: usize) -> String {
    match text.char_indices().nth(max_length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
