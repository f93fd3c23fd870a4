//! The cause of a soft-lock.

use wayfront::grid::Position;
use wayfront::level::{Action, Direction, Event, Level, Route, Slide, Softlock, Tile};
use wayfront::message;
use wayfront::message::Message;

use super::phrases::{
    describe_amounts, describe_assignments, describe_quantity, describe_steps, format_cell,
    is_plural, join_messages,
};
use crate::routes::is_obstacle_after;

/// How the soft-lock arises, in one or two lines.
pub fn describe_softlock(level: &Level, softlock: &Softlock) -> Vec<Message> {
    let Softlock { route, drained, .. } = softlock;
    match (route.path(), drained) {
        ([.., _, _], Some(budget)) => {
            vec![message!("softlock-drained", budget, steps = describe_steps(route))]
        }
        _ => describe_final_move(level, route),
    }
}

/// The move with which `route` enters a soft-lock, and then its irreversible effect, if any.
pub fn describe_final_move(level: &Level, route: &Route) -> Vec<Message> {
    let &[.., from, to] = route.path() else {
        return vec![message!("softlock-at-start", cell = format_cell(route.path()[0]))];
    };
    let step = route.moves().len();
    let mut lines =
        vec![message!("softlock-after-move", step, from = format_cell(from), to = format_cell(to))];
    let events = &route.events()[route.events().partition_point(|event| event.step < step)..];
    lines.extend(FinalMove { level, route, events, from, to }.describe_cause());
    lines
}

struct FinalMove<'a> {
    level: &'a Level,
    route: &'a Route,
    events: &'a [Event],
    from: Position,
    to: Position,
}

/// An effect of a move, such as "opening the lock at 5,10".
struct ActionDescription<'a> {
    action: Message,
    payment: &'a [(String, u64)],
}

impl<'a> FinalMove<'a> {
    fn describe_cause(&self) -> Option<Message> {
        let mut actions =
            Vec::from_iter(self.events.iter().filter_map(|event| self.describe_event(event)));
        let movement = self.describe_movement();
        actions.extend(movement.map(|action| ActionDescription { action, payment: &[] }));
        if let [ActionDescription { action, payment }] = &actions[..]
            && let Some(remainders) = self.describe_remainders(payment)
        {
            return Some(message!("softlock-payment", action, remainders));
        }
        let actions = actions.into_iter().map(|description| description.action).collect();
        let action = join_messages("softlock-actions", actions).or_else(|| {
            self.events.iter().rev().find_map(|event| self.describe_minor_event(event))
        })?;
        Some(message!("softlock-irreversible", action))
    }

    fn describe_event(&self, event: &'a Event) -> Option<ActionDescription<'a>> {
        let (cell, amounts) = (format_cell(event.position), &event.amounts[..]);
        let action = match event.action {
            Action::Opens if self.level.get(event.position)?.solid => {
                message!("softlock-break", cell)
            }
            Action::Opens => message!("softlock-open", cell),
            Action::Pays => message!("softlock-pay", cell),
            Action::Leaps if !amounts.is_empty() => message!("softlock-paid-leap", cell),
            Action::Pushes => message!("softlock-push", cell = format_cell(event.to?)),
            Action::Sets => message!("softlock-set", cell, values = describe_assignments(amounts)?),
            Action::Toggles => {
                message!("softlock-toggle", cell, values = describe_assignments(amounts)?)
            }
            Action::Collapses => message!("softlock-collapse", cell),
            Action::Teleports => message!("softlock-teleport", cell),
            _ => return None,
        };
        let is_payment = matches!(event.action, Action::Opens | Action::Pays | Action::Leaps);
        Some(ActionDescription { action, payment: if is_payment { amounts } else { &[] } })
    }

    /// A pickup or a free leap is rarely the cause, so it is reported only if nothing else is.
    fn describe_minor_event(&self, event: &Event) -> Option<Message> {
        let [from, cell] = [self.from, event.position].map(format_cell);
        match event.action {
            Action::Takes => {
                Some(message!("softlock-take", cell, amounts = describe_amounts(&event.amounts)?))
            }
            Action::Leaps => Some(message!("softlock-leap", from, cell)),
            _ => None,
        }
    }

    /// What is left of the budgets in `payment`: "uses the last key" or "leaves only 2 bombs".
    fn describe_remainders(&self, payment: &[(String, u64)]) -> Option<Message> {
        let is_paid = |name: &str| payment.iter().any(|(paid_name, _)| paid_name == name);
        let remainders = self.route.held().iter().filter(|(name, _)| is_paid(name));
        let items = remainders.map(|(name, amount)| match *amount {
            0 => message!("softlock-exhausted", name, is_plural = is_plural(name)),
            amount => {
                let quantity = describe_quantity(name, amount);
                message!("softlock-remainder", name, amount, quantity)
            }
        });
        join_messages("softlock-remainders", items.collect())
    }

    /// Causes without an event: the reverse move is blocked, or a forced move may follow.
    fn describe_movement(&self) -> Option<Message> {
        let (source, destination) = (self.level.get(self.from)?, self.level.get(self.to)?);
        let [from, to] = [self.from, self.to].map(format_cell);
        let has_action = |action| self.events.iter().any(|event| event.action == action);
        let blocks_reverse = |directions: &[Direction]| {
            !has_action(Action::Teleports)
                && self.get_reverse_directions().any(|direction| !directions.contains(&direction))
        };
        Some(match destination.slides {
            Some(Slide::Ahead) if !has_action(Action::Leaps) => message!("softlock-ice", to),
            Some(Slide::Towards(_)) => message!("softlock-conveyor", to),
            _ if self.must_fall(destination) && has_action(Action::Leaps) => {
                message!("softlock-leap-and-fall", from)
            }
            _ if self.must_fall(destination) => message!("softlock-fall", from),
            _ if destination.leave.is_empty() => message!("softlock-dead-end", to),
            _ if blocks_reverse(&destination.leave) => message!("softlock-enter-one-way", to),
            _ if blocks_reverse(&source.enter) => message!("softlock-leave-one-way", from),
            _ if source.enclosed && !destination.enclosed => {
                message!("softlock-leave-enclosure", from)
            }
            _ => return None,
        })
    }

    /// The axis components of the reverse move.
    fn get_reverse_directions(&self) -> impl Iterator<Item = Direction> {
        let (from, to) = (self.from, self.to);
        let components = [
            (from.0 < to.0, Direction::Up),
            (from.0 > to.0, Direction::Down),
            (from.1 < to.1, Direction::Left),
            (from.1 > to.1, Direction::Right),
        ];
        components
            .into_iter()
            .filter_map(|(is_component, direction)| is_component.then_some(direction))
    }

    /// Whether gravity forces a fall from `destination`, the tile at `self.to`.
    fn must_fall(&self, destination: &Tile) -> bool {
        let position = (self.to.0 + 1, self.to.1);
        let is_free = |below: &Tile| {
            let requirements = [&below.needs, &below.only_if, &below.opens, &below.spends];
            !(below.solid || below.climb || below.enclosed)
                && requirements.iter().all(|list| list.is_empty())
                && below.enter.contains(&Direction::Down)
                && !is_obstacle_after(self.level, self.route, position)
        };
        self.level.rules().gravity
            && !destination.climb
            && destination.leave.contains(&Direction::Down)
            && self.level.get(position).is_some_and(is_free)
    }
}
