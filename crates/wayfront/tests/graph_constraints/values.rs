//! Floats of any size, closed edges and negative values.

use fastrand::Rng;
use wayfront::Error;
use wayfront::graph::{Builder, Graph, Query, Router, Tank, Value};

fn build_chain(values: &[f64]) -> Graph {
    Graph::from_edges(
        ["a"],
        values.iter().enumerate().map(|(node, &value)| (node, node + 1, [value])),
    )
    .unwrap()
}

#[test]
fn a_route_satisfies_a_limit_of_its_own_cost_but_not_the_next_lower_float() {
    let mut rng = Rng::with_seed(1);
    let mut chains = vec![vec![10.0 / 3.0, 1.0 / 7.0], vec![10.0, 3e-16], vec![2e300 / 1e283, 3.0]];
    for _ in 0..2000 {
        let scale = 10_f64.powi(rng.i32(-300..12));
        chains.push((0..rng.usize(1..6)).map(|_| rng.f64() * scale).collect());
    }
    for values in chains {
        let (graph, query) = (build_chain(&values), Query::new(0, values.len()));
        let mut router = Router::new(&graph);
        let cost = router.route(&query).unwrap().found().unwrap().cost().to_f64();
        for (limit, is_feasible) in [(cost, true), (cost.next_down(), false), (f64::INFINITY, true)]
        {
            let window_query = query.clone().window("a", values.len(), 0, limit);
            for query in [query.clone().max("a", limit), window_query] {
                assert_eq!(
                    router.route(&query).unwrap().found().is_some(),
                    is_feasible,
                    "{values:?}"
                );
            }
            let tanks = [Tank::new(limit), Tank::new(2.0 * limit).start(limit)];
            for tank in tanks.into_iter().filter(|_| limit.is_finite()) {
                let outcome = router.route(&query.clone().tank("a", tank)).unwrap();
                assert_eq!(outcome.found().is_some(), is_feasible, "{values:?}");
            }
        }
    }
}

#[test]
fn values_of_very_different_magnitudes_are_rounded_up_in_any_order() {
    let mut values: Vec<_> = (0..39).map(|i| (-f64::from(i * i) / 2.0).exp()).collect();
    let mut costs = Vec::new();
    for _ in 0..2 {
        let graph = build_chain(&values);
        let mut router = Router::new(&graph);
        costs.push(router.route(&Query::new(0, 39)).unwrap().found().unwrap().cost());
        for (node, &value) in values.iter().enumerate() {
            let edge = Query::new(node, node + 1);
            let cost = router.route(&edge.clone().max("a", value)).unwrap().found().unwrap().cost();
            assert!((0.0..1e-36).contains(&(cost.to_f64() - value)));
            assert!(router.route(&edge.max("a", 0)).unwrap().found().is_none());
        }
        values.reverse();
    }
    assert_eq!(costs[0], costs[1]);
    assert!((costs[0].to_f64() - 1.753_314_144_021_452_8).abs() < 1e-15);
}

#[test]
fn an_infinite_value_closes_an_edge_only_to_a_query_that_uses_its_column() {
    let edges = [(0, 1, [1.0, f64::INFINITY]), (0, 1, [2.0, 0.5]), (1, 2, [f64::INFINITY, 0.0])];
    let graph = Graph::from_edges(["a", "b"], edges).unwrap();
    let mut router = Router::new(&graph);
    let route = router.route(&Query::new(0, 1).max("b", f64::INFINITY)).unwrap().found().unwrap();
    assert_eq!(route.spent(), [("a".into(), 1.into()), ("hops".into(), 1.into())]);
    for query in [
        Query::new(0, 1).minimize("b"),
        Query::new(0, 1).max("b", 1000),
        Query::new(0, 1).tank("b", Tank::new(1000)),
        Query::new(0, 1).window("b", 1, 0, 1000),
    ] {
        assert_eq!(router.route(&query).unwrap().found().unwrap().edges(), [1], "{query:?}");
    }
    let query = Query::new(0, 2).minimize("b").turn(0, 1, 2, 3);
    assert_eq!(router.route(&query).unwrap().found().unwrap().cost().to_string(), "3.5");
    assert!(router.route(&Query::new(0, 2)).unwrap().found().is_none());
    assert!(graph.has_edge(1, 2) && !graph.has_edge(2, 1) && !graph.has_edge(0, 9));
    for invalid_value in [f64::NAN, f64::NEG_INFINITY, -1.0] {
        assert!(Graph::from_edges(["a", "b"], [(0, 1, [f64::INFINITY, invalid_value])]).is_err());
    }
}

#[test]
fn a_signed_column_is_summed_but_cannot_be_minimized_or_limited() {
    let mut builder = Builder::new(["time", "kwh"]).unwrap().signed("kwh").unwrap();
    builder.edge(0, 1, &[1.0, 0.25]).unwrap();
    builder.edge(1, 2, &["1", "-1.5"]).unwrap();
    assert!(builder.edge(2, 3, &[-1, 0]).is_err());
    let graph = builder.build().unwrap();
    let (mut router, query) = (Router::new(&graph), || Query::new(0, 2));
    let net_usage = router.route(&query()).unwrap().found().unwrap().spent()[1].1;
    assert_eq!(
        (net_usage.to_string(), net_usage.to_f64(), net_usage.to_u64()),
        ("-1.25".into(), -1.25, None)
    );
    assert!(net_usage < Value::default() && net_usage.is_negative() && graph.is_signed("kwh"));
    for query in [query().minimize("kwh"), query().max("kwh", 1)] {
        assert!(matches!(router.route(&query), Err(Error::NegativeColumn { .. })));
    }
    assert!(router.route(&query().max("time", net_usage)).is_err());
}

#[test]
fn a_negative_cycle_fills_a_tank_unless_it_needs_too_many_repetitions() {
    let find_route = |return_usage: f64| {
        let mut builder = Builder::new(["time", "kwh"]).unwrap().signed("kwh").unwrap();
        for (from, to, kwh) in [(0, 1, 0.3), (1, 0, return_usage), (0, 2, 5.0)] {
            builder.edge(from, to, &[1.0, kwh]).unwrap();
        }
        let query = Query::new(0, 2).tank("kwh", Tank::new(10).start(2));
        Router::new(&builder.build().unwrap()).route(&query)
    };
    assert_eq!(find_route(-0.301).unwrap().found().unwrap().cost(), 6001.into());
    let error = find_route(-0.30000000000000004).unwrap_err().to_string();
    assert!(error.contains("repeats a cycle more than 10000 times"), "{error}");
}

#[test]
fn a_matrix_with_a_tank_searches_no_further_than_its_goals() {
    let (graph, limits) = (build_chain(&[1.0; 5000]), wayfront::Limits::new().states(100));
    let query = Query::new(0, 0).tank("a", Tank::new(9000));
    for goals in [&[7][..], &[7; 20]] {
        let outcome = Router::with_limits(&graph, limits.clone()).matrix(&query, &[2], goals);
        assert_eq!(outcome.unwrap().found().unwrap()[0].get(0), Some(5.into()));
    }
}

/// One router alternates between subgraphs, and must agree with a graph that lacks the edges.
#[test]
fn every_search_ignores_the_edges_that_are_infinite_in_its_columns() {
    const COLUMN_NAMES: [&str; 3] = ["a", "b", "c"];
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let is_undirected = rng.bool();
        let mut edges = Vec::new();
        for _ in 0..24 {
            let values = COLUMN_NAMES
                .map(|_| if rng.u8(..5) == 0 { f64::INFINITY } else { rng.u8(..9).into() });
            edges.push((rng.usize(..7), rng.usize(..7), values));
        }
        let build = |used_columns: &[usize]| {
            let builder = Builder::new(COLUMN_NAMES).unwrap().nodes(7);
            let mut builder = if is_undirected { builder.undirected() } else { builder };
            for &(from, to, values) in &edges {
                if used_columns.iter().all(|&column| values[column].is_finite()) {
                    let finite = values.map(|value| if value.is_finite() { value } else { 0.0 });
                    let values = if used_columns.is_empty() { values } else { finite };
                    builder.edge(from, to, &values).unwrap();
                }
            }
            builder.build().unwrap()
        };
        let summarize = |router: &mut Router<'_>, query: &Query| {
            let get_costs = |routes: Vec<wayfront::graph::Route>| {
                routes.iter().map(|route| route.cost()).collect::<Vec<_>>()
            };
            (
                router.route(query).unwrap().found().map(|route| route.cost()),
                router.best(query, 3).unwrap().found().map(get_costs),
                router.distances(query).unwrap().found(),
                router.matrix(query, &[0, 1, 2], &[5, 6]).unwrap().found(),
                router.diagnose(query).unwrap().found().map(|diagnosis| diagnosis.too_tight),
            )
        };
        let graph = build(&[]);
        let mut router = Router::new(&graph);
        for _ in 0..6 {
            let (cost, other) = (rng.usize(..3), rng.usize(..3));
            let reference = build(&[cost, other]);
            let mut expected = Router::new(&reference);
            let query = Query::new(0, 6).minimize(COLUMN_NAMES[cost]);
            let count_front = |router: &mut Router<'_>| {
                router
                    .tradeoff(&query, COLUMN_NAMES[other])
                    .unwrap()
                    .found()
                    .map(|front| front.len())
            };
            assert_eq!(count_front(&mut router), count_front(&mut expected), "seed {seed}");
            let query = query.max(COLUMN_NAMES[other], rng.u8(..15));
            assert_eq!(
                summarize(&mut router, &query),
                summarize(&mut expected, &query),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_tank_is_rejected_if_an_undirected_edge_would_fill_it() {
    let mut builder = Builder::new(["time", "kwh"]).unwrap().signed("kwh").unwrap().undirected();
    builder.edge(0, 1, &[1, -2]).unwrap();
    let graph = builder.build().unwrap();
    let mut router = Router::new(&graph);
    assert!(router.route(&Query::new(1, 0)).unwrap().found().is_some());
    let error = router.route(&Query::new(1, 0).tank("kwh", Tank::new(5))).unwrap_err();
    assert!(error.to_string().contains("both directions"), "{error}");
}
