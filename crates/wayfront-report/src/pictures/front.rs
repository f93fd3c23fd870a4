//! A Pareto front as a staircase: the minimum cost for each limit on the other column.

use wayfront::graph::{Route, Value};
use wayfront::message;
use wayfront::message::Message;

use super::scene::{
    FOREGROUND, GLYPH_SIZE, LANGUAGE, MARGIN, Marker, MarkerShape, OPEN, Point, ROUTE, Scene,
    measure_text,
};
use crate::localize;
use crate::routes::get_column_sum;

const PLOT_SIZE: Point = (600.0, 340.0);
/// The distance between the outermost ticks and the edge of the plot.
const INSET: f32 = 16.0;

/// The range of one column, widened to round numbers.
struct Axis {
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    fn new(min: Value, max: Value) -> Self {
        let (low, high) = (min.to_f64(), max.to_f64());
        // Floats cannot distinguish round numbers in such a narrow range.
        if high - low <= high * 1e-12 {
            let mut ticks = vec![(low, min.to_string())];
            ticks.extend((high > low).then(|| (high, max.to_string())));
            return Self { low, high, ticks };
        }
        let is_integer = min.to_u64().is_some() && max.to_u64().is_some();
        let min_step = ((high - low) / 6.0).max(if is_integer { 1.0 } else { 0.0 });
        let power = min_step.log10().floor() as i32;
        let unit = 10_f64.powi(power);
        let factor = [1, 2, 5]
            .into_iter()
            .find(|&factor| factor as f64 * unit >= min_step)
            .unwrap_or(10_u64);
        let step = factor as f64 * unit;
        let (first, last) = ((low / step).floor() as u64, (high / step).ceil() as u64);
        let tick = |index: u64| {
            let exact = format!("{}e{power}", index * factor);
            (index as f64 * step, exact.parse::<Value>().map_or(exact, |value| value.to_string()))
        };
        let ticks = (first..=last).map(tick).collect();
        Self { low: first as f64 * step, high: last as f64 * step, ticks }
    }

    /// The offset of `value` along an axis of `length` pixels.
    fn offset(&self, value: f64, length: f32) -> f32 {
        let span = self.high - self.low;
        let fraction = if span > 0.0 { (value - self.low) / span } else { 0.5 };
        INSET + fraction as f32 * (length - 2.0 * INSET)
    }
}

/// Plots `front`, which is cheapest first, in the columns `cost` and `traded`.
pub fn draw_scene(endpoints: &Message, cost: &str, traded: &str, front: &[Route]) -> Scene {
    let (Some(cheapest), Some(costliest)) = (front.first(), front.last()) else {
        let mut scene = Scene::new(0.0, 0.0);
        scene.add_label((MARGIN, MARGIN), localize!(LANGUAGE, "picture-empty-front", endpoints));
        return scene;
    };
    let horizontal = Axis::new(get_column_sum(costliest, traded), get_column_sum(cheapest, traded));
    let vertical = Axis::new(cheapest.cost(), costliest.cost());
    let gutter =
        vertical.ticks.iter().map(|(_, text)| measure_text(text)).fold(0.0, f32::max) + 10.0;
    let (left, top) = (MARGIN + gutter, MARGIN + GLYPH_SIZE.1);
    let (right, bottom) = (left + PLOT_SIZE.0, top + PLOT_SIZE.1);
    let x = |value| left + horizontal.offset(value, PLOT_SIZE.0);
    let y = |value| bottom - vertical.offset(value, PLOT_SIZE.1);
    let mut scene = Scene::new(right - MARGIN, bottom + 2.5 * GLYPH_SIZE.1 - MARGIN);

    for (value, text) in &vertical.ticks {
        scene.add_polyline(vec![(left, y(*value)), (right, y(*value))], 1.5, OPEN);
        scene.add_label((left - 10.0 - measure_text(text), y(*value)), text.clone());
    }
    let mut last_label_end = f32::MIN;
    for (value, text) in &horizontal.ticks {
        let (x, half_width) = (x(*value), measure_text(text) / 2.0 + 6.0);
        scene.add_polyline(vec![(x, top), (x, bottom)], 1.5, OPEN);
        if x - half_width > last_label_end {
            scene.add_centered_label((x, bottom + 16.0), text.clone());
            last_label_end = x + half_width;
        }
    }
    scene.add_polyline(vec![(left, top), (left, bottom), (right, bottom)], 1.5, FOREGROUND);
    scene.add_label((MARGIN, MARGIN), cost.to_owned());
    scene.add_centered_label(((left + right) / 2.0, bottom + 40.0), traded.to_owned());

    let point = |route| (x(get_column_sum(route, traded).to_f64()), y(Route::cost(route).to_f64()));
    let points: Vec<_> = front.iter().map(point).collect();
    let steps = points.windows(2).flat_map(|pair| [pair[0], (pair[0].0, pair[1].1), pair[1]]);
    scene.add_polyline(steps.collect(), 1.5, ROUTE);
    let radius = if points.len() > 50 { 3.0 } else { 6.0 };
    points
        .iter()
        .for_each(|&point| scene.add_marker(point, radius, Marker::new(MarkerShape::Disc, ROUTE)));
    scene.add_caption(&message!("picture-front", endpoints, count = front.len()), &[]);
    scene
}
