//! A board's rows, which may be run-length encoded: `3#` is `###`, `2(#-)` is `#-#-`, and `|` ends a row.

use wayfront::message;

use super::boards::Board;
use crate::{Line, Result, Text};

/// Maximum number of rows and of columns, since nested runs expand exponentially.
const MAX_SIDE: usize = 1000;
const MAX_SQUARES: usize = MAX_SIDE * (MAX_SIDE + 1);

/// The rows of `board`, with one character per square. `is_square` accepts the valid characters.
pub fn decode_rows(
    text: &Text,
    board: &Board,
    is_square: impl Fn(char) -> bool,
) -> Result<Vec<Vec<char>>> {
    let make_size_error = |offset| {
        let cause = message!("map-sokoban-too-large", max = MAX_SIDE);
        text.error(offset, cause).past_limit()
    };
    let mut rows = Vec::new();
    for range in &board.lines {
        let line =
            Line { offset: range.start, bytes: text.bytes()[range.clone()].trim_ascii_end() };
        // Each open bracket has its offset, its count, and where its squares begin.
        let (mut squares, mut brackets, mut count) = (Vec::new(), Vec::new(), None::<usize>);
        for (offset, character) in line.characters() {
            let character = if character == '\u{a0}' { ' ' } else { character };
            if let Some(digit) = character.to_digit(10) {
                count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_SQUARES + 1));
                continue;
            }
            let (repeat_count, run_start) = match (character, count.take()) {
                ('\u{feff}', None) => continue,
                (_, Some(0)) => return Err(text.error(offset, message!("map-sokoban-empty-run"))),
                ('(', _) if brackets.len() == MAX_SIDE => return Err(make_size_error(offset)),
                ('(', count) => {
                    brackets.push((offset, count.unwrap_or(1), squares.len()));
                    continue;
                }
                (')', None) => match brackets.pop() {
                    Some((_, repeat_count, run_start)) => (repeat_count, run_start),
                    None => {
                        return Err(
                            text.error(offset, message!("map-sokoban-unmatched-parenthesis"))
                        );
                    }
                },
                (_, count) if character == '|' || is_square(character) => {
                    squares.push(character);
                    (count.unwrap_or(1), squares.len() - 1)
                }
                _ => {
                    let cause = message!(
                        "map-sokoban-invalid-square",
                        character = format!("{character:?}")
                    );
                    let help = message!("map-sokoban-invalid-square-help");
                    return Err(text.error(offset, cause).help(help));
                }
            };
            let run = run_start..squares.len();
            if run.len().saturating_mul(repeat_count) > MAX_SQUARES - run_start {
                return Err(make_size_error(offset));
            }
            (1..repeat_count)
                .take_while(|_| !run.is_empty())
                .for_each(|_| squares.extend_from_within(run.clone()));
        }
        if let Some(&(offset, ..)) = brackets.last() {
            return Err(text.error(offset, message!("map-sokoban-unclosed-parenthesis")));
        } else if count.is_some() {
            return Err(text.error(line.end(), message!("map-sokoban-missing-square")));
        }
        for row in squares.strip_suffix(&['|']).unwrap_or(&squares).split(|&square| square == '|') {
            if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                return Err(make_size_error(line.offset));
            }
            rows.push(row.to_vec());
        }
    }
    Ok(rows)
}
