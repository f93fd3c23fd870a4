//! A grid with layers, a cell spacing or the mean cost of two cells, searched as a raster.

use std::sync::Arc;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use wayfront::raster::{self, Options, Position, Router, StepCost};

use super::Endpoints;
use super::construct::CORNERS;
use super::results::{Array, convert_raster_route, to_array};
use crate::batch::{collect_results, skip_after_failure};
use crate::data::Object;
use crate::errors::{OrRaise, convert_outcome, convert_outcome_with_partial};
use crate::limits::Limits;
use crate::pool::{Pool, define_owned_router};

define_owned_router!(raster::Raster, Router);

/// The break budget, whether diagonal moves are allowed, the index of the corner rule, the limits on
/// layers, and the limit on the cost.
#[derive(FromPyObject)]
struct PythonOptions(u64, bool, usize, Vec<(String, f64)>, f64);

impl From<PythonOptions> for Options {
    fn from(PythonOptions(breaks, diagonal, corners, max, max_cost): PythonOptions) -> Self {
        let options = Self::new().breaks(breaks).max_cost(max_cost);
        let options = if diagonal { options.diagonal(CORNERS[corners]) } else { options };
        max.iter().fold(options, |options, (layer, limit)| options.max(layer, *limit))
    }
}

#[pyclass(frozen, module = "wayfront._native")]
pub struct Raster {
    raster: Arc<raster::Raster>,
    /// Whether all of its costs are integral, so that a route's cost may be an `int`.
    has_integer_costs: bool,
    routers: Pool<OwnedRouter>,
}

#[pymethods]
impl Raster {
    /// The arrays are in C order.
    #[new]
    fn new(
        costs: PyReadonlyArray2<'_, f64>,
        layers: Vec<(String, PyReadonlyArray2<'_, f64>)>,
        walls: Option<PyReadonlyArray2<'_, bool>>,
        is_mean: bool,
        spacing: (f64, f64),
    ) -> PyResult<Self> {
        let mut raster = raster::Raster::new(costs.shape()[1], costs.as_slice()?)
            .and_then(|raster| raster.spacing(spacing.0, spacing.1))
            .or_raise()?
            .step_cost(if is_mean { StepCost::Mean } else { StepCost::Entered });
        for (name, values) in layers {
            raster = raster.layer(&name, values.as_slice()?).or_raise()?;
        }
        if let Some(walls) = walls {
            raster = raster.walls(walls.as_slice()?).or_raise()?;
        }
        let has_integer_costs = costs.as_slice()?.iter().all(|&cost| cost.trunc() == cost);
        Ok(Self { raster: raster.into(), has_integer_costs, routers: Pool::new() })
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        endpoints: Endpoints,
        options: PythonOptions,
    ) -> PyResult<Option<Object<'py>>> {
        let outcome = self.run_query(py, limits, |router| {
            router.route(endpoints.0, endpoints.1, &options.into())
        })?;
        convert_outcome_with_partial(py, outcome, |route| self.convert_route(py, route))
    }

    fn tradeoff<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        endpoints: Endpoints,
        layer: &str,
        options: PythonOptions,
    ) -> PyResult<Vec<Object<'py>>> {
        let outcome = self.run_query(py, limits, |router| {
            router.tradeoff(endpoints.0, endpoints.1, layer, &options.into())
        })?;
        let convert_front =
            |front: Vec<_>| front.into_iter().map(|route| self.convert_route(py, route)).collect();
        Ok(convert_outcome_with_partial(py, outcome, convert_front)?.unwrap_or_default())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        starts: Vec<Position>,
        options: PythonOptions,
    ) -> PyResult<Array<'py, f64>> {
        let outcome =
            self.run_query(py, limits, |router| router.distances(&starts, &options.into()))?;
        to_array(py, self.raster.columns(), convert_outcome(py, outcome)?.unwrap_or_default())
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        pairs: Vec<Endpoints>,
        options: PythonOptions,
    ) -> PyResult<Vec<Option<Object<'py>>>> {
        let (raster, options) = (self.raster.clone(), options.into());
        let query_results = limits.run_batch(py, move |limits| {
            let run_query =
                |router: &mut Router<'_>, (start, goal)| router.route(start, goal, &options);
            Router::with_limits(&raster, limits).batch(&pairs, skip_after_failure(run_query))
        })?;
        collect_results(py, query_results, |bound| bound, |route| self.convert_route(py, route))
    }
}

impl Raster {
    fn convert_route<'py>(&self, py: Python<'py>, route: raster::Route) -> PyResult<Object<'py>> {
        convert_raster_route(py, &self.raster, route, self.has_integer_costs)
    }

    fn run_query<T: Send>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        run_query: impl FnOnce(&mut Router<'_>) -> T + Send,
    ) -> PyResult<T> {
        limits.run(py, |limits| self.routers.run_query(&self.raster, limits, run_query))
    }
}
