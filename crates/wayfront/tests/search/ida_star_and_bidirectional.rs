//! IDA* and bidirectional search against brute force.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use wayfront::search::{Cost, Number, Route, Step, labelled, steps, weighted};
use wayfront::{Error, Limits, Outcome, Reason, Result};

use crate::random_graph::{COST_SETS, RandomGraph, State, make_search};

type Answer<T> = Result<Outcome<Route<State, usize, T>, T>>;

/// `solve` takes a maximum cost and limits.
fn check_solver<T: Number>(
    graph: &RandomGraph,
    total: fn(u32) -> T,
    solve: impl Fn(T, Limits) -> Answer<T>,
) {
    let best = graph.min_cost_from(&graph.starts);
    let loose_max_cost = total(best.unwrap_or(1 << 30));
    for limits in [Limits::new(), Limits::new().memory(1 << 15)] {
        let route = solve(loose_max_cost, limits).unwrap().finished().unwrap();
        assert_eq!(route.as_ref().map(|route| graph.replay(route)), best, "{graph:?}");
        if let Some(route) = route {
            assert!(graph.is_goal(route.end()) && Some(route.cost()) == best.map(total));
            assert_eq!(route.path().iter().collect::<HashSet<_>>().len(), route.path().len());
        }
    }
    let Some(best) = best.filter(|&best| best > 0) else { return };
    let outcome = solve(total(best - 1), Limits::new()).unwrap();
    assert_eq!(outcome.finished(), Err(Reason::Cost), "{graph:?}");
    for limits in [Limits::new().states(1), Limits::new().states(5), Limits::new().memory(700)] {
        match solve(loose_max_cost, limits).unwrap() {
            Outcome::Stopped(stopped) => {
                assert!(stopped.bound <= total(best), "{graph:?}");
                assert!(
                    stopped.partial.is_none_or(|route| total(graph.replay(&route)) == route.cost())
                );
            }
            outcome => assert_eq!(outcome.found().map(|route| graph.replay(&route)), Some(best)),
        }
    }
}

fn check_both<C: Cost>(
    graph: &RandomGraph,
    cost: fn(u32) -> C,
    total: fn(u32) -> C::Total,
    rng: &mut Rng,
) {
    let limited = |max_cost, limits| make_search(graph, cost).max_cost(max_cost).limits(limits);
    check_solver(graph, total, |max_cost, limits| limited(max_cost, limits).deepening());
    let bounds = graph.generate_bounds(rng);
    check_solver(graph, total, |max_cost, limits| {
        limited(max_cost, limits).lower_bound(|state| total(bounds[state])).deepening()
    });

    let amounts = |budget: usize| 0..=graph.budgets[budget];
    let used = amounts(0).flat_map(|one| amounts(1).map(move |two| [one, two]));
    let states: Vec<State> =
        used.flat_map(|used| (0..graph.nodes).map(move |node| (node, used))).collect();
    let moves: Vec<_> = states.iter().map(|&from| (from, graph.moves(&from))).collect();
    let predecessors = |state: &State| -> Vec<_> {
        let all =
            moves.iter().flat_map(|(from, moves)| moves.iter().map(move |next| (*from, next)));
        all.filter(|(_, next)| next.0 == *state).map(|(from, next)| (from, cost(next.1))).collect()
    };
    let goals = || states.iter().copied().filter(|state| graph.is_goal(state));
    check_solver(graph, total, |max_cost, limits| {
        limited(max_cost, limits).bidirectional(goals(), predecessors)
    });
}

#[test]
fn both_algorithms_match_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..400 {
        let graph = RandomGraph::random(rng, 14, COST_SETS[round % 3]);
        check_both(&graph, |cost| cost, |cost| cost, rng);
        check_both(&graph, |cost| f64::from(cost) / 8.0, |cost| f64::from(cost) / 8.0, rng);
        check_both(&RandomGraph::random(rng, 24, &[1]), |_| Step, u64::from, rng);
    }
}

/// The four-way neighbors of a cell on a square grid.
fn neighbors(side: i32, (row, column): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let cells = [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)];
    cells.into_iter().filter(move |cell| (0..side).contains(&cell.0) && (0..side).contains(&cell.1))
}

#[test]
fn float_costs_give_the_cheapest_route_in_few_iterations() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let grid: Vec<f64> = (0..400).map(|_| 1.0 + rng.f64()).collect();
        let cost = |(row, column): (i32, i32)| grid[(20 * row + column) as usize];
        let successors =
            |&cell: &(i32, i32)| neighbors(20, cell).map(move |next| (next, cost(next)));
        let predecessors =
            |&cell: &(i32, i32)| neighbors(20, cell).map(move |next| (next, cost(cell)));
        let search = || {
            weighted([(0, 0)], successors, |&cell| cell == (19, 19))
                .lower_bound(|&(row, column)| 38 - row - column)
                .limits(Limits::new().states(60_000))
        };
        let best = search().cost().unwrap().found().unwrap();
        let ida_star = search().max_cost(best).deepening().unwrap().found().unwrap();
        let bidirectional = search()
            .max_cost(best)
            .bidirectional([(19, 19)], predecessors)
            .unwrap()
            .found()
            .unwrap();
        assert_eq!([ida_star.cost(), bidirectional.cost()], [best; 2]);
    }
}

#[test]
fn deepening_ends_where_there_is_no_goal() {
    let grid = steps([(0, 0)], |&cell| neighbors(12, cell), |_| false);
    assert_eq!(grid.deepening(), Ok(Outcome::Unreachable));
}

#[test]
fn deepening_detects_zero_cost_cycles_beyond_its_transposition_table() {
    const CORRIDOR: i32 = 17_000;
    let successors = |&(depth, cell): &(i32, (i32, i32))| -> Vec<_> {
        if depth < CORRIDOR {
            return vec![((depth + 1, cell), 0)];
        }
        let cells = neighbors(4, cell).chain([cell]);
        cells.map(|next| ((depth, next), u8::from(next == (3, 3)))).collect()
    };
    let cost =
        |goal| weighted([(0, (0, 0))], successors, |state| state.1 == goal).deepening().unwrap();
    assert_eq!(cost((3, 3)).found().unwrap().cost(), 1);
    assert_eq!(cost((4, 4)), Outcome::Unreachable);
}

#[test]
fn deepening_needs_memory_only_for_its_depth() {
    let tree = || steps([1_u32], |&x| [2 * x, 2 * x + 1], |&x| x == 300_000);
    let limits = Limits::new().memory(8192);
    assert_eq!(tree().limits(limits.clone()).route().unwrap().finished(), Err(Reason::Memory));
    assert_eq!(tree().limits(limits).deepening().unwrap().found().unwrap().cost(), 18);
}

#[test]
fn deepening_takes_linear_time_on_a_line() {
    let line = steps([0], |&x| [x + 1], |&x| x == 100_000).limits(Limits::new().states(1_000_000));
    assert_eq!(line.deepening().unwrap().found().unwrap().cost(), 100_000);
}

#[test]
fn deepening_aborts_an_iteration_that_overshoots_into_a_tree() {
    // A corridor lengthens the stride, and then opens into an infinite binary tree.
    let successors = |&(depth, branch): &(u32, u64)| {
        let branch_count = if depth < 1000 { 1 } else { 2 };
        (0..branch_count)
            .map(move |branch_index| (depth + 1, branch.wrapping_mul(2) + branch_index))
    };
    let search = steps([(0, 0)], successors, |&state| state == (1008, 255));
    let route = search.limits(Limits::new().states(1_000_000)).deepening().unwrap();
    assert_eq!(route.found().unwrap().cost(), 1008);
}

#[test]
fn limits_stop_infinite_searches() {
    let infinite = || steps([0_i64], |&x| [x + 2], |_| false);
    for (limits, reason) in [
        (Limits::new().states(1000), Reason::States),
        (Limits::new().memory(10_000), Reason::Memory),
        (Limits::new().time(Duration::from_millis(5)), Reason::Time),
    ] {
        assert_eq!(infinite().limits(limits.clone()).deepening().unwrap().finished(), Err(reason));
        let bidirectional = infinite().limits(limits).bidirectional([1], |&x| [x - 2]);
        assert_eq!(bidirectional.unwrap().finished(), Err(reason));
    }
}

#[test]
fn invalid_costs_are_errors() {
    let line = |cost: f64| weighted([0], move |&x| [(x + 1, cost)], |&x| x == 3);
    for cost in [-1.0, f64::NAN] {
        assert!(matches!(line(cost).deepening(), Err(Error::InvalidCost { .. })));
        let bidirectional = line(cost).bidirectional([3], |&x| [(x - 1, cost)]);
        assert!(matches!(bidirectional, Err(Error::InvalidCost { .. })));
    }
    assert_eq!(line(1.0).lower_bound(|_| f64::NAN).deepening(), Err(Error::InvalidBound));
    let expensive = || weighted([0], |&x| [(x + 1, 100_u8)], |&x| x == 3);
    assert!(matches!(expensive().deepening(), Err(Error::CostOverflow { .. })));
    let bidirectional = expensive().bidirectional([3], |&x| [(x - 1, 100_u8)]);
    assert!(matches!(bidirectional, Err(Error::CostOverflow { .. })));
}

#[test]
fn wrong_predecessors_are_errors() {
    let line = || weighted([0], |&x| [(x + 1, 2), (x - 1, 2)], |&x| x == 9);
    assert_eq!(line().bidirectional([9], |&x| [(x - 3, 2)]), Err(Error::InvalidPredecessor));
    assert_eq!(line().bidirectional([9], |&x| [(x - 1, 1)]), Err(Error::InvalidPredecessor));
}

#[test]
fn the_successors_name_the_moves_of_both_halves() {
    let moves = |&x: &i32| [(x + 1, Step, "up"), (x - 1, Step, "down")];
    let route = labelled([0], moves, |&x| x == 4).bidirectional([4], moves).unwrap();
    assert_eq!(route.found().unwrap().moves(), ["up"; 4]);
}
