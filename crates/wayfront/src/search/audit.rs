//! Solvability of a state space, and the cheapest route to a dead end.

use std::hash::Hash;

use super::cost::sealed::Key;
use super::model::without_heuristic;
use super::state_graph::{Extent, build_state_graph, find_cheapest_route};
use super::{Answer, AuditOf, Model, Route, Search, Total};
use crate::AuditStatus;
use crate::support::limit_tracker::into_outcome;

/// The result of [`Search::audit`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<S, M, C> {
    /// A cheapest route to a goal, or `None` if there is none.
    pub best: Option<Route<S, M, C>>,
    /// In a solvable space, a cheapest route to a state from which no goal is reachable. Only its
    /// last state is such a dead end. It has no moves if one of several starts is a dead end.
    pub softlock: Option<Route<S, M, C>>,
}

impl<S, M, C> Audit<S, M, C> {
    /// The verdict.
    pub fn status(&self) -> AuditStatus {
        AuditStatus::new(self.best.is_some(), self.softlock.is_some())
    }
}

impl<M: Model<State: Hash + Eq>, P, R, O> Search<M, P, R, O> {
    /// Whether a goal can be reached, and the cheapest way into a state from which none can.
    /// The outcome is never `Unreachable`: that is [`AuditStatus::Unsolvable`].
    ///
    /// Dominated arrivals are the most likely to be dead ends, so this ignores the places,
    /// resources, lower bound and observer. It stores every state and move that is reachable
    /// without passing a goal, so the space must be finite.
    ///
    /// ```
    /// use wayfront::{AuditStatus, search::steps};
    ///
    /// let doors = |&room: &&str| match room {
    ///     "hall" => vec!["stairs", "pit"],
    ///     "stairs" => vec!["hall", "exit"],
    ///     _ => vec![],
    /// };
    /// let audit = steps(["hall"], doors, |&room| room == "exit").audit()?.found().unwrap();
    /// assert_eq!(audit.status(), AuditStatus::Softlock);
    /// assert_eq!(audit.softlock.unwrap().path(), ["hall", "pit"]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn audit(self) -> Answer<AuditOf<M>, M> {
        let uninformed = self.unpruned().map_model(without_heuristic::<_, true>);
        let (space, mut tracker, bound) = build_state_graph(uninformed, Extent::Everything);
        let audit = space.and_then(|space| {
            if space.goals.is_empty() {
                return Ok(Audit { best: None, softlock: None });
            }
            let (is_goal, reaches_goal) =
                (space.goal_flags(&mut tracker)?, space.find_solvable_states(&mut tracker)?);
            let route_to = |is_end: &dyn Fn(&u32) -> bool| {
                find_cheapest_route::<M>(&space, space.starts.clone(), is_end, &tracker)
            };
            let best = route_to(&|&state| is_goal[state as usize])?;
            if !reaches_goal.contains(&false) {
                return Ok(Audit { best, softlock: None });
            }
            Ok(Audit { best, softlock: route_to(&|&state| !reaches_goal[state as usize])? })
        });
        into_outcome(audit.map(Some), Total::<M>::from_key(bound), || None)
    }
}
