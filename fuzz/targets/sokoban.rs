//! Sokoban collections: a byte of options, and the file.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_formats::Count;
use wayfront_fuzz::{levels, options};

fuzz_target!(|input: &[u8]| {
    let (bits, rest) = options(input);
    let count = if bits & 16 == 0 { Count::Moves } else { Count::Pushes };
    // The first level makes the file one of this format, whatever follows.
    let first_level: &[u8] = if bits & 32 == 0 {
        b"5#|#@$.#|5#\n\n"
    } else {
        b"<SokobanLevels><Level><L>#@$.#</L></Level>"
    };
    let file = [first_level, rest].concat();
    for number in ["2", "3"] {
        let options = levels::options(bits, None).unwrap().count(count).level(number);
        levels::read(&file, &options).iter().for_each(levels::search);
    }
});
