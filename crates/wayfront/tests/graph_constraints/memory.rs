//! The memory limit covers the auxiliary structures of a query. The per-node tables of each graph
//! fit within the limit.

use wayfront::graph::{Graph, Query, Router, Tank};
use wayfront::{Limits, Outcome, Reason};

const EDGE_COUNT: u32 = 20_000;

fn create_limited_router(graph: &Graph) -> Router<'_> {
    Router::with_limits(graph, Limits::new().memory(64 << 10))
}

#[test]
fn the_heap_of_the_tank_bounds_counts_against_the_memory_limit() {
    // Each parallel edge improves the minimum level, so each adds a heap entry.
    let edges = (0..EDGE_COUNT).map(|edge| (0, 1, [1, EDGE_COUNT - edge]));
    let graph = Graph::from_edges(["time", "kwh"], edges).unwrap();
    let query = Query::new(0, 1).tank("kwh", Tank::new(EDGE_COUNT).start(0));
    assert_eq!(Router::new(&graph).route(&query), Ok(Outcome::Unreachable));
    let mut router = create_limited_router(&graph);
    assert!(router.route(&Query::new(0, 1)).unwrap().found().is_some());
    assert_eq!(router.route(&query).unwrap().finished(), Err(Reason::Memory));
}

#[test]
fn an_outcome_does_not_depend_on_whether_the_subgraph_is_cached() {
    let edges = (0..EDGE_COUNT).map(|_| (1, 2, [1.0]));
    let edges = edges.chain([(0, 1, [f64::INFINITY]), (0, 1, [1.0])]);
    let (graph, query) = (Graph::from_edges(["km"], edges).unwrap(), Query::new(0, 1));
    let mut router = create_limited_router(&graph);
    let with_empty_cache = router.route(&query).unwrap().found();
    assert_eq!(with_empty_cache.as_ref().map(|route| route.cost()), Some(1.into()));
    assert_eq!(router.route(&query).unwrap().found(), with_empty_cache);
}

#[test]
fn the_window_table_counts_against_the_memory_limit() {
    let graph = Graph::from_edges(["time"], [(0, 1, [1]), (0, 1499, [1])]).unwrap();
    let mut router = create_limited_router(&graph);
    let add_window = |query: Query, node| query.window("time", node, 0, 9);
    assert!(router.route(&add_window(Query::new(0, 1), 1)).unwrap().found().is_some());
    let query = (0..1500).fold(Query::new(0, 1), add_window);
    assert_eq!(router.route(&query).unwrap().finished(), Err(Reason::Memory));
}
