//! The curve of cost against breaks.

/// The cost of the shortest route for every number of breaks up to the query's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tradeoff {
    pub(super) front: Vec<(u64, u64)>,
    pub(super) max_breaks: u64,
}

impl Tradeoff {
    /// The Pareto-optimal `(cost, breaks)` pairs, cheapest first.
    pub fn front(&self) -> &[(u64, u64)] {
        &self.front
    }

    /// The fewest moves with at most `breaks` breaks. `None` if that is too few for any route,
    /// or more than the query allowed.
    pub fn cost(&self, breaks: u64) -> Option<u64> {
        let first = self.front.partition_point(|&(_, used)| used > breaks);
        self.front.get(first).filter(|_| breaks <= self.max_breaks).map(|&(cost, _)| cost)
    }
}
