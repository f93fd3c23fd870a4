//! The events of a route.

use serde::Serialize;
use wayfront::level::{Action, Event, Level, Route};
use wayfront::message;
use wayfront::message::Message;

use super::phrases::{describe_amounts, describe_assignments, describe_conditions, format_cell};
use crate::Language;
use crate::routes::group_events;

/// A run of events as text. A step is identified by the path index of its destination.
#[derive(Serialize)]
pub struct EventLine {
    pub step: usize,
    pub last_step: usize,
    pub text: String,
}

/// A line for each run of `group_events`.
pub fn format_events(
    level: &Level,
    route: &Route,
    language: Language,
) -> impl Iterator<Item = EventLine> {
    group_events(route).map(move |run| EventLine {
        step: run[0].step,
        last_step: run[run.len() - 1].step,
        text: language.format(&describe_event_run(level, run)),
    })
}

/// The action, cells and steps of a run of `group_events`.
pub fn describe_event_run(level: &Level, run: &[Event]) -> Message {
    let action = describe_action(level, run);
    match run {
        [first, .., last] => {
            message!("event-at-steps", first_step = first.step, last_step = last.step, action)
        }
        _ => message!("event-at-step", step = run[0].step, action),
    }
}

fn describe_action(level: &Level, run: &[Event]) -> Message {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    let [first_cell, cell, destination] =
        [first.position, last.position, last.to.unwrap_or(last.position)].map(format_cell);
    let with_amounts = |id| match describe_amounts(&last.amounts) {
        Some(amounts) => message!(id, cell, amounts),
        None => message!(id, cell, amounts = ""),
    };
    let with_values = |id| match describe_assignments(&last.amounts) {
        Some(values) => message!(id, cell, values),
        None => message!(id, cell, values = ""),
    };
    match last.action {
        Action::Leaps if last.amounts.is_empty() => message!("event-leap", cell),
        Action::Leaps => with_amounts("event-paid-leap"),
        Action::Passes => describe_pass(level, last),
        Action::Opens => with_amounts("event-open"),
        Action::Takes => with_amounts("event-take"),
        Action::Refills if last.amounts.is_empty() => message!("event-refill", cell),
        Action::Refills => with_amounts("event-regain"),
        Action::Slides => message!("event-slide", cell),
        Action::Falls => message!("event-fall", cell),
        Action::Pushes => message!("event-push", first_cell, destination),
        Action::Sets => with_values("event-set"),
        Action::Toggles => with_values("event-toggle"),
        Action::Collapses => message!("event-collapse", count = run.len(), first_cell, cell),
        Action::Teleports => message!("event-teleport", cell, destination),
        _ => with_amounts("event-pay"),
    }
}

/// `event.amounts` lists the tile's `needs` and then its `only_if`.
fn describe_pass(level: &Level, event: &Event) -> Message {
    let condition_count = level.get(event.position).map_or(0, |tile| tile.only_if.len());
    let (needs, only_if) =
        event.amounts.split_at(event.amounts.len().saturating_sub(condition_count));
    let cell = format_cell(event.position);
    match (describe_amounts(needs), describe_conditions(only_if)) {
        (None, None) => message!("event-pass", cell),
        (Some(amounts), None) => message!("event-pass-holding", cell, amounts),
        (None, Some(conditions)) => message!("event-pass-while", cell, conditions),
        (Some(amounts), Some(conditions)) => {
            message!("event-pass-holding-while", cell, amounts, conditions)
        }
    }
}
