//! Tiled's JSON and LDtk's projects: a byte of options, and all that follows `{"`. No other file is
//! opened.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront_formats::{RulesFile, Text, init};
use wayfront_fuzz::{levels, options};

fuzz_target!(|input: &[u8]| {
    let (bits, rest) = options(input);
    let (map, options) = ([b"{\"", rest].concat(), levels::options(bits, None).unwrap());
    let options = options.level(if bits & 16 == 16 { "world" } else { "1" });
    levels::read(&map, &options);
    if let Ok(rules) = init("map", &map, None, &options) {
        let rules = RulesFile::read(&Text::new("rules", rules.text).unwrap()).unwrap();
        levels::read(&map, &options.rules(&rules));
    }
});
