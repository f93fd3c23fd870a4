//! Converts a column's values to the nearest floats, without formatting each as text.
//!
//! As in Eisel and Lemire's parser, the leading 64 bits of the units are multiplied by those of a
//! power of ten. The few products that lie too near a tie to round are left to [`Value::to_f64`].

use super::value::Value;

pub(super) struct Rounder {
    decimals: u32,
    /// `10^-decimals` is slightly above `factor * 2^exponent`.
    factor: u64,
    exponent: i32,
}

impl Rounder {
    pub(super) fn new(decimals: u32) -> Self {
        let (mut factor, mut exponent) = (1_u128 << 127, -127);
        for _ in 0..decimals {
            let normalization_shift = (factor / 10).leading_zeros();
            (factor, exponent) =
                ((factor / 10) << normalization_shift, exponent - normalization_shift as i32);
        }
        Self { decimals, factor: (factor >> 64) as u64, exponent: exponent + 64 }
    }

    #[inline]
    pub(super) fn round_to_f64(&self, units: u128) -> f64 {
        if units == 0 || (self.decimals == 0 && units < 1 << 63) {
            return units as i64 as f64;
        }
        let leading_zeros = units.leading_zeros();
        let product = ((units << leading_zeros) >> 64) * u128::from(self.factor);
        let normalization_shift = u32::from(product >> 127 == 0);
        // Three truncations and the doubling leave it less than 8 below the true value.
        let significand = ((product >> 64) as u64) << normalization_shift;
        let biased_exponent =
            1023 + 191 + self.exponent - (leading_zeros + normalization_shift) as i32;
        if (0x3f8..=0x400).contains(&(significand & 0x7ff)) || biased_exponent < 1 {
            return self.round_by_parsing(units);
        }
        // The leading bit, and a carry from rounding, add to the exponent.
        f64::from_bits(
            ((biased_exponent as u64 - 1) << 52) + (significand >> 11) + (significand >> 10 & 1),
        )
    }

    #[cold]
    fn round_by_parsing(&self, units: u128) -> f64 {
        Value::new(units, self.decimals).to_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_matches_the_standard_parser() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for decimals in 0..=400 {
            let rounder = Rounder::new(decimals);
            for _ in 0..if decimals < 30 { 3000 } else { 100 } {
                let tie = (rng.u128(1 << 53..1 << 54) | 1) * 5_u128.pow(decimals.min(30));
                for units in [rng.u128(..) >> rng.u32(..128), tie - 1, tie, tie + 1] {
                    let expected: f64 = format!("{units}e-{decimals}").parse().unwrap();
                    assert_eq!(rounder.round_to_f64(units), expected, "{units}e-{decimals}");
                }
            }
        }
    }
}
