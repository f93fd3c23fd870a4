//! The temporary working directory of a run, and its input and output files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use wayfront::message;

use crate::usage::ValueError;

#[derive(clap::Args, Clone, Default)]
pub struct IoFiles {
    /// The file that the program reads, for a judge that does not use standard input
    #[arg(long = "input-file", value_name = "NAME", value_parser = parse_file_name)]
    pub input: Option<PathBuf>,
    /// The file that the program writes, for a judge that does not use standard output
    #[arg(long = "output-file", value_name = "NAME", value_parser = parse_file_name)]
    pub output: Option<PathBuf>,
    /// Whether the standard streams are used as well as the files.
    #[arg(skip)]
    pub uses_standard_streams: bool,
}

/// Accepts a relative path that stays inside the run's directory.
pub(super) fn parse_file_name(text: &str) -> Result<PathBuf, ValueError> {
    let components =
        Path::new(text).components().filter(|&component| component != Component::CurDir);
    let path: PathBuf = components.collect();
    let is_inside = path.components().all(|component| matches!(component, Component::Normal(_)));
    if is_inside && path.file_name().is_some() {
        Ok(path)
    } else {
        Err(ValueError(message!("program-invalid-file-name")))
    }
}

/// Dropping it deletes the directory.
pub struct RunDirectory<'a> {
    directory: TempDir,
    files: &'a IoFiles,
}

impl<'a> RunDirectory<'a> {
    pub fn create(parent: &Path, files: &'a IoFiles, input: &str) -> io::Result<Self> {
        let directory = TempDir::new_in(parent)?;
        let names = files.input.iter().chain(&files.output);
        for subdirectory in names.filter_map(|name| name.parent()) {
            fs::create_dir_all(directory.path().join(subdirectory))?;
        }
        if let Some(name) = &files.input {
            fs::write(directory.path().join(name), input)?;
        }
        Ok(Self { directory, files })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// The length of the output file so far, or 0 if there is none.
    pub fn output_len(&self) -> u64 {
        let metadata = self.output_path().and_then(|path| path.metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }

    /// Returns the run's output: `stdout`, or up to `max_bytes` of the output file. A file that the
    /// program did not create is an empty output.
    pub fn read_output(&self, stdout: Vec<u8>, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        match self.output_path() {
            Some(path) if path.is_file() => {
                File::open(path)?.take(max_bytes).read_to_end(&mut output)?;
            }
            Some(_) if !self.files.uses_standard_streams => {}
            _ => output = stdout,
        }
        Ok(output)
    }

    fn output_path(&self) -> Option<PathBuf> {
        self.files.output.as_ref().map(|name| self.path().join(name))
    }
}
