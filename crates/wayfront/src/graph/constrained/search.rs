//! A* over labels with tanks. Dominance compares costs too, so it is valid in any order.
//!
//! This does not share the loop of `label_search`, whose labels are vectors of unsigned sums in a
//! Pareto set per node. Here a label is a cost function of the tank levels, dominance is per
//! location, and a stop is a transition without an arc.

use std::cmp::Reverse;

use super::bounds::Bounds;
use super::labels::Labels;
use super::model::Model;
use super::number::Number;
use super::replay::Step;
use crate::Error;
use crate::graph::heuristic::Heuristic;
use crate::message::error_message;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};

/// The documented limit on traversals of one cycle. A cycle whose gain is only a floating-point
/// rounding error would otherwise be repeated almost indefinitely to fill a tank.
const MAX_CYCLE_REPETITIONS: usize = 10_000;

#[derive(Clone, Copy)]
enum Transition {
    Start,
    Arc(u32),
    /// A stop for the tank at this index.
    Stop(u32),
}

/// A label's position and last transition. Its sums and levels are in [`Labels`].
#[derive(Clone, Copy)]
struct LabelHeader {
    node: u32,
    location: u32,
    transition: Transition,
    /// The number of labels settled at `location` when it was queued. None of them dominates it.
    checked_count: u32,
}

pub(super) struct Search<'a, N, H> {
    model: &'a Model<'a, N>,
    bounds: Option<&'a Bounds<N, H>>,
    /// The *candidate* label, which is under construction, has the index `tree.len()`.
    tree: ParentTree<LabelHeader>,
    labels: Labels<N>,
    /// The newest label comes first, which makes the search depth-first among equal keys.
    queue: MeteredHeap<(Reverse<N>, u32)>,
    last_key: Option<N>,
    /// A stack of the labels whose keys are at most `last_key`. They bypass the heap.
    ties: Vec<u32>,
}

impl<'a, N: Number, H: Heuristic> Search<'a, N, H> {
    /// Without `bounds`, the search is not goal-directed.
    pub(super) fn new(
        model: &'a Model<'a, N>,
        bounds: Option<&'a Bounds<N, H>>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let (labels, start) = (Labels::new(model, tracker)?, model.query.start);
        let (tree, queue, ties) = Default::default();
        let mut search = Self { model, bounds, tree, labels, queue, last_key: None, ties };
        if search.enter_node(start, |_| N::ZERO).is_some() {
            search.push_candidate(start, start, NO_PARENT, Transition::Start, tracker)?;
        }
        Ok(search)
    }

    /// Returns the first settled label for which `is_goal(node, cost)` is true.
    pub(super) fn run(
        &mut self,
        tracker: &mut LimitTracker,
        mut is_goal: impl FnMut(u32, N) -> bool,
    ) -> SearchResult<Option<u32>> {
        while let Some(label) = self.pop_label() {
            let LabelHeader { node, location, checked_count, .. } = self.tree[label];
            if self.labels.is_dominated(label, location, checked_count as usize) {
                tracker.poll_limits()?;
                continue;
            }
            tracker.count_states(1)?;
            if is_goal(node, self.labels.get(label).0[0]) {
                return Ok(Some(label));
            }
            self.labels.settle_label(label, location, tracker)?;
            let settled_count = self.labels.count_settled(location);
            if settled_count > MAX_CYCLE_REPETITIONS && settled_count.is_power_of_two() {
                self.check_cycle_repetitions(label)?;
            }
            self.expand_label(label, tracker)?;
        }
        Ok(None)
    }

    /// Fails if the path of `label` has revisited its node too often since its last stop.
    #[cold]
    fn check_cycle_repetitions(&self, label: u32) -> Result<(), Error> {
        let (node, mut visit_count) = (self.tree[label].node, 0);
        for (_, header) in self.tree.ancestors(label) {
            visit_count += usize::from(header.node == node);
            if visit_count > MAX_CYCLE_REPETITIONS {
                return Err(Error::invalid_graph(error_message!(
                    "core-graph-cycle-repetitions",
                    "a route repeats a cycle more than {limit} times, because its sum in the tank's \
                     column is slightly negative; reduce the negative values, or round the column up",
                    limit = MAX_CYCLE_REPETITIONS
                )));
            } else if !matches!(header.transition, Transition::Arc(_)) {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pop_label(&mut self) -> Option<u32> {
        self.ties.pop().or_else(|| {
            let (Reverse(key), label) = self.queue.pop()?;
            self.last_key = Some(key);
            Some(label)
        })
    }

    fn expand_label(&mut self, label: u32, tracker: &mut LimitTracker) -> SearchResult<()> {
        let (model, LabelHeader { node, location, .. }) = (self.model, self.tree[label]);
        let (graph, forward) = (model.graph, &model.graph.forward);
        for (index, tank) in model.tanks.iter().enumerate() {
            let Some(&stop_cost) = tank.stops.get(&node) else { continue };
            self.labels.copy_to_candidate(label, self.tree.len() as u32, tracker)?;
            let (sums, levels) = self.labels.candidate_mut();
            if let Some(added_cost) = levels[index].apply_stop(stop_cost, tank.capacity) {
                sums[0] += added_cost;
                self.push_candidate(
                    node,
                    location,
                    label,
                    Transition::Stop(index as u32),
                    tracker,
                )?;
            }
        }
        // The root is treated as its own parent.
        let parent = self.tree.parent(label).min(label);
        let parent_location = self.tree[parent].location;
        for arc in forward.arcs(node) {
            let head = forward.heads[arc];
            let Some(turn_cost) = model.get_turn_cost(location, head) else { continue };
            let candidate = self.tree.len() as u32;
            self.labels.copy_to_candidate(label, candidate, tracker)?;
            let (sums, _) = self.labels.candidate_mut();
            sums[0] += turn_cost;
            let tracked = sums.iter_mut().zip(&model.sums).skip(usize::from(!model.tracks_cost));
            tracked.for_each(|(sum, column)| *sum += column.get_weight(graph, forward, arc));
            let get_usage = |tank: usize| model.tanks[tank].scale.get_weight(graph, forward, arc);
            if self.enter_node(head, get_usage).is_some() {
                let head_location = model.get_location(node, head);
                // The parent nearly always dominates a U-turn, which saves the full test.
                if head_location != parent_location || !self.labels.dominates(parent, candidate) {
                    let transition = Transition::Arc(arc as u32);
                    self.push_candidate(head, head_location, label, transition, tracker)?;
                }
            }
        }
        Ok(())
    }

    /// Drains the candidate's tanks and applies the windows of `node`. `None` if it is infeasible.
    #[inline(always)]
    fn enter_node(&mut self, node: u32, get_usage: impl Fn(usize) -> N) -> Option<()> {
        let (model, (sums, levels)) = (self.model, self.labels.candidate_mut());
        for (index, levels) in levels.iter_mut().enumerate() {
            let min_level =
                self.bounds.map_or(Some(N::ZERO), |bounds| bounds.get_min_level(index, node))?;
            sums[0] += levels.drain(get_usage(index), min_level, model.tanks[index].capacity)?;
        }
        for (sum, windows) in sums.iter_mut().zip(&model.windows) {
            if let Some(&[from, until]) = windows.get(&node) {
                *sum = Some(from.max(*sum)).filter(|&sum| sum <= until)?;
            }
        }
        Some(())
    }

    /// The priority of `label`. `None` if it cannot satisfy the limits.
    #[inline(always)]
    fn get_key(&self, label: u32, node: u32) -> Option<N> {
        let (model, (sums, levels)) = (self.model, self.labels.get(label));
        if let Some(bounds) = self.bounds {
            return bounds.get_key(model, node, sums, levels);
        }
        let negate_levels = || levels.iter().fold(N::ZERO, |key, levels| key - levels.high);
        let is_feasible = sums.iter().zip(&model.limits).all(|(sum, limit)| sum <= limit);
        is_feasible.then(|| model.objective_lane.map_or_else(negate_levels, |lane| sums[lane]))
    }

    /// Queues the candidate, unless it is dominated or infeasible.
    fn push_candidate(
        &mut self,
        node: u32,
        location: u32,
        parent: u32,
        transition: Transition,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let label = self.tree.len() as u32;
        if self.labels.is_dominated(label, location, 0) {
            return Ok(());
        } else if label == N::MAX_STEPS {
            return Err(N::TOO_MANY_STEPS.into());
        }
        let Some(key) = self.get_key(label, node) else { return Ok(()) };
        if Some(key) <= self.last_key {
            tracker.push(&mut self.ties, label)?;
        } else {
            self.queue.push((Reverse(key), label), tracker)?;
        }
        let checked_count = self.labels.count_settled(location) as u32;
        let header = LabelHeader { node, location, transition, checked_count };
        self.tree.push(parent, header, tracker).map(drop)
    }

    /// The edges and stops from the start to `label`.
    pub(super) fn trace_steps(
        &self,
        label: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Step<N>>> {
        self.tree.trace_path(label, tracker, |label, header| match header.transition {
            Transition::Start => None,
            Transition::Arc(arc) => Some(Step::Arc(arc)),
            Transition::Stop(tank) => {
                let get_levels = |label| self.labels.get(label).1[tank as usize];
                let (before, rate) = (get_levels(self.tree.parent(label)), get_levels(label).rate);
                let level = if rate == N::ZERO { N::ZERO } else { before.get_switch_level(rate) };
                Some(Step::Stop { tank: tank as usize, level })
            }
        })
    }
}
