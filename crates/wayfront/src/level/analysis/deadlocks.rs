//! Chooses the boxes to keep when testing a relaxed state, one with fewer boxes, for a deadlock.

use std::collections::BTreeSet;

use crate::level::model::{CompiledRules, STEPS, offset_position};

/// The subsets of `boxes` that may be deadlocks alone: the frozen boxes, each single box, and each
/// connected group. Each subset is sorted, as `boxes` must be.
pub fn list_candidates(rules: &CompiledRules, boxes: &[u32]) -> Vec<Vec<u32>> {
    let find_neighbor = |cell: u32, step: usize| {
        let position = offset_position(rules.level.position(cell as usize), STEPS[step], 1);
        rules
            .level
            .checked_index(position)
            .filter(|&cell| rules.tile(cell).passable)
            .map(|cell| cell as u32)
    };
    let is_frozen = |cell, frozen: &[u32]| {
        let is_closed =
            |step| find_neighbor(cell, step).is_none_or(|cell| frozen.binary_search(&cell).is_ok());
        (is_closed(0) || is_closed(2)) && (is_closed(1) || is_closed(3))
    };
    let (mut frozen, mut previous) = (boxes.to_vec(), Vec::new());
    while frozen != previous {
        previous.clone_from(&frozen);
        frozen.retain(|&cell| is_frozen(cell, &previous));
    }

    let mut sets = Vec::from_iter((frozen.len() > 1).then_some(frozen));
    sets.extend(boxes.iter().map(|&cell| vec![cell]));
    let mut remaining = BTreeSet::from_iter(boxes.iter().copied());
    while let Some(first) = remaining.pop_first() {
        let (mut group, mut index) = (vec![first], 0);
        while let Some(&cell) = group.get(index) {
            group.extend((0..4).filter_map(|step| remaining.take(&find_neighbor(cell, step)?)));
            index += 1;
        }
        group.sort_unstable();
        sets.extend((group.len() > 1).then_some(group));
    }
    sets
}
