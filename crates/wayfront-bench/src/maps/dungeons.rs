//! Mazes and connected rooms with keys and doors, in which every key is reachable.

use fastrand::Rng;
use wayfront::level::{Level, Rules, Tile};

use crate::walls::families::{self, WallGrid};

/// A walled square, drawn with `#`, `.`, `@` for the start, small letters for keys and capitals
/// for their doors.
pub struct Dungeon {
    pub side: usize,
    pub cells: Vec<u8>,
    pub start: usize,
    pub keys: u8,
}

impl Dungeon {
    /// Corridors without loops. `side` is odd.
    pub fn maze(side: usize, keys: u8, rng: &mut Rng) -> Self {
        let WallGrid { walls, .. } = families::maze(side - 2, rng);
        Self::place_doors_and_keys(side, keys, rng, |row, column| {
            walls[row * (side - 2) + column] == 1
        })
    }

    /// Rooms joined as a maze is, with a few more doorways. `side` is 1 more than a multiple of 8.
    pub fn rooms(side: usize, keys: u8, rng: &mut Rng) -> Self {
        const PITCH: usize = 8;
        let mut plan = families::maze(side / PITCH * 2 - 1, rng);
        for wall in plan.walls.iter_mut().skip(1).step_by(2) {
            *wall &= u8::from(rng.u8(..25) != 0);
        }
        let doorways: Vec<usize> = plan.walls.iter().map(|_| rng.usize(..PITCH - 1)).collect();
        Self::place_doors_and_keys(side, keys, rng, |row, column| {
            let in_wall = |index: usize| index % PITCH == PITCH - 1;
            let on_plan = |index: usize| index / PITCH * 2 + usize::from(in_wall(index));
            let part = on_plan(row) * plan.side + on_plan(column);
            let along = (row % PITCH).min(column % PITCH);
            plan.walls[part] == 1 || (in_wall(row) || in_wall(column)) && along != doorways[part]
        })
    }

    /// Puts doors in one-cell gaps, and each key where it can be reached before its door.
    fn place_doors_and_keys(
        side: usize,
        keys: u8,
        rng: &mut Rng,
        is_wall: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let draw = |cell: usize| {
            let (row, column) = ((cell / side).wrapping_sub(1), (cell % side).wrapping_sub(1));
            if row.max(column) >= side - 2 || is_wall(row, column) { b'#' } else { b'.' }
        };
        let mut cells: Vec<u8> = (0..side * side).map(draw).collect();
        let start = ((side / 2) | 1) * (side + 1);
        cells[start] = b'@';
        let is_far = |cell: usize| {
            (cell / side).abs_diff(side / 2).max((cell % side).abs_diff(side / 2)) > 8
        };
        let is_narrow = |cell: usize| {
            [1, side].iter().any(|&gap| cells[cell - gap] == b'#' && cells[cell + gap] == b'#')
        };
        let door_candidates = (0..cells.len())
            .filter(|&index| cells[index] == b'.' && is_far(index) && is_narrow(index));
        for (door, cell) in (b'A'..).zip(rng.choose_multiple(door_candidates, keys.into())) {
            cells[cell] = door;
        }

        let (mut is_visited, mut floor, mut doors) =
            (vec![false; cells.len()], Vec::new(), Vec::new());
        let mut pending = vec![start];
        loop {
            while let Some(cell) = pending.pop() {
                for next in [cell + 1, cell + side, cell - 1, cell - side] {
                    match (std::mem::replace(&mut is_visited[next], true), cells[next]) {
                        (false, b'.') => [&mut pending, &mut floor]
                            .into_iter()
                            .for_each(|cells| cells.push(next)),
                        (false, b'A'..=b'Z') => doors.push(next),
                        _ => {}
                    }
                }
            }
            if doors.is_empty() {
                return Self { side, cells, start, keys };
            }
            let door = doors.swap_remove(rng.usize(..doors.len()));
            cells[floor.swap_remove(rng.usize(..floor.len()))] = cells[door].to_ascii_lowercase();
            pending.push(door);
        }
    }

    /// The level that is won by holding every key.
    pub fn level(&self) -> anyhow::Result<Level> {
        let mut rules = Rules::new();
        let mut tiles = vec![Tile::new("."), Tile::new("#").solid(), Tile::new("@").start()];
        for key in ('a'..='z').take(self.keys.into()).map(String::from) {
            rules = rules.budget(&key, 0).goal_holds(&key, 1);
            tiles.push(Tile::new(&key).gives(&key, 1));
            tiles.push(Tile::new(key.to_uppercase()).needs(&key, 1));
        }
        let lines =
            self.cells.chunks(self.side).map(str::from_utf8).collect::<Result<Vec<_>, _>>()?;
        Ok(Level::from_lines(rules, tiles, &lines)?)
    }
}
