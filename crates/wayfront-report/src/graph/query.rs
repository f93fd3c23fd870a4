//! A graph query and its answer.

use wayfront::graph::{Diagnosis, Route, Value};
use wayfront::message::Message;
use wayfront_formats::Network;

use crate::{Status, Stop};

/// A query, with its columns spelled as the graph spells them.
pub struct ResolvedQuery<'a> {
    pub network: &'a Network,
    /// The source and target nodes.
    pub ends: (usize, usize),
    pub cost: &'a str,
    /// The second column of a trade-off.
    pub traded: Option<&'a str>,
    /// The k of a query for the k cheapest routes.
    pub best: Option<usize>,
    pub max: Vec<(String, Value)>,
    /// Whether there are tanks, windows or turns.
    pub has_side_constraints: bool,
}

impl ResolvedQuery<'_> {
    /// A copy with other `ends`, in which `max` replaces the limits on its columns.
    pub fn with_endpoints(&self, ends: (usize, usize), max: &[(String, Value)]) -> Self {
        let kept = self.max.iter().filter(|(name, _)| max.iter().all(|(other, _)| other != name));
        Self { ends, max: kept.chain(max).cloned().collect(), ..*self }
    }

    pub(super) fn find_limit(&self, column: &str) -> Option<Value> {
        self.max.iter().filter(|(name, _)| name == column).map(|(_, limit)| *limit).min()
    }
}

pub struct Answer<'a> {
    pub query: ResolvedQuery<'a>,
    /// The best routes or the front, cheapest first. It is partial after a stop.
    pub routes: Vec<Route>,
    /// If there is no route: the diagnosis, or the error that prevented it.
    pub diagnosis: Option<Result<Diagnosis, Message>>,
    pub stop: Option<Stop>,
}

impl Answer<'_> {
    pub fn status(&self) -> Status {
        match self.stop {
            Some(_) => Status::Stopped,
            None if self.diagnosis.is_some() => Status::Unreachable,
            None => Status::Found,
        }
    }
}
