//! Label expansion: each successor is queued, unless it is dominated.

use super::*;
use crate::Error;
use crate::search::model::charge_model_memory;

/// The label being expanded.
#[derive(Clone, Copy)]
pub(super) struct Parent<Id> {
    key: u64,
    cost: u64,
    tree_index: u32,
    id: Id,
}

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> Engine<M, P, R, O> {
    #[inline(always)]
    pub(super) fn expand<const BFS: bool>(
        &mut self,
        model: &M,
        &Popped { key, ref entry, .. }: &Popped<M, P, O>,
        settled: Settled,
    ) -> SearchResult<()> {
        self.statistics.expanded += 1;
        let heuristic = Total::<M>::difference(key, entry.cost);
        if BFS || heuristic <= self.nearest_heuristic {
            (self.nearest, self.nearest_heuristic) = (Some(settled), heuristic);
        }
        let parent = Parent { key, cost: entry.cost, tree_index: settled.tree_index, id: entry.id };
        if const { !P::IS_WHOLE_STATE } {
            model.successors(
                P::inline_state(&entry.state),
                #[inline(always)]
                |next, cost, action| self.relax_successor::<BFS>(model, parent, next, cost, action),
            );
        } else {
            // The state is borrowed from the table, so its successors are buffered first.
            let mut successors = std::mem::take(&mut self.successors);
            model.successors(P::state(&self.table, &entry.state), |next, cost, action| {
                if let Err(abort) = self.tracker.push(&mut successors, (next, cost, action)) {
                    self.abort = Some(abort);
                }
            });
            successors.iter().for_each(|(next, ..)| P::prefetch(&self.table, next));
            for (next, cost, action) in successors.drain(..) {
                self.relax_successor::<BFS>(model, parent, next, cost, action);
            }
            self.successors = successors;
        }
        if self.abort.is_some() {
            return self.abort.take().map_or(Ok(()), Err);
        }
        charge_model_memory(model, &mut self.model_bytes, &mut self.tracker)
    }

    #[inline(always)]
    fn relax_successor<const BFS: bool>(
        &mut self,
        model: &M,
        parent: Parent<O::Id>,
        state: M::State,
        step: M::Cost,
        action: M::Move,
    ) {
        if self.abort.is_some() {
            return;
        }
        let cost = if BFS { Some(parent.cost + 1) } else { step.total().add_to(parent.cost) };
        let result = match cost {
            Some(cost)
                if cost < const { Self::slot_kind::<BFS>().cost_limit() }
                    || const { Self::uses_node_index::<BFS>() } =>
            {
                self.relax::<BFS>(model, state, cost, Some((parent, action)))
            }
            _ => Err(step.total().addition_error().into()),
        };
        if let Err(abort) = result {
            self.abort = Some(abort);
        }
    }

    /// Queues a label for `state`, unless an earlier label at its node dominates it. `from` is
    /// `None` for a start.
    #[inline(always)]
    pub(super) fn relax<const BFS: bool>(
        &mut self,
        model: &M,
        state: M::State,
        cost: u64,
        from: Option<(Parent<O::Id>, M::Move)>,
    ) -> SearchResult<()> {
        if from.is_none()
            && let Some(tree) = &mut self.tree
        {
            tree.reserve_start(&mut self.tracker)?;
        }
        let id = O::id(self.statistics.kept);
        let kept = if const { Self::uses_node_index::<BFS>() } {
            self.insert_label::<BFS>(state, cost, id, &from)?
        } else {
            let kind = const { Self::slot_kind::<BFS>() };
            self.places.decrease_cost(kind, state, cost)?.map(|(is_new, stored)| {
                self.statistics.places += u64::from(is_new);
                (0, stored)
            })
        };
        let Some((node, stored)) = kept else {
            self.statistics.discarded += 1;
            return Ok(());
        };
        self.statistics.kept += 1;

        let mut key = cost;
        if !BFS && M::HAS_LOWER_BOUND && self.has_heuristic == Some(true) {
            if let Some(bound) = model.lower_bound(P::state(&self.table, &stored)) {
                key = bound.estimate(cost).ok_or(Error::InvalidBound)?;
            }
            key = key.max(from.as_ref().map_or(0, |(parent, _)| parent.key));
        }
        let (parent, action) = match (from, &mut self.tree) {
            (Some((parent, action)), _) => (parent.tree_index, Some(action)),
            (None, Some(tree)) => (tree.push_start(stored.clone())?, None),
            (None, None) => (0, None),
        };
        self.push::<BFS>(model, key, Entry { state: stored, cost, node, parent, action, id })
    }

    /// In BFS without resources, a node that has an index is visited, so no label is needed.
    const fn has_labels<const BFS: bool>() -> bool {
        !(BFS && R::IS_EMPTY) || O::IS_ACTIVE
    }

    /// Adds a label to its node's set, and returns the node and the stored state. Returns `None` if
    /// the label is dominated.
    #[inline(always)]
    fn insert_label<const BFS: bool>(
        &mut self,
        state: M::State,
        cost: u64,
        id: O::Id,
        from: &Option<(Parent<O::Id>, M::Move)>,
    ) -> SearchResult<Option<(u32, P::Held)>> {
        if const { Self::has_labels::<BFS>() } {
            self.labels.reserve(&mut self.tracker)?;
        }
        let node_count = self.statistics.places as u32;
        let (node, stored) =
            self.places.intern_node(&mut self.table, state, node_count, &mut self.tracker)?;
        let state = P::state(&self.table, &stored);
        let label = Label { cost, resources: self.resources.measure(state), id };
        let arrival = Arrival {
            state,
            cost: Total::<M>::from_key(cost),
            place: node as usize,
            from: from.as_ref().map(|(parent, action)| (O::index(parent.id), action)),
        };
        if node == node_count {
            self.statistics.places += 1;
            if const { Self::has_labels::<BFS>() } {
                self.labels.push_node(label);
            }
        } else if const { !Self::has_labels::<BFS>() } {
            return Ok(None);
        } else if let Some(dominating) =
            self.labels.insert_if_undominated::<BFS>(node, label, &mut self.tracker)?
        {
            self.observer.emit_event(Event::Discarded { arrival, rival: O::index(dominating) });
            return Ok(None);
        }
        self.observer.emit_event(Event::Kept { id: O::index(id), arrival });
        Ok(Some((node, stored)))
    }

    #[inline(always)]
    pub(super) fn push<const BFS: bool>(
        &mut self,
        model: &M,
        key: u64,
        entry: Entry<M, P, O>,
    ) -> SearchResult<()> {
        let is_goal = BFS && model.is_goal(P::state(&self.table, &entry.state));
        self.frontier.push::<BFS>(key, entry, is_goal, &mut self.tracker)
    }
}
