//! The `graph` suite: Pareto fronts and routes under limits, on road networks.
//!
//! Each side has its graph built beforehand. Our router and its tables are made afresh for each run
//! of the queries. It uses a second core if the process has one.

mod arcs;
mod limits;
mod roads;
mod staircase;
mod textbook;

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use wayfront::graph::{Graph, Query, Route, Router};

use crate::harness::Bench;
use roads::{NAMES, Roads};
use textbook::Textbook;

/// A start and a goal.
type Pair = (u32, u32);

/// Each group on generated networks: their side, the number of queries, and the most junctions
/// between a query's ends along each axis. Labels grow so fast with distance that the baselines
/// would take minutes to cross the largest networks.
const GENERATED: [(&str, u32, usize, u32); 11] = [
    ("boa", 100, 20, 200),
    ("boa", 316, 6, 200),
    ("boa", 1000, 4, 200),
    ("uncapped", 100, 20, 100),
    ("uncapped", 316, 6, 316),
    ("uncapped", 500, 3, 500),
    ("limits", 100, 20, 100),
    ("limits", 316, 10, 100),
    ("tight", 100, 10, 100),
    ("slack", 100, 20, 100),
    ("slack", 316, 1000, 10),
];

pub fn run(bench: &mut Bench, data: Option<&Path>) -> Result<()> {
    for (group, side, count, max_offset) in GENERATED {
        for (kind, correlated) in [("correlated", true), ("independent", false)] {
            let (case, rng) =
                (format!("{kind} {}", side * side), &mut Rng::with_seed(bench.options.seed));
            if bench.is_selected(group, &case) {
                let roads = Roads::generate(side, correlated, rng);
                let mut pair = |_| {
                    let [rows, columns] = [0; 2].map(|_| {
                        let index = rng.u32(..side);
                        (
                            index,
                            rng.u32(index.saturating_sub(max_offset)..side.min(index + max_offset)),
                        )
                    });
                    (rows.0 * side + columns.0, rows.1 * side + columns.1)
                };
                let pairs: Vec<_> = (0..count).map(&mut pair).collect();
                compare(bench, group, &case, &roads, &pairs, rng)?;
            }
        }
    }
    if let Some(directory) = data {
        let nested = directory.join("roads");
        let roads = Roads::read(if nested.is_dir() { &nested } else { directory })?;
        for group in ["boa", "uncapped", "limits", "tight", "slack"] {
            let (rng, nodes) = (&mut Rng::with_seed(bench.options.seed), roads.nodes as u32);
            let pairs: Vec<_> = (0..20).map(|_| (rng.u32(1..nodes), rng.u32(1..nodes))).collect();
            compare(bench, group, "given roads", &roads, &pairs, rng)?;
        }
    }
    Ok(())
}

fn compare(
    bench: &mut Bench,
    group: &str,
    case: &str,
    roads: &Roads,
    pairs: &[Pair],
    rng: &mut Rng,
) -> Result<()> {
    match group {
        "limits" => {
            limits::compare_binding(bench, group, case, &roads.with_third_column(rng), pairs, 3)
        }
        "tight" => {
            limits::compare_binding(bench, group, case, &roads.with_third_column(rng), pairs, 1)
        }
        "slack" => limits::compare_slack(bench, case, &roads.with_third_column(rng), pairs),
        _ => {
            let (graph, textbook) = (roads.graph()?, Textbook::new(roads));
            let queries: Vec<_> = pairs.iter().map(|&pair| query(pair)).collect();
            let peer = &mut || pairs.iter().map(|&(from, to)| textbook.front(from, to)).collect();
            bench.compare(
                group,
                case,
                &mut || points(&graph, &queries),
                &mut [("textbook BOA*", peer)],
            )
        }
    }
}

fn query((from, to): Pair) -> Query {
    Query::new(from as usize, to as usize)
}

/// Each query's front of the first two columns.
fn points(graph: &Graph, queries: &[Query]) -> Vec<Vec<(u64, u64)>> {
    let mut router = Router::new(graph);
    let point = |route: &Route| route.cost().to_u64().zip(route.spent()[1].1.to_u64());
    let front = |query| {
        let front = router.tradeoff(query, NAMES[1]).expect("a valid query");
        front.found().iter().flatten().filter_map(point).collect()
    };
    queries.iter().map(front).collect()
}
