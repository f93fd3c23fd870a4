//! Integer types wide enough for a rate times an amount, each of which may be a float's decimal.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use ethnum::I256;

use crate::graph::Value;
use crate::{Error, Result};

/// A relative error far above that of a few floating-point operations.
pub(super) const TOLERANCE: f64 = 1e-12;

pub(super) trait Number:
    Copy
    + Ord
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + AddAssign
    + SubAssign
    + TryFrom<I256>
    + Into<I256>
{
    const ZERO: Self;
    const ONE: Self;
    const MAX: Self;
    /// The maximum number of nodes and of labels, and so of increments in a sum.
    const MAX_STEPS: u32 = u32::MAX;
    /// The error above `MAX_STEPS`.
    const TOO_MANY_STEPS: Error = Error::TooManyStates;

    /// A number that is known to fit: an [increment](Self::from_increment), or a sum of them.
    fn from_units(units: i128) -> Self;

    /// Converts a non-negative number, with a few rounding errors.
    fn to_f64(self) -> f64;

    /// A number that may be added to a sum `MAX_STEPS` times without overflow.
    fn from_increment(wide: Option<I256>) -> Result<Self> {
        // The 5 extra bits cover the several increments of a step, and the bounds in a key.
        let headroom_bits = Self::MAX_STEPS.ilog2() + 5;
        let fits = |wide: &I256| *wide < Self::MAX.into() >> headroom_bits;
        wide.filter(fits).and_then(|wide| wide.try_into().ok()).ok_or(OVERFLOW)
    }

    /// `value` in units of `10^-decimals`, as an [increment](Self::from_increment).
    fn from_value(value: Value, decimals: u32) -> Result<Self> {
        Self::from_increment(to_wide_units(value, decimals).ok())
    }

    /// A limit in units of `10^-decimals`. It saturates, because no sum can reach `MAX`.
    fn from_limit(value: Option<Value>, decimals: u32) -> Self {
        let wide = value.and_then(|value| to_wide_units(value, decimals).ok());
        wide.and_then(|wide| wide.try_into().ok()).unwrap_or(Self::MAX)
    }
}

const OVERFLOW: Error = Error::CostOverflow { type_name: "256 bits; round the rates and values" };

impl Number for i64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const MAX: Self = Self::MAX;
    const MAX_STEPS: u32 = (1 << 24) - 1;
    // More labels might overflow a sum, so the search is retried in a wider type.
    const TOO_MANY_STEPS: Error = OVERFLOW;

    #[inline(always)]
    fn from_units(units: i128) -> Self {
        units as Self
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self as f64
    }
}

impl Number for i128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const MAX: Self = Self::MAX;

    #[inline(always)]
    fn from_units(units: i128) -> Self {
        units
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        unsigned_to_f64(self as u128)
    }
}

impl Number for I256 {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;
    const MAX: Self = Self::MAX;

    #[inline(always)]
    fn from_units(units: i128) -> Self {
        units.into()
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        let (high, low) = self.as_u256().into_words();
        unsigned_to_f64(high) * u128::MAX as f64 + unsigned_to_f64(low)
    }
}

/// Several times as fast as a cast, which must round correctly.
#[inline(always)]
fn unsigned_to_f64(number: u128) -> f64 {
    (number >> 64) as u64 as f64 * u64::MAX as f64 + number as u64 as f64
}

/// A non-negative `value` in units of `10^-decimals`, rounded down.
pub(super) fn to_wide_units(value: Value, decimals: u32) -> Result<I256> {
    match decimals.checked_sub(value.decimals).filter(|_| value.units > 0) {
        Some(added_decimals) => I256::new(10)
            .checked_pow(added_decimals)
            .and_then(|power| power.checked_mul(value.units.into())),
        None => value.to_units(decimals).map(I256::from),
    }
    .ok_or(OVERFLOW)
}
