//! Compares problem reduction and its label search with a search that uses no bound.

use fastrand::Rng;

use super::*;
use crate::graph::backward_trees::BackwardTrees;
use crate::graph::{Graph, Query, Router, Value};
use crate::testing::{TestEdge, find_pareto_sets};
use crate::{Limits, Outcome};

struct Case {
    graph: Graph,
    goal: usize,
    /// The Pareto front at the goal, in order of cost.
    front: Vec<[u128; 2]>,
}

/// A ladder of random edges in both directions. The values are anticorrelated, so fronts are large.
/// A large `scale` makes sums too wide for floats, which then cannot tell the low digits apart.
fn generate_case(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let (node_count, range) = (rng.usize(2..45), rng.choice([2, 5, 30, 1000]).unwrap());
    let scale = rng.choice([1, 1, 1 << 45, 1 << 90]).unwrap();
    let mut edges: Vec<TestEdge<2>> = Vec::new();
    for from in 0..node_count {
        for to in from.saturating_sub(2)..node_count.min(from + 4) {
            if to == from + 1 || rng.bool() {
                let cost = rng.u128(..range);
                let resource = range - 1 - cost + rng.u128(..=range / 3);
                let mut add_noise = |value| value * scale + rng.u128(..scale.min(3));
                edges.push((from, to, [add_noise(cost), add_noise(resource)]));
            }
        }
    }
    Case::new(&edges, node_count - 1)
}

fn to_value(units: u128) -> Value {
    Value::new(units, 0)
}

impl Case {
    /// `goal` is the last node.
    fn new(edges: &[TestEdge<2>], goal: usize) -> Self {
        let convert = |&(from, to, values): &TestEdge<2>| (from, to, values.map(to_value));
        let graph = Graph::from_edges(["cost", "resource"], edges.iter().map(convert)).unwrap();
        Self { graph, goal, front: find_pareto_sets(goal + 1, edges, 0).swap_remove(goal) }
    }

    fn run_reduction(&self, query: &Query) -> Option<Vec<PathArc<'_>>> {
        let query = &query.resolve(&self.graph).unwrap();
        let context = SearchContext { graph: &self.graph, query, columns: &[0, 1] };
        let (mut heuristic, mut path) = (BackwardTrees::default(), None);
        let tracker = &mut LimitTracker::unlimited();
        if heuristic.grow_to_start(context, None, tracker).unwrap() {
            find_path(context, &mut heuristic.trees, &mut Workspace::default(), &mut path, tracker)
                .unwrap();
        }
        path
    }

    /// Queries at and just below points of the front, each with its limit and its optimal cost.
    fn list_queries(&self) -> impl Iterator<Item = (Query, u128, Option<u128>)> {
        let points = self.front.iter().rev().step_by(self.front.len() / 6 + 1);
        points.flat_map(|point| [point[1], point[1].saturating_sub(1)]).map(|limit| {
            let best = self.front.iter().find(|point| point[1] <= limit).map(|point| point[0]);
            (Query::new(0, self.goal).max("resource", to_value(limit)), limit, best)
        })
    }

    fn check_path(&self, path: Option<Vec<PathArc>>, limit: u128, expected: Option<u128>) {
        assert_eq!(path.as_ref().map(|path| PathArc::sum_units(path, 0)), expected);
        if let Some(path) = path {
            assert!(PathArc::sum_units(&path, 1) <= limit);
            let end = path.iter().fold(0, |node, step| {
                let is_forward = std::ptr::eq(step.adjacency, &self.graph.forward);
                let tail = if is_forward { node } else { step.head };
                assert!(step.adjacency.arcs(tail).contains(&(step.arc as usize)));
                step.head
            });
            assert_eq!(end as usize, self.goal);
        }
    }
}

#[test]
fn reduction_finds_the_optimum() {
    for case in (0..250).map(generate_case) {
        for (query, limit, expected) in case.list_queries() {
            case.check_path(case.run_reduction(&query), limit, expected);
        }
    }
}

#[test]
fn label_search_finds_the_optimum_with_any_relaxations() {
    for (seed, case) in (300..450).map(|seed| (seed, generate_case(seed))) {
        for (query, limit, expected) in case.list_queries() {
            let query = &query.resolve(&case.graph).unwrap();
            let context = SearchContext { graph: &case.graph, query, columns: &[0, 1] };
            let (mut path, tracker) = (None, &mut LimitTracker::unlimited());
            let incumbent = &mut Incumbent::new(context, &mut path);
            let network = &Network::from_graph(context, |_| true, tracker).unwrap();
            let nodes = Vec::from_iter(0..network.node_count() as u32);
            let solve = |&weights| {
                let (limits, queue) = (incumbent.outer_limits, &mut FloatQueue::new());
                Relaxation::solve(network, &nodes, weights, limits, queue, tracker).unwrap()
            };
            let weights = &[[1.0, 0.9], [0.0, 1.0], [1.0, 0.0]][..seed as usize % 4];
            let relaxations = Vec::from_iter(weights.iter().map(solve));
            let mut search = |max_expansions| {
                labels::search_labels(network, &relaxations, incumbent, max_expansions, tracker)
            };
            assert!(search(5).unwrap() || search(usize::MAX).unwrap());
            case.check_path(path, limit, expected);
        }
    }
}

#[test]
fn a_stopped_route_is_feasible_and_its_bound_is_valid() {
    let mut suboptimal_count = 0;
    for case in (500..560).map(generate_case) {
        for (query, limit, expected) in case.list_queries() {
            for max_states in (0..).map(|power| 4 << power) {
                let mut router = Router::with_limits(&case.graph, Limits::new().states(max_states));
                let stop = match router.route(&query).unwrap() {
                    Outcome::Stopped(stop) => stop,
                    outcome => {
                        assert_eq!(
                            outcome.found().map(|route| route.cost()),
                            expected.map(to_value)
                        );
                        break;
                    }
                };
                assert!(expected.is_none_or(|cost| stop.bound <= to_value(cost)));
                if let Some(route) = stop.partial {
                    assert!(route.get_sum(1) <= to_value(limit));
                    assert_eq!(route.path().last(), Some(&case.goal));
                    suboptimal_count += usize::from(route.cost() > to_value(expected.unwrap()));
                }
            }
        }
    }
    assert!(suboptimal_count > 100, "{suboptimal_count}");
}

/// Two chains of parallel edges, one cheap and one light, with a few edges between them.
fn generate_corridors(seed: u64) -> Case {
    const LENGTH: usize = 20;
    let (rng, goal) = (&mut Rng::with_seed(seed), 2 * LENGTH + 1);
    let mut edges: Vec<TestEdge<2>> = Vec::new();
    for (first, lane) in [(1, 0), (LENGTH + 1, 1)] {
        edges.extend([(0, first, [0; 2]), (first + LENGTH - 1, goal, [0; 2])]);
        for node in (first..first + LENGTH - 1).flat_map(|node| [node; 2]) {
            let mut values = [rng.u128(..30), rng.u128(..30)];
            values[lane] += 40;
            edges.push((node, node + 1, values));
        }
        let (step, other_first) = (rng.usize(..LENGTH), LENGTH + 2 - first);
        edges.push((first + step, other_first + step, [100; 2]));
    }
    Case::new(&edges, goal)
}

#[test]
fn the_two_branches_contain_the_optimum() {
    let mut split_count = 0;
    for case in (0..30).map(generate_corridors) {
        for (query, limit, expected) in case.list_queries() {
            case.check_path(case.run_reduction(&query), limit, expected);
            let query = &query.resolve(&case.graph).unwrap();
            let context = SearchContext { graph: &case.graph, query, columns: &[0, 1] };
            let (mut path, tracker) = (None, &mut LimitTracker::unlimited());
            let (incumbent, queue) =
                (&mut Incumbent::new(context, &mut path), &mut FloatQueue::new());
            let network = Network::from_graph(context, |_| true, tracker).unwrap();
            let nodes = Vec::from_iter(0..network.node_count() as u32);
            let relaxations = [[1.0, 0.0], [0.0, 1.0]].map(|weights| {
                Relaxation::solve(&network, &nodes, weights, [1e9; 2], queue, tracker).unwrap()
            });
            let mut search =
                Reduction::new(network, incumbent, DualState::new([[0.0; 2]; 2]), queue);
            (search.relaxations, search.bracket_indices) = (relaxations.into(), [Some(0), Some(1)]);
            if search.search_branches(tracker).unwrap() {
                split_count += 1;
                case.check_path(path, limit, expected);
            }
        }
    }
    assert!(split_count > 100, "{split_count}");
}
