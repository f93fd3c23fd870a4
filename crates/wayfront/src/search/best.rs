//! The K cheapest routes of a possibly infinite state space.
//!
//! Every route that costs less than the engine's bound visits only settled states. So Yen's
//! algorithm ranks the paths of the explored graph, and the engine doubles its number of expansions
//! until the last requested route is within the bound.

use std::hash::Hash;

use super::cost::sealed::Key;
use super::engine::Engine;
use super::state_graph::{Extent, SettledStates, StateGraphOf, to_route};
use super::yen::StateSpurSearch;
use super::{Answer, Model, RouteOf, Search, Total};
use crate::Reason;
use crate::error::check_range;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};
use crate::support::yen::Path;
use crate::term::Term;

impl<M: Model<State: Hash + Eq>, P, R, O> Search<M, P, R, O> {
    /// The `count` cheapest routes that repeat no state, cheapest first, or all if there are
    /// fewer. With [`max_cost`](Self::max_cost), those within it. Routes differ if their moves do.
    ///
    /// Dominance drops second-best routes, so this ignores the places, resources and observer, and
    /// stores complete states. A stopped search returns the routes that it has proven. In an infinite
    /// space with fewer than `count` routes, only a limit ends it.
    ///
    /// ```
    /// let stairs = wayfront::search::weighted([0], |&x| [(x + 1, 2), (x + 3, 5)], |&x| x == 4);
    /// let routes = stairs.best(3)?.found().unwrap();
    /// assert_eq!(routes.iter().map(|route| route.cost()).collect::<Vec<_>>(), [7, 7, 8]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route), or if `count` is 0.
    pub fn best(self, count: usize) -> Answer<Vec<RouteOf<M>>, M> {
        check_range(Term::RouteCount, count as u64, 1, u64::MAX)?;
        let (model, mut engine) = Engine::new(self.unpruned(), false);
        let (mut explored, mut routes) = (SettledStates::default(), Vec::new());
        let first_goal = explored.settle_next_goal(&model, &mut engine, || Ok(()));
        let bound = Total::<M>::from_key(engine.bound);
        let result = first_goal.and_then(|goal_cost| match goal_cost {
            Some(min_cost) => {
                RouteRanking { model, engine, explored, min_cost }.find_routes(count, &mut routes)
            }
            None => Ok(()),
        });
        // Floats round differently in a bound and in a route's own sum.
        routes.sort_by_key(|route| route.cost.to_key());
        let bound = routes.last().map_or(bound, |route| route.cost);
        match result {
            Ok(()) if !routes.is_empty() => Ok(crate::Outcome::Found(routes)),
            result => into_outcome(result.map(|()| None), bound, || Some(routes)),
        }
    }
}

/// A search that has reached its first goal, at `min_cost`.
struct RouteRanking<M: Model<State: Hash + Eq>> {
    model: M,
    engine: Engine<M, (), (), ()>,
    explored: SettledStates,
    min_cost: u64,
}

impl<M: Model<State: Hash + Eq>> RouteRanking<M> {
    /// Fills `routes` with those that are proven to be the cheapest.
    fn find_routes(mut self, count: usize, routes: &mut Vec<RouteOf<M>>) -> SearchResult<()> {
        let (max_cost, mut max_expansions) = (self.engine.max_cost, 0);
        loop {
            let has_more = self.expand_states(max_expansions)?;
            let Self { model, engine, explored, min_cost } = &mut self;
            let proven_bound =
                if has_more { engine.bound.max(*min_cost).min(max_cost) } else { max_cost };
            let graph = explored.build_graph(model, engine, Extent::Everything)?;
            let max_route_cost = engine.tracker.run_scoped(|tracker| {
                rank_routes::<M>(&graph, count, proven_bound, routes, tracker)
            })?;
            if routes.len() == count || !has_more {
                return Ok(());
            }
            explored.restore_states(graph, engine);
            engine.max_cost = engine.max_cost.min(max_route_cost.unwrap_or(u64::MAX));
            max_expansions = engine.statistics.expanded.max(1);
        }
    }

    /// Expands up to `max_expansions` states. Returns `false` if none is left within `engine.max_cost`.
    fn expand_states(&mut self, mut max_expansions: u64) -> SearchResult<bool> {
        let mut is_paused = false;
        loop {
            let goal = self.explored.settle_next_goal(&self.model, &mut self.engine, || {
                is_paused = max_expansions == 0;
                max_expansions =
                    max_expansions.checked_sub(1).ok_or(SearchAbort::Stopped(Reason::States))?;
                Ok(())
            });
            match goal {
                Ok(Some(_)) => {}
                Ok(None) | Err(SearchAbort::Stopped(Reason::Cost)) => return Ok(false),
                Err(_) if is_paused => return Ok(true),
                Err(abort) => return Err(abort),
            }
        }
    }
}

/// Fills `routes` with those of the `count` cheapest in `graph` that cost at most `proven_bound`.
/// Returns the maximum cost of the `count` cheapest, or `None` if there are fewer.
fn rank_routes<M: Model>(
    graph: &StateGraphOf<M>,
    count: usize,
    proven_bound: u64,
    routes: &mut Vec<RouteOf<M>>,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<u64>> {
    let (mut ranked_routes, mut max_route_cost) = (Vec::new(), 0);
    let mut search = StateSpurSearch::new(graph, tracker)?;
    let mut yen = search.start_enumeration(tracker)?;
    let mut collect_routes = || {
        for _ in 0..count {
            let Some(Path { start, edges, sums: cost }) =
                yen.find_next_path(&mut search, tracker)?
            else {
                return Ok(None);
            };
            max_route_cost = cost.max(max_route_cost);
            if cost <= proven_bound {
                let route = to_route::<M>(graph, start, &edges, Total::<M>::from_key(cost));
                tracker.charge(size_of_val(route.path()) + size_of_val(route.moves()))?;
                tracker.push(&mut ranked_routes, route)?;
            }
        }
        Ok(Some(max_route_cost))
    };
    let result = collect_routes();
    // A round that a limit interrupted may have proven fewer routes than the previous one.
    if ranked_routes.len() >= routes.len() {
        *routes = ranked_routes;
    }
    result
}
