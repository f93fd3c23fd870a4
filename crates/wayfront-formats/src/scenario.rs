//! Moving AI `.scen` files: queries on one map, each with its published path length.

use wayfront::grid::Position;
use wayfront::level::Level;
use wayfront::message;

use crate::excerpt::shorten;
use crate::{Error, Field, Line, Reader, Result, Text, Token};

/// One query of a scenario file.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start's row and column.
    pub start: Position,
    /// The goal's row and column.
    pub goal: Position,
    /// The published cost of an optimal route.
    pub length: f64,
    /// The 1-based line number in the file.
    pub line: usize,
    tolerance: f64,
}

impl Scenario {
    /// Whether `cost` equals the published length, within the precision of its printed digits.
    pub fn matches(&self, cost: f64) -> bool {
        (cost - self.length).abs() <= self.tolerance
    }
}

/// Reads the queries of a scenario file for `level` in linear time. The map file that they name is
/// not opened.
///
/// ```
/// use wayfront_formats::{MapOptions, Text, read_map, read_scenario};
///
/// let level = read_map("a.map", b"S.G", None, &MapOptions::default())?.level;
/// let queries = read_scenario(&Text::new("a.scen", "0 a.map 3 1 0 0 2 0 2.00")?, &level)?;
/// assert!(queries[0].goal == (0, 2) && queries[0].matches(2.0));
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If there is no query, or one is malformed, is out of bounds, gives another size than that of
/// `level`, or names another map than the first query.
pub fn read_scenario(text: &Text, level: &Level) -> Result<Vec<Scenario>> {
    let (mut reader, mut scenarios, mut line_number) = (text.reader(), Vec::new(), 0);
    let mut first_map = None;
    while let Some(line) = reader.line() {
        line_number += 1;
        let mut words = line.tokens().map(Token::to_normalized_string);
        let Some(first_word) = words.next() else { continue };
        if !(scenarios.is_empty() && first_word.eq_ignore_ascii_case("version")) {
            reader.memory.charge(2 * size_of::<Scenario>() as u64)?;
            scenarios.push(parse_query(&reader, line, line_number, level)?);
            let map = get_map_name(line);
            let first_map = *first_map.get_or_insert(map);
            if map.bytes != first_map.bytes {
                let [name, first_name] = [map, first_map].map(|name| shorten(name.bytes));
                let cause = message!("scen-other-map", name, first_name);
                return Err(text.error(map.offset, cause).help(message!("scen-other-map-help")));
            }
        } else if words.next().and_then(|version| version.parse().ok()) != Some(1.0) {
            return Err(add_layout_help(text.error(line.offset, message!("scen-version"))));
        }
    }
    if scenarios.is_empty() {
        return Err(add_layout_help(text.error_at_end(message!("read-no-query"))));
    }
    Ok(scenarios)
}

#[cold]
fn add_layout_help(error: Error) -> Error {
    error.help(message!("scen-layout-help"))
}

fn parse_query(
    reader: &Reader<'_>,
    line: Line<'_>,
    line_number: usize,
    level: &Level,
) -> Result<Scenario> {
    let text = reader.text();
    // The map's path may contain spaces, so the fields are indexed from the end.
    let tokens: Vec<_> = line.tokens().collect();
    let [bucket, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = tokens[..]
    else {
        let cause = message!("scen-field-count", count = tokens.len());
        return Err(add_layout_help(text.error(line.offset, cause)));
    };
    let parse_field = |token, name_id, max: usize| {
        let number = reader.number(token, Field::new(name_id, 0, max as u64));
        number.map(|number| number.value as usize).map_err(add_layout_help)
    };
    parse_field(bucket, "field-bucket", usize::MAX)?;
    let (columns, rows) = (level.columns(), level.rows());
    let size = (
        parse_field(width, "field-width", usize::MAX)?,
        parse_field(height, "field-height", usize::MAX)?,
    );
    if size != (columns, rows) {
        let cause = message!(
            "scen-size-mismatch",
            columns,
            rows,
            width = width.to_string(),
            height = height.to_string()
        );
        return Err(text.error(width.offset(), cause).help(message!("scen-size-mismatch-help")));
    }
    let parse_position =
        |x, y| Ok((parse_field(y, "field-y", rows - 1)?, parse_field(x, "field-x", columns - 1)?));
    let (start, goal) = (parse_position(start_x, start_y)?, parse_position(goal_x, goal_y)?);
    let length_text = length.to_normalized_string();
    let Some(value) =
        length_text.parse().ok().filter(|value: &f64| *value >= 0.0 && value.is_finite())
    else {
        let cause = message!("scen-invalid-length", token = length.to_string());
        return Err(add_layout_help(text.error(length.offset(), cause)));
    };
    let tolerance = compute_tolerance(&length_text, value);
    Ok(Scenario { start, goal, length: value, line: line_number, tolerance })
}

/// The map's file name without its directory. `line` must have all the fields of a query.
fn get_map_name(line: Line<'_>) -> Line<'_> {
    let tokens: Vec<_> = line.tokens().collect();
    let path = line.slice(tokens[1].offset(), tokens[tokens.len() - 8].0.end());
    let directory_length = memchr::memrchr2(b'/', b'\\', path.bytes).map_or(0, |index| index + 1);
    path.slice(path.offset + directory_length, path.end())
}

/// The rounding error of `length`. Published files print 2 decimals, 6 significant digits without
/// trailing zeros, or 8 decimals of which the last are inaccurate.
fn compute_tolerance(length_text: &str, length: f64) -> f64 {
    let decimal_count = length_text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let sixth_digit = 10f64.powf(length.max(1.0).log10().floor() - 5.0);
    let unit = match decimal_count {
        0 | 1 => sixth_digit,
        _ => 0.1f64.powi(decimal_count.min(16) as i32),
    };
    unit / 2.0 + length * 1e-6 + 1e-9
}
