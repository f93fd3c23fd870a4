//! Text and CSV maps: a byte of options, a map, and perhaps `%%` and rules with a legend.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{levels, options, split_files};

fuzz_target!(|input: &[u8]| {
    let (bits, files) = options(input);
    let (map, rules) = split_files(files);
    if !levels::may_be_other_than_text(map)
        && let Some(options) = levels::options(bits, rules)
    {
        levels::read_text(map, &options);
    }
});
