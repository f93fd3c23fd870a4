//! Graphs of integer columns for other modules of this crate, which bypass decimals and names.

use super::column::{Column, Units};
use super::distances::find_distances;
use super::planner::Planner;
use super::query::ResolvedQuery;
use super::results::Route;
use super::storage::{Adjacency, Graph, SubgraphCache};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A graph whose first column is the cost.
pub(crate) struct IntegerGraph(Graph);

/// A query on an [`IntegerGraph`].
pub(crate) struct IntegerQuery<'a> {
    pub(crate) start: u32,
    pub(crate) goal: u32,
    /// An upper limit for each column.
    pub(crate) limits: &'a [u128],
    /// The second objective of a Pareto front.
    pub(crate) tradeoff_column: Option<usize>,
}

/// The routes that a search has found, whether or not it has finished.
#[derive(Default)]
pub(crate) struct IntegerRoutes {
    pub(crate) routes: Vec<Route>,
    /// A lower bound on the cost of the others.
    pub(crate) lower_bound: u128,
}

impl IntegerGraph {
    /// A graph without columns, in which the arcs out of `node` are those from `first_arc[node]` up to
    /// `first_arc[node + 1]`. If `is_symmetric`, each arc must have an opposite with equal values.
    pub(crate) fn new(
        first_arc: Vec<u32>,
        heads: Vec<u32>,
        is_symmetric: bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let mut edges = Vec::new();
        tracker.reserve(&mut edges, heads.len())?;
        edges.extend(0..heads.len() as u32);
        let forward = Adjacency { first_arc, heads, edges, units: Vec::new() };
        Ok(Self(Graph {
            columns: Vec::new(),
            edges: forward.heads.len(),
            closed_edges: Vec::new(),
            backward: (!is_symmetric).then(|| transpose_arcs(&forward, tracker)).transpose()?,
            forward,
            subgraphs: SubgraphCache::default(),
        }))
    }

    /// Adds a column with `get_units(arc)` for each arc. Their maximum is `max_units`, and their sum
    /// must be below 2^125.
    pub(crate) fn add_column(
        &mut self,
        max_units: u128,
        get_units: impl Fn(usize) -> u128,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let graph = &mut self.0;
        let units = Units::collect(graph.edges, max_units, get_units, tracker)?;
        let total = (0..graph.edges).map(|arc| units.get(arc)).sum();
        if let Some(backward) = &mut graph.backward {
            let get_units = |arc: usize| units.get(backward.edges[arc] as usize);
            let units = Units::collect(graph.edges, max_units, get_units, tracker)?;
            backward.units.push(units);
        }
        graph.forward.units.push(units);
        graph.columns.push(Column { max_units, total, ..Column::new(String::new()) });
        Ok(())
    }

    /// Fills `results` with the best route, or the Pareto front in order of cost. If the search is
    /// stopped, it has the best feasible route or the part of the front that is known.
    pub(crate) fn find_routes(
        &self,
        query: &IntegerQuery,
        may_use_two_threads: bool,
        results: &mut IntegerRoutes,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let mut planner = Planner::new();
        planner.heuristic.may_use_two_threads &= may_use_two_threads;
        let status =
            planner.find_front(&self.0, &self.resolve(query), &mut results.routes, tracker);
        results.lower_bound = u128::from(tracker.lower_bound()) << self.0.columns[0].shift();
        status
    }

    /// Calls `visit_node` with each node that the query's start reaches, and its minimum cost.
    pub(crate) fn visit_distances(
        &self,
        query: &IntegerQuery,
        mut visit_node: impl FnMut(usize, u128),
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let query = self.resolve(query);
        let costs = tracker.run_scoped(|tracker| find_distances(&self.0, &query, None, tracker))?;
        let reached = (0..costs.len()).filter_map(|node| Some((node, costs.get(node)?)));
        reached.for_each(|(node, cost)| visit_node(node, cost));
        Ok(())
    }

    fn resolve(&self, query: &IntegerQuery) -> ResolvedQuery {
        let limits = self.0.columns.iter().zip(query.limits);
        ResolvedQuery {
            start: query.start,
            goal: query.goal,
            cost_column: 0,
            tradeoff_column: query.tradeoff_column,
            tie_break_column: None,
            limits: limits.map(|(column, &limit)| limit.min(column.total)).collect(),
        }
    }
}

/// Counting-sorts the arcs by head. The result has no columns.
fn transpose_arcs(forward: &Adjacency, tracker: &mut LimitTracker) -> SearchResult<Adjacency> {
    let mut first_arc = tracker.allocate_zeroed::<u32>(forward.node_count() + 2)?;
    forward.heads.iter().for_each(|&head| first_arc[head as usize + 2] += 1);
    (2..first_arc.len()).for_each(|node| first_arc[node] += first_arc[node - 1]);
    let mut heads = tracker.allocate_filled(forward.heads.len(), 0)?;
    let mut edges = tracker.allocate_filled(forward.heads.len(), 0)?;
    for tail in 0..forward.node_count() as u32 {
        for edge in forward.arcs(tail) {
            let arc = &mut first_arc[forward.heads[edge] as usize + 1];
            (heads[*arc as usize], edges[*arc as usize]) = (tail, edge as u32);
            *arc += 1;
        }
    }
    first_arc.pop();
    Ok(Adjacency { first_arc, heads, edges, units: Vec::new() })
}
