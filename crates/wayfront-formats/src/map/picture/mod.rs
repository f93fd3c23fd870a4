//! Maps from images: a dark pixel is a wall, unless the legend names its color.

mod palette;
mod pixels;
pub(super) mod ros;

use wayfront::message;

use self::palette::{LIGHT, Palette};
use self::pixels::Pixels;
use super::margin::close_margin;
use super::tile_counts::{Group, TileCounts};
use super::{Context, TileMap};
use crate::Result;

/// The threshold that makes walls of a ROS map's unknown space.
const ROS_THRESHOLD: u8 = ros::UNKNOWN_GRAY[0] + 1;
/// Minimum difference in luma or alpha at which light pixels may be pale walls rather than noise.
const MIN_CONTRAST: u8 = 16;
/// With more than one wall in this many cells, the dark pixels are assumed to be all the walls.
const CELLS_PER_WALL: usize = 50;
/// Maximum number of distinct colors that `init` counts, which bounds its memory on a photograph.
const MAX_COUNTED_COLORS: usize = 4096;

/// Statistics collected while sampling a picture.
#[derive(Default)]
struct Statistics {
    /// The cells that have both dark and light pixels.
    mixed_count: usize,
    unknown_gray_count: usize,
    has_free_gray: bool,
    /// Whether it has a color that ROS does not save.
    has_other_colors: bool,
}

pub(super) fn read(context: &mut Context<'_>, bytes: &[u8]) -> Result<TileMap> {
    let (cell_size, threshold) =
        (context.options.cell.unwrap_or(1) as usize, context.options.threshold);
    let (pixels, mut cells) = pixels::decode(context, context.name, bytes, cell_size)?;
    let mut palette = Palette::new(context, pixels.is_lossy);
    let statistics = sample_cells(&pixels, cell_size, &mut palette, &mut cells);
    // An antialiased edge has a few pixels of every gray.
    let min_count = if statistics.has_other_colors { cells.len() / 100 } else { 0 };
    if threshold.is_none()
        && statistics.unknown_gray_count > min_count
        && palette.is_open_shade(ros::UNKNOWN_GRAY)
    {
        if statistics.has_free_gray {
            context.add_note(message!("map-ros-gray", threshold = ROS_THRESHOLD));
            palette.set_threshold(ROS_THRESHOLD);
            sample_cells(&pixels, cell_size, &mut palette, &mut cells);
        } else {
            let error = context.error(message!("map-ambiguous-gray"));
            context.reject_ambiguity(
                error.help(message!("map-ambiguous-gray-help", threshold = ROS_THRESHOLD)),
            )?;
        }
    }
    if statistics.mixed_count > 0 {
        let count = statistics.mixed_count;
        context.add_note(message!("map-mixed-cells", count));
    }
    let mut grid =
        TileMap { legend: palette.into_legend(context)?, columns: pixels.width / cell_size, cells };
    if threshold.is_none() {
        check_pale_walls(context, &pixels, cell_size, &grid)?;
    }
    if !grid.legend.used_tiles().iter().any(|tile| tile.solid) {
        context.add_note(message!("map-no-walls"));
    }
    close_margin(context, &mut grid, LIGHT)?;
    Ok(grid)
}

/// Replaces `cells` with the tile at the center of each square of `cell_size` pixels.
fn sample_cells(
    pixels: &Pixels,
    cell_size: usize,
    palette: &mut Palette,
    cells: &mut Vec<u16>,
) -> Statistics {
    let (mut statistics, mut previous) = (Statistics::default(), None);
    cells.clear();
    for row in 0..pixels.height / cell_size {
        for column in 0..pixels.width / cell_size {
            let (top, left) = (row * cell_size, column * cell_size);
            let color = pixels.get(top + cell_size / 2, left + cell_size / 2);
            let id = match previous {
                Some((previous_color, Some(id))) if previous_color == color => Some(id),
                _ => {
                    statistics.has_free_gray |= color == ros::FREE_GRAY;
                    statistics.has_other_colors |=
                        !matches!(color, [0, 0, 0] | ros::UNKNOWN_GRAY | ros::FREE_GRAY);
                    palette.resolve_color(color, (row, column))
                }
            };
            previous = Some((color, id));
            cells.push(id.unwrap_or(0));
            statistics.unknown_gray_count += usize::from(color == ros::UNKNOWN_GRAY);
            if cell_size > 1 {
                let is_dark = |index| {
                    palette.is_dark(pixels.get(top + index / cell_size, left + index % cell_size))
                };
                let is_wall = palette.is_dark(color);
                let is_mixed = (0..cell_size * cell_size).any(|index| is_dark(index) != is_wall);
                statistics.mixed_count += usize::from(is_mixed);
            }
        }
    }
    statistics
}

/// Fails if the light cells of a picture with few walls differ, because some may be pale walls.
fn check_pale_walls(
    context: &Context<'_>,
    pixels: &Pixels,
    cell_size: usize,
    grid: &TileMap,
) -> Result<()> {
    let Some(light) = grid.legend.used_tiles().iter().position(|tile| tile.name == LIGHT) else {
        return Ok(());
    };
    let is_solid: Vec<_> = grid.legend.used_tiles().iter().map(|tile| tile.solid).collect();
    let walls = grid.cells.iter().filter(|&&cell| is_solid[usize::from(cell)]);
    let max_wall_count = grid.cells.len() / CELLS_PER_WALL;
    let wall_count = walls.take(max_wall_count + 1).count();
    if wall_count > max_wall_count {
        return Ok(());
    }
    let (mut luma_counts, mut alpha_counts) = ([0; 256], [0; 256]);
    for index in (0..grid.cells.len()).filter(|&index| usize::from(grid.cells[index]) == light) {
        let [row, column] = [index / grid.columns, index % grid.columns]
            .map(|cell| cell * cell_size + cell_size / 2);
        luma_counts[usize::from(palette::compute_luma(pixels.get(row, column)))] += 1;
        alpha_counts[usize::from(pixels.get_raw(row, column).1)] += 1;
    }
    // Antialiasing puts a pale pixel on each side of a dark one.
    let find_contrast = |counts| find_contrast_midpoint(counts, 2 * wall_count);
    let help = if let Some(midpoint) = find_contrast(&luma_counts) {
        message!("map-pale-walls-threshold-help", midpoint)
    } else if find_contrast(&alpha_counts).is_some() {
        message!("map-pale-walls-alpha-help")
    } else {
        return Ok(());
    };
    let error = context.error(message!("map-pale-walls"));
    let alternative = message!("map-pale-walls-open-help");
    context.reject_ambiguity(error.help(help).or_help(alternative))
}

/// The middle of a histogram's range without `outlier_count` samples at each end, if that range is
/// at least [`MIN_CONTRAST`].
fn find_contrast_midpoint(counts: &[usize; 256], outlier_count: usize) -> Option<u8> {
    let make_predicate = || {
        let mut total = 0;
        move |&value: &u8| {
            total += counts[usize::from(value)];
            total > outlier_count
        }
    };
    let (min, max) =
        ((0..=u8::MAX).find(make_predicate())?, (0..=u8::MAX).rfind(make_predicate())?);
    (max.saturating_sub(min) >= MIN_CONTRAST).then(|| min.midpoint(max))
}

/// Counts the pixels of each color, up to [`MAX_COUNTED_COLORS`] distinct colors.
pub(super) fn count_colors(
    context: &mut Context<'_>,
    bytes: &[u8],
    tile_counts: &mut TileCounts,
) -> Result<()> {
    let (pixels, _) = pixels::decode(context, context.name, bytes, 1)?;
    let mut counts = hashbrown::HashMap::new();
    for index in 0..pixels.width * pixels.height {
        let color = pixels.get(index / pixels.width, index % pixels.width);
        if counts.len() < MAX_COUNTED_COLORS || counts.contains_key(&color) {
            *counts.entry(color).or_insert(0) += 1;
        }
    }
    for ([red, green, blue], count) in counts {
        tile_counts.add(Group::Colors, &format!("#{red:02x}{green:02x}{blue:02x}"), count);
    }
    Ok(())
}
