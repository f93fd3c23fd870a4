//! An explanation as JSON, which has the recorded events and no sentences.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Number, Value, json};
use wayfront::record::{Arrival, Fact, Fate, Waypoint};
use wayfront_problems::View;

use super::formatter::ExplanationFormatter;
use super::subject::{Subject, is_complete};
use super::terminal;
use crate::json::{number, stream};
use crate::solution::Solved;
use crate::{Out, Present, Status};

/// Why the route for a contest input is the shortest.
pub struct Explanation<'a> {
    pub subject: &'a Subject<'a>,
    pub view: &'a View<'a>,
    /// Whether the text is the answer alone, because a page has the rest.
    pub is_brief: bool,
}

#[derive(Serialize)]
struct Data<'a, A> {
    status: Status,
    #[serde(flatten)]
    solved: Option<Solved<'a, &'a Number>>,
    counts: Map<String, Value>,
    naive: Value,
    arrivals: Option<A>,
}

impl Present for Explanation<'_> {
    fn data(&self) -> impl Serialize {
        let subject = self.subject;
        let record = &subject.record;
        let counts = subject.traces().map(|(rule, trace)| {
            (rule.to_owned(), json!({ "states": trace.kept, "complete": is_complete(trace) }))
        });
        let serialize_end =
            |route: &[Waypoint]| route.last().map(|&last| serialize_waypoint(subject, last));
        let loss = record.loss.as_ref();
        let arrivals = record.pruned.arrivals.as_deref();
        Data {
            status: if subject.answer.is_some() { Status::Found } else { Status::Unreachable },
            solved: subject.answer.as_ref().map(|answer| Solved(answer, self.view)),
            counts: Map::from_iter(counts),
            naive: json!({
                "status": Status::from(&record.naive.outcome),
                "answer": subject.get_trace_answer(&record.naive).map(number),
                "loss": loss.map(|loss| json!({ "lost": serialize_end(&loss.lost), "rival": serialize_end(&loss.rival) })),
            }),
            arrivals: arrivals.map(|arrivals| {
                stream(arrivals.iter().map(move |arrival| serialize_arrival(subject, arrival)))
            }),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let formatter = ExplanationFormatter::new(self.subject, out.language);
        if self.is_brief {
            return writeln!(out, "{}", formatter.format_answer());
        }
        terminal::write_explanation(out, &formatter)
    }
}

fn serialize_arrival(subject: &Subject<'_>, arrival: &Arrival) -> Value {
    let (fate, dominating_index) = match arrival.fate {
        Fate::Discarded { rival: index } => ("discarded", Some(index)),
        Fate::Waiting => ("waiting", None),
        Fate::Superseded { rival: index, .. } => ("superseded", Some(index)),
        Fate::Expanded { .. } => ("expanded", None),
        Fate::Goal { .. } => ("goal", None),
    };
    let mut fields = serialize_waypoint(subject, arrival.waypoint);
    fields["parent"] = arrival.parent.into();
    fields["fate"] = fate.into();
    fields["rival"] = dominating_index.into();
    fields
}

fn serialize_waypoint(subject: &Subject<'_>, waypoint: Waypoint) -> Value {
    let Waypoint { position: cell_index, label, cost } = waypoint;
    let place =
        subject.layout.to_position(cell_index).map_or(json!(cell_index), |cell| json!(cell));
    let state: Map<_, _> =
        subject.get_facts(label).iter().filter_map(|fact| serialize_fact(subject, fact)).collect();
    json!({ "place": place, "cost": number(cost), "state": state })
}

fn serialize_fact(&Subject { messages, .. }: &Subject<'_>, fact: &Fact) -> Option<(String, Value)> {
    let (name, value) = match fact {
        Fact::Used(used) => (messages.resource.as_ref()?.used.json_key, json!(used)),
        Fact::Speed(speed) => ("speed", json!(speed)),
        Fact::Flag(is_set) => (messages.flag.as_ref()?.json_key, json!(is_set)),
        Fact::Keys(keys) => ("keys", keys.iter().map(|(name, _)| name.as_str()).collect()),
        Fact::Hazard => (messages.hazard.as_ref()?.json_key, json!(true)),
        // Only levels have the others, and `route` prints no events.
        _ => return None,
    };
    Some((name.to_owned(), value))
}
