//! Finds and runs compilers and interpreters, and reports their diagnostics.

use std::ffi::OsStr;
use std::io;
use std::time::Duration;

use wayfront::message;
use wayfront::message::{Argument, Message};
use wayfront_report::Stop;
use wayfront_report::excerpt::excerpt;

use super::Program;
use super::build_config::BuildConfig;
use super::run::{ResourceLimits, Termination, TimeLimit};
use crate::failure::{Failure, add_help};
use crate::files;

pub const COMPILE_ERROR_ID: &str = "build-compile-error";
/// These only stop a runaway compiler, and are not tuned.
const TOOL_LIMITS: ResourceLimits = ResourceLimits {
    time: TimeLimit::Cpu(Duration::from_secs(120)),
    memory: 4 << 30,
    output: 16 << 20,
};
const MAX_DIAGNOSTIC_LINES: usize = 40;
/// What the linkers, rustc and Go print for a program with no entry point.
const MISSING_MAIN_PATTERNS: [&str; 5] = [
    "reference to `main'",
    "\"_main\", referenced",
    "reference to `WinMain",
    "`main` function not found",
    "function main is undeclared",
];

/// An installed compiler or interpreter.
pub struct Tool {
    pub program: Program,
    /// The output of the run that detected it: for a compiler, its version.
    pub probe_output: String,
}

impl BuildConfig {
    /// Returns the first of `names` that is installed.
    pub fn find_compiler(&self, names: &[&str], version_flag: &str) -> Result<Tool, Failure> {
        self.find_tool(names, &[OsStr::new(version_flag)], "build-broken-compiler")
    }

    /// Returns the first of `names` that is installed, after it has checked the source's syntax.
    pub fn find_interpreter(
        &self,
        names: &[&str],
        syntax_check_arguments: &[&str],
    ) -> Result<Tool, Failure> {
        let mut arguments: Vec<_> = syntax_check_arguments.iter().map(OsStr::new).collect();
        arguments.push(self.source_copy.as_os_str());
        self.find_tool(names, &arguments, COMPILE_ERROR_ID)
    }

    fn find_tool(
        &self,
        names: &[&str],
        probe_arguments: &[&OsStr],
        error_id: &'static str,
    ) -> Result<Tool, Failure> {
        for name in names {
            let program = Program::new(name, &self.workspace);
            let probe = program.clone().with_arguments(probe_arguments);
            if let Some(probe_output) = self.run_if_installed(&probe, error_id)? {
                return Ok(Tool { program, probe_output });
            }
        }
        let cause = message!("build-needs-tool", names, count = names.len());
        Err(self.make_missing_tool_failure(cause))
    }

    /// Runs `command` with the user's flags appended.
    pub fn run_compiler(&self, command: Program) -> Result<(), Failure> {
        self.run_tool(command.with_arguments(&self.user_flags), COMPILE_ERROR_ID).map(drop)
    }

    /// Returns the output of `command`. If it fails, the error starts with the message `error_id`.
    pub fn run_tool(&self, command: Program, error_id: &'static str) -> Result<String, Failure> {
        let command = command.with_env("TMPDIR", self.workspace.directory());
        self.run_if_installed(&command, error_id)?
            .ok_or_else(|| command.make_spawn_failure(&io::ErrorKind::NotFound.into()))
    }

    /// Returns the standard output of `tool`, or its standard error if that output is empty.
    /// Returns `None` if `tool` is not installed.
    fn run_if_installed(
        &self,
        tool: &Program,
        error_id: &'static str,
    ) -> Result<Option<String>, Failure> {
        let run = match tool.run("", &TOOL_LIMITS, || self.workspace.handle.is_cancelled()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            result => result.map_err(|error| tool.make_spawn_failure(&error))?,
        };
        let name = files::format_path(&tool.name);
        match run.termination {
            Termination::Exited(status) if status.success() => {
                Ok(Some(if run.output.is_empty() { run.stderr } else { run.output }))
            }
            Termination::Exited(_) => {
                let copy_path = self.source_copy.to_string_lossy();
                let diagnostics =
                    (run.stderr + &run.output).replace(&*copy_path, &self.source.name);
                let output = Argument::Formatted(excerpt(&diagnostics, MAX_DIAGNOSTIC_LINES));
                let error =
                    message!("build-tool-failed", cause = Message::new(error_id), name, output);
                let help = self.suggest_fix(&diagnostics);
                Err(self.make_failure(help.into_iter().fold(error, add_help)))
            }
            Termination::Cancelled => Err(Stop::new(wayfront::Reason::Cancelled, 0).into()),
            _ => Err(self.make_failure(message!(
                "build-tool-limit",
                name,
                seconds = TOOL_LIMITS.time.duration().as_secs(),
                gigabytes = TOOL_LIMITS.memory >> 30,
                megabytes = TOOL_LIMITS.output >> 20
            ))),
        }
    }

    fn suggest_fix(&self, diagnostics: &str) -> Option<Message> {
        let is_header_missing = |header: &str| {
            let suffixes = [": No such file", "' file not found"];
            suffixes.iter().any(|suffix| diagnostics.contains(&format!("{header}{suffix}")))
        };
        if is_header_missing("testlib.h") {
            Some(message!("build-help-testlib"))
        } else if MISSING_MAIN_PATTERNS.iter().any(|pattern| diagnostics.contains(pattern)) {
            Some(message!("build-help-main"))
        } else if self.source.text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            Some(message!("build-help-utf8"))
        } else if is_header_missing("") {
            Some(message!("build-help-headers"))
        } else {
            None
        }
    }
}
