//! Converts a label's steps to a route, with the amounts to add, the waits and the final sums.

use super::model::Model;
use super::number::Number;
use crate::graph::{Route, Stop, Value};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub(super) enum Step<N> {
    Arc(u32),
    /// The amount above `level` is added here, and the rest at earlier stops.
    Stop {
        tank: usize,
        level: N,
    },
}

pub(super) struct Solution {
    /// Its cost omits stops and turns unless the model tracks the cost.
    pub(super) route: Route,
    /// For each tank, the minimum capacity and the minimum initial level that allow this route.
    pub(super) required_amounts: Vec<[Value; 2]>,
}

pub(super) fn replay_steps<N: Number>(
    model: &Model<N>,
    steps: &[Step<N>],
    tracker: &mut LimitTracker,
) -> SearchResult<Solution> {
    let (graph, forward) = (model.graph, &model.graph.forward);
    // A backward pass computes the level that is required after each stop.
    let (mut required_levels, mut target_levels) = (vec![N::ZERO; model.tanks.len()], Vec::new());
    let mut peak_levels = required_levels.clone();
    for step in steps.iter().rev() {
        match *step {
            Step::Arc(arc) => {
                for ((tank, level), peak) in
                    model.tanks.iter().zip(&mut required_levels).zip(&mut peak_levels)
                {
                    *level =
                        N::ZERO.max(*level + tank.scale.get_weight(graph, forward, arc as usize));
                    *peak = (*peak).max(*level);
                }
            }
            Step::Stop { tank, level } => {
                tracker.push(&mut target_levels, required_levels[tank])?;
                required_levels[tank] = required_levels[tank].min(level);
            }
        }
    }
    let required_amounts = model.tanks.iter().zip(peak_levels).zip(required_levels);
    let required_amounts = required_amounts
        .map(|((tank, peak), start)| [peak, start].map(|amount| tank.scale.to_value(amount)));
    Ok(Solution {
        route: build_route(model, steps, target_levels, tracker)?,
        required_amounts: required_amounts.collect(),
    })
}

/// Follows `steps`, and at each stop fills the tank to the level popped from `target_levels`.
fn build_route<N: Number>(
    model: &Model<N>,
    steps: &[Step<N>],
    mut target_levels: Vec<N>,
    tracker: &mut LimitTracker,
) -> SearchResult<Route> {
    let (graph, forward) = (model.graph, &model.graph.forward);
    let get_name = |column: usize| graph.columns[column].name.clone();
    let visit_node = |node: u32, index, sums: &mut [N]| {
        let mut waited = Vec::new();
        for ((sum, windows), scale) in sums.iter_mut().zip(&model.windows).zip(&model.sums) {
            if let Some(&[from, _]) = windows.get(&node).filter(|window| window[0] > *sum) {
                waited.push((get_name(scale.column), scale.to_value(from - *sum)));
                *sum = from;
            }
        }
        Stop { node: node as usize, step: index, added: Vec::new(), waited }
    };
    let (mut sums, mut path) = (vec![N::ZERO; model.sums.len()], Vec::new());
    let mut levels: Vec<_> = model.tanks.iter().map(|tank| tank.initial_level).collect();
    let (mut node, mut location) = (model.query.start, model.query.start);
    let mut visits = vec![visit_node(node, 0, &mut sums)];
    for step in steps {
        match *step {
            Step::Arc(arc) => {
                let head = forward.heads[arc as usize];
                sums[0] += model.get_turn_cost(location, head).unwrap_or(N::ZERO);
                for (sum, scale) in sums.iter_mut().zip(&model.sums) {
                    *sum += scale.get_weight(graph, forward, arc as usize);
                }
                for (level, tank) in levels.iter_mut().zip(&model.tanks) {
                    *level = tank
                        .capacity
                        .min(*level - tank.scale.get_weight(graph, forward, arc as usize));
                }
                (node, location) = (head, model.get_location(node, head));
                tracker.push(&mut path, graph.get_path_arc(arc))?;
                tracker.push(&mut visits, visit_node(node, path.len(), &mut sums))?;
            }
            Step::Stop { tank: index, .. } => {
                let (tank, amount) =
                    (&model.tanks[index], target_levels.pop().unwrap_or(N::ZERO) - levels[index]);
                if amount > N::ZERO {
                    let stop_cost = tank.stops[&node];
                    sums[0] += stop_cost.fixed + stop_cost.rate * amount;
                    levels[index] += amount;
                    visits[path.len()]
                        .added
                        .push((get_name(tank.scale.column), tank.scale.to_value(amount)));
                }
            }
        }
    }
    let mut route = Route::from_path(graph, &model.query, &path);
    for (&sum, scale) in sums.iter().zip(&model.sums) {
        route.set_sum(scale.column, scale.to_value(sum));
    }
    visits.retain(|visit| !(visit.added.is_empty() && visit.waited.is_empty()));
    route.stops = visits;
    Ok(route.with_cost_column(model.query.cost_column))
}
