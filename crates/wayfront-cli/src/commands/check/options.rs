//! The arguments of `wayfront check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use wayfront::message;
use wayfront_problems::judge;

use super::directory;
use crate::commands::problems::ProblemOrPath;
use crate::limits::{parse_seconds, parse_size};
use crate::page::PageFlags;
use crate::program;
use crate::usage::ValueError;

pub const HELP: &str = "Examples:
  wayfront check walls main.cpp
  wayfront check jump --time 30 -- node main.js
  wayfront check ./testcase/boj/13460 main.py
  wayfront check --reference slow.py --generator gen.py main.cpp

The program reads standard input and prints the answer. It runs with
all your rights: this is no sandbox.

Exit codes: 0 passed, 1 a failing input, 2 bad usage, 3 too little
evidence for a pass.";

#[derive(clap::Args)]
#[command(override_usage = "wayfront check [OPTIONS] <PROBLEM> <FILE>
       wayfront check [OPTIONS] <PROBLEM> -- <COMMAND>...
       wayfront check [OPTIONS] --reference <FILE> --generator <FILE> <FILE>")]
pub struct Options {
    /// The problem's name or Baekjoon number, or its directory in the testcase.ac layout
    #[arg(value_parser = ProblemOrPath, hide_possible_values = true)]
    #[arg(required_unless_present = "tools")]
    pub(super) problem: Option<PathBuf>,
    /// A C, C++, Go, Java, JavaScript, Kotlin, Python or Rust source file
    #[arg(conflicts_with = "command")]
    pub(super) file: Option<PathBuf>,
    /// The program and its arguments, passed on as given
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    #[command(flatten)]
    pub(super) build: program::Flags,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub(super) seed: u64,
    /// The time for the whole check [default: 10, extended up to 60 until 200 inputs are judged]
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration, allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,
    /// Ignore only trailing whitespace on each line, or all whitespace between tokens
    #[arg(long, value_name = "RULE", default_value = "lines")]
    pub(super) compare: ComparisonRule,
    /// The time for each run, by the clock [default: the judge's limit, in CPU time]
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration)]
    #[arg(allow_negative_numbers = true)]
    pub(super) run_time: Option<Duration>,
    /// The resident memory for each run [default: the judge's limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub(super) run_memory: Option<u64>,
    /// The output for each run
    #[arg(long, value_name = "SIZE", default_value = "80M", value_parser = parse_size)]
    pub(super) run_output: u64,
    /// Write the failing input and its answer to .in and .out files in this directory
    #[arg(long, value_name = "DIR")]
    pub(super) save: Option<PathBuf>,
    #[command(flatten)]
    pub(super) page: PageFlags,
    /// Print one JSON object, with the failing input
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) tools: directory::Flags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ComparisonRule {
    Lines,
    Tokens,
}

impl From<ComparisonRule> for judge::Comparison {
    fn from(rule: ComparisonRule) -> Self {
        match rule {
            ComparisonRule::Lines => Self::Lines,
            ComparisonRule::Tokens => Self::Tokens,
        }
    }
}

/// Parses a positive duration, clamped so that adding it to an `Instant` cannot overflow.
fn parse_duration(text: &str) -> Result<Duration, ValueError> {
    match parse_seconds(text)? {
        Duration::ZERO => Err(ValueError(message!("check-error-zero-duration"))),
        time => Ok(time.min(Duration::from_secs(u32::MAX.into()))),
    }
}
