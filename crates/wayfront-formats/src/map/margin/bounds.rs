//! The bounding box of what is drawn, with or without specks and captions.

use wayfront::grid::Position;
use wayfront::level::Tile;

use crate::map::TileMap;
use crate::map::frame::Frame;

/// The bounding box of the cells whose tile `is_drawn`.
pub(super) fn find_bounds(grid: &TileMap, is_drawn: impl Fn(&Tile) -> bool) -> Option<Frame> {
    let is_drawn: Vec<_> = grid.legend.used_tiles().iter().map(is_drawn).collect();
    if !is_drawn.contains(&true) {
        return None;
    }
    let is_drawn = |&cell: &u16| is_drawn[usize::from(cell)];
    let spans = grid.cells.chunks(grid.columns).enumerate().filter_map(|(row, cells)| {
        let (left, right) = (cells.iter().position(is_drawn)?, cells.iter().rposition(is_drawn)?);
        Some(Frame { top: row, left, bottom: row, right })
    });
    spans.reduce(|above, span| Frame {
        top: above.top,
        left: above.left.min(span.left),
        bottom: span.bottom,
        right: above.right.max(span.right),
    })
}

/// `frame` without the specks and captions that blank rows or columns separate from the rest.
pub(super) fn trim_specks(mut frame: Frame, is_wall: impl Fn(Position) -> bool) -> Frame {
    // Dropping a speck on one axis may leave a blank line on the other, so trim twice.
    for _ in 0..2 {
        let Frame { top, left, bottom, right } = frame;
        let count_in_row = |row| (left..=right).filter(|&column| is_wall((row, column))).count();
        (frame.top, frame.bottom) =
            find_dense_span(top, (top..=bottom).map(count_in_row).collect());
        let mut column_counts = vec![0; right - left + 1];
        for row in frame.top..=frame.bottom {
            for (count, column) in column_counts.iter_mut().zip(left..) {
                *count += usize::from(is_wall((row, column)));
            }
        }
        (frame.left, frame.right) = find_dense_span(left, column_counts);
    }
    frame
}

/// `frame` without the outer rows and columns that have at most half as many walls as the fullest.
/// That removes labels and stubs that touch a maze's outer wall.
pub(super) fn trim_protrusions(frame: Frame, is_wall: impl Fn(Position) -> bool) -> Option<Frame> {
    let Frame { top, left, bottom, right } = frame;
    let mut row_counts = vec![0; bottom - top + 1];
    let mut column_counts = vec![0; right - left + 1];
    for (row_count, row) in row_counts.iter_mut().zip(top..) {
        for (column_count, column) in column_counts.iter_mut().zip(left..) {
            let count = usize::from(is_wall((row, column)));
            *row_count += count;
            *column_count += count;
        }
    }
    let find_span = |first: usize, counts: &[usize]| {
        let max_count = *counts.iter().max()?;
        let is_dense = |&count: &usize| 2 * count > max_count;
        let (start, end) = (counts.iter().position(is_dense)?, counts.iter().rposition(is_dense)?);
        Some((first + start, first + end))
    };
    let (top, bottom) = find_span(top, &row_counts)?;
    let (left, right) = find_span(left, &column_counts)?;
    Some(Frame { top, left, bottom, right })
}

/// `counts` are the walls on each line from `first`, and blank lines split them into bands. Returns
/// the first and last line of the bands with at least a quarter of the walls of the densest band.
fn find_dense_span(first: usize, counts: Vec<usize>) -> (usize, usize) {
    let bands = || counts.split(|&count| count == 0);
    let max_total = bands().map(|band| band.iter().sum::<usize>()).max().unwrap_or(0);
    let (mut span, mut band_start) = (None, first);
    for band in bands() {
        if !band.is_empty() && 4 * band.iter().sum::<usize>() >= max_total {
            span = Some((span.map_or(band_start, |(start, _)| start), band_start + band.len() - 1));
        }
        band_start += band.len() + 1;
    }
    span.unwrap_or((first, first + counts.len() - 1))
}
