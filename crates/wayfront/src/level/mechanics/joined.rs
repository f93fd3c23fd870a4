//! `Tile::joined` and editor objects: *groups* of cells that are opened or collected together.
//!
//! The `opens` and `gives` of a grouped cell are split into one effect for each of its groups. The
//! remainder that belongs to no object is also a group, of that cell alone unless it is joined.

use std::collections::{BTreeMap, HashMap};

use super::definition::{Definition, Properties};
use crate::level::model::{
    BudgetIndices, CompiledRules, CompiledTile, Groups, IndexedAmounts, Level, MapChange, Object,
    STEPS, offset_position,
};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: false,
        acts_on_first_entry: true,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: is_used,
    is_in_rules: |_| false,
    // A route may cross one group twice without revisiting a cell.
    add_state: |rules, layout| layout.may_revisit |= rules.passable_tiles().any(is_used),
    // The return path may cross a start that was never opened, which `locks` checks.
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

fn is_used(tile: &CompiledTile) -> bool {
    tile.is_shared && tile.has_one_time_effect()
}

/// Finds the groups, and appends their effects to `tiles`.
pub fn find_groups(
    level: &Level,
    indices: &BudgetIndices,
    tiles: &mut Vec<CompiledTile>,
) -> Groups {
    let (mut groups, mut effect_indices) = (Groups::default(), HashMap::new());
    let tile_index = |cell: u32| usize::from(level.cells[cell as usize]);
    let mut add_group = |groups: &mut Groups,
                         tiles: &mut Vec<CompiledTile>,
                         opens: IndexedAmounts,
                         gives: IndexedAmounts,
                         cells: Vec<u32>| {
        let effect_index =
            *effect_indices.entry((opens.clone(), gives.clone())).or_insert_with(|| {
                tiles.push(CompiledTile {
                    passable: true,
                    is_shared: true,
                    opens,
                    gives,
                    ..CompiledTile::default()
                });
                tiles.len() - 1
            });
        for &cell in &cells {
            tiles[tile_index(cell)].is_shared = true;
            groups.groups_by_cell.entry(cell).or_default().push(groups.groups.len() as u32);
        }
        groups.groups.push((effect_index, cells));
    };

    // Each cell's remaining amounts. The map is ordered, so that group indices are
    // deterministic.
    let mut remainders = BTreeMap::new();
    let own_effect = |tiles: &[CompiledTile], cell| {
        (tiles[tile_index(cell)].opens.clone(), tiles[tile_index(cell)].gives.clone())
    };
    for Object { opens, gives, cells } in &level.objects {
        let amounts = (indices.resolve_nonzero(opens), indices.resolve_nonzero(gives));
        let cells = Vec::from_iter(cells.iter().map(|&position| level.index(position) as u32));
        for &cell in &cells {
            let remainder = remainders.entry(cell).or_insert_with(|| own_effect(tiles, cell));
            subtract(&mut remainder.0, &amounts.0);
            subtract(&mut remainder.1, &amounts.1);
        }
        add_group(&mut groups, tiles, amounts.0, amounts.1, cells);
    }
    let is_joined = |tile: usize| level.tiles[tile].joined && tiles[tile].has_one_time_effect();
    let len = if (0..level.tiles.len()).any(is_joined) { level.cells.len() as u32 } else { 0 };
    for cell in (0..len).filter(|&cell| is_joined(tile_index(cell))) {
        remainders.entry(cell).or_insert_with(|| own_effect(tiles, cell));
    }

    while let Some((first, amounts)) = remainders.pop_first() {
        let (tile, mut cells, mut head) = (&level.tiles[tile_index(first)], vec![first], 0);
        while let Some(&cell) = cells.get(head).filter(|_| tile.joined) {
            let neighbors = STEPS[..4]
                .iter()
                .map(|&step| offset_position(level.position(cell as usize), step, 1));
            for next in neighbors
                .filter_map(|position| level.checked_index(position))
                .map(|cell| cell as u32)
            {
                let other = &level.tiles[tile_index(next)];
                if other.joined
                    && other.name == tile.name
                    && remainders.get(&next) == Some(&amounts)
                {
                    remainders.remove(&next);
                    cells.push(next);
                }
            }
            head += 1;
        }
        if !(amounts.0.is_empty() && amounts.1.is_empty()) {
            add_group(&mut groups, tiles, amounts.0, amounts.1, cells);
        }
    }
    groups
}

fn subtract(from: &mut IndexedAmounts, amounts: &IndexedAmounts) {
    for &(budget, amount) in amounts {
        from.iter_mut()
            .filter(|entry| entry.0 == budget)
            .take(1)
            .for_each(|entry| entry.1 -= amount);
    }
    from.retain(|entry| entry.1 > 0);
}

impl CompiledRules<'_> {
    /// The effects of the first entry to `cell`, each with the change that records it.
    #[inline]
    pub fn one_time_effects(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = (MapChange, &CompiledTile)> {
        let (tile, cells) = (self.tile(cell), self.level.cells.len() as u32);
        let groups =
            tile.is_shared.then(|| self.groups.groups_by_cell.get(&(cell as u32))).flatten();
        let own_effect = groups.is_none().then_some((cell as u32, tile));
        let shared = groups
            .into_iter()
            .flatten()
            .map(move |&group| (cells + group, self.one_time_effect(cells + group)));
        own_effect
            .into_iter()
            .chain(shared)
            .filter(|effect| effect.1.has_one_time_effect())
            .map(|(index, effect)| (MapChange::Used(index), effect))
    }

    /// The effect of the cell or group that the value of a [`MapChange::Used`] identifies.
    #[inline]
    pub fn one_time_effect(&self, index: u32) -> &CompiledTile {
        match (index as usize).checked_sub(self.level.cells.len()) {
            Some(group) => &self.tiles[self.groups.groups[group].0],
            None => self.tile(index as usize),
        }
    }

    /// The cells that the value of a [`MapChange::Used`] identifies.
    pub fn list_cells(&self, index: u32) -> Vec<u32> {
        let group = (index as usize).checked_sub(self.level.cells.len());
        group.map_or_else(|| vec![index], |group| self.groups.groups[group].1.clone())
    }
}
