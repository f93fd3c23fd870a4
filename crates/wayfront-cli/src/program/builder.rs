//! Creates a [`Program`] from a source file or a command line.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use tempfile::TempDir;
use wayfront::message::Message;
use wayfront::{Handle, message};

use super::Program;
use super::build_config::{BuildConfig, Role};
use super::language::SourceLanguage;
use super::run_directory::IoFiles;
use super::source::{Source, make_open_failure};
use super::workspace::Workspace;
use crate::failure::{Failure, make_file_error};
use crate::files;

/// The length of the prefix of an executable that is searched for Go's build ID.
const EXECUTABLE_HEADER_BYTES: u64 = 1 << 15;

#[derive(clap::Args, Default)]
pub struct Flags {
    /// A directory of C and C++ headers, such as testlib.h; may be repeated
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// More flags for your program's compiler or interpreter, as in "-DLOCAL -O0"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, conflicts_with = "command")]
    compiler_flags: Vec<String>,
    #[command(flatten)]
    files: IoFiles,
}

#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
    /// With `None`, the file extension determines the language.
    pub language: Option<SourceLanguage>,
    /// The header directories to search after those of `--include`.
    pub include: &'a [PathBuf],
    pub role: Role,
}

pub struct Builder {
    workspace: Arc<Workspace>,
    include_directories: Vec<PathBuf>,
    user_flags: Vec<String>,
    files: IoFiles,
}

impl Builder {
    pub fn new(flags: &Flags, memory_limit: u64, handle: &Handle) -> Result<Self, Failure> {
        if let Some(invalid_path) = flags.include.iter().find(|path| !path.is_dir()) {
            let name = files::format_path(invalid_path);
            return Err(make_file_error(&name, message!("build-include-not-directory")));
        }
        let mut user_flags = Vec::new();
        for text in &flags.compiler_flags {
            user_flags.extend(shlex::split(text).ok_or(message!("build-unclosed-quote"))?);
        }
        let workspace = Workspace::new(memory_limit, handle).map_err(|error| {
            message!("build-no-temporary-directory", cause = Message::from_external(error))
        })?;
        Ok(Self {
            workspace: Arc::new(workspace),
            include_directories: flags.include.clone(),
            user_flags,
            files: flags.files.clone(),
        })
    }

    /// It is deleted when the builder and all its programs have been dropped.
    pub fn temporary_directory(&self) -> &Path {
        self.workspace.directory()
    }

    pub fn build(&self, file: &Path, options: &BuildOptions) -> Result<Program, Failure> {
        let name = files::format_path(file);
        file.metadata().map_err(|error| make_open_failure(&name, error))?;
        let language = (options.language.or(SourceLanguage::from_extension(file)))
            .ok_or_else(|| make_file_error(&name, message!("build-unknown-extension")))?;
        let source = Arc::new(Source::read(file, language)?);
        let source_copy = self.copy_source(&source).map_err(|error| {
            let cause = Message::from_external(error);
            make_file_error(&name, message!("build-cannot-copy", cause))
        })?;
        let is_checked = options.role == Role::Checked;
        let build_config = BuildConfig {
            workspace: self.workspace.clone(),
            source: source.clone(),
            source_copy,
            role: options.role,
            include_directories: [self.include_directories.as_slice(), options.include].concat(),
            user_flags: if is_checked { self.user_flags.clone() } else { Vec::new() },
        };
        let files = if is_checked { self.files.clone() } else { IoFiles::default() };
        let program = build_config.build()?;
        Ok(Program {
            language: Some(language),
            files: Some(files),
            source: Some(source),
            build_config: Some(Arc::new(build_config)),
            ..program
        })
    }

    fn copy_source(&self, source: &Source) -> io::Result<PathBuf> {
        let path = TempDir::new_in(self.temporary_directory())?.keep().join(source.file_name());
        fs::write(&path, &source.text)?;
        Ok(path)
    }

    /// Returns the program that runs `command_line`, which must not be empty.
    pub fn wrap_command(&self, command_line: &[OsString]) -> Program {
        let source = command_line.iter().map(Path::new).find_map(|path| {
            Source::read(path, SourceLanguage::from_extension(path).filter(|_| path.is_file())?)
                .ok()
        });
        let files = Some(self.files.clone())
            .filter(|files| files.input.is_some() || files.output.is_some());
        let is_io_file = |argument: &OsString| {
            let mut names = self.files.input.iter().chain(&self.files.output);
            names.any(|name| name.as_os_str() == argument)
        };
        // With `files` the command runs in a temporary directory, where relative paths would break.
        let resolve_path =
            |argument: &OsString, may_be_path: bool| match std::path::absolute(argument) {
                Ok(path)
                    if files.is_some() && may_be_path && path.exists() && !is_io_file(argument) =>
                {
                    path.into()
                }
                _ => argument.clone(),
            };
        let executable = Path::new(&command_line[0]);
        let has_directory = executable.components().count() > 1;
        let language = SourceLanguage::from_interpreter(executable).or_else(|| {
            SourceLanguage::from_tag("cpp23").filter(|_| {
                command_line.len() == 1 && has_directory && is_native_executable(executable)
            })
        });
        let program = Program::new(resolve_path(&command_line[0], has_directory), &self.workspace)
            .with_arguments(command_line[1..].iter().map(|argument| resolve_path(argument, true)));
        Program { language, source: source.map(Arc::new), files, ..program }
    }
}

/// Whether `file` is machine code that gets no extended limits: neither a script nor built by Go.
fn is_native_executable(file: &Path) -> bool {
    let mut header = Vec::new();
    let magic: &[u8] = match env::consts::OS {
        "windows" => b"MZ",
        "macos" => b"\xcf\xfa\xed\xfe",
        _ => b"\x7fELF",
    };
    file.is_file()
        && fs::File::open(file)
            .and_then(|file| file.take(EXECUTABLE_HEADER_BYTES).read_to_end(&mut header))
            .is_ok()
        && header.starts_with(magic)
        // Go's linker puts its build ID near the start, in an ELF note or as text.
        && !header.windows(4).any(|bytes| matches!(bytes, b"Go\0\0" | b"\xff Go"))
}
