//! Diagnoses a program that fails because it uses files instead of the standard streams.

use std::path::PathBuf;
use std::time::Duration;

use wayfront::message;
use wayfront_problems::judge::{Cause, Comparison, Failure, RunOutcome};

use super::Program;
use super::run::{ResourceLimits, Termination, TimeLimit};
use super::run_directory::{IoFiles, parse_file_name};
use super::source::Source;
use crate::files;

/// The number of input file names in a source that are tried.
const MAX_CANDIDATE_COUNT: usize = 3;
/// A program that lacks its file fails on the first input, so a larger one has another cause.
const MAX_INPUT_BYTES: usize = 1 << 16;
const PROBE_TIME: TimeLimit = TimeLimit::Cpu(Duration::from_secs(2));
/// What the runtimes print for a missing file, in lowercase.
const MISSING_FILE_MESSAGES: [&str; 3] = ["no such file", "filenotfound", "nosuchfile"];

const READS_FILE: Cause = Cause::from_ids("program-reads-file", "program-reads-file-fix");

const WRITES_FILE: Cause = Cause::from_ids("program-writes-file", "program-writes-file-fix");

impl Program {
    /// If file access explains `failure`, replaces its causes and returns true. A missing input
    /// file also makes it a crash, whatever the program did without the file.
    pub(super) fn diagnose_file_access(&self, failure: &mut Failure) -> bool {
        let Some(source) = &self.source else { return false };
        let (output_names, input_names): (Vec<_>, Vec<_>) =
            list_file_literals(source).partition(|name| is_output_name(name));
        let output_file = output_names.iter().find_map(|name| parse_file_name(name).ok());
        let run_with = |input_file: Option<PathBuf>, input: &str| {
            self.run_probe(input_file, output_file.clone(), input)
        };
        let is_needed = |name: &PathBuf| {
            let Some(output) = run_with(Some(name.clone()), &failure.input) else { return false };
            let output_without = run_with(None, &failure.input);
            output_without.as_ref() != Some(&output)
                && (Comparison::Tokens.matches(&output, &failure.expected)
                    || run_with(None, "") == output_without)
        };

        let reports_missing_file = !input_names.is_empty() && reports_missing_file(failure);
        let candidates = input_names.iter().filter_map(|name| parse_file_name(name).ok());
        if reports_missing_file {
            failure.causes = vec![READS_FILE];
        } else if let Some(name) = candidates.take(MAX_CANDIDATE_COUNT).find(is_needed) {
            let reason = message!("program-missing-file", name = files::format_path(name));
            failure.result.outcome = RunOutcome::Crashed { reason, errors: String::new() };
            (failure.causes, failure.checker) = (vec![READS_FILE], None);
        } else if output_file.is_some()
            && failure.result.outcome == RunOutcome::Output(String::new())
            && run_with(None, &failure.input).is_some_and(|output| !output.is_empty())
        {
            failure.causes = vec![WRITES_FILE];
        } else {
            return false;
        }
        true
    }

    /// Returns the output of a run that has these files beside the standard streams, or `None` if
    /// the run fails.
    fn run_probe(
        &self,
        input_file: Option<PathBuf>,
        output_file: Option<PathBuf>,
        input: &str,
    ) -> Option<String> {
        let configured_files = self.files.clone().filter(|_| input.len() <= MAX_INPUT_BYTES)?;
        let files = IoFiles {
            input: input_file.or(configured_files.input),
            output: output_file.or(configured_files.output),
            uses_standard_streams: true,
        };
        let limits = ResourceLimits { time: PROBE_TIME, ..ResourceLimits::DIAGNOSIS };
        let program = Self { files: Some(files), ..self.clone() };
        let run = program.run(input, &limits, || self.workspace.handle.is_cancelled()).ok()?;
        matches!(run.termination, Termination::Exited(status) if status.success())
            .then_some(run.output)
    }
}

/// The string literals that name a text file.
fn list_file_literals(source: &Source) -> impl Iterator<Item = &str> {
    source.strings.iter().map(String::as_str).filter(|text| {
        let extension = text.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        matches!(extension.as_deref(), Some("txt" | "in" | "inp" | "out"))
    })
}

fn is_output_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("out") && !name.contains("input") && !name.ends_with(".in")
}

fn reports_missing_file(failure: &Failure) -> bool {
    let RunOutcome::Crashed { errors, .. } = &failure.result.outcome else { return false };
    let errors = errors.to_lowercase();
    MISSING_FILE_MESSAGES.iter().any(|message| errors.contains(message))
}
