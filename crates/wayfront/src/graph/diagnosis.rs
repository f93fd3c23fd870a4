//! Why a query is infeasible, and which relaxations would make it feasible.

use super::constrained;
use super::planner::Planner;
use super::query::{Query, ResolvedQuery};
use super::results::{Constraint, Diagnosis, Remedy};
use super::storage::Graph;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub(super) fn diagnose(
    graph: &Graph,
    query: &Query,
    resolved: &ResolvedQuery,
    planner: &mut Planner,
    tracker: &mut LimitTracker,
) -> SearchResult<Diagnosis> {
    let has_route = if query.has_side_constraints() {
        constrained::has_route(graph, query, tracker)?
    } else {
        planner.find_route(graph, resolved, tracker)?.is_some()
    };
    let totals = graph.columns.iter().map(|column| column.total).collect();
    let unlimited = ResolvedQuery { limits: totals, ..resolved.clone() };
    let is_connected = has_route || planner.find_route(graph, &unlimited, tracker)?.is_some();
    let (remedies, too_tight, obstacles) = Default::default();
    let mut diagnosis = Diagnosis { is_connected, remedies, too_tight, obstacles };
    if has_route || !is_connected {
        return Ok(diagnosis);
    }
    for index in (0..graph.columns.len()).filter(|&index| resolved.is_limited(graph, index)) {
        let column = &graph.columns[index];
        let minimizing = ResolvedQuery { cost_column: index, ..unlimited.clone() };
        if let Some(route) = planner.find_route(graph, &minimizing, tracker)?
            && route.cost > column.to_value(resolved.limits[index])
        {
            diagnosis.too_tight.push((column.name.clone(), route.cost));
        }
        if !query.has_side_constraints() {
            diagnosis.remedies.extend(find_min_limit(graph, resolved, index, planner, tracker)?);
        }
    }
    if query.has_side_constraints() {
        diagnosis.remedies = constrained::find_remedies(graph, query, tracker)?;
        diagnosis.obstacles = constrained::find_obstacles(graph, query, tracker)?;
    }
    Ok(diagnosis)
}

/// The minimum limit on the column at `index` that allows a route within the other limits.
fn find_min_limit(
    graph: &Graph,
    query: &ResolvedQuery,
    index: usize,
    planner: &mut Planner,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Remedy>> {
    let column = &graph.columns[index];
    let mut relaxed = ResolvedQuery { cost_column: index, ..query.clone() };
    relaxed.limits[index] = column.total;
    let Some(min_route) = planner.find_route(graph, &relaxed, tracker)? else { return Ok(None) };
    relaxed.limits[index] = min_route.get_units(graph, index);
    // Every feasible route now has exactly that sum, so an unlimited cost only breaks ties.
    // Minimizing the cost under such a tight limit would be much slower.
    if query.is_limited(graph, query.cost_column) {
        relaxed.cost_column = query.cost_column;
    } else {
        relaxed.tie_break_column = Some(query.cost_column);
    }
    Ok(planner.find_route(graph, &relaxed, tracker)?.map(|route| Remedy {
        constraint: Constraint::Max,
        column: column.name.clone(),
        amount: min_route.cost,
        route: route.with_cost_column(query.cost_column),
    }))
}
