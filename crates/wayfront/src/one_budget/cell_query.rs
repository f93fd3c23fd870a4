//! A query in terms of the map's cell indices.

#[derive(Clone, Copy)]
pub(super) struct CellQuery<'a> {
    pub(super) starts: &'a [u32],
    /// A search that traces a route needs them sorted.
    pub(super) goals: &'a [u32],
    /// A cell with a greater resource cost is closed.
    pub(super) budget: u32,
}

impl CellQuery<'_> {
    pub(super) fn reverse(self) -> Self {
        Self { starts: self.goals, goals: self.starts, ..self }
    }

    pub(super) fn find_start_at_goal(self) -> Option<u32> {
        self.starts.iter().copied().rfind(|start| self.goals.binary_search(start).is_ok())
    }
}
