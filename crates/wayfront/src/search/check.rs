//! Tests a dominance rule and a lower bound against the full state space.

use std::hash::Hash;

use super::cost::sealed::Key;
use super::model::{with_heuristic, without_heuristic};
use super::state_graph::{Extent, StateGraphOf, UNREACHED, build_state_graph, find_cheapest_route};
use super::*;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, unwrap_outcome};
use crate::{Error, Limits, Result};

/// The check stores every state and move, so it needs a limit to terminate on an infinite space.
const DEFAULT_MAX_STATES: u64 = 2_000_000;

type WitnessOf<M> = Witness<<M as Model>::State, <M as Model>::Move, Total<M>>;

impl<M: Model<State: Hash + Eq>, P: Places<M::State>, R: ResourceRule<M::State>, O>
    Search<M, P, R, O>
{
    /// Tests the dominance rule and the lower bound against the full state space, which must be
    /// small: the limit on states is 2,000,000 unless [`limits`](Self::limits) sets another.
    ///
    /// The rule fails if it makes the answer wrong, and also if it lets any arrival discard one
    /// that leads to a cheaper route. So an unsound rule is often detected on instances where the
    /// answer is still correct. The bound fails if it overestimates at any state.
    ///
    /// It checks only costs. For [`tradeoff`](Self::tradeoff) to be complete, a dominating arrival
    /// must also be able to reach the goal with resources that are no worse.
    ///
    /// ```
    /// // Stepping stones: the speed may change by one. Is the first arrival at a stone enough?
    /// let verdict = wayfront::search::steps(
    ///     [(1, 0)],
    ///     |&(stone, speed)| {
    ///         let jumps = (speed - 1..=speed + 1).filter(|&jump| jump > 0);
    ///         jumps.map(move |jump| (stone + jump, jump)).filter(|to| to.0 <= 8 && to.0 != 6)
    ///     },
    ///     |&(stone, _)| stone == 8,
    /// )
    /// .place(|&(stone, _)| stone)
    /// .check()?;
    /// assert!(verdict.to_string().contains("is discarded in favour of"));
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn check(self) -> Result<Verdict<M::State, M::Move, Total<M>>> {
        Self::assert_has_place();
        let Self { model, places: mut numbering, resources, mut limits, .. } = self;
        limits.states.get_or_insert(DEFAULT_MAX_STATES);
        let uninformed = Search::new(without_heuristic::<_, true>(&model)).limits(limits);
        let (space, mut tracker, _) = build_state_graph(uninformed, Extent::Everything);
        let verdict = space.and_then(|space| {
            let distances = GoalDistances::<M>::new(&space, &mut tracker)?;
            let witness = match distances.find_overestimate(&model, &mut tracker)? {
                None => distances.find_unsound_discard(
                    &model,
                    &mut numbering,
                    &resources,
                    &mut tracker,
                )?,
                witness => witness,
            };
            let states = space.states.len();
            Ok(witness
                .map_or(Verdict::Sound { states }, |witness| Verdict::Unsound(Box::new(witness))))
        });
        match verdict {
            Ok(verdict) => Ok(verdict),
            Err(SearchAbort::Stopped(reason)) => Ok(Verdict::Stopped(reason)),
            Err(SearchAbort::Failed(error)) => Err(*error),
        }
    }
}

/// The true cost to a goal from each state. Costs are keys.
struct GoalDistances<'a, M: Model> {
    space: &'a StateGraphOf<M>,
    /// Each state's minimum cost to a goal.
    cost_to_goal: Vec<u64>,
    is_goal: Vec<bool>,
}

impl<'a, M: Model> GoalDistances<'a, M> {
    fn new(space: &'a StateGraphOf<M>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        Ok(Self {
            space,
            cost_to_goal: space.costs_to_goal(tracker)?,
            is_goal: space.goal_flags(tracker)?,
        })
    }

    /// A search of the state graph, whose moves are edge indices.
    fn search(
        &self,
        starts: std::ops::Range<u32>,
        is_goal: impl Fn(&u32) -> bool,
        limits: Limits,
    ) -> Search<impl Model<State = u32, Move = usize, Cost = M::Cost>> {
        labelled(starts, |&state| self.space.moves(state), is_goal).limits(limits)
    }

    /// A cheapest route from `from` to the state `to`, or else to a goal. There must be one.
    fn route(
        &self,
        from: std::ops::Range<u32>,
        to: Option<u32>,
        tracker: &LimitTracker,
    ) -> SearchResult<RouteOf<M>> {
        let is_end = |&state: &u32| to.map_or(self.is_goal[state as usize], |to| state == to);
        let route = find_cheapest_route::<M>(self.space, from, &is_end, tracker)?;
        Ok(route.expect("the state graph contains this route"))
    }

    /// The cost of the best route through an arrival at `state`.
    fn cost_through(&self, state: u32, cost: u64) -> u64 {
        match self.cost_to_goal[state as usize] {
            UNREACHED => UNREACHED,
            cost_to_goal => Total::<M>::from_key(cost_to_goal).estimate(cost).unwrap_or(UNREACHED),
        }
    }

    fn min_cost_through(&self, state: u32) -> u64 {
        self.cost_through(state, self.space.costs[state as usize])
    }

    fn is_worse(high: u64, low: u64) -> bool {
        low != UNREACHED && (high == UNREACHED || Total::<M>::exceeds(high, low))
    }

    /// A witness for the state nearest to a goal at which the heuristic overestimates.
    fn find_overestimate(
        &self,
        model: &M,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<WitnessOf<M>>> {
        let mut nearest: Option<(u32, Total<M>)> = None;
        for ((state, &cost_to_goal), index) in
            self.space.states.iter().zip(&self.cost_to_goal).zip(0..)
        {
            tracker.poll_limits()?;
            let Some(bound) = model.lower_bound(state) else { continue };
            if Self::is_worse(bound.estimate(0).ok_or(Error::InvalidBound)?, cost_to_goal)
                && nearest
                    .is_none_or(|(previous, _)| cost_to_goal < self.cost_to_goal[previous as usize])
            {
                nearest = Some((index, bound));
            }
        }
        let Some((state, bound)) = nearest else { return Ok(None) };
        Ok(Some(Witness::Overestimate {
            bound,
            route: self.route(state..state + 1, None, tracker)?,
        }))
    }

    fn find_unsound_discard<P: Places<M::State>, R: ResourceRule<M::State>>(
        &self,
        model: &M,
        numbering: &mut P,
        resource_rule: &R,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<WitnessOf<M>>> {
        let (mut table, mut node_count) = (P::Table::default(), 0);
        let (mut nodes, mut resources) = (Vec::new(), Vec::new());
        numbering.allocate_table(super::places::SlotKind::NodeIndex, tracker)?;
        for state in &self.space.states {
            let (node, _) =
                numbering.intern_node(&mut table, state.clone(), node_count, tracker)?;
            node_count = node_count.max(node + 1);
            tracker.push(&mut nodes, node)?;
            tracker.push(&mut resources, resource_rule.measure(state))?;
        }
        let Some(best) = self.space.goals.iter().map(|&goal| self.space.costs[goal as usize]).min()
        else {
            return Ok(None);
        };

        // Replay the pruned search, and record the discard on an optimal route that is nearest a
        // goal.
        let (mut kept, mut pruned_pair) = (Vec::new(), None::<(u32, u32)>);
        let observer = |event: Event<'_, u32, usize, Total<M>>| {
            let ((state, cost), dominating) = match event {
                Event::Kept { arrival, .. } => return kept.push((*arrival.state, arrival.cost)),
                Event::Discarded { arrival, rival: dominating } => {
                    ((*arrival.state, arrival.cost), kept[dominating].0)
                }
                Event::Superseded { id, rival: dominating } => (kept[id], kept[dominating].0),
                _ => return,
            };
            let cost_to_goal = |state: u32| self.cost_to_goal[state as usize];
            if state != dominating
                && !Self::is_worse(self.cost_through(state, cost.to_key()), best)
                && pruned_pair
                    .is_none_or(|(previous, _)| cost_to_goal(state) <= cost_to_goal(previous))
            {
                pruned_pair = Some((state, dominating));
            }
        };
        let bound = |&state: &u32| model.lower_bound(&self.space.states[state as usize]);
        let pruned = self
            .search(
                self.space.starts.clone(),
                |&state| self.is_goal[state as usize],
                tracker.remaining_limits(),
            )
            .map_model(|moves| with_heuristic(moves, bound))
            .dense(node_count as usize, |&state| nodes[state as usize] as usize)
            .resources(|&state| resources[state as usize].clone());
        let answer = unwrap_outcome(pruned.observe(observer).cost())?;

        let is_wrong = Self::is_worse(answer.map_or(UNREACHED, Key::to_key), best);
        let pair = match pruned_pair.filter(|_| is_wrong) {
            None => self.find_unsound_pair(&nodes, &resources, tracker)?,
            pruned_pair => pruned_pair,
        };
        let Some((state, dominating)) = pair else { return Ok(None) };
        let discarded = self.route(self.space.starts.clone(), Some(state), tracker)?;
        let (mut lost, rest) = (discarded.clone(), self.route(state..state + 1, None, tracker)?);
        lost.cost = Total::<M>::from_key(self.min_cost_through(state));
        lost.path.extend(rest.path.into_iter().skip(1));
        lost.moves.extend(rest.moves);
        let through_rival =
            Some(self.min_cost_through(dominating)).filter(|&cost| cost != UNREACHED);
        Ok(Some(Witness::Dominance {
            discarded,
            rival: self.route(self.space.starts.clone(), Some(dominating), tracker)?,
            lost,
            through_rival: through_rival.map(Total::<M>::from_key),
            answer,
            best: Total::<M>::from_key(best),
        }))
    }

    /// Finds a state that the rule lets a state with a worse best route dominate, and returns both.
    /// Of all such states, it picks the one with the cheapest route.
    fn find_unsound_pair<R: Resources>(
        &self,
        nodes: &[u32],
        resources: &[R],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(u32, u32)>> {
        let cost = |state: u32| self.space.costs[state as usize];
        let mut order = Vec::new();
        tracker.reserve(&mut order, nodes.len())?;
        order.extend(0..nodes.len() as u32);
        order.sort_unstable_by_key(|&state| (nodes[state as usize], cost(state), state));
        let mut pair: Option<(u32, u32)> = None;
        for group in order.chunk_by(|&a, &b| nodes[a as usize] == nodes[b as usize]) {
            for &state in group {
                let best_cost = self.min_cost_through(state);
                if pair.map_or(UNREACHED, |(previous, _)| self.min_cost_through(previous))
                    <= best_cost
                {
                    continue;
                }
                tracker.poll_limits()?;
                let mut candidates =
                    group.iter().take_while(|&&dominating| cost(dominating) <= cost(state));
                let unsound = candidates.find(|&&dominating| {
                    resources[dominating as usize].is_no_worse_than(&resources[state as usize])
                        && Self::is_worse(self.min_cost_through(dominating), best_cost)
                });
                pair = unsound.map(|&dominating| (state, dominating)).or(pair);
            }
        }
        Ok(pair)
    }
}
