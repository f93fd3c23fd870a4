//! Delimited maps: CSV, and digits with or without separators.

use wayfront::level::Tile;

use super::blanks::{self, Layout};
use super::rows::{CellVisitor, build_tile_map, visit_graphemes};
use super::splitter::Splitter;
use super::{Context, Legend, TileMap};
use crate::{Line, Result, Text};

/// The name of a blank cell's tile.
const BLANK: &str = "";

impl Splitter {
    /// Visits the cells of a row: its fields, or the characters of its only field.
    fn visit_cells(&self, row: Line<'_>, visit: &mut CellVisitor<'_>) -> Result<()> {
        let mut fields = self.iter_fields(row);
        if let (Some(only), None) = (fields.next(), fields.next()) {
            let name = only.as_str();
            let is_tile = |part: char| self.legend.get(part.encode_utf8(&mut [0; 4])).is_some();
            if !is_scientific(name)
                && (self.legend.get(name).is_none() || name.chars().all(is_tile))
            {
                return visit_graphemes(only, visit);
            }
        }
        self.iter_fields(row).try_for_each(|field| visit_field(&self.legend, field, visit))
    }

    pub fn read(
        &self,
        context: &mut Context<'_>,
        text: &Text,
        lines: &[Line<'_>],
    ) -> Result<TileMap> {
        let mut legend = self.legend.clone();
        let mut rows = context.memory.reserve(lines.len())?;
        let Some(layout @ Layout { columns, indent, .. }) =
            blanks::detect_layout(context, self, lines)
        else {
            rows.extend(lines.iter().filter(|&&line| self.has_tile(line)));
            let is_one_field = |row: Line<'_>| {
                row.bytes
                    .iter()
                    .all(|&byte| self.is_ascii_content.get(usize::from(byte)) == Some(&true))
            };
            let grid =
                build_tile_map(context, text, legend, &rows, 0, is_one_field, |row, visit| {
                    self.visit_cells(row, visit)
                })?;
            blanks::check_skipped_rows(context, text, self, lines, &grid)?;
            return Ok(grid);
        };
        legend.add(Tile::new(BLANK));
        let is_row =
            |line: Line<'_>| self.has_tile(line) || self.iter_cells(line, indent).count() > 1;
        rows.extend(lines.iter().filter(|&&line| is_row(line)));
        let grid = build_tile_map(
            context,
            text,
            legend,
            &rows,
            1,
            |_| false,
            |row, visit| {
                if !self.may_have_separator(row) {
                    return self.visit_cells(row, visit);
                }
                self.iter_cells(row, indent).take(columns).try_for_each(|(offset, field)| {
                    match field {
                        Some(field) => visit_field(&self.legend, field, visit),
                        None => visit(offset, BLANK),
                    }
                })
            },
        )?;
        layout.check_edges(context, &grid)?;
        Ok(grid)
    }
}

/// Visits a field by its name. Spreadsheets and NumPy write 1 as `1.`, `1.0` or `1.000e+00`.
pub(super) fn visit_field(
    legend: &Legend,
    field: Line<'_>,
    visit: &mut CellVisitor<'_>,
) -> Result<()> {
    let name = field.as_str();
    let is_decimal = name.len() > 1 && name.contains(['.', 'e', 'E']) && legend.get(name).is_none();
    match is_decimal.then(|| name.parse::<f64>()) {
        // Adding 0 turns -0 into 0.
        Some(Ok(number)) if number.is_finite() => visit(field.offset, &(number + 0.0).to_string()),
        _ => visit(field.offset, name),
    }
}

/// Whether it is a number such as `1.0e+00`.
pub(super) fn is_scientific(name: &str) -> bool {
    (name.contains("e+") || name.contains("e-")) && name.parse::<f64>().is_ok()
}
