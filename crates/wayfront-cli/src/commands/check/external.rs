//! Builds an external problem's programs, and checks the user's program with them.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use wayfront::message::{Argument, Message};
use wayfront::parallel::run_in_order;
use wayfront::{Handle, message};
use wayfront_problems::judge::external::{
    Checker, CheckerInput, CheckerVerdict, ExternalTest, FixedCase, ShouldCancel,
    Source as CaseSource, Tool,
};
use wayfront_problems::judge::{Note, Report, RunResult};
use wayfront_report::check::describe_note;
use wayfront_report::excerpt::tail;
use wayfront_report::localize;

use super::directory::{ProblemDirectory, Purpose, Source};

use super::judged::{DEFAULT_RUN_OUTPUT, JudgedProgram, to_run_result};
use super::limits::{DEFAULT_RUN_MEMORY, DEFAULT_RUN_TIME};
use super::options::Options;
use super::spinner::Spinner;
use crate::failure::Failure;
use crate::language::get_language;

use crate::program::{
    BuildOptions, Builder, Program, ResourceLimits, Role, Run, SourceLanguage, Termination,
    TimeLimit,
};

/// A problem's own programs may take this many times the time limit.
const TOOL_TIME_FACTOR: u32 = 3;
/// The output limit of a generator.
const MAX_INPUT_BYTES: u64 = 256 << 20;
/// testlib's exit codes for a wrong answer and a presentation error.
const REJECTION_CODES: [i32; 2] = [1, 2];

/// A problem whose programs are built.
pub struct Problem<'a> {
    directory: &'a ProblemDirectory,
    programs: Vec<(&'a Source, Program)>,
    /// A note for each reference or generator that did not build.
    notes: Vec<Note>,
    /// The error of a generator that did not build, which rules out a pass.
    generator_error: Option<Message>,
}

impl<'a> Problem<'a> {
    /// A directory's reference or generator that does not build is omitted, if another one builds.
    pub fn build(directory: &'a ProblemDirectory, builder: &Builder) -> Result<Self, Failure> {
        let build = |source: &Source| {
            let is_reference = source.purpose == Purpose::Reference;
            let role = if is_reference { Role::Reference } else { Role::Tool };
            let (language, include) = (source.language, &directory.include);
            builder.build(&source.path, &BuildOptions { language, include, role })
        };
        let (mut programs, mut build_failures) = (Vec::new(), Vec::new());
        run_in_order(
            &directory.sources,
            || build,
            |source, built| {
                match built {
                    Ok(program) => programs.push((source, program)),
                    Err(Failure::Error(message)) => build_failures.push((source, message)),
                    Err(failure) => return Err(failure),
                }
                Ok(())
            },
        )?;
        let (mut notes, mut generator_error) = (Vec::new(), None);
        for (Source { purpose, name, is_required, .. }, message) in build_failures {
            let error =
                message!("check-error-build", purpose = purpose.describe(), error = message);
            if *is_required || programs.iter().all(|(other, _)| other.purpose != *purpose) {
                return Err(error.into());
            } else if *purpose != Purpose::Reference {
                generator_error.get_or_insert(error);
            }
            notes.push(Note::Custom(message!(
                "check-omitted-source",
                purpose = purpose.describe(),
                name
            )));
        }
        Ok(Self { directory, programs, notes, generator_error })
    }

    /// Fails if a program cannot be started, or the problem's own leave no verdict to trust.
    pub fn check_program(
        &self,
        options: &Options,
        program: &Program,
        temporary_directory: &Path,
        handle: &Handle,
    ) -> Result<Report, Failure> {
        let judged = JudgedProgram::new(program, options, self.directory.limits);
        let limits = ResourceLimits {
            time: TimeLimit::Cpu(
                judged.time_limit().max(DEFAULT_RUN_TIME).saturating_mul(TOOL_TIME_FACTOR),
            ),
            memory: options.run_memory.unwrap_or(0).max(DEFAULT_RUN_MEMORY),
            output: options.run_output.max(DEFAULT_RUN_OUTPUT),
        };
        let runner = &Runner { limits, handle, spawn_error: OnceLock::new() };
        let list_programs = |purpose| {
            let matching =
                self.programs.iter().filter(move |(source, _)| source.purpose == purpose);
            matching.map(|(source, program)| (source.name.clone(), source, program))
        };
        let list_tools = |purpose| {
            list_programs(purpose).map(|(name, _, tool)| Tool::<str> {
                name,
                run: Box::new(|input, should_cancel| runner.run_tool(tool, input, should_cancel)),
            })
        };
        let texts = self.directory.cases.iter().map(|case| FixedCase {
            name: case.name.clone(),
            input: CaseSource::Text(case.input.clone()),
            answer: case.answer.clone(),
        });
        let printed =
            list_programs(Purpose::SingleGenerator).map(|(name, source, tool)| FixedCase {
                name,
                input: CaseSource::Printed(Box::new(|_, should_cancel| {
                    runner.run_generator(tool, should_cancel)
                })),
                answer: source.answer.clone(),
            });
        let generators = list_programs(Purpose::Generator).map(|(name, _, tool)| Tool::<u32> {
            name,
            run: Box::new(|seed, should_cancel| {
                runner
                    .run_generator(&tool.clone().with_arguments([seed.to_string()]), should_cancel)
            }),
        });
        let checker = list_programs(Purpose::Checker).next().map(|(name, _, tool)| Checker {
            name,
            run: Box::new(|checker_input, should_cancel| {
                runner.run_checker(tool, checker_input, temporary_directory, should_cancel)
            }),
        });
        let test = ExternalTest {
            program: Box::new(|input, should_cancel| {
                runner.check_spawned(program, judged.run(input, should_cancel))?
            }),
            time_limit: judged.time_limit(),
            references: list_tools(Purpose::Reference).collect(),
            fixed_cases: texts.chain(printed).collect(),
            generators: generators.collect(),
            validator: list_tools(Purpose::Validator).next(),
            checker,
            comparison: options.compare.into(),
            seed: options.seed,
            time: options.time,
            handle: handle.clone(),
        };
        let (language, spinner) = (get_language(), Spinner::new(get_language()));
        let outcome = test.run(&|progress| spinner.show_progress(progress));
        if let Some(Failure::Error(error)) = runner.spawn_error.get() {
            return Err(Failure::Error(error.clone()));
        }
        let mut report = outcome.map_err(|notes| {
            let format_line = |note| {
                format!("\n{}", localize!(language, "check-note-line", note = describe_note(note)))
            };
            let notes = Argument::Formatted(notes.iter().map(format_line).collect());
            message!("check-error-broken-tools", notes)
        })?;
        if let Some(error) = self.generator_error.as_ref().filter(|_| report.failure.is_none()) {
            return Err(error.clone().into());
        }
        report.notes.extend_from_slice(&self.notes);
        Ok(report)
    }
}

/// Runs the problem's own programs, and ends the check if any program cannot be started.
struct Runner<'a> {
    limits: ResourceLimits,
    handle: &'a Handle,
    spawn_error: OnceLock<Failure>,
}

impl Runner<'_> {
    fn check_spawned<T>(&self, program: &Program, run: io::Result<T>) -> Option<T> {
        run.map_err(|error| {
            self.spawn_error.get_or_init(|| program.make_spawn_failure(&error));
            self.handle.cancel();
        })
        .ok()
    }

    fn run_tool(
        &self,
        tool: &Program,
        input: &str,
        should_cancel: ShouldCancel,
    ) -> Option<RunResult> {
        to_run_result(
            self.check_spawned(tool, tool.run(input, &self.limits, should_cancel))?,
            &self.limits,
        )
    }

    fn run_generator(&self, tool: &Program, should_cancel: ShouldCancel) -> Option<RunResult> {
        let limits = ResourceLimits { output: MAX_INPUT_BYTES, ..self.limits };
        to_run_result(self.check_spawned(tool, tool.run("", &limits, should_cancel))?, &limits)
    }

    fn run_checker(
        &self,
        checker: &Program,
        checker_input: &CheckerInput,
        temporary_directory: &Path,
        should_cancel: ShouldCancel,
    ) -> Option<CheckerVerdict> {
        let run = || -> io::Result<Run> {
            let directory = tempfile::tempdir_in(temporary_directory)?;
            let paths = ["input", "output", "answer"].map(|name| directory.path().join(name));
            let texts = [checker_input.input, checker_input.output, checker_input.expected];
            paths.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
            // testcase-ac's checkers are C++, and write their message to a fourth file.
            let is_cpp = matches!(checker.language(), Some(SourceLanguage::Cpp(_)));
            let result_path = is_cpp.then(|| directory.path().join("result"));
            let command = checker.clone().with_arguments(paths).with_arguments(&result_path);
            let mut run = command.run("", &self.limits, should_cancel)?;
            if let Some(message) = result_path.and_then(|path| fs::read(path).ok()) {
                run.stderr.push_str(&String::from_utf8_lossy(&message));
            }
            Ok(run)
        };
        let run = self.check_spawned(checker, run())?;
        let code =
            if let Termination::Exited(status) = &run.termination { status.code() } else { None };
        Some(match code {
            Some(0) => CheckerVerdict::Accepted,
            Some(code) if REJECTION_CODES.contains(&code) && !has_crashed(&run.stderr) => {
                CheckerVerdict::Rejected(tail((run.output + &run.stderr).trim()).to_owned())
            }
            _ => CheckerVerdict::Failed(to_run_result(run, &self.limits)?),
        })
    }
}

/// An uncaught exception has the exit code of a wrong answer. Only a failed `assert` counts as a
/// rejection.
fn has_crashed(errors: &str) -> bool {
    let traces = ["Traceback (most recent call last)", "Exception in thread", "\n    at "];
    traces.iter().any(|trace| errors.contains(trace)) && !errors.contains("AssertionError")
}
