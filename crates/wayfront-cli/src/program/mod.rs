//! Builds and runs the user's program and a problem's own programs.

mod annotate;
mod build_config;
mod builder;
mod cache;
mod cached_build;
mod capture;
mod file_access;
mod headers;
mod hints;
mod jvm;
mod language;
mod run;
mod run_directory;
mod sanitizer;
mod source;
#[cfg(all(test, unix))]
mod tests;
mod tool;
mod toolchains;
mod workspace;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use wayfront::message;
use wayfront::message::Message;

use crate::failure::{Failure, add_help, make_file_error};
use crate::files;
use build_config::BuildConfig;
pub use build_config::Role;
pub use builder::{BuildOptions, Builder, Flags};
use language::LimitExtension;
pub use language::SourceLanguage;
use run::TemporaryFileError;
pub use run::{ResourceLimits, Run, Termination, TimeLimit};
use run_directory::IoFiles;
use source::Source;
use workspace::Workspace;

/// A command line that is executed without a shell.
#[derive(Clone)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    workspace: Arc<Workspace>,
    /// `None` for a command of an unknown language.
    language: Option<SourceLanguage>,
    source: Option<Arc<Source>>,
    /// A source that is copied to the directory of each run, for an interpreter.
    script: Option<Arc<Source>>,
    /// `None` for a command that the user built.
    build_config: Option<Arc<BuildConfig>>,
    /// The files in each run's temporary directory. With `None` it runs in the current directory.
    files: Option<IoFiles>,
}

impl Program {
    fn new(name: impl Into<OsString>, workspace: &Arc<Workspace>) -> Self {
        Self {
            name: name.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            workspace: workspace.clone(),
            language: None,
            source: None,
            script: None,
            build_config: None,
            files: None,
        }
    }

    pub fn with_arguments(
        mut self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    fn with_env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// Returns a problem's time and memory limits with Baekjoon's extension for the language.
    pub fn extend_limits(&self, time: Duration, memory: u64) -> (Duration, u64) {
        self.language
            .map_or(LimitExtension::MAX, SourceLanguage::limit_extension)
            .apply(time, memory)
    }

    pub fn language(&self) -> Option<SourceLanguage> {
        self.language
    }

    /// Whether the interpreter is Python but not PyPy.
    pub fn is_cpython(&self) -> bool {
        SourceLanguage::from_interpreter(self.name.as_ref()) == Some(SourceLanguage::Python)
    }

    /// Describes an `error` of [`Self::run`], with a likely fix.
    pub fn make_spawn_failure(&self, error: &io::Error) -> Failure {
        let name = files::format_path(&self.name);
        let is_local_file = std::path::Path::new(&self.name).is_file();
        let help = match error.kind() {
            io::ErrorKind::NotFound if is_local_file && !name.contains(std::path::is_separator) => {
                Some(message!("build-help-relative-path", name))
            }
            io::ErrorKind::NotFound if name.contains(' ') => Some(message!("build-help-no-shell")),
            io::ErrorKind::PermissionDenied if is_local_file => {
                Some(message!("build-help-source-file"))
            }
            _ => None,
        };
        let cause =
            match error.get_ref().and_then(|inner| inner.downcast_ref::<TemporaryFileError>()) {
                Some(inner) => {
                    message!("build-no-temporary-file", cause = Message::from_external(inner))
                }
                None => Message::from_external(error),
            };
        let text = message!("build-cannot-run", cause);
        make_file_error(&name, help.into_iter().fold(text, add_help))
    }
}
