//! `wayfront generate`.

use std::path::{Path, PathBuf};

use wayfront::message;
use wayfront_problems::{Problem, judge};

use super::problems::ProblemName;
use crate::failure::Failure;
use crate::{files, output, progress};

#[derive(clap::Args)]
pub struct Options {
    /// The problem's name or Baekjoon number
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    problem: &'static Problem,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// How many tests to write
    #[arg(long, value_name = "N", default_value_t = 50, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The directory for the .in and .out files [default: PROBLEM-tests]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options { problem, seed, count, .. } = *options;

    let directory =
        options.output.clone().unwrap_or_else(|| format!("{}-tests", problem.name).into());
    let width = count.to_string().len().max(3);
    let stems = || (1..=count).map(|number| directory.join(format!("{number:0width$}")));
    if let Some(stem) = stems().find(|stem| has_test_files(stem)) {
        return Err(Failure::Error(message!(
            "generate-error-test-exists",
            stem = files::format_path(stem)
        )));
    }
    files::create_directory(&directory)?;
    let bar = progress::create_bar(count as usize, "command-unit-tests");
    for (stem, (input, answer)) in stems().zip(judge::generate_test_set(problem, seed)) {
        save_test(&stem, &input, &answer)?;
        bar.inc(1);
    }
    drop(bar);
    let summary = message!("generate-done", count, directory = files::format_path(&directory));
    output::print(|out| out.write_message(&summary))
}

/// Whether saving a test as `stem` would replace a file.
pub fn has_test_files(stem: &Path) -> bool {
    ["in", "out"].iter().any(|extension| stem.with_extension(extension).exists())
}

/// Writes `stem.in` and `stem.out`.
pub fn save_test(stem: &Path, input: &str, answer: &str) -> Result<(), Failure> {
    files::save(&stem.with_extension("in"), |out| out.write_all(input.as_bytes()))?;
    files::save(&stem.with_extension("out"), |out| writeln!(out, "{}", answer.trim_end()))
}
