//! Distances, matrices and the K best routes, against enumeration and against `route`.

use fastrand::Rng;
use wayfront::graph::{Builder, Graph, Query, Router, Value};
use wayfront::{Limits, Outcome, Reason};

const COLUMN_NAMES: [&str; 4] = ["a", "b", "c", "hops"];

/// Sums in thousandths, by the columns of `NAMES`.
type Sums = [u128; 4];
/// The last node, the edges and the sums of a route.
type Path = (usize, Vec<usize>, Sums);

fn from_thousandths(thousandths: u128) -> Value {
    format!("{thousandths}e-3").parse().unwrap()
}

/// A graph, and each of its arcs as `(from, to, edge, sums)`.
fn generate_graph(
    rng: &mut Rng,
    nodes: usize,
    edges: usize,
) -> (Graph, Vec<(usize, usize, usize, Sums)>) {
    // Integers, fractions, values above 32 bits, and values above 64 bits.
    let scales = [0; 3].map(|_| [1000, 1000, 1, 1 << 40, 1 << 90][rng.usize(..5)]);
    let (undirected, max_value) = (rng.u8(..4) == 0, [2, 6, 100][rng.usize(..3)]);
    let builder = Builder::new(COLUMN_NAMES[..3].iter().copied()).unwrap().nodes(nodes);
    let (mut builder, mut arcs) = (if undirected { builder.undirected() } else { builder }, vec![]);
    for edge in 0..edges / (1 + usize::from(undirected)) {
        let [a, b, c] = scales.map(|scale: u128| {
            rng.u128(..max_value) * scale + rng.u128(..4) * u128::from(scale > 1000)
        });
        let (from, to) = (rng.usize(..nodes), rng.usize(..nodes));
        builder.edge(from, to, &[a, b, c].map(from_thousandths)).unwrap();
        arcs.push((from, to, edge, [a, b, c, 1000]));
        arcs.extend(undirected.then_some((to, from, edge, [a, b, c, 1000])));
    }
    (builder.build().unwrap(), arcs)
}

fn enumerate_paths(
    arcs: &[(usize, usize, usize, Sums)],
    path: Path,
    visited_mask: u32,
    paths: &mut Vec<Path>,
) {
    let visited_mask = visited_mask | 1 << path.0;
    for (_, to, edge, sums) in
        arcs.iter().filter(|arc| arc.0 == path.0 && visited_mask >> arc.1 & 1 == 0)
    {
        let sums = [0, 1, 2, 3].map(|column| path.2[column] + sums[column]);
        enumerate_paths(arcs, (*to, [&path.1[..], &[*edge]].concat(), sums), visited_mask, paths);
    }
    paths.push(path);
}

#[test]
fn distances_and_best_routes_match_enumeration() {
    let (rng, mut max_route_count) = (&mut Rng::with_seed(1), 0);
    for _ in 0..2500 {
        let (nodes, edges) = (rng.usize(1..9), rng.usize(..38));
        let (graph, arcs) = generate_graph(rng, nodes, edges);
        let (from, to, cost) = (rng.usize(..nodes), rng.usize(..nodes), rng.usize(..4));
        let (mut query, mut paths) =
            (Query::new(from, to).minimize(COLUMN_NAMES[cost]), Vec::new());
        enumerate_paths(&arcs, (from, Vec::new(), [0; 4]), 0, &mut paths);
        for (column, name) in COLUMN_NAMES.into_iter().enumerate() {
            if rng.u8(..3) == 0 {
                // The limit is met exactly by some path, or just missed.
                let limit = rng.choice(&paths).unwrap().2[column].saturating_sub(rng.u128(..2));
                query = query.max(name, from_thousandths(limit));
                paths.retain(|path| path.2[column] <= limit);
            }
        }
        paths.sort_by_key(|path| path.2[cost]);
        let router = &mut Router::new(&graph);

        let distances = router.distances(&query).unwrap().found().unwrap();
        for (node, float) in distances.to_f64().into_iter().enumerate() {
            let expected =
                paths.iter().find(|path| path.0 == node).map(|path| from_thousandths(path.2[cost]));
            assert_eq!(distances.get(node), expected, "{arcs:?} {query:?} {node}");
            assert_eq!(float, expected.map_or(f64::INFINITY, Value::to_f64));
        }
        assert_eq!(distances.get(nodes), None);

        paths.retain(|path| path.0 == to);
        let count = [1, 3, 10, usize::MAX][rng.usize(..4)];
        let routes = router.best(&query, count).unwrap().finished().unwrap();
        assert_eq!(routes.is_none(), paths.is_empty());
        let costs: Vec<_> =
            paths.iter().take(count).map(|path| from_thousandths(path.2[cost])).collect();
        assert!(routes.iter().flatten().map(|route| route.cost()).eq(costs), "{arcs:?} {query:?}");
        for route in routes.iter().flatten() {
            let index = paths.iter().position(|path| path.1 == route.edges()).expect("a new route");
            assert_eq!(route.cost(), from_thousandths(paths.remove(index).2[cost]));
        }
        max_route_count = max_route_count.max(routes.map_or(0, |routes| routes.len()));
    }
    assert!(max_route_count > 50);
}

#[test]
fn a_matrix_has_the_cost_of_each_route() {
    let (rng, mut reached_count) = (&mut Rng::with_seed(2), 0);
    for _ in 0..150 {
        let (graph, _) = generate_graph(rng, 120, 400);
        let (router, cost) = (&mut Router::new(&graph), COLUMN_NAMES[rng.usize(..4)]);
        let typical = router.route(&Query::new(0, 1)).unwrap().found();
        let limits = typical.iter().flat_map(|route| route.spent()).filter(|_| rng.u8(..4) == 0);
        let limits: Vec<_> = limits.collect();
        let create_query = |from, to| {
            let query = Query::new(from, to).minimize(cost);
            limits.iter().fold(query, |query, (column, limit)| query.max(column, *limit))
        };
        let [starts, goals] =
            [0; 2].map(|_| (0..rng.usize(..7)).map(|_| rng.usize(..120)).collect::<Vec<_>>());
        let rows = router.matrix(&create_query(0, 0), &starts, &goals).unwrap().found().unwrap();
        assert_eq!(rows.len(), starts.len());
        for (row, &start) in rows.iter().zip(&starts) {
            assert_eq!(row.to_f64().len(), goals.len());
            for (index, &goal) in goals.iter().enumerate() {
                let route = router.route(&create_query(start, goal)).unwrap().found();
                assert_eq!(row.get(index), route.map(|route| route.cost()));
                reached_count += usize::from(row.get(index).is_some());
            }
        }
    }
    assert!(reached_count > 500);
}

#[test]
fn tiny_edges_in_one_bucket_do_not_take_quadratic_work() {
    // Each round of the first bucket would improve every later node of the chain by one.
    let nodes = 3000;
    let chain = (1..nodes - 1).map(|node| (node, node + 1, [1]));
    let shortcuts = (1..nodes).rev().map(|node| (0, node, [2 * node as u64]));
    let long = (0..3 * nodes).map(|edge| (edge % nodes, 0, [1 << 40]));
    let graph = Graph::from_edges(["km"], chain.chain(shortcuts).chain(long)).unwrap();
    let router = &mut Router::with_limits(&graph, Limits::new().states(20 * nodes as u64));
    let distances = router.distances(&Query::new(0, 0)).unwrap().found().unwrap();
    assert!((1..nodes).all(|node| distances.get(node) == Some((node as u64 + 1).into())));
}

#[test]
fn limits_stop_the_searches_and_invalid_nodes_are_errors() {
    let ladder = (0..80).map(|edge| (edge / 2, edge / 2 + 1, [edge as u64 % 2 * 3]));
    let (graph, query) = (Graph::from_edges(["km"], ladder).unwrap(), Query::new(0, 40));
    let router = &mut Router::with_limits(&graph, Limits::new().states(2000));
    let Ok(Outcome::Stopped(stop)) = router.best(&query, usize::MAX) else { panic!() };
    assert!(matches!(router.best(&query, 0), Err(wayfront::Error::OutOfRange { .. })));
    let routes = stop.partial.unwrap();
    assert!(routes.len() > 1 && routes.iter().all(|route| route.cost() <= stop.bound));

    router.set_limits(Limits::new().states(5));
    assert_eq!(router.distances(&query).unwrap().finished(), Err(Reason::States));
    assert_eq!(router.matrix(&query, &[0, 1], &[40, 3]).unwrap().finished(), Err(Reason::States));
    router.set_limits(Limits::new().memory(1 << 20));
    let many_nodes = vec![0; 100_000];
    assert_eq!(
        router.matrix(&query, &many_nodes, &many_nodes).unwrap().finished(),
        Err(Reason::Memory)
    );
    assert!(router.matrix(&query, &[0], &[41]).unwrap_err().to_string().contains("a goal"));
}
