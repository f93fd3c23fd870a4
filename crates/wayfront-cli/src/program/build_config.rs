//! The inputs of one build, and its errors.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wayfront::message;
use wayfront::message::Message;

use super::source::Source;
use super::workspace::Workspace;
use crate::failure::{Failure, add_help, make_file_error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The user's program.
    Checked,
    Reference,
    /// A generator, validator or checker.
    Tool,
}

pub struct BuildConfig {
    pub workspace: Arc<Workspace>,
    pub source: Arc<Source>,
    /// The file that is compiled, alone in a temporary directory.
    pub source_copy: PathBuf,
    pub role: Role,
    pub include_directories: Vec<PathBuf>,
    /// The user's compiler flags. They are passed last, so they override the defaults.
    pub user_flags: Vec<String>,
}

impl BuildConfig {
    /// A problem's own programs may include headers from their directory, such as `testlib.h`.
    pub fn header_directory(&self) -> Option<&Path> {
        self.source.path.parent().filter(|_| self.role != Role::Checked)
    }

    /// Prefixes `message` with the name of the source file.
    pub fn make_failure(&self, message: Message) -> Failure {
        make_file_error(&self.source.name, message)
    }

    pub fn make_io_failure(&self, error: io::Error) -> Failure {
        self.make_failure(message!("build-io-error", cause = Message::from_external(error)))
    }

    pub fn make_missing_tool_failure(&self, cause: Message) -> Failure {
        self.make_failure(add_help(cause, message!("build-help-command")))
    }
}
