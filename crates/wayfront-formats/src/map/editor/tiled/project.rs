//! The classes and enums in the `.tiled-project` beside or above a map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wayfront::message;

use super::element::{Element, LinkedFormat, Node, format_scalar};
use super::properties::{Property, read_properties};
use crate::Result;
use crate::map::{Context, linked};

const EXTENSION: &str = "tiled-project";

const PROJECT: LinkedFormat = LinkedFormat {
    name_id: "editor-format-tiled-project",
    matches_root: |root| ["folders", "propertyTypes"].iter().any(|key| root.child(key).is_some()),
};

/// Where projects kept the defaults of classes before Tiled 1.9.
const OBJECT_TYPES: LinkedFormat = LinkedFormat {
    name_id: "editor-format-object-types",
    matches_root: |root| {
        let is_type =
            |item: &Element<'_>| item.child("name").and(item.child("properties")).is_some();
        match root.node {
            Node::Xml(_) => root.tag() == "objecttypes",
            Node::Json(value) => value.is_array() && root.items("").iter().all(is_type),
        }
    },
};

#[derive(PartialEq)]
pub(super) enum CustomType {
    Class { members: Vec<Property> },
    Enum { values: Vec<String>, has_flags: bool },
}

struct Definition {
    custom_type: Rc<CustomType>,
    /// What may have this type, as in `useAs`: `property`, `tile`, `object` or `layer`.
    usages: Vec<String>,
    /// An index into [`TiledProject::paths`].
    project_index: usize,
}

/// All the projects in the nearest directory that has any.
#[derive(Default)]
pub(super) struct TiledProject {
    paths: Vec<PathBuf>,
    definitions: HashMap<String, Vec<Definition>>,
}

impl TiledProject {
    pub fn load(context: &mut Context<'_>) -> Result<Self> {
        let mut project = Self::default();
        for path in linked::find_nearest(context, EXTENSION) {
            PROJECT
                .read(context, &path, |context, root| project.add_project(context, root, &path))?;
            project.paths.push(path);
        }
        Ok(project)
    }

    fn add_project(
        &mut self,
        context: &mut Context<'_>,
        root: Element<'_>,
        path: &Path,
    ) -> Result<()> {
        let directory = path.parent();
        for element in root.children(&[], "propertyTypes") {
            let (custom_type, usages) = if element.tag() == "class" {
                let members = read_properties(context, element.child("members"), directory)?;
                // Before `useAs`, a class was only the type of a property.
                let usages = element.child("useAs").map(|_| read_strings(element, "useAs"));
                (CustomType::Class { members }, usages)
            } else {
                let has_flags = element.child("valuesAsFlags").is_some();
                (CustomType::Enum { values: read_strings(element, "values"), has_flags }, None)
            };
            self.add_definition(
                element,
                custom_type,
                usages.unwrap_or_else(|| vec!["property".into()]),
            );
        }
        // Tiled names this file before it exists.
        let types_file = root.get_non_empty("objectTypesFile");
        let Some(Ok(path)) = types_file.map(|file| linked::resolve_path(context, directory, &file))
        else {
            return Ok(());
        };
        OBJECT_TYPES.read(context, &path, |context, root| {
            for element in root.items("objecttype") {
                let list = element.child("properties").unwrap_or(element);
                let members = read_properties(context, Some(list), path.parent())?;
                self.add_definition(
                    element,
                    CustomType::Class { members },
                    vec!["tile".into(), "object".into()],
                );
            }
            Ok(())
        })
    }

    fn add_definition(
        &mut self,
        element: Element<'_>,
        custom_type: CustomType,
        usages: Vec<String>,
    ) {
        let (custom_type, project_index) = (Rc::new(custom_type), self.paths.len());
        let name = element.get_non_empty("name").unwrap_or_default();
        self.definitions.entry(name).or_default().push(Definition {
            custom_type,
            usages,
            project_index,
        });
    }

    /// The type called `name` that may be used as `usage`. Fails if two projects disagree on it.
    pub fn find_type(
        &self,
        context: &Context<'_>,
        name: &str,
        usage: &str,
    ) -> Result<Option<Rc<CustomType>>> {
        let definitions = self.definitions.get(name).into_iter().flatten();
        let mut definitions =
            definitions.filter(|definition| definition.usages.iter().any(|other| other == usage));
        let Some(first) = definitions.next() else { return Ok(None) };
        let conflicts = |other: &&Definition| {
            other.project_index != first.project_index && other.custom_type != first.custom_type
        };
        if let Some(other) = definitions.find(conflicts) {
            let [first, other] = [first, other]
                .map(|definition| self.paths[definition.project_index].to_string_lossy());
            let cause = message!("editor-conflicting-projects", first, other, name);
            return Err(context.error(cause).help(message!("editor-conflicting-projects-help")));
        }
        Ok(Some(first.custom_type.clone()))
    }
}

fn read_strings(element: Element<'_>, key: &str) -> Vec<String> {
    let read = |item: Element<'_>| match item.node {
        Node::Json(value) => format_scalar(value).map(Into::into),
        Node::Xml(_) => None,
    };
    element.children(&[], key).into_iter().filter_map(read).collect()
}
