//! Moving AI maps: a byte of options, and all that follows the line `type octile`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{levels, options};

fuzz_target!(|input: &[u8]| {
    let (bits, rest) = options(input);
    let (map, options) = ([b"type octile\n", rest].concat(), levels::options(bits, None).unwrap());
    if let Some(level) = levels::read_text(&map, &options) {
        assert!(level.rules().diagonal);
        levels::search(&level);
    }
});
