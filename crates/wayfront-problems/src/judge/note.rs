//! What a report states besides its verdict.

use std::time::Duration;

use wayfront::message::Message;

use crate::inputs::InputSize;

/// A remark on a check, or an error in a problem's own programs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants document their fields")]
pub enum Note {
    /// The output for an input of this size was correct, but in time only if PyPy is assumed.
    CorrectOnlyWithJit(InputSize),
    /// A run was cancelled on a problem whose usual solution is too slow under CPython.
    UnfinishedWithoutJit,
    /// Only some of the worst-case inputs were run.
    WorstCasesOmitted,
    /// `input_count` inputs were skipped for the same reason as the `first`.
    SkippedInputs { first: SkippedInput, input_count: usize },
    /// A reference was removed because it fails on a sample.
    DroppedReference(SkippedInput),
    /// No reference is usable, and this is how one of them fails.
    BrokenReference(SkippedInput),
    /// The generator `name` ignores its seed.
    ConstantGenerator { name: String },
    /// The validator `name` accepts arbitrary text.
    PermissiveValidator { name: String },
    /// The checker `name` accepts arbitrary text.
    PermissiveChecker { name: String },
    /// A note that the caller of the judge adds.
    Custom(Message),
}

/// An input that could not be judged.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SkippedInput {
    /// The file, or the generator and seed, that it came from.
    pub origin: String,
    /// Why it could not be judged.
    pub skip: Skip,
}

/// Why an input was skipped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skip {
    /// The category, which decides the effect on the verdict.
    pub kind: SkipKind,
    /// The name of the problem's program that is responsible.
    pub tool: String,
    /// What that program did.
    pub detail: SkipDetail,
}

/// The categories of [`Skip`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SkipKind {
    /// The validator rejects the input.
    IllegalInput,
    /// A generator printed no input for one seed.
    NoInput,
    /// One of the problem's programs crashed or printed nothing.
    ToolCrashed,
    /// One of the problem's programs exceeded a limit.
    ToolOverLimit,
    /// A reference's output differs from another expected output.
    ReferenceDisagrees,
    /// The program exceeded a limit, but every reference is near that limit too.
    ReferenceNearLimit,
    /// The checker rejects the expected output.
    CheckerRejectsReference,
}

/// What the program named in a [`Skip`] did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants document their fields")]
pub enum SkipDetail {
    /// It printed this message, which may be empty.
    ToolMessage(String),
    /// It crashed. `last_error` is the last line of its standard error, and may be empty.
    Crashed { reason: Message, last_error: String },
    /// It exceeded this time limit.
    TimeLimit(Duration),
    /// It exceeded this memory limit, in bytes.
    MemoryLimit(u64),
    /// Its output is empty.
    EmptyOutput,
    /// Its output differs from the expected output in leading whitespace.
    IndentationDiffers,
    /// The first line of its output that differs is `actual`.
    LineDiffers { actual: String, expected: String },
}
