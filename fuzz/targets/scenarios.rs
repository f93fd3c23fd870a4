//! Moving AI scenarios, for a map 4 wide and 3 high.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfront::level::{Level, Rules, Tile};
use wayfront_formats::{Scenario, read_scenario};
use wayfront_fuzz::{check_result, encode_as_utf16_crlf, text};

fn read(bytes: &[u8], level: &Level) -> Option<Vec<Scenario>> {
    check_result(read_scenario(&text(bytes)?, level))
}

fuzz_target!(|bytes: &[u8]| {
    let level = Level::new(Rules::new(), vec![Tile::default()], 4, vec![0; 12]).unwrap();
    let scenarios = read(bytes, &level);
    for scenario in scenarios.iter().flatten() {
        assert!(level.get(scenario.start).is_some() && level.get(scenario.goal).is_some());
        assert!(scenario.matches(scenario.length));
        assert!(!scenario.matches(scenario.length * 2.0 + 1.0));
    }
    if let Some(other) = encode_as_utf16_crlf(bytes) {
        assert_eq!(read(&other, &level), scenarios);
    }
});
