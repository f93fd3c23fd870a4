//! A level with a route, a route into a soft-lock, or the diagnosis of why it is unsolvable.

use std::collections::BTreeSet;

use wayfront::grid::Position;
use wayfront::level::{Action, Diagnosis, Event, Level, Route, Softlock};

use wayfront::message;
use wayfront::message::Message;

use super::canvas::GridCanvas;
use super::palette::{BOX, Palette};
use super::scene::{
    Color, EVENT_MARKER, GOAL_MARKER, LANGUAGE, MARGIN, Marker, MarkerShape, OPEN, ROUTE, START,
    START_MARKER, Scene, blend_colors,
};
use super::symbols;
use crate::describe::{
    Cost, describe_diagnosis, describe_event_run, describe_softlock, describe_steps,
};
use crate::localize;
use crate::routes::{find_displacements, find_pushed_boxes, get_endpoints, group_events};

const ERROR_COLOR: Color = [190, 30, 70];
const ERROR_MARKER: Marker = Marker::new(MarkerShape::Diamond, ERROR_COLOR);
const BOX_MARKER: Marker = Marker::new(MarkerShape::Square, BOX);
/// The maximum number of lines of text below the map.
const MAX_LINES: usize = 12;

/// A route with its events.
pub fn draw_route(level: &Level, route: &Route) -> Scene {
    let [_, end] = get_endpoints(route);
    let goals = if level.goals().contains(&end) { level.goals() } else { &[end] };
    draw_route_with_events(level, route, goals, None)
}

/// The route into a soft-lock.
pub fn draw_softlock(level: &Level, softlock: &Softlock) -> Scene {
    draw_route_with_events(
        level,
        &softlock.route,
        level.goals(),
        Some(describe_softlock(level, softlock)),
    )
}

/// `softlock_lines` describe the soft-lock in which `route` ends, if any.
fn draw_route_with_events(
    level: &Level,
    route: &Route,
    goals: &[Position],
    softlock_lines: Option<Vec<Message>>,
) -> Scene {
    let palette = Palette::new(level);
    let mut canvas =
        GridCanvas::new(level.rows(), level.columns(), |position| palette.get_color(position));
    palette.draw_symbols(&mut canvas);
    let boxes = find_pushed_boxes(route);
    canvas.draw_markers(boxes.iter().copied(), boxes.len(), BOX_MARKER);
    boxes.iter().for_each(|&position| canvas.draw_symbol(position, &symbols::build_box_symbol()));
    draw_path(&mut canvas, route);
    let (events, [start, end]) = (Vec::from_iter(group_events(route)), get_endpoints(route));
    let get_final_cell = |run: &[Event]| run[run.len() - 1].position;
    canvas.draw_markers(events.iter().map(|run| get_final_cell(run)), events.len(), EVENT_MARKER);
    canvas.draw_markers(goals.iter().copied(), goals.len(), GOAL_MARKER);
    canvas.draw_markers([start], 1, START_MARKER);

    // A cell has one number, however often the route comes back to it.
    let (mut numbered_cells, mut lines) = (Vec::new(), Vec::new());
    for event in events.iter().take(MAX_LINES) {
        let number = numbered_cells
            .iter()
            .position(|&cell| cell == get_final_cell(event))
            .unwrap_or_else(|| {
                numbered_cells.push(get_final_cell(event));
                numbered_cells.len() - 1
            });
        let prefix = if canvas.has_labels() { format!("({}) ", number + 1) } else { String::new() };
        lines.push(prefix + &LANGUAGE.format(&describe_event_run(level, event)));
    }
    lines.extend(
        (events.len() > MAX_LINES)
            .then(|| localize!(LANGUAGE, "answer-more", count = events.len() - MAX_LINES)),
    );
    for (index, &position) in numbered_cells.iter().enumerate() {
        if canvas.has_labels() && !(softlock_lines.is_some() && position == end) {
            canvas.draw_label(position, (index + 1).to_string());
        }
    }
    let mut legend = vec![(START_MARKER, "picture-start")];
    legend.extend((!goals.is_empty()).then_some((GOAL_MARKER, "picture-goal")));
    legend.extend((!events.is_empty()).then_some((EVENT_MARKER, "picture-event")));
    legend.extend((!boxes.is_empty()).then_some((BOX_MARKER, "picture-box-end")));
    let mut summary =
        message!("picture-route", cost = Cost(route.cost()), steps = describe_steps(route));
    if let Some(softlock_lines) = softlock_lines {
        canvas.draw_markers([end], 1, ERROR_MARKER);
        legend.push((ERROR_MARKER, "picture-stuck"));
        lines.extend(softlock_lines.iter().map(|line| LANGUAGE.format(line)));
        summary = message!("picture-softlock");
    }
    finish_scene(canvas, &palette, &summary, &legend, lines)
}

/// Draws a route. It goes into each portal, and on from the destination.
fn draw_path(canvas: &mut GridCanvas, route: &Route) {
    if !canvas.has_lines() {
        return canvas.draw_route(route.path().iter().copied(), ROUTE);
    }
    let (mut parts, mut begin) = (Vec::new(), 0);
    for event in route.events().iter().filter(|event| event.action == Action::Teleports) {
        parts.push([&route.path()[begin..event.step], &[event.position]].concat());
        begin = event.step;
    }
    parts.push(route.path()[begin..].to_vec());
    canvas.draw_lines(&parts, ROUTE);
    let jumps = BTreeSet::from_iter(find_displacements(route, Action::Teleports));
    canvas.draw_dashes(jumps.into_iter(), ROUTE);
}

/// The reachable cells and the barriers, if there is a `diagnosis`.
pub fn draw_no_route(level: &Level, diagnosis: Option<&Diagnosis>) -> Scene {
    let (palette, reached) = (Palette::new(level), blend_colors(OPEN, START, 1, 4));
    let mut canvas = GridCanvas::new(level.rows(), level.columns(), |position| {
        let (color, is_reached) = (
            palette.get_color(position),
            diagnosis.is_some_and(|diagnosis| diagnosis.reached.contains(position)),
        );
        if is_reached { blend_colors(color, START, 1, 4) } else { color }
    });
    palette.draw_symbols(&mut canvas);
    let mut legend = vec![(START_MARKER, "picture-start"), (GOAL_MARKER, "picture-goal")];
    let mut lines = Vec::new();
    if let Some(diagnosis @ Diagnosis { barriers, .. }) = diagnosis {
        canvas.draw_markers(barriers.iter().copied(), barriers.len(), ERROR_MARKER);
        legend.push((Marker::new(MarkerShape::Square, reached), "picture-reachable"));
        legend.extend((!barriers.is_empty()).then_some((ERROR_MARKER, "picture-barrier")));
        let messages = describe_diagnosis(level, diagnosis);
        lines.extend(messages.iter().take(MAX_LINES).map(|line| LANGUAGE.format(line)));
    }
    canvas.draw_markers(level.goals().iter().copied(), level.goals().len(), GOAL_MARKER);
    canvas.draw_markers(level.starts().iter().copied(), level.starts().len(), START_MARKER);
    finish_scene(canvas, &palette, &message!("answer-no-route"), &legend, lines)
}

fn finish_scene(
    canvas: GridCanvas,
    palette: &Palette<'_>,
    summary: &Message,
    legend: &[(Marker, &'static str)],
    lines: Vec<String>,
) -> Scene {
    let mut scene = canvas.finish();
    scene.add_caption(summary, legend);
    palette.draw_legend(&mut scene);
    scene.height += if lines.is_empty() { 0 } else { 8 };
    for line in lines {
        let y = scene.add_text_line();
        scene.add_label((MARGIN, y), line);
    }
    scene
}
