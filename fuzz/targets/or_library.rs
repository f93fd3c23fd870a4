//! OR-Library problems and edge lists with no header: a byte of options and a file.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{NAME, contains_word, graphs, options};

fuzz_target!(|input: &[u8]| {
    let (bits, file) = options(input);
    if !["sp", "from", "source"].iter().any(|word| contains_word(file, word)) {
        graphs::read(bits, &[(NAME, file)]);
    }
});
