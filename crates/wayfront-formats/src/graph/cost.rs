//! The choice of the default cost column, which readers put first.

use wayfront::message;

use super::cell::is_same_name;
use super::identifier::is_identifier;
use crate::{Error, Note};

/// The names that make a column the default cost in every format.
const COST_NAMES: [&str; 2] = ["weight", "cost"];
/// The default cost of a graph with attributes that has none of those, by OSMnx's convention.
pub(super) const FALLBACK_COSTS: &[&str] = &["length"];
/// Words in a column's name which suggest that it is the cost.
const COST_WORDS: [&str; 5] = ["weight", "cost", "length", "distance", "dist"];

/// The rank of a name that is neither a cost nor an identifier.
pub(super) const UNNAMED_RANK: usize = usize::MAX - 1;

pub(super) fn is_cost_name(name: &str) -> bool {
    COST_NAMES.iter().any(|cost| is_same_name(cost, name))
}

/// Attributes have no order, so the one with the lowest rank is the cost: `weight`, `cost`, the
/// format's `fallbacks`, and then any other. An identifier has no rank.
pub(super) fn get_rank(name: &str, fallbacks: &[&str]) -> Option<usize> {
    let index = COST_NAMES.iter().chain(fallbacks).position(|cost| is_same_name(cost, name));
    index.or_else(|| (!is_identifier(name)).then_some(UNNAMED_RANK))
}

/// The index of the default cost among a table's columns: the first named `weight` or `cost`, or
/// else the first that is not an identifier. With none, the cost is `hops`.
pub fn choose_cost(names: &[impl AsRef<str>]) -> Option<usize> {
    let names = || names.iter().map(AsRef::as_ref);
    names().position(is_cost_name).or_else(|| names().position(|name| !is_identifier(name)))
}

/// The note for a table whose first column is the cost, though another is named like one.
pub(super) fn make_default_cost_note(file: &str, columns: &[&str]) -> Option<Note> {
    let has_cost_word = |name: &str| {
        let lowercase_name = name.to_lowercase();
        lowercase_name
            .split(|character: char| !character.is_alphabetic())
            .any(|word| COST_WORDS.contains(&word))
    };
    let (first, rest) = columns.split_first().filter(|(first, _)| !has_cost_word(first))?;
    let other = rest.iter().find(|name| has_cost_word(name) && !is_identifier(name))?;
    Some(Note::in_file(file, message!("graph-default-column", first, other)))
}

/// Adds the workaround for an error in the default cost column.
pub(super) fn add_minimize_help(error: Error) -> Error {
    error.or_help(message!("graph-other-cost-help"))
}
