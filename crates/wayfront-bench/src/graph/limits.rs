//! Routes under limits: two that bind, and some that do not.

use anyhow::Result;
use wayfront::graph::{Query, Route, Router};

use super::roads::{NAMES, Roads};
use super::staircase::Staircase;
use super::{Pair, points, query};
use crate::harness::Bench;

fn get_total(route: &Route, column: usize) -> u64 {
    route.spent()[column].1.to_u64().expect("whole values")
}

fn find_route(router: &mut Router, query: &Query) -> Option<Route> {
    router.route(query).expect("a valid query").found()
}

fn find_costs(router: &mut Router, queries: &[Query]) -> Vec<Option<u64>> {
    queries
        .iter()
        .map(|query| find_route(router, query).map(|route| get_total(&route, 0)))
        .collect()
}

/// Each limit is `quarters` / 4 of the way from the column's minimum to its total on the cheapest
/// route.
pub fn compare_binding(
    bench: &mut Bench,
    group: &str,
    case: &str,
    roads: &Roads<3>,
    pairs: &[Pair],
    quarters: u64,
) -> Result<()> {
    let (graph, mut staircase) = (roads.graph()?, Staircase::new(roads));
    let router = &mut Router::new(&graph);
    let with_limits = |&pair: &Pair| {
        let cheapest = find_route(router, &query(pair))?;
        let limits = [1, 2].map(|column| {
            let minimum = find_route(router, &query(pair).minimize(NAMES[column]))
                .map_or(0, |route| get_total(&route, column));
            (minimum + (get_total(&cheapest, column) - minimum) * quarters / 4) as u32
        });
        Some((pair, limits))
    };
    let tasks: Vec<_> = pairs.iter().filter_map(with_limits).collect();
    let limited = |&(pair, [second, third]): &(Pair, [u32; 2])| {
        query(pair).max(NAMES[1], second).max(NAMES[2], third)
    };
    let queries: Vec<_> = tasks.iter().map(limited).collect();
    let ours = &mut || find_costs(&mut Router::new(&graph), &queries);
    let peer = &mut || {
        tasks.iter().map(|&((from, to), limits)| staircase.cost(from, to, limits)).collect()
    };
    bench.compare(group, case, ours, &mut [("A* with staircases", peer)])
}

/// The same queries with and without limits that no best route comes near.
pub fn compare_slack(
    bench: &mut Bench,
    case: &str,
    roads: &Roads<3>,
    pairs: &[Pair],
) -> Result<()> {
    let graph = roads.graph()?;
    let free: Vec<_> = pairs.iter().map(|&pair| query(pair)).collect();
    // Below each column's total, which would count as no limit at all.
    let limited = |columns: &[&str]| -> Vec<_> {
        let limit = |query: Query, &column: &&str| {
            query.max(column, roads.edges.len() * if column == "hops" { 1 } else { 20 } / 2)
        };
        free.iter().map(|query| columns.iter().fold(query.clone(), limit)).collect()
    };
    for columns in [&[NAMES[1]][..], &[NAMES[1], NAMES[2], "hops"]] {
        let (queries, case) = (limited(columns), format!("{case}, {}", columns.len()));
        let ours = &mut || find_costs(&mut Router::new(&graph), &queries);
        let peer = &mut || find_costs(&mut Router::new(&graph), &free);
        bench.compare("slack", &case, ours, &mut [("no limits", peer)])?;
    }
    let queries = limited(&[NAMES[2]]);
    let (ours, peer) = (&mut || points(&graph, &queries), &mut || points(&graph, &free));
    bench.compare("slack", &format!("{case}, front"), ours, &mut [("no limits", peer)])
}
