//! Computes the cache key of a build, and runs the compiler only on a cache miss.

use std::collections::BTreeMap;
use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wayfront::message;

use super::build_config::BuildConfig;
use super::headers;
use super::language::SourceLanguage;
use super::source::Source;
use super::tool::Tool;
use crate::failure::Failure;

/// The prefixes of the compiler flags that cannot refer to a file.
const CACHEABLE_FLAG_PREFIXES: [&str; 5] = ["-D", "-U", "-O", "-std=", "-g"];
/// The Rust tokens that can read another file.
const RUST_FILE_TOKENS: [&str; 4] = ["mod", "include", "include_str", "include_bytes"];

impl BuildConfig {
    /// Returns a directory that contains the file `artifact`. On a cache miss, `compile` must
    /// create that file in the directory that it receives.
    pub fn build_cached(
        &self,
        compiler: &Tool,
        options: &[&str],
        artifact: &str,
        compile: impl FnOnce(&Path) -> Result<(), Failure>,
    ) -> Result<PathBuf, Failure> {
        let compute_key = || self.compute_cache_key(compiler, options);
        if let Some((cache, key)) = self.workspace.cache.as_ref().zip(compute_key()) {
            if let Some(entry) = cache.find_entry(key, artifact) {
                return Ok(entry);
            }
            if let Ok(staging) = cache.create_staging_directory() {
                self.build_artifact(staging.path(), artifact, compile)?;
                // If a header changed during the build, the artifact matches neither version's key.
                let is_current = compute_key() == Some(key);
                let key = if is_current { key } else { compute_hash(staging.path()) };
                let entry = cache.insert_entry(staging.path(), key, artifact);
                return Ok(entry.unwrap_or_else(|| staging.keep()));
            }
        }
        let directory = TempDir::new_in(self.workspace.directory())
            .map_err(|error| self.make_io_failure(error))?
            .keep();
        self.build_artifact(&directory, artifact, compile)?;
        Ok(directory)
    }

    fn build_artifact(
        &self,
        output_directory: &Path,
        artifact: &str,
        compile: impl FnOnce(&Path) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        compile(output_directory)?;
        if output_directory.join(artifact).is_file() {
            Ok(())
        } else {
            Err(self.make_failure(message!("build-no-executable")))
        }
    }

    /// Hashes every input of the build. Returns `None` if it may read files that are not tracked.
    fn compute_cache_key(&self, compiler: &Tool, options: &[&str]) -> Option<u64> {
        let Source { language, text, .. } = &*self.source;
        let is_cacheable =
            |flag: &String| CACHEABLE_FLAG_PREFIXES.iter().any(|prefix| flag.starts_with(prefix));
        let header_contents = match language {
            _ if !self.user_flags.iter().all(is_cacheable) => return None,
            SourceLanguage::C(_) | SourceLanguage::Cpp(_) => {
                let mut directories = self.include_directories.clone();
                directories.extend(self.header_directory().map(Path::to_owned));
                headers::read_headers(text, &directories)?
            }
            SourceLanguage::Rust if self.source.has_any_token(&RUST_FILE_TOKENS) => return None,
            _ => BTreeMap::new(),
        };
        let host = (env!("CARGO_PKG_VERSION"), env::consts::OS, env::consts::ARCH);
        Some(compute_hash((
            host,
            &compiler.probe_output,
            options,
            &self.user_flags,
            &self.include_directories,
            text,
            header_contents,
        )))
    }
}

fn compute_hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
