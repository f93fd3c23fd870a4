//! Conversion of grid and level results to the classes of `wayfront._results`.

use std::sync::{Arc, LazyLock};

use numpy::ndarray::Array2;
use numpy::{Element, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use pyo3::{IntoPyObjectExt, intern};
use wayfront::grid::{self, Grid, Position};
use wayfront::level::{self, Level};
use wayfront::raster::{self, Raster};
use wayfront_problems::View;
use wayfront_report::level::data::{Amounts, Event};
use wayfront_report::pictures::{self, Scene};
use wayfront_report::stream;

use crate::data::{MAX_EXACT_INTEGER, Object, to_python};

const RESULTS_MODULE: &str = "wayfront._results";
/// The budget that counts broken walls.
const BREAKS: &str = "breaks";

pub type Array<'py, T> = Bound<'py, PyArray2<T>>;

pub fn to_array<T: Element>(
    py: Python<'_>,
    columns: usize,
    cells: Vec<T>,
) -> PyResult<Array<'_, T>> {
    let array = Array2::from_shape_vec([cells.len() / columns, columns], cells);
    Ok(PyArray2::from_owned_array(
        py,
        array.map_err(|error| PyValueError::new_err(error.to_string()))?,
    ))
}

/// A picture that is rendered lazily.
#[pyclass(frozen, module = "wayfront._native")]
pub struct Picture(Box<dyn Fn() -> Scene + Send + Sync>);

#[pymethods]
impl Picture {
    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| pictures::encode_png(&(self.0)()))?)
    }
}

/// Constructs a Python `Route` without a picture.
fn new_route<'a, 'py>(
    cost: Object<'py>,
    path: impl Iterator<Item = Position>,
    spent: Object<'py>,
    events: impl Iterator<Item = Event<'a>>,
) -> PyResult<Object<'py>> {
    static ROUTE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = cost.py();
    let path: Vec<_> = path.map(|(row, column)| [row as i64, column as i64]).collect();
    let path = to_array(py, 2, path.into_flattened())?;
    let events = to_python(py, stream(events))?;
    // A frozen dataclass's `__init__` would take longer than a short search.
    let class = ROUTE.import(py, RESULTS_MODULE, "Route")?;
    let route = class.call_method1(intern!(py, "__new__"), (class,))?;
    let fields = get_instance_dict(&route)?;
    fields.set_item(intern!(py, "cost"), cost)?;
    fields.set_item(intern!(py, "path"), path)?;
    fields.set_item(intern!(py, "spent"), spent)?;
    fields.set_item(intern!(py, "events"), events)?;
    Ok(route)
}

fn get_instance_dict<'py>(object: &Object<'py>) -> PyResult<Object<'py>> {
    object.getattr(intern!(object.py(), "__dict__"))
}

fn attach_picture(
    route: Object<'_>,
    draw: impl Fn() -> Scene + Send + Sync + 'static,
) -> PyResult<Object<'_>> {
    let py = route.py();
    // The class is frozen, and the picture is not one of its fields.
    get_instance_dict(&route)?.set_item(intern!(py, "_picture"), Picture(Box::new(draw)))?;
    Ok(route)
}

fn make_break_event<'a>(step: usize, cell: Position) -> Event<'a> {
    static SINGLE_BREAK: LazyLock<[(String, u64); 1]> = LazyLock::new(|| [(BREAKS.to_owned(), 1)]);
    Event { step, cell, to: None, action: "opens", amounts: Amounts(&*SINGLE_BREAK) }
}

/// `sum` as an `int` if it is integral and `has_integer_terms`, and otherwise as a `float`.
fn convert_sum(py: Python<'_>, sum: f64, has_integer_terms: bool) -> PyResult<Object<'_>> {
    let is_int = has_integer_terms && sum.fract() == 0.0 && sum < MAX_EXACT_INTEGER;
    if is_int { (sum as u64).into_bound_py_any(py) } else { sum.into_bound_py_any(py) }
}

/// The sums in the layers are always floats.
pub fn convert_raster_route<'py>(
    py: Python<'py>,
    raster: &Arc<Raster>,
    route: raster::Route,
    has_integer_costs: bool,
) -> PyResult<Object<'py>> {
    let (path, spent) = (route.path(), PyDict::new(py));
    spent.set_item(BREAKS, route.broken_steps().len())?;
    route.spent().iter().try_for_each(|(name, sum)| spent.set_item(name, sum))?;
    let events = route.broken_steps().iter().map(|&step| make_break_event(step, path[step]));
    let cost = convert_sum(py, route.cost(), has_integer_costs)?;
    let python_route = new_route(cost, path.iter().copied(), spent.into_any(), events)?;
    let raster = raster.clone();
    attach_picture(python_route, move || {
        let (level, route) = raster.to_picture(&route).expect("a valid raster is a valid level");
        pictures::level::draw_route(&level, &route)
    })
}

pub fn convert_grid_route<'py>(
    py: Python<'py>,
    grid: &Arc<Grid>,
    route: grid::Route,
) -> PyResult<Object<'py>> {
    let events = (route.path().enumerate())
        .filter(|&(_, cell)| grid.get(cell) == Some(grid::Cell::Wall))
        .map(|(step, cell)| make_break_event(step, cell));
    let spent = to_python(py, Amounts(&[(BREAKS.to_owned(), route.breaks())]))?;
    let python_route = new_route(route.cost().into_bound_py_any(py)?, route.path(), spent, events)?;
    let grid = grid.clone();
    attach_picture(python_route, move || {
        let [start, goal] =
            [route.path().next(), route.path().last()].map(Option::unwrap_or_default);
        pictures::draw_view(&View::Grid { grid: &grid, start, goal, route: Some(route.clone()) })
    })
}

/// Converts the results of queries on one level.
pub struct ResultConverter {
    pub level: Arc<Level>,
    /// Whether all of its costs are integral, so that a route's cost may be an `int`.
    pub has_integer_costs: bool,
}

impl ResultConverter {
    pub fn new(level: Level) -> Self {
        let rules = level.rules();
        let extras = [rules.turn_cost, rules.step_cost, rules.push_cost].into_iter();
        let tiles =
            level.tiles().iter().map(|tile| tile.cost).chain(extras).chain(rules.reverse_cost);
        let cells = level.costs().unwrap_or_default().iter().copied();
        let has_integer_costs = tiles.chain(cells).all(|cost| cost.fract() == 0.0);
        Self { level: level.into(), has_integer_costs }
    }

    fn convert_without_picture<'py>(
        &self,
        py: Python<'py>,
        route: &level::Route,
    ) -> PyResult<Object<'py>> {
        let cost = convert_sum(py, route.cost(), self.has_integer_costs)?;
        let events = route.events().iter().map(Event::from);
        new_route(
            cost,
            route.path().iter().copied(),
            to_python(py, Amounts(route.spent()))?,
            events,
        )
    }

    pub fn convert_route<'py>(
        &self,
        py: Python<'py>,
        route: level::Route,
    ) -> PyResult<Object<'py>> {
        let level = self.level.clone();
        attach_picture(self.convert_without_picture(py, &route)?, move || {
            draw_level_route(&level, &route)
        })
    }

    pub fn convert_diagnosis<'py>(
        &self,
        py: Python<'py>,
        diagnosis: level::Diagnosis,
    ) -> PyResult<Object<'py>> {
        let (results, columns) = (py.import(RESULTS_MODULE)?, self.level.columns());
        let cells = (0..self.level.cells().len()).map(|cell| (cell / columns, cell % columns));
        let reached =
            to_array(py, columns, cells.map(|cell| diagnosis.reached.contains(cell)).collect())?;
        let remedy = |level::Remedy { budget, amount, route, .. }| {
            results.call_method1("Remedy", (budget, amount, self.convert_route(py, route)?))
        };
        let remedies: Vec<_> =
            diagnosis.remedies.into_iter().map(remedy).collect::<PyResult<_>>()?;
        results.call_method1(
            "Diagnosis",
            (reached, diagnosis.barriers, remedies, diagnosis.is_complete),
        )
    }

    pub fn convert_audit<'py>(
        &self,
        py: Python<'py>,
        audit: level::Audit,
        diagnosis: Option<level::Diagnosis>,
    ) -> PyResult<Object<'py>> {
        let route = |route: Option<_>| route.map(|route| self.convert_route(py, route)).transpose();
        let (mut softlock_route, mut drained, mut besides) = (None, None, None);
        let (mut held, mut is_complete) = (None, true);
        if let Some(softlock) = audit.softlock {
            (held, is_complete) =
                (Some(to_python(py, Amounts(&softlock.held))?), softlock.is_complete);
            (drained, besides) = (softlock.drained.clone(), route(softlock.besides.clone())?);
            let (python_route, level) =
                (self.convert_without_picture(py, &softlock.route)?, self.level.clone());
            softlock_route = Some(attach_picture(python_route, move || {
                pictures::level::draw_softlock(&level, &softlock)
            })?);
        }
        let diagnosis =
            diagnosis.map(|diagnosis| self.convert_diagnosis(py, diagnosis)).transpose()?;
        let (pickups, goals) = (audit.unreachable_pickups, audit.unreachable_goals);
        let best = route(audit.best)?;
        let fields = (
            best,
            softlock_route,
            drained,
            besides,
            diagnosis,
            pickups,
            goals,
            audit.is_complete,
            audit.is_optimal,
            held,
            is_complete,
        );
        py.import(RESULTS_MODULE)?.call_method1("Audit", fields)
    }
}

/// A grid's tiles have no names and only encode costs, so they are drawn as a heat map.
fn draw_level_route(level: &Level, route: &level::Route) -> Scene {
    let tiles = level.tiles();
    if level.costs().is_none() && tiles.iter().all(|tile| tile.name.is_empty()) {
        let costs = level.cells().iter().map(|&tile| tiles[usize::from(tile)].cost);
        let mut shaded = level.clone();
        if shaded.set_costs(costs.collect()).is_ok() {
            return pictures::level::draw_route(&shaded, route);
        }
    }
    pictures::level::draw_route(level, route)
}
