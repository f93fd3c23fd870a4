//! Tiled maps: a byte of options, and all that follows `<map `. No other file is opened.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_fuzz::{levels, options};

const RULES: &[u8] = b"other_tiles = {}\nbudgets.key = 0\n[tiles]\nstart.solid = true\n\
    2.gives.key = 1\n'layer=Walls'.opens.key = 1\n";

fuzz_target!(|input: &[u8]| {
    let (bits, rest) = options(input);
    let options = levels::options(bits, (bits & 32 == 32).then_some(RULES)).unwrap();
    let options = if bits & 16 == 16 { options.layer("Walls") } else { options };
    levels::read(&[b"<map ", rest].concat(), &options);
});
