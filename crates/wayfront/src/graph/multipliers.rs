//! Lagrange multipliers, which combine the cost and the resources into one weight per arc.
//!
//! Invariant: the weighted sums of the parts of a route add up to at most
//! [`LagrangianWeights::weigh_limits`] of any limits that it satisfies, because weights are integers
//! and values are only rounded down. That is true for any multipliers, so the floating-point
//! arithmetic that chooses them affects only speed.
//!
//! The benchmark groups `limits` and `tight` exercise the constants of the subgradient method; no
//! measurement of their values is on record.

use super::column::Units;
use super::storage::Adjacency;

/// The significant bits that are kept of a typical route's sum.
const PRECISION_BITS: u32 = 24;
/// Shifted values are clamped to this. With [`MAX_TOTAL_WEIGHT`], it keeps a weighted sum within
/// [`MAX_WEIGHTED_SUM`].
const MAX_VALUE: u128 = u32::MAX as u128;
const MAX_TOTAL_WEIGHT: f64 = (1 << 29) as f64;
pub(super) const MAX_WEIGHTED_SUM: u64 = 1 << 61;
/// The maximum weighted sum of a typical route, so that arcs fit the buckets of the backward search.
const MAX_TYPICAL_SUM: f64 = (1_u64 << 40) as f64;

/// The limit's relative position in its range is clamped to these, which keeps the initial
/// multiplier finite and positive.
const MIN_LIMIT_FRACTION: f64 = 0.02;
const MAX_LIMIT_FRACTION: f64 = 0.85;
/// Over most of the parabola of [`Multipliers::new`], the multiplier changes by a factor of e in a
/// quarter of the range.
const STEPS_PER_RANGE: f64 = 4.0;
/// The factors of the step size after a step in the opposite and in the same direction.
const GAIN_DECREASE: f64 = 0.5;
const GAIN_INCREASE: f64 = 1.5;
/// The maximum change of a multiplier's natural logarithm in one iteration.
const MAX_LOG_STEP: f64 = 1.5;

/// Multipliers in fixed point: for the cost and each resource, a right shift and an integer weight.
#[derive(Default)]
pub(super) struct LagrangianWeights(Vec<(u32, u64)>);

impl LagrangianWeights {
    /// Approximates `multipliers` without overflow, for sums of about `typical_sums`.
    fn new(multipliers: &[f64], typical_sums: &[u128]) -> Self {
        let shifts = typical_sums
            .iter()
            .map(|sum| (sum >> PRECISION_BITS).checked_ilog2().map_or(0, |bits| bits + 1));
        let terms: Vec<_> = shifts
            .zip(multipliers)
            .map(|(shift, multiplier)| (shift, multiplier * f64::from(shift).exp2()))
            .collect();
        let total_weight: f64 = terms.iter().map(|term| term.1).sum();
        let typical_sum: f64 = multipliers
            .iter()
            .zip(typical_sums)
            .map(|(multiplier, &sum)| multiplier * sum as f64)
            .sum();
        let scale = (MAX_TOTAL_WEIGHT / total_weight).min(MAX_TYPICAL_SUM / typical_sum);
        // The cost's weight is a power of two, so that dividing by it is a shift.
        let cost_weight = (terms[0].1 * scale).log2().floor().exp2();
        let quantize = |weight: f64| (weight / terms[0].1 * cost_weight) as u64;
        let mut terms: Vec<_> = terms.iter().map(|term| (term.0, quantize(term.1))).collect();
        terms[0].1 = terms[0].1.max(1).next_power_of_two();
        Self(terms)
    }

    #[inline(always)]
    pub(super) fn compute_weighted_sum(&self, values: impl Iterator<Item = u128>) -> u64 {
        let terms = self.0.iter().zip(values);
        terms.map(|(&(shift, weight), value)| (value >> shift).min(MAX_VALUE) as u64 * weight).sum()
    }

    /// The weighted sum of `limits`. On overflow it is `u64::MAX`, which prunes nothing.
    pub(super) fn weigh_limits(&self, limits: &[u128]) -> u64 {
        let terms = self.0.iter().zip(limits);
        let terms =
            terms.map(|(&(shift, weight), limit)| (limit >> shift).saturating_mul(weight.into()));
        terms.fold(0, u128::saturating_add).try_into().unwrap_or(u64::MAX)
    }

    /// As [`weigh_limits`](Self::weigh_limits), without the limit on the cost.
    pub(super) fn weigh_resource_limits(&self, limits: &[u128]) -> u64 {
        self.weigh_limits(&[&[0], &limits[1..]].concat())
    }

    /// The Lagrangian lower bound on the cost of a route whose weighted sum is at least
    /// `weighted_sum`, of which at most `weighted_resources` is due to its resources.
    #[inline(always)]
    pub(super) fn get_cost_bound(&self, weighted_sum: u64, weighted_resources: u64) -> u128 {
        let (shift, weight) = self.0[0];
        let cost = weighted_sum.saturating_sub(weighted_resources).saturating_add(weight - 1)
            >> weight.trailing_zeros();
        u128::from(cost).saturating_mul(1 << shift)
    }

    /// A function from an arc to its weighted sum.
    pub(super) fn weigh_arcs(
        &self,
        adjacency: &Adjacency,
        columns: &[usize],
    ) -> impl Fn(usize) -> u64 {
        let (mut narrow, mut others) = (Vec::new(), Vec::new());
        for (&column, &(shift, weight)) in columns.iter().zip(&self.0) {
            match &adjacency.units[column] {
                Units::Narrow(units) if shift < u32::BITS => {
                    narrow.push((&units[..], shift, weight))
                }
                units => others.push((units, shift, weight)),
            }
        }
        move |arc| {
            let mut sum = 0;
            for &(units, shift, weight) in &narrow {
                sum += u64::from(units[arc] >> shift) * weight;
            }
            for &(units, shift, weight) in &others {
                sum += (units.get(arc) >> shift).min(MAX_VALUE) as u64 * weight;
            }
            sum
        }
    }
}

/// Maximizes the dual bound by subgradient steps on the logarithms of the multipliers. Each step size
/// grows while the subgradient keeps its sign, and shrinks when the sign changes.
pub(super) struct Multipliers {
    resources: Vec<Multiplier>,
    /// The magnitudes that the fixed-point weights must resolve.
    typical_sums: Vec<u128>,
}

struct Multiplier {
    value: f64,
    limit: f64,
    /// The cheapest route's usage minus the minimum usage.
    range: f64,
    gain: f64,
    last_step: f64,
}

impl Multipliers {
    /// `extremes` has the sums of the route that minimizes each column.
    pub(super) fn new(extremes: &[Vec<u128>], limits: &[u128]) -> Self {
        let cheapest = &extremes[0];
        let resources = (1..limits.len()).map(|column| {
            let (min_usage, limit) = (extremes[column][column] as f64, limits[column] as f64);
            let range = ((cheapest[column] as f64).max(limit) - min_usage).max(1.0);
            // The first guess is the slope, at the limit, of a parabola between the two extremes.
            let chord_slope = (extremes[column][0].saturating_sub(cheapest[0]) + 1) as f64 / range;
            let root =
                ((limit - min_usage) / range).clamp(MIN_LIMIT_FRACTION, MAX_LIMIT_FRACTION).sqrt();
            Multiplier {
                value: chord_slope * (1.0 - root) / root,
                limit,
                range,
                gain: 1.0,
                last_step: 0.0,
            }
        });
        let mut typical_sums = limits.to_vec();
        typical_sums[0] = extremes.iter().map(|sums| sums[0]).find(|&cost| cost > 0).unwrap_or(0);
        Self { resources: resources.collect(), typical_sums }
    }

    pub(super) fn to_weights(&self) -> LagrangianWeights {
        let resources = self.resources.iter().map(|resource| resource.value);
        LagrangianWeights::new(
            &Vec::from_iter(std::iter::once(1.0).chain(resources)),
            &self.typical_sums,
        )
    }

    /// Takes a step, given the `sums` of the shortest path under the current weights.
    pub(super) fn update(&mut self, sums: &[u128]) {
        self.typical_sums[0] = sums[0];
        for (resource, &usage) in self.resources.iter_mut().zip(&sums[1..]) {
            let step = (STEPS_PER_RANGE * (usage as f64 - resource.limit) / resource.range)
                .clamp(-1.0, 1.0);
            if step * resource.last_step < 0.0 {
                resource.gain *= GAIN_DECREASE;
            } else if step * resource.last_step > 0.0 {
                resource.gain *= GAIN_INCREASE;
            }
            resource.value *= (resource.gain * step).clamp(-MAX_LOG_STEP, MAX_LOG_STEP).exp();
            resource.last_step = step;
        }
    }
}
