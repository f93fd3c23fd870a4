//! A stored level. One visitor enumerates its fields for both serialization and deserialization.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wayfront::level::{Level, Object, Rules, Tile};

use super::{Decoder, Encoder, Kind};
use crate::Result;
use crate::rules::keys::{self, CORNERS, DIRECTIONS, Field, Key, SLIDES};

/// Serializes `level`. [`read_level`] restores an equal level.
///
/// Per-cell costs are omitted. Only Python's grids have them, and those store their
/// own arrays.
pub fn write_level(level: &Level) -> Vec<u8> {
    let encode_rules = |version| {
        let mut encoder = Encoder::new(Kind::Level, version);
        let (mut rules, mut tiles) = (level.rules().clone(), level.tiles().to_vec());
        encoder.visit_rules_and_tiles(&mut rules, &mut tiles).expect("only reading can fail");
        encoder
    };
    // Version 1 suffices if the rules and tiles survive a round trip through it.
    let (version_1_bytes, mut rules, mut tiles) =
        (encode_rules(1).finish(0), Rules::new(), Vec::new());
    let round_trip = Decoder::open(Kind::Level, &version_1_bytes)
        .and_then(|mut decoder| decoder.visit_rules_and_tiles(&mut rules, &mut tiles));
    let is_version_1 = round_trip.is_ok()
        && rules == *level.rules()
        && tiles == level.tiles()
        && level.objects().is_empty();
    let mut encoder = encode_rules(if is_version_1 { 1 } else { Kind::Level.max_version() });
    encoder.write_value(&(level.columns(), level.cells(), level.starts(), level.goals()));
    encoder.visit_objects(&mut level.objects().to_vec()).expect("only reading can fail");
    encoder.finish(0)
}

/// Reads what [`write_level`] wrote, in this release or an earlier one.
///
/// # Errors
///
/// If the bytes are damaged, contain another type or need a later release.
pub fn read_level(bytes: &[u8]) -> Result<Level> {
    let convert_error = |error| Kind::Level.convert_error(error);
    let (mut rules, mut tiles) = (Rules::new(), Vec::new());
    let mut decoder = Decoder::open(Kind::Level, bytes)?;
    decoder.visit_rules_and_tiles(&mut rules, &mut tiles)?;
    let (columns, cells, starts, goals): (_, _, Vec<_>, Vec<_>) = decoder.read_value()?;
    let mut objects = Vec::new();
    decoder.visit_objects(&mut objects)?;
    decoder.finish(0)?;
    let mut level = Level::new(rules, tiles, columns, cells).map_err(convert_error)?;
    level.set_starts(starts).and_then(|()| level.set_goals(goals)).map_err(convert_error)?;
    level.set_objects(objects).map_err(convert_error)?;
    Ok(level)
}

/// A writer, which stores each value that it visits, or a reader, which replaces it.
trait Visitor: Sized {
    fn version(&self) -> u16;

    fn visit_value<T: Serialize + DeserializeOwned>(&mut self, value: &mut T) -> Result<()>;

    fn visit_rules_and_tiles(&mut self, rules: &mut Rules, tiles: &mut Vec<Tile>) -> Result<()> {
        self.visit_value(&mut rules.diagonal)?;
        self.visit_choice(&mut rules.corners, &CORNERS)?;
        self.visit_value(&mut rules.budgets)?;
        self.visit_keys(keys::list_step_keys(rules))?;
        self.visit_list(&mut rules.leaps, |visitor, leap| {
            visitor.visit_keys(keys::list_leap_keys(leap))
        })?;
        self.visit_keys(keys::list_goal_keys(rules))?;
        self.visit_value(&mut rules.breaks)?;
        self.visit_keys(vec![("gravity", 2, Field::Flag(&mut rules.gravity))])?;
        self.visit_list(tiles, |visitor, tile| {
            visitor.visit_value(&mut tile.name)?;
            visitor.visit_keys(keys::list_tile_keys(tile))
        })
    }

    fn visit_objects(&mut self, objects: &mut Vec<Object>) -> Result<()> {
        if self.version() < 2 {
            return Ok(());
        }
        self.visit_list(objects, |visitor, Object { opens, gives, cells }| {
            visitor.visit_value(opens)?;
            visitor.visit_value(gives)?;
            visitor.visit_value(cells)
        })
    }

    fn visit_choice<T: Copy + PartialEq>(
        &mut self,
        value: &mut T,
        choices: &[(&str, T)],
    ) -> Result<()> {
        let mut index = choices.iter().take_while(|(_, choice)| choice != value).count();
        self.visit_value(&mut index)?;
        *value = choices.get(index).ok_or_else(|| Kind::Level.make_value_error())?.1;
        Ok(())
    }

    /// A list of named values, or an option of one.
    fn visit_choices<T, C>(
        &mut self,
        values: &mut C,
        choices: &[(&str, T)],
        collect: fn(Vec<T>) -> C,
    ) -> Result<()>
    where
        T: Copy + PartialEq,
        for<'a> &'a C: IntoIterator<Item = &'a T>,
    {
        let find_index = |value| choices.iter().take_while(|(_, choice)| choice != value).count();
        let mut indices: Vec<_> = (&*values).into_iter().map(find_index).collect();
        self.visit_value(&mut indices)?;
        let chosen = indices.into_iter().map(|index| Some(choices.get(index)?.1));
        *values =
            collect(chosen.collect::<Option<_>>().ok_or_else(|| Kind::Level.make_value_error())?);
        Ok(())
    }

    /// A key that is newer than the format version keeps its default.
    fn visit_keys(&mut self, keys: Vec<Key<'_>>) -> Result<()> {
        keys.into_iter().try_for_each(|(_, min_version, field)| match field {
            _ if min_version > self.version() => Ok(()),
            Field::Flag(flag) => self.visit_value(flag),
            Field::Cost(cost) => self.visit_value(cost),
            Field::Amounts(amounts) => self.visit_value(amounts),
            Field::Budgets(names) => self.visit_value(names),
            Field::Offsets(offsets) => self.visit_value(offsets),
            Field::OptionalCost(cost) => self.visit_value(cost),
            Field::Tile(name) => self.visit_value(name),
            Field::Direction(direction) => {
                self.visit_choices(direction, &DIRECTIONS, |mut values| values.pop())
            }
            Field::Directions(directions) => {
                self.visit_choices(directions, &DIRECTIONS, |values| values)
            }
            Field::Slide(slide) => self.visit_choices(slide, &SLIDES, |mut values| values.pop()),
        })
    }

    /// The list grows as its items are read, so a corrupt length allocates nothing.
    fn visit_list<T: Default>(
        &mut self,
        items: &mut Vec<T>,
        visit: fn(&mut Self, &mut T) -> Result<()>,
    ) -> Result<()> {
        let mut length = items.len();
        self.visit_value(&mut length)?;
        (0..length).try_for_each(|index| {
            items.resize_with(items.len().max(index + 1), T::default);
            visit(self, &mut items[index])
        })
    }
}

impl Visitor for Encoder {
    fn version(&self) -> u16 {
        self.version
    }

    fn visit_value<T: Serialize>(&mut self, value: &mut T) -> Result<()> {
        self.write_value(value);
        Ok(())
    }
}

impl Visitor for Decoder<'_> {
    fn version(&self) -> u16 {
        self.version
    }

    fn visit_value<T: DeserializeOwned>(&mut self, value: &mut T) -> Result<()> {
        self.read_value().map(|decoded| *value = decoded)
    }
}
