//! The options for reading a map, shared by `route` and `audit`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wayfront::grid::Position;
use wayfront::level::{Corners, Level};
use wayfront::message;
use wayfront_formats::{Count, Map, MapOptions, RulesFile, read_map};

use wayfront_report::level::advice;

use crate::failure::Failure;
use crate::usage::ValueError;
use crate::{files, input};

pub const HELP: &str = "Maps:
  Text, Moving AI .map, CSV of tile numbers, Tiled, LDtk, ROS, Sokoban, or a
  PNG, GIF, BMP, JPEG or PGM picture.
  Cells are row,column, from 0 at the top left.
  Without --rules, `.`, `0` and space are open, `#` and `1` are walls,
  `S` or `@` starts, and `G` or `E` is the goal.";

#[derive(clap::Args)]
#[command(next_help_heading = "Map")]
pub struct MapFlags {
    /// The tiles, budgets and moves, in a TOML file
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Start at this cell instead of the map's starts
    #[arg(long, value_name = "R,C", value_parser = parse_position, allow_hyphen_values = true)]
    from: Option<Position>,
    /// End at this cell instead of the map's goals
    #[arg(long, value_name = "R,C", value_parser = parse_position, allow_hyphen_values = true)]
    to: Option<Position>,
    /// Let a route go through K walls, from a budget named `breaks`
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    breaks: Option<u64>,
    /// The same as --moves 8
    #[arg(long, conflicts_with = "moves")]
    diagonal: bool,
    /// Four-way or eight-way moves, overriding the map and the rules
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["4", "8"]).try_map(|n| n.parse::<u8>()))]
    moves: Option<u8>,
    /// How many blocked side cells a diagonal may pass
    #[arg(long, value_name = "RULE", value_parser = make_corners_parser())]
    corners: Option<Corners>,
    /// A tile layer of a Tiled or LDtk map; repeat it to read several together
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// One level of a file, by name or by number from 1, or `all`; `world` joins an LDtk world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// What a route through a Sokoban level minimizes [default: moves]
    #[arg(long, value_name = "WHAT", value_parser = make_count_parser())]
    count: Option<Count>,
    /// A picture has N x N pixels to a cell
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    cell: Option<u32>,
    /// A pixel darker than this, from 0 to 255, is a wall
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threshold: Option<u8>,
    /// Drop the blank margin, even if it surrounds no maze
    #[arg(long)]
    crop: bool,
    /// Keep the blank margin around a maze as open ground
    #[arg(long, conflicts_with = "crop")]
    no_crop: bool,
}

impl MapFlags {
    /// The readers' options for a map that may take `memory` bytes. This reads the rules file.
    pub fn load_options(&self, memory: u64) -> Result<MapOptions, Failure> {
        let mut options = MapOptions::default().within(memory);
        if let Some(path) = &self.rules {
            options = options.rules(&RulesFile::read(&input::read_text(path, memory)?)?);
        }
        options = apply_option(options, self.from, MapOptions::from);
        options = apply_option(options, self.to, MapOptions::to);
        options = apply_option(options, self.breaks, MapOptions::breaks);
        options =
            apply_option(options, self.diagonal.then_some(8).or(self.moves), MapOptions::moves);
        options = apply_option(options, self.corners, MapOptions::corners);
        let level = self.level.as_deref().filter(|_| !self.selects_all_levels());
        options = apply_option(options.layers(&self.layer), level, MapOptions::level);
        options = apply_option(options, self.count, MapOptions::count);
        options = apply_option(options, self.cell, MapOptions::cell);
        options = if self.crop { options.crop() } else { options };
        options = if self.no_crop { options.no_crop() } else { options };
        Ok(apply_option(options, self.threshold, MapOptions::threshold))
    }

    pub fn selects_all_levels(&self) -> bool {
        self.level.as_deref() == Some("all")
    }

    /// As [`files::register_paths`], with the rules file among the inputs.
    pub fn register_paths<'a>(
        &'a self,
        inputs: impl Iterator<Item = &'a PathBuf>,
        outputs: impl Iterator<Item = &'a Path>,
    ) -> Result<(), Failure> {
        files::register_paths(outputs, inputs.chain(&self.rules).map(PathBuf::as_path))
    }
}

fn apply_option<T>(
    options: MapOptions,
    value: Option<T>,
    set: fn(MapOptions, T) -> MapOptions,
) -> MapOptions {
    value.into_iter().fold(options, set)
}

/// Reads a map, and checks that no registered output is a file that it refers to. The file's bytes
/// are freed on return.
pub fn load_map(path: &Path, options: &MapOptions, memory: u64) -> Result<Map, Failure> {
    let bytes = input::read_bytes(path, memory)?;
    let map = read_map(&input::get_name(path), &bytes, path.parent(), options)?;
    files::protect_linked(&map.linked_files)?;
    Ok(map)
}

/// The bytes of `memory` that remain for the searches of `level`.
pub fn get_remaining_memory(level: &Level, memory: u64) -> u64 {
    memory.saturating_sub(size_of_val(level.cells()) as u64)
}

/// The failure of a query on the map called `name`.
pub fn make_query_failure(name: &str, map: &Map, error: &wayfront::Error) -> Failure {
    Failure::Error(advice::describe_query_error(name, map, error))
}

fn parse_position(text: &str) -> Result<Position, ValueError> {
    let parse_index = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, column)| parse_index(row).zip(parse_index(column)))
        .ok_or(ValueError(message!("usage-expected-position")))
}

fn make_count_parser() -> impl TypedValueParser<Value = Count> {
    PossibleValuesParser::new(["moves", "pushes"])
        .map(|name| if name == "pushes" { Count::Pushes } else { Count::Moves })
}

fn make_corners_parser() -> impl TypedValueParser<Value = Corners> {
    PossibleValuesParser::new(["never", "one", "always"]).map(|rule| match rule.as_str() {
        "never" => Corners::Never,
        "one" => Corners::One,
        _ => Corners::Always,
    })
}
