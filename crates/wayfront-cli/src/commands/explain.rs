//! `wayfront explain`.

use std::path::PathBuf;

use wayfront::Limits;
use wayfront_problems::{Instance, Problem, View};
use wayfront_report::explain::{Explanation, Subject};

use super::problems::ProblemName;
use crate::failure::Failure;
use crate::limits::LimitOptions;
use crate::{allocator, files, input, output, page, progress};

pub const HELP: &str = "Examples:
  wayfront explain walls input.txt
  wayfront explain jump input.txt -o jump.html --lang ko

`wayfront problems` lists the problems.";

#[derive(clap::Args)]
pub struct Options {
    /// The problem's name or Baekjoon number
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    problem: &'static Problem,
    /// The input; standard input if it is `-` or omitted
    file: Option<PathBuf>,
    /// Write a page that replays the search, instead of the explanation in the terminal
    #[arg(short, long, value_name = "PAGE.html", value_parser = page::make_path_parser())]
    output: Option<PathBuf>,

    /// Print one JSON object, with every arrival
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let file = options.file.as_deref().unwrap_or("-".as_ref());
    files::register_paths(options.output.as_deref(), [file])?;
    let problem = options.problem;
    let (instance, remaining_memory) =
        input::parse_file(Some(file), options.limits.memory(), |reader| problem.read(reader))?;

    let limits = options.limits.with_memory(remaining_memory);
    let (subject, view) = record_searches(problem, &*instance, &input::get_name(file), limits)?;
    let subject = subject.require_complete()?;

    // The answer is printed even if the page cannot be saved.
    let save_result = options.output.as_ref().map_or(Ok(()), |path| page::save(path, &subject));

    let explanation =
        Explanation { subject: &subject, view: &view, is_brief: options.output.is_some() };
    save_result.and(output::present(&output::attach_notes(&explanation), options.json))
}

/// Solves an input, and records its searches.
pub fn record_searches<'a>(
    problem: &Problem,
    instance: &'a dyn Instance,
    source: &str,
    limits: Limits,
) -> Result<(Subject<'a>, View<'a>), Failure> {
    allocator::fix_mmap_threshold();
    Ok(progress::run_with_spinner(limits, |limits| {
        Subject::from_problem(problem, instance, source, limits)
    })??)
}
