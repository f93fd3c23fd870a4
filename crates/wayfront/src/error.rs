//! Invalid queries and failed searches. An unreachable goal is an [`Outcome`](crate::Outcome).

use crate::message;
use crate::message::Message;
use crate::position::Position;
use crate::term::Term;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An invalid query, or a search that cannot continue.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A quantity lies outside what Wayfront accepts.
    #[error("{what} is {value}, but must be from {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// The quantity, such as "the number of rows".
        what: &'static str,
        #[doc(hidden)]
        term: Term,
        /// The value that was given.
        value: u64,
        /// The minimum value accepted.
        min: u64,
        /// The maximum value accepted.
        max: u64,
    },
    /// A position is not on the grid.
    #[error(
        "{what} {},{} is off the grid, whose rows are 0 to {} and columns 0 to {}",
        position.0, position.1, rows - 1, columns - 1
    )]
    #[non_exhaustive]
    OffGrid {
        /// Which position, such as "the start".
        what: &'static str,
        #[doc(hidden)]
        term: Term,
        /// The position that was given.
        position: Position,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        columns: usize,
    },
    /// A start is on a cell that cannot be entered.
    #[error("the start {},{} is on a wall", position.0, position.1)]
    #[non_exhaustive]
    BlockedStart {
        /// The start that was given.
        position: Position,
    },
    /// Stone 1, where every route starts, is banned.
    #[error("stone 1 is banned, but every route starts there")]
    BannedStart,
    /// A level or its rules are invalid.
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidLevel {
        /// What is wrong.
        reason: String,
        #[doc(hidden)]
        message: Box<Message>,
    },
    /// A budget is used but not declared.
    #[error("there is no budget named {name:?}")]
    #[non_exhaustive]
    UnknownBudget {
        /// The name that was used.
        name: String,
    },
    /// A graph, or a constraint on it, is invalid.
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidGraph {
        /// What is wrong.
        reason: String,
        #[doc(hidden)]
        message: Box<Message>,
    },
    /// A raster, or a query on it, is invalid.
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidRaster {
        /// What is wrong.
        reason: String,
        #[doc(hidden)]
        message: Box<Message>,
    },
    /// A value for a graph is negative, too long or not a number.
    #[error("{value:?} {reason}")]
    #[non_exhaustive]
    InvalidValue {
        /// The value, as it prints.
        value: String,
        /// What is wrong with it, such as "is negative".
        reason: &'static str,
        #[doc(hidden)]
        term: Term,
    },
    /// A query names a column that the graph lacks.
    #[error("there is no column named {name:?}")]
    #[non_exhaustive]
    UnknownColumn {
        /// The name that was used.
        name: String,
    },
    /// A column's values are too far apart in size to be added exactly.
    #[error("the sum of the column {name:?} needs more than 37 digits; round its values")]
    #[non_exhaustive]
    ColumnOverflow {
        /// The column.
        name: String,
    },
    /// A column with a negative value is minimised, limited or given a window. It can only be a tank.
    #[error("the column {name:?} has negative values, so it can only be a tank")]
    #[non_exhaustive]
    NegativeColumn {
        /// The column.
        name: String,
    },
    /// A query combines options that cannot be answered together.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// Which options, and why.
        reason: String,
        #[doc(hidden)]
        message: Box<Message>,
    },
    /// A move's cost is negative or NaN.
    #[error("move cost must be non-negative, got {cost}")]
    #[non_exhaustive]
    InvalidCost {
        /// The cost, as it prints.
        cost: String,
    },
    /// A lower bound is NaN.
    #[error("a lower bound is NaN")]
    InvalidBound,
    /// A search's predecessors name a move that its successors lack, or at another cost.
    #[error("the predecessors give a move that the successors do not give at that cost")]
    InvalidPredecessor,
    /// A sum of costs does not fit their type.
    #[error("the cost of a route does not fit in {type_name}")]
    #[non_exhaustive]
    CostOverflow {
        /// The type of the costs.
        type_name: &'static str,
    },
    /// A number of routes does not fit in `u128`.
    #[error("there are more than 2^128 cheapest routes")]
    CountOverflow,
    /// A place's number is not below the count of places.
    #[error("a place has the number {index}, but numbers must be below {count}")]
    #[non_exhaustive]
    PlaceOutOfRange {
        /// The place's number.
        index: usize,
        /// The count that was declared.
        count: usize,
    },
    /// A search needs more states than a 32-bit index can address.
    #[error("state count exceeds the 32-bit index limit")]
    TooManyStates,
    /// An allocation failed.
    #[error("out of memory: failed to allocate {bytes} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the request.
        bytes: usize,
    },
}

impl Error {
    pub(crate) fn off_grid(term: Term, position: Position, rows: usize, columns: usize) -> Self {
        Self::OffGrid { what: term.english(), term, position, rows, columns }
    }

    pub(crate) fn invalid_value(value: String, term: Term) -> Self {
        Self::InvalidValue { value, reason: term.english(), term }
    }

    pub(crate) fn invalid_level(message: Message) -> Self {
        Self::InvalidLevel { reason: message.to_english(), message: message.into() }
    }

    pub(crate) fn invalid_graph(message: Message) -> Self {
        Self::InvalidGraph { reason: message.to_english(), message: message.into() }
    }

    pub(crate) fn invalid_raster(message: Message) -> Self {
        Self::InvalidRaster { reason: message.to_english(), message: message.into() }
    }

    pub(crate) fn unsupported(message: Message) -> Self {
        Self::Unsupported { reason: message.to_english(), message: message.into() }
    }

    /// This error as data, for translation.
    #[doc(hidden)]
    pub fn to_message(&self) -> Message {
        let message = match self {
            Self::InvalidLevel { message, .. }
            | Self::InvalidGraph { message, .. }
            | Self::InvalidRaster { message, .. }
            | Self::Unsupported { message, .. } => return Message::clone(message),
            Self::OutOfRange { term, value, min, max, .. } => {
                message!("core-out-of-range", what = term.to_message(), value, min, max)
            }
            Self::OffGrid { term, position: (row, column), rows, columns, .. } => message!(
                "core-off-grid",
                what = term.to_message(),
                row,
                column,
                last_row = rows - 1,
                last_column = columns - 1
            ),
            Self::BlockedStart { position: (row, column) } => {
                message!("core-blocked-start", row, column)
            }
            Self::BannedStart => message!("core-banned-start"),
            Self::UnknownBudget { name } => message!("core-unknown-budget", name),
            Self::InvalidValue { value, term, .. } => {
                message!("core-invalid-value", value, reason = term.to_message())
            }
            Self::UnknownColumn { name } => message!("core-unknown-column", name),
            Self::ColumnOverflow { name } => message!("core-column-overflow", name),
            Self::NegativeColumn { name } => message!("core-negative-column", name),
            Self::InvalidCost { cost } => message!("core-invalid-cost", cost),
            Self::InvalidBound => message!("core-invalid-bound"),
            Self::InvalidPredecessor => message!("core-invalid-predecessor"),
            Self::CostOverflow { type_name } => message!("core-cost-overflow", type_name),
            Self::CountOverflow => message!("core-count-overflow"),
            Self::PlaceOutOfRange { index, count } => {
                message!("core-place-out-of-range", index, count)
            }
            Self::TooManyStates => message!("core-too-many-states"),
            Self::OutOfMemory { bytes } => message!("core-out-of-memory", bytes),
        };
        message.with_english(self.to_string())
    }
}

/// Returns [`Error::OutOfRange`] unless `value` is in `min..=max`.
pub(crate) fn check_range(term: Term, value: u64, min: u64, max: u64) -> Result<()> {
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(Error::OutOfRange { what: term.english(), term, value, min, max })
    }
}
