//! The predecessor choices that a round records for one block.

use super::strips::BLOCK;

/// For each step of a block, the lanes entered vertically, below those entered backward.
#[derive(Default)]
pub(super) struct Choices([u64; BLOCK]);

impl Choices {
    /// The length of a record: the block's number, then its choices.
    pub(super) const WORDS: usize = BLOCK + 1;

    #[inline(always)]
    pub(super) fn set(&mut self, step: usize, vertical: u64, backward: u64) {
        self.0[step] = backward << 32 | vertical;
    }

    #[inline(always)]
    pub(super) fn append(&self, block: usize, records: &mut Vec<u64>) {
        let mut record = [block as u64; Self::WORDS];
        record[1..].copy_from_slice(&self.0);
        records.extend_from_slice(&record);
    }
}
