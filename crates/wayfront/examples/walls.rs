//! Cross a maze, breaking a few walls. The cell is the place, and the breaks are a resource.

use wayfront::{Result, search};

const MAZE: [&str; 5] = [
    ".#...#.", //
    ".#.#.#.", //
    ".#.#.#.", //
    ".#.#.#.", //
    "...#...",
];

fn find_min_moves(breaks: u32) -> Result<Option<u64>> {
    let cell = |row: i32, column: i32| MAZE.get(row as usize)?.chars().nth(column as usize);
    let search = search::steps(
        [(0, 0, 0)],
        |&(row, column, broken)| {
            let neighbors =
                [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)];
            neighbors.into_iter().filter_map(move |(row, column)| {
                let broken = broken + u32::from(cell(row, column)? == '#');
                (broken <= breaks).then_some((row, column, broken))
            })
        },
        |&(row, column, _)| (row, column) == (0, 6),
    )
    .place(|&(row, column, _)| (row, column))
    .resources(|&(_, _, broken)| broken);
    Ok(search.cost()?.found())
}

fn main() -> Result<()> {
    for breaks in 0..=2 {
        match find_min_moves(breaks)? {
            Some(moves) => println!("breaks {breaks}: {moves} moves"),
            None => println!("breaks {breaks}: no route"),
        }
    }
    Ok(())
}

#[test]
fn the_costs_match_the_grid_kernel() -> Result<()> {
    use wayfront::grid::{Cell, Grid, Router};
    let cell = |row: usize, column: usize| match MAZE[row].as_bytes()[column] {
        b'#' => Cell::Wall,
        _ => Cell::Open,
    };
    let grid = Grid::from_fn(5, 7, cell)?;
    for (breaks, moves) in [(0, 22), (1, 14), (2, 6)] {
        assert_eq!(find_min_moves(breaks)?, Some(moves));
        assert_eq!(Router::new().cost(&grid, (0, 0), (0, 6), breaks.into())?.found(), Some(moves));
    }
    Ok(())
}
