//! pgRouting's convention: one row describes both directions of an edge.

use std::collections::HashMap;

use super::identifier::split_name;

/// The columns of a graph that has `reverse_cost` beside `cost`. Each row is then two edges, and
/// any `reverse_X` replaces `X` in the second. A negative `cost` or `reverse_cost` closes its
/// direction.
pub struct ReverseColumns {
    /// The index of `cost`.
    pub cost: usize,
    /// For each column, the index of the one that has its value in the reverse direction. That is
    /// its own index if both directions share it.
    pub opposite: Vec<usize>,
}

impl ReverseColumns {
    /// `None` unless `names` has both `cost` and `reverse_cost`, in any letter case and with any
    /// separator between the words.
    pub fn find(names: &[impl AsRef<str>]) -> Option<Self> {
        let names: Vec<_> = names.iter().map(|name| split_name(name.as_ref()).concat()).collect();
        // Of two names that differ only in punctuation, the first is used.
        let indices: HashMap<_, _> =
            names.iter().map(String::as_str).zip(0..names.len()).rev().collect();
        let cost = *indices.get("cost").filter(|_| indices.contains_key("reversecost"))?;
        let find_opposite = |(name, index): (&String, usize)| {
            let opposite = indices.get(&*format!("reverse{name}")).filter(|_| !name.is_empty());
            opposite.copied().unwrap_or(index)
        };
        Some(Self { cost, opposite: names.iter().zip(0..).map(find_opposite).collect() })
    }

    /// Whether a column only contains another's reverse values, and so is not a column of the
    /// graph.
    pub fn is_reverse(&self, column: usize) -> bool {
        (0..).zip(&self.opposite).any(|(index, &opposite)| opposite == column && index != column)
    }

    /// Whether both directions have the same value in a column.
    pub(super) fn is_shared(&self, column: usize) -> bool {
        self.opposite[column] == column
    }
}
