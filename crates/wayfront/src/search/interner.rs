//! Assigns indices to hashable keys in order of insertion, by open addressing with linear probing.
//!
//! A slot is four bytes: a key's index plus one in the low bits, and a tag from its hash in the
//! rest. So a lookup usually reads one cache line, and reads a key only if the tag matches.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::{Pages, prefetch};

const MIN_SLOT_COUNT: usize = 64;
/// The maximum load factor, in eighths. A higher one saves memory and lengthens the probes.
const MAX_LOAD_EIGHTHS: usize = 5;
/// A prefetch hashes its key a second time, which is worthwhile only for small keys.
const MAX_PREFETCHED_KEY_BYTES: usize = 16;
/// The number of keys whose slots are prefetched together during a rehash, so that their cache
/// misses overlap. `wayfront-bench/src/engine/puzzle.rs` exercises it.
const REHASH_BATCH_LEN: usize = 32;

pub struct Interner<K> {
    pub(super) keys: Vec<K>,
    slots: Pages<u32>,
}

impl<K> Default for Interner<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), slots: Pages::default() }
    }
}

#[inline(always)]
pub(super) fn hash_key(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K: Hash + Eq> Interner<K> {
    /// The index of `key`. `Err` has the empty slot where it belongs, and its tag.
    #[inline(always)]
    pub(super) fn find(&self, key: &K) -> Result<u32, (usize, u32)> {
        let slots = &*self.slots;
        let Some(mask) = slots.len().checked_sub(1) else { return Err((0, 0)) };
        let hash = hash_key(key);
        let (mut slot_index, tag) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        loop {
            let slot = slots[slot_index];
            if slot == 0 {
                return Err((slot_index, tag));
            }
            let index = (slot ^ tag).wrapping_sub(1);
            if index < mask as u32 && self.keys[index as usize] == *key {
                return Ok(index);
            }
            slot_index = (slot_index + 1) & mask;
        }
    }

    /// Prefetches the slot of `key`, if it is small and owns no heap memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: &K) {
        if size_of::<K>() <= MAX_PREFETCHED_KEY_BYTES && !std::mem::needs_drop::<K>() {
            prefetch(&self.slots, hash_key(key) as usize & self.slots.len().wrapping_sub(1));
        }
    }

    /// The index of `key`, which is the previous key count if it is new.
    #[inline(always)]
    pub(super) fn intern(&mut self, key: K, tracker: &mut LimitTracker) -> SearchResult<u32> {
        let (mut slot_index, mut tag) = match self.find(&key) {
            Ok(index) => return Ok(index),
            Err(vacant_slot) => vacant_slot,
        };
        if self.keys.len() >= self.slots.len() / 8 * MAX_LOAD_EIGHTHS {
            self.grow(tracker)?;
            (slot_index, tag) = self.find(&key).err().unwrap_or((slot_index, tag));
        }
        let index = self.keys.len() as u32;
        tracker.push(&mut self.keys, key)?;
        self.slots[slot_index] = tag | (index + 1);
        Ok(index)
    }

    #[cold]
    fn grow(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let len = (2 * self.slots.len()).max(MIN_SLOT_COUNT);
        if u32::try_from(len - 1).is_err() {
            return Err(Error::TooManyStates.into());
        }
        let table = tracker.allocate_pages::<u32>(len)?;
        // Slots are rebuilt from the keys, so the old table is freed before the new one is written.
        tracker.release(size_of_val(&*std::mem::take(&mut self.slots)));
        self.slots = table;
        self.rehash_keys();
        Ok(())
    }

    /// Applies `update` to every key, and keeps its index. The keys must remain distinct.
    pub(super) fn update_keys(&mut self, update: impl FnMut(&mut K)) {
        self.keys.iter_mut().for_each(update);
        self.slots.fill(0);
        self.rehash_keys();
    }

    /// The slots must be empty.
    fn rehash_keys(&mut self) {
        let slots = &mut *self.slots;
        let (mask, mut index) = (slots.len().wrapping_sub(1), 0);
        for keys in self.keys.chunks(REHASH_BATCH_LEN) {
            let mut hashes = [0; REHASH_BATCH_LEN];
            for (key, key_hash) in keys.iter().zip(&mut hashes) {
                *key_hash = hash_key(key);
                prefetch(slots, *key_hash as usize & mask);
            }
            for &hash in &hashes[..keys.len()] {
                let mut slot_index = hash as usize & mask;
                while slots[slot_index] != 0 {
                    slot_index = (slot_index + 1) & mask;
                }
                index += 1;
                slots[slot_index] = (hash >> 32) as u32 & !(mask as u32) | index;
            }
        }
    }
}
