//! The options of the graph readers.

/// Options for [`read_graph`](crate::read_graph).
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct GraphOptions {
    pub(super) undirected: bool,
    pub(super) named_cost: bool,
    pub(super) max_bytes: Option<u64>,
}

impl GraphOptions {
    /// Makes every edge two-way.
    pub fn undirected(self) -> Self {
        Self { undirected: true, ..self }
    }

    /// Declares that every query names the column to minimize. An invalid value in the default cost
    /// is then handled as in any other column, and is not an error.
    pub fn named_cost(self) -> Self {
        Self { named_cost: true, ..self }
    }

    /// Rejects a graph that takes more than `max_bytes` to read, including the files' bytes.
    pub fn within(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }
}
