//! Messages for costs, cells and amounts, which other messages nest.

use std::fmt;

use wayfront::grid::Position;
use wayfront::level::Route;
use wayfront::message;
use wayfront::message::{Argument, Message, ToArgument};

use crate::routes::get_endpoints;

const MAX_LISTED_CELLS: usize = 8;

/// A cost that displays with at most six decimals.
#[derive(Clone, Copy)]
pub struct Cost(pub f64);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_roundable = (1e-3..1e9).contains(&self.0);
        (if is_roundable { (self.0 * 1e6).round() / 1e6 } else { self.0 }).fmt(f)
    }
}

impl ToArgument for Cost {
    /// An integer where possible, so that it can select a plural form.
    fn to_argument(&self) -> Argument {
        let text = self.to_string();
        text.parse().map_or(Argument::Text(text), Argument::Integer)
    }
}

/// Such as "3,4".
pub fn format_cell((row, column): Position) -> String {
    format!("{row},{column}")
}

/// Joins `items` with `pair_id`, a message of `first` and `second`. `None` if there are no items.
pub fn join_messages(pair_id: &'static str, mut items: Vec<Message>) -> Option<Message> {
    if items.len() <= 1 {
        return items.pop();
    }
    // Halving keeps the nesting depth logarithmic.
    let second = join_messages(pair_id, items.split_off(items.len() / 2))?;
    Some(message!(pair_id, first = join_messages(pair_id, items)?, second))
}

/// The first `MAX_LISTED_CELLS` of `positions` and the number of the others, unless it is empty.
pub fn describe_cells(positions: &[Position]) -> Option<Message> {
    let listed = positions.iter().take(MAX_LISTED_CELLS);
    let cells = listed.map(|&position| message!("answer-cell", cell = format_cell(position)));
    let cells = join_messages("answer-cell-sequence", cells.collect())?;
    let omitted_count = positions.len().saturating_sub(MAX_LISTED_CELLS);
    Some(message!("answer-cells", cells, omitted_count))
}

/// Such as "key" or "2 bombs and 1 fuel".
pub fn describe_amounts(amounts: &[(String, u64)]) -> Option<Message> {
    let items = amounts.iter().map(|(name, amount)| match amount {
        1 if !is_plural(name) && amounts.len() == 1 => {
            message!("answer-amount", name, amount, form = "bare")
        }
        _ => describe_quantity(name, *amount),
    });
    join_messages("answer-amounts", items.collect())
}

/// Such as "gate is 1 and lamp is 0".
pub fn describe_conditions(amounts: &[(String, u64)]) -> Option<Message> {
    let items = amounts.iter().map(|(name, amount)| message!("answer-condition", name, amount));
    join_messages("answer-conditions", items.collect())
}

/// Such as "gate to 1 and lamp to 0".
pub fn describe_assignments(amounts: &[(String, u64)]) -> Option<Message> {
    let items = amounts.iter().map(|(name, amount)| message!("answer-assignment", name, amount));
    join_messages("answer-and", items.collect())
}

/// Such as "2 bombs" or "1 of the bombs". The user chose `name`, so it is never inflected.
pub fn describe_quantity(name: &str, amount: u64) -> Message {
    let form = if amount == 1 && is_plural(name) { "one-of-plural" } else { "counted" };
    message!("answer-amount", name, amount, form)
}

pub fn is_plural(name: &str) -> bool {
    name.ends_with('s') && !name.ends_with("ss")
}

/// Such as "12 steps".
pub fn describe_steps(route: &Route) -> Message {
    message!("answer-steps", step_count = route.moves().len())
}

/// The cost, length and endpoints of `route`.
pub fn describe_route(route: &Route) -> Message {
    let [start, end] = get_endpoints(route).map(format_cell);
    message!("route-summary", cost = Cost(route.cost()), steps = describe_steps(route), start, end)
}
