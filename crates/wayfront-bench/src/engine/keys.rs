//! Workloads whose resource is a set of keys, where dominance prunes little.

use fastrand::Rng;
use wayfront::search::Resources;

use super::field::{Cell, Field, STEP_OFFSETS};
use super::{DominanceWorkload, Workload};

/// As the modelling guide writes it: an order, and nothing to hash.
#[derive(Clone)]
pub struct Keys(u32);

impl Resources for Keys {
    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Every key is to be collected, on a graph.
pub struct Collector {
    edges: Vec<Vec<(u32, u32)>>,
    /// The key at each node, as a bit.
    keys: Vec<u32>,
    count: u32,
}

impl Collector {
    /// A corridor from the start to each key, of up to `longest` steps.
    pub fn hub(count: u32, longest: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (mut edges, mut keys) = (vec![Vec::new()], vec![0]);
        for key in 0..count {
            let mut from = 0;
            for _ in 0..rng.u32(1..=longest) {
                let (to, cost) = (edges.len(), rng.u32(1..10));
                edges[from].push((to as u32, cost));
                edges.push(vec![(from as u32, cost)]);
                keys.push(0);
                from = to;
            }
            keys[from] = 1 << key;
        }
        Self { edges, keys, count }
    }

    /// Keys scattered on open ground, where one is often on the way to another.
    pub fn field(count: u32, side: u16, seed: u64) -> Self {
        let field = Field::new(side, seed, |rng| rng.u32(1..10));
        let around = |cell: Cell| {
            let next = STEP_OFFSETS.iter().filter_map(|&offset| field.neighbor(cell, offset));
            next.map(|(cell, cost)| (field.index(cell) as u32, cost)).collect()
        };
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        let edges: Vec<_> = cells.map(around).collect();
        let mut keys: Vec<u32> = (0..count).map(|key| 1 << key).collect();
        keys.resize(edges.len(), 0);
        Rng::with_seed(seed).shuffle(&mut keys);
        keys.swap(0, edges.len() - 1);
        Self { edges, keys, count }
    }
}

impl Workload for Collector {
    type State = (u32, u32);

    fn start(&self) -> Self::State {
        (0, self.keys[0])
    }
    fn moves(&self, (node, key_set): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        let edges = self.edges[node as usize].iter();
        edges.map(move |&(to, cost)| ((to, key_set | self.keys[to as usize]), cost))
    }
    fn is_goal(&self, state: &Self::State) -> bool {
        state.1.count_ones() == self.count
    }
    fn state_count(&self) -> usize {
        self.place_count() << self.count
    }
    fn state_index(&self, state: &Self::State) -> usize {
        self.place(state) << self.count | state.1 as usize
    }
}

impl DominanceWorkload for Collector {
    type Usage = Keys;

    fn place_count(&self) -> usize {
        self.edges.len()
    }
    fn place(&self, state: &Self::State) -> usize {
        state.0 as usize
    }
    fn used(&self, state: &Self::State) -> Keys {
        Keys(state.1)
    }
    fn is_no_worse(&self, a: &Self::State, b: &Self::State) -> bool {
        self.used(a).is_no_worse_than(&self.used(b))
    }
}
