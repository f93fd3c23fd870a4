//! The command's peak memory. A child inherits its parent's peak, so this test has a process of
//! its own.

#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::{Command, Stdio};

use wait4::Wait4;

const MEMORY_LIMIT: u64 = 48 << 20;

/// Returns the exit code and the peak resident bytes of `explain jump` on `input`.
fn run_explain(input: &str) -> (Option<i32>, u64) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_wayfront"))
        .args(["explain", "jump", "--max-memory", &MEMORY_LIMIT.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let usage = child.wait4().unwrap();
    (usage.status.code(), usage.rusage.maxrss)
}

#[test]
fn the_searches_of_an_explanation_share_the_memory_limit() {
    let (_, base_bytes) = run_explain("3 0");
    let (exit_code, peak_bytes) = run_explain("10000000 0");
    let used_bytes = peak_bytes - base_bytes;
    assert!(matches!(exit_code, Some(0 | 3)), "{exit_code:?}");
    assert!((MEMORY_LIMIT / 2..MEMORY_LIMIT * 9 / 8).contains(&used_bytes), "{used_bytes}");
}
