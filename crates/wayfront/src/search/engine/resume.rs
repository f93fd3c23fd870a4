//! Starts the search loop, and resumes it after a limit.

use super::*;

impl<M: Model, P: Places<M::State>, R: ResourceRule<M::State>, O: Observer<M>> Engine<M, P, R, O> {
    /// Continues the search to the next goal label. It can be called again after a limit.
    pub(in crate::search) fn find_next_goal(&mut self, model: &M) -> SearchResult<Option<Settled>> {
        // One visitor type, so that all the queries on a model share one copy of the loop.
        self.visit_until_goal(model, |_, _, _| Ok(()))
    }

    /// As [`find_next_goal`](Self::find_next_goal), but calls `visit` before each expansion.
    pub(in crate::search) fn visit_until_goal(
        &mut self,
        model: &M,
        visit: impl FnMut(&M::State, Settled, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<Option<Settled>> {
        self.tracker.check_limits()?;
        let has_heuristic = *self.has_heuristic.get_or_insert_with(|| {
            M::HAS_LOWER_BOUND
                && model.starts().into_iter().any(|start| model.lower_bound(&start).is_some())
        });
        // Constant conditions keep the loop that a model cannot use from being instantiated.
        if M::Cost::IS_STEP && (const { !M::HAS_LOWER_BOUND } || !has_heuristic) {
            self.resume::<true>(model, visit)
        } else {
            self.resume::<false>(model, visit)
        }
    }

    #[inline(never)]
    fn resume<const BFS: bool>(
        &mut self,
        model: &M,
        visit: impl FnMut(&M::State, Settled, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<Option<Settled>> {
        self.fill_frontier::<BFS>(model)?;
        let mut current = None;
        let goal = self.best_first::<BFS>(model, &mut current, visit);
        // The interrupted label is expanded again later. Its repeated successors are discarded.
        if let (Err(_), Some(Popped { key, entry, is_goal })) = (&goal, current) {
            self.frontier.undo_pop::<BFS>(key, entry, is_goal);
        }
        goal
    }

    /// Queues the starts and the deferred labels.
    #[inline(never)]
    fn fill_frontier<const BFS: bool>(&mut self, model: &M) -> SearchResult<()> {
        if !self.is_table_allocated {
            self.places.allocate_table(Self::slot_kind::<BFS>(), &mut self.tracker)?;
            self.is_table_allocated = true;
        }
        let mut result = Ok(());
        for (key, entry) in std::mem::take(&mut self.frontier.deferred) {
            let key = key.max(self.frontier.buckets.floor());
            result = self.push::<BFS>(model, key, entry).and(result);
        }
        result?;
        if !self.has_queued_starts {
            for start in model.starts() {
                self.relax::<BFS>(model, start, 0, None)?;
            }
            self.has_queued_starts = true;
        }
        if BFS { Ok(()) } else { self.frontier.buckets.redistribute(&mut self.tracker) }
    }
}
