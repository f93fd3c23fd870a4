//! Graphs from edge lists and the formats of graph libraries and benchmarks.

mod attributes;
mod builder;
mod cell;
mod comment_header;
mod cost;
mod decimals;
mod decompress;
mod dimacs;
mod dimacs_queries;
mod direction;
mod edge_list;
mod first_line;
mod graphml;
mod identifier;
mod matrix;
mod matrix_market;
mod negative;
mod network;
mod networkx;
mod node_names;
mod nodes;
mod options;
mod or_library;
mod plain_list;
mod queries;
mod query_rows;
mod reverse;
mod rows;
mod side_table;
mod table;
mod tntp;
mod turns;
mod undirected_marker;
mod words;

pub use cost::choose_cost;
pub use identifier::is_identifier;
pub use matrix::is_edge_list;
pub use network::Network;
pub use nodes::read_nodes;
pub use options::GraphOptions;
pub use queries::read_queries;
pub use query_rows::{GraphQueries, GraphQuery};
pub use reverse::ReverseColumns;
pub use turns::read_turns;
use wayfront::message;

use self::builder::NetworkBuilder;
use crate::source::Source;
use crate::{Error, MemoryBudget, Result};

/// Reads a graph, or returns `None` if the content is in some other format.
type FormatReader = fn(Source<'_>, &GraphOptions, &MemoryBudget) -> Result<Option<NetworkBuilder>>;

/// The single-file formats, in detection order. DIMACS is separate, as it may span several files.
const FORMATS: &[FormatReader] = &[
    graphml::read,
    matrix_market::read,
    tntp::read,
    edge_list::read,
    reject_json,
    networkx::read,
    or_library::read,
    plain_list::read,
];

/// Fails for JSON, whose commas would be parsed as the delimiters of an edge list with no header.
fn reject_json(
    source: Source<'_>,
    _: &GraphOptions,
    _: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    let mut non_whitespace = source.bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    if let (Some(b'{'), Some(b'"')) | (Some(b'['), Some(b'{' | b'[')) =
        (non_whitespace.next(), non_whitespace.next())
    {
        let error = Error::malformed(source.name, message!("graph-json"));
        return Err(error.help(message!("graph-json-help")));
    }
    Ok(None)
}

/// Reads a graph from files, each a name and its bytes: one edge list, GraphML, Matrix Market, TNTP
/// or OR-Library file, or a DIMACS file for each column. Any may be gzipped. The format is detected
/// from the content, and the graph's first column is the default cost. Expected time and memory are
/// linear in the decompressed bytes and the nodes.
///
/// ```
/// use wayfront_formats::{GraphOptions, read_graph};
///
/// let file = "From;To;Km\nKöln;Bonn;27,5\n";
/// let network = read_graph(&[("roads.csv", file.as_bytes())], &GraphOptions::default())?;
/// assert_eq!((network.node("Bonn")?, network.column("km")?), (1, "Km"));
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If a file is malformed, files disagree, or the memory limit is exceeded.
pub fn read_graph(files: &[(&str, &[u8])], options: &GraphOptions) -> Result<Network> {
    let Some(&(name, _)) = files.first() else {
        return Err(Error::malformed("graph", message!("graph-no-file")));
    };
    let mut memory = MemoryBudget::new(name, options.max_bytes.unwrap_or(u64::MAX));
    memory.charge(files.iter().map(|(_, bytes)| bytes.len() as u64).sum())?;
    let decode_file = |&(name, bytes)| decompress::decompress_text(name, bytes, &mut memory);
    let contents = files.iter().map(decode_file).collect::<Result<Vec<_>>>()?;
    let sources: Vec<_> = files
        .iter()
        .zip(&contents)
        .map(|(file, text)| Source { name: file.0, bytes: text })
        .collect();
    if let Some(error) = sources.iter().copied().find_map(dimacs_queries::make_not_a_graph_error) {
        return Err(error);
    }
    let network = match sources.iter().find(|&&source| !dimacs::is_dimacs(source)) {
        None => dimacs::read(&sources, options, memory)?,
        Some(other) if sources.len() > 1 => {
            let error = other.error(0, message!("graph-expected-dimacs"));
            return Err(error.help(message!("graph-expected-dimacs-help")));
        }
        Some(&source) => (FORMATS.iter())
            .find_map(|read| read(source, options, &memory).transpose())
            .ok_or_else(|| table::make_no_header_error(source))??,
    };
    // Sorting the edges has the peak memory use, so the decompressed copies are freed first.
    drop(contents);
    network.finish()
}
