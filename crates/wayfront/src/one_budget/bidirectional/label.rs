//! The packed forms of the bidirectional search's data. A *capacity* is the remaining budget plus
//! one, with which a cell is entered before its resource cost is paid.

use bytemuck::{Pod, Zeroable};

/// The low bits of an [`Entry`], which hold the cell's tile index.
pub(super) const TILE_BITS: u32 = 8;
pub(super) const CELL_BITS: u32 = 29;

/// A cell's tile index, below the greatest capacity that has entered it. That capacity starts at
/// the resource cost, so one comparison tests that a label can enter and is not dominated.
pub(super) trait Entry: Pod + Send + Sync + Into<u32> {
    /// No capacity exceeds this, so it closes a cell.
    const MAX_CAPACITY: u32 = (1 << (8 * size_of::<Self>() as u32 - TILE_BITS)) - 1;

    fn from_bits(bits: u32) -> Self;

    #[inline(always)]
    fn tile_index(self) -> usize {
        usize::from(self.into() as u8)
    }

    #[inline(always)]
    fn capacity(self) -> u32 {
        self.into() >> TILE_BITS
    }

    #[inline(always)]
    fn is_below(self, capacity: u32) -> bool {
        self.into() < capacity << TILE_BITS
    }

    #[inline(always)]
    fn raise_to(self, capacity: u32) -> Self {
        Self::from_bits(self.into().max(capacity << TILE_BITS | self.tile_index() as u32))
    }
}

impl Entry for u16 {
    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        bits as Self
    }
}

impl Entry for u32 {
    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        bits
    }
}

/// From the high bits down: the low bits of the key, the capacity, the last move and the cell. The
/// label's bucket gives the rest of the key.
#[derive(Clone, Copy, Default, Zeroable)]
pub(super) struct Label<const STEPS: usize>(pub(super) u64);

impl<const STEPS: usize> Label<STEPS> {
    /// With diagonals, a bucket spans this many bits of keys, which is less than any step.
    pub(super) const FRACTION_BITS: u32 = if STEPS == 8 { 22 } else { 0 };
    pub(super) const MAX_CAPACITY: u32 = u32::MAX >> Self::FRACTION_BITS;
    const FRACTION_SHIFT: u32 = 64 - Self::FRACTION_BITS;

    #[inline(always)]
    pub(super) fn new(cell: usize, move_index: usize, capacity: u32) -> Self {
        Self(u64::from(capacity) << 32 | (move_index as u64) << CELL_BITS | cell as u64)
    }

    /// Replaces the fraction with the low bits of `key`.
    #[inline(always)]
    pub(super) fn with_fraction(self, key: u64) -> Self {
        let mask = u64::MAX >> Self::FRACTION_BITS;
        Self(self.0 & mask | key.unbounded_shl(Self::FRACTION_SHIFT))
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        (self.0 & ((1 << CELL_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub(super) fn move_index(self) -> usize {
        (self.0 as u32 >> CELL_BITS) as usize % STEPS
    }

    #[inline(always)]
    pub(super) fn capacity(self) -> u32 {
        (self.0 >> 32) as u32 & Self::MAX_CAPACITY
    }

    #[inline(always)]
    pub(super) fn key(self, bucket: u64) -> u64 {
        bucket << Self::FRACTION_BITS | self.0.unbounded_shr(Self::FRACTION_SHIFT)
    }

    /// Orders the labels of a bucket by key, and then by falling capacity.
    #[inline(always)]
    pub(super) fn rank(self) -> u32 {
        (self.0 >> 32) as u32 ^ Self::MAX_CAPACITY
    }
}
