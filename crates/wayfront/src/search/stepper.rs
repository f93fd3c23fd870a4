//! A resumable search.

use std::fmt;

use super::cost::sealed::Key;
use super::engine::{Engine, Settled};
use super::*;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};
use crate::{Error, Limits, Outcome, Reason};

/// A search that can be paused and resumed, made by [`Search::stepper`].
///
/// ```
/// use wayfront::{Limits, Outcome, search};
///
/// let mut stepper = search::steps([0], |&x| [x + 1], |&x| x == 250)
///     .limits(Limits::new().states(100))
///     .stepper();
/// assert!(matches!(stepper.resume()?, Outcome::Stopped(_)));
/// assert!(matches!(stepper.resume()?, Outcome::Stopped(_)));
/// assert_eq!(stepper.resume()?.found().unwrap().cost(), 250);
/// assert_eq!(stepper.statistics().expanded, 250);
/// # Ok::<(), wayfront::Error>(())
/// ```
pub struct Stepper<
    M: Model,
    P: Places<M::State> = (),
    R: ResourceRule<M::State> = (),
    O: Observer<M> = (),
> {
    model: M,
    engine: Engine<M, P, R, O>,
    limits: Limits,
    /// An error may leave the tables inconsistent, so every later call returns it again.
    error: Option<Error>,
    /// A goal whose route did not fit in the memory limit.
    unreported_goal: Option<Settled>,
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> Stepper<M, P, R, O> {
    pub(super) fn new(search: Search<M, P, R, O>) -> Self {
        let limits = search.limits.clone();
        let (model, engine) = Engine::new(search, true);
        Self { model, engine, limits, error: None, unreported_goal: None }
    }

    /// Continues the search, as [`Search::route`] does. The time and state limits apply to each
    /// call.
    ///
    /// After a route is found, the next call finds the next cheapest arrival at a goal that
    /// dominance keeps, and is [`Outcome::Unreachable`] when there is no other.
    pub fn resume(&mut self) -> Answer<RouteOf<M>, M> {
        self.engine.tracker.restart(&self.limits);
        let result = self.find_next_route();
        self.make_outcome(result)
    }

    /// Expands one arrival. Returns `None` if the search can continue, and otherwise what
    /// [`resume`](Self::resume) would.
    pub fn step(&mut self) -> crate::Result<Option<Outcome<RouteOf<M>, Total<M>>>> {
        self.engine.tracker.restart(&self.limits.clone().states(1));
        match self.find_next_route() {
            Err(SearchAbort::Stopped(Reason::States)) => Ok(None),
            result => self.make_outcome(result).map(Some),
        }
    }

    /// Replaces the limits for the calls that follow.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Replaces [`Search::max_cost`] for the calls that follow.
    pub fn set_max_cost(&mut self, cost: Total<M>) {
        self.engine.max_cost = cost.to_key();
    }

    /// A lower bound on the cost of every route not yet found.
    pub fn bound(&self) -> Total<M> {
        Total::<M>::from_key(self.engine.bound)
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        Statistics { bytes: self.engine.tracker.charged_bytes(), ..self.engine.statistics }
    }

    fn find_next_route(&mut self) -> SearchResult<Option<RouteOf<M>>> {
        if let Some(error) = &self.error {
            return Err(error.clone().into());
        }
        if self.unreported_goal.is_none() {
            let goal = self.engine.find_next_goal(&self.model);
            if let Err(SearchAbort::Failed(error)) = &goal {
                self.error = Some((**error).clone());
            }
            self.unreported_goal = goal?;
        }
        let Some(goal) = self.unreported_goal else { return Ok(None) };
        self.engine.trace_route(goal, None).inspect(|_| self.unreported_goal = None)
    }

    fn make_outcome(&mut self, result: SearchResult<Option<RouteOf<M>>>) -> Answer<RouteOf<M>, M> {
        // The partial route is not metered, because the memory limit may have stopped the search.
        into_outcome(result, self.bound(), || {
            self.engine
                .trace_route(self.engine.nearest?, Some(&mut LimitTracker::unlimited()))
                .ok()?
        })
    }
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> fmt::Debug
    for Stepper<M, P, R, O>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("statistics", &self.statistics()).finish_non_exhaustive()
    }
}
