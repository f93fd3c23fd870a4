//! A route over lettered cells.

use wayfront::grid::Position;
use wayfront::message;
use wayfront_problems::TileMap;

use super::canvas::GridCanvas;
use super::scene::{
    EVENT, EVENT_MARKER, GOAL_MARKER, Marker, MarkerShape, OPEN, ROUTE, START_MARKER, Scene, WALL,
    blend_colors,
};

pub fn draw_scene(tiles: &TileMap, route: Option<&[Position]>) -> Scene {
    let color = |position| match tiles.tile(position) {
        TileMap::OPEN => OPEN,
        TileMap::WALL => WALL,
        TileMap::START => blend_colors(START_MARKER.color, OPEN, 1, 2),
        TileMap::GOAL => blend_colors(GOAL_MARKER.color, OPEN, 1, 2),
        _ => blend_colors(EVENT, OPEN, 1, 2),
    };
    let mut canvas = GridCanvas::new(tiles.rows(), tiles.columns(), color);
    let mut legend = vec![(START_MARKER, "picture-start"), (GOAL_MARKER, "picture-goal")];
    if let Some(route @ &[start, ..]) = route {
        // A wait has no direction to draw.
        let mut path = route.to_vec();
        path.dedup();
        canvas.draw_route(path.iter().copied(), ROUTE);
        let waits = route.windows(2).filter(|step| step[0] == step[1]).map(|step| step[0]);
        let events: [(Vec<_>, _, _); 2] = [
            (waits.collect(), Marker::new(MarkerShape::Diamond, ROUTE), "picture-wait"),
            (tiles.find_broken_walls(route).collect(), EVENT_MARKER, "picture-broken-wall"),
        ];
        for (positions, marker, name) in events.into_iter().filter(|event| !event.0.is_empty()) {
            canvas.draw_markers(positions.iter().copied(), positions.len(), marker);
            legend.push((marker, name));
        }
        canvas.draw_markers(route.last().copied(), 1, GOAL_MARKER);
        canvas.draw_markers([start], 1, START_MARKER);
    }
    if canvas.has_labels() {
        let cells =
            (0..tiles.rows()).flat_map(|row| (0..tiles.columns()).map(move |column| (row, column)));
        for position in cells {
            match tiles.tile(position) {
                TileMap::OPEN | TileMap::WALL => {}
                TileMap::START | TileMap::GOAL if route.is_some() => {}
                tile @ (TileMap::HAZARD | TileMap::SOURCE) => {
                    canvas.draw_label(position, tiles.get_input_symbol(tile).into())
                }
                tile => canvas.draw_label(position, char::from(tile).to_string()),
            }
        }
    }
    let mut scene = canvas.finish();
    let summary = match route {
        Some(route) => message!("picture-moves", count = route.len().saturating_sub(1)),
        None => message!("answer-no-route"),
    };
    scene.add_caption(&summary, &legend);
    scene
}
