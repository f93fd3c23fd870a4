//! The `boxes` suite: whole Sokoban collections, and the kernel against the label search.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wayfront::Limits;
use wayfront::level::{Level, Router};
use wayfront_formats::{Count, MapOptions, read_levels};

use crate::harness::Bench;

/// The time that each level may take.
const TIME_LIMIT: Duration = Duration::from_secs(5);
/// The label search is given only this many of a collection's first levels with few boxes.
const COMPARED_LEVEL_COUNT: usize = 20;
const MAX_COMPARED_BOXES: usize = 4;

pub fn run(bench: &mut Bench, directory: Option<&Path>) -> Result<()> {
    let directory =
        directory.context("the boxes suite needs --data, a directory of .xsb or .sok files")?;
    let nested = directory.join("sokoban");
    let directory = if nested.is_dir() { &nested } else { directory };
    let files = fs::read_dir(directory).with_context(|| directory.display().to_string())?;
    let mut files = files.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| {
        path.extension().is_some_and(|extension| extension == "xsb" || extension == "sok")
    });
    files.sort();
    for path in files {
        let case = path.file_stem().unwrap_or_default().to_string_lossy();
        for (group, count) in [("pushes", Count::Pushes), ("moves", Count::Moves)] {
            if bench.is_selected(group, &case) {
                let levels = read_collection(&path, count)?;
                bench.print_line(&format!("{group:<10} {case:<22} {}", time_levels(&levels)));
                compare(bench, group, &case, &levels)?;
            }
        }
    }
    Ok(())
}

fn read_collection(path: &Path, count: Count) -> Result<Vec<Level>> {
    let (name, options) = (path.to_string_lossy(), MapOptions::default().count(count));
    let levels = read_levels(&name, &fs::read(path)?, None, &options)?;
    levels.into_maps().map(|(_, map)| Ok(map?.level)).collect()
}

fn solve_level(level: &Level, limits: Limits) -> Option<f64> {
    Some(Router::with_limits(level, limits).route().ok()?.found()?.cost())
}

fn time_levels(levels: &[Level]) -> String {
    let time = |level| {
        let start_time = Instant::now();
        solve_level(level, Limits::new().time(TIME_LIMIT)).map(|_| start_time.elapsed())
    };
    let times = Vec::from_iter(levels.iter().filter_map(time));
    let (total, slowest) =
        (times.iter().sum::<Duration>(), times.iter().copied().max().unwrap_or_default());
    let (solved, all) = (times.len(), levels.len());
    format!(
        "{solved} of {all} solved within {TIME_LIMIT:?} each: {total:.2?} in all, the slowest {slowest:.2?}"
    )
}

fn compare(bench: &mut Bench, group: &str, case: &str, levels: &[Level]) -> Result<()> {
    let has_few_boxes = |level: &&Level| {
        let boxes = level.cells().iter().filter(|&&tile| level.tiles()[usize::from(tile)].r#box);
        boxes.count() <= MAX_COMPARED_BOXES
    };
    let ours =
        Vec::from_iter(levels.iter().filter(has_few_boxes).take(COMPARED_LEVEL_COUNT).cloned());
    // The same costs given cell by cell are weighted terrain, which the kernel declines.
    let mut peer_levels = ours.clone();
    for level in &mut peer_levels {
        let costs = level.cells().iter().map(|&tile| level.tiles()[usize::from(tile)].cost);
        level.set_costs(costs.collect())?;
    }
    let costs = |levels: &[Level]| {
        Vec::from_iter(levels.iter().map(|level| solve_level(level, Limits::new())))
    };
    if ours.is_empty() {
        return Ok(());
    }
    bench.compare(
        group,
        case,
        &mut || costs(&ours),
        &mut [("label search", &mut || costs(&peer_levels))],
    )
}
