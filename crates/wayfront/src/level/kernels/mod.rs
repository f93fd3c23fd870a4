//! The search algorithms, and the planner that selects the fastest one that supports the rules.
//!
//! Each specialized kernel has an allow-list, `supports`, which matches on every mechanic without a
//! wildcard. The label search handles all other rules.

mod boxes;
pub mod components;
mod key_graph;
pub mod label_search;
mod nested;
mod one_budget;
mod reachability;
mod refill_sweep;
mod staged;
mod terrain;
mod wall_breaking;

use super::mechanics::Mechanic;
use super::model::{CompiledRules, Costs, Distances, Endpoints, Path, Region};
use crate::grid::Position;

use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub use boxes::BoxPuzzle;
use key_graph::Waypoints;
use label_search::{MacroEdges, StateSpace};
use one_budget::OneBudget;
pub use reachability::find_relaxed_reachable;
use refill_sweep::RefillSweep;
use terrain::Terrain;
use wall_breaking::WallBreaking;

/// The key graph's fraction of a state limit is this divided by the squared pickup count. A higher
/// value proves more routes optimal and slows the `audit` benchmarks. No measurement is on record.
const KEY_GRAPH_STATE_FACTOR: f64 = 16.0;

/// Simplified rules, and the kernels that support them with their cached tables.
pub struct Planner<'a> {
    rules: CompiledRules<'a>,
    wall_breaking: Option<WallBreaking>,
    refill_sweep: Option<RefillSweep>,
    terrain: Option<Terrain<'a>>,
    one_budget: Option<OneBudget<'a>>,
    has_only_keys: bool,
}

impl<'a> Planner<'a> {
    pub fn new(rules: CompiledRules<'a>) -> Self {
        let used = rules.mechanics();
        let is_supported = |supports: fn(Mechanic, &CompiledRules) -> bool| {
            used.iter().all(|&mechanic| supports(mechanic, &rules))
        };
        Self {
            wall_breaking: WallBreaking::new(&rules)
                .filter(|_| is_supported(wall_breaking::supports)),
            refill_sweep: RefillSweep::new(&rules).filter(|_| is_supported(refill_sweep::supports)),
            terrain: is_supported(terrain::supports).then(|| Terrain::from_rules(&rules)),
            one_budget: is_supported(one_budget::supports)
                .then(|| OneBudget::new(&rules))
                .flatten(),
            has_only_keys: is_supported(key_graph::supports),
            rules,
        }
    }

    /// Limits later routes to paying `amount` from `budget`, and keeps the tables. Returns `false`
    /// if that requires a new planner.
    pub fn reduce_budget(&mut self, budget: usize, amount: u64) -> bool {
        let is_applicable =
            self.wall_breaking.is_none() && !self.rules.layout().budgets[budget].refilled;
        let kernel = self
            .one_budget
            .as_mut()
            .filter(|kernel| is_applicable && kernel.budget == Some(budget));
        kernel.map(|kernel| kernel.reduce_budget(amount)).is_some()
    }

    /// If `budget` is the only one, and is refilled, calls `visit` with a route for each point of
    /// its Pareto front that pays at most `spending_limit`. Otherwise returns `false`.
    pub fn visit_refill_front(
        &mut self,
        budget: usize,
        spending_limit: u64,
        tracker: &mut LimitTracker,
        visit: &mut dyn FnMut(Path, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<bool> {
        let is_refilled = self.rules.layout().budgets[budget].refilled;
        match self.one_budget.as_mut().filter(|kernel| is_refilled && kernel.budget == Some(budget))
        {
            Some(kernel) => {
                kernel.visit_front(&self.rules, spending_limit, tracker, visit).map(|()| true)
            }
            None => Ok(false),
        }
    }

    /// The minimum starting amount of `budget` with which the level is won, or `Some(None)` if no
    /// amount is enough. The planner's own amount must be the greatest possible. `None` if that
    /// takes more than one search.
    pub fn find_minimum_amount(
        &mut self,
        budget: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Option<u64>>> {
        let kernel = self.one_budget.as_mut().filter(|kernel| kernel.budget == Some(budget));
        kernel.map(|kernel| kernel.find_minimum_amount(&self.rules, tracker)).transpose()
    }

    /// The cells that are reachable from the level's starts. `None` unless that takes about one pass
    /// over them.
    pub fn find_reachable_in_one_pass(
        &mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Region>> {
        let kernel = self.one_budget.as_mut();
        kernel.map(|kernel| kernel.find_reachable(&self.rules, tracker)).transpose()
    }

    /// The cheapest legal route that a stopped [`route`](Self::route) search found.
    pub fn find_partial_route(
        &self,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> Option<Path> {
        self.one_budget.as_ref()?.find_partial_route(starts, goals, tracker)
    }

    /// The fraction of a state limit that the selected kernel should receive, since a kernel with
    /// larger steps needs fewer but slower states. `None` if no state explosion is possible.
    pub fn estimate_state_fraction(&self, tracker: &mut LimitTracker) -> SearchResult<Option<f64>> {
        let rules = &self.rules;
        if !rules.has_many_inventories() {
            return Ok(None);
        }
        let endpoints = rules.level.endpoints();
        if let Some(puzzle) =
            tracker.run_scoped(|tracker| BoxPuzzle::new(rules, endpoints, tracker))?
        {
            return Ok(Some(puzzle.estimate_state_fraction()));
        }
        let pickups = rules.pickups().count() as f64;
        if self.has_only_keys && pickups <= key_graph::MAX_PICKUPS as f64 {
            // An expansion tries every pickup, and each successor's lower bound reads all of them.
            return Ok(Some(KEY_GRAPH_STATE_FACTOR / pickups.powi(2)));
        }
        let space =
            tracker.run_scoped(|tracker| StateSpace::new(rules, &rules.level.goals, tracker))?;
        Ok(Some(
            MacroEdges::new(&space)
                .map_or(1.0, |macro_edges| macro_edges.estimate_state_fraction()),
        ))
    }

    /// Whether all `starts` are passable and plain, as the kernels without an inventory require.
    fn are_plain(&self, starts: &[Position]) -> bool {
        let mut tiles = starts.iter().map(|&start| self.rules.tile(self.rules.level.index(start)));
        tiles.all(|tile| tile.passable && tile.is_plain())
    }

    pub fn route(
        &mut self,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        let rules = &self.rules;
        if self.are_plain(starts) && !goals.is_empty() {
            let to_path = |cells| Path { cells, moves: Vec::new() };
            if let (Some(kernel), &[start], &[goal]) = (&mut self.wall_breaking, starts, goals) {
                return Ok(kernel.route(rules, start, goal, tracker)?.map(to_path));
            } else if let Some(kernel) = &mut self.terrain {
                return Ok(kernel.route(starts, goals, tracker)?.map(to_path));
            } else if let (Some(kernel), &[start], &[goal]) =
                (&mut self.refill_sweep, starts, goals)
                && let Some(cells) = kernel.try_route(rules, start, goal, tracker)?
            {
                return Ok(cells.map(to_path));
            }
        }
        if let Some(kernel) = self.one_budget.as_mut().filter(|_| !goals.is_empty()) {
            return kernel.route(rules, starts, goals, tracker);
        }
        if let Some(puzzle) = BoxPuzzle::new(rules, Endpoints { starts, goals }, tracker)? {
            return puzzle.route(tracker);
        }
        if self.has_only_keys
            && let Some(waypoints) = Waypoints::new(rules, starts, goals, tracker)?
        {
            return key_graph::route(rules, &waypoints, tracker);
        }
        // An unreachable goal would otherwise cause a search of every state.
        if rules.layout().budgets.iter().any(|role| role.given) && !goals.is_empty() {
            let reached = find_relaxed_reachable(rules, starts, None, tracker)?;
            if !goals.iter().any(|&goal| reached.contains(goal)) {
                return Ok(None);
            }
        }
        staged::route(rules, Endpoints { starts, goals }, tracker)
    }

    /// The kernel, if any, that computes the cost of a route from `start` without tracing it.
    pub fn cost_kernel(&mut self, start: Position) -> Option<&mut Terrain<'a>> {
        let is_plain = self.are_plain(&[start]);
        self.terrain
            .as_mut()
            .and_then(|kernel| (is_plain && kernel.supports_cost_query()).then_some(kernel))
    }

    pub fn distances(
        &mut self,
        starts: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Distances> {
        let (rules, is_plain) = (&self.rules, self.are_plain(starts));
        let costs = match (&mut self.wall_breaking, &mut self.terrain) {
            (Some(kernel), _) if is_plain => kernel.distances(rules, starts, tracker)?,
            (_, Some(kernel)) if is_plain => Costs::Cells(kernel.distances(starts, tracker)?),
            _ => {
                let mut missing_count =
                    find_relaxed_reachable(rules, starts, None, tracker)?.count();
                let mut costs = tracker.allocate_pages(rules.level.cells.len())?;
                costs.fill(f64::INFINITY);
                let visit = |cell: usize, cost: f64| {
                    missing_count -= usize::from(costs[cell] == f64::INFINITY);
                    costs[cell] = cost.min(costs[cell]);
                    missing_count > 0
                };
                match &mut self.one_budget {
                    Some(kernel) => kernel.explore(rules, starts, tracker, visit)?,
                    None => label_search::explore(rules, starts, None, tracker, visit)?,
                }
                Costs::Cells(costs)
            }
        };
        Ok(Distances { rows: rules.level.rows(), columns: rules.level.columns, costs })
    }

    /// The cells that are reachable from the level's starts, with no move from `terminal_cells`.
    /// `candidates` must include them all.
    pub fn find_reachable(
        &mut self,
        candidates: &Region,
        terminal_cells: Option<&Region>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Region> {
        let level = self.rules.level;
        if terminal_cells.is_none()
            && let Some(reached) = self.find_reachable_in_one_pass(tracker)?
        {
            return Ok(reached);
        }
        let mut reached = Region::from_positions(level, &[], tracker)?;
        let mut missing_count = candidates.count();
        label_search::explore(&self.rules, &level.starts, terminal_cells, tracker, |cell, _| {
            missing_count -= usize::from(candidates.has(cell) && reached.insert(cell));
            missing_count > 0
        })?;
        Ok(reached)
    }
}

/// Some winning path, which need not be a cheapest one.
pub fn find_any_route(
    rules: &CompiledRules,
    endpoints: Endpoints,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    match BoxPuzzle::new(rules, endpoints, tracker)? {
        Some(puzzle) => puzzle.find_any_route(tracker),
        None => components::find_any_route(rules, endpoints, tracker),
    }
}
