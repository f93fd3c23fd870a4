//! Expands one label: relaxes its four neighbors.

use crate::grid::lane::Lane;
use crate::grid::route::Direction;

/// Packs a cell's index into the low half, and the capacity before its break cost into the high
/// half.
#[inline(always)]
pub(super) fn pack_label(cell: usize, capacity: u32) -> u64 {
    u64::from(capacity) << 32 | cell as u64
}

/// The neighbors of a cell, in a table with rows `stride` apart.
pub(super) struct Neighbors {
    stride: usize,
    /// For each set of directions, their offsets packed to the front, and their number.
    offsets: [[u64; 4]; 16],
    counts: [u8; 16],
}

impl Neighbors {
    pub(super) fn new(stride: usize) -> Self {
        let (mut offsets, mut counts) = ([[0; 4]; 16], [0; 16]);
        for direction_mask in 0..16 {
            for (direction, offset) in Direction::offsets(stride).into_iter().enumerate() {
                if direction_mask >> direction & 1 == 1 {
                    offsets[direction_mask][usize::from(counts[direction_mask])] =
                        offset as isize as u64;
                    counts[direction_mask] += 1;
                }
            }
        }
        Self { stride, offsets, counts }
    }

    #[inline(always)]
    fn indices(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    /// Relaxes the neighbors of `cell` with `capacity`, and writes the improved ones to `out`.
    /// Returns their count, and the mask of their directions.
    #[inline(always)]
    pub(super) fn relax_with_branches<L: Lane>(
        &self,
        best: &mut [L],
        cell: usize,
        capacity: u32,
        out: &mut [u64],
    ) -> (usize, usize) {
        let (mut count, mut direction_mask) = (0, 0);
        for (direction, next) in self.indices(cell).into_iter().enumerate() {
            if L::narrow(capacity) > best[next] {
                best[next] = L::narrow(capacity);
                out[count] = pack_label(next, capacity);
                count += 1;
                direction_mask |= 1 << direction;
            }
        }
        (count, direction_mask)
    }

    /// As [`relax_with_branches`](Self::relax_with_branches), for when the outcome cannot be
    /// predicted. No address here depends on a comparison, so the next label need not wait.
    #[inline(always)]
    pub(super) fn relax_without_branches<L: Lane>(
        &self,
        best: &mut [L],
        cell: usize,
        capacity: u32,
        out: &mut [u64],
    ) -> (usize, usize) {
        let neighbors = self.indices(cell);
        let previous: [u32; 4] = neighbors.map(|next| best[next].into());
        let direction_mask = previous.iter().rev().fold(0, |direction_mask, &previous| {
            2 * direction_mask + usize::from(capacity > previous)
        });
        for (next, previous) in neighbors.into_iter().zip(previous) {
            best[next] = L::narrow(capacity.max(previous));
        }
        let label = pack_label(cell, capacity);
        out.copy_from_slice(&self.offsets[direction_mask].map(|offset| label.wrapping_add(offset)));
        (self.counts[direction_mask].into(), direction_mask)
    }
}
