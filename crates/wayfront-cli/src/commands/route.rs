//! `wayfront route`.

use std::path::PathBuf;

use wayfront::level::{Diagnosis, Level, Router};
use wayfront::{Outcome, message};
use wayfront_formats::Map;

use wayfront_report::explain::{CAPS, Subject};
use wayfront_report::level::{Answer, advice};
use wayfront_report::{Status, describe_stop_reason};

use super::{route_all, scenarios};
use crate::distances::DistancesTarget;
use crate::failure::{Exit, Failure, add_help};
use crate::limits::LimitOptions;
use crate::maps::{self, MapFlags};
use crate::page::{self, PageFlags};
use crate::picture::Target;
use crate::{allocator, files, input, output, progress};

#[derive(clap::Args)]
pub struct Options {
    /// The map; standard input if it is `-`
    map: PathBuf,
    /// Show the cost for each amount of a budget that is used
    #[arg(long, value_name = "BUDGET")]
    tradeoff: Option<String>,
    /// Answer every query of a Moving AI scenario file, and compare with its lengths
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "tradeoff", "path", "picture", "distances", "explain"])]
    scen: Option<PathBuf>,
    /// Show the route on the map, below the answer
    #[arg(long)]
    path: bool,
    /// Print one JSON object, with the route
    #[arg(long)]
    pub json: bool,
    /// Draw the route, or why there is none, in a .png or .svg file
    #[arg(long, value_name = "OUT", value_parser = Target::parser())]
    picture: Option<Target>,
    /// Write the cost to every cell, as a .png or .svg heat map or as .csv
    #[arg(long, value_name = "OUT", value_parser = DistancesTarget::parser())]
    distances: Option<DistancesTarget>,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    flags: MapFlags,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let outputs = options.picture.iter().map(Target::path);
    let outputs = outputs.chain(options.distances.iter().map(DistancesTarget::path));
    let outputs = outputs.chain(options.page.explain.as_deref());
    options.flags.register_paths(options.scen.iter().chain([&options.map]), outputs)?;
    let memory = options.limits.memory();
    if options.flags.selects_all_levels() {
        let Options { tradeoff, scen, picture, distances, page, .. } = options;
        let single_level_options = [
            (tradeoff.is_some(), "--tradeoff"),
            (scen.is_some(), "--scen"),
            (options.path, "--path"),
            (picture.is_some(), "--picture"),
            (distances.is_some(), "--distances"),
            (page.explain.is_some(), "--explain"),
        ];
        if let Some((_, flag)) = single_level_options.into_iter().find(|flag| flag.0) {
            return Err(message!("command-needs-one-level", option = flag).into());
        }
        return route_all::run(&options.map, &options.flags, &options.limits, options.json);
    }
    let map = load_map(options, memory)?;
    let level = &map.level;
    let memory = maps::get_remaining_memory(level, memory);
    if let Some(file) = &options.scen {
        return scenarios::run(file, level, &options.limits, memory, options.json);
    }

    let searches = Searches { options, map: &map, memory };
    let mut answer = searches.find_answer()?;
    // "No route" is printed first, because the diagnosis can be slow.
    let is_printed = answer.status() == Status::Unreachable && !options.json;
    if is_printed {
        output::present(&answer, false)?;
    }
    if answer.status() == Status::Unreachable {
        answer.diagnosis = searches.diagnose();
    }

    // The answer is printed even if a file cannot be saved.
    let mut failures = if answer.stop.is_none() { searches.save_files(&answer) } else { vec![] };
    if is_printed {
        output::print(|out| answer.write_diagnosis(out))?;
    } else {
        let is_stop = |failure: &Failure| matches!(failure, Failure::Stopped(_));
        if options.json && (answer.stop.is_some() || failures.iter().any(is_stop)) {
            files::note_stale();
        }
        output::present(&output::attach_notes(&answer), options.json)?;
    }
    let exit = Exit::from(answer.status());
    failures.extend(answer.stop.map(Failure::from));
    Ok(failures.into_iter().map(output::report_failure).fold(exit, Exit::max))
}

fn load_map(options: &Options, memory: u64) -> Result<Map, Failure> {
    let map_options = options.flags.load_options(memory)?;
    let map_options = if options.scen.is_some() { map_options.without_ends() } else { map_options };
    let map = maps::load_map(&options.map, &map_options, memory)?;
    output::print_reader_notes(&map.notes);
    Ok(map)
}

/// The searches of one level. Each has a new router, so that no table outlives its use.
struct Searches<'a> {
    options: &'a Options,
    map: &'a Map,
    memory: u64,
}

impl<'a> Searches<'a> {
    fn run<T>(
        &self,
        search: impl FnOnce(&mut Router) -> wayfront::Result<T>,
    ) -> Result<T, Failure> {
        let result =
            progress::run_with_spinner(self.options.limits.with_memory(self.memory), |limits| {
                search(&mut Router::with_limits(&self.map.level, limits.clone()))
            });
        result.map_err(|error| {
            maps::make_query_failure(&input::get_name(&self.options.map), self.map, &error)
        })
    }

    fn find_answer(&self) -> Result<Answer<'a>, Failure> {
        let (level, tradeoff_budget) = (&self.map.level, self.options.tradeoff.as_deref());
        tradeoff_budget.map_or(Ok(()), |budget| check_budget(level, budget))?;
        let outcome = self.run(|router| match tradeoff_budget {
            Some(budget) => router.tradeoff(budget),
            None => Ok(router.route()?.map(|route| vec![route])),
        })?;
        let (routes, stop) = advice::split_outcome(level, outcome);
        // A partial Pareto front is shown, but a route that may be suboptimal is not.
        let routes =
            routes.filter(|_| stop.is_none() || tradeoff_budget.is_some()).unwrap_or_default();
        let is_drawn = self.options.path;
        Ok(Answer { level, tradeoff_budget, routes, diagnosis: None, stop, is_drawn })
    }

    /// It is proven that there is no route, so a failed diagnosis is only a note.
    fn diagnose(&self) -> Option<Diagnosis> {
        let cause = match self.run(|router| router.diagnose()) {
            Ok(Outcome::Stopped(stop)) => describe_stop_reason(stop.reason),
            Err(Failure::Error(message)) => message,
            result => return result.ok()?.found(),
        };
        output::print_note(message!("command-diagnosis-failed", cause));
        None
    }

    /// Each file is saved straight after its own search, so that only one result is in memory.
    fn save_files(&self, answer: &Answer) -> Vec<Failure> {
        let (options, level) = (self.options, &self.map.level);
        let picture = options.picture.as_ref().map(|target| target.save(&answer.draw_picture()));
        let distances = options.distances.as_ref().map(|target| {
            match advice::split_outcome(level, self.run(|router| router.distances())?) {
                (distances, None) => target.save(level, distances.as_ref()),
                (_, Some(stop)) => Err(stop.into()),
            }
        });
        let page = options.page.explain.as_ref().map(|path| {
            allocator::fix_mmap_threshold();
            let record = self.run(|router| router.record(CAPS, answer.tradeoff_budget))?;
            let name = input::get_name(&options.map);
            let subject = Subject::from_level(level, &name, answer.routes.first(), record);
            page::save(path, &subject.require_complete()?)
        });
        [picture, distances, page].into_iter().flatten().filter_map(Result::err).collect()
    }
}

fn check_budget(level: &Level, budget: &str) -> Result<(), Failure> {
    let budgets = level.budgets();
    let names: Vec<_> = budgets.iter().map(|(name, _)| name.as_str()).collect();
    let help = match names.as_slice() {
        names if names.contains(&budget) => return Ok(()),
        [] => message!("command-no-budgets"),
        names => message!("command-budget-names", names),
    };
    Err(add_help(message!("command-unknown-budget", name = format!("{budget:?}")), help).into())
}
