//! Edge cases of the queries.

use wayfront::search::{Cost, steps, weighted};
use wayfront::{Error, Outcome};

#[test]
fn the_start_is_the_goal() {
    let search = || steps([7], |&x| [x + 1], |&x| x == 7);
    let route = search().route().unwrap().found().unwrap();
    assert_eq!((route.cost(), route.path(), route.moves()), (0, &[7][..], &[][..]));
    assert_eq!(search().count_routes(), Ok(Outcome::Found(1)));
    assert_eq!(search().max_cost(0).cost(), Ok(Outcome::Found(0)));
}

#[test]
fn no_starts_is_unreachable() {
    let search = || steps([], |&x: &u8| [x], |_| true);
    assert_eq!(search().route(), Ok(Outcome::Unreachable));
    assert_eq!(search().count_routes(), Ok(Outcome::Unreachable));
    assert_eq!(search().tradeoff(), Ok(Outcome::Unreachable));
    assert_eq!(search().reachable(), Ok(Outcome::Found(vec![])));
    assert!(search().check().unwrap().is_sound());
}

#[test]
fn a_zero_cost_loop_adds_no_routes() {
    let edges = [vec![(1, 1)], vec![(1, 0), (2, 1)], vec![]];
    let search = || weighted([0], |&node: &usize| edges[node].clone(), |&node| node == 2);
    assert_eq!(search().cost(), Ok(Outcome::Found(2)));
    assert_eq!(search().count_routes(), Ok(Outcome::Found(1)));
    assert_eq!(search().routes().unwrap().found().unwrap().count(), 1);
}

fn sum_two_moves<C: Cost>(cost: C) -> wayfront::Result<Outcome<C::Total, C::Total>> {
    weighted([0], |&x| [(x + 1, cost)], |&x| x == 2).cost()
}

#[test]
fn invalid_costs_are_errors() {
    assert_eq!(sum_two_moves(127_u8), Ok(Outcome::Found(254)));
    assert_eq!(sum_two_moves(-0.0), Ok(Outcome::Found(0.0)));
    let overflows = [
        sum_two_moves(128_u8).err(),
        sum_two_moves(i32::MAX).err(),
        sum_two_moves(u64::MAX).err(),
        sum_two_moves(f64::MAX).err(),
        sum_two_moves(f32::INFINITY).err(),
    ];
    assert!(overflows.iter().all(|error| matches!(error, Some(Error::CostOverflow { .. }))));
    let invalid =
        [sum_two_moves(-1).err(), sum_two_moves(-0.5).err(), sum_two_moves(f64::NAN).err()];
    assert!(invalid.iter().all(|error| matches!(error, Some(Error::InvalidCost { .. }))));
    let bounded = weighted([0], |&x| [(x + 1, 1.0)], |&x| x == 2).lower_bound(|_| f64::NAN);
    assert_eq!(bounded.cost(), Err(Error::InvalidBound));
}

#[test]
fn extreme_bounds_do_not_overflow() {
    let edges = [vec![(1, 1), (2, 200)], vec![], vec![]];
    let search = weighted([0], |&node: &usize| edges[node].clone(), |&node| node == 2);
    let bounds = [-5, i64::MAX, 0];
    assert_eq!(search.lower_bound(|&node| bounds[node]).cost(), Ok(Outcome::Found(200)));
}

#[test]
fn an_out_of_range_node_index_is_a_permanent_error() {
    let mut stepper = steps([0], |&x| [x + 1], |&x| x == 9).dense(5, |&x| x).stepper();
    for _ in 0..2 {
        let message = stepper.resume().unwrap_err().to_string();
        assert_eq!(message, "a place has the number 5, but numbers must be below 5");
    }
    let oversized = steps([0], |&x| [x + 1], |&x| x == 9).dense(usize::MAX, |&x| x);
    assert!(matches!(oversized.cost(), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_route_count_overflow_is_an_error() {
    let doubled = |moves| steps([0], |&x| [x + 1, x + 1], move |&x| x == moves).count_routes();
    assert_eq!(doubled(127), Ok(Outcome::Found(1 << 127)));
    assert_eq!(doubled(128), Err(Error::CountOverflow));
}

#[test]
fn a_route_can_have_a_million_steps() {
    let search = || steps([0], |&x| [x + 1], |&x| x == 1_000_000);
    assert_eq!(search().route().unwrap().found().unwrap().path().len(), 1_000_001);
    assert_eq!(search().routes().unwrap().found().unwrap().next().unwrap().cost(), 1_000_000);
}

#[test]
fn states_may_own_memory() {
    let words = |word: &String| ["a", "b"].map(|letter| format!("{word}{letter}"));
    let route = steps([String::new()], words, |word| word == "abba").route().unwrap();
    assert_eq!(route.found().unwrap().path(), ["", "a", "ab", "abb", "abba"]);
}

#[test]
fn a_zero_cost_clique_does_not_stall_the_enumeration() {
    let moves = |&node: &u8| (0..30).map(|to| (to, 0)).chain((node == 0).then_some((99, 1)));
    let routes = weighted([0], moves, |&node| node == 99).routes().unwrap().found().unwrap();
    assert_eq!(routes.count(), 1);
}

#[test]
fn a_rounded_bound_loses_no_route_at_the_cost_limit() {
    // Two chains whose costs add up to 0.6 forward, and to a little more backward.
    let moves = |&node: &usize| match node {
        0 => vec![(1, 0.3), (3, 0.3)],
        1 | 3 => vec![(node + 1, 0.2)],
        _ => vec![(5, 0.1)],
    };
    let bounds = [0.0, 0.2 + 0.1, 0.1, 0.2 + 0.1, 0.1, 0.0];
    let search = || weighted([0], moves, |&node| node == 5).lower_bound(|&node| bounds[node]);
    assert_eq!(search().count_routes(), Ok(Outcome::Found(2)));
    assert_eq!(search().max_cost(0.6).cost(), Ok(Outcome::Found(0.6)));
    let just_short = search().max_cost(0.6_f64.next_down()).cost();
    assert_eq!(just_short.unwrap().finished(), Err(wayfront::Reason::Cost));
}
