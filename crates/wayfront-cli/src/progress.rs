//! A spinner for a long search, and a progress bar for a batch.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use wayfront::message::{Argument, Message};
use wayfront::{Handle, Limits};
use wayfront_report::localize;

use crate::language::get_language;

/// Searches shorter than this show no spinner. Both durations are chosen for appearance.
const SPINNER_DELAY: Duration = Duration::from_millis(400);
const FRAME_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `search`, showing its progress if standard error is a terminal.
pub fn run_with_spinner<T>(limits: Limits, search: impl FnOnce(&Limits) -> T) -> T {
    if !io::stderr().is_terminal() {
        return search(&limits);
    }
    let handle = &Handle::new();
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel();
        // If the thread cannot be spawned, the search runs without a spinner.
        let _ = thread::Builder::new().spawn_scoped(scope, move || show_spinner(handle, &finished));
        search(&limits.handle(handle))
    })
}

/// A bar for `count` items, whose catalog ID is `unit_id`. It is shown only on a terminal, until
/// it is dropped.
pub fn create_bar(count: usize, unit_id: &'static str) -> ProgressBar {
    let bar = ProgressBar::new(count as u64);
    if bar.is_hidden() {
        return bar;
    }
    // indicatif replaces these placeholders each time it draws the bar.
    let [fraction, eta] = ["{human_pos}/{human_len}", "{eta}"]
        .map(|placeholder| Argument::Formatted(placeholder.into()));
    let status = localize!(
        get_language(),
        "command-progress-bar",
        fraction,
        eta,
        unit = Message::new(unit_id)
    );
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {status}"));
    bar.with_style(style.expect("the template is well formed"))
}

fn show_spinner(handle: &Handle, finished: &Receiver<()>) {
    let start_time = Instant::now();
    if finished.recv_timeout(SPINNER_DELAY) != Err(Timeout) {
        return;
    }
    let spinner = ProgressBar::new_spinner();
    while finished.recv_timeout(FRAME_INTERVAL) == Err(Timeout) {
        let (states, seconds) =
            (HumanCount(handle.states()).to_string(), start_time.elapsed().as_secs());
        spinner.set_message(localize!(get_language(), "command-progress-search", states, seconds));
        spinner.tick();
    }
    spinner.finish_and_clear();
}
