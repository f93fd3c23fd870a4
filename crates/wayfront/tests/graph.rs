//! Graphs, through the public API, against enumeration of all simple paths.

use fastrand::Rng;
use wayfront::graph::{Builder, Graph, Query, Route, Router, Value};
use wayfront::{Error, Limits, Outcome, Reason};

const COLUMN_NAMES: [&str; 4] = ["a", "b", "c", "hops"];

/// Sums in thousandths, by the columns of `NAMES`.
type Sums = [u128; 4];

#[derive(Debug)]
struct Case {
    edges: Vec<(usize, usize, Sums)>,
    undirected: bool,
    from: usize,
    to: usize,
}

fn from_thousandths(thousandths: u128) -> Value {
    format!("{thousandths}e-3").parse().unwrap()
}

impl Case {
    fn random(rng: &mut Rng) -> (Self, Graph) {
        let nodes = rng.usize(1..9);
        // Integers, fractions, values above 32 bits, and values above 64 bits.
        let scales = [0; 3].map(|_| [1000, 1000, 1000, 1, 1 << 40, 1 << 90][rng.usize(..6)]);
        let create_edge = |rng: &mut Rng| {
            let [a, b, c] = scales.map(|scale: u128| {
                rng.u128(..6) * scale + rng.u128(..2) * u128::from(scale > 1000)
            });
            (rng.usize(..nodes), rng.usize(..nodes), [a, b, c, 1000])
        };
        let undirected = rng.u8(..4) == 0;
        let edges =
            (0..rng.usize(..if undirected { 13 } else { 30 })).map(|_| create_edge(rng)).collect();
        let case = Self { edges, undirected, from: rng.usize(..nodes), to: rng.usize(..nodes) };
        let builder = Builder::new(COLUMN_NAMES[..3].iter().copied()).unwrap().nodes(nodes);
        let mut builder = if undirected { builder.undirected() } else { builder };
        for (from, to, sums) in &case.edges {
            builder.edge(*from, *to, &sums.map(from_thousandths)[..3]).unwrap();
        }
        (case, builder.build().unwrap())
    }

    fn arcs(&self, edge: usize) -> impl Iterator<Item = (usize, usize)> {
        let (from, to, _) = self.edges[edge];
        [(from, to), (to, from)].into_iter().take(1 + usize::from(self.undirected))
    }

    fn enumerate_paths(&self, node: usize, visited_mask: u32, sums: Sums, paths: &mut Vec<Sums>) {
        if node == self.to {
            return paths.push(sums);
        }
        for edge in 0..self.edges.len() {
            for (_, to) in self
                .arcs(edge)
                .filter(|arc| arc.0 == node && (visited_mask | 1 << node) >> arc.1 & 1 == 0)
            {
                let sums = [0, 1, 2, 3].map(|column| sums[column] + self.edges[edge].2[column]);
                self.enumerate_paths(to, visited_mask | 1 << node, sums, paths);
            }
        }
    }

    /// The sums of a route, which must be a simple path between the start and the goal.
    fn validate_route(&self, route: &Route) -> Sums {
        let path = route.path();
        assert_eq!(
            (path[0], path[path.len() - 1], path.len()),
            (self.from, self.to, route.edges().len() + 1)
        );
        assert!((1..path.len()).all(|index| !path[..index].contains(&path[index])), "{route:?}");
        let mut steps = path.windows(2).zip(route.edges());
        assert!(steps.all(|(pair, &edge)| self.arcs(edge).any(|arc| arc == (pair[0], pair[1]))));
        let sums = [0, 1, 2, 3]
            .map(|column| route.edges().iter().map(|&edge| self.edges[edge].2[column]).sum());
        assert!(route.spent().iter().map(|pair| pair.1).eq(sums.map(from_thousandths)));
        sums
    }
}

#[test]
fn routes_fronts_and_remedies_match_enumeration() {
    let rng = &mut Rng::with_seed(1);
    let (mut max_front_length, mut remedy_count) = (0, 0);
    for _ in 0..1500 {
        let (case, graph) = Case::random(rng);
        let (router, mut paths) = (&mut Router::new(&graph), Vec::new());
        case.enumerate_paths(case.from, 0, [0; 4], &mut paths);
        for _ in 0..4 {
            // Each limit is met exactly by some path, or just missed.
            let limits =
                [0, 1, 2, 3].map(|column| match rng.choice(&paths).filter(|_| rng.u8(..3) == 0) {
                    Some(sums) => sums[column].saturating_sub(rng.u128(..2)),
                    None => u128::MAX,
                });
            let (cost, tradeoff_column) = (rng.usize(..4), rng.usize(..4));
            let mut query = Query::new(case.from, case.to).minimize(COLUMN_NAMES[cost]);
            for column in (0..4).filter(|&column| limits[column] < u128::MAX) {
                query = query.max(COLUMN_NAMES[column], from_thousandths(limits[column]));
            }
            let is_feasible_ignoring = |ignored_column: usize| {
                move |sums: &&Sums| {
                    (0..4).all(|column| column == ignored_column || sums[column] <= limits[column])
                }
            };
            let mut points: Vec<_> = paths
                .iter()
                .filter(is_feasible_ignoring(usize::MAX))
                .map(|sums| (sums[cost], sums[tradeoff_column]))
                .collect();
            points.sort();
            points.dedup_by(|later, kept| later.1 >= kept.1);
            let get_point = |route: &Route| {
                let sums = case.validate_route(route);
                assert!(
                    is_feasible_ignoring(usize::MAX)(&&sums)
                        && route.cost() == from_thousandths(sums[cost])
                );
                (sums[cost], sums[tradeoff_column])
            };

            let route = router.route(&query).unwrap().finished().unwrap();
            assert_eq!(
                route.as_ref().map(|route| get_point(route).0),
                points.first().map(|point| point.0),
                "{case:?} {query:?}"
            );
            let front =
                router.tradeoff(&query, COLUMN_NAMES[tradeoff_column]).unwrap().finished().unwrap();
            assert_eq!(
                front.iter().flatten().map(get_point).collect::<Vec<_>>(),
                points,
                "{case:?} {query:?} {tradeoff_column}"
            );
            max_front_length = max_front_length.max(points.len());

            let diagnosis = router.diagnose(&query).unwrap().found().unwrap();
            let expected_remedies = (0..4).filter(|_| points.is_empty()).filter_map(|column| {
                Some((
                    COLUMN_NAMES[column],
                    from_thousandths(
                        paths
                            .iter()
                            .filter(is_feasible_ignoring(column))
                            .map(|sums| sums[column])
                            .min()?,
                    ),
                ))
            });
            assert_eq!(diagnosis.is_connected, !paths.is_empty());
            assert!(
                diagnosis
                    .remedies
                    .iter()
                    .map(|remedy| (&*remedy.column, remedy.amount))
                    .eq(expected_remedies),
                "{case:?} {query:?}"
            );
            remedy_count += diagnosis.remedies.len();
        }
    }
    assert!(max_front_length > 3 && remedy_count > 100);
}

/// A lattice large enough for the backward searches to run in parallel.
fn build_lattice(side: usize) -> Graph {
    let rng = &mut Rng::with_seed(2);
    let mut builder = Builder::new(["a", "b", "c"]).unwrap().undirected();
    for node in 0..side * side {
        for next in [node + 1, node + side]
            .into_iter()
            .filter(|&next| next < side * side && (next % side > 0 || next == node + side))
        {
            let a = rng.u32(100..400);
            builder.edge(node, next, &[a, a + rng.u32(..60), 1]).unwrap();
        }
    }
    builder.build().unwrap()
}

#[test]
fn sequential_and_batch_fronts_agree_on_a_large_graph() {
    let (graph, rng) = (build_lattice(70), &mut Rng::with_seed(3));
    let queries: Vec<_> =
        (0..6).map(|_| Query::new(rng.usize(..700), rng.usize(4200..4900))).collect();
    let find_points = |router: &mut Router, query: &Query| -> Vec<_> {
        let front = router.tradeoff(query, "b").unwrap().found().unwrap();
        front.iter().map(|route| (route.cost(), route.spent()[1].1)).collect()
    };
    let mut router = Router::new(&graph);
    let fronts: Vec<_> = queries.iter().map(|query| find_points(&mut router, query)).collect();
    // A limit that does not bind must not change the front.
    assert_eq!(
        router.batch(&queries, |router, query| find_points(router, &query.clone().max("c", 4000))),
        fronts
    );
    assert!(fronts.iter().any(|front| front.len() > 2));

    let stopped =
        Router::with_limits(&graph, Limits::new().states(5)).tradeoff(&Query::new(0, 4899), "b");
    assert_eq!(stopped.unwrap().finished(), Err(Reason::States));
}

#[test]
fn the_backward_searches_count_as_states() {
    let graph = build_lattice(30);
    for query in [Query::new(0, 899), Query::new(0, 899).max("b", 20_000)] {
        let find_route =
            |states| Router::with_limits(&graph, Limits::new().states(states)).route(&query);
        assert_eq!(find_route(500).unwrap().finished(), Err(Reason::States));
        assert!(find_route(5000).unwrap().found().is_some());
    }
}

#[test]
fn a_zero_resource_edge_does_not_prune_a_cheaper_route() {
    let edges = [(0, 1, [1, 0]), (1, 3, [10, 0]), (0, 2, [2, 0]), (2, 3, [3, 2])];
    let graph = Graph::from_edges(["cost", "time"], edges).unwrap();
    let get_cost = |time| {
        Router::new(&graph)
            .route(&Query::new(0, 3).max("time", time))
            .unwrap()
            .found()
            .unwrap()
            .cost()
    };
    assert_eq!([get_cost(2), get_cost(1)], [5.into(), 11.into()]);
}

#[test]
fn decimals_and_huge_sums_are_exact() {
    let graph = Graph::from_edges(["km"], [(0, 1, [0.1]), (1, 2, [0.2])]).unwrap();
    let find_route = |km| Router::new(&graph).route(&Query::new(0, 2).max("km", km)).unwrap();
    assert_eq!(find_route(0.3).found().unwrap().cost().to_string(), "0.3");
    assert_eq!(find_route(0.299_999_999_999_999_9), Outcome::Unreachable);

    let graph = Graph::from_edges(["n"], [(0, 1, [u64::MAX]), (1, 2, [u64::MAX])]).unwrap();
    let route = Router::new(&graph).route(&Query::new(0, 2)).unwrap().found().unwrap();
    assert_eq!(route.cost().to_string(), "36893488147419103230");
    let overflowing = Graph::from_edges(["n"], [(0, 1, ["1e30"]), (1, 2, ["1e-30"])]);
    assert!(matches!(overflowing, Err(Error::ColumnOverflow { .. })));
}

#[test]
fn jointly_infeasible_limits_have_no_single_remedy() {
    let names: Vec<_> = (0..11).map(|column| format!("c{column}")).collect();
    let edges = (0..11).map(|edge| {
        (
            0,
            1,
            (0..11)
                .map(|column| if column == edge || column == (edge + 1) % 11 { 2 } else { 1 })
                .collect::<Vec<_>>(),
        )
    });
    let graph = Graph::from_edges(names.clone(), edges).unwrap();
    let query = names.iter().fold(Query::new(0, 1), |query, name| query.max(name, 1));
    let diagnosis = Router::new(&graph).diagnose(&query).unwrap().found().unwrap();
    assert!(
        diagnosis.is_connected && diagnosis.remedies.is_empty() && diagnosis.too_tight.is_empty()
    );
    let diagnosis = Router::new(&graph).diagnose(&query.max("c3", 0.5)).unwrap().found().unwrap();
    assert_eq!(diagnosis.too_tight, [("c3".into(), 1.into())]);
}

#[test]
fn values_are_parsed_exactly_or_rejected() {
    for (text, expected) in [
        ("+12", "12"),
        ("1.50", "1.5"),
        (".5", "0.5"),
        ("2E3", "2000"),
        ("25e-4", "0.0025"),
        ("-0.0", "0"),
    ] {
        assert_eq!(text.parse::<Value>().unwrap().to_string(), expected);
    }
    for text in ["", ".", "-1", "1e", "NaN", "inf", "1,5", "1e39", "1e-401", "1e99999999999"] {
        assert!(matches!(text.parse::<Value>(), Err(Error::InvalidValue { .. })), "{text}");
    }
    let graph = Graph::from_edges(["km"], [(0, 1, [1])]).unwrap();
    let get_error = |query| Router::new(&graph).route(&query).unwrap_err().to_string();
    assert_eq!(get_error(Query::new(0, 2)), "the goal is 2, but must be from 0 to 1");
    assert_eq!(get_error(Query::new(0, 1).minimize("m")), "there is no column named \"m\"");
    assert_eq!(get_error(Query::new(0, 1).max("km", -1)), "\"-1\" is negative");
}

#[test]
fn edges_much_shorter_than_a_bucket_do_not_take_exponential_time() {
    // Each link has an expensive and a cheap path. A depth-first order would try every combination.
    let links = (0..30).flat_map(|link| {
        let (tail, expensive_cost) = (2 * link, 2 + (1_u64 << link));
        [(tail, tail + 1, [1]), (tail + 1, tail + 2, [0]), (tail, tail + 2, [expensive_cost])]
    });
    let typical = (0..2000).map(|_| (99, 99, [1 << 40]));
    let graph = Graph::from_edges(["km"], links.chain(typical)).unwrap();
    let route = Router::new(&graph).route(&Query::new(0, 60)).unwrap().found().unwrap();
    assert_eq!(route.cost(), 30.into());
}

#[test]
fn binding_limits_match_dynamic_programming() {
    const SIDE: usize = 9;
    let (rng, mut binding_count) = (&mut Rng::with_seed(9), 0);
    for _ in 0..150 {
        let endpoints = (0..SIDE * SIDE).flat_map(|node| [(node, node + 1), (node, node + SIDE)]);
        let endpoints = endpoints
            .filter(|&(from, to)| to < SIDE * SIDE && (to % SIDE > 0 || to == from + SIDE));
        let edges = Vec::from_iter(
            endpoints.map(|(from, to)| (from, to, [rng.u32(..60), rng.u32(..9), rng.u32(..9)])),
        );
        let graph = Graph::from_edges(["cost", "a", "b"], edges.iter().copied()).unwrap();
        // Every edge leads to a later node, so one pass in order settles all sums.
        let mut min_costs = vec![std::collections::HashMap::new(); SIDE * SIDE];
        min_costs[0].insert((0, 0), 0);
        for &(from, to, [cost, a, b]) in &edges {
            for (used, sum) in
                min_costs[from].clone().into_iter().filter(|(used, _)| used.0.max(used.1) < 70)
            {
                let best_cost = min_costs[to].entry((used.0 + a, used.1 + b)).or_insert(u32::MAX);
                *best_cost = (sum + cost).min(*best_cost);
            }
        }
        let (router, goal_costs) = (&mut Router::new(&graph), &min_costs[SIDE * SIDE - 1]);
        for _ in 0..20 {
            let (a, b) = (rng.u32(35..70), rng.u32(35..70));
            let expected = goal_costs
                .iter()
                .filter(|(used, _)| used.0 <= a && used.1 <= b)
                .map(|(_, &sum)| sum)
                .min();
            let route =
                router.route(&Query::new(0, SIDE * SIDE - 1).max("a", a).max("b", b)).unwrap();
            assert_eq!(
                route.found().and_then(|route| route.cost().to_u64()),
                expected.map(u64::from)
            );
            binding_count += usize::from(expected.as_ref() > goal_costs.values().min());
        }
    }
    assert!(binding_count > 500, "{binding_count}");
}

#[test]
fn a_stopped_tradeoff_lists_only_pareto_optimal_routes() {
    let rng = &mut Rng::with_seed(11);
    for scale in [1, 1 << 40].repeat(10) {
        let endpoints = (0..30_usize).flat_map(|node| [1, 1, 2].map(|step| (node, node + step)));
        let edges =
            Vec::from_iter(endpoints.map(|(from, to)| {
                (from, to, [(); 2].map(|()| rng.u64(1..6) * scale + rng.u64(..2)))
            }));
        let graph = Graph::from_edges(["time", "toll"], edges).unwrap();
        let query = Query::new(0, 30).max("toll", 45 * scale);
        for (column, index) in [("time", 0), ("toll", 1)] {
            let get_point = |route: &Route| (route.cost(), route.spent()[index].1);
            let front = Router::new(&graph).tradeoff(&query, column).unwrap().found();
            let expected = Vec::from_iter(front.iter().flatten().map(get_point));
            for max_states in (1..400).step_by(3) {
                let mut router = Router::with_limits(&graph, Limits::new().states(max_states));
                if let Outcome::Stopped(stop) = router.tradeoff(&query, column).unwrap() {
                    for point in stop.partial.iter().flatten().map(get_point) {
                        assert!(expected.contains(&point), "{column} {max_states} {point:?}");
                    }
                }
            }
        }
    }
}
