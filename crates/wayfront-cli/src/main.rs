//! The `wayfront` command.

mod allocator;
mod commands;
mod distances;
mod failure;
mod files;
mod input;
mod language;
mod limits;
mod maps;
mod output;
mod page;
mod parallel;
mod picture;
mod platform;
mod program;
mod progress;
mod usage;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use wayfront_report::Language;

use commands::{
    audit, check, completions, explain, generate, graph, init, man, problems, route, solve,
};
use failure::{Exit, Failure};

/// Exact shortest paths when arriving first is not enough
#[derive(Parser)]
#[command(name = "wayfront", bin_name = "wayfront", version, after_help = failure::EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of answers, notes and errors, and the one that a page opens in
    #[arg(long, global = true, default_value = "en", value_parser = language::make_parser())]
    lang: Language,
}

#[derive(Subcommand)]
enum Command {
    /// Solve a contest problem and print the judge's answer
    Solve(solve::Options),
    /// List the contest problems, or show one's statement and an example
    Problems(problems::Options),
    /// Show why a contest problem's route is the shortest, here or on a page that replays it
    #[command(after_help = explain::HELP)]
    Explain(explain::Options),
    /// Search for an input on which your program fails, and diagnose the mistake
    #[command(after_help = check::HELP)]
    Check(check::Options),
    /// Write a set of test inputs with their answers
    Generate(generate::Options),
    /// Find the best route on a map, under your own rules
    #[command(after_help = maps::HELP)]
    Route(route::Options),
    /// Check that levels are solvable and have no softlock
    #[command(after_help = maps::HELP)]
    Audit(audit::Options),
    /// Write an initial rules file that lists a map's tiles
    #[command(after_help = init::HELP)]
    Init(init::Options),
    /// Find the best route in a graph, within limits on its other columns
    #[command(after_help = graph::HELP)]
    Graph(graph::Options),
    /// Print a script that makes your shell complete these commands
    #[command(after_help = completions::HELP)]
    Completions(completions::Options),
    /// Print the manual page, or write one for each command
    #[command(after_help = man::HELP)]
    Man(man::Options),
}

/// The command with its complete help. Formatting the problems' statements takes longer than solving
/// a small input, so a successful parse does without them.
fn build_command() -> clap::Command {
    Arguments::command().mut_subcommands(|command| match command.get_name() {
        "solve" => command.after_help(problems::format_help()),
        _ => command,
    })
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            return report_usage_error(&build_command().try_get_matches().err().unwrap_or(error));
        }
    };
    language::set_language(arguments.lang);
    let to_success = |()| Exit::Success;
    let (result, is_json) = match arguments.command {
        Command::Solve(options) => (solve::run(&options).map(to_success), options.json),
        Command::Problems(options) => (problems::run(&options).map(to_success), false),
        Command::Explain(options) => (explain::run(&options).map(to_success), options.json),
        Command::Check(options) => (check::run(&options), false),
        Command::Generate(options) => (generate::run(&options).map(to_success), false),
        Command::Route(options) => (route::run(&options), options.json),
        Command::Audit(options) => (audit::run(&options), options.json),
        Command::Init(options) => (init::run(&options).map(to_success), false),
        Command::Graph(options) => (graph::run(&options), options.json),
        Command::Completions(options) => {
            (completions::run(&options, Arguments::command()).map(to_success), false)
        }
        Command::Man(options) => (man::run(&options, build_command()).map(to_success), false),
    };
    // With `--json`, a command that stopped before it had an answer still prints an object.
    let exit = result.unwrap_or_else(|failure| match &failure {
        Failure::Stopped(stop) => {
            if is_json {
                files::note_stale();
            }
            let printed = output::present(&output::attach_notes(stop), is_json);
            output::report_failure(printed.err().unwrap_or(failure))
        }
        _ => output::report_failure(failure),
    });
    if exit == Exit::Stopped {
        files::note_stale();
    }
    ExitCode::from(exit as u8)
}

/// clap prints the help, the version and the usage errors in English.
fn report_usage_error(error: &clap::Error) -> ExitCode {
    match (language::find_in_arguments(std::env::args_os().skip(1)), usage::describe_error(error)) {
        (Some(selected), Some(message)) if selected != Language::English => {
            language::set_language(selected);
            ExitCode::from(output::report_failure(message) as u8)
        }
        _ => error.exit(),
    }
}
