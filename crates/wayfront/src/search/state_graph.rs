//! An explicit graph of a state space, built without dominance. Counting, listing, auditing and
//! checking need it, since dominance prunes equally cheap routes and hides dead ends.

use std::hash::Hash;
use std::ops::Range;

use super::cost::sealed::{Edge as _, Key};
use super::engine::{Engine, Settled};
use super::{Cost, Model, Route, RouteOf, Search, Total, labelled, weighted};
use crate::Reason;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, unwrap_outcome};

/// The cost of a state that was not settled.
pub(super) const UNREACHED: u64 = u64::MAX;

pub(super) struct Edge<C, M> {
    pub(super) to: u32,
    pub(super) cost: C,
    pub(super) action: M,
}

/// A graph in compressed sparse row form. States are identified by index, and a goal has no edges.
pub(super) struct StateGraph<S, C, M> {
    pub(super) states: Vec<S>,
    /// The key of each state's minimum cost from a start.
    pub(super) costs: Vec<u64>,
    /// The starts are the first states.
    pub(super) starts: Range<u32>,
    pub(super) goals: Vec<u32>,
    pub(super) edges: Vec<Edge<C, M>>,
    edge_offsets: Vec<usize>,
}

pub(super) type StateGraphOf<M> =
    StateGraph<<M as Model>::State, <M as Model>::Cost, <M as Model>::Move>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Everything,
    /// Only as far as the cheapest goal, and only edges on cheapest routes to their states.
    Cheapest,
}

impl<S, C, M> StateGraph<S, C, M> {
    /// The range of the outgoing edges of `state` in `edges`.
    pub(super) fn edge_range(&self, state: u32) -> Range<usize> {
        self.edge_offsets[state as usize]..self.edge_offsets[state as usize + 1]
    }

    pub(super) fn edges_from(&self, state: u32) -> &[Edge<C, M>] {
        &self.edges[self.edge_range(state)]
    }

    /// Splits the graph into its topology, its states and the moves of its edges.
    pub(super) fn into_parts(self) -> (StateGraph<(), (), ()>, Vec<S>, Vec<M>) {
        let Self { states, costs, starts, goals, edges, edge_offsets } = self;
        let (edges, moves) = edges
            .into_iter()
            .map(|Edge { to, action, .. }| (Edge { to, cost: (), action: () }, action))
            .unzip();
        let topology = StateGraph {
            states: vec![(); states.len()],
            costs,
            starts,
            goals,
            edges,
            edge_offsets,
        };
        (topology, states, moves)
    }
}

/// Converts a `start` index and edge indices to a route of the model's states and moves.
pub(super) fn to_route<M: Model>(
    space: &StateGraphOf<M>,
    start: u32,
    edges: &[usize],
    cost: Total<M>,
) -> RouteOf<M> {
    let edges = edges.iter().map(|&edge| &space.edges[edge]);
    let states = std::iter::once(start).chain(edges.clone().map(|edge| edge.to));
    let path = states.map(|state| space.states[state as usize].clone()).collect();
    Route { cost, path, moves: edges.map(|edge| edge.action.clone()).collect() }
}

/// A cheapest route from one of the states `from` to one that `is_end`.
pub(super) fn find_cheapest_route<M: Model>(
    space: &StateGraphOf<M>,
    from: Range<u32>,
    is_end: &dyn Fn(&u32) -> bool,
    tracker: &LimitTracker,
) -> SearchResult<Option<RouteOf<M>>> {
    let search =
        labelled(from, |&state| space.moves(state), is_end).limits(tracker.remaining_limits());
    let route = unwrap_outcome(search.route())?;
    Ok(route.map(|route| to_route::<M>(space, route.path[0], &route.moves, route.cost)))
}

/// Builds the graph of a search's model. Also returns the tracker, to continue under the same
/// limits, and the key of the minimum route cost or of its proven lower bound.
pub(super) fn build_state_graph<M: Model<State: Hash + Eq>>(
    search: Search<M>,
    extent: Extent,
) -> (SearchResult<StateGraphOf<M>>, LimitTracker, u64) {
    let (model, mut engine) = Engine::new(search, false);
    let mut explored = SettledStates::default();
    let settled = settle_all_states(&model, &mut engine, &mut explored, extent);
    let bound = explored.min_goal_cost().unwrap_or(engine.bound);
    let space = settled.and_then(|()| explored.build_graph(&model, &mut engine, extent));
    (space, engine.tracker, bound)
}

fn settle_all_states<M: Model<State: Hash + Eq>>(
    model: &M,
    engine: &mut Engine<M, (), (), ()>,
    explored: &mut SettledStates,
    extent: Extent,
) -> SearchResult<()> {
    loop {
        match explored.settle_next_goal(model, engine, || Ok(())) {
            Ok(Some(cost)) if extent == Extent::Cheapest => engine.max_cost = cost,
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(SearchAbort::Stopped(Reason::Cost))
                if extent == Extent::Cheapest && !explored.goals.is_empty() =>
            {
                break;
            }
            Err(abort) => return Err(abort),
        }
    }
    if extent == Extent::Cheapest {
        // With a rounded bound, the first goal may not have been quite the cheapest.
        let SettledStates { costs, goals } = explored;
        goals.retain(|&goal| costs[goal as usize] == engine.max_cost);
        goals.sort_unstable();
        goals.dedup();
    }
    Ok(())
}

/// The states that an engine has settled.
#[derive(Default)]
pub(super) struct SettledStates {
    costs: Vec<u64>,
    goals: Vec<u32>,
}

impl SettledStates {
    /// Continues to the next goal, and returns its cost. `check` runs before each expansion, and
    /// may abort it.
    pub(super) fn settle_next_goal<M: Model<State: Hash + Eq>>(
        &mut self,
        model: &M,
        engine: &mut Engine<M, (), (), ()>,
        mut check: impl FnMut() -> SearchResult<()>,
    ) -> SearchResult<Option<u64>> {
        self.settle_until_goal(model, engine, &mut check)
    }

    /// Takes `check` as a trait object, so that its callers share one copy of the search loop.
    fn settle_until_goal<M: Model<State: Hash + Eq>>(
        &mut self,
        model: &M,
        engine: &mut Engine<M, (), (), ()>,
        check: &mut dyn FnMut() -> SearchResult<()>,
    ) -> SearchResult<Option<u64>> {
        let goal = engine.visit_until_goal(model, |_, settled, tracker| {
            check().and_then(|()| self.record_cost(settled, tracker))
        });
        let Some(goal) = goal? else { return Ok(None) };
        self.record_cost(goal, &mut engine.tracker)?;
        engine.tracker.push(&mut self.goals, goal.node)?;
        Ok(Some(goal.cost))
    }

    fn min_goal_cost(&self) -> Option<u64> {
        self.goals.iter().map(|&goal| self.costs[goal as usize]).min()
    }

    fn record_cost(&mut self, settled: Settled, tracker: &mut LimitTracker) -> SearchResult<()> {
        self.extend_costs(settled.node as usize + 1, tracker)?;
        self.costs[settled.node as usize] = settled.cost;
        Ok(())
    }

    fn extend_costs(&mut self, state_count: usize, tracker: &mut LimitTracker) -> SearchResult<()> {
        let missing = state_count.saturating_sub(self.costs.len());
        tracker.reserve(&mut self.costs, missing)?;
        self.costs.resize(self.costs.len() + missing, UNREACHED);
        Ok(())
    }

    /// Builds the graph of the settled states. It moves the states out of the engine until
    /// [`restore_states`](Self::restore_states).
    pub(super) fn build_graph<M: Model<State: Hash + Eq>>(
        &mut self,
        model: &M,
        engine: &mut Engine<M, (), (), ()>,
        extent: Extent,
    ) -> SearchResult<StateGraphOf<M>> {
        let (table, tracker) = (&mut engine.table, &mut engine.tracker);
        self.extend_costs(table.keys.len(), tracker)?;
        let Self { costs, goals } = std::mem::take(self);
        let (mut edges, mut edge_offsets) = (Vec::new(), Vec::new());
        tracker.push(&mut edge_offsets, 0)?;
        for (state, &cost) in table.keys.iter().zip(&costs) {
            tracker.poll_limits()?;
            let mut result = Ok(());
            if cost != UNREACHED && !model.is_goal(state) {
                model.successors(state, |next, step, action| {
                    let Ok(to) = table.find(&next) else { return };
                    let is_cheapest = step.total().add_to(cost) == Some(costs[to as usize]);
                    if result.is_ok() && (extent == Extent::Everything || is_cheapest) {
                        result = tracker.push(&mut edges, Edge { to, cost: step, action });
                    }
                });
            }
            result?;
            tracker.push(&mut edge_offsets, edges.len())?;
        }
        let starts = model.starts().into_iter().filter_map(|start| table.find(&start).ok());
        let starts = 0..starts.max().map_or(0, |last| last + 1);
        let states = std::mem::take(&mut table.keys);
        Ok(StateGraph { states, costs, starts, goals, edges, edge_offsets })
    }

    /// Undoes [`build_graph`](Self::build_graph), so that the engine can continue.
    pub(super) fn restore_states<M: Model<State: Hash + Eq>>(
        &mut self,
        space: StateGraphOf<M>,
        engine: &mut Engine<M, (), (), ()>,
    ) {
        (engine.table.keys, self.costs, self.goals) = (space.states, space.costs, space.goals);
        engine.tracker.free(space.edges);
        engine.tracker.free(space.edge_offsets);
    }
}

impl<S, C: Cost, M> StateGraph<S, C, M> {
    /// A state's moves, each labelled with the index of its edge.
    pub(super) fn moves(&self, state: u32) -> impl Iterator<Item = (u32, C, usize)> {
        self.edge_range(state).map(|index| (self.edges[index].to, self.edges[index].cost, index))
    }

    /// For each state, whether it is a goal.
    pub(super) fn goal_flags(&self, tracker: &mut LimitTracker) -> SearchResult<Vec<bool>> {
        let mut is_goal = tracker.allocate_zeroed(self.states.len())?;
        self.goals.iter().for_each(|&goal| is_goal[goal as usize] = true);
        Ok(is_goal)
    }

    /// The key of each state's minimum cost to a goal, or [`UNREACHED`].
    pub(super) fn costs_to_goal(&self, tracker: &mut LimitTracker) -> SearchResult<Vec<u64>> {
        let state_count = self.states.len();
        let mut costs_to_goal = tracker.allocate_filled(state_count, UNREACHED)?;
        tracker.run_scoped(|tracker| {
            let reversed = self.reversed(tracker)?;
            let predecessors =
                |&state: &u32| reversed.edges_from(state).iter().map(|edge| (edge.to, edge.cost));
            let backward = weighted(self.goals.iter().copied(), predecessors, |_| false);
            let backward = backward
                .dense(state_count, |&state| state as usize)
                .limits(tracker.remaining_limits());
            backward.for_each_reachable(|&state, cost| {
                costs_to_goal[state as usize] = cost.to_key();
                true
            })
        })?;
        Ok(costs_to_goal)
    }

    /// The transposed graph, by counting sort.
    fn reversed(&self, tracker: &mut LimitTracker) -> SearchResult<StateGraph<(), C, ()>> {
        let state_count = self.states.len();
        let mut edge_offsets = tracker.allocate_zeroed::<usize>(state_count + 2)?;
        self.edges.iter().for_each(|edge| edge_offsets[edge.to as usize + 2] += 1);
        (2..state_count + 2).for_each(|state| edge_offsets[state] += edge_offsets[state - 1]);
        let mut edges = Vec::new();
        tracker.reserve(&mut edges, self.edges.len())?;
        edges.extend(self.edges.iter().map(|edge| Edge { to: 0, cost: edge.cost, action: () }));
        for from in 0..state_count as u32 {
            for edge in self.edges_from(from) {
                let next = &mut edge_offsets[edge.to as usize + 1];
                edges[*next] = Edge { to: from, cost: edge.cost, action: () };
                *next += 1;
            }
        }
        let (states, costs, goals) = (vec![(); state_count], Vec::new(), Vec::new());
        Ok(StateGraph { states, costs, starts: 0..0, goals, edges, edge_offsets })
    }

    /// For each state, whether a goal can be reached from it.
    pub(super) fn find_solvable_states(
        &self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<bool>> {
        let reversed = self.reversed(tracker)?;
        let mut is_solvable = tracker.allocate_zeroed::<bool>(self.states.len())?;
        let mut stack = tracker.allocate_copy(&self.goals)?;
        while let Some(state) = stack.pop() {
            tracker.poll_limits()?;
            if !std::mem::replace(&mut is_solvable[state as usize], true) {
                reversed
                    .edges_from(state)
                    .iter()
                    .try_for_each(|edge| tracker.push(&mut stack, edge.to))?;
            }
        }
        tracker.free(reversed.edges);
        tracker.free(reversed.edge_offsets);
        Ok(is_solvable)
    }
}
