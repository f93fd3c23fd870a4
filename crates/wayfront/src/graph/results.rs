//! The results of graph queries.

use ethnum::I256;

use super::query::ResolvedQuery;
use super::storage::{Graph, PathArc};
use super::value::Value;

/// A route through a graph.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub(super) cost: Value,
    path: Vec<usize>,
    edges: Vec<usize>,
    spent: Vec<(String, Value)>,
    /// The indices of the columns that `spent` omits, in ascending order.
    infinite_columns: Vec<usize>,
    pub(super) stops: Vec<Stop>,
}

/// A visit to a node at which a route waits or fills a tank. It waits first.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The node.
    pub node: usize,
    /// The index of this visit in [`Route::path`], which is the number of edges before it.
    pub step: usize,
    /// The amount added to each tank that is filled.
    pub added: Vec<(String, Value)>,
    /// The wait in each column whose window had not opened.
    pub waited: Vec<(String, Value)>,
}

impl Route {
    /// The memory of a route's nodes and edges.
    pub(super) fn estimate_bytes(edge_count: usize) -> usize {
        edge_count * 2 * size_of::<usize>()
    }

    /// As [`from_path`](Self::from_path), with every cycle removed.
    pub(super) fn without_cycles(graph: &Graph, query: &ResolvedQuery, arcs: &[PathArc]) -> Self {
        let last_visits: std::collections::HashMap<_, _, foldhash::fast::FixedState> =
            arcs.iter().enumerate().map(|(index, step)| (step.head, index + 1)).collect();
        let (mut simple_path, mut node) = (Vec::new(), query.start);
        while let Some(step) = arcs.get(last_visits.get(&node).copied().unwrap_or(0)) {
            simple_path.push(*step);
            node = step.head;
        }
        Self::from_path(graph, query, &simple_path)
    }

    /// The route that follows `arcs` from the query's start.
    pub(super) fn from_path(graph: &Graph, query: &ResolvedQuery, arcs: &[PathArc]) -> Self {
        let edges: Vec<_> =
            arcs.iter().map(|step| step.adjacency.edges[step.arc as usize] as usize).collect();
        let (mut spent, mut infinite_columns) =
            (Vec::with_capacity(graph.columns.len()), Vec::new());
        for (index, column) in graph.columns.iter().enumerate() {
            let is_infinite =
                |&edge: &usize| column.infinite_edges.binary_search(&(edge as u32)).is_ok();
            if !column.infinite_edges.is_empty() && edges.iter().any(is_infinite) {
                infinite_columns.push(index);
                continue;
            }
            let get_units = |step: &PathArc| {
                I256::from(step.adjacency.get_signed_units(graph, index, step.arc as usize))
            };
            let sum = Value::from_wide(arcs.iter().map(get_units).sum(), column.decimals);
            spent.push((column.name.clone(), sum));
        }
        let nodes = std::iter::once(query.start).chain(arcs.iter().map(|step| step.head));
        let path = nodes.map(|node| node as usize).collect();
        Self { cost: Value::default(), path, edges, spent, infinite_columns, stops: Vec::new() }
            .with_cost_column(query.cost_column)
    }

    /// The index in `spent` of a column that the query uses, whose sum is therefore finite.
    fn get_spent_index(&self, column: usize) -> usize {
        column - self.infinite_columns.partition_point(|&index| index < column)
    }

    /// Its sum in a column that the query uses.
    pub(super) fn get_sum(&self, column: usize) -> Value {
        self.spent[self.get_spent_index(column)].1
    }

    pub(super) fn set_sum(&mut self, column: usize, sum: Value) {
        let index = self.get_spent_index(column);
        self.spent[index].1 = sum;
    }

    /// The same route with its sum in another column as its cost.
    pub(super) fn with_cost_column(self, column: usize) -> Self {
        Self { cost: self.get_sum(column), ..self }
    }

    /// Its sum in a column's own units.
    pub(super) fn get_units(&self, graph: &Graph, column: usize) -> u128 {
        self.get_sum(column).to_units(graph.columns[column].decimals).unwrap_or(u128::MAX)
    }

    /// Its sum in the column that was minimized, with what its stops, turns and waits add.
    pub fn cost(&self) -> Value {
        self.cost
    }

    /// Every node from the start to the goal, both included.
    pub fn path(&self) -> &[usize] {
        &self.path
    }

    /// Its edges, numbered from 0 in the order in which the graph was given them.
    pub fn edges(&self) -> &[usize] {
        &self.edges
    }

    /// Its sum in every column, `hops` included. A column with windows includes its waits. A column is
    /// omitted if an edge of the route is infinite in it, which only a column that the query does not
    /// use can be.
    pub fn spent(&self) -> &[(String, Value)] {
        &self.spent
    }

    /// Where it waits or fills a tank, in order.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }
}

/// Why a query has no route.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Whether the goal is reachable when all constraints are ignored.
    pub is_connected: bool,
    /// Each limit, capacity or starting amount that could be raised alone to allow a route.
    pub remedies: Vec<Remedy>,
    /// Each limit that no route satisfies even without the other limits, with the minimum sum.
    pub too_tight: Vec<(String, Value)>,
    /// The windows, or the turns, if there would be a route without them.
    pub obstacles: Vec<Constraint>,
}

/// A part of a [`Query`](super::Query) that can make it infeasible.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Constraint {
    /// A limit on a column.
    Max,
    /// A tank's capacity.
    Tank,
    /// A tank's initial level.
    Start,
    /// The windows.
    Windows,
    /// The forbidden turns and the costs of the others.
    Turns,
}

/// The minimum value of one limit that allows a route within the others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// What to raise: a limit, a tank's capacity or its starting amount.
    pub constraint: Constraint,
    /// The limit's column.
    pub column: String,
    /// The minimum sufficient limit.
    pub amount: Value,
    /// The best route under that limit.
    pub route: Route,
}
