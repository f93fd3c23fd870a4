//! Graph construction.

use std::fmt;

use super::column::{Column, ColumnRange, Units};
use super::storage::{Adjacency, Graph, SubgraphCache};
use super::value::{Entry, IntoValue};
use crate::error::check_range;
use crate::message::error_message;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};
use crate::term::Term;
use crate::{Error, Result};

/// The column that every graph has, in which each edge is 1.
const HOP_COUNT_COLUMN: &str = "hops";

impl Graph {
    /// A directed graph of `(from, to, values)`. See [`Builder`] for more control.
    ///
    /// # Errors
    ///
    /// As [`Builder::new`] and [`Builder::edge`].
    pub fn from_edges<V: IntoValue>(
        columns: impl IntoIterator<Item = impl Into<String>>,
        edges: impl IntoIterator<Item = (usize, usize, impl AsRef<[V]>)>,
    ) -> Result<Self> {
        let mut builder = Builder::new(columns)?;
        edges
            .into_iter()
            .try_for_each(|(from, to, values)| builder.edge(from, to, values.as_ref()))?;
        builder.build()
    }

    /// A copy of a `petgraph` graph, directed or not, with `values` giving each edge's. Nodes
    /// keep their indices, and edges are numbered in the order of `edge_references`.
    ///
    /// ```
    /// use wayfront::graph::{Graph, Query, Router};
    ///
    /// let roads = petgraph::graph::UnGraph::<(), f64>::from_edges([(0, 1, 0.1), (2, 1, 0.2)]);
    /// let graph = Graph::from_petgraph(&roads, ["km"], |&km| [km])?;
    /// let route = Router::new(&graph).route(&Query::new(0, 2))?.found().unwrap();
    /// assert_eq!(route.cost().to_string(), "0.3");
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`from_edges`](Self::from_edges).
    #[cfg(feature = "petgraph")]
    pub fn from_petgraph<G, V: IntoValue, Values: AsRef<[V]>>(
        graph: G,
        columns: impl IntoIterator<Item = impl Into<String>>,
        mut values: impl FnMut(&G::EdgeWeight) -> Values,
    ) -> Result<Self>
    where
        G: petgraph::visit::IntoEdgeReferences
            + petgraph::visit::NodeIndexable
            + petgraph::visit::GraphProp,
    {
        use petgraph::visit::EdgeRef;

        let builder = Builder::new(columns)?.nodes(graph.node_bound());
        let mut builder = if graph.is_directed() { builder } else { builder.undirected() };
        for edge in graph.edge_references() {
            let (from, to) = (graph.to_index(edge.source()), graph.to_index(edge.target()));
            builder.edge(from, to, values(edge.weight()).as_ref())?;
        }
        builder.build()
    }
}

/// Collects the edges of a [`Graph`]. Nodes are numbers from 0.
pub struct Builder {
    columns: Vec<Column>,
    units: Vec<Units>,
    may_be_negative: Vec<bool>,
    endpoints: Vec<[u32; 2]>,
    closed_edges: Vec<u32>,
    nodes: usize,
    is_undirected: bool,
    /// The next edge's values.
    pending_values: Vec<PendingValue>,
    tracker: LimitTracker,
    /// A failed allocation may have left an edge partly added, so every later call fails too.
    error: Option<Error>,
}

struct PendingValue {
    /// The column's range with this value.
    range: ColumnRange,
    unit_count: u128,
    is_negative: bool,
    is_infinite: bool,
}

/// Converts the result of an operation whose tracker has no limits.
fn into_result<T>(result: SearchResult<T>) -> Result<T> {
    result.map_err(|abort| match abort {
        SearchAbort::Failed(error) => *error,
        SearchAbort::Stopped(_) => Error::OutOfMemory { bytes: usize::MAX },
    })
}

impl Builder {
    /// A graph with these columns and no edges yet. The column `hops` is added if it is not
    /// among them.
    ///
    /// # Errors
    ///
    /// If two columns have the same name.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let mut unique_columns: Vec<Column> = Vec::new();
        for name in columns.into_iter().map(Into::into) {
            if unique_columns.iter().any(|column| column.name == name) {
                return Err(Error::invalid_graph(error_message!(
                    "core-graph-duplicate-column",
                    "two columns are named {name:?}",
                    name
                )));
            }
            unique_columns.push(Column::new(name));
        }
        Ok(Self {
            units: vec![Units::Narrow(Vec::new()); unique_columns.len()],
            may_be_negative: vec![false; unique_columns.len()],
            columns: unique_columns,
            closed_edges: Vec::new(),
            endpoints: Vec::new(),
            nodes: 0,
            is_undirected: false,
            pending_values: Vec::new(),
            tracker: LimitTracker::unlimited(),
            error: None,
        })
    }

    /// Makes the graph undirected.
    #[must_use]
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Gives the graph at least `node_count` nodes, even if no edge touches the last.
    #[must_use]
    pub fn nodes(self, node_count: usize) -> Self {
        Self { nodes: self.nodes.max(node_count), ..self }
    }

    /// Lets a column hold negative values, which fill a [`Tank`](super::Tank). If it then has one, it
    /// cannot be minimized or limited.
    ///
    /// ```
    /// use wayfront::graph::{Builder, Query, Router, Tank};
    ///
    /// let mut builder = Builder::new(["minutes", "kwh"])?.signed("kwh")?;
    /// builder.edge(0, 1, &[10, -3])?;
    /// builder.edge(1, 2, &[10, 5])?;
    /// let query = Query::new(0, 2).tank("kwh", Tank::new(9).start(2));
    /// assert!(Router::new(&builder.build()?).route(&query)?.found().is_some());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such column.
    pub fn signed(mut self, column: &str) -> Result<Self> {
        let index = self.columns.iter().position(|existing| existing.name == column);
        self.allow_negative(index.ok_or_else(|| Error::UnknownColumn { name: column.into() })?);
        Ok(self)
    }

    #[doc(hidden)]
    pub fn allow_negative(&mut self, column: usize) {
        self.may_be_negative[column] = true;
    }

    /// Adds an edge that has an index, but that no query uses.
    #[doc(hidden)]
    pub fn closed_edge(&mut self, from: usize, to: usize) -> Result<()> {
        self.add_edge(from, to, &vec![0; self.columns.len()], true)
    }

    /// Adds an edge with a value for each column. Self-loops and parallel edges are allowed.
    /// An infinite value closes the edge to a query that uses that column: as its cost, or in a limit,
    /// a tank, a window or a trade-off.
    ///
    /// A column keeps 37 digits from the top of its sum. Finer digits are rounded up, though never
    /// one of the first 18 decimals.
    ///
    /// # Errors
    ///
    /// If the values are too few or too many, one is negative in a column that is not
    /// [`signed`](Self::signed), a column needs more digits, or the graph would be too large. The
    /// edge is then not added.
    pub fn edge<V: IntoValue>(&mut self, from: usize, to: usize, values: &[V]) -> Result<()> {
        self.add_edge(from, to, values, false)
    }

    #[inline]
    fn add_edge<V: IntoValue>(
        &mut self,
        from: usize,
        to: usize,
        values: &[V],
        is_closed: bool,
    ) -> Result<()> {
        check_range(Term::NodeIndex, from.max(to) as u64, 0, Graph::MAX_NODES as u64 - 1)?;
        check_range(Term::EdgeCount, self.endpoints.len() as u64 + 1, 0, Graph::MAX_EDGES as u64)?;
        if values.len() != self.columns.len() {
            return Err(Error::invalid_graph(error_message!(
                "core-graph-value-count",
                "edge {edge} has {value_count} values, for {column_count} columns",
                edge = self.endpoints.len(),
                value_count = values.len(),
                column_count = self.columns.len()
            )));
        }
        self.pending_values.clear();
        for ((column, value), &may_be_negative) in
            self.columns.iter().zip(values).zip(&self.may_be_negative)
        {
            let entry = value.into_entry()?;
            let value = match entry {
                Entry::Value(signed) if signed.is_negative() && !may_be_negative => {
                    value.into_value()?
                }
                Entry::Value(value) => value,
                Entry::Infinite => 0.into(),
            };
            let (range, unit_count) = column.fit_value(value)?;
            self.pending_values.push(PendingValue {
                range,
                unit_count,
                is_negative: value.is_negative(),
                is_infinite: matches!(entry, Entry::Infinite),
            });
        }
        self.nodes = self.nodes.max(from.max(to) + 1);
        if self.error.is_none() {
            self.error =
                into_result(self.append_pending_edge([from as u32, to as u32], is_closed)).err();
        }
        self.error.clone().map_or(Ok(()), Err)
    }

    fn append_pending_edge(&mut self, endpoints: [u32; 2], is_closed: bool) -> SearchResult<()> {
        let (edge, tracker) = (self.endpoints.len(), &mut self.tracker);
        for ((column, units), &PendingValue { range, unit_count, is_negative, is_infinite }) in
            self.columns.iter_mut().zip(&mut self.units).zip(&self.pending_values)
        {
            column.push_value(units, edge, unit_count, range, tracker)?;
            if is_negative {
                let gap_length = edge - column.is_negative.len();
                tracker.reserve(&mut column.is_negative, gap_length + 1)?;
                column.is_negative.extend(std::iter::repeat_n(false, gap_length).chain([true]));
            }
            if is_infinite {
                tracker.push(&mut column.infinite_edges, edge as u32)?;
            }
        }
        if is_closed {
            tracker.push(&mut self.closed_edges, edge as u32)?;
        }
        tracker.push(&mut self.endpoints, endpoints)
    }

    /// Builds the graph.
    /// # Errors
    ///
    /// If there are too many nodes, or an allocation fails.
    pub fn build(mut self) -> Result<Graph> {
        self.error.take().map_or(Ok(()), Err)?;
        check_range(Term::NodeCount, self.nodes as u64, 0, Graph::MAX_NODES as u64)?;
        if !self.columns.iter().any(|column| column.name == HOP_COUNT_COLUMN) {
            let total = self.endpoints.len() as u128;
            self.columns.push(Column {
                max_units: 1,
                total,
                ..Column::new(HOP_COUNT_COLUMN.into())
            });
            self.units.push(Units::Ones);
        }
        let forward =
            into_result(self.build_adjacency(if self.is_undirected { &[0, 1] } else { &[0] }))?;
        let backward =
            (!self.is_undirected).then(|| into_result(self.build_adjacency(&[1]))).transpose()?;
        let closed_edges =
            self.closed_edges.iter().map(|&edge| (edge, self.endpoints[edge as usize])).collect();
        let (edges, subgraphs) = (self.endpoints.len(), SubgraphCache::default());
        Ok(Graph { columns: self.columns, edges, closed_edges, forward, backward, subgraphs })
    }

    /// Counting-sorts the open edges by tail. Each of `tails` (0 or 1) selects an endpoint.
    fn build_adjacency(&mut self, tails: &[usize]) -> SearchResult<Adjacency> {
        let tracker = &mut self.tracker;
        let mut first_arc = tracker.allocate_zeroed::<u32>(self.nodes + 2)?;
        let get_open_edges = || {
            self.endpoints
                .iter()
                .zip(0..)
                .filter(|(_, edge)| self.closed_edges.binary_search(edge).is_err())
        };
        for (endpoints, _) in get_open_edges() {
            tails.iter().for_each(|&tail| first_arc[endpoints[tail] as usize + 2] += 1);
        }
        (2..first_arc.len()).for_each(|node| first_arc[node] += first_arc[node - 1]);
        let arc_count = (self.endpoints.len() - self.closed_edges.len()) * tails.len();
        let (mut heads, mut edges) = (
            tracker.allocate_zeroed::<u32>(arc_count)?,
            tracker.allocate_zeroed::<u32>(arc_count)?,
        );
        for (endpoints, edge) in get_open_edges() {
            for &tail in tails {
                let arc = &mut first_arc[endpoints[tail] as usize + 1];
                (heads[*arc as usize], edges[*arc as usize]) = (endpoints[1 - tail], edge);
                *arc += 1;
            }
        }
        first_arc.pop();
        let units = Units::gather_columns(&self.units, &self.columns, &edges, tracker)?;
        Ok(Adjacency { first_arc, heads, edges, units })
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Builder of {} nodes and {} edges", self.nodes, self.endpoints.len())
    }
}
