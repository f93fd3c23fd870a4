//! The effects of a tile.

use std::collections::BTreeMap;

use wayfront::grid::Position;
use wayfront::level::{Direction, Level, Slide, Tile};
use wayfront::message;
use wayfront::message::Message;

use super::phrases::{
    Cost, describe_amounts, describe_assignments, describe_cells, describe_conditions,
    join_messages,
};
use crate::tiles::is_restricted;

/// The name and the effects of `tile`.
pub fn describe_tile(tile: &Tile) -> Message {
    let mut effects = describe_budget_effects(tile);
    effects.extend(tile.to.as_ref().map(|destination| message!("effect-portal", destination)));
    effects.extend(tile.slides.map(|slide| match slide {
        Slide::Towards(direction) => {
            message!("effect-conveyor", direction = describe_direction(&direction))
        }
        _ => message!("effect-ice"),
    }));
    if tile.enter == tile.leave {
        effects.extend(describe_restriction("cross", &tile.enter));
    } else {
        effects.extend(describe_restriction("enter", &tile.enter));
        effects.extend(describe_restriction("leave", &tile.leave));
    }
    effects.extend((tile.cost != 1.0).then(|| message!("effect-cost", cost = Cost(tile.cost))));
    let flags = [
        (tile.solid, "effect-solid"),
        (tile.enclosed, "effect-enclosed"),
        (tile.joined, "effect-joined"),
        (tile.collapses, "effect-collapses"),
        (tile.climb, "effect-climb"),
        (tile.r#box, "effect-box"),
        (tile.target, "effect-target"),
    ];
    effects.extend(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, id)| message!(id)));
    if effects.is_empty() {
        effects.push(message!("effect-none"));
    }
    message!("effect-list", name = tile.name, effects)
}

fn describe_budget_effects(tile: &Tile) -> Vec<Message> {
    let mut effects = Vec::new();
    for (id, amounts) in [
        ("effect-needs", &tile.needs),
        ("effect-spends", &tile.spends),
        ("effect-opens", &tile.opens),
        ("effect-gives", &tile.gives),
    ] {
        effects.extend(describe_amounts(amounts).map(|amounts| message!(id, amounts)));
    }
    effects.extend(tile.refills.iter().map(|budget| message!("effect-refills", budget)));
    let conditions = describe_conditions(&tile.only_if);
    effects.extend(conditions.map(|conditions| message!("effect-only-if", conditions)));
    effects.extend(describe_assignments(&tile.sets).map(|values| message!("effect-sets", values)));
    effects.extend(tile.toggles.iter().map(|budget| message!("effect-toggles", budget)));
    effects
}

/// `movement` is the selector key "enter", "leave" or "cross".
fn describe_restriction(movement: &str, allowed: &[Direction]) -> Option<Message> {
    is_restricted(allowed).then(|| {
        match join_messages("effect-directions", allowed.iter().map(describe_direction).collect()) {
            Some(directions) => message!("effect-one-way", movement, directions),
            None => message!("effect-no-direction", movement),
        }
    })
}

fn describe_direction(direction: &Direction) -> Message {
    match direction {
        Direction::Up => message!("effect-up"),
        Direction::Down => message!("effect-down"),
        Direction::Left => message!("effect-left"),
        Direction::Right => message!("effect-right"),
    }
}

/// Groups `positions` by tile, and describes each group.
pub fn describe_cells_by_tile(level: &Level, positions: &[Position]) -> Vec<Message> {
    let mut groups = BTreeMap::<u16, Vec<Position>>::new();
    for &(row, column) in positions {
        let tile_index = level.cells()[row * level.columns() + column];
        groups.entry(tile_index).or_default().push((row, column));
    }
    Vec::from_iter(groups.into_iter().filter_map(|(tile_index, group)| {
        let tile = describe_tile(&level.tiles()[usize::from(tile_index)]);
        Some(message!("effect-at-cells", cells = describe_cells(&group)?, tile))
    }))
}
