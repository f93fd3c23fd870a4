//! Validation of rules and tiles, independent of the map.

use std::collections::HashSet;

use super::rules::{Amounts, BREAKS, Rules, Tile};
use crate::message::error_message;
use crate::{Error, Result};

pub(super) fn is_valid_cost(cost: f64) -> bool {
    (0.0..=f64::MAX).contains(&cost)
}

impl Tile {
    /// Checks every constraint on a tile that depends on neither the rules nor the map.
    ///
    /// # Errors
    ///
    /// If `cost` is negative or not finite, the tile is a solid start, a portal has `slides`,
    /// `collapses` or `goal`, or a list names one budget twice.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        let name = &self.name;
        let message = if !is_valid_cost(self.cost) {
            error_message!(
                "core-level-tile-cost",
                "the cost of tile {name:?} must be finite and non-negative, got {cost}",
                name,
                cost = self.cost
            )
        } else if self.solid && self.start {
            error_message!(
                "core-level-solid-start",
                "tile {name:?} is both solid and a start",
                name
            )
        } else if self.to.is_some() && (self.slides.is_some() || self.collapses || self.goal) {
            error_message!(
                "core-level-portal-conflict",
                "tile {name:?} has `to`, so it may not have `slides`, `collapses` or `goal`",
                name
            )
        } else {
            return self.amount_lists().into_iter().try_for_each(check_unique_budgets);
        };
        Err(Error::invalid_level(message))
    }

    fn amount_lists(&self) -> [&Amounts; 6] {
        [&self.spends, &self.opens, &self.gives, &self.needs, &self.sets, &self.only_if]
    }
}

pub(super) fn validate_rules(rules: &Rules, tiles: &[Tile]) -> Result<()> {
    let costs = [
        ("step_cost", rules.step_cost),
        ("push_cost", rules.push_cost),
        ("turn_cost", rules.turn_cost),
        ("reverse_cost", rules.reverse_cost.unwrap_or(0.0)),
    ];
    if let Some((field, cost)) = costs.into_iter().find(|&(_, cost)| !is_valid_cost(cost)) {
        return Err(Error::invalid_level(error_message!(
            "core-level-rule-cost",
            "{field} must be finite and non-negative, got {cost}",
            field,
            cost
        )));
    }
    if rules.leaps.iter().any(|leap| leap.offsets.contains(&(0, 0))) {
        return Err(Error::invalid_level(error_message!(
            "core-level-zero-leap",
            "a leap offset must not be 0,0"
        )));
    }
    tiles.iter().try_for_each(Tile::validate)?;
    let mut lists = vec![&rules.budgets, &rules.step_spends, &rules.goal_holds];
    lists.extend(rules.leaps.iter().map(|leap| &leap.spends));
    lists.iter().copied().try_for_each(check_unique_budgets)?;
    lists.extend(tiles.iter().flat_map(Tile::amount_lists));

    let declared: HashSet<_> = rules.budgets.iter().map(|(name, _)| name).collect();
    let used = lists.iter().flat_map(|list| list.iter().map(|(name, _)| name));
    for name in used.chain(tiles.iter().flat_map(|tile| tile.refills.iter().chain(&tile.toggles))) {
        let is_breaks = rules.breaks.is_some() && name == BREAKS;
        if !is_breaks && !declared.contains(name) {
            return Err(Error::UnknownBudget { name: name.clone() });
        }
    }
    Ok(())
}

fn check_unique_budgets(list: &Amounts) -> Result<()> {
    let mut names = Vec::from_iter(list.iter().map(|(name, _)| name));
    names.sort();
    match names.array_windows().find(|[first, second]| first == second) {
        Some([name, _]) => Err(Error::invalid_level(error_message!(
            "core-level-duplicate-budget",
            "budget {name:?} is listed twice",
            name
        ))),
        None => Ok(()),
    }
}
