//! Matrix Market files: a byte of options, and what follows the file's opening words.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{NAME, graphs, options};

fuzz_target!(|input: &[u8]| {
    let (bits, rest) = options(input);
    graphs::read(bits, &[(NAME, &[b"%%MatrixMarket matrix ", rest].concat())]);
});
