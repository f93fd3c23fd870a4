//! The components of a search state, and the role of each budget.

use crate::level::model::IndexedAmounts;

/// The components of a state besides its cell.
#[derive(PartialEq)]
pub struct Layout {
    /// The number of headings that the place distinguishes.
    pub heading_count: usize,
    /// The number of [momenta](super::slides::momentum) that the place distinguishes.
    pub momentum_count: usize,
    pub budgets: Vec<BudgetRole>,
    /// Whether the opened cells are part of the place, because opening one can be harmful.
    pub has_exact_locks: bool,
    /// Whether an optimal route may revisit a lock even when no pickup remains.
    pub may_revisit: bool,
}

/// How the rules use a budget. A spent budget is a resource, unless it is exact. A budget that is
/// only given is a key. Keys and exact budgets are part of the place.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BudgetRole {
    /// The most frequent trigger of a payment from it.
    pub spent: Option<PaymentTrigger>,
    pub given: bool,
    pub refilled: bool,
    /// Whether a tile can assign it an amount that does not derive from pickups or refills.
    pub is_assigned: bool,
    /// Whether a larger amount can be worse than a smaller one.
    pub is_exact: bool,
    /// The maximum amount that a door or the goal requires.
    pub max_required: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PaymentTrigger {
    FirstEntry,
    Entry,
    Move,
}

impl BudgetRole {
    pub fn is_spent(self) -> bool {
        self.spent.is_some()
    }

    pub fn is_resource(self) -> bool {
        self.is_spent() && !self.is_exact
    }

    pub fn is_key(self) -> bool {
        self.given && !self.is_spent()
    }
}

impl Layout {
    pub(super) fn spend(&mut self, payment: &IndexedAmounts, trigger: PaymentTrigger) {
        for &(budget, _) in payment {
            self.budgets[budget].spent = self.budgets[budget].spent.max(Some(trigger));
        }
    }

    pub(super) fn require(&mut self, required: &IndexedAmounts) {
        for &(budget, amount) in required {
            self.budgets[budget].max_required = self.budgets[budget].max_required.max(amount);
        }
    }

    pub(super) fn spends_any(&self, required: &IndexedAmounts) -> bool {
        required.iter().any(|&(budget, _)| self.budgets[budget].is_spent())
    }

    /// Whether the player could ever have the `required` amounts. A refill never exceeds `start`.
    pub(super) fn is_attainable(&self, required: &IndexedAmounts, start: &[u64]) -> bool {
        required
            .iter()
            .all(|&(budget, amount)| self.budgets[budget].given || amount <= start[budget])
    }

    /// Removes the requirements that every state satisfies.
    pub(super) fn remove_satisfied(&self, required: &mut IndexedAmounts, start: &[u64]) {
        required
            .retain(|&(budget, amount)| self.budgets[budget].is_spent() || amount > start[budget]);
    }
}
