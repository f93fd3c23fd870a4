//! Routes with tanks, windows and turns, by one label-setting search.
//!
//! The amount to add at a stop is decided lazily. A label has a range of tank levels and the rate of
//! its last stop, and pays for more only when an edge needs it (Baum et al., 2015, for linear
//! charging). So amounts are exact, without discretization. Where a turn begins, the previous node
//! is part of a label's *location*.

mod bounds;
mod labels;
mod levels;
mod model;
mod number;
mod remedies;
mod replay;
mod search;
mod solver;

pub(super) use remedies::{find_obstacles, find_remedies};
pub(super) use solver::{find_distances, find_front, find_route, has_route};
