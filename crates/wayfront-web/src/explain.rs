//! Lists the contest problems, and explains the search for an input.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use wayfront::{Limits, message};
use wayfront_formats::Text;
use wayfront_problems::{CATALOG, Problem};
use wayfront_report::explain::{Subject, serialize_replay_data};
use wayfront_report::{Language, Stop};

use crate::files::MEMORY_LIMIT;
use crate::reply::{Error, Localized, Result, localize_notes};

/// The input's name in messages.
const INPUT_NAME: &str = "input.txt";

pub fn list_problems() -> Vec<Value> {
    let describe = |problem: &Problem| json!({ "name": problem.name, "number": problem.number, "example": problem.example });
    CATALOG.iter().map(describe).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExplainReply {
    replay_data: Option<Box<RawValue>>,
    stop: Option<Stop>,
    is_final: bool,
    resource_limit: Option<u64>,
    notes: Vec<Localized<String>>,
}

pub fn explain_input(problem: &str, input: String, limits: &Limits) -> Result<ExplainReply> {
    let problem = wayfront_problems::find(problem)
        .ok_or_else(|| Error(message!("web-unknown-problem", name = problem)))?;
    let text = Text::within(INPUT_NAME, input, MEMORY_LIMIT)?;
    let mut reader = text.reader();
    let instance = problem.read(&mut reader)?;
    let subject = Subject::from_problem(problem, &*instance, INPUT_NAME, limits)?;
    let (replay_data, stop) = match subject.and_then(|(subject, _)| subject.require_complete()) {
        Ok(subject) => (
            Some(RawValue::from_string(serialize_replay_data(&subject, Language::English).0)?),
            None,
        ),
        Err(stop) => (None, Some(stop)),
    };
    let notes = localize_notes(reader.notes());
    Ok(ExplainReply {
        is_final: stop.is_none(),
        replay_data,
        stop,
        resource_limit: instance.resource_limit(),
        notes,
    })
}
