//! Tanks, windows and turns, and the values that real networks have.

mod memory;
mod reference;
mod values;

use fastrand::Rng;
use reference::{COLUMN_NAMES, Case};
use wayfront::graph::{Constraint, Graph, Query, Router, Tank};
use wayfront::{Limits, Outcome};

fn generate_cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| Case::random(&mut rng))
}

#[test]
fn route_costs_match_a_search_over_every_integer_level() {
    let (mut multi_stop_count, mut repeat_count) = (0, 0);
    for case in generate_cases(1, 5000) {
        let route = Router::new(&case.build_graph()).route(&case.build_query()).unwrap().found();
        assert_eq!(
            route.as_ref().map(|route| case.replay_route(route)[0]),
            case.find_min_cost(),
            "{case:?}"
        );
        let Some(route) = route else { continue };
        let path = route.path();
        multi_stop_count +=
            usize::from(route.stops().iter().filter(|stop| !stop.added.is_empty()).count() > 1);
        repeat_count +=
            usize::from((1..path.len()).any(|index| path[..index].contains(&path[index])));
    }
    assert!(
        multi_stop_count > 100 && repeat_count > 50,
        "{multi_stop_count} with two stops, {repeat_count} that repeat a node"
    );
}

#[test]
fn a_front_has_the_minimum_cost_at_each_time_limit() {
    for case in generate_cases(2, 500) {
        let front =
            Router::new(&case.build_graph()).tradeoff(&case.build_query(), "time").unwrap().found();
        let front: Vec<_> = front.iter().flatten().map(|route| case.replay_route(route)).collect();
        assert_eq!(front.first().map(|first| first[0]), case.find_min_cost(), "{case:?}");
        assert!(front.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] > pair[1][1]));
        for time in 0..front.first().map_or(0, |first| first[1]) {
            let cost = Case { max: [case.max[0], Some(time)], ..case.clone() }.find_min_cost();
            assert_eq!(front.iter().find(|point| point[1] <= time).map(|point| point[0]), cost);
        }
    }
}

#[test]
fn each_remedy_is_the_minimum_that_allows_a_route() {
    let mut covered_constraints = Vec::new();
    for case in generate_cases(3, 800).filter(|case| case.find_min_cost().is_none()) {
        let diagnosis = Router::new(&case.build_graph())
            .diagnose(&case.build_query())
            .unwrap()
            .found()
            .unwrap();
        let tanks = (2..2 + case.tanks.len())
            .flat_map(|column| [(Constraint::Tank, column), (Constraint::Start, column)]);
        let limits =
            (0..2).filter(|&sum| case.max[sum].is_some()).map(|sum| (Constraint::Max, sum));
        for (constraint, column) in tanks.chain(limits) {
            let relax_case = |amount: i64| {
                let mut case = case.clone();
                match (constraint, column.checked_sub(2).map(|tank| &mut case.tanks[tank])) {
                    (Constraint::Tank, Some(tank)) => tank.capacity = amount,
                    (_, Some(tank)) => tank.start = Some(amount.min(tank.capacity)),
                    _ => case.max[column] = Some(amount),
                }
                case
            };
            let mut remedies = diagnosis.remedies.iter();
            match remedies.find(|remedy| {
                remedy.constraint == constraint && remedy.column == COLUMN_NAMES[column]
            }) {
                None => assert_eq!(
                    relax_case(70).find_min_cost(),
                    None,
                    "{constraint:?} {column} {case:?}"
                ),
                Some(remedy) => {
                    // Under a limit on the cost, a fraction of a unit may be enough.
                    let unit = case.to_value(column, 1).to_f64();
                    let amount = (remedy.amount.to_f64() / unit - 1e-9).ceil() as i64;
                    assert_eq!(relax_case(amount - 1).find_min_cost(), None, "{remedy:?} {case:?}");
                    let cost = relax_case(amount).find_min_cost().unwrap();
                    if case.to_value(column, amount) == remedy.amount {
                        assert_eq!(relax_case(amount).replay_route(&remedy.route)[0], cost);
                        covered_constraints.push(constraint);
                    } else {
                        assert!(case.max[0].is_some(), "{remedy:?} {case:?}");
                    }
                }
            }
        }
        let relaxed = [
            (Constraint::Windows, Case { windows: Default::default(), ..case.clone() }),
            (Constraint::Turns, Case { turns: Default::default(), ..case.clone() }),
        ];
        let obstacles = relaxed
            .iter()
            .filter(|relaxed| relaxed.1.find_min_cost().is_some())
            .map(|relaxed| relaxed.0);
        assert_eq!(diagnosis.obstacles, obstacles.collect::<Vec<_>>());
        covered_constraints.extend(diagnosis.obstacles);
    }
    use Constraint::{Max, Start, Tank, Turns, Windows};
    assert!(
        [Max, Tank, Start, Windows, Turns].iter().all(|kind| covered_constraints.contains(kind))
    );
}

#[test]
fn invalid_tanks_windows_and_turns_are_reported() {
    let graph = Graph::from_edges(["time", "kwh"], [(0, 1, [3, 5]), (1, 2, [3, 5])]).unwrap();
    let (query, tank) = (|| Query::new(0, 2), || Tank::new(6).stop(1, 2, 1));
    for (query, message) in [
        (query().tank("kw", tank()), "no column named \"kw\""),
        (query().tank("kwh", Tank::new(-1)), "\"-1\" is negative"),
        (query().tank("kwh", tank().start(7)), "starts with 7, but its capacity is 6"),
        (query().tank("kwh", tank().stop(3, 0, 0)), "a stop's node is 3"),
        (query().tank("kwh", tank().stop(1, 0, 0)), "node 1 has two stops"),
        (query().tank("kwh", tank()).tank("kwh", tank()), "two tanks"),
        (query().window("time", 1, 5, 4), "at node 1 closes before it opens"),
        (query().window("time", 1, f64::NAN, 4), "is not a number"),
        (query().no_turn(0, 2, 1), "does not follow two edges"),
        (query().no_turn(0, 1, 2).turn(0, 1, 2, 4), "is given twice"),
        (
            query().tank("kwh", tank()).window("time", 1, 5, 9),
            "a rate for \"kwh\" together with windows on the minimised column \"time\" cannot",
        ),
    ] {
        let mut router = Router::new(&graph);
        for error in [router.route(&query).unwrap_err(), router.diagnose(&query).unwrap_err()] {
            assert!(error.to_string().contains(message), "{error}");
        }
    }
}

#[test]
fn a_stopped_search_has_a_valid_lower_bound() {
    let mut stopped_count = 0;
    for (case, states) in generate_cases(4, 1000).zip((0..40).cycle()) {
        let graph = case.build_graph();
        let outcome =
            Router::with_limits(&graph, Limits::new().states(states)).route(&case.build_query());
        match outcome.unwrap() {
            Outcome::Stopped(stop) => {
                assert!(
                    case.find_min_cost().is_none_or(|cost| stop.bound <= case.to_value(0, cost))
                );
                stopped_count += 1;
            }
            outcome => assert_eq!(
                outcome.found().map(|route| case.replay_route(&route)[0]),
                case.find_min_cost()
            ),
        }
    }
    assert!(stopped_count > 50);
}
