//! Graph queries, as the user builds them and as the searches read them.

use std::sync::Arc;

use super::limit::Limit;
use super::storage::{Graph, PathArc};
use super::value::{IntoValue, Value};
use crate::error::check_range;
use crate::message::{Message, error_message};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::term::Term;
use crate::{Error, Result};

/// Two nodes, a column to minimize, and any limits, tanks, windows and turns. A bad node, column or
/// value is reported when the query runs. Clones share their tables.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Query {
    from: usize,
    to: usize,
    minimize: Option<String>,
    pub(super) max: Vec<(String, Limit)>,
    pub(super) tanks: Vec<(String, Tank)>,
    pub(super) windows: Vec<(String, Arc<Vec<Window>>)>,
    pub(super) turns: Arc<Vec<Turn>>,
    error: Option<Error>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Window {
    pub(super) node: usize,
    pub(super) from: Value,
    pub(super) until: Limit,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Turn {
    pub(super) nodes: [usize; 3],
    /// `None` if the turn is forbidden.
    pub(super) cost: Option<Value>,
}

/// A node at which a tank can be filled, for `fixed_cost + rate * amount`.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Station {
    pub(super) node: usize,
    pub(super) fixed_cost: Value,
    pub(super) rate: Value,
}

/// The constraints that only the search in `constrained` supports.
#[derive(Clone, Copy)]
pub(super) enum SideConstraint {
    Tanks,
    Windows,
    Turns,
}

/// Unwraps a converted `value`, and stores the first failure in `error`.
fn defer_error<T: Default>(value: Result<T>, error: &mut Option<Error>) -> T {
    value.map_err(|failure| error.get_or_insert(failure)).unwrap_or_default()
}

impl Query {
    /// The route from one node to another that minimizes the graph's first column.
    pub fn new(from: usize, to: usize) -> Self {
        let (max, tanks, windows, turns) = Default::default();
        Self { from, to, minimize: None, max, tanks, windows, turns, error: None }
    }

    /// The same limits, tanks, windows and turns between other nodes, in O(1).
    pub fn between(self, from: usize, to: usize) -> Self {
        Self { from, to, ..self }
    }

    /// Minimizes another column.
    pub fn minimize(self, column: &str) -> Self {
        Self { minimize: Some(column.into()), ..self }
    }

    /// Allows at most `limit` of a column along the route.
    ///
    /// An `f64` allows every sum whose nearest `f64` is no greater, so a route satisfies a limit of its
    ///
    /// own [`to_f64`](Value::to_f64).
    pub fn max(mut self, column: &str, limit: impl IntoValue) -> Self {
        self.max.push((column.into(), defer_error(Limit::new(limit), &mut self.error)));
        self
    }

    /// Makes a column drain a tank. A best route may then repeat a node.
    ///
    /// ```
    /// use wayfront::graph::{Graph, Query, Router, Tank};
    ///
    /// let graph = Graph::from_edges(["minutes", "kwh"], [(0, 1, [60, 30]), (1, 2, [50, 25])])?;
    /// let battery = Tank::new(40).stop(1, 5, 1.2);
    /// let query = Query::new(0, 2).tank("kwh", battery);
    /// let route = Router::new(&graph).route(&query)?.found().unwrap();
    /// assert_eq!(route.stops()[0].added, [("kwh".to_string(), 15.into())]);
    /// assert_eq!(route.cost(), (60 + 5 + 18 + 50).into());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tank(mut self, column: &str, mut tank: Tank) -> Self {
        self.error = self.error.or(tank.error.take());
        self.tanks.push((column.into(), tank));
        self
    }

    /// Puts a window on a column's sum at each arrival at a node, the start and the goal included.
    /// An earlier arrival waits, so the sum is raised to `from`. One after `until` is not allowed.
    /// A `from` of 0 or an infinite `until` leaves that side open.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["minutes"], [(0, 1, [10]), (1, 2, [10])])?;
    /// let query = Query::new(0, 2).window("minutes", 1, 25, f64::INFINITY);
    /// assert_eq!(Router::new(&graph).route(&query)?.found().unwrap().cost(), 35.into());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn window(
        mut self,
        column: &str,
        node: usize,
        from: impl IntoValue,
        until: impl IntoValue,
    ) -> Self {
        let from = defer_error(from.into_value(), &mut self.error);
        let until = defer_error(Limit::new(until), &mut self.error);
        let existing_index = self.windows.iter().position(|(name, _)| name == column);
        let index = existing_index.unwrap_or(self.windows.len());
        self.windows.extend(existing_index.is_none().then(|| (column.into(), Arc::default())));
        Arc::make_mut(&mut self.windows[index].1).push(Window { node, from, until });
        self
    }

    /// Adds `cost` to the minimized column for passing these three nodes consecutively.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["minutes"], [(0, 1, [1]), (1, 2, [1]), (0, 2, [9])])?;
    /// let cost = |query| Router::new(&graph).route(&query).unwrap().found().unwrap().cost();
    /// assert_eq!(cost(Query::new(0, 2).turn(0, 1, 2, 3)), 5.into());
    /// assert_eq!(cost(Query::new(0, 2).no_turn(0, 1, 2)), 9.into());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn turn(mut self, from: usize, via: usize, to: usize, cost: impl IntoValue) -> Self {
        let cost = defer_error(cost.into_value(), &mut self.error);
        Arc::make_mut(&mut self.turns).push(Turn { nodes: [from, via, to], cost: Some(cost) });
        self
    }

    /// Forbids passing these three nodes consecutively. [`turn`](Self::turn) has an example.
    pub fn no_turn(mut self, from: usize, via: usize, to: usize) -> Self {
        Arc::make_mut(&mut self.turns).push(Turn { nodes: [from, via, to], cost: None });
        self
    }

    /// Whether it has tanks, windows or turns, which a [`ResolvedQuery`] omits.
    pub(super) fn has_side_constraints(&self) -> bool {
        self.get_first_side_constraint().is_some()
    }

    pub(super) fn get_first_side_constraint(&self) -> Option<SideConstraint> {
        let kinds = [
            (SideConstraint::Tanks, self.tanks.len()),
            (SideConstraint::Windows, self.windows.len()),
            (SideConstraint::Turns, self.turns.len()),
        ];
        kinds.into_iter().find_map(|(kind, count)| (count > 0).then_some(kind))
    }

    /// Whether `name` is the cost, or has a finite limit, a tank or a window.
    pub(super) fn uses_column(&self, graph: &Graph, name: &str) -> bool {
        self.get_cost_name(graph) == name
            || self.max.iter().any(|(column, limit)| column == name && *limit != Limit::None)
            || self.tanks.iter().any(|(column, _)| column == name)
            || self.windows.iter().any(|(column, _)| column == name)
    }

    pub(super) fn get_windows(&self, column: &str) -> &[Window] {
        let windows = self.windows.iter().find(|(name, _)| name == column);
        windows.map_or(&[], |(_, windows)| windows)
    }

    fn get_cost_name<'a>(&'a self, graph: &'a Graph) -> &'a str {
        self.minimize.as_ref().unwrap_or(&graph.columns[0].name)
    }

    /// Makes every search for this query fail with [`Error::Unsupported`].
    #[doc(hidden)]
    pub fn reject(self, reason: Message) -> Self {
        Self { error: Some(Error::unsupported(reason)), ..self }
    }

    pub(super) fn resolve(&self, graph: &Graph) -> Result<ResolvedQuery> {
        check_range(Term::NodeCount, graph.nodes() as u64, 1, Graph::MAX_NODES as u64)?;
        check_range(Term::Start, self.from as u64, 0, graph.nodes() as u64 - 1)?;
        check_range(Term::Goal, self.to as u64, 0, graph.nodes() as u64 - 1)?;
        let mut limits: Vec<_> = graph.columns.iter().map(|column| column.total).collect();
        for (name, limit) in &self.max {
            let column = graph.find_unsigned_column(name)?;
            limits[column] = limits[column].min(limit.get_max_units(&graph.columns[column]));
        }
        self.error.clone().map_or(Ok(()), Err)?;
        if !graph.is_directed()
            && let Some((name, _)) = self.tanks.iter().find(|(name, _)| graph.is_signed(name))
        {
            return Err(Error::unsupported(error_message!(
                "core-graph-undirected-negative",
                "the tank's column {name:?} has a negative value on an undirected edge, which would \
                 fill the tank in both directions; give each direction its own edge in a directed graph",
                name
            )));
        }
        Ok(ResolvedQuery {
            start: self.from as u32,
            goal: self.to as u32,
            cost_column: graph.find_unsigned_column(self.get_cost_name(graph))?,
            tradeoff_column: None,
            tie_break_column: None,
            limits,
        })
    }
}

/// A battery or a fuel tank, for [`Query::tank`].
///
/// Its column drains it, and it may never fall below 0. A negative value fills it, up to its capacity.
/// An undirected graph may have no such value, as it would fill the tank in both directions.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Tank {
    pub(super) capacity: Limit,
    /// [`Limit::None`] if it starts full.
    pub(super) start: Limit,
    pub(super) stops: Arc<Vec<Station>>,
    error: Option<Error>,
}

impl Tank {
    /// A tank that starts full. As in [`Query::max`], an `f64` allows every sum that rounds to it.
    pub fn new(capacity: impl IntoValue) -> Self {
        let mut error = None;
        let capacity = defer_error(Limit::finite(capacity), &mut error);
        Self { capacity, start: Limit::None, stops: Arc::default(), error }
    }

    /// Starts with this amount.
    pub fn start(mut self, amount: impl IntoValue) -> Self {
        self.start = defer_error(Limit::finite(amount), &mut self.error);
        self
    }

    /// Lets any amount be added at a node, which adds `stop + rate * amount` to the minimized column.
    pub fn stop(mut self, node: usize, stop: impl IntoValue, rate: impl IntoValue) -> Self {
        let [fixed_cost, rate] =
            [stop.into_value(), rate.into_value()].map(|part| defer_error(part, &mut self.error));
        Arc::make_mut(&mut self.stops).push(Station { node, fixed_cost, rate });
        self
    }

    /// The capacity and the initial level, as they were given.
    pub(super) fn get_given_amounts(&self) -> [Value; 2] {
        let capacity = self.capacity.value().unwrap_or_default();
        [capacity, self.start.value().unwrap_or(capacity)]
    }

    /// The capacity and the initial level, each raised to the maximum sum that it allows in a column
    /// of `decimals` places.
    pub(super) fn get_effective_amounts(&self, decimals: u32) -> [Value; 2] {
        let raise_limit = |limit: Limit| {
            let (given, units) = (limit.value()?, limit.get_max_sum(decimals)?.to_units(decimals));
            Some(units.map_or(given, |units| given.max(Value::new(units, decimals))))
        };
        let capacity = raise_limit(self.capacity).unwrap_or_default();
        [capacity, raise_limit(self.start).map_or(capacity, |start| start.min(capacity))]
    }
}

/// A query with columns as indices and limits in their units.
#[derive(Clone)]
pub(super) struct ResolvedQuery {
    pub(super) start: u32,
    pub(super) goal: u32,
    pub(super) cost_column: usize,
    /// The second objective of a Pareto front.
    pub(super) tradeoff_column: Option<usize>,
    /// Breaks ties between routes of equal cost. It has no limit, and excludes `tradeoff_column`.
    pub(super) tie_break_column: Option<usize>,
    /// One per column of the graph: the column's total if it has no limit.
    pub(super) limits: Vec<u128>,
}

impl ResolvedQuery {
    pub(super) fn is_limited(&self, graph: &Graph, column: usize) -> bool {
        self.limits[column] < graph.columns[column].total
    }

    pub(super) fn has_second_objective(&self) -> bool {
        self.tradeoff_column.or(self.tie_break_column).is_some()
    }

    /// The limit on `column`, in the shifted units of a heuristic.
    pub(super) fn get_max_distance(&self, graph: &Graph, column: usize) -> u64 {
        (self.limits[column] >> graph.columns[column].shift()) as u64
    }

    /// The cost column, then every other column that has a limit.
    pub(super) fn collect_limited_columns(&self, graph: &Graph) -> Vec<usize> {
        let resources = (0..self.limits.len())
            .filter(|&column| column != self.cost_column && self.is_limited(graph, column));
        std::iter::once(self.cost_column).chain(resources).collect()
    }
}

/// The input of one forward search.
#[derive(Clone, Copy)]
pub(super) struct SearchContext<'a, 'b> {
    pub(super) graph: &'a Graph,
    pub(super) query: &'b ResolvedQuery,
    /// The column of each lane: the cost, then the resources that the search tracks.
    pub(super) columns: &'b [usize],
}

impl SearchContext<'_, '_> {
    pub(super) fn get_max_distance(&self, lane: usize) -> u64 {
        self.query.get_max_distance(self.graph, self.columns[lane])
    }

    /// The limit of each lane.
    pub(super) fn collect_limits(&self) -> Vec<u128> {
        self.columns.iter().map(|&column| self.query.limits[column]).collect()
    }
}

/// Receives each path that a search finds, and returns whether to continue. It is called once per
/// path, so dynamic dispatch is negligible and saves instantiations of the searches.
pub(super) type PathCallback<'a, 'b> =
    dyn FnMut(&[PathArc<'a>], &mut LimitTracker) -> SearchResult<bool> + 'b;
