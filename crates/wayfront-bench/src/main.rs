//! Times Wayfront against baselines and peers, and fails if their answers differ.

mod audit;
mod boxes;
mod budgets;
mod engine;
mod graph;
mod harness;
mod jump;
mod maps;
mod process;
mod walls;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use harness::Bench;

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Breaking walls on nine 1000 x 1000 grids
    Walls,
    /// One budget on 1000 x 1000 maps, with diagonals, weighted terrain or fuel
    Budgets,
    /// One budget on maps of random layout, size, moves, costs, budget and ends
    Random,
    /// Rows of 10,000 and 100,000 stepping stones
    Jump,
    /// The general engine on state spaces of many kinds
    Engine,
    /// Levels: eight-way moves, weighted terrain, and keys with doors
    Maps,
    /// Audits of dungeons with locks, and of levels with a timer or walls to break
    Audit,
    /// Sokoban collections, by fewest pushes and by fewest moves
    Boxes,
    /// Pareto fronts and limits on road networks
    Graph,
}

/// Times Wayfront against baselines and peers, and fails if their answers differ.
#[derive(Parser)]
struct Arguments {
    suite: Suite,
    /// The same as --data
    #[arg(conflicts_with = "data", value_name = "DIRECTORY")]
    positional_data: Option<PathBuf>,
    /// A directory of Moving AI maps and their scenarios, to add to the maps suite; or of
    /// time.gr and distance.gr, to add to the graph suite; or of .xsb files, for the boxes suite
    #[arg(long, value_name = "DIRECTORY")]
    data: Option<PathBuf>,
    #[command(flatten)]
    options: harness::Options,
}

fn main() -> anyhow::Result<()> {
    let Arguments { suite, positional_data, data, options } = Arguments::parse();
    let mut bench = Bench::new(options);
    match suite {
        Suite::Walls => walls::run(&mut bench)?,
        Suite::Budgets => budgets::run(&mut bench)?,
        Suite::Random => budgets::run_random(&mut bench)?,
        Suite::Audit => audit::run(&mut bench)?,
        Suite::Jump => jump::run(&mut bench)?,
        Suite::Engine => engine::run(&mut bench)?,
        Suite::Maps => maps::run(&mut bench, data.or(positional_data).as_deref())?,
        Suite::Boxes => boxes::run(&mut bench, data.or(positional_data).as_deref())?,
        Suite::Graph => graph::run(&mut bench, data.or(positional_data).as_deref())?,
    }
    bench.finish()
}
