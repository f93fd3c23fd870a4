//! Merges all the parts on a cell into one tile.

use std::collections::{HashMap, HashSet};

use wayfront::level::{Amounts, Direction, Tile};
use wayfront::message;

use crate::{MapOptions, Message};

pub(super) fn is_single_use(tile: &Tile) -> bool {
    !tile.opens.is_empty() || !tile.gives.is_empty()
}

pub(super) fn has_effect(tile: &Tile) -> bool {
    *tile != Tile::new(&tile.name)
}

/// Whether omitting `tile` could change a result, even if no route passes its cell.
pub(super) fn is_essential(tile: &Tile, options: &MapOptions) -> bool {
    let changes_budgets = !tile.gives.is_empty()
        || !tile.refills.is_empty()
        || !tile.sets.is_empty()
        || !tile.toggles.is_empty();
    let is_endpoint = (tile.start && options.from.is_none()) || (tile.goal && options.to.is_none());
    changes_budgets || is_endpoint || tile.r#box || tile.target || tile.to.is_some()
}

/// Whether `tile` can block a move, so that its rasterized shape must have no gap.
pub(super) fn is_barrier(tile: &Tile) -> bool {
    tile.solid || !tile.opens.is_empty() || !tile.needs.is_empty() || !tile.only_if.is_empty()
}

/// The tile with the effects of all `parts`, which are ordered from the top down. `Err` describes
/// a conflict between two of them. `destinations` are the names that portals lead to.
pub(super) fn merge_parts(parts: &[&Tile], destinations: &HashSet<&str>) -> Result<Tile, Message> {
    let find = |predicate: fn(&Tile) -> bool| parts.iter().copied().find(|part| predicate(part));
    let mut destination_parts =
        parts.iter().copied().filter(|part| destinations.contains(&*part.name));
    let destination = destination_parts.next();
    if let Some((first, other)) = destination.zip(
        destination_parts.find(|part| Some(&part.name) != destination.map(|first| &first.name)),
    ) {
        return Err(message!("editor-merge-destinations", first = first.name, other = other.name));
    }
    let named =
        destination.or_else(|| find(|part| part.to.is_some())).or_else(|| find(is_single_use));
    let named = named.or_else(|| find(has_effect)).unwrap_or(parts[0]);
    let mut tile = Tile::new(&named.name);
    for part in parts {
        tile.solid |= part.solid;
        tile.start |= part.start;
        tile.goal |= part.goal;
        tile.enclosed |= part.enclosed;
        tile.collapses |= part.collapses;
        tile.r#box |= part.r#box;
        tile.target |= part.target;
        tile.climb |= part.climb;
        tile.toggles.extend(part.toggles.iter().cloned());
        merge_amounts(&mut tile.spends, &part.spends, u64::saturating_add);
        merge_amounts(&mut tile.opens, &part.opens, u64::saturating_add);
        merge_amounts(&mut tile.gives, &part.gives, u64::saturating_add);
        merge_amounts(&mut tile.needs, &part.needs, u64::max);
        for budget in &part.refills {
            if !tile.refills.contains(budget) {
                tile.refills.push(budget.clone());
            }
        }
    }
    tile.start &= !tile.solid;
    tile.cost = merge_exclusive(parts, "cost", |part| part.cost)?;
    tile.to = merge_exclusive(parts, "to", |part| part.to.clone())?;
    tile.slides = merge_exclusive(parts, "slides", |part| part.slides)?;
    tile.sets = merge_exclusive_amounts(parts, "sets", |part| &part.sets)?;
    tile.only_if = merge_exclusive_amounts(parts, "only_if", |part| &part.only_if)?;
    tile.enter = intersect_directions(parts, "enter", |part| &part.enter)?;
    tile.leave = intersect_directions(parts, "leave", |part| &part.leave)?;
    if let [first, other, ..] = Vec::from_iter(parts.iter().filter(|part| part.r#box))[..] {
        return Err(message!("editor-merge-boxes", first = first.name, other = other.name));
    }
    if let Some(portal) = find(|part| part.to.is_some()) {
        // Each part is valid by itself, so only the portal's `to` can invalidate it.
        let conflicts_with_portal = |part: &Tile| {
            let mut combined = part.clone();
            combined.to.clone_from(&portal.to);
            combined.validate().is_err()
        };
        if let Some(other) = parts.iter().find(|part| conflicts_with_portal(part)) {
            return Err(message!("editor-merge-portal", portal = portal.name, other = other.name));
        }
    }
    if let Some(joined) = find(|part| part.joined && is_single_use(part)) {
        if (&joined.opens, &joined.gives) != (&tile.opens, &tile.gives) {
            let name = &joined.name;
            return Err(message!("editor-merge-joined", name));
        }
        tile.joined = true;
    }
    Ok(tile)
}

/// Adds `amounts` to `total`, applying `combine` to the values of a budget that is in both.
pub(super) fn merge_amounts(total: &mut Amounts, amounts: &Amounts, combine: fn(u64, u64) -> u64) {
    for (budget, amount) in amounts {
        match total.iter_mut().find(|(name, _)| name == budget) {
            Some((_, existing)) => *existing = combine(*existing, *amount),
            None => total.push((budget.clone(), *amount)),
        }
    }
}

/// The value of a single-valued `key`. All parts that do not have the default must agree.
fn merge_exclusive<T: PartialEq>(
    parts: &[&Tile],
    key: &str,
    get_value: fn(&Tile) -> T,
) -> Result<T, Message> {
    let default = get_value(&Tile::default());
    let mut setters = parts.iter().filter(|part| get_value(part) != default);
    let Some(first) = setters.next() else { return Ok(default) };
    match setters.find(|other| get_value(other) != get_value(first)) {
        Some(other) => Err(describe_conflict(first, other, key)),
        None => Ok(get_value(first)),
    }
}

/// The amounts of all parts, which must be the same for any one budget.
fn merge_exclusive_amounts(
    parts: &[&Tile],
    key: &str,
    get_value: fn(&Tile) -> &Amounts,
) -> Result<Amounts, Message> {
    let (mut merged, mut setters) = (Amounts::new(), HashMap::new());
    for &part in parts {
        for (budget, amount) in get_value(part) {
            match setters.insert(budget, (part, amount)) {
                None => merged.push((budget.clone(), *amount)),
                Some((first, existing)) if existing != amount => {
                    return Err(describe_conflict(first, part, key));
                }
                Some(_) => {}
            }
        }
    }
    Ok(merged)
}

/// The directions that all parts allow. An empty result is a conflict unless one part allows none.
fn intersect_directions(
    parts: &[&Tile],
    key: &str,
    get_value: fn(&Tile) -> &Vec<Direction>,
) -> Result<Vec<Direction>, Message> {
    let all_directions = get_value(&Tile::default()).clone();
    let mut common = all_directions.clone();
    let mut restricting = parts
        .iter()
        .filter(|part| all_directions.iter().any(|direction| !get_value(part).contains(direction)));
    restricting
        .clone()
        .for_each(|part| common.retain(|direction| get_value(part).contains(direction)));
    let is_conflict = common.is_empty() && parts.iter().all(|part| !get_value(part).is_empty());
    match restricting.next().zip(restricting.next_back()).filter(|_| is_conflict) {
        Some((first, last)) => Err(describe_conflict(first, last, key)),
        None => Ok(common),
    }
}

fn describe_conflict(first: &Tile, other: &Tile, key: &str) -> Message {
    message!("editor-merge-conflict", key, first = first.name, other = other.name)
}
