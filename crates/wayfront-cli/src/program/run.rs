//! One run of a program, within limits.

use std::error::Error;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use super::Program;
use super::capture::Capture;
use super::run_directory::RunDirectory;
use crate::platform::process::{POLL_INTERVAL, ProcessGroup, Sample, Usage};

/// A sample takes a millisecond or two, so short runs are not sampled.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(100);
const MAX_STDERR_BYTES: usize = 1 << 18;

#[derive(Clone, Copy)]
pub enum TimeLimit {
    WallClock(Duration),
    /// A limit on [`Run::time`], which does not depend on the machine's load.
    Cpu(Duration),
}

impl TimeLimit {
    pub fn duration(self) -> Duration {
        let (Self::WallClock(duration) | Self::Cpu(duration)) = self;
        duration
    }
}

/// The limits of one run.
#[derive(Clone, Copy)]
pub struct ResourceLimits {
    pub time: TimeLimit,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of output.
    pub output: u64,
}

impl ResourceLimits {
    /// For a run that diagnoses a program, and is not judged by its speed or memory.
    pub(super) const DIAGNOSIS: Self =
        Self { time: TimeLimit::Cpu(Duration::from_secs(10)), memory: 2 << 30, output: 80 << 20 };
}

pub enum Termination {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    OutputLimit,
    Cancelled,
}

pub struct Run {
    pub termination: Termination,
    pub output: String,
    /// The tail of standard error.
    pub stderr: String,
    /// CPU time, with that of the children that it waited for, plus the time that it was blocked.
    /// At most the wall-clock time, since a garbage collector's threads run in parallel.
    pub time: Duration,
    /// Resident bytes. Below this process's own peak it is only sampled, and may be too low.
    pub peak_memory: u64,
}

/// The file for a run's standard input could not be created. The wrapper keeps a missing temporary
/// directory from being reported as a missing executable.
#[derive(Debug)]
pub struct TemporaryFileError(io::Error);

impl fmt::Display for TemporaryFileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl Error for TemporaryFileError {}

/// The resource usage of a running program, from periodic samples.
#[derive(Default)]
struct UsageTracker {
    peak_memory: u64,
    cpu_time: Duration,
    /// The time in which it neither ran nor waited for a CPU, as in `sleep` or a deadlock.
    blocked_time: Duration,
    output_len: usize,
}

impl UsageTracker {
    fn add_sample(&mut self, sample: Sample, output_len: usize) {
        // A program whose output grows may be blocked on a full pipe.
        let has_progressed = sample.cpu_time > self.cpu_time || output_len != self.output_len;
        if !(sample.is_runnable || has_progressed) {
            self.blocked_time += SAMPLE_INTERVAL;
        }
        self.peak_memory = self.peak_memory.max(sample.memory);
        self.cpu_time = self.cpu_time.max(sample.cpu_time);
        self.output_len = output_len;
    }
}

impl Program {
    /// Runs the program until it exits, exceeds a limit or `should_cancel`. Its process group has
    /// ended on return.
    pub fn run(
        &self,
        input: &str,
        limits: &ResourceLimits,
        should_cancel: impl Fn() -> bool,
    ) -> io::Result<Run> {
        let (command, directory) = self.prepare_command(input)?;
        let mut group = ProcessGroup::spawn(command, &self.workspace.watchdog)?;
        let start = Instant::now();
        let max_output = usize::try_from(limits.output).unwrap_or(usize::MAX);
        let (output, stderr) = group.take_pipes();
        let output = Capture::start(output, max_output.saturating_add(1))?;
        let stderr = Capture::start(stderr, MAX_STDERR_BYTES)?;
        let polling_thread = thread::current();
        group.notify_on_exit(move || polling_thread.unpark())?;

        let (mut tracker, mut last_sample) = (UsageTracker::default(), start);
        let early_termination = loop {
            let time = match limits.time {
                TimeLimit::WallClock(_) => start.elapsed(),
                TimeLimit::Cpu(_) => start.elapsed().min(tracker.cpu_time + tracker.blocked_time),
            };
            let get_file_len = || directory.as_ref().map_or(0, RunDirectory::output_len);
            if group.has_exited()? {
                break None;
            } else if output.buffered_len() > max_output || get_file_len() > limits.output {
                break Some(Termination::OutputLimit);
            } else if time >= limits.time.duration() {
                break Some(Termination::OutOfTime);
            } else if should_cancel() {
                break Some(Termination::Cancelled);
            } else if last_sample.elapsed() >= SAMPLE_INTERVAL {
                tracker.add_sample(
                    group.sample_usage(),
                    output.buffered_len() + stderr.buffered_len(),
                );
                if tracker.peak_memory > limits.memory {
                    break Some(Termination::OutOfMemory);
                }
                last_sample = Instant::now();
            }
            thread::park_timeout(POLL_INTERVAL);
        };
        let Usage { status, cpu_time, peak_memory } = group.terminate()?;
        let time = start.elapsed().min(cpu_time.max(tracker.cpu_time) + tracker.blocked_time);
        let (mut output, stderr) = (output.finish(), stderr.finish());
        let mut stderr = String::from_utf8_lossy_owned(stderr);
        if let Some(directory) = directory {
            output = directory.read_output(output, limits.output.saturating_add(1))?;
            if let Some(script) = &self.script {
                let copy_path = directory.path().join(script.file_name());
                stderr = stderr.replace(&*copy_path.to_string_lossy(), &script.name);
            }
        }
        let peak_memory = peak_memory.max(tracker.peak_memory);
        let termination = match early_termination {
            Some(termination) => termination,
            None if output.len() > max_output => Termination::OutputLimit,
            None if peak_memory > limits.memory => Termination::OutOfMemory,
            None => Termination::Exited(status),
        };
        // A judge compares bytes, so a byte-order mark stays part of the output.
        let output = String::from_utf8_lossy_owned(output);
        Ok(Run { termination, output, stderr, time, peak_memory })
    }

    fn prepare_command(&self, input: &str) -> io::Result<(Command, Option<RunDirectory<'_>>)> {
        // Unlike a pipe, a file need not be read, and can be mapped as on a judge.
        let mut stdin =
            tempfile::tempfile().map_err(|error| io::Error::other(TemporaryFileError(error)))?;
        if self
            .files
            .as_ref()
            .is_none_or(|files| files.input.is_none() || files.uses_standard_streams)
        {
            stdin.write_all(input.as_bytes())?;
            stdin.rewind()?;
        }
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.envs(self.environment.iter().map(|(name, value)| (name, value)));
        let Some(files) = &self.files else { return Ok((command, None)) };
        let directory = RunDirectory::create(self.workspace.directory(), files, input)?;
        if let Some(script) = &self.script {
            fs::write(directory.path().join(script.file_name()), &script.text)?;
        }
        command.current_dir(directory.path());
        Ok((command, Some(directory)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_cpu_or_for_the_pipe_is_not_blocked_time() {
        let mut tracker = UsageTracker::default();
        let create_sample =
            |is_runnable| Sample { memory: 0, cpu_time: Duration::ZERO, is_runnable };
        tracker.add_sample(create_sample(true), 0);
        tracker.add_sample(create_sample(false), 4096);
        assert_eq!(tracker.blocked_time, Duration::ZERO);
        tracker.add_sample(create_sample(false), 4096);
        assert_eq!(tracker.blocked_time, SAMPLE_INTERVAL);
    }
}
