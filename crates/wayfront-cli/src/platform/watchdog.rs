//! Cleans up after a termination that runs no handler, such as SIGKILL.
//!
//! A shell waits for EOF on a pipe from this process. Unlike Linux's parent-death signal,
//! that works on any Unix, reaches the programs' own children, and leaves
//! `posix_spawn` usable for each run.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

/// Each input line lists the IDs of the running process groups.
const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
groups=
while read -r line; do groups=$line; done
[ -z "$groups" ] || kill -s KILL -- $groups
rm -rf -- "$1""#;

/// Kills the registered process groups and deletes a directory when this process exits.
pub struct Watchdog(Option<Mutex<State>>);

struct State {
    shell: Child,
    groups: Vec<u32>,
}

impl Watchdog {
    /// On a system with no `/bin/sh` it does nothing.
    pub fn start(directory: &Path) -> Self {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "watchdog"]).arg(directory);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A separate group keeps it from receiving the signals sent to this process's group.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self(command.spawn().ok().map(|shell| Mutex::new(State { shell, groups: Vec::new() })))
    }

    pub fn register_group(&self, group: u32) {
        self.update_groups(|groups| groups.push(group));
    }

    /// Call it before the leader is reaped, after which the process group ID may be reused.
    pub fn unregister_group(&self, group: u32) {
        self.update_groups(|groups| groups.retain(|&other| other != group));
    }

    fn update_groups(&self, modify: impl FnOnce(&mut Vec<u32>)) {
        let Some(state) = &self.0 else { return };
        let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
        modify(&mut state.groups);
        let groups: Vec<_> = state.groups.iter().map(|group| format!("-{group}")).collect();
        if let Some(pipe) = &mut state.shell.stdin {
            let _ = pipe.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.shell.wait();
    }
}
