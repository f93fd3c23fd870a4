//! Answers about a level.

pub mod advice;
mod audit;
mod collection;
pub mod data;
mod distances;
mod scenarios;
mod text;

use std::io;

use serde::Serialize;
use wayfront::level::{Diagnosis, Level, Route};
use wayfront::message;

use crate::describe::describe_diagnosis;
use crate::pictures::{self, Scene};
use crate::{Out, Present, Status, Stop};
pub use audit::{AuditReport, AuditStatus};
pub use collection::LevelRoute;
pub use distances::write_distance_table;
pub use scenarios::Scenarios;

/// The best route or the front of a trade-off, or else why there is none.
pub struct Answer<'a> {
    pub level: &'a Level,
    /// The budget of the trade-off.
    pub tradeoff_budget: Option<&'a str>,
    /// Cheapest first. After a stop, the part of the front that was found.
    pub routes: Vec<Route>,
    pub diagnosis: Option<Diagnosis>,
    pub stop: Option<Stop>,
    /// Whether the text also draws the route on the map.
    pub is_drawn: bool,
}

impl Answer<'_> {
    pub fn status(&self) -> Status {
        match self.stop {
            Some(_) => Status::Stopped,
            None if self.routes.is_empty() => Status::Unreachable,
            None => Status::Found,
        }
    }

    pub fn draw_picture(&self) -> Scene {
        match self.routes.first() {
            Some(route) => pictures::level::draw_route(self.level, route),
            None => pictures::level::draw_no_route(self.level, self.diagnosis.as_ref()),
        }
    }

    /// Writes the lines below "no route".
    pub fn write_diagnosis(&self, out: &mut Out) -> io::Result<()> {
        let Some(diagnosis) = &self.diagnosis else { return Ok(()) };
        describe_diagnosis(self.level, diagnosis)
            .iter()
            .try_for_each(|line| out.write_message(line))
    }

    fn best(&self) -> Option<&Route> {
        self.routes.first().filter(|_| self.stop.is_none())
    }
}

impl Present for Answer<'_> {
    fn data(&self) -> impl Serialize {
        data::Answer {
            status: self.status(),
            stop: self.stop.as_ref(),
            best: self.best().map(Into::into),
            front: self.tradeoff_budget.map(|_| self.routes.iter().map(Into::into).collect()),
            diagnosis: self.diagnosis.as_ref().map(Into::into),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        match (self.routes.first(), self.tradeoff_budget) {
            (Some(_), Some(budget)) => text::write_front(out, budget, &self.routes)?,
            (Some(best), None) => text::write_route(out, self.level, best)?,
            (None, _) if self.stop.is_some() => {}
            (None, _) => out.write_message(&message!("answer-no-route"))?,
        }
        self.write_diagnosis(out)?;
        let drawn_route = self.best().filter(|_| self.is_drawn);
        drawn_route.map_or(Ok(()), |best| text::draw_route(out, self.level, best))
    }
}
