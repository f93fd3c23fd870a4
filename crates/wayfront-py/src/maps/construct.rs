//! Levels from map files and from arrays.

use std::path::PathBuf;

use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use wayfront::grid::Position;
use wayfront::level::{self, Corners, Tile};
use wayfront_formats::{Count, MapOptions, read_levels};

use super::level::Level;
use super::rules::Rules;
use crate::errors::{OrRaise, format_message};
use crate::limits::Limits;
use crate::signals::run_on_worker_thread;

/// Indexed by the result of `wayfront._cells.get_corner_rule_index`.
pub const CORNERS: [Corners; 3] = [Corners::Never, Corners::One, Corners::Always];

type NamedLevels = Vec<(String, Level)>;

/// Returns the selected level, or with `all_levels` each level, with its name; and the reader's
/// notes.
#[pyfunction]
#[pyo3(signature = (
    limits, name, data, directory, *, rules=None, needs_endpoints=true, start=None, goal=None,
    breaks=None, diagonal=None, corners=None, layer=Vec::new(), level=None, all_levels=false,
    cell=None, threshold=None, crop=None, counts_pushes=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_map(
    py: Python<'_>,
    limits: &Limits,
    name: String,
    data: &[u8],
    directory: Option<PathBuf>,
    rules: Option<&Rules>,
    needs_endpoints: bool,
    start: Option<Position>,
    goal: Option<Position>,
    breaks: Option<u64>,
    diagonal: Option<bool>,
    corners: Option<usize>,
    layer: Vec<String>,
    level: Option<String>,
    all_levels: bool,
    cell: Option<u32>,
    threshold: Option<u8>,
    crop: Option<bool>,
    counts_pushes: Option<bool>,
) -> PyResult<(NamedLevels, Vec<String>)> {
    let mut options = MapOptions::default().within(limits.memory());
    options = if needs_endpoints { options } else { options.without_ends() };
    options = rules.map(|rules| &rules.0).into_iter().fold(options, MapOptions::rules);
    options = start.into_iter().fold(options, MapOptions::from);
    options = goal.into_iter().fold(options, MapOptions::to);
    options = breaks.into_iter().fold(options, MapOptions::breaks);
    options = diagonal
        .map(|diagonal| if diagonal { 8 } else { 4 })
        .into_iter()
        .fold(options, MapOptions::moves);
    options = corners.map(|rule| CORNERS[rule]).into_iter().fold(options, MapOptions::corners);
    options = level.into_iter().fold(options.layers(layer), MapOptions::level);
    options = cell.into_iter().fold(options, MapOptions::cell);
    options = threshold.into_iter().fold(options, MapOptions::threshold);
    options = match crop {
        Some(true) => options.crop(),
        Some(false) => options.no_crop(),
        None => options,
    };
    let count = counts_pushes.map(|pushes| if pushes { Count::Pushes } else { Count::Moves });
    options = count.into_iter().fold(options, MapOptions::count);
    let data = try_copy(data)?;
    let read = move |_: &_| {
        let (directory, name_single_level) =
            (directory.as_deref(), |map| vec![("1".to_owned(), map)]);
        if !all_levels {
            return wayfront_formats::read_map(&name, &data, directory, &options)
                .map(name_single_level);
        }
        let levels = read_levels(&name, &data, directory, &options)?;
        levels.into_maps().map(|(name, map)| Ok((name, map?))).collect()
    };
    let (mut levels, mut notes) = (Vec::new(), Vec::new());
    for (name, map) in run_on_worker_thread(py, read)?.or_raise()? {
        notes.extend(map.notes.iter().map(|note| format_message(&note.to_message())));
        levels.push((name, Level::from(map.level)));
    }
    Ok((levels, notes))
}

/// Returns a starter rules file for a map, and the reader's notes.
#[pyfunction]
pub fn init(
    py: Python<'_>,
    limits: &Limits,
    name: String,
    data: &[u8],
    directory: PathBuf,
) -> PyResult<(String, Vec<String>)> {
    let (data, options) = (try_copy(data)?, MapOptions::default().within(limits.memory()));
    let write = move |_: &_| wayfront_formats::init(&name, &data, Some(&directory), &options);
    let rules = run_on_worker_thread(py, write)?.or_raise()?;
    Ok((rules.text, rules.notes.iter().map(|note| format_message(&note.to_message())).collect()))
}

/// Builds a level without endpoints from a grid. With `n = cost_count`, a cell value `v < n` is
/// open and costs `v`, `n <= v < 2n` is a wall that costs `v - n`, `2n` is impassable, and `2n + 1`
/// is water. `costs` overrides the tile costs. The arrays are in C order.
#[pyfunction]
pub fn build_grid_level(
    cells: PyReadonlyArray2<'_, u16>,
    cost_count: u16,
    costs: Option<PyReadonlyArray2<'_, f64>>,
    breaks: u64,
    diagonal: bool,
    corners: usize,
) -> PyResult<Level> {
    let open_tiles = (0..cost_count).map(|cost| Tile::default().cost(cost.into()));
    // No route begins on an enclosed tile, so none can enter one, whatever it may break.
    let impassable = Tile::default().solid().enclosed();
    let water = Tile::default().enclosed();
    let tiles =
        open_tiles.clone().chain(open_tiles.map(Tile::solid)).chain([impassable, water]).collect();
    let mut rules = level::Rules::new().breaks(breaks).corners(CORNERS[corners]);
    rules.diagonal = diagonal;
    let columns = cells.shape()[1];
    let mut level = level::Level::new(rules, tiles, columns, copy_cells(&cells)?).or_raise()?;
    if let Some(costs) = costs {
        level.set_costs(copy_cells(&costs)?).or_raise()?;
    }
    Ok(level.into())
}

fn copy_cells<T: Element + Copy>(array: &PyReadonlyArray2<'_, T>) -> PyResult<Vec<T>> {
    try_copy(array.as_slice()?)
}

fn try_copy<T: Copy>(items: &[T]) -> PyResult<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())
        .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    copy.extend_from_slice(items);
    Ok(copy)
}
