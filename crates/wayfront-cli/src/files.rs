//! Output files.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::TempPath;
use wayfront::message;
use wayfront_formats::internal::escape;

use crate::failure::{Exit, Failure};
use crate::usage::ValueError;
use crate::{input, output, platform};

/// The outputs that are registered and not yet saved.
fn lock_pending_outputs() -> MutexGuard<'static, Vec<PathBuf>> {
    static PENDING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The temporary file that is being written. Dropping it deletes the file.
///
/// From the first call on, Ctrl-C deletes it and ends the command, unless the command handles
/// Ctrl-C itself and so lets the write finish.
fn lock_temporary_file() -> MutexGuard<'static, Option<TempPath>> {
    static TEMPORARY_FILE: Mutex<Option<TempPath>> = Mutex::new(None);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let _ = ctrlc::try_set_handler(|| {
            // The lock is never released, so no other temporary file can be created.
            let mut guard = lock_temporary_file();
            *guard = None;
            std::process::exit(Exit::Interrupted as i32);
        });
    });
    TEMPORARY_FILE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints a note for each existing file that could be mistaken for an output of this run, once.
pub fn note_stale() {
    for path in lock_pending_outputs().drain(..).filter(|path| path.is_file()) {
        output::print_note(message!("command-stale-output", path = path.to_string_lossy()));
    }
}

/// A path that is safe to print.
pub fn format_path(path: impl AsRef<Path>) -> String {
    escape(&path.as_ref().to_string_lossy())
}

/// The file that saving to `path` replaces: a link is followed.
fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Fails if `path` is a FIFO, a socket or a device, which saving would replace with a regular file.
fn check_replaceable(path: &Path) -> Result<(), Failure> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return Err(make_overwrite_error(path, "special"));
    }
    Ok(())
}

/// `kind` selects the description of the existing file in the catalog.
fn make_overwrite_error(output: &Path, kind: &str) -> Failure {
    message!("command-overwrite", path = output.to_string_lossy(), kind).into()
}

/// Fails if an output that was [registered](register_paths) is among the `linked_files` of a map.
pub fn protect_linked(linked_files: &[PathBuf]) -> Result<(), Failure> {
    for output in lock_pending_outputs().iter() {
        let Ok(target) = output.canonicalize() else { continue };
        if linked_files.iter().any(|path| path.canonicalize().is_ok_and(|path| path == target)) {
            return Err(make_overwrite_error(output, "linked"));
        }
    }
    Ok(())
}

/// Registers a command's files before it does any work. Rejects outputs that would replace an
/// input, a special file or one another, and reading standard input twice.
pub fn register_paths<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let inputs: Vec<_> = inputs.into_iter().collect();
    if inputs.iter().filter(|path| input::is_standard(path)).count() > 1 {
        return Err(message!("command-standard-input-twice").into());
    }
    // Standard input may be redirected from a file.
    let file = |path| if input::is_standard(path) { Path::new("/dev/stdin") } else { path };
    let inputs = inputs.into_iter().filter_map(|path| file(path).canonicalize().ok());
    let mut reserved_paths: Vec<_> = inputs.map(|path| (path, "input")).collect();
    for output in outputs {
        check_replaceable(output)?;
        let Ok(target) = resolve_path(output) else { continue };
        if let Some((_, existing)) = reserved_paths.iter().find(|(path, _)| *path == target) {
            return Err(make_overwrite_error(output, existing));
        }
        reserved_paths.push((target, "output"));
        lock_pending_outputs().push(output.to_owned());
    }
    Ok(())
}

/// Writes a file atomically, through a temporary file in the same directory.
pub fn save(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    check_replaceable(path)?;
    let write = || -> io::Result<()> {
        let path = resolve_path(path)?;
        let directory = path.parent().unwrap_or(&path);
        if let Ok(false) = directory.try_exists() {
            let message = message!("command-missing-directory", path = directory.to_string_lossy());
            return Err(io::Error::other(ValueError(message)));
        }
        let mut slot = lock_temporary_file();
        // Only the kind is kept, because the full error has the temporary file's random name.
        let temporary_file = platform::create_temporary_file_builder()
            .tempfile_in(directory)
            .map_err(|error| error.kind())?;
        let (file, name) = temporary_file.into_parts();
        *slot = Some(name);
        drop(slot);
        if let Some(old) = path.metadata().ok().filter(|old| old.is_file()) {
            file.set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(file);
        contents(&mut out)?;
        out.into_inner()?.sync_all()?;
        lock_temporary_file()
            .take()
            .expect("one file is saved at a time")
            .persist(&path)
            .map_err(|persist_error| persist_error.error)
    };
    lock_pending_outputs().retain(|other| other != path);
    let result = write();
    *lock_temporary_file() = None;
    result.map_err(|error| {
        let cause = match error.downcast::<ValueError>() {
            Ok(ValueError(message)) => message,
            Err(error) => crate::failure::describe_io_error(&error),
        };
        message!("command-cannot-write", path = path.to_string_lossy(), cause).into()
    })
}

pub fn create_directory(directory: &Path) -> Result<(), Failure> {
    fs::create_dir_all(directory).map_err(|error| {
        let cause = crate::failure::describe_io_error(&error);
        message!("command-cannot-create-directory", path = directory.to_string_lossy(), cause)
            .into()
    })
}
