//! Usage errors as messages. clap formats its errors only in English.

use std::error::Error;
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use wayfront::message;
use wayfront::message::{Argument, Message};
use wayfront_report::Language;

use crate::failure::{add_help, join_lines};

/// The error of a value parser. clap displays it in English.
#[derive(Debug)]
pub struct ValueError(pub Message);

impl fmt::Display for ValueError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Language::English.format(&self.0))
    }
}

impl Error for ValueError {}

/// The cause of `error`, with suggestions and the usage line. `None` for `--help` and `--version`.
pub fn describe_error(error: &clap::Error) -> Option<Message> {
    let mut text = describe_cause(error)?;
    let valid_values = [ContextKind::ValidValue, ContextKind::ValidSubcommand];
    let values = valid_values.map(|kind| get_values(error, kind)).concat();
    if !values.is_empty() {
        text = add_help(text, message!("usage-possible-values", values));
    }
    let suggestions =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    for name in suggestions.into_iter().flat_map(|kind| get_values(error, kind)) {
        text = add_help(text, message!("suggest-nearest", name));
    }
    if let Some(usage) = error.get(ContextKind::Usage) {
        // clap repeats the options that were given, which makes `--lang` look required.
        let usage = Argument::Formatted(
            usage.to_string().replacen("Usage: ", "", 1).replace(" --lang <LANG>", ""),
        );
        text = join_lines(text, message!("usage-synopsis", usage));
    }
    Some(join_lines(text, message!("usage-see-help")))
}

fn describe_cause(error: &clap::Error) -> Option<Message> {
    let get_text = |kind| get_values(error, kind).join(", ");
    let argument = get_text(ContextKind::InvalidArg);
    let value = get_text(ContextKind::InvalidValue);
    Some(match error.kind() {
        ErrorKind::UnknownArgument => message!("usage-unknown-argument", argument),
        ErrorKind::InvalidSubcommand => {
            message!("usage-unknown-subcommand", name = get_text(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => message!("usage-missing-subcommand"),
        ErrorKind::MissingRequiredArgument => message!("usage-missing-argument", argument),
        ErrorKind::InvalidValue if value.is_empty() => message!("usage-missing-value", argument),
        ErrorKind::InvalidValue => message!("usage-invalid-value", argument, value),
        ErrorKind::ValueValidation => {
            let text = message!("usage-invalid-value", argument, value);
            match error.source() {
                Some(source) => add_help(text, describe_value_error(source)),
                None => text,
            }
        }
        ErrorKind::ArgumentConflict => match get_text(ContextKind::PriorArg) {
            other if other == argument => message!("usage-repeated-argument", argument),
            other => message!("usage-conflict", argument, other),
        },
        ErrorKind::TooManyValues => message!("usage-unexpected-value", argument, value),
        ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            let actual = get_text(ContextKind::ActualNumValues);
            message!("usage-value-count", argument, actual)
        }
        ErrorKind::InvalidUtf8 => message!("usage-invalid-utf8"),
        _ => return None,
    })
}

fn describe_value_error(error: &(dyn Error + 'static)) -> Message {
    if let Some(ValueError(message)) = error.downcast_ref::<ValueError>() {
        return message.clone();
    }
    match error.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow) => message!("usage-integer-overflow"),
        Some(_) => message!("usage-expected-integer"),
        // clap reports a value outside a range only as text.
        None => {
            let text = error.to_string();
            match text.split_once(" is not in ").and_then(|(_, range)| range.split_once("..=")) {
                Some((min, max)) => message!("usage-out-of-range", min, max),
                None => Message::from_external(text),
            }
        }
    }
}

fn get_values(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        None | Some(ContextValue::None) => Vec::new(),
        Some(ContextValue::Strings(values)) => values.clone(),
        Some(value) => vec![value.to_string()],
    }
}
