//! `wayfront init`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use wayfront::message::Message;
use wayfront::{Reason, message};
use wayfront_formats::{FirstRules, MapOptions, init};
use wayfront_report::Stop;

use crate::failure::Failure;
use crate::limits::LimitOptions;
use crate::{files, input, output};

pub const HELP: &str = "Example:
  wayfront init town.tmx > rules.toml
  wayfront audit town.tmx --rules rules.toml";

#[derive(clap::Args)]
pub struct Options {
    /// The map; standard input if it is `-`
    map: PathBuf,
    /// Write the rules to this new file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    // Rules are edited by hand, so they are never replaced.
    if let Some(path) = options.output.as_ref().filter(|path| path.symlink_metadata().is_ok()) {
        return Err(message!("command-rules-exist", path = path.to_string_lossy()).into());
    }
    let (path, max_bytes) = (options.map.clone(), options.limits.memory());
    let rules = match options.limits.timeout {
        Some(timeout) => run_with_timeout(timeout, move || generate_rules(&path, max_bytes)),
        None => generate_rules(&path, max_bytes),
    }?;
    output::print_reader_notes(&rules.notes);
    match &options.output {
        Some(path) => files::save(path, |out| out.write_all(rules.text.as_bytes())),
        None => output::print(|out| out.write_all(rules.text.as_bytes())),
    }
}

fn generate_rules(path: &Path, max_bytes: u64) -> Result<FirstRules, Failure> {
    let (bytes, options) =
        (input::read_bytes(path, max_bytes)?, MapOptions::default().within(max_bytes));
    Ok(init(&input::get_name(path), &bytes, path.parent(), &options)?)
}

/// Readers cannot be cancelled, so after `timeout` the thread of `job` runs until the process exits.
fn run_with_timeout<T: Send + 'static>(
    timeout: Duration,
    job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(job())).map_err(|error| {
        message!("command-cannot-spawn-thread", cause = Message::from_external(error))
    })?;
    match receiver.recv_timeout(timeout) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(Stop::new(Reason::Time, 0).into()),
        Err(RecvTimeoutError::Disconnected) => panic!("the reader thread panicked"),
    }
}
