//! Answers about a graph.

pub mod data;
mod distances;
mod query;
mod text;

use std::io::{self, Write};

use serde::Serialize;

pub use self::distances::DistanceTable;
pub use self::query::{Answer, ResolvedQuery};
use crate::json::WithStatus;
use crate::pictures::{self, Scene};
use crate::{Out, Present, Status, Stop};

impl Answer<'_> {
    /// Plots the front of a trade-off, if it is complete.
    pub fn draw_picture(&self) -> Option<Scene> {
        let query = &self.query;
        let traded = query.traded.filter(|_| self.stop.is_none())?;
        Some(pictures::draw_front(
            &text::describe_endpoints(query),
            query.cost,
            traded,
            &self.routes,
        ))
    }
}

impl Present for Answer<'_> {
    fn data(&self) -> impl Serialize {
        data::serialize_answer(self)
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        text::write_answer(out, self)
    }
}

/// Streams the answers to many queries, because all their routes may not fit in memory.
pub struct Batch {
    is_json: bool,
    has_results: bool,
    /// The worst status so far.
    pub status: Status,
    /// The first stop, with a bound of 0, because one query's bound does not apply to the others.
    pub stop: Option<Stop>,
}

impl Batch {
    const JSON_PREFIX: &str = r#"{"results":["#;

    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_results: false, status: Status::Found, stop: None }
    }

    pub fn write(&mut self, out: &mut Out, answer: &Answer<'_>) -> io::Result<()> {
        self.status = self.status.max(answer.status());
        let stop = answer.stop.as_ref().map(|stop| Stop::new(stop.reason, 0));
        self.stop = self.stop.take().or(stop);
        if !self.is_json {
            return text::write_answer_line(out, answer);
        }
        let has_results = std::mem::replace(&mut self.has_results, true);
        write!(out, "{}", if has_results { "," } else { Self::JSON_PREFIX })?;
        Ok(serde_json::to_writer(out, &answer.data())?)
    }

    /// Closes the array of results, and adds the fields of `summary` to the enclosing object.
    pub fn finish(&self, out: &mut Out, summary: &impl Present) -> io::Result<()> {
        if !self.is_json {
            return Ok(());
        }
        let rest = serde_json::to_string(&summary.data())?;
        writeln!(out, "{}],{}", if self.has_results { "" } else { Self::JSON_PREFIX }, &rest[1..])
    }
}

/// The summary that follows the results. The text has none.
impl Present for Batch {
    fn data(&self) -> impl Serialize {
        WithStatus { status: self.status, rest: &self.stop }
    }

    fn text(&self, _: &mut Out) -> io::Result<()> {
        Ok(())
    }
}
