//! Yen's spur search on a [`StateGraph`]: A* with the exact costs to a goal as its heuristic.

use super::cost::sealed::Key;
use super::state_graph::{StateGraph, UNREACHED};
use super::{Cost, Workspace, labelled};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};
use crate::support::yen::{Spur, SpurOutcome, SpurSearch, Yen};

/// Costs are in the order-preserving encoding of [`Key`].
pub(super) struct StateSpurSearch<'a, S, C, M> {
    graph: &'a StateGraph<S, C, M>,
    costs_to_goal: Vec<u64>,
    is_goal: Vec<bool>,
    workspace: Workspace,
}

impl<'a, S, C: Cost, M> StateSpurSearch<'a, S, C, M> {
    pub(super) fn new(
        graph: &'a StateGraph<S, C, M>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        Ok(Self {
            graph,
            costs_to_goal: graph.costs_to_goal(tracker)?,
            is_goal: graph.goal_flags(tracker)?,
            workspace: Workspace::new(),
        })
    }

    /// An enumeration of the paths from every start.
    pub(super) fn start_enumeration(&self, tracker: &mut LimitTracker) -> SearchResult<Yen<Self>> {
        let mut yen = Yen::new(self.graph.states.len(), tracker)?;
        for start in self.graph.starts.clone() {
            let cost = self.costs_to_goal[start as usize];
            if cost != UNREACHED {
                yen.add_start(start, cost, tracker)?;
            }
        }
        Ok(yen)
    }

    /// Overflow is not an error here, because the path may never be requested.
    fn add_saturating(&self, cost: u64, edge: usize) -> u64 {
        self.graph.edges[edge].cost.total().estimate(cost).unwrap_or(u64::MAX)
    }
}

impl<S, C: Cost, M> SpurSearch for StateSpurSearch<'_, S, C, M> {
    type Cost = u64;
    type Edge = usize;
    type Sums = u64;
    const REQUEUES_AS_NEWEST: bool = false;

    fn get_head(&self, edge: usize) -> u32 {
        self.graph.edges[edge].to
    }

    fn create_sums(&self) -> u64 {
        0
    }

    fn add_edge(&self, cost: &mut u64, edge: usize) -> SearchResult<()> {
        let edge_cost = self.graph.edges[edge].cost.total();
        *cost = edge_cost.add_to(*cost).ok_or_else(|| edge_cost.addition_error())?;
        Ok(())
    }

    fn estimate_cost(&mut self, spur: Spur<usize>, &root_cost: &u64) -> Option<u64> {
        let bounds = self.graph.moves(spur.node).filter_map(|(head, _, edge)| {
            let cost_to_goal = self.costs_to_goal[head as usize];
            let is_banned = spur.is_on_root[head as usize] || spur.banned_edges.contains(&edge);
            if is_banned || cost_to_goal == UNREACHED {
                return None;
            }
            C::Total::from_key(cost_to_goal).estimate(self.add_saturating(root_cost, edge))
        });
        bounds.min()
    }

    fn solve_spur(
        &mut self,
        spur: Spur<usize>,
        _: Option<u64>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<SpurOutcome<u64, usize>> {
        tracker.count_states(1)?;
        let (graph, costs_to_goal) = (self.graph, &self.costs_to_goal);
        let get_moves = |&state: &u32| {
            graph.moves(state).filter(move |&(head, _, edge)| {
                let is_banned = state == spur.node && spur.banned_edges.contains(&edge);
                !is_banned
                    && !spur.is_on_root[head as usize]
                    && costs_to_goal[head as usize] != UNREACHED
            })
        };
        let outcome = labelled([spur.node], get_moves, |&state| self.is_goal[state as usize])
            .dense_in(&mut self.workspace, costs_to_goal.len(), |&state| state as usize)
            .lower_bound(|&state| C::Total::from_key(costs_to_goal[state as usize]))
            .limits(tracker.remaining_limits())
            .route();
        let Some(route) = unwrap_outcome(outcome)? else { return Ok(SpurOutcome::Infeasible) };
        let edges = spur.root.iter().chain(&route.moves);
        let cost = edges.fold(0, |cost, &edge| self.add_saturating(cost, edge));
        Ok(SpurOutcome::Solved { cost, edges: route.moves })
    }
}
