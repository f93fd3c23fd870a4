//! Spawns, monitors and terminates child processes.

use std::any::Any;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use process_wrap::std::{ChildWrapper, CommandWrap};
#[cfg(unix)]
use rustix::process::{self as system, Pid, Resource, Rlimit, WaitId, WaitIdOptions};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::{ResUse, Wait4};

use super::watchdog::Watchdog;

/// The interval between checks of a running program. It is longer on Unix, where the exit also
/// wakes the polling thread. It trades CPU time against latency, and is not measured.
pub const POLL_INTERVAL: Duration = Duration::from_micros(if cfg!(unix) { 10_000 } else { 250 });

/// The command names of Python 3, in order of preference.
pub const PYTHON_COMMANDS: &[&str] =
    if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };

/// The exit status and resource usage of a terminated program.
pub struct Usage {
    pub status: ExitStatus,
    /// User and system time, with that of the children that it waited for.
    pub cpu_time: Duration,
    /// Peak resident bytes, or 0 if unknown.
    pub peak_memory: u64,
}

/// The state of a running program and its live descendants.
pub struct Sample {
    /// Resident bytes. Address space is not counted: Java, Node and Go reserve far more than they use.
    pub memory: u64,
    pub cpu_time: Duration,
    /// Whether any thread is running, or waiting for a CPU or the disk. Only Linux reports it.
    pub is_runnable: bool,
}

/// A program and its descendants. Dropping it kills them.
///
/// The leader is reaped only after the kill signal, so the process group ID cannot have been reused.
pub struct ProcessGroup<'a> {
    id: u32,
    /// `None` once it is reaped.
    leader: Option<Box<dyn ChildWrapper>>,
    watchdog: &'a Watchdog,
}

impl<'a> ProcessGroup<'a> {
    pub fn spawn(command: Command, watchdog: &'a Watchdog) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let leader = command.spawn()?;
        watchdog.register_group(leader.id());
        Ok(Self { id: leader.id(), leader: Some(leader), watchdog })
    }

    fn leader(&mut self) -> &mut dyn ChildWrapper {
        self.leader.as_deref_mut().expect("`terminate` consumes the group")
    }

    #[cfg(unix)]
    fn pid(&self) -> Pid {
        Pid::from_raw(self.id.cast_signed()).expect("a child's id is positive")
    }

    /// Standard output and standard error, which must have been piped. Call it once.
    pub fn take_pipes(&mut self) -> (impl io::Read + use<>, impl io::Read + use<>) {
        let leader = self.leader();
        leader.stdout().take().zip(leader.stderr().take()).expect("stdout and stderr are piped")
    }

    /// Calls `callback` when the program exits. Does nothing except on Unix.
    pub fn notify_on_exit(&self, callback: impl FnOnce() + Send + 'static) -> io::Result<()> {
        #[cfg(unix)]
        {
            let id = self.pid();
            std::thread::Builder::new().spawn(move || {
                let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
                let _ = system::waitid(WaitId::Pid(id), options);
                callback();
            })?;
        }
        #[cfg(not(unix))]
        drop(callback);
        Ok(())
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        #[cfg(unix)]
        let status = system::waitid(
            WaitId::Pid(self.pid()),
            WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG,
        );
        #[cfg(not(unix))]
        let status = self.leader().inner_mut().try_wait();
        Ok(status?.is_some())
    }

    pub fn sample_usage(&self) -> Sample {
        let mut sample = Sample { memory: 0, cpu_time: Duration::ZERO, is_runnable: false };
        let Ok(mut system) = System::new() else { return sample };
        let refresh_kind = ProcessRefreshKind::nothing().with_memory().with_cpu().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, refresh_kind);
        let mut unvisited: Vec<_> = system.processes().values().collect();
        let mut pending: Vec<_> =
            unvisited.extract_if(.., |candidate| candidate.pid().as_u32() == self.id).collect();
        while let Some(process) = pending.pop() {
            sample.memory += process.memory();
            sample.is_runnable |= has_runnable_thread(process.pid().as_u32());
            sample.cpu_time += Duration::from_millis(process.accumulated_cpu_time());
            pending.extend(
                unvisited.extract_if(.., |candidate| candidate.parent() == Some(process.pid())),
            );
        }
        sample
    }

    /// Kills the remaining processes, and returns the leader's status and usage.
    pub fn terminate(mut self) -> io::Result<Usage> {
        let ResUse { status, rusage } = self.reap().expect("the leader is reaped once")?;
        // A child inherits this process's peak, so only a greater value is the program's own.
        let peak_memory =
            if rusage.maxrss > get_inherited_peak_memory() { rusage.maxrss } else { 0 };
        Ok(Usage { status, cpu_time: rusage.utime + rusage.stime, peak_memory })
    }

    fn reap(&mut self) -> Option<io::Result<ResUse>> {
        let mut leader = self.leader.take()?;
        // Both kills fail only if no process remains that may be signaled.
        let _ = leader.start_kill();
        let leader: Box<dyn Any> = leader.into_inner();
        let mut leader = leader.downcast::<Child>().expect("the child has one wrapper");
        let _ = leader.kill();
        self.watchdog.unregister_group(self.id);
        Some(leader.wait4())
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        self.reap();
    }
}

/// Reads the thread states from `/proc`. `sysinfo` gives only the state of the main thread, which in
/// Java sleeps for the whole run.
fn has_runnable_thread(process_id: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{process_id}/task")).into_iter().flatten().flatten();
    let mut stats = threads.filter_map(|thread| fs::read(thread.path().join("stat")).ok());
    // The state follows the command name, which is in parentheses and may contain any byte.
    stats.any(|stat| {
        matches!(stat.rsplit(|&byte| byte == b')').next(), Some([b' ', b'R' | b'D', ..]))
    })
}

/// Returns an upper bound on the peak memory that a child inherits from this process.
fn get_inherited_peak_memory() -> u64 {
    #[cfg(unix)]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        /// Linux counts pages in batches, so two readings of one peak can differ.
        const TOLERANCE_BYTES: u64 = 4 << 20;
        let unit_bytes = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        getrusage(UsageWho::RUSAGE_SELF)
            .map_or(u64::MAX, |usage| usage.max_rss() as u64 * unit_bytes + TOLERANCE_BYTES)
    }
    #[cfg(not(unix))]
    0
}

/// Sets the limits that child processes inherit: a judge's 512 MiB stack, capped at the hard limit,
/// and no core dumps.
pub fn set_inherited_limits() {
    #[cfg(unix)]
    for (resource, target) in [(Resource::Stack, 512 << 20), (Resource::Core, 0)] {
        let maximum = system::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(target, |hard_limit| hard_limit.min(target)));
        let _ = system::setrlimit(resource, Rlimit { current, maximum });
    }
}
