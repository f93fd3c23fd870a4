//! The keys of each rules table, and the fields that they set.
//!
//! The rules reader and writer, the suggestions and the stored format all use these lists. The
//! stored format serializes the keys in list order, from each key's `min_version` on.

use wayfront::level::{Amounts, Corners, Direction, Leap, Rules, Slide, Tile};

/// A key's name, its `min_version` (the first stored version that contains it), and its field.
pub(crate) type Key<'a> = (&'static str, u16, Field<'a>);

/// A mutable reference to a field, tagged with its type.
#[derive(PartialEq)]
pub(crate) enum Field<'a> {
    Flag(&'a mut bool),
    Cost(&'a mut f64),
    Amounts(&'a mut Amounts),
    Budgets(&'a mut Vec<String>),
    Offsets(&'a mut Vec<(i32, i32)>),
    OptionalCost(&'a mut Option<f64>),
    Direction(&'a mut Option<Direction>),
    Directions(&'a mut Vec<Direction>),
    Slide(&'a mut Option<Slide>),
    /// The name of a tile.
    Tile(&'a mut Option<String>),
}

/// The stored format serializes each value of this and the following tables as its index.
pub(crate) const CORNERS: [(&str, Corners); 3] =
    [("never", Corners::Never), ("one", Corners::One), ("always", Corners::Always)];

pub(crate) const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

pub(crate) const SLIDES: [(&str, Slide); 5] = [
    ("ahead", Slide::Ahead),
    ("up", Slide::Towards(Direction::Up)),
    ("down", Slide::Towards(Direction::Down)),
    ("left", Slide::Towards(Direction::Left)),
    ("right", Slide::Towards(Direction::Right)),
];

pub(crate) fn list_tile_keys(tile: &mut Tile) -> Vec<Key<'_>> {
    vec![
        ("solid", 1, Field::Flag(&mut tile.solid)),
        ("start", 1, Field::Flag(&mut tile.start)),
        ("goal", 1, Field::Flag(&mut tile.goal)),
        ("enclosed", 1, Field::Flag(&mut tile.enclosed)),
        ("cost", 1, Field::Cost(&mut tile.cost)),
        ("spends", 1, Field::Amounts(&mut tile.spends)),
        ("opens", 1, Field::Amounts(&mut tile.opens)),
        ("gives", 1, Field::Amounts(&mut tile.gives)),
        ("needs", 1, Field::Amounts(&mut tile.needs)),
        ("refills", 1, Field::Budgets(&mut tile.refills)),
        ("joined", 2, Field::Flag(&mut tile.joined)),
        ("enter", 2, Field::Directions(&mut tile.enter)),
        ("leave", 2, Field::Directions(&mut tile.leave)),
        ("to", 2, Field::Tile(&mut tile.to)),
        ("slides", 2, Field::Slide(&mut tile.slides)),
        ("toggles", 2, Field::Budgets(&mut tile.toggles)),
        ("sets", 2, Field::Amounts(&mut tile.sets)),
        ("only_if", 2, Field::Amounts(&mut tile.only_if)),
        ("collapses", 2, Field::Flag(&mut tile.collapses)),
        ("box", 2, Field::Flag(&mut tile.r#box)),
        ("target", 2, Field::Flag(&mut tile.target)),
        ("climb", 2, Field::Flag(&mut tile.climb)),
    ]
}

pub(crate) fn list_step_keys(rules: &mut Rules) -> Vec<Key<'_>> {
    vec![
        ("spends", 1, Field::Amounts(&mut rules.step_spends)),
        ("turn_cost", 1, Field::Cost(&mut rules.turn_cost)),
        ("cost", 2, Field::Cost(&mut rules.step_cost)),
        ("push_cost", 2, Field::Cost(&mut rules.push_cost)),
        ("facing", 2, Field::Direction(&mut rules.facing)),
        ("reverse_cost", 2, Field::OptionalCost(&mut rules.reverse_cost)),
    ]
}

pub(crate) fn list_leap_keys(leap: &mut Leap) -> Vec<Key<'_>> {
    vec![
        ("offsets", 1, Field::Offsets(&mut leap.offsets)),
        ("spends", 1, Field::Amounts(&mut leap.spends)),
        ("clear", 2, Field::Offsets(&mut leap.clear)),
    ]
}

pub(crate) fn list_goal_keys(rules: &mut Rules) -> Vec<Key<'_>> {
    vec![
        ("holds", 1, Field::Amounts(&mut rules.goal_holds)),
        ("covered", 2, Field::Flag(&mut rules.goal_covered)),
        ("at_rest", 2, Field::Flag(&mut rules.goal_at_rest)),
    ]
}
