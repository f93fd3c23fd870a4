//! Change as a row of coins for each value.

use wayfront::message;

use super::scene::{EVENT, LANGUAGE, MARGIN, Marker, MarkerShape, Scene, measure_text};
use crate::localize;

const ROW_HEIGHT: f32 = 48.0;
/// A longer row ends in an ellipsis; its label has the count.
const MAX_DISCS: u64 = 12;

pub fn draw_scene(amount: u64, change: Option<&[(u32, u64)]>) -> Scene {
    let rows = change.unwrap_or_default();
    let label = |&(value, count): &(u32, u64)| localize!(LANGUAGE, "solution-coins", count, value);
    let label_width = rows.iter().map(|row| measure_text(&label(row))).fold(0.0, f32::max);
    let disc_count = rows.iter().map(|&(_, count)| count.min(MAX_DISCS)).max().unwrap_or(0);
    let max_value = rows.iter().map(|&(value, _)| value).max().unwrap_or(1);
    let mut scene = Scene::new(
        label_width + (disc_count as f32 + 0.5) * ROW_HEIGHT,
        rows.len() as f32 * ROW_HEIGHT,
    );

    for (index, row @ &(value, count)) in rows.iter().enumerate() {
        let y = MARGIN + (index as f32 + 0.5) * ROW_HEIGHT;
        let x = |disc: u64| MARGIN + label_width + (disc + 1) as f32 * ROW_HEIGHT;
        let radius = 8.0 + 13.0 * (value as f32 / max_value as f32).sqrt();
        scene.add_label((MARGIN, y), label(row));
        for disc in 0..count.min(MAX_DISCS) {
            scene.add_marker((x(disc), y), radius, Marker::new(MarkerShape::Disc, EVENT));
        }
        if count > MAX_DISCS {
            scene.add_centered_label((x(MAX_DISCS), y), "...".to_owned());
        }
    }
    let summary = match change {
        Some(change) => {
            let count: u64 = change.iter().map(|&(_, count)| count).sum();
            message!("picture-change", amount, count)
        }
        None => message!("picture-no-change", amount),
    };
    scene.add_caption(&summary, &[]);
    scene
}
