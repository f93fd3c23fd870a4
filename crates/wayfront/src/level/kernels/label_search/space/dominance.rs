//! One state dominates another at the same place if its budget surplus can pay for the cells that
//! only the other has opened, and match the pickups that only the other can still take. It can then
//! replicate every move of the other.
//!
//! A surplus of a budget that is refilled or set does not count, since it may be overwritten first.

use super::{InlineAmounts, State, StateSpace};
use crate::level::mechanics::tolls;
use crate::level::model::{CompiledTile, IndexedAmounts, MapChange};
use crate::search::Resources;

/// The resources of a state.
#[derive(Clone, Copy)]
pub struct ResourceVector<'a> {
    space: &'a StateSpace<'a>,
    inventory: u32,
    inline: InlineAmounts,
}

impl Resources for ResourceVector<'_> {
    #[inline]
    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.inline.iter().zip(&other.inline).all(|(ours, theirs)| ours >= theirs)
            && (self.inventory == other.inventory || self.space.dominates(self, other))
    }
}

impl StateSpace<'_> {
    pub fn resource_vector(&self, state: &State) -> ResourceVector<'_> {
        ResourceVector { space: self, inventory: state.inventory, inline: state.inline }
    }

    /// Compares states whose inventories differ.
    fn dominates(&self, ours: &ResourceVector, theirs: &ResourceVector) -> bool {
        self.comparisons.set(self.comparisons.get() + 1);
        let (lists, budgets) = (&self.inventories.borrow().lists, self.roles.len());
        let (our_words, their_words) = (lists.get(ours.inventory), lists.get(theirs.inventory));
        let surplus = &mut *self.scratch.borrow_mut();
        surplus.clear();
        for budget in 0..budgets {
            let their_amount = self.amount(their_words, &theirs.inline, budget);
            let difference = self.amount(our_words, &ours.inline, budget).checked_sub(their_amount);
            surplus.push(match difference {
                None => return false,
                _ if self.is_saturated(budget, our_words) => u64::MAX,
                // A refill would cancel the surplus.
                _ if self.roles[budget].refilled => 0,
                Some(difference) => difference,
            });
        }
        let mut covers =
            |cells: &[u64], except: &[u64], get_amounts: fn(&CompiledTile) -> &IndexedAmounts| {
                let mut exclusive = cells.iter().filter(|cell| except.binary_search(cell).is_err());
                exclusive.all(|&word| {
                    word < MapChange::OBSTACLES
                        && tolls::pay(get_amounts(self.rules.one_time_effect(word as u32)), surplus)
                })
            };
        let (our_cells, their_cells) = (&our_words[budgets..], &their_words[budgets..]);
        covers(their_cells, our_cells, |tile| &tile.opens)
            && covers(our_cells, their_cells, |tile| &tile.gives)
    }
}
