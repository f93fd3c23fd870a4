//! Code that is specific to an operating system.

pub mod process;
pub mod watchdog;

use std::fs::File;
use std::io;

/// Duplicates standard input as a `File`, whose length is known if it is redirected from a file.
pub fn duplicate_standard_input() -> Option<File> {
    #[cfg(unix)]
    let duplicate = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let duplicate = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    duplicate.ok().map(File::from)
}

/// Returns a builder of temporary files that will be renamed to output files. They get the default
/// permissions of a new file, not `tempfile`'s 0600.
pub fn create_temporary_file_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".wayfront-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder
}
