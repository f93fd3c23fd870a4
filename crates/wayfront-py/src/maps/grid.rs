//! An unweighted grid of walls, searched by the four-way kernels.

use std::sync::Arc;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use wayfront::grid::{Cell, Grid, Position, Router};

use super::Endpoints;
use super::results::{Array, convert_grid_route, to_array};
use crate::batch::{collect_results, skip_after_failure};
use crate::data::Object;
use crate::errors::{OrRaise, convert_outcome, convert_outcome_with_partial};
use crate::limits::Limits;
use crate::pool::Pool;

#[pyclass(frozen, module = "wayfront._native")]
pub struct Walls {
    grid: Arc<Grid>,
    routers: Pool<Router>,
}

#[pymethods]
impl Walls {
    /// `walls` is in C order.
    #[new]
    fn new(walls: PyReadonlyArray2<'_, u8>) -> PyResult<Self> {
        let (rows, columns) = (walls.shape()[0], walls.shape()[1]);
        let mut grid = Grid::new(rows, columns).or_raise()?;
        for (row, walls) in walls.as_slice()?.chunks(columns).enumerate() {
            for (cell, &wall) in grid.row_mut(row).iter_mut().zip(walls) {
                *cell = if wall == 0 { Cell::Open } else { Cell::Wall };
            }
        }
        Ok(Self { grid: grid.into(), routers: Pool::new() })
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        endpoints: Endpoints,
        breaks: u64,
    ) -> PyResult<Option<Object<'py>>> {
        let run_query = move |router: &mut Router, grid: &Grid| {
            router.route(grid, endpoints.0, endpoints.1, breaks)
        };
        let outcome = self.run_query(py, limits, run_query)?;
        convert_outcome_with_partial(py, outcome, |route| convert_grid_route(py, &self.grid, route))
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        starts: Vec<Position>,
        breaks: u64,
    ) -> PyResult<Array<'py, f64>> {
        let outcome = self.run_query(py, limits, move |router, grid| {
            let cost = |moves: Option<u64>| moves.map_or(f64::INFINITY, |moves| moves as f64);
            let outcome = router.distances(grid, &starts, breaks)?;
            Ok(outcome.map(|distances| distances.iter().map(cost).collect()))
        })?;
        to_array(py, self.grid.columns(), convert_outcome(py, outcome)?.unwrap_or_default())
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        pairs: Vec<Endpoints>,
        breaks: u64,
    ) -> PyResult<Vec<Option<Object<'py>>>> {
        let grid = self.grid.clone();
        let query_results = limits.run_batch(py, move |limits| {
            let run_query =
                |router: &mut Router, (start, goal)| router.route(&grid, start, goal, breaks);
            Router::with_limits(limits).batch(&pairs, skip_after_failure(run_query))
        })?;
        collect_results(
            py,
            query_results,
            |bound| bound,
            |route| convert_grid_route(py, &self.grid, route),
        )
    }
}

impl Walls {
    fn run_query<T: Send>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        run_query: impl FnOnce(&mut Router, &Grid) -> T + Send,
    ) -> PyResult<T> {
        limits.run(py, |limits| {
            self.routers.with_router(Router::new, |router| {
                router.set_limits(limits);
                run_query(router, &self.grid)
            })
        })
    }
}
