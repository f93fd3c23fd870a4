//! The tiles that can be painted under some rules, and the rules with one more mechanic.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::mechanics::{RULES, TILES};
use crate::reply::{Error, Localized, Result, localize_message};
use crate::rules_file::read_rules;
use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, InlineTable, Item, Table};
use wayfront::level::{Rules, Tile};
use wayfront::message;
use wayfront_report::describe::describe_tile;
use wayfront_report::tiles::classify_tile;

/// The tile of each of [`TILES`].
static STANDARD_TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let tile = |(_, toml): &(_, &str)| read_rules(toml).ok()?.tiles()?.first().cloned();
    TILES.iter().map(tile).collect::<Option<_>>().expect("each mechanic is a rules file")
});

#[derive(Serialize)]
pub struct Palette {
    tiles: Vec<Swatch>,
    /// Which of [`RULES`] are on.
    rules: Vec<(&'static str, bool)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Swatch {
    name: String,
    kind: &'static str,
    text: Localized<String>,
    start: bool,
    goal: bool,
    target: bool,
    mechanic: Option<&'static str>,
    /// The rules with this tile added, if they lack it.
    rules: Option<String>,
}

/// Whether `name` is one visible character, as a cell of a text map needs.
pub fn is_drawable(name: &str) -> bool {
    let is_plain = |character: char| !character.is_whitespace() && !character.is_control();
    name.chars().count() == 1 && name.chars().all(is_plain)
}

/// The level's own tiles, and then every mechanic.
pub fn build_palette(rules: &str) -> Result<Palette> {
    let (file, document) = (read_rules(rules)?, rules.parse::<DocumentMut>()?);
    let mut custom_tiles = file.tiles().unwrap_or_default().to_vec();
    let mut names = Names(custom_tiles.iter().map(|tile| tile.name.clone()).collect());
    custom_tiles.retain(|tile| is_drawable(&tile.name));

    let mut standard = Vec::new();
    for (&(mechanic, toml), tile) in TILES.iter().zip(&*STANDARD_TILES) {
        // The two portal pairs differ only in name, and each should keep its letter.
        let is_free = !names.0.contains(&tile.name);
        let is_other_pair = |other: &Tile| {
            tile.to.is_some()
                && other.name != tile.name
                && (is_free || STANDARD_TILES.contains(other))
        };
        let existing_index = custom_tiles
            .iter()
            .position(|other| is_equivalent(other, tile) && !is_other_pair(other));
        let (tile, rules) = match existing_index {
            Some(index) => (custom_tiles.remove(index), None),
            None => {
                let name = if is_free { tile.name.clone() } else { names.reserve(mechanic) };
                let added = merge_fragment(document.clone(), &rename_tile(toml, &name)?, false);
                (with_name(tile, &name), Some(added))
            }
        };
        standard.push(Swatch {
            mechanic: Some(mechanic),
            rules,
            ..Swatch::from_tile(file.rules(), &tile)
        });
    }
    let custom_tiles = custom_tiles.iter().map(|tile| Swatch::from_tile(file.rules(), tile));
    let rules = RULES.iter().map(|rule| (rule.name, (rule.is_on)(file.rules())));
    Ok(Palette { tiles: custom_tiles.chain(standard).collect(), rules: rules.collect() })
}

pub fn set_rule(rules: &str, name: &str, is_on: bool) -> Result<Value> {
    let rule = RULES
        .iter()
        .find(|rule| rule.name == name)
        .ok_or_else(|| Error(message!("web-unknown-rule", name)))?;
    read_rules(rules)?;
    let (mut document, fragment) =
        (rules.parse::<DocumentMut>()?, rule.toml.parse::<DocumentMut>()?);
    if is_on {
        return Ok(json!({ "rules": merge_fragment(document, &fragment, true) }));
    }
    let (key, item) = fragment.iter().next().expect("a rule has a key");
    match item.as_table().and_then(|table| table.iter().next()) {
        Some((inner, _)) => document
            .get_mut(key)
            .and_then(Item::as_table_like_mut)
            .and_then(|table| table.remove(inner)),
        None => document.remove(key),
    };
    if document.get(key).and_then(Item::as_table_like).is_some_and(|table| table.is_empty()) {
        document.remove(key);
    }
    Ok(json!({ "rules": document.to_string() }))
}

impl Swatch {
    fn from_tile(rules: &Rules, tile: &Tile) -> Self {
        let Tile { start, goal, target, .. } = *tile;
        let (name, kind) = (tile.name.clone(), classify_tile(rules, tile));
        let text = localize_message(&describe_tile(tile));
        Self { name, kind, text, start, goal, target, mechanic: None, rules: None }
    }
}

/// The names that are taken.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The palette's name for a tile, if it has one that is free.
    pub fn reserve_standard(&mut self, tile: &Tile) -> Option<String> {
        let is_free =
            |standard: &&Tile| is_equivalent(standard, tile) && !self.0.contains(&standard.name);
        let name = STANDARD_TILES
            .iter()
            .filter(is_free)
            .min_by_key(|standard| standard.name != tile.name)?
            .name
            .clone();
        self.0.insert(name.clone());
        Some(name)
    }

    /// A letter that the palette does not use, from `hint` if it has one.
    pub fn reserve(&mut self, hint: &str) -> String {
        let letters =
            hint.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').chain('A'..='Z');
        // Ideographs are the longest range of non-combining characters.
        let names = letters
            .chain('α'..='ω')
            .chain('一'..='\u{9fff}')
            .chain('\u{20000}'..)
            .map(String::from);
        let mut names =
            names.filter(|name| STANDARD_TILES.iter().all(|standard| standard.name != *name));
        names
            .find(|name| self.0.insert(name.clone()))
            .expect("there are more than a level has tiles")
    }
}

fn with_name(tile: &Tile, name: &str) -> Tile {
    let mut renamed = tile.clone();
    if tile.to.as_ref() == Some(&tile.name) {
        renamed.to = Some(name.into());
    }
    renamed.name = name.into();
    renamed
}

fn is_equivalent(left: &Tile, right: &Tile) -> bool {
    with_name(left, &right.name) == *right
}

/// One of [`TILES`], with its tile called `name`.
fn rename_tile(toml: &str, name: &str) -> Result<DocumentMut> {
    let mut fragment = toml.parse::<DocumentMut>()?;
    let tiles = std::mem::take(&mut fragment["tiles"]).into_table().expect("a mechanic has a tile");
    for (_, mut tile) in tiles {
        if tile.get("to").is_some() {
            tile = toml_edit::value(InlineTable::from_iter([("to", name)]));
        }
        fragment["tiles"] = Table::from_iter([(name, tile)]).into();
    }
    Ok(fragment)
}

/// Adds `fragment` to `rules`, keeping their comments and layout. An existing budget keeps its
/// amount, and any other key keeps its value unless `overwrites`.
fn merge_fragment(mut rules: DocumentMut, fragment: &DocumentMut, overwrites: bool) -> String {
    for (key, item) in fragment.iter() {
        let Some(pairs) = item.as_table() else {
            rules[key] = item.clone();
            continue;
        };
        let table = &mut rules.entry(key).or_insert_with(toml_edit::table);
        for (name, value) in pairs {
            if table.get(name).is_none() || overwrites && key != "budgets" {
                table[name] = value.clone();
            }
        }
    }
    rules.to_string()
}

#[cfg(test)]
pub mod tests {
    use fastrand::Rng;
    use wayfront::level::Level;
    use wayfront_formats::{MapOptions, read_map};

    use super::*;

    fn add_mechanic(rules: &str, mechanic: &str) -> (String, String) {
        let tiles = build_palette(rules).unwrap().tiles;
        let swatch = tiles.into_iter().find(|swatch| swatch.mechanic == Some(mechanic)).unwrap();
        (swatch.rules.unwrap_or_else(|| rules.into()), swatch.name)
    }

    fn toggle_rule(rules: &str, rule: &str, is_on: bool) -> String {
        set_rule(rules, rule, is_on).unwrap()["rules"].as_str().unwrap().into()
    }

    /// A small level with a few mechanics, and its rules file.
    pub fn generate_level(seed: u64) -> (Level, String) {
        let mut rng = Rng::with_seed(seed);
        let (mut rules, mut cells) = (String::new(), vec![".".to_owned(); 20]);
        let chosen = Vec::from_iter((0..5).map(|_| TILES[rng.usize(4..TILES.len())].0));
        let mut free = Vec::from_iter(0..cells.len());
        rng.shuffle(&mut free);
        for mechanic in ["floor", "wall", "start", "goal"].into_iter().chain(chosen) {
            let (extended_rules, name) = add_mechanic(&rules, mechanic);
            let count =
                if extended_rules == rules { 0 } else { 2 - usize::from(mechanic == "start") };
            free.drain(..count).for_each(|cell| cells[cell].clone_from(&name));
            rules = extended_rules;
        }
        for rule in RULES.iter().filter(|rule| rule.name != "gems" && rule.name != "covered") {
            rules = if rng.usize(..4) == 0 { toggle_rule(&rules, rule.name, true) } else { rules };
        }
        let map = Vec::from_iter(cells.chunks(5).map(<[_]>::concat)).join("\n");
        let options = MapOptions::default().rules(&read_rules(&rules).unwrap());
        (read_map("", map.as_bytes(), None, &options).unwrap().level, rules)
    }

    #[test]
    fn every_mechanic_can_be_added_to_rules_of_any_layout_and_is_then_found() {
        let layouts = [
            "",
            "# mine\n[budgets]\nkey = 2\n\n[tiles]\nk = { cost = 2 } # mud\nA = {}\n",
            "tiles = { L = {}, B = {} }\nstep = { cost = 1 }",
            "tiles.k.cost = 2\ngoal.at_rest = true\n[[leaps]]\noffsets = [[0, 3]]",
        ];
        for before in layouts {
            let (file, mut rules) = (read_rules(before).unwrap(), before.to_owned());
            for (&(mechanic, _), standard) in TILES.iter().zip(&*STANDARD_TILES) {
                let name;
                (rules, name) = add_mechanic(&rules, mechanic);
                let current = read_rules(&rules).unwrap();
                assert!(current.tiles().unwrap().contains(&with_name(standard, &name)), "{rules}");
                assert_eq!(add_mechanic(&rules, mechanic), (rules.clone(), name));
            }
            let current = read_rules(&rules).unwrap();
            assert!(current.tiles().unwrap().starts_with(file.tiles().unwrap_or_default()));
            assert!(current.rules().budgets.starts_with(&file.rules().budgets));
            assert_eq!(rules.matches(" mud").count(), before.matches(" mud").count());
        }
    }

    #[test]
    fn each_rule_is_switched_on_and_off_alone() {
        let get_rule_states = |rules: &str| build_palette(rules).unwrap().rules;
        for before in ["[tiles]\n'.' = {}\n", "moves = 4\nstep = { turn_cost = 0 }\n"] {
            for (index, rule) in RULES.iter().enumerate() {
                let (on, mut expected) =
                    (toggle_rule(before, rule.name, true), get_rule_states(before));
                assert_eq!(get_rule_states(&toggle_rule(&on, rule.name, false)), expected);
                expected[index].1 = true;
                assert_eq!(get_rule_states(&on), expected, "{on}");
            }
        }
    }
}
