//! The queries that run a search in one call.

use super::cost::sealed::Key;
use super::engine::Engine;
use super::model::without_heuristic;
use super::*;
use crate::Reason;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};

/// A query takes time in proportion to the moves that it generates, times the arrivals kept at a
/// place if there are resources, and memory in proportion to the arrivals kept.
///
/// Each query fails with an [`Error`](crate::Error) if a cost is negative or NaN, a sum of costs
/// overflows, a place's index is out of range, or an allocation fails.
impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> Search<M, P, R, O> {
    /// A cheapest route to a goal.
    ///
    /// The partial route of a stopped search ends at the expanded state with the minimum lower
    /// bound, or without a bound at the last expanded state.
    pub fn route(self) -> Answer<RouteOf<M>, M> {
        self.stepper().resume()
    }

    /// As [`route`](Self::route), but calls `should_stop` before each expansion. If that returns
    /// `true`, the search stops with [`Reason::States`] and no partial route.
    pub(crate) fn route_until(self, should_stop: &dyn Fn() -> bool) -> Answer<RouteOf<M>, M> {
        let (model, mut engine) = Engine::new(self, true);
        let check =
            || if should_stop() { Err(SearchAbort::Stopped(Reason::States)) } else { Ok(()) };
        let goal = engine.visit_until_goal(&model, |_, _, _| check());
        let route =
            goal.and_then(|goal| goal.map_or(Ok(None), |goal| engine.trace_route(goal, None)));
        into_outcome(route, Total::<M>::from_key(engine.bound), || None)
    }

    /// The cost of a cheapest route, without the memory for the route.
    pub fn cost(self) -> Answer<Total<M>, M> {
        let (model, mut engine) = Engine::new(self, false);
        let goal = engine.find_next_goal(&model);
        let cost = goal.map(|goal| goal.map(|goal| Total::<M>::from_key(goal.cost)));
        into_outcome(cost, Total::<M>::from_key(engine.bound), || None)
    }

    /// The Pareto front of cost and [`resources`](Self::resources) at the goals: one route for each
    /// point, cheapest first. With [`max_cost`](Self::max_cost), those within it.
    ///
    /// Resources may decrease along a route, so this expands every undominated arrival.
    ///
    /// ```
    /// // A move of 2 takes a ticket.
    /// let moves = |&(x, tickets): &(u8, u8)| [(x + 1, tickets), (x + 2, tickets + 1)];
    /// let search = wayfront::search::steps([(0, 0)], moves, |&(x, _)| x >= 2);
    /// let front = search.place(|s| s.0).resources(|s| s.1).tradeoff()?.found().unwrap();
    /// assert_eq!([front[0].end(), front[1].end()], [&(2, 1), &(2, 0)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tradeoff(self) -> Answer<Vec<RouteOf<M>>, M> {
        let (model, mut engine) = Engine::new(self, true);
        let mut front: Vec<(RouteOf<M>, R::Resources)> = Vec::new();
        let mut collect = || -> SearchResult<()> {
            while let Some(goal) = engine.find_next_goal(&model)? {
                let Some(route) = engine.trace_route(goal, None)? else { continue };
                let used = engine.resources.measure(route.end());
                if !front.iter().any(|(_, existing)| existing.is_no_worse_than(&used)) {
                    front.retain(|(old, existing)| {
                        old.cost < route.cost || !used.is_no_worse_than(existing)
                    });
                    engine
                        .tracker
                        .charge(size_of_val(route.path()) + size_of_val(route.moves()))?;
                    front.push((route, used));
                }
            }
            Ok(())
        };
        let result = collect();
        let routes: Vec<_> = front.into_iter().map(|(route, _)| route).collect();
        let bound = Total::<M>::from_key(engine.bound);
        match result {
            Ok(()) | Err(SearchAbort::Stopped(Reason::Cost)) if !routes.is_empty() => {
                Ok(crate::Outcome::Found(routes))
            }
            result => into_outcome(result.map(|()| None), bound, || Some(routes)),
        }
    }

    /// A search that can be paused and stepped, and that reports statistics.
    pub fn stepper(self) -> Stepper<M, P, R, O> {
        Stepper::new(self)
    }
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>> Search<M, P, R> {
    /// Every reachable state with its minimum cost, cheapest first. With
    /// [`max_cost`](Self::max_cost), those within it. Goals and the lower bound are ignored, and
    /// dominated arrivals are omitted.
    ///
    /// ```
    /// let line = wayfront::search::steps([0], |&x| [x - 1, x + 1], |_| false);
    /// assert_eq!(line.max_cost(1).reachable()?.found().unwrap(), [(0, 0), (-1, 1), (1, 1)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn reachable(self) -> Answer<Vec<(M::State, Total<M>)>, M> {
        let mut reached = Vec::new();
        match self.visit_reachable(|state, cost, tracker| {
            tracker.push(&mut reached, (state.clone(), cost))
        }) {
            (Ok(()) | Err(SearchAbort::Stopped(Reason::Cost)), _) => {
                Ok(crate::Outcome::Found(reached))
            }
            (Err(abort), bound) => into_outcome(Err(abort), bound, || Some(reached)),
        }
    }

    /// As [`reachable`](Self::reachable), but calls `visit` on each state until it returns `false`.
    pub(crate) fn for_each_reachable(
        self,
        mut visit: impl FnMut(&M::State, Total<M>) -> bool,
    ) -> SearchResult<()> {
        let mut is_done = false;
        let (result, _) = self.visit_reachable(|state, cost, _| {
            is_done = !visit(state, cost);
            if is_done { Err(SearchAbort::Stopped(Reason::Cancelled)) } else { Ok(()) }
        });
        if is_done { Ok(()) } else { result }
    }

    /// Calls `visit` on each undominated state. Also returns the final lower bound.
    fn visit_reachable(
        self,
        mut visit: impl FnMut(&M::State, Total<M>, &mut LimitTracker) -> SearchResult<()>,
    ) -> (SearchResult<()>, Total<M>) {
        let goalless = self.map_model(without_heuristic::<_, false>);
        let (model, mut engine) = Engine::new(goalless, false);
        // The visited states are the result, so every dominated label must be pruned.
        engine.labels.may_skip_scans = false;
        let result = engine.visit_until_goal(&model, |state, settled, tracker| {
            visit(state, Total::<M>::from_key(settled.cost), tracker)
        });
        (result.map(|_| ()), Total::<M>::from_key(engine.bound))
    }
}
