//! Rules: a byte of options, a rules file, and perhaps `%%` and a map to search under them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront::level::{Level, Tile};
use wayfront_formats::RulesFile;
use wayfront_fuzz::{check_result, levels, options, split_files, text};

fuzz_target!(|input: &[u8]| {
    let (bits, files) = options(input);
    let (rules, map) = split_files(files);
    let Some(file) = text(rules).and_then(|text| check_result(RulesFile::read(&text))) else {
        return;
    };
    let level = match map {
        Some(map) if levels::may_be_other_than_text(map) => None,
        Some(map) => levels::read(map, &levels::options(bits, None).unwrap().rules(&file)),
        None => {
            // Every tile twice. Whatever the reader accepts, the library must accept too.
            let mut tiles = vec![Tile::default().start()];
            tiles.extend_from_slice(file.tiles().unwrap_or_default());
            tiles.push(Tile::default().goal());
            let count = tiles.len() as u16;
            let cells = (0..count).chain(0..count).collect();
            Some(Level::new(file.rules().clone(), tiles, count.into(), cells).unwrap())
        }
    };
    level.iter().for_each(levels::search);
});
