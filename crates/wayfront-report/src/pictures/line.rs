//! A route on the number line: position runs across, and time down.

use wayfront::message;

use super::scene::{GOAL_MARKER, MARGIN, ROUTE, START_MARKER, Scene};

const WIDTH: f32 = 720.0;
/// The padding around the route, for its labels.
const INSET: f32 = 48.0;
const ROW_HEIGHT: f32 = 36.0;
/// A longer route only decrements, so only its endpoints are drawn.
const MAX_ROWS: usize = 64;

pub fn draw_scene(route: &[u32]) -> Scene {
    let shown = match route {
        &[first, .., last] if route.len() > MAX_ROWS => &[first, last],
        _ => route,
    };
    let [min, max] = [shown.iter().min(), shown.iter().max()].map(|end| end.map_or(0, |&end| end));
    let point = |(row, &position): (usize, &u32)| {
        let fraction = (position - min) as f32 / (max - min).max(1) as f32;
        (
            MARGIN + INSET + fraction * (WIDTH - 2.0 * INSET),
            MARGIN + (row as f32 + 0.8) * ROW_HEIGHT,
        )
    };
    let points: Vec<_> = shown.iter().enumerate().map(point).collect();
    let mut scene = Scene::new(WIDTH, (shown.len() as f32 + 0.3) * ROW_HEIGHT);
    scene.add_polyline(points.clone(), 2.5, ROUTE);
    for (end, marker) in [(points.last(), GOAL_MARKER), (points.first(), START_MARKER)] {
        end.into_iter().for_each(|&end| scene.add_marker(end, 7.0, marker));
    }
    for (&(x, y), position) in points.iter().zip(shown) {
        scene.add_centered_label((x, y - 0.5 * ROW_HEIGHT), position.to_string());
    }
    let summary = message!("picture-moves", count = route.len().saturating_sub(1));
    scene.add_caption(&summary, &[(START_MARKER, "picture-start"), (GOAL_MARKER, "picture-goal")]);
    scene
}
