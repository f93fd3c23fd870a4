//! Edge lists: a byte of options, a table, and perhaps `%%` and a table of queries.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_formats::read_queries;
use wayfront_fuzz::{NAME, check_lines, check_result, graphs, options, split_files, text};

fuzz_target!(|input: &[u8]| {
    let (bits, files) = options(input);
    let (edges, queries) = split_files(files);
    if let Some(network) = graphs::read(bits, &[(NAME, edges)])
        && let Some(text) = queries.and_then(text)
        && let Some(queries) = check_result(read_queries(&text, &network))
    {
        check_lines(&queries.notes);
        assert!(queries.rows.iter().all(|row| row.from.max(row.to) < network.graph.nodes()));
        let first = &queries.rows[0];
        graphs::search(&network.graph, first.from, first.to, &first.max);
    }
});
