//! Sorting of guesses.

use std::cmp::Reverse;

/// Stably sorts `items` by ascending rank and then by descending size, as `get_key` returns them.
///
/// The keys are sorted apart from the items, so that the sort is compiled once for all item types.
pub fn sort_by_rank<T: Default>(items: &mut Vec<T>, get_key: &dyn Fn(&T) -> (usize, usize)) {
    let mut keys = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let (rank, size) = get_key(item);
        keys.push((rank, Reverse(size), index));
    }
    keys.sort_unstable();
    let mut unsorted = std::mem::take(items);
    for (.., index) in keys {
        items.push(std::mem::take(&mut unsorted[index]));
    }
}
