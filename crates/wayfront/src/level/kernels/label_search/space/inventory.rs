//! The *inventory* is the part of a state that seldom changes: the amounts of all budgets, then its
//! sorted, encoded [`MapChange`]s. Inventories are interned.

use std::cell::Ref;

use super::super::interner::Interner;
use super::{InlineAmounts, State, StateSpace};
use crate::level::mechanics::pickups;
use crate::level::model::{CompiledTile, Inventory, MapChange};
use crate::support::limit_tracker::SearchResult;

/// An unpacked inventory.
pub(super) struct UnpackedInventory<'a> {
    pub(super) words: &'a mut Vec<u64>,
    pub(super) budgets: usize,
    /// Whether to omit new map changes.
    pub(super) skips_changes: bool,
}

impl Inventory for UnpackedInventory<'_> {
    #[inline]
    fn amounts(&mut self) -> &mut [u64] {
        self.words
    }

    #[inline]
    fn has(&self, change: MapChange) -> bool {
        self.words[self.budgets..].binary_search(&change.encode()).is_ok()
    }

    #[inline]
    fn add(&mut self, change: MapChange) {
        if let (Err(index), false) =
            (self.words[self.budgets..].binary_search(&change.encode()), self.skips_changes)
        {
            self.words.insert(self.budgets + index, change.encode());
        }
    }

    #[inline]
    fn remove(&mut self, change: MapChange) {
        if let Ok(index) = self.words[self.budgets..].binary_search(&change.encode()) {
            self.words.remove(self.budgets + index);
        }
    }
}

#[derive(Default)]
pub(super) struct Inventories {
    pub(super) lists: Interner,
    keys: Interner,
    /// For each inventory, the index of its part of the place, and whether a useful pickup or
    /// refill remains.
    pub(super) summaries: Vec<(u32, bool)>,
}

impl StateSpace<'_> {
    #[inline]
    pub(super) fn words(&self, inventory: u32) -> Ref<'_, [u64]> {
        Ref::map(self.inventories.borrow(), |inventories| inventories.lists.get(inventory))
    }

    pub(super) fn amount(&self, words: &[u64], inline: &InlineAmounts, budget: usize) -> u64 {
        let slot = self.inline_budgets.iter().position(|&other| other == budget);
        slot.map_or(words[budget], |slot| inline[slot])
    }

    /// Sets `words` to the inventory of `state`, including the inline budgets.
    pub fn unpack(&self, state: &State, words: &mut Vec<u64>) {
        words.clear();
        words.extend_from_slice(&self.words(state.inventory));
        self.inline_budgets
            .iter()
            .zip(state.inline)
            .for_each(|(&index, amount)| words[index] = amount);
    }

    pub fn has(&self, state: &State, change: MapChange) -> bool {
        self.words(state.inventory)[self.roles.len()..].binary_search(&change.encode()).is_ok()
    }

    pub fn count_changes(&self, state: &State, predicate: impl Fn(MapChange) -> bool) -> usize {
        self.words(state.inventory)[self.roles.len()..]
            .iter()
            .filter(|&&word| predicate(MapChange::decode(word)))
            .count()
    }

    /// The box cells, sorted.
    pub fn boxes(&self, state: &State) -> Vec<u32> {
        let changes = &self.words(state.inventory)[self.roles.len()..];
        let cell = |&word| {
            if let MapChange::Box(cell) = MapChange::decode(word) { Some(cell) } else { None }
        };
        changes.iter().filter_map(cell).collect()
    }

    /// `state` with only the boxes in `kept`, which is sorted.
    pub fn with_boxes(&self, state: &State, kept: &[u32]) -> SearchResult<State> {
        let words = &mut *self.scratch.borrow_mut();
        self.unpack(state, words);
        let is_taken = |word: &mut u64| match MapChange::decode(*word) {
            MapChange::Box(cell) => kept.binary_search(&cell).is_err(),
            _ => false,
        };
        words.extract_if(self.roles.len().., is_taken).for_each(drop);
        self.store(words).map(|(inventory, inline)| State { inventory, inline, ..*state })
    }

    /// The sum of all budget amounts, for breaking ties between equally cheap routes.
    pub fn total_amount(&self, state: &State) -> u128 {
        let amounts = &self.words(state.inventory)[..self.roles.len()];
        amounts.iter().chain(&state.inline).map(|&amount| u128::from(amount)).sum()
    }

    /// Whether taking a tile's pickups early is never worse than leaving them.
    pub fn is_harmless(&self, tile: &CompiledTile) -> bool {
        tile.gives
            .iter()
            .all(|&(budget, _)| !self.roles[budget].is_exact && !self.roles[budget].refilled)
    }

    /// `state` after taking the pickups on `cells`.
    pub fn collect(&self, state: &State, cells: &[u32]) -> SearchResult<State> {
        if cells.is_empty() {
            return Ok(*state);
        }
        let words = &mut *self.scratch.borrow_mut();
        self.unpack(state, words);
        let inventory =
            &mut UnpackedInventory { words, budgets: self.roles.len(), skips_changes: false };
        for (change, effect) in
            cells.iter().flat_map(|&cell| self.rules.one_time_effects(cell as usize))
        {
            if !inventory.has(change) {
                pickups::take(effect, inventory.amounts());
                inventory.add(change);
            }
        }
        self.store(words).map(|(inventory, inline)| State { inventory, inline, ..*state })
    }

    /// `state` with its opened locks closed. `None` if it has none, or if a search must record
    /// them.
    pub fn with_locks_closed(&self, state: &State) -> SearchResult<Option<State>> {
        if self.may_revisit || self.inventories.borrow().summaries[state.inventory as usize].1 {
            return Ok(None);
        }
        let words = &mut *self.scratch.borrow_mut();
        self.unpack(state, words);
        let (len, mut changes) = (words.len(), words.split_off(self.roles.len()));
        changes.retain(|&word| !self.rules.one_time_effect(word as u32).gives.is_empty());
        words.append(&mut changes);
        let closed = (words.len() < len).then(|| self.store(words)).transpose()?;
        Ok(closed.map(|(inventory, inline)| State { inventory, inline, ..*state }))
    }

    /// `state` with the locks among the `entered` cells recorded as opened.
    pub fn recall(&self, state: &State, entered: impl Iterator<Item = u64>) -> State {
        if self.may_revisit {
            return *state;
        }
        let mut words = Vec::new();
        self.unpack(state, &mut words);
        let mut changed = words.split_off(self.roles.len());
        changed.extend(entered.filter(|&cell| !self.rules.tile(cell as usize).opens.is_empty()));
        changed.sort_unstable();
        changed.dedup();
        words.append(&mut changed);
        let stored = self.store_error(self.store(&mut words));
        stored.map_or(*state, |(inventory, _)| State { inventory, ..*state })
    }

    /// Whether `budget` is a key of which a larger amount would open no more doors.
    pub(super) fn is_saturated(&self, budget: usize, amounts: &[u64]) -> bool {
        !self.roles[budget].is_spent() && amounts[budget] >= self.roles[budget].max_required
    }

    /// Splits unpacked `words` into an interned inventory and inline amounts. States that differ
    /// only in surplus keys are merged.
    pub(super) fn store(&self, words: &mut Vec<u64>) -> SearchResult<(u32, InlineAmounts)> {
        let budgets = self.roles.len();
        let tile = |word: u64| self.rules.one_time_effect(word as u32);
        let is_key = |budget: usize| !self.roles[budget].is_spent();
        let is_useful = |cell: u64, amounts: &[u64]| {
            tile(cell).gives.iter().any(|&(budget, _)| !self.is_saturated(budget, amounts))
        };
        let mut inline = InlineAmounts::default();
        for (slot, &budget) in inline.iter_mut().zip(&self.inline_budgets) {
            *slot = std::mem::take(&mut words[budget]);
        }
        for budget in (0..budgets).filter(|&budget| is_key(budget)) {
            words[budget] = words[budget].min(self.roles[budget].max_required);
        }
        let mut kept = budgets;
        for index in budgets..words.len() {
            words[kept] = words[index];
            let is_permanent =
                words[index] >= MapChange::OBSTACLES || !tile(words[index]).opens.is_empty();
            kept += usize::from(is_permanent || is_useful(words[index], words));
        }
        words.truncate(kept);

        let (inventories, tracker) =
            (&mut *self.inventories.borrow_mut(), &mut *self.tracker.borrow_mut());
        let inventory = inventories.lists.intern(words, tracker)?;
        // More than one iteration is needed only after a failed allocation.
        while inventories.summaries.len() <= inventory as usize {
            let (amounts, changed) =
                inventories.lists.get(inventories.summaries.len() as u32).split_at(budgets);
            let key_amounts = (0..budgets).filter(|&budget| !self.roles[budget].is_resource());
            let key_amounts = key_amounts.map(|budget| amounts[budget]);
            let taken = changed
                .iter()
                .copied()
                .filter(|&word| word >= MapChange::OBSTACLES || self.is_in_place(tile(word)));
            let keys =
                inventories.keys.intern(&Vec::from_iter(key_amounts.chain(taken)), tracker)?;
            let is_available =
                |cell| changed.binary_search(cell).is_err() && is_useful(*cell, amounts);
            let may_gain = self.roles.iter().any(|role| role.refilled)
                || self.pickups.iter().any(is_available);
            tracker.push(&mut inventories.summaries, (keys, may_gain))?;
        }
        Ok((inventory, inline))
    }

    /// Whether the use of this lock or pickup is part of the place.
    fn is_in_place(&self, CompiledTile { opens, gives, .. }: &CompiledTile) -> bool {
        let is_exact = |paid: &(usize, u64)| self.roles[paid.0].is_exact;
        opens.iter().chain(gives).any(is_exact)
            || if opens.is_empty() {
                gives.iter().all(|pickup_amount| !self.roles[pickup_amount.0].is_spent())
            } else {
                self.has_exact_locks
            }
    }
}
