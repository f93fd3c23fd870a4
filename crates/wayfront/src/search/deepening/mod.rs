//! IDA* (Korf, 1985): depth-first searches under a rising threshold on cost plus heuristic.
//!
//! Where each threshold adds only a few states, as with float costs, plain IDA* takes quadratic
//! time. So when an iteration fails to double the work, the threshold rises by a growing stride, as
//! in budgeted tree search (Helmert et al., 2019). Such an iteration may overshoot the optimal
//! cost: it continues after a goal as branch and bound, and is aborted if it exceeds its budget.

mod duplicates;

use std::cmp::Reverse;
use std::hash::Hash;

use duplicates::{PathStack, TranspositionTable};

use super::cost::sealed::{Edge, Key};
use super::model::charge_model_memory;
use super::{Answer, Model, Route, RouteOf, Search, Total};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};
use crate::{Error, Reason};

/// The expansion budget of an iteration that may overshoot, as a multiple of the previous one's
/// expansions. A higher value aborts fewer iterations, and wastes more work in each.
const BUDGET_FACTOR: u64 = 8;

impl<M: Model<State: Hash + Eq>> Search<M> {
    /// A cheapest route by IDA*, in memory that grows with the route's length and not with the
    /// states visited. It suits puzzles with a good [`lower_bound`](Self::lower_bound).
    ///
    /// It stores only its path and the first 16,384 states, or fewer under a memory limit. Other
    /// states are searched again for each path to them, and count against the state limit each
    /// time. It terminates on any finite space, but may take exponential time if there is no route.
    ///
    /// The partial route of a stopped search is the cheapest route to a goal so far, or else the
    /// current path.
    ///
    /// ```
    /// let search = wayfront::search::steps([5], |&x| [x - 1, x + 1, 2 * x], |&x| x == 17);
    /// assert_eq!(search.deepening()?.found().unwrap().path(), [5, 4, 8, 16, 17]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// It keeps no arrivals to compare, so a search with a place, resources or an observer does not
    /// have this method:
    ///
    /// ```compile_fail,E0599
    /// let search = wayfront::search::steps([(0, 0)], |&(x, used)| [(x + 1, used)], |s| s.0 == 3);
    /// search.place(|s| s.0).resources(|s| s.1).deepening();
    /// ```
    pub fn deepening(self) -> Answer<RouteOf<M>, M> {
        let mut search = Deepening {
            tracker: LimitTracker::start(&self.limits),
            model_bytes: 0,
            children: Children { stack: Vec::new(), threshold: 0, min_pruned_key: None },
            path: PathStack::new(),
            transpositions: TranspositionTable::new(self.limits.memory),
            bound: 0,
            overflow: None,
            best: None,
        };
        let result = search.run(&self.model, self.max_cost);
        let bound = Total::<M>::from_key(search.bound);
        into_outcome(result, bound, || search.best.take().or_else(|| search.current_route()))
    }
}

/// A search node: an untried child, or a state on the current path.
struct Node<M: Model> {
    state: M::State,
    action: Option<M::Move>,
    cost: u64,
    key: u64,
    depth: usize,
}

/// The untried children of every state on the path that are within the threshold.
struct Children<M: Model> {
    /// The next is last.
    stack: Vec<Node<M>>,
    threshold: u64,
    /// The minimum key above the threshold in this iteration.
    min_pruned_key: Option<u64>,
}

impl<M: Model> Children<M> {
    /// Adds the heuristic to a child's key, and keeps the child if that is within the threshold.
    #[inline(always)]
    fn push_child(
        &mut self,
        model: &M,
        mut child: Node<M>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        if let Some(bound) = model.lower_bound(&child.state) {
            let Some(key) = bound.estimate(child.cost) else {
                return Err(Error::InvalidBound.into());
            };
            child.key = key;
        }
        if child.key <= self.threshold {
            return tracker.push(&mut self.stack, child);
        }
        self.min_pruned_key =
            Some(self.min_pruned_key.map_or(child.key, |min_key| min_key.min(child.key)));
        Ok(())
    }

    /// Orders the children from index `first` to be popped by increasing key, then in the model's
    /// order.
    #[inline(always)]
    fn sort_from(&mut self, first: usize) {
        let children = &mut self.stack[first..];
        children.reverse();
        children.sort_by_key(|child| Reverse(child.key));
    }
}

struct Deepening<M: Model> {
    tracker: LimitTracker,
    model_bytes: usize,
    children: Children<M>,
    path: PathStack<Node<M>>,
    transpositions: TranspositionTable<M::State>,
    /// A lower bound on the cost of every route.
    bound: u64,
    /// A sum that overflowed, which matters only if there is no cheaper route.
    overflow: Option<Error>,
    best: Option<RouteOf<M>>,
}

impl<M: Model<State: Hash + Eq>> Deepening<M> {
    fn run(&mut self, model: &M, max_cost: u64) -> SearchResult<Option<RouteOf<M>>> {
        let to_float = |key| Total::<M>::from_key(key).to_float();
        let (mut stride, mut previous_count) = (0.0, 0);
        while self.best_cost().is_none_or(|best| best > self.bound) {
            self.tracker.check_limits()?;
            if self.bound > max_cost && Total::<M>::exceeds(self.bound, max_cost) {
                return Err(SearchAbort::Stopped(Reason::Cost));
            }
            let from = self.bound;
            let extended_threshold =
                Total::<M>::from_float(to_float(from) + stride).to_key().min(max_cost);
            let extended_threshold = self
                .best_cost()
                .map_or(extended_threshold, |best| extended_threshold.min(best - 1));
            let may_overshoot = stride > 0.0 && extended_threshold > from;
            self.children.threshold = if may_overshoot { extended_threshold } else { from };
            let budget =
                if may_overshoot { BUDGET_FACTOR * (previous_count + 1) } else { u64::MAX };
            let Some(expansion_count) = self.run_iteration(model, budget)? else {
                stride = 0.0;
                continue;
            };
            let Some(next) = self.children.min_pruned_key.into_iter().chain(self.best_cost()).min()
            else {
                return self.overflow.take().map_or(Ok(None), |error| Err(error.into()));
            };
            self.bound = next;
            if expansion_count < 2 * previous_count {
                stride = f64::max(2.0 * stride, to_float(next) - to_float(from));
            } else if expansion_count >= 4 * previous_count {
                stride /= 2.0;
            }
            previous_count = expansion_count;
        }
        if self.best_cost() > Some(max_cost) {
            return Err(SearchAbort::Stopped(Reason::Cost));
        }
        Ok(self.best.take())
    }

    fn best_cost(&self) -> Option<u64> {
        self.best.as_ref().map(|route| route.cost.to_key())
    }

    /// One depth-first search. Returns its expansion count, or `None` if that would exceed
    /// `budget`.
    fn run_iteration(&mut self, model: &M, budget: u64) -> SearchResult<Option<u64>> {
        let Self { tracker, children, path, transpositions, .. } = self;
        transpositions.start_iteration();
        children.min_pruned_key = None;
        children.stack.clear();
        path.truncate(0);
        for start in model.starts() {
            children.push_child(
                model,
                Node { state: start, action: None, cost: 0, key: 0, depth: 0 },
                tracker,
            )?;
        }
        children.sort_from(0);
        let mut expansion_count = 0;
        while let Some(node) = self.children.stack.pop() {
            let cost = node.cost;
            if node.key > self.children.threshold || !self.push_node(node)? {
                continue;
            }
            if self.path.last().is_some_and(|node| model.is_goal(&node.state)) {
                self.best = self.current_route();
                if cost <= self.bound {
                    break;
                }
                self.children.threshold = cost - 1;
            } else if expansion_count == budget {
                return Ok(None);
            } else {
                expansion_count += 1;
                self.tracker.count_states(1)?;
                self.expand(model)?;
            }
        }
        Ok(Some(expansion_count))
    }

    /// Makes `node` the end of the path, unless its state has been searched as cheaply.
    #[inline(always)]
    fn push_node(&mut self, node: Node<M>) -> SearchResult<bool> {
        self.path.truncate(node.depth);
        Ok(self.transpositions.record_visit(&node.state, node.cost, &mut self.tracker)?
            && self.path.push_if_absent(node, |node| &node.state, &mut self.tracker)?)
    }

    /// Pushes the successors of the path's last state.
    #[inline(always)]
    fn expand(&mut self, model: &M) -> SearchResult<()> {
        let Self { tracker, children, path, overflow, .. } = self;
        let Some(parent) = path.last() else { return Ok(()) };
        let grandparent = path.before_last().map(|node| &node.state);
        let (first, depth, mut abort) = (children.stack.len(), parent.depth + 1, None);
        model.successors(
            &parent.state,
            #[inline(always)]
            |state, step, action| match step.total().add_to(parent.cost) {
                // Undoing the last move is the commonest cycle, and needs no heuristic or hash.
                Some(_) if grandparent == Some(&state) => {}
                Some(cost) => {
                    let child = Node { state, action: Some(action), cost, key: cost, depth };
                    if let Err(error) = children.push_child(model, child, tracker) {
                        abort = Some(error);
                    }
                }
                None => match step.total().addition_error() {
                    error @ Error::CostOverflow { .. } => *overflow = Some(error),
                    error => abort = Some(error.into()),
                },
            },
        );
        children.sort_from(first);
        abort.map_or_else(|| charge_model_memory(model, &mut self.model_bytes, tracker), Err)
    }

    fn current_route(&self) -> Option<RouteOf<M>> {
        Some(Route {
            cost: Total::<M>::from_key(self.path.last()?.cost),
            path: self.path.iter().map(|node| node.state.clone()).collect(),
            moves: self.path.iter().filter_map(|node| node.action.clone()).collect(),
        })
    }
}
