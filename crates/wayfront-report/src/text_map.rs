//! Draws a map and a route as text. Each mark has its own character, so color is optional.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use wayfront::grid::Position;

use crate::Out;

/// Draws each cell as `get_mark(position, is_on_route)`.
pub fn draw_map(
    out: &mut Out,
    rows: usize,
    columns: usize,
    path: impl Iterator<Item = Position>,
    get_mark: impl Fn(Position, bool) -> char,
) -> io::Result<()> {
    let locate_bit = |(row, column): Position| {
        let index = row * columns + column;
        (index / 8, 1 << (index % 8))
    };
    let byte_count = (rows * columns).div_ceil(8);
    let mut route_bitset = Vec::new();
    route_bitset.try_reserve_exact(byte_count)?;
    route_bitset.resize(byte_count, 0_u8);
    path.map(locate_bit).for_each(|(byte, mask)| route_bitset[byte] |= mask);

    let is_colored = out.is_colored;
    for row in 0..rows {
        let mut current_style = Style::new();
        for column in 0..columns {
            let (byte, mask) = locate_bit((row, column));
            let is_on_route = route_bitset[byte] & mask != 0;
            let mark = get_mark((row, column), is_on_route);
            if is_colored && choose_style(mark, is_on_route) != current_style {
                write!(out, "{current_style:#}{}", choose_style(mark, is_on_route))?;
                current_style = choose_style(mark, is_on_route);
            }
            out.write_all(mark.encode_utf8(&mut [0; 4]).as_bytes())?;
        }
        writeln!(out, "{current_style:#}")?;
    }
    Ok(())
}

fn choose_style(mark: char, is_on_route: bool) -> Style {
    match mark {
        _ if !is_on_route => Style::new().dimmed(),
        '*' => AnsiColor::Cyan.on_default().bold(),
        'S' | 'G' => AnsiColor::Cyan.on_default().bold().invert(),
        _ => AnsiColor::Yellow.on_default().bold().invert(),
    }
}
