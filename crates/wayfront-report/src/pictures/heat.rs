//! The cost to every cell, as a heat map.

use wayfront::level::{Distances, Level};
use wayfront::message;

use super::canvas::GridCanvas;
use super::scene::{
    Color, FOREGROUND, MARGIN, Marker, MarkerShape, OPEN, START_MARKER, Scene, Shape, Tiles,
    blend_colors,
};
use crate::describe::Cost;

/// From near to far. Its luminance is monotonic, so it is also readable in grayscale.
const RAMP: [Color; 5] =
    [[253, 236, 150], [250, 180, 90], [232, 112, 90], [176, 62, 125], [96, 48, 150]];
const BAR_PIXELS: usize = 160;

/// `distances` is `None` if no cell is reachable.
pub fn draw_scene(level: &Level, distances: Option<&Distances>) -> Scene {
    let cost = |position| distances?.get(position);
    let max_cost = distances.map_or(0.0, |costs| costs.iter().flatten().fold(0.0, f64::max));
    let mut canvas =
        GridCanvas::new(level.rows(), level.columns(), |position| match cost(position) {
            Some(cost) => sample_ramp(cost / max_cost.max(f64::MIN_POSITIVE)),
            None if level.get(position).is_some_and(|tile| tile.solid) => FOREGROUND,
            None => OPEN,
        });
    canvas.draw_markers(level.starts().iter().copied(), level.starts().len(), START_MARKER);
    let mut scene = canvas.finish();
    let legend = [
        (START_MARKER, "picture-start"),
        (Marker::new(MarkerShape::Square, FOREGROUND), "picture-wall"),
        (Marker::new(MarkerShape::Square, OPEN), "picture-unreachable"),
    ];
    scene.add_caption(&message!("picture-distances"), &legend);
    let (left, y) = (MARGIN + 18.0, scene.add_text_line());
    let colors = (0..BAR_PIXELS).map(|x| sample_ramp(x as f64 / (BAR_PIXELS - 1) as f64)).collect();
    let corner = (left as usize, y as usize - 7);
    scene.shapes.push(Shape::Tiles(Tiles { corner, size: (1, 14), columns: BAR_PIXELS, colors }));
    scene.add_label((MARGIN, y), "0".into());
    scene.add_label((left + BAR_PIXELS as f32 + 9.0, y), Cost(max_cost).to_string());
    scene
}

/// The color of the ramp at a `fraction` from 0 to 1.
fn sample_ramp(fraction: f64) -> Color {
    const STEPS_PER_STOP: usize = 64;
    let point = (fraction * ((RAMP.len() - 1) * STEPS_PER_STOP) as f64) as usize;
    let stop = (point / STEPS_PER_STOP).min(RAMP.len() - 2);
    blend_colors(RAMP[stop], RAMP[stop + 1], point - stop * STEPS_PER_STOP, STEPS_PER_STOP)
}
