//! The language that `--lang` selects, which applies to the whole process.

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wayfront_report::Language;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// Only the first call has an effect.
pub fn set_language(language: Language) {
    let _ = LANGUAGE.set(language);
}

pub fn get_language() -> Language {
    LANGUAGE.get().copied().unwrap_or(Language::English)
}

pub fn make_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code))
        .map(|code| parse_code(&code).expect("clap accepts only the listed codes"))
}

/// Finds the last `--lang` in `arguments`, for a command line that clap has rejected.
pub fn find_in_arguments(arguments: impl Iterator<Item = OsString>) -> Option<Language> {
    let mut options = arguments.take_while(|argument| argument != "--");
    let mut language = None;
    while let Some(option) = options.next() {
        if option == "--lang" {
            language = options.next().and_then(|code| parse_code(&code.to_string_lossy()));
        } else if let Some(code) = option.to_string_lossy().strip_prefix("--lang=") {
            language = parse_code(code);
        }
    }
    language
}

fn parse_code(code: &str) -> Option<Language> {
    Language::ALL.into_iter().find(|language| language.code() == code)
}
