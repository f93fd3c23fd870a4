//! Numeric helpers for generating and shrinking inputs.

use std::ops::Range;

/// The approximate number of chunks of each length. More would shrink further but take more runs.
const MAX_CHUNK_COUNT: usize = 48;

/// Geometric interpolation from `min` at 0 to `max` at 1.
pub(super) fn interpolate(min: f64, max: f64, fraction: f64) -> f64 {
    min * (max / min).powf(fraction)
}

/// Subranges of `0..len` for delta debugging: halves, then quarters, down to single items.
pub(crate) fn list_chunks(len: usize) -> Vec<Range<usize>> {
    let (mut chunks, mut length) = (Vec::new(), len.div_ceil(2));
    while length > 0 {
        for start in (0..len).step_by(length.max(len / MAX_CHUNK_COUNT)) {
            chunks.push(start..(start + length).min(len));
        }
        length = if length == 1 { 0 } else { length.div_ceil(2) };
    }
    chunks
}

/// Numbers below `number` in ascending order, with the distance to `number` halved each time.
pub(crate) fn list_lower_values(number: u32) -> Vec<u32> {
    let (mut values, mut decrement) = (Vec::new(), number);
    while decrement > 0 {
        values.push(number - decrement);
        decrement /= 2;
    }
    values
}
