//! Best-first search with dominance: BFS, Dijkstra or A*, by the model's costs and heuristic.
//!
//! A label's key is its cost plus the heuristic, raised to its parent's key (pathmax), so keys are
//! non-decreasing even if the heuristic is inconsistent.
//!
//! With `BFS` every move costs 1 and there is no heuristic. The frontier is then a FIFO queue, and
//! a goal is recognised as soon as it is generated.

mod expand;
mod frontier;
mod resume;

use frontier::Frontier;

use super::cost::sealed::{Edge, Key};
use super::labels::{Label, LabelSets};
use super::places::SlotKind;
use super::tree::SearchTree;
use super::*;
use crate::Reason;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

/// A label in the frontier.
struct Entry<M: Model, P: Places<M::State>, O: Observer<M>> {
    state: P::Held,
    cost: u64,
    node: u32,
    /// The search tree index of its parent, or for a start its own.
    parent: u32,
    action: Option<M::Move>,
    id: O::Id,
}

/// A label that was just popped from the frontier.
struct Popped<M: Model, P: Places<M::State>, O: Observer<M>> {
    key: u64,
    entry: Entry<M, P, O>,
    is_goal: bool,
}

/// A label that is in the search tree.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub(super) cost: u64,
    pub(super) node: u32,
    tree_index: u32,
}

/// The state of a search. The model is kept outside, so that it can be borrowed separately.
pub(super) struct Engine<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> {
    places: P,
    pub(super) resources: R,
    observer: O,
    pub(super) tracker: LimitTracker,
    pub(super) max_cost: u64,
    pub(super) statistics: Statistics,
    pub(super) table: P::Table,
    pub(super) labels: LabelSets<R::Resources, O::Id>,
    /// `None` if the query needs no route.
    tree: Option<SearchTree<P::Held, M::Move>>,
    frontier: Frontier<Entry<M, P, O>>,
    /// `None` until the heuristic has been evaluated at the starts.
    has_heuristic: Option<bool>,
    is_table_allocated: bool,
    has_queued_starts: bool,
    model_bytes: usize,
    /// An error inside the model's callback, which cannot return one.
    abort: Option<SearchAbort>,
    successors: Vec<(M::State, M::Cost, M::Move)>,
    /// The key of the last label popped: a lower bound on the cost of any route not yet found.
    pub(super) bound: u64,
    /// The most recently expanded label with the minimum heuristic. A partial route ends there.
    pub(super) nearest: Option<Settled>,
    nearest_heuristic: u64,
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> Engine<M, P, R, O> {
    pub(super) fn new(search: Search<M, P, R, O>, needs_routes: bool) -> (M, Self) {
        Search::<M, P, R, O>::assert_has_place();
        let engine = Self {
            places: search.places,
            resources: search.resources,
            observer: search.observer,
            tracker: LimitTracker::start(&search.limits),
            max_cost: search.max_cost,
            statistics: Statistics::default(),
            table: P::Table::default(),
            labels: LabelSets::new(!O::IS_ACTIVE),
            tree: needs_routes.then(SearchTree::new),
            frontier: Frontier::new(),
            has_heuristic: None,
            is_table_allocated: false,
            has_queued_starts: false,
            model_bytes: 0,
            abort: None,
            successors: Vec::new(),
            bound: 0,
            nearest: None,
            nearest_heuristic: u64::MAX,
        };
        (search.model, engine)
    }

    /// The search loop. If a limit interrupts it, `current` is the label that was being expanded.
    #[inline(always)]
    fn best_first<const BFS: bool>(
        &mut self,
        model: &M,
        current: &mut Option<Popped<M, P, O>>,
        mut visit: impl FnMut(&M::State, Settled, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<Option<Settled>> {
        while let Some(popped) = self.pop::<BFS>(model, current)? {
            let settled = self.settle(popped)?;
            if popped.is_goal {
                return Ok(Some(settled));
            }
            visit(P::state(&self.table, &popped.entry.state), settled, &mut self.tracker)?;
            self.expand::<BFS>(model, popped, settled)?;
        }
        Ok(None)
    }

    /// Moves the label with the minimum key to `current`, skipping superseded labels.
    #[inline(always)]
    fn pop<'a, const BFS: bool>(
        &mut self,
        model: &M,
        current: &'a mut Option<Popped<M, P, O>>,
    ) -> SearchResult<Option<&'a Popped<M, P, O>>> {
        loop {
            let (Some(entry), is_goal) = self.frontier.pop::<BFS>() else {
                *current = None;
                if self.frontier.advance::<BFS>(&mut self.tracker)? {
                    continue;
                }
                return Ok(None);
            };
            if !BFS && let Some(upcoming) = self.frontier.buckets.peek_ahead() {
                self.places.prefetch_slot(
                    const { Self::slot_kind::<BFS>() },
                    P::state(&self.table, &upcoming.state),
                );
                if const { Self::uses_node_index::<BFS>() } {
                    self.labels.prefetch(upcoming.node);
                }
            }
            if !is_goal && self.is_superseded::<BFS>(&entry) {
                continue;
            }
            let is_goal = is_goal || !BFS && model.is_goal(P::state(&self.table, &entry.state));
            let key = if BFS { entry.cost } else { self.frontier.buckets.floor() };
            if !BFS && entry.cost > self.max_cost && !self.exceeds_max_cost(key) {
                self.frontier.deferred.push((key, entry));
                continue;
            }
            return Ok(Some(current.insert(Popped { key, entry, is_goal })));
        }
    }

    /// Allows for rounding: a key may be slightly above `max_cost` while its route is within it.
    #[inline(always)]
    fn exceeds_max_cost(&self, key: u64) -> bool {
        key > self.max_cost && Total::<M>::exceeds(key, self.max_cost)
    }

    /// Whether `entry` became dominated while it was in the frontier.
    #[inline(always)]
    fn is_superseded<const BFS: bool>(&mut self, entry: &Entry<M, P, O>) -> bool {
        if BFS && R::IS_EMPTY {
            return false;
        }
        let state = P::state(&self.table, &entry.state);
        if const { !Self::uses_node_index::<BFS>() } {
            let is_dominated =
                self.places.min_cost(const { Self::slot_kind::<BFS>() }, state) < entry.cost;
            self.statistics.superseded += u64::from(is_dominated);
            return is_dominated;
        }
        let label =
            Label { cost: entry.cost, resources: self.resources.measure(state), id: entry.id };
        let Some(dominating) =
            self.labels.find_dominating::<BFS>(entry.node, &label, &mut self.tracker)
        else {
            return false;
        };
        self.statistics.superseded += 1;
        self.observer
            .emit_event(Event::Superseded { id: O::index(label.id), rival: O::index(dominating) });
        true
    }

    /// Checks the limits, and adds a popped label to the search tree.
    #[inline(always)]
    fn settle(
        &mut self,
        &Popped { key, ref entry, is_goal }: &Popped<M, P, O>,
    ) -> SearchResult<Settled> {
        self.bound = key;
        if self.exceeds_max_cost(key) {
            return Err(SearchAbort::Stopped(Reason::Cost));
        }
        self.tracker.count_states(u64::from(!is_goal))?;
        let tree_index = match (&mut self.tree, &entry.action) {
            (Some(tree), Some(action)) => {
                tree.push(entry.state.clone(), entry.parent, action.clone(), &mut self.tracker)?
            }
            _ => entry.parent,
        };
        let id = O::index(entry.id);
        self.observer.emit_event(if is_goal { Event::Goal { id } } else { Event::Expanded { id } });
        Ok(Settled { cost: entry.cost, node: entry.node, tree_index })
    }

    /// The smallest slot that a dense table can use. Only [`SlotKind::NodeIndex`] has label lists.
    const fn slot_kind<const BFS: bool>() -> SlotKind {
        if !P::IS_DENSE || !R::IS_EMPTY || O::IS_ACTIVE {
            SlotKind::NodeIndex
        } else if BFS {
            SlotKind::VisitedBit
        } else if M::Cost::IS_STEP || size_of::<Total<M>>() <= 4 {
            SlotKind::NarrowCost
        } else {
            SlotKind::WideCost
        }
    }

    const fn uses_node_index<const BFS: bool>() -> bool {
        matches!(Self::slot_kind::<BFS>(), SlotKind::NodeIndex)
    }

    /// The route to `end`, or `None` if there is no search tree. Its memory is charged to
    /// `tracker`, which defaults to the search's own.
    pub(super) fn trace_route(
        &mut self,
        end: Settled,
        tracker: Option<&mut LimitTracker>,
    ) -> SearchResult<Option<RouteOf<M>>> {
        let Some(tree) = &self.tree else { return Ok(None) };
        let get_state = |stored: &P::Held| P::state(&self.table, stored).clone();
        let tracker = tracker.unwrap_or(&mut self.tracker);
        let (path, moves) =
            tracker.run_scoped(|tracker| tree.trace_path(end.tree_index, get_state, tracker))?;
        Ok(Some(Route { cost: Total::<M>::from_key(end.cost), path, moves }))
    }
}
