//! Files that a map refers to. Each is recorded, so that no output replaces it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wayfront::message;

use super::Context;
use crate::{Error, ErrorKind, Message, Result};

fn make_read_error(context: &Context<'_>, path: &Path, cause: impl ToString) -> Error {
    describe_read_error(context, path, &Message::from_external(cause))
}

fn describe_read_error(context: &Context<'_>, path: &Path, cause: &Message) -> Error {
    let path = path.to_string_lossy();
    Error::new(ErrorKind::System, context.name, message!("map-linked-unreadable", path, cause))
        .help(message!("map-linked-unreadable-help"))
}

/// Adds `reference`, which is relative to `directory`, to the map's linked files.
#[cfg(feature = "tiled")]
pub(super) fn record_path(
    context: &mut Context<'_>,
    directory: Option<&Path>,
    reference: &str,
) -> Result<()> {
    if let Some(path) = directory.map(|directory| directory.join(reference)) {
        context.memory.charge((2 * size_of::<PathBuf>() + path.capacity()) as u64)?;
        Arc::make_mut(&mut context.linked_files).push(path);
    }
    Ok(())
}

/// The canonical path of `reference`, which is relative to `directory`.
pub(super) fn resolve_path(
    context: &Context<'_>,
    directory: Option<&Path>,
    reference: &str,
) -> Result<PathBuf> {
    if let Some(files) = &context.options.linked {
        let name = reference.rsplit(['/', '\\']).next().filter(|&name| files.contains_key(name));
        let error = || context.error(message!("map-linked-not-given", reference));
        return name
            .map(PathBuf::from)
            .ok_or_else(|| error().help(message!("map-linked-not-given-help")));
    }
    let make_error = |cause| describe_read_error(context, Path::new(reference), &cause);
    let directory = directory.ok_or_else(|| make_error(message!("map-linked-no-directory")))?;
    let path = directory
        .join(reference)
        .canonicalize()
        .map_err(|error| make_error(Message::from_external(error)))?;
    // Reading a pipe or a device might never terminate.
    if path.is_file() { Ok(path) } else { Err(make_error(message!("map-linked-not-a-file"))) }
}

/// The files with `extension` in the nearest directory, from the map's own upwards, that has any.
#[cfg(feature = "tiled")]
pub(super) fn find_nearest(context: &Context<'_>, extension: &str) -> Vec<PathBuf> {
    let has_extension = |path: &PathBuf| {
        path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
    };
    if let Some(files) = &context.options.linked {
        return files.keys().map(PathBuf::from).filter(has_extension).collect();
    }
    let list_files = |directory: &Path| {
        let paths = directory.read_dir().ok()?.flatten().map(|entry| entry.path());
        // macOS puts metadata in `._name` on some file systems.
        let is_metadata = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        };
        let mut paths: Vec<_> = paths
            .filter(|path| has_extension(path) && !is_metadata(path) && path.is_file())
            .collect();
        paths.sort();
        Some(paths).filter(|paths| !paths.is_empty())
    };
    get_map_directory(context)
        .and_then(|directory| directory.ancestors().find_map(list_files))
        .unwrap_or_default()
}

/// The canonical path of the map's directory.
#[cfg(feature = "tiled")]
pub(super) fn get_map_directory(context: &Context<'_>) -> Option<PathBuf> {
    context.directory?.join(".").canonicalize().ok()
}

/// Reads and records the file at `path`, which is a result of [`resolve_path`].
pub(super) fn read_bytes(context: &mut Context<'_>, path: &Path) -> Result<Vec<u8>> {
    let given = context.options.linked.as_ref().and_then(|files| files.get(path.to_str()?));
    if let Some(bytes) = given {
        context.memory.charge(bytes.len() as u64)?;
        return Ok(bytes.clone());
    }
    Arc::make_mut(&mut context.linked_files).push(path.to_owned());
    let length = path.metadata().map_err(|error| make_read_error(context, path, error))?.len();
    let mut bytes = context.memory.reserve(usize::try_from(length).unwrap_or(usize::MAX))?;
    // A file in /proc has length 0, and may block or never end.
    File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(|error| make_read_error(context, path, error))?;
    Ok(bytes)
}

/// Reads and decodes the file at `path`, which should be in the format named `expected`.
#[cfg(feature = "tiled")]
pub(super) fn read_text(
    context: &mut Context<'_>,
    path: &Path,
    expected: &Message,
) -> Result<crate::Text> {
    let bytes = read_bytes(context, path)?;
    let text = context.decode(&path.to_string_lossy(), &bytes);
    text.map_err(|error| redact_error(context, path, expected, error))
}

/// The error for a file that is not in the format named `expected`. It has none of the file's
/// content, since a map may name any file on the machine.
#[cfg(feature = "tiled")]
pub(super) fn make_format_error(context: &Context<'_>, path: &Path, expected: &Message) -> Error {
    context
        .error(message!("map-linked-wrong-format", expected, path = path.to_string_lossy()))
        .help(message!("map-linked-wrong-format-help"))
}

/// Reduces a decoding or syntax `error` in a file of unconfirmed format to its location.
#[cfg(feature = "tiled")]
pub(super) fn redact_error(
    context: &Context<'_>,
    path: &Path,
    expected: &Message,
    error: Error,
) -> Error {
    if error.kind() != ErrorKind::Malformed {
        return error;
    }
    let path = path.to_string_lossy();
    let cause = match error.location() {
        Some((line, column)) => message!("map-linked-invalid-at", path, expected, line, column),
        None => message!("map-linked-invalid", path, expected),
    };
    context.error(cause).help(message!("map-linked-wrong-format-help"))
}
