//! The input and the output of a search between two cells.

use super::moves::Moves;
use super::options::ResolvedLimits;
use super::route::Route;

/// A validated query between two cells.
pub(super) struct RouteQuery<'a> {
    pub(super) moves: Moves<'a>,
    pub(super) limits: ResolvedLimits,
    pub(super) start: usize,
    pub(super) goal: usize,
}

/// The routes that a query has found, and a lower bound on the cost of the others.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) routes: Vec<Route>,
    pub(super) lower_bound: f64,
}
