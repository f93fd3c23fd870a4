//! The parts that all replies share: JSON, text in both languages, and errors.

use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use wayfront::message;
use wayfront::message::Message;
use wayfront_formats::Note;
use wayfront_formats::internal::Catalog;
use wayfront_report::Language;

pub type Result<T> = std::result::Result<T, Error>;

/// A value for each language, so that the page can switch without another request.
#[derive(Debug, Serialize)]
pub struct Localized<T> {
    en: T,
    ko: T,
}

impl<T> Localized<T> {
    pub fn new(format: impl Fn(Language) -> T) -> Self {
        Self { en: format(Language::English), ko: format(Language::Korean) }
    }
}

pub fn localize_message(message: &Message) -> Localized<String> {
    Localized::new(|language| language.format(message))
}

pub fn localize_lines(lines: &[Message]) -> Localized<Vec<String>> {
    Localized::new(|language| lines.iter().map(|line| language.format(line)).collect())
}

pub fn localize_notes(notes: &[Note]) -> Vec<Localized<String>> {
    notes.iter().map(|note| localize_message(&note.to_message())).collect()
}

pub fn to_json(reply: impl Serialize) -> Result<Box<RawValue>> {
    Ok(to_raw_value(&reply)?)
}

/// An error for the user. It serializes as `{ en, ko, namesOption }`.
#[derive(Debug)]
pub struct Error(pub Message);

impl Error {
    pub fn in_file(file: &str, text: Message, help: Message) -> Self {
        Self(message!("error-with-help", error = message!("in-file", file, text), help))
    }

    /// Whether the message calls `OPTION`, in which case it depends on how options are spelled.
    fn names_option(&self) -> bool {
        static WITHOUT_OPTIONS: LazyLock<Catalog> =
            LazyLock::new(|| Language::Korean.load_catalog(|_| String::new()));
        // Only the Korean catalog has the core crate's errors.
        WITHOUT_OPTIONS.format(&self.0) != Language::Korean.format(&self.0)
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Fields {
            #[serde(flatten)]
            text: Localized<String>,
            names_option: bool,
        }
        let text = localize_message(&self.0);
        Fields { text, names_option: self.names_option() }.serialize(serializer)
    }
}

macro_rules! impl_from_error {
    ($($kind:ty),+ => |$error:ident| $message:expr) => {$(
        impl From<$kind> for Error {
            fn from($error: $kind) -> Self {
                Self($message)
            }
        }
    )+};
}

impl_from_error!(wayfront::Error, wayfront_formats::Error => |error| error.to_message());
impl_from_error!(serde_json::Error, toml_edit::TomlError, base64::DecodeError => |error| {
    Message::from_external(error)
});

#[test]
fn an_error_has_both_languages_and_reports_whether_it_names_an_option() {
    let with_option = serde_json::json!(Error(message!("audit-not-optimal")));
    assert_eq!(with_option["namesOption"], true);
    assert_ne!(with_option["en"], with_option["ko"]);
    let with_dashes = serde_json::json!(Error(message!("web-unknown-rule", name = "--exact")));
    assert_eq!(with_dashes["namesOption"], false);
}
