//! Guesses the meaning of a tile, layer, property or object from its name.

use std::collections::BTreeSet;
use std::fmt;

use toml_writer::{TomlWrite, WriteTomlValue};

use super::tile_counts::{Group, TileCounts};
use super::tile_flags::{GOAL, OPEN, SOLID, START, TileFlags, write_inline_table};

const WALLS: &[&str] = &[
    "wall",
    "solid",
    "collide",
    "collider",
    "collidable",
    "collision",
    "block",
    "blocked",
    "blocking",
    "obstacle",
    "impassable",
];
const FLOORS: &[&str] =
    &["floor", "grass", "path", "road", "bridge", "ladder", "water", "walkable", "passable"];
const STARTS: &[&str] = &["start", "starting", "spawn", "player", "hero", "entrance"];
const GOALS: &[&str] = &["goal", "exit", "finish", "end"];
/// Words that add nothing to a name.
const STOP_WORDS: &[&str] = &["point", "position", "pos", "level", "area", "zone"];
const KEYS: &[&str] = &["key"];
const DOORS: &[&str] = &["door", "gate"];
/// Words that do not distinguish one key or door from another.
const LOCK_WORDS: &[&str] = &["key", "door", "gate", "locked", "closed", "item", "pickup"];
/// The budget for a key of no particular kind.
const KEY: &str = "key";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Guess {
    Flags(TileFlags),
    /// A pickup that gives one unit of the named budget.
    Key(String),
    /// A door that one unit of the named budget opens.
    Door(String),
}

impl Guess {
    pub fn budget(&self) -> Option<&str> {
        match self {
            Self::Flags(_) => None,
            Self::Key(budget) | Self::Door(budget) => Some(budget),
        }
    }
}

impl WriteTomlValue for Guess {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        match self {
            Self::Flags(flags) => writer.value(flags),
            Self::Key(budget) => write_inline_table(writer, [("gives", OneUnit(budget))]),
            Self::Door(budget) => write_inline_table(writer, [("opens", OneUnit(budget))]),
        }
    }
}

/// One unit of the named budget.
struct OneUnit<'a>(&'a str);

impl WriteTomlValue for OneUnit<'_> {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        write_inline_table(writer, [(self.0, 1)])
    }
}

pub(super) struct Guesser<'a> {
    tile_counts: &'a TileCounts,
    /// The budgets of all guessed keys. If there is none, no door is guessed, as none could open.
    keys: BTreeSet<String>,
}

impl<'a> Guesser<'a> {
    pub fn new(tile_counts: &'a TileCounts) -> Self {
        let without_doors = Self { tile_counts, keys: BTreeSet::new() };
        let groups = tile_counts.groups.iter();
        let names = groups.flat_map(|(&group, names)| names.keys().map(move |name| (group, name)));
        let keys = names.filter_map(|(group, name)| {
            without_doors.guess_tile(group, name)?.budget().map(str::to_owned)
        });
        Self { tile_counts, keys: keys.collect() }
    }

    /// The tile that a name suggests.
    pub fn guess_tile(&self, group: Group, name: &str) -> Option<Guess> {
        if let Some(&flags) = self.tile_counts.default_flags.get(name) {
            return Some(Guess::Flags(flags));
        }
        let is_property = matches!(group, Group::Layers | Group::ObjectLayers | Group::Properties);
        let (key, value) = name.split_once('=').filter(|_| is_property).unwrap_or(("", name));
        let words = split_words(if group == Group::Properties { key } else { value });
        let contains_any = |keywords: &[&str]| words.iter().any(|word| is_one_of(word, keywords));
        let consists_of = |keywords: &[&str]| {
            let mut words = words.iter().filter(|word| !word.starts_with(char::is_numeric));
            contains_any(keywords)
                && words.all(|word| [keywords, STOP_WORDS].concat().contains(&&**word))
        };
        let is_wall = contains_any(WALLS)
            && !contains_any(&["no", "non", "not", "top", "shadow", "background", "bg"]);
        let tile = match group {
            Group::Colors | Group::Numbers => None,
            Group::Layers if self.tile_counts.groups.contains_key(&Group::Values) => None,
            Group::ObjectLayers if self.has_named_objects(name) => None,
            Group::Layers | Group::ObjectLayers => is_wall.then_some(SOLID),
            Group::Properties => match &*value.to_lowercase() {
                "true" | "1" | "yes" => is_wall.then_some(SOLID),
                "false" | "0" | "no" => consists_of(&["walkable", "passable"]).then_some(SOLID),
                _ => None,
            },
            Group::Objects | Group::Classes if matches!(name, "S" | "@") => Some(START),
            Group::Objects | Group::Classes if matches!(name, "G" | "E") => Some(GOAL),
            _ if consists_of(STARTS) => Some(START),
            _ if consists_of(GOALS) => Some(GOAL),
            _ if contains_any(DOORS) && !self.keys.is_empty() => {
                return Some(Guess::Door(self.choose_key(make_budget_name(&words))));
            }
            _ if contains_any(KEYS) && !contains_any(DOORS) => {
                return Some(Guess::Key(make_budget_name(&words)));
            }
            _ if is_wall => Some(SOLID),
            Group::Values => Some(if contains_any(FLOORS) { OPEN } else { SOLID }),
            Group::Cells => Some(OPEN),
            Group::Objects | Group::Classes => None,
        };
        tile.map(Guess::Flags)
    }

    /// Whether most objects of `layer` have a name or a class, which then overrides the layer's name.
    fn has_named_objects(&self, layer: &str) -> bool {
        let object_count = self.tile_counts.groups[&Group::ObjectLayers][layer];
        self.tile_counts
            .named_object_counts
            .get(layer)
            .is_some_and(|named_count| 2 * named_count > object_count)
    }

    /// The budget for a door: `own_key`, or the map's only key if either of the two is generic.
    fn choose_key(&self, own_key: String) -> String {
        let only = self.keys.first().filter(|_| self.keys.len() == 1);
        only.filter(|only| *only == KEY || own_key == KEY).cloned().unwrap_or(own_key)
    }
}

/// `blue_key`, for both `BlueKey` and `door_blue`.
fn make_budget_name(words: &[String]) -> String {
    let kind = words.iter().map(String::as_str).filter(|word| !is_one_of(word, LOCK_WORDS));
    kind.chain([KEY]).collect::<Vec<_>>().join("_")
}

fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords.contains(&word) || word.strip_suffix('s').is_some_and(|word| keywords.contains(&word))
}

/// The words and numbers of a name such as `PlayerStart` or `spawn_point2`, in lower case.
fn split_words(name: &str) -> Vec<String> {
    use convert_case::Boundary::{DigitLower, DigitUpper, LowerDigit, LowerUpper, UpperDigit};
    let boundaries = [LowerUpper, LowerDigit, UpperDigit, DigitLower, DigitUpper];
    let parts = Vec::from_iter(name.split(|character: char| !character.is_alphanumeric()));
    let words = parts.iter().flat_map(|part| convert_case::split(part, &boundaries));
    words.map(str::to_lowercase).collect()
}
