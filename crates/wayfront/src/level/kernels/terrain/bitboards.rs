//! A map as bitboards, so that a straight jump scans a word of cells at a time. A cell's *stop* bit
//! is set if it is blocked or a goal, or if an optimal route may have to turn there.

use super::{Corners, CostMap};
use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Concatenated rows or columns, with one blocked cell between them and a blocked line on each
/// side.
struct Lines {
    stride: usize,
    open: Vec<u64>,
    /// For jumps toward higher indices, and toward lower. Each word is little-endian.
    stops: [Vec<[u8; 8]>; 2],
}

/// Blocked bits at each end, so that whole words can be read beside any cell.
const MARGIN: usize = 128;
/// The number of cells that one load covers at any bit offset within a byte.
const SPAN: usize = 56;

/// The eight bytes starting at the one that contains `bit`.
#[inline(always)]
fn load(plane: &[[u8; 8]], bit: usize) -> u64 {
    let bytes = &plane.as_flattened()[bit / 8..bit / 8 + 8];
    u64::from_le_bytes(bytes.try_into().expect("they are eight"))
}

impl Lines {
    fn words(count: usize, length: usize) -> usize {
        ((count + 2) * (length + 1) + 2 * MARGIN).div_ceil(64) + 1
    }

    fn blocked(count: usize, length: usize, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let words = Self::words(count, length);
        let stops = [tracker.allocate_zeroed(words)?, tracker.allocate_zeroed(words)?];
        Ok(Self { stride: length + 1, open: tracker.allocate_zeroed(words)?, stops })
    }

    /// Either coordinate may be one off the map.
    #[inline(always)]
    fn bit(&self, line: usize, column_index: usize) -> usize {
        (line.wrapping_add(1) * self.stride + MARGIN).wrapping_add(column_index)
    }

    /// Whether the 64 cells from `bit` on are open.
    #[inline(always)]
    fn read(&self, bit: usize) -> u64 {
        let pair = u128::from(self.open[bit / 64]) | u128::from(self.open[bit / 64 + 1]) << 64;
        (pair >> (bit % 64)) as u64
    }

    fn write(&mut self, bit: usize, open: u64) {
        let pair = u128::from(open) << (bit % 64);
        self.open[bit / 64] |= pair as u64;
        self.open[bit / 64 + 1] |= (pair >> 64) as u64;
    }

    /// The stop bits of the 64 cells from `bit` on, excluding goals.
    #[inline(always)]
    fn find_stops(&self, bit: usize, corners: Corners) -> [u64; 2] {
        let mut stops = [!self.read(bit); 2];
        for side in [bit - self.stride, bit + self.stride] {
            let [before, beside, after] = [side - 1, side, side + 1].map(|bit| self.read(bit));
            // A route turns just after a wall beside it ends, or just before if it cuts corners.
            let forced_moves = match corners {
                Corners::Never => [beside & !before, beside & !after],
                Corners::One | Corners::Always => [after & !beside, before & !beside],
            };
            stops = [stops[0] | forced_moves[0], stops[1] | forced_moves[1]];
        }
        stops
    }

    fn fill_stops(&mut self, count: usize, corners: Corners) {
        for word in (self.bit(0, 0) - 1) / 64..=self.bit(count, 0) / 64 {
            [self.stops[0][word], self.stops[1][word]] =
                self.find_stops(64 * word, corners).map(u64::to_le_bytes);
        }
    }

    fn set_stops(&mut self, bit: usize, stops: [u64; 2]) {
        for (plane, stop) in self.stops.iter_mut().zip(stops) {
            let byte = &mut plane.as_flattened_mut()[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | (stop as u8 & 1) << (bit % 8);
        }
    }

    #[inline(always)]
    fn is_open(&self, bit: usize) -> bool {
        self.open[bit / 64] >> (bit % 64) & 1 != 0
    }

    /// The distance to the next stop, or `None` if it is blocked. Loads start at the cell instead
    /// of a word boundary, so most jumps need one load and the loop's branch is predictable.
    #[inline(always)]
    fn jump(&self, from: usize, is_forward: bool) -> Option<usize> {
        let mut count = 1;
        loop {
            let (next, stops) = if is_forward {
                let bit = from + count;
                let stops = load(&self.stops[0], bit) >> (bit % 8);
                (stops.trailing_zeros(), stops)
            } else {
                let bit = from - count;
                let stops = load(&self.stops[1], bit - SPAN) << (7 - bit % 8);
                (stops.leading_zeros(), stops)
            };
            if stops != 0 {
                count += next as usize;
                let stop = if is_forward { from + count } else { from - count };
                return self.is_open(stop).then_some(count);
            }
            count += SPAN;
        }
    }
}

/// A cell's bit indices in the row and column boards, so that a move is two additions.
#[derive(Clone, Copy)]
pub struct Cursor(usize, usize);

pub struct Bitboards {
    pub corners: Corners,
    by_row: Lines,
    by_column: Lines,
}

impl Bitboards {
    pub fn new(map: &CostMap, corners: Corners, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let before = tracker.charged_bytes();
        Self::build(map, corners, tracker)
            .inspect_err(|_| tracker.release(tracker.charged_bytes() - before))
    }

    fn build(map: &CostMap, corners: Corners, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let (rows, columns) = (map.rows(), map.columns);
        let mut by_row = Lines::blocked(rows, columns, tracker)?;
        let mut by_column = Lines::blocked(columns, rows, tracker)?;
        let is_open: Vec<u8> = map.costs.iter().map(|cost| cost.is_finite().into()).collect();
        for top in (0..rows).step_by(64) {
            for left in (0..columns).step_by(64) {
                tracker.poll_limits()?;
                let width = 64.min(columns - left);
                let mut square = [0; 64];
                for (row, bits) in (top..rows).zip(&mut square) {
                    *bits = pack_open_bits(&map.cells[map.index((row, left))..][..width], &is_open);
                    by_row.write(by_row.bit(row, left), *bits);
                }
                transpose(&mut square);
                for (column, bits) in (left..columns).zip(square) {
                    by_column.write(by_column.bit(column, top), bits);
                }
            }
        }
        by_row.fill_stops(rows, corners);
        by_column.fill_stops(columns, corners);
        Ok(Self { corners, by_row, by_column })
    }

    pub fn columns(&self) -> usize {
        self.by_row.stride - 1
    }

    /// Makes every straight jump stop at a goal.
    pub fn add_stop(&mut self, (row, column): Position) {
        self.by_row.set_stops(self.by_row.bit(row, column), [1; 2]);
        self.by_column.set_stops(self.by_column.bit(column, row), [1; 2]);
    }

    pub fn remove_stop(&mut self, (row, column): Position) {
        for (lines, line, column_index) in
            [(&mut self.by_row, row, column), (&mut self.by_column, column, row)]
        {
            let bit = lines.bit(line, column_index);
            lines.set_stops(bit, lines.find_stops(bit, self.corners));
        }
    }

    #[inline(always)]
    pub fn cursor(&self, (row, column): Position) -> Cursor {
        Cursor(self.by_row.bit(row, column), self.by_column.bit(column, row))
    }

    /// The next cell, which may be one off the map.
    #[inline(always)]
    pub fn advance(&self, cursor: Cursor, (down, right): (isize, isize)) -> Cursor {
        Cursor(
            cursor.0.wrapping_add_signed(down * self.by_row.stride as isize + right),
            cursor.1.wrapping_add_signed(right * self.by_column.stride as isize + down),
        )
    }

    #[inline(always)]
    pub fn is_open(&self, cursor: Cursor) -> bool {
        self.by_row.is_open(cursor.0)
    }

    /// The number of straight moves to the next stop, unless a blocked cell comes first.
    #[inline(always)]
    pub fn jump(&self, cursor: Cursor, direction: (isize, isize)) -> Option<usize> {
        match direction {
            (0, right) => self.by_row.jump(cursor.0, right > 0),
            (down, _) => self.by_column.jump(cursor.1, down > 0),
        }
    }
}

/// A bit mask of which of up to 64 `tiles` are open.
fn pack_open_bits(tiles: &[u16], is_open: &[u8]) -> u64 {
    let mut bytes = [0; 64];
    for (byte, &tile) in bytes.iter_mut().zip(tiles) {
        *byte = is_open[usize::from(tile)];
    }
    // The product gathers the lowest bit of each byte in its top byte.
    let gather =
        |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | gather(eight))
}

/// Transposes a bit matrix by recursively swapping its off-diagonal blocks.
fn transpose(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << half) + 1);
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> half ^ *lower) & mask;
                *upper ^= change << half;
                *lower ^= change;
            }
        }
    }
}
