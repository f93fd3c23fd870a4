//! Detects rules that match nothing in a project, since a misspelled one removes a wall or a lock.

use std::collections::{BTreeSet, HashSet};

use wayfront::level::Tile;
use wayfront::message;

use super::counts::PropertyCounts;
use super::item::Item;
use super::matcher::RuleMatcher;
use super::merge::has_effect;
use super::{Project, Scene};
use crate::map::Context;
use crate::map::near_miss::{self, Candidate};
use crate::rules::tile_table::{TileTable, split_property};
use crate::suggest::list_names;
use crate::{Message, Result};

/// Fails if a rule is misspelled, or depends on names that the files lack. Otherwise returns the
/// note on the unused solid properties, if there are any.
pub(super) fn check_rules(project: &Project, context: &Context<'_>) -> Result<Option<Message>> {
    let Some(table) = &context.options.rules.tile_table else { return Ok(None) };
    let usage = Usage::new(project, context, table);
    let unused = table.tiles.iter().zip(&usage.is_rule_used).filter(|(_, is_used)| !**is_used);
    let unused: Vec<_> = unused.map(|(rule, _)| rule).collect();
    check_missing_names(project, context, &usage, &unused)?;
    let mut names: Vec<_> = usage.unmatched_names.iter().map(|name| Candidate::new(name)).collect();
    // A bare name may have been meant for a Boolean property, or for a layer.
    names.extend(usage.unmatched_names.iter().filter_map(|name| {
        let spelling = match split_property(name)? {
            (key, "true") => key,
            ("layer", layer) if usage.unmatched_layers.contains(layer) => layer,
            _ => return None,
        };
        Some(Candidate::with_spelling(name, spelling))
    }));
    near_miss::check_names(context, unused.iter().map(|rule| &*rule.name), &names)?;
    let is_significant = |name: &&String| {
        split_property(name).is_some() || usage.unmatched_item_names.contains(*name)
    };
    let names = usage.unmatched_names.iter().filter(is_significant);
    near_miss::check_case_variants(context, names.map(String::as_str))?;

    let solid = unused.iter().filter(|rule| rule.solid && split_property(&rule.name).is_some());
    let names = Vec::from_iter(solid.map(|rule| rule.name.as_str()));
    Ok((!names.is_empty())
        .then(|| message!("editor-unused-solid-rules", names = list_names(names))))
}

/// How the names in a project and those in `[tiles]` match.
#[derive(Default)]
struct Usage<'a> {
    /// By index in the table.
    is_rule_used: Vec<bool>,
    /// The names and `key=value` pairs that no rule has.
    unmatched_names: BTreeSet<String>,
    /// The names of the items that no rule names: not `door`, if its class `Door` has a rule.
    unmatched_item_names: HashSet<String>,
    /// The layers with an item that no rule matches.
    unmatched_layers: HashSet<&'a str>,
    has_unmatched_tile: bool,
}

impl<'a> Usage<'a> {
    fn new(project: &'a Project, context: &Context<'_>, table: &TileTable) -> Self {
        let mut usage = Self { is_rule_used: vec![false; table.tiles.len()], ..Self::default() };
        let mut matcher = RuleMatcher::new(context);
        let mut properties = PropertyCounts::default();
        let (mut layers, mut unmatched_layers) = (HashSet::new(), HashSet::new());
        for (item, count) in project.scenes.iter().flat_map(Scene::count_items) {
            if item.names().all(|name| table.find_name(&name).is_none()) {
                usage.unmatched_item_names.extend(item.names());
            }
            for name in item.names() {
                match table.find_name(&name) {
                    Some(index) => usage.is_rule_used[index] = true,
                    None => _ = usage.unmatched_names.insert(name),
                }
            }
            properties.add(item, count);
            let layer = item.inherited();
            if layers.insert(std::ptr::from_ref(layer)) {
                layer.names.iter().for_each(|name| usage.add_property(table, "layer", name));
            }
            if matcher.find_parts(item).is_empty() {
                usage.has_unmatched_tile |= matches!(item, Item::Tile(..));
                if unmatched_layers.insert(std::ptr::from_ref(layer)) {
                    usage.unmatched_layers.extend(layer.names.iter().map(String::as_str));
                }
            }
        }
        // A layer may be empty in this map and not in others.
        let tile_layers = project.scenes.iter().flat_map(|scene| &scene.layers);
        for name in tile_layers.flat_map(|layer| &layer.inherited.names) {
            table
                .find_property("layer", name)
                .iter()
                .for_each(|&index| usage.is_rule_used[index] = true);
        }
        properties.iter().for_each(|(key, value, _)| usage.add_property(table, key, value));
        usage
    }

    fn add_property(&mut self, table: &TileTable, key: &str, value: &str) {
        match table.find_property(key, value) {
            [] => _ = self.unmatched_names.insert(format!("{key}={value}")),
            indices => indices.iter().for_each(|&index| self.is_rule_used[index] = true),
        }
    }
}

fn check_missing_names(
    project: &Project,
    context: &Context<'_>,
    usage: &Usage<'_>,
    unused_rules: &[&Tile],
) -> Result<()> {
    let missing = &project.missing_names;
    for rule in context.options.rules.tiles().unwrap_or_default() {
        if let Some(("layer", layer)) = split_property(&rule.name)
            && missing.untagged_layers.contains(layer)
            && has_effect(rule)
        {
            let cause = message!("editor-untagged-layer", name = rule.name);
            let help = message!("editor-untagged-layer-help");
            return Err(context.error(cause).help(help));
        }
    }
    let has_unnamed_tiles = missing.lacks_definitions
        && (usage.has_unmatched_tile || !missing.untagged_layers.is_empty());
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    for Tile { name, .. } in unused_rules {
        match split_property(name) {
            Some((key, value)) if !is_number(value) => {
                if let Some(enum_name) = missing.integer_enums.get(key) {
                    let cause = message!("editor-undefined-enum", name, enum_name);
                    let help = message!("editor-undefined-enum-help");
                    return Err(context.error(cause).help(help));
                }
            }
            None if has_unnamed_tiles && !is_number(name) => {
                let cause = message!("editor-missing-ldtk-project", name);
                return Err(context
                    .error(cause)
                    .help(message!("editor-missing-ldtk-project-help")));
            }
            _ => {}
        }
    }
    Ok(())
}
