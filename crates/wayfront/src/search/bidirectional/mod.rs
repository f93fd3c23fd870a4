//! Bidirectional search. The two sides share one hash table, so that a single lookup finds whether
//! a state is new and whether the sides have met. The smaller frontier is expanded.

mod bfs;
mod dijkstra;

use std::hash::Hash;

use super::cost::sealed::{Edge, Key};
use super::interner::Interner;
use super::model::charge_model_memory;
use super::{Answer, Model, Route, RouteOf, Search, Step, Total};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};
use crate::support::parent_tree::NO_PARENT;
use crate::{Error, Reason};

/// What the `predecessors` of [`Search::bidirectional`] give, in the form of the successors: a
/// state `S`, `(state, cost)` or `(state, cost, move)`.
pub trait Predecessor<S, C, M>: sealed::Split<S, C, M> {}

impl<S, C, M, T: sealed::Split<S, C, M>> Predecessor<S, C, M> for T {}

mod sealed {
    pub trait Split<S, C, M> {
        fn split(self) -> (S, C);
    }
}

impl<S> sealed::Split<S, Step, ()> for S {
    #[inline(always)]
    fn split(self) -> (S, Step) {
        (self, Step)
    }
}

impl<S, C, M> sealed::Split<S, C, M> for (S, C) {
    #[inline(always)]
    fn split(self) -> (S, C) {
        self
    }
}

impl<S, C, M> sealed::Split<S, C, M> for (S, C, M) {
    #[inline(always)]
    fn split(self) -> (S, C) {
        (self.0, self.1)
    }
}

impl<M: Model<State: Hash + Eq>> Search<M> {
    /// A cheapest route to one of `goals`, by BFS or Dijkstra from both ends. Where states multiply
    /// with depth, it visits about the square root of what [`route`](Self::route) does.
    ///
    /// `predecessors` gives every state that has a move to its argument, with that move's cost. If
    /// all moves can be undone at the same cost, pass the successors again: the route's moves are
    /// always named by the successors. The goal test and the lower bound are not used.
    ///
    /// ```
    /// let before = |&x: &i32| [Some(x - 1), (x % 2 == 0).then_some(x / 2)].into_iter().flatten();
    /// let search = wayfront::search::steps([1], |&x| [x + 1, 2 * x], |&x| x == 1000);
    /// assert_eq!(search.bidirectional([1000], before)?.found().unwrap().cost(), 14);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// The sides meet only at equal states, so a search with a place, resources or an observer
    /// does not have this method.
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route), or if the route that is found has a move that the predecessors
    /// give and the successors do not. A predecessor that is left out cannot be noticed.
    pub fn bidirectional<I: IntoIterator<Item: Predecessor<M::State, M::Cost, M::Move>>>(
        self,
        goals: impl IntoIterator<Item = M::State>,
        predecessors: impl Fn(&M::State) -> I,
    ) -> Answer<RouteOf<M>, M> {
        let reverse_moves =
            |state: &M::State| predecessors(state).into_iter().map(sealed::Split::split);
        let mut search = Bidirectional {
            model: self.model,
            predecessors: reverse_moves,
            max_cost: self.max_cost,
            tracker: LimitTracker::start(&self.limits),
            model_bytes: 0,
            states: Interner::default(),
        };
        let result = search.run(goals);
        into_outcome(result, Total::<M>::from_key(search.tracker.lower_bound()), || None)
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

struct Bidirectional<M: Model, F> {
    model: M,
    predecessors: F,
    max_cost: u64,
    tracker: LimitTracker,
    model_bytes: usize,
    states: Interner<M::State>,
}

impl<M, F, I> Bidirectional<M, F>
where
    M: Model<State: Hash + Eq>,
    F: Fn(&M::State) -> I,
    I: Iterator<Item = (M::State, M::Cost)>,
{
    fn run(
        &mut self,
        goals: impl IntoIterator<Item = M::State>,
    ) -> SearchResult<Option<RouteOf<M>>> {
        self.tracker.check_limits()?;
        for start in self.model.starts() {
            self.states.intern(start, &mut self.tracker)?;
        }
        let start_count = self.states.keys.len() as u32;
        for goal in goals {
            self.tracker.poll_limits()?;
            let goal = self.states.intern(goal, &mut self.tracker)?;
            if goal < start_count {
                return self.build_route(&[goal]).map(Some);
            }
        }
        let ends = [0..start_count, start_count..self.states.keys.len() as u32];
        let path = if M::Cost::IS_STEP { self.bfs(ends) } else { self.dijkstra(ends) };
        path?.map(|path| self.build_route(&path)).transpose()
    }

    /// Appends the moves of `side` from the state `from` to `moves`, and prefetches their slots.
    #[inline(always)]
    fn expand(
        &mut self,
        side: usize,
        from: u32,
        moves: &mut Vec<(M::State, M::Cost, u32)>,
    ) -> SearchResult<()> {
        self.tracker.count_states(1)?;
        let (state, mut abort) = (&self.states.keys[from as usize], None);
        let mut visit = |next, cost| {
            self.states.prefetch(&next);
            if let Err(error) = self.tracker.push(moves, (next, cost, from)) {
                abort = Some(error);
            }
        };
        if side == FORWARD {
            self.model.successors(state, |next, cost, _| visit(next, cost));
        } else {
            (self.predecessors)(state).for_each(|(next, cost)| visit(next, cost));
        }
        abort.map_or_else(
            || charge_model_memory(&self.model, &mut self.model_bytes, &mut self.tracker),
            Err,
        )
    }

    /// Records that no route costs less than `bound`, and stops if that exceeds `max_cost`.
    #[inline(always)]
    fn raise_lower_bound(&mut self, bound: u64) -> SearchResult<()> {
        self.tracker.raise_lower_bound(bound);
        if bound > self.max_cost && Total::<M>::exceeds(bound, self.max_cost) {
            return Err(SearchAbort::Stopped(Reason::Cost));
        }
        Ok(())
    }

    /// The route through the states at `indices`, by the cheapest forward move for each step.
    fn build_route(&mut self, indices: &[u32]) -> SearchResult<RouteOf<M>> {
        let state = |&index: &u32| self.states.keys[index as usize].clone();
        let path: Vec<_> = indices.iter().map(state).collect();
        let (mut cost, mut moves) = (0, Vec::new());
        for pair in path.windows(2) {
            self.tracker.poll_limits()?;
            let mut cheapest: Option<(Total<M>, M::Move)> = None;
            self.model.successors(&pair[0], |next, step, action| {
                if next == pair[1]
                    && cheapest.as_ref().is_none_or(|(min_cost, _)| step.total() < *min_cost)
                {
                    cheapest = Some((step.total(), action));
                }
            });
            let (step, action) = cheapest.ok_or(Error::InvalidPredecessor)?;
            cost = step.add_to(cost).ok_or_else(|| step.addition_error())?;
            if !M::Cost::IS_STEP {
                let reverse_cost =
                    (self.predecessors)(&pair[1]).filter(|(state, _)| *state == pair[0]);
                let reverse_cost = reverse_cost
                    .map(|(_, cost)| cost.total().to_key())
                    .min()
                    .unwrap_or(step.to_key());
                if Total::<M>::exceeds(
                    reverse_cost.max(step.to_key()),
                    reverse_cost.min(step.to_key()),
                ) {
                    return Err(Error::InvalidPredecessor.into());
                }
            }
            self.tracker.push(&mut moves, action)?;
        }
        if cost > self.max_cost {
            return Err(SearchAbort::Stopped(Reason::Cost));
        }
        Ok(Route { cost: Total::<M>::from_key(cost), path, moves })
    }
}

/// The state indices of a route. `meeting` is the last state of its forward half and the first of
/// its backward half, which may be the same.
fn join_paths(meeting: [u32; 2], parent: impl Fn(usize, u32) -> u32) -> Vec<u32> {
    let half = |side: usize| {
        let parent = &parent;
        let get_parent =
            move |&state: &u32| Some(parent(side, state)).filter(|&next| next != NO_PARENT);
        std::iter::successors(Some(meeting[side]), get_parent)
    };
    let mut path: Vec<_> = half(FORWARD).collect();
    path.reverse();
    path.extend(half(BACKWARD).skip(usize::from(meeting[FORWARD] == meeting[BACKWARD])));
    path
}
