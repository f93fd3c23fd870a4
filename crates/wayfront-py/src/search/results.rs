//! Conversion of the engine's outcomes to Python values, or to `Stopped` with a partial result.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use wayfront::Outcome;
use wayfront::search::RouteOf;

use super::model::{Callbacks, CostModel};
use super::objects::Key;
use crate::data::Object;
use crate::errors::{convert_outcome_with, make_stopped_error};

type EngineResult<T, C> = wayfront::Result<Outcome<T, <C as wayfront::search::Cost>::Total>>;

/// Returns the result, or `None` if none exists. Raises `Stopped` if the search reached a limit.
pub fn convert_result<T, C: CostModel>(
    model: &Callbacks<'_, '_, C>,
    outcome: EngineResult<T, C>,
) -> PyResult<Option<T>> {
    convert_outcome_with(model.py, outcome, |bound| model.convert_cost(bound).ok())
}

/// As [`convert_result`], with `convert` applied to the result or to `Stopped.partial`.
fn convert_result_with<'py, T, C: CostModel>(
    model: &Callbacks<'_, 'py, C>,
    outcome: EngineResult<T, C>,
    convert: impl Fn(T) -> PyResult<Object<'py>>,
) -> PyResult<Option<Object<'py>>> {
    let Ok(Outcome::Stopped(stop)) = outcome else {
        return convert_result(model, outcome)?.map(convert).transpose();
    };
    let error = make_stopped_error(model.py, stop.reason, model.convert_cost(stop.bound).ok());
    // A cost overflow in the partial result must not replace the `Stopped` exception.
    let partial = stop.partial.and_then(|partial| convert(partial).ok());
    error.value(model.py).setattr("partial", partial)?;
    Err(error)
}

/// A route, or `None`.
pub fn convert_route_outcome<'a, 'py, C: CostModel>(
    model: &Callbacks<'a, 'py, C>,
    outcome: EngineResult<RouteOf<Callbacks<'a, 'py, C>>, C>,
) -> PyResult<Object<'py>> {
    convert_result_with(model, outcome, |route| model.convert_route(&route))?
        .into_bound_py_any(model.py)
}

/// A list of routes, which is empty if there is none.
pub fn convert_routes_outcome<'a, 'py, C: CostModel>(
    model: &Callbacks<'a, 'py, C>,
    outcome: EngineResult<Vec<RouteOf<Callbacks<'a, 'py, C>>>, C>,
) -> PyResult<Object<'py>> {
    let list = |routes: Vec<_>| {
        let routes = routes.iter().map(|route| model.convert_route(route));
        routes.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(model.py)
    };
    convert_result_with(model, outcome, list)?.map_or_else(|| list(Vec::new()), Ok)
}

/// A list of `(state, cost)`.
pub fn convert_state_costs<'a, 'py, C: CostModel>(
    model: &Callbacks<'a, 'py, C>,
    states: Option<Vec<(Key<'a, 'py>, C::Total)>>,
) -> PyResult<Object<'py>> {
    let entries = states
        .into_iter()
        .flatten()
        .map(|(state, cost)| Ok((state.object, model.convert_cost(cost)?)));
    entries.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(model.py)
}
