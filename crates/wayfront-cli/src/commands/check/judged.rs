//! Applies a judge's limits to a program's runs.
//!
//! This machine may be slower than the judge's, or loaded. So time is CPU time, and a run is slow
//! only beyond a margin. A limit that the user gives has no margin.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use indicatif::HumanBytes;
use wayfront::message;
use wayfront::message::Message;
use wayfront_problems::judge::{RunOutcome, RunResult};
use wayfront_report::excerpt::tail;

use super::limits::ProblemLimits;
use super::options::Options;
use crate::program::{Program, ResourceLimits, Run, SourceLanguage, Termination, TimeLimit};

/// testcase-ac's output limit.
pub const DEFAULT_RUN_OUTPUT: u64 = 80 << 20;
/// The time margin equals the limit, up to this.
const MAX_TIME_MARGIN: Duration = Duration::from_secs(2);
/// Covers the difference between this system's runtime libraries and the judge's.
const MIN_MEMORY_MARGIN: u64 = 4 << 20;

pub struct JudgedProgram<'a> {
    program: &'a Program,
    limits: ResourceLimits,
    memory_margin: u64,
}

impl<'a> JudgedProgram<'a> {
    pub fn new(program: &'a Program, options: &Options, problem: ProblemLimits) -> Self {
        let (time, memory) = if problem.is_baekjoon {
            program.extend_limits(problem.time, problem.memory)
        } else {
            (problem.time, problem.memory)
        };
        let limits = ResourceLimits {
            time: options.run_time.map_or(TimeLimit::Cpu(time), TimeLimit::WallClock),
            memory: options.run_memory.unwrap_or(memory),
            output: options.run_output,
        };
        let memory_margin = if options.run_memory.is_some() {
            0
        } else if program.language().is_none_or(SourceLanguage::has_tracing_collector) {
            memory / 2
        } else {
            MIN_MEMORY_MARGIN
        };
        Self { program, limits, memory_margin }
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time.duration()
    }

    /// Runs the program under the judge's limits. Returns `None` if the run was cancelled.
    pub fn run(
        &self,
        input: &str,
        should_cancel: impl Fn() -> bool,
    ) -> io::Result<Option<RunResult>> {
        let TimeLimit::Cpu(limit) = self.limits.time else {
            return self.run_once(input, self.limits.time, &should_cancel);
        };
        let margin = limit.min(MAX_TIME_MARGIN);
        let run_once = || self.run_within(input, limit + margin + margin / 2, &should_cancel);
        let exceeds = |result: &RunResult, time| {
            matches!(result.outcome, RunOutcome::Output(_)) && result.time > time
        };
        let Some(mut result) = run_once()? else { return Ok(None) };
        // CPU time varies between runs, so the faster of two counts.
        if exceeds(&result, limit) {
            let Some(second) = run_once()? else { return Ok(None) };
            result.time = result.time.min(second.time);
        }
        if exceeds(&result, limit + margin) {
            result.outcome = RunOutcome::OutOfTime { limit, was_stopped: false };
        }
        Ok(Some(result))
    }

    /// Runs the program with `cpu_limit` in place of the judge's time limit.
    pub fn run_within(
        &self,
        input: &str,
        cpu_limit: Duration,
        should_cancel: impl Fn() -> bool,
    ) -> io::Result<Option<RunResult>> {
        self.run_once(input, TimeLimit::Cpu(cpu_limit), &should_cancel)
    }

    fn run_once(
        &self,
        input: &str,
        time: TimeLimit,
        should_cancel: &dyn Fn() -> bool,
    ) -> io::Result<Option<RunResult>> {
        let memory = self.limits.memory.saturating_add(self.memory_margin);
        let run = self.program.run(
            input,
            &ResourceLimits { time, memory, ..self.limits },
            should_cancel,
        )?;
        Ok(to_run_result(run, &self.limits))
    }
}

/// Describes a run in terms of `limits`. Returns `None` if it was cancelled.
pub fn to_run_result(run: Run, limits: &ResourceLimits) -> Option<RunResult> {
    let to_crash =
        |reason| RunOutcome::Crashed { reason, errors: tail(run.stderr.trim_end()).to_owned() };
    let outcome = match run.termination {
        Termination::Cancelled => return None,
        Termination::OutOfTime => {
            RunOutcome::OutOfTime { limit: limits.time.duration(), was_stopped: true }
        }
        Termination::OutOfMemory => RunOutcome::OutOfMemory { limit: limits.memory },
        Termination::Exited(status) if status.success() => RunOutcome::Output(run.output),
        Termination::Exited(status) => to_crash(describe_exit_status(status)),
        Termination::OutputLimit => {
            let limit = HumanBytes(limits.output).to_string();
            to_crash(message!("check-crash-output-limit", limit))
        }
    };
    Some(RunResult { outcome, time: run.time, peak_memory: run.peak_memory })
}

fn describe_exit_status(status: ExitStatus) -> Message {
    // Only `Display` gives the name of a signal, as in "signal: 11 (SIGSEGV)".
    let text = status.to_string();
    match (status.code(), text.strip_prefix("signal: ")) {
        (Some(code @ 0..), _) => message!("check-crash-exit-code", code),
        (_, Some(signal)) => message!("check-crash-signal", signal),
        _ => message!("check-crash-status", status = text),
    }
}
