//! The trait that the recorder requires of a model, and the conversion of states to waypoints.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Label, Waypoint};
use crate::search::{Cost, Model, Number, Resources};
use crate::{Limits, Result};

/// A model with its dominance rule, and a description of its states.
pub trait Recordable: Model<State: Hash + Eq> {
    /// The part of a state that dominance compares for equality. It determines the position.
    type Place: Hash + Eq;
    /// The part that is compared for order.
    type Used: Resources;
    /// Whether the problem assigns each position to its first arrival, so that every rule must too.
    const IS_RACE: bool = false;

    /// The position where a state is drawn, which is also its place under the naive rule.
    fn position(&self, state: &Self::State) -> u64;

    /// Its place under the problem's own rule.
    fn place(&self, state: &Self::State) -> Self::Place;

    /// Its resources under that rule.
    fn used(&self, state: &Self::State) -> Self::Used;

    /// Its data other than the position.
    fn label(&self, _: &Self::State) -> Label {
        Label::new()
    }

    /// Restores the data that the model omits from `state` because no optimal route needs it.
    /// `entered` are the positions that its route has moved into.
    fn recall(&self, state: &Self::State, _entered: impl Iterator<Item = u64>) -> Self::State {
        state.clone()
    }

    /// The number of slow dominance tests so far. It can be quadratic in the number of states.
    fn comparisons(&self) -> u64 {
        0
    }

    /// [`Record::curve`](super::Record::curve). It is empty if a limit stops its search.
    fn curve(&self, _: &Limits) -> Result<Vec<(u64, f64)>> {
        Ok(Vec::new())
    }
}

/// The order in which a state's moves are tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveOrder {
    Original,
    Reversed,
}

/// A model without its heuristic, and with another start if `from` is given.
pub(super) struct UninformedModel<'a, S: Recordable> {
    pub(super) model: &'a S,
    pub(super) from: Option<&'a S::State>,
    pub(super) order: MoveOrder,
    /// The memory to count besides the model's.
    pub(super) extra_bytes: &'a dyn Fn() -> usize,
}

impl<S: Recordable> Model for UninformedModel<'_, S> {
    type State = S::State;
    type Move = ();
    type Cost = S::Cost;
    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = S::State> {
        let model_starts = self.from.is_none().then(|| self.model.starts());
        model_starts.into_iter().flatten().chain(self.from.cloned())
    }

    #[inline]
    fn successors(&self, state: &S::State, mut visit: impl FnMut(S::State, S::Cost, ())) {
        if self.order == MoveOrder::Original {
            return self.model.successors(state, |next, cost, _| visit(next, cost, ()));
        }
        let mut moves = Vec::new();
        self.model.successors(state, |next, cost, _| moves.push((next, cost)));
        moves.into_iter().rev().for_each(|(next, cost)| visit(next, cost, ()));
    }

    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        self.model.is_goal(state)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.model.heap_bytes().saturating_add((self.extra_bytes)())
    }
}

pub(super) fn to_float<N: Number>(cost: N) -> f64 {
    cost.to_float()
}

pub(super) fn move_cost<C: Cost>(cost: C) -> f64 {
    to_float(cost.total())
}

/// A state, and the cost of the move into it: 0 for the first of a route.
pub(super) type RouteStep<S> = (S, f64);

/// The steps of the route through `path`, each by the cheapest move between its two states.
pub(super) fn compute_steps<S: Recordable>(
    model: &S,
    path: &[S::State],
) -> Vec<RouteStep<S::State>> {
    let later_steps = path.windows(2).map(|pair| {
        let mut min_cost = f64::INFINITY;
        model.successors(&pair[0], |next, cost, _| {
            if next == pair[1] {
                min_cost = min_cost.min(move_cost(cost));
            }
        });
        (pair[1].clone(), min_cost)
    });
    path.first().map(|start| (start.clone(), 0.0)).into_iter().chain(later_steps).collect()
}

/// Interns the labels of waypoints.
pub(super) struct Labeler<'a, S> {
    model: &'a S,
    indices: HashMap<Label, u32>,
    pub(super) labels: Vec<Label>,
}

impl<'a, S: Recordable> Labeler<'a, S> {
    pub(super) fn new(model: &'a S) -> Self {
        Self { model, indices: HashMap::new(), labels: Vec::new() }
    }

    pub(super) fn make_waypoint(&mut self, state: &S::State, cost: f64) -> Waypoint {
        let label = *self.indices.entry(self.model.label(state)).or_insert_with_key(|label| {
            self.labels.push(label.clone());
            self.labels.len() as u32 - 1
        });
        Waypoint { position: self.model.position(state), label, cost }
    }

    /// The waypoints of `steps`, starting from the accumulated `cost`.
    pub(super) fn make_waypoints(
        &mut self,
        steps: &[RouteStep<S::State>],
        mut cost: f64,
    ) -> Vec<Waypoint> {
        let waypoint = |(state, step): &RouteStep<S::State>| {
            cost += step;
            self.make_waypoint(state, cost)
        };
        steps.iter().map(waypoint).collect()
    }
}
