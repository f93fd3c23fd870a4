//! Grids that are slow for one kind of program.

use fastrand::Rng;

use super::case::Case;
use super::format::Shape;
use super::grid_spec::GridInputs;
use super::layouts::generate_corridor;

/// `None` if the shape needs sources and the problem has none.
pub(super) fn generate_shape(
    grid: &GridInputs,
    shape: Shape,
    size: [usize; 2],
    rng: &mut Rng,
) -> Option<Case> {
    let [rows, columns] = size.map(|side| side.min(*grid.side_range.end()));
    let source = match shape {
        Shape::Corridor => return Some(generate_corridor(grid, [rows, columns], rng)),
        Shape::Crowded | Shape::Islands => grid.source?,
        Shape::Open | Shape::Sealed => grid.open,
    };
    let number = if shape == Shape::Sealed { *grid.k_range.end() } else { *grid.k_range.start() };
    // With no marked exit, every border cell is an exit, so the border is a wall with a gap at the
    // far corner.
    let has_border = grid.unique_cell.is_some() && grid.required_cell.is_none();
    let mut case =
        Case { number, ..Case::default() }.with_grid(rows, columns, &mut |row, column| {
            let corner_distance = rows + columns - 2 - row - column;
            let is_border = has_border && (row % (rows - 1) == 0 || column % (columns - 1) == 0);
            match shape {
                _ if is_border && corner_distance != 1 => grid.wall,
                Shape::Sealed if (1..=number as usize + 1).contains(&corner_distance) => grid.wall,
                Shape::Sealed if row + column > 16 && rng.u8(..10) == 0 => grid.wall,
                Shape::Crowded if (row + column) % 2 == 0 => source,
                Shape::Islands if row % 8 == 4 && column % 8 == 4 => source,
                Shape::Islands => grid.wall,
                _ => grid.open,
            }
        });
    let last = case.cells.len() - 1;
    match (grid.unique_cell, grid.required_cell) {
        (Some(start), Some(exit)) => {
            if shape == Shape::Sealed {
                // Distant keys can be collected in any order, so every key set is reachable.
                for (index, &other) in grid.other_cells.iter().enumerate() {
                    case.cells[(4 + 3 * index) * columns + (5 + 17 * index) % columns] = other;
                }
            }
            (case.cells[0], case.cells[last]) = (start, exit);
        }
        (Some(start), None) => {
            // The player starts just ahead of the source.
            case.cells[columns + 1] = grid.source.unwrap_or(grid.open);
            case.cells[2 * columns + 2] = start;
        }
        (None, Some(source)) => case.cells[0] = source,
        (None, None) => {}
    }
    Some(case)
}
