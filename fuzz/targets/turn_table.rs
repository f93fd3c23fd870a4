//! Tables of turns: a byte of options, an edge list, `%%` and the table.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_formats::read_turns;
use wayfront_fuzz::{NAME, graphs, options, split_files, text};

fuzz_target!(|input: &[u8]| {
    let (bits, files) = options(input);
    let (edges, table) = split_files(files);
    if let Some(network) = graphs::read(bits, &[(NAME, edges)])
        && let Some(text) = table.and_then(text)
    {
        graphs::check_table(
            &network,
            read_turns(&text, &network, graphs::query_first_to_last(&network)),
        );
    }
});
