//! Applies a project's classes and enums to properties.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use wayfront::message;

use super::element::{Element, MAX_DEPTH};
use super::project::{CustomType, TiledProject};
use super::properties::{Property, PropertyValue, read_properties};
use crate::Result;
use crate::map::Context;
use crate::map::editor::Properties;

/// Maximum number of members that one property expands to, since nested classes multiply.
const MAX_MEMBERS: usize = 1 << 16;
/// Estimated size of a key and its first value in [`Properties`], excluding their text.
const BYTES_PER_PROPERTY: usize = 256;

#[derive(Default)]
pub(super) struct CustomTypes {
    /// Loaded when the map first uses a class or an enum.
    project: Option<TiledProject>,
    /// By class and usage.
    class_defaults: HashMap<(String, &'static str), Arc<Properties>>,
    /// The enums that are stored as integers and that no project defines, by property key.
    pub undefined_enums: BTreeMap<String, String>,
}

/// The approximate memory use of `properties`.
pub(super) fn estimate_bytes(properties: &Properties) -> u64 {
    let values =
        properties.iter().flat_map(|(key, values)| values.iter().map(move |value| (key, value)));
    let bytes: usize =
        values.map(|(key, value)| BYTES_PER_PROPERTY + key.len() + value.len()).sum();
    bytes as u64
}

/// The properties of one owner, while they are expanded.
#[derive(Default)]
struct Expansion {
    properties: Properties,
    /// The number of members of the current top-level property.
    member_count: usize,
}

impl CustomTypes {
    /// The properties in `list`, whose file is in `directory`. A member of a class is named as in
    /// `door.locked`.
    pub fn read_properties(
        &mut self,
        context: &mut Context<'_>,
        list: Option<Element<'_>>,
        directory: Option<&Path>,
    ) -> Result<Properties> {
        let stored = read_properties(context, list, directory)?;
        self.expand_all(context, &stored)
    }

    /// The members of `class`, if the project lets it be the class of a `usage`, such as `tile`.
    pub fn get_class_defaults(
        &mut self,
        context: &mut Context<'_>,
        class: &str,
        usage: &'static str,
    ) -> Result<Arc<Properties>> {
        let key = (class.to_owned(), usage);
        if let Some(defaults) = self.class_defaults.get(&key) {
            return Ok(defaults.clone());
        }
        let defaults = match self.find_type(context, class, usage)?.as_deref() {
            Some(CustomType::Class { members }) => Arc::new(self.expand_all(context, members)?),
            _ => Arc::default(),
        };
        self.class_defaults.insert(key, defaults.clone());
        Ok(defaults)
    }

    fn find_type(
        &mut self,
        context: &mut Context<'_>,
        name: &str,
        usage: &str,
    ) -> Result<Option<Rc<CustomType>>> {
        if name.is_empty() {
            return Ok(None);
        }
        let project = match &mut self.project {
            Some(project) => project,
            unloaded => unloaded.insert(TiledProject::load(context)?),
        };
        project.find_type(context, name, usage)
    }

    fn expand_all(&mut self, context: &mut Context<'_>, stored: &[Property]) -> Result<Properties> {
        let mut expansion = Expansion::default();
        for property in stored {
            expansion.member_count = 0;
            self.expand(context, &mut expansion, &property.name, property, None, 0)?;
        }
        Ok(expansion.properties)
    }

    /// Adds `property` under `key`. `declaration` is the member of a class that it sets.
    fn expand(
        &mut self,
        context: &mut Context<'_>,
        expansion: &mut Expansion,
        key: &str,
        property: &Property,
        declaration: Option<&Property>,
        depth: usize,
    ) -> Result<()> {
        let type_name = property.custom_type.as_ref().or_else(|| declaration?.custom_type.as_ref());
        let type_name = type_name.map_or("", String::as_str);
        if depth > MAX_DEPTH || expansion.member_count > MAX_MEMBERS {
            let root = key.split('.').next().unwrap_or(key);
            let cause = message!(
                "editor-property-too-large",
                root,
                max_depth = MAX_DEPTH,
                max_members = MAX_MEMBERS
            );
            return Err(context.error(cause).past_limit());
        }
        let custom_type = self.find_type(context, type_name, "property")?;
        match &property.value {
            PropertyValue::List(items) => {
                // Even an empty list overrides an inherited one.
                expansion.properties.entry(key.to_owned()).or_default();
                for item in items {
                    self.expand(context, expansion, key, item, None, depth + 1)?;
                }
            }
            PropertyValue::Class(set_members) => {
                let declared = match custom_type.as_deref() {
                    Some(CustomType::Class { members }) => &members[..],
                    _ => &[],
                };
                let declarations: HashMap<_, _> =
                    declared.iter().map(|member| (&member.name, member)).collect();
                let set_names: HashSet<_> = set_members.iter().map(|member| &member.name).collect();
                let defaults = declared.iter().filter(|member| !set_names.contains(&member.name));
                for member in set_members.iter().chain(defaults) {
                    expansion.member_count += 1;
                    let (key, declaration) =
                        (format!("{key}.{}", member.name), declarations.get(&member.name));
                    self.expand(context, expansion, &key, member, declaration.copied(), depth + 1)?;
                }
            }
            PropertyValue::Scalar { text, is_integer } => {
                if *is_integer && !type_name.is_empty() && custom_type.is_none() {
                    self.undefined_enums.insert(key.to_owned(), type_name.to_owned());
                }
                let mut values = vec![text.as_str()];
                match custom_type.as_deref() {
                    Some(CustomType::Enum { values: names, has_flags }) if *is_integer => {
                        values.extend(decode_enum(text, names, *has_flags));
                    }
                    Some(CustomType::Enum { has_flags: false, .. }) => {}
                    _ if !type_name.is_empty() && text.contains(',') => {
                        values.extend(text.split(','))
                    }
                    _ => {}
                }
                for value in values {
                    context.memory.charge((BYTES_PER_PROPERTY + key.len() + value.len()) as u64)?;
                    expansion.properties.entry(key.to_owned()).or_default().push(value.to_owned());
                }
            }
        }
        Ok(())
    }
}

/// The `names` that the integer in `text` selects: as an index, or with `has_flags` as bits. A name
/// that is itself a number is left out, since `"key=1"` means the stored integer.
fn decode_enum<'a>(
    text: &str,
    names: &'a [String],
    has_flags: bool,
) -> impl Iterator<Item = &'a str> {
    let stored = text.parse::<i64>().ok();
    let is_selected = move |index: usize| match stored {
        Some(bits) if has_flags => index < 32 && bits >> index & 1 == 1,
        stored => stored == Some(index as i64),
    };
    let selected = names.iter().enumerate().filter(move |&(index, _)| is_selected(index));
    selected.map(|(_, name)| name.as_str()).filter(|name| name.parse::<i64>().is_err())
}
