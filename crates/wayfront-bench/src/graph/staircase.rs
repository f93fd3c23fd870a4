//! The baseline for two limits: A* with exact bounds, and a sorted array of the expanded labels at
//! each node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arcs::Arcs;
use super::roads::Roads;

const UNREACHED: u32 = u32::MAX;

/// A key in the high half of each entry, and a number in the low half.
#[derive(Default)]
struct Heap(BinaryHeap<Reverse<u64>>);

impl Heap {
    fn push(&mut self, key: u32, payload: u32) {
        self.0.push(Reverse(u64::from(key) << 32 | u64::from(payload)));
    }

    fn pop(&mut self) -> Option<(u32, u32)> {
        self.0.pop().map(|Reverse(entry)| ((entry >> 32) as u32, entry as u32))
    }
}

pub struct Staircase {
    forward: Arcs<3>,
    backward: Arcs<3>,
    bounds: Vec<[u32; 3]>,
    expanded: Vec<Vec<(u32, u32)>>,
    /// A node, the two resources and the parent.
    labels: Vec<(u32, (u32, u32), u32)>,
}

impl Staircase {
    pub fn new(roads: &Roads<3>) -> Self {
        Self {
            forward: Arcs::forward(roads),
            backward: Arcs::backward(roads),
            bounds: vec![[UNREACHED; 3]; roads.nodes],
            expanded: vec![Vec::new(); roads.nodes],
            labels: Vec::new(),
        }
    }

    /// Each column's search keeps to the nodes that the one before found within its limit.
    fn find_bounds(&mut self, goal: u32, limits: [u32; 3]) {
        self.bounds.fill([UNREACHED; 3]);
        self.bounds[goal as usize] = [0; 3];
        for column in (0..3).rev() {
            let mut heap = Heap::default();
            heap.push(0, goal);
            while let Some((sum, node)) = heap.pop() {
                if sum > self.bounds[node as usize][column] {
                    continue;
                }
                for &(tail, values) in self.backward.outgoing(node) {
                    let (sum, node_bounds) =
                        (sum + values[column], &mut self.bounds[tail as usize]);
                    if sum < node_bounds[column]
                        && sum <= limits[column]
                        && node_bounds.get(column + 1) != Some(&UNREACHED)
                    {
                        node_bounds[column] = sum;
                        heap.push(sum, tail);
                    }
                }
            }
        }
    }

    /// The least cost within limits on the second and third columns. The route is built too.
    pub fn cost(&mut self, start: u32, goal: u32, limits: [u32; 2]) -> Option<u64> {
        self.find_bounds(goal, [UNREACHED - 1, limits[0], limits[1]]);
        let Self { forward, bounds, expanded, labels, .. } = self;
        expanded.iter_mut().for_each(Vec::clear);
        labels.clear();
        labels.push((start, (0, 0), UNREACHED));
        let mut heap = Heap::default();
        heap.push(Some(bounds[start as usize][0]).filter(|&bound| bound < UNREACHED)?, 0);
        while let Some((key, id)) = heap.pop() {
            let (node, used, _) = labels[id as usize];
            let steps = &mut expanded[node as usize];
            if is_dominated(steps, used) {
                continue;
            } else if node == goal {
                let back = std::iter::successors(labels.get(id as usize), |label| {
                    labels.get(label.2 as usize)
                });
                std::hint::black_box(back.map(|label| label.0).collect::<Vec<_>>());
                return Some(key.into());
            }
            let index = steps.partition_point(|step| step.0 < used.0);
            let dominated_count = steps[index..].iter().take_while(|step| step.1 >= used.1).count();
            if dominated_count == 0 {
                steps.insert(index, used);
            } else {
                steps[index] = used;
                steps.drain(index + 1..index + dominated_count);
            }
            let cost = key - bounds[node as usize][0];
            for &(head, values) in forward.outgoing(node) {
                let (rest, used) =
                    (bounds[head as usize], (used.0 + values[1], used.1 + values[2]));
                if rest[0] < UNREACHED
                    && used.0 + rest[1] <= limits[0]
                    && used.1 + rest[2] <= limits[1]
                    && !is_dominated(&expanded[head as usize], used)
                {
                    heap.push(cost + values[0] + rest[0], labels.len() as u32);
                    labels.push((head, used, id));
                }
            }
        }
        None
    }
}

fn is_dominated(steps: &[(u32, u32)], used: (u32, u32)) -> bool {
    steps[..steps.partition_point(|step| step.0 <= used.0)]
        .last()
        .is_some_and(|step| step.1 <= used.1)
}
