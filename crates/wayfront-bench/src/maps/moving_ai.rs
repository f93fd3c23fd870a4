//! Query sets from a directory of Moving AI maps, each `NAME.map` with its `NAME.map.scen`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wayfront_formats::{MapOptions, Text, read_map, read_scenario};

use super::eight_way::{QUERIES, QuerySet};

pub fn read(directory: &Path) -> Result<Vec<QuerySet>> {
    let nested = directory.join("movingai");
    let directory = if nested.is_dir() { &nested } else { directory };
    let mut maps = Vec::new();
    for entry in fs::read_dir(directory).with_context(|| directory.display().to_string())? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "map")
            && path.with_extension("map.scen").exists()
        {
            maps.push(path);
        }
    }
    ensure!(!maps.is_empty(), "{} holds no NAME.map with a NAME.map.scen", directory.display());
    maps.sort();
    maps.iter().map(|map| read_query_set(map).with_context(|| map.display().to_string())).collect()
}

fn read_query_set(path: &Path) -> Result<QuerySet> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let options = MapOptions::default().without_ends();
    let level = read_map(&name, &fs::read(path)?, None, &options)?.level;
    let bytes = fs::read(path.with_extension("map.scen"))?;
    let scenarios = read_scenario(&Text::new(&name, bytes)?, &level)?;
    // Scenarios are sorted by length, so an even sample has some of every length.
    let sample = scenarios.iter().step_by(scenarios.len().div_ceil(QUERIES).max(1));
    let is_wall = |&tile: &u16| {
        let tile = &level.tiles()[usize::from(tile)];
        u16::from(tile.solid || tile.enclosed)
    };
    Ok(QuerySet {
        columns: level.columns(),
        walls: level.cells().iter().map(is_wall).collect(),
        queries: sample.map(|scenario| (scenario.start, scenario.goal)).collect(),
        name,
    })
}
