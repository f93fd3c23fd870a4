//! The input and output of the kernels.

use super::route::Direction;
use super::{Grid, Position};

/// How a search treats breakable walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum WallPolicy {
    /// At most this many may be broken.
    Break(u32),
    /// At most this many may be broken between two open cells. Only the sweep supports this, and
    /// only for a route.
    BreakAndRefill(u32),
    /// They count as open cells.
    Ignore,
}

impl WallPolicy {
    /// The number of breaks that the search must track.
    pub(super) fn breaks(self) -> u32 {
        match self {
            Self::Break(breaks) | Self::BreakAndRefill(breaks) => breaks,
            Self::Ignore => 0,
        }
    }

    /// The effective break cost of a cell, given its entry in [`Grid::break_costs`].
    #[inline(always)]
    pub(super) fn break_cost(self, break_cost: u8) -> u8 {
        if break_cost == 1 && self == Self::Ignore { 0 } else { break_cost }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OutputKind {
    Cost,
    Route,
    Tradeoff,
}

/// A start and a distinct goal that is not solid, both on the grid.
#[derive(Debug, Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) grid: &'a Grid,
    pub(super) start: Position,
    pub(super) goal: Position,
    pub(super) wall_policy: WallPolicy,
    pub(super) output: OutputKind,
}

impl Query<'_> {
    pub(super) fn manhattan_distance(&self) -> usize {
        self.start.0.abs_diff(self.goal.0) + self.start.1.abs_diff(self.goal.1)
    }

    /// The breaks that entering the goal takes.
    pub(super) fn goal_break_cost(&self) -> u32 {
        self.wall_policy.break_cost(self.grid.break_costs()[self.grid.index(self.goal)]).into()
    }

    /// Whether a label at the goal with this many `breaks` completes the query.
    pub(super) fn is_complete_with(&self, breaks: u32) -> bool {
        self.output != OutputKind::Tradeoff || breaks == self.goal_break_cost()
    }
}

#[derive(Debug, Default)]
pub(super) struct KernelResult {
    /// `(cost, breaks)` of the labels at the goal, cheapest first; empty if there is no route.
    pub(super) front: Vec<(u64, u64)>,
    /// The moves of the cheapest route, for [`OutputKind::Route`].
    pub(super) moves: Vec<Direction>,
}
