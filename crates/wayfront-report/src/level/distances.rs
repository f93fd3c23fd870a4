//! The cost to every cell, as CSV.

use std::io::{self, Write};

use wayfront::level::{Distances, Level};

use crate::json;

/// Writes a line for each row, with an empty field for each unreachable cell.
pub fn write_distance_table(
    out: &mut dyn Write,
    level: &Level,
    distances: Option<&Distances>,
) -> io::Result<()> {
    for row in 0..level.rows() {
        for column in 0..level.columns() {
            match distances.and_then(|distances| distances.get((row, column))) {
                Some(cost) => write!(out, "{}", json::number(cost))?,
                // Most CSV parsers would skip a blank line.
                None if level.columns() == 1 => out.write_all(b"\"\"")?,
                None => {}
            }
            out.write_all(if column + 1 < level.columns() { b"," } else { b"\n" })?;
        }
    }
    Ok(())
}
