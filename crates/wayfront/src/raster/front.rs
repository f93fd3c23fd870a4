//! Filtering of Pareto fronts.

use super::options::Resource;
use super::route::Route;

/// The maximum relative difference between the sums of two routes that differ only in how their
/// moves' values were rounded.
const MOVE_ROUNDING_TOLERANCE: f64 = 4.0 * f64::EPSILON;

/// Whether `left` is at most `right`, within a relative `tolerance` unless both are integers.
fn is_at_most(left: f64, right: f64, tolerance: f64) -> bool {
    let is_exact = left.fract() == 0.0 && right.fract() == 0.0;
    left <= if is_exact { right } else { right * (1.0 + tolerance) }
}

/// Removes the points of a front that only rounding keeps from being dominated, as when three
/// diagonal moves of 1 are compared with one of 3.
pub(super) fn remove_rounding_ties(routes: Vec<Route>, resource: Resource) -> Vec<Route> {
    let mut front: Vec<Route> = Vec::new();
    for route in routes {
        let is_dominated_by = |last: &Route| {
            is_at_most(last.get_sum(resource), route.get_sum(resource), MOVE_ROUNDING_TOLERANCE)
        };
        if front.last().is_some_and(is_dominated_by) {
            continue;
        }
        // Each addition of a cost may round too.
        let is_tied = |last: &mut Route| {
            let step_count = last.path().len().max(route.path().len()) as f64;
            let tolerance = MOVE_ROUNDING_TOLERANCE + step_count * f64::EPSILON;
            is_at_most(route.cost(), last.cost(), tolerance)
        };
        while front.pop_if(is_tied).is_some() {}
        front.push(route);
    }
    front
}
