//! The public query interface of a level.

use std::fmt;

use super::kernels::Planner;
use super::model::{CompiledRules, CompiledTile, Distances, Level, Route};
use crate::grid::Position;
use crate::message::error_message;
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};
use crate::support::parallel;
use crate::support::rounding::exceeds;
use crate::term::Term;
use crate::{Error, Limits, Outcome, Result};

/// Answers queries on one [`Level`] by the fastest exact method that its rules allow, and reuses
/// its tables between routes.
///
/// A query fails with an [`Error`] if the level has no start, has neither a goal cell nor a goal
/// condition, or an allocation fails.
pub struct Router<'a> {
    pub(super) limits: Limits,
    /// The rules before simplification.
    pub(super) rules: CompiledRules<'a>,
    /// Whether each tile occurs on the map.
    pub(super) present: Vec<bool>,
    /// Cached planners for the level's own rules, indexed by whether a start is enclosed.
    planners: [Option<Planner<'a>>; 2],
}

impl<'a> Router<'a> {
    /// Creates a router without limits, in O(cells). Some rules cause a state explosion, so prefer
    /// [`with_limits`](Self::with_limits) for untrusted levels.
    pub fn new(level: &'a Level) -> Self {
        Self::with_limits(level, Limits::new())
    }

    /// Creates a router that applies `limits` to each query. If a query runs several searches, they
    /// share the time limit. Each may use the whole memory limit, and the states that remain after
    /// computing the lower bounds.
    pub fn with_limits(level: &'a Level, limits: Limits) -> Self {
        Self {
            limits,
            rules: CompiledRules::new(level, &level.rules),
            present: level.find_present_tiles(),
            planners: [None, None],
        }
    }

    /// Applies `limits` to later queries, and keeps the router's tables.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// A cheapest route from any of the level's starts to its goal.
    ///
    /// It expands O(cells) states without budgets, and O(cells × K) with one budget of K that is
    /// never regained. Each pickup, and each lock beside pickups or refills, can double that.
    ///
    /// If a search under one budget is stopped, its partial result is the cheapest route within the
    /// budget that it has found, if any.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// let tiles = vec![Tile::new("S").start(), Tile::new("~").cost(3.0), Tile::new("G").goal()];
    /// let level = Level::from_lines(Rules::new(), tiles, &["S~G"])?;
    /// assert_eq!(Router::new(&level).route()?.found().unwrap().cost(), 4.0);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn route(&mut self) -> Result<Outcome<Route, f64>> {
        self.check_endpoints()?;
        self.run_route_query(&self.rules.level.starts, &self.rules.level.goals)
    }

    /// As [`route`](Self::route), from `start` to `goal` instead of the level's own endpoints.
    /// [`batch`](Self::batch) has an example.
    pub fn route_between(
        &mut self,
        start: Position,
        goal: Position,
    ) -> Result<Outcome<Route, f64>> {
        let level = self.rules.level;
        self.run_route_query(
            &[level.check_start(start)?],
            &[level.check_position(Term::Goal, goal)?],
        )
    }

    /// The cost of [`route_between`](Self::route_between), without tracing the route where
    /// possible.
    #[doc(hidden)]
    pub fn cost_between(&mut self, start: Position, goal: Position) -> Result<Outcome<f64, f64>> {
        let level = self.rules.level;
        let (start, goal) = (level.check_start(start)?, level.check_position(Term::Goal, goal)?);
        self.run(|router, tracker| match router.get_planner(&[start]).cost_kernel(start) {
            Some(kernel) => kernel.cost(start, goal, tracker),
            None => Ok(router.find_route(&[start], &[goal], tracker)?.map(|route| route.cost)),
        })
    }

    /// The Pareto front of cost and use of `budget`, with one route per point, cheapest first. A
    /// route's use is the total paid from `budget`, regardless of what is regained.
    ///
    /// It runs at most one [route](Self::route) search for each unit that the cheapest route uses,
    /// plus one.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// # let tiles = vec![Tile::new("S").start(), Tile::new("G").goal(), Tile::new("."), Tile::new("#").solid()];
    /// let level = Level::from_lines(Rules::new().breaks(1), tiles, &["S#G", "..."])?;
    /// let front = Router::new(&level).tradeoff("breaks")?.found().unwrap();
    /// assert_eq!(Vec::from_iter(front.iter().map(Route::cost)), [2.0, 4.0]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tradeoff(&mut self, budget: &str) -> Result<Outcome<Vec<Route>, f64>> {
        self.check_endpoints()?;
        let index = self.rules.names.iter().position(|name| name == budget);
        let budget = index.ok_or_else(|| Error::UnknownBudget { name: budget.into() })?;
        let (tracker, mut front) = (&mut LimitTracker::start(&self.limits), Vec::new());
        match self.extend_front(&mut front, budget, tracker) {
            Ok(()) if !front.is_empty() => Ok(Outcome::Found(front)),
            result => {
                into_outcome(result.map(|()| None), f64::from_bits(tracker.lower_bound()), || {
                    Some(front)
                })
            }
        }
    }

    /// The minimum cost to every cell from any of the level's starts. Goals are ignored. The
    /// outcome is never [`Outcome::Unreachable`]: reachability is reported per cell.
    ///
    /// It expands as many states as a [route](Self::route) does in the worst case.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// # let tiles = vec![Tile::new("S").start(), Tile::new("."), Tile::new("#").solid()];
    /// let level = Level::from_lines(Rules::new(), tiles, &["S.#."])?;
    /// let distances = Router::new(&level).distances()?.found().unwrap();
    /// assert_eq!((distances.get((0, 1)), distances.get((0, 3))), (Some(1.0), None));
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn distances(&mut self) -> Result<Outcome<Distances, f64>> {
        self.check_starts()?;
        let starts = &self.rules.level.starts;
        self.run(|router, tracker| router.get_planner(starts).distances(starts, tracker).map(Some))
    }

    /// Calls `run_query` for each of `queries` on all cores, and returns the results in order. Each
    /// core has a router with these limits and an equal share of the memory limit.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// let level = Level::from_lines(Rules::new(), vec![Tile::new(".")], &["...."])?;
    /// let costs = Router::new(&level).batch(&[(0, 1), (0, 3)], |router, &goal| {
    ///     Some(router.route_between((0, 0), goal).ok()?.found()?.cost())
    /// });
    /// assert_eq!(costs, [Some(1.0), Some(3.0)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn batch<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        run_query: impl Fn(&mut Self, &Q) -> T + Sync,
    ) -> Vec<T> {
        let level = self.rules.level;
        parallel::run_queries(
            &self.limits,
            |limits, _| Self::with_limits(level, limits),
            queries,
            run_query,
        )
    }

    fn run_route_query(
        &mut self,
        starts: &[Position],
        goals: &[Position],
    ) -> Result<Outcome<Route, f64>> {
        let mut outcome = self.run(|router, tracker| router.find_route(starts, goals, tracker))?;
        if let Outcome::Stopped(stopped) = &mut outcome {
            // The limits are spent, and this takes time in proportion to the route.
            let tracker = &mut LimitTracker::unlimited();
            let path = self.get_planner(starts).find_partial_route(starts, goals, tracker);
            stopped.partial = path.and_then(|path| self.rules.replay(path, tracker).ok());
        }
        Ok(outcome)
    }

    fn find_route(
        &mut self,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Route>> {
        let path = self.get_planner(starts).route(starts, goals, tracker)?;
        path.map(|path| self.rules.replay(path, tracker)).transpose()
    }

    /// The epsilon-constraint method: each route must use less of `budget` than the previous one.
    /// With refills, one search finds all the points after the first.
    fn extend_front(
        &self,
        front: &mut Vec<Route>,
        budget: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let Level { starts, goals, .. } = self.rules.level;
        let mut planner = Planner::new(self.simplify(self.rules.clone()));
        let mut add_point = |path, tracker: &mut LimitTracker| {
            let route = self.rules.replay(path, tracker)?;
            front.pop_if(|last| !exceeds(route.cost, last.cost));
            Ok(front.push_mut(route).spent[budget].1)
        };
        loop {
            tracker.check_limits()?;
            let path = tracker.run_scoped(|tracker| planner.route(starts, goals, tracker))?;
            let Some(path) = path else { return Ok(()) };
            let Some(spending_limit) = add_point(path, tracker)?.checked_sub(1) else {
                return Ok(());
            };
            let visit = &mut |path, tracker: &mut _| add_point(path, tracker).map(drop);
            if planner.visit_refill_front(budget, spending_limit, tracker, visit)? {
                return Ok(());
            }
            if !planner.reduce_budget(budget, spending_limit) {
                planner = Planner::new(
                    self.simplify(self.rules.with_spending_limit(budget, spending_limit)),
                );
            }
        }
    }

    /// Simplifies a variant of the rules for this map and the level's own starts.
    pub(super) fn simplify(&self, rules: CompiledRules<'a>) -> CompiledRules<'a> {
        self.simplify_for_start(rules, self.is_enclosed(&self.rules.level.starts))
    }

    /// Makes tiles impassable if they are absent from the map, or enclosed and unreachable, and
    /// then simplifies.
    fn simplify_for_start(
        &self,
        mut rules: CompiledRules<'a>,
        is_enclosed: bool,
    ) -> CompiledRules<'a> {
        // An enclosed tile blocks a corner as a wall does, but does not block a box or a leap.
        let mut tiles = rules.tiles.iter().zip(&self.present);
        let may_teleport = tiles.any(|(tile, &is_present)| {
            is_present && tile.has_property(|mechanic| mechanic.teleports)
        });
        let are_enclosures_solid =
            !is_enclosed && !may_teleport && !rules.restricts_moves && !rules.has_obstacles();
        for (tile, &is_present) in rules.tiles.iter_mut().zip(&self.present) {
            if !is_present || tile.enclosed && are_enclosures_solid {
                *tile = CompiledTile { blocks: true, ..CompiledTile::default() };
            }
        }
        rules.into_simplified()
    }

    fn is_enclosed(&self, starts: &[Position]) -> bool {
        starts.iter().any(|&start| self.rules.tile(self.rules.level.index(start)).enclosed)
    }

    fn get_planner(&mut self, starts: &[Position]) -> &mut Planner<'a> {
        let is_enclosed = self.is_enclosed(starts);
        let slot = usize::from(is_enclosed);
        if self.planners[slot].is_none() {
            let rules = self.simplify_for_start(self.rules.clone(), is_enclosed);
            self.planners[slot] = Some(Planner::new(rules));
        }
        self.planners[slot].as_mut().expect("it has just been made")
    }

    pub(super) fn run<T>(
        &mut self,
        search: impl FnOnce(&mut Self, &mut LimitTracker) -> SearchResult<Option<T>>,
    ) -> Result<Outcome<T, f64>> {
        let tracker = &mut LimitTracker::start(&self.limits);
        let result = tracker.check_limits().and_then(|()| search(self, tracker));
        into_outcome(result, f64::from_bits(tracker.lower_bound()), || None)
    }

    fn check_starts(&self) -> Result<()> {
        let has_start = !self.rules.level.starts.is_empty();
        if has_start {
            Ok(())
        } else {
            Err(Error::invalid_level(error_message!(
                "core-level-no-start",
                "the level has no start"
            )))
        }
    }

    pub(super) fn check_endpoints(&self) -> Result<()> {
        self.check_starts()?;
        let CompiledRules { level, goal_covered, boxes, .. } = &self.rules;
        if *goal_covered && boxes.targets.is_empty() {
            return Err(Error::invalid_level(error_message!(
                "core-level-no-target",
                "the goal is to cover the targets, but the level has none"
            )));
        } else if level.goals.is_empty() && level.rules.goal_holds.is_empty() && !goal_covered {
            return Err(Error::invalid_level(error_message!(
                "core-level-no-goal",
                "the level has no goal cell, and nothing to hold at the goal"
            )));
        }
        Ok(())
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("limits", &self.limits).finish_non_exhaustive()
    }
}
