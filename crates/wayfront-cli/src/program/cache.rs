//! The build cache, which persists between checks.
//!
//! An entry is a directory named after its key. It is built in a staging directory and renamed
//! atomically, so concurrent checks never see a partial entry.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use tempfile::TempDir;

/// Trades disk space against rebuilds. Not measured.
const MAX_CACHE_BYTES: u64 = 512 << 20;
/// An entry that was used this recently may still be running, and is never removed.
const MIN_EVICTION_AGE: Duration = Duration::from_secs(24 * 60 * 60);
/// The file in each entry whose modification time records the last use.
const TIMESTAMP_FILE: &str = "last-used";

pub struct Cache {
    directory: PathBuf,
}

impl Cache {
    /// `None` for a user who has no home directory.
    pub fn for_current_user() -> Option<Self> {
        let override_path = env::var_os("WAYFRONT_CACHE").filter(|path| !path.is_empty());
        let get_default_path =
            || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("wayfront"));
        let directory = override_path.map(PathBuf::from).or_else(get_default_path)?;
        Some(Self { directory: std::path::absolute(directory.join("builds")).ok()? })
    }

    fn get_entry_path(&self, key: u64) -> PathBuf {
        self.directory.join(format!("wayfront-{key:016x}"))
    }

    /// Returns the entry for `key` if it contains `artifact`, and updates its timestamp.
    pub fn find_entry(&self, key: u64, artifact: &str) -> Option<PathBuf> {
        let entry = self.get_entry_path(key);
        if entry.join(artifact).is_file() {
            let _ = fs::write(entry.join(TIMESTAMP_FILE), "\n");
            return Some(entry);
        }
        None
    }

    /// Creates a directory to build in, for [`Self::insert_entry`].
    pub fn create_staging_directory(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.directory)?;
        let staging = TempDir::with_prefix_in("wayfront-staging-", &self.directory)?;
        fs::write(staging.path().join(TIMESTAMP_FILE), "\n")?;
        Ok(staging)
    }

    /// Renames `staging` to the entry for `key`, unless a concurrent check has created that entry.
    pub fn insert_entry(&self, staging: &Path, key: u64, artifact: &str) -> Option<PathBuf> {
        let entry = self.get_entry_path(key);
        if fs::rename(staging, &entry).is_err() && self.find_entry(key, artifact).is_none() {
            self.remove_entry(&entry).and_then(|()| fs::rename(staging, &entry)).ok()?;
        }
        let _ = self.evict_entries(MAX_CACHE_BYTES);
        Some(entry)
    }

    /// Removes `entry` atomically, by moving it into a temporary directory.
    fn remove_entry(&self, entry: &Path) -> io::Result<()> {
        fs::rename(entry, self.create_staging_directory()?.path().join("old"))
    }

    /// Evicts entries in LRU order until the size is within `max_bytes`.
    fn evict_entries(&self, max_bytes: u64) -> io::Result<()> {
        let own_entries = fs::read_dir(&self.directory)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("wayfront-"));
        let read_last_use_time =
            |path: &Path| path.join(TIMESTAMP_FILE).metadata().and_then(|file| file.modified());
        let mut entries: Vec<(SystemTime, _)> = own_entries
            .filter_map(|entry| Some((read_last_use_time(&entry.path()).ok()?, entry.path())))
            .collect();
        entries.sort();
        let mut total_bytes = 0;
        for (last_use_time, entry) in entries.iter().rev() {
            total_bytes += compute_directory_size(entry);
            if total_bytes > max_bytes
                && last_use_time.elapsed().is_ok_and(|age| age > MIN_EVICTION_AGE)
            {
                self.remove_entry(entry)?;
            }
        }
        Ok(())
    }
}

fn compute_directory_size(directory: &Path) -> u64 {
    let get_size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => compute_directory_size(&entry.path()),
        result => result.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(directory).into_iter().flatten().flatten().map(get_size).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_entry(cache: &Cache, key: u64, text: &str) -> PathBuf {
        let staging = cache.create_staging_directory().unwrap();
        fs::write(staging.path().join("main"), text).unwrap();
        cache.insert_entry(staging.path(), key, "main").unwrap()
    }

    #[test]
    fn an_entry_is_replaced_only_if_its_artifact_is_missing() {
        let directory = TempDir::new().unwrap();
        let cache = Cache { directory: directory.path().into() };
        let main = add_entry(&cache, 1, "first").join("main");
        add_entry(&cache, 1, "second");
        assert_eq!(fs::read_to_string(&main).unwrap(), "first");
        fs::remove_file(&main).unwrap();
        assert_eq!(cache.find_entry(1, "main"), None);
        add_entry(&cache, 1, "third");
        assert_eq!(fs::read_to_string(&main).unwrap(), "third");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }

    #[test]
    fn eviction_is_in_lru_order_and_skips_recent_entries() {
        let directory = TempDir::new().unwrap();
        let cache = Cache { directory: directory.path().into() };
        for key in 0..4 {
            let timestamp_file =
                add_entry(&cache, key.into(), &"x".repeat(99)).join(TIMESTAMP_FILE);
            let timestamp_file = fs::File::options().write(true).open(timestamp_file).unwrap();
            timestamp_file.set_modified(SystemTime::now() - MIN_EVICTION_AGE * 2 * key).unwrap();
        }
        cache.find_entry(3, "main").unwrap();
        let list_keys_after_eviction = |max_bytes| {
            cache.evict_entries(max_bytes).unwrap();
            (0..4).filter(|&key| cache.get_entry_path(key).exists()).collect::<Vec<_>>()
        };
        assert_eq!(list_keys_after_eviction(300), [0, 1, 3]);
        assert_eq!(list_keys_after_eviction(0), [0, 3]);
    }
}
