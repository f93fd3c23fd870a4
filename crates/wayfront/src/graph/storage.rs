//! The graph's compressed sparse row storage.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::column::{Column, Units};
use super::value::{MAX_DECIMALS, Value};
use crate::error::check_range;
use crate::term::Term;
use crate::{Error, Result};

/// The number of arcs sampled to choose a bucket width. The choice affects only speed, and sampling
/// must stay cheap relative to the shortest query.
const WEIGHT_SAMPLE_SIZE: usize = 32;

/// Nodes numbered from 0, and edges with a value in each of some named columns.
///
/// It takes 16 bytes an edge, and 8 more for each column whose values fit in 32 bits. If it has
/// infinite values, it also caches up to two copies without the edges that they close.
#[derive(Clone, PartialEq)]
pub struct Graph {
    pub(super) columns: Vec<Column>,
    pub(super) edges: usize,
    /// The edges that are in no adjacency, with their endpoints.
    pub(super) closed_edges: Vec<(u32, [u32; 2])>,
    pub(super) forward: Adjacency,
    /// `None` in an undirected graph.
    pub(super) backward: Option<Adjacency>,
    pub(super) subgraphs: SubgraphCache,
}

/// The most recently used subgraphs, oldest first. Clones of a graph share them.
#[derive(Clone, Default)]
pub(super) struct SubgraphCache(pub(super) Arc<Mutex<Vec<CachedSubgraph>>>);

pub(super) struct CachedSubgraph {
    /// The indices of the columns whose infinite edges are removed.
    pub(super) columns: Vec<usize>,
    pub(super) subgraph: Arc<Graph>,
}

/// The cache does not affect the equality of graphs.
impl PartialEq for SubgraphCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One edge of a path, as an arc of either the forward or the backward adjacency.
#[derive(Clone, Copy)]
pub(super) struct PathArc<'a> {
    pub(super) adjacency: &'a Adjacency,
    pub(super) arc: u32,
    /// The next node of the path.
    pub(super) head: u32,
}

impl PathArc<'_> {
    pub(super) fn sum_units(path: &[Self], column: usize) -> u128 {
        path.iter().map(|step| step.adjacency.units[column].get(step.arc as usize)).sum()
    }
}

/// The edges as *arcs* out of each node, or into it.
#[derive(Clone, PartialEq)]
pub(super) struct Adjacency {
    pub(super) first_arc: Vec<u32>,
    pub(super) heads: Vec<u32>,
    pub(super) edges: Vec<u32>,
    pub(super) units: Vec<Units>,
}

impl Adjacency {
    pub(super) fn node_count(&self) -> usize {
        self.first_arc.len() - 1
    }

    /// The weights of evenly spaced arcs, in ascending order.
    pub(super) fn sample_sorted_weights<W: Ord>(&self, get_weight: &dyn Fn(usize) -> W) -> Vec<W> {
        let arcs = (0..self.heads.len()).step_by(self.heads.len() / WEIGHT_SAMPLE_SIZE + 1);
        let mut sample: Vec<_> = arcs.map(get_weight).collect();
        sample.sort_unstable();
        sample
    }

    #[inline(always)]
    pub(super) fn arcs(&self, node: u32) -> Range<usize> {
        self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize
    }

    /// An arc's units in a column, with their sign.
    #[inline(always)]
    pub(super) fn get_signed_units(&self, graph: &Graph, column: usize, arc: usize) -> i128 {
        let units = self.units[column].get(arc) as i128;
        let is_negative = graph.columns[column].is_negative.get(self.edges[arc] as usize);
        if is_negative == Some(&true) { -units } else { units }
    }
}

impl Graph {
    /// The maximum number of nodes.
    pub const MAX_NODES: usize = 1_000_000_000;
    /// The maximum number of edges.
    pub const MAX_EDGES: usize = 2_000_000_000;

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.forward.node_count()
    }

    /// The number of edges.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// The names of the columns, `hops` included.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.columns.iter().map(|column| &*column.name)
    }

    /// Whether the edges are directed.
    pub fn is_directed(&self) -> bool {
        self.backward.is_some()
    }

    /// Whether an edge, open or closed, leads from one node to the other.
    #[doc(hidden)]
    pub fn has_edge(&self, from: usize, to: usize) -> bool {
        let (forward, endpoints) = (&self.forward, [from as u32, to as u32]);
        let connects = |[tail, head]: [u32; 2]| {
            [tail, head] == endpoints || !self.is_directed() && [head, tail] == endpoints
        };
        from.max(to) < self.nodes()
            && (forward.heads[forward.arcs(endpoints[0])].contains(&endpoints[1])
                || self.closed_edges.iter().any(|&(_, endpoints)| connects(endpoints)))
    }

    /// Whether the column has a negative value, so that it can only be a tank.
    #[doc(hidden)]
    pub fn is_signed(&self, column: &str) -> bool {
        self.find_column(column).is_ok_and(|column| self.columns[column].is_signed())
    }

    #[doc(hidden)]
    pub fn is_rounded(&self, column: &str) -> bool {
        self.find_column(column).is_ok_and(|column| self.columns[column].is_rounded())
    }

    #[doc(hidden)]
    pub fn negative_edges(&self, column: usize) -> impl Iterator<Item = usize> {
        let is_negative = &self.columns[column].is_negative;
        (0..is_negative.len()).filter(|&edge| is_negative[edge])
    }

    #[doc(hidden)]
    pub fn infinite_edges(&self, column: usize) -> impl Iterator<Item = usize> {
        self.columns[column].infinite_edges.iter().map(|&edge| edge as usize)
    }

    #[doc(hidden)]
    pub fn closed_edges(&self) -> impl Iterator<Item = usize> {
        self.closed_edges.iter().map(|&(edge, _)| edge as usize)
    }

    /// The data to rebuild this graph: the name and decimals of each explicit column, then each edge
    /// in order, with its endpoints and its values in units of those decimals. An undirected edge
    /// may have its endpoints swapped. Values are magnitudes, and 0 if infinite or closed.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "iterators have no names to give an alias")]
    pub fn edge_list(
        &self,
    ) -> (Vec<(&str, u32)>, impl Iterator<Item = ([u32; 2], impl Iterator<Item = u128>)>) {
        let adjacency = &self.forward;
        // The builder adds `hops` last, if at all.
        let explicit_units =
            adjacency.units.strip_suffix(&[Units::Ones]).unwrap_or(&adjacency.units);
        let columns = self.columns[..explicit_units.len()]
            .iter()
            .map(|column| (&*column.name, column.decimals));
        let mut arcs = vec![([0; 2], None); self.edges];
        for tail in 0..self.nodes() as u32 {
            for arc in adjacency.arcs(tail) {
                let endpoints = [tail, adjacency.heads[arc]];
                arcs[adjacency.edges[arc] as usize] = (endpoints, Some(arc as u32));
            }
        }
        self.closed_edges
            .iter()
            .for_each(|&(edge, endpoints)| arcs[edge as usize] = (endpoints, None));
        let edges = arcs.into_iter().map(move |(endpoints, arc)| {
            (
                endpoints,
                explicit_units
                    .iter()
                    .map(move |units| arc.map_or(0, |arc| units.get(arc as usize))),
            )
        });
        (columns.collect(), edges)
    }

    pub(super) fn get_path_arc(&self, forward_arc: u32) -> PathArc<'_> {
        let head = self.forward.heads[forward_arc as usize];
        PathArc { adjacency: &self.forward, arc: forward_arc, head }
    }

    pub(super) fn backward(&self) -> &Adjacency {
        self.backward.as_ref().unwrap_or(&self.forward)
    }

    /// Whether sums in all of `columns` fit in 64 bits.
    pub(super) fn is_narrow(&self, columns: &[usize]) -> bool {
        columns.iter().all(|&column| self.columns[column].shift() == 0)
    }

    /// Whether `columns` are a cost and one resource, both narrow.
    pub(super) fn supports_boa_star(&self, columns: &[usize]) -> bool {
        columns.len() == 2 && self.is_narrow(columns)
    }

    /// The index of a column that may be minimized or limited.
    pub(super) fn find_unsigned_column(&self, name: &str) -> Result<usize> {
        let column = self.find_column(name)?;
        if self.columns[column].is_signed() {
            return Err(Error::NegativeColumn { name: name.into() });
        }
        Ok(column)
    }

    pub(super) fn find_column(&self, name: &str) -> Result<usize> {
        self.columns()
            .position(|column| column == name)
            .ok_or_else(|| Error::UnknownColumn { name: name.into() })
    }
}

impl Value {
    /// A value as [`Graph::edge_list`] returns it.
    #[doc(hidden)]
    #[inline]
    pub fn from_units(units: u128, decimals: u32) -> Result<Self> {
        check_range(Term::DecimalCount, decimals.into(), 0, MAX_DECIMALS.into())?;
        Ok(Self::new(units, decimals))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<_> = self.columns().collect();
        write!(f, "Graph of {} nodes and {} edges, with {columns:?}", self.nodes(), self.edges)
    }
}
