//! Conversions between object coordinates, screen pixels and cells.

use wayfront::message;

use super::element::{Element, MAX_COORDINATE};
use crate::Result;
use crate::excerpt::shorten;
use crate::map::editor::rasterize::Point;

/// How the map is drawn.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// A cell's width and height on screen.
    pub tile_size: Point,
    pub is_isometric: bool,
}

impl Projection {
    pub fn read(map: Element<'_>) -> Result<Self> {
        let is_isometric = match map.get("orientation").as_deref() {
            None | Some("orthogonal") => false,
            Some("isometric") => true,
            Some(other) => {
                let other = shorten(other.as_bytes());
                let cause = message!("editor-unsupported-orientation", other);
                return Err(map.error(cause));
            }
        };
        let side = |key| map.read_integer(key, 1..=MAX_COORDINATE).map(|side| side as f64);
        Ok(Self { tile_size: [side("tilewidth")?, side("tileheight")?], is_isometric })
    }

    /// Where an object's coordinates are on screen. In an isometric map they run along the grid,
    /// with a tile's height to a cell on both axes.
    pub fn to_screen(self, [x, y]: Point) -> Point {
        let [width, height] = self.tile_size;
        if self.is_isometric { [(x - y) * width / height / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    /// Converts a screen position to cells.
    pub fn to_cells(self, [x, y]: Point) -> Point {
        let (x, y) = (x / self.tile_size[0], y / self.tile_size[1]);
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }
}
