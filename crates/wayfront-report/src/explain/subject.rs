//! What is explained: a contest input or a level, with its answer and its recorded searches.

use serde_json::Number;
use wayfront::level::{Level, Route};
use wayfront::record::{Fact, Record, RecordLimits, Trace, exceeds};
use wayfront::{Limits, Outcome};
use wayfront_problems::judge::Failure;
use wayfront_problems::{Instance, Problem, Solution, View, messages::ExplanationMessages};

use super::board_layout::BoardLayout;
use super::sampling::{sample_indices, sample_items};
use crate::Stop;
use crate::check::Check;
use crate::json::number;
use crate::solution::require_finished;
use crate::tiles::count_cells_by_tile;

/// The arrival cap keeps a page under its size limit, and the state cap bounds the running time.
pub const CAPS: RecordLimits = RecordLimits { arrivals: 400_000, states: 3_000_000 };

/// A longer route is sampled.
const MAX_ROUTE_POINTS: u64 = 40_000;

const WEIGHTED_LEVEL: ExplanationMessages =
    ExplanationMessages { naive_soundness: "explain-naive-level", ..ExplanationMessages::WEIGHTED };
/// A level is searched by Dijkstra's algorithm even if all its moves cost 1.
const UNWEIGHTED_LEVEL: ExplanationMessages = ExplanationMessages {
    optimality: WEIGHTED_LEVEL.optimality,
    naive_soundness: WEIGHTED_LEVEL.naive_soundness,
    ..ExplanationMessages::UNWEIGHTED
};

#[derive(Default)]
pub struct SampledRoute {
    pub cell_indices: Vec<u64>,
    /// The number of positions before sampling.
    pub length: u64,
}

pub struct Subject<'a> {
    pub(super) messages: &'static ExplanationMessages,
    /// What the answer adds to a route's cost.
    offset: f64,
    /// Whether a level's search stops recording the cells that it has opened.
    pub(super) has_untracked_openings: bool,
    pub(super) name: &'static str,
    /// A problem's number on the judge.
    pub(super) number: Option<u32>,
    pub(super) source: String,
    pub(super) layout: BoardLayout<'a>,
    /// From the fast solver, so it is available even if the recorded searches were truncated.
    pub(super) answer: Option<Number>,
    /// The check in which the user's own program failed on this input.
    pub check: Option<Check<'a>>,
    /// A level, and the route that is drawn through it.
    pub(super) level_route: Option<(&'a Level, Route)>,
    /// The input's K, or 0.
    pub(super) resource_limit: u64,
    /// What the judge prints if there is no route.
    pub(super) no_route: Option<&'static str>,
    /// An optimal route.
    pub(super) route: SampledRoute,
    pub(super) record: Record,
}

impl<'a> Subject<'a> {
    /// Solves an input, and records its searches.
    pub fn from_problem(
        problem: &Problem,
        instance: &'a dyn Instance,
        source: &str,
        limits: &Limits,
    ) -> wayfront::Result<Result<(Self, View<'a>), Stop>> {
        let Solution { outcome, view } = instance.solve(limits)?;
        let answer = match require_finished(outcome) {
            Ok(answer) => answer,
            Err(stop) => return Ok(Err(stop)),
        };
        let record = instance.record(CAPS, limits)?;
        let layout = BoardLayout::from_view(&view, problem.messages.has_breakable_walls);
        let subject = Self {
            messages: problem.messages,
            offset: problem.offset as f64,
            has_untracked_openings: false,
            name: problem.name,
            number: Some(problem.number),
            source: source.to_owned(),
            answer: answer.map(Number::from),
            check: None,
            level_route: None,
            resource_limit: instance.resource_limit().unwrap_or(0),
            no_route: Some(problem.no_route),
            route: sample_recorded_route(&record)
                .unwrap_or_else(|| sample_solved_route(&view, &layout)),
            layout,
            record,
        };
        Ok(Ok((subject, view)))
    }

    pub fn from_level(
        level: &'a Level,
        source: &str,
        route: Option<&Route>,
        record: Record,
    ) -> Self {
        let rules = level.rules();
        let tiles: Vec<_> = count_cells_by_tile(level)
            .into_iter()
            .filter_map(|(tile, count)| (count > 0).then_some(tile))
            .collect();
        let has_weighted_tiles = tiles.iter().any(|tile| tile.cost != 1.0);
        let extra_costs =
            [rules.turn_cost, rules.reverse_cost.unwrap_or(0.0), rules.step_cost, rules.push_cost];
        let is_weighted =
            has_weighted_tiles || rules.diagonal || extra_costs.iter().any(|&cost| cost > 0.0);
        let has_openings =
            tiles.iter().any(|tile| !tile.opens.is_empty() || tile.solid && rules.breaks > Some(0));
        // Where a budget can be refilled, there is always something left to collect.
        let has_untracked_openings =
            record.may_forget && has_openings && tiles.iter().all(|tile| tile.refills.is_empty());
        let layout = BoardLayout::from_level(level);
        let path = route.map_or(&[][..], Route::path);
        Self {
            messages: if is_weighted { &WEIGHTED_LEVEL } else { &UNWEIGHTED_LEVEL },
            offset: 0.0,
            has_untracked_openings,
            name: "route",
            number: None,
            source: source.to_owned(),
            answer: route.map(|route| number(route.cost())),
            check: None,
            level_route: record.route.as_ref().or(route).map(|route| (level, route.clone())),
            resource_limit: 0,
            no_route: None,
            route: sample_recorded_route(&record)
                .unwrap_or_else(|| sample_route(path, |&cell| layout.to_cell_index(cell))),
            layout,
            record,
        }
    }

    /// Fails if a search was stopped by the user's limits, as opposed to [`CAPS`].
    pub fn require_complete(self) -> Result<Self, Stop> {
        for (_, trace) in self.traces() {
            match &trace.outcome {
                Outcome::Stopped(stop) if !trace.is_capped => {
                    return Err(Stop::new(stop.reason, self.answer.clone().unwrap_or(0.into())));
                }
                _ => {}
            }
        }
        Ok(self)
    }

    pub(super) fn failure(&self) -> Option<&'a Failure> {
        self.check?.find_primary_failure()
    }

    /// Whether the user's program failed for a reason other than the naive rule.
    pub(super) fn has_other_mistake(&self) -> bool {
        let is_naive = |cause| self.messages.naive_causes.contains(cause);
        self.failure().is_some_and(|failure| !failure.causes.iter().any(is_naive))
    }

    /// Whether the page compares the search with the naive rule. After a check it does so only if
    /// that reproduces the user's mistake.
    pub(super) fn shows_naive(&self) -> bool {
        self.check.is_none() || !self.has_other_mistake() && self.is_wrong(&self.record.naive)
    }

    /// Whether the queue is first in, first out.
    pub(super) fn is_breadth_first(&self) -> bool {
        !(self.is_level() || self.messages.is_weighted)
    }

    pub(super) fn is_level(&self) -> bool {
        self.no_route.is_none()
    }

    /// The answer that a route of this cost gives.
    pub(super) fn cost_to_answer(&self, cost: f64) -> f64 {
        cost + self.offset
    }

    pub(super) fn traces(&self) -> [(&'static str, &Trace); 3] {
        let Record { naive, full, pruned, .. } = &self.record;
        [("naive", naive), ("full", full), ("pruned", pruned)]
    }

    /// The answer that a search gave, if it found a route.
    pub(super) fn get_trace_answer(&self, trace: &Trace) -> Option<f64> {
        let Outcome::Found(route) = &trace.outcome else { return None };
        Some(self.cost_to_answer(route.last().map_or(0.0, |waypoint| waypoint.cost)))
    }

    /// Whether a search ended with another answer than the right one.
    pub(super) fn is_wrong(&self, trace: &Trace) -> bool {
        match (self.get_trace_answer(trace), self.answer.as_ref().and_then(Number::as_f64)) {
            (Some(actual), Some(expected)) => {
                exceeds(actual, expected) || exceeds(expected, actual)
            }
            (actual, expected) => is_complete(trace) && actual != expected,
        }
    }

    pub(super) fn get_facts(&self, label: u32) -> &[Fact] {
        &self.record.labels[label as usize]
    }

    /// Whether any state has a fact that satisfies `predicate`.
    pub(super) fn has_fact(&self, predicate: impl Fn(&Fact) -> bool) -> bool {
        self.record.labels.iter().flatten().any(predicate)
    }

    /// At most `max_count` points of the trade-off curve, in increasing order of resource usage.
    pub(super) fn sample_curve(&self, max_count: u64) -> Vec<(u64, f64)> {
        let points = sample_items(&self.record.curve, max_count).into_iter().rev();
        points.map(|(used, cost)| (used, self.cost_to_answer(cost))).collect()
    }
}

pub fn is_complete(trace: &Trace) -> bool {
    !matches!(trace.outcome, Outcome::Stopped(_))
}

/// The fast solver may pick another of the best routes than the one that the replay ends with.
fn sample_recorded_route(record: &Record) -> Option<SampledRoute> {
    let Outcome::Found(route) = &record.pruned.outcome else { return None };
    Some(sample_route(route, |waypoint| waypoint.position))
}

fn sample_route<T>(route: &[T], to_cell_index: impl Fn(&T) -> u64) -> SampledRoute {
    let length = route.len() as u64;
    let indices = sample_indices(length, MAX_ROUTE_POINTS);
    SampledRoute {
        cell_indices: indices.map(|index| to_cell_index(&route[index as usize])).collect(),
        length,
    }
}

fn sample_solved_route(view: &View<'_>, layout: &BoardLayout<'_>) -> SampledRoute {
    match view {
        View::Grid { route: Some(route), .. } => {
            let length = route.path().len() as u64;
            let mut sampled_indices = sample_indices(length, MAX_ROUTE_POINTS).peekable();
            let cells = (0..)
                .zip(route.path())
                .filter(|(index, _)| sampled_indices.next_if_eq(index).is_some());
            SampledRoute {
                cell_indices: cells.map(|(_, cell)| layout.to_cell_index(cell)).collect(),
                length,
            }
        }
        View::Tiles { route: Some(route), .. } => {
            sample_route(route, |&cell| layout.to_cell_index(cell))
        }
        View::Stones { route: Some(route), .. } | View::Line { route: Some(route), .. } => {
            sample_route(route, |&position| position.into())
        }
        View::Coins { change: Some(change), .. } => {
            let length = change.iter().map(|&(_, count)| count).sum::<u64>() + 1;
            let sums = sample_indices(length, MAX_ROUTE_POINTS)
                .map(|coin_count| sum_first_coins(change, coin_count));
            SampledRoute { cell_indices: sums.collect(), length }
        }
        _ => SampledRoute::default(),
    }
}

fn sum_first_coins(change: &[(u32, u64)], mut coin_count: u64) -> u64 {
    let mut sum = 0;
    for &(value, count) in change {
        let taken = count.min(coin_count);
        coin_count -= taken;
        sum += taken * u64::from(value);
    }
    sum
}
