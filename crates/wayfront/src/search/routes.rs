//! Counting and listing the cheapest routes.

use std::fmt;
use std::hash::Hash;
use std::ops::Range;

use super::cost::sealed::Key;
use super::state_graph::{Extent, StateGraph, build_state_graph, to_route};
use super::{Answer, Model, RouteOf, Search, Total};
use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};

/// Dominance prunes equally cheap routes, so these queries ignore the places, resources and
/// observer of a search, and visit whole states. Routes differ if their moves do, and never repeat
/// a state, so their number is finite even with zero-cost cycles.
impl<M: Model<State: Hash + Eq>, P, R, O> Search<M, P, R, O> {
    /// A lazy iterator over every cheapest route.
    ///
    /// ```
    /// let stairs = wayfront::search::steps([0], |&x| [x + 1, x + 2], |&x| x == 3);
    /// let routes = stairs.routes()?.found().unwrap();
    /// let paths: Vec<_> = routes.map(|route| route.path().to_vec()).collect();
    /// assert_eq!(paths, [[0, 1, 3], [0, 2, 3]]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn routes(self) -> Answer<Routes<M>, M> {
        self.with_routes(|routes, _| Ok(routes))
    }

    /// The number of cheapest routes. It takes time in proportion to the states, except within
    /// zero-cost cycles, where the routes are enumerated.
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route), or if the number does not fit.
    pub fn count_routes(self) -> Answer<u128, M> {
        self.with_routes(|routes, tracker| routes.paths.count_paths(tracker))
    }

    /// Every state that lies on some cheapest route, with its cost from the start, cheapest
    /// first. It takes time in proportion to the states, however many routes there are.
    ///
    /// A state on a zero-cost detour counts, even if the detour must repeat a state.
    ///
    /// ```
    /// let stairs = wayfront::search::steps([0], |&x| [x + 1, x + 2], |&x| x == 4);
    /// assert_eq!(stairs.states_on_routes()?.found().unwrap(), [(0, 0), (2, 1), (4, 2)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn states_on_routes(self) -> Answer<Vec<(M::State, Total<M>)>, M> {
        self.with_routes(
            |Routes { paths: PathEnumerator { space, is_available, .. }, .. }, tracker| {
                let mut states = Vec::new();
                for ((state, cost), is_on_route) in
                    space.states.into_iter().zip(space.costs).zip(is_available)
                {
                    if is_on_route {
                        tracker.push(&mut states, (state, Total::<M>::from_key(cost)))?;
                    }
                }
                states.sort_by_key(|(_, cost)| cost.to_key());
                Ok(states)
            },
        )
    }

    fn with_routes<T>(
        self,
        consume: impl FnOnce(Routes<M>, &mut LimitTracker) -> SearchResult<T>,
    ) -> Answer<T, M> {
        let (space, mut tracker, bound) = build_state_graph(self.unpruned(), Extent::Cheapest);
        let cost = Total::<M>::from_key(bound);
        let answer = space.and_then(|space| {
            if space.goals.is_empty() {
                return Ok(None);
            }
            let paths = PathEnumerator {
                is_available: space.find_solvable_states(&mut tracker)?,
                starts: space.starts.clone(),
                space,
                stack: Vec::new(),
                route_prefix_len: 0,
                blocked: Vec::new(),
            };
            consume(Routes { paths, cost }, &mut tracker).map(Some)
        });
        into_outcome(answer, cost, || None)
    }
}

/// The cheapest routes of a model, from [`Search::routes`].
pub struct Routes<M: Model> {
    paths: PathEnumerator<M::State, M::Cost, M::Move>,
    cost: Total<M>,
}

/// Routes as the indices of their states and of their moves.
type NumberedRoutes = Box<dyn Iterator<Item = (Vec<u32>, Vec<usize>)> + Send + Sync>;

impl<M: Model> Routes<M> {
    /// The cost of each route.
    pub fn cost(&self) -> Total<M> {
        self.cost
    }

    /// The states, the moves, and the routes as indices into those, for an iterator that has to
    /// outlive the model.
    #[doc(hidden)]
    pub fn into_numbered(self) -> (Vec<M::State>, Vec<M::Move>, NumberedRoutes) {
        let PathEnumerator { space, is_available, starts, stack, route_prefix_len, blocked } =
            self.paths;
        let (space, states, moves) = space.into_parts();
        let mut paths =
            PathEnumerator { space, is_available, starts, stack, route_prefix_len, blocked };
        let routes = std::iter::from_fn(move || {
            let edges = paths.next_path()?;
            Some((paths.stack.iter().map(|&(state, _)| state).collect(), edges))
        });
        (states, moves, Box::new(routes))
    }
}

/// A depth-first enumeration of the simple paths to a goal.
struct PathEnumerator<S, C, M> {
    space: StateGraph<S, C, M>,
    /// Whether each state reaches a goal, and is neither in `stack` nor in `blocked`.
    is_available: Vec<bool>,
    /// The starts still to be tried.
    starts: Range<u32>,
    /// The states of the current path, each with its untried edges.
    stack: Vec<(u32, Range<usize>)>,
    /// The length of the prefix of `stack` that has been part of a route.
    route_prefix_len: usize,
    /// States that the current path disconnects from the goals. As in Johnson's cycle enumeration,
    /// they stay blocked until a state of a route is popped. Otherwise zero-cost cycles would take
    /// exponential time.
    blocked: Vec<u32>,
}

impl<S, C, M> PathEnumerator<S, C, M> {
    /// Advances to the next goal, and returns the edges of the path.
    fn next_path(&mut self) -> Option<Vec<usize>> {
        // Of the states that lead to a goal, only the goals have no edges.
        while !self.advance(|_| true).map(|state| self.space.edge_range(state))?.is_empty() {}
        self.route_prefix_len = self.stack.len();
        let edges = self.stack[..self.stack.len() - 1].iter().map(|(_, untried)| untried.start - 1);
        Some(edges.collect())
    }

    /// Pushes the next state in depth-first order that satisfies `is_allowed`, and returns it.
    fn advance(&mut self, is_allowed: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let next = match self.stack.last_mut() {
                None => self.starts.next()?,
                Some((state, edges)) => match edges.next() {
                    Some(edge) => self.space.edges[edge].to,
                    None => {
                        self.blocked.push(*state);
                        self.stack.pop();
                        if self.route_prefix_len > self.stack.len() {
                            self.route_prefix_len = self.stack.len();
                            self.blocked
                                .drain(..)
                                .for_each(|state| self.is_available[state as usize] = true);
                        }
                        continue;
                    }
                },
            };
            if self.is_available[next as usize] && is_allowed(next) {
                self.is_available[next as usize] = false;
                self.stack.push((next, self.space.edge_range(next)));
                return Some(next);
            }
        }
    }

    /// Counts the routes to each state in topological order, one level of equal cost at a time.
    fn count_paths(mut self, tracker: &mut LimitTracker) -> SearchResult<u128> {
        let add_count = |sum: &mut u128, addend: u128| -> SearchResult<()> {
            *sum = sum.checked_add(addend).ok_or(Error::CountOverflow)?;
            Ok(())
        };
        let count = self.is_available.len();
        let costs = std::mem::take(&mut self.space.costs);
        let mut order = Vec::new();
        tracker.reserve(&mut order, count)?;
        order.extend((0..count as u32).filter(|&state| self.is_available[state as usize]));
        order.sort_unstable_by_key(|&state| costs[state as usize]);

        let mut path_counts = tracker.allocate_zeroed::<u128>(count)?;
        self.starts.clone().for_each(|start| path_counts[start as usize] = 1);
        // The number of unprocessed edges into each state.
        let mut in_degrees = tracker.allocate_zeroed::<usize>(count)?;
        let list_successors = |routes: &Self, state: u32| -> Vec<usize> {
            let ends = routes.space.edges_from(state).iter().map(|edge| edge.to as usize);
            ends.filter(|&to| routes.is_available[to] && to != state as usize).collect()
        };
        order
            .iter()
            .flat_map(|&state| list_successors(&self, state))
            .for_each(|to| in_degrees[to] += 1);

        for level in order.chunk_by(|&a, &b| costs[a as usize] == costs[b as usize]) {
            let cost = costs[level[0] as usize];
            let mut ready: Vec<u32> =
                level.iter().copied().filter(|&state| in_degrees[state as usize] == 0).collect();
            while let Some(state) = ready.pop() {
                tracker.poll_limits()?;
                for to in list_successors(&self, state) {
                    let addend = path_counts[state as usize];
                    add_count(&mut path_counts[to], addend)?;
                    in_degrees[to] -= 1;
                    if in_degrees[to] == 0 && costs[to] == cost {
                        ready.push(to as u32);
                    }
                }
            }
            // The remaining states are on or after a zero-cost cycle: enumerate the paths.
            let cyclic: Vec<_> =
                level.iter().filter(|&&state| in_degrees[state as usize] > 0).collect();
            let entries: Vec<_> = cyclic
                .iter()
                .map(|&&state| (state, std::mem::take(&mut path_counts[state as usize])))
                .collect();
            for (entry, entry_count) in
                entries.into_iter().filter(|&(_, entry_count)| entry_count > 0)
            {
                self.starts = entry..entry + 1;
                while let Some(state) = self.advance(|state| costs[state as usize] == cost) {
                    tracker.count_states(1)?;
                    self.route_prefix_len = self.stack.len();
                    add_count(&mut path_counts[state as usize], entry_count)?;
                }
            }
            for &state in cyclic {
                for to in list_successors(&self, state).into_iter().filter(|&to| costs[to] > cost) {
                    let addend = path_counts[state as usize];
                    add_count(&mut path_counts[to], addend)?;
                    in_degrees[to] -= 1;
                }
            }
        }
        let mut total = 0;
        self.space
            .goals
            .iter()
            .try_for_each(|&goal| add_count(&mut total, path_counts[goal as usize]))?;
        Ok(total)
    }
}

impl<M: Model> Iterator for Routes<M> {
    type Item = RouteOf<M>;

    fn next(&mut self) -> Option<RouteOf<M>> {
        let edges = self.paths.next_path()?;
        Some(to_route::<M>(&self.paths.space, self.paths.stack[0].0, &edges, self.cost))
    }
}

impl<M: Model> fmt::Debug for Routes<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("cost", &self.cost).finish_non_exhaustive()
    }
}
