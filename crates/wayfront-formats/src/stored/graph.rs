//! A stored graph: a header, then each edge's endpoints and its units in each column. In
//! version 2 the endpoints are followed by whether the edge is closed, and the units by whether
//! they are negative. In version 3 that is followed by whether the value is infinite.
//!
//! It is zero-padded to one byte per node, so that a short input cannot allocate a billion nodes.
//! Only a graph of mostly isolated nodes needs padding.

use serde::{Deserialize, Serialize};
use wayfront::graph::{Builder, Entry, Graph, Value};
use wayfront::message;

use super::{Decoder, Encoder, Kind};
use crate::Result;

/// The maximum number of decimal digits that a version 1 reader accepts.
const MAX_DECIMALS_V1: u32 = 38;

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    directed: bool,
    nodes: usize,
    edges: usize,
    /// Each column's name and number of decimal digits: one unit is `10^-decimals`.
    #[serde(borrow)]
    columns: Vec<(&'a str, u32)>,
}

/// Serializes `graph`. [`read_graph`] restores an equal graph.
pub fn write_graph(graph: &Graph) -> Vec<u8> {
    let (columns, edges) = graph.edge_list();
    let (directed, nodes) = (graph.is_directed(), graph.nodes());
    let mut closed = graph.closed_edges().peekable();
    let mut negative: Vec<_> =
        (0..columns.len()).map(|column| graph.negative_edges(column).peekable()).collect();
    let has_flags =
        closed.peek().is_some() || negative.iter_mut().any(|edges| edges.peek().is_some());
    let needs_version_2 =
        has_flags || columns.iter().any(|&(_, decimals)| decimals > MAX_DECIMALS_V1);
    let mut infinite: Vec<_> =
        (0..columns.len()).map(|column| graph.infinite_edges(column).peekable()).collect();
    let needs_version_3 = infinite.iter_mut().any(|edges| edges.peek().is_some());
    let version = if needs_version_3 { 3 } else { 1 + u16::from(needs_version_2) };
    let mut encoder = Encoder::new(Kind::Graph, version);
    encoder.write_value(&Header { directed, nodes, edges: graph.edges(), columns });
    for (edge, (endpoints, units)) in edges.enumerate() {
        encoder.write_value::<[u32; 2]>(&endpoints);
        if version >= 2 {
            encoder.write_value(&closed.next_if_eq(&edge).is_some());
        }
        for ((units, negative), infinite) in units.zip(&mut negative).zip(&mut infinite) {
            encoder.write_value::<u128>(&units);
            if version >= 2 {
                encoder.write_value(&negative.next_if_eq(&edge).is_some());
            }
            if version >= 3 {
                encoder.write_value(&infinite.next_if_eq(&edge).is_some());
            }
        }
    }
    encoder.finish(nodes)
}

/// Reads what [`write_graph`] wrote, in this release or an earlier one.
///
/// # Errors
///
/// If the bytes are damaged, contain another type or need a later release, or if allocation fails.
pub fn read_graph(bytes: &[u8]) -> Result<Graph> {
    let convert_error = |error| Kind::Graph.convert_error(error);
    let mut decoder = Decoder::open(Kind::Graph, bytes)?;
    let Header { directed, nodes, edges, columns } = decoder.read_value()?;
    let builder = Builder::new(columns.iter().map(|&(name, _)| name)).map_err(convert_error)?;
    let mut builder = if directed { builder } else { builder.undirected() };
    (0..columns.len()).for_each(|column| builder.allow_negative(column));
    let read_flag = |decoder: &mut Decoder<'_>, min_version| {
        if decoder.version < min_version { Ok(false) } else { decoder.read_value() }
    };
    let mut values = Vec::new();
    for edge in 0..edges {
        let [from, to] = decoder.read_value::<[u32; 2]>()?.map(|node| node as usize);
        if from.max(to) >= nodes {
            let cause = message!("stored-node-out-of-range", edge, nodes, node = from.max(to));
            return Err(Kind::Graph.make_corruption_error(cause));
        }
        let is_closed = read_flag(&mut decoder, 2)?;
        values.clear();
        for &(_, decimals) in &columns {
            let value = Value::from_units(decoder.read_value::<u128>()?, decimals)
                .map_err(convert_error)?;
            let value = if read_flag(&mut decoder, 2)? { value.negated() } else { value };
            values.push(if read_flag(&mut decoder, 3)? {
                Entry::Infinite
            } else {
                Entry::Value(value)
            });
        }
        let result =
            if is_closed { builder.closed_edge(from, to) } else { builder.edge(from, to, &values) };
        result.map_err(convert_error)?;
    }
    decoder.finish(nodes)?;
    builder.nodes(nodes).build().map_err(convert_error)
}
