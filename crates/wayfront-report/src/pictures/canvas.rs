//! Scales a grid of any size to pixels, and draws on its cells.

use std::collections::HashSet;

use wayfront::grid::Position;

use super::scene::{
    Color, GLYPH_SIZE, MARGIN, Marker, OPEN, Point, Scene, Shape, Tiles, blend_colors,
};

/// Cells are enlarged until the longer side has about this many pixels.
const TARGET_SIDE_PIXELS: usize = 1000;
/// Along a side with more cells than this, a tile shows the average of several.
const MAX_TILES: usize = 2000;
const MAX_TILE_PIXELS: usize = 48;
/// A thin grid is stretched to about this many pixels, so that it can be seen.
const MIN_SIDE: usize = 24;
/// On tiles smaller than this the route is painted in, which bounds the picture's size.
const MIN_LINE_PIXELS: usize = 4;
const MIN_SYMBOL_PIXELS: usize = 10;
/// More markers than this would hide the map, so their tiles are colored instead.
const MAX_MARKERS: usize = 500;

/// How the rows, or the columns, become tiles and pixels.
#[derive(Clone, Copy)]
struct Axis {
    cells: usize,
    tiles: usize,
    /// Of one tile.
    pixels: usize,
}

impl Axis {
    fn new(cells: usize, longer_side: usize) -> Self {
        let tiles = cells.div_ceil(cells.div_ceil(MAX_TILES));
        let square = (TARGET_SIDE_PIXELS / longer_side).clamp(1, MAX_TILE_PIXELS);
        Self { cells, tiles, pixels: square.max(MIN_SIDE / tiles) }
    }

    fn span(self, tile: usize) -> std::ops::Range<usize> {
        tile * self.step()..((tile + 1) * self.step()).min(self.cells)
    }

    fn step(self) -> usize {
        self.cells.div_ceil(self.tiles)
    }

    fn get_center(self, cell: usize) -> f32 {
        MARGIN + ((cell / self.step()) as f32 + 0.5) * self.pixels as f32
    }
}

/// Colored cells, with routes and markers on them.
pub struct GridCanvas {
    vertical: Axis,
    horizontal: Axis,
    colors: Vec<Color>,
    scene: Scene,
}

impl GridCanvas {
    pub fn new(rows: usize, columns: usize, color: impl Fn(Position) -> Color) -> Self {
        let [vertical, horizontal] =
            [rows, columns].map(|cells| Axis::new(cells, rows.max(columns)));
        let average = |tile: usize| {
            let (rows, columns) =
                (vertical.span(tile / horizontal.tiles), horizontal.span(tile % horizontal.tiles));
            let count = (rows.len() * columns.len()) as u64;
            let cells = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
            let add = |sum: [u64; 3], color: Color| [0, 1, 2].map(|i| sum[i] + u64::from(color[i]));
            cells.map(&color).fold([0; 3], add).map(|sum| (sum / count) as u8)
        };
        let colors = (0..vertical.tiles * horizontal.tiles).map(average).collect();
        let [width, height] = [horizontal, vertical].map(|axis| (axis.tiles * axis.pixels) as f32);
        Self { vertical, horizontal, colors, scene: Scene::new(width, height) }
    }

    pub fn draw_route(&mut self, path: impl ExactSizeIterator<Item = Position>, color: Color) {
        if self.has_lines() {
            return self.draw_lines(&[path.collect()], color);
        }
        // Fade the walls, whose fine texture would hide a thin route.
        self.colors.iter_mut().for_each(|color| *color = blend_colors(*color, OPEN, 2, 5));
        let is_sparse = path.len() * 20 < self.vertical.cells * self.horizontal.cells;
        let reach = usize::from(is_sparse && self.pixels() < 3);
        path.for_each(|position| self.fill_cell(position, reach, color));
    }

    /// Whether a route is a line, and not painted cells.
    pub fn has_lines(&self) -> bool {
        self.pixels() >= MIN_LINE_PIXELS
    }

    /// Draws the unbroken parts of one route.
    pub fn draw_lines(&mut self, parts: &[Vec<Position>], color: Color) {
        let (mut visited, pixels) = (HashSet::new(), self.pixels() as f32);
        let revisits_cell = !parts.iter().flatten().all(|position| visited.insert(position));
        for part in parts {
            let points: Vec<_> = part.iter().map(|&position| self.get_center(position)).collect();
            if revisits_cell && pixels >= 12.0 && part.len() > 1 {
                self.scene.add_polyline(
                    offset_polyline(&points, pixels * 0.14),
                    pixels * 0.15,
                    color,
                );
            } else {
                self.scene.add_polyline(points, (pixels * 0.28).max(2.5), color);
            }
        }
    }

    /// Joins each of the first few pairs of cells by a thin dashed line.
    pub fn draw_dashes(&mut self, pairs: impl Iterator<Item = (Position, Position)>, color: Color) {
        const PERIOD: f32 = 11.0;
        for (from, to) in pairs.take(MAX_MARKERS) {
            let (from, to) = (self.get_center(from), self.get_center(to));
            let count = ((to.0 - from.0).hypot(to.1 - from.1) / PERIOD).ceil();
            let interpolate = |dashes: f32| {
                let fraction = dashes / count;
                (from.0 + (to.0 - from.0) * fraction, from.1 + (to.1 - from.1) * fraction)
            };
            for dash in (0..count as u16).map(f32::from) {
                self.scene.add_polyline(
                    vec![interpolate(dash + 0.3), interpolate(dash + 0.7)],
                    2.5,
                    color,
                );
            }
        }
    }

    /// Draws a symbol on a cell, if it is large enough to show one.
    pub fn draw_symbol(&mut self, position: Position, strokes: &[Vec<Point>]) {
        if self.has_symbols() {
            self.scene.add_symbol(self.get_center(position), self.pixels() as f32, strokes);
        }
    }

    pub fn has_symbols(&self) -> bool {
        self.pixels() >= MIN_SYMBOL_PIXELS
    }

    /// Puts a marker on each of `count` positions.
    pub fn draw_markers(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        count: usize,
        marker: Marker,
    ) {
        let min_radius = if count <= 50 { 8.0 } else { 4.0 };
        let radius = (self.pixels() as f32 * 0.34).max(min_radius);
        for position in positions {
            if count > MAX_MARKERS && self.pixels() < MIN_LINE_PIXELS {
                self.fill_cell(position, 0, marker.color);
            } else {
                self.scene.add_marker(self.get_center(position), radius, marker);
            }
        }
    }

    /// Whether a cell is large enough for a letter or two.
    pub fn has_labels(&self) -> bool {
        self.pixels() as f32 >= GLYPH_SIZE.1
    }

    pub fn draw_label(&mut self, position: Position, text: String) {
        self.scene.add_centered_label(self.get_center(position), text);
    }

    pub fn finish(self) -> Scene {
        let Self { vertical, horizontal, colors, mut scene } = self;
        let (corner, size) =
            ((MARGIN as usize, MARGIN as usize), (horizontal.pixels, vertical.pixels));
        scene
            .shapes
            .insert(0, Shape::Tiles(Tiles { corner, size, columns: horizontal.tiles, colors }));
        scene
    }

    fn pixels(&self) -> usize {
        self.vertical.pixels.min(self.horizontal.pixels)
    }

    fn get_center(&self, (row, column): Position) -> Point {
        (self.horizontal.get_center(column), self.vertical.get_center(row))
    }

    /// Fills the tile of `position` and those within `reach` of it.
    fn fill_cell(&mut self, (row, column): Position, reach: usize, color: Color) {
        let get_range = |axis: Axis, cell: usize| {
            let (tile, reach) = (cell / axis.step(), if axis.pixels < 3 { reach } else { 0 });
            tile.saturating_sub(reach)..(tile + reach + 1).min(axis.tiles)
        };
        for row in get_range(self.vertical, row) {
            self.colors[row * self.horizontal.tiles..][get_range(self.horizontal, column)]
                .fill(color);
        }
    }
}

/// Offsets a polyline to its right, so that both passes over a cell are visible.
fn offset_polyline(points: &[Point], shift: f32) -> Vec<Point> {
    let get_normal = |pair: &[Point]| {
        let (x, y) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        (-y / x.hypot(y), x / x.hypot(y))
    };
    let offset_point = |(x, y): Point, side: Point| (x + side.0 * shift, y + side.1 * shift);
    let mut shifted = vec![offset_point(points[0], get_normal(points))];
    for bend in points.windows(3) {
        let (before, after, (x, y)) = (get_normal(bend), get_normal(&bend[1..]), bend[1]);
        let miter = 1.0 + before.0 * after.0 + before.1 * after.1;
        if miter > 0.5 {
            let scale = shift / miter;
            shifted.push((x + (before.0 + after.0) * scale, y + (before.1 + after.1) * scale));
        } else {
            shifted.extend([before, after].map(|side| offset_point((x, y), side)));
        }
    }
    let last = &points[points.len() - 2..];
    shifted.push(offset_point(last[1], get_normal(last)));
    shifted
}
