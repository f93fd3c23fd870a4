//! Parsing of the memory limit, and its default.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Parses a size such as `500M` or `2G` into bytes.
pub fn parse_size(text: &str) -> Option<u64> {
    parse_size::Config::new().with_binary().parse_size(text).ok()
}

/// Half of the machine's memory, or of the cgroup's if that is less. No limit if neither is known.
pub fn default_limit() -> u64 {
    static LIMIT: LazyLock<u64> =
        LazyLock::new(|| read_total_memory().map_or(u64::MAX, |bytes| bytes / 2));
    *LIMIT
}

fn read_total_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let cgroup_limits = sysinfo::get_current_pid().ok().and_then(|process_id| {
        let refresh_kind = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[process_id]),
            false,
            refresh_kind,
        );
        system.process(process_id)?.cgroup_limits()
    });
    let bytes = cgroup_limits.map_or(system.total_memory(), |limits| limits.total_memory);
    (bytes > 0).then_some(bytes)
}
