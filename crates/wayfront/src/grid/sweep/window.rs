//! The part of a grid that a sweep covers, mirrored so that the goal is below and to the right.

use std::ops::Range;

use crate::grid::Position;
use crate::grid::query::Query;
use crate::grid::route::Direction;

#[derive(Debug, Clone)]
pub(super) struct Window {
    pub(super) rows: Axis,
    pub(super) columns: Axis,
    /// The last round that is exact, or `None` if the window is the whole grid.
    pub(super) last_round: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Axis {
    pub(super) span: Range<usize>,
    pub(super) mirrored: bool,
}

impl Axis {
    fn new(start: usize, goal: usize, margin: usize, len: usize) -> Self {
        let end = start.max(goal).saturating_add(margin).min(len - 1) + 1;
        Self { span: start.min(goal).saturating_sub(margin)..end, mirrored: goal < start }
    }

    pub(super) fn len(&self) -> usize {
        self.span.len()
    }

    pub(super) fn to_grid(&self, index: usize) -> usize {
        if self.mirrored { self.span.end - 1 - index } else { self.span.start + index }
    }

    fn to_window(&self, index: usize) -> usize {
        if self.mirrored { self.span.end - 1 - index } else { index - self.span.start }
    }
}

impl Window {
    /// The box of the start and the goal, `margin` cells wider on each side. A route that
    /// leaves it makes more than `margin` backward moves, so that many rounds are exact.
    pub(super) fn new(query: &Query, margin: usize) -> Self {
        let Query { grid, start, goal, .. } = *query;
        let rows = Axis::new(start.0, goal.0, margin, grid.rows());
        let columns = Axis::new(start.1, goal.1, margin, grid.columns());
        let (inside, all) = (rows.len() * columns.len(), grid.rows() * grid.columns());
        if inside == all {
            Self { rows, columns, last_round: None }
        } else if inside > all / 2 {
            // The saving is too small to risk a restart.
            Self::new(query, usize::MAX)
        } else {
            Self { rows, columns, last_round: Some(margin) }
        }
    }

    pub(super) fn to_window(&self, (row, column): Position) -> Position {
        (self.rows.to_window(row), self.columns.to_window(column))
    }

    pub(super) fn unmirror(&self, direction: Direction) -> Direction {
        let axis = if direction.is_vertical() { &self.rows } else { &self.columns };
        if axis.mirrored { direction.reversed() } else { direction }
    }
}
