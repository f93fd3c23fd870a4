//! Road networks with several columns, generated or read.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use wayfront::graph::{Builder, Graph};

pub struct Roads<const COLUMNS: usize = 2> {
    pub nodes: usize,
    pub edges: Vec<(u32, u32, [u32; COLUMNS])>,
}

/// The names of a graph's columns.
pub const NAMES: [&str; 3] = ["first", "second", "third"];

impl<const COLUMNS: usize> Roads<COLUMNS> {
    pub fn graph(&self) -> Result<Graph> {
        let mut builder = Builder::new(NAMES.into_iter().take(COLUMNS))?.nodes(self.nodes);
        for (from, to, values) in &self.edges {
            builder.edge(*from as usize, *to as usize, values)?;
        }
        Ok(builder.build()?)
    }
}

impl Roads {
    /// A square of junctions with a quarter of the streets missing, and faster roads at intervals.
    /// The second column is the time to drive the first if `correlated`, and otherwise random.
    pub fn generate(side: u32, correlated: bool, rng: &mut Rng) -> Self {
        let mut edges = Vec::new();
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let node = row * side + column;
            for (next, line, exists) in
                [(node + 1, row, column + 1 < side), (node + side, column, row + 1 < side)]
            {
                let time_per_length = [(50, 4), (10, 7), (1, 10)]
                    .iter()
                    .find(|class| line % class.0 == 0)
                    .map_or(10, |road| road.1);
                if exists && (time_per_length < 10 || rng.u8(..4) > 0) {
                    let length = rng.u32(50..500);
                    let other = if correlated {
                        length * rng.u32(time_per_length..time_per_length + 2) / 10
                    } else {
                        rng.u32(50..500)
                    };
                    edges.extend([(node, next, [length, other]), (next, node, [length, other])]);
                }
            }
        }
        Self { nodes: (side * side) as usize, edges }
    }

    /// The same roads with a random third column.
    pub fn with_third_column(&self, rng: &mut Rng) -> Roads<3> {
        let edges = self
            .edges
            .iter()
            .map(|&(from, to, [first, second])| (from, to, [first, second, rng.u32(1..=100)]));
        Roads { nodes: self.nodes, edges: edges.collect() }
    }

    /// `time.gr` and `distance.gr` of a directory.
    pub fn read(directory: &Path) -> Result<Self> {
        let arcs = |name: &str| -> Result<Vec<Vec<u32>>> {
            let text = std::fs::read_to_string(directory.join(name)).context(name.to_owned())?;
            let lines = text.lines().filter_map(|line| line.strip_prefix("a "));
            lines
                .map(|line| {
                    Ok(line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
                })
                .collect()
        };
        let (times, distances) = (arcs("time.gr")?, arcs("distance.gr")?);
        let agree =
            |(a, b): (&Vec<u32>, &Vec<u32>)| a.len() == 3 && b.len() == 3 && a[..2] == b[..2];
        ensure!(
            times.len() == distances.len() && times.iter().zip(&distances).all(agree),
            "the arcs differ"
        );
        let edges: Vec<_> =
            times.iter().zip(&distances).map(|(a, b)| (a[0], a[1], [a[2], b[2]])).collect();
        let nodes =
            edges.iter().map(|edge| edge.0.max(edge.1) as usize + 1).max().context("no arcs")?;
        Ok(Self { nodes, edges })
    }
}
