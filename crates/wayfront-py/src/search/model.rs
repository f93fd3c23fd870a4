//! Python's callbacks as a model for the engine.

use std::cell::Cell;
use std::marker::PhantomData;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyMapping, PyTuple};
use wayfront::search::{Cost, Model, RouteOf, Step};

use super::objects::{CallbackContext, Key, ResourceUsage};
use crate::data::{MAX_EXACT_INTEGER, Object};

/// Moves between signal checks, which native callbacks never make. This and the next interval trade
/// latency for overhead. Neither is measured; `python/benchmarks/callbacks.py` exercises both.
const SIGNAL_CHECK_INTERVAL: usize = 1 << 6;
/// Moves between releases of the GIL, which native callbacks never release.
const GIL_RELEASE_INTERVAL: usize = 1 << 16;
/// Guards against an infinite iterator, as limits are checked only between expansions.
const MAX_SUCCESSORS: usize = 10_000_000;

/// The fields of a `wayfront.search.Search`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SearchDefinition {
    starts: Vec<Py<PyAny>>,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    pub place: Option<Py<PyAny>>,
    resources: Option<Py<PyAny>>,
    lower_bound: Option<Py<PyAny>>,
    /// "steps", "weighted" or "labelled".
    pub kind: String,
    /// An estimate of Python's allocation per state, counted against the memory limit.
    pub state_bytes: usize,
}

pub type Label<'py> = Option<Object<'py>>;

pub struct Callbacks<'a, 'py, C> {
    pub py: Python<'py>,
    search: &'a SearchDefinition,
    context: &'a CallbackContext,
    is_labelled: bool,
    expansion_count: Cell<usize>,
    move_count: Cell<usize>,
    /// Whether every cost so far has been an `int`.
    has_integer_costs: Cell<bool>,
    cost: PhantomData<C>,
}

/// How the items of `successors` give their costs.
pub trait CostModel: Cost {
    /// Rejects the return value of the callback `name` if its items would be misinterpreted.
    fn validate_items(_: &Object<'_>, _name: &str) -> PyResult<()> {
        Ok(())
    }

    /// Splits an item into its state, its cost and its label.
    fn split<'py>(
        item: Object<'py>,
        name: &str,
        model: &Callbacks<'_, 'py, Self>,
    ) -> PyResult<(Object<'py>, Self, Label<'py>)>;

    fn from_number(number: f64) -> Self::Total;

    fn to_number(total: Self::Total) -> f64;
}

impl CostModel for Step {
    #[inline]
    fn split<'py>(
        item: Object<'py>,
        _: &str,
        _: &Callbacks<'_, 'py, Self>,
    ) -> PyResult<(Object<'py>, Self, Label<'py>)> {
        Ok((item, Step, None))
    }

    fn from_number(number: f64) -> u64 {
        number.min(MAX_EXACT_INTEGER) as u64
    }

    fn to_number(total: u64) -> f64 {
        total as f64
    }
}

impl CostModel for f64 {
    /// A key that is a pair would be misread as a state and a cost.
    fn validate_items(items: &Object<'_>, name: &str) -> PyResult<()> {
        let is_sequence = items.is_instance_of::<PyList>() || items.is_instance_of::<PyTuple>();
        if !is_sequence && items.cast::<PyMapping>().is_ok() {
            return Err(PyTypeError::new_err(format!("{name} gave a mapping; give its .items()")));
        }
        Ok(())
    }

    #[inline]
    fn split<'py>(
        item: Object<'py>,
        name: &str,
        model: &Callbacks<'_, 'py, Self>,
    ) -> PyResult<(Object<'py>, Self, Label<'py>)> {
        let is_labelled = model.is_labelled;
        let parts = item.cast::<PyTuple>().ok();
        let Some(parts) = parts.filter(|parts| parts.len() == 2 + usize::from(is_labelled)) else {
            let shape = if is_labelled { "(state, cost, label)" } else { "(state, cost)" };
            let message = format!("{name} must give tuples {shape}, not {}", item.repr()?);
            return Err(PyTypeError::new_err(message));
        };
        let cost = parts.get_borrowed_item(1)?;
        if model.has_integer_costs.get() && !cost.is_instance_of::<PyInt>() {
            model.has_integer_costs.set(cost.hasattr("__index__")?);
        }
        let label = is_labelled.then(|| parts.get_item(2)).transpose()?;
        let cost = extract_number("a move's cost", &cost)?;
        if cost == f64::INFINITY {
            return Err(PyValueError::new_err(format!(
                "a move costs inf; leave it out of the {name}"
            )));
        }
        Ok((parts.get_item(0)?, cost, label))
    }

    fn from_number(number: f64) -> f64 {
        number.min(f64::MAX / 2.0)
    }

    fn to_number(total: f64) -> f64 {
        total
    }
}

#[inline]
fn extract_number(description: &str, value: &Object<'_>) -> PyResult<f64> {
    // Fast path: extracting an `f64` from an `int` would allocate a Python `float`.
    if let Some(integer) =
        value.cast_exact::<PyInt>().ok().and_then(|integer| integer.extract::<i64>().ok())
    {
        return Ok(integer as f64);
    }
    match value.extract::<f64>() {
        Ok(number) if !number.is_nan() => Ok(number),
        Ok(_) => Err(PyValueError::new_err(format!("{description} is NaN"))),
        Err(_) if value.is_instance_of::<PyInt>() => {
            Err(PyValueError::new_err(format!("{description} is too large")))
        }
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(PyTypeError::new_err(
            format!("{description} must be a number, not {}", value.repr()?),
        )),
        Err(error) => Err(error),
    }
}

impl<'a, 'py, C: CostModel> Callbacks<'a, 'py, C> {
    pub fn new(
        py: Python<'py>,
        search: &'a SearchDefinition,
        context: &'a CallbackContext,
    ) -> Self {
        let (expansion_count, move_count) = Default::default();
        let is_labelled = search.kind == "labelled";
        Self {
            py,
            search,
            context,
            is_labelled,
            expansion_count,
            move_count,
            has_integer_costs: true.into(),
            cost: PhantomData,
        }
    }

    #[inline]
    fn call(&self, callback: &Py<PyAny>, state: &Key<'a, 'py>) -> PyResult<Object<'py>> {
        callback.bind(self.py).call1((&state.object,))
    }

    /// Periodically handles signals and releases the GIL. `index` is that of the last successor.
    #[inline]
    fn check_signals(&self, name: &str, index: usize) -> PyResult<()> {
        self.move_count.update(|count| count + 1);
        if !self.move_count.get().is_multiple_of(SIGNAL_CHECK_INTERVAL) {
            return Ok(());
        } else if index >= MAX_SUCCESSORS {
            let message =
                format!("{name} gave {index} moves from one state; is the iterator infinite?");
            return Err(PyValueError::new_err(message));
        } else if self.move_count.get().is_multiple_of(GIL_RELEASE_INTERVAL) {
            self.py.detach(|| ());
        }
        self.py.check_signals()
    }

    /// Calls `visit` with each move that `callback` returns for `state`. `name` is for errors.
    #[inline]
    pub fn visit_moves(
        &self,
        name: &str,
        callback: &Py<PyAny>,
        state: &Key<'a, 'py>,
        mut visit: impl FnMut(Key<'a, 'py>, C, Label<'py>),
    ) {
        self.expansion_count.update(|count| count + 1);
        self.context.try_call(|| {
            let items = self.call(callback, state)?;
            C::validate_items(&items, name)?;
            for (index, item) in items.try_iter()?.enumerate() {
                let (next, cost, label) = C::split(item?, name, self)?;
                visit(self.make_key(next), cost, label);
                self.check_signals(name, index)?;
            }
            Ok(())
        });
    }

    #[inline]
    pub fn make_key(&self, state: Object<'py>) -> Key<'a, 'py> {
        Key::new(state, self.context)
    }

    pub fn get_place(&self, state: &Key<'a, 'py>) -> Key<'a, 'py> {
        let place = self.search.place.as_ref().and_then(|place| {
            self.context.try_call(|| Ok(Key::new(self.call(place, state)?, self.context)))
        });
        place.unwrap_or_else(|| state.clone())
    }

    pub fn get_resources(&self, state: &Key<'a, 'py>) -> ResourceUsage<'a, 'py> {
        let resources = self.search.resources.as_ref();
        let object =
            resources.and_then(|function| self.context.try_call(|| self.call(function, state)));
        object.map_or(ResourceUsage::Nothing, |object| ResourceUsage::new(object, self.context))
    }

    /// A route as `(cost, path, moves)`.
    pub fn convert_route(&self, route: &RouteOf<Self>) -> PyResult<Object<'py>> {
        let path: Vec<_> = route.path().iter().map(|state| &state.object).collect();
        let moves: Vec<_> = route.moves().iter().flatten().collect();
        (self.convert_cost(route.cost())?, path, moves).into_bound_py_any(self.py)
    }

    /// A total as Python would have summed it: an `int` if all the costs were.
    pub fn convert_cost(&self, total: C::Total) -> PyResult<Object<'py>> {
        match C::to_number(total) {
            total if !self.has_integer_costs.get() => total.into_bound_py_any(self.py),
            total if total < MAX_EXACT_INTEGER => (total as u64).into_bound_py_any(self.py),
            _ => Err(PyValueError::new_err("integer costs must sum to less than 2**53")),
        }
    }
}

impl<'a, 'py, C: CostModel> Model for Callbacks<'a, 'py, C> {
    type State = Key<'a, 'py>;
    type Move = Label<'py>;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.search.starts.iter().map(|start| self.make_key(start.bind(self.py).clone()))
    }

    #[inline]
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, C, Self::Move)) {
        self.visit_moves("successors", &self.search.successors, state, visit);
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        let is_goal = || self.call(&self.search.is_goal, state)?.is_truthy();
        self.context.try_call(is_goal).unwrap_or(false)
    }

    #[inline]
    fn lower_bound(&self, state: &Self::State) -> Option<C::Total> {
        let lower_bound = self.search.lower_bound.as_ref()?;
        let bound = || extract_number("a lower bound", &self.call(lower_bound, state)?);
        Some(C::from_number(self.context.try_call(bound)?.max(0.0)))
    }

    fn heap_bytes(&self) -> usize {
        self.expansion_count.get().saturating_mul(self.search.state_bytes)
    }
}
