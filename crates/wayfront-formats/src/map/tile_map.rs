//! The result of a format's reader.

use super::Legend;

/// A map's cells in row-major order, as IDs of `legend`.
pub(super) struct TileMap {
    pub legend: Legend,
    pub columns: usize,
    pub cells: Vec<u16>,
}
