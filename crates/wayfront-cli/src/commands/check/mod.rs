//! `wayfront check`.

mod catalog;
mod directory;

mod external;
mod judged;
mod limits;
mod options;
mod spinner;
mod subject;

use std::path::Path;

use wayfront::message::Message;
use wayfront::{Handle, Limits, message};
use wayfront_formats::Text;
use wayfront_problems::{Problem, judge};
use wayfront_report::check::{Check, describe_inconclusive, list_help_lines};

use super::explain::record_searches;
use super::generate::{has_test_files, save_test};
use crate::failure::{Exit, Failure, join_lines};
use crate::language::get_language;

use crate::page;
use crate::program::{BuildOptions, Builder, Program, Role};
use crate::{files, input, output};

pub use options::{HELP, Options};
use subject::Subject;

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let (subject, file) = Subject::new(options)?;
    let arguments =
        options.command.iter().map(Path::new).filter(|argument| !input::is_standard(argument));
    files::register_paths(options.page.explain.as_deref(), arguments.chain(file))?;
    // The runs are in their own process groups, which Ctrl-C does not reach, so they poll `handle`.
    let handle = Handle::new();
    let on_signal = handle.clone();
    ctrlc::set_handler(move || on_signal.cancel()).map_err(|error| {
        message!("check-error-signal-handler", error = Message::from_external(error))
    })?;

    let run_memory = options.run_memory.unwrap_or(limits::DEFAULT_RUN_MEMORY);
    let builder = Builder::new(&options.build, run_memory, &handle)?;
    let (program, mut report) = match build_and_check(options, &subject, file, &builder, &handle) {
        Ok(checked) => checked,
        Err(Failure::Stopped(_)) if handle.is_cancelled() => {
            return Ok(Exit::Interrupted);
        }
        Err(error) => return Err(error),
    };
    let (problem, seed, language) = (subject.problem(), options.seed, get_language());
    // JSON is always in English.
    program.annotate(&mut report);
    if handle.is_cancelled() && report.failure.is_none() {
        let input_count = report.run_count;
        report.inconclusive = Some(judge::InconclusiveReason::Interrupted { input_count }.into());
    }

    let check = Check { problem, report: &report, seed, language };
    let print_result = output::present(&check, options.json);
    if let Some(directory) = &options.save {
        save_input(subject.name(), &report, directory)?;
    }
    match (options.page.explain.as_ref().zip(problem), check.find_primary_failure()) {
        (Some((page, problem)), Some(failure)) => save_page(problem, &failure.input, check, page)?,
        (Some(_), None) => output::print_note(message!("check-no-page")),
        (None, _) => {}
    }
    print_result?;
    let Some(judge::Inconclusive { reason, .. }) = &report.inconclusive else {
        return Ok(if report.failure.is_some() { Exit::NegativeResult } else { Exit::Success });
    };
    let help_lines = list_help_lines(reason).into_iter();
    output::print_stop(&help_lines.fold(describe_inconclusive(reason), join_lines));
    Ok(if handle.is_cancelled() { Exit::Interrupted } else { Exit::Stopped })
}

/// Builds the program and runs the stress test.
fn build_and_check(
    options: &Options,
    subject: &Subject,
    file: Option<&Path>,
    builder: &Builder,
    handle: &Handle,
) -> Result<(Program, judge::Report), Failure> {
    let build_options = BuildOptions { language: None, include: &[], role: Role::Checked };
    let program = match file {
        Some(file) => builder.build(file, &build_options)?,
        None => builder.wrap_command(&options.command),
    };
    options.save.as_deref().map_or(Ok(()), files::create_directory)?;
    let report = match subject {
        Subject::Catalog(problem) => catalog::check_program(options, problem, &program, handle)
            .map_err(|error| program.make_spawn_failure(&error))?,
        Subject::Directory(_, directory) => {
            let problem = external::Problem::build(directory, builder)?;
            problem.check_program(options, &program, builder.temporary_directory(), handle)?
        }
    };
    Ok((program, report))
}

/// Saves the failing input and its answer, or the input that has no verdict, under the first free name.
fn save_input(name: &str, report: &judge::Report, directory: &Path) -> Result<(), Failure> {
    let mut stems = (1u64..).map(|number| directory.join(format!("{name}-{number}")));
    let stem =
        stems.find(|stem| !has_test_files(stem)).expect("a directory has fewer than 2^64 files");
    let shown_stem = files::format_path(&stem);
    if let Some(failure) = &report.failure {
        save_test(&stem, &failure.input, &failure.expected)?;
        output::print_note(message!("check-saved-test", stem = shown_stem));
    } else if let Some(judge::Inconclusive { input: Some(input), .. }) = &report.inconclusive {
        files::save(&stem.with_extension("in"), |out| out.write_all(input.as_bytes()))?;
        output::print_note(message!("check-saved-input", stem = shown_stem));
    }
    Ok(())
}

fn save_page(problem: &Problem, input: &str, check: Check<'_>, path: &Path) -> Result<(), Failure> {
    const SOURCE: &str = "counterexample";
    let text = Text::new(SOURCE, input.to_owned())?;
    let instance = problem.read(&mut text.reader())?;
    let (mut subject, _) = record_searches(problem, &*instance, SOURCE, Limits::new())?;
    subject.check = Some(check);
    page::save(path, &subject)
}
