//! Reads maps, and checks the invariants of any level.

use wayfront::level::{Corners, Level, Router};
use wayfront_formats::internal::stored;
use wayfront_formats::{MapOptions, RulesFile, read_map};

use crate::{
    MEMORY_LIMIT, NAME, check_lines, check_result, encode_as_utf16_crlf, limits, text,
    unwrap_finished,
};

/// Larger levels are only read, to keep runs quick.
const MAX_SEARCHED_CELLS: usize = 100;

/// Options chosen by the bits of a byte, and a rules file if there is one and it is valid.
pub fn options(bits: u8, rules: Option<&[u8]>) -> Option<MapOptions> {
    let mut options = MapOptions::default().within(MEMORY_LIMIT);
    if let Some(rules) = rules {
        options = options.rules(&check_result(RulesFile::read(&text(rules)?))?);
    }
    let choices: [fn(MapOptions) -> MapOptions; 4] = [
        |options| options.breaks(2),
        |options| options.moves(8).corners(Corners::One),
        |options| options.from((0, 1)).to((1, 0)),
        MapOptions::without_ends,
    ];
    let chosen = choices.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
    Some(chosen.fold(options, |options, (_, choice)| choice(options)))
}

/// Whether a map would go to the readers of pictures or of Tiled's files.
pub fn may_be_other_than_text(map: &[u8]) -> bool {
    let signatures: [&[u8]; 7] = [b"\x89", b"\xff\xd8", b"GIF", b"BM", b"P", b"<", b"{"];
    signatures.iter().any(|signature| map.trim_ascii_start().starts_with(signature))
}

/// Reads a map, and checks its messages and that it can be stored.
pub fn read(bytes: &[u8], options: &MapOptions) -> Option<Level> {
    let map = check_result(read_map(NAME, bytes, None, options))?;
    check_lines(&map.notes);
    check_round_trip(&map.level);
    Some(map.level)
}

/// As [`read`], and checks that the way a text was saved makes no difference.
pub fn read_text(bytes: &[u8], options: &MapOptions) -> Option<Level> {
    let level = read(bytes, options);
    if let Some(other) = encode_as_utf16_crlf(bytes) {
        assert_eq!(read(&other, options), level);
    }
    level
}

/// Checks that a level is equal to its stored copy.
pub fn check_round_trip(level: &Level) {
    assert_eq!(&stored::read_level(&stored::write_level(level)).unwrap(), level);
}

/// Runs every kind of query on a small level, and compares the results.
pub fn search(level: &Level) {
    if level.cells().len() > MAX_SEARCHED_CELLS {
        return;
    }
    let mut router = Router::with_limits(level, limits());
    let Some(route) = unwrap_finished(router.route()) else { return };
    let cost = route.as_ref().map(|route| route.cost());
    let assert_same_cost = |query_name: &str, other: Option<f64>| {
        let is_near = cost.zip(other).is_some_and(|(a, b)| (a - b).abs() <= a * 1e-9);
        assert!(cost == other || is_near, "the route costs {cost:?}, but {query_name} {other:?}");
    };
    if let Some(route) = &route {
        assert!(route.cost().is_finite() && level.starts().contains(&route.path()[0]));
        assert!(level.goals().is_empty() || level.goals().contains(route.path().last().unwrap()));
    } else if let Some(diagnosis) = unwrap_finished(router.diagnose()).flatten() {
        assert!(level.starts().iter().all(|&start| diagnosis.reached.contains(start)));
    }
    if let Some(audit) = unwrap_finished(router.audit()).flatten() {
        assert_same_cost("the audit's", audit.best.map(|route| route.cost()));
    }
    if let Some((budget, _)) = level.rules().budgets.first()
        && let Some(curve) = unwrap_finished(router.tradeoff(budget))
    {
        assert_same_cost("the trade-off's first", curve.map(|curve| curve[0].cost()));
    }
    if level.rules().goal_holds.is_empty()
        && !level.rules().goal_covered
        && let Some(distances) = unwrap_finished(router.distances()).flatten()
    {
        let costs = level.goals().iter().filter_map(|&goal| distances.get(goal));
        assert_same_cost("the minimum distance is", costs.min_by(f64::total_cmp));
    }
}
