//! One interface to Tiled's XML and JSON, which use the same names for nearly everything.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::Value;
use wayfront::message;

use super::xml::{self, Document};
use crate::excerpt::shorten;
use crate::map::editor::json;
use crate::map::{Context, linked};
use crate::{Error, MemoryBudget, Message, Result, Text};

/// Maximum nesting of groups and of properties, which bounds the readers' recursion.
pub(super) const MAX_DEPTH: usize = 40;
/// Maximum magnitude of an integer coordinate or length.
pub(super) const MAX_COORDINATE: i64 = 1 << 24;
/// Exclusive bound on the magnitude of any number, which also excludes infinity and NaN.
pub(super) const MAX_MAGNITUDE: f64 = 1e12;

pub(super) enum Tree<'a> {
    Xml(Document<'a>),
    Json(Value),
}

/// A kind of file that a map refers to.
pub(super) struct LinkedFormat {
    /// The ID of the message that names the format.
    pub name_id: &'static str,
    pub matches_root: fn(Element<'_>) -> bool,
}

impl LinkedFormat {
    /// Parses the file at `path`, and calls `read_root` if it is in this format. Only errors from
    /// `read_root` quote the file.
    pub fn read<T>(
        &self,
        context: &mut Context<'_>,
        path: &Path,
        read_root: impl FnOnce(&mut Context<'_>, Element<'_>) -> Result<T>,
    ) -> Result<T> {
        let expected = Message::new(self.name_id);
        let text = linked::read_text(context, path, &expected)?;
        let tree = Tree::parse(&text, &mut context.memory)
            .map_err(|error| linked::redact_error(context, path, &expected, error))?;
        let root = tree.root(&text);
        if !(self.matches_root)(root) {
            return Err(linked::make_format_error(context, path, &expected));
        }
        read_root(context, root)
    }
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a Text, memory: &mut MemoryBudget) -> Result<Self> {
        let count = |byte| memchr::memchr_iter(byte, text.bytes()).count() as u64;
        memory.charge(text.bytes().len() as u64)?;
        if text.bytes().trim_ascii_start().first().is_some_and(|byte| b"{[".contains(byte)) {
            // Upper bounds on what `serde_json` allocates for an object, an array and an item.
            memory.charge(640 * count(b'{') + 128 * count(b'[') + 64 * count(b','))?;
            return json::parse(text).map(Self::Json);
        }
        Document::parse(text, memory).map(Self::Xml)
    }

    pub fn root(&'a self, text: &'a Text) -> Element<'a> {
        let node = match self {
            Self::Xml(document) => Node::Xml(document.root()),
            Self::Json(value) => Node::Json(value),
        };
        Element { text, node }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(xml::Node<'a>),
    Json(&'a Value),
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    text: &'a Text,
    pub node: Node<'a>,
}

pub(super) fn format_scalar(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
        _ => Some(value.to_string().into()),
    }
}

impl<'a> Element<'a> {
    pub fn error(self, cause: Message) -> Error {
        if let Node::Xml(node) = self.node {
            return self.text.error(node.offset(), cause);
        }
        // Parsed JSON has no offsets, so identify the element by its name or ID.
        let message = ["name", "id"].into_iter().find_map(|key| {
            let value = shorten(self.get_non_empty(key)?.as_bytes());
            Some(message!("editor-in-json-element", key, value, cause))
        });
        Error::malformed(self.text.name(), message.unwrap_or(cause))
    }

    /// Its tag, or its `type` in JSON.
    pub fn tag(self) -> &'a str {
        match self.node {
            Node::Xml(node) => node.name(),
            Node::Json(value) => value["type"].as_str().unwrap_or_default(),
        }
    }

    /// Whether its tag is `tag`. Old JSON has no `type`, and is recognized by its `required_key`.
    pub fn is_root(self, tag: &str, required_key: &str) -> bool {
        self.tag() == tag || (self.tag().is_empty() && self.child(required_key).is_some())
    }

    pub fn get(self, key: &str) -> Option<Cow<'a, str>> {
        match self.node {
            Node::Xml(node) => node.get_attribute(key).map(Cow::from),
            Node::Json(value) => format_scalar(&value[key]),
        }
    }

    pub fn get_non_empty(self, key: &str) -> Option<String> {
        self.get(key).filter(|value| !value.is_empty()).map(Cow::into_owned)
    }

    /// Only Tiled 1.9 wrote the key as `class`.
    pub fn class(self) -> Option<String> {
        self.get_non_empty("type").or_else(|| self.get_non_empty("class"))
    }

    pub fn read_float(self, key: &str) -> Result<Option<f64>> {
        let parse = |text: Cow<'_, str>| {
            let number =
                text.trim().parse().ok().filter(|number: &f64| number.abs() < MAX_MAGNITUDE);
            number.ok_or_else(|| self.error(message!("editor-expected-number", key)))
        };
        self.get(key).map(parse).transpose()
    }

    /// The values of two `keys`, each 0 by default.
    pub fn read_pair(self, keys: [&str; 2]) -> Result<[f64; 2]> {
        let [x, y] = keys.map(|key| self.read_float(key));
        Ok([x?.unwrap_or(0.0), y?.unwrap_or(0.0)])
    }

    pub fn read_integer(self, key: &str, range: RangeInclusive<i64>) -> Result<i64> {
        let number = self.read_float(key).ok().flatten().filter(|number| number.fract() == 0.0);
        number.map(|number| number as i64).filter(|number| range.contains(number)).ok_or_else(
            || {
                self.error(message!(
                    "editor-expected-integer",
                    key,
                    min = range.start(),
                    max = range.end()
                ))
            },
        )
    }

    /// The children with one of these `tags` in XML, or the items of the list `key` in JSON.
    pub fn children(self, tags: &[&str], key: &str) -> Vec<Self> {
        let with_node = |node| Self { node, ..self };
        match self.node {
            Node::Xml(node) => {
                let matching = node.children().filter(|child| tags.contains(&child.name()));
                matching.map(Node::Xml).map(with_node).collect()
            }
            Node::Json(value) => {
                value[key].as_array().into_iter().flatten().map(Node::Json).map(with_node).collect()
            }
        }
    }

    /// The child element, or the member that is neither null nor false.
    pub fn child(self, name: &str) -> Option<Self> {
        let node = match self.node {
            Node::Xml(node) => Node::Xml(node.children().find(|child| child.name() == name)?),
            Node::Json(value) => match &value[name] {
                Value::Null | Value::Bool(false) => return None,
                member => Node::Json(member),
            },
        };
        Some(Self { node, ..self })
    }

    /// Records the image of a tileset, a tile or an image layer, whose file is in `directory`.
    pub fn record_image(self, context: &mut Context<'_>, directory: Option<&Path>) -> Result<()> {
        let source =
            self.get_non_empty("image").or_else(|| self.child("image")?.get_non_empty("source"));
        source.map_or(Ok(()), |source| linked::record_path(context, directory, &source))
    }

    /// Another `value` in the same file.
    pub fn with_json(self, value: &'a Value) -> Self {
        Self { node: Node::Json(value), ..self }
    }

    /// The items of a JSON array, or the child elements with `tag`.
    pub fn items(self, tag: &str) -> Vec<Self> {
        match self.node {
            Node::Json(Value::Array(items)) => {
                items.iter().map(|item| self.with_json(item)).collect()
            }
            _ => self.children(&[tag], ""),
        }
    }

    /// The members of a JSON object.
    pub fn members(self) -> Vec<(&'a str, Self)> {
        let Node::Json(Value::Object(members)) = self.node else { return Vec::new() };
        members.iter().map(|(key, value)| (key.as_str(), self.with_json(value))).collect()
    }
}
