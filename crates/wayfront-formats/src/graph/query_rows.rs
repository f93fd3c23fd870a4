//! The result of reading a file of queries.

use wayfront::graph::Value;

use crate::Note;

/// A file of queries that was read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GraphQueries {
    /// Its rows, in order.
    pub rows: Vec<GraphQuery>,
    /// What was skipped or inferred.
    pub notes: Vec<Note>,
}

/// One row of a file of queries.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphQuery {
    /// The start.
    pub from: usize,
    /// The goal.
    pub to: usize,
    /// Upper limits, each with its column as the graph spells it.
    pub max: Vec<(String, Value)>,
    /// The row's 1-based line number.
    pub line: usize,
}
