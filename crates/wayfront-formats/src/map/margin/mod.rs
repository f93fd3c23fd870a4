//! Closes the blank margin around a maze, so that no route bypasses the maze through it.

mod bounds;
mod outline;

use wayfront::grid::Position;
use wayfront::level::Tile;
use wayfront::message;

use self::bounds::{find_bounds, trim_protrusions, trim_specks};
use self::outline::Outline;
use super::frame::Frame;
use super::{Context, MapOptions, TileMap};
use crate::{Message, Result};

/// The maximum depth, in cells, of a frame's outer edge that smoothing or rounded corners erode.
const MAX_EROSION: usize = 3;
/// The tile that is blank in a text map.
pub(super) const SPACE: &str = " ";

/// The part of a map that is not margin.
enum Interior {
    Rectangle(Frame),
    Convex(Outline),
}

impl Interior {
    fn contains(&self, cell: Position) -> bool {
        match self {
            Self::Rectangle(frame) => frame.contains(cell),
            Self::Convex(outline) => outline.contains(cell),
        }
    }
}

/// A start or a goal that the options give or the map marks.
struct Endpoint {
    /// What messages call it.
    description: Message,
    /// The cells of a color, which may be a blob of pixels, or else one cell.
    cells: Vec<Position>,
}

/// The outer wall of a map, as far as one was detected.
struct Boundary {
    /// The bounding box of the content.
    bounds: Frame,
    frame: Option<Frame>,
    /// The number of gaps in `frame`, or 3 if there are more than two or there is no frame.
    gap_count: usize,
    outline: Option<Outline>,
    /// Whether `frame` was found only after trimming what touches it from outside.
    has_protrusions: bool,
}

/// A map, and the name of the tile that its margin consists of.
#[derive(Clone, Copy)]
struct MarginDetector<'a> {
    grid: &'a TileMap,
    blank: &'a str,
}

/// Closes the margin of `grid`, which consists of the tile named `blank`, if it surrounds a maze or
/// `crop` is set. It fails if an endpoint in the margin makes that ambiguous.
pub(super) fn close_margin(
    context: &mut Context<'_>,
    grid: &mut TileMap,
    blank: &str,
) -> Result<()> {
    let (options, detector) = (context.options, MarginDetector { grid, blank });
    let is_forced = options.crop == Some(true);
    if options.crop == Some(false) {
        return Ok(());
    }
    let Some(mut boundary) = detector.find_boundary() else { return Ok(()) };
    let Boundary { bounds, frame, gap_count, has_protrusions, .. } = boundary;
    let (range, outline) = (bounds.to_message(), boundary.outline.take());
    if is_forced && frame.is_none() && outline.is_none() {
        context.add_note(message!("map-crop-no-frame", range));
    }
    if bounds == detector.full_frame() && outline.is_none() {
        return Ok(());
    }

    let endpoints = find_endpoints(context, grid, detector.is_picture())?;
    let is_maze = frame.is_some_and(|frame| {
        detector.encloses_maze(frame) || (gap_count == 2 && endpoints.is_empty())
    });
    if has_protrusions && is_maze && !is_forced && gap_count >= 2 {
        let error = context.error(message!("map-ambiguous-protrusion", range));
        return Err(error
            .help(message!("map-ambiguous-protrusion-help"))
            .or_help(message!("map-no-crop-help")));
    }
    let interior = match outline {
        Some(outline) => Interior::Convex(outline),
        None if is_maze || is_forced => Interior::Rectangle(frame.unwrap_or(bounds)),
        None => return Ok(()),
    };
    let Some(is_margin) = detector.mark_margin(context, &boundary, &interior, &endpoints)? else {
        return Ok(());
    };

    // No route begins on an enclosed tile, so none enters this one, whatever it may break.
    let margin_tile =
        Tile::new(if detector.is_picture() { "margin" } else { SPACE }).solid().enclosed();
    let margin_id = grid
        .legend
        .push(margin_tile)
        .ok_or_else(|| context.error(message!("map-too-many-tiles")).past_limit())?;
    for (cell, is_margin) in grid.cells.iter_mut().zip(is_margin) {
        *cell = if is_margin { margin_id } else { *cell };
    }
    if !is_forced {
        context.add_note(message!("map-dropped-margin"));
    }
    if let Interior::Rectangle(frame) = interior {
        context.frame = Some(frame);
    }
    Ok(())
}

impl<'a> MarginDetector<'a> {
    fn is_picture(self) -> bool {
        self.blank != SPACE
    }

    fn full_frame(self) -> Frame {
        Frame::from_size(self.grid.cells.len() / self.grid.columns, self.grid.columns)
    }

    fn get_tile(self, (row, column): Position) -> &'a Tile {
        let id = self.grid.cells[row * self.grid.columns + column];
        &self.grid.legend.used_tiles()[usize::from(id)]
    }

    fn is_open(self, cell: Position) -> bool {
        !self.get_tile(cell).solid
    }

    fn is_terrain(self, tile: &Tile) -> bool {
        !tile.solid && tile.name != self.blank && !is_marker(tile)
    }

    /// `None` if the map has neither walls nor terrain.
    fn find_boundary(self) -> Option<Boundary> {
        let (is_open, is_wall) = (|cell| self.is_open(cell), |cell| !self.is_open(cell));
        let find_gaps = |frame: Option<Frame>| frame?.find_gaps(is_open);
        let mut bounds = find_bounds(self.grid, |tile| tile.solid || self.is_terrain(tile))?;
        let (mut frame, mut outline) = (find_wall_frame(bounds, is_open), None);
        let mut has_protrusions = false;
        // A caption that lines up with a maze gives its bounding box more than two gaps.
        if self.is_picture() && find_gaps(frame).is_none() {
            let core = trim_specks(bounds, is_wall);
            let terrain = find_bounds(self.grid, |tile| self.is_terrain(tile));
            if terrain
                .is_none_or(|terrain| terrain.corners().iter().all(|&cell| core.contains(cell)))
            {
                if let Some(core_frame) = find_wall_frame(core, is_open) {
                    (frame, bounds) = (Some(core_frame), core);
                } else if frame.is_none() {
                    outline = Outline::find(core, is_wall);
                    if outline.is_none() {
                        frame = trim_protrusions(core, is_wall)
                            .and_then(|trimmed| find_wall_frame(trimmed, is_open))
                            .filter(|frame| frame.is_mostly_wall(is_open));
                        (has_protrusions, bounds) = (frame.is_some(), frame.unwrap_or(bounds));
                    }
                }
            }
        }
        let gap_count = find_gaps(frame).map_or(3, |gaps| gaps.len());
        Some(Boundary { bounds, frame, gap_count, outline, has_protrusions })
    }

    /// With a blank corridor all along the inside of `frame`, as in a room or among pillars, the
    /// margin shortens no route between interior cells, so that does not count as a maze.
    fn encloses_maze(self, frame: Frame) -> bool {
        let is_obstructed = |corridor: Frame| {
            corridor
                .iter_border()
                .map(|cell| self.get_tile(cell))
                .any(|tile| tile.solid || self.is_terrain(tile))
        };
        frame.is_mostly_wall(|cell| self.is_open(cell)) && frame.inset().is_some_and(is_obstructed)
    }

    fn needs_default_endpoint(self, options: &MapOptions) -> bool {
        let rules = options.rules.rules();
        let has_goal = options.to.is_some() || rules.goal_covered || !rules.goal_holds.is_empty();
        !options.without_ends
            && !self.grid.legend.used_tiles().iter().any(is_marker)
            && (options.from.is_none() || !has_goal)
    }

    /// For each cell, whether to close it. `None` if the margin stays open. Fails if closing it
    /// would cut off one of `endpoints`.
    fn mark_margin(
        self,
        context: &mut Context<'_>,
        boundary: &Boundary,
        interior: &Interior,
        endpoints: &[Endpoint],
    ) -> Result<Option<Vec<bool>>> {
        let (options, range) = (context.options, boundary.bounds.to_message());
        let is_forced = options.crop == Some(true);
        let needs_default_endpoint = self.needs_default_endpoint(options);
        let find_excluded = |is_kept: &dyn Fn(Position) -> bool| {
            let excluded =
                endpoints.iter().find(|endpoint| !endpoint.cells.iter().any(|&cell| is_kept(cell)));
            excluded.map(|endpoint| endpoint.description.clone())
        };
        let outside = find_excluded(&|cell| interior.contains(cell));

        // An endpoint in front of a gap keeps the straight approach to that gap.
        let approached = boundary.frame.filter(|_| !is_forced && outside.is_some());
        let is_approach = |cell| approached.is_some_and(|frame| self.is_open(frame.clamp(cell)));
        let is_kept = |cell| interior.contains(cell) || is_approach(cell);
        if is_forced {
            if let Some(endpoint) = outside {
                let error = context.error(message!("map-endpoint-in-dropped-margin", endpoint));
                return Err(error.help(message!("map-endpoint-in-dropped-margin-help", range)));
            }
        } else if boundary.gap_count < 2 {
            // A route can then leave and return only by breaking walls.
            if outside.is_some() || needs_default_endpoint || options.breaks.unwrap_or(0) == 0 {
                return Ok(None);
            }
        } else if let Some(endpoint) = find_excluded(&is_kept)
            .or((needs_default_endpoint && boundary.gap_count != 2)
                .then_some(message!("map-endpoint-default")))
        {
            let error = context.error(message!("map-endpoint-in-margin", endpoint));
            return Err(error
                .help(message!("map-endpoint-in-margin-help", range))
                .or_help(message!("map-no-crop-help")));
        }

        let Frame { bottom, right, .. } = self.full_frame();
        let mut is_margin = context.memory.reserve(self.grid.cells.len())?;
        for row in 0..=bottom {
            let is_closed = |column| !is_kept((row, column)) && self.is_open((row, column));
            is_margin.extend((0..=right).map(is_closed));
        }
        Ok(Some(is_margin))
    }
}

fn is_marker(tile: &Tile) -> bool {
    tile.start || tile.goal
}

/// The rectangle of walls at the edge of `bounds`, if it has at most two gaps or is mostly wall.
fn find_wall_frame(bounds: Frame, is_open: impl Fn(Position) -> bool + Copy) -> Option<Frame> {
    (std::iter::successors(Some(bounds), |frame| frame.inset()).take(MAX_EROSION + 1))
        .find(|frame| !frame.corners().into_iter().any(is_open))
        .filter(|frame| frame.inset().is_some())
        .filter(|frame| frame.find_gaps(is_open).is_some() || frame.is_mostly_wall(is_open))
}

/// The endpoints on the map. The options replace its markers.
fn find_endpoints(
    context: &mut Context<'_>,
    grid: &TileMap,
    is_picture: bool,
) -> Result<Vec<Endpoint>> {
    let (options, columns) = (context.options, grid.columns);
    let full_frame = Frame::from_size(grid.cells.len() / columns, columns);
    let mut endpoints = Vec::new();
    for (cell, role) in [(options.from, "start"), (options.to, "goal")] {
        if let Some(cell @ (row, column)) = cell.filter(|&cell| full_frame.contains(cell)) {
            let description = message!("map-endpoint-option", role, row, column);
            endpoints.push(Endpoint { description, cells: vec![cell] });
        }
    }
    for (id, tile) in (0..=u16::MAX).zip(grid.legend.used_tiles()) {
        let is_used = (tile.start && options.from.is_none()) || (tile.goal && options.to.is_none());
        if !is_used || options.without_ends {
            continue;
        }
        let indices = (0..grid.cells.len()).filter(|&index| grid.cells[index] == id);
        let mut cells = context.memory.reserve(indices.clone().count())?;
        cells.extend(indices.map(|index| (index / columns, index % columns)));
        let description = message!("map-endpoint-marker", name = tile.name);
        if is_picture {
            endpoints.push(Endpoint { description, cells });
        } else {
            // The description owns an argument list and a copy of the name.
            let bytes_per_cell = 2 * size_of::<Endpoint>()
                + size_of_val(&description.arguments[..])
                + tile.name.len();
            context.memory.charge((cells.len() * bytes_per_cell) as u64)?;
            let make = |cell| Endpoint { description: description.clone(), cells: vec![cell] };
            endpoints.extend(cells.into_iter().map(make));
        }
    }
    Ok(endpoints)
}
