//! Small YAML settings files.

use std::collections::HashMap;

use wayfront::message;
use wayfront::message::Message;
use yaml_rust2::parser::{Event, Parser};

use crate::excerpt::shorten;
use crate::{Error, Result, Text};

const MAX_KIBIBYTES: usize = 64;
const MAX_DEPTH: usize = 16;

/// The scalars of a mapping. Those of a directly nested mapping have the keys `outer/inner`.
pub struct Settings<'a> {
    text: &'a Text,
    /// What the file describes, such as "a ROS map".
    subject: Message,
    /// Each key's value and the value's offset.
    values: HashMap<String, (String, usize)>,
}

/// A mapping or a sequence whose end event has not been parsed yet.
struct OpenCollection {
    /// The prefix of its keys, or `None` if its entries are discarded.
    prefix: Option<String>,
    /// The key whose value is the next event.
    key: Option<String>,
}

impl<'a> Settings<'a> {
    /// Consumes parser events, since building a tree would expand aliases without bound.
    pub fn parse(text: &'a Text, subject: Message) -> Result<Self> {
        let make_limit_error =
            |cause: Message| Err(Error::malformed(text.name(), cause).past_limit());
        if text.bytes().len() > MAX_KIBIBYTES * 1024 {
            return make_limit_error(message!("yaml-too-large", subject, max = MAX_KIBIBYTES));
        }
        let source = text.as_str();
        let offsets: Vec<_> = source.char_indices().map(|(offset, _)| offset).collect();
        let get_offset = |index: usize| offsets.get(index).copied().unwrap_or(source.len());
        let (mut parser, mut values) = (Parser::new_from_str(source), HashMap::new());
        let mut stack = Vec::<OpenCollection>::new();
        loop {
            let (event, marker) = parser.next_token().map_err(|error| {
                let cause = message!("yaml-syntax", cause = error.info());
                text.error(get_offset(error.marker().index()), cause)
            })?;
            let (offset, depth) = (get_offset(marker.index()), stack.len());
            let is_mapping = matches!(event, Event::MappingStart(..));
            let starts_collection = is_mapping || matches!(event, Event::SequenceStart(..));
            let value = match event {
                Event::StreamEnd => return Ok(Self { text, subject, values }),
                Event::MappingEnd | Event::SequenceEnd => {
                    stack.pop();
                    continue;
                }
                _ if starts_collection && depth == MAX_DEPTH => {
                    return make_limit_error(message!("yaml-too-deep", subject, max = MAX_DEPTH));
                }
                Event::Scalar(value, ..) => value,
                Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..) => {
                    String::new()
                }
                _ => continue,
            };
            let mut child_prefix = (depth == 0).then(String::new);
            if let Some(OpenCollection { prefix: Some(prefix), key }) = stack.last_mut() {
                match key.take().map(|key| format!("{prefix}{key}")) {
                    None => *key = Some(value),
                    Some(key) if values.contains_key(&key) => {
                        let cause = message!("yaml-duplicate-key", key = shorten(key.as_bytes()));
                        return Err(text
                            .error(offset, cause)
                            .help(message!("yaml-duplicate-key-help")));
                    }
                    Some(key) => {
                        child_prefix = (depth == 1).then(|| format!("{key}/"));
                        values.insert(key, (value, offset));
                    }
                }
            }
            if starts_collection {
                stack.push(OpenCollection {
                    prefix: child_prefix.filter(|_| is_mapping),
                    key: None,
                });
            }
        }
    }

    /// The keys, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// Parses an optional setting. `parse` returns `None` for an invalid value.
    pub fn optional<'b, T>(
        &'b self,
        key: &str,
        example: &str,
        parse: impl Fn(&'b str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some((value, offset)) = self.values.get(key) else { return Ok(None) };
        parse(value).map(Some).ok_or_else(|| {
            let cause = message!("yaml-invalid-value", key, value = shorten(value.as_bytes()));
            self.text.error(*offset, cause).help(make_help(key, example))
        })
    }

    pub(crate) fn get<'b, T>(
        &'b self,
        key: &str,
        example: &str,
        parse: impl Fn(&'b str) -> Option<T>,
    ) -> Result<T> {
        self.optional(key, example, parse)?.ok_or_else(|| {
            let cause = message!("yaml-missing-key", key, subject = self.subject);
            self.text.error_at_end(cause).help(make_help(key, example))
        })
    }
}

fn make_help(key: &str, example: &str) -> Message {
    let key = key.rsplit('/').next().unwrap_or(key);
    message!("yaml-example-help", key, example)
}
