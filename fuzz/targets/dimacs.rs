//! DIMACS: a byte of options, a file, and perhaps `%%` and a second column's file.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{NAME, contains_word, graphs, options, split_files};

fuzz_target!(|input: &[u8]| {
    let (bits, files) = options(input);
    if contains_word(files, "from") || contains_word(files, "source") {
        return;
    }
    match split_files(files) {
        (first, Some(second)) => graphs::read(bits, &[(NAME, first), ("time.gr.gz", second)]),
        (only, None) => graphs::read(bits, &[(NAME, only)]),
    };
});
