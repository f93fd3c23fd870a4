//! `wayfront route --level all`.

use std::path::Path;

use wayfront::Handle;
use wayfront::level::Router;
use wayfront_formats::read_levels;
use wayfront_report::level::{LevelRoute, advice};
use wayfront_report::{Language, Present, localize};

use crate::failure::{Exit, Failure};
use crate::limits::LimitOptions;
use crate::maps::{self, MapFlags};
use crate::{input, output, parallel};

/// Routes on all cores, prints a line for each level in order, and returns the greatest exit code.
pub fn run(
    path: &Path,
    flags: &MapFlags,
    limits: &LimitOptions,
    is_json: bool,
) -> Result<Exit, Failure> {
    let (file, memory) = (input::get_name(path), limits.memory());
    let map_options = flags.load_options(memory)?;
    let levels =
        read_levels(&file, &input::read_bytes(path, memory)?, path.parent(), &map_options)?;
    let names = levels.names();
    let memory = memory / parallel::count_threads(names.len()) as u64;
    let route = |index: usize, handle: &Handle| {
        let map = levels.read(index)?;
        let level = &map.level;
        let limits = limits.with_memory(maps::get_remaining_memory(level, memory)).handle(handle);
        let outcome = Router::with_limits(level, limits).route();
        let outcome = outcome.map_err(|error| {
            let title =
                localize!(Language::English, "command-level-title", file, level = names[index]);
            maps::make_query_failure(&title, &map, &error)
        })?;
        let (route, stop) = advice::split_outcome(level, outcome);
        // The route of a stopped search may be suboptimal.
        Ok::<_, Failure>(((route.filter(|_| stop.is_none()), stop), map.notes))
    };
    let (mut exit_code, route) = (Exit::Success, &route);
    parallel::run_jobs(
        &Vec::from_iter(0..names.len()),
        "command-unit-levels",
        |handle| {
            let handle = handle.clone();
            move |&index: &usize| route(index, &handle)
        },
        |&index, result, bar| {
            let (mut line, mut notes) =
                (LevelRoute { level: &names[index], ..Default::default() }, Vec::new());
            let mut error = None;
            match result {
                Ok(answer) => ((line.route, line.stop), notes) = answer,
                Err(Failure::Error(message)) => {
                    line.error = Some(Language::English.format(&message));
                    error = Some(message);
                }
                Err(Failure::Stopped(stop)) => line.stop = Some(stop),
                Err(failure) => return Err(failure),
            }
            exit_code = exit_code.max(line.status().map_or(Exit::BadInput, Exit::from));
            bar.suspend(|| {
                output::print_reader_notes(&notes);
                error.iter().for_each(output::print_error);
                output::print_part(|out| output::attach_notes(&line).write(out, is_json))
            })
        },
    )?;
    Ok(exit_code)
}
