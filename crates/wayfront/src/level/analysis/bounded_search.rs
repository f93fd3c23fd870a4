//! Searches with internal limits. The limits count states, so that results are deterministic.

use super::Analysis;
use crate::Reason;
use crate::level::kernels::{Planner, find_any_route};
use crate::level::model::{CompiledRules, Path};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

// These constants trade the time of an audit against how often it is optimal and complete. They
// never affect a verdict. The `audit` benchmarks exercise them; no measurement of the individual
// values is on record.

/// Base state limit for proving a route optimal.
const OPTIMALITY_STATES: u64 = 3_000_000;
/// Base state limits for an optional search, and for a first search over components.
const OPTIONAL_SEARCH_STATES: u64 = 1_000_000;
const QUICK_STATES: u64 = 200_000;
const STATES_PER_CELL: u64 = 30;
/// The fractions of the optimality limit that the two preliminary trials receive.
const TRIAL_FRACTIONS: [f64; 2] = [1.0 / 256.0, 1.0 / 32.0];
/// Estimated slowdown per state of a search that records every opened cell.
const REVISIT_SLOWDOWN: f64 = 3.0;
/// Minimum fraction of the optimality limit that a kernel with expensive states receives.
const MIN_STATE_FRACTION: f64 = 0.004;
/// Assumed maximum ratio of a known route's cost to the optimal cost.
const MAX_SUBOPTIMALITY: f64 = 3.0;
/// Initial limit of the unbounded search over components, as a multiple of the quick limit.
const COMPONENT_LIMIT_FACTOR: u64 = 8;
/// Growth of both limits in each round of [`Analysis::decide_solvability`].
const LIMIT_GROWTH_FACTOR: u64 = 4;

/// `Err` holds the lower bound on the cost when the state limit was reached.
pub type BoundedResult<T> = Result<T, f64>;

/// The result of [`Analysis::probe_solvability`].
pub enum Solvability {
    Solvable { path: Path, is_optimal: bool },
    Unsolvable,
    Unknown,
}

impl Analysis<'_, '_> {
    fn size_based_states(&self) -> u64 {
        STATES_PER_CELL * self.level.cells.len() as u64
    }

    pub(super) fn quick_state_limit(&self) -> u64 {
        QUICK_STATES + self.size_based_states()
    }

    /// The state limit for an optimality proof by a kernel whose states each take as long as
    /// `1 / fraction` cell-by-cell states.
    pub(super) fn optimality_state_limit(&self, fraction: f64) -> f64 {
        let states = OPTIMALITY_STATES + self.size_based_states();
        let fraction = if self.simplified.layout().may_revisit {
            fraction / REVISIT_SLOWDOWN
        } else {
            fraction
        };
        states as f64 * fraction.clamp(MIN_STATE_FRACTION, 1.0)
    }

    /// Runs `search` with at most `max_expansions` states. The user's limits still stop the whole
    /// query.
    pub(super) fn run_bounded_search<T>(
        &self,
        max_expansions: u64,
        tracker: &LimitTracker,
        search: impl FnOnce(&mut LimitTracker) -> SearchResult<T>,
    ) -> SearchResult<BoundedResult<T>> {
        let max_expansions = max_expansions.min(self.remaining_states.get());
        let user_limit = self.router.limits.states.filter(|&limit| limit <= max_expansions);
        let tracker = &mut LimitTracker::start(
            &tracker.remaining_limits().states(user_limit.unwrap_or(max_expansions)),
        );
        // The internal limit guards against state explosion, which precomputation cannot cause.
        tracker.counts_precomputed = user_limit.is_some();
        let result = search(tracker);
        // Precomputation is not counted, and takes about a pass over the cells.
        let work = tracker.state_count() + self.level.cells.len() as u64;
        self.remaining_states.update(|states| states.saturating_sub(work));
        match result {
            Err(SearchAbort::Stopped(Reason::States)) if user_limit.is_none() => {
                Ok(Err(f64::from_bits(tracker.lower_bound())))
            }
            result => result.map(Ok),
        }
    }

    /// Maps a state or memory limit to `None`, unless the analysis is exact.
    pub(super) fn ignore_limit_errors<T>(
        &self,
        result: SearchResult<Option<T>>,
    ) -> SearchResult<Option<T>> {
        match result {
            Err(SearchAbort::Stopped(Reason::States | Reason::Memory)) if !self.is_exact => {
                Ok(None)
            }
            result => result,
        }
    }

    /// `None` if `search` exceeds the state or memory limit. The user's state limit replaces the
    /// internal one.
    pub(super) fn run_optional_search<T>(
        &self,
        tracker: &LimitTracker,
        search: impl FnOnce(&mut LimitTracker) -> SearchResult<T>,
    ) -> SearchResult<Option<T>> {
        let max_expansions = if self.is_exact {
            u64::MAX
        } else {
            self.router.limits.states.unwrap_or(OPTIONAL_SEARCH_STATES + self.size_based_states())
        };
        self.ignore_limit_errors(
            self.run_bounded_search(max_expansions, tracker, search).map(Result::ok),
        )
    }

    /// Runs `search` under each of [`TRIAL_FRACTIONS`]. `Err` holds the lower bounds that they
    /// reached.
    pub(super) fn run_trials<T>(
        &self,
        max_states: f64,
        tracker: &LimitTracker,
        search: &dyn Fn(&mut LimitTracker) -> SearchResult<T>,
    ) -> SearchResult<Result<T, [f64; 2]>> {
        let mut bounds = [0.0; 2];
        for (fraction, bound) in TRIAL_FRACTIONS.into_iter().zip(&mut bounds) {
            match self.run_bounded_search((max_states * fraction) as u64, tracker, search)? {
                Ok(result) => return Ok(Ok(result)),
                Err(lower_bound) => *bound = lower_bound,
            }
        }
        Ok(Err(bounds))
    }

    /// Runs `search` with all of `max_states`, unless the trials' lower bounds `first` and `second`
    /// grew too slowly to approach `known_cost`.
    pub(super) fn search_for_optimal<T>(
        &self,
        max_states: f64,
        [first, second]: [f64; 2],
        known_cost: f64,
        tracker: &LimitTracker,
        search: &dyn Fn(&mut LimitTracker) -> SearchResult<T>,
    ) -> SearchResult<Option<T>> {
        // Extrapolate the lower bound as a power of the state count.
        let predicted_bound = second
            * (second / first)
                .powf(TRIAL_FRACTIONS[1].ln() / (TRIAL_FRACTIONS[0] / TRIAL_FRACTIONS[1]).ln());
        if first > 0.0 && MAX_SUBOPTIMALITY * predicted_bound < known_cost {
            return Ok(None);
        }
        self.ignore_limit_errors(
            self.run_bounded_search(max_states as u64, tracker, search).map(Result::ok),
        )
    }

    /// Tries to solve the simplified `rules` within the internal limits: trials for an optimal
    /// route, then a search over components for any route.
    pub(super) fn probe_solvability(
        &self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Solvability> {
        let endpoints = self.level.endpoints();
        let find_cheapest = |tracker: &mut LimitTracker| {
            tracker.run_scoped(|tracker| {
                Planner::new(rules.clone()).route(endpoints.starts, endpoints.goals, tracker)
            })
        };
        let to_solvability = |path: Option<Path>, is_optimal| {
            path.map_or(Solvability::Unsolvable, |path| Solvability::Solvable { path, is_optimal })
        };
        let Some(fraction) = Planner::new(rules.clone())
            .estimate_state_fraction(tracker)?
            .filter(|_| !self.is_exact)
        else {
            return Ok(to_solvability(find_cheapest(tracker)?, true));
        };
        let bounds = match self.run_trials(
            self.optimality_state_limit(fraction),
            tracker,
            &find_cheapest,
        )? {
            Ok(path) => return Ok(to_solvability(path, true)),
            Err(bounds) => bounds,
        };
        tracker.raise_lower_bound(bounds[1].to_bits());
        let any_path = self.run_bounded_search(self.quick_state_limit(), tracker, |tracker| {
            find_any_route(rules, endpoints, tracker)
        })?;
        Ok(match any_path {
            Ok(None) => Solvability::Unsolvable,
            Ok(Some(path)) => {
                let route =
                    self.router.rules.try_replay(path.try_clone(tracker)?, tracker).ok().flatten();
                let known_cost = route.map_or(f64::INFINITY, |route| route.cost());
                let best = if self.skips_optimality {
                    None
                } else {
                    self.search_for_optimal(
                        self.optimality_state_limit(fraction),
                        bounds,
                        known_cost,
                        tracker,
                        &find_cheapest,
                    )?
                    .flatten()
                };
                Solvability::Solvable { is_optimal: best.is_some(), path: best.unwrap_or(path) }
            }
            Err(_) => Solvability::Unknown,
        })
    }

    /// A winning path under the simplified `rules` and whether it is optimal, with no internal
    /// limit.
    pub(super) fn decide_solvability(
        &self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(Path, bool)>> {
        match self.probe_solvability(rules, tracker)? {
            Solvability::Solvable { path, is_optimal } => return Ok(Some((path, is_optimal))),
            Solvability::Unsolvable => return Ok(None),
            Solvability::Unknown => {}
        }
        // Either search may finish first, so they alternate with geometrically growing limits.
        let (endpoints, mut planner) = (self.level.endpoints(), Planner::new(rules.clone()));
        let mut max_expansions = [
            self.optimality_state_limit(planner.estimate_state_fraction(tracker)?.unwrap_or(1.0))
                as u64,
            COMPONENT_LIMIT_FACTOR * self.quick_state_limit(),
        ];
        loop {
            match self.run_bounded_search(max_expansions[0], tracker, |tracker| {
                planner.route(endpoints.starts, endpoints.goals, tracker)
            })? {
                Ok(path) => return Ok(path.map(|path| (path, true))),
                Err(bound) => tracker.raise_lower_bound(bound.to_bits()),
            }
            if let Ok(path) = self.run_bounded_search(max_expansions[1], tracker, |tracker| {
                find_any_route(rules, endpoints, tracker)
            })? {
                return Ok(path.map(|path| (path, false)));
            }
            max_expansions =
                max_expansions.map(|states| states.saturating_mul(LIMIT_GROWTH_FACTOR));
        }
    }
}
