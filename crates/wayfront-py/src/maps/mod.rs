//! Grids and levels.

mod construct;
mod grid;
mod level;
mod raster;
mod results;
mod rules;

use pyo3::prelude::*;
use wayfront::grid::Position;

/// A start and a goal.
type Endpoints = (Position, Position);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<results::Picture>()?;
    module.add_class::<grid::Walls>()?;
    module.add_class::<level::Level>()?;
    module.add_class::<raster::Raster>()?;
    module.add_class::<rules::Rules>()?;
    module.add_function(wrap_pyfunction!(construct::init, module)?)?;
    module.add_function(wrap_pyfunction!(construct::read_map, module)?)?;
    module.add_function(wrap_pyfunction!(construct::build_grid_level, module)?)
}
