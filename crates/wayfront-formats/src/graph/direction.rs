//! Columns that state the direction of each edge.

use std::collections::HashMap;

use wayfront::message;

use super::identifier::split_name;
use super::node_names::normalize_integer;
use super::table::Table;
use crate::{MemoryBudget, Result};

/// The direction that a row's flag specifies.
#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
    Both,
}

/// A column that states each row's direction.
#[derive(Clone, Copy)]
pub(super) enum FlagColumn {
    /// True marks a one-way row.
    OneWay,
    /// True marks a two-way row.
    TwoWay,
    /// Only words such as `both` count, since it may also contain a compass direction.
    Named,
}

impl FlagColumn {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let name = split_name(name).concat();
        match name.strip_prefix("is").unwrap_or(&name) {
            "oneway" | "directed" => Some(Self::OneWay),
            "twoway" | "bidirectional" | "undirected" | "bothways" => Some(Self::TwoWay),
            "direction" | "dir" => Some(Self::Named),
            _ => None,
        }
    }

    /// A blank or unknown value of `oneway` may be two-way, as in OpenStreetMap.
    fn parse_direction(self, cell: &[u8]) -> Direction {
        let text = String::from_utf8_lossy(cell.trim_ascii()).to_lowercase();
        match (self, text.strip_suffix(".0").unwrap_or(&text)) {
            (_, "both" | "two-way" | "twoway" | "bidirectional" | "undirected") => Direction::Both,
            (_, "backward" | "reverse" | "tf") | (Self::OneWay, "-1") => Direction::Backward,
            (Self::Named, _)
            | (_, "forward" | "ft")
            | (Self::OneWay, "true" | "t" | "yes" | "y" | "1")
            | (Self::TwoWay, "false" | "f" | "no" | "n" | "0" | "") => Direction::Forward,
            // OSMnx lists the values of the segments that it merged.
            (_, list) if list.starts_with('[') => Direction::Forward,
            _ => Direction::Both,
        }
    }
}

/// Fails if a flag column contradicts reading each row as one edge from `from` to `to`. Every
/// two-way row needs a two-way row for its other direction, which OSMnx always writes.
pub(super) fn check_flags(table: &Table<'_>, memory: &MemoryBudget) -> Result<()> {
    table.value_fields().try_for_each(|field| match FlagColumn::from_name(&table.names[field]) {
        Some(column) => check_flag_column(table, field, column, memory.clone()),
        None => Ok(()),
    })
}

fn check_flag_column(
    table: &Table<'_>,
    field: usize,
    column: FlagColumn,
    mut memory: MemoryBudget,
) -> Result<()> {
    let (name, mut rows) = (&table.names[field], table.rows());
    // For each pair of nodes: its two-way rows in ascending order minus those in descending order,
    // and the offset of the first.
    let mut balances: HashMap<[String; 2], (i64, usize)> = HashMap::new();
    while let Some(row) = rows.read_row()? {
        match column.parse_direction(row.cell(field)) {
            Direction::Forward => {}
            Direction::Backward => {
                let message = message!("graph-backward-flag", name);
                let help = message!("graph-backward-flag-help", name);
                return Err(row.error(field, message).help(help));
            }
            Direction::Both => {
                let read_node = |side: usize| -> Result<String> {
                    let node = table.get_node_name(row, table.endpoints[side])?;
                    Ok(normalize_integer(&node).unwrap_or_else(|| node.into_owned()))
                };
                let mut endpoints = [read_node(0)?, read_node(1)?];
                // An upper bound on an entry of `balances`, besides the names.
                const ENTRY_BYTES: usize = 160;
                memory.charge((ENTRY_BYTES + endpoints[0].len() + endpoints[1].len()) as u64)?;
                let sign = endpoints[1].cmp(&endpoints[0]) as i64;
                endpoints.sort();
                balances.entry(endpoints).or_insert((0, row.start)).0 += sign;
            }
        }
    }
    let unpaired = balances.into_values().filter(|&(balance, _)| balance != 0);
    let Some(offset) = unpaired.map(|(_, offset)| offset).min() else { return Ok(()) };
    let message = message!("graph-two-way-flag", name);
    let help = message!("graph-two-way-flag-help", name);
    Err(table.source.error(offset, message).help(help))
}
