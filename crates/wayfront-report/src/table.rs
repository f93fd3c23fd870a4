//! Text tables, aligned by display width: a Hangul syllable takes two columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::Out;

/// One long name should not push every row off the screen.
const MAX_COLUMN_WIDTH: usize = 80;

/// Writes `rows`, aligning a column to the right if `is_numeric` accepts its index.
pub fn write_table(
    out: &mut Out,
    rows: &[impl AsRef<[String]>],
    is_numeric: fn(usize) -> bool,
) -> io::Result<()> {
    let rows = || rows.iter().map(AsRef::as_ref);
    let measure_column =
        |column: usize| rows().filter_map(|row| Some(row.get(column)?.width())).max();
    let widths: Vec<_> =
        (0..).map_while(measure_column).map(|width| width.min(MAX_COLUMN_WIDTH)).collect();
    rows().try_for_each(|row| {
        let pad = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column].saturating_sub(text.width()));
            if is_numeric(column) {
                return padding + text;
            }
            if column + 1 == row.len() { text.clone() } else { format!("{text}{padding}") }
        };
        writeln!(out, "{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  "))
    })
}
