//! Generates the inputs on which a hypothesis is tested.

use std::collections::HashSet;

use fastrand::Rng;

use crate::Problem;
use crate::inputs::Case;

/// A cause must match this many failing inputs with distinct [shape keys](get_shape_key).
pub(super) const MIN_EVIDENCE_COUNT: usize = 3;

/// A key that is equal for inputs that differ only in K, by transposition or in some cells.
pub(super) fn get_shape_key(case: &Case) -> (usize, usize) {
    if case.cells.is_empty() {
        (case.number as usize, case.list.iter().map(|&item| item as usize).sum())
    } else {
        (case.rows.min(case.columns), case.rows.max(case.columns))
    }
}

/// Applies one to four random mutations to `case`.
pub(super) fn generate_neighbor(problem: &Problem, case: &Case, rng: &mut Rng) -> Case {
    let changed = (0..rng.u8(1..=4)).fold(case.clone(), |case, _| mutate_case(case, rng));
    problem.inputs.repair_case(changed)
}

fn mutate_case(mut case: Case, rng: &mut Rng) -> Case {
    let (cell_count, item_count) = (case.cells.len(), case.list.len());
    match rng.u8(..5) {
        0 => case.number = case.number.saturating_add_signed(rng.i32(-3..=9)),
        1 if cell_count > 0 => {
            case.cells[rng.usize(..cell_count)] = case.cells[rng.usize(..cell_count)]
        }
        2 if cell_count > 0 => case = duplicate_random_row(&case, rng),
        3 if cell_count > 0 => case = duplicate_random_row(&case.transposed(), rng).transposed(),
        _ if cell_count > 0 => case = case.transposed(),
        1 | 3 if item_count > 0 => case.list[rng.usize(..item_count)] += rng.u32(1..4),
        2 => {
            let offset = rng.u32(1..9);
            case.number += offset;
            case.list.iter_mut().for_each(|item| *item += offset);
        }
        _ => case.list.push(rng.u32(2..case.number + 3)),
    }
    // A problem may guarantee that its items are distinct.
    let mut seen = HashSet::new();
    case.list.retain(|&item| seen.insert(item));
    case
}

fn duplicate_random_row(case: &Case, rng: &mut Rng) -> Case {
    let duplicated_row = rng.usize(..case.rows);
    case.with_grid(case.rows + 1, case.columns, &mut |row, column| {
        case.cell(row - usize::from(row > duplicated_row), column)
    })
}
