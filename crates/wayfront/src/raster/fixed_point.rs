//! Exact sums of floats, as integer multiples of a power of two.

/// The bits of the sum of all moves in a band. A graph's column holds 125.
const TOTAL_BITS: i32 = 124;
/// The exponent of the least positive `f64`.
const MIN_EXPONENT: i32 = -1074;
/// Values are rounded up only to a unit of at most 2 to this power, about the 18 decimals of a graph.
const MAX_ROUNDING_EXPONENT: i32 = -60;
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Splits a non-negative `value` into `significand * 2^exponent`.
#[inline(always)]
fn split_float(value: f64) -> (u64, i32) {
    let (bits, implicit_bit) = (value.to_bits(), 1 << FRACTION_BITS);
    match (bits >> FRACTION_BITS) as i32 {
        0 => (bits, MIN_EXPONENT),
        biased => (bits & (implicit_bit - 1) | implicit_bit, biased - 1 + MIN_EXPONENT),
    }
}

/// A fixed-point format, whose unit is `2^exponent`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    exponent: i32,
    /// Whether each value that it was fitted to is a multiple of the unit.
    is_exact: bool,
}

impl Scale {
    /// The coarsest scale that holds each of `values` exactly, or else the finest that holds a sum of
    /// `max_total`. `None` if that would round too coarsely.
    ///
    /// A value has the same rounded magnitude in every scale with the same `max_total`.
    pub(super) fn fit(values: &[f64], max_total: f64) -> Option<Self> {
        let get_lowest_bit = |&value: &f64| {
            let (significand, exponent) = split_float(value);
            (significand > 0).then(|| exponent + significand.trailing_zeros() as i32)
        };
        let Some(exact_exponent) = values.iter().filter_map(get_lowest_bit).min() else {
            return Some(Self { exponent: 0, is_exact: true });
        };
        let min_exponent = split_float(max_total).1 + f64::MANTISSA_DIGITS as i32 - TOTAL_BITS;
        let is_exact = exact_exponent >= min_exponent;
        (is_exact || min_exponent <= MAX_ROUNDING_EXPONENT)
            .then_some(Self { exponent: exact_exponent.max(min_exponent), is_exact })
    }

    /// Whether rounding `value_count` values up changes `sum` by at most `f64::EPSILON` of it. A sum
    /// of 0 is exact, as no positive value is rounded to 0.
    pub(super) fn is_accurate(self, sum: f64, value_count: usize) -> bool {
        self.is_exact || sum == 0.0 || sum >= self.to_f64(value_count as u128) / f64::EPSILON
    }

    fn sum_values(self, values: &[f64]) -> f64 {
        self.to_f64(values.iter().map(|&value| self.to_units(value)).sum())
    }

    /// A non-negative `value` in units, rounded up. It saturates.
    #[inline(always)]
    pub(super) fn to_units(self, value: f64) -> u128 {
        let (significand, exponent) = split_float(value);
        let (significand, shift) = (u128::from(significand), exponent - self.exponent);
        if shift < 0 {
            let shift = shift.unsigned_abs().min(u64::BITS);
            (significand + (1 << shift) - 1) >> shift
        } else if significand == 0 || shift as u32 <= significand.leading_zeros() {
            significand.unbounded_shl(shift as u32)
        } else {
            u128::MAX
        }
    }

    /// The nearest float to a number of units.
    pub(super) fn to_f64(self, units: u128) -> f64 {
        let unit = match self.exponent - MIN_EXPONENT {
            shift @ ..52 => 1 << shift,
            shift => (shift as u64 + 1 - u64::from(FRACTION_BITS)) << FRACTION_BITS,
        };
        units as f64 * f64::from_bits(unit)
    }

    /// The maximum number of units for which [`to_f64`](Self::to_f64) is at most `limit`.
    pub(super) fn find_max_units(self, limit: f64) -> u128 {
        (0..u128::BITS).rev().fold(0, |units, bit| {
            let candidate = units | 1 << bit;
            if self.to_f64(candidate) <= limit { candidate } else { units }
        })
    }
}

/// The sum of a route's `values` as a limited search on `cell_count` cells computes it. If that is not
/// [accurate](Scale::is_accurate), it uses a scale for `values` alone, or else their float sum.
pub(super) fn sum_exactly(values: &[f64], max_total: f64, cell_count: usize) -> f64 {
    if let Some(scale) = Scale::fit(values, max_total) {
        let sum = scale.sum_values(values);
        if scale.is_accurate(sum, cell_count) {
            return sum;
        }
    }
    let float_sum: f64 = values.iter().sum();
    Scale::fit(values, 2.0 * float_sum).map_or(float_sum, |scale| scale.sum_values(values))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_rounded_once() {
        assert_eq!(sum_exactly(&[0.1; 10], 100.0, 10), 1.0);
        assert_eq!(sum_exactly(&[1e16, 1.0, 1.0], 1e17, 10), 1e16 + 2.0);
        assert_eq!(sum_exactly(&[5e-324; 3], 1e-320, 10), 1.5e-323);
        assert_eq!(sum_exactly(&[1e300, 1e300], 1e301, 10), 2e300);
        assert_eq!(sum_exactly(&[], 0.0, 10), 0.0);
    }

    #[test]
    fn tiny_values_are_rounded_up_unless_the_unit_is_coarse() {
        let scale = Scale::fit(&[1e-300, 1.0], 100.0).unwrap();
        assert_eq!(scale.to_units(1e-300), 1);
        assert!(scale.is_accurate(0.0, 10) && scale.is_accurate(1e-15, 10));
        assert!(!scale.is_accurate(1e-25, 10));
        assert_eq!(sum_exactly(&[1e-300], 100.0, 10), 1e-300);
        assert!(Scale::fit(&[0.1, 1e30], 1e31).is_none());
    }

    #[test]
    fn a_limit_admits_exactly_the_sums_that_round_to_it() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let scale = Scale { exponent: rng.i32(MIN_EXPONENT..800), is_exact: true };
            let units = rng.u128(..) >> rng.u32(4..128);
            let limit = scale.to_f64(units);
            let max_units = scale.find_max_units(limit);
            assert!(max_units >= units && scale.to_f64(max_units) == limit);
            assert!(scale.to_f64(max_units + 1) > limit);
            assert_eq!(scale.to_f64(scale.to_units(limit)), limit);
        }
    }
}
