//! Variants of the rules with one budget changed.

use crate::level::model::{CompiledRules, IndexedAmounts};

impl CompiledRules<'_> {
    fn payments(&mut self) -> impl Iterator<Item = &mut IndexedAmounts> {
        let tiles = self.tiles.iter_mut().flat_map(|tile| [&mut tile.spends, &mut tile.opens]);
        tiles.chain(self.moves.iter_mut().map(|movement| &mut movement.spends))
    }

    /// A copy in which `budget` starts at `amount`.
    pub fn with_start_amount(&self, budget: usize, amount: u64) -> Self {
        let mut rules = self.clone();
        rules.start[budget] = amount;
        rules
    }

    /// A copy in which `budget` is never exhausted.
    pub fn with_unlimited_budget(&self, budget: usize) -> Self {
        let mut rules = self.with_start_amount(budget, u64::MAX);
        // A closed lock stops a forced step regardless of the budget, so locks must remain.
        let locks = Vec::from_iter(self.tiles.iter().map(|tile| tile.opens.clone()));
        rules.payments().for_each(|payment| payment.retain(|&(paid, _)| paid != budget));
        for (tile, opens) in rules.tiles.iter_mut().zip(locks).filter(|_| self.has_forced_moves()) {
            tile.opens = opens;
        }
        rules
    }

    /// A copy in which at most `limit` can be paid from `budget` in total, regardless of what is
    /// regained.
    pub fn with_spending_limit(&self, budget: usize, limit: u64) -> Self {
        let role = self.layout().budgets[budget];
        if !role.given && !role.refilled && !role.is_exact && role.max_required == 0 {
            return self.with_start_amount(budget, limit);
        }
        // Add a counter that is charged with every payment from `budget`, and never regained.
        let (mut rules, spending_counter) = (self.clone(), self.start.len());
        rules.spending_counter = Some(spending_counter);
        rules.start.push(limit);
        rules.names.push(String::new());
        for payment in rules.payments() {
            let paid = payment.iter().filter(|&&(paid, _)| paid == budget);
            payment.extend(paid.map(|&(_, amount)| (spending_counter, amount)).collect::<Vec<_>>());
        }
        rules
    }
}
