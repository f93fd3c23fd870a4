//! A search as the columns that the page replays.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Number, Value, json};
use wayfront::Outcome;
use wayfront::record::{Arrival, Fate, Trace, Waypoint};

use super::decision::{derive_decisions, find_final_arrival};
use super::pack::serialize_packed;
use super::subject::Subject;
use super::text_table::{TextIndex, TextTable};
use crate::json::number;

/// `Run` in `page/replay.d.ts`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceColumns {
    #[serde(serialize_with = "serialize_packed")]
    cell_index: Vec<u64>,
    #[serde(serialize_with = "serialize_packed")]
    label: Vec<u32>,
    cost: Vec<Number>,
    #[serde(serialize_with = "serialize_packed")]
    parent: Vec<i64>,
    #[serde(serialize_with = "serialize_packed")]
    fate: Vec<u8>,
    #[serde(serialize_with = "serialize_packed")]
    rival: Vec<i64>,
    #[serde(serialize_with = "serialize_packed")]
    dequeue_time: Vec<i64>,
    #[serde(serialize_with = "serialize_packed")]
    dequeue_order: Vec<i64>,
    #[serde(serialize_with = "serialize_packed")]
    reached: Vec<TextIndex>,
    #[serde(serialize_with = "serialize_packed")]
    verdict: Vec<TextIndex>,
    layers: Vec<Value>,
    goal: i64,
}

/// Encodes a missing `index` as -1.
pub fn encode_index(index: Option<u32>) -> i64 {
    index.map_or(-1, i64::from)
}

/// `None` if the trace has no arrivals.
pub fn build_columns(
    subject: &Subject<'_>,
    trace: &Trace,
    is_naive: bool,
    texts: &mut TextTable,
) -> Option<TraceColumns> {
    let arrivals = trace.arrivals.as_deref()?;
    let mut columns = TraceColumns { goal: -1, ..TraceColumns::default() };
    // Most arrivals share their sentences with many others.
    let (mut reached_cache, mut decision_cache) = (HashMap::new(), HashMap::new());
    let to_cache_key = |waypoint: Waypoint| (waypoint.cost.to_bits(), waypoint.label);
    for (arrival, decision) in arrivals.iter().zip(derive_decisions(subject, arrivals, is_naive)) {
        let (waypoint, rationale) = (arrival.waypoint, decision.rationale);
        columns.cell_index.push(waypoint.position);
        columns.label.push(waypoint.label);
        columns.cost.push(number(waypoint.cost));
        columns.parent.push(encode_index(arrival.parent));
        columns.fate.push(match arrival.fate {
            Fate::Discarded { .. } => 0,
            Fate::Waiting => 1,
            Fate::Superseded { .. } => 2,
            Fate::Expanded { .. } => 3,
            Fate::Goal { .. } => 4,
        });
        columns.rival.push(encode_index(decision.other));
        let (dequeue_time, dequeue_order) = get_dequeue_time(arrival).unzip();
        columns.dequeue_time.push(encode_index(dequeue_time));
        // Breadth-first search stops on generating the goal, which is never dequeued.
        let is_early = subject.is_breadth_first() && matches!(arrival.fate, Fate::Goal { .. });
        columns.dequeue_order.push(encode_index(dequeue_order.filter(|_| !is_early)));

        let entry = reached_cache.entry(to_cache_key(waypoint));
        columns.reached.push(
            *entry.or_insert_with(|| texts.add(|formatter| formatter.format_reached(waypoint))),
        );
        let other = decision.other.map(|other| arrivals[other as usize].waypoint);
        let is_tie = other.is_some_and(|other| other.cost == waypoint.cost);
        let entry =
            decision_cache.entry((rationale, waypoint.label, other.map(to_cache_key), is_tie));
        columns.verdict.push(*entry.or_insert_with(|| {
            texts.add(|formatter| formatter.format_decision(rationale, waypoint, other))
        }));
    }
    for (end, cost) in find_layers(arrivals) {
        columns.layers.push(
            json!({ "end": end, "name": texts.add(|formatter| formatter.format_layer(cost)) }),
        );
    }
    if let Outcome::Found(route) = &trace.outcome {
        columns.goal = find_final_arrival(arrivals, route).map_or(-1, |end| end as i64);
    }
    Some(columns)
}

/// The time at which `arrival` was dequeued, and the number dequeued before it.
fn get_dequeue_time(arrival: &Arrival) -> Option<(u32, u32)> {
    match arrival.fate {
        Fate::Discarded { .. } | Fate::Waiting => None,
        Fate::Superseded { dequeue_time: time, dequeue_order, .. }
        | Fate::Expanded { dequeue_time: time, dequeue_order }
        | Fate::Goal { dequeue_time: time, dequeue_order } => Some((time, dequeue_order)),
    }
}

/// The time at which each layer is complete, and its cost.
fn find_layers(arrivals: &[Arrival]) -> Vec<(usize, f64)> {
    // With unequal moves, arrivals are in order of cost only as they leave the queue.
    let mut layer_starts: Vec<_> = if arrivals.is_sorted_by_key(|arrival| arrival.waypoint.cost) {
        arrivals.iter().map(|arrival| arrival.waypoint.cost).enumerate().collect()
    } else {
        let to_layer_start = |arrival: &Arrival| {
            Some((get_dequeue_time(arrival)?.0 as usize, arrival.waypoint.cost))
        };
        arrivals.iter().filter_map(to_layer_start).collect()
    };
    layer_starts.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    layer_starts.dedup_by_key(|&mut (_, cost)| cost);
    let ends = layer_starts.iter().skip(1).map(|&(time, _)| time).chain([arrivals.len()]);
    let mut layers: Vec<_> = ends.zip(layer_starts.iter().map(|&(_, cost)| cost)).collect();
    layers.dedup_by_key(|&mut (end, _)| end);
    layers
}
