//! A short depth-first search for a route as good as the best one with no stone banned.
//!
//! Invariant: from the end of `route`, the jumps that are left could land exactly on the goal if
//! no stone were banned. No route has fewer jumps in all, so any that is found is a best one.

use super::{Stones, max_speed_within, triangular_number};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// With [`STONES_PER_STEP`], the probe's step budget: enough for a row with no banned stones, and a
/// small fraction of the table's cost. `wayfront-bench/src/jump.rs` exercises both.
const STEPS_PER_JUMP: usize = 4;
const STONES_PER_STEP: usize = 16;

/// An optimal route, or `None` if the probe failed, in which case a route may still exist.
pub(super) fn find_route(
    stones: &Stones,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Vec<u32>>> {
    let goal = stones.count as usize;
    let jumps = if goal == 1 { 0 } else { max_speed_within(goal - 2) + 1 };
    tracker.raise_lower_bound(jumps as u64);

    let mut route = Vec::new();
    tracker.reserve(&mut route, jumps + 1)?;
    route.push(1);
    // The fastest jump not yet tried from the end of the route.
    let mut next_speed = 1;
    for _ in 0..STEPS_PER_JUMP * jumps + goal / STONES_PER_STEP + 1 {
        tracker.count_states(1)?;
        let (stone, speed) = get_last_state(&route);
        if stone == goal {
            return Ok(Some(route));
        }
        if next_speed == 0 || next_speed + 1 < speed {
            if speed == 0 {
                break;
            }
            route.pop();
            next_speed = speed - 1;
        } else if can_cover(next_speed, jumps - route.len(), goal.checked_sub(stone + next_speed))
            && stones.banned[stone + next_speed - 1] == 0
        {
            route.push((stone + next_speed) as u32);
            next_speed += 1;
        } else {
            next_speed -= 1;
        }
    }
    tracker.free(route);
    Ok(None)
}

/// The last stone of a route, and the speed there.
fn get_last_state(route: &[u32]) -> (usize, usize) {
    match *route {
        [.., previous, stone] => (stone as usize, (stone - previous) as usize),
        _ => (1, 0),
    }
}

/// Whether `distance` is between those of `jumps` jumps at maximum deceleration and acceleration.
fn can_cover(speed: usize, jumps: usize, distance: Option<usize>) -> bool {
    let braking = jumps.min(speed - 1);
    let min_distance = braking * speed - triangular_number(braking) + (jumps - braking);
    distance.is_some_and(|distance| {
        (min_distance..=jumps * speed + triangular_number(jumps)).contains(&distance)
    })
}
