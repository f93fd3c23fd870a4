//! A route as the page steps through it.

use serde::Serialize;
use wayfront::grid::Position;
use wayfront::level::{Action, Level, Route};
use wayfront_report::describe::{EventLine, format_events};
use wayfront_report::level::data::Event;

use crate::reply::Localized;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RouteSteps<'a> {
    /// The `kind` of `Route` in `playground/messages.d.ts`.
    kind: &'static str,
    path: &'a [Position],
    events: Vec<Event<'a>>,
    lines: Localized<Vec<EventLine>>,
    /// Each budget, and its amount after every step, the start included.
    budget_amounts: Vec<(String, Vec<u64>)>,
}

impl<'a> RouteSteps<'a> {
    pub fn new(kind: &'static str, level: &Level, route: &'a Route) -> Self {
        Self {
            kind,
            path: route.path(),
            events: route.events().iter().map(Event::from).collect(),
            lines: Localized::new(|language| format_events(level, route, language).collect()),
            budget_amounts: track_budgets(level, route),
        }
    }
}

fn track_budgets(level: &Level, route: &Route) -> Vec<(String, Vec<u64>)> {
    let track_budget = |(budget, mut held): (String, u64)| {
        let find_amount = |amounts: &[(String, u64)]| {
            amounts.iter().find(|(name, _)| *name == budget).map(|&(_, amount)| amount)
        };
        let (mut amounts, mut events) = (vec![held], route.events());
        for step in 1..route.path().len() {
            let step_events;
            (step_events, events) =
                events.split_at(events.partition_point(|event| event.step <= step));
            if !step_events
                .iter()
                .any(|event| matches!(event.action, Action::Slides | Action::Falls))
            {
                held -= find_amount(&level.rules().step_spends).unwrap_or(0);
            }
            for event in step_events {
                held = match (event.action, find_amount(&event.amounts)) {
                    (Action::Leaps | Action::Pays | Action::Opens, Some(paid)) => held - paid,
                    (Action::Takes | Action::Refills, Some(gained)) => held.saturating_add(gained),
                    (Action::Sets | Action::Toggles, Some(value)) => value,
                    _ => held,
                };
            }
            amounts.push(held);
        }
        (budget, amounts)
    };
    level.budgets().into_iter().map(track_budget).collect()
}

#[cfg(test)]
mod tests {
    use wayfront::level::Router;

    use super::*;
    use crate::palette::tests::generate_level;

    #[test]
    fn a_route_into_a_softlock_ends_with_the_amounts_that_the_audit_reports() {
        let mut changed_count = 0;
        for seed in 0..600 {
            let (level, rules) = generate_level(seed);
            let audit = Router::new(&level).audit().unwrap().found().unwrap();
            let Some(softlock) = audit.softlock else { continue };
            for (budget, amounts) in track_budgets(&level, &softlock.route) {
                let expected = softlock.held.iter().find(|(name, _)| *name == budget);
                let last = amounts[softlock.route.moves().len()];
                assert_eq!(last, expected.map_or(0, |&(_, amount)| amount), "{seed}\n{rules}");
                changed_count += usize::from(last != amounts[0]);
            }
        }
        assert!(changed_count > 30, "{changed_count}");
    }
}
