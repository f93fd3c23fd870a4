//! Allocator settings.

/// Makes glibc return large blocks to the system when they are freed. By default it raises its
/// mmap threshold after the first such free, which put recorded searches 70% over their memory
/// limit. Call it only before recording, because it causes more page faults.
#[allow(unsafe_code)]
pub fn fix_mmap_threshold() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        /// glibc's initial threshold. Setting it explicitly disables the dynamic adjustment.
        const MMAP_THRESHOLD_BYTES: libc::c_int = 128 << 10;
        // SAFETY: it only changes where later blocks are placed, under the allocator's lock.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES) };
    }
}
