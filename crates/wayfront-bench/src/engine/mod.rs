//! The `engine` suite: the same moves and the same algorithm, in our engine and in a peer's.

mod bare_loops;
mod budgets;
mod field;
mod fifteen;
mod keys;
mod memory;
mod motion;
mod other_searches;
mod puzzle;
mod solvers;

use std::hash::Hash;

use anyhow::{Context, Result, ensure};
use wayfront::search::Resources;

use crate::harness::Bench;
use budgets::{Breaker, Courier, Vehicle};
use keys::Collector;
use motion::{Crucible, Racetrack, Terrain};
use puzzle::Puzzle;
use solvers::Algorithm::{self, AStar, Bfs, Dijkstra};

/// A state space that both sides search. No method allocates.
trait Workload {
    type State: Copy + Hash + Eq;

    fn start(&self) -> Self::State;
    /// Each cost is 1 in a workload that is searched breadth first.
    fn moves(&self, state: Self::State) -> impl Iterator<Item = (Self::State, u32)>;
    fn is_goal(&self, state: &Self::State) -> bool;
    fn lower_bound(&self, _: &Self::State) -> u32 {
        0
    }
    fn state_count(&self) -> usize;
    /// A distinct index below `state_count` for each state.
    fn state_index(&self, state: &Self::State) -> usize;
}

/// A workload with a dominance rule.
trait DominanceWorkload: Workload {
    type Usage: Resources;

    fn place_count(&self) -> usize;
    fn place(&self, state: &Self::State) -> usize;
    fn used(&self, state: &Self::State) -> Self::Usage;
    /// The order of `used`, for the peer.
    fn is_no_worse(&self, a: &Self::State, b: &Self::State) -> bool;
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let seed = bench.options.seed;
    hashed_group(bench, seed)?;
    dense_group(bench, seed)?;
    compare_dominance(bench, "walls", &Breaker::walker(350, 10, seed))?;
    compare_dominance(bench, "knight", &Breaker::knight(350, 6, seed))?;
    compare_dominance(bench, "fuel", &Vehicle::new(350, 40, seed))?;
    compare_dominance(bench, "two resources", &Courier::new(150, 5, seed))?;
    compare_dominance(bench, "crucible", &Crucible::new(200, 4, 10, seed))?;
    for count in [10, 12, 14] {
        compare_sets(bench, &format!("star {count}"), &Collector::hub(count, 1, seed))?;
        compare_sets(bench, &format!("hub {count}"), &Collector::hub(count, 8, seed))?;
        compare_sets(bench, &format!("field {count}"), &Collector::field(count, 14, seed))?;
    }
    other_searches::run(bench, seed)
}

/// The cases that `compare_hashed` and `compare_dense` have in common.
macro_rules! common_cases {
    ($compare:ident, $bench:ident, $seed:ident) => {
        $compare($bench, "walls bfs", Bfs, &Breaker::walker(500, 10, $seed))?;
        $compare($bench, "puzzle bfs", Bfs, &Puzzle::new($seed))?;
        $compare($bench, "racetrack bfs", Bfs, &Racetrack::new(150, $seed))?;
        $compare($bench, "terrain dijkstra", Dijkstra, &Terrain::new(1200, 9, $seed))?;
        $compare($bench, "fuel dijkstra", Dijkstra, &Vehicle::new(250, 40, $seed))?;
        $compare($bench, "crucible astar", AStar, &Crucible::new(200, 4, 10, $seed))?;
        $compare($bench, "knight astar", AStar, &Breaker::knight(550, 6, $seed))?;
    };
}

fn hashed_group(bench: &mut Bench, seed: u64) -> Result<()> {
    common_cases!(compare_hashed, bench, seed);
    compare_hashed(bench, "large costs dijkstra", Dijkstra, &Terrain::new(1000, 1_000_000, seed))
}

fn dense_group(bench: &mut Bench, seed: u64) -> Result<()> {
    common_cases!(compare_dense, bench, seed);
    Ok(())
}

fn compare_hashed(
    bench: &mut Bench,
    case: &str,
    algorithm: Algorithm,
    space: &impl Workload,
) -> Result<()> {
    if !bench.is_selected("hashed", case) {
        return Ok(());
    }
    let ours = || solvers::hashed(space, algorithm);
    let peer = || solvers::pathfinding(space, algorithm);
    compare(bench, "hashed", case, ours, "pathfinding", peer)?;
    compare_memory(bench, ours, peer)
}

fn compare_memory(
    bench: &Bench,
    ours: impl Fn() -> Option<solvers::Solution>,
    peer: impl Fn() -> Option<u64>,
) -> Result<()> {
    let (solution, counted) = memory::measure_peak(ours);
    // Some of our tables are mapped outside the allocator.
    let ours = counted.max(solution.context("no route")?.bytes);
    let [ours, peer_result] = [ours, memory::measure_peak(peer).1].map(|bytes| bytes as f64 / 1e6);
    bench.print_line(&format!(
        "{:<10} {:<22} {ours:>10.1} MB   {:<18} {peer_result:>10.1} MB {:>9.2}x",
        "",
        "  peak memory",
        "pathfinding",
        peer_result / ours
    ));
    Ok(())
}

fn compare_dense(
    bench: &mut Bench,
    case: &str,
    algorithm: Algorithm,
    space: &impl Workload,
) -> Result<()> {
    let peer = || solvers::pathfinding(space, algorithm);
    let ours = || solvers::dense(space, algorithm);
    compare(bench, "dense", case, ours, "pathfinding", peer)?;
    if !bench.options.quick {
        compare(bench, "by-hand", case, ours, "a bare loop", || {
            bare_loops::search(space, algorithm)
        })?;
    }
    Ok(())
}

fn compare_dominance(bench: &mut Bench, case: &str, space: &impl DominanceWorkload) -> Result<()> {
    let ours = || solvers::dominance(space);
    compare(bench, "dominance", case, ours, "rpid astar", || solvers::rpid(space))
}

fn compare_sets(bench: &mut Bench, case: &str, space: &impl DominanceWorkload) -> Result<()> {
    for (name, algorithm) in [("bfs", Bfs), ("dijkstra", Dijkstra)] {
        let ours = || solvers::solve_with_dominance(space, algorithm);
        let plain = || solvers::hashed(space, algorithm).map(|solution| solution.cost);
        compare(bench, "sets", &format!("{case} {name}"), ours, "no rule", plain)?;
    }
    Ok(())
}

fn compare(
    bench: &mut Bench,
    group: &str,
    case: &str,
    ours: impl Fn() -> Option<solvers::Solution>,
    name: &str,
    mut peer: impl FnMut() -> Option<u64>,
) -> Result<()> {
    let mut has_route = true;
    let mut ours = || {
        let cost = ours().map(|solution| solution.cost);
        has_route &= cost.is_some();
        cost
    };
    bench.compare(group, case, &mut ours, &mut [(name, &mut peer)])?;
    ensure!(has_route, "{group}/{case}: this seed gives an input with no route");
    Ok(())
}
