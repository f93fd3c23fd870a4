//! Explains why a level cannot be won.

use super::Analysis;
use super::bounded_search::Solvability;
use crate::level::kernels::{Planner, find_relaxed_reachable};
use crate::level::model::{BREAKS, CompiledRules, Region};
use crate::level::{Diagnosis, Remedy, Router};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::{Outcome, Result};

/// Maximum increase to try for a non-monotone budget, which needs one search per amount.
const MAX_EXACT_INCREASE: u64 = 32;
/// Maximum number of amounts that may be solved without an optimality proof, each of which exhausts
/// both trials. Both constants trade time against completeness; no measurement is on record.
const MAX_UNPROVEN_WINS: u32 = 2;
/// The searches for one budget's remedy share this many states, and this many for each cell.
const REMEDY_STATES: u64 = 10_000_000;
const REMEDY_STATES_PER_CELL: u64 = 10;
/// With refills, a route may return through a broken wall, so a state holds the set of them. That
/// search is not tried on a map of more cells than this, where it takes seconds and rarely ends.
const MAX_CELLS_FOR_BREAKS_WITH_REFILLS: usize = 1 << 16;

impl Router<'_> {
    /// Explains why the level cannot be won: the reachable cells, the barriers, and the amount of
    /// one budget that would be sufficient. A level that can be won has no remedies.
    ///
    /// With one budget and no pickups, it takes a few passes over the cells and one
    /// [route](Self::route) search. Otherwise it runs O(log n) route searches for each budget that
    /// is short by n, within an internal limit on their total work.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// let tiles = vec![Tile::new("S").start(), Tile::new("#").solid(), Tile::new("G").goal()];
    /// let level = Level::from_lines(Rules::new().breaks(1), tiles, &["S##G"])?;
    /// assert_eq!(Router::new(&level).diagnose()?.found().unwrap().remedies[0].amount, 2);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn diagnose(&mut self) -> Result<Outcome<Diagnosis, f64>> {
        self.check_endpoints()?;
        self.run(|router, tracker| {
            Analysis { skips_optimality: true, ..Analysis::new(router) }.diagnose(tracker).map(Some)
        })
    }
}

impl<'a> Analysis<'_, 'a> {
    fn diagnose(&self, tracker: &mut LimitTracker) -> SearchResult<Diagnosis> {
        let (level, rules) = (self.level, &self.router.rules);
        let exact_reached = self.run_optional_search(tracker, |tracker| {
            Planner::new(self.simplified.clone()).find_reachable_in_one_pass(tracker)
        })?;
        let (reached, mut is_complete, is_solvable) =
            match exact_reached.flatten().filter(|_| !level.goals.is_empty()) {
                Some(reached) => {
                    let is_solvable = level.goals.iter().any(|&goal| reached.contains(goal));
                    (reached, true, is_solvable)
                }
                None => {
                    let mut reached =
                        find_relaxed_reachable(&self.simplified, &level.starts, None, tracker)?;
                    let is_complete = self.refine_reachable(&mut reached, None, tracker)?;
                    (
                        reached,
                        is_complete,
                        self.decide_solvability(&self.simplified, tracker)?.is_some(),
                    )
                }
            };

        let mut barriers = Region::from_positions(level, &[], tracker)?;
        let mut tiles = rules.tiles.iter().zip(&self.router.present);
        let has_barriers = tiles.any(|(tile, &is_present)| is_present && tile.is_barrier());
        for cell in reached.cells().take_while(|_| has_barriers) {
            tracker.poll_limits()?;
            let neighbors = rules.successors(cell).map(|(_, next)| next);
            barriers.extend(
                neighbors.filter(|&next| !reached.has(next) && rules.tile(next).is_barrier()),
            );
        }
        let barriers = self.collect_positions(barriers.cells(), tracker)?;

        let mut remedies = Vec::new();
        if !is_solvable {
            let mut try_budget =
                |rules: &CompiledRules<'a>, budget| -> SearchResult<Option<Remedy>> {
                    // The user's state limit replaces the internal ones.
                    if self.router.limits.states.is_none() {
                        let size_based_states = REMEDY_STATES_PER_CELL * level.cells.len() as u64;
                        self.remaining_states.set(REMEDY_STATES + size_based_states);
                    }
                    let result = self.run_optional_search(tracker, |tracker| {
                        self.find_remedy(rules, budget, tracker)
                    })?;
                    is_complete &= result.as_ref().is_some_and(|result| result.1);
                    Ok(result.and_then(|result| result.0))
                };
            for budget in 0..rules.start.len() {
                remedies.extend(try_budget(rules, budget)?);
            }
            if remedies.is_empty() && !rules.names.iter().any(|name| name == BREAKS) {
                let breakable = CompiledRules::new(level, &level.rules.clone().breaks(0));
                remedies.extend(try_budget(&breakable, rules.start.len())?);
            }
        }
        Ok(Diagnosis { reached, barriers, remedies, is_complete })
    }

    /// The minimum starting amount of `budget` that makes the unsolvable `rules` solvable, and
    /// whether the result is certain and its route optimal.
    fn find_remedy(
        &self,
        rules: &CompiledRules<'a>,
        budget: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(Option<Remedy>, bool)> {
        if let Some(remedy) = self.find_remedy_in_one_pass(rules, budget, tracker)? {
            return Ok((remedy, true));
        }
        let roles = self.simplified.layout().budgets;
        if budget == roles.len()
            && roles.iter().any(|role| role.refilled)
            && self.level.cells.len() > MAX_CELLS_FOR_BREAKS_WITH_REFILLS
        {
            return Ok((None, false));
        }
        self.bisect_amount(rules, budget, tracker)
    }

    /// The remedy, or `Some(None)` if there is none, if a search of `budget` alone decides it. Other
    /// budgets that are refilled are taken as unlimited, which is exact if the route can pay them.
    fn find_remedy_in_one_pass(
        &self,
        rules: &CompiledRules<'a>,
        budget: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Option<Remedy>>> {
        let roles = rules.layout().budgets;
        // Only the payments may depend on an amount that is changed.
        let is_only_paid =
            |budget: usize| !roles[budget].is_exact && roles[budget].max_required == 0;
        if !is_only_paid(budget) || self.level.goals.is_empty() {
            return Ok(None);
        }
        let others = (0..roles.len())
            .filter(|&other| other != budget && roles[other].refilled && is_only_paid(other));
        let relaxed = others.fold(rules.clone(), |rules, other| rules.with_unlimited_budget(other));
        let make_planner =
            |amount| Planner::new(self.router.simplify(relaxed.with_start_amount(budget, amount)));
        let amount = tracker
            .run_scoped(|tracker| make_planner(u64::MAX).find_minimum_amount(budget, tracker))?;
        let Some(Some(amount)) = amount else { return Ok(amount.map(|_| None)) };
        let (starts, goals) = (&self.level.starts, &self.level.goals);
        let path =
            tracker.run_scoped(|tracker| make_planner(amount).route(starts, goals, tracker))?;
        let path = path.expect("the minimum amount gives a route");
        let route = rules.with_start_amount(budget, amount).try_replay(path, tracker)?;
        Ok(route.map(|route| Some(Remedy { budget: rules.names[budget].clone(), amount, route })))
    }

    /// As [`find_remedy`](Self::find_remedy), by a search for each of several amounts.
    fn bisect_amount(
        &self,
        rules: &CompiledRules<'a>,
        budget: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<(Option<Remedy>, bool)> {
        let is_monotone = !rules.layout().budgets[budget].is_exact;
        if is_monotone
            && let Solvability::Unsolvable = self.probe_solvability(
                &self.router.simplify(rules.with_unlimited_budget(budget)),
                tracker,
            )?
        {
            return Ok((None, true));
        }
        let mut unproven_win_count = 0;
        // Exponential search: double the increase until it is sufficient, then bisect.
        let (mut insufficient, mut increase, mut best) =
            (rules.start[budget], 1_u64, (None::<Remedy>, true));
        loop {
            let amount = match &best.0 {
                None => insufficient.saturating_add(increase),
                Some(remedy) => insufficient.midpoint(remedy.amount),
            };
            if amount == insufficient {
                return Ok(best);
            } else if !is_monotone && amount - rules.start[budget] > MAX_EXACT_INCREASE {
                return Ok((None, rules.is_constant_from(budget, insufficient)));
            }
            let variant = rules.with_start_amount(budget, amount);
            match self.probe_solvability(&self.router.simplify(variant.clone()), tracker)? {
                Solvability::Solvable { is_optimal: false, .. }
                    if unproven_win_count == MAX_UNPROVEN_WINS =>
                {
                    return Ok((None, false));
                }
                Solvability::Solvable { path, is_optimal } => {
                    unproven_win_count += u32::from(!is_optimal);
                    let (budget, route) =
                        (rules.names[budget].clone(), variant.replay(path, tracker)?);
                    best = (Some(Remedy { budget, amount, route }), is_optimal);
                }
                Solvability::Unsolvable => {
                    (insufficient, increase) =
                        (amount, increase.saturating_mul(1 + u64::from(is_monotone)))
                }
                Solvability::Unknown => return Ok((None, false)),
            }
        }
    }
}

impl CompiledRules<'_> {
    /// Whether all starting amounts of `budget` from `amount` upward allow the same moves.
    fn is_constant_from(&self, budget: usize, amount: u64) -> bool {
        let (tiles, is_same_budget) =
            (self.tiles.iter(), |entry: &&(usize, u64)| entry.0 == budget);
        let paid = tiles.clone().flat_map(|tile| tile.spends.iter().chain(&tile.opens));
        let tested = tiles.flat_map(|tile| tile.needs.iter().chain(&tile.only_if));
        paid.chain(self.moves.iter().flat_map(|movement| &movement.spends))
            .find(is_same_budget)
            .is_none()
            && tested.chain(&self.goal_holds).filter(is_same_budget).all(|entry| entry.1 < amount)
    }
}
