//! Every frontier, node table and query against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use wayfront::search::{Cost, Model, Places, ResourceRule, Search, Step, Total, Workspace};
use wayfront::{Limits, Outcome};

use crate::random_graph::{COST_SETS, RandomGraph, State, make_search};

fn check_answers<M, P, R>(
    graph: &RandomGraph,
    total: fn(u32) -> Total<M>,
    search: impl Fn() -> Search<M, P, R>,
) where
    M: Model<State = State, Move = usize>,
    P: Places<State>,
    R: ResourceRule<State>,
{
    let best = graph.min_cost_from(&graph.starts);
    assert_eq!(search().cost().unwrap().finished(), Ok(best.map(total)), "{graph:?}");
    let route = search().route().unwrap().found();
    assert_eq!(route.as_ref().map(|route| graph.replay(route)), best, "{graph:?}");
    assert!(route.is_none_or(|route| graph.is_goal(route.end()) && Some(route.cost()) == best.map(total)));

    // Interrupting at every allocation and every second state does not change the result.
    let (mut stepper, mut bytes) = (search().stepper(), 0);
    let route = loop {
        stepper.set_limits(Limits::new().states(2).memory(bytes));
        let stopped = match stepper.resume().unwrap() {
            Outcome::Stopped(stopped) => stopped,
            outcome => break outcome.found(),
        };
        assert!(stepper.statistics().bytes <= bytes);
        assert!(best.is_none_or(|best| stopped.bound <= total(best)), "{graph:?}");
        assert!(stopped.partial.is_none_or(|route| total(graph.replay(&route)) == route.cost()));
        bytes += 40;
    };
    assert_eq!(route.map(|route| graph.replay(&route)), best, "{graph:?}");
}

fn check_rules<M: Model<State = State, Move = usize>>(
    graph: &RandomGraph,
    total: fn(u32) -> Total<M>,
    search: impl Fn() -> Search<M>,
) {
    let state_index = |&(node, [a, b]): &State| (node * 8 + usize::from(a)) * 8 + usize::from(b);
    check_answers(graph, total, &search);
    check_answers(graph, total, || search().dense(graph.nodes * 64, state_index));
    check_answers(graph, total, || search().place(|s| (s.0, s.1[0])).resources(|s| s.1[1]));
    check_answers(graph, total, || search().place(|s| s.0).resources(|s| s.1.to_vec()));
    let dense = || search().dense(graph.nodes, |s| s.0).resources(|s| s.1);
    check_answers(graph, total, dense);
    assert!(dense().check().unwrap().is_sound(), "{graph:?}");

    let goals: Vec<_> = graph
        .min_costs(&graph.starts, false)
        .into_iter()
        .filter(|(state, _)| graph.is_goal(state))
        .collect();
    let points: BTreeSet<_> = goals.iter().map(|&((_, used), cost)| (cost, used)).collect();
    let dominates = |a: &(u32, [u8; 2]), b: &(u32, [u8; 2])| {
        a != b && a.0 <= b.0 && a.1[0] <= b.1[0] && a.1[1] <= b.1[1]
    };
    let expected: Vec<_> =
        points.iter().filter(|b| !points.iter().any(|a| dominates(a, b))).copied().collect();
    let front = dense().tradeoff().unwrap().found().unwrap_or_default();
    let mut front: Vec<_> =
        front.iter().map(|route| (graph.replay(route), route.end().1)).collect();
    assert!(front.is_sorted_by_key(|point| point.0));
    front.sort();
    assert_eq!(front, expected, "{graph:?}");

    let reachable = search().reachable().unwrap().found().unwrap();
    let expected = graph.min_costs(&graph.starts, true);
    assert!(reachable.len() == expected.len() && reachable.is_sorted_by(|a, b| a.1 <= b.1));
    assert!(reachable.iter().all(|(state, cost)| total(expected[state]) == *cost));
}

fn check_costs<C: Cost>(seed: u64, costs: &[u32], cost: fn(u32) -> C, total: fn(u32) -> C::Total) {
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..120 {
        let graph = RandomGraph::random(rng, 14, costs);
        let bounds = graph.generate_bounds(rng);
        check_rules(&graph, total, || make_search(&graph, cost));
        check_rules(&graph, total, || {
            make_search(&graph, cost).lower_bound(|state| total(bounds[state]))
        });
    }
}

#[test]
fn unit_costs_match_brute_force() {
    check_costs(1, &[1], |_| Step, u64::from);
}

#[test]
fn integer_costs_match_brute_force() {
    for costs in COST_SETS {
        check_costs(2, costs, |cost| cost, |cost| cost);
    }
}

#[test]
fn float_costs_match_brute_force() {
    let quarters = |cost| f64::from(cost) / 4.0;
    for costs in COST_SETS {
        check_costs(3, costs, quarters, quarters);
    }
}

#[test]
fn a_workspace_is_reusable_for_searches_of_any_size() {
    let (rng, mut workspace) = (&mut Rng::with_seed(4), Workspace::new());
    for _ in 0..200 {
        let graph = RandomGraph::random(rng, 30, COST_SETS[1]);
        let state_index =
            |&(node, [a, b]): &State| (node * 8 + usize::from(a)) * 80 + usize::from(b);
        let plain = make_search(&graph, |cost| cost).dense_in(
            &mut workspace,
            graph.nodes * 640,
            state_index,
        );
        assert_eq!(plain.cost().unwrap().found(), graph.min_cost_from(&graph.starts));
        let bitset =
            make_search(&graph, |_| Step).dense_in(&mut workspace, graph.nodes * 640, state_index);
        assert_eq!(bitset.cost(), make_search(&graph, |_| Step).cost());
        let dense = make_search(&graph, |cost| cost).dense_in(&mut workspace, graph.nodes, |s| s.0);
        assert_eq!(
            dense.resources(|s| s.1).cost().unwrap().found(),
            graph.min_cost_from(&graph.starts)
        );
    }
}

/// Collects the start and edges of every route of at most `budget` that repeats no state.
fn collect_routes(
    graph: &RandomGraph,
    budget: u32,
    path: &mut Vec<State>,
    edges: &mut Vec<usize>,
    all: &mut BTreeSet<(State, Vec<usize>)>,
) {
    let current = path[path.len() - 1];
    if graph.is_goal(&current) {
        all.insert((path[0], edges.clone()));
        return;
    }
    for (next, cost, edge) in graph.moves(&current) {
        if cost <= budget && !path.contains(&next) {
            path.push(next);
            edges.push(edge);
            collect_routes(graph, budget - cost, path, edges, all);
            path.pop();
            edges.pop();
        }
    }
}

fn check_listing<M: Model<State = State, Move = usize>>(
    graph: &RandomGraph,
    search: impl Fn() -> Search<M>,
) -> usize {
    let mut expected = BTreeSet::new();
    for &start in &graph.starts {
        let best = graph.min_cost_from(&graph.starts).unwrap_or(0);
        collect_routes(graph, best, &mut vec![start], &mut Vec::new(), &mut expected);
    }
    let routes: Vec<_> = search().routes().unwrap().found().into_iter().flatten().collect();
    assert!(
        routes.iter().all(|route| Some(graph.replay(route)) == graph.min_cost_from(&graph.starts))
    );
    let mut listed: Vec<_> =
        routes.iter().map(|route| (route.path()[0], route.moves().to_vec())).collect();
    listed.sort();
    assert!(listed.iter().eq(&expected), "{graph:?}");
    // Dominance must make no difference to the count.
    let count = search().place(|s| s.0).count_routes().unwrap().found();
    assert_eq!(count.unwrap_or(0), expected.len() as u128, "{graph:?}");
    expected.len()
}

#[test]
fn cheapest_routes_are_counted_and_listed() {
    let rng = &mut Rng::with_seed(5);
    let mut max_route_count = 0;
    for round in 0..900 {
        let mut graph =
            RandomGraph::random(rng, 8, [&[1][..], &[0, 0, 0, 1], &[0, 1, 2]][round % 3]);
        graph.edges.iter_mut().for_each(|edge| {
            edge.resource_deltas = [edge.resource_deltas[0].min(1) * rng.i8(0..2), 0]
        });
        let bounds = graph.generate_bounds(rng);
        max_route_count =
            max_route_count.max(check_listing(&graph, || make_search(&graph, |cost| cost)));
        check_listing(&graph, || make_search(&graph, f64::from).lower_bound(|state| bounds[state]));
        if round % 3 == 0 {
            check_listing(&graph, || make_search(&graph, |_| Step));
        }
    }
    assert!(max_route_count > 20, "the cases should have many ties");
}

#[test]
fn the_check_catches_every_rule_that_changes_the_answer() {
    let rng = &mut Rng::with_seed(6);
    let mut wrong_count = 0;
    for round in 0..3000 {
        let mut graph = RandomGraph::random(rng, 25, COST_SETS[round % 2]);
        graph.goals.truncate(1);
        graph.budgets[1] = 6;
        let naive = || make_search(&graph, |cost| cost).place(|s| s.0).resources(|s| s.1[1]);
        let (answer, optimal) =
            (naive().cost().unwrap().found(), graph.min_cost_from(&graph.starts));
        wrong_count += usize::from(answer != optimal);
        let wayfront::search::Verdict::Unsound(witness) = naive().check().unwrap() else {
            assert_eq!(answer, optimal, "{graph:?}");
            continue;
        };
        let wayfront::search::Witness::Dominance {
            discarded,
            rival,
            lost,
            through_rival,
            answer: reported_answer,
            best,
            ..
        } = *witness
        else {
            panic!("{witness}")
        };
        assert_eq!((reported_answer, Some(best)), (answer, optimal));
        assert!(
            rival.end().0 == discarded.end().0 && graph.replay(&rival) <= graph.replay(&discarded)
        );
        assert!(lost.path().starts_with(discarded.path()) && graph.is_goal(lost.end()));
        assert_eq!(graph.replay(&lost), lost.cost());
        assert_eq!(
            through_rival,
            graph.min_cost_from(&[*rival.end()]).map(|rest| rival.cost() + rest)
        );
        assert!(through_rival.is_none_or(|cost| cost >= lost.cost()));
    }
    assert!(wrong_count > 20, "the rule should often be wrong");
}
