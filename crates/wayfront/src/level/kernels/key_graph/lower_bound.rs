//! A lower bound on the cost of collecting the pickups that every winning route needs.
//!
//! It is the maximum of two bounds, both with the doors open. A minimum spanning tree suits open
//! maps. The optimal tour in a tree metric that underestimates the distances suits mazes, where
//! that tree is the maze itself.

use super::waypoints::Waypoints;
use crate::level::model::iter_set_bits;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub struct LowerBound {
    needed: u64,
    point_count: usize,
    /// The distance between each pair of points, in the cheaper direction.
    distance: Vec<f64>,
    tree_distance: Vec<f64>,
    /// Each point's index in a depth-first order of the tree, and the needed pickups in that order.
    rank: Vec<usize>,
    order: Vec<usize>,
    to_end: Vec<f64>,
}

impl LowerBound {
    pub fn new(graph: &Waypoints, needed: u64, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let point_count = graph.macro_edges.len();
        let mut distance = tracker.allocate_filled(point_count * point_count, f64::INFINITY)?;
        for (from, macro_edges) in graph.macro_edges.iter().enumerate() {
            distance[from * point_count + from] = 0.0;
            for &(to, cost) in macro_edges {
                let min_cost = cost.min(distance[from * point_count + usize::from(to)]);
                distance[from * point_count + usize::from(to)] = min_cost;
                distance[usize::from(to) * point_count + from] = min_cost;
            }
        }
        run_floyd_warshall(&mut distance, point_count, |a, b| a + b, f64::min);
        // Any finite distance is a lower bound for points that are not connected.
        let max_distance =
            distance.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
        distance.iter_mut().for_each(|cost| *cost = cost.min(max_distance));

        // Twice the Gromov product, the length that the paths from the root to two points have in
        // common. Its max-min closure defines a tree metric.
        let root = usize::from(graph.starts[0]);
        let depths = |pair: usize| {
            distance[root * point_count + pair / point_count]
                + distance[root * point_count + pair % point_count]
        };
        let mut shared = tracker.allocate_copy(&distance)?;
        shared.iter_mut().enumerate().for_each(|(pair, entry)| *entry = depths(pair) - *entry);
        run_floyd_warshall(&mut shared, point_count, f64::min, f64::max);
        let mut tree_distance = tracker.allocate_copy(&shared)?;
        tree_distance
            .iter_mut()
            .enumerate()
            .for_each(|(pair, entry)| *entry = (depths(pair) - *entry).max(0.0));

        // Choosing the point with the longest common path next yields a depth-first order.
        let (mut rank, mut last) = (vec![usize::MAX; point_count], root);
        for next_rank in 0..point_count {
            rank[last] = next_rank;
            let remaining = (0..point_count).filter(|&point| rank[point] == usize::MAX);
            let closest = remaining.max_by(|&a, &b| {
                shared[last * point_count + a].total_cmp(&shared[last * point_count + b])
            });
            last = closest.unwrap_or(last);
        }
        let mut order: Vec<_> = iter_set_bits(needed).collect();
        order.sort_by_key(|&pickup| rank[pickup]);

        let end_points = || (0..point_count).filter(|&end| graph.is_end[end]);
        let to_end = (0..point_count)
            .map(|current| {
                end_points()
                    .map(|end| distance[current * point_count + end])
                    .fold(max_distance, f64::min)
            })
            .collect();
        tracker.free(shared);
        Ok(Self { needed, point_count, distance, tree_distance, rank, order, to_end })
    }

    pub fn estimate(&self, point: usize, taken: u64) -> f64 {
        match self.needed & !taken {
            0 => self.to_end[point],
            remaining => {
                self.tree_tour_cost(point, remaining).max(self.spanning_tree_cost(point, remaining))
            }
        }
    }

    /// The closed tour of `remaining` in the tree, minus the largest saving from ending at a
    /// pickup.
    fn tree_tour_cost(&self, point: usize, remaining: u64) -> f64 {
        let (before, after) = self
            .order
            .split_at(self.order.partition_point(|&pickup| self.rank[pickup] < self.rank[point]));
        let from =
            |current: usize| &self.tree_distance[current * self.point_count..][..self.point_count];
        let (mut current, mut length, mut max_saving) = (point, 0.0, f64::NEG_INFINITY);
        for &next in after.iter().chain(before).filter(|&&pickup| remaining >> pickup & 1 == 1) {
            length += from(current)[next];
            max_saving = max_saving.max(from(point)[next] - self.to_end[next]);
            current = next;
        }
        length + from(current)[point] - max_saving
    }

    /// The distance to the nearest of `remaining`, plus their minimum spanning tree (Prim), plus
    /// their minimum distance to an end.
    fn spanning_tree_cost(&self, point: usize, remaining: u64) -> f64 {
        let from =
            |current: usize| &self.distance[current * self.point_count..][..self.point_count];
        let min_cost = |costs: &[f64]| {
            iter_set_bits(remaining).map(|pickup| costs[pickup]).fold(f64::INFINITY, f64::min)
        };
        let (mut outside, mut point_count) = ([(0_u8, f64::INFINITY); 64], 0);
        for pickup in iter_set_bits(remaining) {
            outside[point_count].0 = pickup as u8;
            point_count += 1;
        }
        let (mut length, mut nearest) = (min_cost(from(point)) + min_cost(&self.to_end), 0);
        while point_count > 1 {
            point_count -= 1;
            outside.swap(nearest, point_count);
            let combine = from(outside[point_count].0.into());
            let mut gap = f64::INFINITY;
            for (index, (pickup, cost)) in outside[..point_count].iter_mut().enumerate() {
                *cost = cost.min(combine[usize::from(*pickup)]);
                if *cost < gap {
                    (gap, nearest) = (*cost, index);
                }
            }
            length += gap;
        }
        length
    }
}

/// The transitive closure of `table`, where `combine` concatenates paths and `best` selects one.
fn run_floyd_warshall(
    table: &mut [f64],
    point_count: usize,
    combine: impl Fn(f64, f64) -> f64,
    best: impl Fn(f64, f64) -> f64,
) {
    for via in 0..point_count {
        for from in 0..point_count {
            for to in 0..point_count {
                let chain = combine(table[from * point_count + via], table[via * point_count + to]);
                table[from * point_count + to] = best(table[from * point_count + to], chain);
            }
        }
    }
}
