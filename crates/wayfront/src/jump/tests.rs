use std::collections::VecDeque;

use fastrand::Rng;

use super::*;
use crate::Reason;
use crate::testing::simd_levels;

/// Breadth-first search over (stone, speed).
fn compute_reference(stones: &Stones) -> Option<u64> {
    let count = stones.count() as usize;
    let mut visited = vec![Vec::new(); count + 1];
    let mut frontier = VecDeque::from([(1, 0usize, 0)]);
    while let Some((stone, speed, jumps)) = frontier.pop_front() {
        if stone == count {
            return Some(jumps);
        }
        for next in speed.max(2) - 1..=speed + 1 {
            let to = stone + next;
            if to <= count && !stones.is_banned(to as u32) {
                if visited[to].len() <= next {
                    visited[to].resize(next + 1, false);
                }
                if !std::mem::replace(&mut visited[to][next], true) {
                    frontier.push_back((to, next, jumps + 1));
                }
            }
        }
    }
    None
}

fn validate_route(stones: &Stones, route: &[u32]) -> u64 {
    assert_eq!((route[0], route[route.len() - 1]), (1, stones.count()));
    let mut speed = 0;
    for pair in route.windows(2) {
        assert!(pair[1] > pair[0] && !stones.is_banned(pair[1]), "{pair:?}");
        assert!((pair[1] - pair[0]).abs_diff(speed) <= 1, "{pair:?} after {speed}");
        speed = pair[1] - pair[0];
    }
    route.len() as u64 - 1
}

fn check_table<T: Score>(stones: &Stones, level: Level, expected: Option<u64>) {
    for needs_route in [false, true] {
        let tracker = &mut LimitTracker::start(&Limits::new());
        let answer = stones.run_table::<T>(level, needs_route, tracker).unwrap();
        assert_eq!(
            answer.as_ref().map(|answer| answer.jumps),
            expected.map(|n| n.min(T::MAX_JUMPS))
        );
        if let Some(answer) = answer.filter(|answer| needs_route && answer.jumps < T::MAX_JUMPS) {
            assert_eq!(validate_route(stones, &answer.route), answer.jumps);
        }
    }
}

fn check_against_reference(stones: &Stones) -> Option<u64> {
    let expected = compute_reference(stones);
    assert_eq!(stones.cost(&Limits::new()).unwrap().found(), expected);
    let route = stones.route(&Limits::new()).unwrap().found();
    assert_eq!(route.map(|route| validate_route(stones, &route)), expected);
    if stones.count() >= 3 && !stones.is_banned(2) {
        for level in simd_levels() {
            check_table::<u16>(stones, level, expected);
        }
        check_table::<u8>(stones, Level::new(), expected);
        check_table::<u32>(stones, Level::new(), expected);
    }
    expected
}

/// A row with a planted route that accelerates and decelerates in phases. The other stones are
/// banned at a rate that changes with the phase.
fn generate_planted_row(rng: &mut Rng, count: u32, phase_len: u32, min_ban_rate: u32) -> Stones {
    let mut banned = Vec::new();
    let (mut stone, mut speed, mut acceleration, mut ban_rate) = (1, 0u32, 1, min_ban_rate);
    while stone < count {
        if rng.u32(..phase_len) == 0 {
            (acceleration, ban_rate) = (rng.i32(-1..=1), rng.u32(min_ban_rate..=110));
        }
        speed = speed.saturating_add_signed(acceleration).max(1);
        banned.extend((stone + 1..stone + speed).filter(|_| rng.u32(..100) < ban_rate));
        stone += speed;
    }
    Stones::new(stone, banned).unwrap()
}

#[test]
fn every_short_row_matches_the_reference() {
    for count in 1..=11 {
        for mask in 0..1u32 << (count - 1) {
            check_against_reference(
                &Stones::new(count, (2..=count).filter(|n| mask >> (n - 2) & 1 == 1)).unwrap(),
            );
        }
    }
}

#[test]
fn random_rows_match_the_reference() {
    let mut rng = Rng::with_seed(1);
    let mut solvable_count = 0;
    for count in (250..270).chain((0..100).map(|step| 20 + step * 31)) {
        let (ban_rate, first_bannable) = (rng.u32(..70), rng.u32(2..40));
        let stones =
            Stones::new(count, (first_bannable..count).filter(|_| rng.u32(..100) < ban_rate));
        solvable_count += u32::from(check_against_reference(&stones.unwrap()).is_some());
    }
    assert!((30..115).contains(&solvable_count), "{solvable_count} rows had a route");
}

#[test]
fn routes_that_must_brake_match_the_reference() {
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        assert!(
            check_against_reference(&generate_planted_row(
                &mut rng,
                200 + round * 100,
                3 + round,
                20
            ))
            .is_some()
        );
    }
}

#[test]
fn high_speeds_match_the_reference() {
    let mut rng = Rng::with_seed(3);
    for count in [40_000, 90_000, 150_000, 400_000] {
        assert!(check_against_reference(&generate_planted_row(&mut rng, count, 700, 62)).is_some());
    }
}

#[test]
fn the_probe_solves_every_open_row() {
    for count in (1..2_000).chain([Stones::MAX]) {
        let stones = Stones::new(count, []).unwrap();
        let route =
            probe::find_route(&stones, &mut LimitTracker::start(&Limits::new())).unwrap().unwrap();
        let min_jumps = (0..).find(|jumps| jumps * (jumps + 1) / 2 + 1 >= u64::from(count));
        assert_eq!(Some(validate_route(&stones, &route)), min_jumps);
    }
}

#[test]
fn jump_counts_can_exceed_sixteen_bits() {
    // Past stone 2 only the even stones are open, so every jump is 2.
    for jumps in [65_533, 65_534, 65_535, 70_000] {
        let stones = Stones::new(2 * jumps, (3..2 * jumps).step_by(2)).unwrap();
        let route = stones.route(&Limits::new()).unwrap().found().unwrap();
        assert_eq!(validate_route(&stones, &route), u64::from(jumps));
        assert_eq!(stones.cost(&Limits::new()), Ok(Outcome::Found(jumps.into())));
    }
}

#[test]
fn invalid_rows_are_rejected() {
    assert_eq!(Stones::new(5, [3, 1]), Err(Error::BannedStart));
    for (count, stone, value) in [(0, 2, 0), (Stones::MAX + 1, 2, 10_000_001), (5, 0, 0), (5, 6, 6)]
    {
        let error = Stones::new(count, [stone]).unwrap_err();
        assert!(matches!(error, Error::OutOfRange { value: actual, .. } if actual == value));
    }
}

#[test]
fn limits_stop_the_search_with_a_valid_lower_bound() {
    let stones = Stones::new(20_000, (100..20_000).step_by(3)).unwrap();
    let cost = stones.cost(&Limits::new()).unwrap().found().unwrap();
    for (limits, reason) in [
        (Limits::new().states(50_000), Reason::States),
        (Limits::new().memory(9_000), Reason::Memory),
    ] {
        let Ok(Outcome::Stopped(stopped)) = stones.route(&limits) else { panic!("{reason}") };
        assert_eq!(stopped.reason, reason);
        assert!((200..=cost).contains(&stopped.bound));
    }
}

#[test]
fn a_barrier_is_detected_only_when_no_jump_crosses_it() {
    // Stone 46 is reached at speed 9, so a jump from it clears nine stones at most.
    for (last_banned, barrier) in [(55, false), (56, true)] {
        let stones = Stones::new(66, 47..=last_banned).unwrap();
        assert_eq!(stones.has_barrier(), barrier);
        assert_eq!(check_against_reference(&stones).is_none(), barrier);
    }
}
