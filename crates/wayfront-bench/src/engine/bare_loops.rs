//! Specialized loops with no limits, statistics or checks. They show how much of a dense search's
//! time is the engine's and how much is the workload's own.

use std::hint::black_box;

use super::Workload;
use super::solvers::Algorithm;

/// More than any workload's greatest step in cost plus bound.
const BUCKETS: usize = 32;

pub fn search<W: Workload>(space: &W, algorithm: Algorithm) -> Option<u64> {
    match algorithm {
        Algorithm::Bfs => breadth_first(space),
        Algorithm::Dijkstra => best_first(space, |_| 0),
        Algorithm::AStar => best_first(space, |state| space.lower_bound(state)),
    }
}

fn trace_route<S: Copy>(tree: &[(S, u32)]) -> Vec<S> {
    let parent = |&node: &usize| (node > 0).then(|| tree[node].1 as usize);
    black_box(
        std::iter::successors(Some(tree.len() - 1), parent).map(|node| tree[node].0).collect(),
    )
}

fn breadth_first<W: Workload>(space: &W) -> Option<u64> {
    let mut visited = vec![false; space.state_count()];
    let mut tree = vec![(space.start(), 0)];
    visited[space.state_index(&space.start())] = true;
    for parent in 0.. {
        for (next, _) in space.moves(tree.get(parent as usize)?.0) {
            if !std::mem::replace(&mut visited[space.state_index(&next)], true) {
                tree.push((next, parent));
                if space.is_goal(&next) {
                    return Some(trace_route(&tree).len() as u64 - 1);
                }
            }
        }
    }
    None
}

fn best_first<W: Workload>(space: &W, bound: impl Fn(&W::State) -> u32) -> Option<u64> {
    let mut best_costs = vec![u32::MAX; space.state_count()];
    let (mut buckets, mut tree) = (vec![Vec::new(); BUCKETS], Vec::new());
    let mut bucket = bound(&space.start()) as usize % BUCKETS;
    best_costs[space.state_index(&space.start())] = 0;
    buckets[bucket].push((space.start(), 0, 0));
    loop {
        let Some((state, cost, parent)) = buckets[bucket].pop() else {
            bucket = (bucket..bucket + BUCKETS)
                .map(|bucket| bucket % BUCKETS)
                .find(|&bucket| !buckets[bucket].is_empty())?;
            continue;
        };
        if cost > best_costs[space.state_index(&state)] {
            continue;
        }
        tree.push((state, parent));
        if space.is_goal(&state) {
            trace_route(&tree);
            return Some(cost.into());
        }
        for (next, step) in space.moves(state) {
            let (best_cost, cost) = (&mut best_costs[space.state_index(&next)], cost + step);
            if cost < *best_cost {
                *best_cost = cost;
                let key = (cost + bound(&next)) as usize;
                buckets[key % BUCKETS].push((next, cost, tree.len() as u32 - 1));
            }
        }
    }
}
