//! `wayfront audit`.

use std::path::{Path, PathBuf};

use wayfront::message::Message;
use wayfront::{Handle, Limits, message};
use wayfront_formats::internal::escape;
use wayfront_formats::{Levels, Map, MapOptions, Note, read_levels};
use wayfront_report::level::{AuditReport, AuditStatus};
use wayfront_report::{Language, Present, describe_stop_reason, localize};

use crate::failure::{Exit, Failure};
use crate::language::get_language;
use crate::limits::LimitOptions;
use crate::maps::{self, MapFlags};
use crate::picture::Target;
use crate::{files, input, output, parallel, progress};

#[derive(clap::Args)]
pub struct Options {
    /// The maps; standard input if one is `-`
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Report this defect, but exit with 0
    #[arg(long, value_name = "DEFECT", value_parser = ["softlock"])]
    allow: Vec<String>,
    /// Prove that the routes are optimal, however long that takes
    #[arg(long)]
    exact: bool,
    /// Print one JSON object per map, each on a line
    #[arg(long)]
    pub json: bool,
    /// Draw the defect, or else the best route, in a .png or .svg file; for one map only
    #[arg(long, value_name = "OUT", value_parser = Target::parser())]
    picture: Option<Target>,
    #[command(flatten)]
    flags: MapFlags,
    #[command(flatten)]
    limits: LimitOptions,
}

struct AuditResult {
    notes: Vec<Note>,
    report: AuditReport,
    /// The error that `report` has in English, for JSON.
    error: Option<Message>,
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    options.flags.register_paths(options.maps.iter(), options.picture.iter().map(Target::path))?;
    if options.picture.is_some() && options.maps.len() > 1 {
        return Err(message!("command-picture-of-many-maps").into());
    }
    let memory = options.limits.memory() / parallel::count_threads(options.maps.len()) as u64;
    let map_options = &options.flags.load_options(memory)?;
    let [path] = options.maps.as_slice() else {
        return audit_all(options, &options.maps, "command-unit-maps", |path, handle| {
            let job = Job { options, path, memory, handle: Some(handle) };
            match load_levels(path, &input::get_name(path), map_options, memory) {
                Ok(levels) if levels.names().len() == 1 => {
                    vec![job.audit(None, levels.into_only().map_err(Failure::from))]
                }
                Ok(levels) => {
                    (0..levels.names().len()).map(|index| job.audit_level(&levels, index)).collect()
                }
                Err(failure) => vec![job.audit(None, Err(failure))],
            }
        });
    };
    let name = input::get_name(path);
    let map = match load_levels(path, &name, map_options, memory) {
        Ok(levels) if levels.names().len() == 1 => levels.into_only().map_err(Failure::from),
        Ok(_) if options.picture.is_some() => {
            Err(message!("command-picture-of-many-levels").into())
        }
        Ok(levels) => {
            let indices: Vec<_> = (0..levels.names().len()).collect();
            let memory = memory / parallel::count_threads(indices.len()) as u64;
            return audit_all(options, &indices, "command-unit-levels", |&index, handle| {
                vec![
                    Job { options, path, memory, handle: Some(handle) }.audit_level(&levels, index),
                ]
            });
        }
        Err(failure) => Err(failure),
    };
    let result = Job { options, path, memory, handle: None }.audit(None, map);
    output::ignore_broken_pipe(print_result(options, &result))?;
    Ok(get_exit_code(options, &result.report))
}

fn load_levels<'a>(
    path: &'a Path,
    name: &'a str,
    map_options: &'a MapOptions,
    memory: u64,
) -> Result<Levels<'a>, Failure> {
    Ok(read_levels(name, &input::read_bytes(path, memory)?, path.parent(), map_options)?)
}

/// Audits on all cores, prints in order, and returns the greatest exit code.
fn audit_all<J: Sync>(
    options: &Options,
    jobs: &[J],
    unit_id: &'static str,
    audit: impl Fn(&J, &Handle) -> Vec<AuditResult> + Sync,
) -> Result<Exit, Failure> {
    let (mut exit_code, audit) = (Exit::Success, &audit);
    parallel::run_jobs(
        jobs,
        unit_id,
        |handle| {
            let handle = handle.clone();
            move |job: &J| audit(job, &handle)
        },
        |_, reports, bar| {
            reports.iter().try_for_each(|result| {
                exit_code = exit_code.max(get_exit_code(options, &result.report));
                bar.suspend(|| print_result(options, result))
            })
        },
    )?;
    Ok(exit_code)
}

/// The audit of a level in `path`. One of many has a `handle`, and no spinner.
struct Job<'a> {
    options: &'a Options,
    path: &'a Path,
    memory: u64,
    handle: Option<&'a Handle>,
}

impl Job<'_> {
    fn audit_level(&self, levels: &Levels<'_>, index: usize) -> AuditResult {
        self.audit(Some(&levels.names()[index]), levels.read(index).map_err(Failure::from))
    }

    fn audit(&self, level: Option<&str>, map: Result<Map, Failure>) -> AuditResult {
        let name = input::get_name(self.path);
        let format_title = |language: Language| match level {
            Some(level) => localize!(language, "command-level-title", file = name, level),
            None => escape(&name),
        };
        let (file, level) = (self.path.to_string_lossy().into(), level.map(str::to_owned));
        let mut report =
            AuditReport { file, level, name: format_title(get_language()), ..Default::default() };
        let mut notes = Vec::new();
        let result = map.and_then(|map| {
            files::protect_linked(&map.linked_files)?;
            let level = &map.level;
            notes.extend(map.notes.iter().cloned());
            let limits =
                self.options.limits.with_memory(maps::get_remaining_memory(level, self.memory));
            let mut search = |limits: &Limits| report.search(level, limits, self.options.exact);
            match self.handle {
                Some(handle) => search(&limits.handle(handle)),
                None => progress::run_with_spinner(limits, search),
            }
            .map_err(|error| {
                maps::make_query_failure(&format_title(Language::English), &map, &error)
            })?;
            report.store_details(level);
            let Some(target) = &self.options.picture else { return Ok(()) };
            report.draw_picture(level).map_or(Ok(()), |scene| target.save(&scene))
        });
        let mut error = None;
        match result {
            Err(Failure::Error(message)) => {
                report.error = Some(Language::English.format(&message));
                error = Some(message);
            }
            Err(Failure::Stopped(stop)) => report.stop = Some(stop),
            Ok(()) | Err(Failure::BrokenPipe) => {}
        }
        AuditResult { notes, report, error }
    }
}

fn print_result(options: &Options, result: &AuditResult) -> Result<(), Failure> {
    let AuditResult { notes, report, error } = result;
    output::print_reader_notes(notes);
    if options.json && report.stop.is_some() {
        files::note_stale();
    }
    // Among several maps, JSON output has a line for each.
    let is_one_of_many = options.maps.len() > 1 || report.level.is_some();
    if report.status() != AuditStatus::Error || options.json && is_one_of_many {
        output::print_part(|out| output::attach_notes(report).write(out, options.json))?;
    }
    error.iter().for_each(output::print_error);
    if let Some(stop) = &report.stop {
        let text =
            message!("in-file", file = report.name, text = describe_stop_reason(stop.reason));
        output::print_stop(&output::add_stop_help(text, stop));
    }
    Ok(())
}

fn get_exit_code(options: &Options, report: &AuditReport) -> Exit {
    match report.status() {
        AuditStatus::Stopped => Exit::Stopped,
        _ if report.error.is_some() => Exit::BadInput,
        AuditStatus::Ok => Exit::Success,
        status if options.allow.iter().any(|defect| defect == status.name()) => Exit::Success,
        _ => Exit::NegativeResult,
    }
}
