//! Every encoding and layout of a file gives the same grid, and every error has a location.

use std::io::{self, Read};

use wayfront::grid::{Cell, Grid};
use wayfront_formats::internal::Field;
use wayfront_formats::{ErrorKind, Result, Text};

fn parse_grid(text: &Text) -> Result<Grid> {
    let mut reader = text.reader();
    let [rows, columns] = reader.header([Field::ROWS, Field::COLUMNS])?;
    reader.digit_grid(rows, columns, [Cell::Open, Cell::Wall])
}

fn read_grid(bytes: impl Into<Vec<u8>>) -> Result<Grid> {
    parse_grid(&Text::new("in", Into::<Vec<u8>>::into(bytes))?)
}

#[test]
fn every_layout_gives_the_grid_that_was_written() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let (rows, columns) = (rng.usize(1..12), rng.usize(1..70));
        let make_cell = |_, _| if rng.bool() { Cell::Wall } else { Cell::Open };
        let grid = Grid::from_fn(rows, columns, make_cell).unwrap();
        let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
        let line_end =
            pick(&["\n", "\r\n", "\r", " \n", "\n\n", "\r\n,,\r\n", "\n\t", "\u{200b}\n"]);
        let separator = pick(&["", "", "", " ", ",", "; ", "\t", "\u{a0}", "\u{3000}", "\u{200b}"]);
        let digits = [pick(&["0", "0", "０"]), pick(&["1", "1", "１"])];
        let title =
            pick(&["", "", "Example 1\n", "예제 입력 1\n\n", "2178 maze\n", "2026-01-05\n"]);
        let mut file = format!(
            "{title}{rows}{}{columns}",
            pick(&[" ", ",", "\u{a0}", if title.is_empty() { "\n" } else { "\t" }])
        );
        for row in 0..rows {
            let cells: Vec<_> =
                grid.row(row).iter().map(|&make_cell| digits[make_cell as usize]).collect();
            file = file + line_end + &cells.join(separator);
        }
        file += pick(&["", line_end]);
        let with_bom = format!("\u{feff}{file}");
        let bytes = match rng.u8(..4) {
            0 => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            2 => with_bom.into_bytes(),
            _ => file.clone().into_bytes(),
        };
        assert_eq!(read_grid(bytes).unwrap_or_else(|error| panic!("{file:?}: {error}")), grid);
    }
}

#[test]
fn a_decoding_error_does_not_quote_the_file() {
    for (bytes, expected) in [
        (
            &b"private\n\xbf\xb9 private\n1 1\n0\n"[..],
            "line 2, column 1: this byte is not valid UTF-8",
        ),
        (b"1\0 \x001\0\n\x000\0", "NUL"),
        (b"\xff\xfe1\0 \x001", "not valid UTF-16LE"),
        (b"\xff\xfe\0\x001\0\0\0", "NUL"),
    ] {
        let message = read_grid(bytes).unwrap_err().to_string();
        assert!(
            message.contains(expected) && message.contains("save the file as UTF-8"),
            "{message}"
        );
        assert!(!message.contains("private"), "{message}");
    }
}

#[test]
fn a_read_may_end_inside_a_character() {
    let file = "\u{feff}예제\n1 2\n01\n";
    for bytes in [file.into(), Vec::from_iter(file.encode_utf16().flat_map(u16::to_le_bytes))] {
        for length in 1..bytes.len() {
            let (prefix, rest) = bytes.split_at(length);
            let text = Text::read("in", prefix.chain(rest), None, 1 << 16, |_| Ok(())).unwrap();
            assert_eq!(parse_grid(&text).unwrap().get((0, 1)), Some(Cell::Wall));
        }
    }
}

#[test]
fn errors_have_a_location_and_a_cause() {
    for (file, location, expected) in [
        ("", (1, 1), "empty"),
        ("#.#\n...\n", (1, 1), "expected the number of rows"),
        ("2 x\n1 1\n0\n", (1, 3), "found `x`"),
        ("2 2.0\n00\n00\n", (1, 3), "whole number"),
        ("-2 2\n", (1, 1), "is -2, but must be from 1"),
        ("1 1,000\n", (1, 3), "thousands separator"),
        ("1 1 1\n0\n", (1, 5), "end of the header"),
        ("99999 99999\n", (1, 1), "9999800001 cells"),
        ("30000 30000\n", (1, 12), "too few rows"),
        ("2 2\r\n00\r\n", (2, 3), "too few rows"),
        ("1 2\r00\r\r00\r", (4, 1), "too many rows"),
        ("2 2\n00\n0\n", (3, 2), "add the missing"),
        ("2 2\n00\n0 0 1\n", (3, 5), "remove the extra"),
        ("2 3\n00\n00\n00\n", (2, 3), "swapped"),
        ("1 3\n００O\n", (2, 3), "letter"),
        ("1 3\n020\n", (2, 2), "found `2`"),
        ("1 3\n0\x1b[2J\n", (2, 2), "0\\u{1b}[2J"),
    ] {
        let error = read_grid(file).unwrap_err();
        assert_eq!(error.location(), Some(location), "{error}");
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_long_line_is_truncated_around_the_error() {
    let zeros = "0".repeat(5000);
    let error = read_grid(format!("1 10001\n{zeros}x{zeros}\n")).unwrap_err();
    assert_eq!(error.location(), Some((2, 5001)));
    let message = error.to_string();
    let lines: Vec<_> = message.lines().collect();
    assert!(lines[1].len() < 100);
    assert_eq!(lines[1].find('x'), lines[2].find('^'));
}

#[test]
fn corrupt_files_never_panic_or_print_control_characters() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let mut bytes = "t\n2 3\r\n0１0\n1,1,0\n".as_bytes().to_vec();
        for _ in 0..3 {
            let index = rng.usize(..bytes.len());
            bytes[index] = if rng.bool() { rng.u8(..) } else { bytes[index / 2] };
        }
        if let Err(error) = read_grid(bytes) {
            assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}

#[test]
fn infinite_input_is_rejected() {
    let get_error_kind = |header: &'static str| {
        let source = header.as_bytes().chain(io::repeat(b'0'));
        Text::read("in", source, None, 1 << 16, |text| parse_grid(text).map(drop))
            .unwrap_err()
            .kind()
    };
    assert_eq!(get_error_kind("99999 99999\n"), ErrorKind::PastLimit);
    assert_eq!(get_error_kind("9 9\n"), ErrorKind::TooLong);
}

#[test]
fn a_title_that_begins_with_a_number_is_skipped_for_any_read_length() {
    let input = b"202612250930 practice set\n0 walls here\n1 2\n01\n";
    for prefix_length in 1..input.len() {
        let (prefix, rest) = input.split_at(prefix_length);
        let text =
            Text::read("in", prefix.chain(rest), None, 1 << 16, |text| parse_grid(text).map(drop));
        assert_eq!(parse_grid(&text.unwrap()).unwrap().get((0, 1)), Some(Cell::Wall));
    }
}
