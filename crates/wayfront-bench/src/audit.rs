//! The `audit` suite: how long a verdict takes, and how that grows with the cells.

use anyhow::Result;
use fastrand::Rng;
use wayfront::level::{Level, Router, Rules, Tile};

use crate::harness::Bench;
use crate::walls::families;

const ROOMS_PER_SIDE: usize = 6;

pub fn run(bench: &mut Bench) -> Result<()> {
    for locks in [6, 10, 14] {
        // With one key too few the level is usually unsolvable or has a soft-lock; with spare keys
        // it usually has none.
        for (keys, extra_doors) in [(locks - 1, 12), (locks, 0), (locks, 12), (locks + 2, 25)] {
            for seed in bench.options.seed..bench.options.seed + 3 {
                let [small, large] =
                    [10, 32].map(|pitch| generate_dungeon(pitch, locks, keys, extra_doors, seed));
                let case = format!("{locks}/{keys}/{extra_doors} #{seed}");
                let (small, large) = (&mut build_audit(small?), &mut build_audit(large?));
                bench.compare("dungeons", &case, small, &mut [("ten times the cells", large)])?;
            }
        }
    }
    let rng = &mut Rng::with_seed(bench.options.seed);
    let timer = Rules::new().budget("time", 10_000).step_spends("time", 1);
    for (case, rules, density) in
        [("timer", timer, 15), ("three breaks", Rules::new().breaks(3), 33)]
    {
        let [small, large] =
            [60, 190].map(|side| generate_field(rules.clone(), side, density, rng));
        let build_completion_check = |level| {
            let mut audit = build_audit(level);
            move || audit().is_some()
        };
        bench.compare(
            "others",
            case,
            &mut build_completion_check(small?),
            &mut [("ten times the cells", &mut build_completion_check(large?))],
        )?;
    }
    Ok(())
}

/// Whether the level can be won, and whether a player can get stuck.
fn build_audit(level: Level) -> impl FnMut() -> Option<(bool, bool)> {
    move || {
        let audit = Router::new(&level).audit().ok()?.found()?;
        Some((audit.best.is_some(), audit.softlock.is_some()))
    }
}

fn build_level(rules: Rules, side: usize, cells: Vec<u16>, ends: [usize; 2]) -> Result<Level> {
    let (key, lock) = (Tile::new("k").gives("key", 1), Tile::new("L").opens("key", 1));
    let tiles = vec![Tile::new("."), Tile::new("#").solid(), key, lock];
    let mut level = Level::new(rules.budget("key", 0), tiles, side, cells)?;
    level.set_starts([(ends[0], ends[0])])?;
    level.set_goals([(ends[1], ends[1])])?;
    Ok(level)
}

fn generate_field(rules: Rules, side: usize, density: u32, rng: &mut Rng) -> Result<Level> {
    let cells = families::noise(side, density, rng).walls.into_iter().map(u16::from).collect();
    build_level(rules, side, cells, [0, side - 1])
}

/// Square rooms joined as a maze is, with some more doorways. The plan is the same at any `pitch`.
fn generate_dungeon(
    pitch: usize,
    locks: usize,
    keys: usize,
    extra_doors: usize,
    seed: u64,
) -> Result<Level> {
    let (rng, side) = (&mut Rng::with_seed(seed), ROOMS_PER_SIDE * pitch + 1);
    let plan = families::maze(2 * ROOMS_PER_SIDE - 1, rng);
    let between = (1..plan.walls.len()).step_by(2);
    let (mut doorways, walls): (Vec<_>, Vec<_>) = between.partition(|&part| plan.walls[part] == 0);
    doorways.extend(rng.choose_multiple(walls, extra_doors));
    rng.shuffle(&mut doorways);

    let is_wall =
        |cell: usize| (cell / side).is_multiple_of(pitch) || (cell % side).is_multiple_of(pitch);
    let mut cells: Vec<_> = (0..side * side).map(|cell| u16::from(is_wall(cell))).collect();
    let middle = |index: usize| (index + 1) * pitch / 2;
    for (door_index, part) in doorways.into_iter().enumerate() {
        cells[middle(part / plan.side) * side + middle(part % plan.side)] =
            if door_index < locks { 3 } else { 0 };
    }
    let key_positions = rng.choose_multiple(0..(ROOMS_PER_SIDE * 4).pow(2), keys);
    let inside = |index: usize| index / 4 * pitch + (index % 4 + 1) * pitch / 5;
    for position in key_positions {
        cells[inside(position / (ROOMS_PER_SIDE * 4)) * side
            + inside(position % (ROOMS_PER_SIDE * 4))] = 2;
    }
    build_level(Rules::new(), side, cells, [1, side - 2])
}
