//! Random queries with tanks, windows and turns, and Dijkstra's algorithm over every integer level.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use fastrand::Rng;
use wayfront::graph::{Builder, Graph, Query, Route, Tank, Value};

/// Two sums, then two tanks.
pub const COLUMN_NAMES: [&str; 4] = ["cost", "time", "kwh", "water"];
/// Later than every window on the time column.
const TIME_HORIZON: i64 = 40;

#[derive(Debug, Clone, Default)]
pub struct TankSpec {
    pub capacity: i64,
    pub start: Option<i64>,
    pub stops: BTreeMap<usize, [i64; 2]>,
}

#[derive(Debug, Clone, Default)]
pub struct Case {
    pub nodes: usize,
    pub edges: Vec<(usize, usize, [i64; 4])>,
    pub undirected: bool,
    pub endpoints: [usize; 2],
    pub max: [Option<i64>; 2],
    pub tanks: Vec<TankSpec>,
    pub windows: [BTreeMap<usize, [i64; 2]>; 2],
    pub turns: BTreeMap<[usize; 3], Option<i64>>,
    /// The digits and decimals of the unit of an amount, and of a rate. A cost's is their product.
    pub unit: (i128, u32),
}

impl Case {
    pub fn random(rng: &mut Rng) -> Self {
        let (nodes, undirected, min_usage) = (rng.usize(1..12), rng.u8(..5) == 0, rng.i64(-3..=0));
        // The third unit is near the limit of 64 bits. The last two need 128 and 256 bits.
        let units = [(1, 0), (25, 2), (40_009, 5), (1_000_000_007, 9), (1_234_567_890_123_457, 16)];
        let unit = units[rng.usize(..units.len())];
        let min_usage = if undirected { 0 } else { min_usage };
        let mut case = Self { nodes, undirected, unit, ..Self::default() };
        case.endpoints =
            if rng.bool() { [0, nodes - 1] } else { [0; 2].map(|_| rng.usize(..nodes)) };
        for edge in 0..rng.usize(nodes / 2..3 * nodes) {
            // A chain makes long routes, which need stops.
            let from = if edge + 1 < nodes { edge } else { rng.usize(..nodes) };
            let to = if edge + 1 < nodes { edge + 1 } else { rng.usize(..(from + 3).min(nodes)) };
            let values = [rng.i64(0..7), rng.i64(0..7), rng.i64(min_usage..6), rng.i64(0..3)];
            case.edges.push((from, to, values));
        }
        let (has_windows, has_rates) = ([rng.u8(..5) == 0, rng.u8(..4) == 0], rng.u8(..6) > 0);
        for tank in 0..[0, 1, 1, 1, 2][rng.usize(..5)] {
            let capacity = if rng.u8(..4) == 0 { rng.i64(0..12) } else { 6 - 3 * tank };
            let start = rng.bool().then(|| rng.i64(0..=capacity));
            let max_rate = if has_rates && !has_windows[0] { 4 } else { 0 };
            let generate_stop =
                |node| (rng.u8(..4) > 0).then(|| (node, [rng.i64(0..4), rng.i64(0..=max_rate)]));
            case.tanks.push(TankSpec {
                capacity,
                start,
                stops: (0..nodes).filter_map(generate_stop).collect(),
            });
        }
        for (sum, has_windows) in has_windows.into_iter().enumerate() {
            case.max[sum] = (rng.u8(..4) == 0).then(|| rng.i64(0..30));
            for node in (0..nodes).filter(|_| has_windows) {
                let from = rng.i64(0..4 + 2 * node as i64);
                case.windows[sum].extend(rng.bool().then(|| (node, [from, from + rng.i64(0..12)])));
            }
        }
        let arcs: Vec<_> = case.arcs().collect();
        for _ in 0..[0, 0, 10, 60][rng.usize(..4)].min(arcs.len() * 9) {
            let [first, second] = [0; 2].map(|_| arcs[rng.usize(..arcs.len())]);
            let turn = ([first.0, first.1, second.1], rng.bool().then(|| rng.i64(0..9)));
            case.turns.extend((first.1 == second.0).then_some(turn));
        }
        case
    }

    fn arcs(&self) -> impl Iterator<Item = (usize, usize, [i64; 4])> {
        let reversed_edges = self.edges.iter().filter(|_| self.undirected);
        self.edges
            .iter()
            .copied()
            .chain(reversed_edges.map(|&(from, to, values)| (to, from, values)))
    }

    /// An integer count of a column's units, as text. Rates are in the units of any column but the cost.
    fn format_units(&self, column: usize, unit_count: i64) -> String {
        let power = if column == 0 { 2 } else { 1 };
        format!("{}e-{}", i128::from(unit_count) * self.unit.0.pow(power), self.unit.1 * power)
    }

    pub fn to_value(&self, column: usize, unit_count: i64) -> Value {
        let magnitude: Value = self.format_units(column, unit_count.abs()).parse().unwrap();
        if unit_count < 0 { magnitude.negated() } else { magnitude }
    }

    pub fn to_units(&self, column: usize, value: Value) -> i64 {
        let unit_count = (value.to_f64() / self.to_value(column, 1).to_f64()).round() as i64;
        assert_eq!(self.to_value(column, unit_count), value, "{self:?}");
        unit_count
    }

    pub fn build_graph(&self) -> Graph {
        let builder = Builder::new(COLUMN_NAMES).unwrap().signed("kwh").unwrap().nodes(self.nodes);
        let mut builder = if self.undirected { builder.undirected() } else { builder };
        for &(from, to, values) in &self.edges {
            let values = [0, 1, 2, 3].map(|column| self.to_value(column, values[column]));
            builder.edge(from, to, &values).unwrap();
        }
        builder.build().unwrap()
    }

    pub fn build_query(&self) -> Query {
        let mut query = Query::new(self.endpoints[0], self.endpoints[1]);
        for (sum, name) in COLUMN_NAMES[..2].iter().enumerate() {
            query = self.max[sum]
                .iter()
                .fold(query, |query, &max| query.max(name, self.to_value(sum, max)));
            for (&node, endpoints) in &self.windows[sum] {
                let [from, until] = endpoints.map(|end| self.to_value(sum, end));
                query = query.window(name, node, from, until);
            }
        }
        for (spec, name) in self.tanks.iter().zip(&COLUMN_NAMES[2..]) {
            let mut tank = Tank::new(self.to_value(2, spec.capacity));
            tank = spec.start.iter().fold(tank, |tank, &start| tank.start(self.to_value(2, start)));
            for (&node, &[stop, rate]) in &spec.stops {
                tank = tank.stop(node, self.to_value(0, stop), self.to_value(2, rate));
            }
            query = query.tank(name, tank);
        }
        self.turns.iter().fold(query, |query, (&[from, via, to], cost)| match *cost {
            Some(cost) => query.turn(from, via, to, self.to_value(0, cost)),
            None => query.no_turn(from, via, to),
        })
    }

    fn create_initial_state(&self) -> Option<State> {
        let mut levels = [0; 2];
        for (level, tank) in levels.iter_mut().zip(&self.tanks) {
            *level = tank.start.unwrap_or(tank.capacity);
        }
        self.apply_windows(State { sums: [0; 2], node: self.endpoints[0], last: None, levels })
    }

    fn apply_windows(&self, mut state: State) -> Option<State> {
        for (sum, windows) in state.sums.iter_mut().zip(&self.windows) {
            let [from, until] = windows.get(&state.node).copied().unwrap_or([0, i64::MAX]);
            *sum = Some(from.max(*sum)).filter(|&sum| sum <= until)?;
        }
        Some(state)
    }

    fn traverse_edge(&self, mut state: State, to: usize, values: [i64; 4]) -> Option<State> {
        let turn = state.last.and_then(|last| self.turns.get(&[last, state.node, to]));
        state.sums[0] += values[0] + turn.copied().unwrap_or(Some(0))?;
        state.sums[1] += values[1];
        for ((level, tank), usage) in state.levels.iter_mut().zip(&self.tanks).zip(&values[2..]) {
            *level = Some(tank.capacity.min(*level - usage)).filter(|&level| level >= 0)?;
        }
        self.apply_windows(State { node: to, last: Some(state.node), ..state })
    }

    fn fill_tank(&self, mut state: State, tank: usize, amount: i64) -> Option<State> {
        let [stop, rate] = self.tanks[tank].stops.get(&state.node)?;
        state.sums[0] += stop + rate * amount;
        state.levels[tank] += amount;
        (state.levels[tank] <= self.tanks[tank].capacity).then_some(state)
    }

    fn is_within_limits(&self, state: &State) -> bool {
        state.sums.iter().zip(self.max).all(|(&sum, max)| max.is_none_or(|max| sum <= max))
    }

    /// The minimum cost of each node.
    pub fn find_min_costs(&self) -> Vec<Option<i64>> {
        let (mut costs, mut visited) = (vec![None; self.nodes], HashSet::new());
        let time_horizon =
            self.max[1].unwrap_or(if self.windows[1].is_empty() { 0 } else { TIME_HORIZON });
        let mut queue: BinaryHeap<_> =
            self.create_initial_state().into_iter().map(Reverse).collect();
        while let Some(Reverse(state)) = queue.pop() {
            let last = state.last.filter(|_| !self.turns.is_empty());
            if !self.is_within_limits(&state)
                || !visited.insert((
                    state.node,
                    last,
                    state.levels,
                    state.sums[1].min(time_horizon),
                ))
            {
                continue;
            }
            costs[state.node].get_or_insert(state.sums[0]);
            let arcs = self.arcs().filter(|arc| arc.0 == state.node);
            queue.extend(
                arcs.filter_map(|(_, to, values)| self.traverse_edge(state, to, values))
                    .map(Reverse),
            );
            for tank in 0..self.tanks.len() {
                queue.extend(
                    (1..).map_while(|amount| self.fill_tank(state, tank, amount)).map(Reverse),
                );
            }
        }
        costs
    }

    pub fn find_min_cost(&self) -> Option<i64> {
        self.find_min_costs()[self.endpoints[1]]
    }

    /// Simulates `route` with its stops, checks every field, and returns its cost and time.
    pub fn replay_route(&self, route: &Route) -> [i64; 2] {
        let (path, mut stops) = (route.path(), route.stops().iter().peekable());
        assert_eq!([path[0], path[path.len() - 1]], self.endpoints);
        let (mut state, mut sums_before_wait, mut net_usage) =
            (self.create_initial_state().unwrap(), [0; 2], 0);
        for (index, &node) in path.iter().enumerate() {
            if index > 0 {
                let (from, to, values) = self.edges[route.edges()[index - 1]];
                let endpoints = (state.node, node);
                assert!(endpoints == (from, to) || self.undirected && endpoints == (to, from));
                let no_windows = Self { windows: Default::default(), ..self.clone() };
                sums_before_wait = no_windows.traverse_edge(state, node, values).unwrap().sums;
                (state, net_usage) =
                    (self.traverse_edge(state, node, values).unwrap(), net_usage + values[2]);
            }
            let stop = stops.next_if(|stop| (stop.step, stop.node) == (index, node));
            let get_wait = |sum: usize| {
                (
                    COLUMN_NAMES[sum].to_string(),
                    self.to_value(sum, state.sums[sum] - sums_before_wait[sum]),
                )
            };
            let waits: Vec<_> = (0..2).map(get_wait).filter(|wait| wait.1 > 0.into()).collect();
            assert_eq!(stop.map_or(&[][..], |stop| &stop.waited), waits);
            for (name, amount) in stop.iter().flat_map(|stop| &stop.added) {
                state = self
                    .fill_tank(state, usize::from(name == "water"), self.to_units(2, *amount))
                    .unwrap();
            }
        }
        assert!(stops.next().is_none() && self.is_within_limits(&state));
        let spent = [0, 1, 2].map(|column| self.to_units(column, route.spent()[column].1));
        assert_eq!(
            (spent, route.cost()),
            ([state.sums[0], state.sums[1], net_usage], route.spent()[0].1)
        );
        state.sums
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    sums: [i64; 2],
    node: usize,
    last: Option<usize>,
    levels: [i64; 2],
}
