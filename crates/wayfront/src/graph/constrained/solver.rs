//! Runs the constrained search for each kind of query, in the narrowest integer type that fits.

use ethnum::I256;

use super::bounds::Bounds;
use super::model::{Model, Objective, get_sum_decimals};
use super::number::{Number, to_wide_units};
use super::replay::{Solution, replay_steps};
use super::search::Search;
use crate::Error;
use crate::graph::backward_trees::BackwardTrees;
use crate::graph::limit::Limit;
use crate::graph::{Graph, Query, Route, Value};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

/// Up to this many goals are assumed to be reachable, which saves the reachability pass. No
/// measurement of the value is on record.
const MAX_GOALS_WITHOUT_REACHABILITY_PASS: usize = 8;

/// Calls `$run` with the query's model in 64 bits, then in 128 and 256 bits while it overflows.
macro_rules! with_model {
    ($graph:expr, $query:expr, $objective:expr, $tracker:expr, $run:expr) => {
        with_model!(i64, i128, I256; $graph, $query, $objective, $tracker, $run)
    };
    ($first:ty $(, $wider:ty)*; $graph:expr, $query:expr, $objective:expr, $tracker:expr, $run:expr) => {{
        let mut result = $tracker.run_scoped(|tracker| {
            $run(&Model::<$first>::new($graph, $query, $objective, tracker)?, tracker)
        });
        $(if result.as_ref().is_err_and(is_overflow) {
            result = $tracker.run_scoped(|tracker| {
                $run(&Model::<$wider>::new($graph, $query, $objective, tracker)?, tracker)
            });
        })*
        result
    }};
}

fn is_overflow(abort: &SearchAbort) -> bool {
    matches!(abort, SearchAbort::Failed(error) if matches!(**error, Error::CostOverflow { .. }))
}

pub(in crate::graph) fn find_route(
    graph: &Graph,
    query: &Query,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Route>> {
    Ok(solve_query(graph, query, Objective::Cost, tracker)?.map(|solution| solution.route))
}

pub(in crate::graph) fn has_route(
    graph: &Graph,
    query: &Query,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    Ok(solve_query(graph, query, Objective::Feasibility, tracker)?.is_some())
}

/// Fills `front` by the epsilon-constraint method: each route must use less of `tradeoff_column`
/// than the previous one.
pub(in crate::graph) fn find_front(
    graph: &Graph,
    query: &Query,
    tradeoff_column: Option<usize>,
    front: &mut Vec<Route>,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let mut tightened = query.clone();
    loop {
        // The last point is Pareto-optimal only once this search finds no other route of its cost.
        let result = find_route(graph, &tightened, tracker).inspect_err(|_| drop(front.pop()));
        let Some(route) = result? else { break };
        let usage = tradeoff_column.map(|column| (column, route.get_sum(column)));
        front.pop_if(|last| last.cost == route.cost);
        tracker.charge(Route::estimate_bytes(route.path().len()))?;
        front.push(route);
        let Some((column, sum)) = usage.filter(|&(_, sum)| sum > Value::default()) else { break };
        let decimals = get_sum_decimals(graph, query, column);
        let limit = Value::from_wide(to_wide_units(sum, decimals)? - 1, decimals);
        tightened.max.truncate(query.max.len());
        tightened.max.push((graph.columns[column].name.clone(), Limit::Exact(limit)));
    }
    Ok(())
}

/// The minimum cost of each node from the query's start. With `goals`, other nodes may be `None`.
pub(in crate::graph) fn find_distances(
    graph: &Graph,
    query: &Query,
    goals: Option<&[usize]>,
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<Option<Value>>> {
    let mut is_goal = tracker.allocate_filled(graph.nodes(), goals.is_none())?;
    goals.into_iter().flatten().for_each(|&goal| is_goal[goal] = true);
    let search = |objective, is_goal: &[bool], tracker: &mut LimitTracker| {
        with_model!(graph, query, objective, tracker, |model, tracker| {
            search_one_to_all(model, is_goal, tracker)
        })
    };
    // With stops, the queue empties long after the last reachable node is settled. So the
    // unreachable goals are removed first, which lets the cost search end early.
    if !query.tanks.is_empty()
        && goals.is_none_or(|goals| goals.len() > MAX_GOALS_WITHOUT_REACHABILITY_PASS)
    {
        let costs = search(Objective::Feasibility, &is_goal, tracker)?;
        is_goal.iter_mut().zip(costs).for_each(|(is_goal, cost)| *is_goal &= cost.is_some());
    }
    search(Objective::Cost, &is_goal, tracker)
}

fn search_one_to_all<N: Number>(
    model: &Model<N>,
    is_goal: &[bool],
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<Option<Value>>> {
    let mut costs = tracker.allocate_filled(model.graph.nodes(), None)?;
    let mut pending_count = is_goal.iter().filter(|&&is_goal| is_goal).count();
    Search::<N, BackwardTrees>::new(model, None, tracker)?.run(tracker, |node, cost| {
        costs[node as usize].get_or_insert_with(|| {
            pending_count -= usize::from(is_goal[node as usize]);
            model.sums[0].to_value(cost)
        });
        pending_count == 0
    })?;
    Ok(costs)
}

pub(super) fn solve_query(
    graph: &Graph,
    query: &Query,
    objective: Objective,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Solution>> {
    tracker.check_limits()?;
    with_model!(graph, query, objective, tracker, solve_model)
}

/// Searches growing regions around the goal, so that a short route in a large graph is cheap.
fn solve_model<N: Number>(
    model: &Model<N>,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Solution>> {
    let Some(mut bounds) = Bounds::new(model, BackwardTrees::default(), tracker)? else {
        return Ok(None);
    };
    loop {
        let steps = tracker.run_scoped(|tracker| {
            let mut search = Search::new(model, Some(&bounds), tracker)?;
            let goal_label = search.run(tracker, |node, _| node == model.query.goal)?;
            goal_label.map(|label| search.trace_steps(label, tracker)).transpose()
        })?;
        if let Some(steps) = steps {
            return replay_steps(model, &steps, tracker).map(Some);
        } else if !bounds.expand_region(model, tracker)? {
            return Ok(None);
        }
    }
}
