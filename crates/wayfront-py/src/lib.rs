//! `wayfront._native`. The public classes are in `python/wayfront`, which checks and converts
//! arguments; this crate runs the readers and the searches, and fills in the results.

mod batch;
mod data;
mod errors;
mod graph;
mod limits;
mod maps;
mod pool;
mod problems;
mod search;
mod signals;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<limits::Limits>()?;
    maps::register(module)?;
    module.add_class::<graph::Graph>()?;
    module.add_function(wrap_pyfunction!(search::run_search, module)?)?;
    module.add_function(wrap_pyfunction!(problems::problems, module)?)?;
    module.add_function(wrap_pyfunction!(problems::solve, module)?)?;
    Ok(())
}
