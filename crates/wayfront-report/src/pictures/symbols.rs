//! The line drawings that show how a tile moves things.

use wayfront::level::{Direction, Slide, Tile};

use super::scene::Point;
use crate::tiles::{is_restricted, is_switch};

/// Points from the middle of a cell, whose side is 1.
pub type Stroke = Vec<Point>;
type Drawing = &'static [&'static [Point]];

#[rustfmt::skip]
mod drawings {
    use super::Drawing;

    pub const BOX: Drawing = &[
        &[(-0.36, -0.36), (0.36, -0.36), (0.36, 0.36), (-0.36, 0.36), (-0.36, -0.36), (0.36, 0.36)],
        &[(0.36, -0.36), (-0.36, 0.36)],
    ];
    pub const ICE: Drawing = &[&[(-0.36, -0.08), (-0.08, -0.36)], &[(0.14, 0.36), (0.36, 0.14)]];
    pub const LADDER: Drawing = &[
        &[(-0.3, -0.5), (-0.3, 0.5)], &[(0.3, -0.5), (0.3, 0.5)],
        &[(-0.3, -0.25), (0.3, -0.25)], &[(-0.3, 0.25), (0.3, 0.25)],
    ];
    pub const CRACK: Drawing = &[
        &[(-0.42, -0.36), (-0.1, -0.18), (-0.16, 0.06), (0.2, 0.16), (0.36, 0.42)],
        &[(-0.1, -0.18), (0.26, -0.34)],
    ];
    pub const GATE: Drawing = &[
        &[(-0.4, -0.42), (-0.4, 0.42)], &[(-0.26, -0.42), (-0.26, 0.42)],
        &[(0.26, -0.42), (0.26, 0.42)], &[(0.4, -0.42), (0.4, 0.42)],
    ];
    pub const SWITCH: Drawing =
        &[&[(-0.4, 0.4), (0.4, 0.4)], &[(-0.28, 0.4), (-0.28, 0.28), (0.28, 0.28), (0.28, 0.4)]];
    /// These two point right.
    pub const ARROW: Drawing = &[&[(-0.36, 0.0), (0.36, 0.0)], &[(0.06, -0.3), (0.36, 0.0), (0.06, 0.3)]];
    pub const CONVEYOR: Drawing =
        &[&[(-0.32, -0.3), (-0.04, 0.0), (-0.32, 0.3)], &[(0.04, -0.3), (0.32, 0.0), (0.04, 0.3)]];
}
use drawings::{ARROW, BOX, CONVEYOR, CRACK, GATE, ICE, LADDER, SWITCH};

/// The strokes of a tile's symbol. Most tiles have none.
pub fn build_tile_symbol(tile: &Tile) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    let unrotated = [
        (tile.r#box, BOX),
        (tile.slides == Some(Slide::Ahead), ICE),
        (tile.climb, LADDER),
        (tile.collapses, CRACK),
        (!tile.only_if.is_empty(), GATE),
        (is_switch(tile), SWITCH),
    ];
    for (_, drawing) in unrotated.into_iter().filter(|&(is_drawn, _)| is_drawn) {
        strokes.extend(rotate_drawing(drawing, Direction::Right));
    }
    if let Some(Slide::Towards(direction)) = tile.slides {
        strokes.extend(rotate_drawing(CONVEYOR, direction));
    }
    let allowed = [&tile.enter, &tile.leave].into_iter().find(|allowed| is_restricted(allowed));
    strokes.extend(
        allowed.into_iter().flatten().flat_map(|&direction| rotate_drawing(ARROW, direction)),
    );
    strokes.extend(tile.to.as_ref().map(|_| build_ring(0.42)));
    strokes.extend(tile.target.then(|| [build_ring(0.26), build_ring(0.08)]).into_iter().flatten());
    strokes
}

/// A box, wherever it is.
pub fn build_box_symbol() -> Vec<Stroke> {
    rotate_drawing(BOX, Direction::Right).collect()
}

fn rotate_drawing(drawing: Drawing, direction: Direction) -> impl Iterator<Item = Stroke> {
    let rotate = move |&(x, y): &Point| match direction {
        Direction::Right => (x, y),
        Direction::Down => (-y, x),
        Direction::Left => (-x, -y),
        Direction::Up => (y, -x),
    };
    drawing.iter().map(move |stroke| stroke.iter().map(rotate).collect())
}

fn build_ring(radius: f32) -> Stroke {
    const CORNERS: u8 = 20;
    let angle = |corner| std::f32::consts::TAU * f32::from(corner) / f32::from(CORNERS);
    (0..=CORNERS)
        .map(|corner| (radius * angle(corner).cos(), radius * angle(corner).sin()))
        .collect()
}
