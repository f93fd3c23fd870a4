//! The `maps` suite: levels, through the public router.

mod dungeons;
mod eight_way;
mod keys;
mod moving_ai;
mod weighted;

use std::path::Path;

use anyhow::Result;
use wayfront::level::{Level, Router};

use crate::harness::Bench;

pub fn run(bench: &mut Bench, directory: Option<&Path>) -> Result<()> {
    let mut query_sets = eight_way::generated(bench.options.seed);
    if let Some(directory) = directory {
        query_sets.extend(moving_ai::read(directory)?);
    }
    query_sets.iter().try_for_each(|query_set| eight_way::run(bench, query_set))?;
    weighted::run(bench)?;
    keys::run(bench)
}

/// The cost of the best route, by a new router so that all set-up is timed.
fn solve(level: &Level) -> Option<f64> {
    Some(Router::new(level).route().ok()?.found()?.cost())
}
