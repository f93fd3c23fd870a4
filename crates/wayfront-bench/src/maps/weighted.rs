//! Ground that costs 1 to 9 a cell, corner to corner, against the A* of `pathfinding`.

use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude::astar;
use wayfront::level::{Level, Rules, Tile};

use crate::harness::Bench;
use crate::walls::families;

const SIDE: usize = 1000;
/// Whole numbers in the ratio of 1 to √2, to nine digits, which spare the peer a heap of floats.
const STRAIGHT: u64 = 33_461;
const DIAGONAL: u64 = 47_321;

/// A cost, up to the rounding of √2.
#[derive(Debug)]
struct Cost(f64);

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        (self.0 - other.0).abs() <= 1e-9 * self.0
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    for (name, costs) in generate_terrains(bench.options.seed) {
        for moves in [4, 8] {
            let mut tiles = vec![Tile::new("#").solid()];
            tiles.extend((1..=9).map(|cost| Tile::new(cost.to_string()).cost(cost.into())));
            let rules = if moves == 8 { Rules::new().diagonal() } else { Rules::new() };
            let cells = costs.iter().map(|&cost| cost.into()).collect();
            let mut level = Level::new(rules, tiles, SIDE, cells)?;
            level.set_starts([(0, 0)])?;
            level.set_goals([(SIDE - 1, SIDE - 1)])?;
            let ours = &mut || super::solve(&level).map(Cost);
            let peer = &mut || if moves == 8 { eight_way(&costs) } else { four_way(&costs) };
            let case = format!("{name} {moves}-way");
            bench.compare("weighted", &case, ours, &mut [("pathfinding astar", peer)])?;
        }
    }
    Ok(())
}

/// The cost of each cell, and 0 for a wall.
fn generate_terrains(seed: u64) -> [(&'static str, Vec<u8>); 4] {
    let rng = &mut Rng::with_seed(seed);
    let add_costs = |wall_grid: families::WallGrid, rng: &mut Rng| {
        wall_grid.walls.iter().map(|&wall| (1 - wall) * rng.u8(1..=9)).collect()
    };
    [
        ("random", add_costs(families::noise(SIDE, 0, rng), rng)),
        ("walls20", add_costs(families::noise(SIDE, 20, rng), rng)),
        ("rooms", add_costs(joined_rooms(rng), rng)),
        ("hills", hills(rng)),
    ]
}

/// Rooms whose corners are joined, as a sealed end would leave nothing to search.
fn joined_rooms(rng: &mut Rng) -> families::WallGrid {
    loop {
        let mut wall_grid = families::rooms(SIDE, rng);
        wall_grid.walls[SIDE * SIDE - 1] = 0;
        if four_way(&wall_grid.walls.iter().map(|wall| 1 - wall).collect::<Vec<_>>()).is_some() {
            return wall_grid;
        }
    }
}

/// Costs that change smoothly between random heights.
fn hills(rng: &mut Rng) -> Vec<u8> {
    const PITCH: usize = 40;
    const KNOTS: usize = SIDE / PITCH + 2;
    let heights: Vec<usize> = (0..KNOTS * KNOTS).map(|_| rng.usize(..900)).collect();
    let blend = |near: usize, far: usize, position: usize| {
        (near * (PITCH - position % PITCH) + far * (position % PITCH)) / PITCH
    };
    let cost = |cell: usize| {
        let (row, column) = (cell / SIDE, cell % SIDE);
        let knot = row / PITCH * KNOTS + column / PITCH;
        let [upper, lower] = [knot, knot + KNOTS]
            .map(|position| blend(heights[position], heights[position + 1], column));
        1 + (blend(upper, lower, row) / 100) as u8
    };
    (0..SIDE * SIDE).map(cost).collect()
}

type Cell = (u16, u16);
const GOAL: Cell = (SIDE as u16 - 1, SIDE as u16 - 1);

/// The cell that a move leads to, and its cost.
fn enter(costs: &[u8], (row, column): Cell, (down, right): (i16, i16)) -> Option<(Cell, u32)> {
    let to = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    let (row, column) = (usize::from(to.0), usize::from(to.1));
    let cost = (row.max(column) < SIDE).then(|| costs[row * SIDE + column])?;
    (cost != 0).then_some((to, cost.into()))
}

fn four_way(costs: &[u8]) -> Option<Cost> {
    let next = |&position: &Cell| {
        [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter_map(move |offset| enter(costs, position, offset))
    };
    let bound = |&(row, column): &Cell| u32::from(GOAL.0 - row + GOAL.1 - column);
    Some(Cost(astar(&(0, 0), next, bound, |&position| position == GOAL)?.1.into()))
}

fn eight_way(costs: &[u8]) -> Option<Cost> {
    let next = |&position: &Cell| {
        let offsets = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
        offsets.into_iter().filter_map(move |(down, right)| {
            let (to, cost) = enter(costs, position, (down, right))?;
            if down == 0 || right == 0 {
                return Some((to, u64::from(cost) * STRAIGHT));
            }
            enter(costs, position, (down, 0)).and(enter(costs, position, (0, right)))?;
            Some((to, u64::from(cost) * DIAGONAL))
        })
    };
    let bound = |&(row, column): &Cell| {
        let (rows, columns) = (u64::from(GOAL.0 - row), u64::from(GOAL.1 - column));
        rows.abs_diff(columns) * STRAIGHT + rows.min(columns) * DIAGONAL
    };
    Some(Cost(
        astar(&(0, 0), next, bound, |&position| position == GOAL)?.1 as f64 / STRAIGHT as f64,
    ))
}
