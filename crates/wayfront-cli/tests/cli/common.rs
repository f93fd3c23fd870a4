//! Runs the binary.

use assert_cmd::Command;
use assert_cmd::assert::Assert;

pub fn solve(arguments: &[&str], input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfront"));
    command.env_remove("CLICOLOR_FORCE").arg("solve").args(arguments).write_stdin(input).assert()
}

pub fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}
