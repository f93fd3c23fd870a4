//! Loads a graph from the given files, and prints its size and the cost of an optimal route from
//! its first node to its last in each column. With `--time` first, it prints the time to load
//! instead.

use std::time::Instant;

use wayfront::graph::{Query, Router};
use wayfront_formats::{GraphOptions, read_graph};

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).peekable();
    let is_timed = arguments.next_if_eq("--time").is_some();
    let (paths, start_time): (Vec<_>, _) = (arguments.collect(), Instant::now());
    let contents = paths.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let files: Vec<_> =
        paths.iter().zip(&contents).map(|(name, bytes)| (&**name, &**bytes)).collect();
    let network = read_graph(&files, &GraphOptions::default())?;
    network.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let graph = &network.graph;
    println!("{} nodes, {} edges", graph.nodes(), graph.edges());
    if is_timed {
        println!("{:.2?}", start_time.elapsed());
        return Ok(());
    }
    for column in graph.columns() {
        let query = Query::new(0, graph.nodes() - 1).minimize(column);
        println!("{:?}", Router::new(graph).route(&query)?.found().map(|route| route.cost()));
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(2);
    }
}
