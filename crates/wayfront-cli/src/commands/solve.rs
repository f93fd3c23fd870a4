//! `wayfront solve`.

use std::path::PathBuf;

use wayfront_problems::Problem;
use wayfront_report::pictures;
use wayfront_report::solution::{Solution, require_finished};

use super::problems::ProblemName;
use crate::failure::Failure;
use crate::limits::LimitOptions;
use crate::picture::Target;
use crate::{files, input, output, progress};

#[derive(clap::Args)]
pub struct Options {
    /// The problem's name or Baekjoon number
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    problem: &'static Problem,
    /// The input; standard input if it is `-` or omitted
    file: Option<PathBuf>,
    /// Show the route below the answer
    #[arg(long)]
    path: bool,
    /// Print one JSON object, with the route
    #[arg(long)]
    pub json: bool,
    /// Draw the route in a .png or .svg file
    #[arg(long, value_name = "OUT", value_parser = Target::parser())]
    picture: Option<Target>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let file = options.file.as_deref().unwrap_or("-".as_ref());
    files::register_paths(options.picture.iter().map(Target::path), [file])?;
    let Options { problem, path, json, .. } = *options;
    let (instance, remaining_memory) =
        input::parse_file(Some(file), options.limits.memory(), |reader| problem.read(reader))?;

    // The answer alone is faster to find, and takes less memory.
    let needs_route = path || json || options.picture.is_some();
    let (outcome, view) =
        progress::run_with_spinner(options.limits.with_memory(remaining_memory), |limits| {
            if needs_route {
                instance.solve(limits).map(|solved| (solved.outcome, Some(solved.view)))
            } else {
                instance.answer(limits).map(|outcome| (outcome, None))
            }
        })?;
    let answer = require_finished(outcome)?;

    // The answer is printed even if the picture cannot be saved.
    let picture = options.picture.as_ref().zip(view.as_ref());
    let save_result =
        picture.map_or(Ok(()), |(target, view)| target.save(&pictures::draw_view(view)));
    let view = view.as_ref().filter(|_| path || json);
    output::present(&output::attach_notes(&Solution { problem, answer, view }), json)?;
    save_result
}
