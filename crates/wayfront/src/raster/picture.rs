//! A raster and its route as a level, which the other crates can draw.

use super::cells::Raster;
use super::route::Route;
use crate::Result;
use crate::level::{self, Level, Rules, Tile};

impl Raster {
    /// A level with these costs, in which every blocked cell is solid, and `route` without its sums.
    #[doc(hidden)]
    pub fn to_picture(&self, route: &Route) -> Result<(Level, level::Route)> {
        let get_row = |row| &self.get_open_costs()[self.get_index((row, 0))..][..self.columns()];
        let costs = (0..self.rows()).flat_map(get_row);
        let tiles = vec![Tile::default(), Tile::default().solid()];
        let cells = costs.clone().map(|cost| cost.is_infinite().into()).collect();
        let mut level = Level::new(Rules::new(), tiles, self.columns(), cells)?;
        level.set_costs(costs.map(|&cost| if cost.is_finite() { cost } else { 0.0 }).collect())?;
        let (cost, path) = (route.cost(), route.path().to_vec());
        let (spent, held, events) = Default::default();
        Ok((level, level::Route { cost, path, spent, held, events }))
    }
}
