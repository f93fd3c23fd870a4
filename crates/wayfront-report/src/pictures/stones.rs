//! Jumps as arcs over a line of stones. An arc's height is its speed.

use wayfront::jump::Stones;
use wayfront::message;

use super::scene::{
    BACKGROUND, GOAL_MARKER, MARGIN, Marker, MarkerShape, OPEN, ROUTE, START_MARKER, Scene, Shape,
    Tiles, WALL, blend_colors, measure_text,
};

const MAX_WIDTH: usize = 1200;
const MAX_STONE_PIXELS: usize = 48;
const STRIP_HEIGHT: usize = 24;
const ARC_SEGMENTS: usize = 24;

pub fn draw_scene(stones: &Stones, route: Option<&[u32]>) -> Scene {
    let count = stones.count() as usize;
    let step = count.div_ceil(MAX_WIDTH);
    let columns = count.div_ceil(step);
    let pixels = (MAX_WIDTH / columns).min(MAX_STONE_PIXELS);
    let x = |stone: u32| MARGIN + (stone as f32 - 0.5) / step as f32 * pixels as f32;
    let landings = route.unwrap_or_default();
    let max_speed = landings.windows(2).map(|jump| jump[1] - jump[0]).max().unwrap_or(0);
    let max_arc_height = (max_speed as f32 * 28.0).min(240.0);
    let strip_top = MARGIN + 12.0 + max_arc_height;
    let strip_middle = strip_top + STRIP_HEIGHT as f32 / 2.0;
    let number_y = strip_middle + 26.0;
    let mut scene = Scene::new((columns * pixels) as f32, number_y - MARGIN);

    let shade = |column: usize| {
        let span = column * step + 1..((column + 1) * step).min(count) + 1;
        let banned = span.clone().filter(|&stone| stones.is_banned(stone as u32)).count();
        blend_colors(OPEN, WALL, banned, span.len())
    };
    let (corner, size) = ((MARGIN as usize, strip_top as usize), (pixels, STRIP_HEIGHT));
    let colors = (0..columns).map(shade).collect();
    scene.shapes.push(Shape::Tiles(Tiles { corner, size, columns, colors }));
    let has_wide_stones = pixels >= 12;
    for edge in
        (1..columns).filter(|_| has_wide_stones).map(|column| MARGIN + (column * pixels) as f32)
    {
        scene.add_polyline(
            vec![(edge, strip_top), (edge, strip_top + STRIP_HEIGHT as f32)],
            2.0,
            BACKGROUND,
        );
    }

    let (mut last_arc_end, mut last_label_end) = (0.0, x(1) + 8.0);
    let last_number = x(stones.count()) - measure_text(&count.to_string()) / 2.0;
    for jump in landings.windows(2) {
        let (from, to, speed) = (x(jump[0]), x(jump[1]), jump[1] - jump[0]);
        // Arcs within one pixel of each other are indistinguishable.
        if to - last_arc_end < 1.0 {
            continue;
        }
        last_arc_end = to;
        let height = max_arc_height * speed as f32 / max_speed as f32;
        let point = |t: f32| (from + (to - from) * t, strip_top - 4.0 * height * t * (1.0 - t));
        let arc = (0..=ARC_SEGMENTS).map(|i| point(i as f32 / ARC_SEGMENTS as f32)).collect();
        scene.add_polyline(arc, if has_wide_stones { 2.5 } else { 1.2 }, ROUTE);
        if to - from > measure_text(&speed.to_string()) + 6.0 {
            scene.add_centered_label(
                ((from + to) / 2.0, strip_top - height - 12.0),
                speed.to_string(),
            );
        }
        if has_wide_stones {
            scene.add_marker((to, strip_middle), 6.0, Marker::new(MarkerShape::Disc, ROUTE));
        }
        let half_width = measure_text(&jump[1].to_string()) / 2.0 + 6.0;
        if to - half_width > last_label_end && to + half_width < last_number {
            scene.add_centered_label((to, number_y), jump[1].to_string());
            last_label_end = to + half_width;
        }
    }
    for (stone, marker) in [(stones.count(), GOAL_MARKER), (1, START_MARKER)] {
        scene.add_marker((x(stone), strip_middle), 9.0, marker);
        scene.add_centered_label((x(stone), number_y), stone.to_string());
    }
    let summary = match route {
        Some(route) => message!("picture-jumps", count = route.len() - 1, max_speed),
        None => message!("answer-no-route"),
    };
    let banned = Marker::new(MarkerShape::Square, WALL);
    scene.add_caption(
        &summary,
        &[
            (START_MARKER, "picture-start"),
            (GOAL_MARKER, "picture-goal"),
            (banned, "picture-banned"),
        ],
    );
    scene
}
