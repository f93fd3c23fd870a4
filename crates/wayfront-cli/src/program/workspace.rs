//! The state that all programs of one check share.

use std::io;
use std::path::Path;

use tempfile::TempDir;
use wayfront::Handle;

use super::cache::Cache;
use crate::platform::process;
use crate::platform::watchdog::Watchdog;

pub struct Workspace {
    pub watchdog: Watchdog,
    directory: TempDir,
    pub cache: Option<Cache>,
    pub handle: Handle,
    /// The memory limit of a run, in bytes.
    memory_limit: u64,
}

impl Workspace {
    /// Fails if the temporary directory cannot be created.
    pub fn new(memory_limit: u64, handle: &Handle) -> io::Result<Self> {
        let directory = tempfile::tempdir()?;
        process::set_inherited_limits();
        Ok(Self {
            watchdog: Watchdog::start(directory.path()),
            cache: Cache::for_current_user(),
            directory,
            handle: handle.clone(),
            memory_limit,
        })
    }

    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    /// The heap size for the JVM and Node.js. At 3/4 of the memory limit, garbage is collected
    /// before the process exceeds that limit.
    pub fn max_heap_megabytes(&self) -> u64 {
        ((self.memory_limit >> 20) * 3 / 4).clamp(16, 1 << 16)
    }
}
