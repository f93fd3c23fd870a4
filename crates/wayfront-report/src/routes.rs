//! Queries on a route that text and pictures share.

use std::collections::BTreeSet;

use wayfront::graph::{self, Value};
use wayfront::grid::Position;
use wayfront::level::{Action, Event, Level, Route};

/// The first and last cells.
pub fn get_endpoints(route: &Route) -> [Position; 2] {
    [route.path()[0], route.path()[route.moves().len()]]
}

/// Groups the events into runs. A slide, fall, push or collapse over consecutive steps is one run.
pub fn group_events(route: &Route) -> impl Iterator<Item = &[Event]> {
    route.events().chunk_by(|previous, next| {
        let can_continue = match next.action {
            Action::Slides | Action::Falls | Action::Collapses => true,
            Action::Pushes => previous.to == Some(next.position),
            _ => false,
        };
        can_continue && previous.action == next.action && previous.step + 1 == next.step
    })
}

/// The source and destination cells of each event with `action`.
pub fn find_displacements(
    route: &Route,
    action: Action,
) -> impl Iterator<Item = (Position, Position)> {
    let events = route.events().iter().filter(move |event| event.action == action);
    events.filter_map(|event| Some((event.position, event.to?)))
}

/// The final positions of the boxes that `route` pushes.
pub fn find_pushed_boxes(route: &Route) -> Vec<Position> {
    let mut boxes = BTreeSet::new();
    for (from, to) in find_displacements(route, Action::Pushes) {
        boxes.remove(&from);
        boxes.insert(to);
    }
    boxes.into_iter().collect()
}

/// Whether `position` has a box or has collapsed at the end of `route`.
pub fn is_obstacle_after(level: &Level, route: &Route, position: Position) -> bool {
    let has_box = level.get(position).is_some_and(|tile| tile.r#box);
    route.events().iter().fold(has_box, |is_obstacle, event| match event.action {
        Action::Pushes if event.to == Some(position) => true,
        Action::Pushes if event.position == position => false,
        Action::Collapses if event.position == position => true,
        _ => is_obstacle,
    })
}

/// The sum of `column` along a route in a graph.
pub fn get_column_sum(route: &graph::Route, column: &str) -> Value {
    route.spent().iter().find(|(name, _)| name == column).map_or(Value::default(), |sum| sum.1)
}
