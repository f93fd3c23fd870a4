//! The reference implementation for the examples' tests.

use std::collections::BTreeMap;

use wayfront::search::Model;

/// The minimum cost to a goal, by the Bellman-Ford algorithm. It prunes nothing.
pub fn find_min_cost<M: Model<State: Ord, Cost = u32>>(model: &M) -> Option<u32> {
    let mut costs: BTreeMap<_, _> = model.starts().into_iter().map(|start| (start, 0)).collect();
    loop {
        let previous = costs.clone();
        for (state, cost) in &previous {
            model.successors(state, |next, move_cost, _| {
                let best_cost = costs.entry(next).or_insert(u32::MAX);
                *best_cost = (*best_cost).min(cost + move_cost);
            });
        }
        if costs == previous {
            return costs
                .iter()
                .filter(|(state, _)| model.is_goal(state))
                .map(|pair| *pair.1)
                .min();
        }
    }
}
