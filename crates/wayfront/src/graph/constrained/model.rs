//! A validated query with every value in integer units.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::number::Number;
use crate::error::check_range;
use crate::graph::query::{ResolvedQuery, Station, Turn};
use crate::graph::storage::Adjacency;
use crate::graph::{Graph, Query, Value};
use crate::message::{Message, error_message};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::term::Term;
use crate::{Error, Result};

type Map<K, V> = HashMap<K, V, FixedState>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objective {
    Cost,
    /// Minimize this column instead.
    Column(usize),
    /// Any feasible route.
    Feasibility,
}

/// A column in the units of the search, which may be finer than its own.
pub(super) struct ScaledColumn<N> {
    pub(super) column: usize,
    pub(super) decimals: u32,
    pub(super) factor: N,
}

impl<N: Number> ScaledColumn<N> {
    fn new(graph: &Graph, column: usize, decimals: u32) -> Result<Self> {
        let unscaled = &graph.columns[column];
        // Fails if the largest weight overflows.
        N::from_value(unscaled.to_value(unscaled.max_units), decimals)?;
        Ok(Self { column, decimals, factor: N::from_value(unscaled.to_value(1), decimals)? })
    }

    #[inline(always)]
    pub(super) fn get_weight(&self, graph: &Graph, adjacency: &Adjacency, arc: usize) -> N {
        N::from_units(adjacency.get_signed_units(graph, self.column, arc)) * self.factor
    }

    pub(super) fn to_value(&self, units: N) -> Value {
        Value::from_wide(units.into(), self.decimals)
    }
}

/// A stop costs `fixed + rate * amount`.
#[derive(Clone, Copy)]
pub(super) struct StopCost<N> {
    pub(super) fixed: N,
    pub(super) rate: N,
}

pub(super) struct TankModel<N> {
    pub(super) scale: ScaledColumn<N>,
    pub(super) capacity: N,
    pub(super) initial_level: N,
    pub(super) stops: Map<u32, StopCost<N>>,
}

pub(super) struct Model<'a, N> {
    pub(super) graph: &'a Graph,
    pub(super) query: ResolvedQuery,
    /// One per lane: the cost, then each other column that has a limit or windows.
    pub(super) sums: Vec<ScaledColumn<N>>,
    pub(super) limits: Vec<N>,
    /// For each lane, the `[from, until]` of each node that has a window.
    pub(super) windows: Vec<Map<u32, [N; 2]>>,
    pub(super) tanks: Vec<TankModel<N>>,
    /// The location of each `[from, via]` with which a turn begins. Other locations are nodes.
    pub(super) turn_locations: Map<[u32; 2], u32>,
    /// The cost of each `[location, to]`, or `None` if that turn is forbidden.
    pub(super) turn_costs: Map<[u32; 2], Option<N>>,
    /// The lane that orders the search, if any does.
    pub(super) objective_lane: Option<usize>,
    /// Whether the cost is minimized or constrained. If not, stops and turns are free.
    pub(super) tracks_cost: bool,
}

/// The decimal places that sums in `column` need, including waits.
pub(super) fn get_sum_decimals(graph: &Graph, query: &Query, column: usize) -> u32 {
    let column = &graph.columns[column];
    let windows = query.get_windows(&column.name);
    windows.iter().map(|window| window.from.decimals).fold(column.decimals, u32::max)
}

/// The decimal places of the levels of the tank at `index`.
pub(super) fn get_tank_decimals(graph: &Graph, query: &Query, index: usize) -> Result<u32> {
    let (name, tank) = &query.tanks[index];
    let [capacity, start] = tank.get_given_amounts();
    Ok(capacity.decimals.max(start.decimals).max(graph.columns[graph.find_column(name)?].decimals))
}

fn reject_query<T>(message: Message) -> SearchResult<T> {
    Err(Error::invalid_graph(message).into())
}

impl<'a, N: Number> Model<'a, N> {
    pub(super) fn new(
        graph: &'a Graph,
        query: &Query,
        objective: Objective,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let resolved = query.resolve(graph)?;
        if graph.nodes() > N::MAX_STEPS as usize {
            return Err(N::TOO_MANY_STEPS.into());
        }
        let limited_names = query.max.iter().map(|(name, _)| name);
        let names = limited_names.chain(query.windows.iter().map(|(name, _)| name));
        let constrained_columns =
            names.map(|name| graph.find_unsigned_column(name)).collect::<Result<Vec<_>>>()?;
        let cost_column = resolved.cost_column;
        let objective_column = match objective {
            Objective::Cost => Some(cost_column),
            Objective::Column(column) => Some(column),
            // Ordering by a constrained sum reduces the number of non-dominated labels.
            Objective::Feasibility => constrained_columns.first().copied(),
        };
        let (sums, limits, windows, tanks, turn_locations, turn_costs) = Default::default();
        let mut model = Self {
            graph,
            query: resolved,
            sums,
            limits,
            windows,
            tanks,
            turn_locations,
            turn_costs,
            objective_lane: None,
            tracks_cost: objective_column == Some(cost_column)
                || constrained_columns.contains(&cost_column),
        };
        for column in
            std::iter::once(cost_column).chain(objective_column).chain(constrained_columns)
        {
            if model.sums.iter().all(|sum| sum.column != column) {
                model.add_sum(query, column, tracker)?;
            }
        }
        model.objective_lane =
            model.sums.iter().position(|sum| Some(sum.column) == objective_column);
        (0..query.tanks.len()).try_for_each(|index| model.add_tank(query, index, tracker))?;
        model.add_turns(query, tracker)?;
        Ok(model)
    }

    fn validate_node(&self, term: Term, node: usize) -> Result<u32> {
        check_range(term, node as u64, 0, self.graph.nodes() as u64 - 1).map(|()| node as u32)
    }

    /// Converts the cost of a stop or turn. It is 0 unless the cost is tracked.
    fn convert_cost(&self, cost: Value, decimals: u32) -> Result<N> {
        if self.tracks_cost { N::from_value(cost, decimals) } else { Ok(N::ZERO) }
    }

    fn add_sum(
        &mut self,
        query: &Query,
        column: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (graph, name) = (self.graph, &self.graph.columns[column].name);
        let mut decimals = get_sum_decimals(graph, query, column);
        if column == self.query.cost_column {
            for (index, (_, tank)) in query.tanks.iter().enumerate() {
                let level_decimals = get_tank_decimals(graph, query, index)?;
                for Station { fixed_cost, rate, .. } in tank.stops.iter() {
                    decimals =
                        decimals.max(fixed_cost.decimals).max(rate.decimals + level_decimals);
                }
            }
            let turn_costs = query.turns.iter().filter_map(|turn| turn.cost);
            decimals = turn_costs.map(|cost| cost.decimals).fold(decimals, u32::max);
        }
        let mut windows = Map::default();
        tracker.reserve_map(&mut windows, query.get_windows(name).len())?;
        for window in query.get_windows(name) {
            let node = self.validate_node(Term::WindowNode, window.node)?;
            let until = window.until.get_max_sum(decimals);
            if until.is_some_and(|until| until < window.from) {
                return reject_query(error_message!(
                    "core-graph-empty-window",
                    "the window on {name:?} at node {node} closes before it opens",
                    name,
                    node
                ));
            }
            let interval = [N::from_value(window.from, decimals)?, N::from_limit(until, decimals)];
            if windows.insert(node, interval).is_some() {
                return reject_query(error_message!(
                    "core-graph-duplicate-window",
                    "node {node} has two windows on {name:?}",
                    node,
                    name
                ));
            }
        }
        let limits = query.max.iter().filter(|(limited_name, _)| limited_name == name);
        let max_sum = limits.filter_map(|(_, limit)| limit.get_max_sum(decimals)).min();
        self.limits.push(N::from_limit(max_sum, decimals));
        self.sums.push(ScaledColumn::new(graph, column, decimals)?);
        self.windows.push(windows);
        Ok(())
    }

    fn add_tank(
        &mut self,
        query: &Query,
        index: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (graph, (name, tank)) = (self.graph, &query.tanks[index]);
        let (column, decimals) =
            (graph.find_column(name)?, get_tank_decimals(graph, query, index)?);
        if self.tanks.iter().any(|existing| existing.scale.column == column) {
            return reject_query(error_message!(
                "core-graph-duplicate-tank",
                "the column {name:?} has two tanks",
                name
            ));
        }
        let [capacity, start] = tank.get_given_amounts();
        if start > capacity {
            return reject_query(error_message!(
                "core-graph-overfull-tank",
                "the tank {name:?} starts with {start}, but its capacity is {capacity}",
                name,
                start = start.to_string(),
                capacity = capacity.to_string()
            ));
        }
        let [capacity, start] = tank.get_effective_amounts(graph.columns[column].decimals);
        let max_usage = graph.columns[column].to_value(graph.columns[column].max_units);
        let max_amount = N::from_value(capacity.max(max_usage), decimals)?.into();
        let (cost_decimals, mut stops) = (self.sums[0].decimals, Map::default());
        tracker.reserve_map(&mut stops, tank.stops.len())?;
        for &Station { node, fixed_cost, rate } in tank.stops.iter() {
            // Filling during a wait would add `wait / rate`, which need not be a finite decimal.
            if rate > Value::default() && !self.windows[0].is_empty() {
                let message = error_message!(
                    "core-graph-rate-with-windows",
                    "a rate for {name:?} together with windows on the minimised column {cost:?} \
                     cannot be answered exactly",
                    name,
                    cost = graph.columns[self.query.cost_column].name
                );
                return Err(Error::unsupported(message).into());
            }
            let stop_cost = StopCost {
                fixed: self.convert_cost(fixed_cost, cost_decimals)?,
                rate: self.convert_cost(rate, cost_decimals - decimals)?,
            };
            // Fails if the cost of the largest amount overflows.
            N::from_increment(stop_cost.rate.into().checked_mul(max_amount))?;
            if stops.insert(self.validate_node(Term::StopNode, node)?, stop_cost).is_some() {
                return reject_query(error_message!(
                    "core-graph-duplicate-stop",
                    "node {node} has two stops for {name:?}",
                    node,
                    name
                ));
            }
        }
        self.tanks.push(TankModel {
            scale: ScaledColumn::new(graph, column, decimals)?,
            capacity: N::from_value(capacity, decimals)?,
            initial_level: N::from_value(start, decimals)?,
            stops,
        });
        Ok(())
    }

    fn add_turns(&mut self, query: &Query, tracker: &mut LimitTracker) -> SearchResult<()> {
        let graph = self.graph;
        tracker.reserve_map(&mut self.turn_costs, query.turns.len())?;
        for &Turn { nodes: [from, via, to], cost } in query.turns.iter() {
            if !graph.has_edge(from, via) || !graph.has_edge(via, to) {
                return reject_query(error_message!(
                    "core-graph-turn-without-edges",
                    "the turn from {from} via {via} to {to} does not follow two edges",
                    from,
                    via,
                    to
                ));
            }
            let new_location = u32::try_from(graph.nodes() + self.turn_locations.len())
                .or(Err(Error::TooManyStates))?;
            tracker.reserve_map(&mut self.turn_locations, 1)?;
            let location =
                *self.turn_locations.entry([from as u32, via as u32]).or_insert(new_location);
            let cost =
                cost.map(|cost| self.convert_cost(cost, self.sums[0].decimals)).transpose()?;
            if self.turn_costs.insert([location, to as u32], cost).is_some() {
                return reject_query(error_message!(
                    "core-graph-duplicate-turn",
                    "the turn from {from} via {via} to {to} is given twice",
                    from,
                    via,
                    to
                ));
            }
        }
        Ok(())
    }

    /// The location of a label that reaches `node` from `previous_node`.
    #[inline(always)]
    pub(super) fn get_location(&self, previous_node: u32, node: u32) -> u32 {
        self.turn_locations.get(&[previous_node, node]).copied().unwrap_or(node)
    }

    /// The cost of turning from `location` to `head`, without the edge. `None` if it is forbidden.
    #[inline(always)]
    pub(super) fn get_turn_cost(&self, location: u32, head: u32) -> Option<N> {
        let begins_turn = location as usize >= self.graph.nodes();
        let listed_cost = begins_turn.then(|| self.turn_costs.get(&[location, head]));
        listed_cost.flatten().copied().unwrap_or(Some(N::ZERO))
    }
}
