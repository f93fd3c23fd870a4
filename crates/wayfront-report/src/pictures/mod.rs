//! An answer is laid out as a [`Scene`], which [`encode_png`] and [`encode_svg`] encode.

mod canvas;
mod coins;
mod front;
mod grid;
mod heat;
pub mod level;
mod line;
mod palette;
mod png;
mod scene;
mod stones;
mod svg;
mod symbols;
mod tile_map;

use wayfront_problems::View;

pub use front::draw_scene as draw_front;
pub use heat::draw_scene as draw_heat_map;
pub use png::encode as encode_png;
pub use scene::Scene;
pub use svg::encode as encode_svg;

/// Lays out the view of a contest problem.
pub fn draw_view(view: &View<'_>) -> Scene {
    match view {
        View::Grid { grid, start, goal, route } => {
            grid::draw_scene(grid, *start, *goal, route.as_ref())
        }
        View::Tiles { tiles, route } => tile_map::draw_scene(tiles, route.as_deref()),
        View::Line { route, .. } => line::draw_scene(route.as_deref().unwrap_or_default()),
        View::Stones { stones, route } => stones::draw_scene(stones, route.as_deref()),
        View::Coins { amount, change } => coins::draw_scene(*amount, change.as_deref()),
    }
}
