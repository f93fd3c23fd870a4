//! Lower bounds on a label's sums and tank levels, within a region around the goal.
//!
//! The region is the heuristic's exact region for the cost. A route that costs less than its radius
//! never leaves it, so the best such route is globally optimal.

use std::cmp::Reverse;

use super::levels::Levels;
use super::model::{Model, ScaledColumn, StopCost, TankModel};
use super::number::{Number, TOLERANCE};
use crate::graph::heuristic::{Extent, Heuristic, INFINITY};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;

/// The ratio of the node counts of consecutive regions. It trades repeated forward searches against
/// an oversized last region; no measurement of the value is on record.
const REGION_GROWTH_FACTOR: usize = 4;
/// Negative values make a backward search revisit nodes. Above this many visits per node, on
/// average, its bound is omitted. No measurement of the value is on record.
const MAX_VISITS_PER_NODE: usize = 24;

pub(super) struct Bounds<N, H> {
    /// It has one lane for each of the model's sums.
    heuristic: H,
    /// For each lane, the heuristic's unit in the model's units.
    unit_sizes: Vec<N>,
    /// For each lane, the maximum sum at the goal.
    limits: Vec<N>,
    /// The maximum cost of a route that this region proves optimal.
    max_cost: N,
    tanks: Vec<TankBounds<N>>,
    /// The cost to the goal with empty tanks, if they could be filled anywhere at their minimum rates.
    relaxed_costs: Option<NodeValues<N>>,
    /// False until the tank bounds are computed, which are defined only within the region.
    is_restricted_to_region: bool,
}

struct TankBounds<N> {
    /// The minimum fixed cost and the minimum rate over all stops.
    min_stop_cost: StopCost<N>,
    /// The minimum level from which the goal can be reached, with stops.
    min_levels: Option<NodeValues<N>>,
    /// The same without stops, and with unlimited capacity.
    demands: Option<NodeValues<N>>,
}

impl<N: Number, H: Heuristic> Bounds<N, H> {
    /// Bounds for the routes whose cost is the unconstrained minimum. `None` if there is no path.
    pub(super) fn new(
        model: &Model<N>,
        mut heuristic: H,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Self>> {
        let (graph, query) = (model.graph, &model.query);
        let columns: Vec<_> = model.sums.iter().map(|sum| sum.column).collect();
        heuristic.set_target(graph, &columns, query.goal, tracker)?;
        let (mut unit_sizes, mut limits) = (Vec::new(), Vec::new());
        for (lane, sum) in model.sums.iter().enumerate() {
            heuristic.tighten_bounds(
                graph,
                lane,
                Extent::UNBOUNDED.stop_at(query.start),
                tracker,
            )?;
            if heuristic.get_exact_distance(lane, query.start).is_none() {
                return Ok(None);
            }
            unit_sizes.push(N::from_units(1 << graph.columns[sum.column].shift()) * sum.factor);
            let deadline = model.windows[lane].get(&query.goal).map_or(N::MAX, |&[_, until]| until);
            limits.push(model.limits[lane].min(deadline));
        }
        let distance = heuristic.get_lower_bound(0, query.start);
        tracker.raise_lower_bound(distance);
        let mut bounds = Self {
            heuristic,
            unit_sizes,
            limits,
            max_cost: N::ZERO - N::ONE,
            tanks: Vec::new(),
            relaxed_costs: None,
            is_restricted_to_region: false,
        };
        if model.objective_lane == Some(0) {
            // A shifted column loses up to one unit on each edge.
            let node_count = bounds.heuristic.get_exact_region(0).node_count;
            let max_error = if graph.is_narrow(&columns[..1]) { 0 } else { node_count };
            let max_distance = i128::from(distance) + max_error as i128;
            bounds.max_cost = N::from_units(max_distance) * bounds.unit_sizes[0];
        } else {
            bounds.expand_region(model, tracker)?;
        }
        Ok(Some(bounds))
    }

    /// Enlarges the region. Returns `false` if it already contains every feasible route.
    pub(super) fn expand_region(
        &mut self,
        model: &Model<N>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        if self.max_cost >= self.limits[0] {
            return Ok(false);
        }
        let graph = model.graph;
        let target_count = match model.objective_lane {
            Some(0) => (self.heuristic.get_exact_region(0).node_count + 1) * REGION_GROWTH_FACTOR,
            _ => usize::MAX,
        };
        for lane in 0..model.sums.len() {
            let node_count = self.heuristic.get_exact_region(lane).node_count;
            let extent = Extent::UNBOUNDED.pause_after(target_count.saturating_sub(node_count));
            self.heuristic.tighten_bounds(graph, lane, extent, tracker)?;
        }
        self.max_cost = match self.heuristic.get_exact_region(0).radius {
            INFINITY => N::MAX,
            radius => N::from_units(radius.into()) * self.unit_sizes[0] - N::ONE,
        };
        self.is_restricted_to_region = true;
        let tables = self.tanks.drain(..).flat_map(|tank| [tank.min_levels, tank.demands]);
        tables.chain([self.relaxed_costs.take()]).flatten().for_each(|table| table.free(tracker));
        for tank in &model.tanks {
            let bounds = self.compute_tank_bounds(model, tank, tracker)?;
            self.tanks.push(bounds);
        }
        if self.tanks.iter().any(|tank| tank.min_stop_cost.rate > N::ZERO) {
            let relax_arc = |head_cost: N, tail, arc| {
                let get_weight =
                    |column: &ScaledColumn<N>| column.get_weight(graph, graph.backward(), arc);
                let mut cost = head_cost + get_weight(&model.sums[0]);
                for (tank, bounds) in model.tanks.iter().zip(&self.tanks) {
                    cost += bounds.min_stop_cost.rate * get_weight(&tank.scale);
                }
                Some(cost.max(self.get_lower_bound(0, tail)?))
            };
            self.relaxed_costs = self.search_backward(model, relax_arc, tracker)?;
        }
        Ok(true)
    }

    fn compute_tank_bounds(
        &self,
        model: &Model<N>,
        tank: &TankModel<N>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<TankBounds<N>> {
        let min_stop_cost = StopCost {
            fixed: tank.stops.values().map(|cost| cost.fixed).min().unwrap_or(N::ZERO),
            rate: tank.stops.values().map(|cost| cost.rate).min().unwrap_or(N::ZERO),
        };
        let add_usage = |head_level: N, arc| {
            N::ZERO
                .max(head_level + tank.scale.get_weight(model.graph, model.graph.backward(), arc))
        };
        let relax_min_level = |head_level, tail, arc| {
            let level = Some(add_usage(head_level, arc)).filter(|&level| level <= tank.capacity)?;
            Some(if tank.stops.contains_key(&tail) { N::ZERO } else { level })
        };
        let min_levels = self.search_backward(model, relax_min_level, tracker)?;
        let is_reachable =
            min_levels.as_ref().is_none_or(|table| table.get(model.query.start).is_some());
        let demands = if is_reachable && min_stop_cost.fixed.max(min_stop_cost.rate) > N::ZERO {
            self.search_backward(model, |level, _, arc| Some(add_usage(level, arc)), tracker)?
        } else {
            None
        };
        Ok(TankBounds { min_stop_cost, min_levels, demands })
    }

    /// A label-correcting search of the region, from 0 at the goal. `relax_arc(head_value, tail, arc)`
    /// returns the value of `tail` through the backward `arc`. `None` if it needs too many visits.
    fn search_backward(
        &self,
        model: &Model<N>,
        relax_arc: impl Fn(N, u32, usize) -> Option<N>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<NodeValues<N>>> {
        let (adjacency, goal) = (model.graph.backward(), model.query.goal);
        let mut table =
            NodeValues { slots: tracker.allocate_zeroed(model.graph.nodes())?, values: Vec::new() };
        table.decrease_value(goal, N::ZERO, tracker)?;
        let mut queue = MeteredHeap::default();
        queue.push(Reverse((N::ZERO, goal)), tracker)?;
        let mut remaining_visits =
            MAX_VISITS_PER_NODE * self.heuristic.get_exact_region(0).node_count;
        while let Some(Reverse((head_value, head))) = queue.pop() {
            if table.get(head) != Some(head_value) {
                continue;
            } else if remaining_visits == 0 {
                tracker.release(queue.allocated_bytes());
                table.free(tracker);
                return Ok(None);
            }
            remaining_visits -= 1;
            tracker.count_states(1)?;
            for arc in adjacency.arcs(head) {
                let tail = adjacency.heads[arc];
                if self.is_in_region(tail)
                    && let Some(value) = relax_arc(head_value, tail, arc)
                    && table.decrease_value(tail, value, tracker)?
                {
                    queue.push(Reverse((value, tail)), tracker)?;
                }
            }
        }
        tracker.release(queue.allocated_bytes());
        Ok(Some(table))
    }

    #[inline(always)]
    fn is_in_region(&self, node: u32) -> bool {
        self.heuristic.get_exact_distance(0, node).is_some()
    }

    /// The heuristic's bound in the model's units. `None` if `node` cannot reach the goal.
    #[inline(always)]
    fn get_lower_bound(&self, lane: usize, node: u32) -> Option<N> {
        let bound = self.heuristic.get_lower_bound(lane, node);
        (bound < INFINITY).then(|| N::from_units(bound.into()) * self.unit_sizes[lane])
    }

    /// The minimum level of `tank` on arrival at `node`. `None` if no level is sufficient.
    #[inline(always)]
    pub(super) fn get_min_level(&self, tank: usize, node: u32) -> Option<N> {
        let table = self.tanks.get(tank).and_then(|tank| tank.min_levels.as_ref());
        table.map_or(Some(N::ZERO), |table| table.get(node))
    }

    /// A lower bound on a label's objective at the goal. `None` if it cannot satisfy the limits.
    #[inline(always)]
    pub(super) fn get_key(
        &self,
        model: &Model<N>,
        node: u32,
        sums: &[N],
        levels: &[Levels<N>],
    ) -> Option<N> {
        if self.is_restricted_to_region && !self.is_in_region(node) {
            return None;
        }
        let mut cost_to_goal = self.get_lower_bound(0, node)?;
        // The value of the tanks' contents at the minimum rates, and the fixed cost of further stops.
        let (mut stored_value, mut fixed_cost) = (N::ZERO, N::ZERO);
        for ((bounds, tank), levels) in self.tanks.iter().zip(&model.tanks).zip(levels) {
            let StopCost { fixed, rate } = bounds.min_stop_cost;
            stored_value += rate * levels.low;
            let demand = bounds.demands.as_ref().map_or(Some(N::ZERO), |table| table.get(node))?;
            cost_to_goal += rate * N::ZERO.max(demand - levels.low);
            if demand > levels.high {
                // Floating-point division is much faster, and the tolerance keeps it a lower bound.
                let refills = (demand - levels.high).to_f64() / tank.capacity.to_f64();
                let full_refills = ((refills * (1.0 - TOLERANCE)) as u32).min(N::MAX_STEPS);
                fixed_cost += fixed * N::from_units(i128::from(full_refills) + 1);
            }
        }
        let relaxed_cost =
            self.relaxed_costs.as_ref().map_or(Some(N::ZERO), |table| table.get(node))?;
        let mut key = sums[0] + cost_to_goal.max(relaxed_cost - stored_value) + fixed_cost;
        if key > self.max_cost.min(self.limits[0]) {
            return None;
        }
        for (lane, &sum) in sums.iter().enumerate().skip(1) {
            let final_sum = sum + self.get_lower_bound(lane, node)?;
            if final_sum > self.limits[lane] {
                return None;
            }
            key = if model.objective_lane == Some(lane) { final_sum } else { key };
        }
        Some(key)
    }
}

/// A sparse map from nodes to values.
struct NodeValues<N> {
    /// Each node's index in `values` plus 1, or 0 if it has no value.
    slots: Vec<u32>,
    values: Vec<N>,
}

impl<N: Number> NodeValues<N> {
    #[inline(always)]
    fn get(&self, node: u32) -> Option<N> {
        self.values.get((self.slots[node as usize] as usize).wrapping_sub(1)).copied()
    }

    /// Sets the value of `node` if `value` is lower, and returns whether it did.
    #[inline(always)]
    fn decrease_value(
        &mut self,
        node: u32,
        value: N,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let slot = &mut self.slots[node as usize];
        match self.values.get_mut((*slot as usize).wrapping_sub(1)) {
            Some(existing) if *existing <= value => return Ok(false),
            Some(existing) => *existing = value,
            None => {
                tracker.push(&mut self.values, value)?;
                *slot = self.values.len() as u32;
            }
        }
        Ok(true)
    }

    fn free(self, tracker: &mut LimitTracker) {
        tracker.free(self.slots);
        tracker.free(self.values);
    }
}
