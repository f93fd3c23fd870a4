//! Textbook BOA*: binary heaps, and a full backward search for each column.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arcs::Arcs;
use super::roads::Roads;

pub struct Textbook {
    forward: Arcs<2>,
    backward: Arcs<2>,
}

impl Textbook {
    pub fn new(roads: &Roads) -> Self {
        Self { forward: Arcs::forward(roads), backward: Arcs::backward(roads) }
    }

    fn bounds(&self, goal: u32, column: usize) -> Vec<u32> {
        let mut min_values = vec![u32::MAX; self.backward.nodes()];
        let mut heap = BinaryHeap::from([Reverse((0, goal))]);
        min_values[goal as usize] = 0;
        while let Some(Reverse((cost, node))) = heap.pop() {
            if cost == min_values[node as usize] {
                for &(tail, values) in self.backward.outgoing(node) {
                    if cost + values[column] < min_values[tail as usize] {
                        min_values[tail as usize] = cost + values[column];
                        heap.push(Reverse((cost + values[column], tail)));
                    }
                }
            }
        }
        min_values
    }

    /// The points of the front. Their routes are built too.
    pub fn front(&self, start: u32, goal: u32) -> Vec<(u64, u64)> {
        let (first, second) = (self.bounds(goal, 0), self.bounds(goal, 1));
        let (mut min_values, mut front) = (vec![u32::MAX; first.len()], Vec::new());
        let mut parent_tree: Vec<(u32, u32)> = Vec::new();
        let mut heap = BinaryHeap::from([Reverse((
            first[start as usize],
            second[start as usize],
            start,
            u32::MAX,
        ))]);
        while let Some(Reverse((f1, f2, node, parent))) = heap.pop() {
            let (g1, g2) = (f1 - first[node as usize], f2 - second[node as usize]);
            if g2 >= min_values[node as usize] || f2 >= min_values[goal as usize] {
                continue;
            }
            min_values[node as usize] = g2;
            parent_tree.push((node, parent));
            if node == goal {
                let back = std::iter::successors(parent_tree.last(), |link| {
                    parent_tree.get(link.1 as usize)
                });
                std::hint::black_box(back.map(|link| link.0).collect::<Vec<_>>());
                front.push((g1.into(), g2.into()));
                continue;
            }
            for &(head, [c1, c2]) in self.forward.outgoing(node) {
                let f2 = (g2 + c2).saturating_add(second[head as usize]);
                if g2 + c2 < min_values[head as usize] && f2 < min_values[goal as usize] {
                    heap.push(Reverse((
                        g1 + c1 + first[head as usize],
                        f2,
                        head,
                        parent_tree.len() as u32 - 1,
                    )));
                }
            }
        }
        front
    }
}
