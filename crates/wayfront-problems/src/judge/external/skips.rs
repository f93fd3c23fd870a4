//! Records skipped inputs, and classifies their effect on the verdict.

use crate::judge::note::{Note, Skip, SkipDetail, SkipKind, SkippedInput};
use crate::judge::report::{RunOutcome, RunResult};

/// The maximum number of characters that are quoted from a tool's message.
const MAX_QUOTED_LENGTH: usize = 200;

impl SkipKind {
    /// Whether a legal input was left unjudged by an error in the problem's programs.
    pub(super) fn is_problem_error(self) -> bool {
        matches!(self, Self::ToolCrashed | Self::ReferenceDisagrees | Self::CheckerRejectsReference)
    }

    /// Whether a legal input was left unjudged by a limit, which may depend on the machine.
    pub(super) fn is_inconclusive(self) -> bool {
        matches!(self, Self::ToolOverLimit | Self::ReferenceNearLimit)
    }
}

impl Skip {
    pub(super) fn new(kind: SkipKind, tool: &str, tool_message: &str) -> Self {
        let detail = SkipDetail::ToolMessage(quote_last_line(tool_message));
        Self { kind, tool: tool.to_owned(), detail }
    }

    pub(super) fn from_failed_run(tool: &str, result: &RunResult) -> Self {
        let (kind, detail) = match &result.outcome {
            RunOutcome::Crashed { reason, errors } => {
                let (reason, last_error) = (reason.clone(), quote_last_line(errors));
                (SkipKind::ToolCrashed, SkipDetail::Crashed { reason, last_error })
            }
            &RunOutcome::OutOfTime { limit, .. } => {
                (SkipKind::ToolOverLimit, SkipDetail::TimeLimit(limit))
            }
            &RunOutcome::OutOfMemory { limit } => {
                (SkipKind::ToolOverLimit, SkipDetail::MemoryLimit(limit))
            }
            RunOutcome::Output(_) => (SkipKind::ToolCrashed, SkipDetail::EmptyOutput),
        };
        Self { kind, tool: tool.to_owned(), detail }
    }

    pub(super) fn with_origin(self, origin: &str) -> SkippedInput {
        SkippedInput { origin: origin.to_owned(), skip: self }
    }
}

/// The last line of a message, which is where Python and testlib put the cause.
pub(super) fn quote_last_line(message: &str) -> String {
    message.trim().lines().last().unwrap_or_default().chars().take(MAX_QUOTED_LENGTH).collect()
}

/// The first skipped input of each kind for each tool, with the number of such inputs.
#[derive(Default)]
pub(super) struct SkipLog(Vec<(SkippedInput, usize)>);

impl SkipLog {
    pub(super) fn add(&mut self, skipped: SkippedInput) {
        for (first, input_count) in &mut self.0 {
            if first.skip.kind == skipped.skip.kind && first.skip.tool == skipped.skip.tool {
                *input_count += 1;
                return;
            }
        }
        self.0.push((skipped, 1));
    }

    pub(super) fn has_problem_error(&self) -> bool {
        self.0.iter().any(|(first, _)| first.skip.kind.is_problem_error())
    }

    pub(super) fn append_notes(&self, notes: &mut Vec<Note>) {
        for &(ref first, input_count) in &self.0 {
            notes.push(Note::SkippedInputs { first: first.clone(), input_count });
        }
    }
}
