//! Runs a model under the three rules.

use std::cell::{Cell, RefCell};

use super::event_log::{EventLog, EventOf, PruningRule};
use super::loss::LossFinder;
use super::model::{Labeler, MoveOrder, RouteStep, UninformedModel, compute_steps, to_float};
use super::{Record, Recordable, Trace, Waypoint, exceeds};
use crate::search::Search;
use crate::support::limit_tracker::{LimitTracker, SearchAbort};
use crate::{Limits, Outcome, Result, Stopped};

/// An auxiliary search, for the loss or the curve, may expand this many times [`RecordLimits::states`], as
/// it may have to exhaust states that a search to the goal never reached. This and the next two
/// constants trade the completeness of a record against its time.
const AUXILIARY_STATE_FACTOR: u64 = 8;
const MIN_AUXILIARY_STATES: u64 = 1_000_000;
/// The limit on [slow dominance tests](Recordable::comparisons) for one search, or for all the
/// searches for the loss.
const MAX_COMPARISONS: u64 = 4_000_000;

/// How much of a search is recorded.
#[derive(Debug, Clone, Copy)]
pub struct RecordLimits {
    /// A trace with more arrivals than this keeps only its counts, heat and route.
    pub arrivals: usize,
    /// A search expands no more once it has kept this many.
    pub states: u64,
}

/// Makes a [`Record`]. Its searches share the time and memory limits, and the state limit applies
/// to each.
///
/// The memory limit bounds the live tables. glibc keeps freed ones resident unless the process
/// sets `M_MMAP_THRESHOLD`, which is left to the application.
pub struct Recorder {
    record_limits: RecordLimits,
    tracker: LimitTracker,
    /// The bytes of the finished searches that are still in use.
    retained_bytes: usize,
}

/// A search that has ended.
struct FinishedSearch<S: Recordable> {
    outcome: Outcome<Vec<RouteStep<S::State>>, f64>,
    is_capped: bool,
    event_log: EventLog<S::State>,
}

impl Recorder {
    /// Starts the clock.
    pub fn new(record_limits: RecordLimits, limits: &Limits) -> Self {
        // Ids must fit the records' 32 bits.
        let record_limits =
            RecordLimits { states: record_limits.states.min(1 << 31), ..record_limits };
        Self { record_limits, tracker: LimitTracker::start(limits), retained_bytes: 0 }
    }

    /// The remaining limits for one more search.
    pub fn limits(&self) -> Limits {
        let limits = self.tracker.remaining_limits_with_states();
        Limits {
            memory: limits.memory.map(|bytes| bytes.saturating_sub(self.retained_bytes)),
            ..limits
        }
    }

    fn auxiliary_limits(&self) -> Limits {
        let limits = self.limits();
        let max_expansions =
            (self.record_limits.states * AUXILIARY_STATE_FACTOR).max(MIN_AUXILIARY_STATES);
        let states = limits.states.map_or(max_expansions, |states| states.min(max_expansions));
        limits.states(states)
    }

    /// Runs the searches of `model`, the most important first in case the time limit is reached.
    pub fn record<S: Recordable>(mut self, model: &S) -> Result<Record> {
        let mut labeler = Labeler::new(model);
        let ([mut pruned, mut naive], order) = self.run_pruned_and_naive(model)?;
        pruned.assign_labels(&mut labeler);
        naive.assign_labels(&mut labeler);
        let loss = match (&pruned.outcome, naive.cost()) {
            (Outcome::Found(route), Some(naive_cost)) => {
                let finder = LossFinder {
                    remaining_limits: &|| self.auxiliary_limits(),
                    model,
                    pruned: &pruned.event_log,
                    naive: &naive.event_log,
                    max_comparisons: model.comparisons() + MAX_COMPARISONS,
                };
                match finder.find_loss(route.clone(), naive_cost, &mut labeler) {
                    Ok(loss) => loss,
                    Err(SearchAbort::Stopped(_)) => None,
                    Err(SearchAbort::Failed(error)) => return Err(*error),
                }
            }
            _ => None,
        };
        let kept_label_bytes = size_of_val(&*naive.event_log.kept_labels);
        let (pruned, naive) = (pruned.into_trace(&mut labeler), naive.into_trace(&mut labeler));
        self.retained_bytes -= kept_label_bytes;
        let curve = match pruned.outcome {
            Outcome::Unreachable => Vec::new(),
            _ => model.curve(&self.auxiliary_limits())?,
        };
        let full = self
            .run_search(model, PruningRule::Full { is_race: S::IS_RACE }, order)?
            .into_trace(&mut labeler);
        let depends_on_order = order == MoveOrder::Reversed;
        Ok(Record {
            labels: labeler.labels,
            pruned,
            naive,
            full,
            loss,
            depends_on_order,
            curve,
            may_forget: false,
            route: None,
        })
    }

    /// When equally cheap labels tie for a visited flag, the naive result depends on the move
    /// order. The reversed order is used if only that exposes the error.
    fn run_pruned_and_naive<S: Recordable>(
        &mut self,
        model: &S,
    ) -> Result<([FinishedSearch<S>; 2], MoveOrder)> {
        let pruned = self.run_search(model, PruningRule::Pruned, MoveOrder::Original)?;
        let naive = self.run_search(model, PruningRule::Naive, MoveOrder::Original)?;
        if naive.is_worse_than(&pruned) == Some(false) {
            let retained_bytes = self.retained_bytes;
            let reversed = self.run_search(model, PruningRule::Naive, MoveOrder::Reversed)?;
            if reversed.is_worse_than(&pruned) == Some(true) {
                drop((pruned, naive));
                self.retained_bytes -= retained_bytes;
                let pruned = self.run_search(model, PruningRule::Pruned, MoveOrder::Reversed)?;
                return Ok(([pruned, reversed], MoveOrder::Reversed));
            }
            self.retained_bytes = retained_bytes;
        }
        Ok(([pruned, naive], MoveOrder::Original))
    }

    fn run_search<S: Recordable>(
        &mut self,
        model: &S,
        rule: PruningRule,
        order: MoveOrder,
    ) -> Result<FinishedSearch<S>> {
        let event_log = RefCell::new(EventLog::new(rule, self.record_limits.arrivals));
        // The limit on states counts expansions, each of which may keep any number of arrivals.
        let (max_comparisons, is_capped) =
            (model.comparisons() + MAX_COMPARISONS, Cell::new(false));
        let should_stop = || {
            is_capped.set(
                event_log.borrow().kept >= self.record_limits.states
                    || model.comparisons() > max_comparisons,
            );
            is_capped.get()
        };
        let bytes = || event_log.borrow().bytes();
        let search = Search::new(UninformedModel { model, from: None, order, extra_bytes: &bytes })
            .limits(self.limits())
            .observe(|event: EventOf<'_, S>| event_log.borrow_mut().record_event(model, event));
        let outcome = match rule {
            PruningRule::Pruned => {
                let search = search.place(|state| model.place(state));
                search.resources(|state| model.used(state)).route_until(&should_stop)
            }
            PruningRule::Full { is_race: false } => search.route_until(&should_stop),
            _ => search.place(|state| model.position(state)).route_until(&should_stop),
        };
        let mut event_log = event_log.into_inner();
        event_log.finish();
        self.retained_bytes += event_log.bytes();
        let outcome = match outcome? {
            Outcome::Found(route) => {
                self.retained_bytes +=
                    route.path().len() * size_of::<(RouteStep<S::State>, Waypoint)>();
                Outcome::Found(compute_steps(model, route.path()))
            }
            Outcome::Unreachable => Outcome::Unreachable,
            Outcome::Stopped(Stopped { reason, bound, .. }) => {
                Outcome::Stopped(Stopped { reason, bound: to_float(bound), partial: None })
            }
        };
        Ok(FinishedSearch { outcome, is_capped: is_capped.get(), event_log })
    }
}

impl<S: Recordable> FinishedSearch<S> {
    /// Infinite if there is no route, and `None` if the search was stopped.
    fn cost(&self) -> Option<f64> {
        match &self.outcome {
            Outcome::Found(route) => Some(route.iter().map(|(_, step)| step).sum()),
            Outcome::Unreachable => Some(f64::INFINITY),
            Outcome::Stopped(_) => None,
        }
    }

    /// `None` if either search was stopped.
    fn is_worse_than(&self, other: &Self) -> Option<bool> {
        Some(exceeds(self.cost()?, other.cost()?))
    }

    fn assign_labels(&mut self, labeler: &mut Labeler<'_, S>) {
        let Some(timeline) = &mut self.event_log.timeline else { return };
        for (arrival, state) in timeline.arrivals.iter_mut().zip(&timeline.states) {
            arrival.waypoint = labeler.make_waypoint(state, arrival.waypoint.cost);
        }
    }

    fn into_trace(self, labeler: &mut Labeler<'_, S>) -> Trace {
        let node_stats = self.event_log.node_stats.into_iter();
        Trace {
            outcome: self.outcome.map(|route| labeler.make_waypoints(&route, 0.0)),
            is_capped: self.is_capped,
            kept: self.event_log.kept,
            discarded: self.event_log.discarded,
            heat: node_stats.map(|stats| (stats.position, stats.min_cost, stats.kept)).collect(),
            arrivals: self.event_log.timeline.map(|timeline| timeline.arrivals),
        }
    }
}
