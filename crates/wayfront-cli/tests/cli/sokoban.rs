//! `route --level all` on a Sokoban collection.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::common::stdout;

fn route_all(arguments: &[&str], file: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfront"));
    command.args(["route", "-", "--level", "all"]).args(arguments).write_stdin(file).assert()
}

#[test]
fn each_level_has_a_line_and_the_greatest_gives_the_exit_code() {
    let file = "Won\n6#|#@-$.#|6#\n\nLost\n5#|#$@.#|5#\n\nBad\n5#|#-$.#|5#\n";
    let lines = stdout(route_all(&["--json", "--count", "pushes"], file).code(2));
    let fields = |line| {
        let line: Value = serde_json::from_str(line).unwrap();
        json!([line["level"], line["status"], line["cost"], line["lurd"]])
    };
    let right = json!([
        ["Won", "found", 1, "rR"],
        ["Lost", "unreachable", null, null],
        ["Bad", "error", null, null]
    ]);
    assert_eq!(Value::from_iter(lines.lines().map(fields)), right);
}

#[test]
fn a_stop_and_an_option_for_one_level_are_reported() {
    let file = "8#|#@$3-.#|8#";
    assert!(stdout(route_all(&["--max-states", "1"], file).code(3)).ends_with("at least 4\n"));
    route_all(&["--path"], file).code(2);
}
