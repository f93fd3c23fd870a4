//! The mistakes that a diagnosis can identify.

use crate::inputs::Dimension;

/// A known mistake. `wayfront-report` has its description and its fix.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A real answer can reach the value that the program uses for infinity.
    SmallInfinity,
    /// Each wrong number is the expected one truncated to 32 bits.
    Overflow,
    /// The output has the expected tokens.
    Whitespace,
    /// The last line is the expected one-line answer.
    DebugLines,
    /// The output ends with the expected output, which may have several lines.
    ExtraLines,
    /// An input of several test cases fails, though each case passes on its own.
    StaleState,
    /// The program fails only when this dimension is at its limit.
    OffByOne(Dimension),
    /// The search enumerates every path.
    Backtracking,
    /// The search marks a cell when it is dequeued.
    LateMarking,
    /// The search pops from the front of an array.
    ListAsQueue,
    /// A mistake from a table: a problem's own, or one that the caller finds in the source.
    Listed {
        /// The message ID of the description.
        description_id: &'static str,
        /// The message ID of the fix.
        fix_id: &'static str,
    },
}

impl Cause {
    /// A [`Listed`](Self::Listed) mistake.
    pub const fn from_ids(description_id: &'static str, fix_id: &'static str) -> Self {
        Self::Listed { description_id, fix_id }
    }
}
