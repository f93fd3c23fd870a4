//! The multi-objective label-setting search, and its two policies.

mod callback;
mod driver;
mod goal_directed;
mod pareto_sets;

pub(super) use callback::CallbackSearch;
pub(super) use goal_directed::{GoalDirectedSearch, SearchOptions};
