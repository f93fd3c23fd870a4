//! The verdict of a check, as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use wayfront::message;
use wayfront::message::Message;
use wayfront_problems::judge::{Failure, Inconclusive, RunOutcome, Shrinking, TimeUsage};

use super::Check;
use super::data::Data;
use super::messages::{describe_note, describe_size, to_seconds};
use crate::{Out, Present, localize};

impl Present for Check<'_> {
    fn data(&self) -> impl Serialize {
        Data::new(self)
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let is_blank = match (&self.report.failure, &self.report.inconclusive) {
            (Some(failure), _) => self.write_failed(out, failure).map(|()| false)?,
            (None, None) => self.write_passed(out).map(|()| false)?,
            // The command prints the reason to standard error, as it does for every stop.
            (None, Some(Inconclusive { input: None, .. })) => true,
            (None, Some(Inconclusive { input: Some(input), origin, .. })) => {
                if let Some(origin) = origin {
                    writeln!(out, "({})", localize!(self.language, "check-origin", origin))?;
                }
                self.write_input(out, input).map(|()| false)?
            }
        };
        if !is_blank && !self.report.notes.is_empty() {
            writeln!(out)?;
        }
        self.report.notes.iter().try_for_each(|note| {
            writeln!(
                out,
                "{}",
                localize!(self.language, "check-note-line", note = describe_note(note))
            )
        })
    }
}

impl Check<'_> {
    fn write_passed(self, out: &mut Out) -> io::Result<()> {
        let (report, inputs) = (self.report, self.describe_input_count());
        let [smallest, largest] = (report.size_range)
            .map(|sizes| sizes.map(|size| self.language.format(&describe_size(size))))
            .unwrap_or_default();
        let summary = match (report.reached_limits, report.lacks_large_input) {
            (true, false) => message!("check-passed", inputs, smallest, largest),
            (true, true) => message!("check-passed-small-inputs", inputs, smallest, largest),
            (false, _) => message!("check-passed-below-limits", inputs, smallest, largest),
        };
        self.write_headline(out, "check-label-passed", AnsiColor::Green, &summary)?;
        if let Some(usage) = report.slowest_run {
            writeln!(out, "{}", self.language.format(&describe_slowest_run(usage)))?;
        }
        writeln!(out, "{}", localize!(self.language, "check-passed-caveat"))
    }

    fn write_failed(self, out: &mut Out, failure: &Failure) -> io::Result<()> {
        let label_id = match failure.result.outcome {
            RunOutcome::Output(_) => "check-label-wrong",
            RunOutcome::Crashed { .. } => "check-label-crashed",
            RunOutcome::OutOfTime { .. } => "check-label-slow",
            RunOutcome::OutOfMemory { .. } => "check-label-out-of-memory",
        };
        let summary_id = match failure.shrinking {
            Shrinking::Done => "check-failed",
            Shrinking::OutOfTime => "check-failed-partly-shrunk",
            Shrinking::NoValidator => "check-failed-no-validator",
            Shrinking::Skipped => "check-failed-sanitizer-only",
            Shrinking::TooSlow => "check-failed-too-slow",
        };
        let summary = message!(summary_id, inputs = self.describe_input_count());
        self.write_headline(out, label_id, AnsiColor::Red, &summary)?;
        self.write_failure(out, failure)?;
        self.write_causes(out, failure)?;

        if let Some(second) = &self.report.second {
            writeln!(out, "\n{}", localize!(self.language, "check-second-failure"))?;
            self.write_failure(out, second)?;
            self.write_causes(out, second)?;
        }
        self.format_advice().map_or(Ok(()), |advice| writeln!(out, "\n{advice}"))
    }

    /// Such as "12,345 inputs".
    fn describe_input_count(self) -> Message {
        let count = self.report.run_count;
        message!("check-input-count", count, digits = group_digits(count))
    }

    fn write_headline(
        self,
        out: &mut Out,
        label_id: &'static str,
        color: AnsiColor,
        summary: &Message,
    ) -> io::Result<()> {
        let colored = Style::new().bold().fg_color(Some(color.into()));
        let style = if out.is_colored { colored } else { Style::new() };
        let (label, summary) = (localize!(self.language, label_id), self.language.format(summary));
        writeln!(out, "{style}{label}:{style:#} {summary}")
    }
}

fn describe_slowest_run(TimeUsage { time, limit }: TimeUsage) -> Message {
    let seconds = format!("{:.2}", time.as_secs_f64());
    if time > limit {
        message!("check-slowest-run-over-limit", seconds, limit = to_seconds(limit))
    } else {
        message!("check-slowest-run", seconds, limit = to_seconds(limit))
    }
}

fn group_digits(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", group_digits(thousands), count % 1000),
    }
}
