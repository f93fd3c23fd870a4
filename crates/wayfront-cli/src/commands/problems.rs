//! `wayfront problems`.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValue, StringValueParser, TypedValueParser};
use wayfront::message;
use wayfront::message::Message;
use wayfront_problems::{CATALOG, Problem};
use wayfront_report::{Language, localize};

use crate::failure::Failure;
use crate::output;
use crate::usage::ValueError;

#[derive(clap::Args)]
pub struct Options {
    /// The problem's name or Baekjoon number; all are listed if it is omitted
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    problem: Option<&'static Problem>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    output::print(|out| {
        let Some(problem) = options.problem else {
            return CATALOG.iter().try_for_each(|Problem { name, number, summary_id, .. }| {
                let summary = localize!(out.language, summary_id);
                writeln!(out, "{name:<13} {number:>5}  {summary}")
            });
        };
        let title = localize!(
            out.language,
            "command-problem-title",
            name = problem.name,
            number = problem.number.to_string()
        );
        let statement = format_statement(problem, out.language);
        write!(out, "{title}\n\n{statement}")
    })
}

/// A problem's statement, input format and example.
fn format_statement(problem: &Problem, language: Language) -> String {
    let text = localize!(
        language,
        "command-problem-statement",
        statement = Message::new(problem.statement_id),
        format = Message::new(problem.format_id),
        no_route = problem.no_route.to_string(),
        answer = problem.example_answer.to_string()
    );
    format!("{text}\n{}", problem.example)
}

/// Every problem's statement, for the help.
pub fn format_help() -> String {
    let heading = anstyle::Style::new().bold();
    let format_entry = |problem @ Problem { name, number, .. }: &Problem| {
        let lines = format_statement(problem, Language::English).replace("\n\n", "\n");
        let lines: String = lines.lines().map(|line| format!("    {line}\n")).collect();
        format!("\n  {heading}{name}{heading:#} (Baekjoon {number})\n{lines}")
    };
    format!("{heading}Problems:{heading:#}") + &CATALOG.iter().map(format_entry).collect::<String>()
}

/// Reads a problem's name or number, and offers the names for completion.
#[derive(Clone)]
pub struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        StringValueParser::new()
            .try_map(|name| find(&name).map_err(ValueError))
            .parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(CATALOG.iter().map(|problem| PossibleValue::new(problem.name))))
    }
}

/// Reads any path, and offers the problems' names for completion.
#[derive(Clone)]
pub struct ProblemOrPath;

impl TypedValueParser for ProblemOrPath {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        ProblemName.possible_values()
    }
}

pub fn find(name: &str) -> Result<&'static Problem, Message> {
    wayfront_problems::find(name).ok_or_else(|| {
        let entries: Vec<_> = CATALOG
            .iter()
            .map(|problem| format!("{} ({})", problem.name, problem.number))
            .collect();
        message!("command-problem-names", names = entries)
    })
}
