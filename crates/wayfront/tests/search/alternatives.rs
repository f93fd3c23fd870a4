//! The N best routes, the states on best routes, and audits, against brute force.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use wayfront::AuditStatus;
use wayfront::search::{Cost, Step, steps, weighted};
use wayfront::{Error, Limits, Outcome, Reason};

use crate::random_graph::{COST_SETS, RandomGraph, State, make_search};

/// The cost of every route that repeats no state, cheapest first. `None` if it takes too long.
fn enumerate_route_costs(graph: &RandomGraph) -> Option<Vec<u32>> {
    let starts: HashSet<_> = graph.starts.iter().collect();
    let mut paths: Vec<(Vec<State>, u32)> =
        starts.into_iter().map(|&start| (vec![start], 0)).collect();
    let mut costs = Vec::new();
    for _ in 0..5000 {
        let Some((path, cost)) = paths.pop() else {
            costs.sort();
            return Some(costs);
        };
        let end = &path[path.len() - 1];
        if graph.is_goal(end) {
            costs.push(cost);
            continue;
        }
        for (next, step, _) in graph.moves(end).into_iter().filter(|next| !path.contains(&next.0)) {
            paths.push(([&path[..], &[next]].concat(), cost + step));
        }
    }
    None
}

/// Returns how many routes there are.
fn check_best<C: Cost>(
    graph: &RandomGraph,
    cost: fn(u32) -> C,
    total: fn(u32) -> C::Total,
    rng: &mut Rng,
) -> usize {
    let Some(all) = enumerate_route_costs(graph) else { return 0 };
    let bounds = graph.generate_bounds(rng);
    for (count, scale) in [1, 2, 5, 20, 300].into_iter().flat_map(|count| [(count, 0), (count, 1)])
    {
        let expected = &all[..count.min(all.len())];
        // This node key would prune routes, so the test fails unless `best` ignores it.
        let uninformed = || make_search(graph, cost).place(|state| state.0);
        let informed = || uninformed().lower_bound(|state| total(scale * bounds[state]));
        let costs =
            |routes: &[_]| routes.iter().map(|route| graph.replay(route)).collect::<Vec<_>>();
        let outcome =
            if scale == 0 { uninformed().best(count) } else { informed().best(count) }.unwrap();
        assert_eq!(outcome == Outcome::Unreachable, all.is_empty());
        let routes = outcome.found().unwrap_or_default();
        assert_eq!(costs(&routes), expected, "{graph:?}");
        let distinct: HashSet<_> =
            routes.iter().map(|route| (route.path(), route.moves())).collect();
        assert_eq!(distinct.len(), routes.len());
        for route in &routes {
            assert!(route.cost() == total(graph.replay(route)) && graph.is_goal(route.end()));
            assert_eq!(route.path().iter().collect::<HashSet<_>>().len(), route.path().len());
        }

        let Some(&max_cost) = expected.get(expected.len() / 2) else { continue };
        let within = informed().max_cost(total(max_cost)).best(count).unwrap().found().unwrap();
        assert_eq!(costs(&within), expected[..expected.partition_point(|&cost| cost <= max_cost)]);
        let limits = Limits::new().states(rng.u64(..40));
        if let Outcome::Stopped(stopped) = informed().limits(limits).best(count).unwrap() {
            let proven = costs(&stopped.partial.unwrap());
            assert_eq!(proven, expected[..proven.len()], "{graph:?}");
            assert!(all.get(proven.len()).is_none_or(|&next| stopped.bound <= total(next)));
        }
    }
    all.len()
}

#[test]
fn the_best_routes_match_brute_force() {
    let (rng, mut routes) = (&mut Rng::with_seed(2), 0);
    for round in 0..300 {
        let graph = RandomGraph::random(rng, 12, COST_SETS[round % 3]);
        routes += check_best(&graph, |cost| cost, |cost| cost, rng);
        check_best(&graph, |cost| f64::from(cost) / 8.0, |cost| f64::from(cost) / 8.0, rng);
        check_best(&RandomGraph::random(rng, 12, &[1]), |_| Step, u64::from, rng);
    }
    assert!(routes > 3000, "{routes}");
}

#[test]
fn best_routes_are_found_in_an_infinite_space() {
    let plane = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    let routes = steps([(0, 0)], plane, |&cell| cell == (1, 0)).best(10).unwrap().found().unwrap();
    let costs: Vec<_> = routes.iter().map(|route| route.cost()).collect();
    assert_eq!(costs, [1, 3, 3, 5, 5, 5, 5, 5, 5, 7]);

    let line = || steps([0], |&x| [x - 1, x + 1], |&x| x == 3).limits(Limits::new().states(500));
    let Ok(Outcome::Stopped(stopped)) = line().best(2) else { panic!("there is only one route") };
    assert_eq!((stopped.reason, stopped.partial.unwrap().len()), (Reason::States, 1));
    assert!(matches!(line().best(0), Err(Error::OutOfRange { .. })));
}

#[test]
fn rounding_loses_none_of_the_best_routes() {
    let successors = |&(x, y): &(u8, u8)| {
        let moves = [((x + 1, y), 0.1), ((x, y + 1), 0.7), ((x + 1, y + 1), 0.9)];
        moves.into_iter().filter(|((x, y), _)| *x <= 5 && *y <= 5)
    };
    for count in [1, 7, 100, 252, 253, 600] {
        let routes = weighted([(0, 0)], successors, |&cell| cell == (5, 5)).best(count).unwrap();
        let costs: Vec<f64> = routes.found().unwrap().iter().map(|route| route.cost()).collect();
        assert!(costs.len() == count && costs.is_sorted());
        assert_eq!(costs.iter().filter(|&&cost| cost < 4.05).count(), count.min(252));
    }
}

#[test]
fn the_states_on_routes_match_brute_force() {
    let rng = &mut Rng::with_seed(3);
    for round in 0..300 {
        let graph = RandomGraph::random(rng, 12, COST_SETS[round % 3]);
        let (best, bounds) = (graph.min_cost_from(&graph.starts), graph.generate_bounds(rng));
        let is_on_route = |&(state, cost): &(State, u32)| {
            graph.min_cost_from(&[state]).is_some_and(|rest| Some(cost + rest) == best)
        };
        let expected: BTreeMap<_, _> =
            graph.min_costs(&graph.starts, false).into_iter().filter(is_on_route).collect();
        let uninformed = || make_search(&graph, |cost| cost).place(|state| state.0);
        for outcome in [
            uninformed().states_on_routes(),
            uninformed().lower_bound(|state| bounds[state]).states_on_routes(),
        ] {
            let states = outcome.unwrap().found().unwrap_or_default();
            assert!(states.is_sorted_by_key(|state| state.1) && states.len() == expected.len());
            assert_eq!(states.into_iter().collect::<BTreeMap<_, _>>(), expected, "{graph:?}");
        }
    }
}

#[test]
fn states_on_routes_works_when_the_route_count_overflows() {
    let successors = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)];
    let states = steps([(0, 0)], successors, |&cell| cell == (80, 80)).states_on_routes().unwrap();
    assert_eq!(states.found().unwrap().len(), 81 * 81);
}

#[test]
fn audits_match_brute_force() {
    let (rng, mut statuses) = (&mut Rng::with_seed(4), HashSet::new());
    for round in 0..500 {
        let graph = RandomGraph::random(rng, 10, COST_SETS[round % 3]);
        let best = graph.min_cost_from(&graph.starts);
        let is_dead_end = |state: &State| graph.min_cost_from(&[*state]).is_none();
        let dead_ends = graph
            .min_costs(&graph.starts, false)
            .into_iter()
            .filter(|(state, _)| is_dead_end(state));
        let softlock = best.and(dead_ends.map(|(_, cost)| cost).min());
        let pruned =
            make_search(&graph, |cost| cost).place(|state| state.0).resources(|state| state.1);
        let audit = pruned.audit().unwrap().found().unwrap();
        for (route, cost) in [(&audit.best, best), (&audit.softlock, softlock)] {
            assert_eq!(route.as_ref().map(|route| graph.replay(route)), cost, "{graph:?}");
            assert_eq!(route.as_ref().map(|route| route.cost()), cost);
        }
        assert!(audit.best.iter().all(|route| graph.is_goal(route.end())));
        if let Some(route) = &audit.softlock {
            assert!(route.path().iter().position(is_dead_end) == Some(route.moves().len()));
        }
        let status =
            if softlock.is_some() { "softlock" } else { best.map_or("unsolvable", |_| "ok") };
        assert_eq!(audit.status().to_string(), status);
        statuses.insert(status);
    }
    assert_eq!(statuses.len(), 3);
}

#[test]
fn an_audit_includes_dominated_states() {
    // The only key can be dropped without moving, and the last step needs it.
    let successors = |&(node, keys): &(u8, u8)| {
        [(node, 0), (node + 1, keys)].into_iter().filter(|&(node, keys)| node < 3 || keys > 0)
    };
    let search = steps([(0, 1)], successors, |state| state.0 == 3).place(|state| state.0);
    let audit = search.resources(|state| Reverse(state.1)).audit().unwrap().found().unwrap();
    assert_eq!(audit.status(), AuditStatus::Softlock);
    assert_eq!(audit.softlock.unwrap().path(), [(0, 1), (0, 0)]);
}

#[test]
fn a_stopped_audit_bounds_the_best_route() {
    let line = steps([0], |&x| [x - 1, x + 1], |&x| x == 3).limits(Limits::new().states(100));
    let Ok(Outcome::Stopped(stopped)) = line.audit() else { panic!("the line is infinite") };
    assert_eq!((stopped.reason, stopped.bound), (Reason::States, 3));
}
