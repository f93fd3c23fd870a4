//! Cost types. Inside the engine every cost is a `u64` *key* with the same order.

use std::fmt::{Debug, Display};

use crate::Error;
use crate::support::rounding::{F32_TOLERANCE, F64_TOLERANCE};

/// The cost of a move: [`Step`], an integer or a float. It must not be negative or NaN.
///
/// Costs are added in their own type, and any sum that the search forms must stay below the type's
/// maximum, or it is an [`Error`]. Float sums are rounded, so use integers where ties must be
/// exact.
pub trait Cost: Copy + Debug + sealed::Edge<Self::Total> {
    /// The cost of a whole route: `u64` for [`Step`], and otherwise the type itself.
    type Total: Number;
}

/// An integer of up to 64 bits, or a float: the cost of a route, or a bound on it.
pub trait Number: Copy + Debug + Display + PartialOrd + sealed::Key {}

/// The cost of a move in a model where all moves cost 1. It lets the search use a plain queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step;

pub(super) mod sealed {
    use crate::Error;

    pub trait Edge<Total> {
        const IS_STEP: bool = false;

        fn total(self) -> Total;
    }

    pub trait Key: Copy {
        /// Whether keys are the costs themselves, and so can index buckets.
        const IS_INTEGER: bool;

        fn from_key(key: u64) -> Self;

        /// A negative value maps to 0.
        fn to_key(self) -> u64;

        fn to_float(self) -> f64;

        fn from_float(value: f64) -> Self;

        /// A lower bound of another type, as one of this type.
        #[inline(always)]
        fn from_bound<B: Key>(bound: B) -> Self {
            if Self::IS_INTEGER && B::IS_INTEGER {
                Self::from_key(bound.to_key())
            } else {
                Self::from_float(bound.to_float())
            }
        }

        /// The key of `key` plus this cost. `None` if the cost is negative or NaN, or the sum
        /// overflows.
        fn add_to(self, key: u64) -> Option<u64>;

        /// The error for a failed `add_to`.
        fn addition_error(self) -> Error;

        /// The key of `key` plus this lower bound, which saturates. `None` for NaN.
        fn estimate(self, key: u64) -> Option<u64>;

        /// A value that is monotonic in the difference of the two keys' costs.
        fn difference(high: u64, low: u64) -> u64;

        /// Whether `high` exceeds `low` by more than the rounding tolerance.
        fn exceeds(high: u64, low: u64) -> bool;
    }
}

impl Cost for Step {
    type Total = u64;
}

impl sealed::Edge<u64> for Step {
    const IS_STEP: bool = true;

    #[inline(always)]
    fn total(self) -> u64 {
        1
    }
}

fn addition_error(cost: impl Display, is_valid: bool, type_name: &'static str) -> Error {
    if is_valid {
        Error::CostOverflow { type_name }
    } else {
        Error::InvalidCost { cost: cost.to_string() }
    }
}

macro_rules! impl_number {
    ($($number:ty)*) => {$(
        impl Cost for $number {
            type Total = Self;
        }

        impl Number for $number {}

        impl sealed::Edge<$number> for $number {
            #[inline(always)]
            fn total(self) -> Self {
                self
            }
        }
    )*};
}

macro_rules! float_conversions {
    () => {
        #[inline(always)]
        fn to_float(self) -> f64 {
            self as f64
        }

        #[inline(always)]
        fn from_float(value: f64) -> Self {
            value as Self
        }
    };
}

macro_rules! impl_integer_keys {
    ($($integer:ty)*) => {$(
        impl_number!($integer);

        impl sealed::Key for $integer {
            const IS_INTEGER: bool = true;

            float_conversions!();

            #[inline(always)]
            fn from_key(key: u64) -> Self {
                Self::try_from(key).unwrap_or(Self::MAX)
            }

            #[inline(always)]
            fn to_key(self) -> u64 {
                u64::try_from(self).unwrap_or(0)
            }

            #[inline(always)]
            fn add_to(self, key: u64) -> Option<u64> {
                key.checked_add(u64::try_from(self).ok()?).filter(|&sum| Self::try_from(sum).is_ok())
            }

            fn addition_error(self) -> Error {
                addition_error(self, u64::try_from(self).is_ok(), stringify!($integer))
            }

            #[inline(always)]
            fn estimate(self, key: u64) -> Option<u64> {
                Some(key.saturating_add(self.to_key()))
            }

            #[inline(always)]
            fn difference(high: u64, low: u64) -> u64 {
                high - low
            }

            fn exceeds(high: u64, low: u64) -> bool {
                high > low
            }
        }
    )*};
}

// The bits of floats that are not negative are in the same order as their values.
macro_rules! impl_float_keys {
    ($($float:ty: $tolerance:expr),*) => {$(
        impl_number!($float);

        impl sealed::Key for $float {
            const IS_INTEGER: bool = false;

            float_conversions!();

            #[inline(always)]
            fn from_key(key: u64) -> Self {
                Self::from_bits(key as _)
            }

            #[inline(always)]
            fn to_key(self) -> u64 {
                if self > 0.0 { self.to_bits().into() } else { 0 }
            }

            #[inline(always)]
            fn add_to(self, key: u64) -> Option<u64> {
                let sum = Self::from_key(key) + self;
                (self >= 0.0 && sum <= Self::MAX).then(|| sum.to_bits().into())
            }

            fn addition_error(self) -> Error {
                addition_error(self, self >= 0.0, stringify!($float))
            }

            #[inline(always)]
            fn estimate(self, key: u64) -> Option<u64> {
                (!self.is_nan()).then(|| (Self::from_key(key) + self.max(0.0)).to_key())
            }

            #[inline(always)]
            fn difference(high: u64, low: u64) -> u64 {
                (Self::from_key(high) - Self::from_key(low)).to_key()
            }

            fn exceeds(high: u64, low: u64) -> bool {
                Self::from_key(high) > Self::from_key(low) * (1.0 + $tolerance)
            }
        }
    )*};
}

impl_integer_keys!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
impl_float_keys!(f32: F32_TOLERANCE, f64: F64_TOLERANCE);
