//! A route through a state space.

/// States `S` joined by moves `M`, at a cost `C`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route<S, M, C> {
    pub(super) cost: C,
    pub(super) path: Vec<S>,
    pub(super) moves: Vec<M>,
}

impl<S, M, C: Copy> Route<S, M, C> {
    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Every state from the start to the end, both included.
    pub fn path(&self) -> &[S] {
        &self.path
    }

    /// The moves between them: one fewer than the states.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The last state.
    pub fn end(&self) -> &S {
        &self.path[self.path.len() - 1]
    }

    /// The states and the moves.
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.path, self.moves)
    }
}
