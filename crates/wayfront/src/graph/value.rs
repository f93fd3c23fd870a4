//! Exact decimal numbers.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use ethnum::I256;

use crate::term::Term;
use crate::{Error, Result};

/// The maximum number of decimal places, which is enough for every `f64`.
pub(super) const MAX_DECIMALS: u32 = 400;

/// An exact decimal number of at most 38 significant digits.
///
/// Only a sum in a [signed](super::Builder::signed) column can be negative.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Value {
    /// The significand. It has no trailing zero if `decimals > 0`.
    pub(super) units: u128,
    pub(super) decimals: u32,
    is_negative: bool,
}

impl Value {
    pub(super) fn new(mut units: u128, mut decimals: u32) -> Self {
        while decimals > 0 && units.is_multiple_of(10) {
            (units, decimals) = (units / 10, decimals - 1);
        }
        Self { units, decimals, is_negative: false }
    }

    /// A sum of any size, with the digits that do not fit rounded away from 0.
    pub(super) fn from_wide(units: I256, mut decimals: u32) -> Self {
        let mut magnitude = units.unsigned_abs();
        while magnitude > u128::MAX && decimals > 0 {
            (magnitude, decimals) = ((magnitude + 9) / 10, decimals - 1);
        }
        let value = Self::new(magnitude.try_into().unwrap_or(u128::MAX), decimals);
        Self { is_negative: units < 0, ..value }
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        let sign = if self.is_negative { "-" } else { "" };
        format!("{sign}{}e-{}", self.units, self.decimals).parse().unwrap_or(f64::NAN)
    }

    /// The value, if it is a non-negative integer that fits.
    pub fn to_u64(self) -> Option<u64> {
        self.units.try_into().ok().filter(|_| self.decimals == 0 && !self.is_negative)
    }

    /// Whether it is below 0.
    #[doc(hidden)]
    pub fn is_negative(self) -> bool {
        self.is_negative
    }

    #[doc(hidden)]
    #[must_use]
    pub fn negated(self) -> Self {
        Self { is_negative: !self.is_negative && self.units > 0, ..self }
    }

    /// The magnitude in units of `10^-decimals`, rounded down. `None` if that does not fit.
    #[inline]
    pub(super) fn to_units(self, decimals: u32) -> Option<u128> {
        rescale(self.units, self.decimals, decimals, |units, divisor| units / divisor)
    }

    /// As [`to_units`](Self::to_units), rounded up.
    #[inline]
    pub(super) fn to_units_rounded_up(self, decimals: u32) -> Option<u128> {
        rescale(self.units, self.decimals, decimals, u128::div_ceil)
    }
}

/// Converts `units` from `from` decimal places to `to`. `None` on overflow.
#[inline]
pub(super) fn rescale(
    units: u128,
    from: u32,
    to: u32,
    divide: impl Fn(u128, u128) -> u128,
) -> Option<u128> {
    match to.checked_sub(from) {
        Some(0) => Some(units),
        _ if units == 0 => Some(0),
        Some(added_decimals) => units.checked_mul(10_u128.checked_pow(added_decimals)?),
        None => Some(
            10_u128.checked_pow(from - to).map_or(divide(1, 2), |divisor| divide(units, divisor)),
        ),
    }
}

fn invalid_value(value: impl ToString, reason: Term) -> Error {
    Error::invalid_value(value.to_string(), reason)
}

/// An edge's entry in a column.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Value(Value),
    /// The edge is closed to a query that uses the column.
    Infinite,
}

/// Reads digits with an optional point and exponent, such as `12`, `0.5` or `1e-3`. A negative
/// number is an error.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let value = Self::parse_signed(text)?;
        if value.is_negative { Err(invalid_value(text, Term::IsNegative)) } else { Ok(value) }
    }
}

impl Value {
    fn parse_signed(text: &str) -> Result<Self> {
        if let Ok(integer) = text.parse::<u64>() {
            return Ok(integer.into());
        }
        let (not_a_number, too_many_digits) = (
            || invalid_value(text, Term::IsNotNumber),
            || invalid_value(text, Term::HasTooManyDigits),
        );
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| not_a_number())?;
        let (integer, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if integer.len() + fraction.len() == 0
            || !integer.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        {
            return Err(not_a_number());
        }
        let fraction = fraction.trim_end_matches('0');
        let append_digit =
            |units: u128, digit: u8| units.checked_mul(10)?.checked_add((digit - b'0').into());
        let units = integer
            .bytes()
            .chain(fraction.bytes())
            .try_fold(0, append_digit)
            .ok_or_else(too_many_digits)?;
        if units == 0 {
            return Ok(Self::default());
        }
        let decimals = fraction.len() as i64 - i64::from(exponent);
        let exponent_magnitude = u32::try_from(decimals.abs()).map_err(|_| too_many_digits())?;
        let value = if decimals < 0 {
            10_u128
                .checked_pow(exponent_magnitude)
                .and_then(|power| power.checked_mul(units))
                .map(|units| Self::new(units, 0))
        } else {
            Some(Self::new(units, exponent_magnitude))
        };
        let value =
            value.filter(|value| value.decimals <= MAX_DECIMALS).ok_or_else(too_many_digits)?;
        Ok(Self { is_negative: text.starts_with('-'), ..value })
    }
}

impl From<u64> for Value {
    fn from(integer: u64) -> Self {
        Self { units: integer.into(), decimals: 0, is_negative: false }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let decimals = self.decimals.max(other.decimals);
        let magnitudes = match (self.to_units(decimals), other.to_units(decimals)) {
            (Some(left), Some(right)) => left.cmp(&right),
            (None, _) => Ordering::Greater,
            (_, None) => Ordering::Less,
        };
        let signs = other.is_negative.cmp(&self.is_negative);
        signs.then(if self.is_negative { magnitudes.reverse() } else { magnitudes })
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 && !self.is_negative {
            return fmt::Display::fmt(&self.units, f);
        }
        let decimals = self.decimals as usize;
        let mut digits = format!("{:01$}", self.units, decimals + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals, '.');
        }
        f.pad_integral(!self.is_negative, "", &digits)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An integer, a float, a string or a [`Value`]. A float counts as the decimal that it prints as.
pub trait IntoValue: Copy {
    /// Converts it to a [`Value`].
    ///
    /// # Errors
    ///
    /// If it is negative, not a number, or has more than 38 digits.
    fn into_value(self) -> Result<Value>;

    /// Converts it, even if it is negative or infinite.
    #[doc(hidden)]
    #[inline]
    fn into_entry(self) -> Result<Entry> {
        self.into_value().map(Entry::Value)
    }

    /// Whether it represents every number that rounds to it as an `f64`.
    #[doc(hidden)]
    fn is_f64(self) -> bool {
        false
    }
}

impl IntoValue for Value {
    #[inline]
    fn into_value(self) -> Result<Value> {
        if self.is_negative { Err(invalid_value(self, Term::IsNegative)) } else { Ok(self) }
    }

    #[inline]
    fn into_entry(self) -> Result<Entry> {
        Ok(Entry::Value(self))
    }
}

impl IntoValue for Entry {
    #[inline]
    fn into_value(self) -> Result<Value> {
        match self {
            Self::Value(value) => value.into_value(),
            Self::Infinite => "inf".parse(),
        }
    }

    #[inline]
    fn into_entry(self) -> Result<Entry> {
        Ok(self)
    }
}

impl IntoValue for &str {
    fn into_value(self) -> Result<Value> {
        self.parse()
    }

    fn into_entry(self) -> Result<Entry> {
        Value::parse_signed(self).map(Entry::Value).or_else(|error| {
            let text = self.strip_prefix('+').unwrap_or(self);
            let is_infinite =
                ["inf", "infinity"].iter().any(|name| text.eq_ignore_ascii_case(name));
            if is_infinite { Ok(Entry::Infinite) } else { Err(error) }
        })
    }
}

macro_rules! into_value {
    (integers: $($integer:ty)*; floats: $($float:ty)*) => {
        $(impl IntoValue for $integer {
            #[inline]
            fn into_value(self) -> Result<Value> {
                u64::try_from(self).map(Value::from).map_err(|_| invalid_value(self, Term::IsNegative))
            }

            #[inline]
            fn into_entry(self) -> Result<Entry> {
                let magnitude = Value::new((self as i128).unsigned_abs(), 0);
                Ok(Entry::Value(Value { is_negative: (self as i128) < 0, ..magnitude }))
            }
        })*
        $(impl IntoValue for $float {
            #[inline]
            fn into_value(self) -> Result<Value> {
                match self.into_entry()? {
                    Entry::Value(value) if !value.is_negative => Ok(value),
                    _ => format!("{self:?}").parse(),
                }
            }

            #[inline]
            fn into_entry(self) -> Result<Entry> {
                // Small integers are common, and need no formatting.
                if self as u16 as Self == self {
                    (self as u64).into_entry()
                } else {
                    format!("{self:?}").as_str().into_entry()
                }
            }

            fn is_f64(self) -> bool {
                size_of::<Self>() == size_of::<f64>()
            }
        })*
    };
}
into_value!(integers: u8 u16 u32 u64 usize i8 i16 i32 i64 isize; floats: f32 f64);
