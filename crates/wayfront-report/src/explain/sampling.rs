//! Evenly spaced samples, which bound the size of a page.

/// At most `max_count` evenly spaced indices below `count`, including the first and the last.
pub fn sample_indices(count: u64, max_count: u64) -> impl Iterator<Item = u64> {
    let sample_count = count.min(max_count);
    let last_index = u128::from(count.saturating_sub(1));
    let gap_count = u128::from(sample_count.max(2) - 1);
    (0..sample_count).map(move |index| (u128::from(index) * last_index / gap_count) as u64)
}

/// The `items` at [`sample_indices`].
pub fn sample_items<T: Copy>(items: &[T], max_count: u64) -> Vec<T> {
    sample_indices(items.len() as u64, max_count).map(|index| items[index as usize]).collect()
}
