//! The Boolean keys of a format's default tiles, and their TOML form.

use std::fmt;

use toml_writer::{TomlWrite, WriteTomlValue};
use wayfront::level::Tile;

use crate::rules::format_toml_key;

/// The keys that are `true` in a tile's table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TileFlags(&'static [&'static str]);

pub(super) const OPEN: TileFlags = TileFlags(&[]);
pub(super) const SOLID: TileFlags = TileFlags(&["solid"]);
pub(super) const START: TileFlags = TileFlags(&["start"]);
pub(super) const GOAL: TileFlags = TileFlags(&["goal"]);

/// The flags of `tile`, which must be one of a format's default tiles.
pub(super) fn get_flags(tile: &Tile) -> TileFlags {
    match tile {
        Tile { solid: true, enclosed: true, .. } => TileFlags(&["solid", "enclosed"]),
        Tile { solid: true, .. } => SOLID,
        Tile { r#box: true, target: true, .. } => TileFlags(&["box", "target"]),
        Tile { start: true, target: true, .. } => TileFlags(&["start", "target"]),
        Tile { r#box: true, .. } => TileFlags(&["box"]),
        Tile { target: true, .. } => TileFlags(&["target"]),
        Tile { start: true, .. } => START,
        Tile { goal: true, .. } => GOAL,
        Tile { enclosed: true, .. } => TileFlags(&["enclosed"]),
        _ => OPEN,
    }
}

impl WriteTomlValue for TileFlags {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        write_inline_table(writer, self.0.iter().map(|&key| (key, true)))
    }
}

pub(super) fn write_inline_table<'a>(
    writer: &mut (impl TomlWrite + ?Sized),
    entries: impl IntoIterator<Item = (&'a str, impl WriteTomlValue)>,
) -> fmt::Result {
    writer.open_inline_table()?;
    let mut is_empty = true;
    for (key, value) in entries {
        if !std::mem::take(&mut is_empty) {
            writer.val_sep()?;
        }
        writer.space()?;
        writer.key(key)?;
        write_assignment(writer, value)?;
    }
    if !is_empty {
        writer.space()?;
    }
    writer.close_inline_table()
}

/// Writes ` = value`, after a key.
pub(super) fn write_assignment(
    writer: &mut (impl TomlWrite + ?Sized),
    value: impl WriteTomlValue,
) -> fmt::Result {
    writer.space()?;
    writer.keyval_sep()?;
    writer.space()?;
    writer.value(value)
}

/// The entry of `[tiles]` that defines `name` as `tile`. The key is always quoted.
pub(super) fn format_entry(name: &str, tile: impl WriteTomlValue) -> String {
    let mut entry = format_toml_key(name);
    write_assignment(&mut entry, tile).expect("writing to a String cannot fail");
    entry
}

/// The entry of `[tiles]` that keeps the meaning of a format's default `tile`.
pub(super) fn format_default_entry(tile: &Tile) -> String {
    format_entry(&tile.name, get_flags(tile))
}
