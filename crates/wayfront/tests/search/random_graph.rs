//! Random graphs with two resource budgets, and brute-force reference results.

use std::collections::HashMap;

use fastrand::Rng;
use wayfront::search::{Cost, Model, Route, Search, labelled};

/// Zero, small, either side of the bucket ring's length, and far beyond it.
pub const COST_SETS: [&[u32]; 3] =
    [&[0, 0, 1, 2], &[1, 2, 3, 5, 9], &[0, 1, 100, 255, 256, 257, 4000, 70_000]];

/// A search of `graph`, whose moves are edge indices.
pub fn make_search<C: Cost>(
    graph: &RandomGraph,
    cost: fn(u32) -> C,
) -> Search<impl Model<State = State, Move = usize, Cost = C>> {
    let moves = move |state: &State| {
        graph.moves(state).into_iter().map(move |(to, c, edge)| (to, cost(c), edge))
    };
    labelled(graph.starts.clone(), moves, |state| graph.is_goal(state))
}

/// A node, and how much of each budget is used.
pub type State = (usize, [u8; 2]);

#[derive(Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: u32,
    /// The change in each resource's usage. A negative one refunds.
    pub resource_deltas: [i8; 2],
}

#[derive(Debug)]
pub struct RandomGraph {
    pub nodes: usize,
    pub edges: Vec<Edge>,
    pub starts: Vec<State>,
    pub goals: Vec<usize>,
    pub budgets: [u8; 2],
}

impl RandomGraph {
    /// Costs are drawn from `costs`. Self-loops and parallel edges are common.
    pub fn random(rng: &mut Rng, max_nodes: usize, costs: &[u32]) -> Self {
        let nodes = rng.usize(2..=max_nodes);
        let edge = |rng: &mut Rng| Edge {
            from: rng.usize(..nodes),
            to: rng.usize(..nodes),
            cost: costs[rng.usize(..costs.len())],
            resource_deltas: [rng.i8(-1..3), rng.i8(0..2)],
        };
        Self {
            nodes,
            edges: (0..rng.usize(nodes..4 * nodes)).map(|_| edge(rng)).collect(),
            starts: (0..rng.usize(1..3)).map(|_| (rng.usize(..nodes - 1), [0, 0])).collect(),
            goals: vec![nodes - 1, rng.usize(nodes / 2..nodes)],
            budgets: [rng.u8(..5), rng.u8(..4)],
        }
    }

    /// Each move's state, cost and edge.
    pub fn moves(&self, &(node, used): &State) -> Vec<(State, u32, usize)> {
        let edges = self.edges.iter().enumerate().filter(|(_, edge)| edge.from == node);
        let moves = edges.map(|(index, edge)| {
            (
                (edge.to, [0, 1].map(|i| used[i].saturating_add_signed(edge.resource_deltas[i]))),
                edge.cost,
                index,
            )
        });
        moves.filter(|((_, used), ..)| (0..2).all(|i| used[i] <= self.budgets[i])).collect()
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.goals.contains(&state.0)
    }

    /// The minimum cost of every state, by the Bellman-Ford algorithm.
    pub fn min_costs(&self, starts: &[State], expands_goals: bool) -> HashMap<State, u32> {
        let mut costs: HashMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
        loop {
            let previous = costs.clone();
            for (state, cost) in
                previous.iter().filter(|(state, _)| expands_goals || !self.is_goal(state))
            {
                for (next, step, _) in self.moves(state) {
                    let best_cost = costs.entry(next).or_insert(u32::MAX);
                    *best_cost = (cost + step).min(*best_cost);
                }
            }
            if costs == previous {
                return costs;
            }
        }
    }

    pub fn min_cost_from(&self, starts: &[State]) -> Option<u32> {
        let costs = self.min_costs(starts, false).into_iter();
        costs.filter(|(state, _)| self.is_goal(state)).map(|(_, cost)| cost).min()
    }

    /// A random heuristic for each reachable state: admissible, but inconsistent.
    pub fn generate_bounds(&self, rng: &mut Rng) -> HashMap<State, u32> {
        let mut states: Vec<_> = self.min_costs(&self.starts, false).into_keys().collect();
        states.sort();
        states
            .into_iter()
            .map(|state| (state, rng.u32(..=self.min_cost_from(&[state]).unwrap_or(50))))
            .collect()
    }

    /// Asserts that every move of `route` is an edge, and returns their total cost.
    pub fn replay<C: Copy>(&self, route: &Route<State, usize, C>) -> u32 {
        assert!(self.starts.contains(&route.path()[0]));
        assert_eq!(route.path().len(), route.moves().len() + 1);
        let steps = route.path().windows(2).zip(route.moves()).map(|(pair, &edge)| {
            assert!(self.moves(&pair[0]).contains(&(pair[1], self.edges[edge].cost, edge)));
            self.edges[edge].cost
        });
        steps.sum()
    }
}
