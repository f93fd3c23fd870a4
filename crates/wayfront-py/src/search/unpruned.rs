//! The queries that compare whole states, and so use no place or resources.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use wayfront::search::Search;

use super::model::{Callbacks, CostModel};
use super::results::{
    convert_result, convert_route_outcome, convert_routes_outcome, convert_state_costs,
};
use crate::data::Object;

/// The cheapest routes, as the indices of their states and of their moves.
#[pyclass(module = "wayfront._native")]
struct Routes(Box<dyn Iterator<Item = (Vec<u32>, Vec<usize>)> + Send + Sync>);

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<(Vec<u32>, Vec<usize>)> {
        self.0.next()
    }
}

pub fn run_query<'a, 'py, C: CostModel>(
    model: &Callbacks<'a, 'py, C>,
    search: Search<&Callbacks<'a, 'py, C>>,
    query_name: &str,
    arguments: &Object<'py>,
) -> PyResult<Object<'py>> {
    let py = model.py;
    match query_name {
        "deepening" => convert_route_outcome(model, search.deepening()),
        "bidirectional" => {
            let (goals, predecessors): (Vec<Object<'py>>, Py<PyAny>) = arguments.extract()?;
            let get_predecessors = |state: &_| {
                let mut moves = Vec::new();
                let push_move = |state, cost, label| moves.push((state, cost, label));
                model.visit_moves("predecessors", &predecessors, state, push_move);
                moves
            };
            let goals = goals.into_iter().map(|goal| model.make_key(goal));
            convert_route_outcome(model, search.bidirectional(goals, get_predecessors))
        }
        "best" => {
            let count = arguments.extract::<u64>()?.try_into().unwrap_or(usize::MAX);
            convert_routes_outcome(model, search.best(count))
        }
        "routes" => {
            let Some(routes) = convert_result(model, search.routes())? else {
                return py.None().into_bound_py_any(py);
            };
            let cost = model.convert_cost(routes.cost())?;
            let (states, moves, routes) = routes.into_numbered();
            let states: Vec<_> = states.into_iter().map(|state| state.object).collect();
            let labels: Vec<_> = moves.into_iter().flatten().collect();
            (cost, states, labels, Routes(routes)).into_bound_py_any(py)
        }
        "states_on_routes" => {
            convert_state_costs(model, convert_result(model, search.states_on_routes())?)
        }
        "audit" => {
            let audit = convert_result(model, search.audit())?;
            let (best, softlock) = audit.map_or((None, None), |audit| (audit.best, audit.softlock));
            let convert =
                |route: Option<_>| route.map(|route| model.convert_route(&route)).transpose();
            (convert(best)?, convert(softlock)?).into_bound_py_any(py)
        }
        _ => convert_result(model, search.count_routes())?.unwrap_or(0).into_bound_py_any(py),
    }
}
