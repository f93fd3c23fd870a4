//! Levels whose budgets are all keys: collected, required by doors and never spent.
//!
//! The inventory is constant between pickups, so the search goes from pickup to pickup over a small
//! graph of *waypoints*: the starts, pickups, doors and goals.

mod lower_bound;
mod waypoints;

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;

use super::nested::unwrap_nested_outcome;
use crate::level::mechanics::Mechanic::{self, *};
use crate::level::mechanics::pickups;
use crate::level::model::{CompiledRules, CompiledTile, Path, has_amounts, iter_set_bits};
use crate::search::{Model, Search};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use lower_bound::LowerBound;
pub use waypoints::{MAX_PICKUPS, Waypoints};

/// A waypoint, and a bit for each pickup that is taken or of no further use.
type State = (u8, u64);

struct KeyGraph<'a> {
    rules: &'a CompiledRules<'a>,
    waypoints: &'a Waypoints<'a>,
    max_required: Vec<u64>,
    lower_bound: Option<LowerBound>,
    scratch: RefCell<Scratch>,
    /// Meters the scratch heap.
    tracker: RefCell<LimitTracker>,
    /// The first failed allocation, stored because the engine's callbacks cannot fail.
    abort: OnceCell<SearchAbort>,
}

#[derive(Default)]
struct Scratch {
    amounts: Vec<u64>,
    /// Each waypoint's cost and predecessor.
    reached: Vec<(f64, u8)>,
    frontier: MeteredHeap<Reverse<(u64, u8)>>,
}

pub fn supports(mechanic: Mechanic, _: &CompiledRules) -> bool {
    match mechanic {
        Diagonals | Doors | Enclosures | GoalHolds | Leaps | Pickups | RoughGround => true,
        Clearance | OneWay => true,
        Boxes | Targets | Collapses | ForcedMoves | Gravity | Joined | Portals | Slides
        | StepCost | Switches | Gates => false,
        Locks | Refills | StepTolls | Tolls | Turns => false,
    }
}

pub fn route(
    rules: &CompiledRules,
    waypoints: &Waypoints,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Path>> {
    let max_required = rules.layout().budgets.iter().map(|role| role.max_required).collect();
    let mut graph = KeyGraph {
        rules,
        waypoints,
        max_required,
        lower_bound: None,
        scratch: RefCell::default(),
        tracker: LimitTracker::start(&tracker.remaining_limits()).into(),
        abort: OnceCell::new(),
    };
    if !graph.may_win_without(0) {
        return Ok(None);
    }
    let bits = (0..waypoints.pickups).map(|pickup| 1 << pickup);
    let needed = bits.filter(|&bit| !graph.may_win_without(bit)).sum();
    graph.lower_bound = Some(LowerBound::new(waypoints, needed, tracker)?);

    let outcome = Search::new(&graph).limits(tracker.remaining_limits_with_states()).route();
    let result = unwrap_nested_outcome(outcome, tracker);
    let Some(route) = graph.abort.take().map_or(result, Err)? else { return Ok(None) };
    let mut waypoint_path = vec![route.path()[0].0];
    for pair in route.path().windows(2) {
        graph.successors(&pair[0], |_, _, ()| {});
        graph.abort.take().map_or(Ok(()), Err)?;
        let reached = &graph.scratch.borrow().reached;
        let predecessors = std::iter::successors(Some(pair[1].0), |&current| {
            Some(reached[usize::from(current)].1)
        });
        let macro_edge: Vec<_> = predecessors.take_while(|&current| current != pair[0].0).collect();
        waypoint_path.extend(macro_edge.into_iter().rev());
    }
    waypoints.path(&waypoint_path, tracker).map(Some)
}

impl KeyGraph<'_> {
    fn tile(&self, waypoint: usize) -> &CompiledTile {
        self.waypoints.tiles[waypoint]
    }

    /// Sets `amounts` to the budget amounts after the pickups in `taken`.
    fn amounts_with(&self, taken: u64, amounts: &mut Vec<u64>) {
        amounts.clone_from(&self.rules.start);
        iter_set_bits(taken).for_each(|pickup| pickups::take(self.tile(pickup), amounts));
    }

    fn is_winning(&self, waypoint: usize, amounts: &[u64]) -> bool {
        self.waypoints.is_end[waypoint] && has_amounts(&self.rules.goal_holds, amounts)
    }

    /// `false` only if the level cannot be won when the `skipped` pickups give nothing.
    fn may_win_without(&self, skipped: u64) -> bool {
        let (mut amounts, mut reached) = (self.rules.start.clone(), self.waypoints.starts.clone());
        loop {
            let previous_count = reached.len();
            let mut queue_index = 0;
            while let Some(&waypoint) = reached.get(queue_index) {
                for &(next, _) in &self.waypoints.macro_edges[usize::from(waypoint)] {
                    let index = usize::from(next);
                    if has_amounts(&self.tile(index).needs, &amounts) && !reached.contains(&next) {
                        reached.push(next);
                        if index < self.waypoints.pickups && skipped >> index & 1 == 0 {
                            pickups::take(self.tile(index), &mut amounts);
                        }
                    }
                }
                queue_index += 1;
            }
            if reached.len() == previous_count {
                return reached.iter().any(|&waypoint| self.is_winning(waypoint.into(), &amounts));
            }
        }
    }

    /// Adds `pickup` to `taken`, with every other pickup that it makes redundant.
    fn add_pickup(&self, taken: u64, pickup: usize, amounts: &[u64]) -> u64 {
        let gives = &self.tile(pickup).gives;
        let is_saturated = |&(budget, _): &(usize, u64)| {
            let gain = gives
                .iter()
                .find(|pickup_amount| pickup_amount.0 == budget)
                .map_or(0, |pickup_amount| pickup_amount.1);
            amounts[budget].saturating_add(gain) >= self.max_required[budget]
        };
        let useless = iter_set_bits(self.waypoints.related_pickups[pickup] & !taken)
            .filter(|&other| self.tile(other).gives.iter().all(is_saturated));
        useless.fold(taken | 1 << pickup, |taken, other| taken | 1 << other)
    }
}

impl Model for KeyGraph<'_> {
    type State = State;
    type Move = ();
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.waypoints.starts.iter().map(|&start| (start, 0))
    }

    /// Dijkstra through open doors and taken pickups, to each new pickup and each goal.
    fn successors(&self, &(from, taken): &State, mut visit: impl FnMut(State, f64, ())) {
        // `visit` may call `is_goal`, which also borrows the scratch.
        let mut scratch = self.scratch.take();
        let Scratch { amounts, reached, frontier } = &mut scratch;
        self.amounts_with(taken, amounts);
        reached.clear();
        reached.resize(self.waypoints.macro_edges.len(), (f64::INFINITY, from));
        reached[usize::from(from)].0 = 0.0;
        let push = |frontier: &mut MeteredHeap<_>, key: u64, waypoint: u8| {
            if let Err(abort) =
                frontier.push(Reverse((key, waypoint)), &mut self.tracker.borrow_mut())
            {
                _ = self.abort.set(abort);
            }
        };
        push(frontier, 0, from);
        while let Some(Reverse((key, waypoint))) = frontier.pop() {
            let (index, cost) = (usize::from(waypoint), f64::from_bits(key));
            if cost > reached[index].0 {
                continue;
            } else if index < self.waypoints.pickups && taken >> index & 1 == 0 {
                visit((waypoint, self.add_pickup(taken, index, amounts)), cost, ());
            } else if self.is_winning(index, amounts) {
                visit((waypoint, taken), cost, ());
            } else {
                for &(next, edge_cost) in &self.waypoints.macro_edges[index] {
                    let best = &mut reached[usize::from(next)];
                    if cost + edge_cost < best.0
                        && has_amounts(&self.tile(next.into()).needs, amounts)
                    {
                        *best = (cost + edge_cost, waypoint);
                        push(frontier, best.0.to_bits(), next);
                    }
                }
            }
        }
        self.scratch.replace(scratch);
    }

    fn is_goal(&self, &(waypoint, taken): &State) -> bool {
        let amounts = &mut self.scratch.borrow_mut().amounts;
        self.waypoints.is_end[usize::from(waypoint)] && {
            self.amounts_with(taken, amounts);
            self.is_winning(waypoint.into(), amounts)
        }
    }

    fn heap_bytes(&self) -> usize {
        if self.abort.get().is_some() { usize::MAX } else { self.tracker.borrow().charged_bytes() }
    }

    fn lower_bound(&self, &(waypoint, taken): &State) -> Option<f64> {
        Some(self.lower_bound.as_ref()?.estimate(waypoint.into(), taken))
    }
}
