//! The outer wall of a maze that is convex but not rectangular, such as a round one.

use wayfront::grid::Position;

use crate::map::frame::Frame;

/// The minimum width and height in pixels. Below it, random obstacles can form a convex outline.
const MIN_SIDE: usize = 24;

/// The convex hull of the walls within a bounding box.
pub(super) struct Outline {
    bounds: Frame,
    /// For the left, right, top and bottom side: the hull's depth on each row or column.
    depths: [Vec<usize>; 4],
}

impl Outline {
    /// The hull, if at least 4/5 of each side is wall and at least 1/3 of the interior is not.
    pub fn find(bounds: Frame, is_wall: impl Fn(Position) -> bool) -> Option<Self> {
        let Frame { top, left, bottom, right } = bounds;
        let (height, width) = (bottom - top + 1, right - left + 1);
        if height.min(width) < MIN_SIDE {
            return None;
        }
        let depths = [
            fit_side(height, width, |row, depth| is_wall((top + row, left + depth)))?,
            fit_side(height, width, |row, depth| is_wall((top + row, right - depth)))?,
            fit_side(width, height, |column, depth| is_wall((top + depth, left + column)))?,
            fit_side(width, height, |column, depth| is_wall((bottom - depth, left + column)))?,
        ];
        let outline = Self { bounds, depths };
        let cells = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)));
        let (mut open_count, mut cell_count) = (0, 0);
        for cell in cells.filter(|&cell| outline.contains(cell)) {
            open_count += usize::from(!is_wall(cell));
            cell_count += 1;
        }
        (3 * open_count >= cell_count).then_some(outline)
    }

    pub fn contains(&self, cell @ (row, column): Position) -> bool {
        let Frame { top, left, bottom, right } = self.bounds;
        let [left_depths, right_depths, top_depths, bottom_depths] = &self.depths;
        self.bounds.contains(cell)
            && column - left >= left_depths[row - top]
            && right - column >= right_depths[row - top]
            && row - top >= top_depths[column - left]
            && bottom - row >= bottom_depths[column - left]
    }
}

/// The hull's depth on each scan line of one side, if 4/5 of the lines meet a wall within one
/// pixel of it. `is_wall` takes a line and a depth. The hull is Andrew's monotone chain.
fn fit_side(
    line_count: usize,
    max_depth: usize,
    is_wall: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let find_wall = |line| Some((line, (0..max_depth).find(|&depth| is_wall(line, depth))?));
    let walls: Vec<_> = (0..line_count).filter_map(find_wall).collect();
    let interpolate = |start: (usize, usize), end: (usize, usize), line: usize| {
        (start.1 * (end.0 - line) + end.1 * (line - start.0)).div_ceil(end.0 - start.0)
    };
    let mut hull: Vec<(usize, usize)> = Vec::new();
    for &wall in &walls {
        while let [.., start, middle] = hull[..]
            && middle.1 >= interpolate(start, wall, middle.0)
        {
            hull.pop();
        }
        hull.push(wall);
    }
    let mut depths = vec![max_depth; line_count];
    for &[start, end] in hull.array_windows() {
        (start.0..=end.0).for_each(|line| depths[line] = interpolate(start, end, line));
    }
    let match_count = walls.iter().filter(|&&(line, depth)| depth <= depths[line] + 1).count();
    (5 * match_count >= 4 * line_count).then_some(depths)
}
