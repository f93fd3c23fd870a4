//! The route of one level among many, on one line.

use std::io;

use serde::Serialize;
use wayfront::level::Route;
use wayfront::message;

use super::data;
use crate::describe::Cost;
use crate::{Out, Present, Status, Stop, describe_stop_reason};

#[derive(Default)]
pub struct LevelRoute<'a> {
    pub level: &'a str,
    pub route: Option<Route>,
    pub stop: Option<Stop>,
    pub error: Option<String>,
}

#[derive(Serialize)]
struct Data<'a> {
    level: &'a str,
    status: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    stop: Option<&'a Stop>,
    #[serde(flatten)]
    best: Option<data::Route<'a>>,
}

impl LevelRoute<'_> {
    /// `None` after an error.
    pub fn status(&self) -> Option<Status> {
        self.error.is_none().then_some(match (&self.stop, &self.route) {
            (Some(_), _) => Status::Stopped,
            (None, Some(_)) => Status::Found,
            (None, None) => Status::Unreachable,
        })
    }
}

impl Present for LevelRoute<'_> {
    fn data(&self) -> impl Serialize {
        Data {
            level: self.level,
            status: self.status().map_or("error".into(), |status| serde_json::json!(status)),
            error: self.error.as_deref(),
            stop: self.stop.as_ref(),
            best: self.route.as_ref().map(Into::into),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let result = match (&self.stop, &self.route) {
            _ if self.error.is_some() => message!("route-result-error"),
            (Some(stop), _) => {
                let reason = describe_stop_reason(stop.reason);
                message!("route-result-stopped", reason, bound = stop.bound.to_string())
            }
            (None, None) => message!("answer-no-route"),
            (None, Some(route)) => match route.lurd() {
                Some(lurd) => message!("route-result-lurd", cost = Cost(route.cost()), lurd),
                None => message!("route-result-cost", cost = Cost(route.cost())),
            },
        };
        out.write_message(&message!("route-of-level", level = self.level, result))
    }
}
