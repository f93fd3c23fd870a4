//! A workload in each library. Every solver builds the route and returns its cost.

use std::cmp::Ordering;
use std::hint::black_box;

use pathfinding::prelude::{astar, bfs, dijkstra};
use rpid::prelude::{Bound, Dominance, Dp, SearchParameters};
use wayfront::search::{self, Model, Places, ResourceRule, Search, Total};

use super::{DominanceWorkload, Workload};

#[derive(Clone, Copy)]
pub enum Algorithm {
    Bfs,
    Dijkstra,
    AStar,
}

pub struct Solution {
    pub cost: u64,
    /// The size of our tables at the end.
    pub bytes: usize,
}

fn solve<M: Model>(
    search: Search<M, impl Places<M::State>, impl ResourceRule<M::State>>,
) -> Option<Solution>
where
    Total<M>: Into<u64>,
{
    let mut stepper = search.stepper();
    let route = black_box(stepper.resume().expect("a valid workload").found()?);
    Some(Solution { cost: route.cost().into(), bytes: stepper.statistics().bytes })
}

pub fn steps<W: Workload>(
    space: &W,
) -> Search<impl Model<State = W::State, Move = (), Cost = search::Step>> {
    let next = |&state: &W::State| space.moves(state).map(|(next, _)| next);
    search::steps([space.start()], next, |state| space.is_goal(state))
}

pub fn weighted<W: Workload>(space: &W) -> Search<impl Model<State = W::State, Cost = u32>> {
    search::weighted([space.start()], |&state| space.moves(state), |state| space.is_goal(state))
}

fn build_astar<W: Workload>(space: &W) -> Search<impl Model<State = W::State, Cost = u32>> {
    weighted(space).lower_bound(|state| space.lower_bound(state))
}

pub fn hashed(space: &impl Workload, algorithm: Algorithm) -> Option<Solution> {
    match algorithm {
        Algorithm::Bfs => solve(steps(space)),
        Algorithm::Dijkstra => solve(weighted(space)),
        Algorithm::AStar => solve(build_astar(space)),
    }
}

pub fn dense<W: Workload>(space: &W, algorithm: Algorithm) -> Option<Solution> {
    let (count, state_index) = (space.state_count(), |state: &W::State| space.state_index(state));
    match algorithm {
        Algorithm::Bfs => solve(steps(space).dense(count, state_index)),
        Algorithm::Dijkstra => solve(weighted(space).dense(count, state_index)),
        Algorithm::AStar => solve(build_astar(space).dense(count, state_index)),
    }
}

/// As [`hashed`], with the workload's rule.
pub fn solve_with_dominance<W: DominanceWorkload>(
    space: &W,
    algorithm: Algorithm,
) -> Option<Solution> {
    let (place, used) =
        (|state: &W::State| space.place(state), |state: &W::State| space.used(state));
    match algorithm {
        Algorithm::Bfs => solve(steps(space).place(place).resources(used)),
        _ => solve(weighted(space).place(place).resources(used)),
    }
}

pub fn dominance(space: &impl DominanceWorkload) -> Option<Solution> {
    let search = build_astar(space).dense(space.place_count(), |state| space.place(state));
    solve(search.resources(|state| space.used(state)))
}

pub fn pathfinding<W: Workload>(space: &W, algorithm: Algorithm) -> Option<u64> {
    let start = &space.start();
    let moves = |&state: &W::State| space.moves(state);
    let is_goal = |state: &W::State| space.is_goal(state);
    let (_, cost) = black_box(match algorithm {
        Algorithm::Bfs => {
            let path = bfs(start, |state| moves(state).map(|(next, _)| next), is_goal)?;
            let cost = path.len() as u32 - 1;
            (path, cost)
        }
        Algorithm::Dijkstra => dijkstra(start, moves, is_goal)?,
        Algorithm::AStar => astar(start, moves, |state| space.lower_bound(state), is_goal)?,
    });
    Some(cost.into())
}

pub fn rpid(space: &impl DominanceWorkload) -> Option<u64> {
    let parameters = SearchParameters { quiet: true, ..Default::default() };
    let solution = black_box(rpid::solvers::create_astar(Program(space), parameters).search());
    solution.cost?.try_into().ok()
}

/// A workload as `rpid` takes it. Its routes are lists of labels, so a move is labelled with
/// the place that it reaches.
struct Program<'a, W>(&'a W);

impl<W: DominanceWorkload> Dp for Program<'_, W> {
    type State = W::State;
    type CostType = i32;
    type Label = u32;

    fn get_target(&self) -> W::State {
        self.0.start()
    }

    fn get_successors(&self, state: &W::State) -> impl IntoIterator<Item = (W::State, i32, u32)> {
        self.0.moves(*state).map(|(next, cost)| (next, cost as i32, self.0.place(&next) as u32))
    }

    fn get_base_cost(&self, state: &W::State) -> Option<i32> {
        self.0.is_goal(state).then_some(0)
    }
}

impl<W: DominanceWorkload> Dominance for Program<'_, W> {
    type State = W::State;
    type Key = u32;

    fn get_key(&self, state: &W::State) -> u32 {
        self.0.place(state) as u32
    }

    fn compare(&self, a: &W::State, b: &W::State) -> Option<Ordering> {
        match (self.0.is_no_worse(a, b), self.0.is_no_worse(b, a)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        }
    }
}

impl<W: DominanceWorkload> Bound for Program<'_, W> {
    type State = W::State;
    type CostType = i32;

    fn get_dual_bound(&self, state: &W::State) -> Option<i32> {
        Some(self.0.lower_bound(state) as i32)
    }
}
