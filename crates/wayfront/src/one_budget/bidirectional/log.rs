//! The expanded labels of one direction, in batches of equal bucket.

use super::label::Label;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// Chunks grow from the first length to the second, which fills one huge page. Growing one array
/// would copy it, and would stall the other thread while its pages are remapped.
const MIN_CHUNK_LEN: usize = 1 << 10;
const MAX_CHUNK_LEN: usize = 1 << 18;

/// A word after each batch holds its length, and above that how far its bucket is from the previous
/// batch's.
#[derive(Default)]
pub(super) struct Log<const STEPS: usize> {
    /// Each chunk with the number of words in use.
    full_chunks: Vec<(Pages<Label<STEPS>>, usize)>,
    chunk: Pages<Label<STEPS>>,
    len: usize,
    last_bucket: u64,
    pub(super) batch_count: u64,
}

impl<const STEPS: usize> Log<STEPS> {
    /// The space for a batch of up to `max_len` labels, which [`commit`](Self::commit) appends.
    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        max_len: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<&mut [Label<STEPS>]> {
        if self.len + max_len >= self.chunk.len() {
            self.add_chunk(max_len + 1, tracker)?;
        }
        Ok(&mut self.chunk[self.len..self.len + max_len])
    }

    #[inline(always)]
    pub(super) fn commit(&mut self, bucket: u64, len: usize) {
        self.chunk[self.len + len] = Label((bucket - self.last_bucket) << 32 | len as u64);
        (self.len, self.last_bucket) = (self.len + len + 1, bucket);
        self.batch_count += 1;
    }

    #[cold]
    fn add_chunk(&mut self, min_len: usize, tracker: &mut LimitTracker) -> SearchResult<()> {
        let len = (4 * self.chunk.len()).clamp(MIN_CHUNK_LEN, MAX_CHUNK_LEN).max(min_len);
        let full_chunk = std::mem::replace(&mut self.chunk, tracker.allocate_pages(len)?);
        tracker.push(&mut self.full_chunks, (full_chunk, std::mem::take(&mut self.len)))
    }

    /// The batches with their buckets, from the last to the first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u64, &[Label<STEPS>])> {
        let mut chunks = self.full_chunks.iter().rev().map(|(chunk, len)| &chunk[..*len]);
        let (mut words, mut bucket) = (&self.chunk[..self.len], self.last_bucket);
        std::iter::from_fn(move || {
            while words.is_empty() {
                words = chunks.next()?;
            }
            let (Label(trailer), rest) = words.split_last()?;
            let batch;
            (words, batch) = rest.split_at(rest.len() - *trailer as u32 as usize);
            let previous_bucket = bucket - (trailer >> 32);
            Some((std::mem::replace(&mut bucket, previous_bucket), batch))
        })
    }
}
