//! The interface that all problems share, so that a command depends on none of them.

use std::time::Duration;

use wayfront::grid::{Grid, Position, Route};
use wayfront::jump::Stones;
use wayfront::record::{Record, RecordLimits};
use wayfront::{Limits, Outcome};
use wayfront_formats::Result;
use wayfront_formats::internal::Reader;

use crate::inputs::Inputs;
use crate::judge::faulty::Mistakes;
use crate::{TileMap, messages::ExplanationMessages};

/// An entry in the [catalog](crate::CATALOG).
pub struct Problem {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its number on the Baekjoon Online Judge, where it comes from.
    pub number: u32,
    /// The catalog ID of a summary of under 60 characters.
    pub summary_id: &'static str,
    /// The catalog ID of the statement, in lines that fit a terminal.
    pub statement_id: &'static str,
    /// The catalog ID of a description of the input format.
    pub format_id: &'static str,
    /// A small input.
    pub example: &'static str,
    /// The answer to the example.
    pub example_answer: u64,
    /// The output when there is no route.
    pub no_route: &'static str,
    /// The answer minus the route's cost, such as 1 if the answer counts cells rather than moves.
    pub offset: u64,
    /// The judge's limits for one run.
    pub limits: RunLimits,
    /// The sentences that explain its searches.
    pub messages: &'static ExplanationMessages,
    pub(crate) inputs: &'static dyn Inputs,
    pub(crate) mistakes: fn(&mut Mistakes),
    /// Parses an input. The instance returns a route's cost, without `offset`.
    pub(crate) read: fn(&mut Reader<'_>) -> Result<Box<dyn Instance>>,
}

impl Problem {
    /// Reads a whole input. Any notes are left in `reader`.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit, or allocation fails.
    pub fn read(&self, reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
        Ok(Box::new(WithOffset { instance: (self.read)(reader)?, offset: self.offset }))
    }
}

/// A judge's limits for one run of a C++ program.
#[derive(Debug, Clone, Copy)]
pub struct RunLimits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether the usual solution exceeds the judge's time limit for Python under CPython.
    pub needs_jit: bool,
}

impl RunLimits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), memory: megabytes << 20, needs_jit: false }
    }

    pub(crate) const fn needing_a_jit(self) -> Self {
        Self { needs_jit: true, ..self }
    }
}

/// A parsed input of a problem. Solving fails only if allocation fails.
pub trait Instance {
    /// The answer without a route, which is faster than [`solve`](Self::solve).
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>>;

    /// A record of the general engine's searches. It is far slower than [`solve`](Self::solve).
    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record>;

    /// The input's K, in the problems that have one.
    fn resource_limit(&self) -> Option<u64> {
        None
    }

    /// The answer and a route that achieves it.
    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>>;
}

struct WithOffset {
    instance: Box<dyn Instance>,
    offset: u64,
}

impl WithOffset {
    fn add(&self, mut cost: Outcome<u64>) -> Outcome<u64> {
        if let Outcome::Stopped(stopped) = &mut cost {
            stopped.bound += self.offset;
        }
        cost.map(|cost| cost + self.offset)
    }
}

impl Instance for WithOffset {
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>> {
        Ok(self.add(self.instance.answer(limits)?))
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record> {
        self.instance.record(record_limits, limits)
    }

    fn resource_limit(&self) -> Option<u64> {
        self.instance.resource_limit()
    }

    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>> {
        let Solution { outcome, view } = self.instance.solve(limits)?;
        Ok(Solution { outcome: self.add(outcome), view })
    }
}

/// An answer, with the data needed to display it.
pub struct Solution<'a> {
    /// The answer as the judge counts it.
    pub outcome: Outcome<u64>,
    /// The board, and the route if one was found.
    pub view: View<'a>,
}

impl<'a> Solution<'a> {
    /// Splits a search's outcome into the `answer` and the `view` of its route.
    pub(crate) fn new<R>(
        outcome: Outcome<R>,
        answer: impl FnOnce(&R) -> u64,
        view: impl FnOnce(Option<R>) -> View<'a>,
    ) -> Self {
        match outcome {
            Outcome::Found(route) => {
                Self { outcome: Outcome::Found(answer(&route)), view: view(Some(route)) }
            }
            other => Self { outcome: other.map(|partial| answer(&partial)), view: view(None) },
        }
    }
}

/// The kinds of board that a command can display. Several problems share one.
pub enum View<'a> {
    /// A route on a grid.
    Grid {
        /// The cells.
        grid: &'a Grid,
        /// The start position.
        start: Position,
        /// The goal position.
        goal: Position,
        /// The route.
        route: Option<Route>,
    },
    /// A route over lettered cells, which may wait in place or leap.
    Tiles {
        /// The cells.
        tiles: &'a TileMap,
        /// The cell after each move, with the start first.
        route: Option<Vec<Position>>,
    },
    /// Moves both ways along the number line.
    Line {
        /// The first number.
        from: u32,
        /// The number to reach.
        to: u32,
        /// The numbers visited, first to last.
        route: Option<Vec<u32>>,
    },
    /// Jumps along a line of stones.
    Stones {
        /// The line.
        stones: &'a Stones,
        /// The stones landed on, first to last.
        route: Option<Vec<u32>>,
    },
    /// Coins that make an amount.
    Coins {
        /// The sum to make.
        amount: u64,
        /// Each value and its count, largest value first.
        change: Option<Vec<(u32, u64)>>,
    },
}
