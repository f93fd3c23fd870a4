//! Finds the user's headers that a C or C++ build reads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The contents of each header in `include_directories` that `source_text` includes transitively.
/// `None` if that cannot be determined, as for a header that a macro names.
pub fn read_headers(
    source_text: &str,
    include_directories: &[PathBuf],
) -> Option<BTreeMap<PathBuf, Vec<u8>>> {
    let mut directories = include_directories.to_vec();
    for path_list in
        ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].iter().filter_map(env::var_os)
    {
        directories.extend(env::split_paths(&path_list));
    }
    let find_headers = |text: &str, parent_directory: Option<&Path>| {
        let mut paths = Vec::new();
        for target in text.lines().filter_map(parse_include) {
            let name = target.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
            // The empty path finds a header that is named by an absolute path.
            let search_path = directories
                .iter()
                .map(PathBuf::as_path)
                .chain(parent_directory)
                .chain([Path::new("")]);
            paths.extend(
                search_path.map(|directory| directory.join(name)).filter(|path| path.is_file()),
            );
        }
        Some(paths)
    };
    let mut files = BTreeMap::new();
    let mut pending = find_headers(source_text, None)?;
    while let Some(file) = pending.pop() {
        let canonical_path = file.canonicalize().ok()?;
        if files.contains_key(&canonical_path) {
            continue;
        }
        let bytes = fs::read(&file).ok()?;
        pending.extend(find_headers(&String::from_utf8_lossy(&bytes), file.parent())?);
        files.insert(canonical_path, bytes);
    }
    Some(files)
}

/// Returns the operand of the `#include` directive on `line`.
fn parse_include(line: &str) -> Option<&str> {
    let directive = line.trim_start_matches('\u{feff}').trim_start().strip_prefix('#')?;
    Some(directive.trim_start().strip_prefix("include")?.trim_start())
}
