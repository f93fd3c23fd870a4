//! Checks a program on a built-in problem.

use std::io;
use std::sync::OnceLock;

use wayfront::Handle;
use wayfront_problems::Problem;
use wayfront_problems::judge::{Report, RunRequest, StressTest};

use super::judged::JudgedProgram;
use super::limits::ProblemLimits;
use super::options::Options;
use super::spinner::Spinner;
use crate::language::get_language;
use crate::program::Program;

/// Fails if the program cannot be started.
pub fn check_program(
    options: &Options,
    problem: &'static Problem,
    program: &Program,
    handle: &Handle,
) -> io::Result<Report> {
    let limits = ProblemLimits {
        time: problem.limits.time,
        memory: problem.limits.memory,
        is_baekjoon: true,
    };
    let (judged, spawn_error) = (JudgedProgram::new(program, options, limits), OnceLock::new());
    let run_program = |RunRequest { input, cpu_limit, should_cancel }: RunRequest<'_>| {
        let result = match cpu_limit {
            Some(cpu_limit) => judged.run_within(input, cpu_limit, should_cancel),
            None => judged.run(input, should_cancel),
        };
        result.unwrap_or_else(|error| {
            spawn_error.get_or_init(|| error);
            handle.cancel();
            None
        })
    };
    let spinner = Spinner::new(get_language());
    let is_judges_limit = options.run_time.is_none();
    let report = StressTest::new(problem)
        .seed(options.seed)
        .time(options.time)
        .comparison(options.compare.into())
        .time_limit(judged.time_limit())
        .interpreted(is_judges_limit && program.is_cpython())
        .handle(handle)
        .run(&run_program, &|progress| spinner.show_progress(progress));
    spawn_error.into_inner().map_or(Ok(report), Err)
}
