//! A label's cost as a function of one tank's level.

use super::model::StopCost;
use super::number::Number;

/// The levels that a tank can have: `low` at the label's cost, and up to `high` by adding more
/// at the last stop, at its `rate`.
#[derive(Clone, Copy)]
pub(super) struct Levels<N> {
    pub(super) low: N,
    pub(super) high: N,
    pub(super) rate: N,
}

impl<N: Number> Levels<N> {
    pub(super) fn from_level(level: N) -> Self {
        Self { low: level, high: level, rate: N::ZERO }
    }

    /// The additional cost of a level of at least `level`, which is at most `high`.
    #[inline(always)]
    fn get_added_cost(&self, level: N) -> N {
        if level > self.low { self.rate * (level - self.low) } else { N::ZERO }
    }

    /// Subtracts `usage` and keeps at least `min_level`. Returns the added cost, if it is feasible.
    #[inline(always)]
    pub(super) fn drain(&mut self, usage: N, min_level: N, capacity: N) -> Option<N> {
        let high = capacity.min(self.high - usage);
        if high < min_level {
            return None;
        }
        let added_cost = self.get_added_cost(min_level + usage);
        (self.low, self.high) = ((self.low - usage).clamp(min_level, high), high);
        Some(added_cost)
    }

    /// The level above which a new stop at `rate` fills the tank: the maximum if the last stop is
    /// cheaper, and otherwise the minimum.
    pub(super) fn get_switch_level(&self, rate: N) -> N {
        if self.rate < rate { self.high } else { self.low }
    }

    /// Makes a stop, and returns the added cost. `None` if there is nothing to add.
    pub(super) fn apply_stop(&mut self, stop_cost: StopCost<N>, capacity: N) -> Option<N> {
        let level =
            Some(self.get_switch_level(stop_cost.rate)).filter(|&level| level < capacity)?;
        let added_cost = self.get_added_cost(level) + stop_cost.fixed;
        let low = if stop_cost.rate == N::ZERO { capacity } else { level };
        *self = Self { low, high: capacity, rate: stop_cost.rate };
        Some(added_cost)
    }

    /// The maximum of this cost function minus that of `other`, over the levels of `other`. Requires
    /// `self.high >= other.high`. The difference is convex, so the maximum is at an endpoint.
    #[inline(always)]
    pub(super) fn get_max_excess(&self, other: &Self) -> N {
        self.get_added_cost(other.low)
            .max(self.get_added_cost(other.high) - other.get_added_cost(other.high))
    }
}
