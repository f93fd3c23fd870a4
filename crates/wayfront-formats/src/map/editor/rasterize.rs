//! Rasterizes the shape of an object into the cells that it covers.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use wayfront::message;

use crate::{Error, MemoryBudget, Result};

/// `[x, y]`, with `y` pointing down.
pub(super) type Point = [f64; 2];
type Cell = [i64; 2];
/// A rectangle's first cell, and the column and row past its last.
pub(super) type CellRange = [Cell; 2];

/// The footprint of an ordinary tile, relative to its cell.
pub(super) const OWN_CELL: CellRange = [[0; 2], [1; 2]];

/// All objects and large tiles together may cover the map this many times, and `SPARE_CELLS` more.
const MAX_OVERDRAW: u64 = 16;
const SPARE_CELLS: u64 = 1 << 22;
/// Estimated size of a cell in a half-full B-tree, plus its index in the result.
const BYTES_PER_LINE_CELL: u64 = 48;

/// How far, in cells, the end of a thin wall may extend into a cell without blocking it.
const MAX_END_OVERHANG: f64 = 0.125;
/// The number of sides of the polygon that approximates an ellipse.
const ELLIPSE_SIDE_COUNT: u32 = 64;

pub(super) enum Shape {
    /// A center, and the vectors from it to the middles of two adjacent sides. The corners are
    /// rounded over a fraction of each vector: none for a rectangle, and all for an ellipse.
    Box {
        center: Point,
        half_axes: [Point; 2],
        rounding: [f64; 2],
    },
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

impl Default for Shape {
    fn default() -> Self {
        Self::rectangle([0.0; 2], [0.0; 2], [0.0; 2])
    }
}

fn add_scaled(point: Point, vector: Point, factor: f64) -> Point {
    [point[0] + vector[0] * factor, point[1] + vector[1] * factor]
}

fn compute_length([x, y]: Point) -> f64 {
    x.hypot(y)
}

/// Drops the rounding errors that would decide on which side of a grid line a point is.
fn snap_to_fixed_point(value: f64) -> f64 {
    (value * 65536.0).round() / 65536.0
}

fn locate_cell(point: Point) -> Cell {
    point.map(|value| snap_to_fixed_point(value).floor() as i64)
}

/// The cells whose centers the rectangle from `min` to `max` covers. On an axis where there are
/// none, it is the row or column of its own center.
pub(super) fn locate_rectangle([min, max]: [Point; 2]) -> CellRange {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        // Within 32 bits, so that sums of a few cannot overflow.
        let floor = |value: f64| i64::from(snap_to_fixed_point(value).floor() as i32);
        let [start, end] = [min, max].map(|point| floor(point[axis] + 0.5));
        let center = floor(min[axis].midpoint(max[axis]));
        if start < end { [start, end] } else { [center, center + 1] }
    });
    [[left, top], [right, bottom]]
}

impl Shape {
    pub fn rectangle(corner: Point, size: Point, rounding: [f64; 2]) -> Self {
        let half_axes = [[size[0] / 2.0, 0.0], [0.0, size[1] / 2.0]];
        Self::Box { center: add_scaled(corner, size, 0.5), half_axes, rounding }
    }

    /// Its image under an affine map.
    pub fn map(&self, transform: impl Fn(Point) -> Point) -> Self {
        match *self {
            Self::Box { center, half_axes, rounding } => {
                let half_axes = half_axes.map(|half_axis| {
                    add_scaled(
                        transform(add_scaled(center, half_axis, 1.0)),
                        transform(center),
                        -1.0,
                    )
                });
                Self::Box { center: transform(center), half_axes, rounding }
            }
            Self::Polygon(ref points) => {
                Self::Polygon(points.iter().copied().map(transform).collect())
            }
            Self::Polyline(ref points) => {
                Self::Polyline(points.iter().copied().map(transform).collect())
            }
        }
    }

    pub fn point_count(&self) -> usize {
        match self {
            Self::Box { .. } => 0,
            Self::Polygon(points) | Self::Polyline(points) => points.len(),
        }
    }

    fn compute_center(&self) -> Point {
        match self {
            Self::Box { center, .. } => *center,
            Self::Polygon(points) | Self::Polyline(points) => {
                let weight = 1.0 / points.len() as f64;
                points.iter().fold([0.0; 2], |mean, &point| add_scaled(mean, point, weight))
            }
        }
    }

    /// The boundary of its area, as a closed path.
    fn compute_outline(&self) -> Vec<Point> {
        let mut points = match *self {
            Self::Box { center, half_axes: [across, down], rounding } => {
                let steps = if rounding == [0.0; 2] { 0 } else { ELLIPSE_SIDE_COUNT / 4 };
                let mut points = Vec::new();
                for (quarter, [u, v]) in (0..).zip([[1., 1.], [-1., 1.], [-1., -1.], [1., -1.]]) {
                    for step in 0..=steps {
                        let turns = f64::from(quarter * ELLIPSE_SIDE_COUNT / 4 + step)
                            / f64::from(ELLIPSE_SIDE_COUNT);
                        let (sin, cos) = (turns * TAU).sin_cos();
                        let point = add_scaled(center, across, u + (cos - u) * rounding[0]);
                        points.push(add_scaled(point, down, v + (sin - v) * rounding[1]));
                    }
                }
                points
            }
            Self::Polygon(ref points) => return [points, &points[..1]].concat(),
            Self::Polyline(_) => Vec::new(),
        };
        points.extend(points.first().copied());
        points
    }
}

/// Finds cells on a map of `size`, within a limit on the work for all shapes together.
pub(super) struct Rasterizer {
    size: [i64; 2],
    max_steps: u64,
    steps_left: u64,
    /// For the buffers of one shape, which are freed before the next.
    memory: MemoryBudget,
}

impl Rasterizer {
    pub fn new(size: [i64; 2], memory: &MemoryBudget) -> Self {
        let max_steps = MAX_OVERDRAW * (size[0] * size[1]) as u64 + SPARE_CELLS;
        Self { size, max_steps, steps_left: max_steps, memory: memory.clone() }
    }

    /// The cells, in reading order, whose centers a shape covers, or else the one under its own
    /// center. A barrier also takes enough cells that no move crosses it. `to_cells` converts the
    /// shape's coordinates, and the buffers may take `max_bytes`.
    pub fn find_cells(
        &mut self,
        shape: &Shape,
        to_cells: impl Fn(Point) -> Point,
        is_barrier: bool,
        max_bytes: u64,
    ) -> Result<Vec<usize>> {
        self.memory.remaining_bytes = max_bytes;
        // One copy in cells, and one as an outline.
        self.memory.charge((2 * size_of::<Point>() * shape.point_count()) as u64)?;
        let shape = shape.map(to_cells);
        let outline = shape.compute_outline();
        let inside = self.fill_polygon(&outline)?;
        let mut cells = CellSet { inside, boundary: BTreeSet::new() };
        match shape {
            Shape::Polyline(ref points) => self.trace_polyline(points, &mut cells)?,
            Shape::Box { center, mut half_axes, .. } if is_barrier => {
                half_axes.sort_by(|a, b| compute_length(*a).total_cmp(&compute_length(*b)));
                match half_axes
                    .map(|half_axis| snap_to_fixed_point(compute_length(half_axis)) * 2.0)
                {
                    [_, ..=1.0] => {}
                    [..1.0, _] => {
                        self.trace_polyline(
                            &[-1.0, 1.0].map(|sign| add_scaled(center, half_axes[1], sign)),
                            &mut cells,
                        )?;
                    }
                    _ => self.close_gaps(&outline, &mut cells)?,
                }
            }
            Shape::Polygon(_) if is_barrier => self.close_gaps(&outline, &mut cells)?,
            _ => {}
        }
        let [columns, rows] = self.size;
        let index = |&[x, y]: &Cell| {
            ((0..columns).contains(&x) && (0..rows).contains(&y))
                .then(|| (y * columns + x) as usize)
        };
        let mut indices = self.memory.reserve(cells.inside.len() + cells.boundary.len())?;
        indices.extend(cells.iter().filter_map(index));
        indices.sort_unstable();
        let center = shape.compute_center();
        if indices.is_empty() && center.iter().all(|value| value.is_finite()) {
            indices.extend(index(&locate_cell(center)));
        }
        Ok(indices)
    }

    /// Counts work on `step_count` cells against the limit.
    pub fn charge_steps(&mut self, step_count: i64) -> Result<()> {
        self.steps_left =
            self.steps_left.checked_sub(step_count.max(1) as u64).ok_or_else(|| {
                let cause = message!("editor-overdraw-limit", max_count = self.max_steps);
                Error::malformed(&self.memory.file, cause).past_limit()
            })?;
        Ok(())
    }

    /// The first cell whose center is beyond `value` on `axis`. The clamp keeps one cell outside each
    /// edge, so that a shape that only overlaps the edge is rasterized as it would be elsewhere.
    fn find_next_center(&self, axis: usize, value: f64) -> i64 {
        ((snap_to_fixed_point(value) + 0.5).floor() as i64).clamp(-1, self.size[axis] + 1)
    }

    /// Calls `visit` wherever `path` crosses a line along `axis` that joins centers, with the index
    /// of the line and the coordinate on it.
    fn visit_crossings(
        &mut self,
        path: &[Point],
        axis: usize,
        mut visit: impl FnMut(&mut Self, i64, f64) -> Result<()>,
    ) -> Result<()> {
        let other = 1 - axis;
        for [from, to] in path.array_windows() {
            let [first, last] = [from, to].map(|point| self.find_next_center(other, point[other]));
            self.charge_steps((last - first).abs())?;
            for line in first.min(last)..first.max(last) {
                let fraction = (line as f64 + 0.5 - from[other]) / (to[other] - from[other]);
                visit(self, line, from[axis] + (to[axis] - from[axis]) * fraction.clamp(0.0, 1.0))?;
            }
        }
        Ok(())
    }

    /// Scanline fill, by the even-odd rule.
    fn fill_polygon(&mut self, outline: &[Point]) -> Result<Vec<Cell>> {
        let mut crossings = Vec::new();
        self.visit_crossings(outline, 0, |cover, y, x| {
            // The vector doubles as it grows.
            cover.memory.charge(2 * size_of::<(i64, i64)>() as u64)?;
            crossings.push((y, cover.find_next_center(0, x)));
            Ok(())
        })?;
        crossings.sort_unstable();
        let (spans, mut cell_count) = (crossings.as_chunks().0, 0);
        for &[(_, left), (_, right)] in spans {
            self.charge_steps(right - left)?;
            cell_count += (right - left).max(0) as usize;
        }
        let mut cells = self.memory.reserve(cell_count)?;
        for &[(y, left), (_, right)] in spans {
            cells.extend((left..right).map(|x| [x, y]));
        }
        Ok(cells)
    }

    fn trace_polyline(&mut self, path: &[Point], cells: &mut CellSet) -> Result<()> {
        if let ([first, second, ..], [.., before, last]) = (path, path) {
            for (&end, &next) in [(first, second), (last, before)] {
                let direction = add_scaled(next, end, -1.0);
                let point = add_scaled(
                    end,
                    direction,
                    (MAX_END_OVERHANG / compute_length(direction)).min(0.5),
                );
                if point.iter().all(|&value| value > 0.0 && value < f64::from(u32::MAX)) {
                    cells.insert(locate_cell(point), &mut self.memory)?;
                }
            }
        }
        self.close_gaps(path, cells)
    }

    /// Adds cells until no straight move crosses `path`, and no two touch only at a corner.
    fn close_gaps(&mut self, path: &[Point], cells: &mut CellSet) -> Result<()> {
        for axis in [0, 1] {
            self.visit_crossings(path, axis, |cover, line, coordinate| {
                let cell =
                    |coordinate| if axis == 0 { [coordinate, line] } else { [line, coordinate] };
                let (next, coordinate) =
                    (cover.find_next_center(axis, coordinate), snap_to_fixed_point(coordinate));
                let is_on_map = coordinate > 0.0 && coordinate < cover.size[axis] as f64;
                if is_on_map && !cells.contains(cell(next - 1)) && !cells.contains(cell(next)) {
                    cells.insert(cell(coordinate as i64), &mut cover.memory)?;
                }
                Ok(())
            })?;
        }
        let mut corners = Vec::new();
        for &[x, y] in cells.iter().filter(|&&[x, y]| !cells.contains([x, y + 1])) {
            let touches = |&x: &i64| cells.contains([x, y + 1]) && !cells.contains([x, y]);
            for x in [x - 1, x + 1].into_iter().filter(touches) {
                self.memory.charge(2 * size_of::<Cell>() as u64)?;
                corners.push([x, y]);
            }
        }
        corners.into_iter().try_for_each(|corner| cells.insert(corner, &mut self.memory))
    }
}

struct CellSet {
    /// In reading order.
    inside: Vec<Cell>,
    boundary: BTreeSet<Cell>,
}

impl CellSet {
    fn contains(&self, cell: Cell) -> bool {
        self.inside.binary_search_by_key(&(cell[1], cell[0]), |&[x, y]| (y, x)).is_ok()
            || self.boundary.contains(&cell)
    }

    fn insert(&mut self, cell: Cell, memory: &mut MemoryBudget) -> Result<()> {
        if !self.contains(cell) {
            memory.charge(BYTES_PER_LINE_CELL)?;
            self.boundary.insert(cell);
        }
        Ok(())
    }

    fn iter(&self) -> impl Iterator<Item = &Cell> {
        self.inside.iter().chain(&self.boundary)
    }
}
