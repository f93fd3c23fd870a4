//! An upper limit on a sum.

use super::column::Column;
use super::value::{Entry, IntoValue, Value};
use crate::Result;

/// Decimals of up to this many digits map to distinct floats.
const FLOAT_DIGITS: u32 = f64::DIGITS;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Limit {
    #[default]
    None,
    Exact(Value),
    /// The decimal that an `f64` prints as. It allows every sum that rounds to that float.
    Float(Value),
}

impl Limit {
    pub(super) fn new(limit: impl IntoValue) -> Result<Self> {
        match limit.into_entry() {
            Ok(Entry::Infinite) => Ok(Self::None),
            _ => Self::finite(limit),
        }
    }

    /// As [`new`](Self::new), but infinity is an error.
    pub(super) fn finite(limit: impl IntoValue) -> Result<Self> {
        limit.into_value().map(if limit.is_f64() { Self::Float } else { Self::Exact })
    }

    /// The number as it was given.
    pub(super) fn value(self) -> Option<Value> {
        match self {
            Self::None => None,
            Self::Exact(value) | Self::Float(value) => Some(value),
        }
    }

    /// The maximum allowed sum of `decimals` places. The result itself may have more places.
    pub(super) fn get_max_sum(self, decimals: u32) -> Option<Value> {
        let has_unique_float = |units| units < 10_u128.pow(FLOAT_DIGITS);
        match self {
            Self::None => None,
            Self::Float(value)
                if !value.to_units(decimals.max(value.decimals)).is_some_and(has_unique_float) =>
            {
                Some(find_max_rounding_to(value.to_f64()).unwrap_or(value))
            }
            Self::Exact(value) | Self::Float(value) => Some(value),
        }
    }

    /// The maximum allowed sum, in a column's units.
    pub(super) fn get_max_units(self, column: &Column) -> u128 {
        // A limit is rounded as the values were, so that an edge satisfies a limit equal to its value.
        let convert =
            if column.is_rounded() { Value::to_units_rounded_up } else { Value::to_units };
        self.get_max_sum(column.decimals)
            .and_then(|max_sum| convert(max_sum, column.decimals))
            .unwrap_or(u128::MAX)
    }
}

/// The maximum number of 37 digits whose nearest `f64` is `float`.
fn find_max_rounding_to(float: f64) -> Option<Value> {
    let to_decimal = |float: f64| format!("{float:.36e}").parse::<Value>().ok();
    let (low, high) = (to_decimal(float)?, to_decimal(float.next_up())?);
    let decimals = (high.decimals + 36).checked_sub(high.units.ilog10())?;
    let middle = low.to_units(decimals)?.midpoint(high.to_units(decimals)?);
    // The digits above were rounded, and the midpoint itself may round either way.
    let candidates = (middle.saturating_sub(2)..=middle + 1).rev();
    candidates.map(|units| Value::new(units, decimals)).find(|value| value.to_f64() <= float)
}
