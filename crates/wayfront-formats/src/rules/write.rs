//! Writes rules and a legend as a rules file.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};
use wayfront::level::{Amounts, Leap, Rules, Tile};

use super::keys::{self, CORNERS, DIRECTIONS, Field, Key, SLIDES};
use super::names::{format_bare_toml_key, format_toml_key};

/// A rules file that reads back as `rules` and `tiles`, except for `breaks`, which has no key.
pub fn write_rules(rules: &Rules, tiles: &[Tile]) -> String {
    let (rules, defaults) = (&mut rules.clone(), &mut Rules::default());
    let mut document = DocumentMut::new();
    document["version"] = 1.into();
    if rules.diagonal {
        document["moves"] = 8.into();
    }
    if rules.corners != defaults.corners {
        document["corners"] = convert_choice(&CORNERS, &rules.corners).into();
    }
    if rules.gravity {
        document["gravity"] = true.into();
    }

    document["budgets"] = make_section(convert_amounts(&rules.budgets));
    document["step"] =
        make_section(convert_fields(keys::list_step_keys(rules), keys::list_step_keys(defaults)));
    document["goal"] =
        make_section(convert_fields(keys::list_goal_keys(rules), keys::list_goal_keys(defaults)));
    let leaps = (rules.leaps.iter_mut())
        .map(|leap| {
            convert_fields(keys::list_leap_keys(leap), keys::list_leap_keys(&mut Leap::default()))
        })
        .filter(|fields| !fields.is_empty());
    document["leaps"] = leaps.map(InlineTable::into_table).collect::<ArrayOfTables>().into();
    let convert_tile = |tile: &Tile| {
        let fields = convert_fields(
            keys::list_tile_keys(&mut tile.clone()),
            keys::list_tile_keys(&mut Tile::default()),
        );
        (parse_key(&format_toml_key(&tile.name)), fields)
    };
    document["tiles"] = make_section(tiles.iter().map(convert_tile).collect());
    document.to_string()
}

/// A `[table]` that is omitted if `entries` is empty.
fn make_section(entries: InlineTable) -> Item {
    let mut table = Table::from_iter(
        entries
            .iter()
            .filter_map(|(name, value)| Some((entries.key(name)?.clone(), value.clone()))),
    );
    table.set_implicit(true);
    table.into()
}

/// The fields of `keys` whose values differ from those of `defaults`.
fn convert_fields(keys: Vec<Key<'_>>, defaults: Vec<Key<'_>>) -> InlineTable {
    let mut table = InlineTable::new();
    for ((name, _, field), (.., default)) in keys.into_iter().zip(defaults) {
        if field != default
            && let Some(value) = convert_field(field)
        {
            table.insert(name, value);
        }
    }
    table
}

fn convert_field(field: Field<'_>) -> Option<Value> {
    Some(match field {
        Field::Flag(flag) => (*flag).into(),
        Field::Cost(cost) => convert_cost(*cost),
        Field::OptionalCost(cost) => convert_cost((*cost)?),
        Field::Amounts(amounts) => convert_amounts(amounts).into(),
        Field::Budgets(names) => names.iter().map(|name| convert_name(name)).collect(),
        Field::Offsets(offsets) => offsets
            .iter()
            .map(|&(rows, columns)| Array::from_iter([rows, columns].map(i64::from)))
            .collect(),
        Field::Direction(direction) => convert_choice(&DIRECTIONS, direction.as_ref()?),
        Field::Directions(directions) => {
            directions.iter().map(|direction| convert_choice(&DIRECTIONS, direction)).collect()
        }
        Field::Slide(slide) => convert_choice(&SLIDES, slide.as_ref()?),
        Field::Tile(name) => convert_name(name.as_ref()?),
    })
}

/// The shortest form that round-trips, such as `3`, `0.1` or `1e300`.
fn convert_cost(cost: f64) -> Value {
    format!("{cost:?}").trim_end_matches(".0").parse().unwrap_or_else(|_| cost.into())
}

fn convert_amounts(amounts: &Amounts) -> InlineTable {
    let convert_amount = |amount: u64| match i64::try_from(amount) {
        Ok(amount) => Value::from(amount),
        // The reader accepts any `u64`, but `toml_edit` stores an `i64`. The last digit is a
        // suffix.
        Err(_) => Value::from((amount / 10) as i64).decorated(" ", (amount % 10).to_string()),
    };
    amounts
        .iter()
        .map(|(name, amount)| (parse_key(&format_bare_toml_key(name)), convert_amount(*amount)))
        .collect()
}

fn convert_choice<T: PartialEq>(choices: &[(&str, T)], value: &T) -> Value {
    let (name, _) =
        choices.iter().find(|(_, choice)| choice == value).expect("every value has a name");
    (*name).into()
}

// Parsing is the only way to keep the quoting and the escapes that `format_toml_key` chose.
fn convert_name(name: &str) -> Value {
    format_toml_key(name).parse().expect("a quoted key is a valid string")
}

fn parse_key(key: &str) -> toml_edit::Key {
    key.parse().expect("the key is valid TOML")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{RulesFile, Text};

    #[test]
    fn every_key_round_trips() {
        let rules = r##"
            moves = 8
            corners = "one"
            gravity = true
            budgets = { key = 0, large = 18446744073709551615, "fuel \"left\"\u001b" = 9223372036854775807 }
            step = { spends = { key = 1 }, cost = 1e300, push_cost = 10, turn_cost = 0.1, reverse_cost = 0, facing = "left" }
            goal = { holds = { key = 2 }, covered = true, at_rest = true }
            leaps = [{ offsets = [[0, -2]], spends = { key = 1 }, clear = [[0, -1]] }, { offsets = [[1, 2]] }]
            [tiles]
            "." = {}
            "\\" = { solid = true, goal = true, enclosed = true, cost = 0, joined = true }
            a = { spends = { key = 1 }, opens = { key = 2 }, gives = { large = 18446744073709551615 }, needs = { key = 4 } }
            b = { start = true, refills = ["key"], toggles = ["key"], sets = { key = 1 }, only_if = { key = 0 } }
            c = { enter = [], leave = ["up", "left"], to = "\\", box = true, target = true, climb = true }
            d = { slides = "ahead", collapses = true }
        "##;
        let read_rules =
            |text: String| RulesFile::read(&Text::new("rules", text).unwrap()).unwrap();
        let file = read_rules(rules.into());
        assert_eq!(read_rules(write_rules(file.rules(), file.tiles().unwrap())), file);
    }

    #[test]
    fn defaults_are_omitted() {
        let written = write_rules(&Rules::new(), &[Tile::new("."), Tile::new("~").cost(3.0)]);
        assert_eq!(written, "version = 1\n\n[tiles]\n\".\" = {}\n\"~\" = { cost = 3 }\n");
    }
}
