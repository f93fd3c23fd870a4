//! The progress indicator of a check.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};
use wayfront_problems::judge::Progress;
use wayfront_report::{Language, localize};

/// Shows a check's progress on a terminal, until it is dropped.
pub struct Spinner {
    bar: ProgressBar,
    language: Language,
}

impl Spinner {
    pub fn new(language: Language) -> Self {
        let spinner = Self { bar: ProgressBar::new_spinner(), language };
        spinner.show_progress(Progress { run_count: 0, is_shrinking: false });
        if !spinner.bar.is_hidden() {
            spinner.bar.enable_steady_tick(Duration::from_millis(100));
        }
        spinner
    }

    pub fn show_progress(&self, Progress { run_count, is_shrinking }: Progress) {
        let id = if is_shrinking { "check-progress-shrinking" } else { "check-progress-searching" };
        let count = HumanCount(run_count as u64).to_string();
        self.bar.set_message(localize!(self.language, id, count));
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
