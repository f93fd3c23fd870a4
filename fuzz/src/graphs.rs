//! Reads graphs, and checks the invariants of any graph.

use wayfront::Outcome;
use wayfront::graph::{Graph, Query, Router, Value};
use wayfront_formats::internal::stored;
use wayfront_formats::{GraphOptions, Network, Note, Result, read_graph};

use crate::{
    MEMORY_LIMIT, check_lines, check_result, encode_as_utf16_crlf, limits, unwrap_finished,
};

/// Larger graphs are only read, to keep runs quick.
const MAX_CHECKED_NODES: usize = 1000;

/// Reads files under options chosen by the bits of a byte, and checks the messages and the graph.
pub fn read(bits: u8, files: &[(&str, &[u8])]) -> Option<Network> {
    let options = GraphOptions::default().within(MEMORY_LIMIT);
    let options = if bits & 1 == 1 { options.undirected() } else { options };
    let options = if bits & 2 == 2 { options.named_cost() } else { options };
    let network = check_result(read_graph(files, &options))?;
    check_lines(&network.notes);
    if network.graph.nodes() > MAX_CHECKED_NODES {
        return Some(network);
    }
    check_round_trip(&network.graph);
    for node in 0..network.graph.nodes() - network.zones().len() {
        assert_eq!(network.node(&network.name(node)).ok(), Some(node), "{:?}", network.name(node));
    }
    for column in network.graph.columns() {
        check_result(network.column(column));
    }
    if let [(name, bytes)] = files
        && let Some(other) = encode_as_utf16_crlf(bytes)
    {
        assert_eq!(read_graph(&[(name, &other)], &options).unwrap().graph, network.graph);
    }
    let (from, to) = network.ends().unwrap_or((0, network.graph.nodes() - 1));
    search(&network.graph, from, to, network.limits());
    Some(network)
}

/// The query from the first node to the last.
pub fn query_first_to_last(network: &Network) -> Query {
    network.query(0, network.graph.nodes() - network.zones().len() - 1)
}

/// Checks the messages about a table of nodes or turns, and that each stop lies on the route.
pub fn check_table(network: &Network, read: Result<(Query, Vec<Note>)>) {
    let Some((query, notes)) = check_result(read) else { return };
    check_lines(&notes);
    let outcome = Router::with_limits(&network.graph, limits()).route(&query);
    if let Ok(Outcome::Found(route)) = outcome {
        assert!(route.stops().iter().all(|stop| route.path()[stop.step] == stop.node));
    }
}

/// Checks that a graph is equal to its stored copy.
pub fn check_round_trip(graph: &Graph) {
    assert_eq!(&stored::read_graph(&stored::write_graph(graph)).unwrap(), graph);
}

/// Checks that a route joins `from` and `to` within the limits in `max`.
pub fn search(graph: &Graph, from: usize, to: usize, max: &[(String, Value)]) {
    if graph.nodes() > MAX_CHECKED_NODES
        || graph.columns().take(1).any(|cost| graph.is_signed(cost))
    {
        return;
    }
    let query =
        max.iter().fold(Query::new(from, to), |query, (name, limit)| query.max(name, *limit));
    let Some(Some(route)) = unwrap_finished(Router::with_limits(graph, limits()).route(&query))
    else {
        return;
    };
    assert_eq!((route.path()[0], route.path()[route.edges().len()]), (from, to));
    for (column, spent) in route.spent() {
        assert!(max.iter().all(|(name, limit)| name != column || spent <= limit));
    }
}
