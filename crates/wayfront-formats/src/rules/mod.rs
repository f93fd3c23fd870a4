//! Rules and a legend, read from a value tree.

pub(crate) mod keys;
mod names;
pub(crate) mod tile_table;
mod toml;
pub mod tree;
pub(crate) mod write;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use wayfront::level::{Direction, Leap, Rules, Tile};
use wayfront::message;
use wayfront::message::Message;

use self::keys::{CORNERS, DIRECTIONS, Field, Key, SLIDES};
use self::names::normalize_color_case;
pub(crate) use self::names::{format_bare_toml_key, format_toml_key, parse_color};
use self::tile_table::TileTable;
use self::tree::{Cause, Entry, Example, Node, Result, TreeError};
use crate::Text;
use crate::suggest::{find_nearest_name, suggest_name};

/// The latest supported version of the format.
const MAX_VERSION: u64 = 1;
const TOP_LEVEL_KEYS: &[&str] = &[
    "version",
    "moves",
    "corners",
    "gravity",
    "budgets",
    "step",
    "leaps",
    "goal",
    "tiles",
    "other_tiles",
];

const OFFSETS_EXAMPLE: Example = Example::Value("[[0, 2], [2, 0]]");

type BudgetNames = BTreeSet<String>;

/// Rules and an optional legend. The default applies when there is no rules file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RulesFile {
    rules: Rules,
    pub(crate) tile_table: Option<Arc<TileTable>>,
    other_tiles: Option<Tile>,
    /// Whether the file sets `moves`, which overrides a map format's default.
    pub(crate) sets_moves: bool,
}

impl RulesFile {
    /// Reads a rules file. With n bytes it takes O(n log n) time.
    ///
    /// ```
    /// use wayfront_formats::{RulesFile, Text};
    ///
    /// let file = RulesFile::read(&Text::new("rules.toml", "[tiles]\n'~' = { cost = 3 }")?)?;
    /// assert_eq!(file.tiles().unwrap()[0].cost, 3.0);
    /// # Ok::<(), wayfront_formats::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is not TOML, or has an unknown key, an invalid value or an undeclared budget, or if it
    /// needs more memory than `text` was allowed.
    pub fn read(text: &Text) -> crate::Result<Self> {
        toml::parse_toml(text, Self::from_tree)
    }

    /// Reads rules from a value tree, such as that of a Python dict.
    #[doc(hidden)]
    pub fn from_tree(node: &Node) -> Result<Self> {
        let mut entries = Entry { key: "rules", node }.parse_table(Example::Value("moves = 8"))?;
        // A later version explains unknown keys, and everything else refers to the budgets.
        entries.sort_by_key(|entry| (entry.key != "version", entry.key != "budgets"));
        let mut file = Self::default();
        entries.into_iter().try_for_each(|entry| file.apply_entry(entry))?;
        Ok(file)
    }

    /// Everything but the tiles.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The `[tiles]` table, if there is one.
    pub fn tiles(&self) -> Option<&[Tile]> {
        self.tile_table.as_ref().map(|table| &table.tiles[..])
    }

    /// The tile for every name that is not in the legend, if there is one.
    pub fn other_tiles(&self) -> Option<&Tile> {
        self.other_tiles.as_ref()
    }

    fn apply_entry(&mut self, entry: Entry<'_>) -> Result<()> {
        let budgets = &self.rules.budgets.iter().map(|(name, _)| name.clone()).collect();
        let rules = &mut self.rules;
        match entry.key {
            "version" => match entry.to_integer::<u64>() {
                Some(1..=MAX_VERSION) => {}
                Some(version @ 1..) => {
                    let cause =
                        message!("rules-unsupported-version", version, max_version = MAX_VERSION);
                    return Err(entry
                        .error(Cause::Value(cause))
                        .help(message!("read-upgrade-help")));
                }
                _ => return Err(entry.make_type_error("rules-kind-version", Example::Value("1"))),
            },
            "moves" => {
                let Some(move_count @ (4 | 8)) = entry.to_integer::<u8>() else {
                    return Err(entry.make_type_error("rules-kind-moves", Example::Value("8")));
                };
                (rules.diagonal, self.sets_moves) = (move_count == 8, true);
            }
            "corners" => rules.corners = parse_choice(entry, "rules-kind-corners", &CORNERS)?,
            "gravity" => rules.gravity = entry.parse_flag()?,
            "budgets" => {
                for budget in entry
                    .parse_table(Example::Section { header: "[budgets]", line: "bombs = 2" })?
                {
                    rules.budgets.push((budget.key.to_owned(), budget.parse_amount()?));
                }
            }
            "step" => parse_section(
                entry,
                "[step]",
                "turn_cost = 1",
                keys::list_step_keys(rules),
                budgets,
            )?,
            "leaps" => {
                let example = Example::Message("rules-example-leaps");
                rules.leaps = entry.parse_list(example, |item| parse_leap(item, budgets))?;
            }
            "goal" => parse_section(
                entry,
                "[goal]",
                "holds = { key = 1 }",
                keys::list_goal_keys(rules),
                budgets,
            )?,
            "tiles" => {
                self.tile_table = Some(Arc::new(TileTable::new(parse_legend(entry, budgets)?)))
            }
            "other_tiles" => {
                self.other_tiles =
                    Some(parse_tile(entry, &message!("rules-title-other-tiles"), budgets)?);
            }
            _ => {
                return Err(make_unknown_key_error(
                    entry,
                    &message!("rules-title-root"),
                    TOP_LEVEL_KEYS,
                ));
            }
        }
        Ok(())
    }
}

fn parse_leap(entry: Entry<'_>, budgets: &BudgetNames) -> Result<Leap> {
    let mut leap = Leap::default();
    parse_section(
        entry,
        "[[leaps]]",
        "offsets = [[0, 2]]",
        keys::list_leap_keys(&mut leap),
        budgets,
    )?;
    if leap.offsets.is_empty() {
        let cause = Cause::Value(message!("rules-leap-without-offsets"));
        return Err(entry.error(cause).help(message!("rules-leap-without-offsets-help")));
    }
    Ok(leap)
}

fn parse_legend(table: Entry<'_>, budgets: &BudgetNames) -> Result<Vec<Tile>> {
    let (mut tiles, mut names) = (Vec::new(), HashSet::new());
    for entry in table
        .parse_table(Example::Section { header: "[tiles]", line: "\"#\" = { solid = true }" })?
    {
        let tile = parse_tile(entry, &message!("rules-title-tile", name = entry.key), budgets)?;
        if !names.insert(tile.name.clone()) {
            let cause = Cause::Key(message!("rules-duplicate-color", name = tile.name));
            return Err(entry.error(cause).help(message!("rules-duplicate-color-help")));
        }
        tiles.push(tile);
    }
    Ok(tiles)
}

/// `title` identifies the tile in errors.
fn parse_tile(entry: Entry<'_>, title: &Message, budgets: &BudgetNames) -> Result<Tile> {
    let mut tile = Tile::new(normalize_color_case(entry.key));
    let table = entry.parse_table(Example::Message("rules-example-tile"))?;
    set_fields(keys::list_tile_keys(&mut tile), title, table, budgets)?;
    if let Err(error) = tile.validate() {
        let cause = error.to_message();
        let help = match cause.id {
            "core-level-solid-start" => Some(message!("rules-solid-start-help")),
            "core-level-portal-conflict" => Some(message!("rules-portal-conflict-help")),
            _ => None,
        };
        let error = entry.error(Cause::Key(cause));
        return Err(help.into_iter().fold(error, |error, help| error.help(help)));
    }
    Ok(tile)
}

/// Sets `keys` from the table `entry`, which a rules file introduces with `header`.
fn parse_section(
    entry: Entry<'_>,
    header: &'static str,
    example_line: &'static str,
    keys: Vec<Key<'_>>,
    budgets: &BudgetNames,
) -> Result<()> {
    let table = entry.parse_table(Example::Section { header, line: example_line })?;
    set_fields(keys, &message!("rules-title-section", header), table, budgets)
}

/// Sets the field of each entry of `table`. `title` identifies the table in errors.
fn set_fields(
    mut keys: Vec<Key<'_>>,
    title: &Message,
    table: Vec<Entry>,
    budgets: &BudgetNames,
) -> Result<()> {
    for entry in table {
        let Some((.., field)) = keys.iter_mut().find(|(name, ..)| *name == entry.key) else {
            let names = Vec::from_iter(keys.iter().map(|&(name, ..)| name));
            return Err(make_unknown_key_error(entry, title, &names));
        };
        match field {
            Field::Flag(value) => **value = entry.parse_flag()?,
            Field::Cost(value) => **value = entry.parse_cost()?,
            Field::OptionalCost(value) => **value = Some(entry.parse_cost()?),
            Field::Direction(value) => **value = Some(parse_direction(entry)?),
            Field::Directions(directions) => {
                **directions = entry.parse_list(Example::Value("[\"right\"]"), parse_direction)?;
            }
            Field::Slide(slide) => {
                **slide = Some(parse_choice(entry, "rules-kind-slide", &SLIDES)?);
            }
            Field::Tile(name) => {
                let make_error =
                    || entry.make_type_error("rules-kind-tile-name", Example::Value("\"P\""));
                **name = Some(normalize_color_case(entry.as_str().ok_or_else(make_error)?));
            }
            Field::Amounts(amounts) => {
                for entry in entry.parse_table(Example::Value("{ fuel = 1 }"))? {
                    amounts
                        .push((resolve_budget(entry, entry.key, budgets)?, entry.parse_amount()?));
                }
            }
            Field::Budgets(names) => {
                let example = Example::Value("[\"fuel\"]");
                **names = entry.parse_list(example, |item| match item.as_str() {
                    Some(name) => resolve_budget(item, name, budgets),
                    None => Err(item.make_type_error("rules-kind-budget-name", example)),
                })?;
            }
            Field::Offsets(offsets) => {
                **offsets = entry.parse_list(OFFSETS_EXAMPLE, parse_offset)?
            }
        }
    }
    Ok(())
}

#[cold]
fn make_unknown_key_error(entry: Entry, title: &Message, valid_keys: &[&str]) -> Box<TreeError> {
    let error = entry.error(Cause::Key(message!("rules-unknown-key", title, key = entry.key)));
    match entry.key {
        "version" | "moves" | "corners" | "gravity" | "other_tiles" => {
            error.help(message!("rules-move-to-top-help"))
        }
        "breaks" => error
            .suggest(message!("rules-breaks-keyword-help"))
            .help(message!("rules-breaks-option-help")),
        "turn_cost" | "push_cost" | "reverse_cost" | "facing" => {
            error.help(message!("rules-move-to-section-help", header = "[step]"))
        }
        "covered" | "at_rest" | "holds" => {
            error.help(message!("rules-move-to-section-help", header = "[goal]"))
        }
        "diagonal" => error
            .suggest(message!("rules-diagonal-suggestion"))
            .help(message!("rules-diagonal-help")),
        // `suggest_name` would truncate the list of a tile's keys.
        key => error.suggest(match find_nearest_name(key, valid_keys.iter().copied()) {
            Some(name) => message!("suggest-nearest", name),
            None => message!("suggest-list", names = format!("`{}`", valid_keys.join("`, `"))),
        }),
    }
}

/// Checks that the budget `name` is declared.
fn resolve_budget(entry: Entry<'_>, name: &str, budgets: &BudgetNames) -> Result<String> {
    if budgets.contains(name) {
        return Ok(name.to_owned());
    }
    let error = entry.error(Cause::UnknownBudget { name: name.to_owned() });
    let declaration = message!("rules-declare-budget-help", key = format_bare_toml_key(name));
    if budgets.is_empty() {
        return Err(error.help(declaration));
    }
    let suggestion = suggest_name(name, budgets.iter().map(String::as_str));
    Err(error
        .help(message!("rules-declare-or-correct-help", declaration, suggestion))
        .suggest(suggestion))
}

/// Parses a string that names one of `choices`.
fn parse_choice<T: Copy>(
    entry: Entry<'_>,
    kind_id: &'static str,
    choices: &[(&str, T)],
) -> Result<T> {
    let word = entry.as_str().unwrap_or_default();
    choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).ok_or_else(|| {
        let error = entry.error(Cause::Expected { kind_id, key: entry.key.to_owned() });
        error.suggest(suggest_name(word, choices.iter().map(|&(name, _)| name)))
    })
}

fn parse_direction(entry: Entry<'_>) -> Result<Direction> {
    parse_choice(entry, "rules-kind-direction", &DIRECTIONS)
}

fn parse_offset(pair: Entry<'_>) -> Result<(i32, i32)> {
    match pair.parse_list(OFFSETS_EXAMPLE, |item| Ok(item.to_integer()))?[..] {
        [Some(0), Some(0)] => {
            let cause = Cause::Value(message!("rules-zero-offset"));
            Err(pair.error(cause).help(message!("rules-zero-offset-help")))
        }
        [Some(rows), Some(columns)] => Ok((rows, columns)),
        _ => Err(pair.make_type_error("rules-kind-offset", OFFSETS_EXAMPLE)),
    }
}
