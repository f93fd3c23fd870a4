//! Runs the command and the baselines that are programs, to time start-up and reading too.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

/// The command and a baseline, which are built beside this program.
pub fn find_programs(baseline: &str) -> Result<[PathBuf; 2]> {
    let this = std::env::current_exe()?;
    let paths = ["wayfront", baseline]
        .map(|name| this.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION));
    ensure!(
        paths.iter().all(|path| path.exists()),
        "first run `cargo build --release --workspace --exclude wayfront-py`"
    );
    Ok(paths)
}

/// The first number that a program printed, to three decimals. A failure names the program, so
/// that two failures do not agree.
pub fn run_for_cost(program: &Path, arguments: &[impl AsRef<OsStr>]) -> String {
    let output = Command::new(program).args(arguments).output();
    let text = output.as_ref().map(|output| String::from_utf8_lossy(&output.stdout));
    let text = text.unwrap_or_default();
    match text.split([' ', ':', '\n']).find_map(|word| word.parse::<f64>().ok()) {
        _ if text.starts_with("no route") => "no route".into(),
        Some(cost) => format!("{cost:.3}"),
        None => format!("{}: {output:?}", program.display()),
    }
}
