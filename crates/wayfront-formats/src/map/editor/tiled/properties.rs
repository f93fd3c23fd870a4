//! Custom properties as a file stores them, before their types are applied.

use std::path::Path;

use serde_json::Value;
use wayfront::message;

use super::element::{Element, MAX_DEPTH, Node, format_scalar};
use crate::Result;
use crate::map::{Context, linked};

#[derive(PartialEq)]
pub(super) struct Property {
    /// Empty for an item of a list.
    pub name: String,
    /// The name of its class or enum. JSON has none for a member of a class.
    pub custom_type: Option<String>,
    pub value: PropertyValue,
}

#[derive(PartialEq)]
pub(super) enum PropertyValue {
    Scalar {
        text: String,
        is_integer: bool,
    },
    /// Only the members that are set.
    Class(Vec<Property>),
    List(Vec<Property>),
}

/// Reads the properties in `list`, whose file is in `directory`.
pub(super) fn read_properties(
    context: &mut Context<'_>,
    list: Option<Element<'_>>,
    directory: Option<&Path>,
) -> Result<Vec<Property>> {
    Reader { context, directory }.read_list(list, "property", 0)
}

impl Element<'_> {
    /// Records the files that its properties name, for an element whose properties match no rule.
    pub fn record_file_properties(
        self,
        context: &mut Context<'_>,
        directory: Option<&Path>,
    ) -> Result<()> {
        read_properties(context, self.child("properties"), directory).map(drop)
    }
}

struct Reader<'a, 'b> {
    context: &'a mut Context<'b>,
    directory: Option<&'a Path>,
}

impl Reader<'_, '_> {
    /// `tag` is that of the entries in XML.
    fn read_list(
        &mut self,
        list: Option<Element<'_>>,
        tag: &str,
        depth: usize,
    ) -> Result<Vec<Property>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        if depth > MAX_DEPTH {
            return Err(list.error(message!("editor-properties-too-deep", max_depth = MAX_DEPTH)));
        }
        let mut properties = Vec::new();
        // In JSON, a class's members, and every list before Tiled 1.2.
        for (name, value) in list.members() {
            let value = self.read_json_value(value, depth)?;
            properties.push(Property { name: name.to_owned(), custom_type: None, value });
        }
        for entry in list.items(tag) {
            properties.push(self.read_entry(entry, depth)?);
        }
        self.context.memory.charge(2 * size_of_val(&properties[..]) as u64)?;
        Ok(properties)
    }

    fn read_entry(&mut self, entry: Element<'_>, depth: usize) -> Result<Property> {
        let stored_type = entry.get("type").unwrap_or_default();
        let value = match entry.node {
            Node::Json(object) => self.read_json_value(entry.with_json(&object["value"]), depth)?,
            Node::Xml(_) if stored_type == "list" => {
                PropertyValue::List(self.read_list(Some(entry), "item", depth + 1)?)
            }
            Node::Xml(_) if stored_type == "class" || entry.child("properties").is_some() => {
                PropertyValue::Class(self.read_list(
                    entry.child("properties"),
                    "property",
                    depth + 1,
                )?)
            }
            Node::Xml(node) => {
                // An object types file has `default`, and a string of several lines is the text.
                let text = node.get_attribute("value").or(node.get_attribute("default"));
                let text = text.unwrap_or(node.leading_text()).to_owned();
                PropertyValue::Scalar { text, is_integer: stored_type == "int" }
            }
        };
        if let PropertyValue::Scalar { text, .. } = &value
            && stored_type == "file"
        {
            linked::record_path(self.context, self.directory, text)?;
        }
        let name = entry.get_non_empty("name").unwrap_or_default();
        // A project spells the key in camel case.
        let custom_type =
            entry.get_non_empty("propertytype").or_else(|| entry.get_non_empty("propertyType"));
        Ok(Property { name, custom_type, value })
    }

    fn read_json_value(&mut self, element: Element<'_>, depth: usize) -> Result<PropertyValue> {
        let mut read_nested = || self.read_list(Some(element), "", depth + 1);
        Ok(match element.node {
            Node::Json(Value::Object(_)) => PropertyValue::Class(read_nested()?),
            Node::Json(value) if let Some(text) = format_scalar(value) => {
                PropertyValue::Scalar { text: text.into_owned(), is_integer: value.is_i64() }
            }
            _ => PropertyValue::List(read_nested()?),
        })
    }
}
