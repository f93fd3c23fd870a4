//! Standard output and standard error.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use wayfront::message::{Argument, Message};
use wayfront::{Reason, message};
use wayfront_formats::Note;
use wayfront_report::{Language, Out, Present, Stop, describe_stop_reason};

use crate::failure::{Exit, Failure, add_help};
use crate::language::get_language;

/// The file name that readers are given for standard input.
pub const STANDARD_INPUT_NAME: &str = "standard input";

/// Writes an answer to standard output, as text or as JSON.
pub fn present(answer: &impl Present, is_json: bool) -> Result<(), Failure> {
    print(|out| answer.write(out, is_json))
}

/// Writes a result to standard output. A broken pipe does not change the exit code.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<(), Failure> {
    ignore_broken_pipe(print_part(write))
}

pub fn ignore_broken_pipe(result: Result<(), Failure>) -> Result<(), Failure> {
    match result {
        Err(Failure::BrokenPipe) => Ok(()),
        other => other,
    }
}

/// Writes one result of many. It fails on a broken pipe, so that the rest are not computed.
pub fn print_part(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<(), Failure> {
    let stdout = io::stdout().lock();
    // Color is used on a terminal, unless `NO_COLOR` is set.
    let is_colored = AutoStream::choice(&stdout) != ColorChoice::Never;
    let mut stdout: Box<dyn Write> =
        if is_colored { Box::new(AutoStream::auto(stdout)) } else { Box::new(stdout) };
    let mut out = Out::new(&mut stdout, is_colored);
    out.language = get_language();
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::BrokenPipe,
        _ => message!("command-cannot-write-result", cause = Message::from_external(error)).into(),
    })
}

/// Prints `failure` and returns its exit code.
pub fn report_failure(failure: impl Into<Failure>) -> Exit {
    match failure.into() {
        Failure::Error(message) => {
            print_error(&message);
            Exit::BadInput
        }
        Failure::Stopped(stop) => {
            let reason = describe_stop_reason(stop.reason);
            let text = match stop.bound.as_u64() {
                Some(0 | 1) => reason,
                _ => message!("command-stop-with-bound", reason, bound = stop.bound.to_string()),
            };
            print_stop(&add_stop_help(text, &stop));
            Exit::Stopped
        }
        Failure::BrokenPipe => Exit::Success,
    }
}

/// Appends to `text` the option that raises the limit, and the advice of `stop`.
pub fn add_stop_help(text: Message, stop: &Stop) -> Message {
    let option = match stop.reason {
        Reason::Time => "--timeout",
        Reason::States => "--max-states",
        _ => "--max-memory",
    };
    let text = add_help(text, message!("command-raise-limit", option));
    stop.advice.iter().cloned().fold(text, add_help)
}

/// The notes that were printed since the last call of [`attach_notes`].
fn lock_notes() -> MutexGuard<'static, Vec<Message>> {
    static NOTES: Mutex<Vec<Message>> = Mutex::new(Vec::new());
    NOTES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn print_note(message: Message) {
    print_diagnostic("command-label-note", AnsiColor::Cyan, &message);
    lock_notes().push(message);
}

pub fn print_reader_notes(notes: &[Note]) {
    notes.iter().map(Note::to_message).for_each(print_note);
}

/// Adds `notes` to the JSON of `answer`: those printed since the previous answer, in English.
pub fn attach_notes(answer: &impl Present) -> impl Present {
    let notes: Vec<String> =
        lock_notes().drain(..).map(|note| Language::English.format(&note)).collect();
    WithNotes { answer, notes }
}

#[derive(Serialize)]
struct WithNotes<T, N> {
    #[serde(flatten)]
    answer: T,
    notes: N,
}

impl<T: Present> Present for WithNotes<&T, Vec<String>> {
    fn data(&self) -> impl Serialize {
        WithNotes { answer: self.answer.data(), notes: &self.notes }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        self.answer.text(out)
    }
}

pub fn print_stop(message: &Message) {
    print_diagnostic("command-label-stopped", AnsiColor::Yellow, message);
}

pub fn print_error(message: &Message) {
    print_diagnostic("command-label-error", AnsiColor::Red, message);
}

fn print_diagnostic(label_id: &'static str, color: AnsiColor, message: &Message) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let mut message = message.clone();
    localize_standard_input(&mut message);
    let [label, text] = [Message::new(label_id), message].map(|part| get_language().format(&part));
    // A failure to write to standard error cannot be reported.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

/// Readers take a file name as a string, which must stay English in JSON, so it is replaced here.
fn localize_standard_input(message: &mut Message) {
    for (name, argument) in &mut message.arguments {
        match argument {
            Argument::Text(text) if *name == "file" && text.as_str() == STANDARD_INPUT_NAME => {
                *argument = Argument::Message(message!("command-standard-input"));
            }
            Argument::Message(nested) => localize_standard_input(nested),
            _ => {}
        }
    }
}
