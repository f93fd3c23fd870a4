//! Collecting every key of a dungeon, against `pathfinding` on a state packed by hand.

use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use pathfinding::prelude::bfs;

use super::dungeons::Dungeon;
use super::solve;
use crate::harness::Bench;

pub fn run(bench: &mut Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(bench.options.seed);
    for (side, keys) in [(81, 6), (81, 10), (81, 16), (161, 8), (161, 12)] {
        let dungeons =
            [("maze", Dungeon::maze(side, keys, rng)), ("rooms", Dungeon::rooms(side, keys, rng))];
        for (name, dungeon) in dungeons {
            let level = dungeon.level()?;
            let (ours, peer) = (&mut || solve(&level), &mut || solve_with_packed_state(&dungeon));
            let case = format!("{name} {side}, {keys} keys");
            bench.compare("keys", &case, ours, &mut [("pathfinding bfs", peer)])?;
        }
    }
    // These are only timed, as the peer can need gigabytes.
    for number in 1..=5 {
        let (case, dungeon) = (format!("maze 81, number {number}"), Dungeon::maze(81, 26, rng));
        if bench.is_selected("26 keys", &case) {
            let (level, start_time) = (dungeon.level()?, Instant::now());
            let cost = solve(&level).with_context(|| format!("26 keys/{case}: no route"))?;
            let time = start_time.elapsed().as_secs_f64() * 1e3;
            bench.print_line(&format!(
                "{:<10} {case:<22} {time:>10.3} ms   {cost} steps",
                "26 keys"
            ));
        }
    }
    Ok(())
}

/// The state has the cell in its low half, and a bit for each key in its high half.
fn solve_with_packed_state(dungeon: &Dungeon) -> Option<f64> {
    let side = dungeon.side as u32;
    let next = |&state: &u32| {
        [state + 1, state + side, state - 1, state - side].into_iter().filter_map(|state| {
            match dungeon.cells[usize::from(state as u16)] {
                b'#' => None,
                key @ b'a'..=b'z' => Some(state | 1 << (16 + key - b'a')),
                door @ b'A'..=b'Z' => (state >> (16 + door - b'A') & 1 == 1).then_some(state),
                _ => Some(state),
            }
        })
    };
    let all = (1 << dungeon.keys) - 1;
    Some((bfs(&(dungeon.start as u32), next, |state| state >> 16 == all)?.len() - 1) as f64)
}
