//! Squares a polynomial by a number-theoretic transform (NTT), to find its nonzero terms.
//!
//! Invariant: every term is below `PRIME`. A term of the true square counts pairs of sums, which
//! are far fewer than `PRIME`, so it is zero exactly when its remainder is: nothing is rounded.

use fearless_simd::{Level, dispatch};

use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// 119 * 2^23 + 1. Transforms may be 2^23 long, and five of the largest coin is less than that.
const PRIME: u32 = 998_244_353;
const GENERATOR: u32 = 3;
/// The inverse of `PRIME` modulo 2^32.
const INVERSE: u32 = 3_296_722_945;

/// Replaces `terms`, a power of two of them, by a non-zero multiple of their cyclic square.
pub(super) fn square_polynomial(
    terms: &mut [u32],
    level: Level,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let mut roots = tracker.allocate_zeroed(terms.len() / 2)?;
    dispatch!(level, _simd => fill_roots(&mut roots));
    let halves = (0..terms.len().ilog2()).map(|power| 1 << power);
    for half in halves.clone().rev() {
        tracker.count_states(roots.len() as u64)?;
        dispatch!(level, _simd => run_pass::<true>(terms, &roots, half));
    }
    dispatch!(level, _simd => terms.iter_mut().for_each(|term| *term = multiply(*term, *term)));
    for half in halves {
        tracker.count_states(roots.len() as u64)?;
        dispatch!(level, _simd => run_pass::<false>(terms, &roots, half));
    }
    // The inverse transform uses the same roots, not their inverses, which negates the exponents.
    terms[1..].reverse();
    tracker.free(roots);
    Ok(())
}

/// The powers of a root of unity in bit-reversed order, each times 2^32.
#[inline(always)]
fn fill_roots(roots: &mut [u32]) {
    let scaled = |value: u32| ((u64::from(value) << 32) % u64::from(PRIME)) as u32;
    roots[0] = scaled(1);
    for power in 0..roots.len().ilog2() {
        let exponent = (PRIME - 1) >> (power + 2);
        let step = (0..32).rev().fold(scaled(1), |result, bit| {
            let factor = if exponent >> bit & 1 == 1 { GENERATOR } else { 1 };
            multiply(multiply(result, result), scaled(factor))
        });
        let (filled, rest) = roots.split_at_mut(1 << power);
        for (root, &base) in rest.iter_mut().zip(&*filled) {
            *root = multiply(base, step);
        }
    }
}

#[inline(always)]
fn run_pass<const FORWARD: bool>(terms: &mut [u32], roots: &[u32], half: usize) {
    // Constant lengths let short blocks be vectorised too.
    match half {
        1 => apply_butterflies::<FORWARD>(terms, roots, 1),
        2 => apply_butterflies::<FORWARD>(terms, roots, 2),
        4 => apply_butterflies::<FORWARD>(terms, roots, 4),
        8 => apply_butterflies::<FORWARD>(terms, roots, 8),
        _ => apply_butterflies::<FORWARD>(terms, roots, half),
    }
}

#[inline(always)]
fn apply_butterflies<const FORWARD: bool>(terms: &mut [u32], roots: &[u32], half: usize) {
    for (block, &root) in terms.chunks_exact_mut(2 * half).zip(roots) {
        let (lows, highs) = block.split_at_mut(half);
        for (low, high) in lows.iter_mut().zip(highs) {
            let other = if FORWARD { multiply(*high, root) } else { *high };
            let difference = subtract(*low, other);
            *low = subtract(*low + other, PRIME);
            *high = if FORWARD { difference } else { multiply(difference, root) };
        }
    }
}

#[inline(always)]
fn subtract(a: u32, b: u32) -> u32 {
    let difference = a.wrapping_sub(b);
    difference.min(difference.wrapping_add(PRIME))
}

/// Montgomery's product: `a * b / 2^32` modulo `PRIME`.
#[inline(always)]
fn multiply(a: u32, b: u32) -> u32 {
    let high = |a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32;
    subtract(high(a, b), high(a.wrapping_mul(b.wrapping_mul(INVERSE)), PRIME))
}
