//! Finds the label whose pruning makes the naive search miss the optimal cost.
//!
//! An optimal route is followed through the naive search until one of its labels is pruned. If the
//! dominating label also has an optimal continuation, that route is followed instead.

use std::collections::HashSet;
use std::iter::successors;

use super::event_log::{EventLog, KeptLabel};
use super::model::{Labeler, MoveOrder, RouteStep, UninformedModel, compute_steps, move_cost};
use super::{Fate, Loss, Recordable, Waypoint, exceeds};
use crate::Limits;
use crate::search::{Resources, Search};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

fn sum_costs<S>(from: f64, steps: &[RouteStep<S>]) -> f64 {
    steps.iter().fold(from, |cost, (_, step)| cost + step)
}

/// A label that the naive search generated, whether or not it was kept.
struct Candidate<S> {
    parent: Option<u32>,
    state: S,
    cost: f64,
}

pub(super) struct LossFinder<'a, S: Recordable> {
    /// The remaining limits for one more search.
    pub(super) remaining_limits: &'a dyn Fn() -> Limits,
    pub(super) model: &'a S,
    pub(super) pruned: &'a EventLog<S::State>,
    pub(super) naive: &'a EventLog<S::State>,
    /// The value of [`Recordable::comparisons`] above which a search stops.
    pub(super) max_comparisons: u64,
}

impl<S: Recordable> LossFinder<'_, S> {
    /// `route` is an optimal route, and `naive_cost` is the naive search's result.
    pub(super) fn find_loss(
        &self,
        mut route: Vec<RouteStep<S::State>>,
        naive_cost: f64,
        labeler: &mut Labeler<'_, S>,
    ) -> SearchResult<Option<Loss>> {
        let best = sum_costs(0.0, &route);
        if !exceeds(naive_cost, best) {
            return Ok(None);
        }
        let newest_label = |state: &_| self.naive.find_newest_label(self.model.position(state));
        // The kept label reached so far, and the index of the next step of `route`.
        let (mut current, mut next) = (None::<u32>, 0);
        let mut visited = HashSet::new();
        loop {
            let superseded = current
                .filter(|&current| newest_label(&self.get_label(current).state) != Some(current));
            let candidate = match superseded.map(|current| self.get_label(current)) {
                Some(label) => {
                    Candidate { parent: label.parent, state: label.state.clone(), cost: label.cost }
                }
                None => {
                    let Some((state, step)) = route.get(next).cloned() else { return Ok(None) };
                    next += 1;
                    let cost = current.map_or(0.0, |current| self.get_label(current).cost) + step;
                    Candidate { parent: current, state, cost }
                }
            };
            let Some(newest) = newest_label(&candidate.state) else { return Ok(None) };
            let dominating = if superseded.is_some() {
                newest
            } else {
                self.find_dominating(&candidate, newest)
            };
            let (label, suffix) = (self.get_label(dominating), &route[next..]);
            let is_new = visited.insert(dominating);
            if label.state != candidate.state {
                // A visited label has an optimal continuation, but that led back here.
                let continuation =
                    if is_new { self.find_continuation(label, suffix, best)? } else { None };
                let dominating_best =
                    continuation.as_ref().map(|continuation| sum_costs(label.cost, continuation));
                match continuation
                    .filter(|continuation| !exceeds(sum_costs(label.cost, continuation), best))
                {
                    Some(continuation) => (route, next) = (continuation, 0),
                    None => {
                        let dominating_best = if is_new {
                            self.correct_cost(dominating, dominating_best)?
                        } else {
                            Some(best)
                        };
                        return Ok(Some(self.build_loss(
                            &candidate,
                            suffix,
                            dominating,
                            dominating_best,
                            labeler,
                        )));
                    }
                }
            }
            current = Some(dominating);
        }
    }

    fn get_label(&self, id: u32) -> &KeptLabel<S::State> {
        &self.naive.kept_labels[id as usize]
    }

    /// The labels of the route to `end`, last first.
    fn ancestors(&self, end: Option<u32>) -> impl Iterator<Item = &KeptLabel<S::State>> {
        successors(end, |&id| self.get_label(id).parent).map(|id| self.get_label(id))
    }

    /// The label that occupied the position just after `candidate` was generated: `candidate`
    /// itself, if it was kept.
    fn find_dominating(&self, candidate: &Candidate<S::State>, newest: u32) -> u32 {
        let first_sibling_id =
            candidate.parent.map_or(0, |parent| self.get_label(parent).kept_count_at_expansion);
        let mut dominating = newest;
        while dominating >= first_sibling_id
            && let Some(previous) = self.get_label(dominating).previous
            && self.get_label(previous).cost <= candidate.cost
        {
            dominating = previous;
        }
        dominating
    }

    /// A cheapest continuation from `dominating` to a goal. Replaying `suffix` often saves a
    /// search.
    fn find_continuation(
        &self,
        dominating: &KeptLabel<S::State>,
        suffix: &[RouteStep<S::State>],
        best: f64,
    ) -> SearchResult<Option<Vec<RouteStep<S::State>>>> {
        let replayed = self.replay_positions(&dominating.state, suffix);
        if replayed
            .as_ref()
            .is_some_and(|replayed| !exceeds(sum_costs(dominating.cost, replayed), best))
        {
            LimitTracker::start(&(self.remaining_limits)()).check_limits()?;
            return Ok(replayed);
        }
        self.search_from(&dominating.state)
    }

    /// Corrects the minimum `cost` through `dominating`. That label is on no optimal route, so it
    /// may need data that its state omits, such as a wall that it broke to enter a dead end.
    fn correct_cost(&self, dominating: u32, cost: Option<f64>) -> SearchResult<Option<f64>> {
        let moves = self.ancestors(Some(dominating)).filter(|label| label.parent.is_some());
        let (label, entered) =
            (self.get_label(dominating), moves.map(|label| self.model.position(&label.state)));
        let state = self.model.recall(&label.state, entered);
        if state == label.state {
            return Ok(cost);
        }
        Ok(self.search_from(&state)?.map(|continuation| sum_costs(label.cost, &continuation)))
    }

    fn search_from(&self, state: &S::State) -> SearchResult<Option<Vec<RouteStep<S::State>>>> {
        let (model, from) = (self.model, Some(state));
        let search = Search::new(UninformedModel {
            model,
            from,
            order: MoveOrder::Original,
            extra_bytes: &|| 0,
        })
        .place(|state| model.place(state))
        .resources(|state| model.used(state))
        .limits((self.remaining_limits)());
        let outcome = search.route_until(&|| model.comparisons() > self.max_comparisons);
        Ok(unwrap_outcome(outcome)?.map(|route| compute_steps(model, route.path()).split_off(1)))
    }

    /// A route from `from` to a goal through the positions of `suffix`, by the cheapest moves.
    fn replay_positions(
        &self,
        from: &S::State,
        suffix: &[RouteStep<S::State>],
    ) -> Option<Vec<RouteStep<S::State>>> {
        let (mut replayed, mut state) = (Vec::new(), from.clone());
        for (original, _) in suffix {
            if self.model.is_goal(&state) {
                break;
            }
            let (position, mut cheapest) =
                (self.model.position(original), None::<RouteStep<S::State>>);
            self.model.successors(&state, |next, cost, _| {
                let cost = move_cost(cost);
                if self.model.position(&next) == position
                    && cheapest.as_ref().is_none_or(|&(_, min_cost)| cost < min_cost)
                {
                    cheapest = Some((next, cost));
                }
            });
            let step = cheapest?;
            state = step.0.clone();
            replayed.push(step);
        }
        self.model.is_goal(&state).then_some(replayed)
    }

    fn trace_waypoints(&self, end: Option<u32>, labeler: &mut Labeler<'_, S>) -> Vec<Waypoint> {
        let ancestors = self.ancestors(end);
        let mut waypoints: Vec<_> =
            ancestors.map(|label| labeler.make_waypoint(&label.state, label.cost)).collect();
        waypoints.reverse();
        waypoints
    }

    fn build_loss(
        &self,
        candidate: &Candidate<S::State>,
        suffix: &[RouteStep<S::State>],
        dominating: u32,
        dominating_best: Option<f64>,
        labeler: &mut Labeler<'_, S>,
    ) -> Loss {
        let mut lost = self.trace_waypoints(candidate.parent, labeler);
        lost.push(labeler.make_waypoint(&candidate.state, candidate.cost));
        Loss {
            lost,
            onward: labeler.make_waypoints(suffix, candidate.cost),
            rival: self.trace_waypoints(Some(dominating), labeler),
            rival_best: dominating_best,
            naive_index: self.find_naive_index(candidate),
            pruned_index: self.find_pruned_index(candidate),
        }
    }

    fn find_naive_index(&self, candidate: &Candidate<S::State>) -> Option<u32> {
        let timeline = self.naive.timeline.as_ref()?;
        let parent = candidate.parent.map(|id| timeline.indices[id as usize]);
        let index = timeline.arrivals.iter().zip(&timeline.states).position(|(arrival, state)| {
            arrival.parent == parent
                && arrival.waypoint.cost == candidate.cost
                && *state == candidate.state
        });
        index.map(|index| index as u32)
    }

    fn find_pruned_index(&self, candidate: &Candidate<S::State>) -> Option<u32> {
        let (timeline, model) = (self.pruned.timeline.as_ref()?, self.model);
        let (node, used) = (model.place(&candidate.state), model.used(&candidate.state));
        let equivalent = timeline.indices.iter().copied().filter(|&index| {
            let (cost, state) =
                (timeline.arrivals[index as usize].waypoint.cost, &timeline.states[index as usize]);
            !exceeds(cost, candidate.cost)
                && !exceeds(candidate.cost, cost)
                && model.place(state) == node
                && model.used(state).is_no_worse_than(&used)
        });
        equivalent.min_by_key(|&index| {
            matches!(timeline.arrivals[index as usize].fate, Fate::Superseded { .. })
        })
    }
}
