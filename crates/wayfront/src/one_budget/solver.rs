//! The queries on one map.

use super::bounds::Bounds;
use super::cell_query::CellQuery;
use super::context::RouteSearch;
use super::cost_model;
use super::front::{self, FrontBounds};
use super::labels::{Labels, Search, VisitAction};
use super::map::Map;
use super::path::Path;
use super::reach::Reach;
use super::voronoi;
use crate::position::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) starts: &'a [Position],
    pub(crate) goals: &'a [Position],
    /// Below [`CLOSED`](super::CLOSED).
    pub(crate) budget: u32,
    /// Whether to continue briefly after the first route, for one of equal cost that uses less.
    pub(crate) breaks_ties: bool,
}

/// Answers queries on one map. The backward searches are kept while the ends stay the same and the
/// budget does not rise, as along a trade-off.
pub(crate) struct Solver {
    pub(super) map: Map,
    labels: Labels,
    pub(super) bounds: Bounds,
    /// The query that `bounds` was computed for. `goals` is sorted.
    starts: Vec<u32>,
    goals: Vec<u32>,
    budget: u32,
    /// A lower bound on the scaled cost of the last route query.
    lower_bound: f64,
}

impl Solver {
    pub(crate) fn new(map: Map) -> Self {
        let (labels, bounds, starts, goals) = Default::default();
        Self { map, labels, bounds, starts, goals, budget: 0, lower_bound: 0.0 }
    }

    /// A cheapest route within the budget, if there is one.
    pub(crate) fn route(
        &mut self,
        query: Query,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        if query.goals.is_empty() {
            return Ok(None);
        }
        self.prepare_search(query, tracker)?.route(tracker)
    }

    /// A lower bound on the cost of the last [`route`](Self::route).
    pub(crate) fn lower_bound(&self) -> f64 {
        self.lower_bound / self.map.cost_scale
    }

    /// The cheapest route for `query` that a backward search has found.
    pub(crate) fn find_feasible_route(
        &self,
        query: Query,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        let is_current = self.map.to_cell_indices(query.starts, tracker)? == self.starts
            && to_sorted_indices(&self.map, query.goals, tracker)? == self.goals;
        let search = self.bounds.find_cheapest_feasible(query.budget).filter(|_| is_current);
        search.map(|search| search.to_path(&self.map, tracker)).transpose()
    }

    /// With refills: calls `visit` with a route for each point of the Pareto front of cost and total
    /// use, cheapest first. It omits the routes that use more than `max_total_use`, which must be
    /// less than a cheapest route uses.
    pub(crate) fn visit_front(
        &mut self,
        query: Query,
        max_total_use: u64,
        tracker: &mut LimitTracker,
        visit: &mut dyn FnMut(Path, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<()> {
        // If cost and use are both proportional to the steps, a cheapest route uses least.
        let map = &self.map;
        if map.has_uniform_cost()
            && map.min_step_cost > 0.0
            && !map.has_diagonals
            && map.find_uniform_use().is_some()
        {
            return Ok(());
        }
        let RouteSearch { map, bounds, query, .. } = self.prepare_search(query, tracker)?;
        // A route may lead away from the goal, so the searches cover the whole map.
        let whole_map = CellQuery { starts: &[], ..query };
        let (cost_to_goal, use_to_goal) =
            &bounds.search_pair(map, [(0.0, whole_map), (f64::INFINITY, whole_map)], tracker)?;
        if bounds.resource_distances().is_none() {
            bounds.add_searches(map, &[f64::INFINITY], query, tracker)?;
        }
        let use_to_refill = bounds.resource_distances().expect("it has just been computed");
        let bounds = FrontBounds { cost_to_goal, use_to_goal, use_to_refill };
        front::search(map, query, bounds, max_total_use, tracker, visit)
    }

    /// The minimum budget that gives a route, if one up to the query's does.
    pub(crate) fn find_minimum_budget(
        &mut self,
        query: Query,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u32>> {
        let RouteSearch { map, query, .. } = self.prepare_search(query, tracker)?;
        if query.find_start_at_goal().is_some() {
            return Ok(Some(0));
        }
        let search = |query, tracker: &mut LimitTracker| {
            Reach::search(map, CellQuery { budget: 0, ..query }, tracker)?
                .find_minimum_budget(tracker)
        };
        // If every move has a reverse, a short search from the goals shows whether they are enclosed.
        if map.has_symmetric_moves()
            && query.starts.iter().all(|&start| map.is_open(start as usize, query.budget))
        {
            let max_states = (cost_model::TRIAL_FRACTION * map.cells.len() as f64) as u64;
            let trial = &mut LimitTracker::start(&tracker.remaining_limits().states(max_states));
            if let Ok(None) = search(query.reverse(), trial) {
                return Ok(None);
            }
        }
        let minimum = match map.find_uniform_use() {
            Some(amount) if map.has_refills() && map.cells.len() < 1 << 30 => {
                let range = voronoi::find_minimum_range(map, query, tracker)?;
                range.and_then(|range| u32::try_from(range * u64::from(amount)).ok())
            }
            _ => search(query, tracker)?,
        };
        Ok(minimum.filter(|&budget| budget <= query.budget))
    }

    /// Calls `visit` with each cell that a route within `budget` enters, and perhaps with starts.
    pub(crate) fn visit_reachable(
        &self,
        starts: &[Position],
        budget: u32,
        tracker: &mut LimitTracker,
        visit: impl FnMut(Position),
    ) -> SearchResult<()> {
        tracker.charge(self.map.allocated_bytes())?;
        let starts = &self.map.to_cell_indices(starts, tracker)?;
        Reach::search(&self.map, CellQuery { starts, goals: &[], budget }, tracker)?
            .visit_entered(visit);
        Ok(())
    }

    /// Calls `visit` with each label's cell and cost, in order of cost, until it returns `false`.
    pub(crate) fn explore(
        &mut self,
        starts: &[Position],
        budget: u32,
        tracker: &mut LimitTracker,
        mut visit: impl FnMut(Position, f64) -> bool,
    ) -> SearchResult<()> {
        let map = &self.map;
        tracker.charge(map.allocated_bytes())?;
        let starts = &map.to_cell_indices(starts, tracker)?;
        let search = Search { map, starts, budget, max_cost: f64::MAX, keeps_routes: false };
        self.labels.search(search, (), tracker, |label, _| {
            let should_continue =
                visit(map.position(label.cell as usize), label.cost / map.cost_scale);
            if should_continue { VisitAction::Expand } else { VisitAction::Stop }
        })
    }

    pub(super) fn prepare_search(
        &mut self,
        query: Query,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RouteSearch<'_>> {
        self.lower_bound = 0.0;
        let Self { map, labels, bounds, lower_bound, .. } = self;
        let starts = map.to_cell_indices(query.starts, tracker)?;
        let goals = to_sorted_indices(map, query.goals, tracker)?;
        if starts != self.starts || goals != self.goals || query.budget > self.budget {
            bounds.clear();
        }
        (self.starts, self.goals, self.budget) = (starts, goals, query.budget);
        tracker.charge(map.allocated_bytes() + bounds.allocated_bytes())?;
        let Query { budget, breaks_ties, .. } = query;
        let query = CellQuery { starts: &self.starts, goals: &self.goals, budget };
        Ok(RouteSearch { map, labels, bounds, query, breaks_ties, lower_bound })
    }
}

fn to_sorted_indices(
    map: &Map,
    positions: &[Position],
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<u32>> {
    let mut indices = map.to_cell_indices(positions, tracker)?;
    indices.sort_unstable();
    indices.dedup();
    Ok(indices)
}
