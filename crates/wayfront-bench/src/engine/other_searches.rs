//! IDA*, bidirectional BFS and the best routes, against the same in `pathfinding`.

use std::hint::black_box;

use anyhow::Result;
use pathfinding::prelude::{bfs_bidirectional, idastar, yen};

use super::fifteen::{self, Fifteen};
use super::motion::Terrain;
use super::puzzle::{self, Puzzle};
use super::solvers::{self, Solution};
use super::{Workload, compare, compare_memory};
use crate::harness::Bench;

const ROUTES: usize = 20;

pub fn run(bench: &mut Bench, seed: u64) -> Result<()> {
    for moves in [50, 60, 70, 80] {
        let puzzle = Fifteen::new(moves, seed + moves as u64);
        deepening(bench, &format!("15-puzzle, {moves} moves"), &puzzle)?;
    }
    for moves in [28, 32, 36] {
        let puzzle = Fifteen::new(moves, seed + moves as u64);
        bidirectional(bench, &format!("15-puzzle, {moves} moves"), &puzzle, fifteen::SOLVED)?;
    }
    bidirectional(bench, "9-puzzle", &Puzzle::new(seed), puzzle::SOLVED)?;
    bidirectional(bench, "open ground", &Terrain::new(1000, 1, seed), (999, 999))?;
    // Costs seldom tie here. Where many do, `yen` skips some routes, and the answers would differ.
    for side in [12, 30, 60] {
        best(bench, &format!("terrain {side}"), &Terrain::new(side, 1_000_000, seed))?;
    }
    Ok(())
}

fn deepening<W: Workload>(bench: &mut Bench, case: &str, space: &W) -> Result<()> {
    if !bench.is_selected("deepening", case) {
        return Ok(());
    }
    let ours = || {
        let search = solvers::weighted(space).lower_bound(|state| space.lower_bound(state));
        let route = black_box(search.deepening().expect("a valid workload").found()?);
        Some(Solution { cost: route.cost().into(), bytes: 0 })
    };
    let peer = || {
        let (moves, bound) =
            (|&state: &W::State| space.moves(state), |state: &_| space.lower_bound(state));
        let (_, cost) =
            black_box(idastar(&space.start(), moves, bound, |state| space.is_goal(state))?);
        Some(cost.into())
    };
    compare(bench, "deepening", case, ours, "pathfinding", peer)?;
    compare_memory(bench, ours, peer)
}

/// Each move of `space` can be undone.
fn bidirectional<W: Workload>(
    bench: &mut Bench,
    case: &str,
    space: &W,
    goal: W::State,
) -> Result<()> {
    let next = |&state: &W::State| space.moves(state).map(|(next, _)| next);
    let ours = || {
        let route = solvers::steps(space).bidirectional([goal], next).expect("a valid workload");
        Some(Solution { cost: black_box(route.found()?).cost(), bytes: 0 })
    };
    let peer =
        || Some(black_box(bfs_bidirectional(&space.start(), &goal, next, next)?).len() as u64 - 1);
    compare(bench, "bidirectional", case, ours, "pathfinding", peer)
}

/// `yen` takes no heuristic, so neither side has one.
fn best<W: Workload>(bench: &mut Bench, case: &str, space: &W) -> Result<()> {
    let mut ours = || -> Vec<u32> {
        let routes = solvers::weighted(space).best(ROUTES).expect("a valid workload").found();
        black_box(routes).iter().flatten().map(|route| route.cost()).collect()
    };
    let mut peer = || {
        let moves = |&state: &W::State| space.moves(state);
        let routes = yen(&space.start(), moves, |state| space.is_goal(state), ROUTES);
        black_box(routes).iter().map(|&(_, cost)| cost).collect()
    };
    bench.compare("best", case, &mut ours, &mut [("pathfinding", &mut peer)])
}
