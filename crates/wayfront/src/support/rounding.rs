//! Cost comparisons that allow for floating-point rounding.

/// The relative tolerance for `f32` sums that differ only in the order of their terms.
pub(crate) const F32_TOLERANCE: f32 = 1e-5;
/// As [`F32_TOLERANCE`], for `f64`.
pub(crate) const F64_TOLERANCE: f64 = 1e-12;

/// Whether `cost` is above `best` by more than the engine's rounding tolerance. A negative or NaN
/// argument counts as zero.
pub fn exceeds(cost: f64, best: f64) -> bool {
    cost.max(0.0) > best.max(0.0) * (1.0 + F64_TOLERANCE)
}
