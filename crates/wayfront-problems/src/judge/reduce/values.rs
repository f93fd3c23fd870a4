//! Simplifies the values of an input.

use super::input::{Field, Input, Position};
use super::rank::sort_by_rank;
use super::reducer::{Outcome, Reducer};

/// The maximum token count of a section that is simplified, per allowed miss.
const TOKENS_PER_MISS: usize = 4;

/// Changes no line's token count, so positions stay valid throughout.
pub fn simplify_values(reducer: &mut Reducer) -> Option<()> {
    let text = reducer.best.clone();
    let input = Input::new(&text);
    let mut sections = input.list_sections(1, reducer.max_misses - 1);
    sections.insert(0, 0..input.lines.len().min(1));
    for lines in sections {
        let section = Field { lines: lines.clone(), tokens: 0..input.width(lines.start) };
        // Smaller numbers elsewhere may still allow a long list to be shortened, which takes fewer
        // runs.
        if section.size() > reducer.max_misses * TOKENS_PER_MISS {
            continue;
        }
        let mut fields = input.list_fields(lines);
        if fields.len() > 1 {
            fields.insert(0, section.clone());
        }
        for field in fields.iter().filter(|field| field.size() > 1) {
            minimize_field(reducer, field)?;
        }
        replace_characters(reducer, &section)?;
    }
    let mut positions = Vec::new();
    for line in 0..input.lines.len() {
        positions.extend((0..input.width(line)).map(|token| (line, token)));
    }
    if positions.len() > reducer.max_misses * TOKENS_PER_MISS {
        return Some(());
    }
    let numbers = list_integers(&Input::new(&reducer.best), &positions);
    for value in list_distinct_values(&numbers) {
        let group = numbers.iter().filter(|number| number.1 == value);
        let group = Vec::from_iter(group.map(|&(position, _)| position));
        if group.len() > 1 {
            minimize_value(reducer, &group)?;
        }
    }
    positions.iter().try_for_each(|&position| minimize_value(reducer, &[position]))
}

/// The distinct values in ascending order.
fn list_distinct_values(numbers: &[(Position, i64)]) -> Vec<i64> {
    let mut values = Vec::from_iter(numbers.iter().map(|&(_, value)| value));
    values.sort_unstable();
    values.dedup();
    values
}

fn list_integers(input: &Input, positions: &[Position]) -> Vec<(Position, i64)> {
    let mut numbers = Vec::new();
    for &position in positions {
        if let Some(value) = input.get_integer(position) {
            numbers.push((position, value));
        }
    }
    numbers
}

/// Replaces a field's numbers by their ranks, divides them all, and then sets as many as possible
/// to the one nearest 0.
fn minimize_field(reducer: &mut Reducer, field: &Field) -> Option<()> {
    let positions = Vec::from_iter(field.positions());
    let mut try_mapping = |map_value: &dyn Fn(i64, &[i64]) -> i64| {
        let input = Input::new(&reducer.best);
        let numbers = list_integers(&input, &positions);
        let distinct = list_distinct_values(&numbers);
        let text = input.format_with_changes(
            numbers.iter().map(|&(position, value)| (position, map_value(value, &distinct))),
        );
        reducer.try_candidate(text)
    };
    try_mapping(&|value, distinct| {
        let count_below = |value| distinct.partition_point(|&other| other < value) as i64;
        if value > 0 {
            count_below(value) - count_below(1) + 1
        } else {
            count_below(value) - count_below(0)
        }
    })?;
    for divisor in [1000, 10, 2] {
        let divide = |value: i64, _: &[i64]| value / divisor + (value % divisor).signum();
        while try_mapping(&divide)? == Outcome::Fails {}
    }

    let text = reducer.best.clone();
    let input = Input::new(&text);
    let mut numbers = list_integers(&input, &positions);
    let Some(min_value) =
        numbers.iter().map(|&(_, value)| value).min_by_key(|value| value.unsigned_abs())
    else {
        return Some(());
    };
    numbers.retain(|&(_, value)| value != min_value);
    reducer.minimize(numbers.len(), &|marks| {
        let marked = numbers.iter().zip(marks).filter(|(_, is_marked)| **is_marked);
        input.format_with_changes(marked.map(|(&(position, _), _)| (position, min_value)))
    })?;
    Some(())
}

/// Moves equal numbers toward 0, by a binary search.
fn minimize_value(reducer: &mut Reducer, positions: &[Position]) -> Option<()> {
    let text = reducer.best.clone();
    let input = Input::new(&text);
    let Some(mut value) = input.get_integer(positions[0]) else { return Some(()) };
    let mut fails_at = |value: i64| {
        let outcome = reducer.try_candidate(
            input.format_with_changes(positions.iter().map(|&position| (position, value))),
        )?;
        Some(outcome == Outcome::Fails)
    };
    for small in [0, 1, 2, 3, -1] {
        if small == value || fails_at(small)? {
            return Some(());
        }
    }
    let mut step = value / 2;
    while step != 0 {
        if fails_at(value - step)? {
            value -= step;
        }
        step = if step.abs() == 1 { 0 } else { step - step / 2 };
    }
    Some(())
}

/// Replaces as many characters as possible in a field's non-numeric tokens by one of the two most
/// frequent.
fn replace_characters(reducer: &mut Reducer, field: &Field) -> Option<()> {
    for rank in 0..2 {
        let text = reducer.best.clone();
        let input = Input::new(&text);
        let (mut bytes, mut frequencies) = (Vec::new(), [0; 128]);
        for (line, token) in field.positions() {
            if input.get_integer((line, token)).is_some() {
                continue;
            }
            for (index, byte) in input.lines[line][token].bytes().enumerate() {
                if byte.is_ascii_graphic() {
                    bytes.push(((line, token), index, byte));
                    frequencies[usize::from(byte)] += 1;
                }
            }
        }
        let mut by_frequency = Vec::from_iter((0..128).filter(|&byte| frequencies[byte] > 0));
        sort_by_rank(&mut by_frequency, &|&byte| (0, frequencies[byte]));
        let Some(replacement) = by_frequency.get(rank).map(|&byte| byte as u8) else { break };
        bytes.retain(|&(.., byte)| byte > replacement);
        reducer.minimize(bytes.len(), &|marks| {
            let mut copy = input.clone();
            for (&((line, token), index, _), _) in bytes.iter().zip(marks).filter(|pair| *pair.1) {
                let word = copy.lines[line][token].to_mut();
                word.replace_range(index..=index, char::from(replacement).encode_utf8(&mut [0]));
            }
            copy.format_lines(&|_| true)
        })?;
    }
    Some(())
}
