//! The minimum relaxation of one constraint that makes a query feasible.

use ethnum::I256;

use super::model::{Objective, get_tank_decimals};
use super::number::to_wide_units;
use super::solver::{find_route, has_route, solve_query};
use crate::graph::limit::Limit;
use crate::graph::{Constraint, Graph, Query, Remedy, Value};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The factor by which the exponential search for a sufficient capacity grows. Like the next
/// constant, it affects only the number of searches, and no measurement of it is on record.
const CAPACITY_GROWTH_FACTOR: i128 = 4;
/// One bisection round in this many probes just below the upper bound, which is often the minimum.
const UPPER_PROBE_PERIOD: u32 = 3;

/// The remedies of an infeasible query.
pub(in crate::graph) fn find_remedies(
    graph: &Graph,
    query: &Query,
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<Remedy>> {
    let mut relaxations = Vec::new();
    for (index, (name, _)) in query.tanks.iter().enumerate() {
        let tank = TankRelaxation {
            graph,
            query,
            index,
            decimals: get_tank_decimals(graph, query, index)?,
        };
        let amounts = [tank.find_min_capacity(tracker)?, tank.find_min_start(tracker)?];
        for (constraint, amount) in [Constraint::Tank, Constraint::Start].into_iter().zip(amounts) {
            let Some(amount) = amount else { continue };
            let value = Value::from_wide(amount, tank.decimals);
            relaxations.push((constraint, name, value, tank.relax_query(constraint, amount)));
        }
    }
    for (column, name) in graph.columns.iter().map(|column| &column.name).enumerate() {
        let mut relaxed = query.clone();
        relaxed.max.retain(|(limited_name, _)| limited_name != name);
        if relaxed.max.len() < query.max.len()
            && let Some(solution) =
                solve_query(graph, &relaxed, Objective::Column(column), tracker)?
        {
            let amount = solution.route.get_sum(column);
            relaxed.max.push((name.clone(), Limit::Exact(amount)));
            relaxations.push((Constraint::Max, name, amount, relaxed));
        }
    }
    let mut remedies = Vec::new();
    for (constraint, column, amount, query) in relaxations {
        let create_remedy = |route| Remedy { constraint, column: column.clone(), amount, route };
        remedies.extend(find_route(graph, &query, tracker)?.map(create_remedy));
    }
    Ok(remedies)
}

/// The constraints, of windows and turns, whose removal makes an infeasible query feasible.
pub(in crate::graph) fn find_obstacles(
    graph: &Graph,
    query: &Query,
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<Constraint>> {
    let (mut without_windows, mut without_turns) = (query.clone(), query.clone());
    without_windows.windows.clear();
    without_turns.turns = Default::default();
    let mut obstacles = Vec::new();
    for (constraint, relaxed) in
        [(Constraint::Windows, without_windows), (Constraint::Turns, without_turns)]
    {
        if relaxed != *query && has_route(graph, &relaxed, tracker)? {
            obstacles.push(constraint);
        }
    }
    Ok(obstacles)
}

/// One tank of a query. Amounts are in units of `decimals`.
struct TankRelaxation<'a> {
    graph: &'a Graph,
    query: &'a Query,
    index: usize,
    decimals: u32,
}

impl TankRelaxation<'_> {
    fn relax_query(&self, constraint: Constraint, amount: I256) -> Query {
        let (mut query, amount) = (self.query.clone(), Value::from_wide(amount, self.decimals));
        let tank = &mut query.tanks[self.index].1;
        match constraint {
            Constraint::Start => tank.start = Limit::Exact(amount),
            _ => tank.capacity = Limit::Exact(amount),
        }
        query
    }

    /// If `amount` allows a route, the minimum amount that allows the same route.
    fn find_required_amount(
        &self,
        constraint: Constraint,
        amount: I256,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<I256>> {
        let solution = solve_query(
            self.graph,
            &self.relax_query(constraint, amount),
            Objective::Feasibility,
            tracker,
        )?;
        let required_amount = solution.map(|solution| {
            solution.required_amounts[self.index][usize::from(constraint == Constraint::Start)]
        });
        Ok(required_amount
            .map(|required_amount| to_wide_units(required_amount, self.decimals))
            .transpose()?)
    }

    fn find_min_capacity(&self, tracker: &mut LimitTracker) -> SearchResult<Option<I256>> {
        let (name, tank) = &self.query.tanks[self.index];
        let mut query_without_tank = self.query.clone();
        drop(query_without_tank.tanks.remove(self.index));
        if !has_route(self.graph, &query_without_tank, tracker)? {
            return Ok(None);
        }
        // Sufficient for the initial level, and to traverse every edge both ways to a stop and from it.
        let column = &self.graph.columns[self.graph.find_column(name)?];
        let [capacity, _] = tank.get_given_amounts();
        let mut low = to_wide_units(capacity, self.decimals)?;
        let max_capacity = low + to_wide_units(column.to_value(4 * column.total), self.decimals)?;
        let mut high = low.max(to_wide_units(column.to_value(column.max_units), self.decimals)?);
        while low < max_capacity {
            high = max_capacity.min(high * CAPACITY_GROWTH_FACTOR);
            if let Some(high) = self.find_required_amount(Constraint::Tank, high, tracker)? {
                return self.bisect_amount(Constraint::Tank, low, high, tracker).map(Some);
            }
            low = high;
        }
        Ok(None)
    }

    fn find_min_start(&self, tracker: &mut LimitTracker) -> SearchResult<Option<I256>> {
        let [capacity, start] = self.query.tanks[self.index].1.get_given_amounts();
        if start >= capacity {
            return Ok(None);
        }
        let (low, full_level) =
            (to_wide_units(start, self.decimals)?, to_wide_units(capacity, self.decimals)?);
        let high = self.find_required_amount(Constraint::Start, full_level, tracker)?;
        high.map(|high| self.bisect_amount(Constraint::Start, low, high, tracker)).transpose()
    }

    /// The minimum amount that allows a route, given that `low` does not and `high` does.
    fn bisect_amount(
        &self,
        constraint: Constraint,
        mut low: I256,
        mut high: I256,
        tracker: &mut LimitTracker,
    ) -> SearchResult<I256> {
        for round in 1.. {
            if high - low <= 1 {
                break;
            }
            let amount = if round % UPPER_PROBE_PERIOD == 0 { high - 1 } else { (low + high) / 2 };
            match self.find_required_amount(constraint, amount, tracker)? {
                // An amount of over 38 digits is rounded up.
                Some(required_amount) if required_amount >= high => break,
                Some(required_amount) => high = required_amount,
                None => low = amount,
            }
        }
        Ok(high)
    }
}
