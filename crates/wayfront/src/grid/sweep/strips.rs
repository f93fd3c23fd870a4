//! The sweep's layout. A strip is as many rows as a vector has lanes, and lane `i` of its step
//! `t` is the cell in row `i` and column `t - i`. So a step is a piece of an anti-diagonal, and
//! all neighbors of its cells are in the steps before and after it, or in the next strips.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::window::Window;
use crate::grid::Position;
use crate::grid::lane::Lane;
use crate::grid::query::Query;
use crate::grid::workspace::Buffer;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Steps in a block, the unit of work that is skipped when nothing near it has changed.
pub(super) const BLOCK: usize = 8;
/// Steps of zeros before the first strip, which represent the cells outside the window.
pub(super) const GUARD: usize = BLOCK;

#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub(super) strips: usize,
    /// Steps in each strip. The last is all solid, which keeps strips apart.
    pub(super) steps: usize,
    lanes: usize,
}

impl Shape {
    pub(super) fn new<L: Lane>(window: &Window) -> Self {
        Self {
            strips: window.rows.len().div_ceil(L::LANE_COUNT),
            steps: (window.columns.len() + L::LANE_COUNT).next_multiple_of(L::LANE_COUNT),
            lanes: L::LANE_COUNT,
        }
    }

    pub(super) fn vectors(&self) -> usize {
        self.strips * self.steps
    }

    /// The step of a position in the window, counted through all strips, and its lane.
    pub(super) fn locate(&self, (row, column): Position) -> (usize, usize) {
        let lane = row % self.lanes;
        (row / self.lanes * self.steps + column + lane, lane)
    }

    /// The index of a position in the tables of [`Strips`].
    pub(super) fn index(&self, position: Position) -> usize {
        let (step, lane) = self.locate(position);
        (GUARD + step) * self.lanes + lane
    }

    /// Where some strips are in the tables of [`Strips`].
    pub(super) fn span(&self, strips: Range<usize>) -> Range<usize> {
        let index = |strip| (GUARD + strip * self.steps) * self.lanes;
        index(strips.start)..index(strips.end)
    }
}

pub(super) struct Strips<'a, L> {
    query: Query<'a>,
    pub(super) window: Window,
    pub(super) shape: Shape,
    pub(super) capacities: &'a mut [L],
    pub(super) break_costs: &'a mut [L],
    /// Strips are initialized only when the search comes near them.
    pub(super) initialized: Range<usize>,
}

impl<'a, L: Lane> Strips<'a, L> {
    pub(super) fn new(
        query: &Query<'a>,
        window: Window,
        table: &'a mut Buffer,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let shape = Shape::new::<L>(&window);
        let len = (GUARD + shape.vectors() + 1) * L::LANE_COUNT;
        let (capacities, break_costs) = table.reserve_slice(2 * len, tracker)?.split_at_mut(len);
        capacities[..GUARD * L::LANE_COUNT].fill(L::from(0));
        Ok(Self { query: *query, window, shape, capacities, break_costs, initialized: 0..0 })
    }

    /// Initializes `strip` and its neighbors, and any strips between them and those already
    /// initialized.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, strip: usize) {
        let needed = strip.saturating_sub(1)..(strip + 2).min(self.shape.strips);
        if self.initialized.is_empty() {
            self.initialized = strip..strip;
        }
        for strip in (needed.start..self.initialized.start).chain(self.initialized.end..needed.end)
        {
            simd.vectorize(
                #[inline(always)]
                || self.initialize_strip(simd, strip),
            );
        }
        self.initialized =
            self.initialized.start.min(needed.start)..self.initialized.end.max(needed.end);
    }

    #[inline(always)]
    fn initialize_strip<S: Simd>(&mut self, simd: S, strip: usize) {
        let span = self.shape.span(strip..strip + 1);
        let (rows, columns) = (&self.window.rows, &self.window.columns);
        let wall_policy = self.query.wall_policy;

        // The strip's capacities are not needed yet, so its rows are staggered there first.
        let staggered = &mut self.capacities[span.clone()];
        staggered.fill(L::SOLID);
        let lanes = staggered.chunks_exact_mut(self.shape.steps).enumerate();
        for ((lane, out), row) in lanes.zip(strip * L::LANE_COUNT..rows.len()) {
            let cells = &self.query.grid.row(rows.to_grid(row))[columns.span.clone()];
            let out = &mut out[lane..lane + cells.len()];
            for (out, &cell) in out.iter_mut().zip(cells) {
                *out = L::from_break_cost(wall_policy.break_cost(cell as u8));
            }
            if columns.mirrored {
                out.reverse();
            }
        }

        let squares = self.break_costs[span].chunks_exact_mut(L::LANE_COUNT * L::LANE_COUNT);
        for (index, square) in squares.enumerate() {
            transpose(simd, &staggered[index * L::LANE_COUNT..], self.shape.steps, square);
        }
        staggered.fill(L::from(0));
    }
}

/// Writes to `square` the transpose of the rows that begin every `stride` lanes of `rows`.
#[inline(always)]
fn transpose<S: Simd, L: Lane>(simd: S, rows: &[L], stride: usize, square: &mut [L]) {
    let half = L::LANE_COUNT / 2;
    let mut vectors = [L::Vector::<S>::splat(simd, L::SOLID); 32];
    for (row, vector) in vectors.iter_mut().enumerate().take(L::LANE_COUNT) {
        *vector = L::Vector::<S>::from_slice(simd, &rows[row * stride..][..L::LANE_COUNT]);
    }
    // Each perfect shuffle moves one bit from the row number to the lane number, and one back.
    for _ in 0..L::LANE_COUNT.ilog2() {
        let old = vectors;
        for row in 0..half {
            (vectors[2 * row], vectors[2 * row + 1]) = old[row].interleave(old[row + half]);
        }
    }
    for (vector, out) in vectors.iter().zip(square.chunks_exact_mut(L::LANE_COUNT)) {
        vector.store_slice(out);
    }
}
