//! Failures and exit codes.

use wayfront::message::Message;
use wayfront::{Reason, message};
use wayfront_formats::ErrorKind;
use wayfront_report::{Status, Stop};

pub const EXIT_CODES: &str = "Exit codes:
    0  success; for solve and explain, also when there is no route
    1  route, graph: no route, or a length that differs from --scen's
       audit: a level is unsolvable or has a softlock
       check: a failing input
    2  bad input or usage, or a file that cannot be read or written
    3  stopped by --timeout, --max-states or --max-memory
       check: too little evidence for a pass
  130  interrupted by Ctrl-C";

/// The exit codes. If several apply, the greatest is returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// No route, a defect in a level or a failing input.
    NegativeResult = 1,
    BadInput = 2,
    Stopped = 3,
    /// What shells report after Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    /// Invalid input, or a system error.
    Error(Message),
    Stopped(Stop),
    /// The reader of standard output has closed it.
    BrokenPipe,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Success,
            Status::Unreachable => Self::NegativeResult,
            Status::Stopped => Self::Stopped,
        }
    }
}

/// Appends a `help:` line to `error`.
pub fn add_help(error: Message, help: Message) -> Message {
    message!("error-with-help", error, help)
}

/// An error in the file called `file`.
pub fn make_file_error(file: &str, text: Message) -> Failure {
    message!("in-file", file, text).into()
}

pub fn join_lines(first: Message, second: Message) -> Message {
    message!("command-lines", first, second)
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Error(message)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<wayfront::Error> for Failure {
    fn from(error: wayfront::Error) -> Self {
        Self::Error(error.to_message())
    }
}

impl From<wayfront_formats::Error> for Failure {
    fn from(error: wayfront_formats::Error) -> Self {
        match error.kind() {
            ErrorKind::TooLong => Stop::new(Reason::Memory, 0).into(),
            _ => Self::Error(error.to_message()),
        }
    }
}

/// The system's text for `error`, with a catalog ID if it is a common one.
pub fn describe_io_error(error: &std::io::Error) -> Message {
    let message = Message::from_external(error);
    let id = match error.kind() {
        std::io::ErrorKind::NotFound => "core-io-not-found",
        std::io::ErrorKind::PermissionDenied => "core-io-permission-denied",
        std::io::ErrorKind::IsADirectory => "core-io-is-directory",
        _ => message.id,
    };
    Message { id, ..message }
}
