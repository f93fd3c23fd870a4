//! Formats a [`Message`] with a [Fluent](https://projectfluent.org) catalog.
//!
//! The catalogs are in `wayfront-report`, except the readers' English one: this crate's public
//! errors implement `Display` without that crate.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use wayfront::message::{Argument, Message};

use crate::characters::escape;

/// The English catalog of the readers.
pub const READER_MESSAGES: &[&str] = &[
    include_str!("../locales/en/readers.ftl"),
    include_str!("../locales/en/rules.ftl"),
    include_str!("../locales/en/graph-files.ftl"),
    include_str!("../locales/en/map-files.ftl"),
    include_str!("../locales/en/editor-files.ftl"),
];

/// The catalog that `Display` uses.
pub(crate) static ENGLISH: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::new("en", READER_MESSAGES, format_flag));

/// Spells an option as the command does.
pub fn format_flag(option_name: &str) -> String {
    format!("--{option_name}")
}

type Bundle = FluentBundle<FluentResource>;

/// The messages of one language.
///
/// Parsing them all would triple the time of a small command, so each source is parsed on first
/// use. A message can therefore refer only to messages of its own source.
pub struct Catalog {
    locale: &'static str,
    sources: Vec<(&'static str, OnceLock<Bundle>)>,
    format_option: fn(&str) -> String,
}

impl Catalog {
    /// `format_option` implements `OPTION("name")`, as each front end spells options differently.
    pub fn new(
        locale: &'static str,
        sources: &[&'static str],
        format_option: fn(&str) -> String,
    ) -> Self {
        let sources = sources.iter().map(|&source| (source, OnceLock::new())).collect();
        Self { locale, sources, format_option }
    }

    fn parse_source(&self, source: &str) -> Bundle {
        let Self { locale, format_option, .. } = *self;
        let mut bundle = Bundle::new_concurrent(vec![locale.parse().expect("valid locale")]);
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source.into()).map_err(|(_, errors)| errors);
        bundle.add_resource(resource.expect("valid catalog")).expect("unique message IDs");
        bundle
            .add_function("OPTION", move |arguments, _| match arguments {
                [FluentValue::String(name)] => format_option(name).into(),
                _ => FluentValue::Error,
            })
            .expect("unique function name");
        bundle
    }

    fn find_bundle(&self, id: &str) -> Option<&Bundle> {
        let mut parsed_bundles = self.sources.iter().filter_map(|(_, bundle)| bundle.get());
        parsed_bundles.find(|bundle| bundle.has_message(id)).or_else(|| {
            let definition = format!("\n{id} =");
            let (source, bundle) =
                self.sources.iter().find(|(source, _)| source.contains(&definition))?;
            Some(bundle.get_or_init(|| self.parse_source(source)))
        })
    }

    /// The text of `message`, which is safe to print on a terminal.
    pub fn format(&self, message: &Message) -> String {
        let entry = (self.find_bundle(message.id))
            .and_then(|bundle| Some((bundle, bundle.get_message(message.id)?.value()?)));
        let Some((bundle, pattern)) = entry else {
            debug_assert!(message.english.is_some(), "no message has the ID {:?}", message.id);
            return escape(message.english.as_deref().unwrap_or(message.id));
        };
        let arguments: FluentArgs = (message.arguments.iter())
            .map(|(name, argument)| (*name, self.convert_argument(argument)))
            .collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "message {:?}: {errors:?}", message.id);
        text.into_owned()
    }

    fn convert_argument<'a>(&self, argument: &'a Argument) -> FluentValue<'a> {
        // Fluent's numbers are floats, so a large integer is passed as text to keep its digits.
        if let Argument::Integer(integer) = argument
            && let Ok(small_integer) = i32::try_from(*integer)
        {
            return small_integer.into();
        }
        FluentValue::String(self.format_argument(argument))
    }

    fn format_argument<'a>(&self, argument: &'a Argument) -> Cow<'a, str> {
        match argument {
            Argument::Text(text) => escape(text).into(),
            Argument::Formatted(text) => text.into(),
            Argument::Integer(integer) => integer.to_string().into(),
            Argument::Message(message) => self.format(message).into(),
            Argument::List(items) => {
                Vec::from_iter(items.iter().map(|item| self.format_argument(item)))
                    .join(", ")
                    .into()
            }
        }
    }
}

#[test]
fn arguments_keep_their_digits_and_cannot_control_the_terminal() {
    let source = "\nexample = { OPTION(\"from\") } { $count } { $count ->\n [one] cell\n *[other] cells\n }: { $names }";
    let catalog = Catalog::new("en", &[source], format_flag);
    let format = |count: u64| {
        catalog.format(&wayfront::message!("example", count, names = vec!["a\x1b", "{ $count }"]))
    };
    assert_eq!(format(1), "--from 1 cell: a\\u{1b}, { $count }");
    assert_eq!(format(u64::MAX), "--from 18446744073709551615 cells: a\\u{1b}, { $count }");
}
