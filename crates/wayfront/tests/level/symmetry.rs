//! Metamorphic tests on maps too large for the reference: an audit is invariant under the eight
//! symmetries, under padding with walls, and under renaming and reordering.

use fastrand::Rng;
use wayfront::grid::Position;
use wayfront::level::Direction::{self, Down, Left, Right, Up};
use wayfront::level::{Amounts, Audit, Level, Route, Router, Slide, Tile};
use wayfront::{AuditStatus, Limits};

use crate::compare::assert_same_cost;
use crate::tile_kinds::{FLOOR, Legend, PrintOnPanic, TileKind, WALL, list_kinds};

/// Levels whose audit needs more states are skipped. The limit is above the audit's own for a first
/// search, so it selects no other algorithm.
const MAX_STATES: u64 = 300_000;

/// Flips, then a transposition, then a border of walls.
#[derive(Debug, Clone, Copy)]
struct Transform {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
    padding: usize,
}

impl Transform {
    fn map_offset(self, (down, right): (i32, i32)) -> (i32, i32) {
        let down = if self.flips_rows { -down } else { down };
        let right = if self.flips_columns { -right } else { right };
        if self.transposes { (right, down) } else { (down, right) }
    }

    fn map_direction(self, direction: Direction) -> Direction {
        let offsets = [(Right, (0, 1)), (Down, (1, 0)), (Left, (0, -1)), (Up, (-1, 0))];
        let offset = self.map_offset(offsets[direction as usize].1);
        offsets.into_iter().find(|pair| pair.1 == offset).unwrap().0
    }

    fn map_position(self, level: &Level, (row, column): Position) -> Position {
        let row = self.padding + if self.flips_rows { level.rows() - 1 - row } else { row };
        let column =
            self.padding + if self.flips_columns { level.columns() - 1 - column } else { column };
        if self.transposes { (column, row) } else { (row, column) }
    }

    /// Also renames the budgets, and reverses their order and that of the tiles.
    fn map_level(self, level: &Level) -> Level {
        let rename = |name: &mut String| name.insert_str(0, "renamed ");
        let rename_all = |list: &mut Amounts| list.iter_mut().for_each(|pair| rename(&mut pair.0));
        let mut rules = level.rules().clone();
        rules.budgets.reverse();
        [&mut rules.budgets, &mut rules.step_spends, &mut rules.goal_holds]
            .into_iter()
            .for_each(rename_all);
        rules.facing = rules.facing.map(|direction| self.map_direction(direction));
        for leap in &mut rules.leaps {
            rename_all(&mut leap.spends);
            for offset in leap.offsets.iter_mut().chain(&mut leap.clear) {
                *offset = self.map_offset(*offset);
            }
        }
        let mut tiles = level.tiles().to_vec();
        for tile in &mut tiles {
            let Tile { spends, opens, gives, needs, sets, only_if, refills, toggles, .. } = tile;
            [spends, opens, gives, needs, sets, only_if].into_iter().for_each(rename_all);
            refills.iter_mut().chain(toggles).for_each(rename);
            for direction in tile.enter.iter_mut().chain(&mut tile.leave) {
                *direction = self.map_direction(*direction);
            }
            if let Some(Slide::Towards(direction)) = &mut tile.slides {
                *direction = self.map_direction(*direction);
            }
        }
        tiles.reverse();

        let (rows, columns) = (level.rows() + 2 * self.padding, level.columns() + 2 * self.padding);
        let new_columns = if self.transposes { rows } else { columns };
        let wall = tiles.iter().position(|tile| tile.solid).unwrap() as u16;
        let mut cells = vec![wall; rows * columns];
        for (index, &tile) in level.cells().iter().enumerate() {
            let position = (index / level.columns(), index % level.columns());
            let (row, column) = self.map_position(level, position);
            cells[row * new_columns + column] = tiles.len() as u16 - 1 - tile;
        }
        Level::new(rules, tiles, new_columns, cells).unwrap()
    }
}

/// The symmetries that the rules allow, some with padding.
fn list_transforms(rng: &mut Rng, level: &Level) -> Vec<Transform> {
    let rules = level.rules();
    // A wall differs from the map's edge if it can be broken, or blocks a leap's `clear`.
    let may_pad = rules.breaks.is_none() && rules.leaps.iter().all(|leap| leap.clear.is_empty());
    let transforms = (0..8).map(|bits| Transform {
        flips_columns: bits & 1 != 0,
        flips_rows: bits & 2 != 0,
        transposes: bits & 4 != 0,
        padding: if may_pad && rng.bool() { rng.usize(1..30) } else { 0 },
    });
    transforms.take(if rules.gravity { 2 } else { 8 }).collect()
}

/// A map of 12 to 40 cells a side, either noise or components joined by doorways. The seeds cycle
/// through the kinds. In the first cycle one kind alone guards the goal, and later ones scatter up
/// to four.
fn generate_large_level(rng: &mut Rng, kinds: &[TileKind], seed: usize) -> Level {
    let is_first_cycle = seed < kinds.len();
    loop {
        let other_count = if is_first_cycle { 0 } else { rng.usize(..4) };
        let others = rng.choose_multiple(kinds, other_count);
        let legend = Legend::new(others.into_iter().chain([&kinds[seed % kinds.len()]]));
        let (rows, columns) = (rng.usize(12..=40), rng.usize(12..=40));
        let (pitch, has_grid_walls) = (rng.usize(3..7), is_first_cycle || rng.bool());
        let walls = (0..rows * columns).map(|index| {
            let is_on_grid = index / columns % pitch == 0 || index % columns % pitch == 0;
            if has_grid_walls { is_on_grid && rng.u8(..100) < 70 } else { rng.u8(..100) < 33 }
        });
        let walls = Vec::from_iter(walls);
        let copies = if is_first_cycle { 0..=1 } else { 0..=6 };
        let level = legend.scatter_tiles(rng, &walls, columns, copies);
        let has_guard = is_first_cycle || rng.bool();
        if let Some(level) =
            level.and_then(|level| if has_guard { guard_goal(&level) } else { Some(level) })
        {
            return level;
        }
    }
}

/// Moves the first goal into a corner whose only entrance has the last tile. A corner is first or
/// last in the cell order, depending on the symmetry. `None` if the result is invalid.
fn guard_goal(level: &Level) -> Option<Level> {
    let (mut cells, columns) = (level.cells().to_vec(), level.columns());
    let guard = level.tiles().len() as u16 - 1;
    if let Some(&(row, column)) = level.goals().first() {
        cells.swap(0, row * columns + column);
        (cells[1], cells[2], cells[columns]) = (guard, FLOOR, WALL);
    }
    let guarded = Level::new(level.rules().clone(), level.tiles().to_vec(), columns, cells).ok()?;
    let has_target = guarded.cells().iter().any(|&tile| guarded.tiles()[usize::from(tile)].target);
    (!guarded.starts().is_empty() && has_target == guarded.rules().goal_covered).then_some(guarded)
}

fn run_audit(level: &Level) -> Option<Audit> {
    Router::with_limits(level, Limits::new().states(MAX_STATES)).audit().unwrap().found()
}

fn check_symmetries(seeds: std::ops::Range<u64>) {
    let (kinds, level_count) = (list_kinds(), seeds.clone().count());
    let mut statuses = Vec::new();
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let level = generate_large_level(rng, &kinds, seed as usize);
        let _guard = PrintOnPanic(&level);
        let Some(expected) = run_audit(&level) else { continue };
        statuses.push(expected.status());
        for transform in list_transforms(rng, &level) {
            let Some(actual) = run_audit(&transform.map_level(&level)) else { continue };
            assert_eq!(actual.status(), expected.status(), "{transform:?}");
            if actual.is_optimal && expected.is_optimal {
                let best_cost = |audit: &Audit| audit.best.as_ref().map(Route::cost);
                let softlock_cost = |audit: &Audit| Some(audit.softlock.as_ref()?.route.cost());
                assert_same_cost(best_cost(&actual), best_cost(&expected));
                assert_same_cost(softlock_cost(&actual), softlock_cost(&expected));
            }
            if actual.is_complete && expected.is_complete {
                let map_cells = |cells: &[Position]| {
                    let mapped = cells.iter().map(|&cell| transform.map_position(&level, cell));
                    let mut mapped = Vec::from_iter(mapped);
                    mapped.sort_unstable();
                    mapped
                };
                assert_eq!(actual.unreachable_pickups, map_cells(&expected.unreachable_pickups));
                assert_eq!(actual.unreachable_goals, map_cells(&expected.unreachable_goals));
            }
        }
    }
    let counts = [AuditStatus::Ok, AuditStatus::Softlock, AuditStatus::Unsolvable]
        .map(|status| statuses.iter().filter(|&&other| other == status).count());
    println!("ok, soft-lock, unsolvable: {counts:?}");
    assert!(counts.iter().all(|&count| count >= level_count / 10), "{counts:?}");
}

#[test]
fn audits_of_large_maps_are_invariant() {
    check_symmetries(0..150);
}

#[test]
#[ignore = "part of the long run"]
fn audits_of_large_maps_are_invariant_long_run() {
    check_symmetries(150..3_000);
}
