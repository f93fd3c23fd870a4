//! Potentials that direct both sides toward each other.

use crate::one_budget::distances::ClampedTable;

/// With a potential `p`, a step from `u` to `v` adds `cost(u) + cost(v) + p(v) - p(u)` to a key.
pub(super) trait Potential: Copy + Send + Sync {
    /// Without a potential, a step adds its cost.
    const IS_ZERO: bool;

    fn get(self, cell: usize) -> i64;

    /// The potential of the opposite direction.
    fn reverse(self) -> Self;
}

impl Potential for () {
    const IS_ZERO: bool = true;

    fn get(self, _: usize) -> i64 {
        0
    }

    fn reverse(self) {}
}

/// The balanced potential of Ikeda and others (1994), from each cell's distances to both ends with
/// the budget ignored. A step then weighs twice its reduced cost, in either direction.
#[derive(Clone, Copy)]
pub(crate) struct BalancedPotential<'a> {
    pub(crate) to_target: ClampedTable<'a>,
    pub(crate) to_source: ClampedTable<'a>,
}

impl Potential for BalancedPotential<'_> {
    const IS_ZERO: bool = false;

    #[inline(always)]
    fn get(self, cell: usize) -> i64 {
        i64::from(self.to_target.get(cell)) - i64::from(self.to_source.get(cell))
    }

    fn reverse(self) -> Self {
        Self { to_target: self.to_source, to_source: self.to_target }
    }
}
