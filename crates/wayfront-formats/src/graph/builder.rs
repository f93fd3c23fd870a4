//! Accumulates the edges, nodes and notes that a reader finds, and builds the [`Network`].

use wayfront::graph::{Builder, Entry};
use wayfront::message;

use super::cell::normalize_cell;
use super::negative::{FirstNegative, is_negative};
use super::network::EmbeddedQuery;
use super::node_names::{Interner, Names, Nodes};

use super::{Network, choose_cost};
use crate::source::Source;
use crate::{Error, ErrorKind, MemoryBudget, Note, Result};

/// An upper bound on the memory of an edge that is added later, besides its values: an item of a
/// doubling vector, and an allocation.
const DEFERRED_EDGE_BYTES: u64 = 96;

pub(super) struct NetworkBuilder {
    builder: Builder,
    /// The names of an edge's values.
    columns: Vec<String>,
    /// For each of `columns`, whether a negative value in it applies to both directions of an edge.
    has_two_way_negative: Vec<bool>,
    is_undirected: bool,
    edge_count: usize,
    /// If `hops` was inserted as the first column, a buffer for an edge's values that starts with
    /// 1.
    hops_buffer: Option<Vec<Entry>>,
    /// The second directions of two-way edges. They come last, so that edges keep their indices.
    opposite_edges: Vec<([usize; 2], Vec<Entry>)>,
    /// The edges that `reverse_cost` gives, with no values if closed. They follow the file's rows.
    reverse_edges: Vec<([usize; 2], Option<Vec<Entry>>)>,
    pub(super) memory: MemoryBudget,
    /// If it has zones, it must be set before any edge is added.
    pub(super) nodes: Nodes,
    pub(super) notes: Vec<Note>,
    pub(super) skipped: Vec<(String, Error)>,
    signed: Vec<(String, Error)>,
    pub(super) embedded_query: EmbeddedQuery,
}

impl NetworkBuilder {
    /// The first column is the default cost, so `hops` is put before columns that are all
    /// identifiers or among the last `signed_count`, which contain negative values.
    pub(super) fn with_default_cost(
        columns: &[String],
        signed_count: usize,
        undirected: bool,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let has_cost = choose_cost(&columns[..columns.len() - signed_count]).is_some();
        if columns.is_empty() || has_cost || columns.iter().any(|column| column == "hops") {
            return Self::new(columns, undirected, memory);
        }
        let network = Self::new(&[&["hops".to_owned()], columns].concat(), undirected, memory)?;
        let hops_buffer = Some(vec![Entry::Value(1.into())]);
        Ok(Self { hops_buffer, columns: columns.to_vec(), ..network })
    }

    pub(super) fn new(columns: &[String], undirected: bool, memory: MemoryBudget) -> Result<Self> {
        let mut builder =
            Builder::new(columns).map_err(|error| convert_error(&memory.file, &error))?;
        (0..columns.len()).for_each(|column| builder.allow_negative(column));
        Ok(Self {
            builder,
            columns: columns.to_vec(),
            has_two_way_negative: vec![false; columns.len()],
            reverse_edges: Vec::new(),
            is_undirected: undirected,
            edge_count: 0,
            hops_buffer: None,
            opposite_edges: Vec::new(),
            memory,
            nodes: Nodes::default(),
            notes: Vec::new(),
            skipped: Vec::new(),
            signed: Vec::new(),
            embedded_query: EmbeddedQuery::default(),
        })
    }

    /// Adds an edge. `offset` locates its errors in `source`.
    #[inline]
    pub(super) fn add_edge(
        &mut self,
        source: Source<'_>,
        offset: usize,
        endpoints: [usize; 2],
        values: &[Entry],
    ) -> Result<()> {
        self.charge_edge(values)?;
        self.push_edge(endpoints, values).map_err(|error| match error {
            wayfront::Error::OutOfMemory { .. } => convert_error(source.name, &error),
            _ => source.error(offset, error.to_message()),
        })
    }

    /// Adds the opposite direction of an edge that was already added.
    pub(super) fn make_two_way(&mut self, endpoints: [usize; 2], values: &[Entry]) -> Result<()> {
        let [from, to] = endpoints;
        if !self.is_undirected {
            self.record_two_way_negatives(values, |_| true);
            self.charge_edge(values)?;
            self.memory.charge(DEFERRED_EDGE_BYTES + size_of_val(values) as u64)?;
            self.opposite_edges.push(([to, from], values.to_vec()));
        }
        Ok(())
    }

    /// Adds the reverse of the edge between `endpoints`. `is_shared` returns whether the value in a
    /// column is that of the forward edge.
    pub(super) fn add_reverse_edge(
        &mut self,
        endpoints: [usize; 2],
        values: &[Entry],
        is_shared: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let [from, to] = endpoints;
        self.record_two_way_negatives(values, is_shared);
        self.charge_edge(values)?;
        self.memory.charge(DEFERRED_EDGE_BYTES + size_of_val(values) as u64)?;
        self.reverse_edges.push(([to, from], Some(values.to_vec())));
        Ok(())
    }

    /// Adds a direction that no query uses, so that the other edges keep their indices.
    pub(super) fn add_closed_edge(
        &mut self,
        endpoints: [usize; 2],
        is_reverse: bool,
    ) -> Result<()> {
        let [from, to] = endpoints;
        self.memory.charge(DEFERRED_EDGE_BYTES + 8 * self.columns.len() as u64)?;
        if is_reverse {
            self.reverse_edges.push(([to, from], None));
            return Ok(());
        }
        let result = self.builder.closed_edge(from, self.nodes.get_entry_node(to));
        result.map_err(|error| convert_error(&self.memory.file, &error))
    }

    fn record_two_way_negatives(&mut self, values: &[Entry], is_shared: impl Fn(usize) -> bool) {
        for (column, &value) in values.iter().enumerate() {
            self.has_two_way_negative[column] |= is_negative(value) && is_shared(column);
        }
    }

    #[inline]
    fn charge_edge(&mut self, values: &[Entry]) -> Result<()> {
        // An edge is stored three times at the peak: in input order, and sorted by each endpoint.
        let get_width = |entry: &Entry| match entry {
            Entry::Value(value) if value.to_u64().is_some_and(|integer| integer >> 32 == 0) => 4,
            _ => 8,
        };
        self.memory.charge(3 * (8 + values.iter().map(get_width).sum::<u64>()))
    }

    #[inline]
    fn push_edge(&mut self, endpoints: [usize; 2], values: &[Entry]) -> wayfront::Result<()> {
        let ([from, to], mut values) = (endpoints, values);
        if let Some(buffer) = &mut self.hops_buffer {
            buffer.splice(1.., values.iter().copied());
            values = buffer;
        }
        self.edge_count += 1;
        self.builder.edge(from, self.nodes.get_entry_node(to), values)
    }

    /// Keeps the error for using a column with a negative value as a cost or a limit.
    pub(super) fn record_negative(&mut self, column: &str, first_negative: &FirstNegative) {
        self.signed.extend(first_negative.error.clone().map(|error| (column.to_owned(), error)));
    }

    pub(super) fn is_signed(&self, column: &str) -> bool {
        self.signed.iter().any(|(name, _)| name == column)
    }

    /// Names the nodes 1 to `count`.
    pub(super) fn with_numbered_nodes(mut self, count: usize) -> Result<Self> {
        self.memory.charge(8 * count as u64)?;
        self.nodes.names = Names::Numbers(count);
        Ok(self)
    }

    pub(super) fn finish(mut self) -> Result<Network> {
        let file = self.memory.file.clone();
        for (endpoints, values) in std::mem::take(&mut self.reverse_edges) {
            match values {
                Some(values) => self
                    .push_edge(endpoints, &values)
                    .map_err(|error| convert_error(&file, &error))?,
                None => self.add_closed_edge(endpoints, false)?,
            }
        }
        let opposite_edges = std::mem::take(&mut self.opposite_edges);
        // An undirected edge would lead out of a zone's entry node.
        if !opposite_edges.is_empty()
            && opposite_edges.len() == self.edge_count
            && self.nodes.zones.is_empty()
        {
            self.is_undirected = true;
        } else {
            for (endpoints, values) in opposite_edges {
                self.push_edge(endpoints, &values).map_err(|error| convert_error(&file, &error))?;
            }
        }
        let is_two_way = |name: &String| {
            let mut columns = self.columns.iter().zip(&self.has_two_way_negative);
            self.is_undirected || columns.any(|(column, &is_two_way)| is_two_way && column == name)
        };
        let help = message!("graph-two-way-negative-help");
        let two_way_signed = (self.signed.iter().filter(|(name, _)| is_two_way(name)))
            .map(|(name, error)| (name.clone(), error.clone().help(help.clone())))
            .collect();
        let Self { builder, nodes, mut notes, skipped, signed, embedded_query, .. } = self;
        let builder = if self.is_undirected { builder.undirected() } else { builder };
        let builder = builder.nodes(nodes.names.len() + nodes.zones.len());
        let graph = builder.build().map_err(|error| convert_error(&file, &error))?;
        for column in graph.columns().filter(|column| graph.is_rounded(column)) {
            notes.push(Note::in_file(&file, message!("graph-rounded-column", column)));
        }
        Ok(Network { graph, notes, file, nodes, skipped, signed, two_way_signed, embedded_query })
    }
}

#[cold]
fn convert_error(file: &str, error: &wayfront::Error) -> Error {
    match error {
        wayfront::Error::OutOfMemory { .. } => {
            Error::new(ErrorKind::System, file, error.to_message())
        }
        _ => Error::malformed(file, error.to_message()),
    }
}

impl Network {
    /// A network with `names` and `columns` but no edges, for reading queries on a graph stored
    /// elsewhere.
    #[doc(hidden)]
    pub fn from_names(names: &[String], columns: &[String]) -> Result<Self> {
        let mut network =
            NetworkBuilder::new(columns, false, MemoryBudget::new("graph", u64::MAX))?;
        let mut interner = Interner::default();
        for (node, name) in names.iter().enumerate() {
            let name = normalize_cell(name.as_bytes());
            if interner.intern(&name, &mut network.memory)? != node {
                return Err(Error::malformed("graph", message!("graph-duplicate-node", name)));
            }
        }
        network.nodes = interner.into();
        network.finish()
    }
}
