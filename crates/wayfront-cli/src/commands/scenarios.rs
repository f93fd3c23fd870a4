//! `wayfront route --scen`.

use std::path::Path;

use wayfront::Outcome;
use wayfront::level::{Level, Router};
use wayfront_formats::{Scenario, read_scenario};
use wayfront_report::level::Scenarios;

use crate::failure::{Exit, Failure};
use crate::limits::LimitOptions;
use crate::{input, output, parallel};

pub fn run(
    file: &Path,
    level: &Level,
    limits: &LimitOptions,
    memory: u64,
    is_json: bool,
) -> Result<Exit, Failure> {
    let queries = read_scenario(&input::read_text(file, memory)?, level)?;
    let limits = limits.with_memory(memory / parallel::count_threads(queries.len()) as u64);
    let mut answers = Vec::new();
    parallel::run_jobs(
        &queries,
        "command-unit-queries",
        |handle| {
            let mut router = Router::with_limits(level, limits.clone().handle(handle));
            move |query: &Scenario| {
                if level.get(query.start).is_some_and(|tile| tile.solid) {
                    return Ok(Outcome::Unreachable);
                }
                router.cost_between(query.start, query.goal)
            }
        },
        |query, outcome, _| {
            answers.push((
                query,
                outcome.map_err(|error| input::make_query_failure(file, query.line, &error))?,
            ));
            Ok(())
        },
    )?;
    let scenarios = Scenarios::new(level, answers);
    output::present(&output::attach_notes(&scenarios), is_json)?;
    let exit = if scenarios.has_mismatch() { Exit::NegativeResult } else { Exit::Success };
    Ok(scenarios.stop.map_or(exit, output::report_failure))
}
