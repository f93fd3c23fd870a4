//! A route on a grid of open cells and walls.

use wayfront::grid::{Cell, Grid, Position, Route};
use wayfront::message;

use super::canvas::GridCanvas;
use super::scene::{EVENT_MARKER, GOAL_MARKER, OPEN, ROUTE, START_MARKER, Scene, WALL};

pub fn draw_scene(grid: &Grid, start: Position, goal: Position, route: Option<&Route>) -> Scene {
    let color = |position| if grid.get(position) == Some(Cell::Open) { OPEN } else { WALL };
    let mut canvas = GridCanvas::new(grid.rows(), grid.columns(), color);
    let mut legend = vec![(START_MARKER, "picture-start"), (GOAL_MARKER, "picture-goal")];
    let mut summary = message!("answer-no-route");
    if let Some(route) = route {
        canvas.draw_route(route.path(), ROUTE);
        canvas.draw_markers(route.broken(), route.breaks() as usize, EVENT_MARKER);
        legend.extend((route.breaks() > 0).then_some((EVENT_MARKER, "picture-broken-wall")));
        summary = message!("picture-cells", count = route.cost() + 1);
    }
    canvas.draw_markers([goal], 1, GOAL_MARKER);
    canvas.draw_markers([start], 1, START_MARKER);
    let mut scene = canvas.finish();
    scene.add_caption(&summary, &legend);
    scene
}
