//! Finds the test cases of an input that has several.

use super::input::Input;
use super::list::{Axis, AxisKind, List};
use super::reducer::{Outcome, Reducer};

/// The number of splits that are tried, with a case count and without.
const MAX_SPLIT_COUNT: usize = 3;
/// The number of leading tokens in a case's first line that may determine its length.
const MAX_SIZE_TOKENS: usize = 4;

/// The number of lines after a line of sizes. The fields are token indices in that line.
#[derive(Clone, Copy)]
enum Length {
    Fixed,
    Sum(usize, Option<usize>),
    /// The token indices of a layer count and a row count, and the gap after each layer.
    Layers(usize, usize, usize),
}

/// A part of a case: a line of sizes, and the lines that follow it.
#[derive(Clone, Copy)]
struct Part {
    length: Length,
    /// The lines that `length` does not count, including the line of sizes. It is one less for the
    /// edges of a tree.
    extra_lines: usize,
}

/// Every supported part, the most likely first.
fn list_parts() -> Vec<Part> {
    let mut parts = Vec::new();
    let mut add_parts =
        |length| parts.extend([1, 2, 0, 3, 4].map(|extra_lines| Part { length, extra_lines }));
    for size in 0..MAX_SIZE_TOKENS {
        add_parts(Length::Sum(size, None));
    }
    for first in 0..MAX_SIZE_TOKENS {
        for second in first..MAX_SIZE_TOKENS {
            add_parts(Length::Sum(first, Some(second)));
        }
    }
    for layers in 0..MAX_SIZE_TOKENS {
        for rows in (0..MAX_SIZE_TOKENS).filter(|&rows| rows != layers) {
            add_parts(Length::Layers(layers, rows, 0));
            add_parts(Length::Layers(layers, rows, 1));
        }
    }
    // A fixed length is the most likely to match by chance.
    add_parts(Length::Fixed);
    parts
}

/// The line after a part that starts at `line`.
fn find_part_end(input: &Input, line: usize, Part { length, extra_lines }: Part) -> Option<usize> {
    let size = |token| input.get_count((line, token));
    let lines = match length {
        Length::Fixed => 0,
        Length::Sum(one, other) => size(one)? + other.map_or(Some(0), size)?,
        Length::Layers(layers, rows, gap) => size(layers)?.checked_mul(size(rows)? + gap)?,
    };
    lines.checked_add(line + extra_lines).filter(|&end| end > line && end <= input.lines.len())
}

/// Returns the line bounds of the cases, if cases of these `parts` cover the input. With no `count`
/// in the first line, a sentinel line of 0 or -1 may end it.
fn find_bounds(input: &Input, count: Option<usize>, parts: &[Part]) -> Option<Vec<usize>> {
    let (line_count, first) = (input.lines.len(), usize::from(count.is_some()));
    let is_sentinel = |line: usize| {
        let ends = |token| matches!(input.get_integer((line, token)), Some(0 | -1));
        count.is_none() && line + 1 == line_count && (0..input.width(line)).all(ends)
    };
    let (mut bounds, mut line) = (vec![first], first);
    while line < line_count && !is_sentinel(line) {
        let has_same_width = matches!(parts, [Part { length: Length::Fixed, .. }])
            || input.width(line) == input.width(first);
        if !has_same_width || count.is_some_and(|count| bounds.len() > count) {
            return None;
        }
        line = parts.iter().try_fold(line, |line, &part| find_part_end(input, line, part))?;
        bounds.push(line);
    }
    (bounds.len() > 2 && count.is_none_or(|count| bounds.len() == count + 1)).then_some(bounds)
}

/// The count of cases, if the first line could be one.
fn get_case_count(input: &Input) -> Option<usize> {
    input
        .get_count((0, 0))
        .filter(|&count| count > 1 && count < input.lines.len() && input.width(0) == 1)
}

/// The likely lists of test cases.
pub fn guess_case_lists(input: &Input) -> Vec<List> {
    let (parts, mut lists) = (list_parts(), Vec::new());
    let counts = get_case_count(input).map_or(vec![None], |count| vec![Some(count), None]);
    for count in counts {
        let mut splits = Vec::new();
        let mut try_parts = |parts: &[Part]| {
            if splits.len() < MAX_SPLIT_COUNT
                && let Some(bounds) = find_bounds(input, count, parts)
                && !splits.contains(&bounds)
            {
                splits.push(bounds);
            }
        };
        for &part in &parts {
            try_parts(&[part]);
        }
        // With no case count to match, two parts would fit almost any input.
        for &first in &parts {
            if count.is_some() && find_part_end(input, 1, first).is_some() {
                for &second in &parts {
                    try_parts(&[first, second]);
                }
            }
        }
        for bounds in splits {
            let len = bounds.len() - 1;
            let axes = vec![Axis { kind: AxisKind::Blocks(bounds.into()), first: 0, size: 1, len }];
            let counts = if count.is_some() { vec![(0, 0)] } else { Vec::new() };
            lists.push(List { len, counts, axes, ..List::default() });
        }
    }
    lists
}

/// For each likely split into at most `max_case_count` cases, an input for each case alone.
pub fn split_cases(text: &str, max_case_count: usize) -> Vec<Vec<String>> {
    let input = Input::new(text);
    let isolate_case = |list: &List, case| {
        list.remove_items(&input, &Vec::from_iter((0..list.len).map(|other| other != case)))
    };
    let lists = guess_case_lists(&input).into_iter().filter(|list| list.len <= max_case_count);
    lists.map(|list| (0..list.len).map(|case| isolate_case(&list, case)).collect()).collect()
}

/// If no split matches, uses the validator to find the end of the first case, and keeps that case
/// or the rest.
pub fn split_off_first(reducer: &mut Reducer) -> Option<()> {
    'splitting: loop {
        let text = reducer.best.clone();
        let mut input = Input::new(&text);
        let has_split = || guess_case_lists(&input).iter().any(|list| !list.counts.is_empty());
        let Some(count) = get_case_count(&input).filter(|_| !has_split()) else { return Some(()) };
        let ends = (2..input.lines.len()).filter(|&line| input.width(line) == input.width(1));
        for end in Vec::from_iter(ends.take(reducer.max_misses)) {
            input.set_token((0, 0), 1);
            if reducer.try_candidate(input.format_lines(&|line| line < end))? == Outcome::Passes {
                input.set_token((0, 0), count as i64 - 1);
                reducer.try_candidate(input.format_lines(&|line| line == 0 || line >= end))?;
            }
            if reducer.best != text {
                continue 'splitting;
            }
        }
        return Some(());
    }
}
