//! Mazes whose walls are drawn with lines, as `+--+` or `┌─┐`.

use wayfront::level::Tile;
use wayfront::message;

use super::{Context, Legend, TileMap};
use crate::Result;

const POST: &str = "o";

fn is_line(character: char) -> bool {
    matches!(character, '+' | '-' | '|' | '─'..='╿')
}

/// Adds line characters and posts as walls. [`check_posts`] validates the posts afterwards.
pub(super) fn add_walls(legend: &mut Legend) {
    let lines = ['+', '-', '|', '█'].into_iter().chain('─'..='╿');
    lines.for_each(|line| legend.add_default(Tile::new(line.to_string()).solid()));
    if !legend.is_custom {
        legend.add(Tile::new(POST).solid());
    }
}

/// An `o` is a post if it connects to a line, or if both its row and its column have connected
/// posts, as in the middle of a micromouse maze. Any other `o` is an unknown tile.
pub(super) fn check_posts(context: &mut Context<'_>, grid: &mut TileMap) -> Result<()> {
    let tiles = grid.legend.used_tiles();
    let is_line: Vec<_> = tiles.iter().map(|tile| tile.name.starts_with(is_line)).collect();
    if is_line.contains(&true) {
        context.add_note(message!("map-line-maze"));
        if tiles.iter().any(|tile| tile.name == "_" && !tile.solid) {
            let cause = message!("map-ambiguous-underscore");
            let help = message!("map-ambiguous-underscore-help");
            context.reject_ambiguity(context.error(cause).help(help))?;
        }
    }
    let Some(post) = tiles.iter().position(|tile| tile.name == POST) else { return Ok(()) };
    let (rows, columns) = (grid.cells.len() / grid.columns, grid.columns);
    context.memory.charge((rows + columns) as u64)?;
    let (mut post_rows, mut post_columns) = (vec![false; rows], vec![false; columns]);
    let iter_positions = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let get_tile_id = |row: usize, column: usize| {
        (row < rows && column < columns).then(|| usize::from(grid.cells[row * columns + column]))
    };
    for (row, column) in
        iter_positions().filter(|&(row, column)| get_tile_id(row, column) == Some(post))
    {
        let (above, before) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let sides = [(above, column), (row + 1, column), (row, before), (row, column + 1)];
        let is_connected = |side: usize, (row, column)| {
            // A line that runs alongside the post does not connect to it.
            let parallel_lines = if side < 2 { ["-", "─", "═"] } else { ["|", "│", "║"] };
            get_tile_id(row, column)
                .is_some_and(|tile| is_line[tile] && !parallel_lines.contains(&&*tiles[tile].name))
        };
        if sides.into_iter().enumerate().any(|(side, position)| is_connected(side, position)) {
            (post_rows[row], post_columns[column]) = (true, true);
        }
    }
    for (position @ (row, column), cell) in iter_positions().zip(&mut grid.cells) {
        if usize::from(*cell) == post && !(post_rows[row] && post_columns[column]) {
            *cell = grid.legend.resolve_unnamed(POST, position).unwrap_or(0);
        }
    }
    grid.legend.check_unknown_tiles(|cause| context.error(cause))
}
