//! The problem, its answer, and notes on what the explanation omits.

use wayfront::record::Trace;
use wayfront_problems::judge::Verdict;

use super::context::{ExplanationFormatter, MAX_SENTENCE_LENGTH, sanitize_name, truncate_text};
use crate::check::Check;
use crate::describe::{self, Cost, EventLine};
use crate::explain::board_layout::BoardLayout;
use crate::explain::subject::{SampledRoute, is_complete};
use crate::localize;
use crate::routes::group_events;

const MAX_EVENTS: usize = 500;

impl ExplanationFormatter<'_> {
    /// Korean readers know a problem by its number, and others by its name.
    pub fn format_title(&self) -> String {
        let name = self.subject.name;
        match self.subject.number {
            Some(number) => localize!(self, "explain-problem-title", name, number),
            None => localize!(self, "explain-level-title", name),
        }
    }

    /// The label and the text of each finding of `check` on the user's mistake.
    pub fn format_findings(&self) -> Vec<[String; 2]> {
        let check = self.subject.check.map(|check| Check { language: self.language, ..check });
        check.map_or(Vec::new(), Check::list_findings)
    }

    /// The first [`MAX_EVENTS`] events of a level's route.
    pub fn format_events(&self) -> Vec<EventLine> {
        let Some((level, route)) = &self.subject.level_route else { return Vec::new() };
        let lines = describe::format_events(level, route, self.language).take(MAX_EVENTS);
        lines
            .map(|line| EventLine { text: truncate_text(&line.text, MAX_SENTENCE_LENGTH), ..line })
            .collect()
    }

    pub fn format_question(&self) -> String {
        let (start, goal) = match self.subject.layout {
            BoardLayout::Line { start, goal, .. } => (start, goal),
            BoardLayout::Stones(stones) => (1, stones.count().into()),
            BoardLayout::Grid(_) => (0, 0),
        };
        let limit = self.subject.resource_limit;
        localize!(self, self.subject.messages.question, limit, start, goal)
    }

    /// The correct answer, and after a check what the user's program did instead.
    pub fn format_answer(&self) -> String {
        let answer = match (self.format_expected_answer(), self.subject.no_route) {
            (Some(answer), None) => localize!(self, "explain-level-answer", answer),
            (Some(answer), _) => localize!(self, "explain-answer", answer),
            (None, None) => localize!(self, "explain-level-no-route"),
            (None, Some(value)) => localize!(self, self.subject.messages.no_answer, value),
        };
        let Some(failure) = self.subject.failure() else { return answer };
        let output = sanitize_name(failure.output().trim());
        match failure.verdict() {
            Verdict::Crashed => localize!(self, "explain-program-crashed", answer),
            Verdict::Slow => localize!(self, "explain-program-slow", answer),
            Verdict::Wrong if output.is_empty() => {
                localize!(self, "explain-program-silent", answer)
            }
            Verdict::Wrong => localize!(self, "explain-program-wrong", answer, output),
        }
    }

    pub(super) fn format_expected_answer(&self) -> Option<String> {
        let answer = self.subject.answer.as_ref()?;
        // A count of coins can be too large for a float.
        match answer.as_u64() {
            Some(value) => Some(localize!(self, self.subject.messages.answer, value)),
            None => answer.as_f64().map(|answer| self.format_with_unit(answer)),
        }
    }

    /// Such as "7 cells".
    pub(super) fn format_with_unit(&self, answer: f64) -> String {
        let messages = self.subject.messages;
        let value = Cost(if messages.is_weighted { answer } else { answer.trunc() });
        localize!(self, messages.answer, value)
    }

    /// The answer of one search, for a table cell.
    pub fn format_result(&self, trace: &Trace) -> String {
        match self.subject.get_trace_answer(trace) {
            Some(answer) => self.format_with_unit(answer),
            None if is_complete(trace) => localize!(self, self.subject.messages.no_answer_short),
            None => localize!(self, "explain-truncated"),
        }
    }

    /// Notes on what the page omits.
    pub fn format_page_notes(&self, is_summary: bool) -> Vec<String> {
        let mut notes = Vec::from_iter(is_summary.then(|| localize!(self, "explain-note-summary")));
        let SampledRoute { cell_indices, length } = &self.subject.route;
        let sample_count = cell_indices.len() as u64;
        if sample_count < *length {
            notes.push(localize!(self, "explain-note-sampled-route", sample_count, length));
        }
        let level_route = self.subject.level_route.as_ref();
        let event_count = level_route.map_or(0, |(_, route)| group_events(route).count());
        if event_count > MAX_EVENTS {
            notes.push(localize!(
                self,
                "explain-note-events",
                event_count,
                listed_count = MAX_EVENTS
            ));
        }
        notes.extend(self.format_truncation_note());
        notes
    }

    /// A note on which state counts are only lower bounds.
    pub fn format_truncation_note(&self) -> Option<String> {
        if !is_complete(&self.subject.record.pruned) {
            return Some(localize!(self, "explain-note-pruned-truncated"));
        }
        let is_any_truncated = self.subject.traces().iter().any(|(_, trace)| !is_complete(trace));
        is_any_truncated.then(|| localize!(self, "explain-note-truncated"))
    }
}
