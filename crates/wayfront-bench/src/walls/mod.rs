//! The `walls` suite: corner to corner on the nine grids.

pub mod families;
mod textbook;

use std::io::Write;

use anyhow::Result;
use pathfinding::prelude::{astar, bfs};
use wayfront::grid::{Grid, Router};

use crate::harness::Bench;
use crate::process::{find_programs, run_for_cost};
use families::WallGrid;

const SIDE: usize = 1000;

pub fn run(bench: &mut Bench) -> Result<()> {
    for breaks in [0, 10, 100] {
        for (name, wall_grid) in families::generate_all(SIDE, breaks.into(), bench.options.seed) {
            let grid = wall_grid.to_grid()?;
            let ours = &mut || cost(&grid, breaks);
            let textbook =
                &mut || textbook::solve(&wall_grid.walls, wall_grid.side, wall_grid.side, breaks);
            bench.compare(&format!("k{breaks}"), name, ours, &mut [("textbook", textbook)])?;
            if breaks == 10 {
                let bfs = &mut || peer_bfs(&wall_grid, breaks);
                let astar = &mut || peer_astar(&wall_grid, breaks);
                let peers = &mut [("pathfinding bfs", bfs as _), ("pathfinding astar", astar as _)];
                bench.compare("peers", name, ours, peers)?;
                compare_processes(bench, "process", name, &wall_grid, breaks)?;
            }
            // The ratio here is what asking for the route multiplies the time by.
            if !bench.options.quick {
                let route = &mut || route(&grid, breaks);
                let case = format!("{name} k{breaks}");
                bench.compare("route", &case, ours, &mut [("with the route", route)])?;
            }
        }
    }
    let rng = &mut fastrand::Rng::with_seed(bench.options.seed);
    for (name, wall_grid) in families::corridors(SIDE, rng) {
        compare_processes(
            bench,
            "corridors",
            name,
            &wall_grid,
            if name == "snake" { 100 } else { 10 },
        )?;
        for breaks in [3, 5, 30] {
            compare_processes(
                bench,
                "corridors-k",
                &format!("{name} k{breaks}"),
                &wall_grid,
                breaks,
            )?;
        }
    }
    Ok(())
}

/// Times `wayfront solve walls` against the textbook program.
fn compare_processes(
    bench: &mut Bench,
    group: &str,
    case: &str,
    wall_grid: &WallGrid,
    breaks: u8,
) -> Result<()> {
    if !bench.is_selected(group, case) {
        return Ok(());
    }
    let [wayfront, textbook] = find_programs("textbook-walls")?;
    let mut file = tempfile::NamedTempFile::new()?;
    writeln!(file, "{0} {0} {breaks}", wall_grid.side)?;
    for row in wall_grid.walls.chunks(wall_grid.side) {
        file.write_all(&row.iter().map(|wall| b'0' + wall).chain(*b"\n").collect::<Vec<_>>())?;
    }
    let ours = &mut || run_for_cost(&wayfront, &["solve".as_ref(), "walls".as_ref(), file.path()]);
    bench.compare(
        group,
        case,
        ours,
        &mut [("textbook", &mut || run_for_cost(&textbook, &[file.path()]))],
    )
}

// A new router each time, so that all set-up is timed.
fn cost(grid: &Grid, breaks: u8) -> Option<u64> {
    let goal = (grid.rows() - 1, grid.columns() - 1);
    Router::new().cost(grid, (0, 0), goal, breaks.into()).ok()?.found()
}

fn route(grid: &Grid, breaks: u8) -> Option<u64> {
    let goal = (grid.rows() - 1, grid.columns() - 1);
    Some(Router::new().route(grid, (0, 0), goal, breaks.into()).ok()?.found()?.cost())
}

/// Row, column and breaks used.
type State = (u16, u16, u8);

fn successors(
    wall_grid: &WallGrid,
    breaks: u8,
    (row, column, used): State,
) -> impl Iterator<Item = State> {
    let around = [
        (row + 1, column),
        (row, column + 1),
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
    ];
    around.into_iter().filter_map(move |(row, column)| {
        let (r, c) = (usize::from(row), usize::from(column));
        let used =
            used + (r.max(c) < wall_grid.side).then(|| wall_grid.walls[r * wall_grid.side + c])?;
        (used <= breaks).then_some((row, column, used))
    })
}

fn to_goal(wall_grid: &WallGrid, &(row, column, _): &State) -> u32 {
    2 * (wall_grid.side as u32 - 1) - u32::from(row) - u32::from(column)
}

fn peer_bfs(wall_grid: &WallGrid, breaks: u8) -> Option<u64> {
    let next = |&state: &State| successors(wall_grid, breaks, state);
    let path = bfs(&(0, 0, 0), next, |state| to_goal(wall_grid, state) == 0)?;
    Some(path.len() as u64 - 1)
}

fn peer_astar(wall_grid: &WallGrid, breaks: u8) -> Option<u64> {
    let next = |&state: &State| successors(wall_grid, breaks, state).map(|state| (state, 1));
    let bound = |state: &State| to_goal(wall_grid, state);
    Some(astar(&(0, 0, 0), next, bound, |state| bound(state) == 0)?.1.into())
}
