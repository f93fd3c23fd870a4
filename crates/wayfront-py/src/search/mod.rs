//! The general search engine over Python objects. It keeps the GIL, as callbacks dominate its time.

mod model;
mod objects;
mod results;
mod unpruned;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use wayfront::search::{self, Places, ResourceRule, Step, Verdict, Witness};

use self::model::{Callbacks, CostModel, SearchDefinition};
use self::objects::{CallbackContext, Key};
use self::results::{
    convert_result, convert_route_outcome, convert_routes_outcome, convert_state_costs,
};
use crate::data::Object;
use crate::errors::{OrRaise, make_stopped_error};
use crate::limits::Limits;
use crate::signals;

/// An estimate of the minimum bytes that IDA* stores per state, excluding the Python object.
const NODE_BYTES: u64 = 64;

/// Runs the query `query_name` with its specific `arguments`. Routes are returned as `(cost, path,
/// moves)`.
#[pyfunction]
pub fn run_search<'py>(
    py: Python<'py>,
    mut search: SearchDefinition,
    query_name: &str,
    arguments: Object<'py>,
    max_cost: Option<f64>,
    limits: &Limits,
) -> PyResult<Object<'py>> {
    let mut memory = limits.memory();
    if query_name == "deepening" {
        // IDA* frees most states, so scale the limit on its tables instead of counting every state.
        memory =
            memory / (NODE_BYTES + std::mem::take(&mut search.state_bytes) as u64) * NODE_BYTES;
    }
    // Some queries run long after their last callback, when Python cannot handle a signal.
    signals::run_interruptible(|handle| {
        let limits = limits.with_handle(&handle).memory(memory.try_into().unwrap_or(usize::MAX));
        let context = &CallbackContext::new(handle);
        let has_place = search.place.is_some();
        let result = if search.kind == "steps" {
            let model = Callbacks::<Step>::new(py, &search, context);
            dispatch_query(&model, has_place, query_name, &arguments, max_cost, limits)
        } else {
            let model = Callbacks::<f64>::new(py, &search, context);
            dispatch_query(&model, has_place, query_name, &arguments, max_cost, limits)
        };
        // A callback's exception takes precedence, as it invalidates the result.
        context.take_error().and(result)
    })?
}

fn dispatch_query<'py, C: CostModel>(
    model: &Callbacks<'_, 'py, C>,
    has_place: bool,
    query_name: &str,
    arguments: &Object<'py>,
    max_cost: Option<f64>,
    limits: wayfront::Limits,
) -> PyResult<Object<'py>> {
    let mut search = search::Search::new(model).limits(limits);
    if let Some(cost) = max_cost {
        search = search.max_cost(C::from_number(cost));
    }
    if !["route", "statistics", "cost", "tradeoff", "reachable", "check"].contains(&query_name) {
        return unpruned::run_query(model, search, query_name, arguments);
    } else if !has_place {
        return run_query(model, search, query_name);
    }
    let search =
        search.place(|state| model.get_place(state)).resources(|state| model.get_resources(state));
    run_query(model, search, query_name)
}

fn run_query<'a, 'py, C: CostModel>(
    model: &Callbacks<'a, 'py, C>,
    search: search::Search<
        &Callbacks<'a, 'py, C>,
        impl Places<Key<'a, 'py>>,
        impl ResourceRule<Key<'a, 'py>>,
    >,
    query_name: &str,
) -> PyResult<Object<'py>> {
    let py = model.py;
    match query_name {
        "route" | "statistics" => {
            let mut stepper = search.stepper();
            let (outcome, statistics) = (stepper.resume(), stepper.statistics());
            let counts = (
                statistics.kept,
                statistics.discarded,
                statistics.superseded,
                statistics.expanded,
                statistics.places,
                statistics.bytes,
            );
            let is_stopped = matches!(outcome, Ok(wayfront::Outcome::Stopped(_)));
            match convert_route_outcome(model, outcome) {
                Err(error) if is_stopped => {
                    error.value(py).setattr("statistics", counts).and(Err(error))
                }
                Ok(_) if query_name == "statistics" => counts.into_bound_py_any(py),
                route => route,
            }
        }
        "cost" => {
            let cost = convert_result(model, search.cost())?;
            cost.map(|cost| model.convert_cost(cost)).transpose()?.into_bound_py_any(py)
        }
        "tradeoff" => convert_routes_outcome(model, search.tradeoff()),
        "reachable" => convert_state_costs(model, convert_result(model, search.reachable())?),
        _ => {
            let verdict = search.check().or_raise()?;
            let counterexample = match &verdict {
                Verdict::Stopped(reason) => return Err(make_stopped_error(py, *reason, 0)),
                Verdict::Unsound(witness) => match &**witness {
                    Witness::Dominance { lost, .. } => Some(model.convert_route(lost)?),
                    Witness::Overestimate { route: cheaper, .. } => {
                        Some(model.convert_route(cheaper)?)
                    }
                    _ => None,
                },
                _ => None,
            };
            (verdict.is_sound(), verdict.to_string(), counterexample).into_bound_py_any(py)
        }
    }
}
