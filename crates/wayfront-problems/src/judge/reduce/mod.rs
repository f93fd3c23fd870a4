//! Shrinks an input of unknown format.
//!
//! It guesses which numbers count which lines, tokens or characters, and deletes from each such list
//! by delta debugging (Zeller and Hildebrandt, 2002). The validator rejects what a wrong guess makes.

mod cases;
mod guess;
mod input;
mod list;
mod rank;
mod reducer;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

pub(super) use cases::split_cases;
use input::Input;
pub(super) use reducer::Outcome;
use reducer::Reducer;

/// For each round, the number of consecutive rejected candidates that ends the work on one list.
/// Later rounds also try less likely guesses. The tests of this module bound the resulting run
/// count.
const MAX_MISSES: [usize; 4] = [8, 16, 48, 200];
/// In the first round, values are simplified only in an input of at most this many lines.
const MAX_SHORT_LINE_COUNT: usize = 12;

/// Returns the smallest input for which `test` reports a failure, and whether shrinking finished.
/// `test` returns `None` to stop.
pub(super) fn reduce_input(
    input: &str,
    test: &mut dyn FnMut(&str) -> Option<Outcome>,
) -> (String, bool) {
    let mut reducer = Reducer::new(input, test);
    let is_done = run_rounds(&mut reducer).is_some();
    (reducer.best, is_done)
}

fn run_rounds(reducer: &mut Reducer) -> Option<()> {
    for (round, max_misses) in MAX_MISSES.into_iter().enumerate() {
        reducer.max_misses = max_misses;
        loop {
            let previous_best = reducer.best.clone();
            cases::split_off_first(reducer)?;
            delete_items(reducer, round)?;
            // While much can be deleted, the next round's guesses are a better use of runs.
            if round > 0 || reducer.best.lines().nth(MAX_SHORT_LINE_COUNT).is_none() {
                values::simplify_values(reducer)?;
            }
            if reducer.best == previous_best {
                break;
            }
        }
    }
    Some(())
}

/// Deletes items from each list in turn. A deletion shifts the lines, so the lists are guessed
/// again.
fn delete_items(reducer: &mut Reducer, round: usize) -> Option<()> {
    let (mut finished_count, mut rejected_signatures) = (0, HashSet::new());
    'guessing: loop {
        let text = reducer.best.clone();
        let input = Input::new(&text);
        for list in guess::guess_lists(&input, round).iter().skip(finished_count) {
            finished_count += 1;
            if rejected_signatures.contains(&list.compute_signature()) {
                continue;
            }
            if let Some(unused) = list.find_unused(&input) {
                reducer.try_candidate(list.remove_items(&input, &unused))?;
            }
            let remove_items = |removed: &[bool]| list.remove_items(&input, removed);
            if reducer.best == text && !reducer.minimize(list.len, &remove_items)? {
                rejected_signatures.insert(list.compute_signature());
            }
            if reducer.best != text {
                finished_count =
                    if reducer.best.len() * 2 < text.len() { 0 } else { finished_count };
                continue 'guessing;
            }
        }
        return Some(());
    }
}
