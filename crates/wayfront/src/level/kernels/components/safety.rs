//! Classifies components by what the component graph alone proves about soft-locks, for any
//! inventory.

use std::collections::{HashMap, HashSet};

use super::closure::Closures;
use crate::level::kernels::label_search::State;
use crate::level::mechanics::PaymentTrigger;
use crate::level::model::{CompiledRules, CompiledTile};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Maximum number of goal edges whose cycles are merged. Each takes a pass over the graph, and
/// omitting one only classifies fewer components as reversible.
const MAX_GOAL_EDGES: usize = 64;

/// A move between components. Lists of edges are sorted, so by `to` first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    to: usize,
    from: usize,
    is_fixed: bool,
}

pub struct ComponentSafety {
    always_winnable: HashSet<usize>,
    reversible: HashSet<usize>,
}

impl ComponentSafety {
    pub fn new(closures: &Closures, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let graph = ReachableComponents::explore(closures, tracker)?;
        // The set operations below cannot fail, so their working memory is charged in advance:
        // about four sets of components and two copies of the edges.
        tracker.charge(
            4 * size_of::<usize>() * graph.components.len() + 2 * size_of_val(&*graph.edges),
        )?;
        let always_winnable = graph.find_always_winnable();
        Ok(Self { reversible: graph.find_reversible(&always_winnable), always_winnable })
    }

    /// Whether no soft-lock can be reached from `component`, whatever the inventory.
    ///
    /// Soundness: the graph has every move that any inventory could make, and each descendant of
    /// `component` in it has a path of fixed moves, which every inventory can make, to an
    /// unconditional goal.
    pub fn is_always_winnable(&self, component: usize) -> bool {
        self.always_winnable.contains(&component)
    }

    /// Whether a player who leaves `component` can always either win, or return to it by free moves
    /// and then go back to where it was. Only the keys and tolls that it paid on the way are lost.
    ///
    /// Soundness: every edge below `component` enters an always-winnable component or has a
    /// toll-free reverse edge, which enters an inert cell or one that the player has entered
    /// before. That is free under [`is_reentry_free`]. A toll is identified with an inert neighbor,
    /// so that crossing it needs a toll-free detour in both directions. The toll's own component is
    /// never reversible, since returning to it costs the toll again.
    pub fn is_reversible(&self, component: usize) -> bool {
        self.reversible.contains(&component)
    }
}

/// The components that the starts reach if every barrier is open.
struct ReachableComponents<'a> {
    closures: &'a Closures<'a>,
    components: HashSet<usize>,
    edges: Vec<Edge>,
    /// Components that win unconditionally. They have no outgoing edges.
    goals: Vec<usize>,
    /// Components whose moves depend on the inventory, and starts on a barrier, which is unpaid.
    irreversible: Vec<usize>,
}

impl<'a> ReachableComponents<'a> {
    fn explore(closures: &'a Closures<'a>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let (graph, space, rules) = (&closures.graph, closures.space, closures.space.rules);
        let (components, edges, goals, irreversible) = Default::default();
        let mut result = Self { closures, components, edges, goals, irreversible };
        let mut stack = Vec::new();
        for start in space.starts(&rules.level.starts) {
            let (component, tile) = (graph.find_component(&start), rules.tile(start.cell as usize));
            if result.components.insert(component) {
                tracker.push(&mut stack, component)?;
            }
            if tile.is_barrier() || !tile.passable {
                tracker.push(&mut result.irreversible, component)?;
            }
        }
        let is_goal_unconditional = rules.goal_holds.is_empty() && !rules.goal_covered;
        while let Some(from) = stack.pop() {
            if is_goal_unconditional
                && graph.edges(from).is_some()
                && space.is_goal(
                    &space.with_initial_inventory(&graph.state_at(from, &State::default())),
                )
            {
                tracker.push(&mut result.goals, from)?;
                continue;
            }
            for position in graph.boundary_positions(from) {
                tracker.poll_limits()?;
                let Some(moves) = graph.edges(position) else {
                    tracker.push(&mut result.irreversible, from)?;
                    continue;
                };
                for (_, next, is_fixed) in moves {
                    let to = graph.component_at(next);
                    tracker.push(&mut result.edges, Edge { to, from, is_fixed })?;
                    if result.components.insert(to) {
                        tracker.push(&mut stack, to)?;
                    }
                }
            }
        }
        result.edges.sort_unstable();
        Ok(result)
    }

    fn get_cell(&self, position: usize) -> usize {
        self.closures.graph.state_at(position, &State::default()).cell as usize
    }

    fn get_tile(&self, position: usize) -> &CompiledTile {
        self.closures.space.rules.tile(self.get_cell(position))
    }

    fn is_toll(&self, component: usize) -> bool {
        !self.get_tile(component).spends.is_empty()
    }

    fn find_always_winnable(&self) -> HashSet<usize> {
        let fixed_edges = Vec::from_iter(self.edges.iter().copied().filter(|edge| edge.is_fixed));
        let winnable = find_ancestors(self.goals.clone(), &fixed_edges);
        let unproven = self.components.difference(&winnable).copied().collect();
        &self.components - &find_ancestors(unproven, &self.edges)
    }

    fn find_reversible(&self, always_winnable: &HashSet<usize>) -> HashSet<usize> {
        if !is_reentry_free(self.closures.space.rules) {
            return HashSet::new();
        }
        let representatives = self.find_representatives();
        let represent = |component| representatives.get(&component).copied().unwrap_or(component);
        let toll_free =
            self.edges.iter().filter(|edge| !self.is_toll(edge.to) && !self.is_toll(edge.from));
        let toll_free: HashSet<_> =
            toll_free.map(|edge| (represent(edge.from), represent(edge.to))).collect();
        let is_one_way = |edge: &&Edge| {
            let (from, to) = (represent(edge.from), represent(edge.to));
            !(always_winnable.contains(&edge.to) || from == to || toll_free.contains(&(to, from)))
        };
        // A detour is no substitute for entering a toll that has another effect. On a goal, a
        // player who lacks a pickup would have to pay a second time to win.
        let has_no_detour = |&component: &usize| {
            self.is_toll(component)
                && (represent(component) == component
                    || self.get_tile(component).has_one_time_effect()
                    || self.closures.graph.fixed.is_goal_cell(self.get_cell(component)))
        };
        let mut irreversible = self.irreversible.clone();
        irreversible.extend(self.components.iter().copied().filter(has_no_detour));
        irreversible.extend(self.edges.iter().filter(is_one_way).map(|edge| edge.from));
        let mut reversible = &self.components - &find_ancestors(irreversible, &self.edges);
        reversible.retain(|&component| !self.is_toll(component));
        reversible
    }

    /// Maps some components to another that they reach by moves that cost no budget.
    ///
    /// A return path may cross a conditional goal, since the only thing that can happen there is a
    /// win, so the components on a cycle through one map to it. A toll maps to an inert neighbor.
    fn find_representatives(&self) -> HashMap<usize, usize> {
        let fixed = &self.closures.graph.fixed;
        let may_teleport = self.closures.space.rules.has_teleporting_tile();
        let is_inert = |component| fixed.is_inert(self.get_cell(component));
        let is_free = |edge: &Edge| {
            edge.is_fixed
                || fixed.is_goal_cell(self.get_cell(edge.from))
                    && is_inert(edge.to)
                    && !may_teleport
        };
        let free = Vec::from_iter(self.edges.iter().copied().filter(is_free));
        let mut reversed =
            Vec::from_iter(free.iter().map(|&edge| Edge { to: edge.from, from: edge.to, ..edge }));
        reversed.sort_unstable();
        let mut representatives = HashMap::new();
        let goals = reversed.iter().filter(|edge| !edge.is_fixed).map(|edge| edge.to);
        for goal in goals.take(MAX_GOAL_EDGES) {
            if !representatives.contains_key(&goal) {
                let cycle =
                    &find_ancestors(vec![goal], &free) & &find_ancestors(vec![goal], &reversed);
                representatives.extend(cycle.into_iter().map(|component| (component, goal)));
            }
        }
        for edge in free.iter().filter(|edge| self.is_toll(edge.from) && is_inert(edge.to)) {
            let neighbor = representatives.get(&edge.to).copied().unwrap_or(edge.to);
            representatives.insert(edge.from, neighbor);
        }
        representatives
    }
}

/// Whether a cell that a move has led to can always be entered again for no more than its toll, and
/// having paid for one never fails a door or the goal.
///
/// A portal separates the cell that is paid for from the cell that the player stands on, so neither
/// of its ends may be a barrier. Every barrier is then a component of its own.
fn is_reentry_free(rules: &CompiledRules) -> bool {
    let layout = rules.layout();
    let mut required = rules.passable_tiles().flat_map(|tile| &tile.needs).chain(&rules.goal_holds);
    let mut portal_ends = rules.level.portals.endpoint_cells();
    !(rules.has_obstacles() || layout.has_exact_locks)
        && !portal_ends.any(|cell| rules.tile(cell).is_barrier())
        && layout
            .budgets
            .iter()
            .all(|role| role.spent < Some(PaymentTrigger::Move) && !role.is_exact && !role.refilled)
        && !required.any(|&(budget, _)| layout.budgets[budget].is_spent())
}

/// The components on `stack` and all that have a path to one of them. `edges` is sorted.
fn find_ancestors(mut stack: Vec<usize>, edges: &[Edge]) -> HashSet<usize> {
    let mut ancestors = HashSet::from_iter(stack.iter().copied());
    while let Some(component) = stack.pop() {
        let incoming = edges[edges.partition_point(|edge| edge.to < component)..].iter();
        let sources = incoming.take_while(|edge| edge.to == component).map(|edge| edge.from);
        stack.extend(sources.filter(|&from| ancestors.insert(from)));
    }
    ancestors
}
