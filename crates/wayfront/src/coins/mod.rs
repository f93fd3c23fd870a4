//! Making an amount from the fewest coins, with any number of each value.
//!
//! ```
//! use wayfront::{Limits, Outcome, coins::Coins};
//!
//! let coins = Coins::new([1, 5, 12])?;
//! assert_eq!(coins.change(15, &Limits::new())?, Outcome::Found(vec![(5, 3)]));
//! # Ok::<(), wayfront::Error>(())
//! ```

mod doubling;
mod ntt;
mod residues;
mod sums;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use crate::error::check_range;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::term::Term;
use crate::{Limits, Outcome, Result};

/// A set of coin values.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coins {
    /// Distinct, largest first.
    values: Vec<u32>,
}

impl Coins {
    /// The maximum number of distinct values.
    pub const MAX_KINDS: usize = 1_000;
    /// The maximum value of a coin.
    pub const MAX_VALUE: u32 = 1_000_000;
    /// The maximum amount.
    pub const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;

    /// Coins of these values, which may come in any order and may repeat.
    ///
    /// # Errors
    ///
    /// If a value is 0 or exceeds [`MAX_VALUE`](Self::MAX_VALUE), or there are more than
    /// [`MAX_KINDS`](Self::MAX_KINDS) distinct values.
    pub fn new(values: impl IntoIterator<Item = u32>) -> Result<Self> {
        let mut distinct = std::collections::BTreeSet::new();
        for value in values {
            check_range(Term::CoinValue, value.into(), 1, Self::MAX_VALUE.into())?;
            distinct.insert(value);
        }
        check_range(Term::CoinValueCount, distinct.len() as u64, 0, Self::MAX_KINDS as u64)?;
        Ok(Self { values: distinct.into_iter().rev().collect() })
    }

    /// The fewest coins that sum to `amount`.
    ///
    /// Time and memory are bounded by the coins alone, however large the amount.
    ///
    /// ```
    /// let coins = wayfront::coins::Coins::new([1, 7, 10])?;
    /// assert_eq!(coins.cost(14, &wayfront::Limits::new())?.found(), Some(2));
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `amount` exceeds [`MAX_AMOUNT`](Self::MAX_AMOUNT), or an allocation fails.
    pub fn cost(&self, amount: u64, limits: &Limits) -> Result<Outcome<u64>> {
        Ok(self.change(amount, limits)?.map(|change| change.iter().map(|&(_, count)| count).sum()))
    }

    /// The fewest coins that sum to `amount`, as `(value, count)` with the largest value first.
    /// Values that are not used are left out.
    ///
    /// # Errors
    ///
    /// As for [`cost`](Self::cost).
    pub fn change(&self, amount: u64, limits: &Limits) -> Result<Outcome<Vec<(u32, u64)>>> {
        check_range(Term::Amount, amount, 0, Self::MAX_AMOUNT)?;
        let usable =
            &self.values[self.values.partition_point(|&value| u64::from(value) > amount)..];
        let outcome =
            LimitTracker::run_search(limits, |tracker| find_min_change(usable, amount, tracker))?;
        Ok(outcome.map(|counts| {
            usable.iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect()
        }))
    }
}

/// The count of each of `values`, which are in decreasing order, in the change for `amount` with
/// the fewest coins.
fn find_min_change(
    values: &[u32],
    amount: u64,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Vec<u64>>> {
    let divisor = values.iter().fold(0, |divisor, &value| gcd(divisor, value.into()));
    if !amount.is_multiple_of(divisor) {
        return Ok(None);
    }
    if amount == 0 {
        return Ok(Some(Vec::new()));
    }
    let values: Vec<u64> = values.iter().map(|&value| u64::from(value) / divisor).collect();
    let amount = amount / divisor;
    tracker.raise_lower_bound(amount.div_ceil(values[0]));
    let Some(bounds) = residues::compute_bounds(&values, amount, tracker)? else {
        return Ok(None);
    };
    let candidate_counts = bounds.lower_bound..bounds.best.iter().sum();
    let better =
        doubling::find_min_change(&values, amount, candidate_counts, Level::new(), tracker)?;
    Ok(Some(better.unwrap_or(bounds.best)))
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
