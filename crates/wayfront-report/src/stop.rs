//! Searches that a limit stopped.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::Number;
use wayfront::message::Message;
use wayfront::{Reason, message};

use crate::json::WithStatus;
use crate::{Out, Present, Status};

/// A limit that was reached.
#[derive(Debug, Serialize)]
pub struct Stop {
    #[serde(serialize_with = "serialize_reason")]
    pub reason: Reason,
    /// A lower bound on the answer.
    pub bound: Number,
    /// How to make the search smaller.
    #[serde(skip)]
    pub advice: Vec<Message>,
}

impl Stop {
    pub fn new(reason: Reason, bound: impl Into<Number>) -> Self {
        Self { reason, bound: bound.into(), advice: Vec::new() }
    }
}

/// Such as "the time limit was reached".
pub fn describe_stop_reason(reason: Reason) -> Message {
    message!("stop-reason", reason = reason.name())
}

fn serialize_reason<S: Serializer>(reason: &Reason, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(reason.name())
}

impl Present for Stop {
    fn data(&self) -> impl Serialize {
        WithStatus { status: Status::Stopped, rest: self }
    }

    /// Writes nothing, because each front end has its own options for raising a limit.
    fn text(&self, _: &mut Out) -> io::Result<()> {
        Ok(())
    }
}
