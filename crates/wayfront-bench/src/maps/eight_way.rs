//! Eight-way moves at one cost, against the jump point search of `grid_pathfinding`.

use std::f64::consts::SQRT_2;

use anyhow::Result;
use fastrand::Rng;
use grid_pathfinding::PathingGrid;
use grid_util::grid::{BoolGrid, SimpleValueGrid, ValueGrid};
use grid_util::point::Point;
use wayfront::grid::Position;
use wayfront::level::{Corners, Level, Router, Rules, Tile};

use crate::harness::Bench;
use crate::walls::families;

/// The number of queries on each map.
pub const QUERIES: usize = 20;
/// How much longer the peer's routes may be. It rounds √2, and version 0.3 prices the first move
/// after a turn as if it went the old way, so it can miss the shortest route.
const TOLERANCE: f64 = 0.05;

/// A map and its queries.
pub struct QuerySet {
    pub name: String,
    pub columns: usize,
    /// Row by row: 1 for a wall and 0 for open ground.
    pub walls: Vec<u16>,
    pub queries: Vec<(Position, Position)>,
}

pub fn generated(seed: u64) -> Vec<QuerySet> {
    const SIDE: usize = 512;
    let rng = &mut Rng::with_seed(seed);
    let wall_grids = [
        ("open", families::noise(SIDE, 0, rng)),
        ("noise2", families::noise(SIDE, 2, rng)),
        ("noise10", families::noise(SIDE, 10, rng)),
        ("noise30", families::noise(SIDE, 30, rng)),
        ("rooms", families::rooms(SIDE, rng)),
        ("maze", families::maze(SIDE, rng)),
    ];
    let query_set = |(name, families::WallGrid { side, walls }): (&str, _)| {
        let mut open = || loop {
            let cell = rng.usize(..walls.len());
            if walls[cell] == 0 {
                break (cell / side, cell % side);
            }
        };
        let queries = (0..QUERIES).map(|_| (open(), open())).collect();
        let walls = walls.into_iter().map(u16::from).collect();
        QuerySet { name: name.into(), columns: side, walls, queries }
    };
    wall_grids.into_iter().map(query_set).collect()
}

/// The length of each route, or infinity.
#[derive(Debug)]
struct Lengths(Vec<f64>);

/// Ours is on the left, and may never be the longer.
impl PartialEq for Lengths {
    fn eq(&self, peer_result: &Self) -> bool {
        let agree = |(&ours, &peer_result): (&f64, &f64)| {
            (ours * (1.0 - 1e-9)..=ours * (1.0 + TOLERANCE)).contains(&peer_result)
        };
        self.0.len() == peer_result.0.len() && self.0.iter().zip(&peer_result.0).all(agree)
    }
}

pub fn run(bench: &mut Bench, query_set: &QuerySet) -> Result<()> {
    let name = &query_set.name;
    // Both sides begin with the bare cells.
    let from_cells = |corners| {
        Some(query_set.solve_with_wayfront(&mut Router::new(&query_set.level(corners).ok()?)))
    };
    let peer = &mut || Some(query_set.solve_with_peer(&query_set.pathing_grid()));
    let ours = &mut || from_cells(Corners::Always);
    bench.compare("eight-way", name, ours, &mut [("grid_pathfinding", peer)])?;

    // The routes differ, so there is nothing to compare but the time.
    let never = &mut || from_cells(Corners::Never).map(|lengths| lengths.0.len());
    let always = &mut || from_cells(Corners::Always).map(|lengths| lengths.0.len());
    bench.compare("corners", name, never, &mut [("corners = always", always)])?;

    if !bench.options.quick && bench.is_selected("prepared", name) {
        let (level, grid) = (query_set.level(Corners::Always)?, query_set.pathing_grid());
        let router = &mut Router::new(&level);
        let (ours, peer) = (&mut || query_set.solve_with_wayfront(router), &mut || {
            query_set.solve_with_peer(&grid)
        });
        bench.compare("prepared", name, ours, &mut [("grid_pathfinding", peer)])?;
    }
    Ok(())
}

impl QuerySet {
    fn level(&self, corners: Corners) -> wayfront::Result<Level> {
        let tiles = vec![Tile::new("."), Tile::new("#").solid()];
        let rules = Rules::new().diagonal().corners(corners);
        Level::new(rules, tiles, self.columns, self.walls.clone())
    }

    fn solve_with_wayfront(&self, router: &mut Router) -> Lengths {
        let length = |&(start, goal): &_| match router.route_between(start, goal) {
            Ok(outcome) => outcome.found().map_or(f64::INFINITY, |route| route.cost()),
            Err(_) => f64::NAN,
        };
        Lengths(self.queries.iter().map(length).collect())
    }

    /// Fills in the fields, as `new` and `set` would work out the tables more than once.
    fn pathing_grid(&self) -> PathingGrid {
        let (width, height) = (self.columns, self.walls.len() / self.columns);
        let mut peer = PathingGrid::default();
        peer.grid = BoolGrid::new(width, height, false);
        for (y, row) in (0..).zip(self.walls.chunks(width)) {
            (0..).zip(row).filter(|cell| *cell.1 == 1).for_each(|(x, _)| peer.grid.set(x, y, true));
        }
        peer.neighbours = SimpleValueGrid::new(width, height, u8::MAX);
        peer.jump_point = SimpleValueGrid::new(width, height, 0);
        peer.initialize();
        peer.generate_components();
        peer
    }

    fn solve_with_peer(&self, grid: &PathingGrid) -> Lengths {
        let point = |(row, column): Position| Point::new(column as i32, row as i32);
        let step = |pair: &[Point]| {
            if pair[0].x == pair[1].x || pair[0].y == pair[1].y { 1.0 } else { SQRT_2 }
        };
        let length = |&(start, goal): &_| {
            let path = grid.get_path_single_goal(point(start), point(goal), false);
            path.map_or(f64::INFINITY, |path| path.windows(2).map(step).sum())
        };
        Lengths(self.queries.iter().map(length).collect())
    }
}
