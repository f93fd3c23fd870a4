//! One value for each edge, as a fixed-point integer in units of the column's last decimal, stored
//! in the narrowest integer type that fits every value.

use super::value::{Value, rescale};
use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A column's total stays below this, so that adding a few path sums cannot overflow.
const MAX_TOTAL: u128 = u128::MAX / 8;
/// A column that does not fit is rounded, but never to fewer decimals than these.
const MIN_ROUNDED_DECIMALS: u32 = 18;

/// The maximum base-2 logarithm of a total that needs no shift, which leaves 3 spare bits in `u64`.
const MAX_NARROW_TOTAL_LOG2: u32 = 60;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Units {
    /// Every edge is 1.
    Ones,
    Narrow(Vec<u32>),
    Medium(Vec<u64>),
    Wide(Vec<u128>),
}

impl Units {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u128 {
        match self {
            Self::Ones => 1,
            Self::Narrow(units) => units[index].into(),
            Self::Medium(units) => units[index].into(),
            Self::Wide(units) => units[index],
        }
    }

    /// Appends a value, unless it is too large for this integer type.
    #[inline]
    pub(super) fn try_push(
        &mut self,
        unit_count: u128,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        match (self, u32::try_from(unit_count), u64::try_from(unit_count)) {
            (Self::Narrow(units), Ok(unit_count), _) => tracker.push(units, unit_count)?,
            (Self::Medium(units), _, Ok(unit_count)) => tracker.push(units, unit_count)?,
            (Self::Wide(units), ..) => tracker.push(units, unit_count)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The values at `indices` in each of `column_units`, which has an entry for each of `columns`.
    pub(super) fn gather_columns(
        column_units: &[Self],
        columns: &[Column],
        indices: &[u32],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Self>> {
        let gather = |(units, column): (&Self, &Column)| match units {
            Self::Ones => Ok(Self::Ones),
            _ => {
                let get_units = |index: usize| units.get(indices[index] as usize);
                Self::collect(indices.len(), column.max_units, get_units, tracker)
            }
        };
        column_units.iter().zip(columns).map(gather).collect()
    }

    /// Stores `get_units(0..len)`, whose maximum is `max_units`.
    pub(super) fn collect(
        len: usize,
        max_units: u128,
        get_units: impl Fn(usize) -> u128,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        macro_rules! collect {
            ($variant:ident, $integer:ty) => {{
                let mut units = Vec::new();
                tracker.reserve(&mut units, len)?;
                units.extend((0..len).map(|index| get_units(index) as $integer));
                Self::$variant(units)
            }};
        }
        Ok(match max_units.checked_ilog2().unwrap_or(0) {
            0..32 => collect!(Narrow, u32),
            32..64 => collect!(Medium, u64),
            _ => collect!(Wide, u128),
        })
    }
}

/// A column's metadata, which is independent of the order of the arcs.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) decimals: u32,
    pub(super) max_units: u128,
    /// The sum of all its units, which no route that repeats no edge can exceed.
    pub(super) total: u128,
    /// For each edge up to the last negative one, whether it is negative. Units are magnitudes.
    pub(super) is_negative: Vec<bool>,
    /// The edges whose value is infinite, in ascending order. Their units are 0.
    pub(super) infinite_edges: Vec<u32>,
}

impl Column {
    pub(super) fn new(name: String) -> Self {
        let (is_negative, infinite_edges) = Default::default();
        Self { name, decimals: 0, max_units: 0, total: 0, is_negative, infinite_edges }
    }

    pub(super) fn is_signed(&self) -> bool {
        !self.is_negative.is_empty()
    }

    /// Whether another decimal would overflow, so that finer values were rounded up.
    pub(super) fn is_rounded(&self) -> bool {
        self.decimals >= MIN_ROUNDED_DECIMALS && self.total >= MAX_TOTAL / 10
    }

    /// The low bits to drop, so that the sum of a few paths fits in `u64`. Nearly always 0.
    pub(super) fn shift(&self) -> u32 {
        self.total.checked_ilog2().unwrap_or(0).saturating_sub(MAX_NARROW_TOTAL_LOG2)
    }

    pub(super) fn to_value(&self, units: u128) -> Value {
        Value::new(units, self.decimals)
    }

    /// The column's range with `value` added, and its units. Decimals that do not fit are rounded
    /// up, so that no sum is understated and the order of the edges does not matter.
    #[inline]
    pub(super) fn fit_value(&self, value: Value) -> crate::Result<(ColumnRange, u128)> {
        let try_decimals = |decimals| {
            let rescaled = |units| rescale(units, self.decimals, decimals, u128::div_ceil);
            let units = value.to_units_rounded_up(decimals)?;
            let total = rescaled(self.total)?.checked_add(units).filter(|&sum| sum < MAX_TOTAL)?;
            Some((
                ColumnRange { decimals, max_units: units.max(rescaled(self.max_units)?), total },
                units,
            ))
        };
        let exact_decimals = self.decimals.max(value.decimals);
        let max_decimals = if self.is_rounded() { self.decimals } else { exact_decimals };
        try_decimals(exact_decimals)
            .or_else(|| (MIN_ROUNDED_DECIMALS..=max_decimals).rev().find_map(try_decimals))
            .ok_or_else(|| Error::ColumnOverflow { name: self.name.clone() })
    }

    /// Appends a result of [`fit_value`](Self::fit_value) to `units`, which has `len` values.
    #[inline]
    pub(super) fn push_value(
        &mut self,
        units: &mut Units,
        len: usize,
        unit_count: u128,
        mut range: ColumnRange,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        if range.decimals != self.decimals || !units.try_push(unit_count, tracker)? {
            let rescaled = |units| rescale(units, self.decimals, range.decimals, u128::div_ceil);
            let get_units =
                |edge| if edge < len { rescaled(units.get(edge)).unwrap_or(0) } else { unit_count };
            range.total = (0..=len).map(get_units).sum();
            *units = Units::collect(len + 1, range.max_units, get_units, tracker)?;
        }
        (self.decimals, self.max_units, self.total) =
            (range.decimals, range.max_units, range.total);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct ColumnRange {
    decimals: u32,
    max_units: u128,
    total: u128,
}
