//! Finds a level's defects: no route, a soft-lock, and unreachable pickups or goals.

use super::oracle::Oracle;
use super::softlock::SoftlockSearch;
use super::{Analysis, timer};
use crate::level::kernels::label_search::{State, StateSpace};
use crate::level::kernels::{Planner, find_relaxed_reachable};
use crate::level::model::{CompiledRules, MapChange, Path};
use crate::level::{Audit, Region, Route, Router, Softlock};
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};
use crate::{Outcome, Result};

/// Maximum number of starts for the restart rule, which runs one search per start. The `audit`
/// benchmarks exercise it; no measurement of the value is on record.
const MAX_RESTART_STARTS: usize = 16;
/// Cap on the extra steps that the dead-end search gets for exhausting a per-step budget.
const MAX_DRAIN_STEPS: u64 = 1 << 22;

impl Router<'_> {
    /// Determines whether the level can be won, whether a player can get stuck, and which pickups
    /// and goals are unreachable. The outcome is never [`Outcome::Unreachable`]. If it is stopped
    /// once the best route is known, the partial audit has that route. The [module](crate::level)
    /// has an example.
    ///
    /// Mutually reachable cells are merged, so the verdict's time depends on the irreversible
    /// moves: n of them can produce 2^n states. Proving the routes optimal has a fixed state limit,
    /// and [`is_optimal`](Audit::is_optimal) reports whether that was sufficient.
    pub fn audit(&mut self) -> Result<Outcome<Audit, f64>> {
        self.run_audit(false)
    }

    /// As [`audit`](Self::audit), with no internal limit on proving the routes optimal. If it is
    /// stopped, the partial audit is that of the bounded search, which runs first.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// let tiles = vec![Tile::new("S").start(), Tile::new("o").collapses(), Tile::new("G").goal()];
    /// let level = Level::from_lines(Rules::new(), tiles, &["SoG"])?;
    /// let audit = Router::new(&level).audit_exact()?.found().unwrap();
    /// assert!(audit.is_optimal);
    /// assert_eq!(audit.softlock.unwrap().route.path(), [(0, 0), (0, 1), (0, 0)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn audit_exact(&mut self) -> Result<Outcome<Audit, f64>> {
        self.run_audit(true)
    }

    fn run_audit(&mut self, is_exact: bool) -> Result<Outcome<Audit, f64>> {
        self.check_endpoints()?;
        let tracker = &mut LimitTracker::start(&self.limits);
        let empty_audit = || Audit {
            best: None,
            softlock: None,
            unreachable_pickups: Vec::new(),
            unreachable_goals: Vec::new(),
            is_complete: false,
            is_optimal: true,
        };
        let mut audit = empty_audit();
        let mut result =
            tracker.check_limits().and_then(|()| Analysis::new(self).audit(&mut audit, tracker));
        // The bounded audit comes first, so that a limit on the exact one does not lose the
        // verdict.
        let is_final =
            audit.is_optimal && audit.softlock.as_ref().is_none_or(|found| found.is_complete);
        if is_exact && result.is_ok() && !is_final {
            let (analysis, mut exact) =
                (Analysis { is_exact, ..Analysis::new(self) }, empty_audit());
            result = analysis.audit(&mut exact, tracker).map(|()| audit = exact);
        }
        match result {
            Ok(()) => Ok(Outcome::Found(audit)),
            Err(abort) => {
                let bound = audit
                    .best
                    .as_ref()
                    .filter(|_| audit.is_optimal)
                    .map_or(f64::from_bits(tracker.lower_bound()), Route::cost);
                into_outcome(Err(abort), bound, || audit.best.is_some().then_some(audit))
            }
        }
    }
}

impl Analysis<'_, '_> {
    fn audit(&self, audit: &mut Audit, tracker: &mut LimitTracker) -> SearchResult<()> {
        if let Some((path, is_optimal)) = self.decide_solvability(&self.simplified, tracker)? {
            (audit.best, audit.is_optimal) =
                (Some(self.router.rules.replay(path, tracker)?), is_optimal);
            if !self.can_always_restart(tracker)? {
                tracker.run_scoped(|tracker| self.find_softlock(audit, tracker))?;
            }
        }
        self.find_unreachable(audit, tracker)
    }

    fn find_unreachable(&self, audit: &mut Audit, tracker: &mut LimitTracker) -> SearchResult<()> {
        let (level, rules) = (self.level, &self.router.rules);
        // An unconditional goal ends every route that enters it.
        let goals = Region::from_positions(level, &level.goals, tracker)?;
        let terminal_cells = (rules.goal_holds.is_empty() && !rules.goal_covered).then_some(&goals);
        let unconditional_goals = terminal_cells.filter(|_| !self.simplified.goal_at_rest);
        let maybe_reachable =
            find_relaxed_reachable(&self.simplified, &level.starts, unconditional_goals, tracker)?;
        let mut reached =
            Region::from_positions(level, audit.best.as_ref().map_or(&[], Route::path), tracker)?;
        // A pickup is taken from any cell of its group.
        let pickup_effects =
            |cell| rules.one_time_effects(cell).filter(|(_, effect)| !effect.gives.is_empty());
        let list_group_cells = |(change, _)| {
            if let MapChange::Used(index) = change { rules.list_cells(index) } else { vec![] }
        };
        let mut unconfirmed = Region::from_positions(level, &[], tracker)?;
        let candidates = rules.pickups().chain(goals.cells());
        unconfirmed
            .extend(candidates.filter(|&cell| maybe_reachable.has(cell) && !reached.has(cell)));
        // The player never stands on a portal, so reachability does not show whether its pickup is
        // taken.
        let portals = Vec::from_iter(unconfirmed.cells().filter(|&cell| {
            rules.tile(cell).has_property(|mechanic| mechanic.teleports)
                && pickup_effects(cell).count() > 0
        }));
        audit.is_complete =
            self.refine_reachable(&mut unconfirmed, terminal_cells, tracker)? && portals.is_empty();
        reached.extend(unconfirmed.cells());
        audit.unreachable_goals =
            self.collect_positions(goals.cells().filter(|&cell| !reached.has(cell)), tracker)?;
        reached.extend(portals.into_iter());
        let mut taken = std::collections::HashMap::new();
        let is_missed = |&cell: &usize| {
            let is_taken = |pickup: (MapChange, _)| {
                *taken.entry(pickup.0).or_insert_with(|| {
                    list_group_cells(pickup).into_iter().any(|cell| reached.has(cell as usize))
                })
            };
            !reached.has(cell) && !pickup_effects(cell).any(is_taken)
        };
        audit.unreachable_pickups =
            self.collect_positions(rules.pickups().filter(is_missed), tracker)?;
        Ok(())
    }

    /// Whether the player can always return to the start, and win from there without opening a
    /// lock. Returns `false` where deciding that needs a search over many inventories.
    ///
    /// Soundness: under reversible rules only locks spend, and no door or goal tests what they
    /// spend. So the route without locks is available to every player who returns to the start.
    pub(super) fn can_always_restart(&self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        let (starts, goals) = (&self.level.starts, &self.level.goals);
        if starts.len() > MAX_RESTART_STARTS
            || !starts.iter().all(|&start| self.simplified.is_reversible(start))
        {
            return Ok(false);
        } else if starts.len() == 1
            && self.simplified.passable_tiles().all(|tile| tile.opens.is_empty())
        {
            return Ok(true);
        }
        let mut locked = self.simplified.clone();
        locked.tiles.iter_mut().for_each(|tile| tile.passable &= tile.opens.is_empty());
        let mut planner = Planner::new(locked.into_simplified());
        if planner.estimate_state_fraction(tracker)?.is_some() {
            return Ok(false);
        }
        for &start in starts {
            if tracker.run_scoped(|tracker| planner.route(&[start], goals, tracker))?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn find_softlock(&self, audit: &mut Audit, tracker: &mut LimitTracker) -> SearchResult<()> {
        let rules = &self.router.rules;
        let Some((path, is_optimal)) = self.search_softlock(&self.simplified, tracker)? else {
            return Ok(());
        };
        audit.is_optimal &= is_optimal;
        let route = rules.replay(path.try_clone(tracker)?, tracker)?;
        let mut softlock = Softlock {
            held: route.held.clone(),
            route,
            drained: None,
            besides: None,
            is_complete: true,
        };
        let roles = self.simplified.layout().budgets;
        // An unlimited amount of an exact budget is not a relaxation.
        for &(budget, _) in rules.moves[0].spends.iter().filter(|paid| !roles[paid.0].is_exact) {
            let unlimited = &self.router.simplify(rules.with_unlimited_budget(budget));
            let can_win = self
                .run_optional_search(tracker, |tracker| can_win_after(unlimited, &path, tracker))?;
            softlock.is_complete &= can_win.is_some();
            if can_win == Some(true) {
                softlock.drained = Some(rules.names[budget].clone());
                let other = self.run_optional_search(tracker, |tracker| {
                    self.search_softlock(unlimited, tracker)
                })?;
                softlock.is_complete = other.is_some();
                if let Some(Some((path, is_optimal))) = other {
                    softlock.besides = rules.try_replay(path, tracker)?;
                    softlock.is_complete = is_optimal || softlock.besides.is_some();
                    audit.is_optimal &= is_optimal;
                }
                break;
            }
        }
        // A search that reached its limit may have missed this cheaper soft-lock.
        if let Some(route) =
            softlock.besides.take_if(|other| !is_optimal && other.cost < softlock.route.cost)
        {
            softlock = Softlock { held: route.held.clone(), route, drained: None, ..softlock };
        }
        audit.softlock = Some(softlock);
        Ok(())
    }

    /// A path into a soft-lock under the simplified `rules`, and whether it is optimal.
    fn search_softlock(
        &self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(Path, bool)>> {
        if let Some(timer) = timer::detect(rules) {
            return Ok(timer::find_softlock(rules, timer, tracker)?.map(|path| (path, true)));
        }
        let space = &StateSpace::new(rules, &self.level.goals, tracker)?;
        let search = &SoftlockSearch::new(space, tracker)?;
        let held = |tracker: &mut LimitTracker| {
            space.restart_limits(&tracker.remaining_limits_with_states())
        };
        let find_cheapest = |tracker: &mut LimitTracker| {
            held(tracker);
            Ok(search.find_cheapest(tracker)?.expect("a path to a stuck state is known"))
        };

        // Exhausting a per-step budget takes one state per step.
        let drained =
            rules.moves[0].spends.iter().map(|&(budget, amount)| rules.start[budget] / amount);
        let max_expansions =
            self.quick_state_limit() + 2 * drained.min().unwrap_or(0).min(MAX_DRAIN_STEPS);
        let dead_end = self.run_bounded_search(max_expansions, tracker, |tracker| {
            held(tracker);
            search.find_dead_end(tracker)
        })?;
        held(tracker);
        let any_path = match dead_end {
            Ok(Some(route)) => Some(search.expand_route(&route, tracker)?),
            _ => match self.find_free_box_softlock(search, tracker)? {
                None => search.find_any(tracker)?,
                found => found,
            },
        };
        let Some(mut path) = any_path else { return Ok(None) };
        if self.is_exact {
            return Ok(Some((find_cheapest(tracker)?, true)));
        }

        let max_states = self.optimality_state_limit(
            search
                .macro_edges
                .as_ref()
                .map_or(1.0, |macro_edges| macro_edges.estimate_state_fraction()),
        );
        let bounds = match self
            .ignore_limit_errors(self.run_trials(max_states, tracker, &find_cheapest).map(Some))?
        {
            Some(Ok(path)) => return Ok(Some((path, true))),
            Some(Err(bounds)) => Some(bounds),
            None => None,
        };
        let is_stuck = |state: &State| {
            let wins = self.run_bounded_search(self.quick_state_limit(), tracker, |tracker| {
                held(tracker);
                search.oracle.wins(state)
            });
            Ok(self.ignore_limit_errors(wins.map(std::result::Result::ok))? == Some(false))
        };
        search.truncate_at_first_stuck(
            &mut path,
            is_stuck,
            &mut LimitTracker::start(&tracker.remaining_limits()),
        )?;
        let known_cost = rules.replay(path.try_clone(tracker)?, tracker)?.cost;
        let best = bounds.map(|bounds| {
            self.search_for_optimal(max_states, bounds, known_cost, tracker, &find_cheapest)
        });
        Ok(Some(best.transpose()?.flatten().map_or((path, false), |best| (best, true))))
    }
}

fn can_win_after(
    rules: &CompiledRules,
    path: &Path,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let space = &StateSpace::new(rules, &rules.level.goals, tracker)?;
    space.restart_limits(&tracker.remaining_limits_with_states());
    let states = space.replay_states(path, tracker)?;
    Oracle::new(space, tracker)?.wins(&states[states.len() - 1])
}
