//! The answers to a Moving AI scenario file, compared with its lengths.

use std::io;

use serde::Serialize;
use serde_json::Number;
use wayfront::grid::Position;
use wayfront::level::Level;
use wayfront::{Outcome, message};
use wayfront_formats::Scenario;

use super::advice;
use crate::describe::{Cost, format_cell};
use crate::json::{number, stream};
use crate::{Out, Present, Status, Stop};

type Answer<'a> = (&'a Scenario, Outcome<f64, f64>);

pub struct Scenarios<'a> {
    level: &'a Level,
    answers: Vec<Answer<'a>>,
    /// The first stop, with a bound of 0, because one query's bound does not apply to the others.
    pub stop: Option<Stop>,
}

impl<'a> Scenarios<'a> {
    pub fn new(level: &'a Level, answers: Vec<Answer<'a>>) -> Self {
        let stop = answers.iter().find_map(|(_, outcome)| to_stop(outcome));
        let stop = stop.map(|stop| Stop {
            bound: 0.into(),
            advice: advice::describe_state_growth(level),
            ..stop
        });
        Self { level, answers, stop }
    }

    pub fn has_mismatch(&self) -> bool {
        self.answers.iter().any(|(query, outcome)| is_mismatch(query, outcome))
    }
}

fn to_stop(outcome: &Outcome<f64, f64>) -> Option<Stop> {
    let Outcome::Stopped(stop) = outcome else { return None };
    Some(Stop::new(stop.reason, number(stop.bound)))
}

fn is_mismatch(query: &Scenario, outcome: &Outcome<f64, f64>) -> bool {
    match *outcome {
        Outcome::Found(cost) => !query.matches(cost),
        Outcome::Unreachable => true,
        Outcome::Stopped(_) => false,
    }
}

#[derive(Serialize)]
struct Data<'a, R> {
    status: &'static str,
    results: R,
    #[serde(flatten)]
    stop: Option<&'a Stop>,
}

#[derive(Serialize)]
struct Row {
    status: Status,
    from: Position,
    to: Position,
    #[serde(flatten)]
    stop: Option<Stop>,
    cost: Option<Number>,
    expected: Number,
    matches: bool,
}

impl Present for Scenarios<'_> {
    fn data(&self) -> impl Serialize {
        let status = match self.stop {
            Some(_) => "stopped",
            None if self.has_mismatch() => "differs",
            None => "ok",
        };
        let rows = self.answers.iter().map(|(query, outcome)| Row {
            status: outcome.into(),
            from: query.start,
            to: query.goal,
            stop: to_stop(outcome),
            cost: outcome.clone().found().map(number),
            expected: number(query.length),
            matches: matches!(*outcome, Outcome::Found(cost) if query.matches(cost)),
        });
        Data { status, results: stream(rows), stop: self.stop.as_ref() }
    }

    /// The queries that do not match, then the totals.
    fn text(&self, out: &mut Out) -> io::Result<()> {
        let is_wall = |position| self.level.get(position).is_some_and(|tile| tile.solid);
        let (mut match_count, mut stopped_count) = (0_usize, 0_usize);
        for (query, outcome) in &self.answers {
            let result = match *outcome {
                Outcome::Found(cost) if query.matches(cost) => {
                    match_count += 1;
                    continue;
                }
                Outcome::Found(cost) => message!("scenario-result-cost", cost = Cost(cost)),
                Outcome::Unreachable if is_wall(query.start) => {
                    message!("scenario-result-blocked-start")
                }
                Outcome::Unreachable if is_wall(query.goal) => {
                    message!("scenario-result-blocked-goal")
                }
                Outcome::Unreachable => message!("scenario-result-no-route"),
                Outcome::Stopped(_) => {
                    stopped_count += 1;
                    message!("scenario-result-stopped")
                }
            };
            let [from, to] = [query.start, query.goal].map(format_cell);
            let (line, expected) = (query.line, Cost(query.length));
            out.write_message(&message!("scenario-mismatch", line, from, to, result, expected))?;
        }
        let count = self.answers.len();
        out.write_message(&message!("scenario-totals", count, match_count, stopped_count))
    }
}
