//! Logs the events of one search.

use super::model::to_float;
use super::{Arrival, Fate, Recordable, Waypoint};
use crate::search::{self, Event, Model, Total};

pub(super) type EventOf<'a, M> = Event<'a, <M as Model>::State, (), Total<M>>;
type ArrivalOf<'a, M> = search::Arrival<'a, <M as Model>::State, (), Total<M>>;

/// Which arrivals a search discards.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PruningRule {
    Pruned,
    Naive,
    /// With `is_race` the problem itself allows one label at each position.
    Full {
        is_race: bool,
    },
}

/// A kept label of the naive search. Labels refer to each other by the engine's IDs.
pub(super) struct KeptLabel<S> {
    pub(super) state: S,
    pub(super) cost: f64,
    pub(super) parent: Option<u32>,
    /// The previous label kept at its position, which cost more.
    pub(super) previous: Option<u32>,
    /// The number of labels that had been kept when it was expanded.
    pub(super) kept_count_at_expansion: u32,
}

/// Statistics of the labels kept at one node.
pub(super) struct NodeStats {
    pub(super) position: u64,
    pub(super) min_cost: f64,
    pub(super) kept: u32,
    newest: u32,
}

/// Every arrival so far. Labels are filled in at the end, from `states`.
pub(super) struct Timeline<S> {
    pub(super) arrivals: Vec<Arrival>,
    pub(super) states: Vec<S>,
    /// The index of each kept arrival, by its id.
    pub(super) indices: Vec<u32>,
    pop_count: u32,
}

pub(super) struct EventLog<S> {
    rule: PruningRule,
    max_arrivals: usize,
    pub(super) kept: u64,
    pub(super) discarded: u64,
    pub(super) timeline: Option<Timeline<S>>,
    /// Indexed by node, until [`finish`](Self::finish). Empty under the full rule.
    pub(super) node_stats: Vec<NodeStats>,
    /// Filled only under the naive rule, which keeps few labels for each position.
    pub(super) kept_labels: Vec<KeptLabel<S>>,
}

impl<S: Clone> EventLog<S> {
    pub(super) fn new(rule: PruningRule, max_arrivals: usize) -> Self {
        let timeline = Timeline {
            arrivals: Vec::new(),
            states: Vec::new(),
            indices: Vec::new(),
            pop_count: 0,
        };
        Self {
            rule,
            max_arrivals: max_arrivals.min(u32::MAX as usize),
            kept: 0,
            discarded: 0,
            timeline: (!matches!(rule, PruningRule::Full { .. })).then_some(timeline),
            node_stats: Vec::new(),
            kept_labels: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let arrival_count = self.timeline.as_ref().map_or(0, |timeline| timeline.arrivals.len());
        arrival_count * size_of::<(Arrival, S, u32)>()
            + size_of_val(&*self.node_stats)
            + size_of_val(&*self.kept_labels)
    }

    #[inline]
    pub(super) fn record_event<M: Recordable<State = S>>(
        &mut self,
        model: &M,
        event: EventOf<'_, M>,
    ) {
        match &event {
            Event::Kept { id, arrival } => {
                self.kept += 1;
                if !matches!(self.rule, PruningRule::Full { .. }) {
                    self.record_kept(model, *id as u32, arrival);
                }
            }
            Event::Discarded { .. } => self.discarded += 1,
            Event::Expanded { id } if self.rule == PruningRule::Naive => {
                self.kept_labels[*id].kept_count_at_expansion = self.kept as u32;
            }
            _ => {}
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.record_event(model, event);
            if timeline.arrivals.len() > self.max_arrivals {
                self.timeline = None;
            }
        }
    }

    fn record_kept<M: Recordable<State = S>>(
        &mut self,
        model: &M,
        id: u32,
        arrival: &ArrivalOf<'_, M>,
    ) {
        let cost = to_float(arrival.cost);
        let previous = match self.node_stats.get_mut(arrival.place) {
            Some(stats) => {
                stats.min_cost = stats.min_cost.min(cost);
                stats.kept += 1;
                Some(std::mem::replace(&mut stats.newest, id))
            }
            None => {
                let position = model.position(arrival.state);
                self.node_stats.push(NodeStats { position, min_cost: cost, kept: 1, newest: id });
                None
            }
        };
        if self.rule == PruningRule::Naive {
            let (state, parent) = (arrival.state.clone(), arrival.from.map(|(id, _)| id as u32));
            self.kept_labels.push(KeptLabel {
                state,
                cost,
                parent,
                previous,
                kept_count_at_expansion: 0,
            });
        }
    }

    /// Merges the statistics of each position's nodes, and sorts them by position in place.
    pub(super) fn finish(&mut self) {
        self.node_stats.sort_unstable_by_key(|stats| stats.position);
        self.node_stats.dedup_by(|next, total| {
            let is_same = next.position == total.position;
            if is_same {
                total.min_cost = total.min_cost.min(next.min_cost);
                total.kept = total.kept.saturating_add(next.kept);
            }
            is_same
        });
        self.node_stats.shrink_to_fit();
    }

    /// The last label that a finished naive search kept at a position.
    pub(super) fn find_newest_label(&self, position: u64) -> Option<u32> {
        let index = self.node_stats.binary_search_by_key(&position, |stats| stats.position).ok()?;
        Some(self.node_stats[index].newest)
    }
}

impl<S: Clone> Timeline<S> {
    fn record_event<M: Recordable<State = S>>(&mut self, model: &M, event: EventOf<'_, M>) {
        let (dequeue_time, dequeue_order) = (self.arrivals.len() as u32, self.pop_count);
        match event {
            Event::Kept { arrival, .. } => {
                self.indices.push(dequeue_time);
                self.push_arrival(model, &arrival, Fate::Waiting);
            }
            Event::Discarded { arrival, rival } => {
                self.push_arrival(model, &arrival, Fate::Discarded { rival: self.indices[rival] });
            }
            Event::Superseded { id, rival } => {
                self.record_pop(
                    id,
                    Fate::Superseded { rival: self.indices[rival], dequeue_time, dequeue_order },
                );
            }
            Event::Expanded { id } => {
                self.record_pop(id, Fate::Expanded { dequeue_time, dequeue_order })
            }
            Event::Goal { id } => self.record_pop(id, Fate::Goal { dequeue_time, dequeue_order }),
        }
    }

    fn push_arrival<M: Recordable<State = S>>(
        &mut self,
        model: &M,
        arrival: &ArrivalOf<'_, M>,
        fate: Fate,
    ) {
        self.states.push(arrival.state.clone());
        self.arrivals.push(Arrival {
            waypoint: Waypoint {
                position: model.position(arrival.state),
                label: 0,
                cost: to_float(arrival.cost),
            },
            place: arrival.place as u32,
            parent: arrival.from.map(|(id, _)| self.indices[id]),
            fate,
        });
    }

    fn record_pop(&mut self, id: usize, fate: Fate) {
        self.arrivals[self.indices[id] as usize].fate = fate;
        self.pop_count += 1;
    }
}
