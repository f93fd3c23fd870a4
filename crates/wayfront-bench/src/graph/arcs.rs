//! The baselines' graph.

use super::roads::Roads;

/// Arcs sorted by their tails, each a head and its values.
pub struct Arcs<const COLUMNS: usize> {
    first: Vec<u32>,
    arcs: Vec<(u32, [u32; COLUMNS])>,
}

impl<const COLUMNS: usize> Arcs<COLUMNS> {
    pub fn forward(roads: &Roads<COLUMNS>) -> Self {
        Self::new(roads.nodes, roads.edges.clone())
    }

    pub fn backward(roads: &Roads<COLUMNS>) -> Self {
        Self::new(
            roads.nodes,
            roads.edges.iter().map(|&(from, to, values)| (to, from, values)).collect(),
        )
    }

    fn new(nodes: usize, mut edges: Vec<(u32, u32, [u32; COLUMNS])>) -> Self {
        edges.sort_by_key(|edge| edge.0);
        let first =
            (0..=nodes as u32).map(|node| edges.partition_point(|edge| edge.0 < node) as u32);
        Self { first: first.collect(), arcs: edges.iter().map(|edge| (edge.1, edge.2)).collect() }
    }

    pub fn nodes(&self) -> usize {
        self.first.len() - 1
    }

    pub fn outgoing(&self, node: u32) -> &[(u32, [u32; COLUMNS])] {
        &self.arcs[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }
}
