//! The bytes inside pickles, less the checksum, which is added so that the body is reached.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_formats::internal::stored::{read_graph, read_level};
use wayfront_fuzz::{check_result, graphs, levels};

fuzz_target!(|input: &[u8]| {
    let bytes = [input, &crc32fast::hash(input).to_le_bytes()].concat();
    if let Some(level) = check_result(read_level(&bytes)) {
        levels::check_round_trip(&level);
        levels::search(&level);
    }
    if let Some(graph) = check_result(read_graph(&bytes)) {
        assert!(graph.nodes() + graph.edges() <= 2 * bytes.len());
        graphs::check_round_trip(&graph);
        let limit = graph.columns().nth(1).map(|column| (column.to_owned(), 3.into()));
        graphs::search(&graph, 0, 1, limit.as_slice());
    }
});
