//! The nine kinds of grid that the wall-breaking kernels are measured on.

use fastrand::Rng;
use wayfront::grid::{Cell, Grid};

/// A square of bytes, row by row: 1 for a wall and 0 for open ground.
pub struct WallGrid {
    pub side: usize,
    pub walls: Vec<u8>,
}

impl WallGrid {
    fn from_fn(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Self {
        let walls = (0..side * side).map(|cell| is_wall(cell / side, cell % side).into()).collect();
        Self { side, walls }
    }

    fn set(&mut self, row: usize, column: usize, wall: bool) {
        self.walls[row * self.side + column] = wall.into();
    }

    pub fn to_grid(&self) -> wayfront::Result<Grid> {
        Grid::from_fn(self.side, self.side, |row, column| {
            match self.walls[row * self.side + column] {
                0 => Cell::Open,
                _ => Cell::Wall,
            }
        })
    }
}

/// The grids by name. Only `sealed` depends on `breaks`.
pub fn generate_all(side: usize, breaks: usize, seed: u64) -> Vec<(&'static str, WallGrid)> {
    let rng = &mut Rng::with_seed(seed);
    let mut wall_grids = vec![
        ("open", noise(side, 0, rng)),
        ("noise20", noise(side, 20, rng)),
        ("noise35", noise(side, 35, rng)),
        ("noise40", noise(side, 40, rng)),
        ("rooms", rooms(side, rng)),
        ("sealed", sealed(side, breaks, rng)),
        ("maze", maze(side, rng)),
        ("halls", switchbacks(side, 40, 3, 8)),
        ("snake", switchbacks(side, 2, 1, 1)),
    ];
    for (_, wall_grid) in &mut wall_grids {
        wall_grid.set(0, 0, false);
        wall_grid.set(wall_grid.side - 1, wall_grid.side - 1, false);
    }
    wall_grids
}

/// Grids of corridors: a depth-first maze, one with a twentieth of its inner walls gone, one whose
/// corridors are 7 wide, switchbacks, and a Kruskal maze.
pub fn corridors(side: usize, rng: &mut Rng) -> [(&'static str, WallGrid); 5] {
    let (perfect, small) = (maze(side, rng), maze(side / 4, rng));
    let side = perfect.side;
    let loops = WallGrid::from_fn(side, |row, column| {
        perfect.walls[row * side + column] == 1 && ((row + column) % 2 == 0 || rng.u32(..20) > 0)
    });
    let narrow = |index: usize| index / 8 * 2 + usize::from(index % 8 == 7);
    let wide = WallGrid::from_fn(side, |row, column| {
        small.walls[narrow(row) * small.side + narrow(column)] == 1
    });
    [
        ("perfect", perfect),
        ("loops", loops),
        ("wide", wide),
        ("snake", switchbacks(side + 1, 2, 1, 1)),
        ("kruskal", generate_kruskal_maze(side, rng)),
    ]
}

/// Scattered walls, except in a square at each end.
pub fn noise(side: usize, percent: u32, rng: &mut Rng) -> WallGrid {
    const CLEAR: usize = 8;
    WallGrid::from_fn(side, |row, column| {
        rng.u32(..100) < percent && row.max(column) >= CLEAR && row.min(column) + CLEAR < side
    })
}

/// A goal behind one more wall than can be broken.
fn sealed(side: usize, breaks: usize, rng: &mut Rng) -> WallGrid {
    let open = noise(side, 20, rng);
    WallGrid::from_fn(side, |row, column| {
        let to_goal = 2 * (side - 1) - row - column;
        open.walls[row * side + column] == 1 || (1..=breaks + 1).contains(&to_goal)
    })
}

/// A depth-first spanning tree of the cells at even rows and columns.
pub fn maze(side: usize, rng: &mut Rng) -> WallGrid {
    let side = if side.is_multiple_of(2) { side - 1 } else { side };
    let mut wall_grid = WallGrid::from_fn(side, |row, column| (row, column) != (0, 0));
    let mut stack = vec![(0_usize, 0_usize)];
    while let Some(&(row, column)) = stack.last() {
        let neighbors = [
            (row + 2, column),
            (row.wrapping_sub(2), column),
            (row, column + 2),
            (row, column.wrapping_sub(2)),
        ];
        let unvisited = |&(next_row, next_column): &(usize, usize)| {
            next_row < side
                && next_column < side
                && wall_grid.walls[next_row * side + next_column] == 1
        };
        match rng.choice(neighbors.into_iter().filter(unvisited).collect::<Vec<_>>()) {
            Some(next) => {
                wall_grid.set(next.0, next.1, false);
                wall_grid.set(row.midpoint(next.0), column.midpoint(next.1), false);
                stack.push(next);
            }
            None => drop(stack.pop()),
        }
    }
    wall_grid
}

/// A spanning tree of the cells at even rows and columns, from walls removed in random order. `side`
/// must be odd.
fn generate_kruskal_maze(side: usize, rng: &mut Rng) -> WallGrid {
    let mut wall_grid = WallGrid::from_fn(side, |row, column| (row | column) % 2 == 1);
    let mut walls = Vec::from_iter((1..side * side).step_by(2));
    rng.shuffle(&mut walls);
    let mut parents = Vec::from_iter(0..side * side);
    for wall in walls {
        let offset = if (wall / side).is_multiple_of(2) { 1 } else { side };
        let [first, second] = [wall - offset, wall + offset].map(|mut cell| {
            while parents[cell] != cell {
                parents[cell] = parents[parents[cell]];
                cell = parents[cell];
            }
            cell
        });
        parents[first] = second;
        wall_grid.walls[wall] = (first == second).into();
    }
    wall_grid
}

/// A wall across the grid every `pitch` rows, with its gap on the right and the left in turn.
pub fn switchbacks(side: usize, pitch: usize, thickness: usize, gap: usize) -> WallGrid {
    WallGrid::from_fn(side, |row, column| {
        let band = row / pitch;
        let in_gap = if band.is_multiple_of(2) { column + gap >= side } else { column < gap };
        row % pitch + thickness >= pitch && (band + 1) * pitch < side && !in_gap
    })
}

/// Square rooms, most of whose walls have one doorway.
pub fn rooms(side: usize, rng: &mut Rng) -> WallGrid {
    const ROOM: usize = 19;
    const PITCH: usize = ROOM + 1;
    let mut wall_grid =
        WallGrid::from_fn(side, |row, column| row % PITCH == ROOM || column % PITCH == ROOM);
    for room in 0..(side / PITCH).pow(2) {
        let (top, left) = (room / (side / PITCH) * PITCH, room % (side / PITCH) * PITCH);
        for (row, column) in [(rng.usize(..ROOM), ROOM), (ROOM, rng.usize(..ROOM))] {
            wall_grid.set(top + row, left + column, rng.u32(..10) >= 7);
        }
    }
    wall_grid.set(side - 1, side - 2, false);
    wall_grid.set(side - 2, side - 2, false);
    wall_grid
}
