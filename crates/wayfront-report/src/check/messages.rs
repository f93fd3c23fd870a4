//! Maps the judge's enums to catalog messages.

use std::time::Duration;

use wayfront::message;
use wayfront::message::{Argument, Message};
use wayfront_problems::judge::{
    Cause, Dimension, InconclusiveReason, InputSize, MIN_INPUT_COUNT, Note, RunOutcome, RunResult,
    SkipDetail, SkipKind, SkippedInput,
};

/// A run that was killed later than this multiple of its limit is reported with its own time.
const MAX_KILL_DELAY_FACTOR: f64 = 1.1;

/// Returns the description of `cause`, and its fix.
pub(super) fn describe_cause(cause: Cause) -> [Message; 2] {
    let ids = match cause {
        Cause::SmallInfinity => ["mistake-small-infinity", "mistake-small-infinity-fix"],
        Cause::Overflow => ["mistake-overflow", "mistake-overflow-fix"],
        Cause::Whitespace => ["mistake-whitespace", "mistake-whitespace-fix"],
        Cause::DebugLines => ["mistake-debug-lines", "mistake-debug-lines-fix"],
        Cause::ExtraLines => ["mistake-extra-lines", "mistake-extra-lines-fix"],
        Cause::StaleState => ["mistake-stale-state", "mistake-stale-state-fix"],
        Cause::Backtracking => ["mistake-backtracking", "mistake-backtracking-fix"],
        Cause::LateMarking => ["mistake-late-marking", "mistake-late-marking-fix"],
        Cause::ListAsQueue => ["mistake-list-as-queue", "mistake-list-as-queue-fix"],
        Cause::Listed { description_id, fix_id } => [description_id, fix_id],
        Cause::OffByOne(dimension) => {
            let dimension = match dimension {
                Dimension::Rows => "rows",
                Dimension::Columns => "columns",
                Dimension::Number => "number",
            };
            return [message!("mistake-off-by-one", dimension), message!("mistake-off-by-one-fix")];
        }
    };
    ids.map(Message::new)
}

pub(super) fn describe_size(size: InputSize) -> Message {
    match size {
        InputSize::Grid { rows, columns, k: None } => message!("check-size-grid", rows, columns),
        InputSize::Grid { rows, columns, k: Some(k) } => {
            message!("check-size-grid-with-k", rows, columns, k)
        }
        InputSize::Stones(count) => message!("check-size-stones", count),
        InputSize::Amount(amount) => message!("check-size-amount", amount),
        InputSize::Interval { from, to } => message!("check-size-interval", from, to),
        InputSize::Text { line_count, byte_count } => {
            message!("check-size-text", line_count, byte_count)
        }
    }
}

/// The text of `note`, without a full stop.
pub fn describe_note(note: &Note) -> Message {
    match note {
        Note::CorrectOnlyWithJit(size) => {
            message!("check-correct-only-with-jit", size = describe_size(*size))
        }
        Note::UnfinishedWithoutJit => message!("check-unfinished-without-jit"),
        Note::WorstCasesOmitted => message!("check-worst-cases-omitted"),
        Note::SkippedInputs { first, input_count } => {
            message!("check-skipped-inputs", input_count, reason = describe_skip(first))
        }
        Note::DroppedReference(skipped) => {
            message!("check-dropped-reference", reason = describe_skip(skipped))
        }
        Note::BrokenReference(skipped) => describe_skip(skipped),
        Note::ConstantGenerator { name } => message!("check-constant-generator", name),
        Note::PermissiveValidator { name } => message!("check-permissive-validator", name),
        Note::PermissiveChecker { name } => message!("check-permissive-checker", name),
        Note::Custom(message) => message.clone(),
    }
}

fn describe_skip(SkippedInput { origin, skip }: &SkippedInput) -> Message {
    let tool = &skip.tool;
    let reason = match skip.kind {
        SkipKind::IllegalInput => message!("check-skip-illegal-input", tool, origin),
        SkipKind::NoInput | SkipKind::ToolCrashed | SkipKind::ToolOverLimit => {
            message!("check-skip-tool-failed", tool, origin)
        }
        SkipKind::ReferenceDisagrees => message!("check-skip-reference-disagrees", tool, origin),
        SkipKind::ReferenceNearLimit => message!("check-skip-reference-near-limit", tool, origin),
        SkipKind::CheckerRejectsReference => {
            message!("check-skip-checker-rejects-reference", tool, origin)
        }
    };
    let detail = match &skip.detail {
        SkipDetail::ToolMessage(text) if text.is_empty() => return reason,
        SkipDetail::ToolMessage(text) => Message::from_external(text),
        SkipDetail::Crashed { reason, last_error } if last_error.is_empty() => reason.clone(),
        SkipDetail::Crashed { reason, last_error } => {
            message!("check-tool-crash", reason, last_error)
        }
        SkipDetail::TimeLimit(limit) => {
            message!("check-tool-time-limit", seconds = limit.as_secs_f64())
        }
        SkipDetail::MemoryLimit(limit) => {
            message!("check-tool-memory-limit", megabytes = limit >> 20)
        }
        SkipDetail::EmptyOutput => message!("check-tool-empty-output"),
        SkipDetail::IndentationDiffers => message!("check-tool-indentation"),
        SkipDetail::LineDiffers { actual, expected } => {
            message!("check-tool-line", actual, expected)
        }
    };
    message!("check-skip-with-detail", reason, detail)
}

/// One line that states why a check is inconclusive.
pub fn describe_inconclusive(reason: &InconclusiveReason) -> Message {
    let min_count = MIN_INPUT_COUNT;
    match reason {
        InconclusiveReason::Interrupted { input_count } => {
            message!("check-interrupted", input_count)
        }
        InconclusiveReason::UnfinishedRun { time } => {
            message!("check-unfinished-run", seconds = time.as_secs_f64())
        }
        InconclusiveReason::UnjudgedInput { origin } => message!("check-unjudged-input", origin),
        InconclusiveReason::TooFewInputs { input_count } => {
            message!("check-too-few-inputs", min_count, input_count)
        }
        InconclusiveReason::ClockSeededGenerator { name, input_count } => {
            message!("check-clock-seeded-generator", min_count, input_count, name)
        }
        InconclusiveReason::WithinMargin { time, limit } => {
            let seconds = format!("{:.2}", time.as_secs_f64());
            message!("check-within-margin", seconds, limit = limit.as_secs_f64())
        }
        InconclusiveReason::ToolLimit(skipped) => describe_skip(skipped),
        InconclusiveReason::UnreproducedFailure => message!("check-unreproduced-failure"),
    }
}

/// The `help:` lines that follow [`describe_inconclusive`].
pub fn list_help_lines(reason: &InconclusiveReason) -> Vec<Message> {
    let ids: &[_] = match reason {
        InconclusiveReason::Interrupted { .. }
        | InconclusiveReason::ClockSeededGenerator { .. } => &[],
        InconclusiveReason::UnfinishedRun { .. } => {
            &["check-help-infinite-loop", "check-help-unfinished-run"]
        }
        InconclusiveReason::UnjudgedInput { .. } | InconclusiveReason::TooFewInputs { .. } => {
            &["check-help-more-time"]
        }
        InconclusiveReason::WithinMargin { .. } => &["check-help-within-margin"],
        InconclusiveReason::ToolLimit(_) => &["check-help-tool-limit"],
        InconclusiveReason::UnreproducedFailure => &["check-help-unreproduced-failure"],
    };
    ids.iter().map(|id| message!("check-help-line", help = Message::new(id))).collect()
}

/// Describes a crash or an exceeded limit, or returns `None` if the run has an output.
///
/// The program's standard error is not escaped, since the JSON form reproduces it exactly.
pub(super) fn describe_run_error(result: &RunResult) -> Option<Message> {
    Some(match &result.outcome {
        RunOutcome::Output(_) => return None,
        RunOutcome::Crashed { reason, errors } if errors.is_empty() => reason.clone(),
        RunOutcome::Crashed { reason, errors } => {
            message!(
                "check-crash-with-errors",
                reason,
                errors = Argument::Formatted(errors.clone())
            )
        }
        &RunOutcome::OutOfTime { limit, was_stopped } => {
            let is_far_over = result.time > limit.mul_f64(MAX_KILL_DELAY_FACTOR);
            let (seconds, limit) = (format!("{:.1}", result.time.as_secs_f64()), to_seconds(limit));
            match (was_stopped, is_far_over) {
                (true, false) => message!("check-timeout", limit),
                (true, true) => message!("check-timeout-after-margin", seconds, limit),
                (false, _) => message!("check-late-answer", seconds, limit),
            }
        }
        &RunOutcome::OutOfMemory { limit } if result.peak_memory > limit => {
            let peak = format_bytes(result.peak_memory);
            message!("check-memory-limit-with-peak", limit = format_bytes(limit), peak)
        }
        &RunOutcome::OutOfMemory { limit } => {
            message!("check-memory-limit", limit = format_bytes(limit))
        }
    })
}

/// Rounds to the millisecond.
pub(super) fn to_seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

/// Uses the judges' units, where a megabyte is 2^20 bytes.
fn format_bytes(byte_count: u64) -> String {
    match byte_count >> 20 {
        0 => format!("{} KB", byte_count.div_ceil(1024)),
        megabytes => format!("{megabytes} MB"),
    }
}
