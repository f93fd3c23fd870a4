//! Graphs with nodes identified by index. The Python package maps names to indices.

mod columns;
mod constraints;

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use wayfront::Outcome;
use wayfront::graph::{self, PartialMatrix, Router, Value};
use wayfront_formats::internal::{
    ReverseColumns, choose_cost, is_edge_list, is_identifier, stored,
};
use wayfront_formats::{GraphOptions, Network, Text, read_graph, read_queries};
use wayfront_report::graph::data::{self, Notation};
use wayfront_report::stream;

use self::columns::{BorrowedColumn, Column};
use self::constraints::Constraints;
use crate::batch::{collect_results, skip_after_failure};
use crate::data::{Object, to_python};
use crate::errors::{
    OrRaise, convert_outcome_with, convert_outcome_with_partial, format_message,
    make_stopped_error, warn,
};
use crate::limits::Limits;
use crate::pool::{Pool, define_owned_router};
use crate::signals::run_on_worker_thread;

define_owned_router!(graph::Graph, Router);

#[pyclass(frozen, module = "wayfront._native")]
pub struct Graph {
    graph: Arc<graph::Graph>,
    routers: Pool<OwnedRouter>,
}

impl From<graph::Graph> for Graph {
    fn from(graph: graph::Graph) -> Self {
        Self { graph: graph.into(), routers: Pool::new() }
    }
}

/// A value as an `int` if it is integral, and otherwise as the nearest `float`.
#[derive(IntoPyObject, Serialize)]
#[serde(untagged)]
enum PythonNumber {
    Unsigned(u128),
    Negative(i128),
    Float(f64),
}

fn convert_value(value: Value) -> PythonNumber {
    if let Some(integer) = value.to_u64() {
        return PythonNumber::Unsigned(integer.into());
    }
    let digits = value.to_string();
    let integer = digits
        .parse()
        .map(PythonNumber::Unsigned)
        .or_else(|_| digits.parse().map(PythonNumber::Negative));
    integer.unwrap_or_else(|_| PythonNumber::Float(value.to_f64()))
}

/// Serializes nodes as indices, and values as a [`PythonNumber`].
#[derive(Clone, Copy)]
struct NumericNotation;

impl Notation for NumericNotation {
    fn serialize_node(self, node: usize) -> impl Serialize {
        node
    }

    fn serialize_value(self, value: Value) -> impl Serialize {
        convert_value(value)
    }
}

/// A list of routes. A stopped search raises, with those that it has found as `partial`.
fn convert_routes(
    py: Python<'_>,
    outcome: wayfront::Result<Outcome<Vec<graph::Route>, Value>>,
) -> PyResult<Object<'_>> {
    let convert_list = |routes: Option<Vec<_>>| {
        to_python(
            py,
            stream(
                routes.iter().flatten().map(|route| data::serialize_route(route, NumericNotation)),
            ),
        )
    };
    match outcome.or_raise()? {
        Outcome::Stopped(stop) => {
            let error = make_stopped_error(py, stop.reason, convert_value(stop.bound));
            error.value(py).setattr("partial", convert_list(stop.partial)?)?;
            Err(error)
        }
        outcome => convert_list(outcome.found()),
    }
}

/// Each limit's column, and its decimal digits.
type DecimalLimits = Vec<(String, String)>;

fn format_limits(limits: &[(String, Value)]) -> DecimalLimits {
    limits.iter().map(|(name, limit)| (name.clone(), limit.to_string())).collect()
}

/// A graph that was read from files.
#[derive(IntoPyObject)]
struct ReadGraph {
    graph: Graph,
    /// `None` if the nodes are numbered from 1.
    names: Option<Vec<String>>,
    endpoints: Option<(usize, usize)>,
    max: DecimalLimits,
    zones: Vec<usize>,
    consuming_nodes: Vec<usize>,
    /// Each column that no query can use, with the error's message.
    unusable: Vec<(String, String)>,
}

/// The costs of a matrix, row by row, with NaN for those that are unfinished.
fn flatten_matrix(matrix: PartialMatrix, [row_count, column_count]: [usize; 2]) -> Vec<f64> {
    let mut costs = vec![f64::NAN; row_count * column_count];
    for (index, search) in matrix.searches.into_iter().enumerate() {
        let Some(search) = search else { continue };
        let (first, step) =
            if matrix.is_transposed { (index, column_count) } else { (index * column_count, 1) };
        let slots = costs.iter_mut().skip(first).step_by(step);
        slots.zip(search.to_f64()).for_each(|(slot, cost)| *slot = cost);
    }
    costs
}

#[pymethods]
impl Graph {
    /// Every column must be as long as both arrays of `endpoints`.
    #[new]
    fn new(
        py: Python<'_>,
        node_count: usize,
        endpoints: [PyReadonlyArray1<'_, usize>; 2],
        columns: Vec<(String, BorrowedColumn<'_>, bool)>,
        undirected: bool,
        is_closed: PyReadonlyArray1<'_, bool>,
    ) -> PyResult<Self> {
        let is_closed = is_closed.as_array().to_vec();
        let [sources, targets] = endpoints.map(|indices| indices.as_array().to_vec());
        let copy = |(name, borrowed, is_signed)| (name, Column::from(borrowed), is_signed);
        let copies: Vec<_> = columns.into_iter().map(copy).collect();
        let build = move |_: &_| {
            columns::build_graph(node_count, &sources, &targets, &copies, undirected, &is_closed)
        };
        Ok(run_on_worker_thread(py, build)??.into())
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        files: Vec<(String, Vec<u8>)>,
        undirected: bool,
        named_cost: bool,
        limits: &Limits,
    ) -> PyResult<ReadGraph> {
        let options = GraphOptions::default().within(limits.memory());
        let options = if undirected { options.undirected() } else { options };
        let options = if named_cost { options.named_cost() } else { options };
        let read = move |_: &_| {
            let files: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
            read_graph(&files, &options)
        };
        let network = run_on_worker_thread(py, read)?.or_raise()?;
        warn(py, &network.notes)?;
        let zones = network.zones().to_vec();
        let named_nodes = 0..network.graph.nodes() - zones.len();
        let names = named_nodes.map(|node| network.name(node).into_owned());
        let names = (!network.is_numbered()).then(|| names.collect());
        let unusable = network.unusable_columns();
        Ok(ReadGraph {
            names,
            endpoints: network.ends(),
            max: format_limits(network.limits()),
            zones,
            consuming_nodes: network.consuming_nodes().to_vec(),
            unusable: unusable
                .map(|(name, error)| (name.clone(), format_message(&error.to_message())))
                .collect(),
            graph: network.graph.into(),
        })
    }

    /// The endpoints and limits of each query in a file, which identifies the nodes by `names`.
    fn read_queries(
        &self,
        py: Python<'_>,
        file: (String, Vec<u8>),
        names: Vec<String>,
        limits: &Limits,
    ) -> PyResult<Vec<(usize, usize, DecimalLimits)>> {
        let columns: Vec<_> = self.graph.columns().map(String::from).collect();
        let memory = limits.memory();
        let read = move |_: &_| {
            let network = Network::from_names(&names, &columns)?;
            read_queries(&Text::within(&file.0, file.1, memory)?, &network)
        };
        let queries = run_on_worker_thread(py, read)?.or_raise()?;
        warn(py, &queries.notes)?;
        Ok(queries.rows.iter().map(|row| (row.from, row.to, format_limits(&row.max))).collect())
    }

    #[staticmethod]
    fn is_identifier(column: &str) -> bool {
        is_identifier(column)
    }

    #[staticmethod]
    fn choose_cost(columns: Vec<String>) -> Option<usize> {
        choose_cost(&columns)
    }

    /// The index of `cost`, and of each column's reverse values, if there is a `reverse_cost`.
    #[staticmethod]
    fn find_reverse_columns(columns: Vec<String>) -> Option<(usize, Vec<usize>)> {
        ReverseColumns::find(&columns).map(|reverse| (reverse.cost, reverse.opposite))
    }

    #[staticmethod]
    fn is_edge_list(square: Vec<Vec<f64>>) -> bool {
        is_edge_list(&square)
    }

    #[staticmethod]
    fn load(py: Python<'_>, bytes: Vec<u8>) -> PyResult<Self> {
        let graph = run_on_worker_thread(py, move |_| stored::read_graph(&bytes))?;
        Ok(graph.or_raise()?.into())
    }

    fn dump<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| stored::write_graph(&self.graph)))
    }

    /// The numbers of nodes and of edges, the columns, and whether it is directed.
    fn describe(&self) -> (usize, usize, Vec<&str>, bool) {
        (
            self.graph.nodes(),
            self.graph.edges(),
            self.graph.columns().collect(),
            self.graph.is_directed(),
        )
    }

    /// The columns whose least significant digits were rounded.
    fn get_rounded_columns(&self) -> Vec<&str> {
        self.graph.columns().filter(|column| self.graph.is_rounded(column)).collect()
    }

    fn has_edge(&self, source: usize, target: usize) -> bool {
        self.graph.has_edge(source, target)
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let outcome = self.run_query(py, limits, |router| {
            let outcome = router.distances(&constraints.to_query(start, start));
            outcome.map(|outcome| outcome.map(|distances| distances.to_f64()))
        })?;
        Ok(convert_outcome_with(py, outcome, convert_value)?.unwrap_or_default().into_pyarray(py))
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<usize>,
        goals: Vec<usize>,
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (graph, shape) = (self.graph.clone(), [starts.len(), goals.len()]);
        let result = limits.run_batch(py, move |limits| {
            let router = Router::with_limits(&graph, limits);
            router.search_matrix(&constraints.to_query(0, 0), &starts, &goals).map(|matrix| {
                let stop_reason = matrix.stop_reason;
                // A matrix that exceeds the memory limit must not be allocated.
                let has_costs = stop_reason.is_none() || !matrix.searches.is_empty();
                (has_costs.then(|| flatten_matrix(matrix, shape)), stop_reason)
            })
        })?;
        let (costs, stop_reason) = result.or_raise()?;
        let costs = costs.map(|costs| costs.into_pyarray(py).reshape(shape)).transpose()?;
        let Some(reason) = stop_reason else {
            return Ok(costs.expect("a matrix that was not stopped has costs"));
        };
        let error = make_stopped_error(py, reason, 0);
        error.value(py).setattr("partial", costs)?;
        Err(error)
    }

    fn best<'py>(
        &self,
        py: Python<'py>,
        endpoints: (usize, usize),
        count: usize,
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Object<'py>> {
        let outcome = self.run_query(py, limits, |router| {
            router.best(&constraints.to_query(endpoints.0, endpoints.1), count)
        })?;
        convert_routes(py, outcome)
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        endpoints: (usize, usize),
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Option<Object<'py>>> {
        let outcome = self.run_query(py, limits, |router| {
            let outcome = router.route(&constraints.to_query(endpoints.0, endpoints.1));
            outcome.map(|outcome| outcome.map_bound(convert_value))
        })?;
        convert_outcome_with_partial(py, outcome, |route| {
            to_python(py, data::serialize_route(&route, NumericNotation))
        })
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        pairs: Vec<(usize, usize)>,
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Vec<Option<Object<'py>>>> {
        let graph = self.graph.clone();
        let query_results = limits.run_batch(py, move |limits| {
            let query = constraints.to_query(0, 0);
            let run_query = |router: &mut Router<'_>, (from, to)| {
                router.route(&query.clone().between(from, to))
            };
            Router::with_limits(&graph, limits).batch(&pairs, skip_after_failure(run_query))
        })?;
        collect_results(py, query_results, convert_value, |route| {
            to_python(py, data::serialize_route(&route, NumericNotation))
        })
    }

    fn tradeoff<'py>(
        &self,
        py: Python<'py>,
        endpoints: (usize, usize),
        column: String,
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Object<'py>> {
        let outcome = self.run_query(py, limits, |router| {
            router.tradeoff(&constraints.to_query(endpoints.0, endpoints.1), &column)
        })?;
        convert_routes(py, outcome)
    }

    fn diagnose<'py>(
        &self,
        py: Python<'py>,
        endpoints: (usize, usize),
        constraints: Constraints,
        limits: &Limits,
    ) -> PyResult<Object<'py>> {
        let outcome = self.run_query(py, limits, |router| {
            router.diagnose(&constraints.to_query(endpoints.0, endpoints.1))
        })?;
        let diagnosis = convert_outcome_with(py, outcome, convert_value)?
            .expect("a diagnosis is found or stopped");
        to_python(py, data::serialize_diagnosis(&diagnosis, NumericNotation))
    }
}

impl Graph {
    fn run_query<T: Send>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        run_query: impl FnOnce(&mut Router<'_>) -> T + Send,
    ) -> PyResult<T> {
        limits.run(py, |limits| self.routers.run_query(&self.graph, limits, run_query))
    }
}
