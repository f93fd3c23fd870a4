//! Chooses the Lagrange multipliers of the backward searches.
//!
//! If a route of minimum weight exceeds the budget, its multiplier is too low; otherwise it is
//! high enough. The optimal multiplier lies in that bracket. The factors below change only the
//! number of rounds, and the `budgets` and `walls` benchmark groups exercise them.

use super::distances::{Distances, RouteTotals};
use super::map::Map;

/// On a map of uniform cost, the lower of the first two multipliers as a fraction of the higher.
const UNIFORM_LOW_FRACTION: f64 = 1.0 / 8.0;
/// The next two multipliers relative to the last, if no multiplier has changed the route yet.
const BLIND_GROWTH: [f64; 2] = [8.0, 128.0];
/// The same otherwise, per unit of the ratio of resource used to budget.
const PROPORTIONAL_GROWTH: [f64; 2] = [1.5, 6.0];
/// The growth from a multiplier that is too low, when no finite one is known to be high enough.
const UNBOUNDED_GROWTH: f64 = 64.0;
/// Keeps the lower of two interpolated multipliers at or below this fraction of the higher.
const MAX_INTERPOLATED_FRACTION: f64 = 0.6;
/// With integer costs, multipliers are multiples of the inverse of this, so that sums stay exact.
pub(super) const DENOMINATOR: f64 = 16.0;

/// A multiplier, and a route of minimum weight at it.
#[derive(Clone, Copy)]
pub(super) struct DualPoint {
    pub(super) multiplier: f64,
    pub(super) route: RouteTotals,
}

#[derive(Clone, Copy)]
pub(super) struct Bracket {
    /// The highest multiplier whose route exceeds the budget.
    pub(super) infeasible: Option<DualPoint>,
    /// The lowest multiplier whose route is within the budget.
    pub(super) feasible: Option<DualPoint>,
}

pub(super) fn find_bracket(searches: &[Distances], budget: f64) -> Bracket {
    let points = (searches.iter()).filter_map(|search| {
        Some(DualPoint { multiplier: search.multiplier, route: search.route? })
    });
    let is_infeasible = |point: &DualPoint| point.route.used > budget;
    let compare = |a: &DualPoint, b: &DualPoint| a.multiplier.total_cmp(&b.multiplier);
    Bracket {
        infeasible: points.clone().filter(is_infeasible).max_by(compare),
        feasible: points.filter(|point| !is_infeasible(point)).min_by(compare),
    }
}

/// Up to two multipliers that are not in `searches`. `initial` is likely to be high enough.
pub(super) fn choose_next(
    map: &Map,
    searches: &[Distances],
    budget: f64,
    initial: f64,
) -> Vec<f64> {
    let Bracket { infeasible, feasible } = find_bracket(searches, budget);
    let multipliers = match (infeasible, feasible) {
        // A refill invalidates the bound of every multiplier between these two.
        _ if map.has_refills() => [0.0, f64::INFINITY],
        // With uniform costs and four moves, the multiplier 0 adds little to the geometric bound.
        (None, None) if map.edges.len() == 4 && map.has_uniform_cost() => {
            [initial * UNIFORM_LOW_FRACTION, initial]
        }
        (None, None) => [0.0, initial],
        (None, Some(high)) => [0.0, high.multiplier / 2.0],
        (Some(low), None) if searches.len() <= 2 => {
            let is_route_unchanged = (searches.iter())
                .all(|search| search.route.is_some_and(|route| route.used == low.route.used));
            let excess_ratio = low.route.used / (budget + 1.0);
            let growth = if is_route_unchanged {
                BLIND_GROWTH
            } else {
                PROPORTIONAL_GROWTH.map(|factor| factor * excess_ratio)
            };
            growth.map(|factor| factor * low.multiplier.max(initial))
        }
        (Some(low), None) => [UNBOUNDED_GROWTH * low.multiplier.max(initial), f64::INFINITY],
        (Some(low), Some(high)) => interpolate_multipliers(low, high, budget),
    };
    let round = |multiplier: f64| match multiplier {
        _ if !map.has_integer_costs => multiplier,
        ..DENOMINATOR => (multiplier * DENOMINATOR).round() / DENOMINATOR,
        _ => multiplier.round(),
    };
    let mut multipliers = multipliers.map(round).to_vec();
    multipliers.retain(|&multiplier| searches.iter().all(|search| search.multiplier != multiplier));
    multipliers.dedup();
    multipliers
}

/// The secant multiplier, at which both routes have equal weight (LARAC: Jüttner and others,
/// 2001), is optimal if no route lies between them. Cost is usually convex in the resource, and
/// then a power-law interpolation converges sooner.
fn interpolate_multipliers(low: DualPoint, high: DualPoint, budget: f64) -> [f64; 2] {
    let extra_cost = (high.route.cost - low.route.cost).max(0.0);
    let secant = extra_cost / (low.route.used - high.route.used);
    let log_span = ((low.route.used + 1.0) / (high.route.used + 1.0)).ln();
    let multipliers = if high.multiplier.is_infinite() {
        [secant, UNBOUNDED_GROWTH * low.multiplier]
    } else if low.multiplier == 0.0 {
        let inverse = extra_cost / log_span / (budget + 1.0);
        [(secant * inverse).sqrt().min(inverse * MAX_INTERPOLATED_FRACTION), inverse]
    } else {
        let exponent = ((low.route.used + 1.0) / (budget + 1.0)).ln() / log_span;
        [secant, low.multiplier * (high.multiplier / low.multiplier).powf(exponent)]
    };
    multipliers.map(|multiplier| multiplier.max(low.multiplier).min(high.multiplier))
}

/// Estimates how much a better multiplier could raise the lower bound, in units of the multiplier
/// or of a step's cost. The number of labels to expand grows quickly with it.
pub(super) fn estimate_gap(map: &Map, searches: &[Distances], budget: f64) -> f64 {
    let dual_value =
        |point: &DualPoint| point.route.cost + point.multiplier * (point.route.used - budget);
    let Bracket { infeasible, feasible } = find_bracket(searches, budget);
    let points = infeasible.iter().chain(&feasible).filter(|point| point.multiplier.is_finite());
    let Some(best) = points.max_by(|a, b| dual_value(a).total_cmp(&dual_value(b))) else {
        return 0.0;
    };
    let gap = match (infeasible, feasible) {
        // No multiplier gives a bound above the line between two routes.
        (Some(low), Some(high)) if high.multiplier.is_finite() => {
            let (excess, slack) = (low.route.used - budget, budget - high.route.used);
            (low.route.cost * slack + high.route.cost * excess) / (excess + slack)
                - dual_value(best)
        }
        (Some(DualPoint { multiplier: 0.0, .. }), _) => f64::INFINITY,
        _ => (infeasible.or(feasible))
            .map_or(0.0, |point| 2.0 * best.multiplier * (point.route.used - budget).abs()),
    };
    if gap > 0.0 { gap / best.multiplier.max(map.min_step_cost) } else { 0.0 }
}
